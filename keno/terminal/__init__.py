"""This package is the `keno` command. It may use all of `keno`, but never opens the bot's database."""
