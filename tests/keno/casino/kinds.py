"""One wager of each kind, and the presses that pay for any of them."""

from keno.casino.instant import play
from keno.casino.live import sales
from keno.casino.tickets.open_tickets import OpenTicket
from keno.casino.tickets.typed import BetInput

GROUPS = BetInput(amount="0.35", numbers="1 2 3 / 4 5 6 / 7 8 9", ways="3 6 9")
KINGS = BetInput(amount="0.25", numbers="11-18", ways="2", multiplier=True)
TOP = BetInput(amount="1.01", numbers="top")
SPLIT = BetInput(amount="1", numbers="split", multiplier=True)
MULTIPLIED = BetInput(amount="1", numbers="7", multiplier=True)
FORTY = BetInput(amount="1", numbers="1 20 40", table="forty-low")
LIVE_KINDS = (GROUPS, KINGS, TOP, SPLIT, MULTIPLIED)
KINDS = (*LIVE_KINDS, FORTY)


async def play_kind(casino, caller, typed):
    outcome = await play.bet(casino, caller, typed)
    if isinstance(outcome, OpenTicket):
        return await play.press_play(casino, caller, outcome.draft.id, outcome.draft.revision)
    return outcome


async def buy_kind(casino, caller, typed):
    outcome = await sales.buy(casino, caller, typed)
    if isinstance(outcome, OpenTicket):
        return await sales.press_buy(casino, caller, outcome.draft.id, outcome.draft.revision, outcome.draw)
    return outcome
