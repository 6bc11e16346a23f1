"""An exact amount of play rials."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, order=True)
class Amount:
    """A whole number of hundredths of a rial. `str(amount)` is `4300.00`."""

    hundredths: int

    def __post_init__(self) -> None:
        if type(self.hundredths) is not int:
            raise TypeError(f"an amount is a whole number of hundredths, not {self.hundredths!r}")

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.hundredths + other.hundredths)

    def __sub__(self, other: "Amount") -> "Amount":
        return Amount(self.hundredths - other.hundredths)

    def __neg__(self) -> "Amount":
        return Amount(-self.hundredths)

    def __str__(self) -> str:
        rials, hundredths = divmod(abs(self.hundredths), 100)
        return f"{'-' if self.hundredths < 0 else ''}{rials}.{hundredths:02}"


NOTHING = Amount(0)
