"""The host's tools on a year of weekly nights, and on a quarter of that, by weeks and by entrants."""

import argparse
import asyncio
import os
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from keno.casino import due
from keno.casino.contests import display, joining, planning
from keno.casino.contests.planning import NightInput
from keno.casino.core.casino import Casino
from keno.maintenance import locations
from keno.maintenance.backup import BackupFolder
from keno.parsing.paytable_files import load_tables
from keno.rules.calendar import DAY
from keno.store import contests
from keno.store.database import Database
from tests.benchmarks.report import Target, figure, progress, table
from tests.benchmarks.stock import Clock, caller
from tests.keno.conftest import fresh_location
from tests.rig import GUILD, KENO_BOT, OWNER, player

WEEKS, ENTRANTS = 52, 2_000
IN_PROPORTION = Target(5, at_most=True)  # four times the rows, and a margin for sorting and for noise
# Each tool's command line, and what it says when it has done all its work.
TOOLS = {
    "audit": "Nothing is wrong",
    "doctor": "it can be restored",
    "backup copy.db": "Backed up",
    "restore copy.db": "Restored",
}


async def run(options: argparse.Namespace) -> str:
    entrants = max(4, round(ENTRANTS * options.scale))
    sizes = [(WEEKS, entrants), (WEEKS // 4, entrants), (WEEKS, entrants // 4)]
    year, *quarters = [await time_tools(*size) for size in sizes]
    rows = [
        [
            tool.split()[0],
            *(figure(seconds[tool]) for seconds in (year, *quarters)),
            *IN_PROPORTION.judge(year[tool], min(quarter[tool] for quarter in quarters)),
        ]
        for tool in TOOLS
    ]
    head = [f"{weeks} nights of {players:,}" for weeks, players in sizes]
    return table(["Seconds", *head, "Against the faster quarter", "Target", "Verdict"], rows)


async def time_tools(weeks: int, entrants: int) -> dict[str, float]:
    progress(f"holding {weeks} nights of {entrants:,} entrants")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):  # PostgreSQL's backups go under this one
        async with fresh_location(Path(folder)) as location:
            async with locations.opened(location) as database:
                await hold_nights(database, weeks, entrants)
                await BackupFolder(location).add(database, "daily", time.time())  # for `doctor` to check
            return {tool: await time_tool(location, tool) for tool in TOOLS}


async def hold_nights(database: Database, weeks: int, entrants: int) -> None:
    """It stops straight after the last night, whose every ticket still contends for the jackpot."""
    clock = Clock(time.time() - 7 * DAY * (weeks + 1))
    casino = await Casino.open(database, load_tables(), clock=clock)
    for _ in range(weeks):
        clock.now += 7 * DAY
        await due.settle(casino)
        await planning.plan(casino, caller(OWNER), NightInput(start="now"))
        night = await display.current(casino, caller(OWNER).server)
        await asyncio.gather(
            *(joining.join(casino, caller(player(n)), night.number) for n in range(entrants))
        )
        while due_at := (await contests.find(casino.reader, GUILD, night.number)).due_at:
            clock.now = due_at
            await due.settle(casino)
    if not await casino.reader.number("SELECT count(*) FROM contenders"):
        raise RuntimeError("no ticket contends for the jackpot")


async def time_tool(location: str, tool: str) -> float:
    """It gets no token, so `doctor` checks everything but Discord."""
    others = {name: v for name, v in os.environ.items() if not name.upper().startswith(("KENO_", "DISCORD_"))}
    began = time.monotonic()
    child = await asyncio.create_subprocess_exec(
        *KENO_BOT,
        *tool.split(),
        env=others | {"KENO_DATABASE": location},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    if TOOLS[tool] not in (said := (await child.communicate())[0].decode()):
        raise RuntimeError(f"keno-bot {tool} failed: {said}")
    return time.monotonic() - began
