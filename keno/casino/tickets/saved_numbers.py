"""A player can save sets of numbers under names, list them and forget them."""

import json
import unicodedata
import zlib
from typing import NamedTuple

from keno.casino.core import Account, AccountView, Caller, Casino
from keno.casino.tickets import drafts, own_numbers
from keno.casino.tickets.drafts import Draft, Ready
from keno.i18n import N_, Nn_
from keno.parsing.numbers import TypedNumbers, check_spots, read_groups, read_numbers
from keno.refusals import Message, Reasons, Refusal, Refused
from keno.rules import STANDARD_BOARD, Numbers, Straight, Ways, format_numbers, parse_numbers
from keno.rules.board import ANY_SPOTS, parse_groups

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


class SavedSet(NamedTuple):
    name: str
    numbers: str  # as a player would type them
    draft: Draft  # that would play it, with the player's usual stake and table
    plays_at_once: bool  # or else it needs a ticket, to choose its ways or to say what does not fit

    @property
    def id(self) -> int:
        """The id is short enough for a control, and is different once the set has changed."""
        return zlib.crc32(f"{self.name}\n{self.numbers}".encode())

    @property
    def terms(self) -> int:
        """The terms are a number that stands for all that a press on its Play button agrees to."""
        price = self.draft.stake if self.plays_at_once else None
        return zlib.crc32(f"{self.id} {price} {self.draft.table}".encode())


class SavedSets(NamedTuple):
    account: AccountView
    sets: list[SavedSet]
    news: Message | None  # of what the request did


async def show(casino: Casino, caller: Caller) -> SavedSets:
    return _listed(await casino.read(caller))


async def save(casino: Casino, caller: Caller, *, name: str, numbers: str) -> SavedSets:
    """Saves a set, in place of any of that name. `quick` and `hot 5` become the numbers they give now."""
    typed = await own_numbers.written_out(casino, caller, numbers, board=None)
    name = " ".join(name.split())

    def decide(account: Account) -> SavedSets:
        sets, reasons, earlier = account.wallet.saved_sets, Reasons(), None
        with reasons.collecting():
            _check_name(name)
            earlier = own_numbers.find_name(sets, name)
            if not earlier and len(sets) >= MOST_SETS:
                raise Refused(TooManySets(count=MOST_SETS))
        with reasons.collecting():
            groups = _read_groups(account, typed)
        reasons.raise_if_any()
        news = Replaced(name=name, numbers=sets.pop(earlier)) if earlier else Saved(name=name)
        account.wallet.saved_numbers = json.dumps(sets | {name: " / ".join(map(format_numbers, groups))})
        return _listed(account, news)

    return await casino.update(caller, decide)


async def forget(casino: Casino, caller: Caller, id: int) -> SavedSets:
    def decide(account: Account) -> SavedSets:
        sets = account.wallet.saved_sets
        for each in _listed(account).sets:
            if each.id == id:
                del sets[each.name]
                account.wallet.saved_numbers = json.dumps(sets) if sets else ""
                return _listed(account, Forgotten(name=each.name, numbers=each.numbers))
        return _listed(account, SetsChanged())

    return await casino.update(caller, decide)


def _listed(account: Account, news: Message | None = None) -> SavedSets:
    usual, sets = drafts.new(account), []
    for name, numbers in account.wallet.saved_sets.items():
        groups = parse_groups(numbers)
        selection = Ways(groups=groups) if len(groups) > 1 else Straight(groups[0])
        reviewed = drafts.review(account, usual.with_selection(selection, chosen=selection.numbers))
        sets.append(SavedSet(name, numbers, reviewed.draft, plays_at_once=isinstance(reviewed, Ready)))
    return SavedSets(account, sets, news)


def _check_name(name: str) -> None:
    # Format characters are allowed, since Persian and many emoji need joiners.
    has_controls = any(unicodedata.category(character) in ("Cc", "Cs") for character in name)
    if not 0 < len(name) <= LONGEST_NAME or has_controls:
        raise Refused(BadName(most=LONGEST_NAME))
    if not own_numbers.can_be_a_name(name):
        raise Refused(NameMeansNumbers(name=name))


def _read_groups(account: Account, typed: TypedNumbers) -> tuple[Numbers, ...]:
    """A set belongs to no table, so it may have any size. That is checked again when it is played."""
    if typed.words == "same" and (last := account.wallet.last_bet.selection).numbers:
        return last.shown_groups
    if len(typed.groups) == 1:
        return (read_numbers(typed, ANY_SPOTS, parse_numbers(account.wallet.last_numbers)),)
    groups = read_groups(typed, STANDARD_BOARD)
    check_spots(sum(map(len, groups)), ANY_SPOTS)
    return groups
