"""The Discord side, and the `keno-bot` command."""
