"""The host's settings come from the environment or from .env. The first start asks for a token.

No message here repeats a value, since any of them may be a misplaced secret.
"""

import io
import os
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Self

import typer
from dotenv import dotenv_values, set_key
from dotenv.parser import parse_stream
from pydantic import BeforeValidator, SecretStr, ValidationError, ValidationInfo, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.cli.errors import GET_A_TOKEN, PORTAL, SetupFault
from keno.maintenance import locations
from keno.store import StoreError, schema

ENV_FILE = Path(".env")
DEFAULT_DATABASE = "data/keno.db"
LOOPBACK = "127.0.0.1"
_ENCODING = "utf-8-sig"
_STEPS = f"""Welcome to Keno. It needs a bot token from Discord, which takes a minute:

  1. Open {PORTAL} and press New Application.
  2. Open Bot in the menu, press Reset Token, and copy the token.
  3. Paste it here. It stays hidden as you paste. Ctrl-C leaves.
"""


def _token(text: str) -> str:
    token = text.strip("\"'“”‘’<>").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError("It has spaces or characters that no token has. Copy it again.")
    return token


def _location(text: str) -> str:
    if not text.isprintable() or text[0] in "\"'“”‘’":
        raise ValueError("Write it without quotes.")
    try:
        return locations.normalize(text)
    except StoreError as error:
        raise ValueError(str(error)) from None


def _server_id(text: str) -> str:
    if not re.fullmatch(r"[1-9][0-9]{14,19}", text):
        raise ValueError(
            "It takes a server's id. Turn on Developer Mode in Discord, right-click the server "
            "and choose Copy Server ID."
        )
    return text


def _shard_count(text: str) -> str:
    if not re.fullmatch(r"[1-9][0-9]{0,3}", text):
        raise ValueError("It takes a whole number from 1 to 9999.")
    return text


def _shard_ids(text: str, info: ValidationInfo) -> list[int]:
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


def _port(text: str) -> str:
    if not (re.fullmatch(r"[0-9]{1,5}", text) and 1 <= int(text) <= 65535):
        raise ValueError("It takes a port from 1 to 65535. An address goes in KENO_METRICS_HOST.")
    return text


def _address(text: str) -> str:
    try:
        return str(ip_address(text.strip("[]").replace("localhost", LOOPBACK)))
    except ValueError:
        raise ValueError("It takes an IP address of this machine, or 0.0.0.0 for all of them.") from None


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding=_ENCODING, env_ignore_empty=True, extra="ignore"
    )

    discord_token: Annotated[SecretStr, BeforeValidator(_token)] | None = None
    keno_database: Annotated[str, BeforeValidator(_location)] = DEFAULT_DATABASE
    keno_dev_guild: Annotated[int, BeforeValidator(_server_id)] | None = None
    keno_shard_count: Annotated[int, BeforeValidator(_shard_count)] | None = None
    keno_shard_ids: Annotated[list[int], BeforeValidator(_shard_ids)] | None = None
    keno_metrics_port: Annotated[int, BeforeValidator(_port)] | None = None
    keno_metrics_host: Annotated[str, BeforeValidator(_address)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_quotes_or_blanks(cls, given: dict[str, Any]) -> dict[str, str]:
        """Drops blank values, and the quotes that `docker run --env-file` and some panels pass on."""
        texts = {name: re.sub(r"""^(["'])(.*)\1$""", r"\2", str(given[name]).strip()) for name in given}
        return {name: text.strip() for name, text in texts.items() if text.strip()}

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
        """The process with shard 0 is the one that backs up and upgrades the database."""
        return not self.keno_shard_ids or 0 in self.keno_shard_ids

    @property
    def platform_port(self) -> int | None:
        """A hosting platform checks on this port that the bot runs. A PORT in .env is another program's."""
        text = os.environ.get("PORT", "")
        port = int(text) if text.isdecimal() else 0
        return port if 1 <= port <= 65535 and port != self.keno_metrics_port else None

    def token(self) -> str:
        if self.discord_token:
            return self.discord_token.get_secret_value()
        if Path(".env.txt").exists() and not ENV_FILE.exists():
            raise SetupFault("There is no DISCORD_TOKEN. Rename .env.txt to .env, without the .txt.")
        raise SetupFault(
            f"There is no DISCORD_TOKEN. {GET_A_TOKEN} Put it in {ENV_FILE.resolve()} as "
            "DISCORD_TOKEN=..., or run keno-bot in a terminal to be guided."
        )


def _refuse_database_url() -> None:
    """Makes the host choose, since many platforms set DATABASE_URL, but it may be another program's."""
    if os.environ.get("DATABASE_URL") or dotenv_values(ENV_FILE, encoding=_ENCODING).get("DATABASE_URL"):
        raise SetupFault(
            "DATABASE_URL is set, but Keno reads only KENO_DATABASE. To use that database, set KENO_DATABASE "
            f"to the same URL. To use a file on this disk, set KENO_DATABASE={DEFAULT_DATABASE}"
        )


def _check_env_file() -> None:
    """Refuses a line that dotenv would skip, since the bot might then start on the wrong database."""
    if not ENV_FILE.is_file():
        return
    path = ENV_FILE.resolve()
    try:
        text = path.read_text(_ENCODING)
    except UnicodeDecodeError:
        raise SetupFault(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise SetupFault(f"{path} can't be read: {error.strerror}.") from None
    known = [*map(str.upper, HostSettings.model_fields), "KENO_DOCKER_DATABASE"]
    for name, value, (lines, first), is_broken in parse_stream(io.StringIO(text)):
        number = first + lines[: -len(lines.lstrip())].count("\n")  # an entry begins with the blanks above it
        place = f"{path}, line {number}"
        if is_broken or (name and value is None):
            raise SetupFault(f"{place}: write NAME=value, or start the line with # to skip it.")
        if name and name.upper().startswith("KENO_") and name.upper() not in known:
            raise SetupFault(f"{place}: there is no such setting. The settings are {', '.join(known)}.")


def ask_for_token(settings: HostSettings) -> None:
    typer.echo(_STEPS)
    while not (token := re.search(r"[\w-]+\.[\w-]+\.[\w-]+", typer.prompt("Token", hide_input=True), re.A)):
        typer.echo("A token has three parts with dots between them. It is not the id or the client secret.")
    ENV_FILE.touch(0o600)
    ENV_FILE.chmod(0o600)
    ENV_FILE.write_text(ENV_FILE.read_text(_ENCODING), "utf-8")  # set_key would read a BOM as part of a name
    set_key(ENV_FILE, "DISCORD_TOKEN", token[0], quote_mode="never")
    if not schema.is_url(location := settings.keno_database):
        path = Path(location)
        if path.is_relative_to(Path.cwd()):
            path = path.relative_to(Path.cwd())  # so that the folder can be moved
        set_key(ENV_FILE, "KENO_DATABASE", path.as_posix())
    typer.echo(f"\nSaved in {ENV_FILE.resolve()}. Keep that file to yourself.")
    typer.echo("Starting the bot. Open the invite link below to add it to your server.\n")
