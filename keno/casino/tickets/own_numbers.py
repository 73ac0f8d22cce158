"""Some words stand for a player's own numbers: the name of a saved set, `hot 5` and `cold 5`.

A name and a hot or cold list become typed numbers again, so they are checked like any typed ticket.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from keno.casino.core import Account, AccountView, Caller, Casino, spoilers
from keno.i18n import N_, Nn_
from keno.parsing.numbers import TypedNumbers
from keno.parsing.text import BET_WORDS, normalize, plain_text
from keno.refusals import Message, Refusal, Refused
from keno.rules import STANDARD_BOARD, Board, Numbers, format_numbers
from keno.rules.board import MAX_SPOTS, USUAL_SPOTS
from keno.store import ledger, live
from keno.store.rows import DrawnBalls

_DRAWS_COUNTED = 100  # for hot and cold numbers, so that they cost the same however long the history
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


class Expanded(NamedTuple):
    numbers: str
    source: Message | None = None  # names the list that they came from


class BallCounts(NamedTuple):
    board: Board
    draws: int  # that were counted
    counts: Mapping[int, int]  # hottest first. Of two equals, the one drawn more lately is hotter.

    def hot(self, spots: int) -> Numbers:
        return tuple(sorted([*self.counts][:spots]))

    def cold(self, spots: int) -> Numbers:
        return tuple(sorted([*self.counts][-spots:]))


def find_name(sets: Mapping[str, str], typed: str) -> str | None:
    """Returns the name as it was saved, whatever case or width it is typed in."""
    wanted = _comparable(typed)
    return next((name for name in sets if _comparable(name) == wanted), None)


def resolve(account: Account, typed: TypedNumbers) -> TypedNumbers:
    """Returns the numbers of the set that `typed` names, or else `typed`.

    A name keeps its meaning even if the player changes to a language in which it is the word for a bet.
    """
    sets = account.wallet.saved_sets
    return TypedNumbers(sets[name]) if (name := find_name(sets, typed.text)) else typed


def can_be_a_name(typed: str) -> bool:
    """A name needs an emoji, or a word that means nothing on a ticket, as in `lucky 7` but not `top 5`."""
    text = normalize(_comparable(typed))
    has_emoji = any(unicodedata.category(character) == "So" and character != "✓" for character in text)
    return has_emoji or not _TICKET_WORDS.issuperset(re.findall(r"[^\W\d_]+", text))


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", plain_text(name)).casefold()


async def written_out(casino: Casino, caller: Caller, typed: str, board: Board | None) -> TypedNumbers:
    """Returns the numbers that a name, `hot 5` or `cold 5` stands for. With no `board`, it is the usual."""
    account = await casino.read(caller)
    named, board = resolve(account, TypedNumbers(typed)), board or usual_board(account)
    return TypedNumbers((await expand_hot_or_cold(casino, caller, named, board=board, live=False)).numbers)


async def expand_hot_or_cold(
    casino: Casino, caller: Caller, typed: TypedNumbers, *, board: Board, live: bool
) -> Expanded:
    """Returns the numbers that `hot 5`, `cold 5` or a bare `hot` stands for, or else `typed`.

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
    if asked["word"] == "hot":
        hot = HotInDraws if live else HotInRounds
        return Expanded(numbers=format_numbers(counted.hot(spots)), source=hot(count=counted.draws))
    cold = ColdInDraws if live else ColdInRounds
    return Expanded(numbers=format_numbers(counted.cold(spots)), source=cold(count=counted.draws))


async def shown_draws(
    casino: Casino, caller: Caller, *, most: int = _DRAWS_COUNTED, before: int = 2**62
) -> list[DrawnBalls]:
    """Returns the live draws of the caller's channel, the latest first, but none that is still rolling."""
    # Rolling draws are read last, so that one drawn between the two queries is still left out.
    found = await live.past_draws(casino.reader, caller.server, caller.channel, before=before, most=most + 1)
    rolling = await spoilers.rolling_draws(casino, caller.server)
    return [draw for draw in found if (caller.channel, draw.number) not in rolling][:most]


def count_draws(shown: Sequence[DrawnBalls]) -> BallCounts:
    return _count(STANDARD_BOARD, [draw.balls for draw in shown])


def usual_board(account: AccountView) -> Board:
    table = account.offered_tables.get(account.usual_table)
    return table.board if table else STANDARD_BOARD


async def count_own_rounds(casino: Casino, caller: Caller, board: Board) -> BallCounts:
    rounds = await ledger.latest_balls(
        casino.reader, caller.server, caller.player, board, among=_ROUNDS_SEARCHED, most=_DRAWS_COUNTED
    )
    rolling = await spoilers.rolling_draws(casino, caller.server)
    return _count(board, [balls for balls, channel, draw in rounds if (channel, draw) not in rolling])


def _count(board: Board, latest_first: Sequence[str]) -> BallCounts:
    drawn = Counter(" ".join(latest_first).split())
    counts = {int(ball): count for ball, count in drawn.most_common()}
    never_drawn = {number: 0 for number in board.numbers if number not in counts}
    return BallCounts(board=board, draws=len(latest_first), counts=counts | never_drawn)
