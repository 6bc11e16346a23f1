"""Refusals of a request itself, and the coach's."""

from bura.web.languages import mark

MESSAGES: dict[str, tuple[int, str]] = {
    # The request itself
    "bad_json": (400, mark("The request is not a JSON object sent as application/json.")),
    "missing_field": (422, mark("The request needs the field “{field}”.")),
    "unknown_field": (422, mark("The request has an unknown field, “{field}”.")),
    "bad_field": (422, mark("The field “{field}” has the wrong kind of value.")),
    "too_large": (413, mark("A request or message may be at most 16 KiB.")),
    "too_slow": (408, mark("The request took too long to arrive. Send it again.")),
    "foreign_origin": (403, mark("This request came from another site's page.")),
    "not_signed_in": (401, mark("The site does not know you. Reload the page, or send a token.")),
    "not_found": (404, mark("There is no such page.")),
    "wrong_method": (405, mark("This address does not take that kind of request.")),
    "rate_limited": (429, mark("That is too many requests. Try again in {seconds} s.")),
    "bad_key": (422, mark("A key is 1 to 255 printable ASCII characters.")),
    "key_reused": (422, mark("That key was already used for a different request.")),
    "storage_failed": (503, mark("The site cannot reach its records just now. Try again soon.")),
    # The coach
    "coach_busy": (429, mark("The coach has too much to look at. Try again in {seconds} s.")),
    "no_such_puzzle": (404, mark("There is no such puzzle.")),
    "no_such_theme": (404, mark("There is no such theme. Choose from: {names}.")),
    "record_too_large": (413, mark("A record may be at most 1 MiB.")),
    "bad_record": (422, mark("This record cannot be replayed. {cause}")),
    "bad_record_line": (422, mark("Line {line} of the record: {cause}")),
}
