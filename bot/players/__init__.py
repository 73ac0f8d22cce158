"""A member's own affairs: daily money, gifts, breaks, history, leaderboards and their data.

It may use `bot.core`, the features that play, and the casino, but never the store.
"""
