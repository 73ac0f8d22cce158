"""The host lists the servers that the bot has left, and deletes their data."""

import pytest

from keno.casino.core.casino import Casino
from keno.maintenance import locations
from keno.store import schema
from tests.bot.cli.conftest import add_routes, ends, keno_bot
from tests.keno.conftest import TABLES, Clock
from tests.keno.maintenance import history

pytestmark = pytest.mark.database
LEFT, JOINED = 123456789012345678, 223456789012345678


def test_every_table_names_its_server_or_holds_nothing_of_one():
    """A table that named its server otherwise would be missed by the deletion."""
    without = {name for name, columns in schema.table_columns().items() if "server" not in columns}
    assert without == {"servers", "facts", "paytables", "retained_limits"}


async def contents(location):
    async with locations.opened(location) as database:
        return await history.contents(database)


@pytest.mark.slow
async def test_only_a_left_servers_rows_are_deleted(discord, home, location, monkeypatch):
    async with locations.opened(location) as database:
        casino = await Casino.open(database, TABLES, clock=(clock := Clock()))
        for server, deleted_player in ((LEFT, 40), (JOINED, 41)):
            monkeypatch.setattr(history, "SERVER", server)
            monkeypatch.setattr(history, "DAN", deleted_player)
            await history.play_a_while(casino, clock)
    (home / ".env").write_text(f"KENO_DATABASE={location}")
    joined = [*range(10**17, 10**17 + 250), JOINED]  # more than Discord lists at once

    def listed(query, body):
        later = [id for id in joined if id > int(query.get("after", 0))]
        return [{"id": str(id), "name": "A server"} for id in later[: int(query["limit"])]]

    add_routes(discord, {"users/@me/guilds": listed})
    before = await contents(location)
    code, said = await ends(discord, home, "left-servers")
    assert (code, said.splitlines()[1:-1]) == (
        0,
        [f"{LEFT}: 2 bankrolls, last played 2026-03-04 12:00:00 UTC"],
    )
    for other, reason in (
        (JOINED, "still in server"),
        (0, "No server is stored"),
        (77, "No server is stored"),
    ):
        code, refusal = await ends(discord, home, "delete-servers", str(LEFT), str(other))
        assert (code, reason in refusal) == (1, True)
    assert await contents(location) == before

    assert (await ends(discord, home, *said.split("run: keno-bot ")[1].split()))[0] == 0
    assert await contents(location) == {
        table: [row for row in rows if LEFT not in row] for table, rows in before.items()
    }
    assert (await keno_bot("audit")).code == 0
    assert "is in every server" in (await ends(discord, home, "left-servers"))[1]
