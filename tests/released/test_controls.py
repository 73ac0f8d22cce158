"""Every kind of button, menu and form that was posted before an upgrade still does its job after it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import pytest

from tests.bot.hall import alt_text, buttons, files, text
from tests.released.community import SERVERS, control
from tests.released.samples import FORMAT_1, FORMAT_2, components, part_like

pytestmark = pytest.mark.database


@dataclass(frozen=True)
class Press:
    message: str
    control: str  # how its id starts
    shows: str = ""  # a pattern, of figures rather than wording wherever it can be
    offers: str | None = None  # a button that the answer has
    choice: str | None = None  # in a menu
    form: str | None = None  # the old form that is sent in place of the one that opens
    answers: dict = field(default_factory=dict)
    by: str = "friend"  # if the message was posted for everyone
    money: str | None = None  # the entry that it adds to the presser's ledger, apart from any prize
    wallet: dict | None = None  # part of the presser's wallet afterwards, as their export has it
    played: list[int] | None = None  # the numbers of their last round, where the answer does not show them


def ticket(**fields):
    return {"open_ticket": fields}


MAIN = str(SERVERS["main"])
OUTDATED = "another version of Keno"
NO_TICKET = {"open_ticket": None}
TEN_NUMBERS = r"[^\d ] (\d+ ){10}\D"
KEPT_SETS = [{"name": "three rows"}, {"name": "pair"}]
LOOKING_1 = [
    Press("big win", "verify", "✅.*46 34 36 73 57 48 29 8 62 2"),
    Press("run", "verify", "✅.*46 69 11 74 23 36 10 65 37 2"),
    Press("reopened round", "verify", "✅.*46 34 36 73 57 48 29 8 62 2"),
    Press("instant ticket", "numbers", "4 8 15 16 80", choice="80"),
    Press("instant ticket", "stake", "€17", form="stake", answers={"amount": "17"}),
    Press("instant ticket", "clear", wallet=ticket(numbers=[])),
    Press("instant ticket", "table", choice="corner", wallet=ticket(pay_table="corner")),
    Press("instant ticket", "quick", r"€59\.50|€187"),
    Press("instant ticket", "cancel", wallet=NO_TICKET),
    Press("live ticket", "numbers", "2 3 5 80", choice="80"),
    Press("lobby", "choose", "1 to 2 of", wallet=ticket(stake="2.00", pay_table="corner")),
    Press("run", "change", "€3.*11 12 13 14 15"),
    Press("carried draws", "mine", "€8.*€4"),
    Press("draw", "same", "€4.*21 22 23 24 25 26"),
    Press("draw", "verify_draw", "✅.*59 51 65 7 49 75 16 14 31 21"),
    Press("carried draws", "verify_earlier", "✅.*52 71 34 56 74 20 27 55 6 65", choice="4"),
    Press("history", "history", "€48.*€40.*€1,954"),
    Press("history", "round", "€110.*corner", choice="21"),
    Press("help", "start", "€6.*classic"),
    Press("odds", "odds", "3.5×"),
    Press("odds", "odds_table", "classic", choice="classic"),
    Press("leaderboard", "top", "^(?!.*€675.35).*€2,643"),
    Press("leaderboard", "top_board", "€1,954.*€154", choice="fame"),
    Press("break question", "dismiss"),
    Press("data", "ask_delete"),
    Press("admin log", "actions", "<t:1765810800"),
    # These forms don't say which fields were edited, so saving one could undo another admin's change.
    Press("settings", "settings_form", OUTDATED, form="money", answers={"daily": "41"}),
    Press("settings", "settings_form", OUTDATED, form="tables", answers={"tables": ["party"]}),
    Press("settings", "settings_form", OUTDATED, form="pace", answers={"rounds_per_day": "399"}),
    Press(
        "settings", "settings_form", OUTDATED, form="channels", answers={"channels": [], "log_channel": []}
    ),
    Press("admin log", "settings", "€500.*€250.*€40.*classic, corner.*400.*<#1200000000000000002>"),
    Press("settings", "switch", "Keno settings", offers="Public results: turn on"),
    # These questions don't say when they were asked, or with what amount.
    Press("player reset question", "reset", OUTDATED),
    Press("server reset question", "reset", OUTDATED),
    Press("season question", "end_season", OUTDATED),
]
SPENDING_1 = [
    Press("instant ticket", "play", "€18", money="-9.00 -9.00"),
    Press("live ticket", "buy", "2 3 5.*€22", money="-22.00"),
    Press("result", "again", "€6", money="-6.00"),
    Press("big win", "new", "€10", money="-10.00"),
    Press("lobby", "join", "€2", money="-2.00"),
    Press("scheduled lobby", "join", "<t:1767229200", money="-2.00"),
    Press("balance", "daily", "€40", money="40.00"),
]
LOOKING_2 = [
    Press("way result", "verify", "✅.*6 75 44 41 63 79 30 67 45 52"),
    Press("big win", "change", wallet=ticket(numbers=[13, 31, 33], stake="10.00", multiplier=True)),
    Press("instant ticket", "halve_stake", wallet=ticket(stake="12.00")),
    Press("instant ticket", "stake", form="stake", answers={"amount": "5"}, wallet=ticket(stake="30.00")),
    Press("instant ticket", "double_stake", wallet=ticket(stake="60.00")),
    Press("instant ticket", "ways", choice="6", wallet=ticket(ways=[{"spots": 6, "count": 1}])),
    Press("instant ticket", "table", choice="party", wallet=ticket(pay_table="party")),
    Press("instant ticket", "more", "4 8 / 15 16 / 23 42"),
    Press("instant ticket", "clear", wallet=ticket(numbers=[])),
    Press("instant ticket", "quick", "party"),
    Press("instant ticket", "cancel", wallet=NO_TICKET),
    Press("live ticket", "numbers", choice="80", wallet=ticket(numbers=[2, 3, 5, 80])),
    Press("more bets", "group", choice="10 20", wallet=ticket(groups=[[10, 20], [30], [40]])),
    Press("more bets", "no_ways", wallet=ticket(stake="3.00")),
    Press("more bets", "multiplier", wallet=ticket(stake="6.00", multiplier=True)),
    Press("more bets", "back_to_ticket", "10 20 30 40"),
    Press("more bets", "fill_numbers:1456074402037760012:side", choice="odd", wallet=ticket(side_bet="odd")),
    Press("losing result", "play_table", wallet=ticket(pay_table="party")),
    Press("lobby", "choose", wallet=ticket(live_channel="1200000000000000001")),
    Press("receipt", "commitments", "([0-9a-f]{32}.*){3}"),
    Press("animation", "watch", "40 41"),
    Press("carried draws", "mine", "€8.*€4"),
    Press("draw", "same", "€24.*6 31 50 60", by="regular"),
    Press("same again", "same_one", choice="1", wallet=ticket(numbers=[6, 31, 50, 60])),
    Press("draw", "verify_draw", "✅.*64 36 77 38 35 54 68 51 70 31"),
    Press("carried draws", "verify_earlier", "✅", choice="4"),
    Press("podium", "night_mine", "€100"),
    Press("podium", "night_verify", "✅", choice="1"),
    Press("night result", "night_verify", "✅.*b80256357f73"),
    Press("night animation", "night_watch", "10 11 13 16 31 48 58 74"),
    Press("night announcement", "night_join", "<t:1767225900"),
    Press("night ticket", "night_spots", TEN_NUMBERS, choice="10"),
    Press("night ticket", "night_quick", TEN_NUMBERS),
    Press("night ticket", "night_form", "7 17 27", form="night numbers", answers={"numbers": "7 17 27"}),
    Press("saved numbers", "new_set", "3 14 15 27.*60 61", answers={"name": "pair", "numbers": "60 61"}),
    Press("saved numbers", "forget_set", choice="3203297094", wallet={"saved_numbers": KEPT_SETS}),
]
SPENDING_2 = [
    Press("instant ticket", "play", "4 8 / 15 16 / 23 42", money="-24.00"),
    Press("live ticket", "buy", "2 / 3 / 5|2 3 5", money="-66.00"),
    Press("saved numbers", "play_set:1456074402037760016:406036672", "3 14 15 27", money="-5.00"),
    Press("same again", "same_buy", "6 31 50 60", money="-24.00 -5.00"),
    Press("way result", "again", "1 2 3 / 4 5 7 / 6 44 75", money="-12.00"),
    Press("side result", "again", "€10", money="-10.00"),
    Press("big win", "new", "€10", money="-10.00"),
    Press("run", "again", "€3", money="-3.00 -3.00 -3.00 -3.00 -3.00", played=[11, 12, 13, 14, 15]),
    Press("lobby", "join", "€3", money="-3.00"),
    Press("scheduled lobby", "side_bet", "<t:1767229200", choice="top", money="-3.00"),
    Press("draw", "join_next", "€3", by="instant-ticket", money="-3.00"),
    Press("last money", "daily", "€40", money="40.00"),
]
WALKS = {
    "format1-looking": (FORMAT_1, LOOKING_1),
    "format1-spending": (FORMAT_1, SPENDING_1),
    "format2-looking": (FORMAT_2, LOOKING_2),
    "format2-spending": (FORMAT_2, SPENDING_2),
}
PRESSED_ELSEWHERE = {
    FORMAT_1: {"import", "export", "break", "delete"},
    FORMAT_2: {"import", "import_column", "import_mode", "dismiss", "night_remind"},
}


async def press(sample, community, messages, case):
    """Returns who pressed, and what came of it."""
    posted, message = sample.messages[case.message], messages[case.message]
    message._message.components = components(posted)  # a client may still show what the bot has since edited
    name = posted["by"] or case.by
    member, id = community.member(name, posted["channel"]), control(message, case.control)
    if case.choice:
        return name, await member.select(message, case.choice.split(), custom_id=id)
    pressed = await member.click(message, custom_id=id)
    # If the upgrade replaced a seed, a ticket first shows its new commitment.
    if case.control in ("play", "buy") and (again := control(pressed.response, case.control)):
        pressed = await member.click(pressed.response, custom_id=again)
    return name, pressed


async def ledger(community, name):
    """Returns the amounts in the player's ledger in `main`, without the prizes of their instant rounds."""
    entries = (await community.export(name))["entries"]
    return [e["amount"] for e in entries if e["server"] == MAIN and e["reason"] != "prize"]


@pytest.mark.parametrize("sample", PRESSED_ELSEWHERE, ids=str)
def test_no_posted_control_is_left_out(sample):
    controls = (each for posted in sample.messages.values() for each in posted["controls"])
    kinds = {each["custom_id"].partition(":")[0] for each in controls if not each.get("disabled")}
    walked = {case.control.partition(":")[0] for of, walk in WALKS.values() if of is sample for case in walk}
    assert kinds == walked | PRESSED_ELSEWHERE[sample]


@pytest.mark.parametrize(("sample", "walk"), WALKS.values(), ids=WALKS)
async def test_old_controls_do_their_jobs(hall, sample, upgraded, messages, walk):
    players = {sample.messages[case.message]["by"] or case.by for case in walk} | {"regular", "friend"}
    ledgers, expected = {name: await ledger(upgraded, name) for name in players}, defaultdict(list)
    for case in walk:
        name, pressed = await press(sample, upgraded, messages, case)
        if case.answers:
            assert pressed.modal, case
            if case.form:  # SimCord sends only a form that it has shown
                pressed._interaction.modal = sample.forms[case.form]
                hall._phones.clear()  # format 1's settings forms share an id, and a phone would mix them
            answers = [await hall.submit(pressed, upgraded.member(name), **case.answers)]
        else:
            answers = [pressed.response, *pressed.followups]
        answer = "\n".join(map(text, answers))
        assert answer != "\n".join(sample.messages[case.message]["text"]), case
        shown = "\n".join([answer, *map(alt_text, answers)])
        plain = " ".join(re.sub(r"[*✓\\]", "", shown).split())
        assert re.search(case.shows, plain, re.IGNORECASE), (case, plain)
        if case.offers:
            assert case.offers in buttons(answers[0]), case
        if case.wallet:
            assert part_like(await upgraded.wallet(name), case.wallet) == case.wallet, case
        if case.played:
            rounds = [each for each in (await upgraded.export(name))["rounds"] if each["server"] == MAIN]
            assert rounds[-1]["numbers"] == case.played, case
        expected[name] += (case.money or "").split()
    for name, before in ledgers.items():
        assert (await ledger(upgraded, name))[len(before) :] == expected[name], name


@pytest.mark.parametrize("sample", [FORMAT_1], ids=str)
async def test_what_format_1_left_unfinished_can_be_finished(sample, upgraded, messages):
    async def tap(message, kind):
        return (await press(sample, upgraded, messages, Press(message, kind)))[1].response

    # The admin had given numbers, and no stake yet.
    answer = await upgraded.command("admin", "keno bet", amount="2")
    if play := control(answer, "play"):  # if the upgrade replaced the seed
        await upgraded.member("admin").click(answer, custom_id=play)
    (played,) = (await upgraded.export("admin"))["rounds"]
    assert (played["stake"], played["numbers"]) == ("2.00", [10, 20, 30])

    assert b"675.35" in (await files(await tap("data", "export")))["keno-ledger.csv"]
    before = await upgraded.bankroll("friend")
    assert "Upload the file again" in text(await tap("import preview", "import"))
    assert await upgraded.bankroll("friend") == before
    await tap("break question", "break")
    assert (await upgraded.export("friend"))["break_ends"].startswith("2026-01-02T00:00")
    await tap("delete question", "delete")
    assert (await upgraded.export("friend"))["wallets"] == []


@pytest.mark.parametrize("sample", [FORMAT_2], ids=str)
async def test_a_previewed_import_is_applied_once_with_the_chosen_columns(sample, upgraded, messages):
    """The admin's row has a debt, and the row of `live-ticket` has an unreadable amount."""
    expected = {"friend": "777.77", "newcomer": "1234.30", "admin": "397.00", "live-ticket": "560.00"}
    afterwards = [("import_column", "1"), ("import_mode", "add"), ("import", None), ("dismiss", None)]
    for presses in [("import", None)], afterwards:
        for kind, choice in presses:
            await press(sample, upgraded, messages, Press("import preview", kind, choice=choice))
        assert {name: await upgraded.bankroll(name) for name in expected} == expected
