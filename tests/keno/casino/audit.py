"""What must be true of the books at every commit, worked out again from the rows.

It draws and scores by itself, from docs/fairness.md and the stored tables, so that a fault in the
game's own rules can't hide here.
"""

import hashlib
import hmac
import json
from collections import Counter, defaultdict
from datetime import UTC, datetime
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, count
from math import comb, floor

from keno.rules.contest import Contest, ContestTicket, Entrant
from keno.rules.records import Entry
from keno.rules.rewards import Badge
from keno.store import schema
from keno.store.rows import LiveDraw, PotEntry, RetiredSeed, RoundRow, Server, TicketRow, Wallet, columns

STANDARD = {"balls": 80, "drawn": 20}
SLOTS = [1] * 32 + [2] * 34 + [3] * 5 + [4] * 5 + [5] * 3 + [10]
HALVES = {
    "top": range(1, 41),
    "split": range(1, 41),
    "bottom": range(41, 81),
    "odd": range(1, 81, 2),
    "even": range(2, 81, 2),
}


async def rows(casino, kind, table, order="1, 2, 3"):
    return await casino.reader.all(kind, f"SELECT {columns(kind)} FROM {table} ORDER BY {order}")


async def everything(casino):
    """Every row of every table, to show that something changed nothing."""
    return {
        table: sorted(map(tuple, await casino.reader.run(f"SELECT * FROM {table}")), key=repr)
        for table in schema.table_columns()
    }


async def stored_tables(casino):
    found = await casino.reader.run("SELECT digest, content FROM paytables")
    return {digest: {"board": STANDARD} | json.loads(content) for digest, content in found}


def by_owner(found):
    owned = defaultdict(list)
    for row in found:
        owned[row.server, row.player].append(row)
    return owned


def total(entries, *reasons):
    return sum(entry.amount for entry in entries if entry.reason in reasons)


@cache
def drawn_from(server_seed, client_seed, nonce, balls=80, drawn=20):
    """The balls, and the wheel."""
    left, found = list(range(1, balls + 1)), []
    for block in count():
        digest = hmac.digest(server_seed.encode(), f"{client_seed}:{nonce}:{block}".encode(), "sha256")
        for at in range(0, 32, 4):
            size = len(left if len(found) < drawn else SLOTS)
            index, low = divmod(int.from_bytes(digest[at : at + 4]) * size, 2**32)
            if low < 2**32 % size:
                continue
            if len(found) == drawn:
                return " ".join(found), SLOTS[index]
            found.append(str(left.pop(index)))
    raise AssertionError


def balls_from(server_seed, client_seed, nonce):
    return drawn_from(server_seed, client_seed, nonce)[0]


@cache
def chance(spots, hits, balls=80, drawn=20):
    return Fraction(comb(spots, hits) * comb(balls - spots, drawn - hits), comb(balls, drawn))


def extras_of(row):
    return dict(part.partition("=")[::2] for part in row.extras.split(":") if part)


@cache
def _list_ways(groups, sizes):
    groups, sizes = [group.split() for group in groups.split("/")], set(map(int, sizes.split()))
    chosen = (each for taken in range(1, max(sizes) + 1) for each in combinations(groups, taken))
    ways = ({number for group in each for number in group} for each in chosen)
    played = [way for way in ways if len(way) in sizes]
    assert set(map(len, played)) == sizes
    return played


def ways_of(row):
    """The numbers of each way. A straight ticket is one way, and so is a side bet's half."""
    extras = extras_of(row)
    if "groups" in extras:
        assert sorted(extras["groups"].replace("/", " ").split()) == sorted(row.numbers.split())
        return _list_ways(extras["groups"], extras["ways"])
    return [set(map(str, HALVES[extras["side"]]) if "side" in extras else row.numbers.split())]


def pays_of(row, spots, tables):
    if side := extras_of(row).get("side"):
        assert (row.numbers, tables[row.paytable]["board"]) == ("", STANDARD)
        return {10: Fraction("4.7")} if side == "split" else dict.fromkeys(range(11, 21), Fraction("2.4"))
    return {int(hits): Fraction(pay) for hits, pay in tables[row.paytable]["pays"][str(spots)].items()}


def return_of(row, tables):
    """The wheel's mean is 2, and so is the multiplier's price."""
    sizes, board = Counter(map(len, ways_of(row))), tables[row.paytable]["board"]
    returned = sum(
        ways * pay * chance(spots, hits, **board)
        for spots, ways in sizes.items()
        for hits, pay in pays_of(row, spots, tables).items()
    )
    return returned / sizes.total()


def jackpot_share(row, tables):
    return floor(row.stake * 1000 * min(Fraction(2, 100), 1 - return_of(row, tables)))


def luck_of(row):
    """Of a straight ticket on the standard board."""
    spots = len(row.numbers.split())
    return row.hits and floor(10**6 / sum(chance(spots, hits) for hits in range(row.hits, spots + 1)))


def best_luck(rounds, tables):
    straight = (row for row in rounds if row.extras in ("", "multiplier") and len(row.numbers.split()) <= 10)
    return max((luck_of(row) for row in straight if tables[row.paytable]["board"] == STANDARD), default=0)


def check_score(row, balls, wheel, tables):
    ways, drawn, multiplied = ways_of(row), set(balls.split()), "multiplier" in extras_of(row)
    stake, left_over = divmod(row.stake, len(ways) * (2 if multiplied else 1))
    assert not left_over
    assert all(1 <= int(number) <= tables[row.paytable]["board"]["balls"] for number in row.numbers.split())
    assert row.hits == len(drawn.intersection(row.numbers.split() or ways[0]))
    pays = {spots: pays_of(row, spots, tables) for spots in set(map(len, ways))}
    prize = sum(floor(stake * pays[len(way)].get(len(way & drawn), 0)) for way in ways)
    assert row.prize == prize * (wheel if multiplied else 1)


async def check_books(casino):
    entries = by_owner(await rows(casino, Entry, "entries"))
    rounds = by_owner(await rows(casino, RoundRow, "rounds"))
    retired = by_owner(await rows(casino, RetiredSeed, "retired_seeds"))
    tickets = await rows(casino, TicketRow, "tickets", "1, 2, 3, 4")
    held, tables = by_owner(tickets), await stored_tables(casino)
    draws = {(d.server, d.channel, d.number): d for d in await rows(casino, LiveDraw, "draws")}
    wallets = {(wallet.server, wallet.player): wallet for wallet in await rows(casino, Wallet, "wallets")}
    assert set(entries) == set(wallets) >= {*rounds, *retired, *(key for key in held if key[1] is not None)}
    for owner, wallet in wallets.items():
        _check_ledger(wallet, entries[owner], rounds[owner])
        _check_totals(wallet, rounds[owner], tables)
        _check_rounds(wallet, rounds[owner], retired[owner], draws, tables)
        _check_tickets(entries[owner], rounds[owner], held[owner])
        _check_rewards(wallet, entries[owner], rounds[owner], tables)
    _check_draws(draws, tickets, tables)
    await _check_pots(casino, [played for own in rounds.values() for played in own], tables)
    await _check_contests(casino, wallets, entries, tables)


def _check_ledger(wallet, entries, rounds):
    assert [entry.number for entry in entries] == list(range(1, wallet.entries + 1))
    assert [entry.balance for entry in entries] == list(accumulate(entry.amount for entry in entries))
    assert wallet.bankroll == entries[-1].balance
    assert sum(entry.reason == "start" and entry.amount > 0 for entry in entries) <= 1 - wallet.start_owed
    _check_profit(wallet, entries)
    assert -total(entries, "stake") == sum(r.stake for r in rounds if r.channel is None)
    assert total(entries, "prize", "live_prize") == sum(r.prize for r in rounds)


def _check_profit(wallet, entries):
    profit = 0
    for entry in entries:
        if entry.reason in ("reset", "season"):
            profit = min(profit, 0)
        elif entry.reason == "gift":
            profit += min(entry.amount, 0)
        elif entry.reason in ("stake", "prize", "live_stake", "live_prize", "refund", "jackpot"):
            profit += entry.amount
    # A wallet that opens with no starting money may carry the losses of one that was deleted.
    opened_afresh = entries[0].reason == "start" and entries[0].amount
    assert wallet.profit == profit if opened_afresh else wallet.profit <= profit


def _check_totals(wallet, rounds, tables):
    assert [played.number for played in rounds] == list(range(1, wallet.rounds + 1))
    assert (wallet.staked, wallet.won) == (sum(r.stake for r in rounds), sum(r.prize for r in rounds))
    assert wallet.expected == sum(floor(r.stake * 1000 * return_of(r, tables)) for r in rounds)
    assert wallet.best_win == max((r.prize for r in rounds if r.prize > r.stake), default=0)
    assert wallet.luck == best_luck(rounds, tables)
    season = rounds[len(rounds) - wallet.season_rounds :]
    assert wallet.season_net == sum(r.prize - r.stake for r in season)
    week = rounds[len(rounds) - wallet.week_rounds :]
    assert wallet.week_net == sum(r.prize - r.stake for r in week)
    assert wallet.week_luck == best_luck(week, tables)
    assert wallet.giftable >= max(0, wallet.profit)


def _check_rounds(wallet, rounds, retired, draws, tables):
    seeds = [*((old.seed, old.client_seed) for old in retired), (wallet.seed, wallet.client_seed)]
    nonces = Counter()
    for played in rounds:
        if played.channel is None:
            assert (played.nonce, played.draw) == (nonces[played.seed_number], None)
            nonces[played.seed_number] += 1
            source = *seeds[played.seed_number], played.nonce
        else:
            assert (played.nonce, played.seed_number) == (None, None)
            its = draws[played.server, played.channel, played.draw]
            source = its.seed, its.client_seed, its.number
        balls, wheel = drawn_from(*source, **tables[played.paytable]["board"])
        assert played.balls == balls
        assert played.wheel == wheel or (played.wheel, played.extras) == (0, "")  # as format 1 left it
        check_score(played, balls, wheel, tables)
    assert (wallet.seed_number, wallet.nonce) == (len(retired), nonces[wallet.seed_number])


def _check_tickets(entries, rounds, tickets):
    """Each ticket that was paid for is waiting, or was played once, or was refunded once."""
    assert -total(entries, "live_stake", "refund") == sum(ticket.stake for ticket in tickets)
    played = sorted((t.round, t.channel, t.draw, t.stake, t.prize) for t in tickets if t.hits is not None)
    assert played == [(r.number, r.channel, r.draw, r.stake, r.prize) for r in rounds if r.channel]


def _check_rewards(wallet, entries, rounds, tables):
    bought = wallet.themes_bought.split()
    assert len(set(bought)) == len(bought) == sum(entry.reason == "theme" for entry in entries)
    assert wallet.theme in ("midnight", *bought)
    assert total(entries, "role", "role_refund") <= 0
    solid = [played for played in rounds if played.hits == len(played.numbers.split()) >= 5]
    earned = {
        Badge.FIRST_WIN: any(played.prize > played.stake for played in rounds),
        Badge.BIG_WIN: any(played.prize >= 20 * played.stake for played in rounds),
        Badge.SOLID_FIVE: best_luck(solid, tables) > 0,
        Badge.RARE_CATCH: best_luck(rounds, tables) >= 10_000 * 10**6,
        Badge.JACKPOT: total(entries, "jackpot") > 0,
        Badge.CROWN: wallet.crowns >= 1,
        Badge.TEN_CROWNS: wallet.crowns >= 10,
        Badge.NIGHT: wallet.nights_won >= 1,
    }
    assert {badge: bool(wallet.badges & badge) for badge in earned} == earned
    assert not wallet.badges_told & ~wallet.badges


def _check_draws(draws, tickets, tables):
    lines = defaultdict(str)
    for ticket in tickets:
        its = draws[key := (ticket.server, ticket.channel, ticket.draw)]
        lines[key] += f"{ticket.serial}:{ticket.numbers}:{ticket.stake}"
        lines[key] += f":{ticket.extras}\n" if ticket.extras else "\n"
        assert tables[ticket.paytable]["board"] == STANDARD
        assert (ticket.hits is None) == (its.state in ("committed", "open"))
        if ticket.hits is None:
            assert ticket.player is not None
            earlier = (d for other, d in draws.items() if other[:2] == key[:2] and d.number <= its.number)
            assert any(each.state == "open" for each in earlier), "no draw will lead to this ticket's"
        else:
            check_score(ticket, *drawn_from(its.seed, its.client_seed, its.number), tables)
    for key, each in draws.items():
        assert (each.state == "open") == (each.closes_at is not None)
        assert (each.state == "drawn") == bool(each.balls)
        if each.balls:
            assert each.client_seed == hashlib.sha256(lines[key].encode()).hexdigest()
            assert each.balls == balls_from(each.seed, each.client_seed, each.number)


async def _check_pots(casino, rounds, tables):
    pots = Counter()
    for played in rounds:
        assert played.added_to_pot in (0, jackpot_share(played, tables))
        pots[played.server] += played.added_to_pot
    for entry in await rows(casino, PotEntry, "pot_entries"):
        pots[entry.server] += entry.amount
    assert Counter({server.id: server.pot for server in await rows(casino, Server, "servers")}) == pots


async def _check_contests(casino, wallets, entries, tables):
    entrants, tickets, draws = defaultdict(dict), defaultdict(list), defaultdict(dict)
    for entrant in await rows(casino, Entrant, "contest_entrants"):
        entrants[entrant.server, entrant.contest][entrant.serial] = entrant
    for ticket in await rows(casino, ContestTicket, "contest_tickets", "1, 2, 3, 4"):
        tickets[ticket.server, ticket.contest].append(ticket)
    query = "SELECT server, contest, number, seed, balls FROM contest_draws WHERE balls <> ''"
    for server, contest, number, seed, balls in await casino.reader.run(query):
        played = (each for each in tickets[server, contest] if each.draw == number)
        lines = "".join(f"{each.serial}:{each.numbers}:100\n" for each in played)
        assert balls == balls_from(seed, hashlib.sha256(lines.encode()).hexdigest(), number)
        draws[server, contest][number] = balls.split()

    crowns, daily_prizes = defaultdict(list), Counter()
    for contest in await rows(casino, Contest, "contests"):
        key, winners = (contest.server, contest.number), set()
        if contest.state == "finished":
            staying = {serial for serial, each in entrants[key].items() if not each.withdrawn}
            if contest.kind == "day":
                winners = _winners_of_day(tickets[key], staying, draws[key][1])
            else:
                winners = _winners_of_night(
                    contest, tickets[key], staying, draws[key], tables[contest.paytable]["pays"]
                )
        for serial, entrant in entrants[key].items():
            owner, has_won = (contest.server, entrant.player), serial in winners
            assert entrant.won == has_won
            if contest.kind == "day":
                assert entrant.prize == (contest.pool // len(winners) if has_won else 0)
                daily_prizes[owner] += entrant.prize
            if has_won and not contest.by_first_rules:
                crowns[owner] += [contest.starts_at - 1] * (1 if contest.kind == "day" else 3)

    query = "SELECT server, max(at) FROM actions WHERE kind IN ('season', 'monthly_season') GROUP BY server"
    seasons_began = Counter(dict(map(tuple, await casino.reader.run(query))))
    for owner, wallet in wallets.items():
        assert total(entries[owner], "daily_prize") == daily_prizes[owner]
        _check_crowns(wallet, crowns[owner], seasons_began[wallet.server])


def _winners_of_day(tickets, staying, balls):
    """The most hits win, and of equals those whose last hit came first. It takes two entrants and a hit."""
    results = {}
    for ticket in tickets:
        turns = [turn for turn, ball in enumerate(balls) if ball in ticket.numbers.split()]
        assert (ticket.draw, len(set(ticket.numbers.split())), ticket.hits) == (1, 10, len(turns))
        if turns and ticket.serial in staying:
            results[ticket.serial] = len(turns), -turns[-1]
    return _best(results) if len(tickets) >= 2 else set()


def _winners_of_night(night, tickets, staying, balls, pays):
    points, played = Counter(), Counter(ticket.serial for ticket in tickets)
    for ticket in tickets:
        numbers = ticket.numbers.split()
        hits = len(set(numbers).intersection(balls[ticket.draw]))
        if ticket.serial in staying:
            points[ticket.serial] += floor(100 * Fraction(pays[str(len(numbers))].get(str(hits), 0)))
    if night.by_first_rules:
        return _best(points) if len(points) >= 3 else set()
    return _best(+points) if sum(2 * draws > night.drawn for draws in played.values()) >= 2 else set()


def _best(results):
    best = max(results.values(), default=None)
    return {serial for serial, result in results.items() if result == best}


def _check_crowns(wallet, won_at, season_began):
    """The rows say neither when a contest was paid nor in which time zone, so two totals have only bounds."""
    assert wallet.crowns == len(won_at)
    assert sum(moment >= season_began for moment in won_at) <= wallet.season_crowns <= len(won_at)
    months = [{_month_of(moment + hours * 3600) for hours in (-12, 14)} for moment in won_at]
    assert wallet.month >= max(map(min, months), default=0)
    assert months.count({wallet.month}) <= wallet.month_crowns <= sum(wallet.month in each for each in months)


def _month_of(moment):
    return datetime.fromtimestamp(moment, UTC).replace(day=1).toordinal()
