"""Checks that an installed bot plays a round: python -m tests.rig.one_round /whole/path/to/keno-bot"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.rig.payloads import player
from tests.rig.process import REDIRECT
from tests.rig.stand_in import StandIn


async def play_one(command: list[str], folder: Path) -> str:
    async with StandIn() as discord:
        await discord.launch(command, folder, PYTHONPATH=str(REDIRECT))  # without the checkout
        exchange = await discord.begin(player(1), "keno bet", {"amount": 10, "numbers": "3 14 15"})
        try:
            result = await exchange.public(timeout=10)
            assert "You matched" in result.text, f"the result has no score: {result.text}"
            assert "Picked: 3 14 15." in result.text, f"the result has other numbers: {result.text}"
            assert result.picture, "the result has no PNG"
            assert await discord.stop() == 0, "the bot did not exit with 0 on SIGTERM"
        except Exception as problem:
            problem.add_note(discord.process.log)
            raise
        return result.text


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        print(asyncio.run(play_one(sys.argv[1:], Path(home))))
