"""Routes for reporting a player."""

from fastapi import APIRouter

router = APIRouter()
