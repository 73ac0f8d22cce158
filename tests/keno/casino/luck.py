"""Gets a wanted outcome without bending a draw: it reads the seed in use, and picks to suit."""

import random

from keno.casino.players import proofs
from keno.rules.board import STANDARD_BOARD, format_numbers
from keno.rules.draw import Seeds, live_client_seed
from keno.store import live
from tests.keno.rules.balls import draw_balls


async def next_draws(casino, caller, rounds=1):
    """The balls of the seat's next instant rounds. It opens the wallet if there is none yet."""
    await proofs.commitments(casino, caller)
    wallet = (await casino.read(caller)).wallet
    return [draw_balls(STANDARD_BOARD, wallet.seeds, wallet.nonce + ahead) for ahead in range(rounds)]


def picks_hitting(balls, hits, spots=7):
    missed = [number for number in STANDARD_BOARD.numbers if number not in balls]
    return tuple(sorted([*balls[:hits], *missed[: spots - hits]]))


async def numbers_for(casino, caller, hits, spots=7):
    """Numbers, as typed, that catch exactly `hits` in the seat's next instant round."""
    (balls,) = await next_draws(casino, caller)
    return format_numbers(picks_hitting(balls, hits, spots))


async def live_numbers_for(casino, caller, stake, hits, spots=1):
    """Numbers that catch exactly `hits` as the last ticket of the channel's next draw, at `stake` cents.

    The channel must have sold a ticket before, or it has no seed to read. A ticket changes the draw that
    it is in, so this searches, and suits only catches that are not very rare.
    """
    channel = await live.find_channel(casino.reader, caller.server, caller.channel)
    coming = await live.find_draw(casino.reader, caller.server, caller.channel, channel.last_settled + 1)
    lines = [t.line for t in await live.tickets_in_draw(casino.reader, coming)]
    for attempt in range(100_000):
        picks = sorted(random.Random(attempt).sample(STANDARD_BOARD.numbers, spots))
        client_seed = live_client_seed([*lines, f"{channel.last_serial + 1}:{format_numbers(picks)}:{stake}"])
        if (
            len(
                set(picks)
                & set(
                    draw_balls(
                        STANDARD_BOARD, Seeds(server_seed=coming.seed, client_seed=client_seed), coming.number
                    )
                )
            )
            == hits
        ):
            return format_numbers(picks)
    raise AssertionError("That catch is too rare to search for")
