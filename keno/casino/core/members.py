"""Only a server's members place in it. The front end knows who they are, and is asked before any prize."""

from collections.abc import Awaitable, Callable, Collection, Iterable

Names = dict[int, str] | None  # of those who are members, or None if that could not be found out
LookUp = Callable[[int, Collection[int]], Awaitable[Names]]  # takes a server, and the players to ask about

ASKED_AT_ONCE = 100  # as many as Discord looks up in one request


async def everyone_is_a_member(server: int, players: Collection[int]) -> Names:
    """Looks players up for a front end that nobody can leave, such as the terminal."""
    return dict.fromkeys(players, "")


async def drop_leavers(
    look_up: LookUp,
    server: int,
    *,
    placing: Callable[[], Awaitable[Iterable[int]]],
    drop: Callable[[Collection[int]], Awaitable[object]],
) -> bool:
    """Drops players until all who are `placing` are members. Returns False if the front end did not say."""
    checked: set[int] = set()
    while unchecked := set(await placing()) - checked:
        if (found := await look_up(server, unchecked)) is None:
            return False
        checked |= unchecked
        if gone := unchecked - found.keys():
            await drop(gone)
    return True
