"""The coach's pages."""

from fastapi import APIRouter

router = APIRouter()
