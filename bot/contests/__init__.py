"""Contests live here. `daily` is the daily money and its draw, and the other files are keno night.

They may use `bot.core`, `bot.play`, `bot.live` and the casino.
"""
