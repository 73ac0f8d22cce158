"""A form that is refused can be opened again with what was typed in it, whichever form it is.

Discord can't answer a form with a form, and its answers are too long for a button's id. So the latest forms
are remembered, and the refusal has a button that names one.
"""

import secrets
from collections.abc import Mapping
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.core.layout import Component, Control, Form, button, clipped_label
from keno.i18n import _

MOST_REMEMBERED = 500
remembered: dict[str, Form] = {}  # by the key of each opening, the oldest first


def as_modal(form: Form) -> ui.Modal:
    """Returns the form as discord.py sends it. It is stopped, so that discord.py does not store it.

    A phone fills a form with what it first saw under that id, so each opening adds a key of its own, as a
    last argument which no handler takes.
    """
    remembered[key := secrets.token_hex(6)] = form
    if len(remembered) > MOST_REMEMBERED:
        del remembered[next(iter(remembered))]
    modal = ui.Modal(title=clipped_label(form.title, 45), custom_id=f"{form.id}:{key}")
    for each in form.fields:
        modal.add_item(each)
    modal.stop()
    return modal


def way_back(custom_id: str, answers: Mapping[str, Any]) -> Component | None:
    """Writes the answers on the form that was sent with that id, and returns a button that opens it."""
    if not (form := remembered.get(key := custom_id.rpartition(":")[-1])):
        return None
    for field in (each.component for each in form.fields if isinstance(each, ui.Label)):
        answer = answers.get(getattr(field, "custom_id", ""), "")
        if isinstance(field, ui.TextInput):
            field.default = answer
        elif isinstance(field, ui.Select):
            for option in field.options:
                option.default = option.value in answer
        elif isinstance(field, ui.ChannelSelect | ui.RoleSelect):
            field.default_values = [discord.Object(id) for id in answer]
    return button(_("Back to the form"), Control.BACK_TO_FORM.id(key), ButtonStyle.blurple)
