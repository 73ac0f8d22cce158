"""A player's seeds, and the proof that a draw came from the seed that was committed."""

from dataclasses import dataclass, replace

from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.spoilers import check_not_rolling
from keno.casino.instant.play import RoundGone
from keno.casino.live import display
from keno.i18n import N_
from keno.parsing.text import read_phrase
from keno.refusals import Refusal, Refused
from keno.rules.board import STANDARD_BOARD, Board
from keno.rules.draw import Draw, LiveOrigin, Seeds, commitment, live_client_seed, make_draw
from keno.rules.night import Night, NightDraw, night_wager
from keno.rules.records import Round
from keno.rules.wager import settle
from keno.store import ledger, live, nights


class NoRounds(Refusal):
    sentence = N_("No rounds have been played on that bankroll yet.")


class NoSuchRound(Refusal):
    sentence = N_("There is no round {number}. The rounds go from 1 to {last}.")
    number: int
    last: int


@dataclass(frozen=True, kw_only=True)
class Commitments:
    current: str
    next: str
    client_seed: str
    nonce: int
    retired_seed: str | None  # the server seed that this request revealed
    seed_replaced_at: int = 0  # of the seed that was in use when the request came


@dataclass(frozen=True, kw_only=True)
class SeedInUse:
    """A round that can't be proved yet."""

    round: Round
    commitment: str
    seed_replaced_at: int = 0


@dataclass(frozen=True, kw_only=True)
class Proof:
    seeds: Seeds
    recomputed: Draw
    matches_record: bool
    round: Round | None = None
    ticket_lines: tuple[str, ...] = ()  # of a live draw, whose client seed is their hash
    uses_wheel: bool = False  # the round, or any ticket of the draw, has the multiplier
    new_commitment: str = ""  # if this request retired the seed
    seed_replaced_at: int = 0  # when this seed took the place of one that was committed earlier

    @property
    def commitment(self) -> str:
        return commitment(self.seeds.server_seed)

    @property
    def board(self) -> Board:
        return self.round.wager.table.board if self.round else STANDARD_BOARD


async def commitments(casino: Casino, caller: Caller, phrase: str | None = None) -> Commitments:
    """A `phrase` becomes the client seed, and moves the player on to their next server seed."""
    client_seed = None if phrase is None else read_phrase(phrase)

    def decide(account: Account) -> tuple[Commitments, int]:
        wallet, retired_seed, seed_number = account.wallet, None, account.wallet.seed_number
        if client_seed and not account.earlier_request:
            retired_seed = wallet.seed
            account.retire_seed()
            wallet.client_seed = client_seed
            account.mark_done()
        shown = Commitments(
            current=account.commitment,
            next=commitment(wallet.next_seed),
            client_seed=wallet.client_seed,
            nonce=wallet.nonce,
            retired_seed=retired_seed,
        )
        return shown, seed_number

    shown, seed_number = await casino.update(caller, decide)
    return replace(shown, seed_replaced_at=await _replaced_at(casino, caller, seed_number))


async def _replaced_at(casino: Casino, owner: Caller, seed_number: int) -> int:
    """Returns when the bot put this seed of the wallet in the place of a committed one, or 0."""
    number = seed_number - 1
    before = await ledger.retired_seeds(casino.reader, owner.server, owner.player, number, number)
    return before[0].replaced_at if before else 0


async def verify_round(
    casino: Casino, caller: Caller, owner: int, number: int | None = None, key: str = ""
) -> Proof | SeedInUse:
    """Proves a round, the latest by default. Only its owner can retire a seed that is still in use.

    A button gives the `key` that played the round, since numbers repeat after a deletion or a restore.
    """
    account = await casino.read(replace(caller, player=owner, key=key))
    if key and not (account.earlier_request and number in account.earlier_request.rounds):
        raise Refused(RoundGone())
    played = await _find_round(casino, account, number)
    origin = played.draw.origin
    if isinstance(origin, LiveOrigin):
        check_not_rolling(account)
        return _with_round(await verify_draw(casino, caller.server, origin), played)

    def retire_if_in_use(own: Account) -> str:
        if own.wallet.seed_number != origin.seed_number:
            return ""
        own.retire_seed()
        return own.commitment

    new_commitment = ""
    if owner == caller.player and account.wallet.seed_number == origin.seed_number:
        new_commitment = await casino.update(caller, retire_if_in_use)
    replaced_at = await _replaced_at(casino, account.caller, origin.seed_number)
    if not (seeds := await ledger.revealed_seeds(casino.reader, played)):
        return SeedInUse(round=played, commitment=account.commitment, seed_replaced_at=replaced_at)
    draw = make_draw(played.wager.table.board, seeds, origin)
    proof = Proof(
        seeds=seeds,
        recomputed=draw,
        matches_record=True,
        new_commitment=new_commitment,
        seed_replaced_at=replaced_at,
    )
    return _with_round(proof, played)


async def _find_round(casino: Casino, account: Account, number: int | None) -> Round:
    wallet = account.wallet
    if not wallet.rounds:
        raise Refused(NoRounds())
    if not 1 <= (number := wallet.rounds if number is None else number) <= wallet.rounds:
        raise Refused(NoSuchRound(number=number, last=wallet.rounds))
    for played in await ledger.rounds(casino.reader, wallet.server, wallet.player, number, number):
        return played
    raise Refused(RoundGone())  # deleted just now


def _with_round(proof: Proof, played: Round) -> Proof:
    draw, uses_wheel = proof.recomputed, played.wager.multiplier
    as_recorded = (
        played.draw == draw
        and (played.draw.wheel == draw.wheel or not uses_wheel)
        and played.outcome == settle(played.wager, draw)
    )
    return replace(
        proof, round=played, uses_wheel=uses_wheel, matches_record=proof.matches_record and as_recorded
    )


async def verify_draw(casino: Casino, server: int, origin: LiveOrigin) -> Proof:
    stored = await display.drawn(casino, server, origin.channel, origin.number)
    sold, draw = await live.tickets_in_draw(casino.reader, stored), stored.draw
    lines = tuple(ticket.line for ticket in sold)
    return Proof(
        seeds=stored.seeds,
        recomputed=draw,
        matches_record=live_client_seed(lines) == stored.client_seed and draw.balls == stored.drawn_balls,
        ticket_lines=lines,
        uses_wheel=any(ticket.wager.multiplier for ticket in sold),
        seed_replaced_at=stored.seed_replaced_at,
    )


async def verify_night_draw(casino: Casino, night: Night, stored: NightDraw) -> Proof:
    table = await nights.table(casino.reader, night)
    tickets = await nights.tickets(casino.reader, night, stored.number)
    lines = tuple(night_wager(each.numbers, table).ticket_line(each.serial) for each in tickets)
    draw = make_draw(table.board, stored.seeds, LiveOrigin(channel=night.channel, number=stored.number))
    as_recorded = live_client_seed(lines) == stored.client_seed and draw.balls == stored.drawn_balls
    return Proof(
        seeds=stored.seeds,
        recomputed=draw,
        matches_record=as_recorded,
        ticket_lines=lines,
        seed_replaced_at=stored.seed_replaced_at,
    )
