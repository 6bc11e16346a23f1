"""Players, games and settlement: a command in, a transaction and news out."""

from bura.cardroom.games.views import GameView
from bura.cardroom.refusal import Refusal
from bura.cardroom.room import Cardroom
from bura.cardroom.runtime import Runtime
from bura.cardroom.transaction import Transaction
from bura.store import Bus, StorageError

__all__ = ["Bus", "Cardroom", "GameView", "Refusal", "Runtime", "StorageError", "Transaction"]
