"""Contests live here. `playing` is what any contest has, and `commands` and `posts` are keno night's own.

They may use `bot.core`, `bot.play`, `bot.live` and the casino.
"""
