"""Hints at the live table: for whom they are, and that they know nothing hidden."""

import random

import pytest

from bura import Deal, Match, Rules, bots, coach
from bura.cardroom.games.deals import match_of
from bura.cardroom.study import hints as cardroom_hints
from bura.rules.cards import PACK
from bura.rules.raising import RAISE
from bura.store import games
from bura.web.api.hints import HINTS
from tests import decks
from tests.site import Site, ok, refusal
from tests.study.games import play, rash_claim
from tests.study.matches import set_position
from tests.swap import match_twin, twin

LONG_MATCH = Rules.parse("standard to=7 raises=on")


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
    set_position(site, game, deal.deck, deal.actions)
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


def bidding_position(rng):
    """A match's first deal, some way in, where the player may raise or must answer a raise."""
    while True:
        match, length = Match.start(LONG_MATCH).deal(rng.sample(PACK, len(PACK))), rng.randrange(14)
        while match.turn is not None and (match.action_count < length or match.turn):
            view = match.view(match.turn)
            raises = RAISE in view.legal and rng.random() < 0.4
            match = match.play(RAISE if raises else bots.get("steady").choose(view, 0))
        if match.turn == 0 and (RAISE in match.legal_actions() or match.view(0).offer):
            return match


def count_changed_calls(site, positions):
    rng, player = random.Random(5), site.guest()
    site.decks.append(decks.TRUE_CLAIM)
    game = ok(player.create(rules=str(LONG_MATCH)))

    def told(match):
        set_position(site, game, match.present.deal.deck, match.present.actions)
        answer = hint(player, game)
        judged = {choice["action"] for choice in ok(answer)["hint"]["choices"]}
        assert judged == set(map(str, match.legal_actions()))
        return answer.content

    matches = (bidding_position(rng) for _ in range(positions))
    pairs = [(match, other) for match in matches if (other := match_twin(match, 0, rng))]
    assert {bool(match.view(0).offer) for match, _ in pairs} == {True, False}
    assert len(pairs) > positions * 0.7
    return sum(told(match) != told(other) for match, other in pairs)


def test_no_byte_of_a_hint_for_a_call_changes_when_hidden_cards_are_swapped(site):
    assert count_changed_calls(site, 60) == 0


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
    assert count_changed_calls(site, 30) > 0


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


def test_a_hint_on_an_offer_judges_each_answer_by_the_match(site):
    player = site.guest()
    site.decks.append(decks.TRUE_CLAIM)
    game = ok(player.create(rules=str(LONG_MATCH)))
    match = Match.start(LONG_MATCH).deal(decks.TRUE_CLAIM).play("lead 6d").play("raise")
    set_position(site, game, match.present.deal.deck, match.present.actions)
    answer = ok(hint(player, game))["hint"]
    assert answer == coach.hint(match.view(0)).to_json()
    assert {choice["action"] for choice in answer["choices"]} == {"raise", "accept", "fold"}
    assert all(choice["facts"] for choice in answer["choices"])
    assert 0 < answer["stakes"]["take_point"] < 0.5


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
