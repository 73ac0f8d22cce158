"""Keno night is a free contest of a few draws. These are its records, how it is ranked and what it pays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from keno.rules.board import parse_numbers
from keno.rules.calendar import MINUTE
from keno.rules.draw import Draw
from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.rules.wager import Outcome, Straight, Wager, settle

Score: TypeAlias = int  # in hundredths of a point

POINT: Score = 100  # every ticket is settled as if it had staked this
MOST_NIGHT_DRAWS = 10
# Past nights are audited against the next three, so store them on `Night` before changing one.
POOL_PERCENTAGES = (50, 30, 20)
FEWEST_FOR_POOL = len(POOL_PERCENTAGES)
ATTENDANCE_PRIZE: Cents = 10_00
ANNOUNCED_AHEAD = 10 * MINUTE


class NightState(StrEnum):
    PLANNED = "planned"  # not announced yet
    OPEN = "open"  # announced, and taking entrants until its last draw
    CLOSING = "closing"  # its draws are over, and it is paid once the last has rolled
    FINISHED = "finished"  # and paid
    EMPTY = "empty"  # nobody was in it when a draw was due
    CALLED_OFF = "called_off"  # after its announcement, with no prizes
    SKIPPED = "skipped"  # it could not be announced in time


@dataclass(slots=True)
class NightOptions:
    """A night's options are what an admin chose. The next night of a schedule takes over all of them.

    A new one needs a field here and a column in a migration. `keno/casino/contests/planning.py` reads it from
    `NightInput` and logs it in `NightSet`, and `bot/contests/commands.py` asks for it and shows it.
    """

    server: int
    channel: int
    parent_channel: int | None = None  # of a thread
    draws: int = 5
    pool: Cents = 500_00
    role: int | None = None  # to ping
    language: str = ""  # that admin's
    schedule: str = ""  # blank for a night that does not repeat


@dataclass(slots=True)
class Night(NightOptions):
    """A night is its options and how far it has got. Each field is a column."""

    number: int = 0
    starts_at: int = 0  # the time of its first draw
    # The game.
    state: str = NightState.PLANNED
    due_at: int | None = None  # of its next step: the announcement, a draw or the prizes
    paytable: str = ""  # a digest. This and the spots are the house ticket's when the night opened.
    spots: int = 0
    last_serial: int = 0  # of its entrants
    drawn: int = 0  # how many of its draws
    rolls_until: int = 0  # the `hidden_until` of the last of those
    # What the channel sees.
    revision: int = 0  # rises with each change that the channel should see
    message: int | None = None  # the latest
    message_draw: int = 0  # the draw that this message shows, or 0 for the announcement
    post_due_at: int | None = None
    pings_until: int = 0  # an announcement that is posted later notifies nobody

    @property
    def is_open(self) -> bool:
        return self.state == NightState.OPEN

    def repeated(self, number: int) -> "Night":
        """Returns a new night with the same options."""
        return Night(number=number, **{each.name: getattr(self, each.name) for each in fields(NightOptions)})

    def mark_outdated(self, post_at: int) -> None:
        self.revision += 1
        self.post_due_at = min(self.post_due_at or post_at, post_at)


class Entrant(NamedTuple):
    server: int
    night: int
    serial: int
    player: int | None  # None once they have deleted their data
    numbers: str  # for the draws to come
    withdrawn: int = 0  # by a break or a deletion, before the night ended
    prize: Cents = 0
    won: int = 0  # whether this counts among their nights won


class NightTicket(NamedTuple):
    """A ticket is an entrant's numbers in one draw, and where they stood after it."""

    server: int
    night: int
    draw: int
    serial: int  # the entrant's
    numbers: str
    hits: int = 0
    score: Score = 0
    draws_played: int = 0
    total: Score = 0
    place: int = 0
    place_before: int | None = None  # None in their first draw

    def wager(self, table: PayTable) -> Wager:
        return night_wager(self.numbers, table)

    def scored(self, outcome: Outcome, before: "NightTicket | None") -> "NightTicket":
        """Returns the ticket with all but its place filled in. `before` is the entrant's last one."""
        return self._replace(
            hits=outcome.hits,
            score=outcome.prize,
            draws_played=1 + (before.draws_played if before else 0),
            total=outcome.prize + (before.total if before else 0),
            place_before=before.place if before else None,
        )

    @property
    def outcome(self) -> Outcome:
        return Outcome(hits=self.hits, prize=self.score)

    @property
    def spots(self) -> int:
        return len(parse_numbers(self.numbers))

    @property
    def climbed(self) -> int:
        return self.place_before - self.place if self.place_before else 0


class Award(NamedTuple):
    prize: Cents
    won: bool


class Standing(NamedTuple):
    entrant: Entrant
    ticket: NightTicket

    @property
    def is_on_podium(self) -> bool:
        return self.ticket.place <= len(POOL_PERCENTAGES)


def night_wager(numbers: str, table: PayTable) -> Wager:
    """Returns the wager that an entrant's numbers stand for. Its prize is its score."""
    return Wager(selection=Straight(parse_numbers(numbers)), stake=POINT, table=table)


def ticket_lines(tickets: Sequence[NightTicket], table: PayTable) -> list[str]:
    """Returns the lines whose hash is the client seed of these tickets' draw."""
    return [each.wager(table).ticket_line(each.serial) for each in tickets]


def scored(
    tickets: Sequence[NightTicket], earlier: Sequence[NightTicket], table: PayTable, draw: Draw
) -> list[NightTicket]:
    """Returns a draw's tickets with their scores and places. `earlier` are those of the draw before."""
    before = {ticket.serial: ticket for ticket in earlier}
    return ranked([each.scored(settle(each.wager(table), draw), before.get(each.serial)) for each in tickets])


def ranked(tickets: Sequence[NightTicket]) -> list[NightTicket]:
    """Returns the tickets with their places, by their totals. After two who share first place comes third."""
    place_of: dict[Score, int] = {}
    for place, total in enumerate(sorted((ticket.total for ticket in tickets), reverse=True), 1):
        place_of.setdefault(total, place)
    return [ticket._replace(place=place_of[ticket.total]) for ticket in tickets]


def awards(pool: Cents, last_tickets: Sequence[NightTicket]) -> list[Award]:
    """Returns what each ticket's entrant gets. Those who tie share the places that they fill."""
    contested = len(last_tickets) >= FEWEST_FOR_POOL
    tied = Counter(ticket.total for ticket in last_tickets)

    def award(ticket: NightTicket) -> Award:
        place, sharing = ticket.place, tied[ticket.total]
        percentage = sum(POOL_PERCENTAGES[place - 1 : place - 1 + sharing]) if contested else 0
        # Anyone who played most of the draws gets at least the attendance prize.
        least = ATTENDANCE_PRIZE if 2 * ticket.draws_played > ticket.draw else 0
        return Award(prize=max(least, pool * percentage // (100 * sharing)), won=contested and place == 1)

    return [*map(award, ranked(last_tickets))]
