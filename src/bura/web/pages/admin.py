"""The operator's page."""

from fastapi import APIRouter

router = APIRouter()
