"""Saying no. A refusal rolls its transaction back, so it changes nothing."""


class Refusal(Exception):
    """`code` is stable, and the site turns it into a status and a translated message."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = str(code)
        self.details = details
