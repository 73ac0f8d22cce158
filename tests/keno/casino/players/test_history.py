"""The pages of a history, against the whole ledger."""

from itertools import count

import pytest

from keno.casino.instant import play
from keno.casino.instant.play import RoundGone
from keno.casino.players import gifts, history
from keno.casino.tickets import own_numbers
from keno.casino.tickets.typed import BetInput
from keno.rules.board import STANDARD_BOARD
from keno.rules.calendar import DAY
from keno.store import ledger
from keno.store.rows import Run
from tests.keno.casino.callers import ANN, SERVER, buy, buy_to_catch, caller, catch, fund, refused, rule, wait

RUNS = [100, 1, 2, 1, 1, 33, 7, 7, *[1] * 12, 2, 100]


async def bet(casino, rounds):
    await play.bet(casino, caller(), BetInput(amount="1.37", numbers="2-4", table="party", rounds=rounds))


@pytest.fixture
async def entries(casino):
    await fund(casino, "10k")
    await rule(casino, jackpot=True, jackpot_odds="10")
    await buy(casino, draws=2)
    await buy_to_catch(casino, 3, 3)
    await gifts.claim_daily(casino, caller())
    for rounds in RUNS:
        await bet(casino, rounds)
        await wait(casino, DAY)
    return await ledger.entries(casino.reader, SERVER, ANN, 1, 10**6)


async def every_page(casino, **options):
    """The lines of each page going back, which must be those that are met coming forward again."""
    pages = [await history.page(casino, caller(), **options)]
    while (oldest := pages[-1].covers[0]) > 1:
        pages.append(await history.page(casino, caller(), oldest - 1, **options))
    page = pages[-1]
    lines = [*page.entries]
    while (newest := page.covers[-1]) < page.entry_count:
        page = await history.page(casino, caller(), newest + 1, newer=True, **options)
        lines = [*page.entries, *lines]
    assert lines == [line for page in pages for line in page.entries]
    return lines[::-1]


async def test_each_entry_is_on_one_page_alone_or_in_its_run(casino, entries):
    lines, unfolded = await every_page(casino), []
    for line in lines:
        if isinstance(line, Run):
            folded = [entry for entry in entries if entry.round in line.rounds]
            assert (line.amount, line.balance) == (sum(each.amount for each in folded), folded[-1].balance)
        unfolded += folded if isinstance(line, Run) else [line]
    assert unfolded == entries
    assert [len(line.rounds) for line in lines if isinstance(line, Run)] == [n for n in RUNS if n > 1]


async def test_a_page_that_starts_inside_a_run_shows_it_whole(casino, entries):
    (latest, *_), (inside, *_) = [
        (await history.page(casino, caller(), start)).entries for start in (None, len(entries) - 50)
    ]
    assert inside == latest


@pytest.mark.parametrize("searched", [5_000, 17])
async def test_every_win_is_on_one_page(casino, entries, monkeypatch, searched):
    monkeypatch.setattr(history, "_SEARCHED_FOR_WINS", searched)
    rounds = await ledger.rounds(casino.reader, SERVER, ANN, 1, 10**6)
    won = {played.number for played in rounds if played.outcome.prize > played.wager.total}
    wins = [each for each in entries if each.reason == "jackpot" or (each.round in won and each.amount > 0)]
    assert len(wins) > history.ENTRIES_ON_A_PAGE
    assert "jackpot" in {each.reason for each in wins}
    assert await every_page(casino, wins_only=True) == wins


async def test_a_round_that_was_in_no_run_opens_none(casino):
    await bet(casino, 2)
    await catch(casino, 0)
    for number in 3, 99:
        with refused(RoundGone):
            await history.run_page(casino, caller(), number)


async def test_nothing_takes_more_steps_with_a_longer_history(casino, monkeypatch):
    if casino.database.dialect != "sqlite":
        pytest.skip("Only SQLite counts its steps")
    monkeypatch.setattr(history, "_SEARCHED_FOR_WINS", 20)
    await fund(casino, "10k")
    looks = (
        lambda: history.page(casino, caller()),
        lambda: history.page(casino, caller(), 1, newer=True),
        lambda: history.page(casino, caller(), wins_only=True),
        lambda: history.run_page(casino, caller(), 1),
        lambda: own_numbers.count_own_rounds(casino, caller(), STANDARD_BOARD),
    )

    async def steps(look):
        taken = count()
        await casino.reader.connection.set_progress_handler(lambda: next(taken) < 0, 1)
        await look()
        await casino.reader.connection.set_progress_handler(None, 0)
        return next(taken)

    costs = []
    for runs in 12, 200:
        for _ in range(runs):
            await bet(casino, 10)
        costs.append([await steps(look) for look in looks])
    assert all(0 < long < 1.5 * short for short, long in zip(*costs, strict=True)), costs
