"""Games that count for ratings: through a site's routes, or entered straight in its database."""

from itertools import combinations

from sqlalchemy import text

from bura import Rules
from bura.cardroom import Runtime
from bura.cardroom.people.ratings import upkeep
from bura.cardroom.transaction import Transaction
from bura.store import Database, games
from bura.store.games import Game
from bura.store.ratings import pending
from tests.site import ok, plain_choice, seat_both, wait_until


def play_two_tricks(players, game):
    """The least after which a single deal is rated, however it ends."""
    by_seat = sorted(players, key=lambda player: player.look(game)["seat"])
    for _ in range(2 * len(players)):
        game = by_seat[0].look(game)
        mover = by_seat[game["view"]["turn"]]
        game = ok(mover.act(game, plain_choice(mover.look(game)["view"])))
    return game


def give_up(player, game):
    return ok(player.post(f"/games/{game['id']}/resign"))


def beat(site, winner, loser, **terms):
    *players, game = seat_both(winner, loser, site.decks, **terms)
    ended = give_up(loser, play_two_tricks(players, game))
    await_upkeep(site)
    return ended


def await_upkeep(site):
    def is_done():
        with site.database.reading() as connection:
            return not pending.has_any(connection)

    wait_until(is_done)


def walk_out(site, leaver, other, **terms):
    return give_up(leaver, seat_both(other, leaver, site.decks, **terms)[-1])


def round_robin(site, *players, **terms):
    """Each beats all who come after."""
    for winner, loser in combinations(players, 2):
        beat(site, winner, loser, **terms)


def changes(player, game):
    """The player's own first."""
    seats = ok(player.get(f"/games/{game['id']}/ratings"))["seats"]
    own = player.look(game)["seat"]
    return seats[own:] + seats[:own]


def command(database, work, now_ms=None):
    """In a transaction of its own, as from a command beside the site."""
    runtime = Runtime()
    with database.writing() as connection:
        return work(Transaction(connection, runtime, now_ms or runtime.now_ms()))


def finish_work(database):
    while command(database, upkeep.step):
        pass


def as_if_just_upgraded(address):
    """Take the ratings away, and leave every game to be entered, as the migration does."""
    with Database.open(address) as database, database.writing() as connection:
        for table in ("ratings", "results", "pairs", "rungs"):
            connection.execute(text(f"DELETE FROM {table}"))
        connection.execute(text("UPDATE accounts SET rating = NULL, rated_games = 0"))
        connection.execute(text("INSERT INTO rating_backlog SELECT ended_ms, id FROM games"))


def add_bare_game(connection, game_id, rules=None):
    """A row for results to refer to. It would not pass the audit."""
    games.add(connection, Game(game_id, "friend", "over", 1, 0, str(rules or Rules()), "", 0, 0))
