"""A game's socket that asks for changes alone, and what spectators share."""

import json
import random
from contextlib import ExitStack

import pytest

from bura.cardroom.live import audience
from bura.client.changes import apply
from bura.web.api import wire_changes
from bura.web.direct_socket import DirectSocket
from tests.site import hear, ok, wait_until

CHANGES = "?changes=true"


def timeless(game):
    """Two readers are told the time at different moments."""
    clock = game["clock"] and game["clock"] | {"left_ms": None}
    fields = {name: value for name, value in game.items() if name not in ("type", "key")}
    return fields | {"clock": clock, "next_deal_in_ms": game["next_deal_in_ms"] is not None}


def follow_to(socket, game, version):
    while game is None or game["version"] < version:
        message = json.loads(socket.recv(30))
        if message["type"] == "game":
            game = message
        elif message["type"] == "change":
            assert message["from"] == game["version"]
            game = apply(game, message)
    return game


def any_action(view, rng):
    """Claims and folds are rare, so that deals get somewhere."""
    return rng.choices(
        view["legal"], [0.2 if it in ("claim", "fold") else 1 for it in view["legal"]]
    )[0]


@pytest.mark.parametrize(
    "rules", ["standard", "standard to=3 raises=on", "georgian5 seats=4 to=2", "burkozel seats=3"]
)
def test_changes_add_up_to_the_whole_game_for_every_seat_and_a_spectator(site, rules):
    rng = random.Random(rules)
    if "seats" in rules:
        players, game = site.larger_table(rules, clock=True)
    else:
        *players, game = site.table(rules=rules, clock=True)
    readers = [*players, site.guest()]
    with ExitStack() as stack:
        changes = [stack.enter_context(it.socket(game, query=CHANGES)) for it in readers]
        wholes = [stack.enter_context(it.socket(game)) for it in readers]
        held = [None] * len(readers)
        for version in range(game["version"], game["version"] + 80):
            held = [
                follow_to(socket, it, version) for socket, it in zip(changes, held, strict=True)
            ]
            for socket, mine in zip(wholes, held, strict=True):
                assert timeless(mine) == timeless(hear(socket, "game", version=version))
            if held[0]["outcome"]:
                break
            if (turn := held[0]["view"]["turn"]) is not None:
                action = any_action(held[turn]["view"], rng)
                changes[turn].send(
                    json.dumps({"action": action, "version": version, "key": f"k{version}"})
                )
        assert version > game["version"]


def test_a_change_holds_only_what_changed_and_acknowledges_its_move(any_site):
    first, second, game = any_site.table()
    with first.socket(game, query=CHANGES) as mine, second.socket(game, query=CHANGES) as theirs:
        hear(mine, "game"), hear(theirs, "game")
        move = json.dumps({"action": "lead 6c", "version": 1, "key": "k"})
        mine.send(move)
        told = hear(theirs, "change")
        assert (told["from"], told["version"], told["game"], "key" in told) == (1, 2, {}, False)
        assert told["events"] == [{"kind": "lead", "seat": 0, "cards": ["6c"]}]
        assert set(told["view"]) == {"table", "turn", "legal", "objections", "trick"}
        assert hear(mine, "change")["key"] == "k"
        mine.send(move)
        assert json.loads(mine.recv(30)) == {"type": "ack", "key": "k", "version": 2}


def test_of_two_tabs_that_move_at_once_only_the_one_that_was_played_is_acknowledged(any_site):
    def answer(tab):
        while not (message := json.loads(tab.recv(30))).get("key"):
            pass
        return message.get("code", "played")

    for _ in range(5):
        first, _, game = any_site.table()
        with first.socket(game, query=CHANGES) as one, first.socket(game, query=CHANGES) as other:
            hear(one, "game"), hear(other, "game")
            one.send(json.dumps({"action": "lead 6c", "version": 1, "key": "one"}))
            other.send(json.dumps({"action": "lead 7d", "version": 1, "key": "other"}))
            answers = [answer(one), answer(other)]
        led = first.look(game)["view"]["table"]
        assert answers == ["played", "stale_version"][:: 1 if led == ["6c"] else -1]


def test_a_reader_catches_up_from_any_version_that_they_hold(site):
    rng, onlooker = random.Random(3), site.guest()
    *players, game = site.table(rules="standard to=21 raises=on", clock=True)
    seen = {players[1]: [], onlooker: []}
    while True:
        while (game := players[0].look(game))["view"]["turn"] is None:
            pass  # between deals
        for reader, games in seen.items():
            games.append(reader.look(game))
        if game["view"]["deal_number"] > 1 and len(game["view"]["history"]) > 8:
            break
        mover = players[game["view"]["turn"]]
        ok(mover.act(game, any_action(mover.look(game)["view"], rng)))
    ok(players[0].post(f"/games/{game['id']}/resign"))
    for reader, games in seen.items():
        now = reader.look(game)
        for held in (*games, now):
            with reader.socket(game, query=f"{CHANGES}&since={held['version']}") as socket:
                first = json.loads(socket.recv(30))
            if held["view"]["deal_number"] < now["view"]["deal_number"]:
                assert (first["type"], timeless(first)) == ("game", timeless(now))
            else:
                assert first["from"] == held["version"]
                assert first["events"] == now["view"]["history"][len(held["view"]["history"]) :]
                assert timeless(apply(held, first)) == timeless(now)


def test_a_slow_reader_skips_versions_and_still_has_the_whole_game(site, monkeypatch):
    rng, transports = random.Random(5), []
    connect = DirectSocket.connection_made
    monkeypatch.setattr(
        DirectSocket, "connection_made", lambda it, line: (transports.append(it), connect(it, line))
    )
    *players, game = site.table(rules="standard to=21")
    with players[1].socket(game, query=CHANGES) as socket:
        held, (line,) = hear(socket, "game"), transports
        line.loop.call_soon_threadsafe(line.pause_writing)  # as when its buffers are full
        wait_until(lambda: not line.is_ready())
        while (game := players[0].look(game))["version"] < 30 or game["view"]["turn"] is None:
            if (turn := game["view"]["turn"]) is not None:
                ok(players[turn].act(game, any_action(players[turn].look(game)["view"], rng)))
        line.loop.call_soon_threadsafe(line.resume_writing)
        heard = 0
        while held["version"] < game["version"]:
            held, heard = follow_to(socket, held, held["version"] + 1), heard + 1
    assert timeless(held) == timeless(players[1].look(game))
    assert heard < 12


def test_a_version_that_has_no_cards_or_has_not_come_gets_the_whole_game(site):
    first, _, game = site.table()
    for since in (0, 2):
        with first.socket(game, query=f"{CHANGES}&since={since}") as socket:
            assert json.loads(socket.recv(30))["type"] == "game"


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("?changes=perhaps", "changes"),
        ("?since=1", "since"),
        (f"{CHANGES}&since=-1", "since"),
        (f"{CHANGES}&since={'9' * 5000}", "since"),
    ],
    ids=range(4),
)
def test_a_query_that_cannot_be_read_is_refused_by_name(site, query, field):
    first, _, game = site.table()
    with first.socket(game, query=query) as socket:
        assert field in hear(socket, "error", code="bad_field")["message"]


def test_a_move_is_encoded_once_for_all_spectators(site, monkeypatch):
    first, second, game = site.table()
    with ExitStack() as stack:
        crowd = [stack.enter_context(site.guest().socket(game, query=CHANGES)) for _ in range(10)]
        game = ok(first.act(game, "lead 6c"))
        for socket in crowd:
            hear(socket, "change", version=2)
        encoded, dumps = [], wire_changes.dumps
        monkeypatch.setattr(wire_changes, "dumps", lambda it: encoded.append(it) or dumps(it))
        ok(second.act(game, "beat 7c"))
        for socket in crowd:
            hear(socket, "change", version=3)
    assert len(encoded) == 1


def test_spectators_who_come_together_are_told_of_together_and_a_player_at_once(site, monkeypatch):
    monkeypatch.setattr(audience, "GATHERING_SECONDS", 600)
    first, second, game = site.table()
    with first.socket(game) as mine, ExitStack() as stack:
        assert hear(mine, "presence")["spectators"] == 0
        for _ in range(10):
            hear(stack.enter_context(site.guest().socket(game)), "presence")
        with second.socket(game):
            told = [hear(mine, "presence") for _ in range(2)]
    assert [(it["seats"], it["spectators"]) for it in told] == [
        ([True, False], 1),
        ([True, True], 10),
    ]


def test_spectators_on_every_server_are_counted_once_each(two_sites):
    here, there = two_sites
    first, _, game = here.table()
    twice = here.guest()
    elsewhere = there.client(headers=twice.headers)
    with first.socket(game) as mine:
        with twice.socket(game), elsewhere.socket(game), there.guest().socket(game) as last:
            hear(mine, "presence", spectators=2)
            hear(last, "presence", seats=[True, False], spectators=2)
        hear(mine, "presence", spectators=0)
