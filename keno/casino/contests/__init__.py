"""A contest is free entry, some draws, points and a podium. Keno night and the daily draw are its kinds.

`joining`, `running` and `display` enter, draw, pay and show either, and `reminders` says whom to mention.
`planning` is the night's own, and `daily` the daily draw's. They may use `live`, `tickets`, `due` and `core`.
"""
