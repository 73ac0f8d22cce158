"""An instant round is one that a player plays alone, on their own seed.

It may use `core`, `tickets` and the store.
"""
