"""Live draws and the jackpot have their commands, their lobbies and their results here.

They may use `bot.core`, `bot.play` and the casino.
"""
