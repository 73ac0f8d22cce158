"""Saved numbers, past draws, and hot and cold numbers."""

import re

from tests.bot.hall import alt_text, buttons, files, parts, private, public, text


async def save(hall, name, numbers):
    return (await hall.one.slash(hall.channel, "keno numbers", name=name, numbers=numbers)).response


async def test_a_set_is_saved_from_a_form_played_and_forgotten(hall):
    await hall.keno("bet", amount="5", numbers="3 14 15")
    sets = await hall.keno("numbers")
    form = await hall.one.click(sets, label="Save a set")
    await hall.submit(form, name="**Mum** @everyone")
    assert "\\*\\*Mum\\*\\* \\@everyone**\n3 14 15" in private(sets)
    for _ in range(2):
        await hall.press(sets, "**Mum** @everyone · $5")
    assert "$5" in public(hall.posted()[-1])
    wallet = await hall.wallet()
    assert (wallet.rounds, wallet.staked, wallet.last_numbers) == (3, 15_00, "3 14 15")
    (option,) = next(part["options"] for part in parts(sets) if "options" in part)
    await hall.choose(sets, "Forget a set", [option["value"]])
    assert "which was `3 14 15`" in text(sets)
    assert buttons(sets) == ["Save a set"]


async def test_one_option_opens_the_form_for_the_other(hall):
    form = await hall.one.slash(hall.channel, "keno numbers", numbers="1-3")
    assert "**mine**\n1 2 3" in private(await hall.submit(form, name="mine"))


async def test_a_set_costs_what_its_button_says_and_groups_open_a_ticket(hall):
    await hall.keno("bet", amount="2", numbers="7", multiplier=True)
    await save(hall, "rows", "1-3 / 11-13")
    await hall.press(sets := await save(hall, "mine", "7"), "mine · $2")
    (ticket,) = (await hall.one.click(sets, label="rows…")).followups
    assert ticket.ephemeral
    assert "Picked: 1 2 3 / 11 12 13." in alt_text(ticket)
    assert (await hall.wallet()).staked == 6_00


async def test_a_double_tap_plays_once(hall):
    await hall.double_tap(await save(hall, "mine", "7"), "mine · $1")
    assert (await hall.wallet()).rounds == 1


async def test_a_button_never_plays_other_terms_than_it_showed(hall):
    sets = await save(hall, "mine", "7")
    for change in hall.keno("bet", amount="2", numbers="8"), save(hall, "mine", "9"):
        await change
        async with hall.unchanged():
            await hall.press(sets, buttons(sets)[0])
        assert "did nothing" in text(sets)


async def test_ten_of_the_longest_sets_fit_and_go_with_a_deletion(hall):
    for number in range(10):
        sets = await save(hall, f"{number}{'🍀*' * 15}", "quick 20")
    assert [label[0] for label in buttons(sets)] == [*"0123456789"]
    question = await hall.press(data := await hall.keno("data"), buttons(data)[-1])
    await hall.press(question, buttons(question)[0])
    assert buttons(await hall.keno("numbers")) == ["Save a set"]


async def test_a_channels_draws_page_and_verify(hall):
    assert "no recent rounds" in private(await hall.keno("draws"))
    await hall.keno("live", amount="1", numbers="7", draws=7)
    for _ in range(8):
        await hall.finish_draw()
    draws = await hall.keno("draws", hall.one)
    assert "last 7 draws" in private(draws)
    assert "No number is likelier than another" in text(draws)
    assert list(await files(draws)) == ["counts.png"]
    await hall.press(draws, "Past draws")
    assert re.findall(r"Draw (\d)", text(draws)) == [*"76543"]
    await hall.press(draws, "Older ▶")
    assert "1 checks out" in private(await hall.choose(draws, "Verify a draw", [1]))
    assert re.findall(r"Draw (\d)", text(draws)) == [*"21"]
    assert buttons(draws) == ["◀ Back"]
    await hall.press(draws, "◀ Back")
    await hall.press(draws, "My rounds")
    assert "Your last 7 rounds" in text(draws)
    await hall.press(draws, "This channel")
    assert "This channel's last 7 draws" in text(draws)


async def test_the_hot_and_cold_numbers_shown_are_those_that_the_words_play(hall):
    await hall.keno("bet", amount="1", numbers="7", rounds=9)
    for word in "hot 5", "cold 5":
        shown = text(await hall.keno("draws"))
        await hall.keno("bet", amount="1", numbers=word)
        assert f"`{word}`: {(await hall.wallet()).last_numbers}" in shown


async def test_a_rolling_draw_is_neither_listed_nor_counted(hall):
    async def looks():
        draws = await hall.keno("draws")
        of_channel = text(draws), await files(draws)
        await hall.press(draws, "My rounds")
        return of_channel, (text(draws), await files(draws))

    async def listed():
        return re.findall(r"Draw (\d)", text(await hall.press(await hall.keno("draws"), "Past draws")))

    await hall.keno("live", amount="1", numbers="7")
    await hall.finish_draw()
    await hall.keno("live", amount="1", numbers="7")
    before = await looks()
    await hall.wait(1)
    await hall.wait(60)
    assert (await hall.wallet()).rounds == 2
    assert (await looks(), await listed()) == (before, ["1"])
    await hall.wait(30)
    assert all("last 2" in words for words, _ in await looks())
    assert await listed() == ["2", "1"]


async def play_ways(hall, numbers, ways):
    ticket = await hall.keno("bet", amount="1", numbers=numbers, ways=ways)
    await hall.press(ticket, buttons(ticket)[-1])


async def test_same_is_the_last_ticket_with_its_groups_and_ways(hall):
    await hall.keno("bet", amount="1", numbers="70 71")
    await play_ways(hall, "1-4 / 5-8 / 9-12", "8")
    ticket = await hall.keno("bet", amount="1", numbers="same")
    assert "**1 2 3 4 / 5 6 7 8 / 9 10 11 12**" in private(ticket)
    assert buttons(ticket)[-1] == "Play $3"
    await play_ways(hall, "1 2 / 3 4 / 5 6", "6")
    assert buttons(await hall.keno("live", amount="1", numbers="same", ways="2"))[-1].endswith("$3")
    assert "1 2 / 3 4 / 5 6" in private(await hall.keno("numbers", name="pairs", numbers="same"))


async def test_same_after_a_side_bet_is_that_side_bet(hall):
    await hall.keno("bet", amount="1", numbers="70 71")
    await hall.keno("bet", amount="1", numbers="odd")
    assert "on Odd numbers" in public(await hall.keno("bet", amount="1", numbers="same"))


async def test_the_hot_numbers_on_a_page_have_a_button_and_a_bet_names_the_list_that_it_played(hall):
    await hall.keno("live", hall.two, amount="1", numbers="7")
    await hall.finish_draw()
    await hall.keno("bet", amount="1", numbers="7")
    page = await hall.keno("draws")
    shown = re.search(r"🔥 `hot 5`: ([\d ]+)", private(page))[1]
    assert "In `/keno bet`, they count your own rounds" in text(page)
    assert f"Picked: {shown}." in alt_text(await hall.press(page, "🔥 5 hot numbers"))
    assert "hot numbers of your last round." in public(await hall.keno("bet", amount="1", numbers="hot 5"))
    bought = private(await hall.keno("live", amount="1", numbers="cold 5"))
    assert "cold numbers of this channel's last draw." in bought
