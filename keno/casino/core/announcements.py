"""A server's news is what the casino stores for the bot to tell: the admin log, and announcements.

Each is stored with the change that it tells of, as a kind and some JSON whose keys are a record's fields.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, cast, dataclass_transform

from keno import Value
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.rules import Cents
from keno.rules.records import AdminAction
from keno.rules.settings import Kind
from keno.store import servers
from keno.store.rows import Announcement

ACTIONS: dict[str, type["Action"]] = {}  # by the name that each is stored under


def holds(kind: Kind, *, default: Any = MISSING) -> Any:
    """Returns a field of an action that the log and the export show by its kind, and not as it is stored."""
    return field(default=default, metadata={Kind: kind})


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(holds,))
class Action:
    """An action is a line of the admin log. A subclass is a frozen dataclass, whose field names are stored.

    A field with a default is one that some stored actions lack.
    """

    stored_as: ClassVar[str]
    kinds: ClassVar[dict[str, Kind]]  # by field

    def __init_subclass__(cls, stored_as: str) -> None:
        record: Any = dataclass(frozen=True, kw_only=True)(cls)
        cls.kinds = {each.name: each.metadata[Kind] for each in fields(record) if each.metadata}
        cls.stored_as, ACTIONS[stored_as] = stored_as, cls

    def log(self, transaction: Transaction, server: int, actor: int | None, target: int | None = None) -> int:
        """Adds this to the log, as done by `actor` to the player `target`, and returns its serial."""
        return transaction.log_action(server, actor, self.stored_as, target, **vars(self))


class SettingsEdited(Action, stored_as="settings"):
    before: Mapping[str, Any]  # both hold only the settings that changed
    after: Mapping[str, Any]


class ScheduleSet(Action, stored_as="schedule"):
    channel: int = holds(Kind.CHANNEL)
    before: str | None = holds(Kind.SCHEDULE, default=None)
    schedule: str = holds(Kind.SCHEDULE)


class BankrollChanged(Action, stored_as="money"):
    before: Cents = holds(Kind.AMOUNT)
    after: Cents = holds(Kind.AMOUNT)


class BankrollReset(BankrollChanged, stored_as="reset"):
    """One player's bankroll went back to the start."""


class ServerReset(Action, stored_as="reset_server"):
    after: Cents | None = holds(Kind.AMOUNT, default=None)


class SeasonEndedByAdmin(Action, stored_as="season"):
    season: int
    after: Cents | None = holds(Kind.AMOUNT, default=None)


class SeasonEndedByMonth(Action, stored_as="monthly_season"):
    season: int
    after: Cents = holds(Kind.AMOUNT)


class JackpotRaised(Action, stored_as="jackpot"):
    amount: Cents = holds(Kind.AMOUNT)
    pot: Cents = holds(Kind.AMOUNT)


class RoleListed(Action, stored_as="shop_role"):
    role: int = holds(Kind.ROLE)
    price: Cents = holds(Kind.AMOUNT)
    days: int  # 0 for good


class RoleUnlisted(Action, stored_as="shop_role_off"):
    role: int = holds(Kind.ROLE)


class Imported(Action, stored_as="import"):
    rows: int
    added: bool = False
    amount: Cents | None = holds(Kind.AMOUNT, default=None)


class Exported(Action, stored_as="export"):
    rows: int


class Refunded(Action, stored_as="refund"):
    tickets: int
    amount: Cents = holds(Kind.AMOUNT)


NO_REFUND = Refunded(tickets=0, amount=0)


# In these announcements, a player who has since deleted their data is None.
class JackpotPaid(Value):
    winners: Sequence[tuple[int | None, int, int]]  # in the announcement's channel: player, spots and hits
    share: Cents
    ways: int  # how many shares there are in all channels


class JackpotRolledOver(Value):
    pot: Cents
    odds: int  # the luck that no ticket had, as 1 in this


class SeasonEnded(Value):
    season: int
    winners: Sequence[tuple[int | None, Cents, int]]  # each player, their net winnings and their crowns


class Welcome:
    """The bot has just joined a server."""


Event = AdminAction | JackpotPaid | JackpotRolledOver | Refunded | SeasonEnded | Welcome
_EVENTS = {
    "jackpot": JackpotPaid,
    "rollover": JackpotRolledOver,
    "refund": Refunded,
    "season": SeasonEnded,
    "welcome": Welcome,
}


async def latest_actions(casino: Casino, server: int, skip: int, most: int) -> list[AdminAction]:
    return await servers.actions(casino.reader, server, skip, most)


def read_action(stored: AdminAction) -> Action:
    record, detail = ACTIONS[stored.kind], json.loads(stored.detail)
    if record is SettingsEdited and "after" not in detail:  # a row of format 1 holds only the new values
        return SettingsEdited(before={}, after=detail)
    return record(**detail)


async def due(casino: Casino) -> list[Announcement]:
    return await servers.announcements_due(casino.reader, casino.now())


async def read(casino: Casino, stored: Announcement) -> Event:
    detail = json.loads(stored.detail)
    if stored.kind == "action":
        return await servers.action(casino.reader, stored.server, detail["serial"])
    return cast(Event, _EVENTS[stored.kind](**detail))


async def tried(casino: Casino, stored: Announcement, cause: str = "", retry_in: int | None = None) -> None:
    """Removes an announcement, or puts it off. `cause` is why it was not posted, for the admins' panel."""
    async with casino.transaction(stored.server) as transaction:
        sql, now = transaction.sql, transaction.now
        if retry_in is None:
            await servers.remove_announcement(sql, stored)
        else:
            await servers.put_off_announcement(sql, stored, now + retry_in)
        # The panel does not warn of a former log channel, which is only told why it goes quiet.
        log_channel = transaction.settings(stored.server).log_channel
        if stored.channel and (stored.kind != "action" or stored.channel == log_channel):
            await servers.set_last_failure(sql, stored.server, stored.channel, cause, now)
