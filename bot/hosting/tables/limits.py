"""How many tables may be open."""

from collections import Counter
from dataclasses import dataclass

from bot.locales.voice import N_
from bot.table.model import Table
from bot.table.refusal import Refusal


@dataclass(frozen=True)
class Limits:
    """The most tables that may be awake in one realm, and that one person may open there."""

    per_realm: int = 1000
    per_user: int = 50

    def need_room(self, new: Table, in_realm: list[Table]) -> None:
        opened = Counter(other.opener.id for other in in_realm if other.kind.counts_to_limits)
        # Tables that wake can take one person past their share, which must not use up the realm's.
        if sum(min(n, self.per_user) for n in opened.values()) >= self.per_realm:
            raise Refusal(
                N_("There are {n} open tables here, which is the limit. Join one, or try later."),
                n=opened.total(),
            )
        if (theirs := opened[new.opener.id]) >= self.per_user:
            raise Refusal(
                N_("You have opened {n} tables, which is the limit. Close one with `/hokm end`."), n=theirs
            )
