"""The rules of the game: pure functions and values, with no I/O."""
