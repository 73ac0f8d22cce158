"""How often nights and daily draws are dull or unfair, on the real rules with seeded draws."""

import argparse
import random
from collections.abc import Iterator, Sequence
from statistics import mean

from keno.rules.board import STANDARD_BOARD, format_numbers
from keno.rules.contest import (
    DAILY_SPOTS,
    DAILY_TABLE,
    NIGHT_TABLE,
    Contest,
    ContestKind,
    ContestTicket,
    scored,
)
from keno.rules.draw import SharedDraw
from keno.rules.settings import ServerSettings
from tests.benchmarks.report import progress, table

CONTESTS = 20_000
NIGHT = Contest(server=1, channel=1)
DAY = Contest(server=1, channel=1, kind=ContestKind.DAY, draws=1)
HOUSE = [ServerSettings.join_spots] * 5


def play(contest: Contest, spots: Sequence[int], chance: random.Random) -> Iterator[list[ContestTicket]]:
    """Yields the tickets after each draw. No score depends on another, so any few of them are a contest."""
    picks = [format_numbers(sorted(chance.sample(STANDARD_BOARD.numbers, each))) for each in spots]
    points, tickets = DAILY_TABLE if contest.is_daily else NIGHT_TABLE, []
    for number in range(1, contest.draws + 1):
        entered = [ContestTicket(1, 1, number, serial, numbers) for serial, numbers in enumerate(picks)]
        draw = SharedDraw(1, number, chance.randbytes(32).hex()).draw
        yield (tickets := scored(contest, entered, tickets, points, draw))


def leaders(tickets: Sequence[ContestTicket]) -> list[ContestTicket]:
    best = max(each.total for each in tickets)
    return [each for each in tickets if each.total == best]


def run(options: argparse.Namespace) -> str:
    count, chance = max(1, round(CONTESTS * options.scale)), random.Random(0)
    progress(f"economy: {count:,} nights and daily draws")
    blanks, ties, wins = [], {2: [], 3: [], 5: []}, {spots: [] for spots in NIGHT_TABLE.spots}
    for _ in range(count):
        draws = list(play(NIGHT, [*HOUSE, *wins], chance))
        blanks += [not any(each.score for each in tickets[:2]) for tickets in draws]
        house, challengers = draws[-1][: len(HOUSE)], draws[-1][len(HOUSE) :]
        for players, tied in ties.items():
            tied.append(len(leaders(house[:players])) > 1)
        for challenger in challengers:
            first = leaders([challenger, *house[:4]])
            wins[challenger.spots].append((challenger in first) / len(first))
    shared = [len(leaders(next(play(DAY, [DAILY_SPOTS] * 5, chance)))) > 1 for _ in range(count)]
    shares = {
        "A night's draws in which neither of two players scores": blanks,
        **{f"Nights of {players} tied for first": tied for players, tied in ties.items()},
        **{f"Share of wins for {spots} spots against four house tickets": won for spots, won in wins.items()},
        "Daily draws of five tied for first": shared,
    }
    return table([f"In {count:,} contests", ""], ([title, f"{mean(of):.1%}"] for title, of in shares.items()))
