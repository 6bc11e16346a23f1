"""`bura audit`."""

from dataclasses import asdict

import typer

from bura.cli.options import DatabaseOption
from bura.cli.output import JsonFlag, fail, print_json
from bura.cli.signals import stoppable

_MOST_FAULTS_SHOWN = 50


def audit(database: DatabaseOption = None, as_json: JsonFlag = False) -> None:
    """Check that the ledger balances and agrees with every game. Nothing is changed."""
    from bura.cardroom.games import audit as auditing
    from bura.cli.settings import read_settings
    from bura.store import Database, StorageError, copying

    address = read_settings(database=database).database
    try:
        with stoppable("the audit was stopped"), Database.open_to_read(address) as store:
            store.check_every_page()
            with copying.up_to_date(store) as current, current.reading() as connection:
                report = auditing.audit(connection)
    except StorageError as error:
        fail(str(error))
    if as_json:
        print_json({"ok": not report.faults, **asdict(report)})
    elif report.faults:
        typer.echo("\n".join(report.faults[:_MOST_FAULTS_SHOWN]))
    else:
        typer.echo(
            f"The ledger balances and agrees with every game "
            f"(games: {report.games:,}; entries: {report.entries:,})."
        )
    if report.faults:
        fail(f"the audit failed (faults: {len(report.faults):,}); the first: {report.faults[0]}")
