"""The core is what every feature shares: answering Discord in time, building screens, and posting.

It knows no feature. It may use the casino's core and the pictures.
"""

# These are the names that most other modules need.
from bot.core.commands import keno, keno_admin
from bot.core.context import CasinoClient, Context
from bot.core.dispatch import handles
