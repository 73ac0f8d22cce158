"""The board, the live draw and the bankroll chart: values in, bytes out, from any thread."""
