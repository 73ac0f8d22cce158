"""What admins do: settings, bankrolls, seasons, imports, and the news and log of those.

It may use `bot.core`, every other feature, and the casino.
"""
