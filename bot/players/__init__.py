"""A member's own affairs live here: gifts, breaks, history, leaderboards and their data.

They may use `bot.core`, the features that play, and the casino, but never the store.
"""
