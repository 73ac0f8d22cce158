"""This package turns values into PNGs and GIFs, on any thread. It may use the rules and the messages."""
