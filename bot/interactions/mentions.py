"""Turns a screen's mentions into names, since a client that has not cached a user shows `@unknown-user`."""

import re
from collections.abc import Awaitable, Callable

from discord import ui

from bot.interactions.names import Members
from bot.screens.layout import MOST_CHARACTERS, Screen, length
from bot.screens.markup import escape

# An escape or a code span is matched only to be passed over: it holds what someone typed.
_MENTION = re.compile(r"\\.|(`+).+?(?<!`)\1(?!`)|<@(?P<user>[0-9]+)>", re.DOTALL)


async def show_names(
    screen: Screen, look_up: Callable[[list[int]], Awaitable[Members]], *, cached: int | None = None
) -> None:
    """A mention stays if it pings, if viewers have that user `cached`, or if there is no name that fits."""
    texts = [part for part in screen.container.walk_children() if isinstance(part, ui.TextDisplay)]
    mentions = (match for text in texts if "<@" in text.content for match in _MENTION.finditer(text.content))
    kept = {cached, *screen.ping_members}
    users = [int(match["user"]) for match in mentions if match["user"] and int(match["user"]) not in kept]
    if not users:
        return
    names = (await look_up(users)).names
    room = MOST_CHARACTERS - sum(length(text.content) for text in texts)

    def name_for(match: re.Match[str]) -> str:
        nonlocal room
        if not (name := names.get(int(match["user"] or 0))):
            return match[0]
        shown = f"@\N{FIRST STRONG ISOLATE}{escape(name)}\N{POP DIRECTIONAL ISOLATE}"
        if (longer_by := length(shown) - len(match[0])) > room:
            return match[0]
        room -= longer_by
        return shown

    for text in texts:
        text.content = _MENTION.sub(name_for, text.content)
