import numpy as np
import pytest

from bura import Rules
from bura.kernel.deck import from_deck, single_cards, to_deck
from bura.kernel.game import Game, to_game
from bura.kernel.moves import ACCEPT, BEAT, RAISE
from bura.kernel.tables import Tables, deal_cards, play_moves, shuffle_decks
from bura.rules.cards import PACK
from tests.kernel import crosscheck
from tests.reference import FAMILY
from tests.seeds import FRESH_SEED, seeded

CLAIMED = {"claim", "false_claim", "exhausted", "bura", "folded"}
ENDINGS = {
    "standard": (1500, CLAIMED | {"moscow"}),
    "georgian3": (500, CLAIMED),
    "georgian5": (400, {"reached", "folded", "exhausted"}),
    "georgian5 seats=4": (400, {"reached", "folded", "bura"}),
}


@pytest.mark.parametrize("game", crosscheck.GAMES)
def test_the_kernel_agrees_with_the_rules_at_every_step_and_in_every_ending(game):
    deals, endings = ENDINGS.get(game, (200, {"counted"}))
    reached = set(crosscheck.crosscheck(game, deals, seeded(1)))
    assert FRESH_SEED or reached >= endings


@pytest.mark.parametrize(
    ("game", "field"),
    [("standard", "bura_ends_deal"), ("georgian3", "molodka_claims"), ("burkozel", "to")],
)
def test_the_crosscheck_notices_a_kernel_that_has_one_rule_wrong(monkeypatch, game, field):
    def deal_wrongly(tables, rows):
        tables.games[:, Game._fields.index(field)] = 1
        deal_cards(tables, rows)

    monkeypatch.setattr(crosscheck, "deal_cards", deal_wrongly)
    monkeypatch.setattr(crosscheck, "_check_sight", lambda *given: None)
    with pytest.raises(AssertionError):
        crosscheck.crosscheck(game, 200, seeded(1))


@pytest.mark.parametrize("rules", FAMILY, ids=str)
def test_a_deck_comes_back_from_its_layout(rules):
    game = to_game(rules)
    assert from_deck(game, to_deck(game, rules.pack)) == rules.pack


@pytest.mark.parametrize("rules", ["standard", "georgian3", "burkozel seats=3"])
def test_the_shuffle_puts_every_card_in_every_place_equally_often(rules):
    game = to_game(Rules.parse(rules))
    size = game.pack_size
    tables, rows = Tables.empty(500 * size, game), np.arange(500 * size)
    shuffle_decks(tables, rows, rows)
    cards = np.array([single_cards(game, deck) for deck in tables.decks])
    counts = np.array([np.unique(place, return_counts=True)[1] for place in cards.T])
    assert (cards.sum(axis=1) == game.pack).all()
    # Chi-square has a mean of size * (size - 1) here, and a deviation of about size * 1.4.
    assert abs(((counts - 500) ** 2 / 500).sum() - size * (size - 1)) < 5.6 * size


@pytest.mark.parametrize("move", [BEAT + 1, RAISE, ACCEPT, -1])
def test_a_table_refuses_an_illegal_move(move):
    game = to_game(Rules())
    tables, rows = Tables.empty(1, game), np.arange(1)
    tables.decks[0] = to_deck(game, sorted(PACK, key=lambda card: card.rank))
    deal_cards(tables, rows)
    assert tables.is_playing[0]
    with pytest.raises(ValueError, match="not legal"):
        play_moves(tables, rows, np.array([move]))
