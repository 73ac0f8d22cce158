"""Whatever a screen or a refusal suggests is accepted, under several servers' settings.

Screens are found by running every command, well and badly, and following what each answer suggests. Each
suggestion is tried in a server of its own, in the state in which it was shown.
"""

import re
from collections import deque
from dataclasses import dataclass, field, replace

import pytest
from discord import AppCommandOptionType, app_commands

from bot.core import notes
from bot.core.notes import explain
from keno.casino.players import gifts
from tests.bot.hall import Hall, parts, text
from tests.bot.limits import BUTTON

SERVERS = {
    "defaults": {},
    "high stakes": {"min_stake": "60", "max_stake": "80", "start": "110", "daily": "200"},
    "seven spots": {"tables": ("seven",), "default_table": "seven"},
    "all off": {"live": False, "jackpot": False, "gifts": False, "daily": "0", "public": False},
}
# For a required option that a suggestion leaves to its reader.
USUAL = {"bet": {"amount": "min"}, "live": {"amount": "min"}}
USUAL_BY_OPTION = {"amount": "1", "numbers": "quick"}
MISTAKES = {"amount": ["x", "0.01", "90", "9999"], "numbers": ["x", "81", "7 7", "7-1", "1-11", "1 2 / 2 4"]}

_COMMAND = re.compile(r"`/(keno[^`]*)`|</(keno[^:>]*):\d+>")
_EXAMPLES = re.compile(r"\b(?:try|like) ((?:`[^`]+`(?:, or |, | or )?)+)", re.IGNORECASE)


@dataclass(frozen=True)
class Command:
    name: str
    options: dict = field(default_factory=dict)
    mistaken: str = ""  # the option that examples in the answer are for

    async def send(self, hall, messages):
        command = commands(hall)[self.name]
        required = {each.name: _usual(hall, command, each) for each in command.parameters if each.required}
        member = hall.admin if self.name.startswith("keno-admin") else hall.one
        return await member.slash(hall.channel, self.name, **required | self.options)


class NotShown(Exception):
    """A round came out differently in this server, and its result does not have that button."""


@dataclass(frozen=True)
class Button:
    kind: str
    label: str = field(compare=False)
    by_admin: bool

    async def send(self, hall, messages):
        member = hall.admin if self.by_admin else hall.one
        for message in messages:
            for part in _buttons(message):
                if _kind(part) == self.kind:
                    return await member.click(message, custom_id=part["custom_id"])
        raise NotShown


@dataclass(frozen=True)
class Wait:
    seconds: tuple[int, ...]

    async def send(self, hall, messages):
        for seconds in self.seconds:
            await hall.wait(seconds)


def commands(hall):
    found = hall.env.bot.tree.walk_commands()
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


def _usual(hall, command, option):
    if option.choices:
        return option.choices[0].value
    if option.type is AppCommandOptionType.user:
        return hall.two
    if option.type is AppCommandOptionType.attachment:
        return ("balances.csv", f"id,balance\n{hall.two.id},5\n".encode())
    return (USUAL_BY_OPTION | USUAL.get(command.name, {}))[option.name]


def _buttons(message):
    return [p for p in parts(message) if p["type"] == BUTTON and "custom_id" in p and not p.get("disabled")]


def _kind(button):
    return button["custom_id"].partition(":")[0]


def suggestions(message, path):
    for written, linked in _COMMAND.findall(text(message)):
        name, *options = re.split(r" (\w+):", written or linked)
        yield Command(name, dict(zip(options[::2], options[1::2], strict=True)))
    if isinstance(last := path[-1], Command) and last.mistaken:
        lines = text(message).splitlines()
        if last.options[last.mistaken] == "x":  # sent to every command, which may also want another option
            lines = [line for line in lines if "`x`" in line]
        for example in re.findall("`(.+?)`", " ".join(_EXAMPLES.findall("\n".join(lines)))):
            yield replace(last, options=last.options | {last.mistaken: example}, mistaken="")
    *_, command = (step for step in path if isinstance(step, Command))
    for part in _buttons(message):
        yield Button(_kind(part), part["label"], command.name.startswith("keno-admin"))


class Explorer:
    def __init__(self, hall, caplog, monkeypatch, settings, prepare):
        self.first_hall, self.caplog, self.settings, self.prepare = hall, caplog, settings, prepare
        self.unchanged_hall = None  # by the last path, so that the next can use it
        for picture in "core.boards.board", "core.boards.chart", "play.ticket.board":
            monkeypatch.setattr(f"bot.{picture}", lambda *arguments, **options: b"picture")
        self.refusals, self.tried, real = [], [], notes.refused
        monkeypatch.setattr(notes, "refused", lambda each: self.refusals.extend(each.reasons) or real(each))

    async def new_hall(self):
        hall = Hall(self.first_hall.env, self.first_hall.host, self.caplog, self.first_hall.api)
        await hall.env.settle()
        if self.settings:
            await hall.rule(**self.settings)
        await self.prepare(hall)
        return hall

    async def follow(self, path):
        """The messages that the last step brought, and what was refused that the screen had not said."""
        hall, messages, shown = self.unchanged_hall or await self.new_hall(), [], ""
        self.unchanged_hall, before = None, await _state(hall)
        for step in path:
            shown = "\n".join(map(text, messages))
            self.refusals.clear()
            if sent := await step.send(hall, messages):
                assert sent.acknowledged, path
                messages = [] if sent.modal else [sent.response, *sent.followups]
            else:
                messages = hall.posted()[-1:]
        if await _state(hall) == before:
            self.unchanged_hall = hall
        return messages, [
            line
            for line in explain(filter(_is_unforeseen, self.refusals))
            if _figures_removed(line) not in _figures_removed(shown)
        ]

    async def refused_suggestions(self, openings):
        faults, paths = [], deque((opening, False) for opening in openings)
        while paths:
            path, suggested = paths.popleft()
            try:
                messages, refusals = await self.follow(path)
            except NotShown:
                self.tried.remove(path[-1])
                continue
            if suggested and refusals:
                faults.append((path, refusals))
            for message in messages:
                for step in suggestions(message, path):
                    if step not in self.tried:
                        self.tried.append(step)
                        paths.append(([*path, step], True))
        return faults


async def _state(hall):
    account = await hall.casino.read(hall.caller())
    return account.wallet, account.retained, await hall.casino.server(hall.guild.id), len(hall.posted())


def _is_unforeseen(refusal):
    """Naming `/keno give` promises that gifts are on, but not that its reader has anything to give."""
    promised = gifts.GiftsOff | gifts.DailyOff | gifts.DailyClaimed
    return isinstance(refusal, promised) or type(refusal).__module__ != gifts.__name__


def _figures_removed(line):
    return re.sub(r"\d+", "", line)


def openings(hall, group):
    for name, command in commands(hall).items():
        if name.split()[0] == group:
            yield [Command(name)]
            for option in command.parameters:
                if option.type is AppCommandOptionType.string and not option.choices:
                    is_bet = name in ("keno bet", "keno pick")
                    for mistake in MISTAKES.get(option.name, ["x"]) if is_bet else ["x"]:
                        yield [Command(name, {option.name: mistake}, option.name)]


async def plays_a_round(hall):
    await hall.play(5, "min")


async def is_nearly_broke(hall):
    await hall.play(0, "min")
    least = (await hall.settings()).min_stake
    await hall.keno_admin("money set", player=hall.one, amount=str(least * 1.5 / 100))


async def is_broke(hall):
    await hall.play(0, "min")
    await hall.keno_admin("money set", player=hall.one, amount="0")


@pytest.fixture(
    params=[pytest.param(name, marks=[pytest.mark.slow] if SERVERS[name] else []) for name in SERVERS]
)
def explorer(request, hall, caplog, monkeypatch):
    return lambda prepare: Explorer(hall, caplog, monkeypatch, SERVERS[request.param], prepare)


async def test_what_is_suggested_to_a_player_is_accepted(hall, explorer):
    explorer = explorer(plays_a_round)
    whole = {"numbers": "quick"}
    live = Command("keno live", whole)
    more = [[Command("keno bet", whole)], [live], [live, Wait((1,))], [live, Wait((1, 60, 20))]]
    groups = {"numbers": "1 2 3 4 / 5 6 7 / 8 9 10"}
    extras = [groups, groups | {"ways": "7"}, {"numbers": "odd", "multiplier": True}]
    more += [[Command("keno bet", options)] for options in extras]
    assert await explorer.refused_suggestions([*more, *openings(hall, "keno")]) == []
    assert Command("keno seed", {"phrase": "socks"}) in explorer.tried
    assert Command("keno bet", {"numbers": "quick"}) in explorer.tried
    assert {"again", "play", "play_table", "more", "multiplier", "back_to_ticket", "other_odds"} <= {
        step.kind for step in explorer.tried if isinstance(step, Button)
    }


@pytest.mark.parametrize("explorer", ["defaults", "high stakes", "seven spots"], indirect=True)
@pytest.mark.parametrize(
    "options", [{"numbers": "1 2 3 4 / 5 6 7 / 8 9 10", "ways": "7"}, {"numbers": "top"}]
)
async def test_what_a_ticket_with_extras_suggests_is_accepted(explorer, options):
    """Each kind of button is tried once by an explorer, so these need one of their own."""
    explorer = explorer(plays_a_round)
    wrong_ways = Command("keno bet", {"numbers": "1-8", "ways": "9"}, "ways")
    bet = Command("keno bet", options)
    assert await explorer.refused_suggestions([[bet], [wrong_ways]]) == []
    assert any(isinstance(step, Command) and "ways" in step.options for step in explorer.tried)
    assert {"more", "multiplier"} <= {step.kind for step in explorer.tried if isinstance(step, Button)}


@pytest.mark.parametrize(
    "explorer", [pytest.param("high stakes", marks=pytest.mark.slow), "all off"], indirect=True
)
@pytest.mark.parametrize("state", [is_nearly_broke, is_broke])
async def test_what_is_suggested_to_a_player_with_little_money_is_accepted(explorer, state):
    screens = [[Command(f"keno {name}")] for name in ("bet", "live", "odds", "help", "balance")]
    mistakes = [[Command("keno bet", {"amount": typed}, "amount")] for typed in MISTAKES["amount"]]
    explorer = explorer(state)
    assert await explorer.refused_suggestions([*screens, *mistakes]) == []
    assert explorer.tried


async def test_what_is_suggested_to_an_admin_is_accepted(hall, caplog, monkeypatch):
    explorer = Explorer(hall, caplog, monkeypatch, {}, plays_a_round)
    assert await explorer.refused_suggestions(openings(hall, "keno-admin")) == []
    assert explorer.tried


@pytest.mark.parametrize(
    ("explorer", "option"),
    [("high stakes", "amount"), ("seven spots", "numbers"), ("seven spots", "table")],
    indirect=["explorer"],
)
async def test_what_autocomplete_suggests_is_accepted(explorer, option):
    explorer = explorer(is_nearly_broke)
    hall = await explorer.new_hall()
    choices = await hall.one.autocomplete(hall.channel, "keno bet", option, "")
    assert choices
    for choice in choices:
        assert (await explorer.follow([Command("keno bet", {option: choice["value"]})]))[1] == []


async def test_a_hint_that_is_refused_is_found(hall, caplog, monkeypatch):
    monkeypatch.setattr(notes, "advice_when_broke", lambda broke: "See `/keno odds table:none`.")
    explorer = Explorer(hall, caplog, monkeypatch, {}, is_broke)
    [(path, _refusals)] = await explorer.refused_suggestions([[Command("keno bet")]])
    assert path[-1] == Command("keno odds", {"table": "none"})


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"gifts": False}, "so ask an admin"),
        ({}, "ask a friend with winnings"),
        ({"gift_rule": "anything"}, "ask a friend for a gift"),
        ({"required_days": "3"}, "after 3 days in this server"),
    ],
)
async def test_a_broke_player_is_sent_only_to_money_that_the_server_has(hall, settings, advice):
    await hall.play(0, "all")
    await hall.rule(daily="0", **settings)
    assert advice in text(await hall.keno("bet", amount="min"))


async def test_the_help_names_only_what_is_on(hall):
    async def named(message, reader=hall.one):
        pages = [text(message)]
        for page in "playing", "records":
            pages.append(text(await hall.choose(message, "More help", [page], reader)))
        return set(re.findall(r"</keno (\w+)", "".join(pages)))

    assert "None is planned" in text(await hall.keno("help"))
    await hall.keno_admin("night", start="fridays at 8pm")
    assert re.search(f"tournament, on <t:.*> in {hall.channel.mention}", text(await hall.keno("help")))
    usual = await named(await hall.keno("help"))
    in_private = await named((await hall.one.user.slash("keno help")).response, hall.one.user)
    assert usual - in_private == {"live", "jackpot", "night", "give", "top"}
    await hall.rule(**SERVERS["all off"])
    assert usual - await named(await hall.keno("help")) == {"live", "jackpot", "give", "daily"}
