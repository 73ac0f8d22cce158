"""The short ways in which these tests stock the shop and buy from it."""

import discord

from tests.bot.hall import buttons


def role_manager(hall, name):
    permissions = discord.Permissions(manage_guild=True, manage_roles=True)
    return hall.member(name, roles=[hall.guild.create_role("above", permissions=permissions)])


def holders(hall, role):
    members = hall.env.backend.get_guild(hall.guild.id).members
    return [id for id, each in members.items() if role.id in each.role_ids]


async def look_at(hall, item, by=None):
    """Returns the shop's page for a theme, or for a role."""
    shop = await hall.keno("shop", by)
    return await hall.choose(shop, hall.says("Themes and roles"), [getattr(item, "id", item)], by)


async def buy(hall, item, by=None):
    page = await look_at(hall, item, by)
    (label,) = buttons(page)
    return await hall.press(page, label, by)
