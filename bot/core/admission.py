"""Decides at once whether an interaction is served, refused or dropped, so that no flood can pile up."""

import time
from bisect import bisect_left
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from math import inf
from typing import Literal, get_args

import discord

MOST_AT_ONCE = 512
MOST_ON_POSTS = 2048  # presses on the bot's own posts, such as a lobby, to which a ping brings a crowd
CROWD = 512
MOST_FOR_ONE = 32
MOST_REFUSALS = 128
_IDS_REMEMBERED = 8192

TOLERANCE = 0.5  # seconds by which two clocks may differ and still agree
_LONGEST_ROUND_TRIP = 1.0  # seconds. A slower call says too little of when Discord took it
_MEASUREMENT_LASTS = 600  # seconds
REPLY_BOUNDS = (0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 10.0, inf)  # seconds


class Verdict(IntEnum):
    """A verdict is what becomes of an interaction. They run from the mildest to the strictest."""

    SERVE = auto()
    REFUSE = auto()
    DROP = auto()  # a refusal is a call to Discord too, so refusals have a limit as well


class Admission:
    """Counts the interactions in hand, and bounds them for each member and in all."""

    def __init__(self) -> None:
        self.mildest = Verdict.SERVE  # made stricter, in two steps, when the bot stops
        self.in_progress: Counter[Verdict] = Counter()
        self._by_member: Counter[int] = Counter()
        self._served: Counter[bool] = Counter()  # by whether they are presses on a post
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_repeat(self, interaction: int) -> bool:
        """Discord may deliver an event twice, and the copy of a refused bet must not play later."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
        return False

    @property
    def crowding(self) -> float:
        """Crowding runs from 0, with no press on a post in hand, to 1, when any answer may be late."""
        return min(self._served[True] / CROWD, 1)

    @contextmanager
    def admit(self, member: int, *, on_a_post: bool = False) -> Iterator[Verdict]:
        """The interaction counts against the limits until the block ends."""
        most = MOST_ON_POSTS if on_a_post else MOST_AT_ONCE
        full = self._served[on_a_post] >= most or self._by_member[member] >= MOST_FOR_ONE
        verdict = max(Verdict.REFUSE if full else Verdict.SERVE, self.mildest)
        if verdict is Verdict.REFUSE and (
            self.in_progress[verdict] >= MOST_REFUSALS or self._by_member[member] >= 2 * MOST_FOR_ONE
        ):
            verdict = Verdict.DROP
        self.in_progress[verdict] += 1
        self._served[on_a_post] += verdict is Verdict.SERVE
        self._by_member[member] += 1
        try:
            yield verdict
        finally:
            self.in_progress[verdict] -= 1
            self._served[on_a_post] -= verdict is Verdict.SERVE
            self._by_member[member] -= 1
            if not self._by_member[member]:
                del self._by_member[member]


# Why an interaction did not get what it asked for.
Setback = Literal[
    "refused",  # by a rule of the game, or by the casino's full queue
    "busy",  # refused, since too many were in progress
    "dropped",  # not answered, since too many were being refused
    "expired",  # not answered, since it arrived after Discord's deadline
    "failed",  # by an error of the bot or the database
    "undelivered",  # Discord did not take the answer
]


class Counts:
    """The counts are the figures that the host's monitor reports."""

    def __init__(self) -> None:
        self.setbacks: Counter[Setback] = Counter(dict.fromkeys(get_args(Setback), 0))
        self.replies = [0] * len(REPLY_BOUNDS)  # each under the first bound that it kept to
        self.reply_seconds = 0.0

    def add_reply(self, seconds: float) -> None:
        self.replies[bisect_left(REPLY_BOUNDS, seconds)] += 1
        self.reply_seconds += seconds


counts = Counts()


class InteractionAges:
    """Measures the host's clock against the ids that Discord gives to the bot's replies."""

    def __init__(self) -> None:
        self.reconnecting: set[int] = set()  # shards, to which Discord may be replaying old events
        self._host_ahead_by = 0.0
        self._measured_at = float("-inf")  # by the monotonic clock
        self._wall_minus_monotonic = 0.0
        self._in_doubt = False

    def of(self, interaction: int) -> float | None:
        """Returns an interaction's age in seconds, or None while the host's clock is in doubt."""
        wall, monotonic = discord.utils.utcnow().timestamp(), time.monotonic()
        age = wall - self._host_ahead_by - discord.utils.snowflake_time(interaction).timestamp()
        if monotonic - self._measured_at < _MEASUREMENT_LASTS:
            # The two part when someone sets the clock, and when the machine sleeps.
            self._in_doubt |= abs(wall - monotonic - self._wall_minus_monotonic) > TOLERANCE
        else:
            # On a slow clock an old event looks new, so nothing else may suggest that it is old.
            self._in_doubt |= abs(age) > TOLERANCE or bool(self.reconnecting)
        return None if self._in_doubt else max(age, 0)

    def measure(self, message: int, round_trip: float) -> None:
        """Takes the id of a message that Discord made during a call which has just ended."""
        if round_trip > _LONGEST_ROUND_TRIP:
            return
        wall, monotonic = discord.utils.utcnow().timestamp(), time.monotonic()
        at_most = wall - discord.utils.snowflake_time(message).timestamp()
        at_least = at_most - round_trip
        if not at_least <= self._host_ahead_by <= at_most:
            self._host_ahead_by = at_least  # which makes events seem older, if anything
        self._measured_at, self._wall_minus_monotonic = monotonic, wall - monotonic
        self._in_doubt = False
