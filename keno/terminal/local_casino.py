"""A casino for one player, on a temporary database."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from keno.casino.core import limits
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.instant import play
from keno.casino.instant.play import Receipt
from keno.casino.players import history
from keno.casino.players.history import Balance, Stats
from keno.casino.tickets import own_numbers, saved_numbers
from keno.casino.tickets.drafts import Draft
from keno.casino.tickets.saved_numbers import MOST_SETS, SavedSet
from keno.i18n import N_
from keno.parsing.numbers import TypedNumbers
from keno.refusals import Message, Reasons, Refusal, Refused
from keno.rules.board import Board, Numbers, format_numbers
from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.rules.records import DIRECT_MESSAGES
from keno.rules.settings import ServerSettings
from keno.store.schema import connect

_PLAYER = Caller(server=DIRECT_MESSAGES, player=1)


class NothingToSave(Refusal):
    sentence = N_("Play some numbers first, and then save them.")


class NoRoomForASet(Refusal):
    sentence = N_("There is no room for another set. Use `forget` with a name from `saved` first.")


class NoSuchSet(Refusal):
    sentence = N_("Nothing is saved as {name}. `saved` lists the names.")
    name: str


class LocalCasino:
    """Runs the event loop only during a call, so a prompt is a plain read that Ctrl-C can end."""

    def __init__(self, loop: asyncio.Runner, casino: Casino, board: Board) -> None:
        self._board = board
        self._run, self._casino, self._request_keys = loop.run, casino, count(1)

    def balance(self) -> Balance:
        return self._run(history.balance(self._casino, _PLAYER))

    def stats(self) -> Stats:
        return self._run(history.stats(self._casino, _PLAYER))

    def read_stake(self, typed: str, stakes: int = 1) -> tuple[Cents, list[Message]]:
        """The stake of a ticket that pays it `stakes` times, and any cautions about it."""
        account = self._run(self._casino.read(_PLAYER))
        return limits.read_stake(account, typed, stakes=stakes)

    def check_affordable(self, stakes: int) -> None:
        """Refuses a ticket for which no stake would do."""
        self.read_stake("min", stakes)

    def expand(self, typed: TypedNumbers) -> TypedNumbers:
        """Returns the numbers that a name, `hot 5` or `cold 5` stands for, or else `typed`."""
        expanding = own_numbers.expand_hot_or_cold(
            self._casino, _PLAYER, typed, board=self._board, live=False
        )
        typed = TypedNumbers(self._run(expanding).numbers)
        return own_numbers.resolve(self._run(self._casino.read(_PLAYER)), typed)

    def saved_sets(self) -> Sequence[SavedSet]:
        return self._run(saved_numbers.show(self._casino, _PLAYER)).sets

    def save_set(self, name: str, groups: Sequence[Numbers]) -> Message:
        if not any(groups):
            raise Refused(NothingToSave())
        if len(self.saved_sets()) >= MOST_SETS and not self._find_set(name):
            raise Refused(NoRoomForASet())  # the casino's own refusal names a Discord command
        numbers = " / ".join(map(format_numbers, groups))
        saved = self._run(saved_numbers.save(self._casino, self._new_request(), name=name, numbers=numbers))
        assert saved.news
        return saved.news

    def forget_set(self, name: str) -> Message:
        if not (found := self._find_set(name)):
            raise Refused(NoSuchSet(name=name))
        left = self._run(saved_numbers.forget(self._casino, self._new_request(), found.id))
        assert left.news
        return left.news

    def _find_set(self, typed: str) -> SavedSet | None:
        sets = self.saved_sets()
        name = own_numbers.find_name({each.name: each.numbers for each in sets}, typed)
        return next((each for each in sets if each.name == name), None)

    def play(self, draft: Draft) -> Receipt:
        result = self._run(play.play_draft(self._casino, self._new_request(), draft))
        assert isinstance(result, Receipt)
        return result

    def _new_request(self) -> Caller:
        return _PLAYER.with_key(str(next(self._request_keys)))


def settings_for(table: PayTable, bankroll: Cents | None) -> ServerSettings:
    """Refuses a starting bankroll that a server could not have either."""
    settings, reasons = ServerSettings(tables=(table.name,), default_table=table.name), Reasons()
    if bankroll is not None:
        settings = replace(settings, start=bankroll)
    settings.check(reasons, [table.name])
    reasons.raise_if_any()
    return settings


@contextmanager
def open_casino(table: PayTable, settings: ServerSettings) -> Iterator[LocalCasino]:
    with TemporaryDirectory(prefix="keno-") as folder, asyncio.Runner() as loop:
        database = loop.run(connect(str(Path(folder, "keno.db"))))
        try:
            casino = loop.run(Casino.open(database, {table.name: table}, defaults=settings))
        except BaseException:  # Ctrl-C included: an open database's thread would keep the process alive
            loop.run(database.close())
            raise
        try:
            yield LocalCasino(loop, casino, table.board)
        finally:
            loop.run(casino.close())
