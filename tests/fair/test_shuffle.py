import hashlib
import hmac
import json
from collections import Counter

import pytest

from bura import fair
from bura.rules.cards import PACK, format_cards
from tests.reference import CASES

SECRET = bytes(range(32))


@pytest.mark.parametrize("case", json.loads((CASES / "shuffles.json").read_bytes()))
def test_every_reference_shuffle_agrees(case):
    secret = bytes.fromhex(case["server_seed"])
    assert fair.commitment(secret) == case["commitment"]
    assert format_cards(fair.shuffle(secret, *case["seeds"])) == case["deck"]


def test_the_secret_and_each_seed_its_case_and_its_place_all_change_the_deck():
    inputs = [(SECRET, "a", "b"), (SECRET[::-1], "a", "b"), (SECRET, "b", "a")]
    inputs += [(SECRET, "A", "b"), (SECRET, "a", "B")]
    assert len({tuple(fair.shuffle(*given)) for given in inputs}) == len(inputs)


def test_every_card_comes_to_every_place_equally_often():
    decks = [fair.shuffle(SECRET, str(number), "house") for number in range(3600)]
    counts = Counter(placing for deck in decks for placing in enumerate(deck))
    chi_squared = sum((counts[at, card] - 100) ** 2 / 100 for at in range(36) for card in PACK)
    # For a fair shuffle its mean is 1,260 and its standard deviation 51.
    assert 1_060 < chi_squared < 1_460


@pytest.mark.parametrize("seed", ["", "a:b", "a b", "a\n", "۱۲۳", "x" * 65])
def test_a_seed_is_1_to_64_plain_characters(seed):
    assert not fair.is_seed(seed)
    for seeds in ((seed, "house"), ("mine", seed)):
        with pytest.raises(ValueError, match="a seed is 1 to 64"):
            fair.shuffle(SECRET, *seeds)


def test_the_computers_seed_is_the_first_eight_bytes_of_the_hmac_for_that_action():
    digest = hmac.new(SECRET, b"mine:house:bot:3", hashlib.sha256).hexdigest()
    assert fair.bot_seed(SECRET, "mine", "house", 3) == int(digest[:16], 16)


def test_the_creator_is_seat_0_when_the_first_byte_of_the_hmac_is_even():
    for seed in "abcdefgh":
        first = hmac.new(SECRET, f"{seed}:other:seat".encode(), hashlib.sha256).digest()[0]
        assert fair.creator_seat(SECRET, seed, "other") == first % 2
