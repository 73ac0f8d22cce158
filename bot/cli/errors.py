"""The command ends early at a fault, which becomes one message and an exit code, or at a signal.

`keno-bot --help` loads this, so each function imports the errors that it looks for.
"""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FAILED = 1  # trying again may work
PORTAL = "https://discord.com/developers/applications"
GET_A_TOKEN = f"At {PORTAL}, open your application, then Bot, and press Reset Token."
_REJECTED = f"Discord rejected the token. {GET_A_TOKEN} Put the new one in .env as DISCORD_TOKEN=..."
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused these shards. Check KENO_SHARD_COUNT and KENO_SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise KENO_SHARD_COUNT, or unset it.",
}


class SetupFault(Exception):
    """The bot is set up wrongly. The message says what the host has to change."""

    exit_code = 78  # EX_CONFIG: no restart mends it, so systemd is told not to try


class Outage(Exception):
    """Something that the bot needs is out of reach for now."""

    exit_code = FAILED


def diagnose(error: Exception) -> SetupFault | Outage | None:
    """Returns what the error means for the host, or None for a bug, which keeps its traceback."""
    from keno.locales import BadCatalogue
    from keno.maintenance.locations import Declined
    from keno.rules.paytable import BadTable
    from keno.store.database import OutcomeUnknown, StoreError, Unavailable

    match error:
        case Unavailable() | OutcomeUnknown():
            return Outage(f"The database is locked, full or out of reach. {str(error).rstrip('.')}.")
        case BadTable():
            return SetupFault(f"A pay table can't be used. {error}. Mend the file or remove it.")
        case BadCatalogue():
            return SetupFault(f"A translation can't be used. {error}. Mend the file or remove it.")
        case SetupFault() | StoreError():
            return SetupFault(error)
        case Outage() | Declined() | OSError():
            return Outage(error)
    return None


@contextmanager
def reaching_discord() -> Iterator[None]:
    """Turns each failure to reach Discord into what it means for the host."""
    import aiohttp
    import discord

    from bot.registration import NotInvited

    try:
        yield
    except discord.LoginFailure:
        raise SetupFault(_REJECTED) from None
    except NotInvited as error:
        raise SetupFault(str(error)) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise SetupFault(_CLOSE_CODES[error.code]) from None
        raise Outage(f"Discord closed the connection with code {error.code}. Try again.") from None
    except discord.HTTPException as error:
        # In an outage the text is a whole web page.
        said = " ".join(error.text.split())[:200]
        raise Outage(f"Discord answered {error.status} ({said}). Try again later.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        # Not a set-up fault, since a wrong clock after a boot mends itself.
        raise Outage(
            f"Python can't verify Discord's certificate ({error.certificate_error}). On macOS, run "
            "Install Certificates.command, in Python's folder under Applications. On Linux, install the "
            "package ca-certificates. Behind a proxy, set SSL_CERT_FILE to its certificate. "
            "A wrong date on this machine has the same effect."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        cause = str(error) or type(error).__name__
        raise Outage(f"Discord can't be reached ({cause}). Check the network, and try again.") from None


class Stop:
    """A stop is asked for by a signal. `loop.add_signal_handler` would miss start-up and Windows."""

    def __init__(self) -> None:
        self.asked = False
        self._listeners: list[Callable[[], object]] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask)

    def _ask(self, number: int, frame: object) -> None:
        self.asked = True
        for listener in self._listeners:
            listener()

    @contextmanager
    def calling(self, listener: Callable[[], object]) -> Iterator[None]:
        """Calls `listener` on a signal during the block, and at once if one has come already."""
        self._listeners.append(listener)
        try:
            if self.asked:
                listener()
            yield
        finally:
            self._listeners.remove(listener)
