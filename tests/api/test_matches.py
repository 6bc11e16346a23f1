"""Matches over HTTP and sockets."""

import csv
import json

import pytest

from bura import Record, coach, fair
from bura.cardroom.games import clocks
from tests import decks
from tests.site import DAY_MS, Site, hear, ok, play_out, refusal, wait_until

RAISING = "standard to=5 raises=on"
PAUSE_MS = 600_000
TRUE_CLAIM = ("lead Ts As", "discard 7c Tc", "claim")


@pytest.fixture
def slow_site(address):
    """The next deal comes only when the test lets the time pass."""
    with Site(address, people_pause_ms=PAUSE_MS) as running:
        yield running.stop_clock()


def play(players, game, *actions):
    for action in actions:
        game = ok(players[game["view"]["turn"]].act(game, action))
    return game


def next_deal(site, player, game, deck=decks.TRUE_CLAIM):
    site.decks.append(deck)
    site.pass_time(PAUSE_MS)
    return wait_until(lambda: (now := player.look(game))["version"] > game["version"] and now)


def keyed(player, game, action, key):
    return player.act(game, action, headers={"Idempotency-Key": key})


def test_a_single_deal_keeps_the_shape_that_old_programs_read(site):
    *_, game = site.table(rules="to=1 raises=on")
    assert game["rules"] == game["view"]["rules"] == {"name": "standard", "bura_wins": "deal"}
    assert "raise" not in game["view"]["legal"]


def test_a_match_is_raised_folded_and_paid_once_at_its_end(slow_site):
    *players, game = slow_site.table(decks.TRUE_CLAIM, rules=RAISING)
    assert refusal(players[1].act(game, "raise")) == (409, "not_your_turn")
    game = play(players, game, "raise", "raise")
    view = players[0].look(game)["view"]
    assert (view["legal"], view["value"]) == (["raise", "accept", "fold"], 2)
    assert view["offer"]["if_folded"] == {"score": [0, 2], "ends_match": False}
    assert view["offer"]["if_lost"] == {"score": [0, 3], "ends_match": False}

    game = play(players, game, "fold")
    assert (game["status"], game["outcome"], game["proof"]) == ("playing", None, None)
    assert (game["view"]["result"]["reason"], game["view"]["legal"]) == ("folded", [])
    assert refusal(players[1].act(game, "claim")) == (409, "between_deals")
    assert players[1].me()["held"] == "10000.00"

    game = next_deal(slow_site, players[1], game)
    assert (game["version"], game["view"]["deal_number"], game["view"]["leader"]) == (5, 2, 1)
    game = play(players, game, "raise", "accept", *TRUE_CLAIM)
    game = next_deal(slow_site, players[1], game)
    assert (game["view"]["is_crawford"], game["view"]["objections"]["raise"]) == (True, "crawford")
    assert refusal(players[1].act(game, "raise")) == (422, "crawford")

    game = play(players, game, *TRUE_CLAIM)
    outcome = game["outcome"]
    assert (outcome["winners"], outcome["winner"], outcome["score"]) == ([1], 1, [0, 5])
    assert [(deal["value"], deal["score"][1]) for deal in outcome["deals"]] == [
        (2, 2),
        (2, 4),
        (1, 5),
    ]
    assert game["proof"]["decks"] == [decks.TRUE_CLAIM.split()] * 3
    assert [player.me()["balance"] for player in players] == ["99990000.00", "100010000.00"]
    row = list(csv.DictReader(players[0].get("/me/games.csv").text.splitlines()))[-1]
    assert (row["rules"], row["your_score"], row["their_score"]) == (RAISING, "0", "5")


def test_no_clock_runs_between_deals_and_the_reserve_refills(slow_site):
    *players, game = slow_site.table(decks.TRUE_CLAIM, rules=RAISING, clock=True)
    slow_site.pass_time(70_000)
    game = play(players, game, "raise", "fold")
    assert game["clock"]["reserve_ms"][0] == 20_000
    assert (game["clock"]["left_ms"], game["next_deal_in_ms"]) == (None, PAUSE_MS)
    game = next_deal(slow_site, players[0], game)  # far longer than any clock
    assert (game["status"], game["clock"]["reserve_ms"]) == ("playing", [clocks.RESERVE_MS] * 2)


def test_whoever_leaves_a_raise_unanswered_loses_the_match(site):
    site.stop_clock()
    *players, game = site.table(decks.TRUE_CLAIM, rules=RAISING, clock=True)
    game = play(players, game, "raise")
    site.pass_time(clocks.MOVE_MS + clocks.RESERVE_MS)
    outcome = wait_until(lambda: players[0].look(game)["outcome"])
    assert (outcome["reason"], outcome["winners"]) == ("timeout", [0])


def test_the_player_in_the_lead_may_resign_between_deals(slow_site):
    *players, game = slow_site.table(decks.TRUE_CLAIM, rules=RAISING)
    game = play(players, game, "raise", "fold")
    outcome = ok(players[0].post(f"/games/{game['id']}/resign"))["outcome"]
    assert (outcome["winners"], outcome["score"], outcome["reason"]) == ([1], [1, 0], "resigned")
    replay = ok(players[0].get(f"/games/{game['id']}/replay"))
    assert (replay["ended"], replay["winner"], replay["deals"][0]["winner"]) == ("resigned", 1, 0)


def test_a_retry_gets_the_game_as_its_move_left_it_with_the_clock_that_it_had(slow_site):
    *players, game = slow_site.table(decks.TRUE_CLAIM, rules="to=3 raises=on", clock=True)
    tries = []
    for action in ("raise", "accept", *TRUE_CLAIM, None, *TRUE_CLAIM):
        if action is None:
            game = next_deal(slow_site, players[0], game)
            continue
        slow_site.pass_time(40_000)
        move = (players[game["view"]["turn"]], game, action, f"key {game['version']}")
        tries.append((move, (answer := keyed(*move)).text))
        game = ok(answer)
    assert game["status"] == "over"
    ok(players[0].post(f"/games/{game['id']}/rematch", json={"seed": "again"}))
    assert [keyed(*move).text for move, _ in tries] == [answer for _, answer in tries]
    assert players[0].look(game)["version"] == game["version"]


def test_a_move_may_be_retried_on_the_other_path(site):
    first, _, game = site.table(decks.TRUE_CLAIM, rules=RAISING)
    with first.socket(game) as socket:
        move = json.dumps({"action": "raise", "version": 1, "key": "k"})
        socket.send(move)
        assert hear(socket, "ack")["version"] == 2
        assert ok(keyed(first, game, "raise", "k"))["view"]["offer"]["value"] == 2
    assert first.look(game)["version"] == 2


def test_a_key_serves_one_move_on_each_path_for_a_day(site):
    site.stop_clock()
    *players, game = site.table(decks.TRUE_CLAIM, rules=RAISING)
    game = play(players, ok(keyed(players[0], game, "raise", "k")), "accept")
    assert refusal(keyed(players[0], game, "lead As", "k")) == (422, "key_reused")
    with players[0].socket(game) as socket:
        socket.send(json.dumps({"action": "lead As", "version": 3, "key": "k"}))
        hear(socket, "ack")
    game = play(players, players[0].look(game), "discard 7c")
    site.pass_time(DAY_MS + 1)
    assert ok(keyed(players[0], game, "lead Ts", "k"))["version"] == 6


def test_a_spectator_hears_every_version_and_nothing_of_a_later_deck(tmp_path):
    def told(name, second_deck):
        fixed = {"now_ms": lambda: 10**12, "new_secret": lambda: "00" * 32}
        with Site(tmp_path / name, **fixed) as site:
            *players, game = site.table(decks.TRUE_CLAIM, rules=RAISING)
            site.decks.append(second_deck)
            with site.guest().socket(game) as socket:
                heard = [hear(socket, "game")]
                answer = play(players, game, "raise", "fold")
                heard += [hear(socket, "game", version=version) for version in (2, 3, 4)]
            return [message | {"id": ""} for message in (answer, *heard)]

    one, other = told("a", decks.TRUE_CLAIM), told("b", decks.FALSE_CLAIM)
    assert one == other
    assert (one[-1]["view"]["deal_number"], one[-1]["view"]["hand"]) == (2, ["??"] * 3)


def test_a_match_against_the_champion_is_fair_in_every_deck_and_move(any_site):
    player = any_site.guest()
    game = player.finish(ok(player.create(opponent="champion", rules={"to": 7, "raises": True})))
    record = Record.parse(player.get(f"/games/{game['id']}/record").text)
    assert (record.format, str(record.rules)) == (2, "standard to=7 raises=on")
    assert coach.verify(record, commitment=game["commitment"])
    secret, seeds = bytes.fromhex(game["proof"]["server_seed"]), game["proof"]["seeds"]
    for number, deck in enumerate(game["proof"]["decks"], 1):
        assert deck == [*map(str, fair.deck(secret, seeds, record.rules, number))]
    moves = ok(player.get(f"/games/{game['id']}/honesty"))["moves"]
    assert all(move["played"] == move["recomputed"] for move in moves)
    review = ok(player.get(f"/games/{game['id']}/review"))
    assert coach.MatchReview.from_json(review) == coach.review(record)
    assert (
        ok(player.get("/me/progress"))["games"][0]["decisions"] == review["seats"][0]["decisions"]
    )


def test_rematches_keep_a_running_score_for_each_player(site):
    *players, game = site.table(rules="to=3")
    assert game["series"] is None
    loser, winner = players
    for wins in (1, 2):
        ok(loser.post(f"/games/{game['id']}/resign"))
        offer = ok(loser.post(f"/games/{game['id']}/rematch", json={"seed": "again"}))
        game = ok(winner.join(offer))
        assert game["rules"]["to"] == 3
        assert (game["series"]["wins"][game["seat"]], sum(game["series"]["wins"])) == (wins, wins)


def test_pairing_keeps_a_match_apart_from_a_single_deal(site):
    def ask(player, rules):
        return ok(player.post("/pairings", json={"stake": "5000", "seed": "a", "rules": rules}))

    single, match = ask(site.guest(), "standard"), ask(site.guest(), "to=3 raises=on")
    assert single["id"] != match["id"] == ask(site.guest(), "raises=on to=3")["id"]
    joiner = site.guest()
    game = ok(joiner.join(match))
    assert ok(joiner.get("/lobby"))["games"][0]["rules"] == game["rules"]


def test_a_bot_account_is_challenged_only_to_what_it_has_said_that_it_plays(site):
    robot, person = site.account("Robot", is_bot=True), site.guest()
    challenge = {"opponent": "friend", "invite": "Robot", "rules": RAISING}
    refused = person.create(**challenge)
    assert refusal(refused) == (422, "unsupported_rules")
    assert f"Robot does not play “{RAISING}”" in refused.text
    assert person.me()["held"] == "0.00"

    assert ok(robot.post("/me/rules", json={"rules": ["raises=on to=5"]}))["plays"] == [RAISING]
    game = ok(robot.join(ok(person.create(**challenge))))
    play_out((robot, person) if game["seat"] == 0 else (person, robot), game)
    assert refusal(person.create(**challenge | {"rules": None})) == (422, "unsupported_rules")
    assert refusal(person.post("/me/rules", json={"rules": []})) == (403, "not_a_bot")
    assert refusal(robot.post("/me/rules", json={"rules": ["to=0"]})) == (422, "bad_rules")
    assert robot.me()["plays"] == [RAISING]


@pytest.mark.parametrize(
    ("rules", "code", "named"),
    [
        ("durak", "bad_rules", "durak"),
        ("standard discards=open", "bad_rules", "discards"),
        ({"to": 22}, "bad_rules", "22"),
        ({"name": "burkozel", "raises": "on"}, "bad_rules", "raises"),
        ("georgian5 seats=3", "bad_rules", "seats"),
    ],
)
@pytest.mark.parametrize("opponent", ["steady", "champion", "friend"])
def test_rules_that_cannot_be_played_are_refused_by_name(site, rules, code, named, opponent):
    player = site.guest()
    before, answer = player.me(), player.create(rules=rules, opponent=opponent)
    assert refusal(answer) == (422, code)
    assert named in answer.json()["message"]
    assert player.me() == before
