"""`keno play` uses the same casino as the bot, for one player and on a temporary database."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Concatenate, ParamSpec, TypeVar

from keno.casino.core import Caller, Casino
from keno.casino.tickets import BetInput, Draft, own_numbers, saved_numbers
from keno.casino.tickets.saved_numbers import MOST_SETS, SavedSet
from keno.casino.tickets.typed import fill
from keno.i18n import _
from keno.parsing.numbers import TypedNumbers
from keno.refusals import Message, Reasons
from keno.rules import DIRECT_MESSAGES, Cents, Numbers, PayTable, ServerSettings, format_numbers
from keno.store.schema import connect
from keno.terminal.console import BadAnswer

_P = ParamSpec("_P")
_T = TypeVar("_T")
_UseCase = Callable[Concatenate[Casino, Caller, _P], Coroutine[Any, Any, _T]]

_PLAYER = Caller(server=DIRECT_MESSAGES, player=1)


class LocalCasino:
    """A local casino runs the event loop only during a call, so Ctrl-C can end a question at once."""

    def __init__(self, loop: asyncio.Runner, casino: Casino) -> None:
        self._loop, self._casino, self._request_keys = loop, casino, count(1)

    def run(self, use_case: _UseCase[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Calls one of the casino's functions as a new request of the player's, and waits for it."""
        request = _PLAYER.with_key(str(next(self._request_keys)))
        return self._loop.run(use_case(self._casino, request, *args, **kwargs))

    def with_stake(self, draft: Draft, typed: str) -> Draft:
        """Returns the draft with the typed stake, and with any caution about that in its notes."""
        return fill(self.run(Casino.read), draft, BetInput(amount=typed))

    def expand(self, typed: str) -> TypedNumbers:
        return self.run(own_numbers.written_out, typed, None)

    def save_set(self, name: str, groups: Sequence[Numbers]) -> Message:
        if not any(groups):
            raise BadAnswer(_("Play some numbers first, and then save them."))
        if len(self.run(saved_numbers.show).sets) >= MOST_SETS and not self._find_set(name):
            reason = _("There is no room for another set. Use `forget` with a name from `saved` first.")
            raise BadAnswer(reason)  # the casino's own refusal names a Discord command
        news = self.run(saved_numbers.save, name=name, numbers=" / ".join(map(format_numbers, groups))).news
        assert news
        return news

    def forget_set(self, name: str) -> Message:
        if not (found := self._find_set(name)):
            raise BadAnswer(_("Nothing is saved as {name}. `saved` lists the names.", name=repr(name)))
        news = self.run(saved_numbers.forget, found.id).news
        assert news
        return news

    def _find_set(self, typed: str) -> SavedSet | None:
        sets = self.run(saved_numbers.show).sets
        name = own_numbers.find_name({each.name: each.numbers for each in sets}, typed)
        return next((each for each in sets if each.name == name), None)


@contextmanager
def open_casino(table: PayTable, bankroll: Cents) -> Iterator[LocalCasino]:
    """Opens a casino with one table. It refuses a starting bankroll that a server could not have either."""
    settings = ServerSettings(tables=(table.name,), default_table=table.name, start=bankroll)
    settings.check(reasons := Reasons(), [table.name])
    reasons.raise_if_any()
    with TemporaryDirectory(prefix="keno-") as folder, asyncio.Runner() as loop, ExitStack() as stack:
        database = loop.run(connect(str(Path(folder, "keno.db"))))
        stack.callback(lambda: loop.run(database.close()))  # or its thread would keep the process alive
        casino = loop.run(Casino.open(database, {table.name: table}, defaults=settings))
        stack.callback(lambda: loop.run(casino.close()))
        yield LocalCasino(loop, casino)
