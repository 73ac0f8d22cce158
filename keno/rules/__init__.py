"""This package has the rules of the game, as values and functions. It reads no clock and no database."""

# These are the names that most other modules need.
from keno.rules.board import STANDARD_BOARD, Board, Numbers, format_numbers, parse_numbers
from keno.rules.calendar import DAY, HOUR, MINUTE
from keno.rules.contest import Contest, ContestKind, ContestState
from keno.rules.draw import Draw, SharedDraw, commitment
from keno.rules.money import Cents, Money, format_money
from keno.rules.paytable import PayTable
from keno.rules.records import DIRECT_MESSAGES, Entry, Reason, Round
from keno.rules.rewards import Theme
from keno.rules.settings import ServerSettings
from keno.rules.wager import Outcome, SideBet, Straight, Wager, Ways
