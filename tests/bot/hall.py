"""A server with a channel, two players and an admin, and the ways to act and look in it."""

import logging
from collections import defaultdict
from contextlib import asynccontextmanager
from fnmatch import fnmatch

import discord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle

from bot.client import KenoBot
from bot.core.notes import escape
from keno.casino.admin import configuration
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.locales import find_language
from keno.rules.draw import ROLL_SECONDS
from tests.bot.limits import walk
from tests.bot.quirks import NAME, Phone
from tests.keno.casino.audit import everything
from tests.keno.casino.luck import numbers_for
from tests.keno.conftest import connect, fixed_seeds
from tests.keno.maintenance.history import recovery


class Host:
    """Starts bots on one database, with a clock that follows SimCord's and can also jump ahead."""

    def __init__(self, location, tables):
        self.location, self.tables, self.ahead = location, tables, 0
        self._seeds, self._casinos = fixed_seeds(), []

    def now(self):
        return discord.utils.utcnow().timestamp() + self.ahead

    async def start(self, *, recovers=False, **options):
        """A bot that `recovers` takes any jump of over five minutes for a stop, and replaces its seeds."""
        database, recover = await connect(self.location), recovery(self.location) if recovers else None
        self._casinos.append(
            await Casino.open(
                database, self.tables, seeds=self._seeds, clock=lambda: self.now(), recover=recover
            )
        )
        return KenoBot(self._casinos[-1], shard_count=1, **options)

    async def close(self):
        for casino in self._casinos:
            await casino.close()


class Hall:
    current = None  # the one whose members `text` knows

    def __init__(self, env, host, caplog, api):
        Hall.current, self.api, self._phones = self, api, defaultdict(Phone)
        self.env, self.host, self._caplog, self.expected = env, host, caplog, []
        self.locale = "en-US"
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("keno")
        self.one, self.two = self.member("player-one"), self.member("player-two")
        self.admins = self.guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("admin-one", roles=[self.admins])

    @property
    def casino(self):
        return self.env.bot.casino

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def caller(self, member=None):
        return Caller(server=self.guild.id, player=(member or self.one).id, key="", channel=self.channel.id)

    def thread(self, parent=None, *, private=False, locked=False):
        """The bot is not in a private one, and so is not told of it."""
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        thread = self.env.backend.create_thread(
            (parent or self.channel).id, "thread", self.one.id, type=kind.value, broadcast=False
        )
        thread.thread_metadata.locked = locked
        if not private:
            self.env.backend.announce_thread_create(thread)
        return ChannelHandle(self.env, self.guild, thread)

    def speak(self, locale, *, server=None, members=None):
        """Sets the Discord language of everyone but the `members`, who have their own.

        Only a Community has a language of its own, so a `server` makes it one.
        """
        self.locale, own = locale, {str(member.id): each for member, each in (members or {}).items()}
        guild = self.env.bot.get_guild(self.guild.id)
        guild.features, server = ["COMMUNITY"] if server else [], server or "en-US"
        guild.preferred_locale = discord.Locale(server)
        parsers = self.env.bot._connection.parsers
        real = parsers["INTERACTION_CREATE"]

        def with_locales(payload):
            user = payload.get("member", payload)["user"]["id"]
            of_server = {"guild_locale": server} if "guild_id" in payload else {}
            real(payload | {"locale": own.get(user, locale)} | of_server)

        parsers["INTERACTION_CREATE"] = with_locales

    def says(self, english):
        """A message as the members read it."""
        return find_language(self.locale).catalogue.sentences.get(english, english)

    def install_only_the_commands(self):
        """The bot gets this server's interactions, and nothing else of it."""
        self.env.bot._connection._remove_guild(self.env.bot.get_guild(self.guild.id))

    def deny(self, channel, **permissions):
        denied = discord.Permissions(**permissions).value
        self.env.backend.set_overwrite(channel.id, Overwrite(self.env.bot.user.id, 1, 0, denied))

    async def keno(self, command, by=None, at=None, **options):
        return (await (by or self.one).slash(at or self.channel, f"keno {command}", **options)).response

    async def keno_admin(self, name, by=None, **options):
        return (await (by or self.admin).slash(self.channel, f"keno-admin {name}", **options)).response

    async def press(self, message, label, by=None):
        pressed = await (by or self.one).click(message, label=label)
        assert pressed.acknowledged
        return pressed.response

    async def choose(self, message, placeholder, values, by=None):
        """Returns the new message that answers the choice, or else the one that was edited."""
        (menu,) = [each for each in parts(message) if each.get("placeholder") == placeholder]
        member, values, id = by or self.one, list(map(str, values)), menu["custom_id"]
        before = len(self.calls())
        chosen = await member.select(message, values, custom_id=id)
        assert chosen.acknowledged
        assert any(map(_edits_a_message, self.calls()[before:])), "The menu can't send that choice again"
        return chosen.followups[-1] if chosen.followups else chosen.response

    async def choose_numbers(self, ticket, numbers):
        """Chooses numbers from 1 to 20 on a ticket's own page for them, and comes back."""
        await self.press(ticket, "Numbers")
        await self.choose(ticket, "Numbers 1 to 20", numbers)
        await self.press(ticket, "Done")

    async def choose_table(self, ticket, table):
        await self.press(ticket, "More")
        await self.choose(ticket, "Table", [table])

    async def submit(self, form, by=None, **changes):
        """Sends a form as it was filled in for the member, but for `changes`."""
        values = {}
        for field in (label["component"] for label in form.modal["components"] if "component" in label):
            chosen = [option["value"] for option in field.get("options", ()) if option.get("default")]
            values[field["custom_id"]] = field.get("value", "") if field["type"] == 4 else chosen
        values = self._phones[(by or self.one).id].form(form.modal["custom_id"], values)
        sent = await (by or self.one).submit_modal(form, values | changes)
        assert sent.acknowledged
        return sent.response

    async def numbers(self, hits, by=None, spots=7):
        return await numbers_for(self.casino, self.caller(by), hits, spots)

    async def play(self, hits, amount="10", by=None):
        return await self.keno("bet", by, amount=amount, numbers=await self.numbers(hits, by))

    async def wallet(self, member=None):
        return (await self.casino.read(self.caller(member))).wallet

    async def bankroll(self, member=None):
        return (await self.wallet(member)).bankroll / 100

    async def settings(self):
        return await self.casino.settings(self.guild.id)

    async def rule(self, **changes):
        key = str(self.env.backend.snowflake())
        await configuration.change(self.casino, self.caller(self.admin).with_key(key), changes)

    async def wait(self, seconds=0):
        """The casino's clock jumps, and then the scheduler has one turn."""
        self.host.ahead += max(seconds - 1, 0)
        await self.env.advance_time(1)

    async def finish_draw(self):
        """The last message in the channel, after the usual lobby time and the animation."""
        for seconds in 1, 60, ROLL_SECONDS:
            await self.wait(seconds)
        return self.posted()[-1]

    async def restart(self, **options):
        await self.env.restart_bot(await self.host.start(**options))

    def posted(self, channel=None):
        """What everyone in the channel can see."""
        return [m for m in (channel or self.channel).history() if m.components]

    def calls(self, method="*", path="*"):
        return [r for r in self.env.http_requests if fnmatch(r.method, method) and fnmatch(r.path, path)]

    def errors(self):
        """The errors logged since the last look, which the test now answers for."""
        new = [r for r in self._caplog.records if r.levelno >= logging.ERROR and r not in self.expected]
        self.expected += new
        return new

    @asynccontextmanager
    async def unchanged(self):
        before, posted = await everything(self.casino), [text(m) for m in self.posted()]
        yield
        assert await everything(self.casino) == before
        assert [text(m) for m in self.posted()] == posted

    def gather(self, count):
        """Holds back the next interactions until `count` have come, so that they are served together."""
        parsers, held = self.env.bot._connection.parsers, []
        real = parsers["INTERACTION_CREATE"]

        def hold(payload):
            held.append(payload)
            if len(held) == count:
                parsers["INTERACTION_CREATE"] = real
                for each in held:
                    real(each)

        parsers["INTERACTION_CREATE"] = hold
        return held

    async def double_tap(self, message, label, second=None, by=None):
        self.gather(2)
        return [await (by or self.one).click(message, label=each) for each in (label, second or label)]


def _edits_a_message(call):
    return call.method == "PATCH" or (call.path.endswith("/callback") and call.json["type"] == 7)


def parts(message):
    if isinstance(message, discord.Message):
        return list(walk([component.to_dict() for component in message.components]))
    return list(walk(message.components))


def text(message):
    """A member reads as their mention, whether the bot mentioned them or showed their name."""
    users = Hall.current.env.backend.users.values() if Hall.current else ()
    mentions = {escape(user.name): f"<@{user.id}>" for user in users}
    return NAME.sub(lambda name: mentions.get(name[1], name[0]), raw_text(message))


def raw_text(message):
    return "\n".join(part["content"] for part in parts(message) if part["type"] == 10)


def buttons(message):
    return [part["label"] for part in parts(message) if part["type"] == 2 and not part.get("disabled")]


def private(message):
    assert message.ephemeral
    return text(message)


def public(message):
    assert not message.flags.ephemeral
    return text(message)


async def files(message):
    return {file.filename: await file.read() for file in message.attachments}


def alt_text(message):
    return "\n".join(item["description"] for part in parts(message) for item in part.get("items", ()))
