"""How large each picture is, since a host's uplink is slower than its processor."""

import argparse
import random
import statistics
import time
from io import BytesIO
from itertools import accumulate

from PIL import Image

from keno.pictures.animation import animation
from keno.pictures.board import board
from keno.pictures.card import card
from keno.pictures.chart import chart
from keno.pictures.podium import HitsRow, Step, podium, rows_of_hits
from keno.rules.rewards import Badge
from tests.benchmarks.report import figure, table

NAMES = "Otter", "Falcon", "Panda", "Gecko", "Lynx"


def numbers(count: int) -> list[int]:
    return random.sample(range(1, 81), count)


def daily_draw() -> bytes:
    balls = numbers(20)
    rows = [HitsRow(name, balls[: 5 - place], not place) for place, name in enumerate(NAMES)]
    return rows_of_hits("Daily draw, 3 January", balls, rows)


def players_card() -> bytes:
    figures = {"Crowns": "12", "Nights won": "2", "Days in a row": "9"}
    badges = {badge.name.title(): random.random() < 0.5 for badge in Badge}
    return card("Otter", figures, "Luckiest: 6 of 7, 1 in 1,322", badges, "midnight")


PICTURES = {
    "Board": lambda: board(numbers(7), numbers(20)),
    "Chart": lambda: chart([*accumulate(random.choices((-100, 100), k=100), initial=100_00)], "Bankroll"),
    "Card": players_card,
    "Daily draw": daily_draw,
    "Podium": lambda: podium(
        "Keno night", [Step(place=n, names=[NAMES[n]], score="99 points", prize="$100") for n in (1, 2, 3)]
    ),
    "Animation": lambda: animation(numbers(20)),
    "Animation of a ticket": lambda: animation(numbers(20), picks=numbers(7), prizes=[""] * 8),
}


async def run(options: argparse.Namespace) -> str:
    rows = []
    for name, draw in PICTURES.items():
        sizes, times = [], []
        for _ in range(101):
            began = time.perf_counter()
            sizes.append(len(picture := draw()))
            times.append(time.perf_counter() - began)
        frames = getattr(Image.open(BytesIO(picture)), "n_frames", 1)
        size, took = statistics.median(sizes) / 1e3, statistics.median(times) * 1e3
        rows.append([name, figure(size), str(frames), figure(took)])
    return table(["Picture", "KB", "Frames", "ms"], rows)
