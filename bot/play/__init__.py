"""Instant play lives here: tickets, results, proofs, odds, help and saved numbers.

It may use `bot.core` and the casino, but never the store.
"""
