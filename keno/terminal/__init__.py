"""The `keno` command."""
