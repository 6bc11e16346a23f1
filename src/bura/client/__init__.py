"""Seat a `choose(view, seed)` function at a site's tables."""

from bura.client.client import Client
from bura.client.errors import SiteError, UnfairDeal
from bura.client.game import FinishedGame

__all__ = ["Client", "FinishedGame", "SiteError", "UnfairDeal"]
