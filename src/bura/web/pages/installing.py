"""What a phone needs to put the site on its home screen."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from bura.web import assets
from bura.web.languages import language_of, mark
from bura.web.rendering import render

router = APIRouter()

_NAME = mark("Bura")
_ABOUT = mark("A free card table for Bura, with a deal that you can check. Play money only.")
_ICONS = (
    ("icon-192.png", "192x192", "any"),
    ("icon-512.png", "512x512", "any"),
    ("icon-maskable.png", "512x512", "maskable"),
)


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    language = language_of(request)
    description = {
        "id": "/",
        "start_url": "/",
        "name": language.translate(_NAME),
        "description": language.translate(_ABOUT),
        "lang": language.code,
        "dir": language.direction,
        "display": "standalone",
        "theme_color": "#0b2f2e",
        "background_color": "#0b2f2e",
        "categories": ["games"],
        "icons": [
            {
                "src": f"{assets.address()}/art/{file}",
                "sizes": sizes,
                "type": "image/png",
                "purpose": purpose,
            }
            for file, sizes, purpose in _ICONS
        ],
    }
    return JSONResponse(description, media_type="application/manifest+json")


@router.get("/offline")
async def offline(request: Request) -> Response:
    """The service worker keeps this page, to show when the site cannot be reached."""
    return render(request, "offline.html")
