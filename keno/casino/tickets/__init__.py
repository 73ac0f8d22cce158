"""Tickets that have not been paid for, which instant rounds and live draws share.

It moves no money, and may use `core`, the readers of typed text and the store.
"""
