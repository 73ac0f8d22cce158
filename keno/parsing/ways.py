"""Reads a way ticket's groups, and the sizes of way that it plays."""

from collections.abc import Sequence

from keno.i18n import N_, Nn_, format_count
from keno.parsing.groups import split_groups
from keno.parsing.numbers import Example, add_numbers
from keno.refusals import OneOf, Refusal, Refused
from keno.rules.board import MAX_BALLS, Board, Numbers
from keno.rules.ways import MAX_NUMBERS, MAX_WAYS, Ways, playable_ways, possible_ways


class TooManyNumbers(Refusal):
    sentence = Nn_(
        "That is {count} number, and a way ticket takes up to {most}.",
        "That is {count} numbers, and a way ticket takes up to {most}.",
    )
    count: int
    most: int


class TooManyWays(Refusal):
    sentence = Nn_(
        "That makes {count} way, and the most is {most}.", "That makes {count} ways, and the most is {most}."
    )
    count: int
    most: str


class NoWaysPossible(Refusal):
    sentence = N_("These numbers make no way that this table pays. Choose other numbers or groups.")


class WrongWays(Refusal):
    sentence = N_("With these numbers, a way can have {sizes} spots. Try `{example}`.")
    sizes: OneOf
    example: Example


def read_groups(
    text: str, board: Board, allowed: Sequence[int] = range(1, MAX_NUMBERS + 1)
) -> tuple[Numbers, ...]:
    """No number may be in two of them."""
    groups = split_groups(text)
    add_numbers(" ".join(groups), (), board=board, allowed=allowed, typed=text)
    return tuple(sorted(add_numbers(group, (), board=board, allowed=allowed) for group in groups))


def read_ways(text: str, groups: tuple[Numbers, ...], allowed: Sequence[int]) -> Ways:
    """Sizes such as `3 6 9` or `2-4`. With a blank, they are still to be chosen."""
    try:
        sizes = add_numbers(text, (), board=Board(balls=MAX_BALLS, drawn=0)) if text.strip() else ()
    except Refused:
        sizes = (0,)  # which is refused below, with the sizes that would do
    ways = Ways(groups=groups, spots=sizes)
    check_ways(ways, allowed, finished=False)
    return ways


def check_ways(ways: Ways, allowed: Sequence[int], *, finished: bool = True) -> None:
    """`allowed` has the table's sizes of ticket. A `finished` ticket must play at least one."""
    if len(ways.numbers) > MAX_NUMBERS:
        raise Refused(TooManyNumbers(count=len(ways.numbers), most=MAX_NUMBERS))
    is_possible = set(ways.spots) <= set(possible_ways(ways.groups)).intersection(allowed)
    if is_possible and ways.count > MAX_WAYS:
        raise Refused(TooManyWays(count=ways.count, most=format_count(MAX_WAYS)))
    if not (sizes := list(playable_ways(ways.groups, allowed))):
        raise Refused(NoWaysPossible())
    if not is_possible or (finished and not ways.spots):
        raise Refused(WrongWays(sizes=OneOf(sizes), example=Example(sizes[:1])))
