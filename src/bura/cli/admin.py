"""`bura admin`. It writes to the database itself, and a running site notices within seconds."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bura.cli.options import DatabaseOption
from bura.cli.output import JsonFlag, fail, print_json

if TYPE_CHECKING:
    from bura.cardroom import Transaction

T = TypeVar("T")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The account's name.")]
TournamentId = Annotated[str, typer.Argument(metavar="ID", help="The last word of its address.")]
SiteOption = Annotated[
    str,
    typer.Option(
        metavar="URL",
        help="Where people reach the site, to make a whole link. Also BURA_SITE.",
        envvar="BURA_SITE",
        show_envvar=False,
        show_default=False,
    ),
]

app = typer.Typer(help="The operator's tools. They work beside a running site.")


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


@app.command()
def add_operator(name: Name, database: DatabaseOption = None) -> None:
    """Let an account use the operator's page, /admin."""
    from bura.cardroom.people.moderation import operators

    name = _write(database, lambda tx: operators.add(tx, name))
    typer.echo(f"{name} is an operator. Their tools are at /admin.")


@app.command()
def remove_operator(name: Name, database: DatabaseOption = None) -> None:
    """Make an operator an ordinary player again."""
    from bura.cardroom.people.moderation import operators

    typer.echo(
        f"{_write(database, lambda tx: operators.remove(tx, name))} is no longer an operator."
    )


@app.command()
def players(
    name: Annotated[str, typer.Argument(metavar="[NAME]", help="Any part of a name.")] = "",
    operators: Annotated[bool, typer.Option("--operators", help="List the operators.")] = False,
    banned: Annotated[bool, typer.Option("--banned", help="List the banned.")] = False,
    most: Annotated[int, typer.Option(min=1, max=100_000, help="How many to list.")] = 50,
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Find accounts, or list the newest."""
    from bura.cardroom.people.moderation import overview

    if bool(name) + operators + banned > 1:
        fail("give only one of a name, --operators and --banned")
    if operators:
        found = _read(database, overview.all_operators)[:most]
    elif banned:
        found = _read(database, lambda tx: overview.banned(tx, most))
    else:
        found = _read(database, lambda tx: overview.search(tx, name, most))
    if as_json:
        return print_json({"players": [each._asdict() for each in found]})
    rows = (
        (
            _time(each.created_ms),
            each.name,
            "operator" * each.is_operator,
            "banned" * each.is_banned,
        )
        for each in found
    )
    return _print_rows(rows, "No account was found.")


@app.command()
def rename(
    name: Name,
    new_name: Annotated[
        str, typer.Argument(metavar="[NEW_NAME]", help="With none, a plain one is drawn.")
    ] = "",
    database: DatabaseOption = None,
) -> None:
    """Change an account's name, in its past games too. The old name still signs its owner in."""
    from bura.cardroom.people.moderation import sanctions

    new_name = _write(database, lambda tx: sanctions.rename(tx, None, name, new_name))
    typer.echo(f"The account is now called {new_name}.")


@app.command()
def ban(
    name: Name,
    reason: Annotated[str, typer.Option(help="For the log.")] = "",
    database: DatabaseOption = None,
) -> None:
    """Sign an account out for good. It resigns its games, and leaves every offer."""
    from bura.cardroom.people.moderation import sanctions

    typer.echo(f"{_write(database, lambda tx: sanctions.ban(tx, None, name, reason))} is banned.")


@app.command()
def unban(name: Name, database: DatabaseOption = None) -> None:
    """Let a banned account sign in again."""
    from bura.cardroom.people.moderation import sanctions

    typer.echo(f"{_write(database, lambda tx: sanctions.unban(tx, None, name))} can sign in again.")


@app.command()
def void_ratings(name: Name, database: DatabaseOption = None) -> None:
    """Stop an account's rated games so far from counting, for its opponents too."""
    from bura.cardroom.people.moderation import sanctions

    count = _write(database, lambda tx: sanctions.void_ratings(tx, None, name))
    typer.echo(f"The ratings are void (games: {count:,}).")


@app.command()
def reset_link(name: Name, site: SiteOption = "", database: DatabaseOption = None) -> None:
    """Print a link that sets a new password: once, within a day, while no game is running."""
    from bura.cardroom.people.moderation import resets

    _print_link(site, _write(database, lambda tx: resets.make_link(tx, None, name)))


@app.command()
def invite_only(
    switch: Annotated[Switch, typer.Argument(metavar="on|off")],
    site: SiteOption = "",
    database: DatabaseOption = None,
) -> None:
    """Let in only strangers who have the invitation link, which this prints; or let in all."""
    from bura.cardroom.people.moderation import settings

    _write(database, lambda tx: settings.set_invite_only(tx, None, switch is Switch.ON))
    invitation(False, site, database)


@app.command()
def invitation(
    replace: Annotated[bool, typer.Option("--replace", help="Make a new one first.")] = False,
    site: SiteOption = "",
    database: DatabaseOption = None,
) -> None:
    """Print the invitation link."""
    from bura.cardroom.people.moderation import settings

    if replace:
        _write(database, lambda tx: settings.replace_invitation(tx, None))
    if path := _read(database, settings.invitation_link):
        _print_link(site, path)
    else:
        typer.echo("The site is open to all.")


@app.command()
def notice(
    text: Annotated[str | None, typer.Argument(metavar="[TEXT]", show_default=False)] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take it down.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Show a notice on every page. With no text, print the present one."""
    from bura.cardroom.people.moderation import settings

    if remove and text:
        fail("give either a text or --remove")
    if remove or text is not None:
        _write(database, lambda tx: settings.post_notice(tx, None, text or ""))
    posted = _read(database, settings.notice)
    typer.echo(f"The notice is: {posted.text}" if posted else "There is no notice.")


@app.command()
def reports(database: DatabaseOption = None, as_json: JsonFlag = False) -> None:
    """List the players' reports that wait."""
    from bura.cardroom.people.moderation.reports import queue

    waiting = [each for about_one in _read(database, queue).values() for each in about_one]
    if as_json:
        return print_json({"reports": [each._asdict() for each in waiting]})
    rows = (
        (_time(each.created_ms), each.player, f"by {each.reporter or 'a guest'}", each.text)
        for each in waiting
    )
    return _print_rows(rows, "No report is waiting.")


@app.command()
def resolve(name: Name, database: DatabaseOption = None) -> None:
    """Move the reports about an account from the queue to the log."""
    from bura.cardroom.people.moderation import reports

    count = _write(database, lambda tx: reports.resolve(tx, None, name))
    typer.echo(f"They are in the log (reports: {count:,}).")


@app.command()
def pairs(database: DatabaseOption = None, as_json: JsonFlag = False) -> None:
    """List the pairs of accounts that seem to trade results."""
    from bura.cardroom.people import ratings

    found = _read(database, ratings.suspect_pairs)
    if as_json:
        return print_json({"pairs": [each._asdict() for each in found]})
    rows = (
        (
            each.first,
            each.second,
            f"games: {each.games:,}; wins: {each.first_wins:,} to {each.second_wins:,}; "
            f"given up: {each.given_up:,}",
        )
        for each in found
    )
    return _print_rows(rows, "No pair is flagged.")


@app.command()
def rename_tournament(
    tournament: TournamentId,
    name: Annotated[
        str, typer.Argument(metavar="[NAME]", help="With none, a plain one is drawn.")
    ] = "",
    database: DatabaseOption = None,
) -> None:
    """Change any tournament's name."""
    from bura.cardroom.people.moderation import tournaments

    _write(database, lambda tx: tournaments.rename(tx, None, tournament, name))
    typer.echo("The tournament has its new name.")


@app.command()
def cancel_tournament(tournament: TournamentId, database: DatabaseOption = None) -> None:
    """Call any tournament off. Every entry goes back."""
    from bura.cardroom.people.moderation import tournaments

    _write(database, lambda tx: tournaments.cancel(tx, None, tournament))
    typer.echo("The tournament is cancelled.")


@app.command()
def log(
    most: Annotated[int, typer.Option(min=1, max=100_000, help="How many to list.")] = 50,
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the operators' acts, the latest first, with who did each."""
    from bura.cardroom.people.moderation import overview

    found = _read(database, lambda tx: overview.log_page(tx, most))
    if as_json:
        return print_json({"acts": [each._asdict() for each in found]})
    rows = (
        (
            _time(each.created_ms),
            each.operator or "(command line)",
            each.act,
            each.player or each.subject,
            each.detail,
        )
        for each in found
    )
    return _print_rows(rows, "The log is empty.")


def _read(database: str | None, query: "Callable[[Transaction], T]") -> T:
    from bura.cli.site_database import read

    return read(database, query)


def _write(database: str | None, command: "Callable[[Transaction], T]") -> T:
    from bura.cli.site_database import write

    return write(database, command)


def _print_link(site: str, path: str) -> None:
    typer.echo(site.rstrip("/") + path)
    if not site:
        typer.echo("Put the site's address before it, or give that with --site.", err=True)


def _print_rows(rows: Iterable[tuple[str, ...]], when_none: str) -> None:
    typer.echo("\n".join("\t".join(filter(None, row)) for row in rows) or when_none)


def _time(unix_ms: int) -> str:
    return datetime.fromtimestamp(unix_ms // 1000, UTC).strftime("%Y-%m-%d %H:%M UTC")
