"""These checks say what must hold of a wallet, a live draw and a contest. None shows a seed."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from keno.rules import STANDARD_BOARD, Cents, PayTable, Theme, format_money, format_numbers, parse_numbers
from keno.rules.contest import Award, Contest, ContestState, ContestTicket, awards, scored, ticket_lines
from keno.rules.draw import Draw, InstantOrigin, Seeds, SharedDraw, make_draw
from keno.rules.records import Entry, Reason, profit_after
from keno.rules.rewards import FROM_ROUNDS, badges_for_round
from keno.rules.wager import Outcome, Wager, settle
from keno.store.audit import ContestRecords
from keno.store.ledger import origin_of, wager_of
from keno.store.rows import DrawState, LiveDraw, RoundRow, TicketRow, Wallet

Tables = Mapping[str, PayTable]  # by digest

_FOR_A_ROUND = {Reason.STAKE, Reason.PRIZE, Reason.LIVE_PRIZE}
_FOR_A_TICKET = {Reason.LIVE_STAKE, Reason.REFUND}
_EXACT_TOTALS = (
    "entries",
    "rounds",
    "staked",
    "won",
    "expected",
    "best_win",
    "luck",
    "nonce",
    "season_net",
    "week_net",
    "week_luck",
)
# These may be lower than rebuilt. Format 1 wrote no entry for a reset that left the bankroll as it was, and
# a loss outlasts the deletion of its records.
_BOUNDED_TOTALS = ("season_rounds", "giftable", "profit", "week_rounds")
_NOTHING = Award(prize=0, won=False)
_NOT_OVER = (ContestState.PLANNED, ContestState.OPEN, ContestState.CLOSING)


class _Fault(Exception):
    """A fault is the rest of a sentence that starts with a round or a ticket."""


class WalletCheck:
    """A check rebuilds a wallet from its records, which come in order, each round before its entries."""

    def __init__(self, wallet: Wallet, tables: Tables, fault: Callable[[str], None]) -> None:
        self._wallet, self._tables, self._fault = wallet, tables, fault
        self._rebuilt = Wallet(server=wallet.server, player=wallet.player)
        self._balance = self._paid_for_tickets = self._themes_paid = 0
        self._awaited: dict[str, Cents] = {}  # the entries that the last round should have, by reason

    def entry(self, entry: Entry) -> None:
        rebuilt, number, amount = self._rebuilt, entry.number, entry.amount
        if number != rebuilt.entries + 1:
            self._fault(f"entry {number} comes where entry {rebuilt.entries + 1} should")
        if entry.balance != (due := self._balance + amount):
            stored = format_money(entry.balance)
            self._fault(f"entry {number} leaves {stored}, and should leave {format_money(due)}")
        rebuilt.entries, self._balance = number, entry.balance
        rebuilt.bankroll += amount
        rebuilt.profit = profit_after(rebuilt.profit, entry.reason, amount)
        self._themes_paid += entry.reason == Reason.THEME
        if entry.reason in _FOR_A_TICKET:
            self._paid_for_tickets -= amount
        elif entry.reason in (Reason.RESET, Reason.SEASON):
            rebuilt.season_rounds = rebuilt.giftable = 0
        elif entry.reason == Reason.JACKPOT or (entry.reason == Reason.GIFT and amount < 0):
            rebuilt.giftable = max(0, rebuilt.giftable + amount)
        if entry.round == rebuilt.rounds and self._awaited.get(entry.reason) == amount:
            del self._awaited[entry.reason]
        elif entry.round is not None or entry.reason in _FOR_A_ROUND:
            self._fault(f"entry {number}, a {entry.reason} of {format_money(amount)}, matches no round")

    def round(self, row: RoundRow, seeds: Seeds | None, tickets: int) -> None:
        """Checks a round, given its seeds if they have left the wallet, and how many tickets name it."""
        wallet, rebuilt, number, origin = self._wallet, self._rebuilt, row.number, origin_of(row)
        in_week = number > wallet.rounds - wallet.week_rounds
        self._close_round()
        if number != rebuilt.rounds + 1:
            self._fault(f"round {number} comes where round {rebuilt.rounds + 1} should")
        if isinstance(origin, InstantOrigin):
            self._check_nonce(number, origin)
            self._awaited = {Reason.STAKE: -row.stake}
            if row.prize:
                self._awaited[Reason.PRIZE] = row.prize
            if origin.seed_number == wallet.seed_number and wallet.seed:
                seeds = wallet.seeds
        else:
            self._awaited = {Reason.LIVE_PRIZE: row.prize}
            if tickets != 1:
                self._fault(f"round {number} is of a live draw that has no ticket for it")
        try:
            wager = _read_wager(row, self._tables)
            if not seeds:
                raise _Fault("has lost its seed")
            draw = make_draw(wager.table.board, seeds, origin)
            if format_numbers(draw.balls) != row.balls:
                raise _Fault("has a draw that its seed does not give")
            if row.wheel != draw.wheel and (row.wheel or row.extras):  # format 1 recorded no wheel
                raise _Fault(f"records a wheel of {row.wheel}, and its seed gives {draw.wheel}")
            if wrong := _outcome_fault(row, wager, draw):
                raise _Fault(wrong)
            if row.added_to_pot not in (0, wager.jackpot_share):
                raise _Fault("added another share to the jackpot than its table gives")
            rebuilt.expected += wager.expected_prize
            rebuilt.badges |= badges_for_round(wager, Outcome(hits=row.hits, prize=row.prize))
            rarity = wager.luck_of(row.hits)
            rebuilt.luck = max(rebuilt.luck, rarity)
            if in_week:
                rebuilt.week_luck = max(rebuilt.week_luck, rarity)
        except _Fault as fault:
            self._fault(f"round {number} {fault}")
        rebuilt.rounds = number
        rebuilt.staked += row.stake
        rebuilt.won += row.prize
        if row.prize > row.stake:
            rebuilt.best_win = max(rebuilt.best_win, row.prize)
        if in_week:
            rebuilt.week_rounds += 1
            rebuilt.week_net += row.prize - row.stake
        rebuilt.season_rounds += 1
        rebuilt.giftable += row.prize
        if number > wallet.rounds - wallet.season_rounds:
            rebuilt.season_net += row.prize - row.stake

    def _check_nonce(self, number: int, origin: InstantOrigin) -> None:
        """Reports a nonce that was skipped or used twice, which would let a host choose among draws."""
        rebuilt = self._rebuilt
        if origin.seed_number < rebuilt.seed_number:
            self._fault(f"round {number} is on a seed that had been revealed")
        elif origin.nonce != (due := rebuilt.nonce if origin.seed_number == rebuilt.seed_number else 0):
            self._fault(f"round {number} has nonce {origin.nonce}, and should have {due}")
        rebuilt.seed_number, rebuilt.nonce = origin.seed_number, origin.nonce + 1

    def _close_round(self) -> None:
        for reason, amount in self._awaited.items():
            missing = f"{reason} of {format_money(abs(amount))}"
            self._fault(f"round {self._rebuilt.rounds} has no entry for its {missing}")

    def finish(self, on_tickets: Cents) -> None:
        wallet, rebuilt = self._wallet, self._rebuilt
        self._close_round()
        if wallet.bankroll != rebuilt.bankroll:
            stored, due = format_money(wallet.bankroll), format_money(rebuilt.bankroll)
            self._fault(f"the bankroll is {stored}, and its ledger comes to {due}")
        if on_tickets != self._paid_for_tickets:
            cost, paid = format_money(on_tickets), format_money(self._paid_for_tickets)
            self._fault(f"its live tickets cost {cost}, and it paid {paid}")
        if max(wallet.season_crowns, wallet.month_crowns) > wallet.crowns:
            self._fault("it has more crowns in a season or a month than in all")
        bought = wallet.themes_bought.split()
        if len(bought) != self._themes_paid or wallet.theme not in (Theme.MIDNIGHT, *bought):
            self._fault("its themes are not those that it paid for")
        if wallet.badges & FROM_ROUNDS != rebuilt.badges:
            self._fault("its badges are not those that its sound rounds give")
        if rebuilt.seed_number != wallet.seed_number:
            rebuilt.nonce = 0
        for total in (*_EXACT_TOTALS, *_BOUNDED_TOTALS):
            stored, due = getattr(wallet, total), getattr(rebuilt, total)
            if stored > due or (stored < due and total in _EXACT_TOTALS):
                self._fault(f"the wallet's '{total}' is {stored}, and its sound records give {due}")


def _read_wager(row: RoundRow | TicketRow, tables: Tables) -> Wager:
    if not (table := tables.get(row.paytable)):
        raise _Fault(f"is on the pay table {row.paytable}, which is lost or altered")
    extras = f" with {row.extras[:80]!r}" if row.extras else ""
    not_taken = _Fault(f"has the numbers {row.numbers[:40]!r}{extras}, which its table does not take")
    try:
        wager = wager_of(row, table)
    except (ValueError, ZeroDivisionError):
        raise not_taken from None
    as_stored = (wager.numbers, wager.extras) == (parse_numbers(row.numbers), row.extras)
    if not as_stored or not wager.selection.fits(table):
        raise not_taken
    if row.channel is not None and table.board != STANDARD_BOARD:
        raise _Fault("is in a live draw, and its table is for another board")
    if wager.total != row.stake:
        raise _Fault(f"cost {format_money(row.stake)}, which is no whole stake on each of its ways")
    return wager


def _outcome_fault(row: RoundRow | TicketRow, wager: Wager, draw: Draw) -> str:
    due = settle(wager, draw)
    if row.hits != due.hits:
        return f"records {row.hits} hits, and has {due.hits}"
    if row.prize != due.prize:
        return f"was paid {format_money(row.prize or 0)}, and its table pays {format_money(due.prize)}"
    return ""


def draw_faults(stored: LiveDraw, tickets: Mapping[TicketRow, bool], tables: Tables) -> Iterator[str]:
    """Yields what is wrong with a live draw. `tickets` says of each whether a round agrees with it."""
    if stored.state != DrawState.DRAWN:
        for row in tickets:
            if row.hits is not None or stored.is_over:
                yield f"no balls are recorded for ticket {row.serial}"
        return
    wagers = {}
    for row, has_round in tickets.items():
        try:
            wagers[row] = _read_wager(row, tables)
        except _Fault as fault:
            yield f"ticket {row.serial} {fault}"
        if row.player is not None and not has_round:
            yield f"ticket {row.serial} matches no round of player {row.player}"
    proof = stored.shared.verify([wager.ticket_line(row.serial) for row, wager in wagers.items()])
    if not proof.tickets_match:
        yield "its client seed is not the hash of its tickets"
    if not proof.balls_match:
        yield "its balls are not those that its seed gives"
        return
    for row, wager in wagers.items():
        if wrong := _outcome_fault(row, wager, proof.recomputed):
            yield f"ticket {row.serial} {wrong}"


def contest_faults(records: ContestRecords, table: PayTable | None) -> Iterator[str]:
    contest = records.contest
    if (contest.due_at is not None) != (contest.state in _NOT_OVER):
        yield f"it is {contest.state}, and its due time does not agree"
    played = list(range(1, contest.drawn + 1))
    with_balls = [draw for draw in records.draws if draw.balls]
    if [draw.number for draw in with_balls] != played or {each.draw for each in records.tickets} != {*played}:
        yield f"its balls and tickets are not those of the {contest.drawn} draws that it records"
    yield from _prize_faults(records)
    if not table:
        if contest.paytable:
            yield f"it is on the pay table {contest.paytable}, which is lost or altered"
        return
    earlier: list[ContestTicket] = []
    for draw in with_balls:
        tickets = [each for each in records.tickets if each.draw == draw.number]
        try:
            faults = list(_contest_draw_faults(contest, draw, tickets, earlier, table))
        except (ValueError, KeyError):
            faults = ["has numbers that its table does not take"]
        yield from (f"draw {draw.number} {fault}" for fault in faults)
        earlier = tickets


def _contest_draw_faults(
    contest: Contest,
    stored: SharedDraw,
    tickets: Sequence[ContestTicket],
    earlier: Sequence[ContestTicket],
    table: PayTable,
) -> Iterator[str]:
    proof = stored.verify(ticket_lines(tickets, table))
    if not proof.balls_match:
        yield "has balls that its seed does not give"
        return
    if not proof.tickets_match:
        yield "has a client seed that is not the hash of its tickets"
    for ticket, due in zip(tickets, scored(contest, tickets, earlier, table, proof.recomputed), strict=True):
        if ticket != due:
            yield f"has another score or place for ticket {ticket.serial} than its numbers give"


def _prize_faults(records: ContestRecords) -> Iterator[str]:
    contest, stayed = records.contest, {each.serial for each in records.entrants if not each.withdrawn}
    due = awards(contest, records.tickets, stayed)
    for entrant in records.entrants:
        award = due.get(entrant.serial, _NOTHING) if contest.state == ContestState.FINISHED else _NOTHING
        if entrant.prize != award.prize:
            paid, owed = format_money(entrant.prize), format_money(award.prize)
            yield f"ticket {entrant.serial} was paid {paid}, and the standings give {owed}"
        if entrant.won != award.won:
            yield f"the standings disagree on whether ticket {entrant.serial} won"
