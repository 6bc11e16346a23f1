"""The tables as they are today. Amounts are hundredths of a rial, and times are Unix ms."""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

# SQLite numbers rows by itself only under the name INTEGER, which is 64 bits there.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    # The sums of the player's ledger entries, kept beside them by `ledger.post` alone.
    Column("balance", BigInteger, nullable=False),
    Column("held", BigInteger, nullable=False),
    Column("grants", Integer, nullable=False),
    Column("next_secret", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    CheckConstraint("balance >= 0 AND held >= 0", name="players_never_overdrawn"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("created_ms", BigInteger, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("stake", BigInteger, nullable=False),
    Column("rules", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Column("creator_id", Text, ForeignKey("players.id"), nullable=False),
    Column("creator_seed", Text, nullable=False),
    Column("creator_seat", Integer),
    Column("opponent_id", Text, ForeignKey("players.id")),
    Column("opponent_seed", Text),
    Column("bot", Text),
    Column("deck", Text),
    Column("actions", Text, nullable=False),
    Column("winner", Integer),
    Column("reason", Text),
    Column("created_ms", BigInteger, nullable=False),
    Column("ended_ms", BigInteger),
    Column("due_ms", BigInteger),
    Index(
        "games_due",
        "due_ms",
        sqlite_where=text("due_ms IS NOT NULL"),
        postgresql_where=text("due_ms IS NOT NULL"),
    ),
)

# A player's games, in the order that they sat down.
seats = Table(
    "seats",
    metadata,
    Column("number", _SERIAL, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("game_id", Text, ForeignKey("games.id"), nullable=False),
    Column("balance_after", BigInteger),  # null until the game is settled
    Index("seats_by_player", "player_id", "number"),
    Index(
        "seats_unsettled",
        "player_id",
        "game_id",
        unique=True,
        sqlite_where=text("balance_after IS NULL"),
        postgresql_where=text("balance_after IS NULL"),
    ),
)

entries = Table(
    "entries",
    metadata,
    Column("transfer_id", Text, primary_key=True),
    Column("owner", Text, primary_key=True),
    Column("pocket", Text, primary_key=True),
    Column("amount", BigInteger, nullable=False),
    Column("purpose", Text, nullable=False),
    Column("game_id", Text, ForeignKey("games.id"), index=True),
    Column("created_ms", BigInteger, nullable=False),
)

# First answers to requests that carried an idempotency key.
answers = Table(
    "answers",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("route", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False, index=True),
)
