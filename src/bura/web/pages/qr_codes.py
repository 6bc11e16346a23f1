"""Links that are made to be shared, as QR codes."""

import io
from typing import Annotated

import segno
from fastapi import APIRouter, Path, Request, Response

from bura.cardroom import Refusal
from bura.web.languages import SENDER_PARAMETER, senders_language

router = APIRouter()

_LONGEST_LINK = 400


@router.get("/games/{id}/qr.svg")
@router.get("/tournaments/{id}/qr.svg")
def qr_code(request: Request, id: Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]) -> Response:
    link = str(request.url.replace(path=request.url.path.removesuffix("/qr.svg"), query=""))
    if language := senders_language(request):
        link += f"?{SENDER_PARAMETER}={language.code}"
    if len(link) > _LONGEST_LINK:
        raise Refusal("not_found")
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", omitsize=True, dark="#0b2f2e", light="#fff")
    return Response(picture.getvalue(), media_type="image/svg+xml")
