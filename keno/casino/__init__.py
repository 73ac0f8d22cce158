"""The game's use cases live here, by feature. Each takes ids and values, and returns read-only values or
raises `Refused`. They may use the rules, the parsers and the store, and they know of no front end.
"""

from keno.store.database import StoreError  # which is all that a front end needs of the store
