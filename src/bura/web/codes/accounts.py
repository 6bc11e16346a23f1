"""Refusals about accounts, and by operators."""

from bura.web.languages import mark

MESSAGES: dict[str, tuple[int, str]] = {
    "bad_name": (
        422,
        mark(
            "A name is {shortest} to {longest} letters and digits, begins with a letter, "
            "and keeps to one alphabet: Persian, Latin or Cyrillic."
        ),
    ),
    "name_taken": (409, mark("That name, or one that looks just like it, is taken.")),
    "bad_password": (422, mark("A password is {shortest} to {longest} characters long.")),
    "wrong_password": (403, mark("The name or the password is wrong.")),
    "wrong_recovery_code": (403, mark("The name or the recovery code is wrong.")),
    "has_account": (409, mark("You already have an account.")),
    "needs_account": (403, mark("Choose a name and a password first.")),
    "needs_session": (403, mark("An API token cannot do this. Sign in with the password.")),
    "no_such_player": (404, mark("There is no player by that name.")),
    "bad_label": (422, mark("A label is 1 to {longest} characters long.")),
    "too_many_tokens": (409, mark("You can have at most {count} tokens. Revoke one first.")),
    "no_such_token": (404, mark("You have no such token.")),
    "not_a_bot": (403, mark("Only a bot's account says which rules it plays.")),
    "too_many_rules": (422, mark("A bot may list at most {count} sets of rules.")),
    "games_unfinished": (409, mark("Finish your games and cancel your offers first.")),
    # What operators have decided
    "banned": (403, mark("This account is banned.")),
    "player_banned": (409, mark("That player is banned.")),
    "invite_only": (
        403,
        mark("This club is by invitation. Open your invitation link, or sign in."),
    ),
    "bad_invitation": (404, mark("This invitation has been replaced. Ask for a new one.")),
    "bad_reset_link": (403, mark("This link has been used, or has expired. Ask for a new one.")),
    "game_running": (409, mark("This link works only once the account's games have ended.")),
    # Reports
    "bad_report": (422, mark("Say what happened, in 1 to {longest} characters.")),
    "own_report": (422, mark("You cannot report yourself.")),
    "already_reported": (409, mark("Your report about this player is already waiting.")),
    "too_many_reports": (409, mark("You can have at most {count} reports waiting.")),
    # Operators' own
    "needs_operator": (403, mark("Only an operator can do this.")),
    "operator_protected": (403, mark("Only the command line can do this to an operator.")),
    "not_an_operator": (409, mark("That account is not an operator.")),
    "not_banned": (409, mark("That account is not banned.")),
    "bad_reason": (422, mark("A reason is at most {longest} characters long.")),
    "bad_notice": (422, mark("A notice is at most {longest} characters long.")),
    "not_invite_only": (409, mark("The site is open to all, so it has no invitation link.")),
    "no_such_report": (404, mark("No report about that player is waiting.")),
}

EXACT_MESSAGES: dict[str, str] = {
    "name_reserved": mark("That name could pass for staff, or for one of the site's own players."),
    "reported_enough": mark("{count} reports about this player are already waiting."),
    "queue_full": mark("{count} reports are already waiting. Try again later."),
}
