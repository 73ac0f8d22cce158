"""A ticket's buttons and menus are handled here, and so is the form behind its Stake button."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.core import Context, forms, handles, layout, notes
from bot.core.layout import Answer, Component, Edit, Form, Screen, labelled, menu, option
from bot.play import rounds
from bot.play.ticket import TicketControl, menu_numbers, more_page, numbers_page, ticket
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.instant import play
from keno.casino.live import sales
from keno.casino.tickets import BetInput, Draft, OpenTicket, editing
from keno.i18n import N_, Nn_, _, ngettext
from keno.refusals import Refusal, Refused
from keno.rules import Ways
from keno.rules.money import plain_figure

_MULTIPLES_OF_MINIMUM = (1, 2, 5, 10, 20, 25, 50, 100, 250, 500, 1000)
_ROUNDS = (1, 2, 3, 5, 10, 20, 25, 50, 100)
_Page = Callable[[OpenTicket], Screen]


class TwoStakes(Refusal):
    sentence = N_("You chose one stake and typed another. Give just one.")


def _stake_form(opened: OpenTicket) -> Form:
    draft, settings, money = opened.draft, opened.settings, opened.settings.format_money
    least, most = opened.least_stake, max(opened.least_stake, opened.most_stake)
    # Where the stake is paid several times, it may be far below the server's minimum.
    unit = settings.min_stake if least == settings.min_stake else 10 ** (len(str(least)) - 1)
    stakes = dict.fromkeys([least, *(unit * multiple for multiple in _MULTIPLES_OF_MINIMUM)])
    labels = {plain_figure(stake): money(stake) for stake in stakes if least <= stake <= most}
    if opened.bankroll // draft.draws_prepaid // 2 >= least * max(draft.stakes, 1):
        labels["half"] = _("Half my bankroll")
    labels["max"] = _("As much as I can")
    presets = [option(label, value) for value, label in labels.items()]
    limits = _("From {least} to {most}", least=money(least), most=money(most))
    fields = [
        labelled(
            _("Stake on each way") if isinstance(draft.selection, Ways) else _("Stake"),
            menu("preset", _("Keep {stake}", stake=money(draft.stake)), presets, least=0),
        ),
        labelled(_("Or type a stake"), layout.text_box("amount", "", limits, required=False)),
        *_rounds_fields(draft),
    ]
    return Form(TicketControl.RESTAKE.id(draft.id), _("Your stake"), fields)


def _rounds_fields(draft: Draft) -> list[Component]:
    def counts(words: tuple[str, str], choices: Iterable[int]) -> Component:
        options = [option(ngettext(*words, count), count, chosen=count == draft.rounds) for count in choices]
        return menu("rounds", "", options)

    if draft.live_channel:
        draws = counts(Nn_("{count} draw", "{count} draws"), range(1, MOST_DRAWS + 1))
        return [labelled(_("How many draws"), draws)]
    rounds = counts(Nn_("{count} round", "{count} rounds"), sorted({*_ROUNDS, draft.rounds}))
    stops = [
        option(_("Play them all"), 0, chosen=not draft.stop_on_win),
        option(_("Stop when a round makes a profit"), 1, chosen=draft.stop_on_win),
    ]
    return [
        labelled(_("How many rounds"), rounds),
        # Translators: labels the choice between playing all the rounds and stopping early.
        labelled(_("With several rounds"), menu("stop", "", stops)),
    ]


def _draw_meant(context: Context) -> int:
    """Returns the live draw that the pressed page was for, or 0. It ends the id of its Buy or its Done."""
    if not (message := context.interaction.message):
        return 0
    id_of = partial(layout.control_id_on, message)
    after_the_draft = (id_of(TicketControl.BUY) or id_of(TicketControl.BACK_TO_TICKET)).split(":")[2:]
    return int(after_the_draft[-1]) if after_the_draft else 0


def _edited(context: Context, opened: OpenTicket, page: _Page = ticket) -> Edit:
    """If a live ticket's draw has closed meanwhile, each of its pages says so, and so will its receipt."""
    if 0 < (meant := _draw_meant(context)) < opened.draw:
        caution = sales.DrawClosed(missed=meant, draw=opened.draw)
        opened = replace(opened, missed_draw=meant, cautions=(*opened.cautions, caution))
    return Edit(page(opened))


async def _change(context: Context, id: str, edit: editing.Edit, page: _Page = ticket) -> Edit:
    return _edited(context, await editing.change(context.casino, context.caller, id, edit), page)


def _button_edits(control: layout.BaseControl, edit: editing.Edit, page: _Page = ticket) -> None:
    @handles(control)
    async def press(context: Context, id: str) -> Answer:
        return await _change(context, id, edit, page)


_button_edits(TicketControl.QUICK, editing.quick_pick)
_button_edits(TicketControl.CLEAR, editing.clear, numbers_page)
_button_edits(TicketControl.NO_WAYS, editing.remove_ways)
_button_edits(TicketControl.HALVE_STAKE, editing.scaling_stake(Fraction(1, 2)))
_button_edits(TicketControl.DOUBLE_STAKE, editing.scaling_stake(Fraction(2)))
_button_edits(TicketControl.FIT_STAKE, editing.scaling_stake(Fraction(1)))
_button_edits(TicketControl.BACK_TO_TICKET, editing.typing(BetInput()))


@handles(TicketControl.SHOW_NUMBERS)
async def show_numbers(context: Context, id: str) -> Answer:
    return _edited(context, await editing.read(context.casino, context.caller, id), numbers_page)


@handles(TicketControl.NUMBERS)
async def choose_numbers(context: Context, id: str, first: int) -> Answer:
    choosing = editing.choosing([*map(int, context.values)], among=menu_numbers(first))
    return await _change(context, id, choosing, numbers_page)


async def _fill_in(context: Context, id: str, typed: BetInput) -> Edit:
    try:
        return _edited(context, await editing.fill_in(context.casino, context.caller, id, typed))
    except Refused as refused:
        return await _with_warnings(context, id, refused.reasons)


async def _with_warnings(context: Context, id: str, reasons: tuple[Refusal, ...]) -> Edit:
    """Shows a refusal on the ticket, so no menu keeps a refused choice and no form leaves two tickets."""
    opened = await editing.fill_in(context.casino, context.caller, id, BetInput())
    back_to_form = forms.way_back(context.data["custom_id"], context.fields)
    return _edited(context, replace(opened, cautions=reasons), partial(ticket, stake_button=back_to_form))


@handles(TicketControl.TABLE)
async def choose_table(context: Context, id: str) -> Answer:
    return await _fill_in(context, id, BetInput(table=context.values[0]))


@handles(TicketControl.MORE)
async def more(context: Context, id: str) -> Answer:
    return _edited(context, await editing.read(context.casino, context.caller, id), more_page)


@handles(TicketControl.GROUP)
async def make_group(context: Context, id: str) -> Answer:
    return await _change(context, id, editing.grouping([*map(int, context.values)]), more_page)


@handles(TicketControl.WAYS)
async def choose_ways(context: Context, id: str) -> Answer:
    return await _fill_in(context, id, BetInput(ways=" ".join(context.values)))


@handles(TicketControl.FILL_NUMBERS)
async def fill_numbers(context: Context, id: str) -> Answer:
    return await _fill_in(context, id, BetInput(numbers=context.values[0]))


@handles(TicketControl.MULTIPLIER)
async def switch_multiplier(context: Context, id: str, on: int) -> Answer:
    return await _fill_in(context, id, BetInput(multiplier=bool(on)))


@handles(TicketControl.STAKE)
async def ask_stake(context: Context, id: str) -> Answer:
    return _stake_form(await editing.read(context.casino, context.caller, id))


@handles(TicketControl.RESTAKE)
async def restake(context: Context, id: str) -> Answer:
    fields = context.fields
    preset, amount = "".join(fields.get("preset", ())), fields.get("amount", "").strip()
    if preset and amount:
        return await _with_warnings(context, id, (TwoStakes(),))
    typed = BetInput(
        amount=preset or amount or None,
        rounds=int(fields["rounds"][0]),
        stop_on_win=fields.get("stop") == ["1"],
    )
    return await _fill_in(context, id, typed)


@handles(layout.Control.CANCEL)
async def cancel(context: Context, id: str) -> Answer:
    await editing.cancel(context.casino, context.caller, id)
    return Edit(notes.note(_("Ticket cancelled. Nothing was charged.")))


@handles(TicketControl.PLAY)
async def press_play(context: Context, id: str, revision: int, up_to: int = 0) -> Answer:
    outcome = await play.press_play(context.casino, context.caller, id, revision, up_to)
    if isinstance(outcome, OpenTicket):
        return Edit(ticket(outcome))
    screen = rounds.result(outcome)
    if outcome.repeat:  # a double tap: an edit would overwrite the first tap's result
        return screen
    staked, won = map(outcome.settings.format_money, (outcome.staked, outcome.won))
    played = notes.note(_("Ticket played: {staked} staked and {won} won.", staked=staked, won=won))
    return Edit(played, follow_up=screen) if screen.public else Edit(screen)
