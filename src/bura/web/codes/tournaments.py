"""Refusals about tournaments."""

from bura.web.languages import mark

MESSAGES: dict[str, tuple[int, str]] = {
    "no_such_tournament": (404, mark("There is no tournament at this address.")),
    "bad_tournament_name": (422, mark("A tournament's name is 1 to {longest} characters long.")),
    "tournament_of_two": (422, mark("A tournament needs a game for two players.")),
    "bad_rounds": (422, mark("A tournament has from 1 to {count} rounds.")),
    "bad_entry": (422, mark("An entry is nothing, or from {least} to {most} rials.")),
    "bad_start": (422, mark("The start must be in the future, and within {days} days.")),
    "bad_sitting_time": (422, mark("The time to sit down is {shortest} to {longest} seconds.")),
    "too_many_tournaments": (
        409,
        mark("You can run at most {count} tournaments at once. Finish or cancel one first."),
    ),
    "site_has_many_tournaments": (
        409,
        mark("This site has reached its limit of {count} tournaments at once."),
    ),
    "not_organiser": (403, mark("Only the tournament's organiser can do that.")),
    "entries_at_stake": (
        409,
        mark(
            "Only they can withdraw now, since their entry is at stake. "
            "If they do not sit down, they are left out."
        ),
    ),
    "too_few_entrants": (409, mark("A tournament needs at least two players.")),
    "not_started": (409, mark("This tournament has not started yet.")),
    "tournament_ended": (409, mark("This tournament has ended.")),
    "tournament_full": (409, mark("This tournament is full. The limit is {count} players.")),
    "entries_closed": (409, mark("The last round has begun, so entries are closed.")),
    "not_entered": (409, mark("That player has not entered this tournament.")),
    "expelled": (403, mark("You have been removed from this tournament.")),
    "too_many_withdrawals": (
        409,
        mark("You have left this tournament too often. The limit is {count}."),
    ),
    "tournament_table": (409, mark("That cannot be done at a tournament's table.")),
}

EXACT_MESSAGES = {
    "early_start": mark("A tournament with an entry cannot start before its announced time."),
    "entry_held": mark(
        "A tournament holds your entry. Withdraw before you are paired, or wait until it ends."
    ),
}
