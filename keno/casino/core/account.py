"""An account is a player's wallet while one request works on it, with the settings and the time of then.

A screen is given an `AccountView`, which is the same object without its seeds or any way to change it.
"""

import hmac
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol, TypeVar, cast

from keno import Value
from keno.casino.core.caller import Caller
from keno.i18n import N_, Nn_
from keno.refusals import Reasons, Refusal
from keno.rules import DAY, Cents, Draw, PayTable, ServerSettings, Wager, commitment
from keno.rules.calendar import as_datetime, day_of, end_of
from keno.rules.draw import FIRST_CLIENT_SEED
from keno.rules.records import DIRECT_MESSAGES, Entry, Reason, Round, profit_after, week_of
from keno.rules.rewards import badges_for_round
from keno.rules.settings import settings_from
from keno.rules.wager import settle
from keno.store.rows import Membership, Request, RetainedLimits, RetiredSeed, Server, Wallet, WalletView

T = TypeVar("T")

DELETION_REMEMBERED_FOR = 30 * DAY  # until then, a player who comes back gets no new starting money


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


class Config(Value):
    """A config is what the host built the casino from."""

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
        """Returns what stands for a player in the limits that are retained after their id is deleted."""
        return hmac.digest(self.hash_key, b"%d" % player, "sha256").hex()

    def wallet_hash(self, server: int, player: int) -> str:
        return hmac.digest(self.hash_key, b"%d in %d" % (player, server), "sha256").hex()

    def offered_tables(self, settings: ServerSettings) -> dict[str, PayTable]:
        """Returns the tables that a server plays on, its default first."""
        allowed = [name for name in self.tables if settings.allows_table(name)]
        names = allowed or [self.default_settings.default_table]  # the host has removed all that were allowed
        return {name: self.tables[name] for name in sorted(names, key=settings.default_table.__ne__)}


class AccountView(Protocol):
    """A view is what a screen may see of an account. Later requests work on copies, so it never changes."""

    @property
    def caller(self) -> Caller: ...
    @property
    def now(self) -> int: ...
    @property
    def settings(self) -> ServerSettings: ...
    @property
    def wallet(self) -> WalletView: ...
    @property
    def retained(self) -> RetainedLimits: ...
    @property
    def bankroll(self) -> Cents: ...
    @property
    def is_rolling(self) -> bool: ...
    @property
    def offered_tables(self) -> Mapping[str, PayTable]: ...
    @property
    def usual_table(self) -> str: ...
    @property
    def unmet_requirements(self) -> Sequence[Refusal]: ...
    @property
    def next_daily_at(self) -> int | None: ...
    @property
    def streak(self) -> int: ...


@dataclass(kw_only=True, slots=True)
class Account:
    """An account is a working copy. Its transaction keeps it only if the request succeeds."""

    config: Config
    caller: Caller
    now: int
    settings: ServerSettings
    wallet: Wallet
    retained: RetainedLimits
    earlier_request: Request | None  # with the caller's key, if it has been carried out before
    feature_rows: Mapping[type, Any]
    # These hold what the request has done so far.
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
        if wallet.start_owed and not self.unmet_requirements:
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
        """Returns the rows that the request named in `Casino.update(needs=...)`."""
        return cast(T, self.feature_rows[kind])

    @property
    def is_rolling(self) -> bool:
        """Says whether the balls of a draw that the player is in are still being shown. See spoilers.py."""
        return self.now < self.wallet.rolls_until

    @property
    def bankroll(self) -> Cents:
        """Returns what the player is shown and can spend, which leaves out the prizes of a rolling draw."""
        return self.wallet.bankroll - (self.wallet.unshown_prizes if self.is_rolling else 0)

    @property
    def commitment(self) -> str:
        return commitment(self.wallet.seed)

    @property
    def offered_tables(self) -> dict[str, PayTable]:
        return self.config.offered_tables(self.settings)

    @property
    def usual_table(self) -> str:
        """Returns the player's choice, or the default, or their last table if they must hear it is gone."""
        last, default = self.wallet.last_table, self.settings.default_table
        last_is_gone = last not in ("", default) and last not in self.offered_tables
        return self.wallet.chosen_table or (last if last_is_gone else default)

    @property
    def unmet_requirements(self) -> Reasons:
        """Returns what bars free money. Only a request by the member, or one that names them, can pass."""
        caller, settings, reasons = self.caller, self.settings, Reasons()
        if settings.required_role and settings.required_role not in caller.roles:
            reasons.append(RoleNeeded(role=settings.required_role))
        until = (caller.joined_at or self.now) + settings.required_days * DAY
        if settings.required_days and until > self.now:
            reasons.append(DaysNeeded(count=settings.required_days, until=as_datetime(until)))
        return reasons

    @property
    def claimed_day_ends_at(self) -> int:
        """Returns when the last claim's day is over in its own zone and today's, so no zone gives extra."""
        wallet = self.wallet
        return wallet.daily_day and max(wallet.daily_next, end_of(wallet.daily_day, self.settings.zone))

    @property
    def next_daily_at(self) -> int | None:
        """Returns when daily money can be claimed: 0 for now, or None if there is none for this player."""
        if not self.settings.daily or self.unmet_requirements:
            return None
        return self.claimed_day_ends_at if self.claimed_day_ends_at > self.now else 0

    @property
    def streak(self) -> int:
        """Returns how many days in a row the daily has been claimed, or 0 once a day has been missed."""
        wallet, zone = self.wallet, self.settings.zone
        # After a change of zone, the first day that can be claimed may not be the next by its date.
        is_unbroken = wallet.daily_day and day_of(self.now, zone) <= day_of(self.claimed_day_ends_at, zone)
        return wallet.streak if is_unbroken else 0

    def take_new_badges(self) -> int:
        """Returns the badges that the player has yet to hear of, unless that could give away a draw."""
        new = 0 if self.is_rolling else self.wallet.badges & ~self.wallet.badges_told
        self.wallet.badges_told |= new
        return new

    def is_today(self, moment: int) -> bool:
        return day_of(moment, self.settings.zone) >= day_of(self.now, self.settings.zone)

    def start_counting_today(self) -> None:
        """Clears the counts of an earlier day. It goes by today's zone, so a new zone starts no new day."""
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
        wallet.badges |= badges_for_round(wager, played.outcome)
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
        old = RetiredSeed(wallet.server, wallet.player, wallet.seed_number, wallet.seed, wallet.client_seed)
        self.retired_seeds.append(old)
        wallet.seed, wallet.next_seed = wallet.next_seed, self.config.new_seed()
        wallet.seed_number += 1
        wallet.nonce = 0

    def mark_done(self, **for_receipt: Any) -> None:
        """Stores the request's key with its changes, so that it is never carried out twice."""
        self.request = Request(*self.caller.request_id, self.now, self.bankroll, **for_receipt)
