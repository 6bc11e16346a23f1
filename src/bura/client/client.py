"""How a bot comes by its games: against the computer, by challenging, or by being challenged."""

import logging
import time
from collections.abc import Collection, Generator, Iterable
from contextlib import closing
from typing import Self

from bura.client.api import Api
from bura.client.errors import SiteError
from bura.client.game import FinishedGame
from bura.client.receipt import Receipt
from bura.client.tables import Choose, Tables
from bura.client.wire import Json, read_amount, read_rules
from bura.rules import NotationError, Rules
from bura.wallet import LEAST_STAKE, MOST_STAKE, Amount, parse_stake

Stake = Amount | str | int

_POLL_SECONDS = 1.0
_MOST_TABLES = 100
_SINGLE_DEALS = (Rules(), Rules(bura_wins="trick"))
_GONE = ("offer_gone", "no_such_game")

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
        """Play one game against one of the site's own bots, or `anyone` in the lobby."""
        return self._host(choose, opponent=opponent, stake=str(stake), rules=str(rules or Rules()))

    def challenge(
        self, choose: Choose, name: str, *, stake: Stake = LEAST_STAKE, rules: Rules | None = None
    ) -> FinishedGame:
        """Play one game against that account. Raises `SiteError` if it declines."""
        terms = {"stake": str(stake), "rules": str(rules or Rules()), "clock": True}
        return self._host(choose, opponent="friend", invite=name, **terms)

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

    def _host(self, choose: Choose, **terms: object) -> FinishedGame:
        game, receipt = self._create(terms)
        with closing(Tables(self._api, choose)) as tables:
            tables.sit(game, receipt)
            try:
                while not (ended := tables.attend(_POLL_SECONDS)):
                    pass
            except KeyboardInterrupt:
                # An offer left open could be taken, and then lost on time.
                self._api.post_in_parting(f"games/{game['id']}/cancel")
                raise
        if isinstance(ended, FinishedGame):
            return ended
        reason = ended["outcome"]["reason"]
        raise SiteError(reason, f"the offer was not taken up ({reason}), and the stake is back")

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
            try:
                self._answer(self._api.get(f"games/{game_id}"), tables, most_stake, known)
            except SiteError as error:
                if error.code not in _GONE:
                    raise

    def _answer(
        self, offer: Json, tables: Tables, most_stake: Amount, known: Collection[Rules]
    ) -> None:
        cause = _reason_to_decline(offer, most_stake, known)
        if cause is None:
            receipt, path = Receipt.under(offer["commitment"]), f"games/{offer['id']}/join"
            try:
                game = self._api.post(path, seed=receipt.seed, commitment=receipt.commitment)
            except SiteError as error:
                if error.code != "insufficient_balance":
                    raise
                cause = "its stake is more than the balance"
            else:
                tables.sit(game, receipt)
                return
        _log.warning("Declining challenge %s: %s", offer["id"], cause)
        self._api.post(f"games/{offer['id']}/cancel")


def _reason_to_decline(offer: Json, most_stake: Amount, known: Collection[Rules]) -> str | None:
    try:
        if (rules := read_rules(offer["rules"])) not in known:
            return f"the bot does not play '{rules}'"
    except NotationError as error:
        return str(error)
    return f"its stake is over {most_stake}" if read_amount(offer["stake"]) > most_stake else None
