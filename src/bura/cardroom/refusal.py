"""Saying no. A refusal rolls its transaction back, so it changes nothing."""


class Refusal(Exception):
    """`code` is stable, and the site turns it into a status and a translated message.

    `because` picks a more exact message, where programs must go on seeing the same code.
    """

    def __init__(self, code: str, *, because: str | None = None, **details: object) -> None:
        super().__init__(code)
        self.code = str(code)
        self.because = because
        self.details = details


class NotYet(Refusal):
    """Its cause may pass within moments, so the command is worth trying again."""
