"""A player finds numbers to play here: their saved sets, and the hot and cold numbers of past draws."""

from enum import auto
from functools import partial

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.core import Context, handles, keno, layout
from bot.core.layout import BLUE, Answer, BaseControl, Edit, Screen, button, card, menu, option, row, text
from bot.core.notes import escape, explain, small_print, timestamp
from bot.play.proofs import proof
from bot.play.rounds import result_or_ticket
from bot.play.ticket import ticket
from keno.casino.core.limits import obstacles
from keno.casino.instant import play
from keno.casino.players import history
from keno.casino.tickets import editing, own_numbers, saved_numbers
from keno.casino.tickets.own_numbers import BallCounts
from keno.casino.tickets.saved_numbers import LONGEST_NAME, MOST_SETS, SavedSet, SavedSets, SetsChanged
from keno.i18n import N_, _, ngettext
from keno.messages import cold_name, hot_name
from keno.parsing.text import MAX_LENGTH, own_word
from keno.pictures.board import hot_and_cold
from keno.rules import Straight, format_numbers, parse_numbers

_BUTTONS_IN_A_ROW = 5
_DRAWS_ON_A_PAGE = 5
_NAMED = 5  # of the hottest numbers, and of the coldest


class NumbersControl(BaseControl):
    PLAY_SET = auto()
    FORGET_SET = auto()
    NEW_SET = auto()
    SAVE_SET = auto()


class DrawsControl(BaseControl):
    CHANNEL_DRAWS = auto()
    OWN_DRAWS = auto()
    VERIFY_PAST_DRAW = auto()
    OPEN_NUMBERS = auto()


@keno.handler(N_("Save, play or forget your own sets of numbers"), name="numbers")
@app_commands.describe(name=N_("A name to save them under"), numbers=N_("The numbers to save"))
async def show_or_save(
    context: Context,
    name: Range[str, 1, LONGEST_NAME] | None = None,
    numbers: Range[str, 1, MAX_LENGTH] | None = None,
) -> Answer:
    casino, caller = context.casino, context.caller
    if name and numbers:
        return _sets_screen(await saved_numbers.save(casino, caller, name=name, numbers=numbers), caller.key)
    if name or numbers:
        return await open_set_form(context, name or "", numbers or "")
    return _sets_screen(await saved_numbers.show(casino, caller), caller.key)


@handles(NumbersControl.NEW_SET)
async def open_set_form(context: Context, name: str = "", numbers: str = "") -> Answer:
    numbers = numbers or (await context.casino.view(context.caller)).wallet.last_numbers
    boxes = [
        layout.labelled(_("Name"), layout.text_box("name", name, longest=LONGEST_NAME)),
        layout.labelled(_("Numbers"), layout.text_box("numbers", numbers, "3 14 15")),
    ]
    return layout.Form(NumbersControl.SAVE_SET.id(), _("Save a set"), boxes)


@handles(NumbersControl.SAVE_SET)
async def save_set(context: Context) -> Answer:
    fields, caller = context.fields, context.caller
    own = await saved_numbers.save(context.casino, caller, name=fields["name"], numbers=fields["numbers"])
    screen = _sets_screen(own, caller.key)
    return Edit(screen) if context.interaction.message else screen


@handles(NumbersControl.FORGET_SET)
async def forget_set(context: Context) -> Answer:
    own = await saved_numbers.forget(context.casino, context.caller, int(context.values[0]))
    return Edit(_sets_screen(own, context.caller.key))


@handles(NumbersControl.PLAY_SET)
async def play_set(context: Context, shown_by: str, terms: int) -> Answer:
    """Two taps are two interactions, so the key is the button's own. The list then gets new buttons."""
    casino, caller = context.casino, context.caller
    own = await saved_numbers.show(casino, caller)
    if not (chosen := next((each for each in own.sets if each.terms == terms), None)):
        return Edit(_sets_screen(own._replace(news=SetsChanged()), caller.key))
    if chosen.plays_at_once:
        outcome = await play.play_draft(casino, caller.with_key(f"n{shown_by}-{terms}"), chosen.draft)
    else:
        outcome = await editing.open_new(casino, caller, editing.selecting(chosen.draft.selection))
    own = await saved_numbers.show(casino, caller)
    return Edit(_sets_screen(own, caller.key), follow_up=result_or_ticket(outcome))


def _sets_screen(own: SavedSets, key: str) -> Screen:
    """Lists the sets. Each Play button plays once under the request's `key`, however often it is tapped."""
    options = [option(each.name, each.id, each.numbers) for each in own.sets]
    if own.sets:
        hint = "-# " + _("A green button plays one round on {table}.", table=escape(own.account.usual_table))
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


def _play_button(saved: SavedSet, own: SavedSets, key: str) -> layout.Component:
    id, name = NumbersControl.PLAY_SET.id(key, saved.terms), layout.clipped(saved.name, LONGEST_NAME)
    if not saved.plays_at_once:
        return button(f"{name}…", id)
    return button(f"{name} · {own.account.settings.format_money(saved.draft.stake)}", id, ButtonStyle.green)


@keno.handler(N_("See past draws, and hot and cold numbers"), name="draws")
async def show_draws(context: Context) -> Answer:
    return await _hot_in_channel(context)


@handles(DrawsControl.CHANNEL_DRAWS)
async def page_draws(context: Context, last: int) -> Answer:
    return Edit(await _past_draws(context, last) if last else await _hot_in_channel(context))


@handles(DrawsControl.OWN_DRAWS)
async def show_own_rounds(context: Context) -> Answer:
    return Edit(await _own_rounds(context))


@handles(DrawsControl.VERIFY_PAST_DRAW)
async def verify_past_draw(context: Context) -> Answer:
    return proof(await history.verify_past_draw(context.casino, context.caller, int(context.values[0])))


@handles(DrawsControl.OPEN_NUMBERS)
async def open_numbers(context: Context, numbers: str) -> Answer:
    with_numbers = editing.selecting(Straight(parse_numbers(numbers)))
    return ticket(await editing.open_new(context.casino, context.caller, with_numbers))


async def _hot_in_channel(context: Context) -> Screen:
    """Shows the channel's hot and cold numbers or, if it has had no draw, the player's own."""
    if not (latest := await own_numbers.shown_draws(context.casino, context.caller)):
        return await _own_rounds(context)
    return _hot_and_cold(
        ngettext("This channel's last draw", "This channel's last {count} draws", len(latest)),
        own_numbers.count_draws(latest),
        _("These words play this list on a live ticket. In `/keno bet`, they count your own rounds."),
        row(
            button(_("Past draws"), DrawsControl.CHANNEL_DRAWS.id(latest[0].number)),
            button(_("My rounds"), DrawsControl.OWN_DRAWS.id()),
        ),
        may_bet=not obstacles(await context.casino.view(context.caller)),
    )


async def _past_draws(context: Context, last: int) -> Screen:
    """Lists the channel's draws from number `last` back."""
    casino, caller, turn = context.casino, context.caller, DrawsControl.CHANNEL_DRAWS.id
    found = await own_numbers.shown_draws(casino, caller, most=_DRAWS_ON_A_PAGE + 1, before=last + 1)
    if not (shown := found[:_DRAWS_ON_A_PAGE]):
        return await _hot_in_channel(context)
    lines, options = [], []
    for draw in shown:
        name, balls = _("Draw {draw}", draw=draw.number), format_numbers(sorted(parse_numbers(draw.balls)))
        lines.append(f"**{name}** · {timestamp(draw.closed_at)}\n-# {balls}")
        options.append(option(name, draw.number))
    older = turn(shown[-1].number - 1) if len(found) > len(shown) else None
    return card(
        text("### " + _("Past draws"), *lines),
        row(menu(DrawsControl.VERIFY_PAST_DRAW.id(), _("Verify a draw"), options)),
        layout.pager(turn(0), older, (_("Back"), _("Older"))),
        colour=BLUE,
    )


async def _own_rounds(context: Context) -> Screen:
    casino, caller = context.casino, context.caller
    account = await casino.view(caller)
    counted = await own_numbers.count_own_rounds(casino, caller, own_numbers.usual_board(account))
    channel_has_draws = await own_numbers.shown_draws(casino, caller, most=1)
    back = row(button(_("This channel"), DrawsControl.CHANNEL_DRAWS.id(0))) if channel_has_draws else None
    if not counted.draws:
        return card(text(_("You have no recent rounds on this board to count. `/keno bet` plays one.")), back)
    title = ngettext("Your last round", "Your last {count} rounds", counted.draws)
    rule = _("These words play this list in `/keno bet`. On a live ticket, they count the channel's draws.")
    return _hot_and_cold(title, counted, rule, back, may_bet=not obstacles(account))


def _hot_and_cold(
    title: str, counted: BallCounts, rule: str, links: layout.Component | None, *, may_bet: bool
) -> Screen:
    hot, cold = format_numbers(counted.hot(_NAMED)), format_numbers(counted.cold(_NAMED))
    counts = partial(hot_and_cold, counted.counts, board=counted.board)
    plays = row(
        button(f"🔥 {hot_name(_NAMED)}", DrawsControl.OPEN_NUMBERS.id(hot)),
        button(f"🧊 {cold_name(_NAMED)}", DrawsControl.OPEN_NUMBERS.id(cold)),
    )
    return card(
        text(f"**{title}**"),
        layout.picture("counts.png", _("A board of how often each number was drawn."), counts),
        text(
            f"🔥 `{own_word('hot')} {_NAMED}`: {hot}",
            f"🧊 `{own_word('cold')} {_NAMED}`: {cold}",
            small_print(rule, _("No number is likelier than another.")),
        ),
        plays if may_bet else None,
        links,
        colour=BLUE,
    )
