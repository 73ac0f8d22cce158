"""A server's nights, as a player and an admin look them up."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens.layout import BLUE, Component, Screen, button, card, divider, row, text
from bot.screens.markup import mention_channel, timestamp
from bot.screens.night_parts import (
    NightControl,
    join_button,
    next_draw_line,
    podium_lines,
    remind_button,
    terms_line,
)
from bot.screens.notes import confirm, note
from bot.screens.settings import mention_role
from bot.screens.troubles import describe_trouble
from keno.casino.nights.display import Programme
from keno.i18n import _
from keno.messages.schedules import format_schedule
from keno.rules.night import Night, NightState


def for_player(programme: Programme) -> Screen:
    night = next(iter(programme.coming), None)
    return card(
        text(
            "### 🌙 " + _("Keno night"),
            *(
                [_when_line(night), terms_line(night, programme.settings)]
                if night
                else [_("No night is planned. An admin can start one with `/keno-admin night`.")]
            ),
        ),
        row(join_button(night) if night and night.state == NightState.OPEN else None, remind_button()),
        *_last_podium(programme),
        colour=BLUE,
    )


def for_admin(programme: Programme, warnings: Sequence[str], changed: Sequence[Night] = ()) -> Screen:
    on_now, skipped = programme.current, programme.skipped
    channels = {night.channel for night in programme.coming} | {
        last.night.channel for last in [programme.last] if last
    }
    nothing_planned = _("No night is planned. Try `/keno-admin night start:now`, or `start:Fridays at 8pm`.")
    return card(
        text(
            "### 🌙 " + _("Keno night"),
            *(_("Changed the night of {time}.", time=timestamp(night.starts_at, "F")) for night in changed),
            None if programme.coming else nothing_planned,
        ),
        *(part for night in programme.coming for part in (divider(), text(*_plan_lines(night, programme)))),
        text(
            *(f"⚠️ {warning}" for warning in warnings),
            *(describe_trouble(*each) for each in programme.troubles.items() if each[0] in channels),
            "-# "
            + _(
                "The night of {time} could not be held, and was skipped.",
                time=timestamp(skipped.starts_at, "f"),
            )
            if skipped
            else None,
        ),
        row(
            button(
                _("Call off this night"), NightControl.NIGHT_ASK_CALL_OFF.id(on_now.number), ButtonStyle.red
            )
        )
        if on_now and on_now.state == NightState.OPEN
        else None,
        *_last_podium(programme),
        colour=BLUE,
    )


def ask_to_call_off(night: int) -> Screen:
    question = _("Call off the night that is on? It will pay no prizes. Planned nights stay planned.")
    return confirm(_("Call it off"), NightControl.NIGHT_CALL_OFF.id(night), question)


def reminder_started() -> Screen:
    return card(
        text("🔔 " + _("I'll mention you whenever a Keno night is announced in this server.")),
        row(button(_("Stop reminding me"), NightControl.NIGHT_STOP_REMINDING.id())),
    )


def reminder_stopped() -> Screen:
    return note("🔕 " + _("I won't mention you when a Keno night is announced."))


def _when_line(night: Night) -> str:
    channel = mention_channel(night.channel)
    if night.state == NightState.PLANNED:
        return _(
            "**{time}**, {in_time}, in {channel}.",
            time=timestamp(night.starts_at, "F"),
            in_time=timestamp(night.starts_at),
            channel=channel,
        )
    progress = next_draw_line(night) if night.state == NightState.OPEN else _("The last draw is rolling.")
    return _("**On now** in {channel}.", channel=channel) + f"\n{progress}"


def _plan_lines(night: Night, programme: Programme) -> list[str]:
    lines = [_when_line(night), terms_line(night, programme.settings)]
    if night.schedule and night.state == NightState.PLANNED:
        schedule, zone = format_schedule(night.schedule), programme.settings.zone
        lines.append(_("It repeats {schedule}, in the time zone `{zone}`.", schedule=schedule, zone=zone))
    if night.role:
        lines.append(_("It pings {role}.", role=mention_role(night.role)))
    return lines


def _last_podium(programme: Programme) -> list[Component | None]:
    if not (last := programme.last):
        return []
    title = _("**The last podium**, {date}", date=timestamp(last.night.starts_at, "D"))
    return [divider(), text(title, *podium_lines(last))]
