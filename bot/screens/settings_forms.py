"""The forms of the settings panel, and the reading of their answers.

Discord sends back every field of a form, touched or not, and another admin may have changed a setting
meanwhile. So a form's id holds a checksum of each value that it opened with, and only the fields that
differ from it are saved.
"""

import zlib
from collections.abc import Mapping
from enum import auto
from typing import Any

from discord import ButtonStyle, ChannelType, Object, ui

from bot.screens.controls import BaseControl, Control
from bot.screens.layout import (
    RED,
    Component,
    Form,
    Screen,
    button,
    card,
    channel_menu,
    labelled,
    menu,
    option,
    row,
    text,
    text_box,
)
from bot.screens.markup import caution_lines
from bot.screens.settings import GIFT_RULES, LIVE_PAGES, MOST_CHOICES, PAGES, chosen_value
from keno.casino.admin.configuration import SettingsOverview
from keno.i18n import _
from keno.locales import language_codes, language_name
from keno.messages.game import table_line
from keno.messages.schedules import format_schedule
from keno.parsing.zones import format_zone
from keno.refusals import Refused
from keno.rules.money import plain_figure
from keno.rules.server_settings import SETTINGS, Kind, ServerSettings

FieldAnswer = str | list[str]  # a box's text, or a menu's choices
Answers = Mapping[str, FieldAnswer]  # by setting

_POSTED_IN = (ChannelType.text, ChannelType.news)
_PLAYED_IN = (*_POSTED_IN, ChannelType.voice, ChannelType.forum)


class SettingsControl(BaseControl):
    LIVE_SETTINGS = auto()


def form(shown: SettingsOverview, page: str, *, unsaved: Answers) -> Form:
    current = {name: _current_answer(shown, name) for name in PAGES[page].settings}
    fields = [
        labelled(
            _(setting.label), _field(shown, name, unsaved.get(name, answer)), setting.hint and _(setting.hint)
        )
        for name, answer in current.items()
        for setting in [SETTINGS[name]]
    ]
    checksums = ".".join(_checksum(name, answer) for name, answer in current.items())
    title = _("Keno settings: {page}", page=_(PAGES[page].title))
    return Form(Control.SAVE_SETTINGS.id(page, checksums), title, fields)


def edited(answers: Answers, checksums: str) -> Answers:
    unedited = checksums.split(".")
    return {name: answer for name, answer in answers.items() if _checksum(name, answer) not in unedited}


def _checksum(name: str, answer: FieldAnswer) -> str:
    content = answer if isinstance(answer, str) else sorted(map(str, answer))
    return f"{zlib.crc32(repr((name, content)).encode()):x}"


def _current_answer(shown: SettingsOverview, name: str) -> FieldAnswer:
    value = chosen_value(shown.settings, name)
    match SETTINGS[name].kind:
        case Kind.AMOUNT:
            return plain_figure(value).removesuffix(".00")
        case Kind.TABLES:
            return [table for table in shown.tables if shown.settings.allows_table(table)]
        case Kind.CHANNELS:
            return [str(channel) for channel in value]
        case Kind.ZONE:
            return format_zone(value)
        case Kind.WEEKLY_TIME:
            return format_schedule(value)
        case Kind.TABLE if value not in shown.tables:
            return []
        case Kind.TABLE | Kind.CHANNEL | Kind.ROLE | Kind.GIFT_RULE | Kind.LANGUAGE:
            return [str(value)] if value else []
    return str(value)


def _field(shown: SettingsOverview, name: str, answer: FieldAnswer) -> Component:
    kind = SETTINGS[name].kind
    if isinstance(answer, str):
        return text_box(name, answer)
    if kind is Kind.CHANNELS:
        return channel_menu(name, map(int, answer), MOST_CHOICES, _PLAYED_IN)
    if kind is Kind.CHANNEL:
        return channel_menu(name, map(int, answer), 1, _POSTED_IN)
    if kind is Kind.ROLE:
        chosen = [Object(role) for role in answer]
        return ui.RoleSelect(custom_id=name, min_values=0, required=False, default_values=chosen)
    if kind is Kind.GIFT_RULE:
        rules = [
            option(_(label), rule, _(meaning), chosen=rule in answer)
            for rule, (label, meaning) in GIFT_RULES.items()
        ]
        return menu(name, "", rules)
    if kind is Kind.LANGUAGE:
        codes = language_codes()[:MOST_CHOICES]
        languages = [option(language_name(code), code, chosen=code in answer) for code in codes]
        return menu(name, _(SETTINGS[name].when_empty), languages, 0)
    options = [
        option(key, key, table_line(table), chosen=key in answer) for key, table in shown.tables.items()
    ]
    if kind is Kind.TABLES:
        return menu(name, "", options, 1, len(options))
    when_empty = SETTINGS[name].when_empty
    return menu(name, _(when_empty), options, 0) if when_empty else menu(name, "", options)


def as_change(name: str, answer: FieldAnswer) -> Any:
    """The value that `configuration.change` takes. Text goes as it was typed."""
    match SETTINGS[name].kind:
        case Kind.TABLES:
            return tuple(sorted(answer))
        case Kind.CHANNELS:
            return tuple(sorted(map(int, answer)))
        case Kind.TABLE | Kind.GIFT_RULE | Kind.LANGUAGE:
            return answer[0] if answer else ""
        case Kind.CHANNEL | Kind.ROLE:
            return int(answer[0]) if answer else None
    return answer


def not_saved(refused: Refused, settings: ServerSettings, page: str, *, key: str) -> Screen:
    """Discord can't answer a form with a form, so a button reopens it."""
    back = SettingsControl.LIVE_SETTINGS if page in LIVE_PAGES else Control.SETTINGS
    return card(
        text("### " + _("Nothing was saved"), caution_lines(refused.reasons)),
        row(
            button(_("Correct it…"), Control.REOPEN_FORM.id(page, key), ButtonStyle.blurple),
            button(_("Back to settings"), back.id()),
        ),
        colour=RED,
    )
