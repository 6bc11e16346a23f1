"""Refusals about blocking and being blocked."""

from bura.web.languages import mark

MESSAGES: dict[str, tuple[int, str]] = {
    # The same for both sides of a block, and for every seat of a table.
    "cannot_meet": (403, mark("This game is not available to you. Choose another opponent.")),
    "own_block": (409, mark("You cannot block yourself.")),
    "too_many_blocks": (409, mark("You can block at most {count} players. Unblock one first.")),
}
