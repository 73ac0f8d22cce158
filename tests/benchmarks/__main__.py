"""Prints the benchmarks as Markdown."""

import argparse
import os
import platform
from collections.abc import Awaitable, Callable

import uvloop

from tests.benchmarks import beside_peers, burst, economy, live, memory, pictures, sizes, upkeep

# A section takes the parsed options and returns its Markdown.
SECTIONS: dict[str, Callable[[argparse.Namespace], Awaitable[str]]] = {
    "peers": beside_peers.run,
    "pictures": pictures.run,
    "sizes": sizes.run,
    "upkeep": upkeep.run,
    "live": live.run,
    "burst": burst.run,
    "memory": memory.run,
    "economy": economy.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--seconds", type=float, default=8, help="how long each load lasts")
    parser.add_argument(
        "--repeats", type=int, default=3, help="runs of each bot, of which the median is shown"
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="shrinks all but peers for a trial, as with 0.02"
    )
    parser.add_argument("--red", metavar="PYTHON", help="the Python of a venv that has Red-DiscordBot 3.5.24")
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"no section is called {unknown[0]}; choose from {', '.join(SECTIONS)}")
    if options.seconds <= 0 or options.scale <= 0 or options.repeats < 1:
        parser.error("--seconds, --scale and --repeats must be above zero")

    cores = os.cpu_count()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {cores} cores")
    for name in options.sections or SECTIONS:
        print(f"\n## {name}\n\n{uvloop.run(SECTIONS[name](options))}", flush=True)


if __name__ == "__main__":
    main()
