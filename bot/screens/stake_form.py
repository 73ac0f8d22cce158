"""The form behind a ticket's Stake button."""

from dataclasses import dataclass
from enum import auto

from discord import ButtonStyle

from bot.screens.controls import BaseControl, Control
from bot.screens.extras import ExtrasControl
from bot.screens.layout import (
    RED,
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
from bot.screens.markup import explain
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.tickets.open_tickets import OpenTicket
from keno.i18n import _, ngettext
from keno.refusals import Refused
from keno.rules.money import plain_figure

_MULTIPLES_OF_MINIMUM = (1, 2, 5, 10, 20, 25, 50, 100, 250, 500, 1000)
_ROUNDS = (1, 2, 3, 5, 10, 20, 25, 50, 100)
_LONGEST_STAKE = 40  # as typed, so that it fits in a button's id


class StakeControl(BaseControl):
    CORRECT_STAKE = auto()


@dataclass(frozen=True, kw_only=True)
class StakeAnswers:
    preset: str = ""
    amount: str = ""
    rounds: int
    stop_on_win: bool


def stake_form(opened: OpenTicket, answers: StakeAnswers | None = None) -> Form:
    draft, settings, money = opened.draft, opened.settings, opened.settings.format_money
    answers = answers or StakeAnswers(rounds=draft.rounds, stop_on_win=draft.stop_on_win)
    least, most = opened.least_stake, max(opened.least_stake, opened.most_stake)
    # Where the stake is paid several times, it may be far below the server's minimum.
    unit = settings.min_stake if least == settings.min_stake else 10 ** (len(str(least)) - 1)
    stakes = dict.fromkeys([least, *(unit * multiple for multiple in _MULTIPLES_OF_MINIMUM)])
    labels = {plain_figure(stake): money(stake) for stake in stakes if least <= stake <= most}
    if opened.bankroll // draft.times_paid // 2 >= least * max(draft.extras.stakes, 1):
        labels["half"] = _("Half my bankroll")
    labels["max"] = _("As much as I can")
    presets = [option(label, value, chosen=value == answers.preset) for value, label in labels.items()]
    limits = _("From {least} to {most}", least=money(least), most=money(most))
    fields = [
        labelled(
            _("Stake on each way") if draft.extras.ways else _("Stake"),
            menu("preset", _("Keep {stake}", stake=money(draft.stake)), presets, least=0),
        ),
        labelled(
            _("Or type a stake"),
            text_box("amount", answers.amount, limits, required=False, longest=_LONGEST_STAKE),
        ),
        *(
            [_draws_field(answers.rounds)]
            if draft.live_channel
            else _rounds_fields(answers.rounds, answers.stop_on_win)
        ),
    ]
    return Form(Control.RESTAKE.id(draft.id), _("Your stake"), fields)


def stake_refused(id: str, answers: StakeAnswers, refused: Refused) -> Screen:
    """Discord can't answer a form with a form, so a button carries the answers back to it."""
    amount = clipped(answers.amount, _LONGEST_STAKE).replace(":", " ")  # a colon would split the id
    correct = StakeControl.CORRECT_STAKE.id(
        id, answers.preset, amount, answers.rounds, int(answers.stop_on_win)
    )
    return card(
        text(*explain(refused.reasons)),
        row(
            button(_("Correct it"), correct, ButtonStyle.blurple),
            button(_("Back to the ticket"), ExtrasControl.BACK_TO_TICKET.id(id)),
        ),
        colour=RED,
    )


def _draws_field(draws: int) -> Component:
    options = [
        option(ngettext("{count} draw", "{count} draws", count), count, chosen=count == draws)
        for count in range(1, MOST_DRAWS + 1)
    ]
    return labelled(_("How many draws"), menu("rounds", "", options))


def _rounds_fields(rounds: int, stop_on_win: bool) -> list[Component]:
    counts = [
        option(ngettext("{count} round", "{count} rounds", count), count, chosen=count == rounds)
        for count in sorted({*_ROUNDS, rounds})
    ]
    stops = [
        option(_("Play them all"), 0, chosen=not stop_on_win),
        option(_("Stop when a round makes a profit"), 1, chosen=stop_on_win),
    ]
    return [
        labelled(_("How many rounds"), menu("rounds", "", counts)),
        # Translators: labels the choice between playing all the rounds and stopping early.
        labelled(_("With several rounds"), menu("stop", "", stops)),
    ]
