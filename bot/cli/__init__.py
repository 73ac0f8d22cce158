"""The `keno-bot` command lives here. It starts and stops the bot, and has the host's tools.

It may import anything, and only the entry points import it. Its messages are in English only.
"""
