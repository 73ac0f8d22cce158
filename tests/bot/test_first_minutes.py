"""What a newcomer meets first is short, true and in reach of one or two taps."""

import re

import pytest

from keno.rules.calendar import DAY
from tests.bot import nights
from tests.bot.hall import alt_text, buttons, parts, private, public, text


def controls(message):
    return [part for part in parts(message) if "custom_id" in part]


def picked(ticket):
    return re.findall(r"\d+", alt_text(ticket))


async def play_button(hall):
    return await hall.press(await hall.keno("help"), "Play")


async def test_two_taps_play_the_house_ticket_at_the_price_shown(hall):
    ticket = await play_button(hall)
    assert "Stake **$1** on **party**" in private(ticket)
    assert len(picked(ticket)) == 8
    result = (await hall.one.click(ticket, label="Play $1")).followups[-1]
    assert "staked $1 on party" in public(result)


async def test_play_stays_on_party_and_the_commands_on_classic(hall):
    await hall.press(await play_button(hall), "Play $1")
    assert "on **party**" in private(await play_button(hall))
    assert "on **classic**" in private(await hall.keno("bet", amount="2"))
    assert "on classic" in text(await hall.keno("pick", numbers="3 14 15"))
    assert "on **classic**" in private(await play_button(hall))


@pytest.mark.parametrize(
    "options",
    [{}, {"numbers": "1 2 / 3 4"}, {"numbers": "1-8", "ways": "7"}, {"rounds": 100, "multiplier": True}],
)
async def test_a_ticket_opens_with_at_most_eight_controls(hall, options):
    assert 0 < len(controls(await hall.keno("bet", amount="1", **options))) <= 8


async def test_a_warning_stands_just_above_the_buttons(hall):
    ticket = await hall.press(await hall.keno("pick", numbers="1-10"), "Quick pick")
    *_, warning, commitment = text(ticket).splitlines()
    assert warning.startswith("⚠️ Quick pick keeps")
    assert commitment.startswith("-# Commitment")


async def test_a_result_says_its_outcome_once_after_its_picture(hall):
    result = await hall.play(5)
    picture, words, *_ = parts(result)[1:]
    assert picture["items"]
    assert words["content"].startswith("### 🎉 You matched 5 numbers, you win $200!")
    assert text(result).count("$200") == 1
    assert not re.search(r"\d+ \d+", text(result))
    assert "Drawn:" in alt_text(result)
    assert re.fullmatch(r"-# Round 1 · Commitment: \w{32}", text(result).splitlines()[-1])


async def test_live_with_no_options_opens_a_ticket_and_then_shows_the_draw(hall):
    ticket = await hall.keno("live")
    assert await hall.bankroll() == 100
    await hall.press(ticket, "Buy $1")
    lobby = await hall.keno("live", hall.two)
    assert f"**In:** <@{hall.one.id}>" in private(lobby)
    assert "You're in draw 1" in private(await hall.press(lobby, "Join $1", hall.two))


async def test_choose_numbers_opens_with_none_chosen(hall):
    await hall.keno("live", amount="1", numbers="1-7")
    await hall.wait()
    page = await hall.press(hall.posted()[-1], "Choose numbers")
    options = [option for part in parts(page) for option in part.get("options", ())]
    assert len(options) >= 80
    assert not any(option["default"] for option in options)


async def test_the_help_begins_with_play_and_says_what_is_on_and_when(hall):
    help = await hall.keno("help")
    assert text(help).splitlines()[1].startswith("Press **Play**")
    assert "None is planned yet" in text(help)
    await hall.keno_admin("night", start="fridays at 8pm")
    await hall.keno_admin("live", schedule="daily 18:00")
    said = text(await hall.keno("help"))
    assert f"on <t:1767384000:F> in <#{hall.channel.id}>" in said
    assert f"<#{hall.channel.id}>: daily at 18:00" in said
    assert "holds $500, and is decided <t:1767556800:R>" in said


async def test_every_command_is_a_link_on_some_page_of_the_help_and_each_page_leads_back(hall):
    help, linked = await hall.keno("help"), set()
    for page in "playing", "records", "rules", "start":
        help = await hall.choose(help, "More help", [page])
        linked |= set(re.findall(r"</keno (\w+):(\d+)>", text(help)))
    (keno,) = [each for each in await hall.env.bot.tree.fetch_commands() if each.name == "keno"]
    assert linked == {(each.name, str(keno.id)) for each in keno.options if each.name != "help"}


async def test_party_is_not_recommended_to_someone_who_went_broke_on_a_gentler_table(hall):
    await hall.keno("bet", amount="1", numbers="quick", table="forty-low")
    await hall.keno_admin("money set", player=hall.one, amount="0")
    assert "lasts longer" not in private(await hall.keno("balance"))


async def test_a_ticket_that_can_never_win_the_jackpot_uses_no_entry(hall):
    assert "uses no entry" in private(await hall.keno("live", amount="1", numbers="3 14 15"))
    assert "uses no entry" not in private(await hall.keno("live", amount="1", numbers="3 14 15 16"))
    assert "4 of 5**" in private(await hall.keno("jackpot"))
    await hall.finish_draw()
    shown = private(await hall.keno("jackpot"))
    assert "4 of 5**" in shown
    assert "at least 4 of 4, 5 of 5, 5 of 6, 6 of 7, 6 of 8, 7 of 9 or 7 of 10." in shown


async def test_the_jackpot_names_every_tied_leader(hall):
    await hall.rule(jackpot_odds="1")
    for member in hall.one, hall.two, hall.admin:
        await hall.keno("live", member, amount="1", numbers="1-10", table="party", draws=3)
    for _ in range(3):
        await hall.finish_draw()
    (line,) = [line for line in text(await hall.keno("jackpot")).splitlines() if "To beat" in line]
    assert line.endswith(f"<@{hall.one.id}>, <@{hall.two.id}> and <@{hall.admin.id}>")


async def test_an_open_lobby_is_redrawn_when_its_terms_change(hall):
    await hall.keno_admin("live", schedule="fridays at 8pm")
    await hall.keno("live", amount="1", numbers="quick")
    await hall.wait()
    await hall.rule(join_price="3")
    await hall.wait(3)
    assert "You paid **$3**" in private(await hall.press(hall.posted()[-1], "Join $3", hall.two))
    await hall.wait(10)
    await hall.keno_admin("money jackpot", amount="100")
    await hall.wait(3)
    assert "Jackpot: **$600**" in text(hall.posted()[-1])
    await hall.keno_admin("live", jackpot=False)
    await hall.wait(3)
    assert "Jackpot" not in text(hall.posted()[-1])


async def test_a_far_draw_is_not_given_as_a_time_of_day(hall):
    await hall.keno_admin("live", schedule="wednesday 20:00")
    await hall.keno("live", hall.two, amount="1", numbers="quick")
    ((closes_at, style),) = re.findall(r"<t:(\d+):(\w)>", private(await hall.keno("live", amount="1")))
    assert (int(closes_at) - hall.casino.now() > 5 * DAY, style) == (True, "R")


async def leaving(hall, how, member):
    """Returns the question, and the label that confirms it."""
    if how == "break":
        return await hall.keno("break", member, duration="day"), "Lock me out for a day"
    return await hall.press(await hall.keno("data", member), "Delete…", member), "Delete my data"


@pytest.mark.parametrize("how", ["break", "deletion"])
async def test_leaving_a_night_is_warned_of_and_its_announcement_is_right_at_once(hall, how):
    assert "Keno night" not in text((await leaving(hall, how, hall.two))[0])
    await nights.start(hall)
    await hall.wait(6)
    assert f"<@{hall.two.id}>" in text(hall.posted()[-1])
    question, label = await leaving(hall, how, hall.two)
    assert "You lose your place and any prize" in text(question)
    await hall.press(question, label, hall.two)
    await hall.wait()
    assert f"**In:** <@{hall.one.id}> and <@{hall.admin.id}>" in text(hall.posted()[-1])


async def test_when_the_leader_leaves_a_night_the_others_move_up_at_once(hall):
    members = await nights.start(hall, draws=10)
    for member, numbers in zip(members, ("1-8", "21-28", "41-48"), strict=True):
        form = await member.click(await hall.keno("night", member), label="Choose numbers")
        await hall.submit(form, member, numbers=numbers)
    leaders = []
    while len(leaders) != 1:
        await nights.draw(hall)
        leaders = [each for each in members if "Place 1," in text(await hall.keno("night", each))]
    await hall.press(*await leaving(hall, "break", leaders[0]), leaders[0])
    await hall.wait()
    assert f"<@{leaders[0].id}>" not in text(hall.posted()[-1])
    own = [text(await hall.keno("night", each)) for each in members if each not in leaders]
    assert any("Place 1," in each and "First place is" not in each for each in own)


async def test_a_small_pool_promises_no_less_than_coming_pays(hall):
    await nights.start(hall, players=0, prize="20")
    assert "🥇 $10 · 🥈 $10 · 🥉 $10" in text(hall.posted()[-1])


async def test_a_way_ticket_gives_its_stake_and_sizes_wherever_it_is_looked_back_on(hall):
    terms, ways = (
        "7 ways of 3, 6 and 9 spots, at $2 each",
        {"numbers": "1 2 3 / 4 5 6 / 7 8 9", "ways": "3 6 9"},
    )
    result = (await hall.one.click(await hall.keno("bet", amount="2", **ways), label="Play $14")).followups[
        -1
    ]
    history = await hall.keno("history")
    receipt = await hall.press(await hall.keno("live", amount="2", **ways), "Buy $14")
    shown = [result, history, await hall.choose(history, "Reopen a round", [1]), receipt]
    shown.append(await hall.press(await hall.finish_draw(), "My tickets"))
    assert [terms in text(each) for each in shown] == [True] * 5
    assert "1 2 3 / 4 5 6 / 7 8 9" in alt_text(result)


async def test_same_again_cuts_no_ticket_short_and_names_no_table_for_a_side_bet(hall):
    groups = " / ".join(map(str, range(61, 79))) + " / 79 80"
    ticket = await hall.keno("live", amount="0.10", numbers=groups, ways="1", multiplier=True)
    await hall.press(ticket, "Buy $3.60")
    await hall.keno("live", amount="1", numbers="top")
    offer = text(await hall.press(await hall.finish_draw(), "Same again"))
    assert f"**{groups} · 18 ways · with the multiplier**" in offer
    assert offer.count("classic") == 1


async def test_a_side_bets_ticket_names_no_table(hall):
    more = await hall.press(await hall.keno("pick"), "More")
    ticket = await hall.choose(more, "Side bet, with no numbers", ["odd"])
    assert "Stake **$1** on **Odd numbers**" in text(ticket)
    assert "classic" not in str(parts(await hall.press(ticket, "More")))


async def test_a_refused_form_opens_again_with_what_was_typed(hall):
    form = await hall.one.click(await hall.keno("numbers"), label="Save a set")
    refused = await hall.submit(form, name="birthdays", numbers="3 14 81")
    again = await hall.one.click(refused, label="Back to the form")
    assert [each["component"]["value"] for each in again.modal["components"]] == ["birthdays", "3 14 81"]
    assert "birthdays · $1" in buttons(await hall.submit(again, numbers="3 14 18"))


async def test_a_table_that_was_just_typed_is_not_blamed_as_if_it_had_stuck(hall):
    refusal = private(await hall.keno("bet", amount="5", numbers="7 55", table="forty-low"))
    assert "Numbers go from 1 to 40" in refusal
    assert "You are on the table" not in refusal
