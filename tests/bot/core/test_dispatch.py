"""Errors, slow work and repeated events: the player is answered in time, and told the truth."""

import asyncio
import re

import pytest

from bot.core import admission, dispatch
from bot.play import ticket
from keno.store.database import OutcomeUnknown, Unavailable
from tests.bot.hall import buttons, private, public, text
from tests.keno.casino.interruptions import failing_at, interrupt


def broken(*arguments):
    raise RuntimeError("a detail for the host alone")


async def ready(hall, way):
    """Everything up to the last step of one way in, and that step."""
    if way == "command":
        return lambda: hall.keno("bet", amount="10", numbers="7")
    if way == "again":
        result = await hall.play(0)
        return lambda: hall.press(result, "Play again $10")
    ticket = await hall.keno("pick", numbers="7")
    if way == "play":
        return lambda: hall.press(ticket, "Play $1")
    if way == "menu":
        await hall.press(ticket, "More")
        return lambda: hall.choose(ticket, "Table", ["party"])
    form = await hall.one.click(ticket, label="Stake")
    return lambda: hall.submit(form, amount="5")


def reported(hall, answer):
    """What the player was told, having checked that the log has its reference."""
    said, (error,) = private(answer), hall.errors()
    assert re.search(r"reference (\w+)", said)[1] in error.getMessage()
    assert "host alone" not in said
    return said


@pytest.mark.parametrize("way", ["command", "again", "play", "menu", "form"])
async def test_an_error_before_the_commit_charges_nothing_and_says_so(hall, monkeypatch, way):
    act = await ready(hall, way)
    interrupt(monkeypatch, hall.casino, failing_at(3, RuntimeError("a detail for the host alone")))
    async with hall.unchanged():
        assert "Nothing was charged" in reported(hall, await act())
    assert hall.expected[0].exc_info


@pytest.mark.parametrize("way", ["command", "again", "play", "menu", "form"])
async def test_an_error_after_the_commit_says_whether_it_played(hall, monkeypatch, way):
    act = await ready(hall, way)
    before = (await hall.wallet()).rounds
    monkeypatch.setattr("bot.core.boards.board", broken)
    monkeypatch.setattr(ticket, "board", broken)
    said = reported(hall, await act())
    played = (await hall.wallet()).rounds - before
    assert played == (way in ("command", "again", "play"))
    assert ("did go through" in said, "Nothing was charged" in said) == (played, not played)


async def test_an_error_after_a_change_of_settings_says_that_it_went_through(hall, monkeypatch):
    panel = await hall.keno_admin("settings")
    monkeypatch.setattr("bot.admin.settings._panel", broken)
    said = reported(hall, await hall.press(panel, "Public results: turn off", hall.admin))
    assert "did go through" in said
    assert not (await hall.settings()).public


@pytest.mark.parametrize(
    ("command", "options", "presses", "screen"),
    [
        ("break", {"duration": "day"}, ["Lock me out for a day"], "players.member.note"),
        ("data", {}, ["Delete…", "Delete my data"], "players.member.note"),
        ("verify", {}, [], "play.proofs.proof"),
        ("seed", {"phrase": "socks"}, [], "play.proofs._seeds"),
        ("daily", {}, [], "contests.daily.card"),
    ],
)
async def test_an_error_after_any_change_says_that_it_went_through(
    hall, monkeypatch, command, options, presses, screen
):
    await hall.play(0)
    monkeypatch.setattr(f"bot.{screen}", broken)
    answer = await hall.keno(command, **options)
    for label in presses:
        answer = await hall.press(answer, label)
    assert "did go through" in reported(hall, answer)


async def test_an_error_on_a_spent_button_does_not_claim_its_earlier_round(hall, monkeypatch):
    win = await hall.play(5)
    await hall.press(win, "Play again $10")
    await hall.wait(120)
    monkeypatch.setattr(ticket, "card", broken)
    assert "Nothing was charged" in reported(hall, await hall.press(win, "Play again $10"))


@pytest.mark.parametrize(
    ("error", "words"), [(Unavailable("full"), "Nothing was charged"), (OutcomeUnknown("lost"), "can't tell")]
)
async def test_a_database_fault_is_named_as_one(hall, monkeypatch, error, words):
    interrupt(monkeypatch, hall.casino, failing_at(0, error))
    said = reported(hall, await hall.keno("bet", amount="10", numbers="7"))
    assert "database" in said
    assert words in said


async def test_a_result_that_discord_rejects_is_still_reported(hall):
    hall.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert "did go through" in reported(hall, await hall.play(0))
    assert await hall.bankroll() == 90


async def test_an_error_while_sending_a_result_is_still_reported(hall, monkeypatch):
    real = dispatch.files
    monkeypatch.setattr(dispatch, "files", lambda screen: broken() if screen.files else real(screen))
    assert "did go through" in reported(hall, await hall.play(0))


async def test_a_round_whose_reply_is_lost_is_in_the_history_once(hall):
    hall.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    assert await hall.play(0) is None
    assert text(await hall.keno("history")).count("Stake, round") == 1


@pytest.fixture
def slowly(hall, monkeypatch):
    """Stalls an interaction's work until SimCord's clock is past the three seconds."""
    prepare = dispatch._prepare

    async def slowly(action):
        stall = asyncio.Event()

        async def prepare_late(context, handler):
            await hall.env.external_wait(stall.wait(), reason="a stalled database")
            return await prepare(context, handler)

        with monkeypatch.context() as patch:
            patch.setattr(dispatch, "_prepare", prepare_late)
            # SimCord waits in real time for any timer that is due within this, as the defer's would be.
            patch.setattr(hall.env, "settle_timeout", dispatch.DEFER_AFTER * 0.75)
            answer = await action
            await hall.env.advance_time(4)
        assert answer.acknowledged
        stall.set()
        await hall.env.settle()
        return answer

    return slowly


async def test_a_slow_command_is_deferred_privately_and_only_a_result_follows_in_public(hall, slowly):
    for name, options, words in ("balance", {}, "$100"), ("bet", {"amount": "0"}, "not more than zero"):
        answer = await slowly(hall.one.slash(hall.channel, f"keno {name}", **options))
        assert words in private(answer.response)
        assert not answer.followups
    bet = await slowly(hall.one.slash(hall.channel, "keno bet", amount="1", numbers="7"))
    assert "result is below" in private(bet.response)
    (result,) = bet.followups
    assert "Round 1" in public(result)
    assert result.attachments


async def test_a_slow_control_is_deferred_silently(hall, slowly):
    result, ticket = await hall.keno("bet", amount="1", numbers="7"), await hall.keno("pick")
    form = await hall.one.click(ticket, label="Stake")
    assert not (await slowly(hall.one.click(result, label="Play again $1"))).followups
    assert "Round 2" in text(result)
    await slowly(hall.one.submit_modal(form, {"amount": "5", "rounds": ["1"], "stop": ["0"]}))
    (apology,) = (await slowly(hall.one.click(ticket, label="Stake"))).followups
    assert "press the button again" in private(apology)
    (played,) = (await slowly(hall.one.click(ticket, label="Play $5"))).followups
    assert "Round 3" in public(played)
    assert not buttons(ticket)
    await hall.rule(cooldown="60")
    (refusal,) = (await slowly(hall.one.click(result, label="Play again $1"))).followups
    assert "cooldown" in private(refusal)
    assert "Round 2" in text(result)


async def test_closing_a_slowly_opened_ticket_spares_the_message_that_it_was_opened_from(hall, slowly):
    result = await hall.play(5)
    shown = text(result)
    await slowly(hall.two.click(result, label="Change"))
    await hall.play(0, by=hall.two)
    assert text(result) == shown


async def test_a_later_command_closes_the_ticket_through_the_tickets_own_token(hall):
    ticket = await hall.keno("bet", amount="1")
    await hall.keno("pick", numbers="7")
    assert not buttons(ticket)
    assert len(hall.calls("PATCH", "/webhooks/*/messages/@original")) == 1


async def test_an_event_delivered_twice_plays_once(hall):
    parsers = hall.env.bot._connection.parsers
    real = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda payload: (real(payload), real(payload))
    result = await hall.keno("bet", amount="1", numbers="7")
    await hall.press(result, "Play again $1")
    assert ((await hall.wallet()).rounds, len(hall.calls("POST", "*/callback"))) == (2, 2)


async def test_the_copy_of_a_refused_bet_does_not_play_later(hall):
    delivered = hall.gather(1)
    assert "more than your bankroll" in private(await hall.keno("bet", amount="150", numbers="7"))
    await hall.keno("daily")
    hall.gather(2).append(delivered[0])
    assert "$150" in text(await hall.keno("balance"))
    assert (await hall.wallet()).rounds == 0


async def test_a_bet_that_comes_too_late_to_answer_is_not_played(hall):
    await hall.keno("balance")
    hall.gather(2)
    late = await hall.one.slash(hall.channel, "keno bet", amount="10", numbers="7")
    await hall.env.advance_time(4)
    assert "$100" in text(await hall.keno("balance"))
    assert not late.acknowledged
    assert (await hall.wallet()).rounds == 0


async def test_one_members_flood_is_refused_and_holds_up_nobody_else(hall, monkeypatch):
    monkeypatch.setattr(admission, "MOST_FOR_ONE", 2)
    hall.gather(4)
    members = hall.one, hall.one, hall.one, hall.two
    bets = [await member.slash(hall.channel, "keno bet", amount="1", numbers="7") for member in members]
    assert ["too busy" in text(bet.response) for bet in bets] == [False, False, True, False]
    assert (await hall.wallet()).rounds == 2


async def test_a_control_or_a_command_of_another_version_says_so(hall, monkeypatch):
    result = await hall.play(0)
    monkeypatch.delitem(dispatch._handlers, "again")
    hall.env.bot.tree.remove_command("keno")
    async with hall.unchanged():
        assert "another version" in private(await hall.press(result, "Play again $10"))
        assert "another version" in private(await hall.keno("balance"))
    assert len(hall.env.errors) == 1
