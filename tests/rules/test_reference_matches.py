import json

from bura import Match, Rules, bots, fair
from bura.rules.cards import format_cards
from tests.reference import CASES, read_lines

MATCHES = read_lines("matches.jsonl")


def test_every_reference_match_agrees_at_every_step():
    assert len(MATCHES) == 155
    for case in MATCHES:
        rules = Rules.parse(case["rules"])
        assert str(rules) == case["rules"]
        match = Match.start(rules, leader=case["deals"][0]["leader"])
        for deal in case["deals"]:
            assert match.needs_deck, match
            assert match.winners is None, match
            match = match.deal(deal["deck"])
            assert match.view(0).leader == deal["leader"], match
            for seat, count, action in deal["steps"]:
                assert (match.turn, len(match.legal_actions())) == (seat, count), match
                match = match.play(action)
            result, view = match.results[-1], match.view(0)
            found = {"winner": result.winner, "reason": result.reason, "points": [*result.points]}
            assert found == deal["result"], match
            assert (view.result, view.value) == (result, deal["value"]), match
            assert list(match.score) == list(view.score) == deal["score"], match
        assert list(match.winners) == case["winners"], match
        assert not match.needs_deck


def test_steady_plays_the_reference_matches_from_every_seat():
    cases = [case for case in MATCHES if "player" in case]
    assert len(cases) == 28
    for case in cases:
        match = Match.start(Rules.parse(case["rules"]), case["deals"][0]["leader"])
        for deal in case["deals"]:
            match = match.deal(deal["deck"])
            for seat, _, action in deal["steps"]:
                assert str(bots.get(case["player"]).choose(match.view(seat), 0)) == action, match
                match = match.play(action)


def test_the_reference_decks_and_first_leaders_agree():
    cases = json.loads((CASES / "decks.json").read_bytes())
    assert len(cases) == 4
    for case in cases:
        secret, seeds = bytes.fromhex(case["server_seed"]), case["seeds"]
        decks = [fair.deck(secret, seeds, Rules.parse(case["rules"]), n) for n in (1, 2, 3)]
        assert list(map(format_cards, decks)) == case["decks"]
        assert fair.first_leader(secret, seeds) == case.get("leader", 0)
