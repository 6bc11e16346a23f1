"""What a command works with."""

from dataclasses import dataclass, field

from bura.cardroom.runtime import Runtime
from bura.store import Connection
from bura.store.games import Game


@dataclass(slots=True)
class Transaction:
    connection: Connection
    runtime: Runtime
    now_ms: int
    changed: list[Game] = field(default_factory=list)  # announced once it has committed
    # Players whose inboxes have changed in a way that none of those games tells.
    touched: list[str] = field(default_factory=list)
    revoked: list[str] = field(default_factory=list)  # digests of tokens, whose sockets then close
