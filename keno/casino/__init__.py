"""The game's use cases live here, by feature. Each takes ids and values, and returns read-only values or
raises `Refused`. They may use the rules, the parsers and the store, and they know of no front end.
"""

from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.store.database import StoreError

__all__ = ["Caller", "Casino", "StoreError"]
