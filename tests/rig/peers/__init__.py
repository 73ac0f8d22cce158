"""The bots that the benchmarks measure ours against. Each is a script, and runs when imported."""
