"""One lap of every command, button, menu and form, but for the bulk jobs.

The regular makes most of it, since theirs is the longest history. What can be done only once falls to a
newcomer.
"""

from bot.admin.bankrolls import ResetControl
from bot.admin.imports import ImportControl
from bot.admin.settings import SettingsControl
from bot.contests.daily import DailyControl
from bot.contests.playing import NightControl
from bot.core.layout import BaseControl, Control
from bot.live.lobby import LiveControl
from bot.play.numbers import DrawsControl, NumbersControl
from bot.play.odds import TableControl
from bot.play.rounds import ResultControl
from bot.play.ticket import TicketControl
from bot.players.help import HelpControl, Page
from bot.players.history import HistoryControl
from bot.players.member import MemberControl
from bot.players.ranks import FAME, RankControl
from bot.players.stats import StatsControl
from bot.shop.commands import ShopControl
from keno.casino.live.sales import MOST_TICKETS
from tests.benchmarks.stock import REGULAR, Stock
from tests.benchmarks.stopwatch import Stopwatch
from tests.rig import OWNER, Reply, Upload, player
from tests.rig.payloads import GUILD, role_for_rent

SEVEN = "3 14 15 27 42 58 65"


def _arguments(watch: Stopwatch, on: Reply, control: BaseControl) -> list[str]:
    """Returns what a control's id holds, for a control that only a rare screen shows."""
    return watch.find(on, control)["custom_id"].split(":")[1:]


async def play(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    result = await watch.slash(REGULAR, "keno bet", "the regular", amount=1, numbers=SEVEN)
    for control in ResultControl.AGAIN, ResultControl.NEW:
        result = await watch.press(REGULAR, result, control)
    await watch.press(REGULAR, result, Control.VERIFY)
    await watch.press(REGULAR, await watch.press(REGULAR, result, ResultControl.CHANGE), Control.CANCEL)
    await watch.slash(REGULAR, "keno bet", "no numbers", amount=1)
    await watch.slash(REGULAR, "keno pick", numbers=SEVEN)


async def fill_in_a_ticket(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    help = await watch.slash(REGULAR, "keno help")
    await watch.press(REGULAR, help, Control.HELP.id())
    await watch.press(REGULAR, help, HelpControl.HELP_PAGE, Page.PLAYING)
    ticket = await watch.press(REGULAR, help, Control.START)
    for control, *values in (
        [TicketControl.SHOW_NUMBERS],
        [TicketControl.CLEAR],
        [TicketControl.NUMBERS, "3", "14"],
        [TicketControl.BACK_TO_TICKET],
        [TicketControl.MORE],
        [TicketControl.TABLE, "classic"],
        [TicketControl.QUICK],
    ):
        ticket = await watch.press(REGULAR, ticket, control, *values)
    form = await watch.press(REGULAR, ticket, TicketControl.STAKE)
    await watch.press(REGULAR, await watch.submit(REGULAR, form, [], "2", ["1"], ["0"]), TicketControl.PLAY)


async def look_back(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    card = await watch.slash(REGULAR, "keno stats")
    for control in StatsControl:
        await watch.press(REGULAR, card, control)
    for name in "balance", "verify", "seed", "jackpot":
        await watch.slash(REGULAR, f"keno {name}")
    await watch.slash(REGULAR, "keno verify", "the first round", round=1)
    await watch.slash(REGULAR, "keno seed", "a new phrase", phrase=f"socks {newcomer}")
    history = await watch.slash(REGULAR, "keno history")
    await watch.press(REGULAR, history, HistoryControl.HISTORY_PAGE.id(REGULAR, 20), note="the oldest page")
    await watch.press(REGULAR, history, HistoryControl.HISTORY_PAGE.id(REGULAR, 10**9, 1), note="wins only")
    await watch.press(REGULAR, history, HistoryControl.HISTORY.id(REGULAR, 20))
    await watch.press(REGULAR, history, HistoryControl.ROUND, "1")
    run = await watch.press(REGULAR, history, HistoryControl.RUN_PAGE.id(REGULAR, 1))
    await watch.press(REGULAR, run, HistoryControl.ROUND, "2")
    odds = await watch.press(REGULAR, await watch.slash(REGULAR, "keno odds"), TableControl.ODDS)
    await watch.press(REGULAR, odds, TableControl.ODDS_TABLE, "video")
    await watch.press(REGULAR, odds, TableControl.OTHER_ODDS)
    await watch.press(REGULAR, await watch.press(REGULAR, odds, TableControl.PLAY_TABLE), Control.CANCEL)


async def bet_every_way(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    for numbers in "top", "hot 7":
        await watch.slash(REGULAR, "keno bet", numbers, amount=1, numbers=numbers, multiplier=True)
    kings = " / ".join(map(str, range(1, 14)))
    ticket = await watch.slash(REGULAR, "keno bet", "1,716 ways", amount="0.01", numbers=kings, ways="6")
    await watch.press(REGULAR, ticket, TicketControl.PLAY, note="1,716 ways")
    ticket = await watch.slash(REGULAR, "keno bet", "ways", amount=1, numbers="1 2 / 3 4 / 5 6", ways="4")
    for control in TicketControl.DOUBLE_STAKE, TicketControl.HALVE_STAKE:
        ticket = await watch.press(REGULAR, ticket, control)
    await watch.press(REGULAR, ticket, TicketControl.FIT_STAKE.id(*_arguments(watch, ticket, Control.CANCEL)))
    more = await watch.press(REGULAR, ticket, TicketControl.MORE)
    await watch.press(REGULAR, more, TicketControl.WAYS, "2", "4")
    await watch.press(REGULAR, more, TicketControl.GROUP, "1", "3")
    for control in TicketControl.MULTIPLIER, TicketControl.NO_WAYS, TicketControl.BACK_TO_TICKET:
        await watch.press(REGULAR, more, control)
    await watch.press(REGULAR, more, TicketControl.FILL_NUMBERS, "top")
    await watch.press(REGULAR, ticket, Control.CANCEL)


async def use_own_numbers(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    sets = await watch.slash(REGULAR, "keno numbers", name="birthdays", numbers=SEVEN)
    await watch.press(REGULAR, sets, NumbersControl.PLAY_SET)
    await watch.submit(REGULAR, await watch.press(REGULAR, sets, NumbersControl.NEW_SET), "lucky", SEVEN)
    first = watch.find(sets, NumbersControl.FORGET_SET)["options"][0]["value"]
    await watch.press(REGULAR, sets, NumbersControl.FORGET_SET, first)
    refused = await watch.discord.submit(
        REGULAR, await watch.press(REGULAR, sets, NumbersControl.NEW_SET), "7", ""
    )
    await watch.press(REGULAR, refused, Control.BACK_TO_FORM)
    draws = await watch.slash(REGULAR, "keno draws")
    await watch.press(REGULAR, await watch.press(REGULAR, draws, DrawsControl.OPEN_NUMBERS), Control.CANCEL)
    past = await watch.press(REGULAR, draws, DrawsControl.CHANNEL_DRAWS, note="past draws")
    await watch.press(REGULAR, past, DrawsControl.VERIFY_PAST_DRAW, "1")
    own = await watch.press(REGULAR, draws, DrawsControl.OWN_DRAWS)
    await watch.press(REGULAR, own, DrawsControl.CHANNEL_DRAWS)


async def go_to_a_night(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    posted = len(watch.discord.posts)
    await watch.slash(OWNER, "keno-admin night", "start", start="now")
    await watch.discord.until(lambda: _offering_night(watch, posted))
    ticket = await watch.press(REGULAR, _offering_night(watch, posted)[-1], NightControl.NIGHT_JOIN)
    await watch.press(REGULAR, ticket, NightControl.NIGHT_QUICK)
    night = _arguments(watch, ticket, NightControl.NIGHT_QUICK)
    await watch.press(REGULAR, ticket, NightControl.NIGHT_MINE.id(*night))
    await watch.press(REGULAR, ticket, NightControl.NIGHT_SPOTS, "3")
    await watch.submit(REGULAR, await watch.press(REGULAR, ticket, NightControl.NIGHT_FORM), SEVEN)
    await watch.slash(REGULAR, "keno night")
    panel = await watch.slash(OWNER, "keno-admin night")
    asked = await watch.press(OWNER, panel, NightControl.NIGHT_ASK_CALL_OFF)
    panel = await watch.press(OWNER, asked, NightControl.NIGHT_CALL_OFF)
    for control in NightControl.NIGHT_START, NightControl.NIGHT_ASK_CALL_OFF, NightControl.NIGHT_CALL_OFF:
        panel = await watch.press(OWNER, panel, control)


def _offering_night(watch: Stopwatch, since: int) -> list[Reply]:
    return [post for post in watch.discord.posts[since:] if NightControl.NIGHT_JOIN in str(post.controls)]


async def read_the_boards(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    for board, last in stock.last.items():
        await watch.slash(REGULAR, "keno top", board.value, board=board.value)
        await watch.slash(last, "keno top", f"{board.value}, from its foot", board=board.value)
    top = await watch.slash(REGULAR, "keno top", FAME, board=FAME)
    await watch.press(
        REGULAR, await watch.press(REGULAR, top, RankControl.TOP_BOARD, "richest"), RankControl.TOP
    )


async def go_live(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    await watch.slash(newcomer, "keno live", amount=1, numbers=SEVEN)
    await watch.discord.until(lambda: _posted(watch, "Live Keno") and _posted(watch, "the result"))
    lobby, result = _posted(watch, "Live Keno")[-1], _posted(watch, "the result")[-1]
    await watch.press(newcomer, lobby, LiveControl.JOIN)
    numbers = await watch.press(newcomer, lobby, LiveControl.CHOOSE)
    ticket = await watch.press(newcomer, numbers, TicketControl.BACK_TO_TICKET)
    await watch.press(newcomer, await watch.press(newcomer, ticket, TicketControl.QUICK), TicketControl.BUY)
    for control in LiveControl.MINE, LiveControl.VERIFY_DRAW:
        await watch.press(REGULAR, result, control)
    await watch.press(newcomer + 1, result, LiveControl.JOIN_NEXT)
    await watch.press(newcomer + 1, lobby, LiveControl.SIDE_BET, "top")
    await watch.press(REGULAR, await watch.press(REGULAR, result, LiveControl.SAME), Control.CANCEL)
    draw = _arguments(watch, result, LiveControl.SAME)
    await watch.press(REGULAR, result, LiveControl.WATCH.id(*draw))
    await watch.press(REGULAR, result, LiveControl.VERIFY_EARLIER.id(*draw), "1")
    await watch.press(REGULAR, result, LiveControl.COMMITMENTS.id(1, 10))
    await watch.press(REGULAR, result, LiveControl.SAME_ONE.id(*draw), "0")
    if newcomer < newcomer_of(MOST_TICKETS):  # after which the regular may buy no more for this draw
        balance = await watch.slash(REGULAR, "keno balance")  # a message buys only once
        offer = await watch.press(REGULAR, balance, LiveControl.SAME_BUY.id(*draw, 0), note="changed terms")
        await watch.press(REGULAR, offer, LiveControl.SAME_BUY)


def _posted(watch: Stopwatch, words: str) -> list[Reply]:
    return [post for post in watch.discord.posts if words in post.text]


async def go_shopping(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    buyer, role = newcomer + 1, role_for_rent(GUILD)
    await watch.slash(OWNER, "keno-admin money add", player=buyer, amount="2m")
    panel = await watch.slash(OWNER, "keno-admin shop", role=role, price=5, days=7)
    await watch.slash(REGULAR, "keno shop")
    shop = await watch.press(buyer, await watch.slash(buyer, "keno shop"), ShopControl.USE_THEME)
    for _ in range(5):
        await watch.slash(buyer, "keno bet", "in a theme", amount=1, numbers=SEVEN)
    await watch.press(REGULAR, shop, ShopControl.SHOP_ITEM, "neon", note="a theme")
    await watch.press(
        buyer, await watch.press(buyer, shop, ShopControl.SHOP_ITEM, str(role)), ShopControl.RENT_ROLE
    )
    await watch.discord.until(lambda: watch.discord.roles[GUILD, buyer])
    await watch.press(OWNER, panel, ShopControl.UNLIST_ROLE, str(role))


async def run_the_server(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    for how in "add", "remove", "set":
        await watch.slash(OWNER, f"keno-admin money {how}", player=newcomer, amount=50)
    await watch.slash(OWNER, "keno-admin money jackpot", amount=50)
    await watch.slash(OWNER, "keno-admin ledger", player=REGULAR)
    await watch.press(
        OWNER, await watch.slash(OWNER, "keno-admin reset", player=newcomer), ResetControl.CONFIRM_RESET
    )
    for name in "live", "season":
        await watch.slash(OWNER, f"keno-admin {name}")
    panel = await watch.slash(OWNER, "keno-admin live", "a schedule", schedule="every 24 hours")
    await watch.press(OWNER, panel, SettingsControl.REMOVE_SCHEDULE, str(GUILD + 1))
    file = Upload("balances.csv", f"id,cash,bank\n{newcomer},1,2".encode())
    preview = await watch.slash(OWNER, "keno-admin import", "one row", file=file)
    preview = await watch.press(OWNER, preview, ImportControl.IMPORT_COLUMN, "0", "1")
    await watch.press(OWNER, preview, ImportControl.IMPORT_MODE, "add")
    panel = await watch.slash(OWNER, "keno-admin settings")
    for _ in "off", "on":
        panel = await watch.press(OWNER, panel, SettingsControl.SWITCH)
    form = await watch.press(OWNER, panel, Control.SET_UP)
    await watch.submit(OWNER, form, "UTC", [], [], "")
    form = await watch.press(OWNER, panel, SettingsControl.SETTINGS_FORM)
    await watch.submit(OWNER, form, *(field["component"]["value"] for field in form.data["components"]))
    await watch.press(
        OWNER, await watch.press(OWNER, panel, SettingsControl.ACTIONS), SettingsControl.SETTINGS
    )


async def enter_the_daily_draw(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    await watch.discord.until(lambda: _posted(watch, "Daily draw,"))
    (post,) = _posted(watch, "Daily draw,")
    await watch.press(newcomer + 1, post, Control.DAILY)
    await watch.press(REGULAR, post, NightControl.NIGHT_VERIFY, note="a daily draw")
    draw = _arguments(watch, post, NightControl.NIGHT_VERIFY)
    await watch.press(REGULAR, post, NightControl.NIGHT_WATCH.id(*draw))
    await watch.slash(newcomer, "keno daily")
    entry = await watch.slash(REGULAR, "keno daily", "the regular")
    await watch.press(REGULAR, entry, DailyControl.DAILY_QUICK)
    await watch.submit(REGULAR, await watch.press(REGULAR, entry, DailyControl.DAILY_FORM), f"{SEVEN} 1 2 80")
    promise = await watch.press(REGULAR, entry, NightControl.NIGHT_REMIND)
    await watch.press(REGULAR, promise, NightControl.NIGHT_STOP_REMINDING)


async def come_and_go(watch: Stopwatch, stock: Stock, newcomer: int) -> None:
    await watch.slash(REGULAR, "keno give", player=newcomer, amount="0.01")
    asked = await watch.slash(newcomer, "keno break", duration="day")
    for control in Control.DISMISS, MemberControl.BREAK:
        await watch.press(newcomer, asked, control)
    asked = await watch.press(newcomer, await watch.slash(newcomer, "keno data"), MemberControl.ASK_DELETE)
    await watch.press(newcomer, asked, MemberControl.DELETE)


LEGS = (
    play,
    fill_in_a_ticket,
    bet_every_way,
    use_own_numbers,
    look_back,
    read_the_boards,
    go_live,
    go_to_a_night,
    enter_the_daily_draw,
    go_shopping,
    run_the_server,
    come_and_go,
)


def newcomer_of(lap: int) -> int:
    return player(9_000_000 + 2 * lap)
