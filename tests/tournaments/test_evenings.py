"""Tournaments through the API, from entry to prizes."""

import csv
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from bura import bots
from bura.cardroom.tournaments import director, organising
from bura.client import Client
from bura.verification import verify
from tests.club import admin
from tests.site import DAY_MS, PASSWORD, hear, ok, play_out, refusal, wait_until
from tests.tournaments.evening import Evening, by_name


def test_four_play_two_rounds_and_the_entries_become_the_prizes(any_site):
    evening = Evening(any_site, 4, entry="۱۰٬۰۰۰")
    assert evening.money("Dina") == (0, 10_000)
    assert (evening.look()["status"], evening.look()["purses"]) == (
        "open",
        ["28000.00", "12000.00"],
    )
    started = evening.start()
    assert (started["status"], started["round"]) == ("playing", 1)
    table = evening.table_of("Anna")
    assert (table["stake"], table["role"], table["tournament"]) == (
        "0.00",
        "invited",
        started["id"],
    )
    first_pairs = evening.pairs()

    evening.play_round()
    assert not {*map(frozenset, first_pairs)} & {*map(frozenset, evening.pairs())}
    over = evening.play_round()
    assert (over["status"], over["round"], over["game"]) == ("over", 2, None)
    assert [each["score"] for each in over["standings"]] == [2, 1, 1, 0]
    assert (over["standings"][0]["name"], over["standings"][0]["prize"]) == ("Anna", "28000.00")
    for name, prize in by_name(over, "prize").items():
        assert evening.money(name) == (float(prize) - 10_000, 0)
    assert sum(map(float, by_name(over, "prize").values())) == 40_000
    assert refusal(evening.do("Dina", "join")) == (409, "tournament_ended")


def test_either_player_may_sit_first_and_the_seeds_keep_their_order(site):
    evening = Evening(site, 2, rules="georgian3 to=1")
    evening.start()
    for order in (1, -1):
        ((first, second),) = evening.pairs()
        names, table = (first, second)[::order], evening.table_of(first)
        assert table["creator"]["name"] == first
        waiting = ok(evening.players[names[0]].join(table, seed=names[0]))
        assert (waiting["status"], waiting["view"]) == ("open", None)
        assert refusal(evening.players[names[0]].join(table)) == (409, "already_seated")
        assert refusal(site.guest().join(table)) == (403, "not_invited")
        if not ok(evening.players[names[1]].join(table, seed=names[1]))["outcome"]:
            ok(evening.host.post(f"/games/{table['id']}/resign"))
        assert evening.host.look(table)["proof"]["seeds"] == [first, second]
        assert verify(evening.host.get(f"/games/{table['id']}/record").text)
        evening.after_round(1)


def test_a_tournaments_table_is_no_ordinary_offer(site):
    evening = Evening(site, 2)
    evening.start()
    ((first, second),) = evening.pairs()
    player, table = evening.players[first], evening.sit(first)
    for act in ("leave", "fill", "pair"):
        assert refusal(player.post(f"/games/{table['id']}/{act}")) == (409, "tournament_table")
    assert refusal(player.join(site.guest().offer(), instead_of=table["id"])) == (
        409,
        "tournament_table",
    )
    evening.sit(second)
    ok(player.post(f"/games/{table['id']}/resign"))
    rematch = player.post(f"/games/{table['id']}/rematch", json={"seed": "a"})
    assert refusal(rematch) == (409, "tournament_table")
    assert "Tournament</a>" in player.get(f"{site.url}/history").text


def test_a_round_ends_though_people_do_not_sit_down_and_they_may_come_back(any_site):
    any_site.stop_clock()
    evening = Evening(any_site, 6, rounds=3, entry=5000)
    evening.start()
    (away, alone), both_away, playing = evening.pairs()
    table = evening.sit(alone)
    ok(evening.players[playing[0]].post(f"/games/{evening.sit(*playing)['id']}/resign"))
    any_site.pass_time(organising.SIT_SECONDS * 1000)

    second = evening.after_round(1)
    results = [
        board["result"] for board in ok(evening.host.get(f"{evening.path}/rounds/1"))["boards"]
    ]
    assert results == ["second_by_forfeit", "neither", "second"]
    assert {name for name, state in by_name(second, "state").items() if state == "absent"} == {
        away,
        *both_away,
    }
    assert evening.players[alone].look(table)["outcome"]["reason"] == "expired"
    assert evening.players[away].me()["challenges"] == []
    assert evening.look(away)["game"] is None
    assert ok(evening.do(away, "join"))["you"]["state"] == "active"
    assert evening.money(away) == (0, 5000)
    evening.play_round()
    assert evening.look(away)["your_board"]
    assert evening.play_round()["status"] == "over"


def test_when_nobody_sits_down_they_are_called_again(site):
    site.stop_clock()
    evening = Evening(site, 2, entry=5000, sit_seconds=10)
    evening.start()
    for number in (1, 2):
        site.pass_time(10_000)
        now = evening.after_round(number)
    assert (now["status"], now["round"], [*by_name(now, "prize").values()]) == (
        "over",
        2,
        ["5000.00"] * 2,
    )


def test_downtime_is_not_taken_from_the_time_to_sit_down(site):
    site.stop_clock()
    evening = Evening(site, 2)
    evening.start()
    site.stop()
    site.clock_offset_ms += DAY_MS
    site.start()
    assert evening.sit("Anna", "Boris")["status"] == "playing"


def test_a_latecomer_plays_from_the_next_round_and_none_enters_the_last(site):
    evening = Evening(site, 2, entry=5000)
    evening.start()
    evening.players |= {name: site.account(name) for name in ("Cyrus", "Dina")}
    late = ok(evening.do("Cyrus", "join"))
    assert (late["game"], late["you"]["score"]) == (None, 0)
    evening.play_round()
    assert evening.look("Cyrus")["your_board"]
    assert refusal(evening.do("Dina", "join")) == (409, "entries_closed")
    assert sum(map(float, by_name(evening.play_round(), "prize").values())) == 15_000


def test_nobody_has_two_byes_however_many_rounds_there_are(site):
    evening = Evening(site, 3, rounds=4)
    now, alone = evening.start(), []
    while now["status"] == "playing":
        alone.append((now["boards"][-1]["players"][0]["name"], now["boards"][-1]["result"]))
        now = evening.play_round()
    assert sorted(alone[:3]) == [("Anna", "bye"), ("Boris", "bye"), ("Cyrus", "bye")]
    assert alone[3][1] == "rest"
    assert sum(by_name(now, "score").values()) == 4 + 3


def test_an_entry_comes_back_only_before_the_first_pairing(any_site):
    evening = Evening(any_site, 5, entry=5000)
    for act in ("withdraw", "join", "join", "withdraw"):
        ok(evening.do("Elham", act))
    assert (evening.money("Elham"), evening.look()["entrants"]) == ((0, 0), 4)
    assert refusal(evening.do("Elham", "withdraw")) == (409, "not_entered")

    evening.start()
    (leaver, stayer), _ = evening.pairs()
    left = ok(evening.do(leaver, "withdraw"))
    assert (left["you"]["state"], left["game"], by_name(left, "score")[stayer]) == (
        "withdrawn",
        None,
        1,
    )
    assert evening.money(leaver) == (0, 5000)


def test_the_organiser_makes_a_round_the_last_and_one_who_came_too_late_is_refunded(site):
    evening = Evening(site, 4, rounds=5, entry=5000)
    assert refusal(evening.do("Anna", "shorten")) == (409, "not_started")
    evening.start()
    evening.players["Elham"] = site.account("Elham")
    ok(evening.do("Elham", "join"))
    assert ok(evening.do("Anna", "shorten"))["rounds"] == 1
    over = evening.play_round()
    assert (over["status"], over["entrants"], evening.money("Elham")) == ("over", 4, (0, 0))
    (entered,) = ok(evening.host.get("/me/export"))["tournaments"]["entered"]
    assert (entered["entry"], entered["prize"]) == ("5000.00", "10000.00")
    assert '<dd class="staked">10,000</dd>' in evening.host.get(f"{site.url}/history").text


def test_the_organiser_withdraws_one_who_went_home(site):
    evening = Evening(site, 2)
    evening.start()
    ok(evening.do("Anna", "withdraw", json={"name": "BORIS"}))
    assert by_name(evening.after_round(1), "score") == {"Anna": 1, "Boris": 0}


def test_cancelling_returns_every_entry_and_lets_a_running_game_end(any_site):
    evening = Evening(any_site, 4, entry=5000)
    evening.start()
    playing, waiting = evening.pairs()
    game, table = evening.sit(*playing), evening.sit(waiting[1])
    assert ok(evening.do("Anna", "cancel"))["status"] == "cancelled"
    assert [evening.money(name) for name in evening.players] == [(0, 0)] * 4
    assert evening.host.look(table)["status"] == "cancelled"
    ok(evening.players[playing[0]].post(f"/games/{game['id']}/resign"))
    assert set(by_name(evening.look(), "prize").values()) == {"0.00"}
    assert refusal(evening.do("Anna", "cancel")) == (409, "tournament_ended")


@pytest.mark.parametrize(
    ("size", "is_timed", "status"),
    [(2, True, "playing"), (1, True, "cancelled"), (2, False, "cancelled")],
)
def test_it_starts_at_its_time_and_no_entry_is_held_for_ever(any_site, size, is_timed, status):
    any_site.stop_clock()
    starts_ms = any_site.runtime.now_ms() + DAY_MS if is_timed else None
    evening = Evening(any_site, size, entry=5000, starts_ms=starts_ms)
    any_site.pass_time(DAY_MS if is_timed else 30 * DAY_MS)
    wait_until(lambda: evening.look()["status"] == status)
    assert evening.money("Anna") == (0, 5000 if status == "playing" else 0)


def test_standings_and_the_call_reach_another_server(two_sites):
    evening = Evening(two_sites[0], 2, rounds=1)
    boris = two_sites[1].client(headers=evening.players["Boris"].headers)
    with boris.socket(place=evening.path[1:]) as standings, boris.inbox() as inbox:
        assert hear(standings, "tournament")["status"] == "open"
        evening.start()
        game = hear(standings, "tournament", lambda message: message["game"])["game"]
        (item,) = hear(inbox, "me", lambda message: message["games"])["games"]
        assert (item["id"], item["role"], item["opponent"]["name"]) == (game, "invited", "Anna")
        evening.play_round()
        assert hear(standings, "tournament", status="over")["you"]["place"] == 2


def test_a_name_stays_text_and_the_download_holds_every_record(site):
    name = '=1+1 <script>"x"</script>'
    evening = Evening(site, 3, name=name, rounds=1)
    evening.start()
    (names,) = evening.pairs()
    for each in names:
        game = ok(evening.players[each].join(evening.table_of(each), seed=each))
    evening.players[names[0]].post(f"/games/{game['id']}/resign")
    evening.after_round(1)

    for path in (evening.path, "/tournaments", f"/tournaments/new?follows={game['tournament']}"):
        page = evening.host.get(site.url + path).text
        assert "&lt;script&gt;&#34;x&#34;" in page
        assert '<script>"x' not in page
    archive = zipfile.ZipFile(io.BytesIO(evening.host.get(f"{evening.path}/records").content))
    assert archive.namelist() == ["standings.csv", "boards.csv", "round-01-board-001.txt"]
    assert verify(archive.read("round-01-board-001.txt").decode())
    rows = list(csv.DictReader(io.StringIO(archive.read("standings.csv").decode("utf-8-sig"))))
    assert ({row["tournament"] for row in rows}, len(rows)) == ({f"'{name}"}, 3)


def test_a_deleted_account_leaves_its_tournaments_and_their_standings_lose_its_name(site):
    evening = Evening(site, 4)
    own = ok(evening.players["Dina"].post("/tournaments", json={"name": "Hers", "rounds": 1}))
    evening.start()
    exported = ok(evening.players["Dina"].get("/me/export"))["tournaments"]
    assert [exported[part][0]["name"] for part in ("entered", "organised")] == ["Friday", "Hers"]
    ok(evening.players["Dina"].post("/me/delete", json={"password": PASSWORD}))
    last = evening.look()["standings"][-1]
    assert (last["name"], last["state"]) == (None, "expelled")
    assert ok(evening.host.get(f"/tournaments/{own['id']}"))["status"] == "cancelled"


@pytest.mark.slow
def test_the_python_client_plays_one_out_with_pairing_in_a_process_of_its_own(site, monkeypatch):
    monkeypatch.setattr(director, "_MOST_PAIRED_HERE", 0)
    evening = Evening(site, 3, rules="standard to=2")

    def play(name):
        with Client(site.url, evening.players[name].token) as client:
            return list(
                client.enter_tournament(bots.get("steady").choose, evening.path.split("/")[2])
            )

    with ThreadPoolExecutor(3) as threads:
        playing = threads.map(play, evening.players)
        evening.start()
        assert sum(map(len, playing)) == 2 * 2
    assert evening.look()["status"] == "over"


def test_an_operator_renames_and_cancels_one_from_the_command_line(any_site):
    evening = Evening(any_site, 2, entry=5000, name="An insult")
    tournament_id = evening.start()["id"]
    table = evening.table_of("Anna")
    admin(any_site, "rename-tournament", tournament_id)
    assert evening.look()["name"].startswith("Bura ")
    admin(any_site, "cancel-tournament", tournament_id)
    wait_until(lambda: evening.host.look(table)["status"] == "cancelled")
    assert (evening.look()["status"], evening.money("Boris")) == ("cancelled", (0, 0))


def test_those_who_have_blocked_each_other_still_meet_and_their_game_is_rated(site):
    evening = Evening(site, 2, rounds=1)
    ok(evening.host.post("/me/blocks", json={"name": "Boris"}))
    evening.start()
    game = evening.sit("Anna", "Boris")
    players = sorted(evening.players.values(), key=lambda player: player.look(game)["seat"])
    play_out(players, players[0].look(game))
    assert ok(evening.host.get("/players/Anna"))["rated_games"] == 1
