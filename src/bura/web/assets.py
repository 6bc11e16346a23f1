"""Static files, at an address that changes whenever they do, so browsers may keep them."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

_FOLDER = Path(__file__).parent / "static"


class _KeptFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "public, max-age=31536000, immutable"
        if path.endswith("service-worker.js"):
            response.headers["service-worker-allowed"] = "/"
        return response


@cache
def address() -> str:
    digest = hashlib.sha256()
    for path in sorted(_FOLDER.rglob("*.*")):
        digest.update(path.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}"


def create_app() -> ASGIApp:
    # Windows takes these from its registry, where .js is often text/plain and no module loads.
    for kind, ending in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
        ("image/png", ".png"),
    ):
        mimetypes.add_type(kind, ending)
    return GZipMiddleware(_KeptFiles(directory=_FOLDER))
