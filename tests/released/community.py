"""The servers, channels and people that the samples name, under the same ids."""

import json
import re
from itertools import chain, product, repeat
from unittest.mock import patch

import discord

from tests.bot.hall import files, parts, text

SERVERS = {
    "main": 1100000000000000001,
    "stalled": 1100000000000000002,
    "strict": 1100000000000000003,
    "interrupted": 1100000000000000004,
}
CHANNELS = {
    "keno": ("main", 1200000000000000001),
    "log": ("main", 1200000000000000002),
    "scheduled": ("main", 1200000000000000003),
    "locked": ("main", 1200000000000000004),
    "rolling": ("main", 1200000000000000005),
    "stalled": ("stalled", 1200000000000000006),
    "strict": ("strict", 1200000000000000007),
    "night": ("main", 1200000000000000008),
    "overdue": ("stalled", 1200000000000000009),
    "jackpot": ("stalled", 1200000000000000010),
    "rollover": ("stalled", 1200000000000000011),
    "interrupted": ("interrupted", 1200000000000000012),
}
PEOPLE = {
    "regular": 1300000000000000001,
    "friend": 1300000000000000002,
    "instant-ticket": 1300000000000000003,
    "live-ticket": 1300000000000000004,
    "on-a-break": 1300000000000000005,
    "deleted": 1300000000000000006,
    "admin": 1300000000000000007,
    "newcomer": 1300000000000000008,
    "left": 1300000000000000009,
}
ROLES = {
    "champion": ("main", 1400000000000000001),
    "night owls": ("main", 1400000000000000002),
    "trusted": ("strict", 1400000000000000003),
    "early birds": ("strict", 1400000000000000004),
}


class Community:
    def __init__(self, env):
        self.env = env
        self.servers = {name: env.create_guild(name, id=id) for name, id in SERVERS.items()}
        self.users = {name: self.with_id(id, env.create_user, name) for name, id in PEOPLE.items()}
        self.channels = {
            name: self.with_id(id, self.servers[server].create_text_channel, name)
            for name, (server, id) in CHANNELS.items()
        }
        rights = discord.Permissions(manage_guild=True, manage_roles=True)
        admins = {name: each.create_role("admins", permissions=rights) for name, each in self.servers.items()}
        # After those, since a new role goes below the others, and an admin may hand out only a lower one.
        self.roles = {
            name: self.with_id(id, self.servers[server].create_role, name, mentionable=True)
            for name, (server, id) in ROLES.items()
        }
        self._members = {}
        for (server, guild), (name, user) in product(self.servers.items(), self.users.items()):
            roles = [admins[server]] if name == "admin" else []
            if server == "strict" and name != "newcomer":
                roles.append(self.roles["trusted"])
            if name != "left":
                self._members[server, name] = guild.add_member(user, roles=roles)

    def with_id(self, id, create, *arguments, **options):
        """SimCord has no option for most ids, and gives a new thing the next one that it generates."""
        backend = self.env.backend
        ids = chain([id], (generate() for generate in repeat(backend.snowflake)))
        with patch.object(backend, "snowflake", ids.__next__):
            made = create(*arguments, **options)
        assert made.id == id
        return made

    def member(self, name, channel="keno"):
        return self._members[CHANNELS[channel][0], name]

    async def command(self, by, name, at="keno", /, **options):
        """`at` is None for a direct message."""
        if at is None:
            return (await self.users[by].slash(name, **options)).response
        return (await self.member(by, at).slash(self.channels[at], name, **options)).response

    async def admin_log(self, at):
        """Returns the text of every page of the server's admin log."""
        page, pages = await self.command("admin", "keno-admin settings", at), []
        onward = "actions:0"
        while onward:
            page = (await self.member("admin", at).click(page, custom_id=onward)).response
            pages.append(text(page))
            ids = [part["custom_id"] for part in parts(page) if part["type"] == 2]
            onward = next((id for id in ids if re.fullmatch(r"actions:[1-9]\d*", id)), None)
        return "\n".join(pages)

    async def export(self, name):
        """Returns the player's records in all servers, as `/keno data` gives them."""
        panel = await self.command(name, "keno data")
        sent = await self.member(name).click(panel, custom_id="export")
        return json.loads((await files(sent.response))["keno-data.json"])

    async def wallet(self, name, server="main"):
        """Returns the part of the player's export that is about one server's bankroll."""
        wallets = (await self.export(name))["wallets"]
        return next(each for each in wallets if each["server"] == str(SERVERS[server]))

    async def bankroll(self, name, server="main"):
        return (await self.wallet(name, server))["bankroll"]


def control(message, kind):
    """Returns the id of the message's last enabled control of that kind, or None."""
    ids = [part.get("custom_id", "") for part in parts(message) if not part.get("disabled")]
    return next((id for id in reversed(ids) if f"{id}:".startswith(f"{kind}:")), None)
