"""Static files, at an address that changes whenever they do, so browsers may keep them."""

import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

_FOLDER = Path(__file__).parent / "static"
# Only comments that begin a line, which cannot be mistaken for a part of a string.
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*.*?\*/)", re.MULTILINE | re.DOTALL)


class _KeptFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and path.endswith((".js", ".css")):
            response = Response(_uncommented(Path(response.path)), media_type=response.media_type)
        response.headers["cache-control"] = "public, max-age=31536000, immutable"
        if path.endswith("service-worker.js"):
            response.headers["service-worker-allowed"] = "/"
        return response


@cache
def _uncommented(path: Path) -> bytes:
    """Comments would be an eighth of a first load. Lines keep their numbers, for the console."""
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), path.read_text("utf-8")).encode()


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
