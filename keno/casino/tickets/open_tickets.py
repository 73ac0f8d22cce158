"""A draft as the player sees it, and how a press on its Play or Buy button is checked against it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from keno.casino.core import limits
from keno.casino.core.account import Account
from keno.casino.core.casino import Casino
from keno.casino.tickets import drafts, own_numbers
from keno.casino.tickets.drafts import Half, TicketDraft
from keno.i18n import N_
from keno.refusals import Caution, Message, Refusal, Refused
from keno.rules.draw import commitment
from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.rules.settings import ServerSettings
from keno.rules.wager import Wager
from keno.store import live


class TicketClosed(Refusal):
    sentence = N_("That ticket is closed: it was played or cancelled. Nothing more was charged.")


class TicketChanged(Caution):
    sentence = N_("Your ticket changed after that button was shown. Nothing was staked. Here it is now.")


class SeedChanged(Caution):
    sentence = N_(
        "Your seed changed after this ticket was shown, so nothing was staked. Its new commitment is below."
    )


@dataclass(frozen=True, kw_only=True)
class OpenTicket:
    """Nothing has been charged for it."""

    draft: TicketDraft
    wager: Wager  # it may still have too few numbers to be played
    settings: ServerSettings
    offered: Mapping[str, PayTable]
    bankroll: Cents
    saved_numbers: Mapping[str, str]  # by name
    least_stake: Cents  # on each way
    most_stake: Cents
    commitment: str  # blank for a channel's first live ticket
    pairs_until: int  # while the other of `bet` and `pick` would play it at once, or else 0
    cautions: tuple[Message, ...]
    draw: int = 0  # that a live ticket would join
    closes_at: int | None = None  # that draw, if its countdown has begun
    missed_draw: int = 0  # that it was first shown for, if that has closed since

    @property
    def most_numbers(self) -> int:
        return drafts.most_numbers(self.draft.picks, self.wager.table)

    @property
    def is_complete(self) -> bool:
        try:
            drafts.check_picks(self.wager)
        except Refused:
            return False
        return True


def show(account: Account, draft: TicketDraft) -> OpenTicket:
    """Stores the draft, for the message that already shows it."""
    table, offered = drafts.table_for(account, draft), account.offered_tables
    draft = drafts.fitted(account, draft, table)
    draft = replace(draft, commitment="" if draft.live_channel else account.commitment)
    costs_more_than_typed = draft.extras.ways or (draft.extras.multiplier and draft.waiting == Half.NUMBERS)
    if draft.live_channel or costs_more_than_typed:  # only its button pays for it, so it waits for no command
        draft = replace(draft, waiting=Half.NEITHER)
    draft = drafts.store(account, drafts.within_limits(account, draft))
    pairs = draft.waiting and drafts.is_recent(account, draft) and draft.rounds == 1  # a run needs a press
    least, most = limits.stake_limits(account, draft.times_paid, draft.extras.stakes)
    return OpenTicket(
        draft=draft,
        wager=draft.wager_on(table),
        settings=account.settings,
        offered=drafts.on_standard_board(offered) if draft.needs_standard_board else offered,
        bankroll=account.bankroll,
        saved_numbers=own_numbers.saved(account),
        least_stake=least,
        most_stake=most,
        commitment=draft.commitment,
        pairs_until=draft.opened_at + drafts.PAIRING_TIME if pairs else 0,
        cautions=tuple(dict.fromkeys(account.cautions)),
    )


def open_in_reply(account: Account, draft: TicketDraft, waiting: Half = Half.NEITHER) -> OpenTicket:
    """Stores the draft, for a new message in reply to this request."""
    token = account.caller.reply_token
    return show(account, replace(draft, waiting=waiting, opened_at=account.now, reply_token=token))


async def with_live_draw(casino: Casino, server: int, ticket: OpenTicket) -> OpenTicket:
    """A live ticket shows the number, deadline and commitment of the draw that it would join."""
    if not ticket.draft.live_channel:
        return ticket
    channel = await live.find_channel(casino.reader, server, ticket.draft.live_channel)
    for draw in await live.draws_taking_tickets(casino.reader, channel, casino.now()):
        return replace(ticket, draw=draw.number, closes_at=draw.closes_at, commitment=commitment(draw.seed))
    return replace(ticket, draw=channel.last_committed + 1)


def current_draft(account: Account) -> TicketDraft:
    if not (draft := drafts.stored(account)):
        raise Refused(TicketClosed())
    return draft


def seed_has_changed(account: Account, draft: TicketDraft) -> bool:
    return draft.commitment not in ("", account.commitment)


def take_agreed(
    account: Account, id: str, revision: int, live_channel: int | None
) -> TicketDraft | OpenTicket:
    """Takes the draft that a press agreed to out of the wallet. If it has changed, it is shown again."""
    draft = current_draft(account)
    limits.check_may_bet(account)
    if (draft.id, draft.revision, draft.live_channel) != (id, revision, live_channel):
        account.cautions.append(TicketChanged())
    elif seed_has_changed(account, draft):
        account.cautions.append(SeedChanged())
    if draft.live_channel and live_channel:  # only the channel of the press was checked, so it moves there
        draft = replace(draft, live_channel=live_channel)
    draft = replace(draft, table=drafts.table_for(account, draft).name)
    if account.cautions:
        return show(account, draft)
    drafts.discard(account)
    return draft


def request_key(id: str) -> str:
    """Two taps are two interactions, so the key of Play or Buy is the ticket that it was shown for."""
    return f"t{id}"
