"""Visitors at one table."""

from playwright.sync_api import expect

from tests.site import plain_choice, wait_until


def sit_down(host, guest, deck=None, clock=False):
    """From the host's "/friend" page, through its link. Returns the two by seat."""
    if clock:
        host("[name=clock][value=on]").check()
    guest.go(host.offer(deck)).press("#join")
    return by_seat(host, guest)


def gather(host, *guests, deck=None):
    """The same for three or four, who take the seats in the order given."""
    address = host.offer(deck)
    for seat, guest in enumerate(guests, start=1):
        guest.go(address).press(f"#offer-seats [data-seat='{seat}']")
        guest.page.wait_for_selector("#leave:visible, #table:visible")
    return by_seat(host, *guests)


def by_seat(*players):
    for player in players:
        expect(player("#table")).to_be_visible()
        expect(player("#result")).to_be_hidden()
    return sorted(players, key=lambda player: player.game()["seat"])


def play_out(players):
    """All play plainly to the end. Returns their verdicts."""
    while play_one(players):
        pass
    return [player.verdict() for player in players]


def play_one(players):
    """The player on turn plays plainly. Returns whether the game went on."""
    game = wait_until(lambda: _unless_between_deals(players[0].game()))
    if not game["outcome"]:
        mover = players[game["view"]["turn"]]
        mover.play(plain_choice(mover.game()["view"]))
        await_version(players[0], game["version"] + 1)
    return not game["outcome"]


def _unless_between_deals(game):
    return (game["outcome"] or game["view"]["turn"] is not None) and game


def await_version(player, version):
    wait_until(lambda: player.game()["version"] >= version)
