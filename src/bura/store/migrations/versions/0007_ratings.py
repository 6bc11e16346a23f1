"""A rating for each game of the family, and the ladder. The server works both out afresh."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _create_ratings()
    _create_pending_work()
    op.create_table(
        "rungs",
        _player(),
        Column("game", Text, primary_key=True),
        Column("level", Text, primary_key=True),
        *_required(Integer, "steps", "wins", "losses"),
        Column("beaten_ms", BigInteger),
        sqlite_with_rowid=False,
    )
    op.drop_index("ix_accounts_rating", "accounts")
    op.drop_column("accounts", "skill")
    op.drop_column("accounts", "skill_doubt")
    op.execute("UPDATE accounts SET rating = NULL, rated_games = 0 WHERE rating IS NOT NULL")
    op.execute(
        "INSERT INTO rating_backlog (ended_ms, game_id) SELECT ended_ms, id FROM games "
        "WHERE status = 'over' AND NOT is_assisted ORDER BY ended_ms, id"
    )


def _create_ratings() -> None:
    op.create_table(
        "ratings",
        _player(),
        Column("game", Text, primary_key=True),
        *_required(Double, "mean", "deviation"),
        *_required(BigInteger, "played_ms"),
        *_required(Integer, "games", "opponents"),
        Column("excused_ms", BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("ratings_in_order", "ratings", ["game", "mean"])
    op.create_table(
        "results",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("game_id", Text, ForeignKey("games.id"), nullable=False),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
        *_required(Text, "game"),
        *_required(Integer, "side"),
        *_required(Double, "score"),
        *_required(Boolean, "is_given_up"),
        *_required(BigInteger, "ended_ms"),
        *_required(Boolean, "is_rated"),
        Column("note", Text),
        Column("opponent_id", Text),
        *_required(Double, "length", "recent", "weight", "against", "against_deviation"),
        *_required(Double, "mean_before", "mean", "deviation"),
    )
    op.create_index("results_by_game", "results", ["game_id", "player_id"], unique=True)
    op.create_index("results_by_player", "results", ["player_id", "game", "number"])
    op.create_table(
        "pairs",
        _player(),
        _player("opponent_id"),
        Column("game", Text, primary_key=True),
        *_required(Integer, "games", "wins", "losses", "given_up", "rated"),
        *_required(Double, "recent"),
        *_required(BigInteger, "played_ms"),
        sqlite_with_rowid=False,
    )


def _create_pending_work() -> None:
    op.create_table(
        "rating_backlog",
        Column("ended_ms", BigInteger, primary_key=True, autoincrement=False),
        Column("game_id", Text, primary_key=True),
        sqlite_with_rowid=False,
    )
    for table, numbers in (("rating_voids", ["first", "until_ms"]), ("rating_replays", ["first"])):
        op.create_table(
            table,
            Column("player_id", Text, primary_key=True),
            Column("game", Text, primary_key=True),
            *_required(BigInteger, *numbers),
        )


def _player(name: str = "player_id") -> Column[str]:
    return Column(name, Text, ForeignKey("players.id"), primary_key=True)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]
