"""Where free money needs a role, a bankroll is still one figure to everyone who looks at it."""

import pytest

from tests.bot.hall import files, private, text


@pytest.fixture
async def regular(hall):
    """A member who has the role, and has not played."""
    role = hall.guild.create_role("regulars")
    await hall.rule(required_role=role.id)
    return hall.member("regular", roles=[role])


async def assert_everywhere(hall, member, dollars):
    assert f"is ${dollars}" in private(await hall.keno("balance", member))
    assert f"has ${dollars}" in private(await hall.keno("stats", hall.admin, player=member))
    assert f"regular · **${dollars}**" in text(await hall.keno("top", hall.admin, board="richest"))
    exported = (await files(await hall.keno_admin("export")))["keno-balances.csv"].decode()
    assert f"<@{member.id}>,{dollars}.00" in exported


@pytest.mark.parametrize(("command", "after"), [("set", 500), ("add", 600)])
async def test_an_admin_is_told_the_figure_that_the_member_sees(hall, regular, command, after):
    reply = private(await hall.keno_admin(f"money {command}", player=regular, amount="500"))
    assert f"now has **${after}**. They had $100." in reply
    await assert_everywhere(hall, regular, after)


@pytest.mark.parametrize(("command", "after"), [("set", 500), ("add", 600)])
async def test_setting_a_bankroll_settles_the_starting_money_and_adding_leaves_it_owed(hall, command, after):
    role = hall.guild.create_role("regulars")
    await hall.rule(required_role=role.id)
    member = hall.member("regular")
    assert "now has **$500**" in private(
        await hall.keno_admin(f"money {command}", player=member, amount="500")
    )
    hall.env.backend.edit_member(hall.guild.id, member.id, {"role_ids": [role.id]})
    await assert_everywhere(hall, member, after)
