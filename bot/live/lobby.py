"""A lobby shows a live draw that is open: who is in, when it closes, and what Join buys."""

from collections.abc import Sequence
from enum import auto

from discord import ButtonStyle

from bot.core import layout
from bot.core.layout import BLUE, Component, Screen, button, card, clipped, menu, option, row, text
from bot.core.notes import commitment_line, escape, mention_some, timestamp
from bot.live.jackpot import jackpot_lines
from keno import messages
from keno.casino.live.display import NAMED_IN_LOBBY, Lobby
from keno.casino.tickets.drafts import HouseTicket
from keno.i18n import _, ngettext
from keno.messages import one_in, percent
from keno.rules import SideBet, commitment
from keno.rules.money import part_of


class LiveControl(layout.BaseControl):
    JOIN = auto()
    JOIN_NEXT = auto()
    CHOOSE = auto()
    MINE = auto()
    VERIFY_DRAW = auto()
    VERIFY_EARLIER = auto()
    SAME = auto()
    WATCH = auto()
    COMMITMENTS = auto()
    SAME_BUY = auto()
    SAME_ONE = auto()
    SIDE_BET = auto()


def lobby_screen(lobby: Lobby) -> Screen:
    money, house, closes_at = lobby.settings.format_money, lobby.house_ticket, lobby.draw.closes_at or 0
    jackpot = jackpot_lines(lobby.jackpot, lobby.settings)
    if lobby.jackpot and closes_at >= lobby.jackpot.pays_at:
        too_late = _("This week's jackpot is decided before this draw, so its tickets play for next week's.")
        jackpot = [f"💰 {too_late}"]
    join_id = LiveControl.JOIN.id(lobby.draw.number, house.price, house.terms)
    return card(
        text(
            "## 🎱 " + _("Live Keno: draw {draw}", draw=lobby.draw.number),
            # Translators: Discord shows the time as "in 40 seconds".
            _("The balls drop {in_time}.", in_time=timestamp(closes_at)),
            players_line(lobby.players, lobby.totals.players),
            ngettext(
                "{count} ticket, {staked} staked",
                "{count} tickets, {staked} staked",
                lobby.totals.tickets,
                staked=money(lobby.totals.staked),
            ),
        ),
        text(*jackpot),
        text(f"-# {_house_ticket_line(house)}"),
        row(
            # Translators: a button that buys a ticket with random numbers, at this price.
            button(_("Join {price}", price=money(house.price)), join_id, ButtonStyle.green),
            button(_("Choose numbers"), LiveControl.CHOOSE.id()),
        ),
        _side_bet_menu(lobby) if lobby.has_side_bets else None,
        text(commitment_line(commitment(lobby.draw.seed))),
        colour=BLUE,
    )


def _side_bet_menu(lobby: Lobby) -> Component | None:
    money, price, options = lobby.settings.format_money, lobby.house_ticket.price, []
    for side_bet in SideBet:
        name, prize = messages.side_bet_name(side_bet), part_of(price, side_bet.pay)
        returns = percent(side_bet.chance * prize / price)
        # Translators: a side bet in a menu, as in "Top half: pays $2.40, returns 95.6%".
        label = _("{bet}: pays {prize}, returns {percent}", bet=name, prize=money(prize), percent=returns)
        options.append(option(clipped(label), side_bet, messages.side_bet_rule(side_bet)))
    placeholder = _("Buy a side bet for {price}", price=money(price))
    return row(menu(LiveControl.SIDE_BET.id(lobby.draw.number, price), placeholder, options))


def players_line(players: Sequence[int | None], count: int = 0) -> str | None:
    # Translators: the players who hold a ticket for a draw.
    return _("**In:** {players}", players=mention_some(players, NAMED_IN_LOBBY, count)) if players else None


def _house_ticket_line(house: HouseTicket) -> str:
    if not house.table:
        if not house.spots:
            return _("Join buys a quick pick like your last ticket, on your usual table.")
        return ngettext(
            "Join buys {count} random number on your usual table.",
            "Join buys {count} random numbers on your usual table.",
            house.spots,
        )
    table = escape(house.table.name)
    if not house.spots:
        return _("Join buys a quick pick like your last ticket, on {table}.", table=table)
    profits = (hits for hits, pay in house.table.prizes(house.spots) if pay > 1)
    chance = sum(house.table.chance(house.spots, hits) for hits in profits)
    return ngettext(
        "Join buys {count} random number on {table}. Chance of a profit: {odds}.",
        "Join buys {count} random numbers on {table}. Chance of a profit: {odds}.",
        house.spots,
        table=table,
        odds=one_in(chance) if chance else _("none"),
    )
