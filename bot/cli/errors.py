"""Turns each fault that a host can mend into one message and an exit code."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import typer

FAILED = 1  # trying again may work
MISCONFIGURED = 78  # EX_CONFIG: no restart mends it, so systemd is told not to try


class SetupFault(Exception):
    """The message says what the host has to change."""


class Outage(Exception):
    """Something that the bot needs is out of reach for now."""


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    message: str
    exit_code: int


def diagnose(error: Exception) -> Diagnosis | None:
    """None for a bug, which keeps its traceback."""
    from keno.locales import BadCatalogue
    from keno.maintenance.locations import Declined
    from keno.rules.paytable import BadTable
    from keno.store.database import OutcomeUnknown, StoreError, Unavailable

    match error:
        case Unavailable() | OutcomeUnknown():
            message = f"The database is locked, full or out of reach. {str(error).rstrip('.')}."
            return Diagnosis(message=message, exit_code=FAILED)
        case BadTable():
            message = f"A pay table can't be used. {error}. Mend the file or remove it."
            return Diagnosis(message=message, exit_code=MISCONFIGURED)
        case BadCatalogue():
            message = f"A translation can't be used. {error}. Mend the file or remove it."
            return Diagnosis(message=message, exit_code=MISCONFIGURED)
        case SetupFault() | StoreError():
            return Diagnosis(message=str(error), exit_code=MISCONFIGURED)
        case Outage() | Declined() | OSError():
            return Diagnosis(message=str(error), exit_code=FAILED)
    return None


@contextmanager
def exiting_on_faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not (found := diagnose(error)):
            raise
        typer.echo(f"keno-bot: {found.message}", err=True)
        raise SystemExit(found.exit_code) from None


class Stop:
    """Uses `signal.signal`, since Windows has no `loop.add_signal_handler` and start-up has no loop."""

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
