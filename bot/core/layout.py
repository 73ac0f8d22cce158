"""A handler answers with a screen, an edit or a form. These functions build their `discord.ui` parts."""

import asyncio
import io
import logging
import secrets
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

import aiohttp
import discord
from discord import ButtonStyle, ChannelType, MediaGalleryItem, Message, Object, SelectOption, ui

from keno.i18n import Language, _, current_language, speaking
from keno.locales import find_language
from keno.rules import ServerSettings
from keno.rules.money import without_custom_emoji

log = logging.getLogger(__name__)

Component = ui.Item[Any]
File = bytes | Callable[[], bytes]  # a picture is drawn later, in a thread

GREY, BLUE, GREEN, GOLD, RED = 0x4E5058, 0x5865F2, 0x23A55A, 0xF0B232, 0xDA373C
MOST_CHARACTERS = 4000  # Discord's limit on all the text of a message
NETWORK_ERRORS = (OSError, aiohttp.ClientError)
_server: ContextVar[discord.Guild | None] = ContextVar("server", default=None)


@dataclass(slots=True)
class Screen:
    """A screen is a message. As a handler's answer, it is a new one."""

    container: ui.Container[Any]
    files: dict[str, File] = field(default_factory=dict)
    public: bool = False
    # The only mentions in it that notify anyone.
    ping_role: int | None = None
    ping_members: Sequence[int] = ()
    silent: bool = False  # no phone rings for it, though a mention still leaves its badge
    ticket_to_close: str = ""  # the reply token of a ticket's message, which is closed once this one is sent
    language: Language = field(default_factory=current_language.get)  # for its pictures, which come later


@dataclass(slots=True)
class Edit:
    """Replaces the message whose control was used, and may follow it with a new one."""

    screen: Screen
    follow_up: Screen | None = None


@dataclass(slots=True)
class Form:
    id: str
    title: str
    fields: list[Component]


Answer = Screen | Edit | Form


class _Picture(ui.MediaGallery[Any]):
    attached: tuple[str, File]  # the name and the content of the file that it shows, which `card` collects


class _Download(ui.File[Any]):
    attached: tuple[str, File]


def as_view(screen: Screen) -> ui.LayoutView:
    """discord.py does not store a stopped view. Its controls are routed by id, so they outlive a restart."""
    view = ui.LayoutView(timeout=None).add_item(screen.container)
    view.stop()
    return view


def card(
    *parts: Component | None, colour: int = GREY, public: bool = False, ticket_to_close: str = ""
) -> Screen:
    """Returns a screen. Here and in `text` and `row`, an empty part is left out, so parts can be optional."""
    container: ui.Container[Any] = ui.Container(*filter(None, parts), accent_colour=colour)
    texts = [part for part in container.walk_children() if isinstance(part, ui.TextDisplay)]
    if sum(length(each.content) for each in texts) > MOST_CHARACTERS:
        for each in texts:  # a custom emoji takes up to 57 characters
            each.content = without_custom_emoji(each.content)
    files = dict(part.attached for part in parts if isinstance(part, _Picture | _Download))
    return Screen(container, files, public, ticket_to_close=ticket_to_close)


def text(*lines: str | None) -> Component | None:
    content = "\n".join(filter(None, lines))
    return ui.TextDisplay(content) if content else None


def row(*controls: Component | None) -> Component | None:
    return ui.ActionRow(*filter(None, controls)) if any(controls) else None


def picture(name: str, alt_text: str, file: File) -> Component:
    part = _Picture(MediaGalleryItem(f"attachment://{name}", description=clipped_label(alt_text, 1024)))
    part.attached = name, file
    return part


def download(name: str, file: bytes) -> Component:
    part = _Download(f"attachment://{name}")
    part.attached = name, file
    return part


def divider() -> Component:
    return ui.Separator()


def button(label: str, id: str, style: ButtonStyle = ButtonStyle.grey, *, enabled: bool = True) -> Component:
    return ui.Button(label=clipped_label(label, 80), custom_id=id, style=style, disabled=not enabled)


def length(line: str) -> int:
    """Returns the length as Discord counts it, where an emoji may be two characters."""
    return len(line.encode("utf-16-le")) // 2


def clipped(line: str, most: int = 100) -> str:
    """Returns the line cut to fit a place outside a message's text, where Discord draws no custom emoji."""
    return without_custom_emoji(line).encode("utf-16-le")[: 2 * most].decode("utf-16-le", "ignore")


def clipped_label(line: str, most: int) -> str:
    """Clips our own words. They are too long only by a translator's mistake, so the host is told."""
    shown = clipped(line, most)
    if shown != without_custom_emoji(line):
        log.error("This was cut to Discord's limit of %d characters. Shorten its translation: %r", most, line)
    return shown


def option(label: str, value: object, description: str = "", *, chosen: bool = False) -> SelectOption:
    return SelectOption(
        label=clipped_label(label, 100),
        value=str(value),
        description=clipped(description) if description else None,
        default=chosen,
    )


def menu(
    id: str, placeholder: str, options: Sequence[SelectOption], least: int = 1, most: int = 1
) -> Component:
    """A form's menu that may be left empty must also be not `required`, or phones can't clear it."""
    return ui.Select(
        # A client keeps showing a menu's old choices until its numeric id changes, so none is used twice.
        id=1000 + secrets.randbelow(2**30),
        custom_id=id,
        placeholder=clipped_label(placeholder, 150),
        options=list(options),
        min_values=least,
        max_values=most,
        required=least > 0,
    )


def channel_menu(id: str, chosen: Iterable[int], most: int, kinds: Iterable[ChannelType]) -> Component:
    return ui.ChannelSelect(
        custom_id=id,
        min_values=0,
        max_values=most,
        required=False,
        channel_types=list(kinds),
        default_values=[Object(channel) for channel in chosen],
    )


def text_box(
    id: str, value: str = "", placeholder: str = "", *, required: bool = True, longest: int = 200
) -> Component:
    return ui.TextInput(
        custom_id=id,
        default=value,
        placeholder=clipped_label(placeholder, 100),
        max_length=longest,
        required=required,
    )


def labelled(label: str, control: Component, description: str = "") -> Component:
    label, description = clipped_label(label, 45), clipped_label(description, 100)
    return ui.Label(text=label, component=control, description=description)


class BaseControl(StrEnum):
    """A control is a button, a menu or a form. Its id holds all that its handler needs, through any restart.

    Posted messages keep their ids for ever, so never rename a control. It may lose its last argument, or gain
    one that has a default. Any other change of its arguments needs a new name.
    """

    def id(self, *arguments: object) -> str:
        return ":".join((self.value, *map(str, arguments)))


class Control(BaseControl):
    """Several features show these. Each feature's own controls are in a `BaseControl` beside its screens."""

    START = auto()
    DAILY = auto()
    DISMISS = auto()
    VERIFY = auto()
    HELP = auto()
    SET_UP = auto()
    BACK_TO_FORM = auto()
    CANCEL = auto()  # which only a ticket has, so a ticket's message can be told by it


def play_button() -> Component:
    # Translators: a button that opens a new ticket.
    return button(_("Play"), Control.START.id(), ButtonStyle.green)


def set_up_button() -> Component:
    # Translators: a button for admins. It opens a form with a server's first few settings.
    return button(_("Set up"), Control.SET_UP.id())


def pager(
    back_id: str | None, next_id: str | None, labels: tuple[str, str] | None = None
) -> Component | None:
    """Returns two buttons that turn pages. One that has no id is disabled."""
    if not back_id and not next_id:
        return None
    # Translators: buttons that turn pages.
    back_label, next_label = labels or (_("Back"), _("Next"))
    return row(
        button(f"◀ {back_label}", back_id or "first", enabled=bool(back_id)),
        button(f"{next_label} ▶", next_id or "last", enabled=bool(next_id)),
    )


def answer_in_members_language(interaction: discord.Interaction[Any]) -> None:
    """Sets the language for the rest of the task. discord.py starts a new task for each interaction."""
    current_language.set(find_language(interaction.locale.value))
    _server.set(interaction.guild)


def server_language(settings: ServerSettings, guild: discord.Guild | None) -> Language | None:
    """Returns the language that was set for public posts, if one was."""
    if settings.language:
        return find_language(settings.language)
    if guild and "COMMUNITY" in guild.features:  # the others can't choose, and all report American English
        return find_language(guild.preferred_locale.value)
    return None


def audience(settings: ServerSettings, *, public: bool) -> AbstractContextManager[None]:
    """Switches to the server's language, if it has one, while a public reply is built."""
    language = server_language(settings, _server.get()) if public else None
    return speaking(language) if language else nullcontext()


def control_id_on(message: Message, control: BaseControl) -> str:
    """Returns the id of that control on a message, or a blank if it has none."""
    ids = (getattr(part, "custom_id", "") for part in ui.LayoutView.from_message(message).walk_children())
    return next((id for id in ids if id.startswith(control.id(""))), "")


async def draw_pictures(screen: Screen, threads: Executor) -> None:
    for name, file in screen.files.items():
        if callable(file):
            draw = speaking(screen.language)(file)
            screen.files[name] = await asyncio.get_running_loop().run_in_executor(threads, draw)


def files(screen: Screen) -> list[discord.File]:
    """Returns the files of a screen, after `draw_pictures`. Each can be sent once, so ask for each try."""
    return [discord.File(io.BytesIO(data), name) for name, data in screen.files.items() if not callable(data)]
