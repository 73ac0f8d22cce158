"""Ways, side bets and the multiplier in a live draw, and tables for other boards."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.core import boards
from bot.live import posts
from keno.casino.admin.configuration import JoinTableOnOtherBoard, NoLiveTable
from keno.casino.live import jackpot
from keno.casino.players import proofs
from keno.pictures import animation
from keno.rules.board import format_numbers
from keno.rules.money import format_money
from keno.rules.wager import SideBet
from keno.store import live
from tests.bot.hall import alt_text, buttons, files, parts, private, public, text
from tests.bot.live.test_lobby import open_lobby
from tests.bot.live.test_results import drawn, held
from tests.bot.play.test_proofs import check_offline, offline
from tests.keno.casino.audit import drawn_from
from tests.keno.casino.callers import refused
from tests.keno.maintenance.history import alter

MENU = "Buy a side bet for $1"
WAYS = {"amount": "1", "numbers": "1 2 3 / 4 5 6 / 7 8 9", "ways": "3 6 9"}
KINGS = {"amount": "0.10", "numbers": "1-20", "ways": "2", "multiplier": True}


@pytest.fixture(autouse=True)
def spins(hall, monkeypatch):
    """Those of the public animations, which are not drawn."""
    seen = []
    monkeypatch.setattr(posts, "animation", lambda balls, spin=None: seen.append(spin) or b"GIF89a")
    return seen


async def buy_ways(hall, by=None, **options):
    ticket = await hall.keno("live", by, **options)
    (label,) = [label for label in buttons(ticket) if label.startswith("Buy")]
    return await hall.press(ticket, label, by)


async def choose_side_bet(hall, side_bet, by=None):
    """The private answer that follows."""
    chosen = await (by or hall.two).select(
        hall.posted()[-1], [side_bet], custom_id=menu_of(hall)["custom_id"]
    )
    return chosen.followups[-1]


def menu_of(hall):
    (menu,) = [part for part in parts(hall.posted()[-1]) if part["type"] == 3]
    return menu


async def sold(hall):
    return await live.tickets_in_draw(hall.casino.reader, await drawn(hall))


async def wheel(hall):
    draw = await drawn(hall)
    return drawn_from(draw.seed, draw.client_seed, draw.number)[1]


async def test_a_way_ticket_opens_first_and_its_receipt_names_its_ways(hall):
    ticket = await hall.keno("live", **WAYS, multiplier=True, draws=2)
    assert not await held(hall)
    (label,) = [label for label in buttons(ticket) if label.startswith("Buy")]
    assert "$28" in label
    receipt = private(await hall.press(ticket, label))
    assert (
        "**1 2 3 / 4 5 6 / 7 8 9** on classic · 7 ways · with the multiplier · $14 for each of 2" in receipt
    )
    assert "can't win the jackpot" in receipt
    assert await hall.bankroll() == 72


async def test_the_lobby_shows_each_side_bets_terms_and_sells_the_same_one_twice(hall):
    await open_lobby(hall)
    labels = [option["label"] for option in menu_of(hall)["options"]]
    assert (menu_of(hall)["placeholder"], len(labels)) == (MENU, len(SideBet))
    assert re.fullmatch(r"Top half: pays \$2.40, returns 95.6\d?%", labels[0])
    assert re.fullmatch(r"Split: pays \$4.70, returns 95.5\d?%", labels[4])
    for _ in range(2):
        await hall.choose(hall.posted()[-1], MENU, ["odd"], hall.two)
    assert [ticket.line for ticket in await held(hall, hall.two)] == ["2::100:side=odd", "3::100:side=odd"]
    await hall.wait(6)
    assert "3 tickets, $4 staked" in public(hall.posted()[-1])


async def test_a_refused_side_bet_is_private_and_can_be_chosen_again(hall):
    await open_lobby(hall)
    for _ in range(5):
        assert "**Top half**" in private(await choose_side_bet(hall, "top"))
    assert "the most is 5" in private(await choose_side_bet(hall, "top"))


async def test_a_side_bet_is_not_bought_at_a_price_that_was_not_shown(hall):
    await open_lobby(hall)
    await hall.rule(join_price="3")
    assert "has changed" in private(await choose_side_bet(hall, "top"))
    assert not await held(hall, hall.two)


async def test_only_tickets_that_compete_use_jackpot_entries(hall):
    async def left():
        return (await jackpot.overview(hall.casino, hall.caller())).entries_left

    await hall.keno("live", amount="1", numbers="top", draws=10)
    await buy_ways(hall, **WAYS)
    assert "jackpot" not in private(await hall.keno("live", amount="1", numbers="1-7", multiplier=True))
    assert await left() == 4
    await hall.finish_draw()
    assert await left() == 4
    assert await hall.casino.reader.all(int, "SELECT round FROM contenders") == [3]


async def test_one_wheel_multiplies_everyones_prize_and_is_in_the_result(hall, spins):
    for member in hall.one, hall.two:
        await buy_ways(hall, member, **KINGS)
    result = await hall.finish_draw()
    times, (first, second) = await wheel(hall), await sold(hall)
    assert first.prize == second.prize == first.hits * (first.hits - 1) // 2 * 1_20 * times > 0
    assert [spin.result for spin in spins] == [times]
    assert f"The wheel stopped at ×{times}." in alt_text(result)
    assert f"{first.hits} of 20 · 190 ways · ×{times}" in public(result)
    mine = private(await hall.press(result, "My tickets"))
    assert f"hit 2 of 2: {format_money(first.prize // times)}" in mine
    assert f"staked **$38**, won **{format_money(first.prize)}**" in mine


async def test_the_near_miss_of_a_way_ticket_is_its_best_next_hit(hall):
    groups = [range(first, first + 2) for first in range(1, 20, 2)]
    await buy_ways(
        hall, amount="1", numbers=" / ".join(map(format_numbers, groups)), ways="2", multiplier=True
    )
    await hall.keno("live", hall.two, amount="50", numbers="split")
    result = await hall.finish_draw()
    balls, times = set((await drawn(hall)).shared.drawn_balls), await wheel(hall)
    hits = [len(balls.intersection(group)) for group in groups]
    assert 1 in hits
    prize = (hits.count(2) + 1) * 12_00 * times
    assert prize > 20_00
    assert f"<@{hall.one.id}> was one number from **{format_money(prize)}**" in public(result)


async def test_a_draw_without_the_multiplier_says_nothing_of_the_wheel(hall, spins):
    await open_lobby(hall)
    result = await hall.finish_draw()
    for screen in result, await hall.press(result, "My tickets"), await hall.press(result, "Verify"):
        assert not re.search("wheel|multiplier", text(screen) + alt_text(screen))
    assert spins == [None]


@pytest.mark.parametrize("bet", [KINGS, {"amount": "1", "numbers": "even", "multiplier": True}])
async def test_a_watched_ticket_ends_on_its_prize_and_its_text_spoils_nothing(hall, monkeypatch, bet):
    seen, real = [], animation.animation
    monkeypatch.setattr(boards, "animation", lambda *a, **k: seen.append((a, k)) or real(*a, **k))
    await (buy_ways(hall, **bet) if "ways" in bet else hall.keno("live", **bet))
    await hall.wait()
    await hall.wait(60)
    watched = await hall.press(hall.posted()[-1], "Watch my ticket")
    assert (await files(watched))["ticket.gif"].startswith(b"GIF89a")
    assert not re.search(r"[×$✓]", repr(parts(watched)) + repr(parts(hall.posted()[-1])))
    ((_, named),), (ticket,), times = seen, await sold(hall), await wheel(hall)
    assert named["spin"].result == times
    assert named["spin"].prize == (format_money(ticket.prize) if ticket.prize else "")
    assert named["prizes"][ticket.hits] == (format_money(ticket.prize // times) if ticket.prize else "")
    monkeypatch.setattr(boards, "MOST_ANIMATIONS_WAITING", 0)
    still = private(await hall.press(hall.posted()[-1], "Watch my ticket"))
    assert f"· {format_money(ticket.prize) if ticket.prize else 'no prize'} ·" in still


async def test_same_again_keeps_every_extra(hall):
    await buy_ways(hall, **WAYS, multiplier=True)
    await hall.keno("live", amount="2", numbers="split")
    offer = await hall.press(await hall.finish_draw(), "Same again")
    assert "7 ways · with the multiplier**\n-# classic · $14 for 1 draw" in private(offer)
    assert "**Split**\n-# $2" in private(offer)
    await hall.press(offer, "Buy all $16")
    assert [each.wager for each in await held(hall)] == [each.wager for each in await sold(hall)]


async def test_live_draws_stay_on_the_standard_board(hall):
    assert "20 of 80" in private(await hall.keno("live", amount="1", numbers="7", table="forty-low"))
    await hall.rule(default_table="forty-low", join_table="")
    assert "20 of 80" in private(await hall.keno("live", amount="1", numbers="77"))
    assert not await held(hall)
    _, lobby = await open_lobby(hall, table="party")
    assert "20 of 80" in private(await hall.press(lobby, "Join $1", hall.two))
    assert "You're in draw 1" in private(await choose_side_bet(hall, "top"))
    with refused(JoinTableOnOtherBoard):
        await hall.rule(join_table="forty-low")
    with refused(NoLiveTable):
        await hall.rule(tables=("forty-low",))
    await hall.rule(tables=("forty-low",), live=False)
    with refused(NoLiveTable):
        await hall.rule(live=True)


async def test_hot_numbers_are_those_of_the_channel(hall):
    await open_lobby(hall)
    await hall.finish_draw()
    await hall.keno("live", hall.two, amount="1", numbers="hot 5")
    (ticket,) = await held(hall, hall.two)
    assert len(set(ticket.wager.numbers).intersection((await drawn(hall)).shared.drawn_balls)) == 5


async def test_a_draw_of_long_tickets_is_proved_offline_with_its_wheel(hall, tmp_path, monkeypatch):
    for member in hall.one, hall.two, hall.admin:
        await hall.keno("live", member, amount="1", numbers="top")
        for _ in range(4):
            await buy_ways(hall, member, **KINGS | {"amount": "0.01", "numbers": "61-80"})
    result = await hall.finish_draw()
    proof = await hall.press(result, "Verify")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tickets.txt").write_bytes((await files(proof))["tickets.txt"])
    check_offline(proof, result)
    assert f"Recomputed wheel: ×{await wheel(hall)}" in text(proof)
    assert "all are in tickets.txt" in text(proof)


async def test_a_round_on_another_board_is_proved_by_the_command_and_the_manuals_script(hall):
    result = await hall.keno("bet", amount="1", numbers="1 20 40", table="forty-low", multiplier=True)
    proof = await hall.press(result, "Verify")
    check_offline(proof, result)
    found = await proofs.verify_round(hall.casino, hall.caller(), hall.one.id)
    draw = found.recomputed
    assert found.matches_record
    assert json.loads(offline(proof, "--json").stdout)["wheel"] == draw.wheel
    assert f"Recomputed wheel: ×{draw.wheel}" in text(proof)
    page = (Path(__file__).parents[3] / "docs/fairness.md").read_text("utf-8")
    script = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    command = [sys.executable, "-I", "-S", "-c", script, found.seeds.server_seed, "keno", "0", "40", "10"]
    printed = subprocess.check_output(command, text=True).splitlines()
    assert printed == [found.commitment, format_numbers(draw.balls), str(draw.wheel)]
    await alter(hall.casino.database, "UPDATE rounds SET wheel = wheel + 10")
    assert "does not match" in private(await hall.keno("verify"))
    await alter(hall.casino.database, "UPDATE rounds SET wheel = wheel - 10")


async def test_ten_draws_of_the_longest_tickets_fit_in_their_messages(hall):
    """The `hall` fixture holds every message to Discord's limits."""
    await hall.rule(symbol=f"<a:{'7' * 32}:{'9' * 20}>", start="900m", max_stake="1m")
    numbers = " / ".join(f"{first} {first + 1}" for first in range(61, 81, 2))
    for member in hall.one, hall.two:
        for _ in range(5):
            await buy_ways(
                hall, member, amount="700.77", numbers=numbers, ways="2 4 6 8 10", multiplier=True, draws=10
            )
    for _ in range(10):
        result = await hall.finish_draw()
        assert "637 ways" in private(await hall.press(result, "My tickets"))
    assert any("Draws 2 to " in public(message) for message in hall.posted())
    assert "637 ways" in private(await hall.press(result, "Same again"))
