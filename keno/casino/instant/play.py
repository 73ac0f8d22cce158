"""Every command and button that plays an instant round ends here, and gets a receipt."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import accumulate

from keno import Value
from keno.casino.core import Account, Caller, Casino, limits
from keno.casino.core.limits import HARSH_TABLE, OutOfMoney
from keno.casino.tickets import BetInput, Draft, OpenTicket, drafts, editing, open_tickets
from keno.casino.tickets.drafts import Ready, Waiting, draft_of
from keno.casino.tickets.open_tickets import SeedChanged, TicketClosed
from keno.casino.tickets.typed import fill, with_hot_or_cold
from keno.i18n import N_
from keno.refusals import Caution, Message, Refusal, Refused
from keno.rules import MINUTE, Cents, Reason, Round, ServerSettings, Wager, format_numbers, parse_numbers
from keno.rules.draw import InstantOrigin, commitment, make_draw
from keno.store import ledger
from keno.store.rows import Request

DOUBLE_TAP = MINUTE  # a second press later than this asks for another round
_STAKES_BEHIND = 5  # a player who has lost this many is offered a table on which money lasts longer


class RoundGone(Refusal):
    sentence = N_("That round is no longer on record.")


class WaitedTooLong(Caution):
    sentence = N_("More than five minutes have passed, so nothing was staked. Press Play if this is right.")


class OneRound(Caution):
    sentence = N_(
        "Your earlier ticket was for several rounds, and this is for one. To change that, press Stake."
    )


class ButtonUsed(Caution):
    sentence = N_("A result can be played again only once, so nothing was staked. Here is a fresh ticket.")


class NotYourRound(Caution):
    sentence = N_("Those were someone else's numbers. Here they are on a ticket of your own.")


class Receipt(Value):
    """A receipt says what a round or a run came to, as it is first shown or as it is read back."""

    settings: ServerSettings
    rounds: tuple[Round, ...]
    bankroll: Cents
    commitment: str
    theme: str
    new_badges: int = 0
    key: str = ""
    rounds_asked: int = 1
    stop_on_win: bool = False
    cautions: tuple[Message, ...] = ()
    out_of_money: OutOfMoney | None = None
    closed_ticket_token: str = ""  # the reply token of an open ticket that this play used up
    table_to_try: str | None = None
    repeat: bool = False  # the request had been carried out before

    @property
    def staked(self) -> Cents:
        return sum(played.wager.total for played in self.rounds)

    @property
    def won(self) -> Cents:
        return sum(played.outcome.prize for played in self.rounds)

    @property
    def best(self) -> Round:
        return max(self.rounds, key=lambda played: (played.outcome.prize, played.outcome.hits))

    @property
    def bankrolls(self) -> list[Cents]:
        """Returns the bankrolls before the first round, and after each."""
        nets = (played.outcome.prize - played.wager.total for played in self.rounds)
        return list(accumulate(nets, initial=self.bankroll + self.staked - self.won))


async def bet(casino: Casino, caller: Caller, typed: BetInput) -> Receipt | OpenTicket:
    """Plays if numbers came with the amount or are waiting. Otherwise the stake waits on a ticket."""
    start = partial(open_tickets.resume, typed=typed, live_channel=None)
    typed = await with_hot_or_cold(casino, caller, typed, start)

    def decide(account: Account) -> Receipt | OpenTicket:
        limits.check_may_bet(account)
        given = Waiting.NOTHING if typed.amount is None else Waiting.STAKE
        return _play_or_open(account, start(account), typed, given)

    return await _once(casino, caller, decide)


async def pick(casino: Casino, caller: Caller, numbers: str | None = None) -> Receipt | OpenTicket:
    """Plays if a stake is waiting. Otherwise the numbers, if any, wait on a ticket."""

    def resume(account: Account) -> Draft:
        """A live ticket that has just been opened in this channel takes the numbers, and stays live."""
        draft = open_tickets.stored(account)
        is_live = draft and draft.live_channel == caller.channel and open_tickets.is_recent(account, draft)
        return open_tickets.resume(account, BetInput(), caller.channel if is_live else None)

    def decide(account: Account) -> Receipt | OpenTicket:
        limits.check_may_bet(account)
        draft = resume(account)
        if numbers is not None:
            return _play_or_open(account, draft, typed, Waiting.NUMBERS)
        if draft.waiting and open_tickets.is_recent(account, draft):  # it waits on, but no longer than before
            return open_tickets.open_in_reply(account, draft, draft.waiting, draft.opened_at)
        return open_tickets.open_in_reply(account, draft)

    typed = await with_hot_or_cold(casino, caller, BetInput(numbers=numbers), resume)
    return await _once(casino, caller, decide)


def _play_or_open(account: Account, before: Draft, typed: BetInput, given: Waiting) -> Receipt | OpenTicket:
    if before.rounds > 1 and not (before.waiting or before.live_channel) and typed.rounds is None:
        # Its rounds came from an earlier result, and would keep `bet` and `pick` from playing together.
        before = replace(before, rounds=1, stop_on_win=False).noting(OneRound())
    draft = fill(account, before, typed)
    is_paired = {before.waiting, given} == {Waiting.STAKE, Waiting.NUMBERS} and draft.rounds == 1
    if is_paired and not open_tickets.is_recent(account, before):
        draft = draft.noting(WaitedTooLong())
    elif is_paired and open_tickets.seed_has_changed(account, before):
        draft = draft.noting(SeedChanged())
    elif (typed.is_whole or is_paired) and not draft.selection.needs_confirming:
        agreed = open_tickets.ready_or_opened(account, draft, given)
        return _play(account, agreed, open_tickets.discard(account)) if isinstance(agreed, Ready) else agreed
    return open_tickets.open_in_reply(account, draft, given)


async def press_play(
    casino: Casino, caller: Caller, id: str, revision: int, up_to: Cents = 0
) -> Receipt | OpenTicket:
    def decide(account: Account) -> Receipt | OpenTicket:
        agreed = open_tickets.take_agreed(account, id, revision, live_channel=None, up_to=up_to)
        return _play(account, agreed) if isinstance(agreed, Ready) else agreed

    return await _once(casino, caller.with_key(open_tickets.request_key(id)), decide)


async def play_draft(casino: Casino, caller: Caller, draft: Draft) -> Receipt | OpenTicket:
    """Plays a draft that the player has agreed to whole, without a ticket."""

    def decide(account: Account) -> Receipt | OpenTicket:
        limits.check_may_bet(account)
        agreed = open_tickets.ready_or_opened(account, draft)
        return _play(account, agreed) if isinstance(agreed, Ready) else agreed

    return await _once(casino, caller, decide)


async def again(
    casino: Casino, caller: Caller, owner: int, key: str, *, new_numbers: bool
) -> Receipt | OpenTicket:
    """Plays once more what `owner` played in the request `key`. Each result's buttons can do so once."""
    earlier = await _draft_played(casino, replace(caller, player=owner, key=key))
    if owner != caller.player or not earlier:
        return await _reopen(casino, caller, owner, earlier, ButtonUsed())
    table = casino.config.tables.get(earlier.table)
    draft = replace(earlier, chosen=()).shuffled(table.board) if new_numbers and table else earlier
    result = await play_draft(casino, caller.with_key(_key_after(key)), draft)
    if isinstance(result, Receipt) and result.repeat and casino.now() > result.best.at + DOUBLE_TAP:
        return await _reopen(casino, caller, owner, earlier, ButtonUsed())
    return result


def _key_after(key: str) -> str:
    """Returns the next key of `123`, `123+1`, `123+2` and so on."""
    root, _, count = key.partition("+")
    return f"{root}+{int(count or 0) + 1}"


async def change(casino: Casino, caller: Caller, owner: int, key: str) -> OpenTicket:
    earlier = await _draft_played(casino, replace(caller, player=owner, key=key))
    return await _reopen(casino, caller, owner, earlier)


async def _reopen(
    casino: Casino, caller: Caller, owner: int, earlier: Draft | None, *cautions: Caution
) -> OpenTicket:
    """Opens a new ticket like an earlier one. Of another player's, only the selection is taken."""

    def like_earlier(account: Account, new: Draft) -> Draft:
        if earlier and owner != caller.player:
            return new.with_selection(earlier.selection, earlier.chosen).noting(NotYourRound())
        return (earlier or new).noting(*cautions)

    return await editing.open_new(casino, caller, like_earlier)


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


def _play(account: Account, ready: Ready, closed_ticket_token: str = "") -> Receipt:
    draft, wager, wallet = ready.draft, ready.wager, account.wallet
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
    drafts.record_played(account, ready, rounds=count, cooldowns=count)
    account.mark_done(
        first_round=account.rounds[0].number,
        rounds_played=count,
        rounds_asked=draft.rounds,
        stop_on_win=int(draft.stop_on_win),
        chosen=format_numbers(draft.chosen),
    )
    if count == allowed < draft.rounds:
        draft = draft.noting(limits.day_is_full(account))
    return Receipt(
        key=account.caller.key,
        settings=account.settings,
        rounds=tuple(account.rounds),
        rounds_asked=draft.rounds,
        stop_on_win=draft.stop_on_win,
        bankroll=account.bankroll,
        commitment=account.commitment,
        theme=account.wallet.theme,
        new_badges=account.take_new_badges(),
        cautions=draft.notes,
        out_of_money=limits.out_of_money(account),
        closed_ticket_token=closed_ticket_token,
        table_to_try=_offer_table(account, wager),
    )


def _offer_table(account: Account, wager: Wager) -> str | None:
    """Returns the table to offer a player who is losing. The offer is made once, when it can be taken up."""
    wallet, table = account.wallet, account.offered_tables.get(limits.LONG_LASTING_TABLE)
    losing = wager.table.name == HARSH_TABLE and wallet.staked - wallet.won >= _STAKES_BEHIND * wager.total
    if wallet.table_suggested or not losing or limits.out_of_money(account):
        return None
    if not table or wager.extras or wager.spots not in table.spots:
        return None
    wallet.table_suggested = 1
    return table.name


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
    rounds = await ledger.rounds(casino.reader, caller.server, caller.player, numbers[0], numbers[-1])
    if not rounds:
        raise Refused(RoundGone())
    seeds = await ledger.revealed_seeds(casino.reader, rounds[0])
    return Receipt(
        settings=account.settings,
        rounds=tuple(rounds),
        bankroll=account.bankroll,
        commitment=commitment(seeds.server_seed) if seeds else account.commitment,
        theme=account.wallet.theme,
    )


async def _draft_played(casino: Casino, caller: Caller) -> Draft | None:
    """Returns what was played under the caller's key, if that is still on record."""
    if request := await ledger.request(casino.reader, caller.request_id):
        first = request.first_round
        for played in await ledger.rounds(casino.reader, caller.server, caller.player, first, first):
            return replace(
                draft_of(played.wager),
                rounds=request.rounds_asked,
                stop_on_win=bool(request.stop_on_win),
                chosen=parse_numbers(request.chosen),
            )
    return None
