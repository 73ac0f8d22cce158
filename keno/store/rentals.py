"""These queries read and write the roles that members rent, or hold as champions."""

from keno.rules import Reason
from keno.store.database import Sql
from keno.store.rows import Rental, columns

_RENTALS = f"SELECT {columns(Rental)} FROM rentals"
_ONE = "WHERE server = $1 AND player = $2 AND role = $3"


async def find(sql: Sql, server: int, player: int, role: int) -> Rental:
    """Returns the rental, or else a blank one."""
    return await sql.one(Rental, f"{_RENTALS} {_ONE}", server, player, role) or Rental(server, player, role)


async def of_player(sql: Sql, player: int) -> list[Rental]:
    return await sql.all(Rental, f"{_RENTALS} WHERE player = $1 ORDER BY server, role", player)


async def due(sql: Sql, by: int) -> list[Rental]:
    return await sql.all(Rental, f"{_RENTALS} WHERE due_at <= $1", by)


async def has_wallet(sql: Sql, rental: Rental) -> bool:
    query = "SELECT 1 FROM wallets WHERE server = $1 AND player = $2"
    return bool(await sql.run(query, rental.server, rental.player))


async def was_reset_since_paying(sql: Sql, rental: Rental) -> bool:
    query = f"""SELECT reason FROM entries WHERE server = $1 AND player = $2
        AND reason IN ('{Reason.ROLE}', '{Reason.RESET}', '{Reason.SEASON}') ORDER BY number DESC LIMIT 1"""
    return any(reason != Reason.ROLE for (reason,) in await sql.run(query, rental.server, rental.player))


async def save(sql: Sql, rental: Rental) -> None:
    await sql.save("rentals", [rental], "player", "server", "role")


async def remove(sql: Sql, rental: Rental) -> None:
    await sql.run(f"DELETE FROM rentals {_ONE}", rental.server, rental.player, rental.role)


async def dethrone(sql: Sql, server: int, now: int) -> None:
    query = "UPDATE rentals SET is_champion = 0, due_at = $2 WHERE server = $1 AND is_champion = 1"
    await sql.run(query, server, now)


async def end_all_of(sql: Sql, player: int) -> None:
    """Ends a player's rentals. A row stays only for as long as the bot has its role to take back."""
    await sql.run("DELETE FROM rentals WHERE player = $1 AND is_given = 0", player)
    query = "UPDATE rentals SET ends_at = 0, is_champion = 0, paid = 0, due_at = 0 WHERE player = $1"
    await sql.run(query, player)
