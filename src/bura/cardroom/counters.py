"""What this server has committed since it started, for its metrics and its log."""

import logging
from collections import Counter

from bura.cardroom.transaction import Transaction

_log = logging.getLogger(__name__)


class Counters:
    def __init__(self) -> None:
        self.versions_saved = 0
        self.endings: Counter[str] = Counter()

    def count(self, tx: Transaction) -> None:
        for game in tx.changed:
            if game.rematch_id:  # it ended earlier, and has only gained its link
                continue
            self.versions_saved += 1
            if game.reason:
                self.endings[game.reason] += 1
                _log.info("game ended", extra={"game": game.id, "reason": game.reason})
