import hashlib
import hmac
import json
from pathlib import Path

import pytest

from keno.parsing.paytable_files import load_tables
from keno.rules.wager import SideBet, Straight, Wager, Ways

VECTOR = ("verify", "--server-seed", "server seed", "--client-seed", "client seed", "--nonce", 1)
COMMITMENT = hashlib.sha256(b"server seed").hexdigest()
LIVE = ("verify", "--server-seed", "server seed", "--nonce", 12)
TICKETS = b"1:3 14 15:1000\n2:80:100\n10:1 2:250\n"
TICKETS_HASH = hashlib.sha256(TICKETS).hexdigest()


def test_a_published_vector_needs_no_database(keno):
    result = keno(*VECTOR, "--balls", 40, "--drawn", 10, "--json")
    assert json.loads(result.stdout)["draw"] == [30, 26, 10, 37, 22, 35, 25, 24, 39, 4]
    assert "30 26 10 37 22 35 25 24 39 4\n" in keno(*VECTOR, "--balls", 40, "--drawn", 10).stdout
    assert (result.exit_code, list(Path().iterdir())) == (0, [])


def test_without_a_commitment_nothing_is_said_to_match(keno):
    checked = json.loads(keno(*VECTOR, "--json").stdout)
    assert (len(checked["draw"]), checked["commitment"]) == (20, COMMITMENT)
    assert checked["commitment_matches"] is None
    assert "matches" not in keno(*VECTOR).stdout


@pytest.mark.parametrize("commitment", [COMMITMENT, f" {COMMITMENT.upper()} ", COMMITMENT[:32]])
def test_the_right_commitment_passes(keno, commitment):
    result = keno(*VECTOR, "--commitment", commitment)
    assert result.exit_code == 0
    assert "matches the commitment" in result.stdout


@pytest.mark.parametrize(
    "commitment", ["0" * 64, COMMITMENT[:31], COMMITMENT[1:33], COMMITMENT[:32] + "0" * 32, ""]
)
def test_a_wrong_commitment_exits_1(keno, commitment):
    shown, as_json = (keno(*VECTOR, "--commitment", commitment, *more) for more in ([], ["--json"]))
    assert shown.exit_code == as_json.exit_code == 1
    assert "does not match the commitment" in shown.stdout
    assert json.loads(as_json.stdout)["commitment_matches"] is False


@pytest.mark.parametrize(
    "saved",
    [
        TICKETS,
        TICKETS.rstrip(),
        b"\xef\xbb\xbf" + TICKETS.replace(b"\n", b" \r\n") + b"\r\n\r\n",
        b"".join(reversed(TICKETS.splitlines(keepends=True))),
    ],
)
@pytest.mark.parametrize("source", ["tickets.txt", "-"])
def test_tickets_give_a_live_draws_client_seed(keno, saved, source):
    Path("tickets.txt").write_bytes(saved)
    checked = json.loads(keno(*LIVE, "--tickets", source, "--json", typed=saved).stdout)
    assert (checked["client_seed"], checked["tickets"]) == (TICKETS_HASH, 3)
    assert checked["draw"] == json.loads(keno(*LIVE, "--client-seed", TICKETS_HASH, "--json").stdout)["draw"]


def test_every_kind_of_ticket_line_is_taken(keno):
    table, ways = load_tables()["classic"], Ways(groups=((1, 2), (3,), (40, 50)), spots=(2, 3))
    wagers = [
        Wager(selection=selection, stake=100, table=table, multiplier=multiplier)
        for selection in (Straight((3, 14)), ways, *SideBet)
        for multiplier in (False, True)
    ]
    saved = "".join(f"{wager.ticket_line(serial)}\n" for serial, wager in enumerate(wagers, 1))
    result = keno(
        *LIVE, "--client-seed", hashlib.sha256(saved.encode()).hexdigest(), "--tickets", "-", typed=saved
    )
    assert f"matches the {len(wagers)} tickets" in result.stdout
    assert "Wheel" in result.stdout
    assert "Wheel" not in keno(*LIVE, "--tickets", "-", typed=TICKETS).stdout


@pytest.mark.parametrize("nonce", range(6))
def test_the_wheel_is_spun_with_the_word_after_the_last_ball(keno, nonce):
    block = hmac.digest(b"server seed", f"client seed:{nonce}:2".encode(), "sha256")
    slot = int.from_bytes(block[16:20]) * 80 >> 32
    wheel = next(wheel for wheel, end in {1: 32, 2: 66, 3: 71, 4: 76, 5: 79, 10: 80}.items() if slot < end)
    assert json.loads(keno(*VECTOR, "--nonce", nonce, "--json").stdout)["wheel"] == wheel
    assert f"Wheel        {wheel}×\n" in keno(*VECTOR, "--nonce", nonce, "--multiplier").stdout


@pytest.mark.parametrize("seed", ['$it\'s "día" 🧦', "hex:41"])
def test_a_client_seed_is_the_same_in_hex(keno, seed):
    plain = keno(*LIVE, "--client-seed", seed, "--json").stdout
    assert json.loads(plain)["client_seed"] == seed
    assert keno(*LIVE, "--client-seed-hex", seed.encode().hex(), "--json").stdout == plain


def test_an_altered_ticket_exits_1(keno):
    command = (*LIVE, "--client-seed", TICKETS_HASH, "--commitment", COMMITMENT, "--tickets", "-")
    assert keno(*command, typed=TICKETS).exit_code == 0
    altered = keno(*command, typed=TICKETS.replace(b":80:", b":79:"))
    assert altered.exit_code == 1
    assert "tickets do not match" in altered.stdout


@pytest.mark.parametrize(
    ("arguments", "typed", "reason"),
    [
        (LIVE, None, "Give --client-seed, or --tickets"),
        ((*VECTOR, "--drawn", 81), None, "--drawn 81 is more than --balls 80"),
        ((*VECTOR, "--nonce", -1), None, "Invalid value"),
        ((*LIVE, "--client-seed", "a\u200b"), None, "invisible character"),
        ((*LIVE, "--client-seed-hex", "ff"), None, "not UTF-8 text in hex"),
        ((*LIVE, "--client-seed-hex", "socks"), None, "not UTF-8 text in hex"),
        ((*LIVE, "--client-seed-hex", "610a"), None, "invisible character"),
        ((*VECTOR, "--client-seed-hex", "61"), None, "not both"),
        ((*LIVE, "--tickets", "-"), "1::100", "Line 1"),
        ((*LIVE, "--tickets", "-"), "1::100:side=left", "Line 1"),
        ((*LIVE, "--tickets", "-"), "1:3 4:100:groups=3/4", "Line 1"),
        ((*LIVE, "--tickets", "missing.txt"), None, "missing.txt"),
        ((*LIVE, "--tickets", "-"), "\n", "empty"),
        ((*LIVE, "--tickets", "-"), "1:3:100\n\n2:3,4:$1", "Line 3 of the tickets is '2:3,4:$1'"),
        ((*LIVE, "--tickets", "-"), "1:3:100\n1:4:100", "repeats the serial 1"),
        ((*LIVE, "--tickets", "-"), "1:3:100".encode("utf-16"), "UTF-8"),
    ],
)
def test_bad_input_is_explained_and_is_no_verdict(keno, arguments, typed, reason):
    result = keno(*arguments, typed=typed)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr
