"""Live draws and the jackpot: their commands, their lobbies and their results.

It may use `bot.core`, `bot.play` and the casino.
"""
