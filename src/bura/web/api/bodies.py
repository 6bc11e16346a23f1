"""What requests carry, and how that becomes the cardroom's values."""

from pydantic import BaseModel, ConfigDict, Field

from bura.cardroom import Refusal
from bura.rules import Action, NotationError, Rules


class Body(BaseModel):
    # A misspelt field, such as a commitment that would go unchecked, must not pass in silence.
    model_config = ConfigDict(extra="forbid", strict=True)


class NewGame(Body):
    opponent: str = Field(description="A bot's name.", examples=["steady"])
    stake: str | int = Field(description="In rials, as typed.", examples=["4,300"])
    seed: str = Field(description="1 to 64 of A-Z, a-z, 0-9, _ and -. Draw it afresh each time.")
    rules: str | dict[str, str] | None = Field(None, examples=[{"bura_wins": "trick"}])
    commitment: str | None = Field(None, description="The one that `GET /me` showed.")

    def read_rules(self) -> Rules:
        """Text as in a record, or an object as in a view."""
        options = self.rules if isinstance(self.rules, dict) else {}
        words = [f"{name}={value}" for name, value in options.items() if name != "name"]
        name = self.rules if isinstance(self.rules, str) else options.get("name", "")
        try:
            return Rules.parse(" ".join((name, *words)))
        except NotationError:
            raise Refusal("bad_rules") from None


class Move(Body):
    action: str = Field(examples=["lead Qs Ks"])
    version: int = Field(description="The version of the game that the player is looking at.")

    def read_action(self) -> Action:
        try:
            return Action.parse(self.action)
        except NotationError:
            raise Refusal("bad_action") from None
