"""Buying a player's tickets of an earlier draw again: all of them, each for as many draws as before."""

import zlib
from collections import Counter
from dataclasses import dataclass, replace

from keno.casino.core import limits
from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.live import sales
from keno.casino.live.sales import LiveReceipt, PriceChanged
from keno.casino.tickets import drafts, open_tickets
from keno.casino.tickets.drafts import TicketDraft
from keno.casino.tickets.open_tickets import OpenTicket, TicketClosed
from keno.refusals import Message, Refused
from keno.rules.money import Cents
from keno.rules.server_settings import ServerSettings
from keno.rules.wager import Wager
from keno.store import tickets


@dataclass(frozen=True, kw_only=True)
class Offer:
    """Several tickets that one press would buy. Nothing has been charged for them."""

    settings: ServerSettings
    drafts: tuple[TicketDraft, ...]
    wagers: tuple[Wager, ...]  # one for each draft
    terms: int  # a checksum of the drafts, which the button holds
    bankroll: Cents
    cautions: tuple[Message, ...]

    @property
    def total(self) -> Cents:
        return sum(draft.total for draft in self.drafts)


async def show(casino: Casino, caller: Caller, draw: int, only: int | None = None) -> Offer | OpenTicket:
    """It never buys. A lone ticket, or the one at position `only`, opens so that it can be changed."""
    earlier = await _earlier_tickets(casino, caller, draw)
    chosen = earlier if only is None else earlier[only : only + 1]

    def decide(account: Account) -> Offer | OpenTicket:
        limits.check_may_bet(account)
        if len(chosen) > 1:
            return _offer(account, chosen)
        draft = chosen[0] if chosen else drafts.new(account)
        return open_tickets.open_in_reply(account, replace(draft, live_channel=caller.channel, id=caller.key))

    return await sales.once(casino, caller, decide)


async def buy(casino: Casino, caller: Caller, draw: int, terms: int) -> LiveReceipt | Offer:
    """Buys all of an offer or none of it. The caller's key should be that of the offer's message."""
    earlier = await _earlier_tickets(casino, caller, draw)

    def decide(account: Account) -> LiveReceipt | Offer:
        limits.check_may_bet(account)
        if not earlier:  # the player has deleted their data since the offer
            raise Refused(TicketClosed())
        offer = _offer(account, earlier)
        if offer.terms != terms:
            return replace(offer, cautions=offer.cautions or (PriceChanged(),))
        account.cautions.clear()  # they were shown with the offer
        return sales.sell(account, *offer.drafts)

    return await sales.once(casino, caller, decide)


async def _earlier_tickets(casino: Casino, caller: Caller, draw: int) -> list[TicketDraft]:
    """From that draw or, since one result can cover several, from the player's last one shortly before."""
    first, last = draw - 2 * MOST_DRAWS, draw + MOST_DRAWS
    held = await tickets.held(casino.reader, caller.server, caller.channel, caller.player, first, last)
    draws_of = Counter(ticket.serial for ticket in held)
    latest = max((ticket.draw for ticket in held if draw - MOST_DRAWS < ticket.draw <= draw), default=None)
    return [
        replace(drafts.draft_of(ticket.wager), rounds=draws_of[ticket.serial], live_channel=caller.channel)
        for ticket in held
        if ticket.draw == latest
    ]


def _offer(account: Account, earlier: list[TicketDraft]) -> Offer:
    offered = tuple(replace(each, table=drafts.table_for(account, each).name) for each in earlier)
    terms = [(each.numbers, each.stake, each.rounds, each.table, each.extras.text) for each in offered]
    return Offer(
        settings=account.settings,
        drafts=offered,
        wagers=tuple(each.wager_on(account.config.tables[each.table]) for each in offered),
        terms=zlib.crc32(repr(terms).encode()),
        bankroll=account.bankroll,
        cautions=tuple(dict.fromkeys(account.cautions)),
    )
