"""Live draws, which a whole channel plays together, live here with their jackpot.

They may use the casino's `core`, `tickets` and `due`.
"""
