"""Any run of requests, repeats, restarts and waits leaves the books whole."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import hypothesis
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from keno.casino import due
from keno.casino.admin import bankrolls, configuration, imports, seasons
from keno.casino.contests import daily, display, joining, planning
from keno.casino.contests.planning import NightInput
from keno.casino.core.casino import Casino
from keno.casino.instant import play
from keno.casino.instant.play import Receipt
from keno.casino.live import sales
from keno.casino.live.sales import LiveReceipt
from keno.casino.players import gifts, privacy, proofs
from keno.casino.shop import roles
from keno.casino.shop import sales as shop
from keno.casino.shop.roles import Found
from keno.casino.shop.sales import Listing
from keno.casino.tickets.open_tickets import OpenTicket
from keno.casino.tickets.typed import BetInput
from keno.maintenance.audit import audit_database
from keno.refusals import Refused
from keno.rules.calendar import DAY, HOUR
from keno.rules.contest import Contest, ContestTicket, Entrant
from keno.rules.money import MILLICENTS_PER_CENT
from keno.rules.records import FOR_GOOD, Entry
from keno.rules.rewards import Theme, price_of
from keno.rules.settings import ServerSettings
from keno.rules.wager import SideBet
from keno.store import live
from keno.store.rows import PotEntry, Rental, RoundRow, Server, TicketRow
from tests.keno.casino.audit import (
    best_luck,
    by_owner,
    check_books,
    everything,
    extras_of,
    jackpot_share,
    luck_of,
    rows,
    stored_tables,
    total,
)
from tests.keno.casino.callers import (
    ANN,
    BOB,
    BOSS,
    CAT,
    CHANNEL,
    OTHER_CHANNEL,
    OTHER_SERVER,
    SERVER,
    caller,
    kinds_of,
)
from tests.keno.casino.kinds import KINDS
from tests.keno.casino.luck import numbers_for
from tests.keno.conftest import TABLES, Clock, connect, fixed_seeds, fresh_location

pytestmark = pytest.mark.database
players = st.sampled_from([ANN, BOB])
servers = st.sampled_from([SERVER, SERVER, SERVER, OTHER_SERVER])
channels = st.sampled_from([CHANNEL, CHANNEL, OTHER_CHANNEL])
callers = st.tuples(players, servers, channels).map(lambda where: caller(*where))
bosses = servers.map(lambda server: caller(BOSS, server))
amounts = st.sampled_from(["1", "2.37", "10", "half", "all", "500"])
numbers = st.sampled_from(["7", "1 2", "1-7", "71-80", "same"])
tables = st.sampled_from([None, "party", "classic", "forty-low"])
kinds = st.sampled_from(KINDS)
ANSWERS = "done", "refused", "done unheard", "timed out", "killed"  # to a call that gives or takes a role
JACKPOT_ODDS = 4
ROLE = 77  # which is for rent, and may also be the champion's
CHANGES = [
    *(
        {name: on}
        for name in ("live", "jackpot", "monthly_seasons", "daily_draw", "shop")
        for on in (True, False)
    ),
    *({"start": "40"}, {"min_stake": "2"}, {"zone": "Tokyo"}, {"zone": "New York"}, {"rounds_per_day": "12"}),
    *({"tables": ("classic",)}, {"default_table": "forty-high"}, {"log_channel": CHANNEL}),
    *({"champion_role": ROLE}, {"champion_role": None}),
    *({"jackpot_start": "0"}, {"jackpot_start": "77"}, {"jackpot_time": "Thursday 09:00"}),
]


class Books(RuleBasedStateMachine):
    """Beside the books, it keeps its own count of the tickets that were sold and of each pot.

    The jackpot takes a ticket of 1 in 4, so that some weeks pay and others roll over.
    """

    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.run, self.clock, self.seeds = self.runner.run, Clock(), fixed_seeds()
        folder = Path(self.stack.enter_context(TemporaryDirectory()))
        self.location = self.run(self.stack.enter_async_context(fresh_location(folder)))
        self.casino = self.run(self.open())
        self.kinds_played = set()  # with whether it was live
        self.endings = set()  # of contests: the kind, the state and whether it was won
        self.done, self.receipts, self.tickets = [], [], []
        self.role_holders, self.roles_kept = (
            set(),
            Counter(),
        )  # as Discord has them, and how many were paid for
        self.seen, self.waiting, self.pots = set(), {}, Counter()
        self.best_luck, self.house_starts, self.ended_contests = Counter(), Counter(), {}

    async def open(self):
        return await Casino.open(
            await connect(self.location),
            TABLES,
            seeds=self.seeds,
            clock=self.clock,
            defaults=ServerSettings(jackpot_odds=JACKPOT_ODDS),
        )

    def teardown(self):
        self.run(self.casino.close())
        self.run(self.stack.aclose())
        self.runner.close()

    def ask(self, action, request, *given, **named):
        try:
            outcome = self.run(action(self.casino, request, *given, **named))
        except Refused as refused:
            assert kinds_of(refused.reasons)
            return None
        if isinstance(outcome, OpenTicket):
            self.tickets.append((request, outcome))
            return outcome
        self.done.append(lambda: action(self.casino, request, *given, **named))
        if isinstance(outcome, Receipt):
            self.receipts.append((request, outcome))
        if isinstance(outcome, LiveReceipt):
            for sold in outcome.tickets:
                for number in sold.draws:
                    key = request.server, request.channel, number, sold.serial
                    self.waiting[key] = request.player, sold.wager.total
        return outcome

    def call_off(self, server=None, player=None):
        """Expects a refund of exactly these tickets."""
        for key, (owner, _) in list(self.waiting.items()):
            if server in (None, key[0]) and player in (None, owner):
                del self.waiting[key]

    @rule(
        at=callers,
        amount=amounts,
        picks=st.none() | numbers,
        table=tables,
        rounds=st.sampled_from([1, 1, 21]),
    )
    def bet(self, at, amount, picks, table, rounds):
        self.ask(play.bet, at, BetInput(amount=amount, numbers=picks, table=table, rounds=rounds))

    @rule(at=callers, kind=kinds, live=st.booleans(), rounds=st.integers(1, 3), table=tables)
    def bet_with_extras(self, at, kind, live, rounds, table):
        """A way ticket opens first, so it is pressed."""
        typed = replace(kind, rounds=rounds, table=kind.table or table)
        if isinstance(self.ask(sales.buy if live else play.bet, at, typed), OpenTicket):
            self.press(0)

    @rule(at=callers, side_bet=st.sampled_from(SideBet), price=st.sampled_from([1_00, 2_00]))
    def buy_a_side_bet_in_the_lobby(self, at, side_bet, price):
        self.ask(sales.buy_side_bet, at, 0, side_bet, price)

    @rule(at=callers, hits=st.integers(4, 7))
    def win(self, at, hits):
        if (
            self.ask(play.bet, at, BetInput(amount="2", numbers=self.run(numbers_for(self.casino, at, hits))))
            and self.done
        ):
            self.repeat(0)

    @rule(at=callers, picks=numbers)
    def pick(self, at, picks):
        self.ask(play.pick, at, picks)

    @precondition(lambda self: self.tickets)
    @rule(back=st.integers(0, 2))
    def press(self, back):
        at, ticket = self.tickets[-1 - back % len(self.tickets)]
        at, draft = caller(at.player, at.server, at.channel), ticket.draft
        if draft.live_channel:
            self.ask(sales.press_buy, at, draft.id, draft.revision, ticket.draw)
        else:
            self.ask(play.press_play, at, draft.id, draft.revision)

    @precondition(lambda self: self.receipts)
    @rule(player=players, back=st.integers(0, 2))
    def again(self, player, back):
        at, receipt = self.receipts[-1 - back % len(self.receipts)]
        self.ask(play.again, caller(player, at.server), at.player, receipt.key, new_numbers=False)

    @precondition(lambda self: self.done)
    @rule(back=st.integers(0, 5))
    def repeat(self, back):
        async def money():
            found = await everything(self.casino)
            return [
                found[table] for table in ("entries", "rounds", "tickets", "servers", "actions", "contests")
            ]

        async def deliver_twice():
            before, request = await money(), self.done[-1 - back % len(self.done)]
            for outcome in await asyncio.gather(request(), request(), return_exceptions=True):
                assert isinstance(outcome, Refused) or not isinstance(outcome, Exception)
            assert await money() == before

        self.run(deliver_twice())

    @rule(
        at=callers,
        amount=amounts,
        picks=st.sampled_from(["7", "1 2", None]),
        table=tables,
        draws=st.integers(1, 3),
    )
    def buy(self, at, amount, picks, table, draws):
        self.ask(sales.buy, at, BetInput(amount=amount, numbers=picks, table=table, rounds=draws))

    @rule(player=players, channel=channels, live=st.booleans())
    def play_every_kind(self, player, channel, live):
        for kind in KINDS:
            self.bet_with_extras(caller(player, SERVER, channel), kind, live, 1, "party")
        self.wait(60, True)

    @rule(player=players, channel=channels, seconds=st.sampled_from([60, 7 * DAY]))
    def cover_the_board(self, player, channel, seconds):
        """Enough small tickets that some enter the jackpot."""
        for picks in ("1", "2 3", "4 5", "6 7"):
            self.ask(
                sales.buy,
                caller(player, SERVER, channel),
                BetInput(amount="2", numbers=picks, table="party", rounds=2),
            )
        self.wait(seconds, True)

    @rule(seconds=st.sampled_from([30, 60, 301, 13 * HOUR, 7 * DAY, 31 * DAY]), awake=st.booleans())
    def wait(self, seconds, awake):
        self.clock.advance(seconds)
        if not awake:
            return
        for server in (SERVER, OTHER_SERVER):
            before = self.run(configuration.read(self.casino, server)).season
            self.run(due.settle(self.casino, server.__eq__))
            if self.run(configuration.read(self.casino, server)).season != before:
                self.start_over(server)
        self.run(due.forget_the_expired(self.casino))
        for left in self.run(live.draws_due(self.casino.reader, "closes_at", self.clock.now)):
            assert not self.run(live.any_in_draw(self.casino.reader, left))  # a season's end just emptied it

    @rule(
        boss=bosses,
        start=st.sampled_from(["now", "daily 13:00", "friday 20:00", "off"]),
        draws=st.integers(1, 3),
    )
    def plan_a_night(self, boss, start, draws):
        self.ask(planning.plan, boss, NightInput(start=start, draws=draws, prize="100.01"))

    @rule(at=callers, spots=st.sampled_from([None, 1, 10]))
    def enter_a_night(self, at, spots):
        night = self.run(display.current(self.casino, at.server))
        if night and self.ask(joining.quick_pick, at, night.number, spots):
            self.done.pop()  # a second press is meant to pick again

    @initialize(played=st.integers(1, 2), alone=st.booleans())
    def begin_with_a_night(self, played, alone):
        self.gather_for_a_night(2, played, called_off=False, alone=alone)

    @rule(draws=st.integers(1, 3), played=st.integers(0, 3), called_off=st.sampled_from([False, False, True]))
    def gather_for_a_night(self, draws, played, called_off, alone=False):
        """Enough entrants for the pool to be paid."""
        self.plan_a_night(caller(BOSS), "now", draws)
        for player in [ANN] if alone else [ANN, BOB, CAT, BOSS]:
            self.enter_a_night(caller(player), 1)
        for _ in range(played):
            self.wait(80, True)
            self.the_books_are_whole()
        if called_off and (night := self.run(display.current(self.casino, SERVER))):
            self.ask(planning.call_off, caller(BOSS), night.number)

    @rule(
        claiming=st.lists(st.sampled_from([ANN, BOB, CAT]), min_size=1, unique=True),
        server=servers,
        seconds=st.sampled_from([0, DAY, DAY, 9 * DAY]),
    )
    def gather_for_a_day(self, claiming, server, seconds):
        for player in claiming:
            self.ask(gifts.claim_daily, caller(player, server))
        self.wait(seconds, True)

    @rule(at=callers, picks=st.sampled_from(["1-10", "71-80", "7"]))
    def pick_for_the_day(self, at, picks):
        with suppress(Refused):
            self.run(daily.pick(self.casino, at, picks))

    @rule(boss=bosses)
    def add_to_the_jackpot(self, boss):
        if self.ask(bankrolls.add_to_jackpot, boss, "12.34"):
            self.pots[boss.server] += 12_34 * MILLICENTS_PER_CENT

    @rule(at=callers, theme=st.sampled_from(["midnight", "felt", "ocean"]))
    def buy_a_theme(self, at, theme):
        price = price_of(Theme(theme), self.run(self.casino.settings(at.server)))
        self.ask(bankrolls.adjust, caller(BOSS, at.server), at, "add", "150")
        done = len(self.done)
        self.ask(shop.use_theme, at, Theme(theme), price)
        if len(self.done) > done:
            self.repeat(0)

    @rule(at=callers, days=st.sampled_from([1, 1, 0]), answers=st.lists(st.sampled_from(ANSWERS), max_size=3))
    def rent_a_role(self, at, days, answers):
        self.ask(shop.list_role, caller(BOSS, at.server), ROLE, "3", days)
        holds = (at.server, at.player) in self.role_holders
        self.ask(shop.rent, replace(at, roles=(ROLE,) * holds), Listing(ROLE, 3_00, days))
        for answer in answers:
            self.discord_answers(answer, 60)

    @rule(answer=st.sampled_from(ANSWERS), seconds=st.sampled_from([60, 2 * DAY]))
    def discord_answers(self, answer, seconds):
        """Acts as the front end does, for each rental that is due."""
        self.wait(seconds, True)
        for rental in self.run(roles.due(self.casino)):
            owner, is_wanted = (rental.server, rental.player), rental.is_wanted(self.clock.now)
            if (owner in self.role_holders) != is_wanted:
                if is_wanted:
                    assert self.run(roles.about_to_give(self.casino, rental))
                if answer in ("done", "done unheard", "killed"):
                    self.role_holders ^= {owner}
            found = Found.HAS_IT if owner in self.role_holders else Found.LACKS_IT
            if answer != "killed":
                is_heard = answer in ("done", "refused")
                self.run(roles.record(self.casino, rental, is_wanted, found if is_heard else Found.NO_ANSWER))
                self.roles_kept[owner] += bool(is_heard and rental.paid and found is Found.HAS_IT)

    async def check_roles(self):
        """Each purchase is waiting, gave its role or came back. A role that is held will be taken back."""
        rentals = {(each.server, each.player): each for each in await rows(self.casino, Rental, "rentals")}
        for owner, entries in by_owner(await rows(self.casino, Entry, "entries")).items():
            waiting = rentals[owner].paid if owner in rentals else 0
            assert -total(entries, "role", "role_refund") == waiting + 3_00 * self.roles_kept[owner]
        for owner in self.role_holders:
            rental = rentals[owner]
            assert rental.is_given
            assert rental.due_at is not None or rental.is_champion or rental.ends_at == FOR_GOOD

    def start_over(self, server):
        self.run(self.follow())
        self.call_off(server)
        self.pots[server] = 0

    @rule()
    def restart(self):
        self.run(self.casino.close())
        self.casino = self.run(self.open())

    @rule(at=callers, amount=amounts)
    def claim_and_give(self, at, amount):
        self.ask(gifts.claim_daily, at)
        self.win(caller(at.player, at.server), 5)
        self.ask(gifts.give, caller(at.player, at.server), ANN + BOB - at.player, amount)

    @rule(at=callers)
    def reveal(self, at):
        self.ask(proofs.commitments, at, "lucky")
        if proof := self.ask(proofs.verify_round, at, at.player):
            assert proof.matches_record
            self.done.pop()

    @rule(boss=bosses, player=players, how=st.sampled_from(["add", "remove", "set"]), imported=st.booleans())
    def change_money(self, boss, player, how, imported):
        if imported:
            preview = self.run(imports.preview_import(self.casino, boss, f"{player},77.70".encode()))
            self.ask(imports.apply_import, caller(BOSS, boss.server), preview.key)
        else:
            self.ask(bankrolls.adjust, boss, boss.with_player(player), how, "60")

    @rule(boss=bosses, changes=st.sampled_from(CHANGES))
    def change_a_setting(self, boss, changes):
        if self.ask(configuration.change, boss, changes) and changes == {"live": False}:
            self.call_off(boss.server)

    @rule(at=callers, how=st.sampled_from(["off", "player", "server", "season", "break", "delete"]))
    def leave_the_tables(self, at, how):
        boss = caller(BOSS, at.server)
        self.buy(at, "2", "7", None, 2)
        match how:
            case "off":
                self.change_a_setting(boss, {"live": False})
                self.change_a_setting(caller(BOSS, at.server), {"live": True})
            case "player":
                if self.ask(bankrolls.reset_player, boss, at.player):  # which waits for a rolling draw
                    self.call_off(at.server, at.player)
            case "server":
                if self.ask(bankrolls.reset_server, boss):
                    self.start_over(at.server)
            case "season":
                season = self.run(configuration.read(self.casino, at.server)).season
                if self.ask(seasons.end_now, boss, season):
                    self.start_over(at.server)
            case "break":
                self.run(privacy.take_break(self.casino, at.player, "day"))
                self.call_off(player=at.player)
            case "delete":
                self.clock.advance(1)
                self.run(privacy.delete(self.casino, at.player, self.clock.now))
                self.call_off(player=at.player)
                self.done.clear()  # their request keys went with them
                for server in SERVER, OTHER_SERVER:
                    self.roles_kept[server, at.player] = 0
                self.seen = {row for row in self.seen if row[2] != at.player}

    def unseen(self, found):
        new = [row for row in found if (type(row), *row[:3]) not in self.seen]
        self.seen |= {(type(row), *row[:3]) for row in new}
        return new

    async def follow(self):
        """Counts the rounds and jackpots that are new. A ticket that is drawn must have been waiting."""
        played_on = await stored_tables(self.casino)
        drawn = {(t.server, t.player, t.round): t for t in await rows(self.casino, TicketRow, "tickets")}
        for played in self.unseen(await rows(self.casino, RoundRow, "rounds")):
            if (await self.casino.settings(played.server)).jackpot:
                self.pots[played.server] += jackpot_share(played, played_on)
            kinds = [*extras_of(played), played_on[played.paytable]["board"]["balls"]]
            self.kinds_played |= {(kind, bool(played.channel)) for kind in kinds}
            if played.channel:
                assert self.waiting.pop(drawn[played[:3]][:4]) == (played.player, played.stake)
                self.best_luck[played[:2]] = max(self.best_luck[played[:2]], best_luck([played], played_on))
        await self.follow_contests()
        entries = self.unseen(await rows(self.casino, Entry, "entries"))
        assert total(entries, "gift") == 0
        for entry in entries:
            if entry.reason == "jackpot":
                self.pots[entry.server] -= entry.amount * MILLICENTS_PER_CENT
                assert self.best_luck[entry[:2]] >= JACKPOT_ODDS * 10**6
        starts = Counter(
            each for each in await rows(self.casino, PotEntry, "pot_entries") if each.reason == "house"
        )
        for start in (starts - self.house_starts).elements():
            assert (
                start.amount == (await self.casino.settings(start.server)).jackpot_start * MILLICENTS_PER_CENT
            )
            assert any((entry.server, entry.reason) == (start.server, "jackpot") for entry in entries)
            self.pots[start.server] += start.amount
        self.house_starts = starts

    async def follow_contests(self):
        """A contest that is over stays as it ended and keeps to its pool. No day has two daily draws open."""
        entrants = {each[:3]: each for each in await rows(self.casino, Entrant, "contest_entrants")}
        for ticket in await rows(self.casino, ContestTicket, "contest_tickets"):
            owner = ticket.server, entrants[ticket.server, ticket.contest, ticket.serial].player
            self.best_luck[owner] = max(self.best_luck[owner], luck_of(ticket))
        taking_entries = []
        for contest in await rows(self.casino, Contest, "contests"):
            key = contest.server, contest.number
            own = [each for each in entrants.values() if each[:2] == key]
            paid, is_won = sum(each.prize for each in own), any(each.won for each in own)
            if contest.is_daily:
                assert contest.pool - len(own) < paid <= contest.pool if is_won else paid == 0
                assert not contest.drawn or contest.starts_at <= self.clock.now
                taking_entries += [contest.server] * (contest.starts_at > self.clock.now)
            elif is_won:  # the least is first place's half of what two players bring
                assert contest.pool // 5 - len(own) < paid <= contest.pool + 10_00 * len(own)
            else:
                assert paid <= (10_00 * len(own) if contest.state == "finished" else 0)
            if contest.due_at is None:
                ending = contest.state, contest.drawn, paid
                assert self.ended_contests.setdefault(key, ending) == ending
                self.endings.add((contest.kind, contest.state, is_won))
        assert len(taking_entries) == len(set(taking_entries))

    @invariant()
    def the_books_are_whole(self):
        self.run(check_books(self.casino))
        assert self.run(audit_database(self.casino.database)).named == []
        self.run(self.follow())
        self.run(self.check_roles())
        held = self.run(rows(self.casino, TicketRow, "tickets"))
        assert {t[:4]: (t.player, t.stake) for t in held if t.hits is None} == self.waiting
        assert (
            Counter({row.id: row.pot for row in self.run(rows(self.casino, Server, "servers"))}) == self.pots
        )


@pytest.mark.slow
def test_the_books_stay_whole():
    quick = hypothesis.settings(
        max_examples=20,
        stateful_step_count=40,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    run_state_machine_as_test(Books, settings=quick)


@pytest.fixture
def books():
    """Hypothesis's choices change with the source, so these fixed runs make sure of what must be covered."""
    yield (machine := Books())
    machine.teardown()


@pytest.mark.parametrize("live", [False, True])
def test_every_kind_of_bet_is_played(books, live):
    books.play_every_kind(ANN, CHANNEL, live)
    books.the_books_are_whole()
    assert books.kinds_played >= {(kind, live) for kind in ("ways", "side", "multiplier", 80 if live else 40)}


def test_each_kind_of_contest_ends_with_a_winner_and_without(books):
    for claiming in [ANN], [ANN, BOB, CAT]:
        books.gather_for_a_night(10, 11, called_off=False, alone=len(claiming) == 1)
        books.gather_for_a_day(claiming, SERVER, DAY)
        books.the_books_are_whole()
    assert books.endings >= {(kind, "finished", won) for kind in ("day", "night") for won in (True, False)}


@pytest.mark.parametrize("answer", ANSWERS)
def test_a_rental_meets_each_answer_when_it_begins_is_extended_and_ends(books, answer):
    for _purchase in range(2):
        books.rent_a_role(caller(ANN), 1, [answer])
        books.the_books_are_whole()
        books.discord_answers("done", 60)
    assert bool(books.role_holders) == (answer != "refused")
    for each, seconds in (answer, 3 * DAY), ("done", HOUR):
        books.discord_answers(each, seconds)
        books.the_books_are_whole()
    assert (books.role_holders, books.run(rows(books.casino, Rental, "rentals"))) == (set(), [])
