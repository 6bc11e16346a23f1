"""Routes for operators."""

from fastapi import APIRouter

router = APIRouter()
