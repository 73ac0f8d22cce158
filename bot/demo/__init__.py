"""The demo is the real bot in a browser, on SimCord's in-memory Discord, with a temporary database.

Only this package imports SimCord, and only `keno-bot demo` imports this package.
"""
