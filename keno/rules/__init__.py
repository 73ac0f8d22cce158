"""This package has the rules of the game, as values and functions. It reads no clock and no database."""
