"""Everything that a player or an admin can do, on a small database and on a large one."""

import argparse
import random
import re
import tempfile
from pathlib import Path

from tests.benchmarks import bulk, tour
from tests.benchmarks.report import Target, figure, progress, table
from tests.benchmarks.stock import Stock, bot_in, build
from tests.benchmarks.stopwatch import Stopwatch
from tests.rig import player
from tests.rig.load import no_long_pauses

SMALL, LARGE = 100, 100_000  # players
# A lap asks the gateway for names ten times, and discord.py holds a shard to 110 such requests a minute.
LAPS = 9
BETS_A_LAP = 20
BET, RUN = "/keno bet", "/keno bet, 100 rounds"
ALIKE, TWICE, FIVE_BETS, TEN_BETS = (Target(ratio, at_most=True) for ratio in (1.2, 2, 5, 10))


async def run(options: argparse.Namespace) -> str:
    with tempfile.TemporaryDirectory() as folder:
        progress("building and auditing the databases")
        few = await build(Path(folder, "small"), SMALL)
        many = await build(Path(folder, "large"), max(SMALL, round(LARGE * options.scale)))
        async with bot_in(few.folder) as one, bot_in(many.folder, guilds=2) as other:
            small, large = Stopwatch(one), Stopwatch(other)
            progress("timing every command")
            with no_long_pauses():
                await sample([(small, few), (large, many)])
            tables = [bets(small, large), *the_rest(small, large)]
            progress("timing the bulk jobs")
            tables.append(await bulk.run(large, many))
            if unused := large.unused():
                tables.append(f"Not timed: {', '.join(unused)}.")
    sizes = (f"{stock.rounds:,} rounds and {stock.players:,} players" for stock in (few, many))
    return "\n\n".join(["Small is {}. Large is {}. Times are medians.".format(*sizes), *tables])


async def sample(sides: list[tuple[Stopwatch, Stock]]) -> None:
    """The two take turns, in either order, so that a busy spell on the machine falls on both."""

    async def bet(note: str = "", **options: int) -> None:
        for watch, stock in random.sample(sides, 2):
            who = player(random.randrange(1, stock.players))
            await watch.slash(who, "keno bet", note, amount=1, numbers=tour.SEVEN, **options)

    for lap in range(LAPS):
        for leg in tour.LEGS:
            for watch, stock in random.sample(sides, 2):
                await leg(watch, stock, tour.newcomer_of(lap))
        for _ in range(BETS_A_LAP):
            await bet()
    for _ in range(LAPS):  # last, since these would double the small database
        await bet("100 rounds", rounds=100)


def bets(small: Stopwatch, large: Stopwatch) -> str:
    rows = [
        [title, figure(ours), figure(theirs), *target.judge(ours, theirs)]
        for title, ours, theirs, target in (
            ("A lone bet: large against small", large.median_ms(BET), small.median_ms(BET), ALIKE),
            ("100 rounds against one: small", small.median_ms(RUN), small.median_ms(BET), TEN_BETS),
            ("100 rounds against one: large", large.median_ms(RUN), large.median_ms(BET), TEN_BETS),
        )
    ]
    return table(["Measure", "ms", "Against, ms", "Ratio", "Target", "Verdict"], rows)


def the_rest(small: Stopwatch, large: Stopwatch) -> list[str]:
    names = [name for name in large.samples if name not in (BET, RUN)]

    def growth(name: str) -> float:
        return large.median_ms(name) / small.median_ms(name)

    def in_bets(name: str) -> float:
        return max(watch.median_ms(name) / watch.median_ms(BET) for watch in (small, large))

    def listed(title: str, chosen: list[str]) -> str:
        head = [title, "Small, ms", "Large, ms", "Large against small", "Target", "Verdict"]
        rows = (
            [
                *(name, figure(small.median_ms(name)), figure(large.median_ms(name))),
                *TWICE.judge(growth(name), 1),
                *FIVE_BETS.judge(in_bets(name), 1),
            ]
            for name in chosen
        )
        return table([*head, "Against a bet", "Target", "Verdict"], rows)

    missed = [name for name in names if growth(name) > TWICE.ratio or in_bets(name) > FIVE_BETS.ratio]
    return [
        f"Of {len(names)} other commands, buttons, menus and forms, {len(missed)} missed a target"
        + (f": {'; '.join(missed)}." if missed else "."),
        listed("The slowest five", sorted(names, key=in_bets, reverse=True)[:5]),
        listed("The five that grow most", sorted(names, key=growth, reverse=True)[:5]),
        listed(
            "The shop and the card", [name for name in names if re.search("shop|stats|card|theme|role", name)]
        ),
        listed("Leaderboards", [name for name in names if name.startswith("/keno top")]),
    ]
