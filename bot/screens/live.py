"""A live draw, from the receipt and the lobby to the result."""

from functools import partial
from itertools import groupby
from operator import attrgetter

from discord import ButtonStyle

from bot.controls import Control
from bot.layout import (
    BLUE,
    GOLD,
    GREEN,
    PLAIN,
    Screen,
    button,
    card,
    divider,
    menu,
    option,
    pictures,
    row,
    text,
)
from bot.screens import result
from bot.screens.notes import note
from bot.screens.ranks import place
from bot.screens.records import catch
from bot.screens.words import committed, marked, plain, warnings, when, who
from keno.casino.jackpot import Jackpot
from keno.casino.sales import Purchase
from keno.casino.shows import Drawn, Lobby, OwnTickets, Results
from keno.pictures.animation import animation
from keno.pictures.board import board
from keno.rules.house import House
from keno.rules.picks import spell, unspell
from keno.store.rows import LiveTicket
from keno.wording.game import counted


def receipt(bought: Purchase) -> Screen:
    slip, money = bought.slip, bought.house.money
    draws = (
        f"draw {bought.draw}"
        if slip.rounds == 1
        else f"draws {bought.draw} to {bought.draw + slip.rounds - 1}"
    )
    each = f", {money(slip.stake)} a draw" if slip.rounds > 1 else ""
    screen = card(
        text(
            f"### 🎟️ You're in {draws}",
            warnings(bought.notices, bought.house),
            f"Ticket {bought.serial}: **{spell(slip.picks)}** on {plain(slip.table)}",
            f"You paid **{money(slip.total)}**{each}. Bankroll: {money(bought.bankroll)}",
            f"Draw {bought.draw} closes {when(bought.closes_at)}.",
            *(f"-# Commitment for draw {n}: {c}" for n, c in enumerate(bought.commitments, bought.draw)),
        ),
        colour=GREEN,
    )
    screen.closes = bought.closes
    return screen


def lobby(shown: Lobby) -> Screen:
    house, totals = shown.house, shown.totals
    others = totals.players - len(shown.players)
    return card(
        text(
            f"## 🎱 Live Keno: draw {shown.number}",
            f"The balls drop {when(shown.closes_at)}.",
            f"**In:** {' '.join(map(who, shown.players))}{f' and {others:,} more' if others > 0 else ''}",
            f"{counted(totals.tickets, 'ticket')}, {house.money(totals.staked)} staked",
        ),
        divider(),
        text(*_jackpot_at_stake(shown)),
        row(
            button(
                f"Join {house.money(house.min_stake)}",
                Control.JOIN.id(shown.number, house.min_stake),
                ButtonStyle.green,
            ),
            button("Choose numbers", Control.CHOOSE.id()),
        ),
        text(committed(shown.commitment)),
        colour=BLUE,
    )


def lobby_closed(number: int, commitment: str) -> Screen:
    return note(f"Draw {number} is closed.", committed(commitment))


def called_off(number: int) -> Screen:
    return note(f"Draw {number} was called off, and its tickets were refunded.")


def drawing(number: int, balls: tuple[int, ...]) -> Screen:
    """Nothing here but the picture may give the result away, not even its alt text."""
    return card(
        text(f"## 🎱 Draw {number} is rolling"),
        pictures({"draw.gif": "Twenty balls land on the board one by one. The result follows in text."}),
        colour=BLUE,
        files={"draw.gif": partial(animation, balls)},
    )


def results(shown: Results) -> Screen:
    house, first, last = shown.house, shown.draws[0], shown.draws[-1]
    balls = spell(sorted(last.balls))
    title = f"Draw {last.number}" if first is last else f"Draws {first.number} to {last.number}"
    winners = [_win(n, ticket, house) for n, ticket in enumerate(last.winners, 1)]
    earlier = [option(f"Draw {draw.number}", draw.number) for draw in shown.draws[:-1]]
    profit = any(_prize(ticket) > ticket.stake for ticket in last.winners)
    which = last.number, last.seed[-12:]
    return card(
        text(f"## 🎱 {title}: the result", *(_in_brief(draw, house) for draw in shown.draws[:-1])),
        *((divider(), text(f"### Draw {last.number}")) if earlier else ()),
        pictures({"board.png": f"Keno board. Drawn: {balls}."}),
        text(
            f"Drawn: {balls}",
            *(winners or ["No ticket won this time."]),
            f"{counted(last.totals.players, 'player')}, {_totals(last, house)}",
        ),
        divider(),
        text(*_jackpot(shown.jackpot, house)),
        row(
            button("My tickets", Control.MINE.id(*which, first.number), ButtonStyle.blurple),
            button("Same again", Control.SAME.id(*which)),
            button("Verify", Control.VERIFY_DRAW.id(*which)),
        ),
        row(menu(Control.VERIFY_EARLIER.id(*which), "Verify an earlier draw", earlier)) if earlier else None,
        text(f"-# Server seed of draw {last.number}: {last.seed}"),
        colour=GOLD if profit else PLAIN,
        files={"board.png": partial(board, (), last.balls)},
    )


def own_tickets(shown: OwnTickets) -> Screen:
    money, best = shown.house.money, max(shown.tickets, key=lambda ticket: (_prize(ticket), ticket.hits))
    alt_texts, files = result.pictured(unspell(best.picks), shown.balls, best.stake, _prize(best))
    held = shown.earlier + shown.tickets
    staked, won = sum(t.stake for t in held), sum(map(_prize, held))
    lines = (
        f"**{t.hits} of {len(unspell(t.picks))}** · {money(_prize(t)) if t.prize else 'no prize'}"
        f" · {marked(unspell(t.picks), shown.balls)}\n"
        f"-# Ticket {t.serial}, {money(t.stake)}, your round {t.round}"
        for t in shown.tickets
    )
    return card(
        text(
            f"### Your tickets in draw {shown.number}",
            *lines,
            *(_own_in_brief(n, [*own], shown.house) for n, own in groupby(shown.earlier, attrgetter("draw"))),
            f"In all: staked **{money(staked)}**, won **{money(won)}**.",
        ),
        pictures(alt_texts),
        text(f"-# The board shows ticket {best.serial} in draw {shown.number}.") if len(held) > 1 else None,
        colour=result.colour(staked, won),
        files=files,
    )


def _own_in_brief(number: int, tickets: list[LiveTicket], house: House) -> str:
    hits = ", ".join(f"{ticket.hits} of {len(unspell(ticket.picks))}" for ticket in tickets)
    won = sum(map(_prize, tickets))
    return f"Draw {number}: {hits} · {house.money(won) if won else 'no prize'}"


def _prize(ticket: LiveTicket) -> int:
    return ticket.prize or 0


def _win(rank: int, ticket: LiveTicket, house: House) -> str:
    """Only a profit earns a medal."""
    hit = f"{who(ticket.player)} · {ticket.hits} of {len(unspell(ticket.picks))}"
    prize = house.money(_prize(ticket))
    return f"{place(rank)} {hit} · **{prize}**" if _prize(ticket) > ticket.stake else f"{hit} · {prize} back"


def _totals(draw: Drawn, house: House) -> str:
    tickets, _, staked, won = draw.totals
    return f"{counted(tickets, 'ticket')}, {house.money(staked)} staked, {house.money(won)} won"


def _in_brief(draw: Drawn, house: House) -> str:
    lines = f"**Draw {draw.number}:** {_totals(draw, house)}", f"-# Drawn: {spell(sorted(draw.balls))}"
    return "\n".join((*lines, *(_win(1, ticket, house) for ticket in draw.winners[:1])))


def _jackpot_at_stake(shown: Lobby) -> list[str]:
    if shown.jackpot and shown.closes_at >= shown.jackpot.pays_at:
        return ["💰 This week's jackpot is decided before this draw, so its tickets play for next week's."]
    return _jackpot(shown.jackpot, shown.house, to_beat=not shown.rolling)


def _jackpot(jackpot: Jackpot | None, house: House, *, to_beat: bool = True) -> list[str]:
    if not jackpot:
        return []
    leader = jackpot.to_beat
    lead = f"To beat: {catch(leader.spots, leader.hits)} by {who(leader.player)}" if leader else ""
    return [
        f"💰 Jackpot: **{house.money(jackpot.pot)}**",
        (lead or "No ticket to beat yet.") if to_beat else "",
        f"-# It goes to the week's luckiest winning live ticket, {when(jackpot.pays_at)}.",
    ]
