"""`bura serve`, and plain `bura`."""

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
    open_browser: Annotated[bool, typer.Option("--open", help="Open the browser too.")] = False,
) -> None:
    """Run the card table."""
    from bura.cardroom import Cardroom, Dealer
    from bura.cli.settings import read_settings
    from bura.store import Database, StorageError
    from bura.web import create_app, create_server

    settings = read_settings(host=host, port=port, database=database)
    listener = network.listen(settings.host, settings.port)
    try:
        store = Database.open(settings.database)
    except StorageError as error:
        fail(str(error))
    with listener, store:
        room = Cardroom(store, Dealer(bot_delay_ms=round(settings.bot_delay * 1000)))
        server = create_server(create_app(room, rate_limits=settings.rate_limits))
        here, shared = network.addresses(listener)
        _announce(here, shared, store.name)
        if open_browser:
            # The port already queues callers. A text browser blocks, hence the thread.
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _announce(here: str, shared: list[str], database: str) -> None:
    typer.echo(f"Bura is at {here}")
    if shared:
        typer.echo(f"On a phone on the same network, open {' or '.join(shared)}")
        network.print_qr_code(shared[0])
    typer.echo(f"Games are kept in {database}. Press Ctrl-C to stop.")
    sys.stdout.flush()
