"""Each screen fits a phone, in English and in German, whose words are the longest."""

from functools import partial

import pytest

from keno.casino.shop.sales import MOST_ROLES
from keno.rules.calendar import DAY
from keno.rules.rewards import Theme
from tests.bot import nights
from tests.bot.hall import parts
from tests.bot.shop.shopping import buy, look_at, role_manager

pytest.importorskip("playwright")
from tests.bot.phone import HEIGHT, open_phone

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("locale", ["en-US", "de"])]
MANY_WAYS = {
    "numbers": "1 2 3 4 / 5 6 7 / 8 9 10 / 11 12 / 13 14 / 15 / 16 / 17",
    "ways": "2 3 4 5 6 7 8 9 10",
}


@pytest.fixture
async def phone(hall, locale):
    hall.speak(locale, server=locale)
    async with open_phone(hall) as phone:
        yield phone
    print(phone.heights)
    assert phone.too_tall == {}


def press(hall, message, label, by=None):
    return hall.press(message, hall.says(label), by)


async def use(hall, message, control, *values, by=None):
    """Uses a control whose label has a figure in it."""
    id = next(p["custom_id"] for p in parts(message) if p.get("custom_id", "").split(":")[0] == control)
    member = by or hall.one
    used = await (
        member.select(message, values, custom_id=id) if values else member.click(message, custom_id=id)
    )
    return used.followups[-1] if used.followups else used.response


def crowd(hall, count):
    return [
        hall.member(f"player-{number}", nick=f"A member with a long name {number}") for number in range(count)
    ]


async def test_tickets(hall, phone):
    look, bet = phone.look, partial(hall.keno, "bet")
    house = await look("house ticket", await press(hall, await hall.keno("help"), "Play"))
    numbers = await look("numbers page", await press(hall, house, "Numbers"))
    await look("numbers, too many", await use(hall, numbers, "numbers", *map(str, range(1, 13))))
    await look("ticket, too many", await bet(amount="10"))
    ten = await look("ticket, waiting", await hall.keno("pick", hall.two, numbers="71-80"), hall.two)
    await look("ticket, warned", await press(hall, ten, "Quick pick", hall.two), hall.two)
    await hall.keno("pick", numbers="71-80")
    await look(
        "ticket, run", await bet(amount="10", table="party", rounds=100, stop_on_win=True, multiplier=True)
    )
    ways = await look("ways", await bet(amount="0.10", multiplier=True, rounds=10, **MANY_WAYS))
    await look("more", await press(hall, ways, "More"))
    unsized = await look("ways, unsized", await bet(amount="5", numbers="1 2 / 3 4 / 5 6 / 7 / 8 / 9 / 10"))
    await look("ways, too dear", await use(hall, unsized, "ways", "3", "4", "5"))
    await hall.keno("live", hall.two, amount="1", numbers="quick")
    await look("live ways", await hall.keno("live", amount="0.01", draws=10, multiplier=True, **MANY_WAYS))
    more = await press(hall, await hall.keno("pick"), "More")
    await look(
        "live ticket",
        await hall.keno("live", hall.admin, numbers="71-80", table="party", draws=10),
        hall.admin,
    )
    await look("side bet", await use(hall, more, "fill_numbers", "split"))


async def test_results(hall, phone):
    look, bet = phone.look, partial(hall.keno, "bet")
    await look("win", await hall.play(5))
    await look("big win", await bet(amount="1", numbers=await hall.numbers(7), multiplier=True))
    await look("run", await bet(amount="1", numbers="quick", rounds=100, table="party"))
    await look("side bet result", await bet(amount="1", numbers="odd"))
    await look("ways result", await use(hall, await bet(amount="1", multiplier=True, **MANY_WAYS), "play"))
    history = await look("history", await hall.keno("history"))
    (rounds,) = [part["options"] for part in parts(history) if "options" in part]
    await look("past round", await use(hall, history, "round", rounds[0]["value"]))
    await look("offered party", await hall.play(0, "10", hall.two) and await _lose(hall, 4), hall.two)
    await look("broke", await hall.play(0, "all", hall.two), hall.two)


async def _lose(hall, rounds):
    return [await hall.play(0, "10", hall.two) for _ in range(rounds)][-1]


async def test_a_live_draw(hall, phone):
    look = phone.look
    await hall.rule(jackpot_odds="1")
    for member in crowd(hall, 30):
        await hall.keno(
            "live", member, amount="1", numbers="quick 8", table="party", draws=10, multiplier=True
        )
    await look("receipt", await hall.keno("live", amount="1", numbers="1", draws=10))
    for _ in range(4):
        await hall.keno("live", amount="1", numbers="quick 10", draws=10)
    result = await look("live result", await hall.finish_draw())
    await look("my tickets", await press(hall, result, "My tickets"))
    await look("same again", await press(hall, result, "Same again"))
    await look("jackpot", await hall.keno("jackpot"))
    await hall.keno("live", hall.two, amount="1", numbers="quick")
    await hall.wait()
    await look("lobby", hall.posted()[-1])
    await hall.finish_draw()
    for _ in range(8):
        await hall.wait(60)
    await look("carried draws", hall.posted()[-1])
    draws = await look("draws", await hall.keno("draws"))
    await look("past draws", await press(hall, draws, "Past draws"))


@pytest.mark.parametrize("players", [3, 4, 30])
async def test_a_night(hall, phone, players):
    look = phone.look
    await hall.keno_admin("night", start="now", draws=3)
    await hall.wait()
    for member in [*crowd(hall, players), hall.one]:
        own = await press(hall, hall.posted()[-1], "Join free", member)
    await look("night ticket", own)
    await hall.wait(6)
    await look(f"night lobby of {players}", hall.posted()[-1])
    await look(f"night result of {players}", await nights.draw(hall))
    await look(f"night news of {players}", await nights.draw(hall))
    await look(f"podium of {players}", await nights.draw(hall))
    await look("night programme", await hall.keno("night"))


@pytest.mark.parametrize("players", [4, 30])
async def test_a_daily_draw(hall, phone, players):
    members = [*crowd(hall, players), hall.one]
    for day, is_public in enumerate([True, True, True, False]):
        await hall.rule(public=is_public)
        for member in members:
            claim = await hall.keno("daily", member)
        if day == 2:
            await phone.look("claim", claim)
            await press(hall, claim, "🔔 " + hall.says("Remind me"))
        await hall.wait(DAY)
        await hall.wait()
    nights.pings(hall)
    await phone.look(f"day of {players}", hall.posted()[-1])
    await phone.look(f"claim after a day of {players}", await hall.keno("daily"))


async def test_the_shop_and_the_card(hall, phone):
    look, manager = phone.look, role_manager(hall, "admin-two")
    await look("card, new", await hall.keno("stats"))
    await hall.keno("bet", amount="10", numbers=await hall.numbers(7))
    for number in range(MOST_ROLES):
        role = hall.guild.create_role(f"A role with a long name {number}")
        panel = await hall.keno_admin("shop", manager, role=role, price="1000", days=30)
    await look("admin shop", panel, manager)
    for item in *Theme, role:
        name = getattr(item, "name", "")
        await look(f"shop, {name}", await look_at(hall, item))
        if item is not Theme.MIDNIGHT:
            await look(f"shop, {name} bought", await buy(hall, item))
    card = await look("card", await hall.keno("stats"))
    await look("statistics", await press(hall, card, "Statistics"))
    await look("card, shared", await press(hall, card, "Share"))
    for number, nick in enumerate(["W" * 32, "Александра Константинопольская", "山田太郎"]):
        member = hall.member(f"player-{number}", nick=nick)
        await look(f"card of name {number}", await hall.keno("stats", member), member)


async def test_the_help(hall, phone):
    await hall.keno_admin("night", start="fridays at 8pm")
    for number in range(3):
        await hall.keno_admin(
            "live", channel=hall.guild.create_text_channel(f"c{number}"), schedule="daily 20:00"
        )
    help = await phone.look("help", await hall.keno("help", hall.admin), hall.admin)
    for page in "playing", "records", "rules", "admin":
        await phone.look(f"help, {page}", await use(hall, help, "help_page", page, by=hall.admin), hall.admin)


async def test_other_screens(hall, phone):
    look, me = partial(phone.look, viewer=hall.admin), hall.admin
    played = await hall.play(5, by=me)
    await look("proof", await press(hall, played, "Verify", me))
    for name in "daily", "balance", "stats", "top", "seed", "data", "numbers":
        await look(name, await hall.keno(name, me))
    odds = await look("odds", await hall.keno("odds", me, spots=10, table="party"))
    await look("other odds", await press(hall, odds, "Other bets", me))
    await look("delete", await press(hall, await hall.keno("data", me), "Delete…", me))
    for name in "settings", "live", "season", "night", "reset":
        await look(f"admin {name}", await hall.keno_admin(name))
    rows = "".join(f"{member.id},100,{'x' * (n % 2) or 5}\n" for n, member in enumerate(crowd(hall, 20)))
    preview = await hall.keno_admin("import", file=("balances.csv", f"id,cash,bank\n{rows}".encode()))
    await look("import, asking", preview)
    (menu,) = [part for part in parts(preview) if "options" in part]
    await look(
        "import",
        await use(
            hall, preview, menu["custom_id"].split(":")[0], *(o["value"] for o in menu["options"]), by=me
        ),
    )


async def test_a_message_that_is_too_tall_is_found(hall, locale):
    async with open_phone(hall) as phone:
        await phone.look("tall", await hall.one.send(hall.channel, "line\n" * 40))
    assert phone.too_tall["tall"] > HEIGHT
