import random
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations

import pytest

from bura import Deal, Rules, kernel
from bura.rules import Rank
from bura.rules.cards import PACK, total_points
from tests.reference import FAMILY, played, random_deals, random_match, stacked
from tests.swap import twin

READINGS = [Rules(), Rules(bura_wins="trick")]


def brute_force(view):
    """Count the worlds by their present hand and discards, card by card, from the history alone."""
    other, trump = 1 - view.seat, view.trump_card.suit
    mine = {card for event in view.history if event.seat == view.seat for card in event.cards}
    drawable = set(PACK) - mine - {view.trump_card}
    shown_later = Counter(c for e in view.history if e.seat == other for c in e.cards if c)
    worlds, table, gone = Counter({(frozenset(), frozenset()): 1}), frozenset(), set()

    def step(options):
        after = Counter()
        for (hand, pile), ways in worlds.items():
            for state in options(hand, pile):
                after[state] += ways
        return after

    def is_combination(hand):
        aces, trumps = sum(c.rank == Rank.ACE for c in hand), sum(c.suit == trump for c in hand)
        return 3 in (aces, trumps)

    def draws(hand, pile):
        return [(hand | {card}, pile) for card in drawable - gone - hand - pile]

    def discards(hand, pile, size):
        for cards in map(frozenset, combinations(hand, size)):
            if not is_combination(hand) and not any(shown_later[card] for card in cards):
                yield hand - cards, pile | cards

    for kind, seat, cards in view.history:
        shown = frozenset(cards)
        if seat == view.seat:
            if kind == "molodka":
                worlds = step(lambda hand, pile, back=table: [(hand | back, pile)])
        elif kind in ("deal", "draw") and cards[0] is None:
            for _ in cards:
                worlds = step(draws)
        elif kind == "draw":
            shown_later.subtract(cards)
            worlds = step(lambda hand, pile, drawn=shown: [(hand | drawn, pile)])
        elif kind in ("discard", "give_up"):
            worlds = step(partial(discards, size=len(cards)))
        elif cards:
            shown_later.subtract(cards)
            gone |= shown
            table = shown
            allowed = [s for s in worlds if kind == "bura" or not is_combination(s[0])]
            worlds = Counter({(h - shown, p): worlds[h, p] for h, p in allowed if shown <= h})
    return Counter({state: ways for state, ways in worlds.items() if not is_combination(state[0])})


def late_views(count):
    """Views with few enough unseen cards to count, and a claim that is in doubt."""
    rng, found = random.Random(5), []
    while len(found) < count:
        deals = [deal for deal in random_deals(rng, rng.choice(READINGS)) if not deal.result]
        views = [
            view
            for view in (deal.view(seat) for deal in deals[-8:] for seat in (0, 1))
            if view.stock <= 2 and view.points[view.seat] < 31 and 0 < view.face_down[view.seat] < 5
        ]
        found += rng.sample(views, min(len(views), 1))
    return found


def share_that_can_claim(view, worlds):
    needed = 31 - view.points[view.seat]
    true = sum(ways for (_, pile), ways in worlds.items() if total_points(pile) >= needed)
    return true / worlds.total()


@pytest.mark.parametrize("rules", READINGS)
def test_every_sampled_world_gives_the_view_it_was_drawn_for(rules):
    rng, events = random.Random(1), set()
    for number in range(40):
        for deal in list(random_deals(rng, rules))[:-1]:
            view = deal.view(rng.randrange(2))
            events.update(event.kind for event in view.history)
            (world,) = kernel.sample_worlds(view, 1, seed=number)
            assert world.view(view.seat) == view, deal
    assert "molodka" in events
    assert ("give_up" in events) == (rules.bura_wins == "trick")


@pytest.mark.parametrize("rules", FAMILY[2:], ids=str)
def test_in_every_game_a_world_gives_its_view_even_after_a_molodka(rules):
    rng, molodkas = random.Random(1), 0
    while molodkas < 3:
        for match in random_match(rng, rules):
            view = match.present.deal.view(rng.randrange(rules.seats))
            is_molodka = any(event.kind == "molodka" for event in view.history[-6:])
            if view.turn is not None and (is_molodka or rng.random() < 0.02):
                (world,) = kernel.sample_worlds(view, 1, seed=rng.getrandbits(32))
                assert world.view(view.seat) == replace(view, rules=rules.single_deal), match
                molodkas += is_molodka


def test_with_four_seats_each_unseen_card_is_as_likely_in_any_hidden_place():
    rules, samples = Rules.parse("burkozel seats=4"), 600
    deal = Deal.from_deck(random.Random(1).sample(PACK, 36), rules)
    for _ in range(6):
        deal = deal.play(deal.legal_actions()[0 if deal.turn == 0 else -1])
    view = deal.view(0)
    unseen = (
        set(PACK) - {card for event in view.history for card in event.cards} - {view.trump_card}
    )
    worlds = kernel.sample_worlds(view, samples)
    for seat in (1, 2, 3):
        held = Counter(card for world in worlds for card in world._play.hands[seat])
        mean = held.total() / len(unseen)
        assert set(held) == unseen
        assert sum((times - mean) ** 2 / mean for times in held.values()) < 2 * len(unseen)


def test_the_claim_chance_in_the_short_pack_is_the_share_of_its_worlds():
    rng, rules, doubtful = random.Random(1), Rules.parse("georgian3 to=1"), 0
    while doubtful < 5:
        for match in random_match(rng, rules):
            view = match.view(0)
            if view.turn is not None and 0.1 < (chance := kernel.claim_chance(view)) < 0.9:
                worlds = kernel.sample_worlds(view, 500, seed=doubtful)
                true = sum(total_points(world._play.piles[0]) >= 31 for world in worlds)
                assert true / 500 == pytest.approx(chance, abs=0.07)
                doubtful += 1
                break


def test_the_claim_chance_is_that_of_brute_force():
    views = late_views(25)
    expected = [share_that_can_claim(view, brute_force(view)) for view in views]
    assert [kernel.claim_chance(view) for view in views] == pytest.approx(expected, abs=1e-12)
    assert sum(0 < chance < 1 for chance in expected) >= 8


def test_worlds_are_drawn_as_often_as_brute_force_counts_them():
    samples, chi_square, cells = 250, 0, 0
    for seed, view in enumerate(late_views(8)):
        exact, drawn = brute_force(view), kernel.sample_worlds(view, samples, seed)
        for card in PACK:
            chance = sum(ways for (hand, _), ways in exact.items() if card in hand) / exact.total()
            held = sum(card in world._play.hands[1 - view.seat] for world in drawn)
            if 0 < chance < 1:
                chi_square += (held - samples * chance) ** 2 / (samples * chance * (1 - chance))
                cells += 1
            else:
                assert held == samples * chance
    assert cells > 20
    assert chi_square < 1.7 * cells


def test_the_absence_of_bura_tells_what_a_discard_was_not():
    # They beat with two trumps straight after a discard of one card and a draw of one.
    deck = stacked("Ac 6d 7d", "Kh Qh 6c", "6h", stock="8s 9s")
    view = played(deck, "lead Ac", "discard 6c", "lead 6d 7d", "beat Qh Kh").view(0)
    discards = [world.actions[1].cards[0] for world in kernel.sample_worlds(view, 1200)]
    # 6 of the 27 unseen cards are trumps, or 22%. But beside Qh and Kh one would have made Bura,
    # so it was discarded only if one of those came after it: in one world in six.
    trumps = sum(card.suit == view.trump_card.suit for card in discards)
    assert trumps / 1200 == pytest.approx(1 / 6, abs=0.03)


def test_neither_worlds_nor_the_claim_chance_depend_on_the_hidden_cards():
    rng, swapped = random.Random(2), 0
    for _ in range(10):
        for deal in list(random_deals(rng))[:-1:3]:
            if other := twin(deal, 0, rng):
                ours, theirs = deal.view(0), other.view(0)
                assert kernel.claim_chance(ours) == kernel.claim_chance(theirs)
                assert kernel.sample_worlds(ours, 1) == kernel.sample_worlds(theirs, 1)
                swapped += 1
    assert swapped > 30


def test_a_finished_deal_has_no_worlds_to_draw():
    view = Deal.from_deck(stacked("Ac 6d 7d", "Kh Qh 6c", "6h")).play("claim").view(0)
    with pytest.raises(ValueError, match="over"):
        kernel.sample_worlds(view, 1)
    with pytest.raises(ValueError, match="over"):
        kernel.claim_chance(view)
