"""Another table's rows as one JSON column, so that a game and its seats are one statement."""

from typing import Any

from sqlalchemy import ColumnElement, ScalarSelect, Text, select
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
