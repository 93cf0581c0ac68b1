"""Prints a match on the terminal, for a person to read."""

from rich.console import Console
from rich.table import Table

from bot.engine.cards import CARDS
from bot.engine.hand import Hand
from bot.engine.match import Match
from bot.engine.rules import Rules
from bot.locales.voice import voice
from bot.ui.kit import words


def print_match(match: Match, verified: bool, name: str) -> None:
    console, rules = Console(markup=False, highlight=False, emoji=False, soft_wrap=True), match.rules
    options = "".join(
        f", {option}: {str(value).lower()}" for option, value in rules.options if option != "target"
    )
    terms = words.terms(voice(), rules)
    console.print(f"{name}: {rules.preset}{options}, first to {rules.target}", style="bold")
    for number, hand in enumerate(match.hands, 1):
        console.print(
            f"\nHand {number}: seat {hand.hakem} is {terms['hakem']}, trump is {hand.trump or 'not set'}"
        )
        if decisions := [move for move in hand.moves if move not in CARDS]:
            console.print(" ".join(decisions), style="dim")
        if hand.tricks or hand.trick:
            console.print(_tricks(hand), soft_wrap=False)
        if outcome := hand.outcome:
            kot = f", a {terms['kot']}" if outcome.kot else ""
            tricks = "-".join(map(str, outcome.tricks))
            console.print(f"Tricks {tricks}{kot}: +{outcome.points} for {_side(outcome.winner, rules)}")
    console.print("\nScore: " + "-".join(map(str, match.score)), style="bold")
    if match.winner is not None:
        console.print(f"Won by {_side(match.winner, rules)}")
    elif match.turn is not None:
        console.print(f"Seat {match.turn} to move: {' '.join(match.legal)}")
    if verified:
        console.print(
            f"Verified: the secret matches its commitment, and gives the first {terms['hakem']} and every deal"
        )


def _tricks(hand: Hand) -> Table:
    seats = range(hand.rules.players)
    table = Table("trick", *(f"seat {seat}" for seat in seats), "led by", "won by", box=None)
    rows = [(trick.plays, str(trick.winner)) for trick in hand.tricks] + [(hand.trick, "")] * bool(hand.trick)
    for number, (plays, winner) in enumerate(rows, 1):
        cards = {play.seat: play.card for play in plays}
        table.add_row(str(number), *(cards.get(seat, "") for seat in seats), str(plays[0].seat), winner)
    return table


def _side(side: int, rules: Rules) -> str:
    seats = rules.seats_of(side)
    return ("seats " if len(seats) > 1 else "seat ") + " and ".join(map(str, seats))
