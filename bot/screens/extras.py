"""What is behind a ticket's More button: ways, side bets, the multiplier and a player's own numbers."""

from enum import auto

from discord import ButtonStyle

from bot.screens.controls import BaseControl
from bot.screens.layout import BLUE, Component, Screen, button, card, clipped, menu, option, row, text
from bot.screens.markup import caution_lines
from keno.casino.tickets.open_tickets import OpenTicket
from keno.casino.tickets.tables import on_standard_board
from keno.i18n import _
from keno.messages import wagers
from keno.messages.game import times
from keno.rules.board import usual_spots
from keno.rules.side_bets import SideBet
from keno.rules.ways import playable_ways


class ExtrasControl(BaseControl):
    MORE = auto()
    BACK_TO_TICKET = auto()
    WAYS = auto()
    GROUP = auto()
    NO_WAYS = auto()
    FILL_NUMBERS = auto()  # its menu's values are what a player could type as the numbers
    MULTIPLIER = auto()


def extras(opened: OpenTicket) -> Screen:
    id, wager = opened.draft.id, opened.wager
    has_multiplier, can_make_ways = wager.extras.multiplier, wager.spots > 1
    return card(
        text("### " + _("More bets"), caution_lines(opened.cautions), picks_line(opened)),
        text(
            _("A way ticket plays every combination of your numbers, or of groups of them, as its own bet.")
            if can_make_ways
            else _("To make a way ticket, first choose at least two numbers.")
        ),
        row(_group_menu(opened)) if can_make_ways else None,
        row(ways_menu(opened)) if can_make_ways else None,
        row(side_bet_menu(opened)) if on_standard_board(opened.offered) else None,
        row(_own_numbers_menu(opened)),
        text(wagers.multiplier_rule()),
        row(
            button(
                _("Remove multiplier") if has_multiplier else _("Add multiplier"),
                ExtrasControl.MULTIPLIER.id(id, int(not has_multiplier)),
            ),
            button(_("Remove ways"), ExtrasControl.NO_WAYS.id(id)) if wager.extras.ways else None,
            button(_("Back to the ticket"), ExtrasControl.BACK_TO_TICKET.id(id), ButtonStyle.blurple),
        ),
        colour=BLUE,
    )


def picks_line(opened: OpenTicket) -> str:
    if not (picks := wagers.picks(opened.wager)):
        return _("No numbers yet")
    if opened.wager.extras.side_bet:
        return _("Side bet: **{name}**", name=picks)
    return _("Numbers: **{numbers}**", numbers=picks)


def ways_menu(opened: OpenTicket) -> Component | None:
    picks = opened.draft.picks
    played = picks.ways.spots if picks.ways else ()
    options = [
        option(wagers.ways_of_size(count, spots), spots, chosen=spots in played)
        for spots, count in playable_ways(picks.groups, opened.wager.table.spots).items()
    ]
    if not options:
        return None
    return menu(ExtrasControl.WAYS.id(opened.draft.id), _("Ways to play"), options, 0, len(options))


def side_bet_menu(opened: OpenTicket) -> Component:
    options = [
        option(
            f"{wagers.side_bet_name(side_bet)} · {times(side_bet.pay)}",
            side_bet,
            wagers.side_bet_rule(side_bet),
            chosen=side_bet == opened.wager.extras.side_bet,
        )
        for side_bet in SideBet
    ]
    # A menu's id may stand only once in a message, so the last part tells it from that of own numbers.
    return menu(
        ExtrasControl.FILL_NUMBERS.id(opened.draft.id, "side"), _("Side bet, with no numbers"), options
    )


def _group_menu(opened: OpenTicket) -> Component:
    options = [option(str(number), number) for number in opened.wager.numbers]
    return menu(ExtrasControl.GROUP.id(opened.draft.id), _("Make a group of…"), options, most=len(options))


def _own_numbers_menu(opened: OpenTicket) -> Component:
    spots, allowed = opened.wager.spots, opened.wager.table.spots
    spots = spots if spots in allowed else usual_spots(allowed)
    options = [option(clipped(name), name, numbers) for name, numbers in opened.saved_numbers.items()]
    options += (
        option(wagers.hot_name(spots), f"hot {spots}"),
        option(wagers.cold_name(spots), f"cold {spots}"),
    )
    return menu(
        ExtrasControl.FILL_NUMBERS.id(opened.draft.id, "own"), _("Saved, hot or cold numbers"), options
    )
