"""The tables as they are today. Amounts are hundredths of a rial, and times are Unix ms."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()

# SQLite numbers rows by itself only under the name INTEGER, which is 64 bits there.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")


def _partial_index(name: str, condition: str, *columns: str, unique: bool = False) -> Index:
    where = text(condition)
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


# A query uses a partial index only if it spells the condition out, with no parameter in it.
IS_OPEN = "status = 'open'"
IS_IN_LOBBY = "status = 'open' AND kind = 'anyone' AND opponent_id IS NULL"
IS_ATTENDED = "status = 'open' AND attended_until_ms IS NOT NULL"
IS_ON_SHOW = "status = 'playing' AND kind = 'anyone'"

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
    Column("is_erased", Boolean, nullable=False, server_default=false()),
    CheckConstraint("balance >= 0 AND held >= 0", name="players_never_overdrawn"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("created_ms", BigInteger, nullable=False),
    Column("id", Text, nullable=False),
    Column("label", Text),  # an API token has one, and a signed-in browser has none
)

accounts = Table(
    "accounts",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("password_hash", Text, nullable=False),
    Column("recovery_digest", Text, nullable=False),
    Column("is_bot", Boolean, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Column("skill", Double),
    Column("skill_doubt", Double),
    Column("rating", Integer, index=True),
    Column("rated_games", Integer, nullable=False),
    Column("device_mark", Text),  # held by the devices that its owner uses
)

# How many of a player's games ended in each way.
tallies = Table(
    "tallies",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("reason", Text, primary_key=True),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
)

# One row: the last moment at which any server is known to have been running.
pulse = Table(
    "pulse",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("beat_ms", BigInteger, nullable=False),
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
    Column("kind", Text, nullable=False),
    Column("creator_name", Text),
    Column("creator_is_bot", Boolean, nullable=False),
    Column("opponent_name", Text),
    Column("opponent_is_bot", Boolean, nullable=False),
    Column("reserve_0_ms", Integer),
    Column("reserve_1_ms", Integer),
    Column("rematch_of", Text),
    Column("rematch_id", Text),
    Column("is_assisted", Boolean, nullable=False),
    Column("changed_ms", BigInteger, nullable=False),
    Column("attended_until_ms", BigInteger),
    Column("reserved_for", Text),
    Column("reserved_until_ms", BigInteger),
    _partial_index("games_attended", IS_ATTENDED, "creator_id"),
    _partial_index("games_due", "due_ms IS NOT NULL", "due_ms"),
    _partial_index("games_inviting", IS_OPEN, "opponent_id"),
    _partial_index("games_in_lobby", IS_IN_LOBBY, "stake", "created_ms"),
    _partial_index("games_on_show", IS_ON_SHOW, "created_ms"),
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
    _partial_index("seats_unsettled", "balance_after IS NULL", "player_id", "game_id", unique=True),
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
    sqlite_with_rowid=False,  # one page fewer to write for each move
)
