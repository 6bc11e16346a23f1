"""The pages that people see."""

from fastapi import APIRouter, Depends

from bura.web.context import note_reader
from bura.web.pages import (
    admin,
    articles,
    installing,
    lesson,
    people,
    qr_codes,
    standings,
    study,
    table,
    tournaments,
)
from bura.web.pages.articles import refuse
from bura.web.pages.table import render_table

__all__ = ["refuse", "render_table", "router"]

router = APIRouter(dependencies=[Depends(note_reader)])
for _part in (
    study,
    lesson,
    table,
    articles,
    people,
    standings,
    tournaments,
    admin,
    qr_codes,
    installing,
):
    router.include_router(_part.router)
