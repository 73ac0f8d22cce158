"""What a round or a run came to, as it is first shown or as it is read back."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from keno.casino.core import limits
from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.limits import OutOfMoney
from keno.casino.tickets import drafts, open_tickets
from keno.casino.tickets.drafts import BetInput, Half, TicketDraft, draft_of
from keno.casino.tickets.open_tickets import OpenTicket, SeedChanged, TicketClosed
from keno.i18n import N_
from keno.refusals import Caution, Message, Refusal, Refused
from keno.rules.calendar import MINUTE
from keno.rules.draw import InstantOrigin, commitment, make_draw
from keno.rules.money import Cents
from keno.rules.records import Reason, Round
from keno.rules.settings import ServerSettings
from keno.rules.wager import NO_EXTRAS, Wager
from keno.store import ledger
from keno.store.rows import Request


class RoundGone(Refusal):
    sentence = N_("That round is no longer on record.")


@dataclass(frozen=True, kw_only=True, slots=True)
class Receipt:
    settings: ServerSettings
    rounds: tuple[Round, ...]
    bankroll: Cents
    commitment: str
    key: str = ""
    rounds_asked: int = 1
    stop_on_win: bool = False
    cautions: tuple[Message, ...] = ()
    out_of_money: OutOfMoney | None = None
    closed_ticket_token: str = ""  # the reply token of an open ticket that this play used up
    table_to_try: str | None = None
    repeat: bool = False  # the request had been carried out before

    @property
    def wager(self) -> Wager:
        return self.rounds[0].wager

    @property
    def at(self) -> int:
        return self.rounds[0].at

    @property
    def staked(self) -> Cents:
        return self.wager.total * len(self.rounds)

    @property
    def won(self) -> Cents:
        return sum(played.outcome.prize for played in self.rounds)

    @property
    def best(self) -> Round:
        return max(self.rounds, key=lambda played: (played.outcome.prize, played.outcome.hits))

    @property
    def bankrolls(self) -> list[Cents]:
        """Before the first round, and after each."""
        amounts = [self.bankroll + self.staked - self.won]
        for played in self.rounds:
            amounts.append(amounts[-1] - played.wager.total + played.outcome.prize)
        return amounts


async def receipt_of_round(casino: Casino, caller: Caller, number: int) -> Receipt:
    return await _read_back(casino, caller, range(number, number + 1))


async def receipt_of_request(casino: Casino, request: Request) -> Receipt:
    return replace(
        await _read_back(casino, Caller(server=request.server, player=request.player), request.rounds),
        key=request.key,
        rounds_asked=request.rounds_asked,
        stop_on_win=bool(request.stop_on_win),
        bankroll=request.bankroll,
    )


async def _read_back(casino: Casino, caller: Caller, numbers: range) -> Receipt:
    account = await casino.read(caller)
    if not (
        rounds := await ledger.rounds(casino.reader, caller.server, caller.player, numbers[0], numbers[-1])
    ):
        raise Refused(RoundGone())
    seeds = await ledger.revealed_seeds(casino.reader, rounds[0])
    return Receipt(
        settings=account.settings,
        rounds=tuple(rounds),
        bankroll=account.bankroll,
        commitment=commitment(seeds.server_seed) if seeds else account.commitment,
    )


async def draft_played(casino: Casino, caller: Caller) -> TicketDraft | None:
    """What was played under the caller's key, if that is still on record."""
    if request := await ledger.request(casino.reader, caller.request_id):
        first = request.first_round
        for played in await ledger.rounds(casino.reader, caller.server, caller.player, first, first):
            draft = draft_of(played.wager)
            return replace(draft, rounds=request.rounds_asked, stop_on_win=bool(request.stop_on_win))
    return None


DOUBLE_TAP = MINUTE  # a second press later than this asks for another round
_HARSH_TABLE = "classic"
_STAKES_BEHIND = 5  # a player who has lost this many there is offered a table on which money lasts longer


class WaitedTooLong(Caution):
    sentence = N_("More than five minutes have passed, so nothing was staked. Press Play if this is right.")


class ButtonUsed(Caution):
    sentence = N_("A result can be played again only once, so nothing was staked. Here is a fresh ticket.")


class NotYourRound(Caution):
    sentence = N_("Those were someone else's numbers. Here they are on a ticket of your own.")


async def bet(casino: Casino, caller: Caller, typed: BetInput) -> Receipt | OpenTicket:
    """Plays if numbers came with the amount or are waiting. Otherwise the stake waits on a ticket."""
    typed = await drafts.with_hot_or_cold(casino, caller, typed, drafts.new)

    def decide(account: Account) -> Receipt | OpenTicket:
        limits.check_may_bet(account)
        draft = drafts.new(account)
        if typed.numbers is None:
            draft = drafts.resume_for_amount(account, typed)
            if draft.waiting != Half.NUMBERS or draft.live_channel:
                draft = drafts.as_one_round(draft)
        return _play_or_open(account, draft, typed, Half.NEITHER if typed.amount is None else Half.STAKE)

    return await _once(casino, caller, decide)


async def pick(casino: Casino, caller: Caller, numbers: str | None = None) -> Receipt | OpenTicket:
    """Plays if a stake is waiting. Otherwise the numbers, if any, wait on a ticket."""
    typed = await drafts.with_hot_or_cold(casino, caller, BetInput(numbers=numbers), drafts.resume)

    def decide(account: Account) -> Receipt | OpenTicket:
        limits.check_may_bet(account)
        draft = drafts.resume(account)
        if numbers is None:
            return open_tickets.show(account, replace(draft, reply_token=caller.reply_token))
        if not draft.waiting and not draft.live_channel:  # its rounds came from an earlier result
            draft = drafts.as_one_round(draft)
        return _play_or_open(account, draft, typed, Half.NUMBERS)

    return await _once(casino, caller, decide)


def _play_or_open(
    account: Account, before: TicketDraft, typed: BetInput, given: Half
) -> Receipt | OpenTicket:
    draft = drafts.fill(account, before, typed)
    typed_whole = typed.amount is not None and typed.numbers is not None
    has_both_halves = {before.waiting, given} == {Half.STAKE, Half.NUMBERS}
    paired = has_both_halves and draft.rounds == 1 and not draft.live_channel
    if paired and not drafts.is_recent(account, before):
        account.cautions.append(WaitedTooLong())
    elif paired and open_tickets.seed_has_changed(account, before):
        account.cautions.append(SeedChanged())
    elif (typed_whole or paired) and not drafts.must_open(account, draft):
        return _play(account, draft, closed_ticket_token=drafts.discard(account))
    return open_tickets.open_in_reply(account, draft, given)


async def press_play(casino: Casino, caller: Caller, id: str, revision: int) -> Receipt | OpenTicket:
    def decide(account: Account) -> Receipt | OpenTicket:
        agreed = open_tickets.take_agreed(account, id, revision, live_channel=None)
        return agreed if isinstance(agreed, OpenTicket) else _play(account, agreed)

    return await _once(casino, caller.with_key(open_tickets.request_key(id)), decide)


async def again(
    casino: Casino, caller: Caller, owner: int, key: str, *, new_numbers: bool
) -> Receipt | OpenTicket:
    """Plays once more what `owner` played in the request `key`. Each result's buttons can do so once."""
    earlier = await draft_played(casino, replace(caller, player=owner, key=key))
    if owner != caller.player or not earlier:
        return await _reopen(casino, caller, owner, earlier, ButtonUsed())

    def decide(account: Account) -> Receipt | OpenTicket:
        limits.check_may_bet(account)
        table = drafts.table_for(account, earlier)
        draft = replace(earlier, table=table.name, id=caller.key)
        if drafts.table_is_gone(account):
            return open_tickets.open_in_reply(account, draft)
        if new_numbers:
            draft = draft.with_picks(drafts.shuffled(draft.picks, table.board))
        return _play(account, draft)

    result = await _once(casino, caller.with_key(_key_after(key)), decide)
    if isinstance(result, Receipt) and result.repeat and casino.now() > result.at + DOUBLE_TAP:
        return await _reopen(casino, caller, owner, earlier, ButtonUsed())
    return result


def _key_after(key: str) -> str:
    """`123`, then `123+1`, then `123+2`."""
    root, _, count = key.partition("+")
    return f"{root}+{int(count or 0) + 1}"


async def change(casino: Casino, caller: Caller, owner: int, key: str) -> OpenTicket:
    earlier = await draft_played(casino, replace(caller, player=owner, key=key))
    return await _reopen(casino, caller, owner, earlier)


async def _reopen(
    casino: Casino, caller: Caller, owner: int, earlier: TicketDraft | None, *cautions: Caution
) -> OpenTicket:
    """A new ticket like an earlier one. Of another player's, only the picks are taken."""

    def decide(account: Account) -> OpenTicket:
        limits.check_may_bet(account)
        draft = drafts.new(account)
        if earlier and owner != caller.player:
            account.cautions.append(NotYourRound())
            return open_tickets.open_in_reply(account, draft.with_picks(earlier.picks))
        account.cautions += cautions
        if earlier:
            draft = replace(earlier, id=caller.key)
        return open_tickets.open_in_reply(account, draft)

    return await casino.update(caller, decide)


async def _once(
    casino: Casino, caller: Caller, decide: Callable[[Account], Receipt | OpenTicket]
) -> Receipt | OpenTicket:
    """A repeat of a request gets its first receipt again."""
    result = await casino.update(caller, lambda account: account.earlier_request or decide(account))
    if isinstance(result, Request):
        if not result.rounds_played:  # the ticket was bought for a live draw instead
            raise Refused(TicketClosed())
        return replace(await receipt_of_request(casino, result), repeat=True)
    if isinstance(result, OpenTicket):
        return await open_tickets.with_live_draw(casino, caller.server, result)
    return result


def _play(account: Account, draft: TicketDraft, closed_ticket_token: str = "") -> Receipt:
    wager, wallet = drafts.checked_wager(account, draft), account.wallet
    allowed, seeds = limits.rounds_allowed(account, draft.rounds), wallet.seeds
    for _ in range(allowed):
        origin = InstantOrigin(seed_number=wallet.seed_number, nonce=wallet.nonce)
        wallet.nonce += 1
        played = account.record_round(wager, make_draw(wager.table.board, seeds, origin))
        account.post(Reason.STAKE, -wager.total, round=played.number)
        if prize := played.outcome.prize:
            account.post(Reason.PRIZE, prize, round=played.number)
        if account.bankroll < wager.total or (draft.stop_on_win and prize > wager.total):
            break
    count = len(account.rounds)
    drafts.note_played(account, wager, rounds=count, cooldowns=count)
    account.mark_done(
        first_round=account.rounds[0].number,
        rounds_played=count,
        rounds_asked=draft.rounds,
        stop_on_win=int(draft.stop_on_win),
    )
    if count == allowed < draft.rounds:
        account.cautions.append(limits.day_is_full(account))
    return Receipt(
        key=account.caller.key,
        settings=account.settings,
        rounds=tuple(account.rounds),
        rounds_asked=draft.rounds,
        stop_on_win=draft.stop_on_win,
        bankroll=account.bankroll,
        commitment=account.commitment,
        cautions=tuple(account.cautions),
        out_of_money=limits.out_of_money(account),
        closed_ticket_token=closed_ticket_token,
        table_to_try=_offer_table(account, wager),
    )


def _offer_table(account: Account, wager: Wager) -> str | None:
    """The table to offer a player who is losing. The offer is made once, when it can be taken up."""
    wallet, table = account.wallet, account.offered_tables.get(limits.LONG_LASTING_TABLE)
    losing = wager.table.name == _HARSH_TABLE and wallet.staked - wallet.won >= _STAKES_BEHIND * wager.total
    if wallet.table_suggested or not losing or limits.out_of_money(account):
        return None
    if not table or wager.extras != NO_EXTRAS or wager.spots not in table.spots:
        return None
    wallet.table_suggested = 1
    return table.name
