"""The host's settings. No message here repeats a value, since any of them may be a misplaced secret."""

import io
import logging
import os
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Self

from dotenv import dotenv_values
from pydantic import SecretStr, ValidationError, ValidationInfo, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.cli.errors import SetupFault
from keno.maintenance import locations
from keno.store.database import StoreError

ENV_FILE = Path(".env")
DEFAULT_DATABASE = "data/keno.db"
LOOPBACK = "127.0.0.1"
ENCODING = "utf-8-sig"
PORTAL = "https://discord.com/developers/applications"
GET_A_TOKEN = f"At {PORTAL}, open your application, then Bot, and press Reset Token."
_MAX_SHARDS = 9999


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding=ENCODING, env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    keno_database: str = DEFAULT_DATABASE
    keno_dev_guild: int | None = None
    keno_shard_count: int | None = None
    keno_shard_ids: list[int] | None = None
    keno_metrics_port: int | None = None
    keno_metrics_host: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_quotes_or_blanks(cls, given: dict[str, Any]) -> dict[str, str]:
        """`docker run --env-file` and some panels pass a value's quotes on."""
        texts = {name: re.sub(r"""^(["'])(.*)\1$""", r"\2", str(given[name]).strip()) for name in given}
        return {name: text.strip() for name, text in texts.items() if text.strip()}

    @field_validator("discord_token", mode="before")
    @classmethod
    def _token(cls, text: str | None) -> str | None:
        return text and read_token(text)

    @field_validator("keno_database")
    @classmethod
    def _location(cls, text: str) -> str:
        if not text.isprintable() or text[0] in "\"'“”‘’":
            raise ValueError("Write it without quotes.")
        try:
            return locations.normalize(text)
        except StoreError as error:
            raise ValueError(str(error)) from None

    @field_validator("keno_dev_guild", mode="before")
    @classmethod
    def _server_id(cls, text: str | None) -> str | None:
        if text and not re.fullmatch(r"[1-9][0-9]{14,19}", text):
            raise ValueError(
                "It takes a server's id. Turn on Developer Mode in Discord, right-click the server "
                "and choose Copy Server ID."
            )
        return text

    @field_validator("keno_shard_count", mode="before")
    @classmethod
    def _shard_count(cls, text: str | None) -> str | None:
        if text and not re.fullmatch(r"[1-9][0-9]{0,3}", text):
            raise ValueError(f"It takes a whole number from 1 to {_MAX_SHARDS}.")
        return text

    @field_validator("keno_shard_ids", mode="before")
    @classmethod
    def _shard_ids(cls, text: str | None, info: ValidationInfo) -> list[int] | None:
        if not text:
            return None
        ids: set[int] = set()
        for part in re.split(r"[\s,;]+", text.strip("[], ")):
            span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
            if not span or not (some := range(int(span[1]), int(span[2] or span[1]) + 1)):
                raise ValueError("It takes shard numbers, such as 0,1 or 0-3.")
            ids.update(some)
        if not (count := info.data.get("keno_shard_count")):
            raise ValueError("It needs KENO_SHARD_COUNT, the number of shards in all processes.")
        if max(ids) >= count:
            raise ValueError(f"With KENO_SHARD_COUNT={count}, shards go from 0 to {count - 1}.")
        return sorted(ids)

    @field_validator("keno_metrics_port", mode="before")
    @classmethod
    def _port(cls, text: str | None) -> str | None:
        if text and not (re.fullmatch(r"[0-9]{1,5}", text) and 1 <= int(text) <= 65535):
            raise ValueError("It takes a port from 1 to 65535. An address goes in KENO_METRICS_HOST.")
        return text

    @field_validator("keno_metrics_host")
    @classmethod
    def _address(cls, text: str | None) -> str | None:
        try:
            return text and str(ip_address(text.strip("[]").replace("localhost", LOOPBACK)))
        except ValueError:
            raise ValueError("It takes an IP address of this machine, or 0.0.0.0 for all of them.") from None

    @classmethod
    def read(cls) -> Self:
        _check_env_file()
        try:
            settings = cls()
        except ValidationError as error:
            faults = (f"{str(each['loc'][0]).upper()}: {each['ctx']['error']}" for each in error.errors())
            raise SetupFault("\n".join(faults)) from None
        if "keno_database" not in settings.model_fields_set and not Path(settings.keno_database).exists():
            _refuse_database_url()
        return settings

    @property
    def has_shard_0(self) -> bool:
        """That process is the one that backs up and upgrades the database."""
        return not self.keno_shard_ids or 0 in self.keno_shard_ids

    def token(self) -> str:
        if self.discord_token:
            return self.discord_token.get_secret_value()
        if Path(".env.txt").exists() and not ENV_FILE.exists():
            raise SetupFault("There is no DISCORD_TOKEN. Rename .env.txt to .env, without the .txt.")
        raise SetupFault(
            f"There is no DISCORD_TOKEN. {GET_A_TOKEN} Put it in {ENV_FILE.resolve()} as "
            "DISCORD_TOKEN=..., or run keno-bot in a terminal to be guided."
        )


def read_token(text: str) -> str:
    token = text.strip().strip("\"'“”‘’<>").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError("It has spaces or characters that no token has. Copy it again.")
    return token


def _refuse_database_url() -> None:
    """Many hosts set DATABASE_URL, but it may as well be another program's, so the host must say."""
    if os.environ.get("DATABASE_URL") or dotenv_values(ENV_FILE, encoding=ENCODING).get("DATABASE_URL"):
        raise SetupFault(
            "DATABASE_URL is set, but Keno reads only KENO_DATABASE. To use that database, set KENO_DATABASE "
            f"to the same URL. To use a file on this disk, set KENO_DATABASE={DEFAULT_DATABASE}"
        )


def _check_env_file() -> None:
    """dotenv skips a line that it can't read, and the bot would then start on the wrong database."""
    if not ENV_FILE.is_file():
        return
    path = ENV_FILE.resolve()
    try:
        text = path.read_text(ENCODING)
    except UnicodeDecodeError:
        raise SetupFault(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise SetupFault(f"{path} can't be read: {error.strerror}.") from None
    known = [*map(str.upper, HostSettings.model_fields), "KENO_DOCKER_DATABASE"]
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # its own warning would give every line as line 1
    whole_file = dotenv_values(stream=io.StringIO(text))
    lines = enumerate(text.split("\n"), start=1)
    for number, line in lines:
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        assignment = re.match(r"\s*(?:export\s+)?'?([\w.-]+)'?\s*=", line)
        name = assignment[1] if assignment else ""
        if not name or not dotenv_values(stream=io.StringIO(line)):
            if not (more_lines := (whole_file.get(name) or "").count("\n")):
                raise SetupFault(
                    f"{path}, line {number}: write NAME=value, or start the line with # to skip it."
                )
            for _ in range(more_lines):  # the rest of a quoted value
                next(lines, None)
        if name.upper().startswith("KENO_") and name.upper() not in known:
            raise SetupFault(
                f"{path}, line {number}: there is no such setting. The settings are {', '.join(known)}."
            )


log = logging.getLogger(__name__)
_OTHERS = 0o077


def exposed(location: str) -> list[Path]:
    if os.name != "posix":  # Windows has no modes: a file takes its folder's access list
        return []
    paths = [ENV_FILE.resolve(), *locations.private_paths(location)]
    return [path for path in paths if path.exists() and path.stat().st_mode & _OTHERS]


def close_to_others(location: str) -> None:
    for path in exposed(location):
        try:
            path.chmod(path.stat().st_mode & 0o700)
        except OSError as error:
            log.warning("Other users can open %s, and that could not be changed: %s", path, error.strerror)
