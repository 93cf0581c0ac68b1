"""The rest are mine, moves that play themselves, and the pace."""

import pytest

from benchmarks.only_card import SCENES, accuracy, watch
from bot.engine import claim, record
from bot.storage.errors import StorageError
from bot.storage.matches import states
from bot.table import clocks
from bot.table.clocks import Due
from bot.table.model import Mover
from bot.table.refusal import Refusal
from bot.table.results import past
from tests.hosting.venue import PEOPLE, open_venue


@pytest.fixture
async def venue(sqlite_url):
    async with open_venue(sqlite_url, pace=1) as opened:
        yield opened


def mover(live):
    return live.table.seats[live.state.match.turn].person


async def play_until(venue, live, reached):
    while not reached(live.state.match):
        await venue.move(live)
    return live.state.match


def claimable(match):
    return len(match.hands[-1].tricks) < 11 and claim.proven(match.view(match.turn))


def one_card_early(match):
    return len(match.legal) == 1 and 0 < len(match.hands[-1].tricks) < 12


async def test_a_claim_ends_the_hand_in_ordinary_moves_that_are_nobodys_absence_or_decision(venue):
    live = await venue.start(PEOPLE[:4], target=99)
    before = await play_until(venue, live, claimable)
    claimer, view = mover(live), before.view(before.turn)
    decided = [len(past.decisions(live.state, person.id)) for person in PEOPLE[:4]]
    await live.claim(claimer, before.step)

    after, award = live.state.match, claim.proven(view)
    assert after.outcomes[:-1] == before.outcomes
    assert after.outcomes[-1][3:] == award
    assert set(live.state.movers[before.step :]) == {Mover.CLAIM}
    assert [len(past.decisions(live.state, person.id)) for person in PEOPLE[:4]] == decided
    assert all(seat.present and not seat.missed for seat in live.table.seats)
    assert (live.snapshot.claimed.seat, set(live.snapshot.claimed.cards)) == (before.turn, set(view.hand))
    assert record.replay(live.state.export(finished_only=False)) == after

    await venue.restart()
    again = venue.host.live[live.table.id]
    assert (again.state.match, again.snapshot.claimed) == (after, live.snapshot.claimed)
    await play_until(venue, again, lambda match: match.hands[-1].tricks)
    assert again.snapshot.claimed is None


async def test_a_claim_is_refused_unproved_out_of_turn_or_stale_and_is_stored_whole_or_not_at_all(
    venue, monkeypatch
):
    live = await venue.start(PEOPLE[:4], target=99)
    with pytest.raises(Refusal, match="do not prove"):
        await live.claim(mover(live), 0)
    match = await play_until(venue, live, claimable)
    with pytest.raises(Refusal, match="do not prove"):
        await live.claim(PEOPLE[(match.turn + 2) % 4], match.step)
    with pytest.raises(Refusal, match="earlier turn"):
        await live.claim(mover(live), match.step - 1)
    monkeypatch.setattr(states.tables, "save_state", lambda one, *_, **__: one.exec_driver_sql("not SQL"))
    with pytest.raises(StorageError):
        await live.claim(mover(live), match.step)
    assert (await venue.database.read(states.load, live.table.id)).match == match


async def test_an_only_card_waits_for_a_press_until_its_player_turns_the_option_on(venue):
    live = await venue.start(PEOPLE[:4], target=99)
    match = await play_until(venue, live, one_card_early)
    person, shown = mover(live), live.snapshot.due
    await venue.wait(10)
    assert live.snapshot.step == match.step

    venue.auto_players.add(person.id)
    live.reconsider()
    assert live.snapshot.due == shown, "nothing that a screen can see tells of it"
    await venue.wait(20)
    assert live.state.movers[match.step :] == Mover.AUTO

    await live.play(person, match.step, match.legal[0])  # a thumb that was already on its way
    assert live.snapshot.step == match.step + 1


@pytest.mark.parametrize(
    "scene",
    [
        pytest.param(one, id=name, marks=[pytest.mark.long] * (n > 0))
        for n, (name, one) in enumerate(SCENES.items())
    ],
)
async def test_an_opponent_cannot_tell_an_automatic_card_by_its_timing(sqlite_url, scene):
    async with open_venue(sqlite_url, pace=scene.hokm_pace) as venue:
        seen = await watch(venue, scene, hands=20)
    assert sum(one.automatic for one in seen) > 80
    assert accuracy(seen) < 0.6


async def test_an_only_card_beats_the_clock_of_someone_who_usually_needs_more_than_is_left(venue):
    live = await venue.start(PEOPLE[:4], target=99)
    while not (live.state.match.outcomes and one_card_early(live.state.match)):
        await venue.wait(40)
        await venue.move(live)
    match = live.state.match
    venue.auto_players.add(mover(live).id)
    await live.amend(lambda table: table.with_seat(match.turn, probation=3))
    live.start_clock()
    await venue.wait(clocks.PROBATION_LIMIT)
    assert live.state.movers[match.step] == Mover.AUTO


async def test_an_only_card_is_not_held_when_the_pace_is_zero(sqlite_url):
    async with open_venue(sqlite_url, pace=0) as venue:
        live = await venue.start(PEOPLE[:4], target=99)
        venue.auto_players.update(person.id for person in PEOPLE)
        while not live.state.match.outcomes[1:]:
            assert not one_card_early(live.state.match)
            await venue.wait(9)
            await venue.move(live)
        assert Mover.AUTO in live.state.movers[:40] + live.state.movers[60:90]


async def test_an_only_card_does_not_save_someone_who_is_away_from_cover(venue):
    live = await venue.start(PEOPLE[:4], target=99)
    match = await play_until(venue, live, one_card_early)
    venue.auto_players.add(mover(live).id)
    await live.amend(lambda table: table.with_seat(match.turn, misses=1, missed="AS"))
    live.reconsider()
    await venue.wait(20)
    assert (live.table.seats[match.turn].misses, live.table.seats[match.turn].missed) == (1, None)


async def test_the_last_trick_plays_itself_for_everyone(venue):
    live = await venue.start(PEOPLE[:4], preset="double-sar", target=99)
    match = await play_until(venue, live, lambda match: len(match.hands[-1].tricks) == 12)
    await venue.wait(7)
    assert live.state.movers[match.step :] == Mover.AUTO * 4
    assert len(live.state.match.outcomes) == len(match.outcomes) + 1


@pytest.mark.parametrize(
    ("people", "options", "share"),
    [(1, {}, 0.5), (1, {"pace": "normal"}, 1), (2, {}, 1), (2, {"pace": "quick"}, 0.5)],
)
async def test_quick_halves_the_pauses_and_is_the_default_for_one_person(venue, people, options, share):
    live = await venue.start(PEOPLE[:people], **options)
    while Due.COMPUTER_MOVE not in live.snapshot.due:
        await venue.move(live)
    pauses = clocks.pause(live.state.match) + clocks.COMPUTER_PAUSE
    assert live.snapshot.due[Due.COMPUTER_MOVE] - venue.now == pytest.approx(share * pauses, abs=1e-4)


@pytest.mark.parametrize("skips", [False, True])
async def test_a_computer_claims_only_from_people_who_skip_idle_taps(sqlite_url, skips):
    async with open_venue(sqlite_url) as venue:
        venue.auto_players.update([PEOPLE[0].id] * skips)
        live, claimers = await venue.start(PEOPLE[:1], level="normal", target=99), set()
        venue.host.subscribe(lambda snapshot: claimers.add(snapshot.claimed and snapshot.claimed.seat))
        while len(live.state.match.outcomes) < 4:
            await venue.move(live)
        assert bool(claimers & {1, 2, 3}) == skips


async def test_an_only_card_in_the_first_trick_waits_for_a_tap(venue):
    venue.auto_players.update(person.id for person in PEOPLE)
    for guild in range(1, 40):
        live = await venue.start(PEOPLE[:4], guild, clock="off")
        match = await play_until(venue, live, lambda match: len(match.legal) == 1 or match.hands[-1].tricks)
        if not match.hands[-1].tricks:
            break
    assert len(match.legal) == 1
    await venue.wait(clocks.STALL)
    assert live.snapshot.step == match.step
