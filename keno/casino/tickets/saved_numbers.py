"""Saving, listing and forgetting a player's named sets of numbers."""

import json
import unicodedata
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.tickets import drafts, own_numbers
from keno.casino.tickets.drafts import Ready
from keno.i18n import N_, Nn_
from keno.parsing.numbers import TypedNumbers, check_spots, read_groups, read_numbers
from keno.refusals import Message, Reasons, Refusal, Refused
from keno.rules.board import ANY_SPOTS, STANDARD_BOARD, Numbers, format_numbers, parse_numbers
from keno.rules.money import Cents
from keno.rules.settings import ServerSettings
from keno.rules.wager import Selection, Straight, Ways

MOST_SETS = 10
LONGEST_NAME = 32


class BadName(Refusal):
    sentence = N_("A name is 1 to {most} visible characters, like `birthdays`.")
    most: int


class NameMeansNumbers(Refusal):
    sentence = N_("{name} could be read as numbers or as a bet. Give it another name, like `birthdays`.")
    name: str


class TooManySets(Refusal):
    sentence = Nn_(
        "You already have {count} saved set, which is the most. Forget one in `/keno numbers` first.",
        "You already have {count} saved sets, which is the most. Forget one in `/keno numbers` first.",
    )
    count: int


class Saved(Message):
    sentence = N_("Saved. Type {name} wherever numbers go.")
    name: str


class Replaced(Message):
    sentence = N_("Saved. Until now, {name} was {numbers}.")
    name: str
    numbers: str


class Forgotten(Message):
    sentence = N_("Forgot {name}, which was {numbers}.")
    name: str
    numbers: str


class SetsChanged(Message):
    sentence = N_("Your sets, stake or table had changed, so that press did nothing. Here they are now.")


@dataclass(frozen=True, kw_only=True)
class SavedSet:
    name: str
    numbers: str  # as a player would type them
    plays_at_once: bool  # or else it needs a ticket, to choose its ways or to say what does not fit

    @property
    def id(self) -> int:
        """Short enough for a control, and different once the set has changed."""
        return zlib.crc32(f"{self.name}\n{self.numbers}".encode())


@dataclass(frozen=True, kw_only=True)
class SavedSets:
    settings: ServerSettings
    sets: tuple[SavedSet, ...]
    stake: Cents  # this and the table are what a set would be played with
    table: str
    last_numbers: str
    news: Message | None  # of what the request did

    def terms(self, played: SavedSet) -> int:
        """Stands for all that a press on the set's Play button agrees to."""
        price = self.stake if played.plays_at_once else None
        return zlib.crc32(f"{played.id} {price} {self.table}".encode())


def selection_of(numbers: str) -> Selection:
    groups = tuple(map(parse_numbers, numbers.split("/")))
    return Ways(groups=groups) if len(groups) > 1 else Straight(groups[0])


def _listed(account: Account, news: Message | None = None) -> SavedSets:
    draft = drafts.new(account)

    def can_be_played(numbers: str) -> bool:
        return isinstance(drafts.review(account, draft.with_selection(selection_of(numbers))), Ready)

    return SavedSets(
        settings=account.settings,
        sets=tuple(
            SavedSet(name=name, numbers=numbers, plays_at_once=can_be_played(numbers))
            for name, numbers in own_numbers.saved(account).items()
        ),
        stake=draft.stake,
        table=account.usual_table,
        last_numbers=account.wallet.last_numbers,
        news=news,
    )


def _store(account: Account, sets: Mapping[str, str]) -> None:
    account.wallet.saved_numbers = json.dumps(sets) if sets else ""


async def show(casino: Casino, caller: Caller) -> SavedSets:
    return _listed(await casino.read(caller))


async def save(casino: Casino, caller: Caller, *, name: str, numbers: str) -> SavedSets:
    """A set of the same name is replaced. `quick` and `hot 5` are saved as the numbers that they give now."""
    if (typed := TypedNumbers(numbers)).hot_or_cold:
        account = await casino.read(caller)
        typed, board = own_numbers.resolve(account, typed), own_numbers.usual_board(account)
        expanded = await own_numbers.expand_hot_or_cold(casino, caller, typed, board=board, live=False)
        typed = TypedNumbers(expanded.numbers)
    name = " ".join(name.split())

    def decide(account: Account) -> SavedSets:
        sets, reasons, earlier = own_numbers.saved(account), Reasons(), None
        with reasons.collecting():
            _check_name(name)
            earlier = own_numbers.find_name(sets, name)
            if not earlier and len(sets) >= MOST_SETS:
                raise Refused(TooManySets(count=MOST_SETS))
        with reasons.collecting():
            groups = _read_groups(account, own_numbers.resolve(account, typed))
        reasons.raise_if_any()
        news = Replaced(name=name, numbers=sets.pop(earlier)) if earlier else Saved(name=name)
        _store(account, sets | {name: " / ".join(map(format_numbers, groups))})
        return _listed(account, news)

    return await casino.update(caller, decide)


async def forget(casino: Casino, caller: Caller, id: int) -> SavedSets:
    def decide(account: Account) -> SavedSets:
        sets = own_numbers.saved(account)
        for each in _listed(account).sets:
            if each.id == id:
                del sets[each.name]
                _store(account, sets)
                return _listed(account, Forgotten(name=each.name, numbers=each.numbers))
        return _listed(account, SetsChanged())

    return await casino.update(caller, decide)


def _check_name(name: str) -> None:
    # Format characters are allowed, since Persian and many emoji need joiners.
    has_controls = any(unicodedata.category(character) in ("Cc", "Cs") for character in name)
    if not 0 < len(name) <= LONGEST_NAME or has_controls:
        raise Refused(BadName(most=LONGEST_NAME))
    if not own_numbers.can_be_a_name(name):
        raise Refused(NameMeansNumbers(name=name))


def _read_groups(account: Account, typed: TypedNumbers) -> tuple[Numbers, ...]:
    """A set belongs to no table, so it may have any size. That is checked again when it is played."""
    if typed.words == "same" and (last := own_numbers.last_selection(account)).numbers:
        return last.shown_groups
    if len(typed.groups) == 1:
        return (read_numbers(typed, ANY_SPOTS, parse_numbers(account.wallet.last_numbers)),)
    groups = read_groups(typed, STANDARD_BOARD)
    check_spots(sum(map(len, groups)), ANY_SPOTS)
    return groups
