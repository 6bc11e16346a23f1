"""The ledger: the one place where a balance changes, and the sums that an audit asks for."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, case, delete, func, insert, or_, select, update

from bura.store.schema import entries, games, players
from bura.store.statement import Statement
from bura.wallet import Amount
from bura.wallet.transfers import HOUSE, MINT, Entry, Pocket, Purpose, Transfer, tournament_of

_IS_OF_TOURNAMENT = (entries.c.purpose == Purpose.TOURNAMENT.value) & entries.c.game_id.is_(None)
_ADD_ENTRY = Statement(insert(entries))
_REMOVE = Statement(delete(entries).where(entries.c.transfer_id == bindparam("transfer")))
_MOVE = Statement(
    update(players)
    .where(players.c.id == bindparam("owner"))
    .values(
        balance=players.c.balance + bindparam("to_free"),
        held=players.c.held + bindparam("to_held"),
        grants=players.c.grants + bindparam("granted"),
    )
    .returning(players.c.balance + players.c.held)
)


def post(connection: Connection, transfer: Transfer, now_ms: int) -> dict[str, int]:
    """Enter a transfer. Returns all that each player in it now has, free and held together."""
    shared = {
        "transfer_id": transfer.id,
        "purpose": transfer.purpose.value,
        "game_id": transfer.game_id,
        "created_ms": now_ms,
    }
    for owner, pocket, amount in transfer.entries:
        _ADD_ENTRY.run(
            connection, **shared, owner=owner, pocket=pocket.value, amount=amount.hundredths
        )

    moves: dict[str, dict[str, int]] = defaultdict(lambda: {"to_free": 0, "to_held": 0})
    for owner, pocket, amount in transfer.entries:
        # The house and the mint have no row, which every game would have to lock.
        if owner not in (HOUSE, MINT):
            moves[owner][f"to_{pocket}"] += amount.hundredths
    granted = int(transfer.purpose is Purpose.GRANT)
    return {
        owner: _MOVE.first(connection, owner=owner, granted=granted, **move)[0]
        for owner, move in sorted(moves.items())  # one order of locks, so no deadlock
    }


def remove(connection: Connection, transfer: Transfer) -> None:
    """Take out a whole transfer, along with the one player whose balance it made."""
    _REMOVE.run(connection, transfer=transfer.id)


def entries_of_games(
    connection: Connection, game_ids: Collection[str]
) -> dict[str, set[tuple[str, Entry]]]:
    """For each game, its entries with their transfers' ids."""
    found: dict[str, set[tuple[str, Entry]]] = defaultdict(set)
    for row in connection.execute(select(entries).where(entries.c.game_id.in_(game_ids))):
        found[row.game_id].add((row.transfer_id, Entry(row.owner, row.pocket, Amount(row.amount))))
    return found


def entries_of_tournaments(connection: Connection) -> dict[str, set[tuple[str, Entry]]]:
    """The same for every tournament that the ledger names."""
    found: dict[str, set[tuple[str, Entry]]] = defaultdict(set)
    for row in connection.execute(select(entries).where(_IS_OF_TOURNAMENT)):
        entry = Entry(row.owner, row.pocket, Amount(row.amount))
        found[tournament_of(row.transfer_id)].add((row.transfer_id, entry))
    return found


def times_of(connection: Connection, owner: str, transfer_ids: Collection[str]) -> list[int]:
    """When those of the owner's transfers were made, latest first."""
    query = select(entries.c.created_ms).where(
        entries.c.transfer_id.in_(transfer_ids), entries.c.owner == owner
    )
    return sorted(connection.scalars(query), reverse=True)


def count_transfers(connection: Connection, ids: Collection[str]) -> int:
    """How many of those have been entered."""
    query = select(func.count(entries.c.transfer_id.distinct())).where(
        entries.c.transfer_id.in_(ids)
    )
    return connection.execute(query).scalar_one()


def count_entries(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(entries)).scalar_one()


def unbalanced_transfers(connection: Connection) -> list[str]:
    query = (
        select(entries.c.transfer_id)
        .group_by(entries.c.transfer_id)
        .having(func.sum(entries.c.amount) != 0)
    )
    return list(connection.scalars(query))


def stray_transfers(connection: Connection, grant: Amount) -> list[str]:
    """Transfers that are not a known game's, a tournament's, or a grant from the mint."""
    is_grant = (entries.c.purpose == Purpose.GRANT.value) & (entries.c.pocket == Pocket.FREE.value)
    is_issued = (entries.c.owner == MINT) & (entries.c.amount == -grant.hundredths)
    is_given = entries.c.owner.in_(select(players.c.id)) & (entries.c.amount == grant.hundredths)
    query = (
        select(entries.c.transfer_id)
        .distinct()
        .where(
            ~_IS_OF_TOURNAMENT,
            case(
                (entries.c.game_id.is_(None), ~(is_grant & (is_issued | is_given))),
                else_=~select(games.c.id).where(games.c.id == entries.c.game_id).exists(),
            ),
        )
    )
    return list(connection.scalars(query))


def players_out_of_step(connection: Connection) -> list[str]:
    """Players whose balance, held money or count of grants is not what their entries give."""
    is_free = entries.c.pocket == Pocket.FREE.value
    is_grant = entries.c.game_id.is_(None) & ~_IS_OF_TOURNAMENT
    sums = (
        select(
            entries.c.owner,
            func.sum(case((is_free, entries.c.amount), else_=0)).label("balance"),
            func.sum(case((is_free, 0), else_=entries.c.amount)).label("held"),
            func.sum(case((is_grant, 1), else_=0)).label("grants"),
        )
        .group_by(entries.c.owner)
        .subquery()
    )
    differs = (
        players.c[name] != func.coalesce(sums.c[name], 0) for name in ("balance", "held", "grants")
    )
    query = select(players.c.id).outerjoin(sums, sums.c.owner == players.c.id).where(or_(*differs))
    return list(connection.scalars(query))
