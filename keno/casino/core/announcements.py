"""What the casino has stored for the bot to post, such as a jackpot or an admin's action."""

import json
from dataclasses import dataclass

from keno.casino.core.casino import Casino
from keno.rules.board import Catch
from keno.rules.money import Cents
from keno.rules.records import AdminAction
from keno.rules.settings import ServerSettings
from keno.store import servers
from keno.store.rows import Announcement


@dataclass(frozen=True, kw_only=True)
class JackpotWinner:
    player: int | None  # None once they have deleted their data
    catch: Catch


@dataclass(frozen=True, kw_only=True)
class JackpotPaid:
    winners: list[JackpotWinner]  # those who played in the announcement's channel
    share: Cents
    shares: int


@dataclass(frozen=True, kw_only=True)
class JackpotRolledOver:
    pot: Cents
    odds: int  # the luck that no ticket had, as 1 in this


@dataclass(frozen=True, kw_only=True)
class Refunded:
    tickets: int = 0
    amount: Cents = 0


@dataclass(frozen=True, kw_only=True)
class SeasonWinner:
    player: int | None
    net: Cents


@dataclass(frozen=True, kw_only=True)
class SeasonEnded:
    season: int
    winners: list[SeasonWinner]
    last_champion: int | None = None


Event = AdminAction | JackpotPaid | JackpotRolledOver | Refunded | SeasonEnded


@dataclass(frozen=True, kw_only=True)
class News:
    settings: ServerSettings
    event: Event


async def due(casino: Casino) -> list[Announcement]:
    return await servers.announcements_due(casino.reader, casino.now())


async def read(casino: Casino, stored: Announcement) -> News:
    detail = json.loads(stored.detail)
    event: Event
    match stored.kind:
        case "jackpot":
            winners = [
                JackpotWinner(player=player, catch=Catch(spots=spots, hits=hits))
                for player, spots, hits in detail["winners"]
            ]
            event = JackpotPaid(winners=winners, share=detail["share"], shares=detail["ways"])
        case "rollover":
            event = JackpotRolledOver(**detail)
        case "refund":
            event = Refunded(**detail)
        case "season":
            event = SeasonEnded(
                season=detail["season"],
                winners=[SeasonWinner(player=player, net=net) for player, net in detail["winners"]],
                last_champion=next((player for player, _net in detail["outgoing"]), None),
            )
        case _:
            event = await servers.action(casino.reader, stored.server, detail["serial"])
    return News(settings=await casino.settings(stored.server), event=event)


async def tried(casino: Casino, stored: Announcement, trouble: str = "", retry_in: int | None = None) -> None:
    """Removes an announcement, or puts it off. `trouble` is why it was not posted, for the admins' panel."""
    async with casino.transaction(stored.server) as transaction:
        sql, now = transaction.sql, transaction.now
        if retry_in is None:
            await servers.remove_announcement(sql, stored)
        else:
            await servers.put_off_announcement(sql, stored, now + retry_in)
        if stored.channel:
            await servers.set_trouble(sql, stored.server, stored.channel, trouble, now)


async def note_role_trouble(casino: Casino, server: int, trouble: str) -> None:
    """Stores why the champion did not get their role. It is under no channel, so that no post clears it."""
    async with casino.transaction(server) as transaction:
        await servers.set_trouble(transaction.sql, server, 0, trouble, transaction.now)
