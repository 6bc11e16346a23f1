"""Lists as JSON, so that one fixed statement can take many ids, or give a game with its seats."""

from collections.abc import Iterable
from typing import Any

from msgspec import json
from sqlalchemy import ColumnElement, ScalarSelect, Text, bindparam, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _JsonRows(FunctionElement[str]):
    type = Text()
    inherit_cache = True


@compiles(_JsonRows)
def _for_sqlite(rows: _JsonRows, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_group_array(json_array({compiler.process(rows.clauses, **options)}))"


@compiles(_JsonRows, "postgresql")
def _for_postgresql(rows: _JsonRows, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_agg(json_build_array({compiler.process(rows.clauses, **options)}))::text"


def as_json(condition: ColumnElement[bool], *columns: ColumnElement[Any]) -> ScalarSelect[str]:
    """An array of arrays, in no particular order."""
    return select(_JsonRows(*columns)).where(condition).scalar_subquery()


class _IsAmong(FunctionElement[bool]):
    inherit_cache = True


@compiles(_IsAmong)
def _among_for_sqlite(test: _IsAmong, compiler: SQLCompiler, **options: Any) -> str:
    column, listed = (compiler.process(each, **options) for each in test.clauses)
    return f"{column} IN (SELECT value FROM json_each({listed}))"


@compiles(_IsAmong, "postgresql")
def _among_for_postgresql(test: _IsAmong, compiler: SQLCompiler, **options: Any) -> str:
    column, listed = (compiler.process(each, **options) for each in test.clauses)
    # Written as a join, it would be planned for a hundred rows, and could scan the whole table.
    return f"{column} = ANY(ARRAY(SELECT json_array_elements_text(CAST({listed} AS json))))"


def is_among(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """`IN`, for a `Statement`. The value of that name is a `listing`."""
    return _IsAmong(column, bindparam(name))


def listing(values: Iterable[object]) -> str:
    return json.encode(list(values)).decode()
