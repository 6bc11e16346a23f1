"""Hints at the live table: for whom they are, and that they know nothing hidden."""

import random

import pytest

from bura import Deal, bots, coach
from bura.cardroom.games.deals import match_of
from bura.cardroom.study import hints as cardroom_hints
from bura.rules.cards import PACK, format_cards
from bura.store import games
from bura.web.api.hints import HINTS
from tests import decks
from tests.site import Site, ok, refusal
from tests.study.games import play, rash_claim
from tests.swap import twin


def hint(player, game):
    return player.post(f"/games/{game['id']}/hint")


def position(rng):
    """A deal on the player's turn, some way in."""
    while True:
        deal, length = Deal.from_deck(rng.sample(PACK, len(PACK))), rng.randrange(14)
        while deal.turn is not None and (len(deal.actions) < length or deal.turn):
            deal = deal.play(bots.get("steady").choose(deal.view(deal.turn), 0))
        if deal.turn == 0:
            return deal


def hint_at(site, player, game, deal):
    """Put the deal in the stored game's place, since the computer would play a twin its own way."""
    with site.database.writing() as connection:
        stored = games.get(connection, game["id"])
        actions = "\n".join(map(str, deal.actions))
        games.save(
            connection, stored, stored._replace(deck=format_cards(deal.deck), actions=actions)
        )
    answer = hint(player, game)
    assert ok(answer)["hint"]["best"] in map(str, deal.legal_actions())
    return answer.content


def count_changed_hints(site, positions):
    rng, player = random.Random(5), site.guest()
    game = play(site, player, decks.TRUE_CLAIM)
    deals = (position(rng) for _ in range(positions))
    pairs = [(deal, other) for deal in deals if (other := twin(deal, 0, rng))]
    assert len(pairs) > positions * 0.8
    return sum(
        hint_at(site, player, game, deal) != hint_at(site, player, game, other)
        for deal, other in pairs
    )


def test_no_byte_of_a_hint_changes_when_hidden_cards_are_swapped(site):
    assert count_changed_hints(site, 60) == 0


def test_the_swap_catches_a_hint_that_looks_at_the_true_score(site, monkeypatch):
    honest = cardroom_hints.assist

    def peeking(tx, player_id, game_id):
        game = honest(tx, player_id, game_id)
        piles = match_of(games.get(tx.connection, game_id)).abandoned_view(0).piles
        return game._replace(version=sum(card.points for card in piles[0]))

    monkeypatch.setattr(cardroom_hints, "assist", peeking)
    assert count_changed_hints(site, 20) > 0


def test_a_hint_is_the_coachs_judgement_and_marks_the_game(site):
    player = site.guest()
    game = player.await_turn(play(site, player, decks.TRUE_CLAIM, "lead Ts As"))
    assert not game["assisted"]
    answer = ok(hint(player, game))
    view = Deal.from_deck(decks.TRUE_CLAIM).play("lead Ts As").play("discard 7c Tc").view(0)
    assert answer["hint"] == coach.hint(view).to_json()
    assert (answer["meter"]["points"], answer["meter"]["face_down"]) == (21, 2)
    places = answer["places"]
    assert (places["As"], places["Tc"], places["6d"]) == ("my_pile", "unseen", "hand")
    assert player.look(game) == game | {"assisted": True}


def test_there_is_no_hint_between_people_or_for_a_stranger_or_after_the_end(site):
    *people, between_people = site.table()
    for person in people:
        assert refusal(hint(person, between_people))[1] == "no_hints"
        assert not person.look(between_people)["assisted"]
    player = site.guest()
    assert refusal(hint(player, rash_claim(site, player)))[1] == "no_hints"
    running = play(site, player, decks.TRUE_CLAIM)
    assert refusal(hint(people[0], running))[1] == "no_such_game"
    assert refusal(hint(site.client(), running))[1] == "not_signed_in"


@pytest.fixture
def limited_site(tmp_path):
    with Site(tmp_path / "bura.sqlite3", rate_limits=True, bot_delay_ms=600_000) as site:
        yield site


def test_off_turn_there_is_a_count_but_no_hint_and_asking_has_a_limit(limited_site):
    player = limited_site.guest()
    game = play(limited_site, player, decks.TRUE_CLAIM, "lead Ts As")
    for _ in range(HINTS.most):
        answer = ok(hint(player, game))
    assert (answer["hint"], answer["places"]["As"]) == (None, "table")
    assert refusal(hint(player, game)) == (429, "rate_limited")
