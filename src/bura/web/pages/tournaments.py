"""The pages of tournaments."""

from fastapi import APIRouter

router = APIRouter()
