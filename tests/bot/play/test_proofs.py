"""Verify and the seeds. The command that is shown has to pass, just as it is copied."""

import json
import re
import shlex

import pytest
from typer.testing import CliRunner

from keno.rules.board import format_numbers
from keno.terminal.cli import app
from tests.bot.hall import alt_text, files, private, text

PHRASES = [
    "a ``` b ```` `",
    'it\'s "$(x)" \\ ; #',
    "--json",
    "@everyone <@1> **é🎱**",
    "`",
    "``'``",
    "hex:41",
    "it's é",
    "%PATH% ^&!",
]


def offline(proof, *more):
    said = private(proof)
    assert said.count("```") == 2 * len(re.findall(r"\n\*\*.*\*\*\n```\n", said))
    command = re.search(r"```\n(keno verify .*)\n```", said)[1]
    # All that sh, cmd and PowerShell read alike: bare words, and plain text in double quotes.
    assert re.fullmatch(r"""(?:[\w:. -]|"[\w ,.'?-]+")+""", command)
    assert "pip install" in said
    program, *arguments = shlex.split(command)
    assert program == "keno"
    return CliRunner().invoke(app, [*arguments, *more], catch_exceptions=False)


def check_offline(proof, result):
    run = offline(proof, "--json")
    assert run.exit_code == 0
    balls = json.loads(run.stdout)["draw"]
    assert f"in drawn order: {format_numbers(balls)}" in text(proof)
    assert f"Drawn: {format_numbers(sorted(balls))}." in alt_text(result)


@pytest.mark.parametrize("phrase", PHRASES)
async def test_the_command_shown_passes_whatever_the_client_seed(hall, phrase):
    promised = re.findall(r"[0-9a-f]{64}", private(await hall.keno("seed")))[1]
    assert private(await hall.keno("seed", phrase=phrase)).count("```") == 8
    result = await hall.keno("bet", amount="1", numbers="7")
    proof = await hall.press(result, "Verify")
    check_offline(proof, result)
    assert text(result).endswith(f"Commitment: {promised[:32]}")
    assert offline(proof, "--commitment", promised[:32]).exit_code == 0
    assert f"--commitment {promised}" in text(proof)


async def test_only_its_owner_reveals_a_seed(hall):
    result, seed = await hall.play(0), (await hall.wallet()).seed
    async with hall.unchanged():
        sealed = [
            await hall.press(result, "Verify", hall.two),
            await hall.keno("verify", hall.two, player=hall.one),
        ]
    assert all("still sealed" in private(each) for each in sealed)
    await hall.keno("seed")
    await hall.press(await hall.keno("data"), "Export")
    assert seed not in repr([call.json for call in hall.calls()])
    assert "now retired" in private(await hall.keno("verify", round=1))
    assert seed in private(await hall.press(result, "Verify", hall.two))


async def test_what_cannot_be_verified_is_refused(hall):
    assert "No rounds" in private(await hall.keno("verify"))
    await hall.play(0)
    async with hall.unchanged():
        assert "no round 2" in private(await hall.keno("verify", round=2))
        assert "no round" in private(await hall.keno("verify", round=2**53 - 1))
        assert "1 to 64" in private(await hall.keno("seed", phrase="x" * 65))


async def test_a_live_draws_command_passes_with_its_file_of_tickets_and_no_other(hall, tmp_path, monkeypatch):
    for member in hall.one, hall.two:
        await hall.keno("live", member, amount="2", numbers="quick")
    result = await hall.finish_draw()
    monkeypatch.chdir(tmp_path)
    for proof in await hall.press(result, "Verify", hall.admin), await hall.keno("verify"):
        tickets = (await files(proof))["tickets.txt"]
        (tmp_path / "tickets.txt").write_bytes(tickets)
        check_offline(proof, result)
    (tmp_path / "tickets.txt").write_bytes(tickets.replace(b":200", b":300"))
    assert offline(proof).exit_code == 1
