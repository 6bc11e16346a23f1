"""Routes for tournaments."""

from fastapi import APIRouter

router = APIRouter()
