"""The shop sells themes and rents out roles. It may use `core` and the store.

A purchase goes through the ledger, and is neither winnings nor a loss.
"""
