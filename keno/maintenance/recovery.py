"""A recovery makes a database safe to play on when it may have gone back in time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from keno import Value
from keno.casino.core import Transaction
from keno.casino.core.account import DELETION_REMEMBERED_FOR, Config
from keno.casino.live.channels import mark_lobby_outdated
from keno.casino.live.settlement import refund
from keno.maintenance import locations
from keno.maintenance.audit import plural
from keno.rules import DAY, HOUR
from keno.store import Database, StoreError, bulk, contests, ledger, live, people, schema
from keno.store.rows import DrawState, RetainedLimits

_TIMES = ("break_until", "deleted_at", "daily_day", "daily_next")


class CarriedOver(Value):
    breaks: int
    deletions: int
    newest_source: Path | None  # the newest readable copy of this same database

    @property
    def summary(self) -> str:
        return f"Carried over {plural(self.breaks, 'break')} and {plural(self.deletions, 'deletion')}."

    @property
    def warning(self) -> str:
        since = f"{self.newest_source.name if self.newest_source else 'this copy'} was made"
        return f"Any breaks and deletions since {since} are lost. Ask your players to repeat them."


class _Requests(Value):
    """A backup knows of these breaks and deletions, which players asked for."""

    hash_key: bytes  # made with a database and kept by its copies, so it tells which files are related
    limits: Mapping[str, RetainedLimits]  # by the hash of a player's id
    players: list[int]


async def recover(transaction: Transaction, last_beat: int, backups: Sequence[Path]) -> CarriedOver:
    """Replaces every seed that may have been revealed, and carries over breaks and deletions from backups.

    Nothing else may be writing to the database.
    """
    carried_over = await carry_over(transaction, last_beat, backups)
    await bulk.retire_seeds(transaction.sql, transaction.now)
    await _replace_live_seeds(transaction)
    await _replace_contest_seeds(transaction)
    return carried_over


async def _replace_live_seeds(transaction: Transaction) -> None:
    """Reseeds the draws that take tickets. An overdue one keeps the seed that was promised."""
    draws = await bulk.draws_taking_tickets(transaction.sql, transaction.now)
    for draw in draws:
        draw.seed, draw.seed_replaced_at = transaction.config.new_seed(), transaction.now
        if draw.state == DrawState.OPEN:
            mark_lobby_outdated(draw, transaction.now)
    await live.save_draws(transaction.sql, draws)


async def _replace_contest_seeds(transaction: Transaction) -> None:
    """Reseeds even overdue draws, since an entrant can change their numbers until the balls are drawn."""
    sql, now, new_seed = transaction.sql, transaction.now, transaction.config.new_seed
    for contest in await contests.all_open(sql):
        undrawn = [draw for draw in (await contests.draws(sql, contest)).values() if not draw.balls]
        reseeded = [draw._replace(seed=new_seed(), seed_replaced_at=now) for draw in undrawn]
        await contests.save_draws(sql, contest, reseeded)
        contest.mark_outdated(now)
        await contests.save(sql, contest)


async def carry_over(transaction: Transaction, last_beat: int, backups: Sequence[Path]) -> CarriedOver:
    """Applies those of the `backups`, which come oldest first, that this database has missed."""
    sql, config = transaction.sql, transaction.config
    known = {limits.player_hash: limits for limits in await people.all_limits(sql)}
    present = {config.player_hash(player): player for player in await people.everyone(sql)}
    merged, newest_source = dict(known), None
    for file in backups:
        if not (requests := await _read(file)):
            continue
        if requests.hash_key == config.hash_key:
            newest_source = file
        for limits in _under_own_hashes(requests, config, present):
            # The database had this deletion, and may since have forgotten it. The hour allows for clocks.
            if limits.deleted_at < last_beat - HOUR:
                limits = RetainedLimits(player_hash=limits.player_hash, break_until=limits.break_until)
            if limits.deleted_at or limits.break_until > transaction.now:
                merged[limits.player_hash] = _stricter(limits, merged.get(limits.player_hash, limits))

    breaks = deletions = 0
    for player_hash, limits in merged.items():
        if limits == (before := known.get(player_hash, RetainedLimits(player_hash))):
            continue
        await people.save_limits(sql, limits)
        takes_break = limits.break_until > max(before.break_until, transaction.now)
        breaks += takes_break
        if player := present.get(player_hash):
            # Whoever came back after a deletion keeps what they have done since.
            is_news = limits.deleted_at > before.deleted_at
            deletes = is_news and await bulk.joined_at(sql, player) <= limits.deleted_at
            deletions += deletes
            if takes_break or deletes:
                await _take_out_of_play(transaction, player, erase=deletes)
    return CarriedOver(breaks=breaks, deletions=deletions, newest_source=newest_source)


def _under_own_hashes(
    requests: _Requests, config: Config, present: Mapping[str, int]
) -> list[RetainedLimits]:
    """Returns a file's limits under our hashes. If its key differs, only ids that are stored can match."""
    if requests.hash_key == config.hash_key:
        return list(requests.limits.values())
    hash_in_file = replace(config, hash_key=requests.hash_key).player_hash
    return [
        limits._replace(player_hash=config.player_hash(player))
        for player in {*present.values(), *requests.players}
        if (limits := requests.limits.get(hash_in_file(player)))
    ]


def _stricter(one: RetainedLimits, other: RetainedLimits) -> RetainedLimits:
    """Returns the later of each two times, with the counts that go with the later deletion."""
    times = {name: max(getattr(one, name), getattr(other, name)) for name in _TIMES}
    return max(other, one, key=attrgetter("deleted_at"))._replace(**times)


async def _take_out_of_play(transaction: Transaction, player: int, *, erase: bool) -> None:
    sql = transaction.sql
    servers = [wallet.server for wallet in await ledger.wallets_of(sql, player)]
    for server in servers:
        await refund_tickets(transaction, server, player)
    await contests.withdraw(sql, player)
    if erase:
        await people.erase(sql, player, servers)


async def refund_tickets(transaction: Transaction, server: int, player: int | None = None) -> None:
    """Refunds undrawn tickets even if the database stopped in the middle of a reset or an import."""
    # A `Transaction` of its own, since each save goes through every server that one has locked.
    step = Transaction(transaction.config, transaction.sql)
    await step.lock([server])
    row = step.servers[server]
    unfinished, row.bulk_job = row.bulk_job, None  # no wallet can be opened while there is one
    await refund(step, server, player)
    row.bulk_job = unfinished
    await step.save()


async def forget_deletions(database: Database, backups: Sequence[Path], now: int) -> None:
    """Forgets each deletion that has stopped limiting its player, and that none of the `backups` lacks."""
    old = await people.deletions_up_to(database.reader, now - DELETION_REMEMBERED_FOR)
    for file in backups:
        if not old or not (requests := await _read(file)):  # one that can't be read may lack any of them
            return
        old &= {(each.player_hash, each.deleted_at) for each in requests.limits.values()}
    if old:
        async with database.transaction() as sql:
            await people.forget_deletions(sql, old)
            await people.drop_expired_limits(sql, now, deleted_before=now - DELETION_REMEMBERED_FOR)


async def forget_requests(database: Database, now: int) -> None:
    """Forgets the keys that no repeat can still have. The longest-lived is Join's, for a draw a week away."""
    async with database.transaction() as sql:
        await ledger.forget_requests(sql, before=now - 30 * DAY)


async def _read(file: Path) -> _Requests | None:
    """Returns what a backup knows, or None if it can't be read."""
    try:
        async with locations.existing(str(file), any_format=True) as database:
            sql = database.reader
            found = await people.all_limits(sql, await schema.version(database))
            return _Requests(
                hash_key=(await schema.fact(sql, "hold_key") or "").encode(),
                limits={limits.player_hash: limits for limits in found},
                players=await people.with_wallets(sql),
            )
    except StoreError:
        return None
