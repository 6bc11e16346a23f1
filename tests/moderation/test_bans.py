"""A ban: tokens, sockets, games and offers."""

import asyncio
from contextlib import ExitStack
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from bura import Rules
from bura.cardroom import Refusal, Transaction
from bura.cardroom.games import play
from bura.cardroom.games.offers import Terms
from bura.cardroom.live.watch import SharedWatch
from bura.cardroom.people.moderation import sanctions
from bura.wallet import LEAST_STAKE
from tests.club import act_on, admin, logged, operator, sign_in
from tests.site import PASSWORD, hear, ok, refusal, seat_both, together, wait_until
from tests.tournaments.evening import Evening


def assert_closes(socket):
    hear(socket, "error", code="not_signed_in")
    with pytest.raises(ConnectionClosed):
        socket.recv(30)


def held_by(site, name):
    """What the account has at stake, once it can say so again."""
    admin(site, "unban", name)
    token = ok(sign_in(site, name))["token"]
    me = site.client(headers={"Authorization": f"Bearer {token}"}).me()
    return me["held"], me["unfinished"], me["challenges"]


def test_a_ban_settles_every_kind_of_game_and_offer(any_site):
    site = any_site
    olga, omid, sara = operator(site), site.account("Omid"), site.account("Sara")
    finished = seat_both(omid, sara, site.decks)[-1]
    ok(omid.post(f"/games/{finished['id']}/resign"))
    rematch = ok(sara.post(f"/games/{finished['id']}/rematch", json={"seed": "again"}))
    running = seat_both(omid, sara, site.decks)[-1]
    for _ in range(6):  # more than one transaction settles
        ok(omid.create(rules="standard to=7"))
    offer, invitation = omid.offer(opponent="anyone"), sara.offer(invite="Omid")
    table = sara.offer(rules="burkozel seats=4")
    ok(omid.join(table))

    assert ok(act_on(olga, "omid", "ban", reason="insults")) == {"name": "Omid"}

    ended = sara.look(running)
    assert (ended["outcome"]["reason"], ended["outcome"]["winners"]) == (
        "resigned",
        [ended["seat"]],
    )
    reasons = [sara.look(each)["outcome"]["reason"] for each in (offer, invitation, rematch)]
    assert reasons == ["cancelled", "declined", "declined"]
    assert [bool(seat) for seat in sara.look(table)["seats"]] == [True, False, False, False]
    assert logged(site)[-1] == ("Olga", "ban", "Omid", "insults")
    assert held_by(site, "Omid") == ("0.00", [], [])


def test_a_tournament_goes_on_without_a_banned_player(any_site):
    evening = Evening(any_site, 4, rounds=1, entry="10000")
    evening.start()
    playing, waiting = evening.pairs()
    evening.sit(*playing)
    with evening.players[playing[0]].socket(place=evening.path[1:]) as socket:
        hear(socket, "tournament")
        admin(any_site, "ban", playing[0])
        assert_closes(socket)
    admin(any_site, "ban", waiting[0])
    wait_until(lambda: evening.look(playing[1])["status"] == "over")
    states = {each["name"]: each["state"] for each in evening.look(playing[1])["standings"]}
    assert [states[name] for name in (*playing, *waiting)] == ["expelled", "active"] * 2
    assert held_by(any_site, playing[0]) == held_by(any_site, waiting[0]) == ("0.00", [], [])


def test_a_banned_account_has_no_way_in_and_cannot_be_challenged(site):
    olga, omid, sara = operator(site), site.account("Omid"), site.account("Sara")
    api_token = ok(omid.post("/me/tokens", json={"label": "bot"}))["token"]
    secret = ok(act_on(olga, "Omid", "reset-link"))["path"].partition("#")[2]
    game = ok(sara.join(omid.offer()))
    ok(act_on(olga, "Omid", "ban"))

    for token in (omid.token, api_token):
        answer = site.client().get("/me", headers={"Authorization": f"Bearer {token}"})
        assert refusal(answer) == (401, "not_signed_in")
    recovery = {"name": "Omid", "recovery_code": omid.recovery_code, "password": PASSWORD}
    for answer in (
        sign_in(site, "Omid"),
        site.client().post("/recoveries", json=recovery),
        site.client().post("/resets", json={"secret": secret, "password": PASSWORD}),
    ):
        assert refusal(answer) == (403, "banned")
    assert refusal(sign_in(site, "Omid", "a wrong guess")) == (403, "wrong_password")
    for answer in (
        sara.create(opponent="friend", invite="Omid"),
        sara.post(f"/games/{game['id']}/rematch", json={"seed": "again"}),
        act_on(olga, "Omid", "ban"),
        act_on(olga, "Omid", "reset-link"),
    ):
        assert refusal(answer) == (409, "player_banned")

    ok(act_on(olga, "Omid", "unban"))
    assert refusal(act_on(olga, "Omid", "unban")) == (409, "not_banned")
    ok(sign_in(site, "Omid"))
    sara.offer(invite="Omid")


def sockets_of(player, game, stack):
    opened = [player.socket(game), player.inbox(), player.socket()]
    for socket, kind in zip(opened, ("game", "me", "lobby"), strict=True):
        hear(stack.enter_context(socket), kind)
    return opened


def test_a_ban_on_the_command_line_closes_every_socket_and_tells_the_opponent(any_site):
    omid, sara = any_site.account("Omid"), any_site.account("Sara")
    game = seat_both(omid, sara, any_site.decks)[-1]
    with ExitStack() as stack:
        his, (table, _, lobby) = sockets_of(omid, game, stack), sockets_of(sara, game, stack)
        admin(any_site, "ban", "Omid")
        for socket in his:
            assert_closes(socket)
        hear(table, "game", status="over")
        lobby.send('{"type":"ping"}')
        hear(lobby, "pong")
    wait_until(lambda: any_site.room.feeds.sockets == 0)


def test_a_ban_closes_sockets_on_every_server(two_sites):
    first, second = two_sites
    olga, omid = operator(first), first.account("Omid")
    game, elsewhere = omid.offer(), second.client(headers=omid.headers)
    with ExitStack() as stack:
        sockets = sockets_of(omid, game, stack) + sockets_of(elsewhere, game, stack)
        ok(act_on(olga, "Omid", "ban"))
        for socket in sockets:
            assert_closes(socket)


def test_a_shared_feeds_own_timeout_is_not_taken_for_a_sign_out():
    async def feed():
        yield "first"
        raise TimeoutError

    async def read_twice():
        watch, news = SharedWatch("player", "digest"), feed()
        assert await watch.next(news) == "first"
        with pytest.raises(TimeoutError):
            await watch.next(news)

    asyncio.run(read_twice())


def test_a_command_whose_token_was_looked_up_before_the_ban_is_refused(site):
    player_id = site.account("Omid").me()["id"]
    admin(site, "ban", "Omid")
    terms = Terms(LEAST_STAKE, Rules(), "late")
    with pytest.raises(Refusal, match="banned"), site.database.writing() as connection:
        play.start_against_computer(
            Transaction(connection, site.runtime, 0), player_id, "steady", terms
        )


def test_no_command_that_races_a_ban_leaves_a_stake_behind(two_sites):
    first, second = two_sites
    olga, sara = operator(first), first.account("Sara")
    for name in ("Omid", "Nima", "Reza", "Kian"):
        cheat = second.account(name)
        theirs, hers = [cheat.offer() for _ in range(3)], [sara.offer() for _ in range(3)]
        answers = together(
            *(partial(sara.join, offer) for offer in theirs),
            *(partial(cheat.join, offer) for offer in hers),
            partial(act_on, olga, name, "ban"),
            *(partial(cheat.create, opponent=kind) for kind in ("steady", "anyone", "friend")),
            partial(sara.create, opponent="friend", invite=name),
            partial(sign_in, second, name),
        )
        assert {answer.status_code for answer in answers} <= {200, 401, 403, 409}
        if token := answers[-1].json().get("token"):
            late = first.client(headers={"Authorization": f"Bearer {token}"})
            assert refusal(late.get("/me")) == (401, "not_signed_in")
        assert held_by(first, name) == ("0.00", [], [])


def test_a_ban_that_was_cut_short_is_finished_by_the_next_server_to_start(site):
    omid, sara = site.account("Omid"), site.account("Sara")
    game = seat_both(omid, sara, site.decks)[-1]
    with site.database.writing() as connection:
        sanctions.ban(Transaction(connection, site.runtime, site.runtime.now_ms()), None, "Omid")
    site.stop()
    site.start()
    assert wait_until(lambda: sara.look(game)["outcome"])["reason"] == "resigned"
