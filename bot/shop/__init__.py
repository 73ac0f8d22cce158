"""The shop's commands live here, with the giving of its roles and the champion's.

They may use `bot.core` and the casino.
"""
