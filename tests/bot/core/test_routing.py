"""A control's id and its handler agree. Any test that presses a control fails if they don't."""

import pytest

from bot.core import dispatch
from bot.core.layout import Control
from tests.bot.hall import private


async def test_every_control_has_a_handler(hall):
    assert set(Control) <= set(dispatch._handlers)


@pytest.mark.parametrize("custom_id", ["again", "again:1:key", "again:one:key:0"])
async def test_an_id_with_the_wrong_arguments_is_outdated_and_logged(hall, custom_id):
    result = await hall.play(0)
    held = hall.gather(2)
    press = await hall.one.click(result, label="Play again $10")
    held[0]["data"]["custom_id"] = custom_id
    async with hall.unchanged():
        await hall.keno("balance")
    assert "another version" in private(press.response)
    (error,) = hall.errors()
    assert custom_id in error.getMessage()


def test_a_handler_that_no_id_could_reach_stops_the_start(monkeypatch):
    async def takes_a_flag(context, on: bool): ...

    async def takes_nothing(context): ...

    monkeypatch.setattr(dispatch, "_handlers", {})
    with pytest.raises(TypeError, match="on: bool"):
        dispatch.handles(Control.DISMISS)(takes_a_flag)
    dispatch.handles(Control.DISMISS)(takes_nothing)
    with pytest.raises(TypeError, match="two handlers"):
        dispatch.handles(Control.DISMISS)(takes_nothing)
