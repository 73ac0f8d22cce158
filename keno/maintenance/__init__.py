"""The host's jobs on a whole database live here: audit, backup, restore, copy and recovery.

They may use the casino and the store, and know nothing of Discord. Their messages are in English only.
"""
