"""What can stop a client."""

from bura.records import Record


class SiteError(Exception):
    """The site refused, or could not be reached. `code` is the refusal's, or `unreachable`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class UnfairDeal(Exception):
    """A finished game does not follow from what the site committed to. Keep its `record`."""

    def __init__(self, cause: str, record: Record) -> None:
        super().__init__(cause, record)
        self.record = record

    def __str__(self) -> str:
        return f"game {self.record.fields.get('Game')} does not check out: {self.args[0]}"
