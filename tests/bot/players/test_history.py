"""Balance, history, statistics, odds and help."""

import re

from tests.bot.hall import buttons, files, private, text
from tests.keno.casino.luck import live_numbers_for


async def test_the_first_amount_in_a_balance_is_the_bankroll(hall):
    await hall.keno("live", amount="5", numbers="7")
    balance = await hall.keno("balance")
    assert re.findall(r"\$\d+", private(balance)) == ["$95", "$5"]
    await hall.press(balance, "Claim daily money")
    assert not buttons(later := await hall.keno("balance"))
    assert "$145" in text(later)


async def test_history_pages_through_every_entry_and_reopens_a_round(hall):
    assert "no history yet" in private(await hall.keno("history"))
    first = await hall.play(5)
    for rounds in [1, 3] * 5:
        await hall.keno("bet", amount="1", numbers="7", rounds=rounds)
    history, pages = await hall.keno("history"), []
    while True:
        pages.append(private(history))
        if "Older ▶" not in buttons(history):
            break
        await hall.press(history, "Older ▶")
    amounts = re.findall(r"\*\*([+−])\$([\d.]+)\*\*", "".join(pages))
    assert (
        sum(float(amount) * (1 if sign == "+" else -1) for sign, amount in amounts) == await hall.bankroll()
    )
    reopened = await hall.choose(history, "Reopen a round", [1])
    assert "You matched 5 numbers" in private(reopened)
    assert await files(reopened) == await files(first)
    assert "Round 1 checks out" in private(await hall.press(reopened, "Verify"))
    await hall.press(history, "◀ Newer")
    assert text(history) == pages[-2]


async def test_a_run_is_one_line_that_opens_on_all_its_rounds(hall):
    await hall.play(0)
    await hall.keno("bet", amount="1", numbers="7", rounds=45)
    history = await hall.keno("history")
    before = text(history)
    assert before.count("Bankroll") == 3
    assert "Rounds 2 to 46" in before
    run = await hall.choose(history, "Open a round or a run", ["run 2"])
    assert text(history) == before
    listed = re.findall(r"Round (\d+)", private(run))
    while "Next ▶" in buttons(run):
        await hall.press(run, "Next ▶")
        listed += re.findall(r"Round (\d+)", text(run))
    assert listed == [str(number) for number in range(2, 47)]
    await hall.press(run, "◀ Back")
    assert "Round 22 ·" in private(await hall.choose(run, "Reopen a round", [22]))


async def test_wins_only_leaves_out_what_did_not_beat_its_stake(hall):
    await hall.play(0)
    await hall.press(history := await hall.keno("history"), "Wins only")
    assert "No round here paid more" in text(history)
    await hall.play(5)
    await hall.play(4)  # which gives the stake back
    await hall.press(history := await hall.keno("history"), "Wins only")
    assert re.findall(r"round (\d+)", text(history)) == ["2"]
    assert "You matched 5 numbers" in private(await hall.choose(history, "Reopen a round", [2]))
    assert "Wins of" in text(history)
    await hall.press(history, "Show everything")
    assert "Starting money" in text(history)


async def test_the_history_names_each_kind_of_wager(hall):
    await hall.keno("bet", amount="1", numbers="top")
    await hall.keno("bet", amount="1", numbers="odd", multiplier=True, rounds=3)
    await hall.press(await hall.keno("bet", amount="1", numbers="1-3 / 4-6", ways="3 6"), "Play $3")
    history = await hall.keno("history")
    assert "round 1 (Top half)" in text(history)
    assert "Rounds 2 to 4 (Odd numbers · with the multiplier)" in text(history)
    assert re.search(r"−\$3\*\* Stake, round 5 \(\d of 6 · 3 ways\)", text(history))
    assert text(await hall.choose(history, "Open a round or a run", ["run 2"])).count("odd balls") == 3


async def test_statistics_are_of_whoever_is_named(hall):
    assert "no rounds yet" in private(await hall.keno("stats"))
    await hall.play(5)
    await hall.play(0)
    stats = await hall.press(await hall.keno("stats", hall.two, player=hall.one), "Statistics", hall.two)
    for words in "Rounds: **2**", "Staked: **$20**", "Won: **$200** (+$180 net)", "Bankroll: **$280**":
        assert words in private(stats)
    assert list(await files(stats)) == ["chart.png"]


async def test_odds_page_by_spots_and_by_table(hall):
    await hall.rule(tables=("classic", "party", "seven"))
    odds = await hall.keno("odds", spots=9)
    await hall.press(odds, "More ▶")
    assert "10 hits: **25,000×** · 1 in 8,911,711" in private(odds)
    assert buttons(odds) == ["◀ Fewer", "Play this table", "Other bets"]
    await hall.choose(odds, "Table", ["party"])
    assert "10 spots on party" in text(odds)
    await hall.choose(odds, "Table", ["seven"])
    assert "7 spots on seven" in text(odds)
    assert buttons(odds) == ["Play this table", "Other bets"]
    assert "takes" in private(await hall.keno("odds", spots=3, table="seven"))


async def test_the_odds_follow_the_players_table_and_size(hall):
    await hall.keno("bet", amount="1", numbers="1", table="party")
    assert "1 spot on party" in private(await hall.keno("odds"))
    assert "7 spots on video" in private(await hall.keno("odds", table="video"))


async def test_help_links_real_commands_and_leads_to_a_round_in_two_taps(hall):
    help = await hall.keno("help")
    links = re.findall(r"</(keno \w+):(\d+)>", private(help))
    assert {name for name, _ in links} <= set(hall.one.available_commands(hall.channel))
    assert {id for _, id in links} == {hall.env.backend.find_command("keno", None)["id"]}
    assert "play money" in text(help)
    await hall.press(await hall.press(help, "Play"), "Play $1")
    assert (await hall.wallet()).rounds == 1


async def test_nothing_gives_a_draw_away_while_its_balls_roll(hall):
    await hall.play(5)
    history, elsewhere = await hall.keno("history"), hall.thread()
    await hall.keno("live", hall.admin, amount="1", numbers="1-7")
    winning = await live_numbers_for(hall.casino, hall.caller(), 1_00, hits=1)
    await hall.keno("live", amount="1", numbers=winning)

    async def looks():
        return [
            *[await hall.keno(name) for name in ("history", "stats", "verify", "top")],
            await hall.keno("stats", hall.two, player=hall.one),
            await hall.keno("verify", hall.two, player=hall.one),
            await hall.keno("top", hall.two),
            await hall.choose(history, "Reopen a round", [1]),
        ]

    await hall.wait(1)
    await hall.wait(60)
    assert all("still rolling" in private(each) for each in await looks())
    assert "is $289" in text(await hall.keno("balance"))
    assert await hall.bankroll() > 290
    assert "Richest" in private(await hall.keno("top", hall.two, elsewhere, board="richest"))
    await hall.wait(30)
    assert not any("rolling" in text(each) for each in await looks())


async def test_the_balance_tells_of_a_break_and_of_why_there_is_no_free_money(hall):
    await hall.press(await hall.keno("break", duration="day"), "Lock me out for a day")
    assert "on a break" in private(await hall.keno("balance"))
    await hall.rule(required_role=77)
    balance = await hall.keno("balance", hall.two)
    assert "$0" in text(balance)
    assert "<@&77>" in text(balance)
    assert not buttons(balance)


async def test_the_expected_return_is_the_one_that_the_ticket_showed(hall):
    await hall.keno("bet", amount="1", numbers="3 14 15")
    assert "an expected 72.15%" in private(await hall.press(await hall.keno("stats"), "Statistics"))
