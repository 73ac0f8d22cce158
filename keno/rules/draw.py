"""A draw, made from seeds so that anyone can check it. docs/fairness.md gives the method."""

import hashlib
import hmac
import secrets
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from keno.rules.board import Board

FIRST_CLIENT_SEED = "keno"
SHORT_COMMITMENT = 32  # hex digits from its start, which is what players see and `keno verify` needs
# The multiplier's 80 slots, in the proportions of the Missouri Lottery's wheel.
WHEEL = (1,) * 32 + (2,) * 34 + (3,) * 5 + (4,) * 5 + (5,) * 3 + (10,)
WHEEL_MEAN = 2  # so a multiplier costs twice the stake
ROLL_SECONDS = 17  # for which a shared draw's result is kept back while its animation loads and plays
_WORDS = struct.Struct(">8I")


@dataclass(frozen=True, kw_only=True, slots=True)
class Seeds:
    server_seed: str
    client_seed: str


@dataclass(frozen=True, kw_only=True, slots=True)
class InstantOrigin:
    """A draw for one player alone, from one of their own seeds."""

    seed_number: int
    nonce: int


@dataclass(frozen=True, kw_only=True, slots=True)
class LiveOrigin:
    """One of a channel's numbered draws."""

    channel: int
    number: int

    @property
    def nonce(self) -> int:
        return self.number


@dataclass(frozen=True, kw_only=True, slots=True)
class Draw:
    balls: tuple[int, ...]  # in the order in which they were drawn
    # What the multiplier multiplies a prize by. Rounds of format 1 have none on record to compare.
    wheel: int = field(compare=False)
    origin: InstantOrigin | LiveOrigin


def make_draw(board: Board, seeds: Seeds, origin: InstantOrigin | LiveOrigin) -> Draw:
    balls, wheel = draw_balls_and_wheel(board, seeds, origin.nonce)
    return Draw(balls=balls, wheel=wheel, origin=origin)


def draw_balls_and_wheel(board: Board, seeds: Seeds, nonce: int) -> tuple[tuple[int, ...], int]:
    """The wheel is spun after the last ball, so it changes no ball."""
    words, left = _words(seeds, nonce), list(board.numbers)
    balls = tuple([left.pop(_index_below(len(left), words)) for _ in range(board.drawn)])
    return balls, WHEEL[_index_below(len(WHEEL), words)]


def _words(seeds: Seeds, nonce: int) -> Iterator[int]:
    key = seeds.server_seed.encode()
    for block in count():
        yield from _WORDS.unpack(hmac.digest(key, f"{seeds.client_seed}:{nonce}:{block}".encode(), "sha256"))


def _index_below(size: int, words: Iterator[int]) -> int:
    while True:
        scaled = next(words) * size
        if scaled % 2**32 >= 2**32 % size:  # skipping the few others leaves each index as many words
            return scaled >> 32


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(server_seed: str) -> str:
    return hashlib.sha256(server_seed.encode()).hexdigest()


def live_client_seed(ticket_lines: Iterable[str]) -> str:
    """The hash of a live draw's tickets, in order of serial, so that no draw is known until it closes."""
    return hashlib.sha256("".join(f"{line}\n" for line in ticket_lines).encode()).hexdigest()
