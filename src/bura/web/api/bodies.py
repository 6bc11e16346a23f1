"""What requests carry, and how that becomes the cardroom's values."""

from pydantic import BaseModel, ConfigDict, Field

from bura.cardroom import Refusal
from bura.cardroom.games.offers import Terms
from bura.rules import Action, NotationError, Rules
from bura.wallet import parse_stake

# Text as in a record, or an object as in a view.
WrittenRules = str | dict[str, str | bool | int]


class Body(BaseModel):
    # A misspelt field, such as a commitment that would go unchecked, must not pass in silence.
    # Any limit on length makes pydantic refuse half a surrogate pair, which it could not write out.
    model_config = ConfigDict(extra="forbid", strict=True, str_min_length=0)


class Seed(Body):
    seed: str = Field(description="1 to 64 of A-Z, a-z, 0-9, _ and -. Draw it afresh each time.")
    commitment: str | None = Field(None, description="The one that you saw before you drew it.")


class Offering(Seed):
    attended: bool | None = Field(
        None,
        description="With a clock, your offer or seat stands only while you follow `/me/live`.",
    )


class Joining(Offering):
    seat: int | None = Field(None, description="At a table of three or four. Or the first empty.")
    instead_of: str | None = Field(
        None, description="An open offer of yours, to cancel as you sit down.", pattern=r"^\w+$"
    )


class Filling(Body):
    opponent: str = Field(default="champion", description="The bot that takes every empty seat.")


class Staking(Offering):
    stake: str | int = Field(description="In rials, as typed.", examples=["4,300"])
    rules: WrittenRules | None = Field(None, examples=["standard to=7 raises=on"])

    def read_terms(self, *, has_clock: bool, is_rated: bool = True) -> Terms:
        stake = parse_stake(str(self.stake))
        rules = read_rules(self.rules or "")
        is_attended = bool(self.attended)
        return Terms(stake, rules, self.seed, self.commitment, has_clock, is_attended, is_rated)


class NewGame(Staking):
    opponent: str = Field(description="A bot's name, `friend` or `anyone`.", examples=["steady"])
    clock: bool | None = Field(None, description="For a friend. The lobby always has a clock.")
    invite: str | None = Field(None, description="For a friend: the only account that may join.")
    unrated: bool | None = Field(None, description="For a friend: no rating changes.")


class Move(Body):
    action: str = Field(examples=["lead Qs Ks"])
    version: int = Field(description="The version of the game that the player is looking at.")

    def read_action(self) -> Action:
        try:
            return Action.parse(self.action)
        except NotationError:
            raise Refusal("bad_action") from None


def read_rules(written: WrittenRules) -> Rules:
    if isinstance(written, dict):
        chosen = {key: _option_text(value) for key, value in written.items()}
        name = chosen.pop("name", "")
        written = " ".join((name, *(f"{key}={value}" for key, value in chosen.items())))
    try:
        return Rules.parse(written)
    except NotationError as error:
        raise Refusal("bad_rules", cause=error) from None


def _option_text(value: str | int) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value)
