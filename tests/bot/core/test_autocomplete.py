"""A phone may send the first suggestion in place of what was typed."""

from dataclasses import replace

import pytest

from tests.bot.hall import text
from tests.keno.conftest import TABLES

TYPED = ["1", "10", "2,", "3 14 ", " 5", "q", "quick 1", "QUICK", "h", "m", "all", "１２", "7 " * 50]


@pytest.fixture
def tables():
    return {"party-night": replace(TABLES["party"], name="party-night"), **TABLES}


async def suggested(hall, command, option, typed):
    return await hall.one.autocomplete(hall.channel, f"keno {command}", option, typed)


@pytest.mark.parametrize(
    "field", ["bet amount", "bet numbers", "pick numbers", "live amount", "live numbers", "give amount"]
)
async def test_what_was_typed_comes_first(hall, field):
    for typed in TYPED:
        first = (await suggested(hall, *field.split(), typed))[0]
        assert (first["name"], first["value"]) == (typed, typed)
    assert await suggested(hall, *field.split(), "7 " * 51) == []
    assert await suggested(hall, *field.split(), " ")


@pytest.mark.parametrize("command", ["bet", "live", "odds"])
async def test_a_tables_whole_name_comes_before_a_longer_one(hall, command):
    assert [c["value"] for c in await suggested(hall, command, "table", "Party")] == ["party", "party-night"]
    assert "seven" not in [c["value"] for c in await suggested(hall, command, "table", "")]


async def test_a_suggestions_label_is_understood_as_its_table(hall):
    (choice,) = await suggested(hall, "bet", "table", "vid")
    assert "Returns" in choice["name"]
    assert "on video" in text(await hall.keno("bet", amount="1", numbers="1-5", table=choice["name"]))
