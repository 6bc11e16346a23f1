"""Playing on from any position, for whoever makes a release's fixtures and whoever opens them."""

import json

from tests.site import hear, ok, plain_choice, wait_until


def take_turn(players, game):
    """Whichever of them is next to move does, and raises once a deal. Gives the game."""

    def on_turn():
        for player in players:
            now = player.get(f"/games/{game['id']}").json()
            if now.get("seat") is not None and (now["outcome"] or now["view"]["legal"]):
                return player, now
        return None

    player, now = wait_until(on_turn)
    return now if now["outcome"] else ok(player.act(now, _choice(now["view"])))


def _choice(view):
    if "accept" in view["legal"]:
        return "accept"
    is_raised = any(event["kind"] == "raise" for event in view["history"])
    return "raise" if "raise" in view["legal"] and not is_raised else plain_choice(view)


def finish(players, game):
    while not game["outcome"]:
        game = take_turn(players, game)
    return game


def play_round(players, path):
    """All sit down, and at each table one resigns. Gives the tournament once it has moved on."""
    tables = {player: wait_until(lambda p=player: ok(p.get(path))["game"]) for player in players}
    number = ok(players[0].get(path))["round"]
    for player, game_id in tables.items():
        table = player.look({"id": game_id})
        game = ok(player.join(table, commitment=table["commitment"]))
        if game["status"] == "playing":
            ok(player.post(f"/games/{game_id}/resign"))

    def if_moved_on():
        now = ok(players[0].get(path))
        is_open = now["round"] > number and all(board["game"] for board in now["boards"])
        return now if is_open or now["status"] == "over" else None

    return wait_until(if_moved_on)


def send_on_socket(player, game, move):
    with player.socket(game) as socket:
        socket.send(json.dumps(move))
        return hear(socket, "ack")
