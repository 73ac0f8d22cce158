"""A player's saved sets of numbers, and the form that saves one."""

from enum import auto

from discord import ButtonStyle

from bot.screens.controls import BaseControl
from bot.screens.layout import (
    BLUE,
    Component,
    Form,
    Screen,
    button,
    card,
    clipped,
    labelled,
    menu,
    option,
    row,
    text,
    text_box,
)
from bot.screens.markup import escape, explain
from keno.casino.players.saved_numbers import LONGEST_NAME, MOST_SETS, SavedSet, SavedSets
from keno.i18n import _

_BUTTONS_IN_A_ROW = 5


class NumbersControl(BaseControl):
    PLAY_SET = auto()
    FORGET_SET = auto()
    NEW_SET = auto()
    SAVE_SET = auto()


def saved_sets(own: SavedSets, key: str) -> Screen:
    """Each Play button plays once under the request's `key`, however often it is tapped."""
    options = [option(each.name, each.id, each.numbers) for each in own.sets]
    if own.sets:
        hint = "-# " + _("A green button plays one round on {table}.", table=escape(own.table))
    else:
        hint = _("Save numbers under a name, and then type that name wherever numbers go.")
    plays = [_play_button(each, own, key) for each in own.sets]
    return card(
        text("### " + _("Your saved numbers"), *explain([own.news] if own.news else [])),
        text(*(f"**{escape(each.name)}**\n{each.numbers}" for each in own.sets), hint),
        row(*plays[:_BUTTONS_IN_A_ROW]),
        row(*plays[_BUTTONS_IN_A_ROW:]),
        row(menu(NumbersControl.FORGET_SET.id(), _("Forget a set"), options)) if options else None,
        row(button(_("Save a set"), NumbersControl.NEW_SET.id(), enabled=len(own.sets) < MOST_SETS)),
        colour=BLUE,
    )


def _play_button(saved: SavedSet, own: SavedSets, key: str) -> Component:
    id, name = NumbersControl.PLAY_SET.id(key, own.terms(saved)), clipped(saved.name, LONGEST_NAME)
    if saved.has_groups:  # it opens a ticket, since it has no price until its ways are chosen
        return button(f"{name}…", id)
    return button(f"{name} · {own.settings.format_money(own.stake)}", id, ButtonStyle.green)


def set_form(*, name: str, numbers: str) -> Form:
    return Form(
        NumbersControl.SAVE_SET.id(),
        _("Save a set"),
        [
            labelled(_("Name"), text_box("name", name, longest=LONGEST_NAME)),
            labelled(_("Numbers"), text_box("numbers", numbers, "3 14 15")),
        ],
    )
