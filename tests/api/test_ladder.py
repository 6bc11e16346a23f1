"""A lone player's climb past the computer's levels."""

from bura import Rules
from bura.cardroom.people import ladder
from tests import decks
from tests.rated import give_up
from tests.site import ok


def play(site, player, deck, **terms):
    site.decks.append(deck)
    return ok(player.create(**terms))


def climbed(player, **query):
    levels = ok(player.get("/me/ladder", params=query))["levels"]
    return {
        each["level"]: (each["steps"], bool(each["beaten_ms"])) for each in levels if each["steps"]
    }


def test_a_guest_climbs_by_wins_slips_by_losses_and_keeps_a_beaten_level(any_site):
    guest, win, loss = any_site.guest(), decks.DEALT_MOSCOW, decks.DEALT_BURA_AGAINST
    for deck in (loss, loss, win, win, win, loss):
        play(any_site, guest, deck)
    assert climbed(guest) == {"steady": (2, False)}
    for deck in (win, win, win, loss):
        play(any_site, guest, deck)
    play(any_site, guest, win, opponent="champion")
    assert climbed(guest) == {"steady": (5, True), "champion": (1, False)}
    assert climbed(guest, game="burkozel") == climbed(any_site.guest()) == {}
    assert guest.me()["rating"] is None


def test_a_game_with_hints_does_not_count_and_a_resignation_does(site):
    guest = site.guest()
    play(site, guest, decks.DEALT_MOSCOW)
    for deck, actions in ((decks.BURA, ["lead As"]), (decks.DRAW, [])):
        game = play(site, guest, deck)
        ok(guest.post(f"/games/{game['id']}/hint"))
        for action in actions:
            ok(guest.act(guest.look(game), action))
        ended = guest.await_turn(game) if actions else give_up(guest, game)
        assert ended["outcome"]["winners"] == [0 if actions else 1]
        assert climbed(guest) == {"steady": (1, False)}
    give_up(guest, play(site, guest, decks.DRAW))
    assert climbed(guest) == {}


def test_a_longer_match_is_more_steps_but_never_a_whole_level():
    lengths = ("to=1", "to=3", "to=5", "to=11", "to=21", "burkozel to=1", "burkozel")
    assert [ladder.steps_for(Rules.parse(each)) for each in lengths] == [1, 2, 3, 4, 4, 1, 3]
