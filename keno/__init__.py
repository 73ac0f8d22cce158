"""This package is the game of Keno. It knows nothing of Discord, and never imports `bot`."""


def installed_version() -> str:
    from importlib.metadata import version  # slow to import

    return version("discord-keno-bot")
