"""Random lobbies, and a reader of the lobby's changes that is written from the manual."""

import json

from bura import Rules
from bura.cardroom.games.views import Person
from bura.cardroom.live.lobby import Company, Lobby, Member, Offer, OnShow
from bura.cardroom.people.ratings import Rating
from bura.wallet import Amount
from bura.web.api.lobby import lobby_message

RULES = [*map(Rules.parse, ("standard", "standard to=6", "georgian3", "burkozel seats=4"))]


def changing_lobbies(rng):
    """Each differs from the last. Rows come, go, change and swap places."""

    def person():
        return Person(rng.choice([None, "Sara", 'a"b', "سارا"]), rng.random() < 0.3)

    def rating():
        return rng.choice([None, Rating(rng.randrange(3) * 750, rng.random() < 0.5)])

    def terms():
        return f"g{rng.randrange(9)}", Amount(rng.randrange(1, 4) * 430_050), rng.choice(RULES)

    def stirred(rows, make):
        if rng.random() < 0.3:
            return rows
        rows = [row for row in rows if rng.random() < 0.7]
        rows += [make() for _ in range(rng.randrange(3))]
        return tuple(rng.sample(rows, len(rows)))

    lobby = Lobby((), (), Company((), 0, 0))
    while True:
        members = stirred(
            lobby.online.members, lambda: Member(person(), rating(), rng.random() < 0.5)
        )
        fresh = Lobby(
            stirred(
                lobby.offers, lambda: Offer(*terms(), "c", person(), rating(), rng.randint(1, 3))
            ),
            stirred(
                lobby.games,
                lambda: OnShow(*terms(), tuple(person() for _ in range(rng.randint(2, 4)))),
            ),
            Company(members, rng.randrange(2), rng.randrange(2)),
        )
        if fresh != lobby:
            yield (lobby := fresh)


def as_listed(lobby):
    """As the whole form tells it, less the commitments."""
    told = json.loads(lobby_message(lobby))
    del told["type"]
    for offer in told["offers"]:
        del offer["commitment"]
    return told


def applied(old, change):
    def person(name, is_bot):
        return {"name": name, "is_bot": bool(is_bot)}

    def rated(name, is_bot, rating=None, is_provisional=0):
        return person(name, is_bot) | {"rating": rating, "is_provisional": bool(is_provisional)}

    def terms(game_id, stake, rules):
        return {"id": game_id, "stake": stake, "rules": change["rules"][rules]}

    def offer(row):
        return terms(*row[:3]) | {"empty_seats": row[3], "creator": rated(*row[4:])}

    def game(row):
        return terms(*row[:3]) | {"players": [person(*each) for each in row[3:]]}

    def member(row):
        return rated(*row[1:]) | {"is_playing": bool(row[0])}

    def merged(name, read):
        rows = [] if change["from"] is None else (old | old["online"])[name]
        if name not in change:
            return rows
        return [rows[each] if isinstance(each, int) else read(each) for each in change[name]]

    counts = {name: change[name] for name in ("unlisted", "guests")}
    return {
        "offers": merged("offers", offer),
        "games": merged("games", game),
        "online": {"players": merged("players", member), **counts},
    }
