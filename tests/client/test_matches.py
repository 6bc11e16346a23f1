from contextlib import closing

import pytest

from bura import Rules, bots, coach
from bura.client import UnfairDeal
from tests import decks
from tests.client.test_playing import dealt
from tests.site import together, wait_until

CHAMPION = bots.get("champion").choose
RAISING = Rules.parse("to=5 raises=on")


def test_a_bot_is_shown_the_very_views_of_a_match(connect):
    shown = []
    game = connect().play(
        lambda *given: shown.append(given[0]) or CHAMPION(*given), "sharp", rules=RAISING
    )
    positions = [position.match for position in game.record.positions()]
    assert shown == [match.view(0) for match in positions if match.turn == 0]
    assert (game.score, max(game.score) >= 5) == (positions[-1].score, True)
    assert coach.verify(game.record)


def test_a_bot_tells_the_site_which_rules_it_plays(site, connect):
    client, person = connect(), site.guest()

    def challenge():
        terms = {"opponent": "friend", "invite": "Robot", "rules": str(RAISING)}
        offer = wait_until(lambda: (made := person.create(**terms)).is_success and made.json())
        return person.finish(dealt(person, offer))

    def accept():
        with closing(client.accept_challenges(CHAMPION, rules=["standard", RAISING])) as games:
            return next(games)

    as_person, as_bot = together(challenge, accept)
    assert (as_bot.record.rules, list(as_bot.score)) == (RAISING, as_person["outcome"]["score"])


def test_a_later_deck_that_was_stacked_is_caught(site, connect):
    def stack_the_next(view, seed):
        site.decks[:] = [decks.TRUE_CLAIM]
        return CHAMPION(view, seed)

    with pytest.raises(UnfairDeal, match="not the one that the secret and the seeds give"):
        connect().play(stack_the_next, rules=Rules.parse("to=7"))
