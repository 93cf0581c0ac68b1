"""The review after a match: a summary, and then a page for each mistake, to try it again."""

from functools import partial

from bot.cogs.learn.pages import position
from bot.engine.cards import Move
from bot.engine.view import SeatView
from bot.hosting.puzzles import Puzzle
from bot.hosting.reviews import Review
from bot.table.play.holders import holder
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Screen, Style, boxed, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.table import kind_screens

BAR = 10


def progress(pen: Pen, snapshot: Snapshot, done: int, total: int) -> Screen:
    """Its button begins again after a restart, and keeps the foot of the message in sight as that grows."""
    t, filled = pen.t, BAR * done // max(total, 1)
    bar = "▰" * filled + "▱" * (BAR - filled)
    return pen.say(
        t("Reviewing your play: {done} of {total} decisions", done=done, total=total) + f" {bar}",
        button(ids.of(snapshot, "review", 0), t("Refresh")),
    )


def summary(
    pen: Pen, snapshot: Snapshot, review: Review, best: Puzzle | None, worst: Puzzle | None
) -> Screen:
    """It names the worst decision without its answer. The way on follows, since the result is now out of sight."""
    t, mistakes = pen.t, len(review.mistakes)
    if review.accuracy is not None:
        heading = "🎯 " + t("Accuracy {n}%", n=review.accuracy)
    else:
        heading = t("No clear mistakes in what was judged") if review.judged else t("Nothing to judge")
    faultless = review.accuracy is not None and not worst
    kind = kind_screens.of(snapshot.table)
    onward = kind.closed_buttons if snapshot.table.winner is None else kind.result_buttons
    retry = t.plural("Try {n} mistake again", "Try {n} mistakes again", mistakes)
    return boxed(
        [
            pen.text(f"### {heading}", *(f"-# {note}" for note in _notes(pen, review))),
            *([divider(), _best(pen, snapshot, best)] if best else []),
            *([divider(), _worst(pen, worst)] if worst else []),
            pen.text(t("No clear mistakes in what was judged")) if faultless else None,
            *rows([button(ids.of(snapshot, "review", 1), retry, Style.BLUE) if worst else None]),
            *rows(onward(pen, snapshot)),
        ]
    )


def question(pen: Pen, snapshot: Snapshot, mistake: Puzzle, number: int, count: int) -> Screen:
    """`number` counts from 1."""
    t, id_of = pen.t, partial(ids.of, snapshot, "retry", number)
    again = t("You chose {move}. Find a better move.", move=words.move(pen, mistake.decision.other))
    return boxed(
        [
            pen.text(*_heading(pen, mistake, number, count), again),
            *position.question(pen, mistake, partial(_name, pen, snapshot, mistake.view), id_of),
            *rows([button(id_of(position.GIVE_UP), t("Show the answer")), _back(pen, snapshot)]),
        ]
    )


def answer(
    pen: Pen, snapshot: Snapshot, mistake: Puzzle, number: int, count: int, tapped: Move | None
) -> Screen:
    t, played = pen.t, mistake.decision.other
    then = t(
        "In the match you chose {move}: {chance}%",
        move=words.move(pen, played),
        chance=mistake.decision.chances[played],
    )
    onward = button(ids.of(snapshot, "review", number + 1), t("Next mistake"), Style.BLUE)
    return boxed(
        [
            pen.text(*_heading(pen, mistake, number, count)),
            position.answer(pen, mistake, partial(_name, pen, snapshot, mistake.view), tapped),
            pen.text(f"-# {then}") if tapped != played else None,
            *rows([onward if number < count else None, _back(pen, snapshot)]),
        ]
    )


def _heading(pen: Pen, mistake: Puzzle, number: int, count: int) -> list[str]:
    title = pen.t("Mistake {n} of {total}", n=number, total=count)
    view = mistake.view
    return [f"### {title}", f"-# {words.dotted(position.where(pen, view), position.score(pen, view))}"]


def _back(pen: Pen, snapshot: Snapshot) -> Part:
    return button(ids.of(snapshot, "review", 0), pen.t("Summary", "of a review"))


def _notes(pen: Pen, review: Review) -> list[str]:
    t = pen.t
    basis = t.plural(
        "{n} decision judged, only on what you could see then. Chances are estimates.",
        "{n} decisions judged, only on what you could see then. Chances are estimates.",
        review.judged,
    )
    notes = {
        t("100% is always the best move, and 0% always the worst."): review.accuracy is not None,
        basis: review.judged,
        t(
            "Not judged: redeals, and positions that the computer cannot play out ({n}).", n=review.unjudged
        ): review.unjudged,
        t("Not judged: the earliest decisions of this long match ({n}).", n=review.earlier): review.earlier,
    }
    return [note for note, applies in notes.items() if applies]


def _best(pen: Pen, snapshot: Snapshot, best: Puzzle) -> Part:
    t, view, decision = pen.t, best.view, best.decision
    other = {"move": words.move(pen, decision.other), "chance": decision.chances[decision.other]}
    return pen.text(
        words.dotted(f"⭐ **{t('Best decision')}**", position.where(pen, view)),
        *(f"-# {line}" for line in position.in_words(pen, view, partial(_name, pen, snapshot, view)) if line),
        position.choice_line(pen, best, decision.best),
        t("With {move} it was {chance}%", **other),
        position.reason(pen, best),
    )


def _worst(pen: Pen, worst: Puzzle) -> Part:
    t, decision = pen.t, worst.decision
    possible, had = decision.chances[decision.best], decision.chances[decision.other]
    return pen.text(
        words.dotted(f"❌ **{t('Worst decision')}**", position.where(pen, worst.view)),
        position.choice_line(pen, worst, decision.other),
        t("Another move had {chance}%", chance=possible)
        if possible > had
        else t(
            "Another move had a better chance to make or stop a {kot}.", **words.terms(t, worst.view.rules)
        ),
    )


def _name(pen: Pen, snapshot: Snapshot, view: SeatView, seat: int) -> str:
    """Whoever held the seat then."""
    assert view.seat is not None
    name = words.in_seat(pen, snapshot.table, holder(snapshot.table, seat, view.step), seat)
    ours = view.rules.side(seat) == view.rules.side(view.seat)
    return pen.t("{name} (partner)", name=name) if ours else name
