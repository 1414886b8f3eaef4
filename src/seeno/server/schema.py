"""The database's tables as they are today. ``migrations/versions`` makes them so."""

from sqlalchemy import BigInteger, Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()

# An index of the logs, for expiry. The logs alone say what happened.
tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("status", Text, nullable=False),
    Column("since", BigInteger, nullable=False),
    Index("tables_by_status", "status", "since"),
)

entries = Table(
    "entries",
    metadata,
    Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

pads = Table(
    "pads",
    metadata,
    Column("code", Text, primary_key=True),
    Column("key", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
    Index("pads_by_since", "since"),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("share", Text),
    Index("players_by_share", "share", unique=True),
)


def _player() -> Column[str]:
    return Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


# A row has its own copy of the record, so it outlives the log or the pad that it came from.
results = Table(
    "results",
    metadata,
    _player(),
    Column("id", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("changed_at", BigInteger, nullable=False),
    Column("players", Integer, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("place", Integer),
    Column("score", Integer, nullable=False),
    Column("seats", Text, nullable=False),
    # Until then a process has reserved its review.
    Column("review_after", BigInteger, nullable=False),
    Column("engine", Text),
    Column("decisions", Integer),
    Column("loss", Double),
    Column("review", Text),
    Column("record", Text, nullable=False),
    Index("results_by_engine", "engine", "at"),
    Index("results_by_fingerprint", "player", "fingerprint"),
)

pad_players = Table(
    "pad_players",
    metadata,
    Column("code", Text, ForeignKey("pads.code", ondelete="CASCADE"), primary_key=True),
    _player(),
    Column("name", Text, nullable=False),
    Index("pad_players_by_player", "player"),
)

puzzle_tries = Table(
    "puzzle_tries",
    metadata,
    _player(),
    Column("code", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("code", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

# A row has its own result, so it outlives the log or the pad that it came from.
club_games = Table(
    "club_games",
    metadata,
    Column("club", Text, ForeignKey("clubs.code", ondelete="CASCADE"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("season", Integer, nullable=False),
    Column("evening", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("played_with", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("body", Text, nullable=False),
    Index("club_games_by_evening", "club", "evening"),
    Index("club_games_by_code", "code"),
)
