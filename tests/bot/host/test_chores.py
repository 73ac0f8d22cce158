import asyncio

from bot.host.chores import back_up_daily
from keno.casino import Casino
from keno.rules.calendar import DAY
from keno.upkeep import places
from keno.upkeep.shelf import Shelf
from tests.keno.conftest import TABLES, Clock


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


async def test_the_daily_backup_outlives_a_failure_and_comes_again_the_next_day(location, caplog):
    shelf, clock = Shelf(location), Clock()
    shelf.folder.parent.mkdir(exist_ok=True)
    shelf.folder.write_text("in the way")
    async with places.opened(location) as database:
        await Casino.open(database, TABLES)
        chore = asyncio.create_task(back_up_daily(database, shelf, clock, pause=0.01))
        await until(lambda: "will be tried again" in caplog.text)
        shelf.folder.unlink()
        await until(shelf.dailies)
        clock.advance(DAY)
        await until(lambda: len(shelf.dailies()) == 2)
        chore.cancel()
    assert [path.name for path in shelf.copies()] == [
        "2026-03-04_120000_daily.db",
        "2026-03-05_120000_daily.db",
    ]
