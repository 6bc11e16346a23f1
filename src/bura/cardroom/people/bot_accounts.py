"""Which rules an account that is played by a program may be challenged to."""

from collections.abc import Sequence

from bura.cardroom.people import tokens
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import accounts
from bura.store.accounts import Account

MOST_RULES = 200

# All that the oldest clients know.
_UNTIL_IT_SAYS = (str(Rules()), str(Rules(bura_wins="trick")))


def plays(account: Account | None) -> tuple[str, ...] | None:
    """None for a person, who may be challenged to anything."""
    if account is None or not account.is_bot:
        return None
    return _UNTIL_IT_SAYS if account.plays is None else tuple(account.plays.splitlines())


def declare(tx: Transaction, player_id: str, rules: Sequence[Rules]) -> None:
    tokens.lock_caller(tx, player_id)
    if plays(accounts.get(tx.connection, player_id)) is None:
        raise Refusal("not_a_bot")
    if len(rules) > MOST_RULES:
        raise Refusal("too_many_rules", count=MOST_RULES)
    accounts.change(tx.connection, player_id, plays="\n".join(dict.fromkeys(map(str, rules))))
    tx.touched.append(player_id)


def require_plays(account: Account | None, rules: Rules) -> None:
    known = plays(account)
    if account and known is not None and str(rules) not in known:
        raise Refusal(
            "unsupported_rules", because="bot_lacks_rules", name=account.name, rules=rules
        )
