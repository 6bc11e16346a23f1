"""The site's settings: each comes from a flag, else from `BURA_*`, else from its default."""

from ipaddress import ip_network
from typing import Literal

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bura.cli.output import fail
from bura.cli.paths import data_folder


def _default_database() -> str:
    return str(data_folder("--database") / "bura.sqlite3")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BURA_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int = Field(8731, ge=0, le=65535)
    database: str = Field(default_factory=_default_database)
    redis: str | None = None
    trusted_proxies: str = ""
    log_level: Literal["info", "warning", "error"] = "warning"
    rate_limits: bool = True
    bot_delay: float = Field(0.5, ge=0, le=60)  # seconds

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        return level.strip().lower()

    @field_validator("trusted_proxies")
    @classmethod
    def _as_networks(cls, listed: str) -> str:
        # Uvicorn would take a misspelt address for a name, and trust nobody without a word.
        return ",".join(str(ip_network(each)) for each in listed.replace(",", " ").split())


def read_settings(**flags: object) -> Settings:
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"BURA_{name.upper()}"
        cause = fault["msg"].removeprefix("Value error, ").lower()
        fail(f"{source} cannot be {fault['input']!r}: {cause}")
