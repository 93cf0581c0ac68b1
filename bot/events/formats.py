"""Each format's piece."""

from collections.abc import Mapping

from bot.events import knockout, league, ranking, swiss
from bot.events.duplicate import BOARDS, Duplicate
from bot.events.model import Format
from bot.events.piece import Piece
from bot.events.tournament import Tournament

TOURNAMENTS = {
    Format.KNOCKOUT: Tournament(knockout.rounds, knockout.pair, knockout.standings),
    Format.SWISS: Tournament(swiss.rounds, swiss.pair, ranking.by_wins, leaves_out_absent=True),
    Format.LEAGUE: Tournament(league.rounds, league.pair, ranking.by_wins, in_days=True),
}
PIECES: Mapping[Format, Piece] = {**TOURNAMENTS, **dict.fromkeys(BOARDS, Duplicate())}
