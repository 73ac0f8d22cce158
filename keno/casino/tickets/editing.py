"""The menus and buttons that open or change a ticket are handled here. None moves money."""

from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction

from keno.casino.core import Account, Caller, Casino, limits
from keno.casino.tickets import drafts, open_tickets
from keno.casino.tickets.drafts import Draft, HouseTicket, Waiting, house_ticket
from keno.casino.tickets.open_tickets import OpenTicket
from keno.casino.tickets.typed import BetInput, fill, with_hot_or_cold
from keno.i18n import Nn_
from keno.refusals import Caution
from keno.rules import Straight, Ways
from keno.rules.board import MAX_SPOTS
from keno.rules.money import part_of
from keno.rules.wager import Selection

Edit = Callable[[Account, Draft], Draft]


class TicketFull(Caution):
    sentence = Nn_(
        "That would make {count} number, and the most is {most}. Take some off first.",
        "That would make {count} numbers, and the most is {most}. Take some off first.",
    )
    count: int
    most: int


async def open_new(casino: Casino, caller: Caller, edit: Edit) -> OpenTicket:
    """Opens a new ticket, as `edit` fills it in."""

    def decide(account: Account) -> OpenTicket:
        limits.check_may_bet(account)
        return open_tickets.open_in_reply(account, edit(account, drafts.new(account)))

    return await casino.update(caller, decide)


async def change(casino: Casino, caller: Caller, id: str, edit: Edit) -> OpenTicket:
    """Applies `edit` to the open ticket."""

    def decide(account: Account) -> OpenTicket:
        limits.check_not_on_break(account)
        before = open_tickets.shown_as(account, id)
        draft = edit(account, before)
        if draft.waiting == Waiting.NUMBERS and draft.selection != before.selection:
            draft = replace(draft, waiting=Waiting.NOTHING)  # `/keno bet` plays only what `/keno pick` gave
        return open_tickets.show(account, draft)

    return await open_tickets.with_live_draw(casino, caller.server, await casino.update(caller, decide))


async def fill_in(casino: Casino, caller: Caller, id: str, typed: BetInput) -> OpenTicket:
    typed = await with_hot_or_cold(casino, caller, typed, lambda account: open_tickets.shown_as(account, id))
    return await change(casino, caller, id, typing(typed))


async def read(casino: Casino, caller: Caller, id: str) -> OpenTicket:
    account = await casino.read(caller)
    shown = open_tickets.show(account, open_tickets.shown_as(account, id))
    return await open_tickets.with_live_draw(casino, caller.server, shown)


async def cancel(casino: Casino, caller: Caller, id: str) -> None:
    def decide(account: Account) -> None:
        open_tickets.shown_as(account, id)
        open_tickets.discard(account)

    await casino.update(caller, decide)


# The edits. Each returns a new draft, in which only what the player changed is different.


def quick_pick(account: Account, draft: Draft) -> Draft:
    return draft.with_quick_pick(drafts.table_for(account, draft.with_selection(Straight())))


def ready_to_play(account: Account, draft: Draft) -> Draft:
    """Fills in a quick pick on the table that the player chose or last played. A newcomer gets Join's."""
    wallet = account.wallet
    if wallet.last_table:
        table = wallet.chosen_table or wallet.last_table
        return quick_pick(account, replace(draft, table=table))
    return house_pick(account, draft, house_ticket(account.settings, account.offered_tables))


def house_pick(account: Account, draft: Draft, house: HouseTicket) -> Draft:
    """Fills in the house ticket's table and a quick pick of its size, but leaves the stake."""
    size = Straight(tuple(range(1, house.spots + 1)) or draft.numbers)  # only their count is kept
    return quick_pick(account, replace(draft, selection=size, table=house.table.name if house.table else ""))


def clear(account: Account, draft: Draft) -> Draft:
    return draft.with_selection(Straight())


def remove_ways(account: Account, draft: Draft) -> Draft:
    return replace(draft, selection=Straight(draft.numbers))


def typing(typed: BetInput) -> Edit:
    return lambda account, draft: fill(account, draft, typed)


def selecting(selection: Selection) -> Edit:
    return lambda account, draft: draft.with_selection(selection, chosen=selection.numbers)


def choosing(chosen: Collection[int], among: range) -> Edit:
    """Makes `chosen` the ticket's numbers in one menu's range, and leaves its others."""

    def edit(account: Account, draft: Draft) -> Draft:
        numbers = set(draft.numbers).difference(among) | set(chosen).intersection(among)
        if len(numbers) > MAX_SPOTS:
            return draft.noting(TicketFull(count=len(numbers), most=MAX_SPOTS))
        return draft.with_numbers(numbers, drafts.table_for(account, draft))

    return edit


def grouping(numbers: Collection[int]) -> Edit:
    def edit(account: Account, draft: Draft) -> Draft:
        ways = Ways.of(draft.selection).with_group(numbers, drafts.table_for(account, draft))
        return replace(draft, selection=ways) if ways.numbers else draft

    return edit


def scaling_stake(factor: Fraction) -> Edit:
    """Multiplies the stake, as far as the limits and the bankroll allow."""

    def edit(account: Account, draft: Draft) -> Draft:
        least, most = limits.stake_limits(account, draft.draws_prepaid, draft.stakes)
        return replace(draft, stake=max(least, min(part_of(draft.stake, factor), most)), typed_amount="")

    return edit
