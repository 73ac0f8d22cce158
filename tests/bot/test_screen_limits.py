"""Every command and control, with the longest names and the largest amounts, in every language.

The `hall` fixture holds each request to the limits in `limits.py`.
"""

import re
from contextlib import suppress
from fractions import Fraction
from functools import partial

import discord
import pytest

from bot.admin.bankrolls import ResetControl
from bot.admin.seasons import SeasonControl
from bot.contests.daily import DailyControl
from bot.contests.playing import NightControl
from bot.core.layout import BaseControl, Control
from bot.live.lobby import LiveControl
from bot.players.help import Page
from bot.players.history import RUN_MARK, HistoryControl
from bot.players.member import MemberControl
from bot.registration import CommandTranslator
from keno.casino.admin import setup
from keno.casino.contests import daily, reminders
from keno.casino.contests.reminders import MOST_REMINDED
from keno.casino.core.members import everyone_is_a_member
from keno.casino.players import gifts
from keno.casino.shop import sales
from keno.casino.shop.sales import MOST_DAYS, MOST_ROLES
from keno.casino.tickets.saved_numbers import LONGEST_NAME
from keno.locales import language_codes
from keno.parsing.paytable_files import MAX_TABLES
from keno.pictures import drawing
from keno.refusals import Refused
from keno.rules.calendar import DAY
from keno.rules.contest import ContestKind
from keno.rules.draw import ROLL_SECONDS
from keno.rules.money import MAX_BANKROLL, MAX_PAY, MAX_STAKE, plain_figure
from keno.rules.paytable import PayTable
from tests.bot import nights
from tests.bot.hall import files, parts, text
from tests.bot.limits import BUTTON, TEXT_BOX, check_command, walk
from tests.keno.locales.made_up import PSEUDO

# Every catch pays, and the letters outside the basic plane count twice.
PAYS = {spots: dict.fromkeys(range(spots + 1), Fraction("0.5001")) for spots in range(1, 10)}
PAYS[10] = dict.fromkeys(range(10), Fraction("0.8001")) | {10: Fraction(MAX_PAY)}
NAMES = [f"{number:02}" + "_𝐰" * 9 for number in range(MAX_TABLES)]
MOST, TEN = plain_figure(MAX_STAKE - 1), "71-80"
LONGEST_EMOJI = f"<a:{'7' * 32}:{'9' * 20}> 1"
# These would spoil the rest of the tour.
FINAL = (
    ResetControl.CONFIRM_RESET,
    SeasonControl.CONFIRM_SEASON_END,
    MemberControl.BREAK,
    MemberControl.DELETE,
    NightControl.NIGHT_START,
)
ALL_CONTROLS = [control for kind in BaseControl.__subclasses__() for control in kind]
ON_OLD_MESSAGES_ONLY = {HistoryControl.HISTORY}
NEVER_TRANSLATED = re.compile(
    r"""```.* | keno[ ]verify.* | `[^`]*` | \b[0-9a-f]{16,}\b  # what is typed or copied
    | <t:\d+:\w> | <a?:\w+:\d+> | </keno[^>]*>  # markup
    | \b(player|other|admin|role)\\?-\w+ | classic | party | cash | bank | \bid\b  # this test's own names
    | America\S+ | UTC | tickets\.txt | ^English$ | ^[A-Za-z]$  # a group's letter, or one letter of a name
    """,
    re.VERBOSE,
)


@pytest.fixture
def tables():
    return {name: PayTable(name=name, pays=PAYS, description="*🎱" * 30) for name in ["classic", *NAMES[1:]]}


TRANSLATED = [code for code in language_codes() if code not in ("en", "es_419")]


@pytest.fixture(params=["en", "pseudo", *(pytest.param(code, marks=pytest.mark.slow) for code in TRANSLATED)])
def speaking_hall(request, hall, monkeypatch):
    """In the pseudo-language, it also fails a test that has shown any word from outside the catalogue."""
    painted, drawable = [], drawing.drawable
    if pseudo := request.param == "pseudo":
        request.getfixturevalue("pseudo_language")
        drawing.text_mask.cache_clear()
        monkeypatch.setattr(drawing, "drawable", lambda words: painted.append(words) or drawable(words))
    code = PSEUDO if pseudo else request.param.replace("_", "-")
    locale = next(each.value for each in discord.Locale if each.value.startswith(code))
    hall.speak(locale, server=locale)
    yield hall
    if pseudo:
        shown = {*painted, *(words for call in hall.calls() for words in _words_in(call.json))}
        lines = {line for words in shown for line in words.splitlines()}
        assert len(lines) > 30
        bypassed = sorted(line for line in lines if re.search("[A-Za-z]", NEVER_TRANSLATED.sub("", line)))
        assert not bypassed, "\n".join(bypassed)


def _words_in(body):
    body = body.get("data") or body if isinstance(body, dict) else {}
    for part in [body, *walk(body.get("components", ()))]:
        for node in [part, *part.get("options", ()), *part.get("items", ())]:
            yield from filter(
                None, map(node.get, ("title", "content", "label", "description", "placeholder"))
            )


class Gone(Exception):
    """The tour's own presses have changed the screen, which no longer has the control."""


class Tour:
    """Opens a screen afresh for each control on it that has not been used yet, and follows it."""

    def __init__(self, hall):
        self.hall, self.used = hall, set()

    async def explore(self, opening, spared=FINAL):
        names = dict.fromkeys(id.split(":")[0] for id in self._controls(await opening()))
        new = [name for name in names if name not in self.used and name not in spared]
        self.used.update(new)
        for name in new:
            try:
                await self.explore(partial(self._use, opening, name), spared)
            except Gone:
                self.used.discard(name)  # so a later screen has to offer it

    @staticmethod
    def _controls(message):
        return {p["custom_id"]: p for p in parts(message) if "custom_id" in p and not p.get("disabled")}

    async def _use(self, opening, name):
        message, admin = await opening(), self.hall.admin
        offered = [each for each in self._controls(message).items() if each[0].split(":")[0] == name]
        if not offered:
            raise Gone
        id, part = offered[0]
        if part["type"] == BUTTON:
            used = await admin.click(message, custom_id=id)
        else:
            used = await admin.select(message, [part["options"][-1]["value"]], custom_id=id)
        if not used.modal:
            return used.response
        self.used.add(used.modal["custom_id"].split(":")[0])
        boxes = (label["component"] for label in used.modal["components"])
        blank = [box for box in boxes if box["type"] == TEXT_BOX and box["required"] and not box.get("value")]
        return await self.hall.submit(used, admin, **{box["custom_id"]: "🎱" for box in blank})


async def test_the_commands_fit(hall):
    tree, translator = hall.env.bot.tree, CommandTranslator()
    commands = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    assert [command["name"] for command in commands] == ["keno", "keno-admin"]
    assert all(check_command(command) <= 8000 for command in commands)


async def test_every_screen_fits_and_every_control_is_answered(speaking_hall):
    hall = speaking_hall
    me, tour, table = hall.admin, Tour(hall), NAMES[-1]
    keno, keno_admin = partial(partial, hall.keno, by=me), partial(partial, hall.keno_admin)
    crowd = [hall.member(f"player-{number}", nick="*" * 32) for number in range(21)]
    others = [hall.guild.create_text_channel(f"other-{number}") for number in range(24)]
    await setup.welcome(hall.casino, hall.guild.id, hall.channel.id)
    await hall.wait()
    for number in range(5):  # five long lines for the admin log
        await hall.rule(
            symbol=(LONGEST_EMOJI, "🎱" * 8)[number % 2],
            start=plain_figure(1000 * MAX_STAKE - 1 - number),
            daily=plain_figure(MAX_STAKE - 1 - number),
            min_stake=plain_figure(MAX_STAKE - 9 + number),
            max_stake=plain_figure(MAX_STAKE - number % 2),
            tables=tuple(NAMES[1 + number % 2 :]),
            default_table=NAMES[-1 - number % 2],
            channels=(hall.channel.id, *(other.id for other in others[number % 2 :])),
            zone=("America/Argentina/ComodRivadavia", "America/North_Dakota/New_Salem")[number % 2],
        )
    await tour.explore(keno_admin("settings"))
    for other in others:
        await hall.keno_admin("live", channel=other, schedule="every 720 minutes")
    amount = plain_figure(MAX_BANKROLL // 4 - 1)
    balances = "id,cash,bank\n" + "".join(f"{member.id},{amount},{amount}\n" for member in [me, *crowd])
    await tour.explore(keno_admin("import", file=("balances.csv", balances.encode())))

    for member in [me] * 3 + crowd:
        receipt = await hall.keno("live", member, amount=MOST, numbers=TEN, draws=10, table=table)
    await hall.press(receipt, hall.says("Every draw's commitment"), crowd[-1])
    tour.used.add(LiveControl.COMMITMENTS)
    await hall.wait()
    await tour.explore(partial(_latest, hall))
    await hall.wait(60)
    await tour.explore(partial(_latest, hall))  # while the balls roll
    await hall.wait(20)
    for _ in range(10):
        await hall.wait(60)
    assert re.search(r"\b2\D+10\b", text(await _latest(hall)).splitlines()[0])  # draws 2 to 10
    await tour.explore(partial(_latest, hall))

    await hall.keno("seed", me, phrase="`" * 64)
    for number in range(MOST_ROLES):
        role = hall.guild.create_role(f"{number}".ljust(50, "🎱"))
        await sales.list_role(
            hall.casino, hall.caller(me).with_key(f"{role.id}"), role.id, MOST, MOST_DAYS * (number > 0)
        )
    jackpot = await hall.keno("bet", me, amount=MOST, numbers=await hall.numbers(10, me, spots=10))
    assert re.search(r"999\D999\D990\D000", text(jackpot))
    for number in range(9):
        await hall.keno("numbers", me, name=f"{number}".ljust(LONGEST_NAME, "🎱"), numbers=TEN)
    ways = {"numbers": "71 72 / 73 74 / 75 76 / 77 78 / 79 80", "ways": "2 4 6 8 10", "multiplier": True}
    openings = [
        keno("bet", amount="min", **ways),
        keno("bet", amount="max", numbers="top"),
        *map(keno, ("numbers", "draws")),
        keno("bet", amount=MOST, numbers=TEN, rounds=100, stop_on_win=True),
        keno("bet", amount=MOST, rounds=100, stop_on_win=True),
        keno("live", amount=MOST, draws=10),
        keno("bet", amount="`🎱" * 3000, numbers="`🎱 " * 2000, table="`🎱" * 3000),
        keno("odds", spots=10),
        keno("give", player=crowd[0], amount="all"),
        *map(
            keno, ("help", "balance", "pick", "history", "stats", "verify", "seed", "daily", "data", "shop")
        ),
        *(
            keno("top", board=board)
            for board in ("crowns", "season", "richest", "net", "win", "luck", "fame")
        ),
        *map(keno_admin, ("settings", "live", "season", "export", "shop")),
        keno_admin("ledger", player=me),
        keno_admin("money set", player=crowd[0], amount=plain_figure(MAX_BANKROLL)),
    ]
    for opening in openings:
        await tour.explore(opening)
    await hall.rule(min_stake="1")  # so that a stake can be halved, and shared among ways
    for opening in keno("bet", amount="1000", **ways), partial(_more, hall):
        await tour.explore(opening)
    await hall.keno("bet", me, amount="1", numbers=TEN, rounds=100)
    await tour.explore(partial(_run_in_history, hall))
    for page in "Money", "Tables", "Pace", "Channels":
        assert (await me.click(await hall.keno_admin("settings"), label=f"{hall.says(page)}…")).modal
    await tour.explore(partial(_welcome, hall))
    for page in Page:
        if page is not Page.START:
            await hall.choose(await hall.keno("help", me), hall.says("More help"), [page], me)
    await hall.rule(public=True)
    await tour.explore(keno("stats"))
    await tour.explore(partial(_refused_form, hall))
    await tour.explore(partial(_refused_live_form, hall))
    await tour.explore(partial(_refused_stake, hall))
    for opening in keno_admin("season", action="end"), keno_admin("reset"), keno("break", duration="year"):
        await tour.explore(opening, spared=())
    await hall.press(
        await hall.press(await hall.keno("data", me), hall.says("Delete…"), me),
        hall.says("Delete my data"),
        me,
    )

    unused = set(ALL_CONTROLS) - set(NightControl) - tour.used - {MemberControl.DELETE}
    assert unused == ON_OLD_MESSAGES_ONLY, sorted(unused ^ ON_OLD_MESSAGES_ONLY)
    assert not [call for call in hall.calls() if "another version" in repr(call.json)]


async def test_every_screen_of_a_night_fits_and_every_control_is_answered(speaking_hall):
    hall = speaking_hall
    tour, latest = Tour(hall), partial(_latest, hall)
    managers = hall.guild.create_role("managers", permissions=discord.Permissions(administrator=True))
    role = hall.guild.create_role("night", permissions=discord.Permissions.none(), mentionable=True)
    hall.admin = hall.member("role-admin", roles=[managers])
    await hall.rule(symbol="🎱" * 8, default_table=NAMES[-1])
    await hall.keno_admin("night", start="now", draws=2, role=role)
    await hall.wait()
    for number in range(12):
        await hall.press(
            await latest(), hall.says("Join free"), hall.member(f"player-{number}", nick="🎱*" * 16)
        )
    for seconds in 0, 61, ROLL_SECONDS + 1:
        await hall.wait(seconds)
        await tour.explore(latest)
    for _ in "a night is on", "none is":
        await tour.explore(partial(hall.keno_admin, "night"), spared=())

    assert tour.used >= set(NightControl)
    for call in hall.calls("POST", "/channels/*/messages"):
        assert call.json["allowed_mentions"].pop("roles", [role.id]) == [role.id]


async def test_every_screen_of_the_daily_draw_fits_and_every_control_is_answered(speaking_hall):
    hall = speaking_hall
    tour, claim = Tour(hall), partial(hall.keno, "daily", hall.admin)
    await hall.rule(symbol="🎱" * 8, daily=MOST, monthly_seasons=True)
    crowd = [hall.member(f"player-{number}", nick="🎱*" * 16) for number in range(MOST_REMINDED - 1)]
    await hall.wait(28 * DAY)  # so that the last post ends the month
    for member in crowd:
        await gifts.claim_daily(hall.casino, hall.caller(member).with_key("first"))
        await reminders.start(hall.casino, hall.caller(member), ContestKind.DAY, everyone_is_a_member)
    await tour.explore(claim)
    assert tour.used >= {*DailyControl, NightControl.NIGHT_REMIND, NightControl.NIGHT_STOP_REMINDING}

    for day, is_public in enumerate([True, False, True]):
        await hall.rule(public=is_public)
        for member in crowd[:12]:  # who all tie
            with suppress(Refused):
                await gifts.claim_daily(hall.casino, hall.caller(member).with_key(str(day)))
            await daily.pick(hall.casino, hall.caller(member), "1-10")
        await hall.wait(DAY)
        if not is_public:
            assert list(await files(await claim())) == ["day.png"]
        for opening in partial(_daily_post, hall), claim:
            tour.used -= {Control.DAILY, *DailyControl, *NightControl}
            await tour.explore(opening)
        assert tour.used >= set(DailyControl)
    assert len(_daily_posts(hall)) == 2
    for board in "crowns", "season", "fame":
        await tour.explore(partial(hall.keno, "top", hall.admin, board=board))
    assert set(nights.pings(hall)) - {hall.admin.id} == {member.id for member in crowd}


def test_no_two_controls_share_a_name():
    assert len(set(ALL_CONTROLS)) == len(ALL_CONTROLS)


async def _more(hall):
    ticket = await hall.keno("bet", hall.admin, amount="1000", numbers=TEN, ways="9")
    return await hall.press(ticket, hall.says("More"), hall.admin)


async def _run_in_history(hall):
    history = await hall.keno("history", hall.admin)
    (menu,) = [part for part in parts(history) if "options" in part]
    run = next(each["value"] for each in menu["options"] if each["value"].startswith(RUN_MARK))
    return (await hall.admin.select(history, [run], custom_id=menu["custom_id"])).followups[-1]


async def _refused_stake(hall):
    form = await hall.admin.click(await hall.keno("pick", hall.admin), label=hall.says("Stake"))
    return await hall.submit(form, hall.admin, amount="`🎱" * 6)


async def _refused_form(hall):
    form = await hall.admin.click(await hall.keno_admin("settings"), label=hall.says("Money") + "…")
    return await hall.submit(form, hall.admin, start="`🎱" * 66)


async def _refused_live_form(hall):
    form = await hall.admin.click(await hall.keno_admin("live"), label=hall.says("Jackpot") + "…")
    boxes = [label["component"] for label in form.modal["components"]]
    return await hall.submit(
        form, hall.admin, **{box["custom_id"]: "`🎱" for box in boxes if box["type"] == 4}
    )


async def _welcome(hall):
    return hall.posted()[0]


def _daily_posts(hall):
    return [post for post in hall.posted() if [file.filename for file in post.attachments] == ["day.png"]]


async def _daily_post(hall):
    return _daily_posts(hall)[-1]


async def _latest(hall):
    return hall.posted()[-1]
