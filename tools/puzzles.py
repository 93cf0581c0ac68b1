"""Makes the puzzles that come with the bot, from mistakes that `easy` and `normal` make among themselves.

With --check it changes nothing, and plays each stored puzzle out again on other deals.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from bot import ai
from bot.ai import grading
from bot.ai.grading import Decision
from bot.ai.reading import Reading
from bot.engine.cards import Move
from bot.engine.presets import PRESETS
from bot.engine.view import SeatView
from bot.hosting import puzzles
from bot.hosting.puzzles import Puzzle

OF_HOKM, OF_EACH_OTHER = 120, 20
MOST_ALIKE = 0.2  # the share of a game's puzzles that may have one reason
FEWEST_CHOICES = 3


def of_game(preset: str, wanted: int) -> Iterator[str]:
    """At most one from each deal, as a line of the file."""
    reasons: Counter[ai.Reason] = Counter()
    for deal in count():
        made = play(preset, deal)
        for view, move in Random(deal).sample(made, len(made)):
            seat = Reading(view, puzzles.PARTNER)
            if not (decision := as_puzzle(seat, move)):
                continue
            reason = grading.lesson(seat, decision).reason
            if reasons[reason] < MOST_ALIKE * wanted:
                reasons[reason] += 1
                moves = " ".join(move for _, move in made[: view.step])
                stored = {"preset": preset, "deal": deal, "moves": moves, "decision": decision._asdict()}
                yield json.dumps(stored, separators=(",", ":"))
                break


def play(preset: str, deal: int) -> list[tuple[SeatView, Move]]:
    match, level, made = puzzles.dealt(preset, deal), (ai.Level.EASY, ai.Level.NORMAL)[deal % 2], []
    while match.turn is not None:
        view = match.view(match.turn)
        made.append((view, ai.choose(view, level, deal)))
        match = match.play(made[-1][1])
    return made


def as_puzzle(seat: Reading, move: Move) -> Decision | None:
    if len(seat.view.legal) < FEWEST_CHOICES:
        return None
    grade = grading.grade(seat, move, seat.view.step)
    decision = grading.weigh(seat, grade, seat.view.step) if grade and grade.cost else None
    return decision if decision and decision.is_puzzle and len(decision.right) == 1 else None


def holds(puzzle: Puzzle, seed: int) -> bool:
    """Whether the answer beats every other legal move on the deals of that seed."""
    from bot.ai.search import review

    moves = puzzle.view.legal
    results = review.compare(Reading(puzzle.view, puzzle.partner), moves, 1000, seed)
    return moves[int(results.worth.mean(1).argmax())] == puzzle.decision.best


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--check", action="store_true")
    checking = parser.parse_args().check
    ai.warm_up()
    if checking:
        held = [holds(puzzle, 1000) for puzzle in map(puzzles.find, puzzles.lines()) if puzzle]
        print(f"On other deals, the answer is best in {sum(held)} of {len(held)} puzzles.")
        return
    wanted = {preset: OF_HOKM if preset == "hokm" else OF_EACH_OTHER for preset in PRESETS}
    lines = [line for preset, n in wanted.items() for line in islice(of_game(preset, n), n)]
    puzzles.FILE.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    print(f"Wrote {len(lines)} puzzles to {puzzles.FILE}")


if __name__ == "__main__":
    main()
