"""A player's saved numbers, and hot and cold numbers."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Range

from bot.commands.groups import keno
from bot.interactions.context import Context
from bot.interactions.dispatch import command, handles
from bot.screens.layout import Answer, Edit
from bot.screens.numbers import NumbersControl, saved_sets, set_form
from bot.screens.past_draws import DrawsControl, past_draws
from bot.screens.proof import proof
from bot.screens.result import result
from bot.screens.ticket import ticket
from keno.casino.instant import play
from keno.casino.instant.receipts import Receipt
from keno.casino.players import past_draws as draws
from keno.casino.players import saved_numbers
from keno.casino.players.saved_numbers import LONGEST_NAME, SetsChanged
from keno.casino.tickets import editing
from keno.casino.tickets.drafts import BetInput
from keno.i18n import N_
from keno.parsing.text import MAX_LENGTH
from keno.rules.board import parse_numbers
from keno.rules.money import plain_figure


@keno.command(name="numbers", description=N_("Save, play or forget your own sets of numbers"))
@app_commands.describe(name=N_("A name to save them under"), numbers=N_("The numbers to save"))
@command
async def show_or_save(
    context: Context,
    name: Range[str, 1, LONGEST_NAME] | None = None,
    numbers: Range[str, 1, MAX_LENGTH] | None = None,
) -> Answer:
    casino, caller = context.casino, context.caller
    if name and numbers:
        return saved_sets(await saved_numbers.save(casino, caller, name=name, numbers=numbers), caller.key)
    if name or numbers:
        return await open_set_form(context, name or "", numbers or "")
    return saved_sets(await saved_numbers.show(casino, caller), caller.key)


@handles(NumbersControl.NEW_SET)
async def open_set_form(context: Context, name: str = "", numbers: str = "") -> Answer:
    numbers = numbers or (await saved_numbers.show(context.casino, context.caller)).last_numbers
    return set_form(name=name, numbers=numbers)


@handles(NumbersControl.SAVE_SET)
async def save_set(context: Context) -> Answer:
    fields, caller = context.fields, context.caller
    own = await saved_numbers.save(context.casino, caller, name=fields["name"], numbers=fields["numbers"])
    screen = saved_sets(own, caller.key)
    return Edit(screen) if context.interaction.message else screen


@handles(NumbersControl.FORGET_SET)
async def forget_set(context: Context) -> Answer:
    own = await saved_numbers.forget(context.casino, context.caller, int(context.values[0]))
    return Edit(saved_sets(own, context.caller.key))


@handles(NumbersControl.PLAY_SET)
async def play_set(context: Context, shown_by: str, terms: int) -> Answer:
    """Two taps are two interactions, so the key is the button's own. The list then gets new buttons."""
    casino, caller = context.casino, context.caller
    own = await saved_numbers.show(casino, caller)
    if not (chosen := next((each for each in own.sets if own.terms(each) == terms), None)):
        return Edit(saved_sets(replace(own, news=SetsChanged()), caller.key))
    typed = BetInput(amount=plain_figure(own.stake), numbers=chosen.numbers)
    outcome = await play.bet(casino, caller.with_key(f"n{shown_by}-{terms}"), typed)
    return Edit(
        saved_sets(await saved_numbers.show(casino, caller), caller.key),
        follow_up=result(outcome) if isinstance(outcome, Receipt) else ticket(outcome),
    )


@keno.command(name="draws", description=N_("See past draws, and hot and cold numbers"))
@command
async def show_draws(context: Context) -> Answer:
    return past_draws(await draws.of_channel(context.casino, context.caller))


@handles(DrawsControl.CHANNEL_DRAWS)
async def page_draws(context: Context, last: int) -> Answer:
    return Edit(past_draws(await draws.of_channel(context.casino, context.caller, last)))


@handles(DrawsControl.OWN_DRAWS)
async def show_own_rounds(context: Context) -> Answer:
    return Edit(past_draws(await draws.of_player(context.casino, context.caller)))


@handles(DrawsControl.VERIFY_PAST_DRAW)
async def verify_past_draw(context: Context) -> Answer:
    return proof(await draws.verify(context.casino, context.caller, int(context.values[0])))


@handles(DrawsControl.OPEN_NUMBERS)
async def open_numbers(context: Context, numbers: str) -> Answer:
    return ticket(await editing.open_with_numbers(context.casino, context.caller, parse_numbers(numbers)))
