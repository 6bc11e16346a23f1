"""`bura train`: self-play, or a best response to one bot."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bura.bots import UnknownBot
from bura.cli.extras import require_extra
from bura.cli.options import read_rules
from bura.cli.output import JsonFlag, fail, print_json
from bura.cli.paths import expanded
from bura.cli.progress import progress_bar
from bura.rules import Rules, UnsupportedRules

if TYPE_CHECKING:
    from bura.lab.training.run import Run

_MOST_THREADS = 256
_MOST_STEADY = 90  # chances are learned only at the tables of self-play
_FOLDER_HELP = "For the weights, the learning curve and a checkpoint. A stopped run goes on."
_EXPLOIT_HELP = "Learn a best response to this bot, instead of by self-play."
_START_HELP = "Begin from this bot's weights, or from a .npz file."
_RULES_HELP = "The game and seats to learn. Self-play learns all its options and lengths of match."
_THREADS_HELP = "For the tables, and without a GPU for the networks too."
_STEADY_HELP = "The share of tables at which steady sits. More beats it harder, at some risk."
_KEEP_PLAY_HELP = "Leave the moves of --start as they are, and fit its win chances to them."
_ORDERLESS_HELP = "Hide the order of play from the network."


def train(
    folder: Annotated[Path, typer.Argument(help=_FOLDER_HELP, show_default=False)],
    decisions: Annotated[int, typer.Option(help="How many to learn from.")] = 5_000_000,
    seed: Annotated[int, typer.Option(help="Fixes the first weights and every deal.")] = 1,
    exploit: Annotated[str | None, typer.Option(metavar="BOT", help=_EXPLOIT_HELP)] = None,
    start: Annotated[str | None, typer.Option(metavar="BOT", help=_START_HELP)] = None,
    orderless: Annotated[bool, typer.Option("--orderless", help=_ORDERLESS_HELP)] = False,
    rules: Annotated[str, typer.Option(help=_RULES_HELP)] = "standard",
    threads: Annotated[int, typer.Option(help=_THREADS_HELP)] = 1,
    as_json: JsonFlag = False,
    steady: Annotated[int | None, typer.Option(metavar="PERCENT", help=_STEADY_HELP)] = None,
    keep_play: Annotated[bool, typer.Option("--keep-play", help=_KEEP_PLAY_HELP)] = False,
) -> None:
    """Train a network. `bura arena` takes the weights that it writes."""
    if decisions < 1:
        fail(f"--decisions is 1 or more, not {decisions}")
    if start and orderless:
        fail("--orderless cannot go with --start: the weights already fix what the network sees")
    if not 1 <= threads <= _MOST_THREADS:
        fail(f"--threads is from 1 to {_MOST_THREADS}, not {threads}")
    if steady is not None and exploit:
        fail("--steady cannot go with --exploit, whose bot sits at every table")
    if steady is not None and not 0 <= steady <= _MOST_STEADY:
        fail(f"--steady is from 0 to {_MOST_STEADY}, not {steady}")
    if keep_play and (not start or exploit or steady is not None):
        fail("--keep-play needs --start, and is all self-play: no --exploit and no --steady")
    wanted = read_rules(rules)
    if orderless and not wanted.is_classic:
        fail("--orderless is for a single deal of standard")
    folder = expanded(folder)
    require_extra("train", "training")

    from bura.lab.training.experience import OpponentFailed
    from bura.lab.training.run import BadCheckpoint

    # What a user's bot prints must not land in the report.
    with redirect_stdout(sys.stderr):
        try:
            run = _plan(
                folder, wanted, decisions, seed, exploit, start, orderless, steady, keep_play
            )
            run = replace(run, threads=threads)
            with progress_bar("Training", run.recipe.rounds) as advance:
                curve = run.train(advance)
        except (BadCheckpoint, OpponentFailed, UnknownBot, UnsupportedRules) as error:
            fail(str(error))
        except OSError as error:
            fail(f"cannot write to {folder}: {error.strerror or error}")
    if as_json:
        files = {"weights": str(run.weights), "plot": str(run.plot)}
        points = [point._asdict() for point in curve]
        print_json({**files, "against": run.opponent.name, "curve": points})
        return
    last = curve[-1]
    typer.echo(
        f"After {last.decisions:,} decisions and {last.cpu_minutes:.1f} minutes of CPU, it scores "
        f"{last.score:.1%} ± {last.margin:.1%} against {run.opponent.name}.\n"
        f"Weights: {run.weights}\nLearning curve: {run.plot}"
    )


def _plan(
    folder: Path,
    rules: Rules,
    decisions: int,
    seed: int,
    exploit: str | None,
    start: str | None,
    orderless: bool,
    steady: int | None,
    keep_play: bool,
) -> "Run":
    from bura.bots.batched import batched_bot
    from bura.bots.bot import require_rules
    from bura.bots.v2.learned import MatchBot
    from bura.lab.entrants import find_bot
    from bura.lab.training.recipe import Recipe, choose_recipe
    from bura.lab.training.run import Run

    opponent = find_bot("steady" if exploit is None else exploit, rules)
    require_rules(opponent, rules)
    first, plays_matches = None, not rules.is_classic
    if start is not None:
        require_rules(named := find_bot(start, rules), rules)
        if (first := batched_bot(named, rules)) is None:
            fail(f"{named.name} has no weights to start from here: give champion or a .npz file")
        plays_matches = isinstance(first, MatchBot)
    wanted = Recipe(
        decisions=decisions,
        seed=seed,
        rules=rules,
        plays_matches=plays_matches,
        sees_order=not orderless,
        keeps_play=keep_play,
    )
    recipe = choose_recipe(
        wanted,
        exploits=bool(exploit),
        is_head_started=bool(first),
        opponent_share=None if steady is None else steady / 100,
    )
    return Run(folder, recipe, opponent, first)
