"""The rules of each format. A new format is one more entry here."""

from collections.abc import Mapping

from bot.events import ranking
from bot.events.duplicate import BOARDS, Duplicate
from bot.events.format_rules import FormatRules
from bot.events.model import Format
from bot.events.tournaments import knockout, league, swiss
from bot.events.tournaments.rounds import Tournament

TOURNAMENTS = {
    Format.KNOCKOUT: Tournament(knockout.rounds, knockout.pair, knockout.standings),
    Format.SWISS: Tournament(swiss.rounds, swiss.pair, ranking.by_wins, leaves_out_absent=True),
    Format.LEAGUE: Tournament(league.rounds, league.pair, ranking.by_wins, in_days=True),
}
RULES_OF: Mapping[Format, FormatRules] = {**TOURNAMENTS, **dict.fromkeys(BOARDS, Duplicate())}
