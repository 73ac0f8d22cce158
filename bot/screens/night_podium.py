"""The last message of a night: its podium, and its last draw."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import partial
from itertools import groupby

from discord import ButtonStyle

from bot.screens.layout import (
    GOLD,
    Component,
    Screen,
    button,
    card,
    divider,
    menu,
    option,
    picture,
    row,
    text,
)
from bot.screens.markup import timestamp
from bot.screens.night_parts import (
    NightControl,
    draw_id,
    format_points,
    highlights,
    podium_lines,
    remind_button,
)
from bot.screens.scores import drawn_line
from keno.casino.nights.display import Scoreboard
from keno.i18n import _, ngettext
from keno.messages.schedules import MONTHS
from keno.pictures.podium import Step, podium
from keno.rules.calendar import day_of
from keno.rules.night import ATTENDANCE_PRIZE, FEWEST_FOR_POOL


def final_result(board: Scoreboard, names: Mapping[int, str]) -> Screen:
    night, draw = board.night, board.draws[board.after]
    day = date.fromordinal(day_of(night.starts_at, board.settings.zone))
    title = _("Keno night, {day} {month} {year}", day=day.day, month=_(MONTHS[day.month - 1]), year=day.year)
    return card(
        text("## 🏆 " + _("The night's podium")),
        picture("podium.png", _("The podium. The standings follow in text.")),
        text(*podium_lines(board), *_closing_lines(board)),
        divider(),
        text("**" + _("The last draw") + "**", *highlights(board), "-# " + drawn_line(draw.drawn_balls)),
        row(
            button(_("My ticket"), NightControl.NIGHT_MINE.id(night.number), ButtonStyle.blurple),
            remind_button(),
        ),
        _verify_menu(board),
        colour=GOLD,
        files={"podium.png": partial(podium, title, _steps(board, names))},
    )


def _closing_lines(board: Scoreboard) -> Iterator[str]:
    night = board.night
    if others := sum(bool(each.entrant.prize) for each in board.standings[len(board.podium) :]):
        prize = board.settings.format_money(ATTENDANCE_PRIZE)
        yield ngettext(
            "{count} other player gets {prize}.",
            "{count} other players get {prize} each.",
            others,
            prize=prize,
        )
    if night.pool and len(board.standings) < FEWEST_FOR_POOL:
        yield ngettext(
            "The pool takes {count} player, so it was not paid.",
            "The pool takes {count} players, so it was not paid.",
            FEWEST_FOR_POOL,
        )
    if night.drawn < night.draws:
        yield ngettext(
            "The night was cut short after {count} draw.",
            "The night was cut short after {count} draws.",
            night.drawn,
        )
    if board.next_night_at:
        yield _("The next night is {time}.", time=timestamp(board.next_night_at, "F"))


def _steps(board: Scoreboard, names: Mapping[int, str]) -> list[Step]:
    steps = []
    for place, group in groupby(board.podium, lambda standing: standing.ticket.place):
        tied = list(group)
        least = min(each.entrant.prize for each in tied)
        steps.append(
            Step(
                place=place,
                names=[names.get(each.entrant.player or 0, "") for each in tied],
                score=format_points(tied[0].ticket.total),
                prize=board.settings.format_money(least) if least else "",
            )
        )
    return steps


def _verify_menu(board: Scoreboard) -> Component | None:
    options = [option(_("Draw {draw}", draw=number), number) for number in range(1, board.after + 1)]
    return row(
        menu(NightControl.NIGHT_VERIFY.id(*draw_id(board.draws[board.after])), _("Verify a draw"), options)
    )
