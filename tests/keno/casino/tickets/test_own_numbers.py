from collections import Counter

from keno.casino.instant import play
from keno.casino.tickets import own_numbers
from keno.casino.tickets.own_numbers import NoDrawsToCount, NoRoundsToCount
from keno.casino.tickets.typed import BetInput
from keno.parsing.numbers import TypedNumbers
from keno.rules.board import STANDARD_BOARD, Board, parse_numbers
from tests.keno.casino.callers import BOB, OTHER_CHANNEL, buy, caller, catch, fund, refused, wait

FORTY = Board(balls=40, drawn=10)


async def expand(casino, typed, board=STANDARD_BOARD, live=False, **who):
    expanded = await own_numbers.expand_hot_or_cold(
        casino, caller(**who), TypedNumbers(typed), board=board, live=live
    )
    return expanded.numbers


async def test_hot_and_cold_count_the_last_hundred_rounds_on_that_board(casino):
    await fund(casino, "10k")
    rounds = {"classic": [], "forty-low": []}
    for table in [*rounds] * 2:
        typed = BetInput(amount="1", numbers="7", table=table, rounds=70)
        rounds[table] += (await play.bet(casino, caller(), typed)).rounds
    for table, board in ("classic", STANDARD_BOARD), ("forty-low", FORTY):
        counts = Counter(ball for played in rounds[table][-100:] for ball in played.draw.balls)
        assert (await own_numbers.count_own_rounds(casino, caller(), board)).counts == counts
        for typed, expected in ("Hot 5", sorted(counts.values())[-5:]), ("cold", sorted(counts.values())[:7]):
            numbers = parse_numbers(await expand(casino, typed, board))
            assert sorted(counts[number] for number in numbers) == expected


async def test_a_live_bet_counts_its_own_channels_draws(casino):
    await catch(casino, 0)
    with refused(NoDrawsToCount):
        await expand(casino, "hot 5", live=True)
    await buy(casino, player=BOB)
    await wait(casino)
    await wait(casino)
    assert await expand(casino, "hot 20", live=True) == await expand(casino, "hot 20", player=BOB)
    assert await expand(casino, "hot 20", live=True) != await expand(casino, "hot 20")
    with refused(NoDrawsToCount):
        await expand(casino, "hot 5", live=True, channel=OTHER_CHANNEL)


async def test_with_nothing_to_count_only_hot_and_cold_are_refused(casino):
    assert await expand(casino, "hot dog") == "hot dog"
    with refused(NoRoundsToCount):
        await expand(casino, "cold 3")
