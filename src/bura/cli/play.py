"""`bura play`: games against the computer, in the terminal."""

from typing import Annotated

import typer

from bura import bots
from bura.bots.bot import require_rules
from bura.cli.options import RulesOption, read_rules
from bura.cli.output import fail
from bura.rules import UnsupportedRules

_BOT_HELP = f"From weak to strong: {', '.join(bots.names())}."
_RECORD_HELP = "A file or folder for the records. No file is ever overwritten."
_SEED_HELP = "Fixes the cards and the computer's choices, to play the same games again."


def play(
    bot: Annotated[str, typer.Argument(help=_BOT_HELP)] = "steady",
    rules: RulesOption = "standard",
    record: Annotated[
        str | None,
        typer.Option(metavar="PATH", help=_RECORD_HELP, show_default="in your data folder"),
    ] = None,
    seed: Annotated[int | None, typer.Option(help=_SEED_HELP, show_default=False)] = None,
    is_ascii: Annotated[bool, typer.Option("--ascii", help="Write As, not suit signs.")] = False,
) -> None:
    """Play against the computer, here in the terminal."""
    from bura.cli.terminal.saving import Shelf
    from bura.cli.terminal.screen import Screen
    from bura.cli.terminal.sitting import Sitting

    house_rules = read_rules(rules)
    try:
        opponent = bots.get(bot, house_rules)
        require_rules(opponent, house_rules)
    except (bots.UnknownBot, UnsupportedRules) as error:
        fail(str(error))
    Sitting(Screen(is_ascii), opponent, house_rules, Shelf(record)).play(seed)
