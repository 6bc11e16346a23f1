"""All that is public, a line each. `python -m tests.release.surface` adds what is new to the list.

Anything that can be called is written with its arguments: `name(first, optional=, *, named=)`.
"""

import dataclasses
import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

import typer
from fastapi.routing import iter_route_contexts

from bura import bots
from bura.cardroom import Cardroom, Runtime
from bura.cli import app as commands
from bura.cli.settings import Settings
from bura.store import Database, open_bus
from bura.web import assets, codes, create_app

LIST = Path(__file__).with_name("public.txt")

MODULES = (
    *("bura", "bura.bots", "bura.client", "bura.coach", "bura.fair", "bura.kernel", "bura.rules"),
    *("bura.wallet", "bura.envs", "bura.envs.batch", "bura.envs.openspiel", "bura.envs.pettingzoo"),
)
# The other values are only ever read by users, so they may gain fields.
BUILT_BY_USERS = ("Action", "Amount", "Card", "Record", "Rules")
PAGES_FILES = (".ico", ".js", ".svg", "messages.json")


def listed():
    return LIST.read_text("utf-8").splitlines()


def name_of(line):
    return line.partition("(")[0]


def still_holds(old, new):
    """Whether every call that the old line allowed still means the same."""
    if "(" not in old or "(" not in new:
        return "(" not in old
    (old_places, old_all), (new_places, new_all) = _arguments(old), _arguments(new)
    keeps_places = new_places[: len(old_places)] == old_places
    needs_no_more = all(old_all.get(name) for name, is_needed in new_all.items() if is_needed)
    return keeps_places and needs_no_more and old_all.keys() <= new_all.keys()


def python_names(module_name):
    module = import_module(module_name)
    for name in module.__all__:
        value, place = getattr(module, name), f"python {module_name}.{name}"
        if not inspect.isclass(value):
            yield _described(place, value)
            continue
        is_read_only = dataclasses.is_dataclass(value) or issubclass(
            value, tuple | Exception | Enum
        )
        is_built = name in BUILT_BY_USERS or not (is_read_only or Protocol in value.__mro__)
        yield _call(place, _parameters(value)) if is_built else place
        if module_name == "bura" or name not in import_module("bura").__all__:
            for member in _members(value):
                yield _described(f"{place}.{member}", getattr(value, member, None))


def command_line():
    root = typer.main.get_command(commands)
    nested = {
        f"{name} {inner}": command
        for name, group in root.commands.items()
        for inner, command in getattr(group, "commands", {}).items()
    }
    for name, command in {"": root, **root.commands, **nested}.items():
        arguments = [
            (spelling, each.required, each.param_type_name == "option")
            for each in command.params
            for spelling in (*each.opts, *each.secondary_opts)
        ]
        yield _call(f"command bura {name}".strip(), arguments)
    yield from (f"setting BURA_{name.upper()}" for name in Settings.model_fields)
    yield from (f"bot {release.name}" for release in bots.roster._RELEASES)


def site():
    with TemporaryDirectory() as folder, Database.open(f"{folder}/bura.sqlite3") as database:
        app = create_app(Cardroom(database, Runtime(), open_bus(None)))
    description = app.openapi()
    schemas = description["components"]["schemas"]
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield _call(f"route {method.upper()} {path}", _request_fields(operation, schemas))
    for name, schema in schemas.items():
        if name.endswith("Json"):
            fields = schema.get("properties", ())
            yield _call(f"answer {name}", [(field, False, True) for field in fields])
    for route in iter_route_contexts(app.routes):
        is_a_pages_own = route.path.startswith(assets.address()) or route.path.endswith(PAGES_FILES)
        if not is_a_pages_own and route.path not in description["paths"]:
            yield f"address {route.path}"
    yield from (f"refusal {code}" for code in codes.MESSAGES)


def _arguments(line):
    by_place, _, by_name = line.partition("(")[2].removesuffix(")").partition("*")
    places, named = (part.replace(",", " ").split() for part in (by_place, by_name))
    needed = {word.rstrip("="): not word.endswith("=") for word in places + named}
    return [word.rstrip("=") for word in places], needed


def _call(name, arguments):
    """Each argument is its name, whether it is needed, and whether it must be named."""
    words = {False: [], True: ["*"]}
    for argument, is_needed, is_named in arguments:
        words[is_named].append(argument if is_needed else f"{argument}=")
    return f"{name}({', '.join(words[False] + words[True]).removesuffix('*').rstrip(', ')})"


def _described(name, value):
    return _call(name, _parameters(value)) if inspect.isfunction(value) else name


def _parameters(function):
    return [
        (each.name, each.default is each.empty, each.kind is each.KEYWORD_ONLY)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self" and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def _members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("bura")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def _request_fields(operation, schemas):
    queries = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
    body = _fields(operation.get("requestBody", {}), schemas)
    named = {each["name"]: each["required"] for each in queries} | body
    return [(name, is_needed, True) for name, is_needed in named.items()]


def _fields(message, schemas):
    """The top-level fields of a JSON body, and whether each is required."""
    schema = message.get("content", {}).get("application/json", {}).get("schema", {})
    reference = schema.get("anyOf", [schema])[0].get("$ref", "")
    schema = schemas.get(reference.rpartition("/")[2], {})
    return {name: name in schema.get("required", ()) for name in schema.get("properties", ())}


if __name__ == "__main__":
    today = [*(line for name in MODULES for line in python_names(name)), *command_line(), *site()]
    # A line is never taken out: what has grown is listed again beside its older form.
    LIST.write_text("".join(f"{line}\n" for line in sorted({*listed(), *today})), "utf-8")
