"""Reads what a ticket bets on, as players type it: numbers, groups and their ways, or a side bet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from keno.i18n import N_, Nn_, _, format_count, ngettext
from keno.messages import spot_counts
from keno.parsing.text import COPIED_MARKS, as_typed, check_length, normalize
from keno.refusals import AllOf, Markup, OneOf, Reasons, Refusal, Refused, Unreadable
from keno.rules import STANDARD_BOARD, Board, Numbers, PayTable, SideBet, Straight, Ways, format_numbers
from keno.rules.board import ANY_SPOTS, MAX_BALLS, MAX_SPOTS, usual_spots
from keno.rules.wager import MAX_WAYS, Selection

# Marks between two digits stay, so that `1*2` is not read as 12.
_MARKS = re.compile(r"(?<![\d{0}])[{0}]+|[{0}]+(?![\d{0}])".format(re.escape(COPIED_MARKS)))
_BRACKETED_NUMBER = re.compile(r"[\[(] ?(\d+)[\])]")  # as `keno play` shows a hit or a pick
# Where one of these stands, a lone number in brackets is a group of its own.
_SIGN_OF_KINGS = re.compile(
    r"""[\[({] [^\[\](){}]* \d [^\d\[\](){}]+ \d+ \W*? [\])}]   # several numbers in brackets: (1 2)
      | [/|;] .* \(\d | \d\) .* [/|;]                          # (3) beside a slash, where a hit is [3]
    """,
    re.VERBOSE,
)
_DASH = re.compile(r"(?<=\d)(?: - |- | to )(?=#?\d)")
_SPACES = re.compile(" {2,}")

_GROUP_SEPARATOR = re.compile(r"[/|;\[\](){}\n]")
# These also stand between the numbers of one list, as in `3, 14 and 15`.
_LIST_SEPARATORS = (re.compile(r",|&|\band\b"), re.compile(r"(?<=\d) (?=#?\d)"))
_NUMBER_OR_RANGE = re.compile(r"[\d.]+(?:-#?\d+)?")
_QUICK = re.compile(r"(?:(?P<kept>.*\d)[ ,+&]*(?:and )?)?(?:quick ?-?pick|quick|qp|random) ?(?P<spots>\d*)")
_HOT_OR_COLD = re.compile(r"(?P<word>hot|cold) ?(?P<spots>\d*)")
_SEPARATOR = re.compile(r"(?:[ ,&`✓]|\band\b|\.$)+")
_NUMBER = re.compile(r"#?-?\d+")
_DASHED = re.compile(r"#?\d+(?:-#?\d+)+")
_EXAMPLE_NUMBERS = (3, 14, 15, 27, 42, 58, 65, 71, 77, 80)
_EXAMPLE_SPOTS = 3


class Example(tuple[int, ...]):
    """An example is numbers that would be accepted, for a refusal to suggest."""

    def __str__(self) -> str:
        return format_numbers(self)


class NoNumbers(Refusal):
    sentence = N_("There are no numbers there. Try `{example}` or `quick`.")
    example: Example


class NotANumber(Refusal):
    sentence = N_("Not a whole number: {values}. Try `{example}` or `quick`.")
    values: AllOf
    example: Example


class NoSuchName(Unreadable):
    sentence = N_("{typed} is neither numbers nor the name of a saved set. Try `{example}` or `quick`.")
    example: Example


class OffTheBoard(Refusal):
    sentence = N_("Out of range: {values}. Numbers go from 1 to {balls}, like `{example}`.")
    values: AllOf
    balls: int
    example: Example


class PickedTwice(Refusal):
    sentence = N_("Already entered: {values}. Pick each number once, like `{example}`.")
    values: AllOf
    example: Example


class BackwardRange(Refusal):
    sentence = N_(
        "A range that runs backwards: {values}. Put its lower end first, or use spaces, like `{example}`."
    )
    values: AllOf
    example: Example


class NumbersInGroups(Refusal):
    sentence = Nn_(
        "That is {count} group of numbers, and a ticket takes one. "
        "Type one group, or all the numbers with only spaces between them, like `{example}`.",
        "That is {count} groups of numbers, and a ticket takes one. "
        "Type one group, or all the numbers with only spaces between them, like `{example}`.",
    )
    count: int
    example: Example


class NothingToRepeat(Refusal):
    sentence = N_("You haven't played any numbers yet, so there is no `same`. Try `quick`.")


class MoreThanTheQuickPick(Refusal):
    sentence = Nn_(
        "You gave {count} number for a quick pick of {spots} in all. Give fewer, or ask for more.",
        "You gave {count} numbers for a quick pick of {spots} in all. Give fewer, or ask for more.",
    )
    count: int
    spots: int


class CountOrNumber(Refusal):
    sentence = N_(
        "Type `quick {number}` for that many numbers, or `{number} quick {spots}` to keep the {number}."
    )
    number: int
    spots: int


class WrongSpots(Refusal):
    count: int
    allowed: Sequence[int]
    example: Example
    ranges: Sequence[str] = ()  # as typed. The player may have meant only their ends.

    def render(self, markup: Markup) -> str:
        sentence = ngettext(
            "That is {count} number, and a ticket here takes {allowed}. Try `{example}`.",
            "That is {count} numbers, and a ticket here takes {allowed}. Try `{example}`.",
            self.count,
            allowed=spot_counts(self.allowed),
            example=self.example,
        )
        if not self.ranges:
            return sentence
        typed = markup.quote(self.ranges[0])
        return _("{typed} is a range: both ends and every number between.", typed=typed) + " " + sentence


class NoSuchSize(Unreadable):
    allowed: Sequence[int]

    def render(self, markup: Markup) -> str:
        return ngettext(
            "{typed} won't do: a ticket here takes {allowed} number.",
            "{typed} won't do: a ticket here takes {allowed} numbers.",
            max(self.allowed),
            typed=markup.quote(self.typed),
            allowed=spot_counts(self.allowed),
        )


class WaysNeedNumbers(Refusal):
    sentence = N_("Ways are made of numbers, so give some numbers too, or leave out the ways.")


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


class TypedNumbers:
    """Typed numbers are any text from where numbers go. It is normalized here, once for all its readers."""

    def __init__(self, text: str) -> None:
        check_length(text)
        self.text = text  # for a refusal to quote
        self.lines = "\n".join(map(normalize, text.splitlines()))
        self.words = " ".join(self.lines.split())
        self.quick = _QUICK.fullmatch(self.words)
        self.hot_or_cold = _HOT_OR_COLD.fullmatch(self.words)
        self.side_bet = next((side_bet for side_bet in SideBet if side_bet == self.words), None)

    @cached_property
    def groups(self) -> list[str]:
        return _split_groups(self.lines)

    @property
    def is_shortcut(self) -> bool:
        """A shortcut stands for a whole ticket, as `quick` and `same` do."""
        return self.words == "same" or bool(self.quick)


def _split_groups(lines: str) -> list[str]:
    """Returns the text of each group. A plain list is one group, and so is `3/14/15`."""
    words = _MARKS.sub("", lines)
    if _BRACKETED_NUMBER.search(words) and not _SIGN_OF_KINGS.search(words):
        words = _BRACKETED_NUMBER.sub(r" \1 ", words)
    words = _DASH.sub("-", _SPACES.sub(" ", words))
    parts = _split(_GROUP_SEPARATOR, words)
    if len(parts) > 1 and any(len(re.findall(r"\d+", part)) > 1 for part in parts):
        return parts
    for separator in _LIST_SEPARATORS:
        # It takes two lists to make groups here, since `3, 14 15` is only a missed comma.
        parts = _split(separator, words)
        if sum(len(_NUMBER_OR_RANGE.findall(part)) > 1 for part in parts) > 1:
            return parts
    return [_GROUP_SEPARATOR.sub(" ", words)]


def _split(separator: re.Pattern[str], words: str) -> list[str]:
    return [part.strip() for part in separator.split(words) if part.strip(" ,.")]


def _example(allowed: Sequence[int], board: Board) -> Example:
    spots = _EXAMPLE_SPOTS if _EXAMPLE_SPOTS in allowed else usual_spots(allowed)
    candidates = dict.fromkeys([*(n for n in _EXAMPLE_NUMBERS if n <= board.balls), *board.numbers[:spots]])
    return Example(sorted([*candidates][:spots]))


def check_spots(count: int, allowed: Sequence[int], *, board: Board = STANDARD_BOARD) -> None:
    if count not in allowed:
        raise Refused(WrongSpots(count=count, allowed=allowed, example=_example(allowed, board)))


def read_spots(typed: str, allowed: Sequence[int]) -> int:
    """Reads the size of a ticket, where that is asked for and not its numbers."""
    if (figure := normalize(typed)).isdecimal() and int(figure) in allowed:
        return int(figure)
    raise Refused(NoSuchSize(typed=typed.strip(), allowed=allowed))


def read_selection(
    typed: TypedNumbers, table: PayTable, last: Selection, *, for_ways: bool
) -> tuple[Selection, Numbers]:
    """Returns what the text bets on, and those of its numbers that it gives one by one.

    `last` is what `same` stands for. Numbers that are `for_ways` may be more than the table takes.
    """
    if typed.side_bet:
        return typed.side_bet, ()
    if typed.words == "same" and not isinstance(last, Straight):
        check_selection(last, table)
        return last, last.numbers
    if len(typed.groups) > 1:
        ways = Ways(groups=read_groups(typed, table.board, table.spots))
        check_ways(ways, table, finished=False)
        return ways, ways.numbers
    allowed = ANY_SPOTS if for_ways else table.spots
    numbers = read_numbers(typed, allowed, last.numbers, board=table.board)
    return Straight(numbers), _numbers_kept(typed, allowed, table.board) if typed.is_shortcut else numbers


def check_selection(selection: Selection, table: PayTable) -> None:
    """Refuses a selection that the table does not take."""
    if outside := [str(number) for number in selection.numbers if number > table.board.balls]:
        example = _example(table.spots, table.board)
        raise Refused(OffTheBoard(values=AllOf(outside), balls=table.board.balls, example=example))
    if isinstance(selection, Ways):
        check_ways(selection, table)
    elif selection.uses_pay_table:
        check_spots(len(selection.numbers), table.spots, board=table.board)


def read_numbers(
    typed: TypedNumbers, allowed: Sequence[int], last: Numbers = (), *, board: Board = STANDARD_BOARD
) -> Numbers:
    """Reads a whole ticket of an `allowed` size: numbers, `quick`, `7 11 quick 5`, or `same` for `last`."""
    if quick := typed.quick:
        kept = _numbers_kept(typed, allowed, board)
        spots = int(quick["spots"] or spots_to_fill(allowed, len(kept)))
        if len(kept) == 1 and kept[0] in allowed and not quick["spots"]:  # such as `5 random`
            raise Refused(CountOrNumber(number=kept[0], spots=spots))
        check_spots(spots, allowed, board=board)
        if len(kept) > spots:
            raise Refused(MoreThanTheQuickPick(count=len(kept), spots=spots))
        return board.quick_pick(spots, kept)
    if typed.words == "same" and not last:
        raise Refused(NothingToRepeat())
    reasons, example = Reasons(), _example(allowed, board)
    # The last ticket is checked like a typed one, since it may be from a table with another board.
    numbers, ranges = list(last), list[str]()
    if typed.words != "same":
        numbers, ranges = _list_numbers(typed.groups, typed.text, board, example, reasons)
    count_is_known = not reasons
    _check_numbers(numbers, board.balls, example, reasons)
    # The player will correct or drop a bad number, so the size is at fault only if neither would help.
    size_is_at_fault = (
        not reasons or len(set(numbers)) > max(allowed) or (count_is_known and len(numbers) < min(allowed))
    )
    if size_is_at_fault and len(numbers) not in allowed:
        ranges = [as_typed(each, typed.text) for each in ranges[:1]]
        reasons.append(WrongSpots(count=len(numbers), allowed=allowed, example=example, ranges=ranges))
    reasons.raise_if_any()
    return tuple(sorted(numbers))


def _numbers_kept(typed: TypedNumbers, allowed: Sequence[int], board: Board) -> Numbers:
    """Returns what a shortcut gives one by one: 7 and 11 in `7 11 quick 5`, and none in `same`."""
    if not typed.quick or not typed.quick["kept"]:
        return ()
    return _read_part(typed.quick["kept"], typed, board, allowed)


def spots_to_fill(allowed: Sequence[int], kept: int) -> int:
    """Returns the size of a quick pick that adds to so many numbers, if any size can."""
    return usual_spots([spots for spots in allowed if spots > kept] or [max(allowed)])


def add_numbers(typed: TypedNumbers, entered: Numbers, *, board: Board = STANDARD_BOARD) -> Numbers:
    """Returns `entered` with the typed numbers, for a ticket that is filled in a few at a time."""
    return _read_part(typed.lines, typed, board, (_EXAMPLE_SPOTS,), entered)


def _read_part(
    part: str, whole: TypedNumbers, board: Board, allowed: Sequence[int], entered: Numbers = ()
) -> Numbers:
    """Reads a list of any length. The `allowed` sizes are only for the example in a refusal."""
    reasons, example = Reasons(), _example(allowed, board)
    added, _ranges = _list_numbers(_split_groups(part), whole.text, board, example, reasons)
    numbers = [*entered, *added]
    _check_numbers(numbers, board.balls, example, reasons)
    reasons.raise_if_any()
    return tuple(sorted(numbers))


def _list_numbers(
    groups: Sequence[str], typed: str, board: Board, example: Example, reasons: Reasons
) -> tuple[list[int], list[str]]:
    """Returns every number, and the ranges that were written out. What can't be read goes to `reasons`."""
    if len(groups) > 1:
        raise Refused(NumbersInGroups(count=len(groups), example=example))
    tokens = [token for token in _SEPARATOR.split(groups[0]) if token]
    if not tokens:
        raise Refused(NoNumbers(example=example))
    if not any(map(str.isdecimal, tokens[0])):  # it begins with a word, as `lucky 7` does
        raise Refused(NoSuchName(typed=typed, example=example))
    numbers, ranges, unreadable, backward = [], [], [], []
    for token in tokens:
        if _NUMBER.fullmatch(token):
            numbers.append(int(token.lstrip("#")))
        elif _DASHED.fullmatch(token):
            ends = [int(end.lstrip("#")) for end in token.split("-")]
            if len(ends) > 2 or min(ends) < 1 or max(ends) > board.balls:
                numbers += ends  # `3-14-15` is a list, and an end that is off the board is refused later
            elif ends[0] > ends[1]:
                backward.append(as_typed(token, typed))
            else:
                numbers += range(ends[0], ends[1] + 1)
                ranges.append(token)
        else:
            unreadable.append(token)
    if unreadable:
        values = [as_typed(token, typed) for token in dict.fromkeys(unreadable)]
        reasons.append(NotANumber(values=AllOf([*dict.fromkeys(values)]), example=example))
    if backward:
        reasons.append(BackwardRange(values=AllOf(backward), example=example))
    return numbers, ranges


def _check_numbers(numbers: Sequence[int], balls: int, example: Example, reasons: Reasons) -> None:
    counts = Counter(numbers)
    if outside := [str(number) for number in counts if not 1 <= number <= balls]:
        reasons.append(OffTheBoard(values=AllOf(outside), balls=balls, example=example))
    if repeated := [str(number) for number, times in counts.items() if times > 1]:
        reasons.append(PickedTwice(values=AllOf(repeated), example=example))


def read_groups(typed: TypedNumbers, board: Board, allowed: Sequence[int] = ANY_SPOTS) -> tuple[Numbers, ...]:
    """Reads groups of numbers, and refuses a number that is in two of them."""
    _read_part(" ".join(typed.groups), typed, board, allowed)
    return tuple(sorted(_read_part(group, typed, board, allowed) for group in typed.groups))


def with_ways(selection: Selection, text: str, table: PayTable) -> Selection:
    """Reads sizes of way such as `3 6 9` or `2-4`. A blank chooses none, so kings are plain numbers again."""
    ways, sizes = Ways.of(selection), tuple[int, ...]()
    if text.strip():
        if not ways.numbers:
            raise Refused(WaysNeedNumbers())
        try:
            sizes = add_numbers(TypedNumbers(text), (), board=Board(balls=MAX_BALLS, drawn=0))
        except Refused:
            sizes = (0,)  # which is refused below, with the sizes that would do
    elif not ways.has_groups:
        return Straight(ways.numbers) if ways.numbers else selection
    ways = replace(ways, spots=sizes)
    check_ways(ways, table, finished=False)
    return ways


def check_ways(ways: Ways, table: PayTable, *, finished: bool = True) -> None:
    """Refuses ways that the table does not take. A `finished` ticket must play at least one size."""
    if len(ways.numbers) > MAX_SPOTS:
        raise Refused(TooManyNumbers(count=len(ways.numbers), most=MAX_SPOTS))
    is_possible = set(ways.spots) <= set(ways.possible).intersection(table.spots)
    if is_possible and ways.count > MAX_WAYS:
        raise Refused(TooManyWays(count=ways.count, most=format_count(MAX_WAYS)))
    if not (sizes := list(ways.playable(table))):
        raise Refused(NoWaysPossible())
    if not is_possible or (finished and not ways.spots):
        raise Refused(WrongWays(sizes=OneOf(sizes), example=Example(sizes[:1])))
