"""A tournament on a test's site."""

from tests.site import QUIET_DECK, ok, wait_until

NAMES = ("Anna", "Boris", "Cyrus", "Dina", "Elham", "Farid", "Gita", "Hamid")


class Evening:
    """The first of the players organises it."""

    def __init__(self, site, size, **terms):
        self.site = site
        self.players = {name: site.account(name) for name in NAMES[:size]}
        self.host = self.players[NAMES[0]]
        made = ok(self.host.post("/tournaments", json={"name": "Friday", "rounds": 2, **terms}))
        self.path = f"/tournaments/{made['id']}"
        for name in self.players:
            ok(self.do(name, "join"))

    def do(self, name, act, **options):
        return self.players[name].post(f"{self.path}/{act}", **options)

    def look(self, name=NAMES[0]):
        return ok(self.players[name].get(self.path))

    def start(self):
        return ok(self.do(NAMES[0], "start"))

    def table_of(self, name):
        return ok(self.players[name].get(f"/games/{self.look(name)['game']}"))

    def pairs(self):
        """Of the present round, by name."""
        named = ([each["name"] for each in board["players"]] for board in self.look()["boards"])
        return [names for names in named if len(names) == 2]

    def sit(self, *names):
        table = self.table_of(names[0])
        self.site.decks[:] = [QUIET_DECK]
        for name in names:
            game = ok(self.players[name].join(table, seed=name, commitment=table["commitment"]))
        return game

    def play_round(self, ranking=NAMES):
        """Whoever comes later in the ranking resigns."""
        number = self.look()["round"]
        for names in self.pairs():
            game = self.sit(*names)
            ok(self.players[max(names, key=ranking.index)].post(f"/games/{game['id']}/resign"))
        return self.after_round(number)

    def after_round(self, number):
        def if_moved_on():
            now = self.look()
            is_open = all(board["game"] or board["result"] for board in now["boards"])
            return now if now["status"] == "over" or (now["round"] > number and is_open) else None

        return wait_until(if_moved_on)

    def money(self, name):
        """What they have gained, and what is held, in rials."""
        me = self.players[name].me()
        return float(me["balance"]) + float(me["held"]) - 100_000_000, float(me["held"])


def by_name(tournament, field):
    return {each["name"]: each[field] for each in tournament["standings"]}
