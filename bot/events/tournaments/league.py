"""A league: everyone meets everyone once, by turning a circle."""

from bot.events.model import Event


def rounds(event: Event) -> int:
    return len(event.entrants) - 1 + len(event.entrants) % 2


def pair(event: Event) -> list[tuple[int, ...]]:
    turn = event.round
    if turn >= rounds(event):
        return []
    seeded = [one.id for one in sorted(event.entrants, key=lambda one: one.seed)]
    fixed, *circle = seeded if len(seeded) % 2 == 0 else (0, *seeded)
    line = [fixed, *circle[turn:], *circle[:turn]]
    facing = ((line[place], line[-1 - place])[:: 1 - 2 * (turn % 2)] for place in range(len(line) // 2))
    return [tuple(filter(None, sides)) for sides in facing]
