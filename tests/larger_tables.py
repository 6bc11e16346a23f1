"""What the tests of tables of three and four share."""

FOUR, THREE = "georgian5 seats=4 to=2", "burkozel seats=3 to=1"
UNTOUCHED, STAKED = ("100000000.00", "0.00"), ("99990000.00", "10000.00")


def post(player, game, route, **body):
    return player.post(f"/games/{game['id']}/{route}", json=body or None)
