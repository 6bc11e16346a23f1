"""Taking a port, and telling people where the site is."""

import errno
import ipaddress
import os
import socket
import sys

from bura.cli.output import fail

_BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a second copy of the site stops before it opens the database."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        fail(f"the host {host!r} is not an address of this machine")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(f"port {port} is in use, perhaps by Bura itself; choose another with --port")
        fail(f"cannot listen on {host} port {port}: {os.strerror(error.errno or 0).lower()}")


def addresses(listener: socket.socket) -> tuple[str, list[str]]:
    """The site's address on this machine, and any that a phone on the same network can use."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    if bound.is_unspecified:
        return _url("127.0.0.1", port), [_url(shared, port) for shared in _network_hosts()]
    return _url(host, port), [] if bound.is_loopback else [_url(host, port)]


def print_qr_code(url: str) -> None:
    import segno

    try:
        "█▀▄".encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        segno.make_qr(url).terminal(border=2)  # coloured spaces, which any terminal can show
    else:
        segno.make_qr(url).terminal(compact=True, border=2)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_hosts() -> list[str]:
    """This machine's IPv4 addresses, home networks first. Nothing is sent to find them."""
    import ifaddr

    found = {
        ipaddress.IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    }
    # Containers and VPNs usually take 172.16/12 and 10/8, where a phone cannot follow.
    likely_first = sorted(found, key=lambda ip: (ip.packed[0] != 192, ip.packed[0] != 10, ip))
    return [str(ip) for ip in likely_first if not (ip.is_loopback or ip.is_link_local)]
