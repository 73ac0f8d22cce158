"""The SQLite file is locked by another program, or its disk fills up."""

import asyncio
import contextlib
import errno
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.bot.faults.bets import Told
from tests.bot.faults.form import sized
from tests.bot.faults.reckoning import reckon
from tests.rig.exchange import DEADLINE

pytestmark = pytest.mark.process


async def test_a_lock_of_ten_seconds_leaves_nobody_unanswered(trial, quote):
    await trial.start()
    for _ in range(locks := sized(1, 5)):
        await trial.serves_everyone()
        with trial.database_locked():
            await trial.stream(20, 10)
        await trial.answered()
    await trial.serves_everyone()

    books = await reckon(trial)
    quote(f"{locks} locks; slowest answer {max(bet.seconds for bet in trial.bets):.1f} s; {books}")
    assert any(bet.seconds > DEADLINE for bet in trial.bets), "the lock held up nobody"
    assert not books.told[Told.NOTHING] and not books.told[Told.UNSURE]


@pytest.fixture
def small_disk(trial):
    """Puts the database on a tmpfs, and returns what fills it."""
    (disk := trial.folder / "disk").mkdir()
    mount = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk], capture_output=True)
    if mount.returncode:
        pytest.skip("mounting a tmpfs is not allowed here")
    trial.location = str(disk / "keno.db")

    @contextlib.contextmanager
    def full():
        with (disk / "ballast").open("wb", buffering=0) as ballast, pytest.raises(OSError) as stopped:
            while True:
                ballast.write(bytes(2**20))
        assert stopped.value.errno == errno.ENOSPC
        yield
        (disk / "ballast").unlink()

    yield full
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.fixture
def file_size_limit(trial):
    """Needs no privilege. The write fails with EFBIG, which SQLite does not take for a full disk."""

    @contextlib.contextmanager
    def full():
        bot = psutil.Process(trial.discord.process.child.pid)
        usual = bot.rlimit(psutil.RLIMIT_FSIZE)
        # Half, since SQLite may start the log again from its beginning.
        bot.rlimit(psutil.RLIMIT_FSIZE, (Path(f"{trial.location}-wal").stat().st_size // 2, usual[1]))
        yield
        bot.rlimit(psutil.RLIMIT_FSIZE, usual)

    return full


@pytest.mark.skipif(sys.platform != "linux", reason="needs tmpfs or prlimit")
@pytest.mark.parametrize("disk", ["small_disk", "file_size_limit"])
async def test_a_full_disk_charges_nobody_and_play_resumes_once_it_is_freed(trial, quote, request, disk):
    full = request.getfixturevalue(disk)
    await trial.start()
    await trial.serves_everyone()
    with full():
        async with asyncio.timeout(30):  # SQLite first uses up the room that its files already have
            while not any(bet.told is Told.UNCHARGED for bet in await trial.answered()):
                await trial.stream(40, 0.5)
        await trial.stream(40, sized(1, 30))
        await trial.answered()
    await trial.serves_everyone()

    books = await reckon(trial)
    quote(books)
    assert not books.told[Told.NOTHING] and not books.told[Told.UNSURE]
