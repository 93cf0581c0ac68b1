"""The SQL tables as the newest migration leaves them. Times are Unix seconds, and `guild_id` is a realm.

A match's state is a replay of its record. `tables` holds the record as at Start, and `moves` a row for each
later move. The last move folds those rows into the record, and counts the result, in one transaction.
"""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

# What one match adds to a player's figures. `streak` is a maximum; the rest are sums.
FIGURES = ("wins", "hands", "hands_won", "kots_given", "kots_taken", "hakem_hands", "hakem_wins", "streak")


def _id(name: str, *, key: bool = False, nullable: bool = False) -> Column[int]:
    return Column(name, BigInteger, primary_key=key, nullable=nullable, autoincrement=False)


def _figures() -> list[Column[int]]:
    return [Column(name, Integer, nullable=False) for name in FIGURES]


def _sparse(column: str) -> Index:
    some = text(f"{column} IS NOT NULL")
    return Index(f"tables_{column}", column, sqlite_where=some, postgresql_where=some)


tables = Table(
    "tables",
    metadata,
    _id("id", key=True),
    _id("guild_id"),
    Column("live", Boolean, nullable=False),
    Column("state", Text, nullable=False),  # JSON: seats, settings, times and seat changes
    Column("secret", Text, nullable=False),
    Column("record", Text),  # from Start; `moves` continues it until the match ends and folds into it
    Column("movers", Text, nullable=False),  # a letter for each move in `record`: who made it
    _id("rematch_id", nullable=True),
    Column("ordinal", Integer),  # the order in which the server's results counted
    Column("void", Boolean),
    Column("result_message", Text),  # JSON: where the result was posted, to amend it after a void
    _id("server_id", nullable=True),  # decides the owning process; null if it ended before revision 0006
    Column("wake_at", Double),  # 0 while it belongs in memory; null once its final messages are sent
    _id("waiting_for", nullable=True),  # the user whose daily deadline runs
    Column("code", Text),  # seats whoever types it, while the table is a lobby
    Column("open_since", Double),  # set while the table is a lobby with a seat for anyone
    _id("event_id", nullable=True),
    Column("month", Integer),  # in which its result counted; null before revision 0008, meaning UTC's
    *map(_sparse, ("wake_at", "waiting_for", "code", "open_since", "event_id")),
    Index("tables_live", "live", "id"),
    Index("tables_ordinal", "guild_id", "ordinal"),
)

moves = Table(
    "moves",
    metadata,
    _id("table_id", key=True),
    Column("step", Integer, primary_key=True, autoincrement=False),
    Column("move", Text, nullable=False),
    Column("mover", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("deal", Text),  # JSON: the next deal, with the move that ends a hand
    sqlite_with_rowid=False,
)

# The card that a seat means to play next, chosen at `step`.
queued = Table(
    "queued",
    metadata,
    _id("table_id", key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("step", Integer, nullable=False),
    Column("card", Text, nullable=False),
    sqlite_with_rowid=False,
)

# Times when a shard was down. A row with no end says when an outage would begin if the process stopped now.
outages = Table(
    "outages",
    metadata,
    Column("shard_count", Integer, primary_key=True, autoincrement=False),
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("began", Double, primary_key=True),
    Column("ended", Double),
    sqlite_with_rowid=False,
)

# Everyone whom a table's state names. `started_at` is set for those who held a seat in its match.
players = Table(
    "players",
    metadata,
    _id("table_id", key=True),
    _id("user_id", key=True),
    _id("guild_id"),
    Column("started_at", Double),
    Index("players_history", "user_id", "guild_id", "started_at"),
    sqlite_with_rowid=False,
)

# Discord messages that delivery keeps up to date. A table's rows are deleted after its final messages.
messages = Table(
    "messages",
    metadata,
    _id("table_id", key=True),
    Column("kind", Text, primary_key=True),
    _id("user_id", key=True),
    Column("place", Text, nullable=False),  # JSON
    Column("ephemeral", Boolean, nullable=False),
    _id("message_id", nullable=True),
    Column("token", Text),
    Column("token_at", Double, nullable=False),
    Column("original", Boolean, nullable=False),
    Column("posts", Integer, nullable=False),
    Column("topic", Integer),
    sqlite_with_rowid=False,
)

preferences = Table(
    "preferences",
    metadata,
    _id("user_id", key=True),
    Column("options", Text, nullable=False),  # JSON: the fields of `Preferences` that have been set
)

servers = Table(
    "servers",
    metadata,
    _id("guild_id", key=True),
    Column("language", Text),
    Column("rules", Text),  # JSON: the house rules
    Column("no_guests", Boolean),
    _id("role_id", nullable=True),  # which a lobby may ping
    Column("pinged_at", Double),
    Column("time_zone", Text),
    Column("earliest_month", Integer),  # the month that it was when the zone last changed
    Column("posted_at", Double),  # when a leaderboard was last posted
    Column("options", Text),  # JSON: the fields of `RealmSettings` that have no column
)

# What the bot has done in a server by itself, such as its welcome, so that a restart repeats nothing.
chores = Table(
    "chores",
    metadata,
    _id("guild_id", key=True),
    Column("kind", Text, primary_key=True),
    Column("state", Text, nullable=False),  # JSON
    sqlite_with_rowid=False,
)

# Members who want to be told, once, when a table lacks one player.
ping_requests = Table(
    "ping_requests",
    metadata,
    _id("guild_id", key=True),
    _id("user_id", key=True),
    Column("asked_at", Double, nullable=False),
    sqlite_with_rowid=False,
)

# A `mark` recognises a person who returns, and names nobody. It alone is left once they are forgotten.
bans = Table(
    "bans",
    metadata,
    _id("guild_id", key=True),
    Column("mark", Text, primary_key=True),
    _id("user_id", nullable=True),
    Column("until", Double, nullable=False),
    sqlite_with_rowid=False,
)

blocks = Table(
    "blocks",
    metadata,
    _id("user_id", key=True),
    Column("mark", Text, primary_key=True),
    _id("blocked_id", nullable=True),
    Column("name", Text),  # of the blocked person
    sqlite_with_rowid=False,
)

# What each server's moderators have done. `id` is that of the interaction.
mod_log = Table(
    "mod_log",
    metadata,
    _id("guild_id", key=True),
    _id("id", key=True),
    Column("at", Double, nullable=False),
    _id("moderator_id", nullable=True),
    _id("player_id", nullable=True),
    Column("deed", Text, nullable=False),  # JSON
    sqlite_with_rowid=False,
)

events = Table(
    "events",
    metadata,
    _id("id", key=True),
    _id("guild_id"),
    Column("format", Text, nullable=False),
    # True until the event is over, its tables are closed and its final messages are sent.
    Column("live", Boolean, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("state", Text, nullable=False),  # JSON, without its parts
    Column("secret", Text, nullable=False),
    Index("events_live", "live"),
    Index("events_by_realm", "guild_id", "format", "opened_at"),
)

# An event's entrants, fixtures and news, a row each, so that a step writes only what it changed.
event_parts = Table(
    "event_parts",
    metadata,
    _id("event_id", key=True),
    Column("kind", Text, primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    sqlite_with_rowid=False,
)

# Everyone whom an event names.
event_people = Table(
    "event_people", metadata, _id("user_id", key=True), _id("event_id", key=True), sqlite_with_rowid=False
)

# Each past player's current name and membership of a server. This name overrides those stored in tables.
people = Table(
    "people",
    metadata,
    _id("guild_id", key=True),
    _id("user_id", key=True),
    Column("name", Text),
    Column("gone_at", Double),  # when Discord last said that they are not a member
    sqlite_with_rowid=False,
)

# A player's review of a match. Only the search could make it again, so `rebuild-stats` keeps it.
reviews = Table(
    "reviews",
    metadata,
    _id("user_id", key=True),
    _id("table_id", key=True),
    Column("accuracy", Integer),  # in percent; null if nothing was at stake
    Column("decisions", Integer, nullable=False),  # that the accuracy rests on
    Column("findings", Text, nullable=False),  # JSON
)

# The mistakes in a review that come back as puzzles, each until it is solved.
puzzles = Table(
    "puzzles",
    metadata,
    _id("user_id", key=True),
    _id("table_id", key=True),
    Column("step", Integer, primary_key=True, autoincrement=False),
    Column("due_at", Double, nullable=False),
    sqlite_with_rowid=False,
)

# People who have asked to be forgotten, and are not yet.
forget_requests = Table(
    "forget_requests",
    metadata,
    _id("user_id", key=True),
    Column("dms", Text, nullable=False),  # JSON
)

# People who are forgotten, but not yet erased from all of their past.
erasures = Table(
    "erasures",
    metadata,
    _id("user_id", key=True),
    Column("plan", Text, nullable=False),  # JSON
)

# The rest is derived from `tables`, and `hokm-bot rebuild-stats` makes it again.

members = Table(
    "members",
    metadata,
    _id("guild_id", key=True),
    _id("user_id", key=True),
    Column("name", Text, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Column("rated", Integer, nullable=False, server_default="0"),
    sqlite_with_rowid=False,
)

results = Table(
    "results",
    metadata,
    _id("table_id", key=True),
    _id("user_id", key=True),
    _id("guild_id"),
    Column("ended_at", Double, nullable=False),
    Column("game", Text, nullable=False),
    Column("computers", Boolean, nullable=False),
    *_figures(),
    Column("rated", Integer, nullable=False, server_default="0"),
    Column("new_record", Boolean),  # its streak was the server's best so far
    Index("results_by_time", "guild_id", "ended_at"),
    Index("results_by_player", "user_id", "guild_id", "ended_at"),
    sqlite_with_rowid=False,
)

# Results summed by UTC day, so that a leaderboard reads at most a day of single results. Day 0 is all time,
# and a negative day is a month: -202612.
standings = Table(
    "standings",
    metadata,
    _id("guild_id", key=True),
    Column("computers", Boolean, primary_key=True),
    Column("day", Integer, primary_key=True, autoincrement=False),
    _id("user_id", key=True),
    Column("game", Text, primary_key=True),
    Column("matches", Integer, nullable=False),
    Column("rated", Integer, nullable=False),
    *_figures(),
    Index("standings_by_player", "user_id", "guild_id"),
    sqlite_with_rowid=False,
)

# Results summed for each two who began a match as partners. Month 0 is all time, and game "" is every game.
pairs = Table(
    "pairs",
    metadata,
    _id("guild_id", key=True),
    Column("computers", Boolean, primary_key=True),
    Column("month", Integer, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    _id("low_id", key=True),
    _id("high_id", key=True),
    Column("matches", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Index("pairs_by_low", "low_id", "guild_id"),
    Index("pairs_by_high", "high_id", "guild_id"),
    sqlite_with_rowid=False,
)
Index(
    "pairs_ranked",
    *pairs.c["guild_id", "computers", "month", "game"],
    pairs.c.wins.desc(),
    *pairs.c["matches", "low_id", "high_id"],
)

# The matches that one person has won, and an opponent of theirs has lost.
head_to_head = Table(
    "head_to_head",
    metadata,
    _id("guild_id", key=True),
    _id("winner_id", key=True),
    _id("loser_id", key=True),
    Column("matches", Integer, nullable=False),
    Index("head_to_head_by_loser", "loser_id", "guild_id"),
    sqlite_with_rowid=False,
)

# One row for each player who began a rated match, with their rating before and after it.
ratings = Table(
    "ratings",
    metadata,
    _id("table_id", key=True),
    _id("user_id", key=True),
    _id("guild_id"),
    Column("ordinal", Integer, nullable=False),
    Column("side", Integer, nullable=False),
    Column("won", Boolean, nullable=False),  # their side won
    Column("stake", Text, nullable=False),
    Column("mu_before", Double, nullable=False),
    Column("sigma_before", Double, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Index("ratings_in_order", "guild_id", "ordinal"),
    Index("ratings_by_player", "user_id", "guild_id", "ordinal"),
    sqlite_with_rowid=False,
)
