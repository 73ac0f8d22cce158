"""A request has a caller, who asks from some place under some key, and a status of what it has committed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from enum import IntEnum, auto
from typing import Self

from keno import Value
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules import DIRECT_MESSAGES
from keno.store.rows import RequestId


class ServersOnly(Refusal):
    sentence = N_("That works in a server, not in direct messages.")


class Caller(Value):
    server: int
    player: int
    key: str = ""  # a second request with the same key changes nothing
    channel: int = 0
    parent_channel: int | None = None  # of a thread
    roles: tuple[int, ...] = ()
    joined_at: int | None = None  # the server, if the front end knows
    reply_token: str = ""  # lets the front end edit its reply to this request later

    @property
    def request_id(self) -> RequestId:
        return RequestId(server=self.server, player=self.player, key=self.key)

    def with_player(self, player: int) -> Self:
        """Returns another player in the same place. The caller's roles and date are not theirs."""
        return self if player == self.player else replace(self, player=player, roles=(), joined_at=None)

    def with_key(self, key: str) -> Self:
        return replace(self, key=key)

    def require_server(self) -> None:
        """Refuses direct messages. They all share one id, so strangers must not rank or give there."""
        if self.server == DIRECT_MESSAGES:
            raise Refused(ServersOnly())


class CommitStatus(IntEnum):
    """A status is what a request has committed so far, so that a failure can say whether money moved."""

    NOTHING = auto()  # at most, a ticket was filled in
    UNKNOWN = auto()  # a commit failed without saying whether it took effect
    COMMITTED = auto()


_reported: ContextVar[set[CommitStatus]] = ContextVar("reported")


@contextmanager
def watching_commits() -> Iterator[None]:
    """Follows the casino's commits in this task, and in the tasks that it starts, during the block."""
    token = _reported.set({CommitStatus.NOTHING})
    try:
        yield
    finally:
        _reported.reset(token)


def commit_status() -> CommitStatus:
    return max(_reported.get({CommitStatus.UNKNOWN}))


def report_commit(status: CommitStatus) -> None:
    _reported.get(set()).add(status)
