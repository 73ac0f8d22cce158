"""Words that stand for a player's own numbers: the name of a saved set, `same`, `hot 5` and `cold 5`.

A name and a hot or cold list become typed numbers again, so they are checked like any typed ticket.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from keno.casino.core import spoilers
from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.i18n import N_, Nn_
from keno.parsing.numbers import TypedNumbers
from keno.parsing.text import BET_WORDS, normalize, plain_text
from keno.refusals import Message, Refusal, Refused
from keno.rules.board import (
    MAX_SPOTS,
    STANDARD_BOARD,
    USUAL_SPOTS,
    Board,
    Numbers,
    format_numbers,
    parse_numbers,
)
from keno.rules.wager import Bet, Selection
from keno.store import ledger, live
from keno.store.rows import DrawnBalls

DRAWS_COUNTED = 100  # for hot and cold numbers, so that they cost the same however long the history
_ROUNDS_SEARCHED = 1_000  # for a player's rounds on one board

_TICKET_WORDS = {*BET_WORDS, "pick", "quickpick", "qp", "random"}


class NoRoundsToCount(Refusal):
    sentence = N_("You have no recent rounds on this board, so no number is hot or cold. Try `quick`.")


class NoDrawsToCount(Refusal):
    sentence = N_("This channel has had no live draw, so no number is hot or cold. Try `quick`.")


class HotInRounds(Message):
    sentence = Nn_(
        "These are the hot numbers of your last round.",
        "These are the hot numbers of your last {count} rounds.",
    )
    count: int


class ColdInRounds(Message):
    sentence = Nn_(
        "These are the cold numbers of your last round.",
        "These are the cold numbers of your last {count} rounds.",
    )
    count: int


class HotInDraws(Message):
    sentence = Nn_(
        "These are the hot numbers of this channel's last draw.",
        "These are the hot numbers of this channel's last {count} draws.",
    )
    count: int


class ColdInDraws(Message):
    sentence = Nn_(
        "These are the cold numbers of this channel's last draw.",
        "These are the cold numbers of this channel's last {count} draws.",
    )
    count: int


# By the word, and whether the bet is live.
_SOURCES: dict[tuple[str, bool], Callable[..., Message]] = {
    ("hot", False): HotInRounds,
    ("cold", False): ColdInRounds,
    ("hot", True): HotInDraws,
    ("cold", True): ColdInDraws,
}


@dataclass(frozen=True, kw_only=True)
class Expanded:
    numbers: str
    source: Message | None = None  # names the list that they came from


@dataclass(frozen=True, kw_only=True)
class BallCounts:
    board: Board
    draws: int  # that were counted
    counts: Mapping[int, int]  # hottest first. Of two equals, the one drawn more lately is hotter.

    def hot(self, spots: int) -> Numbers:
        return tuple(sorted([*self.counts][:spots]))

    def cold(self, spots: int) -> Numbers:
        return tuple(sorted([*self.counts][-spots:]))


def saved(account: Account) -> dict[str, str]:
    """Each set's numbers by its name, oldest first. They are as a player would type them: `1 2 / 3 4`."""
    stored = account.wallet.saved_numbers
    return json.loads(stored) if stored else {}


async def matching(casino: Casino, caller: Caller, typed: str = "") -> dict[str, str]:
    """For autocomplete: those of `saved` whose names contain what has been typed so far."""
    sets, wanted = saved(await casino.read(caller)), _comparable(typed)
    return {name: numbers for name, numbers in sets.items() if wanted in _comparable(name)}


def find_name(sets: Mapping[str, str], typed: str) -> str | None:
    """The name as it was saved, whatever case or width it is typed in."""
    wanted = _comparable(typed)
    return next((name for name in sets if _comparable(name) == wanted), None)


def resolve(account: Account, typed: TypedNumbers) -> TypedNumbers:
    """Returns the numbers of the set that `typed` names, or else `typed`.

    A name keeps its meaning even if the player changes to a language in which it is the word for a bet.
    """
    if not account.wallet.saved_numbers:
        return typed
    sets = saved(account)
    return TypedNumbers(sets[name]) if (name := find_name(sets, typed.text)) else typed


def last_selection(account: Account) -> Selection:
    """Returns what `same` stands for."""
    wallet = account.wallet
    return Bet.from_stored(parse_numbers(wallet.last_numbers), wallet.last_extras, stake=0).selection


def can_be_a_name(typed: str) -> bool:
    """It needs an emoji, or a word that means nothing on a ticket. `lucky 7` has one, and `top 5` has not."""
    text = normalize(_comparable(typed))
    has_emoji = any(unicodedata.category(character) == "So" and character != "✓" for character in text)
    return has_emoji or not _TICKET_WORDS.issuperset(re.findall(r"[^\W\d_]+", text))


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", plain_text(name)).casefold()


async def expand_hot_or_cold(
    casino: Casino, caller: Caller, typed: TypedNumbers, *, board: Board, live: bool
) -> Expanded:
    """The numbers that `hot 5` or `cold 5` stands for, or else `typed`. With no count, it is the usual one.

    A `live` bet counts the draws of the caller's channel, and an instant one their own rounds on `board`.
    """
    if not (asked := typed.hot_or_cold):
        return Expanded(numbers=typed.text)
    spots = int(asked["spots"] or USUAL_SPOTS)
    if not 1 <= spots <= min(board.balls, MAX_SPOTS):
        return Expanded(numbers=f"quick {spots}")  # which is refused, with the sizes that the table takes
    if live:
        counted = count_draws(await shown_draws(casino, caller))
    else:
        counted = await count_own_rounds(casino, caller, board)
    if not counted.draws:
        raise Refused(NoDrawsToCount() if live else NoRoundsToCount())
    numbers = counted.hot(spots) if asked["word"] == "hot" else counted.cold(spots)
    source = _SOURCES[asked["word"], live](count=counted.draws)
    return Expanded(numbers=format_numbers(numbers), source=source)


async def shown_draws(
    casino: Casino, caller: Caller, *, most: int = DRAWS_COUNTED, before: int = 2**62
) -> list[DrawnBalls]:
    """The live draws of the caller's channel, the latest first, up to any that is still rolling."""
    # Rolling draws are read last, so that one drawn between the two queries is still left out.
    found = await live.past_draws(casino.reader, caller.server, caller.channel, before=before, most=most + 1)
    rolling = await spoilers.rolling_draws(casino, caller.server)
    return [draw for draw in found if (caller.channel, draw.number) not in rolling][:most]


def count_draws(shown: Sequence[DrawnBalls]) -> BallCounts:
    return _count(STANDARD_BOARD, [draw.balls for draw in shown])


def usual_board(account: Account) -> Board:
    table = account.offered_tables.get(account.usual_table)
    return table.board if table else STANDARD_BOARD


async def count_own_rounds(casino: Casino, caller: Caller, board: Board) -> BallCounts:
    rounds = await ledger.latest_balls(
        casino.reader, caller.server, caller.player, board, among=_ROUNDS_SEARCHED, most=DRAWS_COUNTED
    )
    rolling = await spoilers.rolling_draws(casino, caller.server)
    return _count(board, [each.balls for each in rounds if (each.channel, each.draw) not in rolling])


def _count(board: Board, latest_first: Sequence[str]) -> BallCounts:
    drawn = Counter(" ".join(latest_first).split())
    counts = {int(ball): count for ball, count in drawn.most_common()}
    never_drawn = {number: 0 for number in board.numbers if number not in counts}
    return BallCounts(board=board, draws=len(latest_first), counts=counts | never_drawn)
