import random
from itertools import combinations

import numpy as np
import pytest

from bura import bots
from bura.bots.network import UNIT, BadWeights, odds, pick, read_arrays, write_arrays
from bura.bots.v1.features import POSITION_FEATURES, _beating_hands
from bura.bots.v1.layout import LAYOUT
from bura.bots.v1.learned import PREFIX
from bura.bots.v2.shipped import WEIGHTS
from bura.kernel.bits import CLUBS, to_bits
from bura.kernel.sight import to_sight
from bura.lab.entrants import load_bot
from bura.rules import Suit
from bura.rules.cards import PACK
from bura.rules.trick import beats_all
from tests.reference import played, random_deals, stacked


def features(view):
    return LAYOUT.observe_sight(to_sight(view)).features


def test_the_network_gives_just_what_whole_number_arithmetic_gives():
    network, deals = bots.get("champion@1").network, list(random_deals(random.Random(1)))[:-1]
    rows = np.concatenate([features(deal.view(deal.turn)) for deal in deals])
    signal = rows.astype(np.int64) * 64
    for layer in (layer.astype(np.int64) for layer in network.layers):
        outputs = signal @ layer[:-1] // UNIT + layer[-1]
        signal = np.maximum(outputs, 0)
    assert (network.outputs(rows, slice(LAYOUT.outputs)) == outputs).all()


def test_only_the_later_features_tell_the_order_of_play():
    deck = stacked("Ac Td 6s", "7c 8d 9s", "6h", stock="Jc Qd Ks 6d")
    tricks = ("lead Ac", "discard 7c"), ("lead Td", "discard 8d")
    one = features(played(deck, *tricks[0], *tricks[1]).view(0))[0]
    other = features(played(deck, *tricks[1], *tricks[0]).view(0))[0]
    assert (one[:POSITION_FEATURES] == other[:POSITION_FEATURES]).all()
    assert (one != other).any()
    assert bots.get("orderless").network.inputs == POSITION_FEATURES


def test_the_count_of_hands_that_beat_a_lead_is_that_of_the_rules():
    rng = random.Random(1)
    for size in (1, 2, 3) * 8:
        suit = rng.choice((Suit.CLUBS, Suit.SPADES))
        lead = rng.sample([card for card in PACK if card.suit == suit], size)
        pool = rng.sample([card for card in PACK if card not in lead], 16)
        expected = sum(
            any(beats_all(answer, lead, Suit.CLUBS) for answer in combinations(hand, size))
            for hand in combinations(pool, 3)
        )
        assert _beating_hands(to_bits(lead), to_bits(pool), CLUBS) == expected


def test_choices_are_drawn_by_their_softmax_and_never_when_closed_or_hopeless():
    logits = np.tile([UNIT, 0, 9 * UNIT, -5 * UNIT], (20_000, 1))
    is_open = np.array([[True, True, False, True]])
    drawn = pick(odds(logits, is_open, 100), np.arange(len(logits)))
    assert set(drawn) == {0, 1}
    assert (drawn == 0).mean() == pytest.approx(np.e / (1 + np.e), abs=0.01)


@pytest.mark.parametrize("name", ["sharp", "champion"])
def test_a_sure_claim_is_always_made_and_a_hopeless_one_never(name):
    deck = stacked("Tc Kc 6d", "Ah Th 7d", "6h", stock="7c 7s 8d 8s")
    hopeless, sure = played(deck).view(0), played(deck, "lead Kc Tc", "beat Th Ah").view(1)
    for seed in range(100):
        assert bots.get(name).choose(sure, seed).kind == "claim"
        assert bots.get(name).choose(hopeless, seed).kind != "claim"


def test_weights_come_back_from_their_file(tmp_path):
    network = bots.get("champion@1").network
    write_arrays(tmp_path / "copy.npz", network.to_arrays(PREFIX))
    copy = load_bot("copy", tmp_path / "copy.npz").network
    assert all(map(np.array_equal, copy.layers, network.layers))
    assert (tmp_path / "copy.npz").stat().st_size < 1_000_000


@pytest.mark.parametrize(
    "write",
    [
        lambda file: None,
        lambda file: file.write(b"PK\x03\x04 and no more"),
        lambda file: file.write(b"plain words"),
        lambda file: np.save(file, np.zeros(3)),
        lambda file: np.savez(file, other=np.zeros(3)),
        lambda file: np.savez(file, np.zeros((5, LAYOUT.outputs), np.int16)),
    ],
)
def test_a_file_that_is_no_network_is_named(tmp_path, write):
    with (tmp_path / "bad.npz").open("wb") as file:
        write(file)
    with pytest.raises(BadWeights, match=r"bad\.npz does not hold weights"):
        load_bot("bad", tmp_path / "bad.npz")


@pytest.mark.parametrize(
    "change",
    [
        {"rules": "burkozel"},
        {"rules": "no such game"},
        {"table": np.zeros(3)},
        {"table": "words"},
        {"game": 7},
        {"policy_0": np.zeros((2, 2), np.int16)},
        {"critic_9": np.zeros((2, 2), np.int16)},
    ],
)
def test_a_model_whose_parts_do_not_fit_is_named(tmp_path, change):
    write_arrays(tmp_path / "bad.npz", read_arrays(WEIGHTS / "georgian3-2.npz") | change)
    with pytest.raises(BadWeights, match=r"bad\.npz does not hold weights"):
        load_bot("bad", tmp_path / "bad.npz")
