"""A contest is free entry, some draws, points and a podium. Keno night is one.

`joining`, `running` and `display` enter, draw, pay and show a contest once it is open. `planning` is the
night's own: its options, its schedule and what falls due. They may use `live`, `tickets`, `due` and `core`.
"""
