"""What operators set for the whole site: a notice to all, and whether it is invite-only."""

import hmac
from typing import NamedTuple

from bura.cardroom.people.moderation import log
from bura.cardroom.refusal import Refusal
from bura.cardroom.texts import one_line
from bura.cardroom.transaction import Transaction
from bura.store import locks, settings

LONGEST_NOTICE = 200

_NOTICE, _INVITATION = "notice", "invitation"


class Notice(NamedTuple):
    text: str
    posted_ms: int  # tells it from one that a reader has dismissed


def notice(tx: Transaction) -> Notice | None:
    found = settings.get(tx.connection, _NOTICE)
    return Notice(*found) if found else None


def post_notice(tx: Transaction, operator_id: str | None, typed: str) -> None:
    """In place of the last. With no text, it only takes that down."""
    text = one_line(typed)
    if len(text) > LONGEST_NOTICE:
        raise Refusal("bad_notice", longest=LONGEST_NOTICE)
    locks.take(tx.connection, _NOTICE)
    if text or notice(tx):
        settings.put(tx.connection, _NOTICE, text, tx.now_ms)
        log(tx, operator_id, "post_notice" if text else "remove_notice", "", text)


def invitation(tx: Transaction) -> str | None:
    """The code that lets a stranger in. None while the site is open to all."""
    found = settings.get(tx.connection, _INVITATION)
    return found.value if found else None


def invitation_link(tx: Transaction) -> str | None:
    code = invitation(tx)
    return f"/invitation/{code}" if code else None


def set_invite_only(tx: Transaction, operator_id: str | None, is_on: bool) -> None:
    locks.take(tx.connection, _INVITATION)
    if is_on != (invitation(tx) is not None):
        settings.put(tx.connection, _INVITATION, tx.runtime.new_id() if is_on else "", tx.now_ms)
        log(tx, operator_id, "invite_only" if is_on else "open_to_all", "")


def replace_invitation(tx: Transaction, operator_id: str | None) -> None:
    """Those who came by the old one stay."""
    locks.take(tx.connection, _INVITATION)
    if invitation(tx) is None:
        raise Refusal("not_invite_only")
    settings.put(tx.connection, _INVITATION, tx.runtime.new_id(), tx.now_ms)
    log(tx, operator_id, "replace_invitation", "")


def admits(code: str | None, given: str) -> bool:
    return code is None or hmac.compare_digest(code.encode(), given.encode(errors="replace"))


def require_invited(tx: Transaction, given: str) -> None:
    """Only a guest can make an account, so this one check keeps strangers from both."""
    if not admits(invitation(tx), given):
        raise Refusal("invite_only")
