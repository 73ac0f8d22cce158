"""Holds what the players were told against what the database holds."""

import asyncio
import re
import time
from collections import Counter
from dataclasses import dataclass

from keno.maintenance import locations
from keno.rules.board import format_numbers, parse_numbers
from keno.rules.records import Reason
from tests.bot.faults.bets import Bet, Told
from tests.rig import KENO_BOT, BotProcess

_SHOWING = re.compile(r"Draw (\d+)( is rolling|: the result)")


@dataclass
class Reckoning:
    told: Counter[Told]
    untold: list[Bet]  # who were charged and heard nothing
    rounds: int
    tickets: int
    draws: int

    def __str__(self):
        told = ", ".join(f"{count:,} {told}" for told, count in self.told.most_common())
        return (
            f"{self.told.total():,} bets ({told}); stored {self.rounds:,} rounds and "
            f"{self.tickets:,} tickets in {self.draws:,} draws; {len(self.untold):,} charged and not answered"
        )


async def reckon(trial) -> Reckoning:
    """Lets the running bot play off its live tickets, stops it, and fails on any untruth."""
    await trial.answered()
    async with locations.existing(trial.location) as database:
        sql = database.reader
        give_up = time.monotonic() + 30
        while unplayed := await sql.number("SELECT count(*) FROM tickets WHERE hits IS NULL"):
            assert time.monotonic() < give_up, f"{unplayed} live tickets were never played"
            await asyncio.sleep(0.1)
        await trial.discord.stop()
        requests = await _keyed(
            sql, "server, player, key", "first_round + ticket_serial, bankroll", "requests"
        )
        rounds = await _keyed(sql, "server, player, number", "balls", "rounds WHERE channel IS NULL")
        tickets = await _keyed(sql, "server, player, serial", "draw", "tickets")
        charged = [bet for bet in trial.bets if (bet.server, bet.player, bet.key) in requests]
        for bet in trial.bets:
            _check_told(bet, requests.get((bet.server, bet.player, bet.key)), tickets if bet.live else rounds)
        assert len(rounds) == sum(not bet.live for bet in charged), "each bet is to be one round"
        assert len(tickets) == sum(bet.live for bet in charged), "each purchase is to be one ticket"
        await _check_paid_once(sql)
        draws = await _keyed(sql, "server, number", "balls", "draws WHERE balls <> ''")
    _check_shown_once(trial.discord.posts, draws)
    await _audit(trial)
    untold = [bet for bet in charged if bet.told is Told.NOTHING]
    return Reckoning(Counter(bet.told for bet in trial.bets), untold, len(rounds), len(tickets), len(draws))


async def _keyed(sql, key, values, source):
    rows, width = await sql.run(f"SELECT {key}, {values} FROM {source}"), key.count(",") + 1
    found = {tuple(row[:width]): tuple(row[width:]) for row in rows}
    assert len(found) == len(rows), f"stored twice in {source}"
    return found


def _check_told(bet, request, stored):
    if bet.told in (Told.BUSY, Told.UNCHARGED):
        assert not request, f"charged after all: {bet}"
    elif bet.told is Told.CHARGED:
        assert request, f"never went through: {bet}"
    elif bet.told in (Told.ROUND, Told.TICKET):
        assert request == (bet.number, bet.bankroll), f"{bet} is stored as {request}"
        (draw,) = stored[bet.server, bet.player, bet.number]
        assert bet.draw == (str(draw) if bet.live else _in_order(draw)), f"{bet} is stored with {draw}"


async def _check_paid_once(sql):
    async def by_wallet(amount, source):
        return await _keyed(
            sql, "server, player", f"count(*), sum({amount})", f"{source} GROUP BY server, player"
        )

    for column, amount, reason in (
        ("stake", "-amount", Reason.LIVE_STAKE),
        ("prize", "amount", Reason.LIVE_PRIZE),
    ):
        assert await by_wallet(column, "tickets") == await by_wallet(
            amount, f"entries WHERE reason = '{reason.value}'"
        ), f"the tickets and the ledger disagree on a {column}"


def _check_shown_once(posts, draws):
    messages = {}
    for post in posts:
        if showing := _SHOWING.search(post.text):
            draw = int(post.message["guild_id"]), int(showing[1])
            assert draw in draws, f"draw {draw} was shown and is not stored"
            first = messages.setdefault((draw, showing[2]), post.message["id"])
            assert first == post.message["id"], f"draw {draw} was posted twice"
            if "result" in showing[2]:
                assert _in_order(*draws[draw]) in post.text, f"draw {draw} was shown with other balls"


def _in_order(balls):
    return format_numbers(sorted(parse_numbers(balls)))


async def _audit(trial):
    settings = {"KENO_DATABASE": trial.location}
    audit = await BotProcess.start([*KENO_BOT, "audit"], trial.folder, trial.discord.port, settings)
    assert await audit.wait(600) == 0, audit.log[-2000:]
