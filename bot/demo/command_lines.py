"""A line such as `/keno bet amount:10 numbers:3 14 15` runs as on Discord. SimCord can't read one."""

import re
from collections.abc import Mapping

import simcord
from discord import AppCommandOptionType as OptionType
from discord import app_commands
from discord.utils import escape_markdown

from bot.client import KenoBot
from bot.demo.server import SIMULATED_MARK, Server
from keno.i18n import N_, _, join_and, join_or

_OPTION_NAME = re.compile(r"(?:^|\s)([a-z_-]+):", re.IGNORECASE)
_NEEDS_BOX = N_("To give {option}, type only the command's name, choose it in the list, and fill in its box.")


class BadLine(Exception):
    """The line is not a command that the member could send. The message tells them why."""


async def run_line(server: Server, member: simcord.MemberActor, line: str) -> simcord.InteractionResult:
    """Sends the line as the member's command, or raises `BadLine`."""
    name, rest = _split_command(line, member.available_commands(server.channel))
    bot = server.env.bot
    assert isinstance(bot, KenoBot)
    command = next(each for each in bot.tree.walk_commands() if each.qualified_name == name)
    assert isinstance(command, app_commands.Command)
    options = {option.display_name: option for option in command.parameters}
    if rest and not options:
        raise BadLine(_("{command} takes no options.", command=_bold(f"/{name}")))
    values = {key: _value(server, options[key], text) for key, text in _split_options(rest, options).items()}
    try:
        return await member.slash(server.channel, name, **values)
    except simcord.OptionError as error:  # a limit that the box enforces, such as a length
        raise BadLine(_(_NEEDS_BOX, option=_bold(error.option or name))) from error


def _split_command(line: str, names: tuple[str, ...]) -> tuple[str, str]:
    words = line.strip().removeprefix("/").split()
    for name in names:
        length = len(name.split())
        if " ".join(words[:length]).lower() == name:
            return name, " ".join(words[length:])
    typed = _bold("/" + " ".join(words[:2]))
    raise BadLine(_("You have no command {typed}. Type / to see yours.", typed=typed))


def _split_options(text: str, options: Mapping[str, app_commands.Parameter]) -> dict[str, str]:
    """Returns each option's text. Words before the first name are the first option's, as on Discord."""
    unnamed, *parts = _OPTION_NAME.split(text)
    typed = {next(iter(options)): unnamed} if unnamed else {}
    for name, value in zip(map(str.lower, parts[::2]), parts[1::2], strict=True):
        label = _bold(name)
        if name not in options:
            known = join_or([*map(_bold, options)])
            raise BadLine(_("There is no option {typed} here. Use {options}.", typed=label, options=known))
        if name in typed:
            raise BadLine(_("Give {option} only once.", option=label))
        typed[name] = value.strip()
    if missing := [name for name, option in options.items() if option.required and not typed.get(name)]:
        raise BadLine(_("This command also needs {options}.", options=join_and([*map(_bold, missing)])))
    return {name: value for name, value in typed.items() if value}


def _value(server: Server, option: app_commands.Parameter, typed: str) -> object:
    label, shown = _bold(option.display_name), _bold(typed)
    if choices := _choices(server, option):
        for name, value in choices.items():
            if _plain_name(typed) in (_plain_name(name), str(value).casefold()):
                return value
        listed = join_or([*map(_bold, choices)])
        fault = _("{option} can't be {typed}. Use {choices}.", option=label, typed=shown, choices=listed)
        raise BadLine(fault)
    if option.type is OptionType.string:
        return typed
    if option.type is not OptionType.integer:
        raise BadLine(_(_NEEDS_BOX, option=label))
    try:
        number = int(typed)
    except ValueError:
        raise BadLine(_("{option} takes a whole number, not {typed}.", option=label, typed=shown)) from None
    least, most = option.min_value, option.max_value
    if least is not None and most is not None and not least <= number <= most:
        raise BadLine(_("{option} goes from {least} to {most}.", option=label, least=least, most=most))
    return number


def _choices(server: Server, option: app_commands.Parameter) -> dict[str, object]:
    match option.type:
        case OptionType.boolean:
            return {"True": True, "False": False}
        case OptionType.user:
            return {member.name: member for member in (*server.visitors, *server.simulated)}
        case OptionType.channel:
            return {str(channel.name): channel for channel in (server.channel, server.practice_channel)}
        case OptionType.role:
            return {role.name: role for role in server.roles}
    return {choice.name: choice.value for choice in option.choices}


def _plain_name(name: str) -> str:
    return name.replace(SIMULATED_MARK, "").lstrip("@#").strip().casefold()


def _bold(text: str) -> str:
    return f"**{escape_markdown(text[:100])}**"
