"""The menus and buttons that change an open ticket. None of them moves money."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from keno.casino.core import limits
from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.tickets import drafts, open_tickets
from keno.casino.tickets.drafts import BetInput, Half, Picks, TicketDraft
from keno.casino.tickets.open_tickets import OpenTicket, TicketChanged, TicketClosed
from keno.i18n import N_, Nn_
from keno.parsing.numbers import check_spots, random_numbers, spots_to_fill
from keno.refusals import Caution, Refusal, Refused
from keno.rules.board import Numbers, parse_numbers, usual_spots
from keno.rules.money import part_of
from keno.rules.paytable import PayTable
from keno.rules.settings import ServerSettings
from keno.rules.wager import NO_EXTRAS


class TicketFull(Caution):
    sentence = Nn_(
        "That would make {count} number, and the most is {most}. Take some off first.",
        "That would make {count} numbers, and the most is {most}. Take some off first.",
    )
    count: int
    most: int


class NothingToFill(Caution):
    sentence = N_("Quick pick keeps the numbers that you chose. To change them all, press Clear first.")


async def _edit(
    casino: Casino, caller: Caller, id: str, change: Callable[[Account, TicketDraft], TicketDraft]
) -> OpenTicket:
    def decide(account: Account) -> OpenTicket:
        limits.check_not_on_break(account)
        draft = open_tickets.current_draft(account)
        if draft.id == id:
            return open_tickets.show(account, change(account, draft))
        account.cautions.append(TicketChanged())
        return open_tickets.show(account, draft)

    return await open_tickets.with_live_draw(casino, caller.server, await casino.update(caller, decide))


def _with_picks(draft: TicketDraft, new: Picks) -> TicketDraft:
    """`/keno bet` plays at once only the numbers that `/keno pick` gave, never those from a menu."""
    waiting = Half.NEITHER if draft.waiting == Half.NUMBERS else draft.waiting
    return replace(draft.with_picks(new), waiting=waiting)


def with_quick_pick(account: Account, draft: TicketDraft) -> TicketDraft:
    """Keeps the numbers that the player chose. It changes the others or, if there are none, adds some."""
    draft = drafts.without_side_bet(account, draft)
    table = drafts.table_for(account, replace(draft, extras=NO_EXTRAS))
    kept = tuple(number for number in draft.chosen if number in table.board.numbers)
    draft, count = replace(draft, table=table.name, chosen=kept), len(draft.numbers)
    if len(kept) < count and (draft.extras.ways or count in table.spots):
        return _with_picks(draft, drafts.shuffled(draft.picks, table.board))
    if draft.extras.ways or (missing := spots_to_fill(table.spots, len(kept)) - len(kept)) < 1:
        account.cautions.append(NothingToFill())
        return draft
    numbers = tuple(sorted([*kept, *random_numbers(table.board, missing, kept)]))
    return _with_picks(draft, Picks(numbers=numbers, chosen=kept))


async def open_quick_pick(casino: Casino, caller: Caller) -> OpenTicket:
    """A new ticket that is one press from a round."""

    def decide(account: Account) -> OpenTicket:
        limits.check_may_bet(account)
        return open_tickets.open_in_reply(account, with_quick_pick(account, drafts.new(account)))

    return await casino.update(caller, decide)


async def open_with_numbers(casino: Casino, caller: Caller, numbers: Numbers) -> OpenTicket:
    def decide(account: Account) -> OpenTicket:
        limits.check_may_bet(account)
        draft = drafts.new(account).with_picks(Picks(numbers=numbers, chosen=numbers))
        return open_tickets.open_in_reply(account, draft)

    return await casino.update(caller, decide)


async def open_on_table(casino: Casino, caller: Caller, table: str, spots: int) -> OpenTicket:
    """Makes that the player's table, and opens a quick pick on it."""

    def decide(account: Account) -> OpenTicket:
        limits.check_may_bet(account)
        typed = BetInput(table=table, numbers=f"quick {spots}")
        return open_tickets.open_in_reply(account, drafts.fill(account, drafts.new(account), typed))

    return await casino.update(caller, decide)


async def choose_numbers(
    casino: Casino, caller: Caller, id: str, among: range, chosen: Collection[int]
) -> OpenTicket:
    """Makes `chosen` the ticket's numbers in one menu's range, and leaves its others."""

    def change(account: Account, draft: TicketDraft) -> TicketDraft:
        numbers = set(draft.numbers).difference(among) | set(chosen).intersection(among)
        table = drafts.table_for(account, draft)
        if len(numbers) > max(most := drafts.most_numbers(draft.picks, table), len(draft.numbers)):
            account.cautions.append(TicketFull(count=len(numbers), most=most))
            return draft
        return _with_picks(draft, drafts.with_numbers(draft.picks, numbers, table))

    return await _edit(casino, caller, id, change)


async def group(casino: Casino, caller: Caller, id: str, numbers: Collection[int]) -> OpenTicket:
    def change(account: Account, draft: TicketDraft) -> TicketDraft:
        return _with_picks(draft, drafts.with_group(draft.picks, numbers, drafts.table_for(account, draft)))

    return await _edit(casino, caller, id, change)


async def remove_ways(casino: Casino, caller: Caller, id: str) -> OpenTicket:
    return await _edit(
        casino, caller, id, lambda account, draft: _with_picks(draft, replace(draft.picks, ways=None))
    )


async def scale_stake(casino: Casino, caller: Caller, id: str, factor: Fraction) -> OpenTicket:
    """As far as the limits and the bankroll allow."""

    def change(account: Account, draft: TicketDraft) -> TicketDraft:
        return replace(draft, stake=part_of(draft.stake, factor), amount_to_share="")

    return await _edit(casino, caller, id, change)


async def quick_pick(casino: Casino, caller: Caller, id: str) -> OpenTicket:
    return await _edit(casino, caller, id, with_quick_pick)


async def clear(casino: Casino, caller: Caller, id: str) -> OpenTicket:
    return await _edit(
        casino,
        caller,
        id,
        lambda account, draft: _with_picks(drafts.without_side_bet(account, draft), Picks()),
    )


async def fill_in(casino: Casino, caller: Caller, id: str, typed: BetInput) -> OpenTicket:
    typed = await drafts.with_hot_or_cold(casino, caller, typed, open_tickets.current_draft)

    def change(account: Account, draft: TicketDraft) -> TicketDraft:
        filled = drafts.fill(account, draft, typed)
        return filled if typed.numbers is None else _with_picks(filled, filled.picks)

    return await _edit(casino, caller, id, change)


def _draft_with_id(account: Account, id: str) -> TicketDraft:
    if (draft := open_tickets.current_draft(account)).id != id:
        raise Refused(TicketClosed())
    return draft


async def read(casino: Casino, caller: Caller, id: str) -> OpenTicket:
    account = await casino.read(caller)
    return open_tickets.show(account, _draft_with_id(account, id))


async def cancel(casino: Casino, caller: Caller, id: str) -> None:
    def decide(account: Account) -> None:
        _draft_with_id(account, id)
        drafts.discard(account)

    await casino.update(caller, decide)


@dataclass(frozen=True, kw_only=True)
class OddsPage:
    settings: ServerSettings
    table: PayTable
    spots: int
    offered: Mapping[str, PayTable]
    obstacles: tuple[Refusal, ...]  # why the player can't bet here and now, if they can't


async def odds_page(
    casino: Casino, caller: Caller, name: str | None = None, spots: int | None = None
) -> OddsPage:
    """By default the player's own table, at the size that they last played."""
    account = await casino.read(caller)
    offered = account.offered_tables
    table = drafts.read_table(offered, name) if name else drafts.offered_table(account, account.usual_table)
    if spots is None:
        last_spots = len(parse_numbers(account.wallet.last_numbers))
        spots = last_spots if last_spots in table.spots else usual_spots(table.spots)
    check_spots(spots, table.spots, board=table.board)
    return OddsPage(
        settings=account.settings,
        table=table,
        spots=spots,
        offered=offered,
        obstacles=limits.obstacles(account),
    )
