from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bura import IllegalAction, Record, Rules, bots, coach
from bura.client import Client, SiteError
from bura.wallet import Amount
from tests.decks import DEALT_BURA_AGAINST, DEALT_MOSCOW
from tests.site import QUIET_DECK, hear, ok, together, wait_until

STEADY = bots.get("steady").choose


def views_on_turn(game):
    """What the rules say that this seat was shown at each of its turns."""
    record = game.record
    deals = (
        Record(record.deck, record.actions[:n], record.rules) for n in range(len(record.actions))
    )
    return [deal.view(game.seat) for deal in map(Record.replay, deals) if deal.turn == game.seat]


def next_game(client, **options):
    with closing(client.accept_challenges(STEADY, **options)) as games:
        return next(games)


def dealt(player, offer):
    return wait_until(lambda: (game := player.look(offer))["view"] and game)


@pytest.mark.parametrize("rules", [Rules(), Rules(bura_wins="trick")])
def test_a_bot_is_shown_the_very_view_that_the_rules_give_once_a_turn(connect, rules):
    shown = []
    game = connect().play(lambda view, seed: shown.append(view) or STEADY(view), rules=rules)
    assert (shown, game.record.rules) == (views_on_turn(game), rules)
    assert coach.verify(game.record)


def test_a_finished_game_says_what_was_won(connect):
    client = connect()
    games = (client.play(lambda view, seed: "Claim", stake="۵۰۰۰") for _ in range(20))
    game = next(game for game in games if game.record.actions)
    assert (game.seat, game.winner, game.payout) == (0, 1, Amount(0))
    assert str(game) == f"lost game {game.id} (false_claim): -5000.00 rials"


def test_a_bot_accepts_a_challenge_and_then_the_rematch(site, connect):
    client, person = connect(), site.guest()

    def play_twice():
        first = person.finish(dealt(person, person.offer(invite="Robot")))
        offer = ok(person.post(f"/games/{first['id']}/rematch", json={"seed": "again"}))
        return first, person.finish(dealt(person, offer))

    def accept_two():
        with closing(client.accept_challenges(STEADY)) as games:
            return next(games), next(games)

    as_person, as_bot = together(play_twice, accept_two)
    assert [(game.id, 1 - game.seat) for game in as_bot] == [
        (g["id"], g["seat"]) for g in as_person
    ]
    assert as_bot[0].seat != as_bot[1].seat


def test_two_bots_play_each_other(connect):
    host, guest = connect("Host"), connect("Robot")
    first, second = together(lambda: host.challenge(STEADY, "Robot"), lambda: next_game(guest))
    assert (first.record, first.seat) == (second.record, 1 - second.seat)
    assert first.payout + second.payout == first.stake + second.stake


def test_a_stake_above_the_bots_limit_is_declined(site, connect):
    host, guest = connect("Host"), connect("Robot")
    with ThreadPoolExecutor() as threads:
        accepted = threads.submit(next_game, guest, most_stake=5000)
        with pytest.raises(SiteError) as error:
            host.challenge(STEADY, "Robot", stake="5000.01")
        assert host.challenge(STEADY, "Robot", stake=5000).id == accepted.result().id
    assert error.value.code == "declined"


def test_a_stake_above_the_balance_is_declined(site):
    bot, person = site.account("Robot", is_bot=True), site.guest()
    for _ in range(2):
        bot.offer(stake="44000000")
    dear, cheap = (person.offer(invite="Robot", stake=stake) for stake in ("20000000", "4300"))
    with Client(site.url, bot.token) as client:
        together(lambda: next_game(client), lambda: person.finish(dealt(person, cheap)))
    assert wait_until(lambda: person.look(dear)["outcome"])["reason"] == "declined"


def test_a_later_run_takes_up_the_game_that_a_crash_left(site):
    bot = site.account("Robot", is_bot=True)
    game = next(game for _ in range(20) if not (game := ok(bot.create()))["outcome"])
    with Client(site.url, bot.token) as client:
        with pytest.raises(ZeroDivisionError):
            next(client.accept_challenges(lambda view, seed: 1 / 0))
        assert next_game(client).id == game["id"]


def test_the_opponent_sees_that_the_bot_is_there_and_may_resign(site, connect, monkeypatch):
    monkeypatch.setattr("bura.client.receipt.Receipt.check", lambda *_: None)  # a stacked deck
    client = connect()
    site.decks.append(QUIET_DECK)
    person = site.guest()
    offer = person.offer(invite="Robot")

    def resign_once_seen():
        with person.socket(offer) as socket:
            hear(socket, "presence", seats=[True, True])
        ok(person.post(f"/games/{offer['id']}/resign"))

    game, _ = together(lambda: next_game(client), resign_once_seen)
    assert (game.winner, game.reason) == (game.seat, "resigned")


@pytest.mark.parametrize(("choice", "error"), [("pass", IllegalAction), (None, TypeError)])
def test_a_bad_choice_is_raised_and_never_sent(site, connect, choice, error):
    site.decks.append(QUIET_DECK)
    with pytest.raises(error):
        connect().play(lambda view, seed: choice)


def test_a_bot_that_has_lost_everything_refills(site, monkeypatch):
    monkeypatch.setattr("bura.client.receipt.Receipt.check", lambda *_: None)  # stacked decks
    guest = site.guest()
    site.decks += [DEALT_BURA_AGAINST] * 3 + [DEALT_MOSCOW]
    with Client(site.url, guest.token) as client:
        for stake in (40_000_000, 40_000_000, 20_000_000, 4300):
            client.play(STEADY, stake=stake)
    assert guest.me()["balance"] == "100004300.00"
