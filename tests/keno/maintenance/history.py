"""A small database with every kind of record in it."""

from keno.casino import due
from keno.casino.admin import bankrolls
from keno.casino.core.caller import Caller
from keno.casino.instant import play
from keno.casino.live import sales
from keno.casino.players import gifts, privacy, proofs
from keno.casino.tickets.typed import BetInput
from keno.maintenance.backup import BackupFolder
from keno.maintenance.recovery import recover
from keno.store import schema

SERVER, CHANNEL = 900, 901
ANN, BOB, CAT, DAN = 1, 2, 3, 4
TEN = "1 2 3 4 5 6 7 8 9 10"


def caller(player, key=""):
    return Caller(server=SERVER, player=player, key=key, channel=CHANNEL)


async def bet(casino, player, key, rounds=1):
    return await play.bet(casino, caller(player, key), BetInput(amount="1", numbers="3 14", rounds=rounds))


async def play_a_while(casino, clock):
    """Ann ends with 30 rounds on a revealed seed, 3 on her own, 1 live round and a ticket for 2 more."""
    await bet(casino, ANN, "a", rounds=30)
    await proofs.commitments(casino, caller(ANN, "b"), "lucky")
    await bet(casino, ANN, "c", rounds=3)
    await bet(casino, BOB, "d", rounds=5)
    await play.bet(casino, Caller(server=0, player=BOB, key="e"), BetInput(amount="2.50", numbers=TEN))
    await gifts.claim_daily(casino, caller(BOB, "f"))
    await bankrolls.adjust(casino, caller(ANN, "g"), caller(BOB), "add", "5")
    await sales.buy(casino, caller(ANN, "h"), BetInput(amount="2", numbers="5 6 7", rounds=3))
    await sales.buy(casino, caller(BOB, "i"), BetInput(amount="1", numbers=TEN))
    await sales.buy(casino, caller(DAN, "j"), BetInput(amount="1", numbers=TEN, rounds=2))
    clock.advance(600)
    await due.settle(casino)
    await privacy.delete(casino, DAN, casino.now())


async def contents(database):
    async with database.snapshot() as sql:
        return {
            table: sorted(map(tuple, await sql.run(f"SELECT * FROM {table}")), key=repr)
            for table in ("migrations", *schema.table_columns())
        }


async def roll_back(database, snapshot):
    """Puts back every row that `contents` gave, as going back to a snapshot of the disk does."""
    async with database.transaction() as sql:
        for table, rows in snapshot.items():
            await sql.run(f"DELETE FROM {table}")
            await sql.insert(table, rows)


def recovery(location):
    """Returns the recovery that the real bot opens its casino with."""
    return lambda transaction, last_beat: recover(transaction, last_beat, BackupFolder(location).copies())


async def alter(database, *statements):
    async with database.transaction() as sql:
        for statement in statements:
            await sql.run(statement)


async def unrevealed_seeds(database):
    query = """SELECT seed FROM wallets UNION SELECT next_seed FROM wallets
        UNION SELECT seed FROM draws WHERE closed_at IS NULL
        UNION SELECT seed FROM contest_draws WHERE balls = ''"""
    return set(await database.reader.all(str, query)) - {""}
