import asyncio
import re

import pytest

from bot.contests import posts as night_posts
from bot.live import posts
from keno.casino.contests import display
from keno.rules.draw import ROLL_SECONDS
from tests.bot.hall import buttons, files, private, public, text
from tests.bot.nights import draw, let_everyone_score, pings, roll, start


async def test_a_whole_night_takes_one_message_a_draw_and_ends_on_a_podium(hall):
    members = await start(hall, draws=3)
    await let_everyone_score(hall)
    first = await draw(hall)
    assert "Draw 1 of 3" in public(first)
    assert "2 draws left" in text(first)
    assert buttons(first) == ["My ticket", "Join free", "Verify"]
    await draw(hall)
    last = await draw(hall)
    assert "night's podium" in text(last)
    assert list(await files(last)) == ["podium.png"]
    assert len(hall.posted()) == 4
    assert "Join free" not in [label for message in hall.posted() for label in buttons(message)]
    assert sum([await hall.bankroll(member) for member in members]) == pytest.approx(600, abs=0.02)
    assert "You won" in private(await hall.press(last, "My ticket"))
    assert "The last podium" in private(await hall.keno_admin("night"))
    assert "The last podium" in private(await hall.keno("night"))


async def test_a_draw_is_proved_against_the_commitment_shown_before_it(hall):
    await start(hall, draws=2)
    promised = [text(hall.posted()[0])[-32:], text(first := await draw(hall))[-32:]]
    shown = private(proof := await hall.press(first, "Verify"))
    assert "Draw 1 checks out" in shown
    assert promised[0] in shown
    assert (await files(proof))["tickets.txt"].count(b":100\n") == 3
    last = await draw(hall)
    for number, commitment in enumerate(promised, 1):
        assert commitment in private(await hall.choose(last, "Verify a draw", [number]))
    assert promised == [text(message)[-32:] for message in hall.posted()[:2]]


async def test_nothing_gives_a_rolling_draw_away(hall):
    await start(hall, draws=1)
    rolling = await roll(hall)
    assert text(rolling) == "## 🌙 The last draw is rolling"
    assert private(await hall.keno("night")) == "### 🌙 You're in Keno night\nDraw 1 is rolling."


async def test_a_player_changes_spots_and_numbers_between_draws(hall):
    await start(hall)
    ticket = await hall.press(await draw(hall), "My ticket")
    ticket = await hall.choose(ticket, "8 spots: change your risk", [3])
    assert "Hits → points: 1 → **10** · 2 → **84** · 3 → **282**" in " ".join(private(ticket).split())
    form = await hall.one.click(ticket, label="Choose numbers")
    assert "**4 15 16**" in private(await hall.submit(form, numbers="16, 4, 15"))
    form = await hall.one.click(await hall.keno("night"), label="Choose numbers")
    assert "81" in private(await hall.submit(form, numbers="81"))
    assert "**4 15 16**" in private(await hall.keno("night"))


async def test_a_night_takes_a_saved_name_and_hot_or_cold_numbers(hall):
    await start(hall, players=1)
    await hall.keno("numbers", name="birthdays", numbers="3 14 15")
    await hall.keno("bet", amount="1", numbers="quick")
    own = dict(re.findall(r"`(\w+ 5)`: ([\d ]+)", private(await hall.keno("draws"))))
    for typed, numbers in ("Birthdays", "3 14 15"), ("hot 5", own["hot 5"]), ("cold 5", own["cold 5"]):
        form = await hall.one.click(await hall.keno("night"), label="Choose numbers")
        assert f"**{numbers}**" in private(await hall.submit(form, numbers=typed))


async def test_a_latecomer_joins_from_a_result_or_from_the_command(hall):
    await start(hall, players=1)
    await hall.press(await draw(hall), "Join free", hall.two)
    await hall.press(await hall.keno("night", hall.admin), "Join free", hall.admin)
    await draw(hall)
    for member in hall.two, hall.admin:
        assert re.findall(r"Draw (\d): ", private(await hall.keno("night", member))) == ["2"]


async def test_a_night_that_nobody_joins_stops_after_its_announcement(hall):
    await start(hall, players=0)
    await draw(hall)
    assert [text(message) for message in hall.posted()] == [
        "🌙 Nobody was in this Keno night, so it is over."
    ]


async def test_a_scheduled_night_pings_its_role_once(hall):
    role = hall.guild.create_role("keno-night", mentionable=True)
    panel = private(await hall.keno_admin("night", start="Fridays at 8pm", role=role, draws=2))
    assert "It repeats every Friday at 20:00" in panel
    (night,) = (await display.programme(hall.casino, hall.guild.id)).planned
    await hall.wait(night.due_at - hall.casino.now() + 1)
    await hall.press(hall.posted()[0], "Join free")
    await hall.wait(6)
    await hall.posted()[0].delete()
    await hall.press(await hall.keno("night", hall.two), "Join free", hall.two)
    for seconds in 6, 540:
        await hall.wait(seconds)
    await draw(hall)
    assert "The next night is" in text(await draw(hall))
    assert pings(hall) == [role.id]


async def test_an_admin_is_told_at_once_of_a_missing_permission(hall):
    other = hall.guild.create_text_channel("other")
    hall.deny(other, attach_files=True)
    await hall.env.settle()
    async with hall.unchanged():
        assert "without Attach Files" in private(await hall.keno_admin("night", start="now", channel=other))
    assert "without Attach Files" in private(await hall.keno_admin("night", start="daily 8pm", channel=other))


async def test_an_admin_calls_a_night_off(hall):
    await start(hall)
    await draw(hall)
    question = await hall.press(await hall.keno_admin("night"), "Call off the night that is on", hall.admin)
    assert "No night is planned" in private(await hall.press(question, "Call it off", hall.admin))
    assert "called off" in text(await draw(hall))


async def test_a_restart_while_the_balls_roll_loses_no_message(hall):
    await start(hall, draws=2)
    await roll(hall)
    await hall.restart()
    await hall.wait(ROLL_SECONDS + 1)
    assert "Draw 1 of 2\n" in text(hall.posted()[-1])
    assert len(hall.posted()) == 2


async def test_watching_shows_the_numbers_that_were_in_the_draw(hall):
    await start(hall, players=2)
    form = await hall.one.click(await hall.keno("night"), label="Choose numbers")
    await hall.submit(form, numbers="7 8 9")
    rolling = await roll(hall)
    await hall.press(await hall.keno("night"), "Quick pick")
    watched = await hall.press(rolling, "Watch my ticket")
    assert "**7 8 9**" in private(watched)
    assert (await files(watched))["ticket.gif"].startswith(b"GIF89a")
    assert "no ticket in that draw" in private(await hall.press(rolling, "Watch my ticket", hall.admin))


async def test_the_log_channel_hears_of_a_night_and_its_pool(hall):
    log = hall.guild.create_text_channel("log")
    await hall.rule(log_channel=log.id)
    for start_at in "friday 20:00", "off":
        await hall.keno_admin("night", start=start_at, prize="1k")
        await hall.wait()
    planned, called_off = map(text, hall.posted(log)[-2:])
    assert "with a pool of $1,000: every Friday at 20:00." in planned
    assert "called off the keno night" in called_off


async def test_an_animation_counts_among_those_in_hand(hall, monkeypatch):
    room, was_full = asyncio.Semaphore(1), []
    monkeypatch.setattr(posts, "_animations_in_hand", room)
    monkeypatch.setattr(posts, "animation", lambda balls, spin: was_full.append(room.locked()) or b"GIF89a")
    await start(hall)
    await roll(hall)
    assert (was_full, room.locked()) == ([True], False)


async def test_the_podium_has_a_whole_name_or_else_the_username(hall, monkeypatch):
    painted, podium = [], night_posts.podium
    monkeypatch.setattr(night_posts, "podium", lambda *given: painted.extend(given[1]) or podium(*given))
    await start(hall, players=0, draws=1)
    for username, nick in ("maria", "🅜aria"), ("minjun", "민준"), ("mo", "Mohammed محمد"):
        await hall.press(hall.posted()[-1], "Join free", hall.member(username, nick=nick))
    await let_everyone_score(hall)
    await draw(hall)
    assert {name for step in painted for name in step.names} == {"Maria", "minjun", "mo"}
