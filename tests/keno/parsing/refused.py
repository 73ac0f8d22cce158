"""Catches a refusal, to see its causes and the words that a player would read."""

import pytest

from keno.parsing import numbers
from keno.refusals import Markup, Refused


def refused(read, *typed, **options):
    """The class of each cause with its sentence, in the order in which they are told."""
    with pytest.raises(Refused) as caught:
        read(*typed, **options)
    return [(type(reason), reason.render(Markup())) for reason in caught.value.reasons]


def causes(read, *typed, **options):
    return [cause for cause, _ in refused(read, *typed, **options)]


def taking_text(read):
    return lambda text, *others, **options: read(numbers.TypedNumbers(text), *others, **options)


read_numbers, read_groups, add_numbers = map(
    taking_text, (numbers.read_numbers, numbers.read_groups, numbers.add_numbers)
)
