"""Every refusal's stable code, with its HTTP status and its message."""

from bura.web.codes import accounts, games, lobby, requests, tournaments

MESSAGES = {
    code: answer
    for area in (requests, games, accounts, lobby, tournaments)
    for code, answer in area.MESSAGES.items()
}

# By a refusal's `because`.
EXACT_MESSAGES = games.EXACT_MESSAGES | accounts.EXACT_MESSAGES | tournaments.EXACT_MESSAGES
