"""Stored ratings: a simulated season, voiding, flags, and working them out after an upgrade."""

import pytest
from sqlalchemy import text

from bura.cardroom.people import ratings
from bura.cardroom.people.ratings import boards, entering, estimate, replaying, upkeep, voiding
from bura.cardroom.people.ratings.estimate import Estimate
from bura.lab import club
from bura.lab.club import Plot
from bura.store import Database, accounts, players
from bura.store.accounts import Account
from bura.store.copying import copy
from bura.store.ratings import current, pending, results
from tests import decks
from tests.rated import (
    add_bare_game,
    as_if_just_upgraded,
    await_upkeep,
    beat,
    changes,
    command,
    finish_work,
    round_robin,
    walk_out,
)
from tests.site import Site, ok, together, wait_until

SEASON = club.season(1)
CHEAT = SEASON.weakest
RING = club.with_puppets(
    SEASON._replace(matches=SEASON.matches[:400]), Plot(5, False, "after", is_ring=True)
)


@pytest.fixture
def database(address):
    """A short season, and then a ring of puppets that lifts its weakest player."""

    def fill(tx):
        for name in {name for played in RING for name in played.players}:
            players.add(tx.connection, name, "", 0)
            accounts.add(tx.connection, Account(name, name, name, "", "", False, 0))
        for played in RING:
            add_bare_game(tx.connection, played.game_id)
            if entering.enter(tx, played):
                while replaying.step(tx):
                    pass

    with Database.open(address) as opened:
        command(opened, fill)
        yield opened


def board(database):
    return [leader.name for leader in command(database, boards.leaderboard)]


def test_the_site_ranks_and_flags_a_season_as_the_simulation_does(database):
    pool = club.rated(RING)
    assert board(database) == club.board(pool)
    assert (
        command(database, lambda tx: current.get(tx.connection, CHEAT, "standard"))
        == pool.ratings[CHEAT]
    )
    suspects = command(database, ratings.suspect_pairs)
    assert suspects == [(CHEAT, f"puppet{number}", 40, 40, 0, 0) for number in range(5)]


def test_a_void_leaves_each_opponent_with_what_their_other_games_give(database, monkeypatch):
    monkeypatch.setattr(replaying, "RESULTS_AT_ONCE", 7)
    theirs = {played.game_id for played in RING if CHEAT in played.players}

    def without_the_cheat(tx, player_id):
        kept = results.page(tx.connection, player_id, "standard", 0, len(RING))
        kept, now = [each for each in kept if each.game_id not in theirs], Estimate()
        for result in kept:
            now = estimate.after(estimate.applied(result, now))
        met = {
            name
            for p in RING
            if player_id in p.players and p.game_id not in theirs
            for name in p.players
        }
        return (*now, len(kept), len(met) - 1)

    others = [name for name in (*SEASON.skills, "puppet0") if name != CHEAT]
    wanted = command(database, lambda tx: [without_the_cheat(tx, name) for name in others])
    assert command(database, lambda tx: ratings.void(tx, CHEAT)) == len(theirs)
    assert CHEAT not in board(database)
    assert command(database, lambda tx: pending.has_any(tx.connection)), "it must be resumable"
    assert command(database, lambda tx: ratings.void(tx, CHEAT)) == 0
    together(*[lambda: finish_work(database)] * 2)
    with database.reading() as connection:
        assert [current.get(connection, name, "standard")[2:7] for name in others] == wanted
        assert accounts.get(connection, CHEAT)[7:9] == (None, 0)
    assert command(database, ratings.suspect_pairs) == []


def test_a_cheat_who_erases_their_account_does_not_stop_the_void(database, monkeypatch):
    monkeypatch.setattr(voiding, "GAMES_AT_ONCE", 2)
    command(database, lambda tx: ratings.void(tx, CHEAT))
    command(
        database, lambda tx: (players.mark_erased(tx.connection, CHEAT), ratings.forget(tx, CHEAT))
    )
    monkeypatch.undo()
    finish_work(database)
    with database.reading() as connection:
        assert current.get(connection, "puppet0", "standard").games == 4
        assert results.latest(connection, CHEAT, "standard", 1) == []
        assert current.of(connection, CHEAT) == []


def test_a_copy_carries_the_ratings_and_an_unfinished_void(database, tmp_path):
    command(database, lambda tx: ratings.void(tx, CHEAT))
    with Database.open(str(tmp_path / "copy.sqlite3"), migrate=False) as copied:
        copy(database, copied)
        for each in (database, copied):
            finish_work(each)
        assert command(copied, boards.leaderboard) == command(database, boards.leaderboard) != []


def test_a_running_site_finishes_a_void_and_later_games_count_again(any_site, monkeypatch):
    monkeypatch.setattr(voiding, "_STEPS_AT_ONCE", 0)
    cheat, boris = any_site.account("Anna"), any_site.account("Boris")
    game, cheat_id = beat(any_site, cheat, boris), cheat.me()["id"]
    assert command(any_site.database, lambda tx: ratings.void(tx, cheat_id)) == 1
    assert cheat.me()["rating"] is None
    wait_until(lambda: boris.me()["rating"] is None)
    assert changes(boris, game)[0]["note"] == "voided"
    beat(any_site, boris, cheat)
    assert boris.me()["rating"] > 1500 > cheat.me()["rating"]


def test_pairs_that_take_turns_to_give_up_are_flagged_unless_they_play_unrated(any_site):
    anna, boris, cyrus = map(any_site.account, ("Anna", "Boris", "Cyrus"))
    for turn in range(5):
        assert command(any_site.database, ratings.suspect_pairs) == []
        walk_out(any_site, *((anna, boris) if turn % 2 else (boris, anna)))
        walk_out(any_site, cyrus, anna, unrated=True)
    assert command(any_site.database, ratings.suspect_pairs) == [("Anna", "Boris", 5, 3, 2, 5)]


def test_two_servers_that_start_together_work_out_what_live_play_gave(address, monkeypatch):
    def figures(site):
        guest = site.client(headers={"Authorization": f"Bearer {token}"})
        return ok(guest.get("/leaderboard")), ok(guest.get("/me/ladder"))

    with Site(address) as site:
        members = [site.account(name) for name in ("Anna", "Boris", "Cyrus", "Dina")]
        round_robin(site, *members)
        for _ in range(2):
            walk_out(site, members[0], members[1])
        site.decks.append(decks.DEALT_MOSCOW)
        ok(members[0].create())
        token = members[0].token
        live = figures(site)
    as_if_just_upgraded(address)
    monkeypatch.setattr(upkeep, "GAMES_AT_ONCE", 2)
    sites = together(Site(address).start, Site(address).start)
    try:
        assert len(live[0]["players"]) == 4
        assert [figures(site) for site in sites] == [live] * 2
    finally:
        for site in sites:
            site.stop()


def test_a_new_game_and_a_void_wait_for_the_older_games(address, monkeypatch):
    with Site(address) as site:
        anna, boris, cheat = map(site.account, ("Anna", "Boris", "Cyrus"))
        old, thrown = beat(site, anna, boris), beat(site, cheat, anna)
        with monkeypatch.context() as paused:
            paused.setattr(pending, "has_any", lambda connection: False)
            as_if_just_upgraded(address)
            new, cheat_id = beat(site, boris, anna), cheat.me()["id"]
            command(site.database, lambda tx: ratings.void(tx, cheat_id))
            assert changes(anna, new)[0]["note"] == "pending"
        await_upkeep(site)
        first, last = changes(anna, old)[0], changes(anna, new)[0]
        assert first["rating"] + last["change"] == last["rating"] == anna.me()["rating"]
        assert (changes(anna, thrown)[0]["note"], cheat.me()["rating"]) == ("voided", None)


def test_a_damaged_game_does_not_hold_back_the_rest(tmp_path, caplog):
    address = str(tmp_path / "bura.sqlite3")
    with Site(address) as site:
        anna, boris = site.account("Anna"), site.account("Boris")
        damaged, _ = beat(site, anna, boris), beat(site, anna, boris)
    as_if_just_upgraded(address)
    with Database.open(address) as database:
        damage = text("UPDATE games SET rules = 'poker' WHERE id = :id")
        command(database, lambda tx: tx.connection.execute(damage, {"id": damaged["id"]}))
        finish_work(database)
        assert command(database, lambda tx: accounts.named(tx.connection, "anna")).rated_games == 1
    assert damaged["id"] in caplog.text
