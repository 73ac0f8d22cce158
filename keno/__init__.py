"""This package is the game of Keno. It knows nothing of Discord, and never imports `bot`."""

from dataclasses import dataclass
from typing import dataclass_transform


def installed_version() -> str:
    from importlib.metadata import version  # slow to import

    return version("discord-keno-bot")


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Value:
    """A subclass is a frozen dataclass, whose fields are given by name."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)
