"""Add the coach to the site."""

from fastapi import FastAPI

from bura.web.coach import pages


def install(app: FastAPI) -> None:
    """Add its pages and routes. Its threads start and stop with the app."""
    app.include_router(pages.router, include_in_schema=False)
