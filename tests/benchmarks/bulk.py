"""The jobs that touch a whole server or a whole history, and how long bets wait meanwhile."""

import time
from collections.abc import Awaitable

from bot.admin.bankrolls import ResetControl
from bot.admin.imports import ImportControl
from bot.admin.seasons import SeasonControl
from bot.players.member import MemberControl
from tests.benchmarks.bystanders import betting
from tests.benchmarks.report import figure, table
from tests.benchmarks.stock import REGULAR, Stock
from tests.benchmarks.stopwatch import Stopwatch
from tests.rig import OWNER, Reply, Upload, player


async def run(watch: Stopwatch, stock: Stock) -> str:
    """These jobs undo the stock, so they come last."""
    rows = []

    async def job(title: str, work: Awaitable[Reply]) -> Reply:
        async with betting(watch.discord) as waits:
            began = time.monotonic()
            reply = await work
            took = time.monotonic() - began
        rows.append([title, figure(took), *waits.judge()])
        return reply

    everyone, history = f"{stock.players:,} players", f"{stock.rounds // 10:,} rounds"
    data = await watch.slash(REGULAR, "keno data")
    if not (
        await job(f"Export a player's data, {history}", watch.press(REGULAR, data, MemberControl.EXPORT))
    ).files:
        raise RuntimeError("the data export sent no file")
    await job(f"Export the bankrolls, {everyone}", watch.slash(OWNER, "keno-admin export"))
    asked = await watch.slash(OWNER, "keno-admin season", action="end")
    await job(f"End the season, {everyone}", watch.press(OWNER, asked, SeasonControl.CONFIRM_SEASON_END))
    lines = ["user_id,balance", *(f"{player(n)},{1000 + n}" for n in range(stock.players))]
    file = Upload("balances.csv", "\n".join(lines).encode())
    asked = await job(f"Preview an import, {everyone}", watch.slash(OWNER, "keno-admin import", file=file))
    await job(f"Apply the import, {everyone}", watch.press(OWNER, asked, ImportControl.IMPORT))
    asked = await watch.slash(OWNER, "keno-admin reset")
    await job(f"Reset the server, {everyone}", watch.press(OWNER, asked, ResetControl.CONFIRM_RESET))
    asked = await watch.press(REGULAR, data, MemberControl.ASK_DELETE)
    await job(f"Delete a player's data, {history}", watch.press(REGULAR, asked, MemberControl.DELETE))
    return table(["Bulk job", "Seconds", "Slowest bet meanwhile", "Target", "Verdict"], rows)
