"""After an upgrade, everything that was stored still shows, and everything that was waiting happens."""

import hashlib
import re
from decimal import Decimal

import pytest

from keno.rules.board import format_numbers
from tests.bot.hall import alt_text, buttons, parts, text
from tests.released.community import PEOPLE, ROLES, SERVERS, control
from tests.released.samples import FORMAT_1, FORMAT_2, MIGRATIONS, figures, part_like

pytestmark = pytest.mark.database

HOUR, DAY = 3600, 86400
FRIDAY = 1767402000  # when the weekly night in `main` is next held
EIGHT_ON_PARTY = {3: 2, 4: 3, 5: 9, 6: 35, 7: 190, 8: 2000}  # the points of the nights in format 2, by hits
REGULAR, FRIEND = (f"<@{PEOPLE[name]}>" for name in ("regular", "friend"))
OUTCOME = "hits", "prize", "round"  # the fields of a live ticket that its draw fills in


def posts(hall, community, channel):
    return [text(message) for message in hall.posted(community.channels[channel])]


async def wait_until(hall, moment):
    await hall.wait(moment - hall.host.now())


async def play_off(hall):
    """Waits until every live ticket, and every night that was announced, has been played."""
    for seconds in [110] * 7 + [HOUR, 20]:
        await hall.wait(seconds)


def test_the_released_migration_is_unchanged(sample):
    digest = {
        FORMAT_1: "4ea43a5898afe4099d99cb64c4f040950e6e336f3b0ed80db5696cbe0c9d42f2",
        FORMAT_2: "aad3b867f5457ee821a992b93efd1b82e44308983db1496ad9cdafe0c5fae48c",
    }[sample]
    assert hashlib.sha256(MIGRATIONS[sample.format - 1].encode()).hexdigest() == digest, (
        "Databases exist that ran this file as it was. Put the change in a new migration."
    )


async def test_what_was_stored_shows_and_what_was_overdue_is_settled(hall, sample, upgraded):
    """The exports hold the prizes of the overdue draw, the overdue night's standings, and the ended reset."""
    for name, old in sample.carried_on["exports"].items():
        assert part_like(await upgraded.export(name), old) == old, name

    for at, old in sample.carried_on["admin_logs"].items():
        # An amount may be shown in the symbol of its own time, or in today's.
        logs = "\n".join(old), await upgraded.admin_log(at)
        before, after = (figures(re.sub(r"€|(?<!\S)(?=[\d,]+ chips)", "$", log)) for log in logs)
        assert before <= after, at

    for name, old in sample.screens.items():
        if old["command"] == "keno seed":  # its figures are commitments, which an upgrade may replace
            continue
        screen = await upgraded.command(old["by"], old["command"], old["channel"], **old["options"])
        new = text(screen)
        # Pages were longer then.
        for next_page in {"Older ▶", "Past draws", "Statistics"}.intersection(buttons(screen)):
            reader = upgraded.member(old["by"], old["channel"])
            new += "\n" + text(await hall.press(screen, next_page, reader))
        assert figures(*old["text"]), name
        assert figures(*old["text"]) <= figures(new), new
        assert ("✅" in new) == ("✅" in old["text"][0]), new

    richest = text(await upgraded.command("regular", "keno top", board="richest"))
    assert "€9,000" not in richest  # of a member who has left
    for at, command, values in [
        ("keno", "settings", ["400", "America/New_York", "corner", "seven", "Send Messages"]),
        ("keno", "live", ["90", "20:00"]),
        ("stalled", "settings", ["Europe/Berlin"]),
    ]:
        panel = text(await upgraded.command("admin", f"keno-admin {command}", at)).replace("\\", "")
        assert [value for value in values if value not in panel] == [], panel


@pytest.mark.parametrize(
    ("sample", "results"),
    [
        (FORMAT_1, {"rolling": ["1 3 9 11 12 14 15 17 19 28 32 40 42 43 50 52 56 67 72 76"]}),
        (
            FORMAT_2,
            {
                "rolling": ["2 11 12 18 19 28 29 30 37 39 41 42 46 47 48 67 68 71 76 79"],
                "overdue": [
                    "4 5 9 13 20 28 29 35 42 44 52 54 60 64 65 66 70 76 78 79",
                    "3 5 8 9 13 14 27 28 36 38 49 51 63 65 66 72 73 74 76 78",  # the night's last draw
                ],
            },
        ),
    ],
    ids=["format1", "format2"],
)
async def test_what_was_not_yet_shown_is_posted_once(hall, sample, upgraded, results):
    await hall.restart()
    await hall.wait(2)
    for at, announcements in sample.carried_on["announcements"].items():
        for old, new in zip(announcements, posts(hall, upgraded, at), strict=True):
            assert figures(old) <= figures(new), new
    for at, draws in results.items():
        shown = [
            await with_its_balls(hall, upgraded, at, post) for post in hall.posted(upgraded.channels[at])
        ]
        for balls in draws:
            assert sum(balls in post for post in shown) == 1


async def with_its_balls(hall, community, at, post):
    """A result's balls are in its picture. A podium leaves those of its last draw to the proof."""
    if "podium" not in alt_text(post):
        return text(post) + alt_text(post)
    (menu,) = (part for part in parts(post) if "options" in part)
    last = max(int(option["value"]) for option in menu["options"])
    proof = await hall.choose(post, "Verify a draw", [last], community.member("friend", at))
    balls = re.search(r"in drawn order: ([\d ]+)", text(proof))[1]
    return format_numbers(sorted(map(int, balls.split())))


async def test_each_waiting_ticket_is_drawn_and_paid_once(hall, sample, upgraded, old_database, keno_bot):
    """An upgrade may replace these draws' seeds, so the audit checks their prizes, each by its own table."""
    await play_off(hall)

    for name in "regular", "friend":
        old, new = sample.carried_on["exports"][name], await upgraded.export(name)
        waiting = [ticket for ticket in old["live_tickets"] if ticket["round"] is None]
        assert waiting
        assert len(new["rounds"]) == len(old["rounds"]) + len(waiting)
        for ticket in waiting:
            terms = {field: value for field, value in ticket.items() if field not in OUTCOME}
            (drawn,) = (each for each in new["live_tickets"] if part_like(each, terms) == terms)
            its_round = {"server": drawn["server"], "round": drawn["round"]}
            paid = [each["amount"] for each in new["entries"] if part_like(each, its_round) == its_round]
            assert paid == [drawn["prize"]]
        assert "✅" in text(await upgraded.command(name, "keno verify"))

    if sample is FORMAT_2:
        await check_that_the_nights_played_on(upgraded)
    await keno_bot(old_database, "audit")
    await keno_bot(old_database, "backup", "upgraded.db")


async def check_that_the_nights_played_on(community):
    """The night in `main` had played two draws of five, and the one in `strict` was only announced."""
    for name, server, draws in [
        ("regular", "main", 5),
        ("friend", "main", 5),
        ("instant-ticket", "main", 5),
        ("on-a-break", "main", 1),
        ("regular", "strict", 5),
    ]:
        exports = FORMAT_2.carried_on["exports"][name], await community.export(name)
        here = str(SERVERS[server])
        old, new = ([night for night in each["nights"] if night["server"] == here] for each in exports)
        played, before = new[-1]["draws"], old[-1]["draws"]
        assert [draw["draw"] for draw in played] == list(range(1, draws + 1))
        assert part_like(played[: len(before)], before) == before
        assert (new[-1]["prize"] == "0.00") == new[-1]["withdrawn"] == (name == "on-a-break")
        paid = [
            entry["amount"]
            for entry in exports[1]["entries"]
            if (entry["server"], entry["reason"]) == (here, "night_prize")
        ]
        assert paid == [night["prize"] for night in new if night["prize"] != "0.00"]


@pytest.mark.parametrize("sample", [FORMAT_2], ids=str)
async def test_a_night_that_was_under_way_finishes_by_its_own_rules(hall, upgraded):
    """Each has too few players for today's whole pool, and gives no crown."""
    await play_off(hall)
    exports = [await upgraded.export(name) for name in ("regular", "friend", "instant-ticket", "admin")]
    for server, number, pool in ("main", 7, 300), ("stalled", 1, 500):
        night = {"server": str(SERVERS[server]), "night": number}
        entries = [each for export in exports for each in export["nights"] if part_like(each, night) == night]
        shares = sorted(Decimal(each["prize"]) for each in entries)[-3:]
        assert pool - Decimal("0.03") < sum(shares) <= pool
        assert any(each["won"] for each in entries)
        for draw in (draw for each in entries for draw in each["draws"]):
            assert Decimal(draw["points"]) == EIGHT_ON_PARTY.get(draw["hits"], 0)
    assert {wallet["crowns"] for export in exports for wallet in export["wallets"]} == {0}
    assert (await upgraded.wallet("friend", "stalled"))["nights_won"] == 1


@pytest.mark.parametrize("sample", [FORMAT_2], ids=str)
async def test_the_tickets_of_a_night_that_was_under_way_enter_the_jackpot_once(hall, upgraded):
    await play_off(hall)
    assert text(await upgraded.command("regular", "keno jackpot", "overdue")).count(FRIEND) == 1
    query = "SELECT server, count(*) FROM contenders WHERE round IS NULL GROUP BY server ORDER BY server"
    # Those who stayed to the end, in each draw. In `main`, an earlier night had entered 12.
    entered = [(SERVERS["main"], 12 + 3 * 5), (SERVERS["stalled"], 4 * 3)]
    assert list(map(tuple, await hall.casino.reader.run(query))) == entered


@pytest.mark.parametrize("sample", [FORMAT_2], ids=str)
async def test_a_past_night_keeps_its_scores_and_proofs_and_a_planned_one_has_todays_rules(
    hall, upgraded, messages
):
    friend, podium = upgraded.member("friend", "night"), messages["podium"]
    for draw in "123":
        proved = await friend.select(podium, [draw], custom_id=control(podium, "night_verify"))
        assert f"Draw {draw} checks out" in "\n".join(map(text, [proved.response, *proved.followups]))
    mine = await friend.click(podium, custom_id=control(podium, "night_mine"))
    assert "5 of 8 · 9 points" in text(mine.response)

    await hall.wait(HOUR)
    await wait_until(hall, FRIDAY - 9 * 60)
    joined = await hall.press(hall.posted(upgraded.channels["night"])[-1], "Join free", friend)
    assert "8 → **611**" in " ".join(text(joined).split())


async def test_a_season_a_streak_and_a_break_keep_their_dates(hall, sample, upgraded):
    midnight_in_new_york = 1767243600
    hall.env.backend.add_member_role(SERVERS["main"], PEOPLE["regular"], ROLES["champion"][1])
    await upgraded.command("admin", "keno-admin night", start="off")
    await wait_until(hall, midnight_in_new_york - 60)
    await hall.wait(20)
    assert await upgraded.bankroll("regular") != "500.00"
    await hall.wait(60)
    assert await upgraded.bankroll("regular") == "500.00"
    assert hall.calls("DELETE", f"*/members/{PEOPLE['regular']}/roles/{ROLES['champion'][1]}")

    await upgraded.command("regular", "keno daily")
    assert await upgraded.bankroll("regular") == {FORMAT_1: "556.00", FORMAT_2: "564.00"}[sample]

    for seconds, plays in (6 * DAY, False), (DAY, True):
        await hall.wait(seconds)
        answer = await upgraded.command("on-a-break", "keno bet", amount="2", numbers="1-7")
        assert answer.ephemeral != plays


async def test_what_a_server_turned_off_stays_off(upgraded):
    async def keno(name, **options):
        return await upgraded.command("regular", f"keno {name}", "strict", **options)

    await keno("daily")
    await keno("live", amount="5", numbers="1-4")
    await keno("give", player=upgraded.member("friend", "strict"), amount="5")
    assert (await keno("bet", amount="5", numbers="1-7")).ephemeral
    await keno("bet", amount="5", numbers="1-7")  # within the cooldown
    entries = (await upgraded.export("regular"))["entries"]
    reasons = [entry["reason"] for entry in entries if entry["server"] == str(SERVERS["strict"])]
    assert reasons in (["start", "stake"], ["start", "stake", "prize"])


@pytest.mark.parametrize("sample", [FORMAT_1], ids=str)
async def test_under_the_old_rules_the_pot_goes_to_the_ticket_that_was_leading(hall, upgraded):
    await upgraded.command("admin", "keno-admin season", action="off")  # its end would empty the pot
    panel = await upgraded.command("admin", "keno-admin live", enabled=False)  # so that no luckier one comes
    admin = upgraded.member("admin")
    form = await admin.click(panel, custom_id=control(panel, "settings_form:Jackpot"))
    await hall.submit(form, admin, jackpot_start="0", jackpot_odds="1")
    before = Decimal(await upgraded.bankroll("regular"))
    await hall.wait(5 * DAY)
    assert figures(posts(hall, upgraded, "keno")[-1]) >= {REGULAR, "€1.48"}
    assert Decimal(await upgraded.bankroll("regular")) - before == Decimal("1.48")


@pytest.mark.parametrize("sample", [FORMAT_2], ids=str)
async def test_what_was_promised_for_later_comes(hall, upgraded, messages):
    # Starting money that was owed is paid once.
    assert await upgraded.bankroll("newcomer", "strict") == "0.00"
    hall.env.backend.add_member_role(SERVERS["strict"], PEOPLE["newcomer"], ROLES["trusted"][1])
    for phrase in "once", "twice":
        await upgraded.command("newcomer", "keno seed", "strict", phrase=phrase)
        assert await upgraded.bankroll("newcomer", "strict") == "100.00"

    # The scheduled night is announced, and reaches a member who presses Remind me on the old podium.
    podium, role = messages["podium"], ROLES["night owls"][1]
    await upgraded.member("friend").click(podium, custom_id=control(podium, "night_remind"))
    await hall.wait(HOUR)
    await wait_until(hall, FRIDAY - 9 * 60)
    assert figures(posts(hall, upgraded, "night")[-1]) >= {f"<@&{role}>", f"<t:{FRIDAY}", "€250"}
    *_, announcement = hall.calls("POST", f"/channels/{upgraded.channels['night'].id}/messages")
    pinged = announcement.json["allowed_mentions"]
    assert list(map(int, pinged["roles"])) == [role]
    has_the_role = role in hall.env.backend.get_member(SERVERS["main"], PEOPLE["friend"]).role_ids
    assert has_the_role or PEOPLE["friend"] in map(int, pinged.get("users", ()))

    # A night's ticket wins the jackpot, to which the carried tickets have added 24 cents.
    await hall.wait(2 * DAY)
    assert figures(posts(hall, upgraded, "overdue")[-1]) >= {FRIEND, "$401.02"}
    entries = (await upgraded.export("friend"))["entries"]
    assert [entry["amount"] for entry in entries if entry["reason"] == "jackpot"] == ["313.04", "401.02"]
