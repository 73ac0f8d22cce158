"""What the bot announces by itself, and the record of what admins did."""

import json
from collections.abc import Sequence
from typing import Any

from bot.layout import GOLD, Screen
from bot.screens.notes import note
from bot.screens.ranks import place
from bot.screens.records import catch
from bot.screens.settings import schedule, value
from bot.screens.words import where, who
from keno.casino.due import News
from keno.rules.house import House
from keno.store.rows import Action
from keno.wording.game import counted
from keno.wording.refusals import SETTINGS

_NAMED = 20


def story(news: News) -> Screen:
    if news.action:
        return note(action(news.action, news.house))
    if news.notice.kind == "season":
        return season(news.house, news.detail["season"], news.detail["winners"])
    return _jackpot(news.house, **news.detail)


def season(house: House, number: int, winners: Sequence[Sequence[Any]]) -> Screen:
    lines = [
        f"{place(n)} {who(player)} · {house.money(net, signed=True)}"
        for n, (player, net) in enumerate(winners, 1)
    ]
    return note(
        f"## 🏆 Season {number} is over",
        *(lines or ["Nobody finished with a profit over 20 rounds or more."]),
        f"Everyone starts again with {house.money(house.start)}.",
        colour=GOLD,
    )


def _jackpot(house: House, winners: list[list[Any]], share: int, ways: int) -> Screen:
    lines = [
        f"{who(player)} wins **{house.money(share)}** with {catch(*hit)}" for player, *hit in winners[:_NAMED]
    ]
    return note(
        "## 💰 This week's jackpot",
        *lines,
        f"{ways:,} tickets were equally lucky, and share it." if ways > 1 else None,
        colour=GOLD,
    )


def action(done: Action, house: House) -> str:
    detail, actor = json.loads(done.detail), who(done.actor)
    match done.kind:
        case "money" | "reset":
            verb = "reset" if done.kind == "reset" else "changed"
            span = f"from {house.money(detail['before'])} to {house.money(detail['after'])}"
            return f"{actor} {verb} the bankroll of {who(done.target)} {span}."
        case "reset_server":
            return f"{actor} reset every bankroll."
        case "import" | "export":
            return f"{actor} {done.kind}ed {counted(detail['rows'], 'bankroll')}."
        case "season":
            return f"{actor} ended season {detail['season']}."
        case "schedule":
            return f"{actor} set the draws in {where(detail['channel'])}: {schedule(detail['schedule'])}."
    changes = "; ".join(
        f"{SETTINGS[name]}: {value(house, name, new, most=3)}" for name, new in detail.items()
    )
    return f"{actor} changed settings. {changes}."
