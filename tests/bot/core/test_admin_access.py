"""An open panel stops working as soon as its member is no longer an admin."""

import pytest

from tests.bot.hall import private


def set_roles(hall, member, *roles):
    hall.env.backend.edit_member(hall.guild.id, member.id, {"role_ids": [role.id for role in roles]})


async def assert_refused(hall, message, label, member):
    async with hall.unchanged():
        assert "needs Manage Server" in private(await hall.press(message, label, member))


@pytest.fixture
def moderators(hall):
    """A role without Manage Server that is given the admins' command, and that `hall.two` holds."""
    role = hall.guild.create_role("moderators")
    set_roles(hall, hall.two, role)
    command = hall.env.backend.find_command("keno-admin", None)
    hall.guild.set_command_permissions(int(command["id"]), {role: True})
    return role


async def test_an_admin_who_loses_manage_server_is_refused_at_once(hall):
    await hall.play(0)
    reset, panel = await hall.keno_admin("reset"), await hall.keno_admin("settings")
    form = await hall.admin.click(panel, label="Pace…")
    set_roles(hall, hall.admin)
    await assert_refused(hall, reset, "Reset the whole server", hall.admin)
    await assert_refused(hall, panel, "Public results: turn off", hall.admin)
    assert "needs Manage Server" in private(await hall.submit(form, hall.admin, cooldown="5"))


async def test_a_member_who_loses_the_role_that_was_given_the_command_is_refused_at_once(hall, moderators):
    panel = await hall.keno_admin("settings", hall.two)
    await hall.press(panel, "Public results: turn off", hall.two)
    assert not (await hall.settings()).public
    set_roles(hall, hall.two)
    await assert_refused(hall, panel, "Public results: turn on", hall.two)


async def test_without_manage_server_a_panel_lasts_fifteen_minutes(hall, moderators):
    panel = await hall.keno_admin("settings", hall.two)
    await hall.env.bot.scheduler.cancel()
    await hall.env.advance_time(14 * 60)
    await hall.press(panel, "Public results: turn off", hall.two)
    await hall.env.advance_time(61)
    await assert_refused(hall, panel, "Public results: turn on", hall.two)
