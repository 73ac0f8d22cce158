"""What a casino is built from."""

import hmac
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol, TypeVar, cast

from keno.casino.core.caller import Caller
from keno.i18n import N_, Nn_
from keno.refusals import Reasons, Refusal
from keno.rules.calendar import DAY, as_datetime, day_of, end_of
from keno.rules.draw import FIRST_CLIENT_SEED, Draw, commitment
from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.rules.records import DIRECT_MESSAGES, Entry, Reason, Round, profit_after, week_of
from keno.rules.settings import ServerSettings, settings_from
from keno.rules.wager import Wager, settle
from keno.store.rows import Membership, Request, RetainedLimits, RetiredSeed, Server, Wallet


@dataclass(frozen=True, kw_only=True)
class Config:
    tables: Mapping[str, PayTable]
    new_seed: Callable[[], str]
    clock: Callable[[], float]
    default_settings: ServerSettings
    hash_key: bytes

    def now(self) -> int:
        return int(self.clock())

    def settings_of(self, server: Server) -> ServerSettings:
        return settings_from(server.settings, self.default_settings)

    def player_hash(self, player: int) -> str:
        """Stands for a player in the limits that are retained after their id is deleted."""
        return hmac.digest(self.hash_key, b"%d" % player, "sha256").hex()

    def wallet_hash(self, server: int, player: int) -> str:
        return hmac.digest(self.hash_key, b"%d in %d" % (player, server), "sha256").hex()

    def offered_tables(self, settings: ServerSettings) -> dict[str, PayTable]:
        """The tables that a server plays on, its default first."""
        allowed = [name for name in self.tables if settings.allows_table(name)]
        names = allowed or [self.default_settings.default_table]  # the host has removed all that were allowed
        return {name: self.tables[name] for name in sorted(names, key=settings.default_table.__ne__)}


T = TypeVar("T")

DELETION_REMEMBERED_FOR = 30 * DAY  # until then, a player who comes back gets no new starting money
FIELDS_KEPT_AFTER_DELETION = (
    "played_at",
    "last_run",
    "counted_at",
    "day_rounds",
    "day_jackpot_entries",
    "profit",
)


@dataclass(kw_only=True, slots=True)
class Account:
    """A working copy. Its transaction keeps it only if the request succeeds."""

    config: Config
    caller: Caller
    now: int
    settings: ServerSettings
    wallet: Wallet
    retained: RetainedLimits
    earlier_request: Request | None  # with the caller's key, if it has been carried out before
    feature_rows: Mapping[type, Any]
    # What the request has come to so far.
    entries: list[Entry] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    retired_seeds: list[RetiredSeed] = field(default_factory=list)
    request: Request | None = None

    def prepare(self) -> None:
        """Gives a new wallet its seeds, and its starting money as soon as its owner may have that."""
        wallet, retained = self.wallet, self.retained
        came_back = retained.deleted_at and self.now < retained.deleted_at + DELETION_REMEMBERED_FOR
        if not wallet.entries and not came_back:
            wallet.start_owed = 1
        if wallet.start_owed and not unmet_requirements(self):
            wallet.start_owed = 0
            self.post(Reason.START, self.settings.start)
        elif not wallet.entries:
            self.post(Reason.START, 0)
        # An import may have made the wallet since the deletion, so these don't ask whether it is new.
        if came_back and not wallet.daily_day:
            wallet.daily_day, wallet.daily_next = retained.daily_day, retained.daily_next
        if came_back and not wallet.played_at:
            pace = json.loads(retained.pace).get(self.config.wallet_hash(wallet.server, wallet.player), {})
            for name, value in pace.items():
                setattr(wallet, name, value)
            wallet.profit = min(wallet.profit, 0)
        if self.caller.joined_at:  # which Discord gives only for a member
            wallet.membership = Membership.MEMBER.value
        if not wallet.seed:
            wallet.seed, wallet.next_seed = self.config.new_seed(), self.config.new_seed()
            wallet.client_seed = wallet.client_seed or FIRST_CLIENT_SEED

    def loaded(self, kind: type[T]) -> T:
        """The rows that the request named in `Casino.update(needs=...)`."""
        return cast(T, self.feature_rows[kind])

    @property
    def is_rolling(self) -> bool:
        """Whether the balls of a draw that the player is in are still being shown. See spoilers.py."""
        return self.now < self.wallet.rolls_until

    @property
    def bankroll(self) -> Cents:
        """What the player is shown and can spend, which leaves out the prizes of a rolling draw."""
        return self.wallet.bankroll - (self.wallet.unshown_prizes if self.is_rolling else 0)

    @property
    def commitment(self) -> str:
        return commitment(self.wallet.seed)

    @property
    def offered_tables(self) -> dict[str, PayTable]:
        return self.config.offered_tables(self.settings)

    @property
    def usual_table(self) -> str:
        """The player's choice, or the default. A last table that is gone is named, so that they are told."""
        last, default = self.wallet.last_table, self.settings.default_table
        last_is_gone = last not in ("", default) and last not in self.offered_tables
        return self.wallet.chosen_table or (last if last_is_gone else default)

    @property
    def claimed_day_ends_at(self) -> int:
        """Both by the zone that it was claimed in and by today's, so a change of zone gives no extra."""
        wallet = self.wallet
        return wallet.daily_day and max(wallet.daily_next, end_of(wallet.daily_day, self.settings.zone))

    @property
    def next_daily_at(self) -> int | None:
        """When daily money can be claimed: 0 for now, or None if there is none for this player."""
        if not self.settings.daily or unmet_requirements(self):
            return None
        return self.claimed_day_ends_at if self.claimed_day_ends_at > self.now else 0

    def is_today(self, moment: int) -> bool:
        return day_of(moment, self.settings.zone) >= day_of(self.now, self.settings.zone)

    def start_counting_today(self) -> None:
        """Both moments are read in today's zone, so a change of zone starts no new day."""
        wallet = self.wallet
        if not self.is_today(wallet.counted_at):
            wallet.day_rounds = wallet.day_jackpot_entries = 0
        wallet.counted_at = self.now

    def post(
        self,
        reason: Reason,
        amount: Cents,
        *,
        round: int | None = None,
        actor: int | None = None,
        counterparty: int | None = None,
    ) -> None:
        """Changes the bankroll, with an entry in the ledger."""
        wallet = self.wallet
        wallet.bankroll += amount
        wallet.profit = profit_after(wallet.profit, reason, amount)
        wallet.entries += 1
        entry = Entry(
            server=wallet.server,
            player=wallet.player,
            number=wallet.entries,
            at=self.now,
            reason=reason.value,
            amount=amount,
            balance=wallet.bankroll,
            round=round,
            actor=actor,
            counterparty=counterparty,
        )
        self.entries.append(entry)

    def record_round(self, wager: Wager, draw: Draw) -> Round:
        """Settles the wager, and adds it to the running totals. The caller posts its stake and prize."""
        wallet = self.wallet
        has_jackpot = self.settings.jackpot and wallet.server != DIRECT_MESSAGES
        played = Round(
            server=wallet.server,
            player=wallet.player,
            number=wallet.rounds + 1,
            at=self.now,
            wager=wager,
            draw=draw,
            outcome=settle(wager, draw),
            added_to_pot=wager.jackpot_share if has_jackpot else 0,
        )
        self.rounds.append(played)
        prize = played.outcome.prize
        wallet.rounds += 1
        wallet.staked += wager.total
        wallet.won += prize
        wallet.expected += wager.expected_prize
        if prize > wager.total:
            wallet.best_win = max(wallet.best_win, prize)
        wallet.luck = max(wallet.luck, played.luck)
        wallet.season_net += prize - wager.total
        wallet.season_rounds += 1
        if (week := week_of(self.now, self.settings.zone)) > wallet.week:
            wallet.week = week
            wallet.week_rounds = wallet.week_net = wallet.week_luck = 0
        wallet.week_rounds += 1
        wallet.week_net += prize - wager.total
        wallet.week_luck = max(wallet.week_luck, played.luck)
        wallet.giftable += prize
        return played

    def retire_seed(self) -> None:
        """Makes the seed in use public, and starts on the one that was committed to follow it."""
        wallet = self.wallet
        retired = RetiredSeed(
            server=wallet.server,
            player=wallet.player,
            number=wallet.seed_number,
            seed=wallet.seed,
            client_seed=wallet.client_seed,
        )
        self.retired_seeds.append(retired)
        wallet.seed, wallet.next_seed = wallet.next_seed, self.config.new_seed()
        wallet.seed_number += 1
        wallet.nonce = 0

    def mark_done(self, **for_receipt: Any) -> None:
        """Stores the request's key with its changes, so that it is never carried out twice."""
        id = self.caller.request_id
        self.request = Request(**id._asdict(), at=self.now, bankroll=self.bankroll, **for_receipt)


class RoleNeeded(Refusal):
    sentence = N_("Free money and keno nights are for members with the role <@&{role}>.")
    role: int


class DaysNeeded(Refusal):
    sentence = Nn_(
        "Free money and keno nights start after {count} day in this server. For you, that is {until}.",
        "Free money and keno nights start after {count} days in this server. For you, that is {until}.",
    )
    count: int
    until: datetime


class Applicant(Protocol):
    """The part of an `Account` that matters here. That class imports this module."""

    caller: Caller
    settings: ServerSettings
    now: int


def unmet_requirements(account: Applicant) -> Reasons:
    """Only a request that the member makes or is named in carries their roles and date, and can meet one."""
    caller, settings, reasons = account.caller, account.settings, Reasons()
    if settings.required_role and settings.required_role not in caller.roles:
        reasons.append(RoleNeeded(role=settings.required_role))
    if days := settings.required_days:
        until = (caller.joined_at or account.now) + days * DAY
        if until > account.now:
            reasons.append(DaysNeeded(count=days, until=as_datetime(until)))
    return reasons


def check_eligible(account: Applicant) -> None:
    unmet_requirements(account).raise_if_any()
