"""A ticket changes only when its player changes it, and says what does not fit."""

import re

import pytest

from tests.bot.hall import alt_text, buttons, private, public, text

WAYS, SEVEN = "Ways to play", "1-7"


async def fund(hall, amount):
    await hall.keno_admin("money set", player=hall.one, amount=amount)


async def with_multiplier(hall, ticket):
    await hall.press(ticket, "More")
    await hall.press(ticket, "Add multiplier")
    return ticket


async def test_ways_that_cost_too_much_leave_the_stake_and_offer_one_that_fits(hall):
    await fund(hall, "95")
    ticket = await hall.keno("bet", amount="5")
    await hall.choose_numbers(ticket, range(1, 8))
    await hall.press(ticket, "More")
    await hall.choose(ticket, WAYS, [3])
    assert "Stake **$5**" in text(ticket)
    assert "35 stakes of $5, which is $175" in text(ticket)
    assert "more than your bankroll of $95" in text(ticket)
    assert buttons(ticket)[-1] == "Change the stake to $2.71"
    await hall.press(ticket, "More")
    await hall.choose(ticket, WAYS, [])
    assert (buttons(ticket)[-1], "⚠️" in text(ticket)) == ("Play $5", False)
    await hall.press(ticket, "More")
    await hall.choose(ticket, WAYS, [3])
    await hall.press(ticket, "Change the stake to $2.71")
    assert buttons(ticket)[-1] == "Play $94.85"


async def test_the_multiplier_leaves_the_stake(hall):
    ticket = await with_multiplier(hall, await hall.keno("bet", amount="80"))
    assert "Stake **$80**" in text(ticket)
    assert buttons(ticket)[-1] == "Change the stake to $50"


@pytest.mark.parametrize("label", ["Quick pick", "Play $80"])
async def test_a_fallen_bankroll_leaves_the_stake(hall, label):
    ticket = await hall.keno("bet", amount="80")
    await hall.press(ticket, "Quick pick")
    await fund(hall, "30")
    await hall.press(ticket, label)
    assert "Stake **$80**" in text(ticket)
    assert (buttons(ticket)[-1], await hall.bankroll()) == ("Change the stake to $30", 30)


async def test_a_new_ticket_never_starts_on_all_that_is_left(hall):
    await hall.play(0, "70")
    assert buttons(await hall.keno("pick"))[-1] == "Play $1"


async def test_a_replaced_ticket_is_closed(hall):
    first, second = await hall.keno("bet", amount="2"), await hall.keno("bet", amount="20")
    assert (text(first), buttons(first)) == ("This ticket is closed. What took its place is shown below.", [])
    assert "stakes **$20** at once" in text(second)
    assert "staked $20" in public(await hall.keno("pick", numbers="1 2 3"))


@pytest.mark.parametrize("label", ["Cancel", "2×", "Numbers", "Clear", "Play $1"])
async def test_the_controls_of_a_replaced_ticket_touch_no_other(hall, label):
    first = await hall.keno("pick", numbers="7")
    if label == "Clear":
        await hall.press(first, "Numbers")
    await hall.env.bot.scheduler.cancel()
    await hall.env.advance_time(16 * 60)  # after which Discord lets nobody edit it
    second = await hall.keno("bet", amount="20")
    async with hall.unchanged():
        await hall.press(first, label)
    assert ("is closed" in text(first), buttons(first)) == (True, [])
    await hall.press(second, "Play $20")
    assert (await hall.wallet()).staked == 20_00


async def test_the_table_of_a_cancelled_ticket_does_not_stick(hall):
    ticket = await hall.keno("pick")
    await hall.choose_table(ticket, "forty-high")
    await hall.press(ticket, "Cancel")
    assert "on classic" in public(await hall.keno("bet", amount="1", numbers="50 60 70"))


async def test_a_number_off_the_board_names_the_table_and_the_way_back(hall):
    await hall.keno("bet", amount="1", numbers="7", table="forty-high")
    said = private(await hall.keno("bet", amount="1", numbers="50 60 70"))
    assert (
        "`forty-high`. For numbers up to 80, open a ticket with `/keno pick`, press More and choose `classic`"
        in said
    )
    await hall.choose_table(await hall.keno("pick"), "classic")
    await hall.keno("pick", numbers="50 60 70")
    assert "on classic" in public(await hall.keno("bet", amount="1"))
    assert "on classic" in public(await hall.keno("bet", amount="1", numbers="50 60 70"))


@pytest.mark.parametrize(
    ("command", "options"), [("bet", {"amount": "5"}), ("live", {"amount": "5"}), ("pick", {"numbers": "7"})]
)
async def test_a_command_keeps_the_multiplier_of_an_open_ticket_or_says_that_it_went(hall, command, options):
    await with_multiplier(hall, await hall.keno("pick"))
    assert "With the multiplier" in text(await hall.keno(command, **options))
    await hall.wait(302)
    said = text(await hall.keno(command, **options))
    assert "With the multiplier" not in said
    assert "The multiplier of your earlier ticket was taken off" in said


@pytest.mark.parametrize("replays", [0, 1])
async def test_a_quick_pick_after_change_keeps_the_typed_numbers(hall, replays):
    result = await hall.keno("bet", amount="1", numbers="3 14 15 quick 10")
    for _ in range(replays):
        await hall.press(result, "Play again $1")
    ticket = await hall.press(hall.posted()[-1], "Change")
    picks = []
    for _ in range(3):
        await hall.press(ticket, "Quick pick")
        picks.append(set(re.findall(r"\d+", alt_text(ticket))))
    assert all({"3", "14", "15"} < each for each in picks)
    assert picks[0] != picks[1]


async def test_a_run_that_the_bankroll_cannot_pay_for_shows_the_most_that_it_can_cost(hall):
    await fund(hall, "83")
    ticket = await hall.keno("pick", numbers=SEVEN)
    await hall.submit(await hall.one.click(ticket, label="Stake"), preset=["max"], rounds=["100"])
    assert buttons(ticket)[-1] == "Play up to $83"


@pytest.mark.parametrize(
    ("numbers", "table", "said"),
    [
        ("1-15", "classic", "You have 15 numbers, and the most is 10."),
        ("7 42", "forty-low", "This table's board stops at 40"),
    ],
)
async def test_a_saved_set_that_does_not_fit_opens_a_ticket_that_says_why(hall, numbers, table, said):
    await hall.keno("bet", amount="1", numbers="7", table=table)
    listed = await hall.keno("numbers", name="mine", numbers=numbers)
    pressed = await hall.one.click(listed, label="mine…")
    assert said in private(pressed.followups[-1])
    assert (await hall.wallet()).rounds == 1


async def test_a_way_ticket_of_twelve_numbers_can_be_built_by_touch(hall):
    ticket = await hall.keno("pick")
    await hall.choose_numbers(ticket, range(1, 13))
    assert "play combinations of them with the ticket's More button" in text(ticket)
    await hall.press(ticket, "More")
    for first in 1, 5, 9:
        await hall.choose(ticket, "Make a group of…", range(first, first + 4))
    await hall.choose(ticket, WAYS, [4])
    await hall.press(ticket, "Play $3")
    assert "3 ways" in public(hall.channel.last_message)


async def test_a_run_never_risks_more_than_its_button_said(hall):
    await fund(hall, "83")
    ticket = await hall.keno("pick", numbers=SEVEN)
    await hall.submit(await hall.one.click(ticket, label="Stake"), amount="10", rounds=["100"])
    await fund(hall, "500")
    await hall.press(ticket, "Play up to $83")
    assert await hall.bankroll() == 500
    assert "Nothing was staked" in text(ticket)
    await hall.press(ticket, "Play up to $500")
    assert (await hall.wallet()).rounds


@pytest.mark.parametrize("presses", [["More", "Remove ways"], ["Numbers", "Clear", "Done", "Quick pick"]])
async def test_a_share_that_was_typed_for_ways_is_not_read_again_once_they_are_gone(hall, presses):
    ticket = await hall.keno("bet", amount="half", numbers="1 2 / 3 4")
    for label in presses:
        await hall.press(ticket, label)
    assert "Stake **$50**" in text(ticket)
    assert "Stake **$50**" in text(await with_multiplier(hall, ticket))


async def test_a_stake_that_cannot_be_paid_does_not_wait_for_numbers(hall):
    ticket = await with_multiplier(hall, await hall.keno("bet", amount="80"))
    assert "at once" not in text(ticket)
    await fund(hall, "500")
    assert buttons(await hall.keno("pick", numbers="7"))[-1] == "Play $160"


async def test_numbers_that_the_table_does_not_take_do_not_wait_for_a_stake(hall):
    ticket = await hall.keno("pick", numbers="50 60 70")
    await hall.choose_table(ticket, "forty-high")
    assert "at once" not in text(ticket)
    assert "Stake **$5** on **forty" in private(await hall.keno("bet", amount="5"))


async def test_a_refused_command_works_once_the_way_back_has_been_taken(hall):
    await hall.keno("bet", amount="1", numbers="7", table="forty-high")
    await hall.keno("bet", amount="1")
    await hall.wait(302)  # a ticket that was left waiting must not make the next one seem old
    await hall.choose_table(await hall.keno("pick"), "classic")
    for _ in range(2):
        assert "on classic" in public(await hall.keno("bet", amount="1", numbers="50 60 70"))


async def test_a_stake_does_not_wait_to_be_played_on_a_table_that_its_ticket_does_not_name(hall):
    ticket = await hall.keno("bet", amount="5", table="forty-high")
    await hall.press(ticket, "More")
    await hall.choose(ticket, "Side bet, with no numbers", ["top"])
    assert "forty" not in text(ticket)
    assert buttons(await hall.keno("pick", numbers="7"))[-1] == "Play $5"
