"""`bura serve`, and plain `bura`."""

import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from bura.cli import network
from bura.cli.options import DatabaseOption
from bura.cli.output import fail


def serve(
    host: Annotated[
        str | None,
        typer.Option(
            help="0.0.0.0 lets phones on your network in. Also BURA_HOST.", show_default="127.0.0.1"
        ),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="0 takes any free port. Also BURA_PORT.", show_default="8731")
    ] = None,
    database: DatabaseOption = None,
    redis: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Carries news between servers. Also BURA_REDIS."),
    ] = None,
    trusted_proxies: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESSES",
            help="Whose X-Forwarded-For to believe, with commas. Also BURA_TRUSTED_PROXIES.",
        ),
    ] = None,
    log_level: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL",
            help="info, warning or error. Also BURA_LOG_LEVEL.",
            show_default="warning",
        ),
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the browser too.")] = False,
) -> None:
    """Run the card table."""
    from bura.cardroom import Cardroom, Runtime
    from bura.cli.settings import read_settings
    from bura.store import Database, StorageError, open_bus
    from bura.web import create_app, create_server
    from bura.web.logs import start_logging
    from bura.web.server import allow_many_sockets

    settings = read_settings(
        host=host,
        port=port,
        database=database,
        redis=redis,
        trusted_proxies=trusted_proxies,
        log_level=log_level,
    )
    start_logging(settings.log_level)
    listener = network.listen(settings.host, settings.port)
    try:
        bus = open_bus(settings.redis)
        store = Database.open(settings.database)
    except StorageError as error:
        fail(str(error))
    with listener, store:
        room = Cardroom(store, Runtime(bot_delay_ms=round(settings.bot_delay * 1000)), bus)
        app = create_app(room, rate_limits=settings.rate_limits)
        server = create_server(app, settings.trusted_proxies)
        here, shared = network.addresses(listener)
        _announce(here, shared, store.name)
        if open_browser:
            # The port already queues callers. A text browser blocks, hence the thread.
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        # Uvicorn raises the signal again once it has stopped. This lets the database close first.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        allow_many_sockets()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _announce(here: str, shared: list[str], database: str) -> None:
    typer.echo(f"Bura is at {here}")
    if shared:
        typer.echo(f"On a phone on the same network, open {' or '.join(shared)}")
        network.print_qr_code(shared[0])
    typer.echo(f"Games are kept in {database}. Press Ctrl-C to stop.")
    sys.stdout.flush()
