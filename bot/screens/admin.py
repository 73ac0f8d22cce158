"""What admins see when they change bankrolls or end a season."""

from collections.abc import Sequence
from itertools import accumulate

from discord import ButtonStyle

from bot.screens import news
from bot.screens.controls import Control, pager
from bot.screens.layout import BLUE, GREEN, Screen, button, card, length, row, text
from bot.screens.markup import caution_lines, mention_player, timestamp
from bot.screens.notes import confirm, note
from bot.screens.settings import mention_role, refund_line
from keno.casino.admin.bankrolls import Adjustment, AdminLog, ServerReset
from keno.casino.admin.configuration import SettingsOverview
from keno.i18n import _
from keno.refusals import Refused
from keno.rules.money import Money
from keno.rules.server_settings import ServerSettings

_PAGE_LENGTH = 3_000  # characters of the log, which leaves room for mentions to become names


def adjusted(done: Adjustment) -> Screen:
    money = done.settings.format_money
    sentence = _(
        "{player} now has **{after}**. They had {before}.",
        player=mention_player(done.player),
        after=money(done.after),
        before=money(done.before),
    )
    return note(sentence, refund_line(done.refunded, done.settings), colour=GREEN)


def added_to_jackpot(pot: Money) -> Screen:
    return note(_("The jackpot is now **{pot}**.", pot=pot), colour=GREEN)


def confirm_reset(
    settings: ServerSettings, *, player: int, key: str, now: int, outdated: Refused | None
) -> Screen:
    """Of one player, or of everyone if `player` is 0. `outdated` is why the admin is being asked again."""
    start = settings.format_money(settings.start)
    if player:
        label = _("Reset this player")
        question = _("Reset {player} to {start}?", player=mention_player(player), start=start)
        effects = _(
            "Their unplayed live tickets are refunded first, "
            "and their net winnings for the season start again. History stays."
        )
    else:
        label = _("Reset the whole server")
        question = _("Reset every bankroll to {start}?", start=start)
        effects = _(
            "Unplayed live tickets are refunded first, "
            "and the season's net winnings start again, as does the jackpot. History stays."
        )
    return confirm(
        label,
        Control.CONFIRM_RESET.id(player, key, now, settings.checksum()),
        caution_lines(outdated.reasons) if outdated else None,
        f"### {question}",
        effects,
    )


def server_reset(done: ServerReset) -> Screen:
    settings = done.settings
    return note(
        _("Every bankroll is back at {start}.", start=settings.format_money(settings.start)),
        refund_line(done.refunded, settings),
        colour=GREEN,
    )


def confirm_season_end(
    shown: SettingsOverview,
    *,
    new_role: int,
    now: int,
    outdated: Refused | None,
    why_not_posted: Sequence[str],
    why_not_given: str,
) -> Screen:
    """With `new_role` 0, the champion's role stays as it is."""
    settings = shown.settings
    role = new_role or settings.champion_role
    return confirm(
        _("End season {season}", season=shown.season),
        Control.CONFIRM_SEASON_END.id(shown.season, new_role, now, settings.checksum()),
        caution_lines(outdated.reasons) if outdated else None,
        "### " + _("End season {season} now?", season=shown.season),
        _(
            "The top three members by net winnings enter the hall of fame. Unplayed live tickets are "
            "refunded, the jackpot starts again, and every bankroll returns to {start}.",
            start=settings.format_money(settings.start),
        ),
        None if why_not_posted else _("The winners are announced in this channel."),
        _("The champion gets the role {role}.", role=mention_role(role))
        if role and not why_not_given
        else None,
        *(f"⚠️ {warning}" for warning in (*why_not_posted, why_not_given) if warning),
    )


def admin_log(log: AdminLog) -> Screen:
    """An action is never cut, so a page holds as many as fit."""
    lines = [f"{timestamp(action.at)} {news.describe_action(action)}" for action in log.actions]
    shown = lines[: max(1, sum(end <= _PAGE_LENGTH for end in accumulate(map(length, lines))))]
    has_older = log.has_older or len(shown) < len(lines)
    return card(
        text("### " + _("Admin log"), *(shown or [_("No admin has changed anything yet.")])),
        pager(
            Control.ACTIONS.id(0) if log.skipped else None,
            Control.ACTIONS.id(log.skipped + len(shown)) if has_older else None,
            (_("Latest"), _("Older")),
        ),
        row(button(_("Settings"), Control.SETTINGS.id(), ButtonStyle.blurple)),
        colour=BLUE,
    )
