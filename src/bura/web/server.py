"""The HTTP server's settings, the same for `bura serve`, tests and benchmarks."""

import gc
import sys
from contextlib import suppress
from ipaddress import ip_network

import uvicorn
from fastapi import FastAPI

from bura.web.guard import MAX_MESSAGE_BYTES

_MOST_SOCKETS = 65_536


def allow_many_sockets() -> None:
    """Change the process's defaults that do not suit thousands of players."""
    # Every table waits for a collection. So young ones stay small, and a full one, which walks
    # every socket and cached deal, is rare.
    gc.freeze()
    gc.set_threshold(1_000, 1, 3_000)
    # The usual soft limit is 1,024 open files, and each player takes one.
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_SOCKETS if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def create_server(app: FastAPI, trusted_proxies: str = "") -> uvicorn.Server:
    """Only the addresses and networks in `trusted_proxies` may speak for another address."""
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=_in_both_forms(trusted_proxies),
        ws="websockets-sansio",
        # Above our own limit, so that a message just past it gets a refusal and not a hang-up.
        ws_max_size=4 * MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # its buffers cost more than these small messages
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def _in_both_forms(listed: str) -> list[str]:
    """On `--host ::`, a peer that comes over IPv4 has its address inside an IPv6 one."""
    networks = [ip_network(each) for each in listed.split(",") if each]
    mapped = [
        f"::ffff:{each.network_address}/{96 + each.prefixlen}"
        for each in networks
        if each.version == 4
    ]
    return [*map(str, networks), *mapped]
