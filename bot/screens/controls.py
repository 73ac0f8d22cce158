"""The ids of buttons, menus and forms. An id holds all that its handler needs, so it survives a restart.

Posted messages keep their ids for ever, so never rename a control. It may lose its last argument, or gain one
that has a default. Any other change of its arguments needs a new name.

`Control` has the ids that many screens share. A feature's own are in a `BaseControl` beside its screens.
"""

from enum import StrEnum, auto

from discord import ButtonStyle

from bot.screens.layout import Component, button, row
from keno.i18n import _


class BaseControl(StrEnum):
    def id(self, *arguments: object) -> str:
        return ":".join((self.value, *map(str, arguments)))


class Control(BaseControl):
    # A ticket
    NUMBERS = auto()
    TABLE = auto()
    QUICK = auto()
    CLEAR = auto()
    STAKE = auto()
    RESTAKE = auto()
    CANCEL = auto()
    PLAY = auto()
    BUY = auto()
    # A result
    AGAIN = auto()
    NEW = auto()
    CHANGE = auto()
    VERIFY = auto()
    # Help, odds, history and leaderboards
    START = auto()
    ODDS = auto()
    ODDS_TABLE = auto()
    HISTORY = auto()
    ROUND = auto()
    TOP = auto()
    TOP_BOARD = auto()
    # Daily money, breaks and a member's data
    DAILY = auto()
    BREAK = auto()
    EXPORT = auto()
    ASK_DELETE = auto()
    DELETE = auto()
    DISMISS = auto()
    # Live draws
    JOIN = auto()
    CHOOSE = auto()
    MINE = auto()
    SAME = auto()
    VERIFY_DRAW = auto()
    VERIFY_EARLIER = auto()
    # Admins
    SETTINGS = auto()
    SETTINGS_FORM = auto()
    SAVE_SETTINGS = auto()
    REOPEN_FORM = auto()
    REMOVE_SCHEDULE = auto()
    SWITCH = auto()
    ACTIONS = auto()
    CONFIRM_RESET = auto()
    CONFIRM_SEASON_END = auto()
    IMPORT = auto()
    IMPORT_COLUMN = auto()
    IMPORT_MODE = auto()
    # No screen shows these any more, but older messages do
    SETTINGS_SAVE = auto()
    RESET = auto()
    END_SEASON = auto()


def play_button() -> Component:
    # Translators: a button that opens a new ticket.
    return button(_("Play"), Control.START.id(), ButtonStyle.green)


def pager(
    back_id: str | None, next_id: str | None, labels: tuple[str, str] | None = None
) -> Component | None:
    """Two buttons that turn pages. One that has no id is disabled."""
    if not back_id and not next_id:
        return None
    # Translators: buttons that turn pages.
    back_label, next_label = labels or (_("Back"), _("Next"))
    return row(
        button(f"◀ {back_label}", back_id or "first", enabled=bool(back_id)),
        button(f"{next_label} ▶", next_id or "last", enabled=bool(next_id)),
    )
