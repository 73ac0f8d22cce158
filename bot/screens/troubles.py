"""Why the bot last failed to post in a channel. It is stored as a code, and worded for the admins' panel."""

from enum import StrEnum, auto

from bot import permissions
from bot.screens.markup import mention_channel
from keno.i18n import N_, _, join_and


class Trouble(StrEnum):
    """The values are stored, so they never change."""

    MISSING_PERMISSIONS = auto()  # with keys of `permissions.NAMES`
    FORBIDDEN = auto()
    CHANNEL_GONE = auto()
    REJECTED = auto()  # with Discord's error code
    UNREACHABLE = auto()
    BOT_ERROR = auto()
    ROLE_FORBIDDEN = auto()
    ROLE_GONE = auto()

    def stored(self, *values: object) -> str:
        return ":".join((self.value, *map(str, values)))


_SENTENCES: dict[str, str] = {
    Trouble.MISSING_PERMISSIONS: N_("Last time, the bot was missing {permissions}."),
    Trouble.FORBIDDEN: N_("Last time, the bot was missing View Channel, Send Messages or Attach Files."),
    Trouble.CHANNEL_GONE: N_("Last time, the channel was gone."),
    Trouble.REJECTED: N_("Last time, Discord refused a message, with code {code}."),
    Trouble.UNREACHABLE: N_("Last time, Discord could not be reached."),
    Trouble.BOT_ERROR: N_("Last time, the bot met an error, which is in its host's log."),
    Trouble.ROLE_FORBIDDEN: N_(
        "Last time, the bot could not move the champion's role. "
        "It needs Manage Roles, and a role of its own above that one."
    ),
    Trouble.ROLE_GONE: N_("Last time, the champion's role had been deleted."),
}


def describe_trouble(channel: int, stored: str) -> str:
    """A line for the panel. `channel` is 0 for a trouble with the champion's role."""
    code, *values = stored.split(":")
    sentence = _SENTENCES.get(code, N_("Last time, the bot could not post."))  # a later version's code
    if code == Trouble.MISSING_PERMISSIONS:
        sentence = _(sentence, permissions=join_and([_(permissions.NAMES[name]) for name in values]))
    else:
        sentence = _(sentence, code="".join(values))
    return f"⚠️ {mention_channel(channel)}: {sentence}" if channel else f"⚠️ {sentence}"
