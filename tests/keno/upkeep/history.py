"""A small database with every kind of record in it."""

from keno.casino import Seat, admin, due, economy, play, privacy, proofs, sales
from keno.casino.slips import Typed
from keno.store import schema

SERVER, CHANNEL = 900, 901
ANN, BOB, CAT, DAN = 1, 2, 3, 4
TEN = "1 2 3 4 5 6 7 8 9 10"


def seat(player, key=""):
    return Seat(SERVER, player, key, CHANNEL)


async def bet(casino, player, key, rounds=1):
    return await play.bet(casino, seat(player, key), Typed("1", "3 14", rounds=rounds))


async def play_a_while(casino, clock):
    """Ann ends with 30 rounds on a revealed seed, 3 on her own, 1 live round and a ticket for 2 more."""
    await bet(casino, ANN, "a", rounds=30)
    await proofs.seeds(casino, seat(ANN, "b"), "lucky")
    await bet(casino, ANN, "c", rounds=3)
    await bet(casino, BOB, "d", rounds=5)
    await play.bet(casino, Seat(0, BOB, "e"), Typed("2.50", TEN))
    await economy.claim_daily(casino, seat(BOB, "f"))
    await admin.adjust(casino, seat(ANN, "g"), BOB, "add", "5")
    await sales.buy(casino, seat(ANN, "h"), Typed("2", "5 6 7", rounds=3))
    await sales.buy(casino, seat(BOB, "i"), Typed("1", TEN))
    await sales.buy(casino, seat(DAN, "j"), Typed("1", TEN, rounds=2))
    clock.advance(600)
    await due.settle(casino)
    await privacy.delete(casino, seat(DAN, "k"), casino.setup.now())


async def contents(database):
    async with database.snapshot() as sql:
        return {
            table: sorted(map(tuple, await sql.run(f"SELECT * FROM {table}")), key=repr)
            for table in ("migrations", *schema.table_names())
        }


async def alter(database, *statements):
    async with database.transaction() as sql:
        for statement in statements:
            await sql.run(statement)
