"""The pages that people see."""

from fastapi import APIRouter

from bura.web.pages import installing, people, reading, table
from bura.web.pages.reading import refuse
from bura.web.pages.table import render_table

__all__ = ["refuse", "render_table", "router"]

router = APIRouter()
for _part in (table, reading, people, installing):
    router.include_router(_part.router)
