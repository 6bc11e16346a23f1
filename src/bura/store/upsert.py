"""Inserting a row, or replacing the one with its key, in a spelling that both databases take."""

from sqlalchemy import Table, text

from bura.store.statement import Statement


def upsert(table: Table) -> Statement:
    names, key = table.c.keys(), table.primary_key.columns.keys()
    values = ", ".join(f":{name}" for name in names)
    changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in key)
    return Statement(
        text(
            f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({values}) "
            f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"
        )
    )
