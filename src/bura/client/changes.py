"""A game's socket may send only what differs from the version that it sent before."""

from bura.client.wire import Json


def apply(game: Json, change: Json) -> Json:
    """The game after a `change` message. Raises `ValueError` if it is from another version."""
    if change["from"] != game["version"]:
        raise ValueError(f"the change is from version {change['from']}, not {game['version']}")
    view = game["view"]
    return {
        **game,
        **change["game"],
        "version": change["version"],
        "view": {**view, "history": view["history"] + change["events"], **change["view"]},
    }
