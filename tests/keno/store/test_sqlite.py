"""What only SQLite's adapter has to get right."""

import asyncio
import threading
from itertools import count

import aiosqlite

from keno.maintenance import locations


async def test_a_cancellation_at_any_step_leaves_no_thread_to_keep_the_process_alive(tmp_path, monkeypatch):
    async def open_and_close():
        async with locations.opened(str(tmp_path / "keno.db")):
            pass

    def execute(connection, *call):
        connections.add(connection)  # or the garbage collector might close it
        if next(steps) == cancelled_step:
            task.cancel()
        return real(connection, *call)

    real, connections, before = aiosqlite.Connection._execute, set(), set(threading.enumerate())
    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)
    for cancelled_step in count():
        steps, task = count(), asyncio.create_task(open_and_close())
        await asyncio.wait([task])
        for thread in set(threading.enumerate()) - before:
            thread.join(5)
            assert not thread.is_alive(), f"after a cancellation at step {cancelled_step}"
        if not task.cancelled():
            break
    assert cancelled_step > 4
