"""A player can see their seeds, and prove that a round's draw came from the seed that was committed."""

from copy import copy
from dataclasses import replace

from keno import Value
from keno.casino.core import Account, Caller, Casino
from keno.casino.core.spoilers import check_not_rolling
from keno.casino.instant.play import RoundGone
from keno.casino.live import display
from keno.i18n import N_
from keno.parsing.text import read_phrase
from keno.refusals import Refusal, Refused
from keno.rules import Round, commitment
from keno.rules.draw import LiveOrigin, Proof, make_draw
from keno.rules.wager import settle
from keno.store import ledger
from keno.store.rows import Wallet


class NoRounds(Refusal):
    sentence = N_("No rounds have been played on that bankroll yet.")


class NoSuchRound(Refusal):
    sentence = N_("There is no round {number}. The rounds go from 1 to {last}.")
    number: int
    last: int


class Commitments(Value):
    """Commitments are the hashes of a player's server seeds, with what else decides their next draw."""

    current: str
    next: str
    client_seed: str
    nonce: int
    retired_seed: str | None  # the server seed that this request revealed
    seed_replaced_at: int = 0  # of the seed that was in use when the request came


class SeedInUse(Value):
    """A round can't be proved while its seed is in use."""

    round: Round
    commitment: str
    seed_replaced_at: int = 0


async def commitments(casino: Casino, caller: Caller, phrase: str | None = None) -> Commitments:
    """Returns the player's commitments. A `phrase` becomes the client seed, and retires the server seed."""
    client_seed = None if phrase is None else read_phrase(phrase)

    def decide(account: Account) -> tuple[Wallet, Wallet]:
        before = copy(account.wallet)
        if client_seed and not account.earlier_request:
            account.retire_seed()
            account.wallet.client_seed = client_seed
            account.mark_done()
        return before, account.wallet

    before, wallet = await casino.update(caller, decide)
    return Commitments(
        current=commitment(wallet.seed),
        next=commitment(wallet.next_seed),
        client_seed=wallet.client_seed,
        nonce=wallet.nonce,
        retired_seed=None if before.seed_number == wallet.seed_number else before.seed,
        seed_replaced_at=await _replaced_at(casino, caller, before.seed_number),
    )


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
        return _with_round(await display.verify_draw(casino, caller.server, origin), played)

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
    proof = Proof(seeds=seeds, recomputed=draw, new_commitment=new_commitment, seed_replaced_at=replaced_at)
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
    wheel_matches = played.draw.wheel == draw.wheel or not uses_wheel
    return replace(
        proof,
        round=played.number,
        board=played.wager.table.board,
        uses_wheel=uses_wheel,
        balls_match=proof.balls_match and played.draw == draw and wheel_matches,
        tickets_match=proof.tickets_match and played.outcome == settle(played.wager, draw),
    )
