"""The core is the casino, its transactions, accounts and limits. It may use the store, but no feature."""

# These are the names that most other modules need.
from keno.casino.core.account import Account, AccountView
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.members import LookUp
from keno.casino.core.transaction import Transaction
