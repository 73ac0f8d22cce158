"""Tickets that have not been paid for live here. Instant rounds and live draws share them.

It moves no money, and may use `core`, the readers of typed text and the store.
"""

# These are the names that most other modules need.
from keno.casino.tickets.drafts import Draft
from keno.casino.tickets.open_tickets import OpenTicket
from keno.casino.tickets.typed import BetInput
