"""Random players, clocks, retries and outages, from one seed. The audit holds after every step."""

from collections import Counter
from functools import partial
from itertools import count

import pytest

from bura import Action, Rules
from bura.cardroom import Refusal, Runtime, Transaction, retries
from bura.cardroom.games import clocks, computer, deals, offers, pairing, play, rematches, seating
from bura.cardroom.games.audit import audit
from bura.cardroom.games.deals import match_of, present_deal
from bura.cardroom.games.game import (
    Kind,
    Status,
    creator_of,
    invited_to,
    is_between_deals,
    is_computers_turn,
    owners,
    player_ids,
    winners_of,
)
from bura.cardroom.games.move_keys import MoveKey, Path
from bura.cardroom.games.offers import Terms
from bura.cardroom.people import players, tokens
from bura.records.ending import Ending
from bura.store import Database, accounts, games, heartbeat
from bura.store import players as stored_players
from bura.store.accounts import Account
from bura.wallet import LEAST_STAKE, MOST_STAKE, Amount, transfers
from bura.web.api.wire import dumps, game_json
from tests.seeds import FRESH_SEED, seeded

pytestmark = pytest.mark.slow

STEPS = 500
OF_TWO = ("standard", "bura_wins=trick", "to=2", *["to=3 raises=on"] * 3)
OF_ALL_SIZES = (
    *("georgian3 to=2", "georgian5 to=1", "georgian5 seats=4 to=2", "burkozel seats=4 to=1"),
    *("burkozel seats=3 to=1", *["burkozel seats=3 to=2"] * 3),
)
ODD_STAKE = Amount(1_234_567_89)
WAITS_MS = [500] * 4 + [6_000] * 6 + [20_000, 40_000, 100_000, 700_000, clocks.IDLE_LIMIT_MS]


def is_delicate(game):
    """Where a match has most to lose by a kill."""
    if is_between_deals(game):
        return "an interval"
    return game.status == Status.PLAYING and match_of(game).offer and "a raise"


def winnings(game, player):
    seat, winners, pot = owners(game).index(player), winners_of(game), game.stake * len(game.seats)
    odd = pot % len(winners) if seat == winners[0] else 0
    return (pot // len(winners) + odd if seat in winners else 0) - game.stake


def sign_up(tx, player, name, is_bot):
    accounts.add(tx.connection, Account(player, name, name.lower(), "", "", is_bot, tx.now_ms))


def act(tx, player_id, game_id, action, version, key=None):
    """As the queue plays it: with the others if it is plain, or else alone."""
    move = play.MoveRequest(player_id, game_id, action, version, key)
    [moved] = play.move_all(tx, {game_id: move}) or [play.move(tx, *move)]
    return play.answer(moved, player_id)


def act_for_table(tx, due):
    if not play.move_all(tx, {due.game_id: due}):
        play.act_for_table(tx, *due)


class Simulation:
    def __init__(self, database, seed, rules):
        self.rules = [*map(Rules.parse, rules)]
        self.is_of_two = rules == OF_TWO
        self.share_of_moves = 0.75 if self.is_of_two else 0.5
        self.database, self.rng, self.now_ms = database, seeded(seed), 10**12
        ids = count()
        self.runtime = Runtime(
            now_ms=lambda: self.now_ms,
            new_id=lambda: f"id{next(ids):05}",
            new_secret=lambda: self.rng.randbytes(32).hex(),
        )
        self.run(lambda tx: clocks.beat(tx, is_first=True))
        self.players = [
            self.run(lambda tx: tokens.identify(tx, players.admit_guest(tx))) for _ in range(5)
        ]
        for player, name, is_bot in zip(
            self.players, ("Anna", "Robot"), (False, True), strict=False
        ):
            self.run(partial(sign_up, player=player, name=name, is_bot=is_bot))
        self.games, self.answered, self.refusals = [], [], Counter()
        self.outages_in, self.departures = Counter(), 0

    def run(self, command):
        with self.database.writing() as connection:
            return command(Transaction(connection, self.runtime, self.now_ms))

    def step(self):
        steps = {self.request: 16, self.retry: 2, self.wait: 2, self.outage: 0.3}
        steps[self.play_on] = 0 if self.is_of_two else 0.5
        if any(map(is_delicate, self.games)) and self.outages_in.total() < 40:
            steps[self.outage] = 3
        self.rng.choices(list(steps), list(steps.values()))[0]()
        self.check()

    def request(self):
        player, command = self._some_command()
        key = str(len(self.answered))

        def keyed(tx):
            if isinstance(command, partial):  # a move, which keeps its own key
                return dumps(game_json(command(tx, key=MoveKey(key, Path.POST))))
            return retries.once(tx, player, "route", key, "", lambda: repr(command(tx)))

        before = self.state()
        try:
            self.answered.append((keyed, self.run(keyed), self.now_ms))
        except Refusal as refusal:
            self.refusals[refusal.code] += 1
            assert self.state() == before

    def play_on(self):
        """Single moves alone would seldom finish a long deal."""
        running = [game.id for game in self.games if game.status == Status.PLAYING]
        game_id = self.rng.choice(running or [None])
        for _ in range(40 if game_id else 0):
            game = next(game for game in self.games if game.id == game_id)
            if game.reason:
                return
            match = match_of(game)
            if match.turn is None or is_computers_turn(game):
                self.wait(6_000 if match.turn is None else 500)
            else:
                move = {"action": match.legal_actions()[0], "version": game.version}
                player = game.seats[match.turn].player_id
                self.run(partial(act, player_id=player, game_id=game_id, **move))
            self.check()

    def retry(self):
        if recent := [
            each for each in self.answered if each[2] + retries.KEY_LIFE_MS > self.now_ms
        ]:
            keyed, answer, _ = self.rng.choice(recent)
            before = self.state()
            assert (self.run(keyed), self.state()) == (answer, before)

    def wait(self, ms=None):
        """With the site up, and two servers that each try to do what is due."""
        self.now_ms += ms or self.rng.choice(WAITS_MS)
        self.run(lambda tx: heartbeat.set_to(tx.connection, tx.now_ms))
        self._do_what_is_due()

    def outage(self):
        before = [game.id for game in self.games if game.reason in ("timeout", "expired")]
        self.outages_in.update(filter(None, map(is_delicate, self.games)))
        deals._positions.cache_clear()  # a killed server remembers nothing
        self.now_ms += self.rng.choice(WAITS_MS[-4:])
        self._do_what_is_due()
        self.run(clocks.beat)
        self._do_what_is_due()
        assert [
            game.id for game in self.state()[0] if game.reason in ("timeout", "expired")
        ] == before

    def state(self):
        with self.database.reading() as connection:
            return games.page(connection, "", 10_000), [
                stored_players.get(connection, each) for each in self.players
            ]

    def check(self):
        earlier, (self.games, purses) = self.games, self.state()
        assert self.run(lambda tx: audit(tx.connection).faults) == []
        for was, now in zip(earlier, self.games, strict=False):
            assert present_deal(now).number >= present_deal(was).number
            assert now.opening != was.opening or now.actions.startswith(was.actions)
            assert now.version >= was.version
            self.departures += now.status == Status.OPEN and len(owners(now)) < len(owners(was))
            assert not was.reason or now._replace(rematch_id=was.rematch_id) == was
        assert len({game.secret for game in self.games}) == len(self.games)
        followed = [
            game.rematch_of
            for game in self.games
            if game.rematch_of and game.status != Status.CANCELLED
        ]
        assert len(set(followed)) == len(followed)
        for purse in purses:
            theirs = [game for game in self.games if purse.id in owners(game)]
            won = sum(winnings(game, purse.id) for game in theirs if winners_of(game))
            assert purse.held == sum(game.stake for game in theirs if not game.reason)
            assert purse.balance + purse.held == purse.grants * transfers.GRANT.hundredths + won

    def _do_what_is_due(self):
        for game in 2 * self.run(lambda tx: games.due(tx.connection, tx.now_ms, 100)):
            action = computer.computers_choice(game) if is_computers_turn(game) else None
            self.run(lambda tx, game=game, action=action: act_for_table(tx, play.Due(game, action)))

    def _some_game(self, status):
        """Mostly one that suits the command."""
        suitable = [game for game in self.games if game.status == status]
        return self.rng.choice(suitable if suitable and self.rng.random() < 0.9 else self.games)

    def _some_command(self):
        rng = self.rng
        player, rules = rng.choice(self.players), rng.choice(self.rules)
        stake = rng.choice([LEAST_STAKE, ODD_STAKE, ODD_STAKE, MOST_STAKE])
        terms = Terms(stake, rules, "seed", has_clock=rng.random() < 0.5)
        bot = rng.choice(["steady", "champion"])
        if not self.games or rng.random() < 0.18:
            return player, rng.choice(
                [
                    lambda tx: play.start_against_computer(tx, player, bot, terms),
                    lambda tx: offers.make(tx, player, Kind.FRIEND, terms),
                    lambda tx: pairing.pair(tx, player, terms),
                ]
            )
        offer, game, past = map(self._some_game, (Status.OPEN, Status.PLAYING, Status.OVER))
        if game.status == Status.PLAYING and rng.random() < self.share_of_moves:
            match = match_of(game)
            if rng.random() < 0.9:
                player = game.seats[match.turn or 0].player_id or player
            action = rng.choice([*match.legal_actions() * 3, Action.parse("lead As")])
            version = game.version - (rng.random() < 0.05)
            return player, partial(
                act, player_id=player, game_id=game.id, action=action, version=version
            )
        if not self.is_of_two and rng.random() < 0.6:
            return self._some_seating(player, offer, game)
        return player, rng.choice(
            [
                *[lambda tx: seating.join(tx, player, offer.id, "joiner")] * 4,
                *[lambda tx: rematches.rematch(tx, player, past.id, "again")] * 2,
                lambda tx: seating.withdraw(tx, player, offer.id),
                lambda tx: play.resign(tx, player, game.id),
                lambda tx: players.refill(tx, player),
            ]
        )

    def _some_seating(self, player, offer, game):
        """By the player whom it concerns, since chance would seldom find them."""
        rng = self.rng
        over = [it for it in self.games if it.status == Status.OVER and it.kind != Kind.COMPUTER]
        past = rng.choice([it for it in over if len(it.seats) > 2] or self.games)
        again, quitter = rng.choice(player_ids(past)), rng.choice(player_ids(game))
        sitter, host = player_ids(offer)[-1], creator_of(offer).player_id
        comer = next((seat.player_id for seat in invited_to(offer)), player)
        seat = rng.choice([None, None, None, 1, 2, 3])
        return rng.choice(
            [
                *[(comer, lambda tx: seating.join(tx, comer, offer.id, "joiner", number=seat))] * 5,
                *[(sitter, lambda tx: seating.leave(tx, sitter, offer.id))] * 2,
                (host, lambda tx: seating.fill(tx, host, offer.id, "steady")),
                (again, lambda tx: rematches.rematch(tx, again, past.id, "again")),
                (quitter, lambda tx: play.resign(tx, quitter, game.id)),
            ]
        )


def simulate(address, seed, rules, steps=STEPS):
    with Database.open(address) as database:
        is_postgresql = address.partition(":")[0] == "postgresql"
        simulation = Simulation(database, f"{seed} {is_postgresql}", rules)
        for _ in range(steps):
            simulation.step()
        for _ in range(20):  # everybody walks away
            simulation.wait(2 * clocks.IDLE_LIMIT_MS)
        simulation.check()
    assert all(game.reason for game in simulation.games)
    return simulation


@pytest.mark.parametrize("seed", [1, 2])
def test_the_books_hold_whatever_happens(address, seed):
    simulation = simulate(address, seed, OF_TWO)
    if FRESH_SEED:
        return  # only the usual seeds are known to reach all of these
    assert {"false_claim", "timeout", "expired"} <= {game.reason for game in simulation.games}
    assert len(simulation.refusals) >= 8
    assert min(simulation.outages_in["an interval"], simulation.outages_in["a raise"]) > 0
    assert any(game.earlier and game.reason not in tuple(Ending) for game in simulation.games)


def test_they_hold_at_tables_of_two_three_and_four(address):
    simulation = simulate(address, 1, OF_ALL_SIZES, 800)
    if FRESH_SEED:
        return
    played = [game for game in simulation.games if game.deck]
    assert {len(game.seats) for game in played} == {2, 3, 4}
    larger = [game for game in played if len(game.seats) > 2]
    people = {len(player_ids(game)) for game in larger}
    assert people == {1, 2, 3, 4}
    assert any(seat.is_bot and seat.player_id for game in larger for seat in game.seats)
    assert any(game.rematch_of for game in larger)
    assert {"counted", "resigned", "timeout"} <= {game.reason for game in larger}
    assert any(game.stake * len(game.seats) % (len(winners_of(game)) or 1) for game in larger)
    assert any(not game.deck and len(game.seats) > 1 for game in simulation.games)
    assert simulation.departures > 0
    assert {"already_seated", "seat_taken", "insufficient_balance"} <= set(simulation.refusals)
