"""A bot's process, pointed at the stand-in."""

from __future__ import annotations

import asyncio
import contextlib
import os
import signal
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.rig.payloads import TOKEN

RIG = Path(__file__).resolve().parent
CHECKOUT = RIG.parents[1]
REDIRECT = RIG / "redirect"
KENO_BOT = [str(Path(sys.executable).with_name("keno-bot"))]


def peer(name: str, *arguments: str, python: str = sys.executable) -> list[str]:
    return [python, str(RIG / "peers" / f"{name}.py"), *arguments]


@dataclass
class BotProcess:
    child: asyncio.subprocess.Process
    log_file: Path
    began: float

    @classmethod
    async def start(cls, command: list[str], folder: Path, port: int, env: dict[str, str]) -> BotProcess:
        # A developer's own settings must not lead a test to their real database.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("KENO_")}
        # The checkout is on the path, since the command may have been installed from another.
        path = os.pathsep.join(map(str, (REDIRECT, CHECKOUT)))
        redirect = {"DISCORD_TOKEN": TOKEN, "STAND_IN_PORT": str(port), "PYTHONPATH": path}
        log_file, began = folder / "bot.log", time.perf_counter()
        with log_file.open("ab") as log:
            child = await asyncio.create_subprocess_exec(
                *command,
                cwd=folder,
                env=inherited | redirect | env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return cls(child, log_file, began)

    @property
    def running(self) -> bool:
        return self.child.returncode is None

    @property
    def log(self) -> str:
        """All that was printed by the processes started in this folder."""
        return self.log_file.read_text(errors="replace")

    async def wait(self, timeout: float = 30) -> int:
        return await asyncio.wait_for(self.child.wait(), timeout)

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.child.pid, how)
        return await self.wait()

    def usage(self) -> tuple[float, float]:
        """CPU seconds and resident MB, its children included."""
        root = psutil.Process(self.child.pid)
        family = [root, *root.children(recursive=True)]
        cpu = sum(sum(process.cpu_times()[:2]) for process in family)
        return cpu, sum(process.memory_info().rss for process in family) / 2**20
