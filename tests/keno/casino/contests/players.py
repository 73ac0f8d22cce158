"""The short ways in which these tests play a night or a daily draw."""

from hashlib import sha256
from random import Random

from keno.casino import due
from keno.casino.contests import daily, display, joining, planning
from keno.casino.contests.planning import NightInput
from keno.casino.core.members import everyone_is_a_member
from keno.casino.players import gifts
from keno.rules.board import format_numbers
from keno.rules.contest import ContestState
from keno.store import contests
from tests.keno.casino.audit import drawn_from
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT, SERVER, caller, wait


async def plan(casino, start=None, **options):
    await planning.plan(casino, caller(BOSS), NightInput(start=start, **options))
    return await display.programme(casino, SERVER)


async def start(casino, players=(ANN, BOB, CAT), **options):
    """Returns the number of a night that has opened, and that these players have joined."""
    number = (await plan(casino, "now", **options)).current.number
    for player in players:
        await joining.join(casino, caller(player), number)
    return number


async def stored(casino, number):
    return await contests.find(casino.reader, SERVER, number)


async def step(casino, number, times=1):
    """Waits for the night's announcement or next draw, and for its prizes if that was the last."""
    for _ in range(times):
        await wait(casino, (await stored(casino, number)).due_at - casino.now())
    if (await stored(casino, number)).state == ContestState.CLOSING:
        return await step(casino, number)
    return await stored(casino, number)


async def own(casino, number, player=ANN):
    return await display.own(casino, caller(player), number)


async def prizes(casino, reason="night_prize"):
    query = "SELECT player, amount FROM entries WHERE reason = $1 ORDER BY amount DESC, player"
    return [tuple(row) for row in await casino.reader.run(query, reason)]


async def crowns(casino, column="crowns"):
    query = f"SELECT player, {column} FROM wallets WHERE server = $1 AND {column} <> 0"
    return dict(map(tuple, await casino.reader.run(query, SERVER)))


async def contenders(casino):
    """Returns the owner of each ticket that is in the jackpot."""
    return await casino.reader.all(int, "SELECT player FROM contenders ORDER BY player")


def without(*leavers):
    """Returns a look-up for a server that these players have left."""

    async def look_up(server, players):
        return {player: "" for player in players if player not in leavers}

    return look_up


async def no_answer(server, players):
    return None


async def numbers_that(casino, contest, spots, suit):
    """Returns numbers for each entrant, with which the next draw has a result that suits.

    `suit` is given, by player, the turns at which their numbers come out. Every ticket changes the draw
    that it is in, so this reads the seed and searches.
    """
    coming = (await contests.draws(casino.reader, contest))[contest.drawn + 1]
    entrants, random = await contests.entrants(casino.reader, contest), Random(0)
    for _ in range(100_000):
        picks = {each.player: format_numbers(sorted(random.sample(range(1, 81), spots))) for each in entrants}
        lines = "".join(f"{each.serial}:{picks[each.player]}:100\n" for each in entrants)
        balls, _wheel = drawn_from.__wrapped__(coming.seed, sha256(lines.encode()).hexdigest(), coming.number)
        turn_of = {ball: turn for turn, ball in enumerate(balls.split(), 1)}
        turns = {
            player: sorted(turn_of[number] for number in numbers.split() if number in turn_of)
            for player, numbers in picks.items()
        }
        if suit(turns):
            return picks
    raise AssertionError("That result is too rare to search for")


async def arrange_night(casino, number, *scorers):
    """Gives everyone one spot, which in the next draw hits for these players and for nobody else."""

    def suit(turns):
        return {player for player in turns if turns[player]} == set(scorers)

    for player, numbers in (await numbers_that(casino, await stored(casino, number), 1, suit)).items():
        await joining.pick(casino, caller(player), number, numbers)


async def play_night(casino, number, *draws):
    """Plays a draw for each list of those who are to score in it."""
    for scorers in draws:
        await arrange_night(casino, number, *scorers)
        night = await step(casino, number)
    return night


async def claim(casino, *players, **where):
    """Returns the daily draw that these players' claims have entered."""
    for player in players:
        await gifts.claim_daily(casino, caller(player, **where))
    return await contests.last_day(casino.reader, SERVER)


async def arrange_day(casino, day, suit):
    for player, numbers in (await numbers_that(casino, day, 10, suit)).items():
        await daily.pick(casino, caller(player), numbers)


def by_hits(*players):
    """Suits a result in which each of these has more hits than the next, and the last has one or more."""

    def suit(turns):
        hits = [*(len(turns[player]) for player in players), 0]
        return hits == sorted(set(hits), reverse=True)

    return suit


async def claim_to_finish(casino, *players):
    """Returns a daily draw that these players have entered, and will finish in this order."""
    await arrange_day(casino, day := await claim(casino, *players), by_hits(*players))
    return day


async def end_day(casino, day, look_up=everyone_is_a_member):
    casino.config.clock.now = (await stored(casino, day.number)).due_at
    await due.settle(casino, look_up=look_up)
    return await stored(casino, day.number)


async def win_days(casino, *winners, against=BOSS):
    for winner in winners:
        await end_day(casino, await claim_to_finish(casino, winner, against))
