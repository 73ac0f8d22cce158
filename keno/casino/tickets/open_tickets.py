"""A wallet holds one open ticket: a draft that one message shows. Opening another closes it."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace

from keno import Value
from keno.casino.core import Account, Casino, limits
from keno.casino.tickets import drafts
from keno.casino.tickets.drafts import Draft, Ready, Review, Waiting
from keno.casino.tickets.typed import BetInput
from keno.i18n import N_
from keno.refusals import Caution, Message, Refusal, Refused
from keno.rules import MINUTE, Cents, PayTable, ServerSettings, Wager, commitment
from keno.store import live

PAIRING_TIME = 5 * MINUTE  # within which `bet` and `pick` together play a round with no press on Play
_STORED = {"numbers", "extras", *(each.name for each in fields(Draft))} - {"selection", "multiplier", "notes"}


class TicketClosed(Refusal):
    sentence = N_("That ticket is closed: it was played, cancelled or replaced. Nothing more was charged.")


class TicketChanged(Caution):
    sentence = N_("Your ticket changed after that button was shown. Nothing was staked. Here it is now.")


class SeedChanged(Caution):
    sentence = N_(
        "Your seed changed after this ticket was shown, so nothing was staked. Its new commitment is below."
    )


class NumbersTakenOff(Caution):
    sentence = N_("This table's board stops at {balls}, so the numbers above that were taken off.")
    balls: int


class MultiplierTakenOff(Caution):
    sentence = N_("The multiplier of your earlier ticket was taken off. To add it again, press More.")


class OpenTicket(Value):
    """An open ticket holds all that its screen shows. Nothing has been charged for it."""

    draft: Draft
    wager: Wager
    is_complete: bool  # it has the numbers and ways that its table takes
    stake_faults: Sequence[Refusal]
    cautions: tuple[Message, ...]
    settings: ServerSettings
    offered: Mapping[str, PayTable]
    bankroll: Cents
    theme: str
    saved_numbers: Mapping[str, str]  # by name
    least_stake: Cents  # on each way
    most_stake: Cents
    commitment: str  # blank for a channel's first live ticket
    pairs_until: int  # while the other of `bet` and `pick` would play it at once, or else 0
    closed_ticket_token: str = ""  # the reply token of the ticket that this one replaced
    draw: int = 0  # that a live ticket would join
    closes_at: int | None = None  # that draw, if its countdown has begun
    missed_draw: int = 0  # that it was first shown for, if that has closed since


def stored(account: Account) -> Draft | None:
    if not account.wallet.draft:
        return None
    values = json.loads(account.wallet.draft)
    return Draft.from_stored(**values | {"chosen": tuple(values.get("chosen", ()))})


def shown_as(account: Account, id: str) -> Draft:
    """Returns the draft of the message whose controls have that id, unless its ticket has been closed."""
    if not (draft := stored(account)) or draft.id != id:
        raise Refused(TicketClosed())
    return draft


def discard(account: Account) -> str:
    """Removes the stored draft, and returns its reply token so that the front end can close its message."""
    draft, account.wallet.draft = stored(account), ""
    return draft.reply_token if draft else ""


def is_recent(account: Account, draft: Draft) -> bool:
    return account.now <= draft.opened_at + PAIRING_TIME


def start_afresh(account: Account, live_channel: int | None) -> Draft:
    """Returns a new draft for a command, on any table that the player has just chosen on their ticket."""
    draft = drafts.new(account, live_channel)
    if (shown := stored(account)) and shown.table_sticks and is_recent(account, shown):
        return replace(draft, table=shown.table, table_sticks=True)
    return draft


def resume(account: Account, typed: BetInput, live_channel: int | None) -> Draft:
    """Returns the draft that a command fills in. With no numbers typed, it is that of the open ticket.

    A ticket that was left long ago lends only its stake and numbers, so nobody pays for what they forgot.
    """
    if typed.numbers is not None:
        return start_afresh(account, live_channel)
    draft = stored(account)
    if draft and not is_recent(account, draft):
        notes = [MultiplierTakenOff()] if draft.multiplier and typed.multiplier is None else []
        if draft.selection.needs_confirming and typed.amount is not None and typed.ways is None:
            draft = drafts.new(account)
        plain = replace(draft, table="", table_sticks=False, multiplier=False, rounds=1, stop_on_win=False)
        draft = plain.noting(*notes)
    draft = draft or drafts.new(account)
    if not (draft.table_sticks or live_channel):  # the commands keep their own default after Play or Join
        draft = replace(draft, table="")
    if draft.live_channel == live_channel:
        return draft
    return replace(draft, live_channel=live_channel, rounds=1, stop_on_win=False)


def show(account: Account, draft: Draft) -> OpenTicket:
    """Stores the draft, for the message that already shows it."""
    table = drafts.table_for(account, draft)
    if draft.numbers:  # which may be from a table with another board, or other sizes of way
        on_board = [number for number in draft.numbers if number in table.board.numbers]
        taken_off = [NumbersTakenOff(balls=table.board.balls)] if len(on_board) < draft.spots else []
        draft = draft.with_numbers(on_board, table).noting(*taken_off)
    reviewed = drafts.review(account, draft)
    if draft.table in ("", account.usual_table) and account.usual_table not in account.offered_tables:
        account.wallet.chosen_table = drafts.offered_table(account).name  # so that they are told only once
    draft = _store(account, reviewed)
    pairs = draft.waiting and is_recent(account, draft) and draft.rounds == 1  # a run needs a press
    least, most = limits.stake_limits(account, draft.draws_prepaid, draft.stakes)
    offered = account.offered_tables
    return OpenTicket(
        draft=draft,
        wager=reviewed.wager,
        is_complete=not reviewed.selection_faults,
        stake_faults=reviewed.stake_faults,
        cautions=(*reviewed.changes, *draft.notes),
        settings=account.settings,
        offered=drafts.on_standard_board(offered) if draft.needs_standard_board else offered,
        bankroll=account.bankroll,
        theme=account.wallet.theme,
        saved_numbers=account.wallet.saved_sets,
        least_stake=least,
        most_stake=most,
        commitment=draft.commitment,
        pairs_until=draft.opened_at + PAIRING_TIME if pairs else 0,
    )


def _store(account: Account, reviewed: Review) -> Draft:
    draft = reviewed.draft
    draft = replace(
        draft,
        commitment="" if draft.live_channel else account.commitment,
        waiting=draft.waiting if _may_wait(reviewed) else Waiting.NOTHING,
        typed_amount="" if draft.stakes else draft.typed_amount,  # a stake that has been priced stays
    )
    if (before := stored(account)) and before != draft:
        draft = replace(draft, revision=before.revision + 1)
    account.wallet.draft = json.dumps({name: getattr(draft, name) for name in sorted(_STORED)})
    return draft


def _may_wait(reviewed: Review) -> bool:
    """Says whether the other of `bet` and `pick` may play the draft. If not, only its button pays for it."""
    draft = reviewed.draft
    if draft.live_channel or draft.selection.needs_confirming:
        return False
    if draft.waiting == Waiting.STAKE:
        # Under a side bet, the ticket may name another table than the one that numbers would play on.
        return not reviewed.stake_faults and draft.table == reviewed.wager.table.name
    return not (reviewed.selection_faults or draft.multiplier)  # which would double the amount that is typed


def open_in_reply(
    account: Account, draft: Draft, waiting: str = Waiting.NOTHING, opened_at: int = 0
) -> OpenTicket:
    """Stores the draft for a new message, whose id is its own so that no earlier control can touch it."""
    closed_ticket_token = discard(account)
    draft = replace(
        draft,
        id=secrets.token_hex(8),
        waiting=waiting,
        opened_at=opened_at or account.now,
        reply_token=account.caller.reply_token,
    )
    return replace(show(account, draft), closed_ticket_token=closed_ticket_token)


def ready_or_opened(account: Account, draft: Draft, waiting: str = Waiting.NOTHING) -> Ready | OpenTicket:
    """Reviews a bet that was asked for whole. Faults refuse it, and changes open it as a ticket."""
    reviewed = drafts.review(account, draft)
    return open_in_reply(account, draft, waiting) if reviewed.changes else drafts.require_ready(reviewed)


async def with_live_draw(casino: Casino, server: int, ticket: OpenTicket) -> OpenTicket:
    """Adds to a live ticket the number, deadline and commitment of the draw that it would join."""
    if not ticket.draft.live_channel:
        return ticket
    channel = await live.find_channel(casino.reader, server, ticket.draft.live_channel)
    for draw in await live.draws_taking_tickets(casino.reader, channel, casino.now()):
        return replace(ticket, draw=draw.number, closes_at=draw.closes_at, commitment=commitment(draw.seed))
    return replace(ticket, draw=channel.last_committed + 1)


def seed_has_changed(account: Account, draft: Draft) -> bool:
    return draft.commitment not in ("", account.commitment)


def take_agreed(
    account: Account, id: str, revision: int, live_channel: int | None, up_to: Cents = 0
) -> Ready | OpenTicket:
    """Takes the draft that a press agreed to out of the wallet, or shows why it can't be paid for.

    A run that costs more than the bankroll is agreed to only `up_to` the bankroll that its button showed.
    """
    draft = shown_as(account, id)
    limits.check_may_bet(account)
    if (draft.revision, draft.live_channel) != (revision, live_channel) or 0 < up_to < account.bankroll:
        if draft.live_channel and live_channel:
            draft = replace(draft, live_channel=live_channel)  # only the channel of the press was checked
        return show(account, draft.noting(TicketChanged()))
    if seed_has_changed(account, draft):
        return show(account, draft.noting(SeedChanged()))
    if not isinstance(reviewed := drafts.review(account, draft), Ready):
        return show(account, draft)
    discard(account)
    return reviewed


def request_key(id: str) -> str:
    """Two taps are two interactions, so the key of Play or Buy is the ticket that it was shown for."""
    return f"t{id}"
