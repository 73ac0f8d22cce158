"""A draw is made from seeds, so that anyone can check it. docs/fairness.md gives the method."""

import hashlib
import hmac
import secrets
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field
from itertools import count
from typing import NamedTuple

from keno import Value
from keno.rules.board import STANDARD_BOARD, Board, format_numbers, parse_numbers

FIRST_CLIENT_SEED = "keno"
SHORT_COMMITMENT = 32  # hex digits from its start, which is what players see and `keno verify` needs
# The multiplier's 80 slots, in the proportions of the Missouri Lottery's wheel.
WHEEL = (1,) * 32 + (2,) * 34 + (3,) * 5 + (4,) * 5 + (5,) * 3 + (10,)
WHEEL_MEAN = 2  # so a multiplier costs twice the stake
ROLL_SECONDS = 17  # for which a shared draw's result is kept back while its animation loads and plays
_WORDS = struct.Struct(">8I")


class Seeds(Value):
    server_seed: str
    client_seed: str


class InstantOrigin(Value):
    """An instant draw is for one player alone, and comes from one of their own seeds."""

    seed_number: int
    nonce: int


class LiveOrigin(Value):
    """A shared draw is known by its channel and its number."""

    channel: int
    number: int

    @property
    def nonce(self) -> int:
        return self.number


class Draw(Value):
    balls: tuple[int, ...]  # in the order in which they were drawn
    # What the multiplier multiplies a prize by. Rounds of format 1 have none on record to compare.
    wheel: int = field(compare=False)
    origin: InstantOrigin | LiveOrigin


class Proof(Value):
    """A proof is a draw made again from its revealed seeds, and whether the records agree with it."""

    seeds: Seeds
    recomputed: Draw
    balls_match: bool = True
    tickets_match: bool = True
    board: Board = STANDARD_BOARD
    ticket_lines: tuple[str, ...] = ()  # of a shared draw, whose client seed is their hash
    round: int | None = None  # if one round was asked about, rather than the whole draw
    uses_wheel: bool = False  # the round, or any ticket of the draw, has the multiplier
    new_commitment: str = ""  # if this request retired the seed
    seed_replaced_at: int = 0

    @property
    def matches_record(self) -> bool:
        return self.balls_match and self.tickets_match

    @property
    def commitment(self) -> str:
        return commitment(self.seeds.server_seed)


class SharedDraw(NamedTuple):
    """A shared draw is the record of one draw that many tickets play, whether live or in a contest."""

    channel: int
    number: int
    seed: str
    client_seed: str = ""  # this and the balls are blank until it is drawn
    balls: str = ""
    seed_replaced_at: int = 0  # when its seed took the place of one that was committed earlier
    hidden_until: int = 0  # its result is kept back while its animation rolls

    @property
    def drawn_balls(self) -> tuple[int, ...]:
        return parse_numbers(self.balls)

    @property
    def seeds(self) -> Seeds:
        return Seeds(server_seed=self.seed, client_seed=self.client_seed)

    @property
    def draw(self) -> Draw:
        """Returns the balls and the wheel that its seeds give."""
        return make_draw(STANDARD_BOARD, self.seeds, LiveOrigin(channel=self.channel, number=self.number))

    @property
    def id(self) -> tuple[int, str]:
        """Returns what names it on a button. After a restore its number can come again, but not its seed."""
        return self.number, self.seed[-12:]

    def is_hidden(self, now: int) -> bool:
        return now < self.hidden_until

    def closed(self, lines: Iterable[str]) -> "SharedDraw":
        """Returns the draw with its balls, as drawn for the tickets that these lines stand for."""
        seeded = self._replace(client_seed=live_client_seed(lines))
        return seeded._replace(balls=format_numbers(seeded.draw.balls))

    def verify(self, lines: Sequence[str]) -> Proof:
        """Returns the proof that its balls come from its seed and from the tickets of these lines."""
        return Proof(
            seeds=self.seeds,
            recomputed=(draw := self.draw),
            balls_match=format_numbers(draw.balls) == self.balls,
            tickets_match=live_client_seed(lines) == self.client_seed,
            ticket_lines=tuple(lines),
            seed_replaced_at=self.seed_replaced_at,
        )


def make_draw(board: Board, seeds: Seeds, origin: InstantOrigin | LiveOrigin) -> Draw:
    balls, wheel = draw_balls_and_wheel(board, seeds, origin.nonce)
    return Draw(balls=balls, wheel=wheel, origin=origin)


def draw_balls_and_wheel(board: Board, seeds: Seeds, nonce: int) -> tuple[tuple[int, ...], int]:
    """Returns the balls and where the wheel stops. It is spun last, so it changes no ball."""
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
    """Returns the hash of a draw's tickets, in order of serial, so that no draw is known until it closes."""
    return hashlib.sha256("".join(f"{line}\n" for line in ticket_lines).encode()).hexdigest()
