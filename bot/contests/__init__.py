"""Contests, such as keno night: their commands, their posts and their standings.

It may use `bot.core`, `bot.play`, `bot.live` and the casino.
"""
