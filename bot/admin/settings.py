"""The admins' panels of settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.core.layout import (
    BLUE,
    Component,
    Control,
    Screen,
    button,
    card,
    clipped,
    divider,
    menu,
    option,
    row,
    text,
)
from bot.core.notes import escape, mention_channel, mention_role
from bot.core.posts import describe_trouble
from bot.live.commands import format_bar
from keno.casino.admin.configuration import NO_GIFTS, SettingsOverview
from keno.casino.core.announcements import Refunded
from keno.i18n import N_, _, format_count, ngettext
from keno.locales import language_name
from keno.messages import format_schedule
from keno.parsing.zones import format_zone
from keno.rules.money import format_money
from keno.rules.settings import SETTINGS, GiftRule, Kind, ServerSettings

MOST_CHOICES = 25  # in one of Discord's menus
_MOST_TROUBLES = 8


@dataclass(frozen=True)
class Page:
    title: str
    settings: tuple[str, ...]  # a form holds five at most


PAGES = {  # the keys are in the ids of posted buttons
    "Money": Page(N_("Money"), ("start", "min_stake", "max_stake", "daily", "symbol")),
    "Tables": Page(N_("Tables"), ("tables", "default_table")),
    "Pace": Page(N_("Pace"), ("cooldown", "rounds_per_day", "zone")),
    "Channels": Page(N_("Channels"), ("channels", "log_channel", "language")),
    "Members": Page(N_("Members"), ("gift_rule", "required_role", "required_days")),
    "Join": Page(N_("Join"), ("join_table", "join_spots", "join_price")),
    "Jackpot": Page(N_("Jackpot"), ("jackpot_start", "jackpot_odds", "jackpot_time")),
}
LIVE_PAGES = ("Join", "Jackpot")  # on the panel of live draws
GIFT_RULES = {  # each one's name, and what it means
    NO_GIFTS: (N_("nothing"), N_("Gifts are off.")),
    GiftRule.PROFIT: (N_("profit"), N_("Prizes less stakes, so that free money can't be passed on.")),
    GiftRule.PRIZES: (N_("prizes"), N_("Every prize, whatever was staked to win it.")),
    GiftRule.ANYTHING: (N_("anything"), N_("The whole bankroll, which suits an imported economy.")),
}


def format_setting(name: str, value: Any, symbol: str) -> str:
    setting = SETTINGS[name]
    if not value and setting.when_empty:
        return _(setting.when_empty)
    match setting.kind:
        case Kind.SWITCH:
            return _("on") if value else _("off")
        case Kind.AMOUNT:
            return format_money(value, symbol)
        case Kind.COUNT:
            return format_count(value)
        case Kind.ODDS:
            return format_bar(value)
        case Kind.SYMBOL:  # which can hold no markup but a custom emoji
            return str(value)
        case Kind.LANGUAGE:
            return language_name(value)
        case Kind.ZONE:
            return escape(format_zone(value))
        case Kind.WEEKLY_TIME:
            return format_schedule(value)
        case Kind.GIFT_RULE:
            return _(GIFT_RULES[value][0])
        case Kind.CHANNEL:
            return mention_channel(value)
        case Kind.ROLE:
            return mention_role(value)
        case Kind.CHANNELS:
            return ", ".join(map(mention_channel, value))
        case Kind.TABLES:
            return ", ".join(map(escape, value))
    return escape(value)


def refund_line(refunded: Refunded, settings: ServerSettings) -> str:
    if not refunded.tickets:
        return ""
    return ngettext(
        "{count} unplayed live ticket was refunded, for {amount}.",
        "{count} unplayed live tickets were refunded, for {amount}.",
        refunded.tickets,
        amount=settings.format_money(refunded.amount),
    )


def chosen_value(settings: ServerSettings, name: str) -> Any:
    """A setting as admins see it: to them, the `gifts` switch is one of the gift rules."""
    return NO_GIFTS if name == "gift_rule" and not settings.gifts else getattr(settings, name)


def setting_lines(settings: ServerSettings, *names: str) -> list[str]:
    return [
        _(
            "{setting}: **{value}**",
            setting=_(SETTINGS[name].label),
            value=format_setting(name, chosen_value(settings, name), settings.symbol),
        )
        for name in names
    ]


def trouble_lines(shown: SettingsOverview) -> list[str]:
    latest = list(shown.troubles.items())[:_MOST_TROUBLES]
    return [describe_trouble(channel, stored) for channel, stored in latest]


def _form_buttons(pages: Iterable[str]) -> Component | None:
    return row(*(button(f"{_(PAGES[key].title)}…", Control.SETTINGS_FORM.id(key)) for key in pages))


def panel(shown: SettingsOverview, warning: str = "") -> Screen:
    settings = shown.settings
    pages = [key for key in PAGES if key not in LIVE_PAGES]
    groups = [text(*setting_lines(settings, *PAGES[key].settings)) for key in pages]
    public = N_("{setting}: turn off") if settings.public else N_("{setting}: turn on")
    return card(
        text("### " + _("Keno settings"), warning and f"⚠️ {warning}", *trouble_lines(shown)),
        *(part for group in groups for part in (group, divider())),
        text(*setting_lines(settings, "public")),
        _form_buttons(pages),
        row(
            button(
                _(public, setting=_(SETTINGS["public"].label)),
                Control.SWITCH.id("public", int(not settings.public)),
            ),
            button(_("Admin log"), Control.ACTIONS.id(0)),
        ),
        text(
            "-# " + _("Join and the jackpot are in `/keno-admin live`, and seasons in `/keno-admin season`.")
        ),
        colour=BLUE,
    )


def live_panel(shown: SettingsOverview, channel_names: Mapping[int, str]) -> Screen:
    """Its menu is the one way to remove the schedule of a deleted channel, which no option can name."""
    settings = shown.settings
    listed = list(shown.schedules.items())[:MOST_CHOICES]
    more = len(shown.schedules) - len(listed)
    schedules = [f"{mention_channel(channel)}: **{format_schedule(stored)}**" for channel, stored in listed]
    removable = [
        option(
            clipped(channel_names.get(channel) or _("A deleted or archived channel")),
            channel,
            format_schedule(stored),
        )
        for channel, stored in listed
    ]
    return card(
        text(
            "### " + _("Live draws"),
            *trouble_lines(shown),
            refund_line(shown.refunded, settings),
            *setting_lines(settings, "live", "lobby_seconds", "jackpot", "zone"),
            *(schedules or [_("No channel has a schedule, so a first ticket opens each draw.")]),
            ngettext("{count} more channel has a schedule.", "{count} more channels have a schedule.", more)
            if more
            else None,
            "-# " + _("Change these with this command's options, like schedule: `every 30 minutes`."),
        ),
        row(menu(Control.REMOVE_SCHEDULE.id(), _("Remove a schedule"), removable)) if removable else None,
        divider(),
        text(*setting_lines(settings, *PAGES["Join"].settings), _join_warning(shown)),
        *(
            [divider(), text(*setting_lines(settings, *PAGES["Jackpot"].settings))]
            if settings.jackpot
            else []
        ),
        _form_buttons(LIVE_PAGES if settings.jackpot else ["Join"]),
        colour=BLUE,
    )


def _join_warning(shown: SettingsOverview) -> str:
    table = shown.settings.join_table
    if not table or (table in shown.tables and shown.settings.allows_table(table)):
        return ""
    return "⚠️ " + _("That table is not allowed here, so Join uses the default table.")
