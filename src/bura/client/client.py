"""How a bot comes by its games: against the computer, at a table, or by a challenge."""

import logging
import re
import time
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Self

from bura.client.api import Api
from bura.client.errors import SiteError
from bura.client.game import FinishedGame
from bura.client.receipt import Receipt
from bura.client.tables import SEATED, Choose, Tables
from bura.client.wire import Json, read_amount, read_rules
from bura.rules import NotationError, Rules
from bura.wallet import LEAST_STAKE, MOST_STAKE, Amount, parse_stake

Stake = Amount | str | int

_POLL_SECONDS = 1.0
_MOST_TABLES = 100
_SINGLE_DEALS = (Rules(), Rules(bura_wins="trick"))
# The table has moved on, or is not ready. If there is still cause, the next poll asks again.
_PASSING = (
    *("offer_gone", "no_such_game", "already_seated", "nothing_to_fill"),
    *("player_away", "too_many_offers"),
)
_LAPSES = ("expired", "declined", "cancelled", "unseated")

_log = logging.getLogger("bura.client")


class Client:
    """One account at one site. If the site goes away, it waits `patience_seconds` for it."""

    def __init__(self, site: str, token: str, *, patience_seconds: float = 3600) -> None:
        self._api = Api(site, token, patience_seconds)

    def play(
        self,
        choose: Choose,
        opponent: str = "steady",
        *,
        stake: Stake = LEAST_STAKE,
        rules: Rules | None = None,
    ) -> FinishedGame:
        """Play one game against one of the site's own bots at every other seat, or `anyone`."""
        terms = {"opponent": opponent, "stake": str(stake), "rules": str(rules or Rules())}
        return self._play_out(choose, *self._create(terms))

    def challenge(
        self, choose: Choose, name: str, *, stake: Stake = LEAST_STAKE, rules: Rules | None = None
    ) -> FinishedGame:
        """Play one game against that account. Raises `SiteError` if it declines."""
        terms = {"stake": str(stake), "rules": str(rules or Rules()), "clock": True}
        return self._play_out(
            choose, *self._create({"opponent": "friend", "invite": name, **terms})
        )

    def host(
        self,
        choose: Choose,
        announce: Callable[[str], object],
        *,
        stake: Stake = LEAST_STAKE,
        rules: Rules | None = None,
        computers: int = 0,
        bot: str = "steady",
    ) -> FinishedGame:
        """Open a private table with a clock, give its id to `announce`, and play one game there.

        Once only `computers` seats are empty, the site's `bot` takes them.
        """
        rules = rules or Rules()
        if not 0 <= computers <= (most := rules.seats - 2):
            raise ValueError(f"computers is from 0 to {most} in '{rules}', not {computers}")
        terms = {"opponent": "friend", "stake": str(stake), "rules": str(rules), "clock": True}
        game, receipt = self._create(terms)
        with self._withdrawing(game):
            announce(game["id"])

        def fill(tables: Tables) -> None:
            if 0 < tables.empty_seats(game["id"]) <= computers:
                with _unless_passing():
                    tables.hear(self._api.post(f"games/{game['id']}/fill", opponent=bot))

        return self._play_out(choose, game, receipt, fill)

    def join(self, choose: Choose, game_id: str, *, seat: int | None = None) -> FinishedGame:
        """Sit at that table, wait for the others, and play one game. A held seat is taken up again.

        `seat` is for a table of three or four. By default it is the first empty one.
        """
        game_id = _clean_id(game_id, "game")
        self._profile()  # for its refill
        offer = self._api.get(f"games/{game_id}")
        if offer["role"] in SEATED and seat in (None, offer["seat"]):
            return self._play_out(choose, offer, Receipt(offer["commitment"]))
        read_rules(offer["rules"])  # nothing is staked on rules that this release does not know
        if seat is None and offer["kind"] == "anyone" and None in (offer.get("seats") or ()):
            seat = offer["seats"].index(None)  # naming it tells the site that we know to wait
        return self._play_out(choose, *self._join(offer, seat))

    def enter_tournament(
        self, choose: Choose, tournament_id: str
    ) -> Generator[FinishedGame, None, None]:
        """Enter, play each round and yield its game, until the tournament ends.

        After a restart it takes up where it was.
        """
        path = f"tournaments/{_clean_id(tournament_id, 'tournament')}"
        tournament = self._api.get(path)
        read_rules(
            tournament["rules"]
        )  # no entry is paid for rules that this release does not know
        if not tournament["you"] or tournament["you"]["state"] != "active":
            self._profile()  # for its refill
            tournament = self._api.post(f"{path}/join")
        while tournament["status"] in ("open", "playing"):
            if tournament["game"]:
                with _unless_passing(*_LAPSES):
                    yield self.join(choose, tournament["game"])
            else:
                time.sleep(_POLL_SECONDS)
            tournament = self._api.get(f"{path}?brief=true")

    def accept_challenges(
        self,
        choose: Choose,
        *,
        most_stake: Stake = MOST_STAKE,
        rules: Iterable[Rules | str] | Rules | str = _SINGLE_DEALS,
    ) -> Generator[FinishedGame, None, None]:
        """Play every challenge, rematch and unfinished game, and yield each as it ends.

        `rules` are all that the bot plays. The site is told, and offers it no others.
        """
        limit = parse_stake(str(most_stake))
        listed = [rules] if isinstance(rules, Rules | str) else rules
        known = [Rules.parse(str(each)) for each in listed]
        self._declare(known)
        with closing(Tables(self._api, choose)) as tables:
            while True:
                self._take_seats(tables, limit, known)
                next_poll = time.monotonic() + _POLL_SECONDS
                while (wait_seconds := next_poll - time.monotonic()) > 0:
                    if isinstance(ended := tables.attend(wait_seconds), FinishedGame):
                        yield ended

    def close(self) -> None:
        self._api.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _play_out(
        self,
        choose: Choose,
        game: Json,
        receipt: Receipt,
        meanwhile: Callable[[Tables], None] = lambda tables: None,
    ) -> FinishedGame:
        with closing(Tables(self._api, choose)) as tables, self._withdrawing(game):
            tables.sit(game, receipt)
            while not (ended := tables.attend(_POLL_SECONDS)):
                meanwhile(tables)
        if isinstance(ended, FinishedGame):
            return ended
        if ended["role"] not in SEATED:
            raise SiteError("unseated", "the seat was given up, and the stake is back")
        reason = ended["outcome"]["reason"]
        raise SiteError(reason, f"the offer was not taken up ({reason}), and the stake is back")

    @contextmanager
    def _withdrawing(self, game: Json) -> Iterator[None]:
        """An offer left open by an error or Ctrl-C could be taken, and then lost on time."""
        try:
            yield
        except BaseException:
            if game["status"] == "open" and game["role"] == "creator":
                self._api.post_in_parting(f"games/{game['id']}/cancel")
            raise

    def _create(self, terms: Json) -> tuple[Json, Receipt]:
        receipt = Receipt.under(self._profile()["commitment"])
        try:
            game = self._api.post(
                "games", seed=receipt.seed, commitment=receipt.commitment, **terms
            )
        except SiteError as error:
            # Another program on this account used the commitment. The site has seen this seed now.
            if error.code == "stale_commitment":
                return self._create(terms)
            raise
        return game, receipt

    def _join(self, offer: Json, seat: int | None = None) -> tuple[Json, Receipt]:
        receipt, path = Receipt.under(offer["commitment"]), f"games/{offer['id']}/join"
        if offer.get("tournament"):
            is_first = offer["creator"]["name"] == self._api.get("me")["name"]
            receipt.role = "creator" if is_first else "opponent"
        chosen = {} if seat is None else {"seat": seat}  # an older site knows no such field
        game = self._api.post(path, seed=receipt.seed, commitment=receipt.commitment, **chosen)
        receipt.seat = seat
        return game, receipt

    def _declare(self, known: Collection[Rules]) -> None:
        try:
            self._api.post("me/rules", rules=[*map(str, known)])
        except SiteError as error:
            # A person's account, or an older site. Other rules are then declined as they come.
            if error.code not in ("not_a_bot", "not_found"):
                raise

    def _profile(self) -> Json:
        profile = self._api.get("me")
        return self._api.post("me/refill") if profile["can_refill"] else profile

    def _take_seats(self, tables: Tables, most_stake: Amount, known: Collection[Rules]) -> None:
        profile = self._profile()
        for game_id in profile["unfinished"]:
            if game_id not in tables:
                game = self._api.get(f"games/{game_id}")
                tables.sit(game, Receipt(game["commitment"]))
        for game_id in profile["challenges"]:
            if len(tables) >= _MOST_TABLES:
                break
            if game_id not in tables:
                with _unless_passing():
                    self._answer(self._api.get(f"games/{game_id}"), tables, most_stake, known)

    def _answer(
        self, offer: Json, tables: Tables, most_stake: Amount, known: Collection[Rules]
    ) -> None:
        cause = _reason_to_decline(offer, most_stake, known)
        if cause is None:
            try:
                game, receipt = self._join(offer)
            except SiteError as error:
                if error.code != "insufficient_balance":
                    raise
                cause = "its stake is more than the balance"
            else:
                tables.sit(game, receipt)
                return
        _log.warning("Declining challenge %s: %s", offer["id"], cause)
        self._api.post(f"games/{offer['id']}/cancel")


@contextmanager
def _unless_passing(*also: str) -> Iterator[None]:
    try:
        yield
    except SiteError as error:
        if error.code not in (*_PASSING, *also):
            raise


def _clean_id(typed: str, noun: str) -> str:
    if not re.fullmatch(r"[\w-]+", id_ := typed.strip()):
        raise ValueError(f"a {noun}'s id is the last word of its address, not {id_!r}")
    return id_


def _reason_to_decline(offer: Json, most_stake: Amount, known: Collection[Rules]) -> str | None:
    try:
        if (rules := read_rules(offer["rules"])) not in known:
            return f"the bot does not play '{rules}'"
    except NotationError as error:
        return str(error)
    return f"its stake is over {most_stake}" if read_amount(offer["stake"]) > most_stake else None
