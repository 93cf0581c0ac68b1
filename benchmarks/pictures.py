"""The processor time and size of each picture: `python -m benchmarks.pictures`."""

import random
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import TypeVar

import psutil
from PIL import Image

from bot.art.bracket import Bracket, Line, draw_bracket
from bot.art.chart import draw_chart
from bot.art.emoji import draw_emoji
from bot.art.pieces import HEIGHT, WIDTH
from bot.art.poster import SQUARE, draw_poster
from bot.art.scene import Chair, Poster, Scene, Side
from bot.art.seat_table import draw_seat_table
from bot.art.tabletop import draw_table
from bot.engine.cards import DECK

T = TypeVar("T")

RUNS = 200
LATIN = "abcdefghijklmnopqrstuvwxyz"
PERSIAN = "ابپتجچخدرزسشعفقکگلمنوهی"
SYLLABLES = ["कि", "प्रि", "या", "र्मा", "क्ष", "ज़ो", "न", "श्री", "सु", "ल"]
SCRIPTS: dict[str, Sequence[str]] = {"Latin": LATIN, "Persian": PERSIAN, "Devanagari": SYLLABLES}


def name(rng: random.Random, script: str, length: int) -> str:
    return "".join(rng.choices(SCRIPTS[script], k=length))[:length]


def full_table(rng: random.Random, names: Sequence[str]) -> Scene:
    chairs = tuple(
        Chair(name, seat % 2, card, seat == 1, seat == 0, seat == 1, seat == 3, "Seat")
        for seat, (name, card) in enumerate(zip(names, rng.sample(DECK, 4), strict=True))
    )
    sides = tuple(Side(str(rng.randrange(7)), str(rng.randrange(7))) for _ in range(2))
    return Scene(chairs, False, sides, "H", "Trump", "Tricks", "Points", "Hand 3 · first to 7", "Pile: 3")


def poster(rng: random.Random) -> Poster:
    winners, losers = (f"{name(rng, 'Latin', 8)} & {name(rng, 'Persian', 8)}" for _ in range(2))
    return Poster(
        "H", False, "Hakem koti!", winners, "7 – 0", f"against {losers}", "Hokm · Hand 3 · 3 points"
    )


def blank(_: object) -> bytes:
    image, out = Image.new("P", (WIDTH, HEIGHT)), BytesIO()
    image.putpalette(bytes(range(256)) * 3)
    image.save(out, "PNG", compress_level=2)
    return out.getvalue()


def report(label: str, draw: Callable[[T], bytes], inputs: Iterable[T]) -> None:
    times, sizes = [], []
    for item in inputs:
        start = time.process_time()
        sizes.append(len(draw(item)))
        times.append((time.process_time() - start) * 1000)
    slow = sorted(times)[len(times) * 95 // 100]
    print(f"{label:<44}{statistics.median(times):>10.2f}{slow:>8.2f}{max(sizes) / 1000:>12.1f}")


def main() -> None:
    rng = random.Random(1)
    table = partial(full_table, rng)
    known = [table(["Sara", "محمدرضا", "Alexander the Great of Macedonia", "Robot"]) for _ in range(RUNS)]

    print(f"{'':<44}{'median ms':>10}{'p95 ms':>8}{'largest KB':>12}")
    report("baseline: a blank PNG of the table's size", blank, range(RUNS))
    report("table, the first of the process", draw_table, known[:1])
    report("table, the next ten (cards never seen)", draw_table, known[1:11])
    for scene in known:
        draw_table(scene)
    report("table, warm", draw_table, known)
    for scene in known:
        draw_seat_table(scene)
    report("table from a seat, warm", draw_seat_table, known)
    posters = [poster(rng) for _ in range(40)]
    report("kot's poster for a view, the first", draw_poster, posters[:1])
    report("kot's poster for a view", draw_poster, posters[1:])
    report("kot's poster for the public table", partial(draw_poster, layout=SQUARE), posters)
    won = [replace(one, trophy=True, kots=(one.winners,), record=one.against) for one in posters]
    report("match's poster with two ribbons", draw_poster, won)
    before = psutil.Process().memory_info().rss
    for count in (100, 1000):
        # Tables take turns, which is the worst order for a cache, and every name fills its plate.
        live = [table([name(rng, script, 32) for script in (*SCRIPTS, "Latin")]) for _ in range(count)]
        for scene in live:
            draw_table(scene)
        report(f"table, one of {count} in turn", draw_table, live)
    for script in SCRIPTS:
        new = [table([name(rng, script, 32) for _ in range(4)]) for _ in range(RUNS)]
        report(f"table, four new {script} names of 32", draw_table, new)
    grown = psutil.Process().memory_info().rss - before
    ties = [(Line(("Sara", "محمدرضا"), "7", True), Line(("Kian", "Dara"), "4", False))] * 8
    bracket = Bracket(("Round 1", "Round 2", "Round 3"), (tuple(ties), tuple(ties[:4]), tuple(ties[:2])))
    report("bracket of 16 pairs, warm", draw_bracket, [bracket] * 20)
    report("emoji", draw_emoji, DECK)
    report("chart of 100 ratings", draw_chart, [[rng.gauss(1500, 40) for _ in range(100)] for _ in range(20)])
    print(f"With the caches of names full, the process has grown by {grown / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
