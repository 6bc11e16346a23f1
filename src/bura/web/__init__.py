"""The site: HTTP and WebSocket routes, pages, static files and translations."""

from bura.web.app import create_app
from bura.web.server import create_server

__all__ = ["create_app", "create_server"]
