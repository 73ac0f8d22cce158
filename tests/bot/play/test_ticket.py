"""The ticket's menus, buttons and form."""

import re

import pytest

from tests.bot.hall import alt_text, buttons, parts, private, public, text


def chosen(ticket):
    options = [option for part in parts(ticket) for option in part.get("options", ())]
    return [option["value"] for option in options if option.get("default")]


async def test_a_round_can_be_played_without_typing(hall):
    ticket = await hall.keno("pick")
    assert buttons(ticket) == ["Quick pick", "Numbers", "More", "Stake", "2×", "Cancel"]
    await hall.press(ticket, "Numbers")
    for name, numbers in ("Numbers 1 to 20", [1, 20]), ("Numbers 61 to 80", [80]):
        await hall.choose(ticket, name, numbers)
    assert chosen(ticket) == ["1", "20", "80"]
    await hall.press(ticket, "Done")
    await hall.choose_table(ticket, "party")
    assert chosen(await hall.press(ticket, "More")) == ["party"]
    await hall.press(ticket, "Done")
    form = await hall.one.click(ticket, label="Stake")
    five = next(o["value"] for o in form.modal["components"][0]["component"]["options"] if o["label"] == "$5")
    await hall.submit(form, preset=[five])
    prize = int(500 * hall.host.tables["party"].pays[3][3])
    assert f"3 → **{(await hall.settings()).format_money(prize)}**" in " ".join(private(ticket).split())
    assert await hall.bankroll() == 100
    await hall.press(ticket, "Play $5")
    assert "staked $5 on party" in public(hall.channel.last_message)
    assert "Ticket played: $5 staked" in text(ticket)
    assert not buttons(ticket)
    assert not ticket.attachments


async def test_a_twenty_first_number_is_refused_and_its_menu_is_redrawn(hall):
    ticket = await hall.keno("pick")
    await hall.press(ticket, "Numbers")
    await hall.choose(ticket, "Numbers 1 to 20", range(1, 21))
    before = [part["id"] for part in parts(ticket) if "options" in part]
    await hall.choose(ticket, "Numbers 21 to 40", [21])
    assert "would make 21 numbers" in text(ticket)
    assert "21" not in chosen(ticket)
    assert not {part["id"] for part in parts(ticket) if "options" in part} & set(before)
    await hall.choose(ticket, "Numbers 1 to 20", [])
    assert "Picked: nothing yet" in alt_text(await hall.press(ticket, "Done"))


async def test_quick_pick_and_clear_only_fill_in_the_ticket(hall):
    ticket = await hall.keno("bet", amount="10")
    await hall.press(ticket, "Quick pick")
    assert len(chosen(await hall.press(ticket, "Numbers"))) == 7
    ticket = await hall.keno("bet", amount="10")
    assert buttons(ticket)[-1] == "Play $10"
    await hall.press(ticket, "Numbers")
    await hall.press(ticket, "Clear")
    assert chosen(ticket) == []
    assert (await hall.wallet()).rounds == 0


async def test_a_cancelled_ticket_no_longer_waits(hall):
    ticket = await hall.keno("bet", amount="10")
    await hall.press(ticket, "Cancel")
    assert (text(ticket), buttons(ticket)) == ("Ticket cancelled. Nothing was charged.", [])
    assert "Stake **$1**" in private(await hall.keno("pick", numbers="7"))


async def test_a_ticket_and_its_open_form_outlive_a_restart(hall):
    ticket = await hall.keno("pick", numbers="7")
    form = await hall.one.click(ticket, label="Stake")
    await hall.restart()
    await hall.submit(form, amount="2,50", rounds=["3"], stop=["1"])
    assert "**$2.50** for each of **3 rounds** on **classic**, until a round makes a profit" in text(ticket)
    await hall.restart()
    await hall.press(ticket, "Play $7.50")
    assert "played $2.50 a round" in text(hall.channel.last_message)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"amount": "101"}, "bankroll"),
        ({"amount": "3", "preset": ["half"]}, "just one"),
        ({"amount": "🎱" * 20}, "not an amount"),
    ],
)
async def test_a_refused_form_reopens_filled_in(hall, fields, cause):
    ticket = await hall.press(await hall.keno("bet", amount="10"), "Quick pick")
    first = await hall.one.click(ticket, label="Stake")
    async with hall.unchanged():
        assert cause in private(await hall.submit(first, rounds=["5"], stop=["1"], **fields))
    assert "Stake **$10** on **classic**" in text(ticket)
    second = await hall.one.click(ticket, label="Back to the form")
    await hall.submit(second)
    third = await hall.one.click(ticket, label="Back to the form")
    assert len({form.modal["custom_id"] for form in (first, second, third)}) == 3
    assert third.modal["components"][1]["component"]["value"] == fields["amount"]
    await hall.submit(third, amount="" if "preset" in fields else "50")
    assert "**$50** for each of **5 rounds** on **classic**, until" in private(ticket)
    assert "Stake" in buttons(ticket)
    assert await hall.bankroll() == 100


async def test_two_tickets_share_no_menu_and_a_filled_menu_keeps_its_range(hall):
    first = await hall.press(await hall.keno("pick", numbers="7 61"), "Numbers")
    assert re.findall("Numbers (.* to .*)", text(first)) == ["1 to 20", "61 to 80"]
    ids = {part["id"] for part in parts(first) if "options" in part}
    second = await hall.press(await hall.press(await hall.keno("help"), "Play"), "Numbers")
    assert not ids & {part["id"] for part in parts(second) if "options" in part}


async def test_a_live_ticket_shows_the_deadline_of_the_draw_that_it_would_join(hall):
    await hall.keno("live", hall.two, amount="1", numbers="7")
    await hall.wait()
    lobby = hall.posted()[-1]
    ticket = await hall.press(lobby, "Choose numbers")
    await hall.press(ticket, "Done")
    assert f"Closing time: {re.search('<t:[0-9]+', text(lobby))[0]}" in text(ticket)
    await hall.finish_draw()
    for label in "Quick pick", "Quick pick", "Buy $1":
        assert "Draw 1 had already closed" in text(await hall.press(ticket, label))
    assert "You're in draw 2" in text(ticket)


async def test_a_live_ticket_says_that_its_draw_closed_while_its_numbers_were_chosen(hall):
    await hall.keno("live", hall.two, amount="1", numbers="7")
    await hall.wait()
    ticket = await hall.press(hall.posted()[-1], "Choose numbers")
    await hall.finish_draw()
    assert "Draw 1 had already closed" in text(await hall.choose(ticket, "Numbers 1 to 20", [7]))
    for label in "Done", "More", "Done", "Buy $1":
        assert "Draw 1 had already closed" in text(await hall.press(ticket, label))
    assert "You're in draw 2" in text(ticket)


async def test_a_reopened_ticket_offers_a_stake_that_can_be_played(hall):
    result = await hall.play(0)
    await hall.rule(max_stake="4")
    assert "Change the stake to $4" in buttons(await hall.press(result, "Change"))


async def test_a_preset_stake_outlives_a_change_of_symbol(hall):
    await hall.rule(symbol="chips", start="5000")
    ticket = await hall.keno("pick", numbers="7")
    form = await hall.one.click(ticket, label="Stake")
    await hall.rule(symbol="🪙")
    options = form.modal["components"][0]["component"]["options"]
    await hall.submit(form, preset=[o["value"] for o in options if o["label"] == "1,000 chips"])
    assert "Play 🪙1,000" in buttons(ticket)


@pytest.mark.parametrize("shown_to_all", [True, False])
async def test_a_double_tap_on_play_plays_once(hall, shown_to_all):
    await hall.rule(public=shown_to_all)
    ticket = await hall.keno("pick", numbers="7")
    await hall.double_tap(ticket, "Play $1")
    assert ((await hall.wallet()).rounds, len(hall.posted())) == (1, shown_to_all)


async def test_a_ticket_that_a_button_opened_closes_when_a_command_plays(hall):
    ticket = await hall.press(await hall.play(0), "Change")
    await hall.play(0)
    assert "closed" in text(ticket)


async def test_a_dismissed_ticket_does_not_hold_up_the_round(hall):
    ticket = await hall.keno("bet", amount="10")
    hall.env.backend.delete_message(hall.channel.id, ticket.id)
    assert "Round 1" in public(await hall.keno("pick", numbers="7"))


async def test_waiting_numbers_that_were_made_a_run_need_a_press(hall):
    ticket = await hall.keno("pick", numbers="1-7")
    await hall.submit(await hall.one.click(ticket, label="Stake"), rounds=["10"])
    assert "at once" not in text(ticket)
    assert "Play $50" in buttons(await hall.keno("bet", amount="5"))
    assert await hall.bankroll() == 100


async def test_a_table_that_is_refused_leaves_the_menu(hall):
    ticket = await hall.keno("pick", numbers="7")
    await hall.press(ticket, "More")
    await hall.rule(tables=("classic",))
    await hall.choose(ticket, "Table", ["party"])
    assert "no table `party`" in text(ticket)
    assert "Table: party" not in repr(parts(await hall.press(ticket, "More")))
