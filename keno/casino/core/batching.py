"""Lets many requests share one transaction, and so one wait for the disk."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.config import Config
from keno.casino.core.heartbeat import Heartbeat
from keno.casino.core.round_count import RoundCount
from keno.casino.core.transaction import FeatureRows, Transaction
from keno.i18n import N_, Language, current_language, speaking
from keno.refusals import Refusal, Refused
from keno.store.database import Database, StoreError

T = TypeVar("T")

MOST_WAITING = 2048
MOST_IN_A_BATCH = 256


class Busy(Refusal):
    sentence = N_("Keno is too busy right now. Nothing was charged. Try again in a moment.")


@dataclass(frozen=True, kw_only=True, slots=True)
class _Job:
    caller: Caller
    decide: Callable[[Account], Any]
    needs: type[FeatureRows] | None
    answer: asyncio.Future[Any]
    # The worker would otherwise read what everyone typed in the language of whoever started it.
    language: Language = field(default_factory=current_language.get)


class Batcher:
    """Takes whatever is waiting, with no timer, so a lone player waits for nobody."""

    def __init__(self, database: Database, config: Config, heartbeat: Heartbeat, played: RoundCount) -> None:
        self._database, self._config, self._heartbeat, self._played = database, config, heartbeat, played
        self._waiting: deque[_Job] = deque()
        self._worker: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    async def submit(
        self, caller: Caller, decide: Callable[[Account], T], needs: type[FeatureRows] | None
    ) -> T:
        if len(self._waiting) >= MOST_WAITING:
            raise Refused(Busy())
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(caller=caller, decide=decide, needs=needs, answer=answer))
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await answer

    async def finish(self) -> None:
        if self._worker:
            await self._worker

    async def _work(self) -> None:
        while waiting := self._waiting:
            await self._answer([waiting.popleft() for _ in range(min(MOST_IN_A_BATCH, len(waiting)))])

    async def _answer(self, jobs: list[_Job]) -> None:
        try:
            while (results := await self._commit(jobs)) is None:
                await self._heartbeat.beat()
        except Exception as error:
            if len(jobs) > 1 and not isinstance(error, StoreError):
                # One request met a bug or broke a constraint, and all were rolled back. The others can go on.
                for job in jobs:
                    await self._answer([job])
                return
            results = [error] * len(jobs)
        for job, result in zip(jobs, results, strict=True):
            if job.answer.done():
                continue
            if isinstance(result, Exception):
                job.answer.set_exception(result)
            else:
                job.answer.set_result(result)

    async def _commit(self, jobs: list[_Job]) -> list[Any] | None:
        """Returns None, with nothing decided, if the database is behind the clock."""
        async with self._database.transaction() as sql:
            transaction = Transaction(self._config, sql)
            await transaction.lock({job.caller.server for job in jobs})
            await transaction.load(job.caller for job in jobs)
            if self._heartbeat.is_behind(transaction.last_beat, transaction.now):
                return None
            for kind in {job.needs for job in jobs if job.needs}:
                await transaction.load_feature_rows(kind, [job.caller for job in jobs if job.needs is kind])
            results = [None if job.answer.cancelled() else _decide(transaction, job) for job in jobs]
            await transaction.save()
        self._played.add(transaction)
        return results


def _decide(transaction: Transaction, job: _Job) -> Any:
    try:
        with speaking(job.language), transaction.account(job.caller) as account:
            return job.decide(account)
    except Refused as refused:
        return refused
