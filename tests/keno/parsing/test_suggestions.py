"""What a refusal suggests works when it is typed."""

import re

import pytest

from keno.parsing.amounts import read_amount
from keno.parsing.schedules import read_schedule
from keno.parsing.text import read_phrase
from keno.parsing.zones import read_zone
from keno.rules.board import Board
from tests.keno.parsing.refused import read_numbers, refused


def examples_after(read, mistake):
    sentences = " ".join(sentence for _, sentence in refused(read, mistake))
    examples = re.findall("`(.+?)`", sentences.replace("no `same`", ""))
    assert examples
    return examples


@pytest.mark.parametrize("mistake", ["", "x", "81", "7 7", "7-1", "1-11", "same", "1 2 / 3 4"])
@pytest.mark.parametrize("allowed", [range(1, 11), [7], [2, 4]])
def test_suggested_numbers_work(mistake, allowed):
    def read(typed):
        return read_numbers(typed, allowed)

    assert all(map(read, examples_after(read, mistake)))


@pytest.mark.parametrize("spots", range(1, 21))
@pytest.mark.parametrize("balls", [40, 80])
def test_the_suggested_ticket_fits_the_table(spots, balls):
    [example] = examples_after(
        lambda typed: read_numbers(typed, [spots], board=Board(balls=balls, drawn=10)), "1-21"
    )
    assert len(read_numbers(example, [spots], board=Board(balls=balls, drawn=10))) == spots


@pytest.mark.parametrize(
    ("read", "mistake"),
    [
        *((read_amount, typed) for typed in ("x", "0", "1.000", "0.001", "9" * 30)),
        (lambda typed: read_amount(typed, zero=True), "-1"),
        (read_phrase, ""),
        (read_zone, "Mars"),
        (read_schedule, "sometimes"),
    ],
)
def test_other_suggestions_work(read, mistake):
    assert None not in [read(example) for example in examples_after(read, mistake)]
