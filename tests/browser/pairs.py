"""Two visitors at one table."""

from playwright.sync_api import expect

from tests.site import plain_choice, wait_until


def sit_down(host, guest, deck=None, clock=False):
    """From the host's "/friend" page, through its link. Returns the two by seat."""
    if clock:
        host("[name=clock][value=on]").check()
    guest.go(host.offer(deck)).press("#join")
    return by_seat(host, guest)


def by_seat(*players):
    for player in players:
        expect(player("#table")).to_be_visible()
        expect(player("#result")).to_be_hidden()
    return sorted(players, key=lambda player: player.game()["seat"])


def play_out(players):
    """Both play plainly to the end. Returns their verdicts."""
    while not (game := players[0].game())["outcome"]:
        mover = players[game["view"]["turn"]]
        mover.play(plain_choice(mover.game()["view"]))
        await_version(players[0], game["version"] + 1)
    return [player.verdict() for player in players]


def await_version(player, version):
    wait_until(lambda: player.game()["version"] >= version)
