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
}

EXACT_MESSAGES: dict[str, str] = {}
