"""A ticket is a player's private view of what they are about to play. Two more pages change it."""

from collections.abc import Mapping
from enum import auto
from itertools import chain

from discord import ButtonStyle

from bot.core import layout
from bot.core.boards import arrows, board_options, played_on
from bot.core.layout import BLUE, Component, Control, Screen, button, card, menu, option, row, text
from bot.core.notes import caution_lines, commitment_line, explain, is_warning, small_print, timestamp
from keno import messages
from keno.casino.tickets import OpenTicket
from keno.casino.tickets.drafts import Waiting, on_standard_board
from keno.i18n import N_, Nn_, _, ngettext
from keno.messages import one_in, table_line, times
from keno.parsing.numbers import NoWaysPossible
from keno.pictures.board import board
from keno.rules import PayTable, SideBet, Wager, Ways
from keno.rules.board import usual_spots
from keno.rules.money import part_of

_NUMBERS_PER_MENU = 20  # Discord allows 25


class TicketControl(layout.BaseControl):
    SHOW_NUMBERS = auto()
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


def ticket(opened: OpenTicket, stake_button: Component | None = None) -> Screen:
    """Returns the ticket's first page. A phone shows the end of a message, so any warning stands there."""
    draft, wager = opened.draft, opened.wager
    warnings = [*opened.cautions, *opened.stake_faults]
    # On a phone, the board leaves no room for a warning, or for what ways and the multiplier cost.
    has_room = draft.stakes <= 1 and not any(map(is_warning, warnings))
    ways_menu = _ways_menu(opened) if not draft.stakes else None
    # Translators: a button that chooses random numbers.
    quick_pick = button(_("Quick pick"), TicketControl.QUICK.id(draft.id))
    return card(
        text(_title(opened)) if draft.live_channel or not has_room else None,
        _board(wager, opened.theme) if has_room else text(_picks_line(opened)),
        text(
            _prizes(opened) if opened.is_complete else _what_is_missing(opened),
            _stake_line(opened),
            small_print(None if opened.stake_faults else _price_and_bankroll(opened), _when_it_plays(opened)),
            caution_lines(warnings),
        ),
        row(ways_menu),
        row(
            None if ways_menu else quick_pick,
            button(_("Numbers"), TicketControl.SHOW_NUMBERS.id(draft.id)),
            # Translators: a button that shows the pay tables and more kinds of bet.
            button(_("More"), TicketControl.MORE.id(draft.id)),
        ),
        row(
            button("½", TicketControl.HALVE_STAKE.id(draft.id), enabled=draft.stake > opened.least_stake),
            # Translators: a noun, the amount that is bet. It names a button and a form's field.
            stake_button or button(_("Stake"), TicketControl.STAKE.id(draft.id)),
            button("2×", TicketControl.DOUBLE_STAKE.id(draft.id), enabled=draft.stake < opened.most_stake),
        ),
        row(button(_("Cancel"), Control.CANCEL.id(draft.id)), _spend_button(opened)),
        text(commitment_line(opened.commitment) if opened.commitment else None),
        colour=BLUE,
        ticket_to_close=opened.closed_ticket_token,
    )


def _title(opened: OpenTicket) -> str:
    is_live = opened.draft.live_channel
    return "### " + (_("Live ticket for draw {draw}", draw=opened.draw) if is_live else _("Your ticket"))


def _picks_line(opened: OpenTicket) -> str | None:
    return _("Numbers: **{numbers}**", numbers=messages.picks(opened.wager)) if opened.wager.spots else None


def _board(wager: Wager, theme: str) -> Component:
    if picks := messages.picks(wager):
        alt_text = _("Keno board. Picked: {picks}.", picks=picks)
    else:
        alt_text = _("Keno board. Picked: nothing yet.")
    return layout.picture("ticket.png", alt_text, board(wager.numbers, theme=theme, **board_options(wager)))


def _stake_line(opened: OpenTicket) -> str:
    draft = opened.draft
    terms = {"stake": opened.settings.format_money(draft.stake), "table": played_on(opened.wager)}
    if draft.rounds == 1:
        return _("Stake **{stake}** on **{table}**", **terms)
    if draft.live_channel:
        sentence = Nn_(
            "Stake **{stake}** for **{count} draw** on **{table}**",
            "Stake **{stake}** for each of **{count} draws** on **{table}**",
        )
    elif draft.stop_on_win:
        sentence = Nn_(
            "Stake **{stake}** for **{count} round** on **{table}**, until a round makes a profit",
            "Stake **{stake}** for each of **{count} rounds** on **{table}**, until a round makes a profit",
        )
    else:
        sentence = Nn_(
            "Stake **{stake}** for **{count} round** on **{table}**",
            "Stake **{stake}** for each of **{count} rounds** on **{table}**",
        )
    return ngettext(*sentence, draft.rounds, **terms)


def _price_and_bankroll(opened: OpenTicket) -> str:
    """Says what the player has, after what one draw costs where that is more than the stake."""
    wager, money = opened.wager, opened.settings.format_money
    ways = messages.stake_on_ways(wager, opened.settings.symbol) if wager.stakes else ""
    price = N_("A draw costs **{total}**.")
    if wager.multiplier:
        price = N_("With the multiplier, a draw costs **{total}**.")
    bankroll = _("Your bankroll is {amount}.", amount=money(opened.bankroll))
    return f"{ways} {_(price, total=money(wager.total))} {bankroll}".strip() if wager.stakes > 1 else bankroll


def _prizes(opened: OpenTicket) -> str:
    """Returns what the ticket can win. The odds of each catch are in `/keno odds`."""
    wager, table, money = opened.wager, opened.wager.table, opened.settings.format_money
    chance = None
    if isinstance(side_bet := wager.selection, SideBet):
        prizes = f"{messages.side_bet_rule(side_bet)}: **{money(part_of(wager.stake, side_bet.pay))}**"
        chance = side_bet.chance
    elif isinstance(ways := wager.selection, Ways):
        best = {size: money(part_of(wager.stake, max(table.pays[size].values()))) for size in ways.spots}
        prizes = _("Spots → most that one way wins: {prizes}", prizes=arrows(best))
    else:
        paid = {hits: money(wager.prize_for(hits)) for hits, _pay in table.prizes(wager.spots)[::-1]}
        prizes = _("Hits → prize on this table: {prizes}", prizes=arrows(paid))
        chance = table.chance_of_a_prize(wager.spots)
    any_prize = _("Any prize: **{odds}**", odds=one_in(chance)) if chance else None
    return small_print(prizes, any_prize, messages.return_line(wager), between=" · ")


def _what_is_missing(opened: OpenTicket) -> str:
    spots, allowed = opened.wager.spots, opened.wager.table.spots
    if isinstance(opened.wager.selection, Ways):
        if _ways_menu(opened):
            return _("Choose the ways to play, to see their price and what they can win.")
        return explain([NoWaysPossible()])[0]
    if spots > max(allowed):
        return ngettext(
            "You have {count} number, and the most is {most}. "
            "Take some off, or play combinations of them with the ticket's More button.",
            "You have {count} numbers, and the most is {most}. "
            "Take some off, or play combinations of them with the ticket's More button.",
            spots,
            most=max(allowed),
        )
    # Translators: how many is "1 to 10" or "exactly 7", for example.
    return _("Choose your numbers: {how_many} of them.", how_many=messages.spot_counts(allowed))


def closing_line(closes_at: int) -> str:
    # Translators: Discord shows "in 40 seconds", and later "2 minutes ago", so this has no tense.
    return _("Closing time: {in_time}.", in_time=timestamp(closes_at))


def _when_it_plays(opened: OpenTicket) -> str:
    """Says when a live ticket's draw closes, or that a command would play the ticket with no press."""
    until = timestamp(opened.pairs_until, "t")
    if opened.closes_at:
        return closing_line(opened.closes_at)
    if not opened.pairs_until:
        return ""
    if opened.draft.waiting == Waiting.NUMBERS:
        return _("Until {time}, `/keno bet` stakes its amount on these numbers at once.", time=until)
    stake = opened.settings.format_money(opened.wager.total)
    return _("Until {time}, `/keno pick` with numbers stakes **{stake}** at once.", time=until, stake=stake)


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


def numbers_page(opened: OpenTicket) -> Screen:
    """Returns the page behind Numbers: a menu for each twenty, and one of the player's own numbers."""
    id, table = opened.draft.id, opened.wager.table
    menus = (_numbers_menu(opened, first) for first in table.board.numbers[::_NUMBERS_PER_MENU])
    return card(
        text(_title(opened)),
        *chain.from_iterable(menus),
        row(_own_numbers_menu(opened)),
        text(
            _picks_line(opened),
            None if opened.is_complete or not opened.draft.stakes else _what_is_missing(opened),
            caution_lines(opened.cautions),
        ),
        row(
            # Translators: a button that removes the chosen numbers.
            button(_("Clear"), TicketControl.CLEAR.id(id)),
            _done_button(opened),
        ),
        colour=BLUE,
        ticket_to_close=opened.closed_ticket_token,
    )


def _numbers_menu(opened: OpenTicket, first: int) -> list[Component | None]:
    """Choices hide a menu's placeholder, so its range is then written above it."""
    draft, numbers = opened.draft, [n for n in menu_numbers(first) if n in opened.wager.table.board.numbers]
    options = [option(str(number), number, chosen=number in draft.numbers) for number in numbers]
    placeholder = _("Numbers {first} to {last}", first=first, last=numbers[-1])
    chosen = sum(each.default for each in options)
    select = menu(TicketControl.NUMBERS.id(draft.id, first), placeholder, options, least=0, most=len(options))
    return [text(f"-# {placeholder}") if chosen else None, row(select)]


def _done_button(opened: OpenTicket) -> Component:
    id = TicketControl.BACK_TO_TICKET.id(opened.draft.id, opened.missed_draw or opened.draw)
    # Translators: a button that leaves one of a ticket's pages, and shows the ticket again.
    return button(_("Done"), id, ButtonStyle.blurple)


def more_page(opened: OpenTicket) -> Screen:
    """Returns the page behind More: the pay table, side bets, ways and the multiplier."""
    id, wager = opened.draft.id, opened.wager
    can_make_ways, has_ways = wager.spots > 1, isinstance(wager.selection, Ways)
    about_ways = _("To make a way ticket, first choose at least two numbers.")
    if can_make_ways:
        about_ways = _(
            "A way ticket plays every combination of your numbers, or of groups of them, as its own bet."
        )
    numbers = [option(str(number), number) for number in wager.numbers]
    grouping = menu(TicketControl.GROUP.id(id), _("Make a group of…"), numbers, most=len(numbers))
    tables = table_menu(TicketControl.TABLE.id(id), opened.offered, opened.draft.table)
    return card(
        text(_picks_line(opened)),
        row(tables) if wager.selection.uses_pay_table else None,
        row(_side_bet_menu(opened)) if on_standard_board(opened.offered) else None,
        text(f"-# {about_ways}"),
        row(grouping) if can_make_ways else None,
        row(_ways_menu(opened)) if can_make_ways else None,
        text(f"-# {messages.multiplier_rule()}", caution_lines(opened.cautions)),
        row(
            button(
                _("Remove multiplier") if wager.multiplier else _("Add multiplier"),
                TicketControl.MULTIPLIER.id(id, int(not wager.multiplier)),
            ),
            button(_("Remove ways"), TicketControl.NO_WAYS.id(id)) if has_ways else None,
            _done_button(opened),
        ),
        colour=BLUE,
    )


def _ways_menu(opened: OpenTicket) -> Component | None:
    ways = Ways.of(opened.draft.selection)
    options = [
        option(
            ngettext("{count} spot", "{count} spots", spots),
            spots,
            ngettext("{count} way", "{count} ways", count),
            chosen=spots in ways.spots,
        )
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
    return menu(TicketControl.FILL_NUMBERS.id(opened.draft.id), _("Side bet, with no numbers"), options)


def _own_numbers_menu(opened: OpenTicket) -> Component:
    spots, allowed = opened.wager.spots, opened.wager.table.spots
    spots = spots if spots in allowed else usual_spots(allowed)
    options = [option(layout.clipped(name), name, numbers) for name, numbers in opened.saved_numbers.items()]
    options += (
        option(messages.hot_name(spots), f"hot {spots}"),
        option(messages.cold_name(spots), f"cold {spots}"),
    )
    return menu(TicketControl.FILL_NUMBERS.id(opened.draft.id), _("Saved, hot or cold numbers"), options)
