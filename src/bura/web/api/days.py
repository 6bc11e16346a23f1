"""The player's own calendar day, which the daily puzzle and the streak follow."""

from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import TypeAdapter, ValidationError

OFFSET_COOKIE = "bura_utc_offset"  # written by day.js

_WITHIN_TIME_ZONES = Query(ge=-12 * 60, le=14 * 60, description="In minutes east: 210 in Tehran.")

UtcOffset = Annotated[int, _WITHIN_TIME_ZONES]

_OFFSETS: TypeAdapter[int] = TypeAdapter(UtcOffset)


async def _page_offset(request: Request, utc_offset: UtcOffset = 0) -> int:
    """A link cannot know its reader's time zone, so a page goes by the last one that was told."""
    if "utc_offset" in request.query_params:
        return utc_offset
    try:
        return _OFFSETS.validate_python(request.cookies.get(OFFSET_COOKIE, 0))
    except ValidationError:
        return 0  # the page's script writes the cookie afresh


PageOffset = Annotated[int, Depends(_page_offset)]
