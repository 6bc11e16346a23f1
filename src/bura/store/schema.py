"""The tables as they are today. Amounts are hundredths of a rial, and times are Unix ms."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData()

# SQLite numbers rows by itself only under the name INTEGER, which is 64 bits there.
SERIAL = BigInteger().with_variant(Integer, "sqlite")


def partial_index(name: str, condition: str, *columns: str, unique: bool = False) -> Index:
    where = text(condition)
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


# A query uses a partial index only if it spells the condition out, with no parameter in it.
IS_INVITED = "seed IS NULL"
IS_IN_LOBBY = "status = 'open' AND kind = 'anyone' AND rematch_of IS NULL"
IS_ATTENDED = "status = 'open' AND attended_until_ms IS NOT NULL"
IS_SEAT_ATTENDED = "attended_until_ms IS NOT NULL"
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
    Column("seen_ms", BigInteger),  # the last visit, only for a guest who may yet be cleared
    partial_index("tokens_seen", "seen_ms IS NOT NULL", "seen_ms"),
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
    # These two are copies from the account's row in `ratings` for `standard`.
    Column("rating", Integer),
    Column("rated_games", Integer, nullable=False),
    Column("device_mark", Text),  # held by the devices that its owner uses
    Column("plays", Text),  # the rules that a bot account has said it plays, a line each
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
heartbeat = Table(
    "pulse",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("beat_ms", BigInteger, nullable=False),
    Column("resumed_ms", BigInteger, nullable=False, server_default="0"),  # after the last stop
    # Since the last long stop, or large jump of the clock.
    Column("steady_since_ms", BigInteger, nullable=False, server_default="0"),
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
    Column("opening", Text),
    Column("deck", Text),
    Column("actions", Text, nullable=False),
    Column("reason", Text),
    Column("created_ms", BigInteger, nullable=False),
    Column("ended_ms", BigInteger),
    Column("due_ms", BigInteger),
    Column("kind", Text, nullable=False),
    Column("rematch_of", Text),
    Column("rematch_id", Text),
    Column("series_draws", Integer, nullable=False),
    Column("is_assisted", Boolean, nullable=False),
    Column("changed_ms", BigInteger, nullable=False),
    Column("attended_until_ms", BigInteger),
    Column("reserved_for", Text),
    Column("reserved_until_ms", BigInteger),
    Column("has_stored_answers", Boolean, nullable=False),
    Column("forfeited_by", Integer),
    Column("is_rated", Boolean, nullable=False, server_default=true()),
    Column("tournament_id", Text),
    partial_index("games_attended", IS_ATTENDED, "id"),
    partial_index("games_due", "due_ms IS NOT NULL", "due_ms"),
    partial_index("games_in_lobby", IS_IN_LOBBY, "stake", "created_ms"),
    partial_index("games_on_show", IS_ON_SHOW, "created_ms"),
)

# Who sits where: a person, or a version of a bot.
seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), index=True),
    Column("bot", Text),
    Column("seed", Text),
    Column("name", Text),
    Column("is_bot", Boolean, nullable=False),
    Column("is_creator", Boolean, nullable=False),
    Column("reserve_ms", Integer),
    Column("has_won", Boolean, nullable=False),
    Column("series_wins", Integer, nullable=False),
    Column("attended_until_ms", BigInteger),
    partial_index("seats_attended", IS_SEAT_ATTENDED, "game_id"),
    # Without `seed`, SQLite would take the index of all the player's seats instead.
    partial_index("seats_invited", IS_INVITED, "player_id", "seed"),
    sqlite_with_rowid=False,
)

# A match's deals before the present one, which is in `games`.
deals = Table(
    "deals",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("opening", Text),
    Column("deck", Text, nullable=False),
    Column("actions", Text, nullable=False),
)

# Moves that carried an idempotency key.
moves = Table(
    "moves",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("key", Text, primary_key=True),  # a short digest of it
    Column("path", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("action", Text, nullable=False),
    Column("made_ms", BigInteger, nullable=False),
    Column("due_ms", BigInteger),
    Column("reserves_ms", Text, nullable=False),
    Column("is_assisted", Boolean, nullable=False),
    sqlite_with_rowid=False,  # one page fewer to write for each move
)

# A player's games, in the order that they put up their stakes.
stakes = Table(
    "stakes",
    metadata,
    Column("number", SERIAL, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("game_id", Text, ForeignKey("games.id"), nullable=False),
    Column("balance_after", BigInteger),  # null until the game is settled
    Index("stakes_by_player", "player_id", "number"),
    partial_index("stakes_unsettled", "balance_after IS NULL", "player_id", "game_id", unique=True),
    # SQLite prefers this one alone to `stakes_by_player`, which holds all that they ever played.
    partial_index("stakes_held", "balance_after IS NULL", "player_id", "balance_after"),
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

# First answers to the other requests that carried an idempotency key.
idempotency_records = Table(
    "answers",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("route", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("answer", Text, nullable=False),  # with a template, only the parts that name players
    Column("created_ms", BigInteger, nullable=False, index=True),
    Column("template", LargeBinary),  # the rest of the answer, compressed
    sqlite_with_rowid=False,
)
