"""A ticket is a player's private view of what they are about to play. Its second page has more bets."""

from collections.abc import Mapping, Sequence
from enum import auto

from discord import ButtonStyle

from bot.core import layout
from bot.core.boards import board_options, pay_line
from bot.core.layout import (
    BLUE,
    BaseControl,
    Component,
    Control,
    Screen,
    button,
    card,
    menu,
    option,
    row,
    text,
)
from bot.core.notes import caution_lines, commitment_line, escape, explain, timestamp
from keno import messages
from keno.casino.tickets.drafts import Waiting, on_standard_board
from keno.casino.tickets.open_tickets import OpenTicket
from keno.i18n import _, join_or, ngettext
from keno.messages import one_in, table_line, times
from keno.parsing.numbers import NoWaysPossible
from keno.pictures.board import board
from keno.rules.board import usual_spots
from keno.rules.money import part_of
from keno.rules.paytable import PayTable
from keno.rules.wager import SideBet, Ways

_NUMBERS_PER_MENU = 20  # Discord allows 25


class TicketControl(BaseControl):
    NUMBERS = auto()
    TABLE = auto()
    QUICK = auto()
    CLEAR = auto()
    STAKE = auto()
    RESTAKE = auto()
    PLAY = auto()
    BUY = auto()
    HALVE_STAKE = auto()
    DOUBLE_STAKE = auto()
    FIT_STAKE = auto()
    MORE = auto()
    BACK_TO_TICKET = auto()
    WAYS = auto()
    GROUP = auto()
    NO_WAYS = auto()
    FILL_NUMBERS = auto()  # its menu's values are what a player could type as the numbers
    MULTIPLIER = auto()


def menu_numbers(first: int) -> range:
    return range(first, first + _NUMBERS_PER_MENU)


def ticket(opened: OpenTicket) -> Screen:
    draft, wager = opened.draft, opened.wager
    title = _("Live ticket for draw {draw}", draw=opened.draw) if draft.live_channel else _("Your ticket")
    if picks := messages.picks(wager):
        alt_text = _("Keno board. Picked: {picks}.", picks=picks)
    else:
        alt_text = _("Keno board. Picked: nothing yet.")
    return card(
        text(
            f"### {title}",
            caution_lines([*opened.cautions, *opened.stake_faults]),
            _deadline(opened),
            _stake_line(opened),
            _picks_line(opened),
            _price_line(opened),
            _("Bankroll: {amount}", amount=opened.settings.format_money(opened.bankroll)),
        ),
        layout.picture("ticket.png", alt_text, board(draft.numbers, **board_options(wager))),
        *_menus(opened),
        text(*_pay_lines(opened)) if opened.is_complete else text(_what_is_missing(opened)),
        layout.divider(),
        text(_when_it_is_charged(opened)),
        row(
            # Translators: a button that chooses random numbers.
            button(_("Quick pick"), TicketControl.QUICK.id(draft.id)),
            # Translators: a button that removes the chosen numbers.
            button(_("Clear"), TicketControl.CLEAR.id(draft.id)),
            # Translators: a button that shows more kinds of bet.
            button(_("More"), TicketControl.MORE.id(draft.id)),
        ),
        row(
            button("½", TicketControl.HALVE_STAKE.id(draft.id), enabled=draft.stake > opened.least_stake),
            # Translators: a noun, the amount that is bet. It names a button and a form's field.
            button(_("Stake"), TicketControl.STAKE.id(draft.id)),
            button("2×", TicketControl.DOUBLE_STAKE.id(draft.id), enabled=draft.stake < opened.most_stake),
        ),
        row(button(_("Cancel"), Control.CANCEL.id(draft.id)), _spend_button(opened)),
        text(commitment_line(opened.commitment) if opened.commitment else None),
        colour=BLUE,
        ticket_to_close=opened.closed_ticket_token,
    )


def _deadline(opened: OpenTicket) -> str | None:
    if not opened.closes_at:
        return None
    return _(
        "Buy it by {time}, when this draw closes, or it goes into the next one.",
        time=timestamp(opened.closes_at, "T"),
    )


def _stake_line(opened: OpenTicket) -> str:
    draft = opened.draft
    terms = {"stake": opened.settings.format_money(draft.stake), "table": escape(opened.wager.table.name)}
    if draft.rounds == 1:
        return _("Stake **{stake}** on **{table}**", **terms)
    if draft.live_channel:
        return ngettext(
            "Stake **{stake}** for **{count} draw** on **{table}**",
            "Stake **{stake}** for each of **{count} draws** on **{table}**",
            draft.rounds,
            **terms,
        )
    if draft.stop_on_win:
        return ngettext(
            "Stake **{stake}** for **{count} round** on **{table}**, until a round makes a profit",
            "Stake **{stake}** for each of **{count} rounds** on **{table}**, until a round makes a profit",
            draft.rounds,
            **terms,
        )
    return ngettext(
        "Stake **{stake}** for **{count} round** on **{table}**",
        "Stake **{stake}** for each of **{count} rounds** on **{table}**",
        draft.rounds,
        **terms,
    )


def _price_line(opened: OpenTicket) -> str | None:
    """Says what one draw costs, where that is more than the stake."""
    wager, total = opened.wager, opened.settings.format_money(opened.wager.total)
    if not wager.stakes:
        return None
    if not isinstance(ways := wager.selection, Ways):
        return _("With the multiplier, a draw costs **{total}**.", total=total) if wager.multiplier else None
    if not wager.multiplier:
        return ngettext(
            "With **{count} way**, a draw costs **{total}**.",
            "With that stake on each of **{count} ways**, a draw costs **{total}**.",
            ways.count,
            total=total,
        )
    return ngettext(
        "With **{count} way** and the multiplier, a draw costs **{total}**.",
        "With that stake on each of **{count} ways**, and the multiplier, a draw costs **{total}**.",
        ways.count,
        total=total,
    )


def _menus(opened: OpenTicket) -> list[Component | None]:
    draft, firsts = opened.draft, opened.wager.table.board.numbers[::_NUMBERS_PER_MENU]
    if isinstance(draft.selection, SideBet):
        return [row(_side_bet_menu(opened))]
    return [
        row(_ways_menu(opened)) if isinstance(draft.selection, Ways) else None,
        *(part for first in firsts for part in _numbers_menu(opened, first)),
        row(table_menu(TicketControl.TABLE.id(draft.id), opened.offered, draft.table)),
    ]


def _numbers_menu(opened: OpenTicket, first: int) -> list[Component | None]:
    """Choices hide a menu's placeholder, so its range is then written above it."""
    draft, numbers = opened.draft, [n for n in menu_numbers(first) if n in opened.wager.table.board.numbers]
    options = [option(str(number), number, chosen=number in draft.numbers) for number in numbers]
    placeholder = _("Numbers {first} to {last}", first=first, last=numbers[-1])
    chosen = sum(each.default for each in options)
    select = menu(TicketControl.NUMBERS.id(draft.id, first), placeholder, options, least=0, most=len(options))
    return [text(f"-# {placeholder}") if chosen else None, row(select)]


def _pay_lines(opened: OpenTicket) -> list[str | None]:
    wager, table, money = opened.wager, opened.wager.table, opened.settings.format_money
    if isinstance(side_bet := wager.selection, SideBet):
        prize = money(part_of(wager.stake, side_bet.pay))
        lines = [f"{messages.side_bet_rule(side_bet)}: **{prize}** · {one_in(side_bet.chance)}"]
    elif isinstance(wager.selection, Ways):
        lines = messages.best_prizes(wager, opened.settings.symbol)
    else:
        lines = [
            pay_line(hits, money(wager.prize_for(hits)), one_in(table.chance(wager.spots, hits)))
            for hits, _pay in table.prizes(wager.spots)
        ]
    return [
        *lines,
        f"-# {messages.multiplier_rule()}" if wager.multiplier else None,
        f"-# {messages.return_line(wager)}",
    ]


def _what_is_missing(opened: OpenTicket) -> str:
    spots, allowed = opened.wager.spots, opened.wager.table.spots
    if isinstance(opened.wager.selection, Ways):
        if _ways_menu(opened):
            return _("Choose the ways to play, to see their price and what they can win.")
        return explain([NoWaysPossible()])[0]
    if spots > max(allowed):
        return ngettext(
            "You have {count} number, and this table takes up to {most}. "
            "Take some off, or press More to make ways of them.",
            "You have {count} numbers, and this table takes up to {most}. "
            "Take some off, or press More to make ways of them.",
            spots,
            most=max(allowed),
        )
    return _how_many_to_choose(allowed)


def _how_many_to_choose(allowed: Sequence[int]) -> str:
    least, most = allowed[0], allowed[-1]
    if least == most:
        return ngettext(
            "Choose exactly {count} number, or press Quick pick, to see what it can win.",
            "Choose exactly {count} numbers, or press Quick pick, to see what they can win.",
            most,
        )
    if len(allowed) == most - least + 1:
        return ngettext(
            "Choose {least} to {count} number, or press Quick pick, to see what it can win.",
            "Choose {least} to {count} numbers, or press Quick pick, to see what they can win.",
            most,
            least=least,
        )
    # Translators: the counts are a list, as in "2, 4 or 6". The plural follows the last of them.
    return ngettext(
        "Choose {counts} number, or press Quick pick, to see what it can win.",
        "Choose {counts} numbers, or press Quick pick, to see what they can win.",
        most,
        counts=join_or([str(spots) for spots in allowed]),
    )


def _when_it_is_charged(opened: OpenTicket) -> str:
    draft, until = opened.draft, timestamp(opened.pairs_until, "t")
    if draft.live_channel:
        return _("Nothing is charged until you press Buy.")
    if opened.pairs_until and draft.waiting == Waiting.NUMBERS:
        return _(
            "Nothing is charged yet. Until {time}, `/keno bet` stakes its amount on these numbers at once.",
            time=until,
        )
    if opened.pairs_until:
        return _(
            "Nothing is charged yet. Until {time}, `/keno pick` with numbers stakes **{stake}** at once.",
            time=until,
            stake=opened.settings.format_money(opened.wager.total),
        )
    return _("Nothing is charged until you press Play.")


def _spend_button(opened: OpenTicket) -> Component:
    """A ticket whose stake can't be paid offers the nearest one that can, in this button's place."""
    draft, money = opened.draft, opened.settings.format_money
    if opened.stake_faults and opened.least_stake <= opened.most_stake:
        nearest = money(min(max(draft.stake, opened.least_stake), opened.most_stake))
        # Translators: a button that changes a ticket's stake to one that the player can pay.
        label = _("Change the stake to {stake}", stake=nearest)
        return button(label, TicketControl.FIT_STAKE.id(draft.id), ButtonStyle.blurple)
    price, id = money(draft.price or draft.stake), TicketControl.PLAY.id(draft.id, draft.revision)
    if draft.live_channel:
        label = _("Buy {price}", price=price)
        id = TicketControl.BUY.id(draft.id, draft.revision, opened.missed_draw or opened.draw)
    elif draft.total <= opened.bankroll < draft.price:
        # Translators: a button that plays several rounds, which stop if this much money has been lost.
        label = _("Play up to {price}", price=money(opened.bankroll))
        id = TicketControl.PLAY.id(draft.id, draft.revision, opened.bankroll)
    else:
        label = _("Play {price}", price=price)
    return button(label, id, ButtonStyle.green, enabled=opened.is_complete and not opened.stake_faults)


def table_menu(id: str, offered: Mapping[str, PayTable], chosen: str) -> Component:
    options = [
        option(_("Table: {table}", table=name), name, table_line(table), chosen=name == chosen)
        for name, table in offered.items()
    ]
    # Translators: a pay table, which lists the prizes.
    return menu(id, _("Table"), options)


def more_bets(opened: OpenTicket) -> Screen:
    """Returns the page behind More: ways, side bets, the multiplier and a player's own numbers."""
    id, wager = opened.draft.id, opened.wager
    can_make_ways, has_ways = wager.spots > 1, isinstance(wager.selection, Ways)
    return card(
        text("### " + _("More bets"), caution_lines(opened.cautions), _picks_line(opened)),
        text(
            _("A way ticket plays every combination of your numbers, or of groups of them, as its own bet.")
            if can_make_ways
            else _("To make a way ticket, first choose at least two numbers.")
        ),
        row(_group_menu(opened)) if can_make_ways else None,
        row(_ways_menu(opened)) if can_make_ways else None,
        row(_side_bet_menu(opened)) if on_standard_board(opened.offered) else None,
        row(_own_numbers_menu(opened)),
        text(messages.multiplier_rule()),
        row(
            button(
                _("Remove multiplier") if wager.multiplier else _("Add multiplier"),
                TicketControl.MULTIPLIER.id(id, int(not wager.multiplier)),
            ),
            button(_("Remove ways"), TicketControl.NO_WAYS.id(id)) if has_ways else None,
            button(_("Back to the ticket"), TicketControl.BACK_TO_TICKET.id(id), ButtonStyle.blurple),
        ),
        colour=BLUE,
    )


def _picks_line(opened: OpenTicket) -> str:
    if not (picks := messages.picks(opened.wager)):
        return _("No numbers yet")
    if isinstance(opened.wager.selection, SideBet):
        return _("Side bet: **{name}**", name=picks)
    return _("Numbers: **{numbers}**", numbers=picks)


def _ways_menu(opened: OpenTicket) -> Component | None:
    ways = Ways.of(opened.draft.selection)
    options = [
        option(messages.ways_of_size(count, spots), spots, chosen=spots in ways.spots)
        for spots, count in ways.playable(opened.wager.table).items()
    ]
    if not options:
        return None
    return menu(TicketControl.WAYS.id(opened.draft.id), _("Ways to play"), options, 0, len(options))


def _side_bet_menu(opened: OpenTicket) -> Component:
    options = [
        option(
            f"{messages.side_bet_name(side_bet)} · {times(side_bet.pay)}",
            side_bet,
            messages.side_bet_rule(side_bet),
            chosen=side_bet == opened.wager.selection,
        )
        for side_bet in SideBet
    ]
    # A menu's id may stand only once in a message, so the last part tells it from that of own numbers.
    id = TicketControl.FILL_NUMBERS.id(opened.draft.id, "side")
    return menu(id, _("Side bet, with no numbers"), options)


def _group_menu(opened: OpenTicket) -> Component:
    options = [option(str(number), number) for number in opened.wager.numbers]
    return menu(TicketControl.GROUP.id(opened.draft.id), _("Make a group of…"), options, most=len(options))


def _own_numbers_menu(opened: OpenTicket) -> Component:
    spots, allowed = opened.wager.spots, opened.wager.table.spots
    spots = spots if spots in allowed else usual_spots(allowed)
    options = [option(layout.clipped(name), name, numbers) for name, numbers in opened.saved_numbers.items()]
    options += (
        option(messages.hot_name(spots), f"hot {spots}"),
        option(messages.cold_name(spots), f"cold {spots}"),
    )
    id = TicketControl.FILL_NUMBERS.id(opened.draft.id, "own")
    return menu(id, _("Saved, hot or cold numbers"), options)
