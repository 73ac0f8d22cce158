"""An export is a copy of one player's records, written a page at a time however long they are.

Each kind of record has a function here that names its fields one by one, so no secret gets out by default.
"""

import csv
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any, TextIO, TypeVar

from keno.casino.contests import planning  # noqa: F401  # it declares the night's kinds of action
from keno.casino.core import Casino
from keno.casino.core.account import Config
from keno.casino.core.announcements import ACTIONS
from keno.casino.players.gifts import most_to_give
from keno.i18n import _
from keno.messages import WEEKDAYS
from keno.rules import ContestKind, Entry, Round, ServerSettings, SideBet, Wager, Ways, commitment
from keno.rules.board import STANDARD_BOARD, catch_with_luck, chance_at_least, parse_groups, parse_numbers
from keno.rules.calendar import EVERY_DAY, ClockSchedule, as_datetime
from keno.rules.contest import Entrant
from keno.rules.draw import LiveOrigin
from keno.rules.money import MILLICENTS_PER_CENT, plain_figure
from keno.rules.records import FOR_GOOD, AdminAction, SeasonPlace
from keno.rules.rewards import badges_in
from keno.rules.settings import SETTINGS, Kind
from keno.rules.wager import Bet
from keno.store import Sql, contests, ledger, live, people, rentals, servers
from keno.store.rows import Rental, RetiredSeed, Wallet

Row = TypeVar("Row")
Fields = dict[str, Any]

_PAGE = 500
_COLUMNS = ("server", "entry", "time_utc", "reason", "amount", "balance", "round", "other_player", "admin")
_NO_SERVER = "direct messages"


async def export(casino: Casino, player: int, folder: Path) -> list[Path]:
    """Writes a JSON file of everything, and a CSV file of the ledger. Neither has a seed in use."""
    whole, entries = folder / "keno-data.json", folder / "keno-ledger.csv"
    await casino.heartbeat.catch_up()  # since it gives the commitments in use
    async with casino.database.snapshot() as sql:
        held = await ledger.wallets_of(sql, player)
        with whole.open("w", encoding="utf-8") as file:
            await _write_json(sql, casino.config, player, held, file)
        with entries.open("w", encoding="utf-8", newline="") as file:
            await _write_csv(sql, held, file)
    return [whole, entries]


async def _write_json(sql: Sql, config: Config, player: int, held: list[Wallet], file: TextIO) -> None:
    found = await servers.find(sql, [wallet.server for wallet in held]) if held else {}
    limits = await people.limits_of(sql, config.player_hash(player))
    summary = {
        "player": str(player),
        "units": _("Amounts are in each server's currency, to two decimal places. Times are in UTC."),
        "break_ends": _time(limits.break_until),
        "data_last_deleted": _time(limits.deleted_at),
        "wallets": [_wallet(each, config.settings_of(found[each.server])) for each in held],
        "honours": [_season_place(each) for each in await people.season_places(sql, player)],
        "roles": [_rental(each) for each in await rentals.of_player(sql, player)],
        "nights": await _contests(sql, player, ContestKind.NIGHT),
        "daily_draws": await _contests(sql, player, ContestKind.DAY),
        "admin_actions": [_action(each) for each in await people.actions(sql, player)],
    }
    long_lists = {
        "entries": (_entry(row) async for row in _rows(sql, held, ledger.entries, "entries")),
        "rounds": (_round(row) async for row in _rows(sql, held, ledger.rounds, "rounds")),
        "revealed_seeds": (_seed(row) async for row in _rows(sql, held, ledger.retired_seeds, "seed_number")),
        "live_tickets": _live_tickets(sql, player),
    }
    # The object is left open, and the long lists are added to it with a record on each line.
    file.write(json.dumps(summary, indent=1, ensure_ascii=False).removesuffix("\n}"))
    for name, records in long_lists.items():
        file.write(f',\n "{name}": [')
        comma = ""
        async for record in records:
            file.write(f"{comma}\n  {json.dumps(record, ensure_ascii=False)}")
            comma = ","
        file.write("\n ]")
    file.write("\n}\n")


async def _write_csv(sql: Sql, held: list[Wallet], file: TextIO) -> None:
    writer = csv.DictWriter(file, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    async for entry in _rows(sql, held, ledger.entries, "entries"):
        # A spreadsheet would round a bare id to 15 digits, and not take a time with a T and a Z for a date.
        for_spreadsheets = {
            "server": f"id {entry.server}" if entry.server else _NO_SERVER,
            "other_player": entry.counterparty and f"id {entry.counterparty}",
            "admin": entry.actor and f"id {entry.actor}",
            "time_utc": f"{as_datetime(entry.at):%Y-%m-%d %H:%M:%S}",
        }
        writer.writerow(_entry(entry) | for_spreadsheets)


async def _rows(
    sql: Sql, held: list[Wallet], read: Callable[[Sql, int, int, int, int], Awaitable[list[Row]]], last: str
) -> AsyncIterator[Row]:
    """Yields each wallet's numbered rows. `last` names the wallet's field that has the highest number."""
    for wallet in held:
        for first in range(0, getattr(wallet, last) + 1, _PAGE):
            for row in await read(sql, wallet.server, wallet.player, first, first + _PAGE - 1):
                yield row


def _time(moment: int) -> str | None:
    return f"{as_datetime(moment):%Y-%m-%dT%H:%M:%SZ}" if moment else None


def _id(number: int | None) -> str | None:
    """Returns an id as text, since many JSON readers round numbers that long."""
    return str(number) if number else None


def _server(number: int) -> str:
    return _id(number) or _NO_SERVER


def _wallet(wallet: Wallet, settings: ServerSettings) -> Fields:
    last_ticket = {"time": _time(wallet.played_at), **_bet(wallet.last_bet, wallet.last_table)}
    return {
        "server": _server(wallet.server),
        "currency": settings.symbol,
        "bankroll": plain_figure(wallet.bankroll),
        "can_give": plain_figure(most_to_give(wallet, settings)),
        "rounds_played": wallet.rounds,
        "staked": plain_figure(wallet.staked),
        "won": plain_figure(wallet.won),
        "expected_to_win": plain_figure(wallet.expected // MILLICENTS_PER_CENT),
        "best_win": plain_figure(wallet.best_win),
        "luckiest_ticket": _luckiest_ticket(wallet.luck) if wallet.luck else None,
        "season_net": plain_figure(wallet.season_net),
        "season_rounds": wallet.season_rounds,
        "nights_won": wallet.nights_won,
        "crowns": wallet.crowns,
        "season_crowns": wallet.season_crowns,
        "badges": [badge.name.lower() for badge in badges_in(wallet.badges)],
        "theme": wallet.theme,
        "themes_bought": wallet.themes_bought.split(),
        "daily_numbers": parse_numbers(wallet.daily_numbers),
        "reminded_of_daily_draws": bool(wallet.daily_reminder),
        "reminded_of_nights": bool(wallet.night_reminder),
        "last_daily_claim": date.fromordinal(wallet.daily_day).isoformat() if wallet.daily_day else None,
        "daily_streak": wallet.streak,
        "chosen_pay_table": wallet.chosen_table or None,
        "saved_numbers": [_saved_set(*each) for each in wallet.saved_sets.items()],
        "last_ticket": last_ticket if wallet.last_table else None,
        "open_ticket": _open_ticket(json.loads(wallet.draft)) if wallet.draft else None,
        "seed_in_use": _seed_in_use(wallet),
    }


def _luckiest_ticket(luck: int) -> Fields:
    best = catch_with_luck(luck)
    odds = round(float(1 / chance_at_least(STANDARD_BOARD, best.spots, best.hits)), 1)
    return {"spots": best.spots, "hits": best.hits, "odds_one_in": odds}


def _saved_set(name: str, stored: str) -> Fields:
    groups = parse_groups(stored)
    return {"name": name, "groups": groups} if len(groups) > 1 else {"name": name, "numbers": groups[0]}


def _open_ticket(draft: Mapping[str, Any]) -> Fields:
    bet = Bet.from_stored(draft["numbers"], draft.get("extras", ""), stake=draft["stake"])
    return {
        "time": _time(draft["opened_at"]),
        **_bet(bet, draft["table"]),
        "rounds": draft["rounds"],
        "stop_on_win": draft["stop_on_win"],
        "live_channel": _id(draft["live_channel"]),
    }


def _seed_in_use(wallet: Wallet) -> Fields:
    """Returns only the commitments to the server seeds, since those are secret."""
    return {
        "seed": wallet.seed_number,
        "commitment": commitment(wallet.seed) if wallet.seed else None,
        "next_commitment": commitment(wallet.next_seed) if wallet.next_seed else None,
        "client_seed": wallet.client_seed or None,
        "next_nonce": wallet.nonce,
    }


def _entry(entry: Entry) -> Fields:
    return {
        "server": _server(entry.server),
        "entry": entry.number,
        "time": _time(entry.at),
        "reason": entry.reason,
        "amount": plain_figure(entry.amount),
        "balance": plain_figure(entry.balance),
        "round": entry.round,
        "other_player": _id(entry.counterparty),
        "admin": _id(entry.actor),
    }


def _wager(wager: Wager) -> Fields:
    board = {} if wager.table.board == STANDARD_BOARD else {"board": asdict(wager.table.board)}
    return _bet(wager, wager.table.name) | board


def _bet(bet: Bet, table: str) -> Fields:
    """Returns a bet whose stake is its whole cost, so that stakes add up to what the wallet has staked."""
    fields: Fields = {"stake": plain_figure(bet.total), "numbers": bet.numbers, "pay_table": table}
    match bet.selection:
        case Ways() as ways:
            fields["groups"] = ways.groups
            fields["ways"] = [{"spots": spots, "count": count} for spots, count in ways.counts.items()]
            fields["stake_on_each_way"] = plain_figure(bet.stake)
        case SideBet() as side_bet:
            fields["side_bet"] = side_bet
    if bet.multiplier:
        fields["multiplier"] = True
    return fields


def _round(played: Round) -> Fields:
    origin = played.draw.origin
    if isinstance(origin, LiveOrigin):
        source: Fields = {"live_channel": _id(origin.channel), "live_draw": origin.number}
    else:
        source = {"seed": origin.seed_number, "nonce": origin.nonce}
    return {
        "server": _server(played.server),
        "round": played.number,
        "time": _time(played.at),
        **_wager(played.wager),
        "drawn": played.draw.balls,
        **({"wheel": played.draw.wheel} if played.wager.multiplier else {}),
        "hits": played.outcome.hits,
        "prize": plain_figure(played.outcome.prize),
        **source,
    }


def _seed(seed: RetiredSeed) -> Fields:
    return {
        "server": _server(seed.server),
        "seed": seed.number,
        "server_seed": seed.seed,
        "commitment": commitment(seed.seed),
        "client_seed": seed.client_seed,
        "replaced_by_the_bot": _time(seed.replaced_at),
    }


async def _live_tickets(sql: Sql, player: int) -> AsyncIterator[Fields]:
    for ticket in await live.tickets_of_player(sql, player):
        yield {
            "server": _server(ticket.server),
            "live_channel": _id(ticket.channel),
            "live_draw": ticket.draw,
            "ticket": ticket.serial,
            **_wager(ticket.wager),
            "hits": ticket.outcome and ticket.outcome.hits,
            "prize": ticket.outcome and plain_figure(ticket.outcome.prize),
            "round": ticket.round,
        }


async def _contests(sql: Sql, player: int, kind: ContestKind) -> list[Fields]:
    return [await _contest(sql, each, kind) for each in await contests.entries_of(sql, player, kind)]


async def _contest(sql: Sql, entrant: Entrant, kind: ContestKind) -> Fields:
    return {
        "server": _server(entrant.server),
        kind: entrant.contest,
        "ticket": entrant.serial,
        "numbers": parse_numbers(entrant.numbers),
        "withdrawn": bool(entrant.withdrawn),
        "won": bool(entrant.won),
        "prize": plain_figure(entrant.prize),
        "draws": [
            {
                "draw": ticket.draw,
                "numbers": parse_numbers(ticket.numbers),
                "hits": ticket.hits,
                "points": plain_figure(ticket.score),
                "place": ticket.place,
            }
            for ticket in await contests.tickets_of(sql, entrant)
        ],
    }


def _rental(rental: Rental) -> Fields:
    return {
        "server": _server(rental.server),
        "role": _id(rental.role),
        "rented_until": "for good" if rental.ends_at == FOR_GOOD else _time(rental.ends_at),
        "as_champion": bool(rental.is_champion),
        "paid_and_waiting": plain_figure(rental.paid),
    }


def _season_place(winner: SeasonPlace) -> Fields:
    return {
        "server": _server(winner.server),
        "season": winner.season,
        "time": _time(winner.at),
        "place": winner.place,
        "net": plain_figure(winner.net),
        "crowns": winner.crowns,
    }


def _action(action: AdminAction) -> Fields:
    return {
        "server": _server(action.server),
        "time": _time(action.at),
        "action": action.kind,
        "admin": _id(action.actor),
        "player": _id(action.target),
        "currency": action.symbol,
        "details": _details(json.loads(action.detail), ACTIONS[action.kind].kinds),
    }


def _details(stored: Mapping[str, Any], kinds: Mapping[str, Kind]) -> Fields:
    kinds = {**{name: each.kind for name, each in SETTINGS.items()}, **kinds}
    return dict(_detail(name, kinds.get(name), value) for name, value in stored.items())


def _detail(name: str, kind: Kind | None, value: Any) -> tuple[str, Any]:
    """Returns the name and the value under which one detail of an action, or one setting, is exported."""
    match kind:
        case None if isinstance(value, dict):  # the settings that an action changed
            return name, _details(value, {})
        case Kind.AMOUNT:
            return f"bankroll_{name}" if name in ("before", "after") else name, plain_figure(value)
        case Kind.SCHEDULE:
            return name, _schedule(value)
        case Kind.CHANNEL | Kind.ROLE:
            return name, _id(value)
        case Kind.CHANNELS:
            return name, [_id(channel) for channel in value]
        case Kind.MOMENT:
            return name, _time(value)
    return {"cooldown": "cooldown_seconds", "rows": "bankrolls"}.get(name, name), value


def _schedule(stored: str) -> Fields | None:
    if not stored:
        return None
    if stored.isdecimal():
        return {"every_minutes": int(stored)}
    schedule = ClockSchedule.from_stored(stored)
    if schedule.weekdays == EVERY_DAY:
        return {"daily_at": stored}
    return {"at": f"{schedule.at:%H:%M}", "on": [WEEKDAYS[day] for day in sorted(schedule.weekdays)]}
