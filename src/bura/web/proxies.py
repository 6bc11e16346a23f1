"""Which peers may speak for another address."""

import logging
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from starlette.types import Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

_SIGNS_OF_A_PROXY = {b"forwarded", b"x-forwarded-for", b"x-forwarded-proto", b"x-real-ip"}
# It names no address, because any player can send such a header.
_WARNING = (
    "Forwarded headers from an unlisted address were ignored, so all the players behind it share "
    "one address's rate limits. If it is your proxy, list it in --trusted-proxies or "
    "BURA_TRUSTED_PROXIES, and have it send X-Forwarded-For and X-Forwarded-Proto."
)

_log = logging.getLogger(__name__)


class Proxies:
    """Believe the listed addresses and networks, and warn once of a proxy that is not listed."""

    def __init__(self, app: Any, listed: str) -> None:
        self._networks = _in_both_forms(listed)
        self._app = ProxyHeadersMiddleware(app, list(map(str, self._networks))) if listed else app
        self._has_warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._has_warned and self._is_from_unlisted_proxy(scope):
            self._has_warned = True
            _log.warning(_WARNING)
        await self._app(scope, receive, send)  # type: ignore[arg-type]

    def _is_from_unlisted_proxy(self, scope: Scope) -> bool:
        if not scope.get("client") or _SIGNS_OF_A_PROXY.isdisjoint(dict(scope["headers"])):
            return False
        peer = ip_address(scope["client"][0])
        return not any(peer in network for network in self._networks)


def _in_both_forms(listed: str) -> list[IPv4Network | IPv6Network]:
    """On `--host ::`, a peer that comes over IPv4 has its address inside an IPv6 one."""
    networks = [ip_network(each) for each in listed.split(",") if each]
    mapped = [
        IPv6Network(f"::ffff:{each.network_address}/{96 + each.prefixlen}")
        for each in networks
        if each.version == 4
    ]
    return [*networks, *mapped]
