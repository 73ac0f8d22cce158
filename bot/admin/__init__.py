"""This package holds the admins' commands for settings, bankrolls, seasons and imports, and the news.

It may use `bot.core`, every other feature, and the casino.
"""
