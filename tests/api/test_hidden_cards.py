"""The swap test on the whole site: two games that a person cannot tell apart look the same."""

import json
import logging
from dataclasses import replace
from itertools import count

import pytest

from bura import Deal, Rules, fair
from bura.cardroom.games import views
from bura.rules.cards import format_cards
from bura.web.logs import JsonLines
from tests.seeds import seeded
from tests.site import Site, hear, ok, seat_all, seat_both
from tests.swap import twin

SPECTATOR = None
TRIES = ["lead As", "beat Td", "discard 6c 7c", "molodka", "pass", "lead 6c 6d", "nonsense"]


STANDARD = ("standard", "bura_wins=trick")
SECRET = "00" * 32


def unfinished_deals(rng, games):
    while True:
        rules = Rules.parse(rng.choice(games))
        seeds = ["test", *(f"seed{seat}" for seat in range(1, rules.seats))]
        leader = fair.first_leader(bytes.fromhex(SECRET), seeds)
        deal = Deal.from_deck(rng.sample(rules.pack, len(rules.pack)), rules, leader)
        for _ in range(rng.randrange(3, 12)):
            if choices := [each for each in deal.legal_actions() if each.cards]:
                deal = deal.play(rng.choice(choices))
        if not deal.result:
            yield deal


def pairs(watcher, how_many, games):
    rng = seeded(f"swap {watcher}")
    for deal in unfinished_deals(rng, games):
        if other := twin(deal, watcher, rng):
            yield deal, other
            if not (how_many := how_many - 1):
                return


def all_that_is_told(path, deal, watcher):
    """Every socket message, answer and refusal, with secret, ids and clock held fixed."""
    ids = count()
    fixed = {
        "now_ms": lambda: 10**12,
        "new_secret": lambda: SECRET,
        "new_id": lambda: f"id{next(ids)}",
    }
    with Site(path, **fixed) as site:
        terms = {"rules": str(deal.rules), "opponent": "anyone"}
        players, deck = [site.guest() for _ in range(deal.rules.seats)], format_cards(deal.deck)
        if len(players) == 2:
            *players, game = seat_both(*players, site.decks, deck, **terms)
        else:
            site.decks.append(deck)
            game = seat_all(players, **terms)
        person, told = site.guest() if watcher is SPECTATOR else players[watcher], []
        with person.socket(game) as socket, person.socket(game, query="?changes=true") as changes:
            told += [hear(socket, "game"), dealt := hear(changes, "game")]
            for action in deal.actions:
                game = ok(players[game["view"]["turn"]].act(game, str(action)))
                told += [hear(socket, "game", version=game["version"]), hear(changes, "change")]
            for text in TRIES:
                if text not in person.look(game)["view"]["legal"]:
                    socket.send(json.dumps({"action": text, "version": game["version"]}))
                    told += [hear(socket, "error"), person.act(game, text).text]
        with person.socket(game) as rejoined:
            told += [hear(rejoined, "game"), hear(rejoined, "presence")["seats"]]
        with person.socket(game, query=f"?changes=true&since={dealt['version']}") as resumed:
            told.append(hear(resumed, "change"))
        told.append(person.get("/lobby").text)  # first, since an inbox soon puts them in it
        with person.inbox() as inbox:
            told.append(hear(inbox, "me"))
        place = f"/games/{game['id']}"
        told += [
            person.get(route).text
            for route in (
                *(
                    place,
                    *(
                        f"{place}/{it}"
                        for it in ("record", "replay", "review", "honesty", "ratings")
                    ),
                ),
                *("/me/export", "/me/games.csv", f"{site.url}/history"),
            )
        ]
        told.append(person.post(f"{place}/hint").text)
        told.append(person.get(site.url + place).text.replace(site.url, ""))
    return told


def is_told_the_same(folder, watcher, how_many, games=STANDARD):
    return all(
        all_that_is_told(folder / f"{number}a", deal, watcher)
        == all_that_is_told(folder / f"{number}b", other, watcher)
        for number, (deal, other) in enumerate(pairs(watcher, how_many, games))
    )


@pytest.mark.parametrize("watcher", [0, 1, SPECTATOR])
def test_nothing_that_a_person_is_told_depends_on_cards_that_they_cannot_know(tmp_path, watcher):
    assert is_told_the_same(tmp_path, watcher, 4)


@pytest.mark.parametrize(
    ("rules", "watcher"),
    [
        (rules, watcher)
        for rules in ("georgian5 seats=4", "burkozel seats=4", "burkozel seats=3")
        for watcher in (*range(Rules.parse(rules).seats), SPECTATOR)
    ]
    + [(rules, 1) for rules in ("georgian3", "georgian5", "burkozel", "burkozel discards=open")],
)
def test_nor_does_what_a_partner_an_opponent_or_a_spectator_is_told(tmp_path, rules, watcher):
    assert is_told_the_same(tmp_path, watcher, 1, [rules])


def test_a_leak_to_a_partner_is_caught(tmp_path, monkeypatch):
    def with_partners_hand(game, seat):
        match = views.match_of(game)
        return replace(match.view(seat), hand=match.view((seat + 2) % 4).hand), 0

    monkeypatch.setattr(views, "_cards_seen", with_partners_hand)
    assert not is_told_the_same(tmp_path, 0, 1, ["burkozel seats=4"])


def test_a_planted_leak_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(views, "_cards_seen", lambda game, _: (views.match_of(game).view(0), 0))
    assert not is_told_the_same(tmp_path, SPECTATOR, 1)


def test_the_log_holds_no_secret_token_or_card_even_from_a_crash(site, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "bura")
    caplog.handler.setFormatter(JsonLines())
    first, _, game = site.table()

    def crash(tx, player_id, game_id):
        raise ValueError(" ".join(("7c", "8d", "9h")))

    monkeypatch.setattr("bura.cardroom.games.history.look", crash)
    assert site.client(headers=first.headers).get(f"/games/{game['id']}?q=7c").status_code == 500
    secret = ok(first.post(f"/games/{game['id']}/resign"))["proof"]["server_seed"]

    lines = [json.loads(line) for line in caplog.text.splitlines()]
    assert any(line.get("error") == "ValueError" for line in lines)
    assert any(line.get("reason") == "resigned" for line in lines)
    assert any(line.get("route", "").endswith("/games/{id}/join") for line in lines)
    for hidden in (secret, first.token, "7c 8d", "q=7c", "joiner"):
        assert hidden not in caplog.text
