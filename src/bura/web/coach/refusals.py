"""The coach's refusals, with their HTTP statuses and messages."""

from bura.web.languages import mark

MESSAGES: dict[str, tuple[int, str]] = {
    "coach_busy": (429, mark("The coach has too much to look at. Try again in {seconds} s.")),
    "no_such_puzzle": (404, mark("There is no such puzzle.")),
    "no_such_theme": (404, mark("There is no such theme. Choose from: {names}.")),
    "record_too_large": (413, mark("A record may be at most 1 MiB.")),
    "bad_record": (422, mark("This record cannot be replayed. {cause}")),
    "bad_record_line": (422, mark("Line {line} of the record: {cause}")),
}
