"""Random players, clocks, retries and outages, from one seed. The audit holds after every step."""

import random
from collections import Counter
from functools import partial
from itertools import count

import pytest

from bura import Action, Rules
from bura.cardroom import Refusal, Runtime, Transaction, retries
from bura.cardroom.games import clocks, computer, deals, offers, pairing, play
from bura.cardroom.games.audit import audit
from bura.cardroom.games.deals import match_of, present_deal
from bura.cardroom.games.game import (
    Kind,
    Status,
    is_between_deals,
    is_computers_turn,
    owners,
    winners_of,
)
from bura.cardroom.games.move_keys import MoveKey, Path
from bura.cardroom.games.offers import Terms
from bura.cardroom.people import players, tokens
from bura.records.ending import Ending
from bura.store import Database, games, pulse
from bura.store import players as stored_players
from bura.wallet import LEAST_STAKE, MOST_STAKE, Amount, transfers
from bura.web.api.wire import dumps, game_json

STEPS = 500
RULES = [
    Rules.parse(text) for text in ("standard", "bura_wins=trick", "to=2", *["to=3 raises=on"] * 3)
]
WAITS_MS = [500] * 4 + [6_000] * 6 + [20_000, 40_000, 100_000, 700_000, clocks.IDLE_LIMIT_MS]


def is_delicate(game):
    """Where a match has most to lose by a kill."""
    if is_between_deals(game):
        return "an interval"
    return game.status == Status.PLAYING and match_of(game).offer and "a raise"


class Simulation:
    def __init__(self, database, seed):
        self.database, self.rng, self.now_ms = database, random.Random(seed), 10**12
        ids = count()
        self.runtime = Runtime(
            now_ms=lambda: self.now_ms,
            new_id=lambda: f"id{next(ids):05}",
            new_secret=lambda: self.rng.randbytes(32).hex(),
        )
        self.run(lambda tx: clocks.beat(tx, is_first=True))
        self.players = [
            self.run(lambda tx: tokens.identify(tx, players.admit_guest(tx))) for _ in range(4)
        ]
        self.games, self.answered, self.refusals = [], [], Counter()
        self.outages_in = Counter()

    def run(self, command):
        with self.database.writing() as connection:
            return command(Transaction(connection, self.runtime, self.now_ms))

    def step(self):
        steps = {self.request: 16, self.retry: 2, self.wait: 2, self.outage: 0.3}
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
        self.run(lambda tx: pulse.set_to(tx.connection, tx.now_ms))
        self._do_what_is_due()

    def outage(self):
        before = [game.id for game in self.games if game.reason in ("timeout", "expired")]
        self.outages_in.update(filter(None, map(is_delicate, self.games)))
        deals._replay.cache_clear()  # a killed server remembers nothing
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
            won = sum(
                game.stake * (1 if owners(game).index(purse.id) in winners_of(game) else -1)
                for game in theirs
                if winners_of(game)
            )
            assert purse.held == sum(game.stake for game in theirs if not game.reason)
            assert purse.balance + purse.held == purse.grants * transfers.GRANT.hundredths + won

    def _do_what_is_due(self):
        for game in 2 * self.run(lambda tx: games.due(tx.connection, tx.now_ms, 100)):
            action = computer.computers_choice(game) if is_computers_turn(game) else None
            self.run(lambda tx, game=game, action=action: play.act_for_table(tx, game, action))

    def _some_game(self, status):
        """Mostly one that suits the command."""
        suitable = [game for game in self.games if game.status == status]
        return self.rng.choice(suitable if suitable and self.rng.random() < 0.9 else self.games)

    def _some_command(self):
        rng = self.rng
        player, rules = rng.choice(self.players), rng.choice(RULES)
        stake = rng.choice([LEAST_STAKE, LEAST_STAKE, Amount(1_234_567_89), MOST_STAKE])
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
        if game.status == Status.PLAYING and rng.random() < 0.75:
            match = match_of(game)
            if rng.random() < 0.9:
                player = game.seats[match.turn or 0].player_id or player
            action = rng.choice([*match.legal_actions() * 3, Action.parse("lead As")])
            version = game.version - (rng.random() < 0.05)
            return player, partial(
                play.act, player_id=player, game_id=game.id, action=action, version=version
            )
        return player, rng.choice(
            [
                *[lambda tx: offers.join(tx, player, offer.id, "joiner")] * 4,
                *[lambda tx: offers.rematch(tx, player, past.id, "again")] * 2,
                lambda tx: offers.cancel(tx, player, offer.id),
                lambda tx: play.resign(tx, player, game.id),
                lambda tx: players.refill(tx, player),
            ]
        )


@pytest.mark.parametrize("seed", [1, 2])
def test_the_books_hold_whatever_happens(address, seed):
    with Database.open(address) as database:
        simulation = Simulation(database, f"{seed} {address.partition(':')[0] == 'postgresql'}")
        for _ in range(STEPS):
            simulation.step()
        for _ in range(12):  # everybody walks away
            simulation.wait(2 * clocks.IDLE_LIMIT_MS)
        simulation.check()

    assert all(game.reason for game in simulation.games)
    assert {"false_claim", "timeout", "expired"} <= {game.reason for game in simulation.games}
    assert len(simulation.refusals) >= 8
    assert min(simulation.outages_in["an interval"], simulation.outages_in["a raise"]) > 0
    assert any(game.earlier and game.reason not in tuple(Ending) for game in simulation.games)
