"""The admins' panel, its forms, and who may use them."""

import pytest

from tests.bot.hall import buttons, private, text


async def save(hall, panel, page, **changes):
    return await hall.submit(await hall.admin.click(panel, label=f"{page}…"), hall.admin, **changes)


async def test_each_form_changes_the_rules_and_the_panel(hall):
    panel, log = await hall.keno_admin("settings"), hall.guild.create_text_channel("log")
    await save(hall, panel, "Money", start="1.5k", min_stake="2,50", max_stake="20", daily="0", symbol="€")
    await save(hall, panel, "Tables", tables=["party", "seven"], default_table=["seven"])
    await save(hall, panel, "Pace", cooldown="30", rounds_per_day="5", zone="new york")
    await save(hall, panel, "Channels", channels=[hall.channel], log_channel=[log])
    await save(hall, panel, "Members", gift_rule=["none"])
    await hall.press(panel, "Public results: turn off", hall.admin)
    shown = private(panel).replace("\\", "")
    for words in "€1,500", "€2.50", "€20", "party, seven", "30", "America/New_York", log.mention:
        assert f"**{words}**" in shown
    assert "Public results: turn on" in buttons(panel)
    result = await hall.keno("bet", amount="all", numbers="1-7", rounds=9)
    for words in "€20 a round on seven", "5 rounds", "maximum bet":
        assert words in private(result)
    assert "cooldown" in private(await hall.press(result, "Play again €180"))
    await save(hall, panel, "Channels", channels=[], log_channel=[])
    assert ((await hall.settings()).channels, (await hall.settings()).log_channel) == ((), None)


@pytest.mark.parametrize("page", ["Money", "Tables", "Pace", "Members"])
async def test_a_form_sent_as_it_came_changes_nothing(hall, page):
    await hall.rule(start="1000000000", min_stake="0.05", daily="1000.5", symbol="chips", zone="Etc/GMT+5")
    settings = await hall.settings()
    await save(hall, await hall.keno_admin("settings"), page)
    assert await hall.settings() == settings


async def test_bad_values_are_refused_together_by_name(hall):
    panel = await hall.keno_admin("settings")
    for page, changes, causes in [
        (
            "Money",
            {"min_stake": "50", "max_stake": "5", "daily": "x"},
            ["above the maximum", "Daily amount: `x`"],
        ),
        ("Money", {"symbol": "<@1>"}, ["can't be the symbol"]),
        ("Tables", {"tables": ["party"]}, ["default table"]),
        ("Pace", {"zone": "Mars", "cooldown": "-1"}, ["`Mars`", "Cooldown"]),
    ]:
        async with hall.unchanged():
            refusal = await save(hall, panel, page, **changes)
        assert [cause for cause in causes if cause not in private(refusal)] == []
        assert buttons(refusal) == ["Back to the form"]
        assert "Keno settings" in text(panel)


async def test_an_open_form_outlives_a_restart(hall):
    form = await hall.admin.click(await hall.keno_admin("settings"), label="Pace…")
    await hall.restart()
    await hall.submit(form, hall.admin, cooldown="5")
    assert (await hall.settings()).cooldown == 5


async def test_a_former_admins_old_panels_refuse(hall):
    assert not [name for name in hall.one.available_commands(hall.channel) if "admin" in name]
    for _ in range(12):
        await hall.keno("bet", amount="1", numbers="7")
    panel, ledger = await hall.keno_admin("settings"), await hall.keno_admin("ledger", player=hall.one)
    presses = [(panel, label) for label in ("Money…", "Public results: turn off", "Admin log")] + [
        (ledger, "Older ▶"),
        (await hall.keno_admin("reset"), "Reset the whole server"),
        (await hall.keno_admin("season", action="end"), "End season 1"),
    ]
    await hall.env.advance_time(14 * 60)
    form = await hall.admin.click(panel, label="Pace…")
    await hall.env.advance_time(61)
    assert "Admin log" in text(await hall.press(await hall.keno_admin("settings"), "Admin log", hall.admin))
    hall.env.backend.edit_member(hall.guild.id, hall.admin.id, {"role_ids": []})
    async with hall.unchanged():
        refusals = [await hall.press(*press, hall.admin) for press in presses]
        refusals.append(await hall.submit(form, hall.admin, cooldown="5"))
        refusals.append(await hall.choose(ledger, "Reopen a round", [12], hall.admin))
    assert all("needs Manage Server" in private(each) for each in refusals)


async def test_a_member_who_was_given_the_command_can_use_its_panel(hall):
    command = hall.env.backend.find_command("keno-admin", None)
    hall.guild.set_command_permissions(int(command["id"]), {hall.two: True})
    await hall.press(await hall.keno_admin("settings", hall.two), "Public results: turn off", hall.two)
    assert not (await hall.settings()).public


async def test_an_option_that_would_be_ignored_is_refused(hall):
    other, role = hall.guild.create_text_channel("other"), hall.guild.create_role("champion")
    async with hall.unchanged():
        assert "goes with a schedule" in private(await hall.keno_admin("live", channel=other, enabled=False))
        assert "not both" in private(await hall.keno_admin("season", action="no-role", role=role))


def filled_in(form):
    return {
        label["component"]["custom_id"]: label["component"].get("value") for label in form.modal["components"]
    }


@pytest.mark.parametrize(
    ("page", "meanwhile", "edit"),
    [
        ("Money", {"max_stake": "20"}, {"daily": "7"}),
        ("Pace", {"zone": "Tokyo"}, {"cooldown": "7"}),
        ("Tables", {"tables": ("classic", "party")}, {"default_table": ["party"]}),
    ],
)
async def test_a_form_saves_only_what_its_admin_edited(hall, page, meanwhile, edit):
    form = await hall.admin.click(await hall.keno_admin("settings"), label=f"{page}…")
    await hall.rule(**meanwhile)
    before = await hall.settings()
    await hall.restart()
    await hall.submit(form, hall.admin, **edit)
    assert (await hall.settings()).changes_from(before).keys() == edit.keys()


async def test_each_form_has_an_id_of_its_own(hall):
    panel = await hall.keno_admin("settings")
    forms = [await hall.admin.click(panel, label=label) for label in ("Money…", "Money…", "Pace…")]
    assert len({form.modal["custom_id"] for form in forms}) == 3


async def test_a_refused_form_reopens_with_what_was_typed(hall):
    refusal = await save(
        hall, await hall.keno_admin("settings"), "Money", start="€200", symbol="€", daily="x"
    )
    await hall.rule(max_stake="20")
    form = await hall.admin.click(refusal, label="Back to the form")
    assert filled_in(form) == {
        "start": "€200",
        "min_stake": "1",
        "max_stake": "1000000",
        "daily": "x",
        "symbol": "€",
    }
    assert "**€200**" in private(await hall.submit(form, hall.admin, daily="5"))
    assert (await hall.settings()).max_stake == 20_00  # which this admin did not edit


async def test_only_the_latest_refused_forms_are_kept(hall, monkeypatch):
    monkeypatch.setattr("bot.core.forms.remembered", {})
    monkeypatch.setattr("bot.core.forms.MOST_REMEMBERED", 1)
    older, _ = [await save(hall, await hall.keno_admin("settings"), "Pace", zone="Mars") for _ in range(2)]
    assert "too old" in private(await hall.press(older, "Back to the form", hall.admin))


async def test_a_channel_where_no_draw_could_run_gets_no_schedule(hall):
    closed, disallowed = map(hall.guild.create_text_channel, ("closed", "disallowed"))
    await hall.keno_admin("live", channel=closed, schedule="daily 20:00")
    hall.deny(closed, attach_files=True)
    await hall.rule(channels=(hall.channel.id, closed.id))
    for channel, cause in (closed, "Attach Files"), (disallowed, "can't be played in"):
        async with hall.unchanged():
            assert cause in private(
                await hall.keno_admin("live", channel=channel, schedule="30", jackpot=False)
            )
    assert "No channel has" in private(await hall.keno_admin("live", channel=closed, schedule="off"))


async def test_the_schedule_of_a_deleted_channel_can_be_removed(hall):
    gone = hall.guild.create_text_channel("gone")
    await hall.keno_admin("live", channel=gone, schedule="daily 20:00")
    hall.env.backend.delete_channel(gone.id)
    panel = await hall.keno_admin("live")
    assert "No channel has" in private(await hall.choose(panel, "Remove a schedule", [gone.id], hall.admin))


async def test_gifts_are_one_choice_and_free_money_can_need_a_role(hall):
    panel, role = await hall.keno_admin("settings"), hall.guild.create_role("regular")
    for choice, stored in (
        ("prizes", (True, "prizes")),
        ("none", (False, "prizes")),
        ("profit", (True, "profit")),
    ):
        await save(hall, panel, "Members", gift_rule=[choice])
        assert ((await hall.settings()).gifts, (await hall.settings()).gift_rule) == stored
        assert f"given away: **{choice.replace('none', 'nothing')}**" in private(panel)
    await save(hall, panel, "Members", required_role=[role], required_days="7")
    assert ((await hall.settings()).required_role, (await hall.settings()).required_days) == (role.id, 7)
    await save(hall, panel, "Members", required_role=[])
    assert (await hall.settings()).required_role is None


async def test_join_and_the_jackpot_are_set_from_the_live_panel(hall):
    panel = await hall.keno_admin("live")
    await save(hall, panel, "Join", join_table=["classic"], join_spots="4", join_price="2.50")
    await save(hall, panel, "Jackpot", jackpot_start="1k", jackpot_odds="1 in 1,000", jackpot_time="Fri 8pm")
    for value in "classic", "4", "$2.50", "$1,000", "1 in 1,000", "every Friday at 20:00":
        assert f"**{value}**" in private(panel)
    await save(hall, panel, "Join", join_table=[], join_spots="0", join_price="0")
    for value in "the player's own", "the player's usual", "the minimum stake":
        assert f"**{value}**" in private(panel)


@pytest.mark.parametrize(
    ("page", "changes", "cause"),
    [
        ("Join", {"join_table": ["classic"], "join_spots": "11"}, "outside the range"),
        ("Join", {"join_table": ["seven"]}, "not an allowed table"),
        ("Join", {"join_price": "0.50"}, "within the stakes of $1"),
        ("Jackpot", {"jackpot_odds": "0"}, "outside the range"),
        *(
            ("Jackpot", {"jackpot_time": typed}, "not one weekday")
            for typed in ("daily 20:00", "every 30 minutes", "weekends 20:00", "off", "soon")
        ),
    ],
)
async def test_a_join_or_jackpot_that_could_not_work_is_refused(hall, page, changes, cause):
    panel = await hall.keno_admin("live")
    async with hall.unchanged():
        refusal = await save(hall, panel, page, **changes)
    assert cause in private(refusal)
    assert buttons(refusal) == ["Back to the form"]
    assert "Live draws" in text(panel)


async def test_joins_spots_must_be_on_its_table_and_a_lost_table_is_pointed_out(hall):
    await hall.rule(tables=("classic", "seven"))
    panel = await hall.keno_admin("live")
    assert "so Join uses the default table" in private(panel)
    assert "have to be 7" in private(await save(hall, panel, "Join", join_table=["seven"]))


async def test_a_fixed_zone_is_shown_as_it_was_typed(hall):
    panel = await hall.keno_admin("settings")
    assert "**UTC+2**" in private(await save(hall, panel, "Pace", zone="UTC+2")).replace("\\", "")
    assert filled_in(await hall.admin.click(panel, label="Pace…"))["zone"] == "UTC+2"
