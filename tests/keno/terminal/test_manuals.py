"""The examples in docs/fairness.md and docs/paytables.md, run as a reader would run them."""

import json
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest

from keno.casino import due
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.instant import play
from keno.casino.live import display, sales
from keno.casino.players import proofs
from keno.casino.tickets.typed import BetInput
from keno.parsing.paytable_files import load_tables
from keno.rules.board import format_numbers
from keno.rules.draw import LiveOrigin
from keno.store.schema import connect

DOCS = Path(__file__).parents[3] / "docs"
ANN = Caller(server=1, player=2, channel=3)


def example(page, language):
    text = (DOCS / page).read_text("utf-8")
    return textwrap.dedent(re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1])


def run_script(proof):
    seeds = (proof.seeds.server_seed, proof.seeds.client_seed, str(proof.recomputed.origin.nonce))
    command = [sys.executable, "-I", "-S", "-c", example("fairness.md", "python"), *seeds]
    return subprocess.check_output(command, text=True).splitlines()


@pytest.fixture
def clock():
    return SimpleNamespace(now=1_750_000_000)


@pytest.fixture
async def casino(tmp_path, clock):
    database = await connect(str(tmp_path / "keno.db"))
    casino = await Casino.open(database, load_tables(tmp_path), clock=lambda: clock.now)
    yield casino
    await casino.close()


@pytest.mark.parametrize("phrase", [None, "lucky: søcks 🧦"])
async def test_the_script_recomputes_real_rounds(casino, phrase):
    promised = await proofs.commitments(casino, ANN.with_key("seed"), phrase)
    receipt = await play.bet(casino, ANN.with_key("bet"), BetInput(amount="1", numbers="quick", rounds=3))
    for nonce, played in enumerate(receipt.rounds):
        proof = await proofs.verify_round(casino, ANN.with_key(f"verify {nonce}"), ANN.player, played.number)
        assert (proof.seeds.client_seed, proof.recomputed.origin.nonce) == (phrase or "keno", nonce)
        assert run_script(proof) == [promised.current, format_numbers(played.draw.balls)]
    assert len(receipt.rounds) == 3


async def test_the_script_and_the_command_recompute_a_real_live_draw(casino, clock, keno):
    bought = await sales.buy(casino, ANN.with_key("a"), BetInput(amount="10", numbers="3 14 15"))
    await sales.buy(casino, ANN.with_player(4).with_key("b"), BetInput(amount="2.50", numbers="quick"))
    clock.now = bought.closes_at
    await due.settle(casino)
    balls = (await display.own_tickets(casino, ANN, bought.draws[0], bought.draws[0])).draw.balls
    proof = await display.verify_draw(
        casino, ANN.server, LiveOrigin(channel=ANN.channel, number=bought.draws[0])
    )
    assert proof.ticket_lines[0] == "1:3 14 15:1000"
    assert run_script(proof) == [bought.commitments[0], format_numbers(balls)]

    Path("tickets.txt").write_text("\n".join(proof.ticket_lines))
    seeds = (
        "--server-seed",
        proof.seeds.server_seed,
        "--nonce",
        bought.draws[0],
        "--commitment",
        bought.commitments[0],
    )
    result = keno("verify", *seeds, "--tickets", "tickets.txt", "--json")
    assert (result.exit_code, tuple(json.loads(result.stdout)["draw"])) == (0, balls)


def test_the_verify_example_prints_what_the_page_shows(keno):
    command, _, shown = example("fairness.md", "console").partition("\n")
    assert keno(*shlex.split(command.removeprefix("$ keno"))).stdout == shown


def test_the_example_tables_load(keno):
    usual, seventy = re.findall("```toml\n(.*?)```", (DOCS / "paytables.md").read_text("utf-8"), re.DOTALL)
    Path("lucky.toml").write_text(textwrap.dedent(usual))
    rows = json.loads(keno("odds", "lucky.toml", "--json").stdout)["rows"]
    assert [0.95 < row["return"] < 1 for row in rows] == [True] * 3
    Path("seventy.toml").write_text(seventy)
    assert "20 of 70" in keno("odds", "seventy.toml").stdout


@pytest.mark.parametrize("name", load_tables())
def test_the_page_gives_a_shipped_tables_figures(keno, name):
    page = (DOCS / "paytables.md").read_text("utf-8")
    shown = re.search(rf"^\| `{name}` \|.*\| (.*) \| (.*) \|$", page, re.MULTILINE).groups()
    rows = json.loads(keno("odds", name, "--json").stdout)["rows"]
    returns = sorted(row["return"] for row in rows)
    span = dict.fromkeys(f"{each:.0%}" for each in (returns[0], returns[-1]))
    top_pay = max(prize["pay"] for row in rows for prize in row["prizes"])
    assert shown == (" to ".join(span), f"{top_pay:,.0f}")
