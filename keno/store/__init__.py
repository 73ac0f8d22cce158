"""All SQL lives here. Each query is written once, for SQLite and PostgreSQL alike.

The store may import the rules. It decides nothing, and knows nothing of the casino or of Discord.
"""

# These are the names that most other modules need.
from keno.store.database import Database, Sql, StoreError, Unavailable
