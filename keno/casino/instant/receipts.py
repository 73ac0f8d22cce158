"""What a round or a run came to, as it is first shown or as it is read back."""

from dataclasses import dataclass, replace

from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.limits import OutOfMoney
from keno.casino.tickets.drafts import TicketDraft, draft_of
from keno.i18n import N_
from keno.refusals import Message, Refusal, Refused
from keno.rules.draw import commitment
from keno.rules.money import Cents
from keno.rules.records import Round
from keno.rules.server_settings import ServerSettings
from keno.rules.wager import Wager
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


async def of_round(casino: Casino, caller: Caller, number: int) -> Receipt:
    return await _read_back(casino, caller, range(number, number + 1))


async def of_request(casino: Casino, request: Request) -> Receipt:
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
