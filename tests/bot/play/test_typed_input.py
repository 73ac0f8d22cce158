"""What people type in other scripts, or paste from a message, means what it says."""

from datetime import datetime

import pytest

from keno.casino.contests import joining
from keno.rules.wager import SideBet
from keno.store import ledger
from tests.bot.hall import parts, private, public, text
from tests.keno.casino.luck import live_numbers_for
from tests.keno.locales.made_up import install, po

each_language = pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "fr", "pt-BR", "ru"])


async def set_pace(hall, **fields):
    form = await hall.admin.click(await hall.keno_admin("settings"), label="Pace…")
    return await hall.submit(form, hall.admin, **fields)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("१,५००", "$1,500"),
        ("١,٠٠٠", "$1,000"),
        ("١٬٠٠٠", "$1,000"),
        ("1,00,000", "$100,000"),
        ("**$25**", "$25"),
    ],
)
async def test_a_stake_is_the_amount_that_was_written(hall, typed, shown):
    await hall.rule(start="200000")
    await hall.keno("bet", amount=typed)
    assert f"{shown} " in public(await hall.keno("pick", numbers="3 14 15")).replace("*", "")


@pytest.mark.parametrize(
    ("amount", "numbers", "reason"),
    [("١.٠٠٠", "3 14 15", "ambiguous"), ("1", "1 2 3 / 3 4 5", "Already entered")],
)
@pytest.mark.parametrize("command", ["bet", "live"])
async def test_an_unclear_bet_is_not_charged(hall, command, amount, numbers, reason):
    await hall.keno("daily")
    async with hall.unchanged():
        assert reason in private(await hall.keno(command, amount=amount, numbers=numbers))


async def test_the_numbers_of_a_result_can_be_pasted_into_a_bet(hall):
    await hall.keno("live", hall.admin, amount="1", numbers="7")
    await hall.keno(
        "live", amount="1", numbers=await live_numbers_for(hall.casino, hall.caller(), 1_00, 3, 7)
    )
    result = private(await hall.press(await hall.finish_draw(), "My tickets"))
    picks = (await hall.wallet()).last_numbers
    line = next(line for line in result.splitlines() if "✓" in line)
    pasted = line.split(" · ")[-1]
    assert pasted.count("✓") == 3
    await hall.keno("bet", hall.two, amount="`1`", numbers=pasted)
    assert (await hall.wallet(hall.two)).last_numbers == picks


async def test_the_day_turns_at_midnight_in_summer_time(hall):
    await set_pace(hall, zone="EST")
    year = datetime.fromtimestamp(hall.host.now()).year + 1
    hall.host.ahead += datetime.fromisoformat(f"{year}-07-01T23:30-04:00").timestamp() - hall.host.now()
    await hall.keno("daily")
    hall.host.ahead += 3600
    await hall.keno("daily")
    assert await hall.bankroll() == 100 + 50 + 60


@pytest.mark.parametrize(("typed", "zone"), [("Istanbul", "Europe/Istanbul"), ("UTC+2", "Etc/GMT-2")])
async def test_a_form_takes_cities_offsets_and_grouped_counts(hall, typed, zone):
    await set_pace(hall, zone=typed, rounds_per_day="1,000")
    settings = await hall.settings()
    assert (settings.zone, settings.rounds_per_day) == (zone, 1000)


async def test_a_server_that_stored_a_fixed_abbreviation_still_plays(hall, monkeypatch):
    with monkeypatch.context() as older_release:
        older_release.setattr("keno.casino.admin.configuration.read_zone", str)
        await hall.rule(zone="EST")
    await hall.restart()
    await hall.keno("daily")
    assert ((await hall.settings()).zone, await hall.bankroll()) == ("EST", 150)


async def last_wager(hall):
    caller, rounds = hall.caller(), (await hall.wallet()).rounds
    (played,) = await ledger.rounds(hall.casino.reader, caller.server, caller.player, rounds, rounds)
    return played.wager


@pytest.mark.parametrize("locale", ["de", "es-ES", "fr", "pt-BR", "ru"])
async def test_a_decimal_comma_before_three_digits_moves_no_money(hall, locale):
    await hall.rule(start="5000", gift_rule="anything")
    await hall.keno("daily")
    hall.speak(locale)
    form = await hall.admin.click(await hall.keno_admin("settings"), label=hall.says("Pace") + "…")
    async with hall.unchanged():
        answers = [
            await hall.keno("bet", amount="2,500", numbers="3 14 15"),
            await hall.keno("live", amount="2,500", numbers="3 14 15"),
            await hall.keno("give", amount="2,500", player=hall.two),
            await hall.keno_admin("money set", amount="2,500", player=hall.one),
            await hall.keno_admin("night", start="now", prize="2,500"),
            await hall.submit(form, hall.admin, rounds_per_day="2,500"),
        ]
    assert all("`2,500`" in private(answer) for answer in answers)


async def test_kings_in_brackets_are_groups_of_their_own(hall):
    ticket = await hall.keno("bet", amount="1", numbers="(1 2) (3) (4) (5) (6)", ways="2 4")
    assert "14 ways" in private(ticket)


async def test_tonight_is_in_the_evening(hall):
    morning = datetime.fromisoformat(f"{datetime.fromtimestamp(hall.host.now()).year + 1}-07-01T07:00Z")
    hall.host.ahead += morning.timestamp() - hall.host.now()
    evening = morning.replace(hour=20, minute=30)
    assert f"<t:{evening.timestamp():.0f}:" in private(await hall.keno_admin("night", start="tonight 8:30"))


@each_language
async def test_a_side_bet_can_be_typed_as_it_is_named(hall, locale):
    hall.speak(locale)
    names = ["Top half", "Bottom half", "Odd numbers", "Even numbers", "Split"]
    for side_bet, name in zip(SideBet, names, strict=True):
        on_the_board = name.split()[0]
        for typed in name, hall.says(name), hall.says(on_the_board):
            assert public(await hall.keno("bet", amount="1", numbers=typed))
            assert (await last_wager(hall)).selection is side_bet


@each_language
async def test_hot_cold_and_quick_picks_can_be_typed_as_they_are_named(hall, locale):
    await hall.play(0, "1")
    hall.speak(locale)
    page = await hall.press(await hall.keno("pick"), hall.says("Numbers"))
    labels = {each["value"]: each["label"] for part in parts(page) for each in part.get("options", ())}
    for words in "hot 7", "cold 7":
        await hall.keno("numbers", name="mine", numbers=words)
        assert public(await hall.keno("bet", amount="1", numbers=labels[words]))
        wallet = await hall.wallet()
        assert f'"{wallet.last_numbers}"' in wallet.saved_numbers
    assert public(await hall.keno("bet", amount="1", numbers=hall.says("Quick pick")))


async def test_a_name_that_a_host_gives_a_bet_can_be_typed(hall, hosts_folder):
    install(hosts_folder, "it", po({"Top half": "Metà alta"}))
    hall.speak("it")
    await hall.keno("bet", amount="1", numbers="meta alta")
    assert (await last_wager(hall)).selection is SideBet.TOP


@pytest.mark.parametrize("name", ["5 hot numbers", "Even numbers"])
async def test_a_set_that_already_has_the_name_of_a_bet_keeps_it(hall, monkeypatch, name):
    await hall.play(0, "1")
    assert "another name" in private(await hall.keno("numbers", name=name, numbers="3 14 15"))
    with monkeypatch.context() as older_release:
        older_release.setattr("keno.casino.tickets.own_numbers.can_be_a_name", bool)
        await hall.keno("numbers", name=name, numbers="3 14 15")
    await hall.keno("bet", amount="1", numbers=name)
    assert (await last_wager(hall)).numbers == (3, 14, 15)
    await hall.keno("numbers", name="copy", numbers=name)
    assert '"copy": "3 14 15"' in (await hall.wallet()).saved_numbers
    await hall.keno_admin("night", start="now")
    await joining.pick(hall.casino, hall.caller().with_key("pick"), 1, name)
    assert "3 14 15" in text(await hall.keno("night"))


async def test_odds_for_a_size_that_the_table_lacks_name_its_sizes(hall):
    assert private(await hall.keno("odds", spots=11)).endswith("a ticket here takes 1 to 10 numbers.")


@pytest.mark.parametrize("name", ["birthdays", "Lucky 777", "🎂"])
async def test_a_name_that_is_not_saved_is_refused_as_one(hall, name):
    said = private(await hall.keno("bet", amount="1", numbers=name))
    assert f"`{name}` is neither numbers nor the name of a saved set. Try `3 14 15` or `quick`." in said
