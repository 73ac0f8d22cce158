"""Tickets that have not been paid for live here. Instant rounds and live draws share them.

It moves no money, and may use `core`, the readers of typed text and the store.
"""
