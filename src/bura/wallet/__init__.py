"""Play money: amounts, the limits of a stake, and double-entry transfers."""

from bura.wallet.amount import Amount
from bura.wallet.stake import LEAST_STAKE, MOST_STAKE, StakeError, parse_stake

__all__ = ["LEAST_STAKE", "MOST_STAKE", "Amount", "StakeError", "parse_stake"]
