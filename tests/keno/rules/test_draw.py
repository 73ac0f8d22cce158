import hashlib
import hmac
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keno.parsing.text import BadPhrase, read_phrase
from keno.rules.board import STANDARD_BOARD, Board, chance
from keno.rules.draw import Seeds, commitment, live_client_seed, new_seed
from keno.rules.wager import Straight, Wager
from tests.keno.conftest import TABLES
from tests.keno.parsing.refused import causes
from tests.keno.rules.balls import draw_balls


def draw(server_seed, client_seed, nonce, balls=80, drawn=20):
    seeds = Seeds(server_seed=server_seed, client_seed=client_seed)
    return draw_balls(Board(balls=balls, drawn=drawn), seeds, nonce)


ROUNDS = 20_000


@pytest.fixture(scope="module")
def draws():
    return [draw("statistics", "keno", nonce) for nonce in range(ROUNDS)]


def chi_square(seen, expected):
    return sum((seen[cell] - count) ** 2 / count for cell, count in expected.items())


@pytest.mark.parametrize(
    ("nonce", "numbers"),
    [(1, (30, 26, 10, 37, 22, 35, 25, 24, 39, 4)), (2, (22, 26, 8, 4, 3, 19, 9, 2, 34, 10))],
)
def test_vectors_from_a_third_party_verifier_of_stakes_keno(nonce, numbers):
    assert draw("server seed", "client seed", nonce, balls=40, drawn=10) == numbers


def test_a_word_that_would_favour_a_ball_is_skipped():
    # With 80 balls one word in 10^8 is skipped; with this many, one in 4,500.
    balls = 1_000_000

    def first_words(nonce):
        block = hmac.digest(b"s", f"c:{nonce}:0".encode(), "sha256")
        return [int.from_bytes(block[at : at + 4]) for at in (0, 4)]

    nonce = next(n for n in range(10**6) if first_words(n)[0] * balls % 2**32 < 2**32 % balls)
    assert draw("s", "c", nonce, balls, 1) == (first_words(nonce)[1] * balls // 2**32 + 1,)


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text(), st.integers(0, 2**63))
def test_a_draw_is_twenty_different_balls(server_seed, client_seed, nonce):
    balls = draw(server_seed, client_seed, nonce)
    assert len(balls) == len(set(balls) & set(range(1, 81))) == 20


def test_every_ball_is_drawn_as_often_as_the_rest(draws):
    seen = Counter(ball for balls in draws for ball in balls)
    # The balls of one draw are dependent, hence 79/60. The bounds leave out 0.1% on each side.
    assert 45.8 < chi_square(seen, dict.fromkeys(range(1, 81), ROUNDS / 4)) * 79 / 60 < 123.6
    for edge in (1, 80):
        assert abs(seen[edge] - ROUNDS / 4) < 3.3 * (ROUNDS * 3 / 16) ** 0.5


@pytest.mark.parametrize("place", [0, 8, 19])
def test_every_place_in_the_order_is_uniform(draws, place):
    seen = Counter(balls[place] for balls in draws)
    assert chi_square(seen, dict.fromkeys(range(1, 81), ROUNDS / 80)) < 123.6


@pytest.mark.parametrize("picks", [range(1, 8), range(74, 81), range(10, 80, 10)])
def test_hits_follow_the_odds(draws, picks):
    seen = Counter(min(len(set(picks) & set(balls)), 5) for balls in draws)
    expected = Counter()
    for hits in range(8):
        expected[min(hits, 5)] += ROUNDS * chance(STANDARD_BOARD, 7, hits)
    assert chi_square(seen, expected) < 20.5  # 99.9% at 5 degrees of freedom


def test_a_commitment_is_the_sha256_of_the_seeds_text():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_seeds_are_256_bits_and_never_repeat():
    seeds = {bytes.fromhex(new_seed()) for _ in range(100)}
    assert [len(seed) for seed in seeds] == [32] * 100


def test_a_live_client_seed_is_the_sha256_of_the_ticket_file():
    lines = [
        Wager(selection=Straight((3, 14, 15)), stake=10_00, table=TABLES["classic"]).ticket_line(1),
        Wager(selection=Straight((80,)), stake=1_00, table=TABLES["classic"]).ticket_line(2),
    ]
    assert live_client_seed(lines) == hashlib.sha256(b"1:3 14 15:1000\n2:80:100\n").hexdigest()


def test_a_phrase_keeps_its_case_and_loses_odd_spaces():
    assert read_phrase("  Lucky\u00a0 socks 🧦\n") == "Lucky socks 🧦"


@pytest.mark.parametrize("typed", ["", "  ", "x" * 65, "a\u200bb", "a\x1b[2J", "\ud800"])
def test_a_phrase_that_could_not_be_typed_again_is_refused(typed):
    assert causes(read_phrase, typed) == [BadPhrase]
