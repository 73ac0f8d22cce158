"""Rounds that one player plays alone, on their own seed.

It may use `core`, `tickets` and the store.
"""
