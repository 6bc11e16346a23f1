"""Finding a bot by what a user typed: a name, a file of weights, or `module:name`."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from inspect import signature
from operator import attrgetter
from pathlib import Path

from bura import bots
from bura.bots.learned import LearnedBot
from bura.bots.network import BadWeights, read_arrays
from bura.bots.v1.learned import DealBot, to_network
from bura.bots.v2.learned import MatchBot
from bura.bots.v2.model import Model
from bura.rules import Action, Rules, View


@dataclass(frozen=True)
class _OwnBot:
    name: str
    function: Callable[[View, int], Action]
    says_it_knows: Callable[[Rules], bool] | None

    def knows(self, rules: Rules) -> bool:
        """If it does not say, whoever chose both the bot and the rules is taken to know."""
        return self.says_it_knows is None or self.says_it_knows(rules)

    def choose(self, view: View, seed: int) -> Action:
        return self.function(view, seed)


def find_bot(text: str, rules: Rules | None = None) -> bots.Bot:
    """The bot that the text stands for. Raises `UnknownBot` with the cause."""
    if text.endswith(".npz"):
        try:
            return load_bot(text, Path(text))
        except BadWeights as error:
            raise bots.UnknownBot(str(error)) from error
    if ":" in text:
        return _import_bot(text)
    try:
        return bots.get(text, rules)
    except bots.UnknownBot as error:
        raise bots.UnknownBot(f"{error}, or give module:name or a .npz file of weights") from None


def load_bot(name: str, path: Path) -> LearnedBot:
    """From weights that `bura train` wrote. Raises `BadWeights`."""
    arrays = read_arrays(path)
    if "rules" in arrays:
        return MatchBot.of(name, Model.from_arrays(arrays, path))
    return DealBot(name, to_network(arrays, path))


def describe(error: BaseException) -> str:
    """An error from a user's code, on one short line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:200]


def _import_bot(text: str) -> bots.Bot:
    """Take a `choose(view, seed)` function, an object with that method, or a class of such."""
    module, _, name = text.partition(":")
    module = module.removesuffix(".py")
    if not all(word.isidentifier() for word in (*module.split("."), *name.split("."))):
        raise bots.UnknownBot(f"{text!r} is not module:name, as in mybot:choose for ./mybot.py")
    # An installed command, unlike `python -m`, does not look in the current folder.
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        found = attrgetter(name)(import_module(module))
        found = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        raise bots.UnknownBot(f"cannot load {text}: {describe(error)}") from error
    choose = getattr(found, "choose", found)
    try:
        signature(choose).bind("view", "seed")
    except (TypeError, ValueError):
        raise bots.UnknownBot(
            f"{text} is not a bot: give a function choose(view, seed), or an object that has one"
        ) from None
    return _OwnBot(text, choose, getattr(found, "knows", None))
