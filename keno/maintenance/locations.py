"""A database's location is a SQLite file's path or a PostgreSQL URL. This checks, locks and opens one."""

import os
import re
import shlex
import sqlite3
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from keno.store import Database, StoreError, schema

APPLICATION_NAME = "keno-bot"
_MISTYPED_URL = re.compile(
    r"""^postgres(ql)?(:|//)       # a broken scheme
    | (?<!^[a-z]):.*@              # user:password@host, but not C:\\Users\\me@work
    | \b(password|pwd)\s*=         # host=db password=secret
    | [\w-]{20}\.[\w-]{6}\.[\w-]{20}  # a Discord token""",
    re.IGNORECASE | re.VERBOSE,
)


class Declined(Exception):
    """A job was not done, and nothing was changed. The message says why."""


def may_hold_a_secret(path: str) -> bool:
    """Says whether this "path" is a mistyped URL or a token. A path is logged, and names a folder."""
    return bool(_MISTYPED_URL.search(path))


def normalize(typed: str) -> str:
    """Returns a file's absolute path, or a URL whose password can be told from the parts that are logged."""
    is_url, host_and_name = schema.is_url(typed), typed.partition("?")[0].rpartition("@")[2]
    if re.search(r"[\s=]", host_and_name) if is_url else may_hold_a_secret(typed):
        raise StoreError("Write a file's path, or a URL such as postgresql://user:password@host/database.")
    if not is_url:
        path = Path(typed).expanduser().resolve()
        require_access(path.parent, *files_of(path), Path(f"{path}.lock"))
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a file in it, such as keno.db.")
        return str(path)
    if not re.fullmatch(r"[^:]*://([^/?#@\[\]]*@)?[^@]*", typed):
        raise StoreError(
            "The database URL is malformed. Write a / ? # @ [ or ] in a password as %2F %3F %23 %40 %5B %5D."
        )
    return typed


def require_access(folder: Path, *files: Path) -> None:
    """Refuses unless this user can write to the folder, or make it, and to those of its files that exist."""
    present = partial(os.access, mode=os.F_OK)  # `Path.exists` raises inside a folder that is closed
    nearest = next(filter(present, (folder, *folder.parents)), folder)
    for path in (nearest, *filter(present, files)):
        if not os.access(path, os.R_OK | os.W_OK):
            remedy = "give this user full control of it"
            if sys.platform != "win32":
                quoted = shlex.quote(str(folder))
                remedy = (
                    f"run as root: mkdir -p {quoted} && chown -R {os.getuid()}:{os.getgid()} {quoted} "
                    f"&& chmod -R u+rwX {quoted}"
                )
            raise StoreError(
                f"This user can't write to {path}. If {folder} is for Keno alone, {remedy}\n"
                "Otherwise run as its owner, or set KENO_DATABASE to a file in a folder of your own."
            )


def files_of(path: Path) -> list[Path]:
    """Returns a database's file, and then those that SQLite may keep beside it."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def backup_folder(location: str) -> Path:
    if schema.is_url(location):
        name = re.sub(r"\W", "", urlsplit(location).path)
        return Path("data", f"postgresql-{name}-backups").resolve()
    return Path(location).with_name(f"{Path(location).stem}-backups")


def open_to_others(location: str, settings_file: Path) -> list[Path]:
    """Returns those files of the settings, the database and its backups that other users can open."""
    if os.name != "posix":  # Windows has no modes: a file takes its folder's access list
        return []
    folder = backup_folder(location)
    files = [] if schema.is_url(location) else files_of(Path(location))
    paths = (settings_file.resolve(), *files, folder, *folder.glob("*"))
    return [path for path in paths if path.exists() and path.stat().st_mode & 0o077]


@contextmanager
def sole_use(location: str) -> Iterator[None]:
    """Keeps other Keno processes off a SQLite file. The system frees the lock however this one ends."""
    if schema.is_url(location):
        yield
        return
    try:
        held = FileLock(f"{location}.lock", blocking=False, mode=0o600).acquire()
    except Timeout:
        raise StoreError(
            f"Another keno-bot is using {location}. Stop it first: a SQLite file serves one process."
        ) from None
    except OSError as error:
        raise StoreError(f"The database {location} can't be opened: {error}.") from error
    with held:
        yield


def with_application_name(location: str) -> str:
    """Names the bot's connections to PostgreSQL, which is how a restore can tell that the bot is running."""
    if not schema.is_url(location):
        return location
    return f"{location}{'&' if '?' in location else '?'}application_name={APPLICATION_NAME}"


@asynccontextmanager
async def opened(location: str) -> AsyncIterator[Database]:
    database = await schema.connect(location)
    try:
        yield database
    except sqlite3.DatabaseError as error:
        raise StoreError(f"The database {database.name} is damaged: {error}.") from error
    finally:
        await database.close()


async def has_data(location: str) -> bool:
    """Says whether Keno has set up a database there. It creates nothing."""
    if not schema.is_url(location) and not Path(location).exists():
        return False
    async with opened(location) as database:
        return bool(await schema.version(database))


@asynccontextmanager
async def existing(location: str, *, any_format: bool = False) -> AsyncIterator[Database]:
    """Opens a database that Keno has made. It is neither created nor migrated here."""
    if not schema.is_url(location) and not Path(location).exists():
        raise StoreError(
            f"There is no database at {location}. Run this in the bot's folder, or set KENO_DATABASE."
        )
    async with opened(location) as database:
        if not await schema.version(database):
            raise StoreError(f"{database.name} holds no Keno data.")
        if not any_format and await schema.is_outdated(database):
            raise StoreError(f"{database.name} is of an older format. Start the bot once to upgrade it.")
        yield database
