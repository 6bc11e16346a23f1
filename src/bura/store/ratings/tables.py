"""The ratings' tables. A `game` is a game of the family, such as `standard`."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from bura.store.schema import SERIAL, metadata

ratings = Table(
    "ratings",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mean", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("played_ms", BigInteger, nullable=False),
    Column("games", Integer, nullable=False),
    Column("opponents", Integer, nullable=False),
    Column("excused_ms", BigInteger),
    Index("ratings_in_order", "game", "mean"),
    sqlite_with_rowid=False,
)

# A row for each seat of each finished game between accounts, rated or not.
results = Table(
    "results",
    metadata,
    Column("number", SERIAL, primary_key=True),
    Column("game_id", Text, ForeignKey("games.id"), nullable=False),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("game", Text, nullable=False),
    Column("side", Integer, nullable=False),
    Column("score", Double, nullable=False),
    Column("is_given_up", Boolean, nullable=False),
    Column("ended_ms", BigInteger, nullable=False),
    Column("is_rated", Boolean, nullable=False),
    Column("note", Text),
    Column("opponent_id", Text),
    Column("length", Double, nullable=False),
    Column("recent", Double, nullable=False),
    Column("weight", Double, nullable=False),
    Column("against", Double, nullable=False),
    Column("against_deviation", Double, nullable=False),
    Column("mean_before", Double, nullable=False),
    Column("mean", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Index("results_by_game", "game_id", "player_id", unique=True),
    Index("results_by_player", "player_id", "game", "number"),
)

# Two opponents have a row each.
pairs = Table(
    "pairs",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("opponent_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("game", Text, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("given_up", Integer, nullable=False),
    Column("rated", Integer, nullable=False),
    Column("recent", Double, nullable=False),
    Column("played_ms", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Finished games that are still to be entered: an upgrade's, and those that end meanwhile.
backlog = Table(
    "rating_backlog",
    metadata,
    Column("ended_ms", BigInteger, primary_key=True, autoincrement=False),
    Column("game_id", Text, primary_key=True),
    sqlite_with_rowid=False,
)

# A cheat's results that are still to be voided: from the number `first` on, if they are that old.
voids = Table(
    "rating_voids",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("first", BigInteger, nullable=False),
    Column("until_ms", BigInteger, nullable=False),
)

# Ratings that are still to be worked out again, from the result numbered `first` on.
replays = Table(
    "rating_replays",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("first", BigInteger, nullable=False),
)
