"""A channel has a queue of committed draws, and tickets that are sold for them."""

from collections import Counter, defaultdict
from copy import copy
from typing import Self

from keno.casino.core import Caller, Transaction
from keno.casino.core.limits import MOST_DRAWS
from keno.i18n import current_language
from keno.rules import Wager
from keno.rules.calendar import next_scheduled
from keno.rules.records import LiveTicket
from keno.store import live
from keno.store.rows import Channel, DrawState, LiveDraw

LOBBY_EDIT_DELAY = 5  # seconds for which the changes to a lobby are gathered into one edit


class LiveChannel:
    """A live channel is a channel's row and its coming draws, while one transaction works on them."""

    def __init__(
        self, transaction: Transaction, row: Channel, taking_tickets: list[LiveDraw], settled: LiveDraw | None
    ) -> None:
        self.row, self._transaction, self._draws = row, transaction, taking_tickets
        self._stored_row, self._stored_draws = copy(row), [*map(copy, taking_tickets)]
        self._last_settled = settled

    @classmethod
    async def load(cls, transaction: Transaction, server: int, id: int) -> Self:
        sql = transaction.sql
        row = await live.find_channel(sql, server, id)
        taking_tickets = await live.draws_taking_tickets(sql, row, transaction.now)
        return cls(transaction, row, taking_tickets, await live.find_draw(sql, server, id, row.last_settled))

    def draw_awaited_at(self, moment: int) -> int:
        """Returns the last draw to be settled if that happened after `moment`, or else the next."""
        settled_since = self._last_settled and (self._last_settled.closed_at or 0) > moment
        return self.row.last_settled if settled_since else self.row.last_settled + 1

    def upcoming_draws(self) -> list[LiveDraw]:
        """Returns as many draws as one ticket can be bought for. Each has a seed, and so a commitment."""
        row, new_seed = self.row, self._transaction.config.new_seed
        while len(self._draws) < MOST_DRAWS:
            row.last_committed += 1
            self._draws.append(LiveDraw(row.server, row.id, row.last_committed, new_seed()))
        return self._draws

    def start_countdown(self, draw: LiveDraw) -> int:
        """Opens the draw, and returns when it closes."""
        settings, now = self._transaction.settings(self.row.server), self._transaction.now
        if self.row.schedule:
            draw.closes_at = next_scheduled(self.row.schedule, now, settings.zone)
        else:
            draw.closes_at = now + settings.lobby_seconds
        draw.state = DrawState.OPEN
        return draw.closes_at

    def open_lobby(self, draw: LiveDraw) -> int:
        """Gives the draw a lobby and a whole countdown, unless it has them, and returns when it closes."""
        if draw.has_lobby and draw.closes_at:
            return draw.closes_at
        draw.has_lobby = 1
        draw.language, server = current_language.get().code, self._transaction.servers[draw.server]
        server.language = server.language or draw.language
        return self.start_countdown(draw)

    async def save(self) -> None:
        changed = [draw for draw in self._draws if draw not in self._stored_draws]
        await live.save_draws(self._transaction.sql, changed)
        if self.row != self._stored_row:
            await live.save_channel(self._transaction.sql, self.row)


class TicketSales:
    """Ticket sales are the channels in which one batch of requests buys, and the tickets that it has sold."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._channels: dict[tuple[int, int], LiveChannel] = {}
        self._held: Counter[tuple[int | None, int, int]] = Counter()  # by player, channel and draw
        self._undrawn = defaultdict[tuple[int, int | None], list[Wager]](list)  # by server and player
        self._sold: list[LiveTicket] = []

    @classmethod
    async def load(cls, transaction: Transaction, callers: list[Caller]) -> Self:
        sales = cls(transaction)
        for server, channel in {(caller.server, caller.channel) for caller in callers}:
            sales._channels[server, channel] = await LiveChannel.load(transaction, server, channel)
        for server in {caller.server for caller in callers}:
            players = {caller.player for caller in callers if caller.server == server}
            sales._count(await live.undrawn_tickets(transaction.sql, server, players))
        return sales

    def channel_of(self, caller: Caller) -> LiveChannel:
        return self._channels[caller.server, caller.channel]

    def tickets_held(self, caller: Caller, draw: int) -> int:
        return self._held[caller.player, caller.channel, draw]

    def undrawn(self, caller: Caller) -> list[Wager]:
        """Returns the player's undrawn wagers in the whole server, each once for each of its draws."""
        return self._undrawn[caller.server, caller.player]

    def add(self, sold: list[LiveTicket]) -> None:
        self._sold += sold
        self._count(sold)

    def _count(self, held: list[LiveTicket]) -> None:
        for ticket in held:
            self._held[ticket.player, ticket.channel, ticket.draw] += 1
            self._undrawn[ticket.server, ticket.player].append(ticket.wager)

    async def save(self) -> None:
        await live.save_tickets(self._transaction.sql, self._sold)
        for channel in self._channels.values():
            await channel.save()


def mark_lobby_outdated(draw: LiveDraw, now: int) -> None:
    if draw.has_lobby and draw.lobby_due_at is None:
        draw.lobby_due_at = now + LOBBY_EDIT_DELAY if draw.lobby_message else now
