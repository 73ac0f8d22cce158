"""`/keno top` shows the leaderboards and the hall of fame."""

from enum import auto

from discord import app_commands
from discord.app_commands import Choice

from bot.core import Context, handles, keno, layout
from bot.core.boards import hits_with_odds
from bot.core.context import for_a_screen
from bot.core.layout import GOLD, Answer, BaseControl, Edit, Screen, card, menu, option, pager, row, text
from bot.core.notes import escape, mention_player, rank_badge, small_print, timestamp
from keno.casino.core import spoilers
from keno.casino.players import leaderboards
from keno.casino.players.leaderboards import LAST_PLACE
from keno.i18n import N_, _, format_count, ngettext
from keno.rules import Cents, ServerSettings
from keno.rules.board import catch_with_luck
from keno.rules.records import ROUNDS_TO_RANK, Leaderboard

FAME = "fame"
_BOARDS = {
    Leaderboard.CROWNS.value: N_("Crowns this month"),
    Leaderboard.SEASON.value: N_("Crowns this season"),
    Leaderboard.RICHEST.value: N_("Richest"),
    Leaderboard.NET.value: N_("Net winnings from play"),
    Leaderboard.WIN.value: N_("Biggest win"),
    Leaderboard.LUCK.value: N_("Luckiest ticket"),
    Leaderboard.WEEK_NET.value: N_("Net winnings this week"),
    Leaderboard.WEEK_LUCK.value: N_("Luckiest ticket this week"),
    Leaderboard.NIGHTS.value: N_("Nights won"),
    FAME: N_("Hall of fame"),
}
_TRUSTED_FOR = 60  # seconds before Discord is asked again who on a board is a member


class RankControl(BaseControl):
    TOP = auto()
    TOP_BOARD = auto()


@keno.handler(N_("See this server's leaderboards"))
@app_commands.describe(board=N_("This month's crowns by default"))
@app_commands.choices(board=[Choice(name=title, value=name) for name, title in _BOARDS.items()])
async def top(context: Context, board: str = Leaderboard.CROWNS.value) -> Answer:
    return await _screen(context, board, 0, public=await _may_be_public(context))


@handles(RankControl.TOP)
async def turn_page(context: Context, viewer: int, board: str, page: int) -> Answer:
    """Turns the viewer's page. Others get a private copy, as does the viewer if it can't be public now."""
    public = context.on_public_message
    if viewer == context.caller.player and (not public or await _may_be_public(context)):
        return Edit(await _screen(context, board, page, public=public))
    return await _screen(context, board, page, public=False)


@handles(RankControl.TOP_BOARD)
async def switch_board(context: Context, viewer: int) -> Answer:
    return await turn_page(context, viewer, context.values[0], 0)


async def _may_be_public(context: Context) -> bool:
    casino, server = context.casino, context.caller.server
    may_post = context.may_post(await casino.settings(server))
    return may_post and not await spoilers.rolling_draws(casino, server)


async def _screen(context: Context, board: str, page: int, *, public: bool) -> Screen:
    context.caller.require_server()
    viewer, settings = context.caller.player, await context.casino.settings(context.caller.server)
    with layout.audience(settings, public=public):
        if board == FAME:
            lines, has_more = await _hall_of_fame(context, settings, page)
        else:
            lines, has_more = await _standings(context, settings, Leaderboard(board), page)
        options = [option(_(title), name, chosen=name == board) for name, title in _BOARDS.items()]
        return card(
            text("### " + _(_BOARDS[board]), *lines),
            # Translators: a leaderboard, not the board of numbers.
            row(menu(RankControl.TOP_BOARD.id(viewer), _("Board"), options)),
            pager(
                RankControl.TOP.id(viewer, board, page - 1) if page else None,
                RankControl.TOP.id(viewer, board, page + 1) if has_more else None,
            ),
            colour=GOLD,
            public=public,
        )


async def _standings(
    context: Context, settings: ServerSettings, board: Leaderboard, page: int
) -> tuple[list[str], bool]:
    """Returns the lines of a leaderboard's page, and whether another page follows."""
    casino, caller = context.casino, context.caller
    look_up = for_a_screen(context.client, caller.player, _TRUSTED_FOR)
    names = await leaderboards.check_members(casino, caller.server, board, page, look_up) or {}
    ranked = await leaderboards.standings(casino, caller, board, page)
    await spoilers.check_not_watching(casino, caller)

    lines, viewer, rule = [], mention_player(caller.player), ""
    for place, (player, value) in zip(ranked.places, ranked.scores, strict=True):
        name = escape(names[player]) if player in names else mention_player(player)
        lines.append(f"{rank_badge(place)} {name} · **{_score(settings, board, value)}**")
    if not ranked.scores:
        lines.append(_("Nobody is on this board yet."))
    if own := ranked.own:
        rank = format_count(min(own.place, LAST_PLACE)) + ("+" if own.place > LAST_PLACE else "")
        score = _score(settings, board, own.value)
        line = _("{player}, your rank is **{rank}**, with {score}", player=viewer, rank=rank, score=score)
        lines.append(f"\n{line}")
    elif ranked.scores:
        lines.append("\n" + _("{player}, you are not on this board yet.", player=viewer))
    if board is Leaderboard.CROWNS and settings.daily and settings.daily_draw:
        rule = _("The daily draw gives one crown, and a Keno night three. `/keno daily` enters.")
    elif board is Leaderboard.SEASON:
        rule = _("At the season's end, net winnings decide between equals.")
    elif board is Leaderboard.NET:
        # Translators: what a leaderboard covers, and what a player needs in order to be on it.
        rule = ngettext(
            "This season. It takes a profit and {count} round.",
            "This season. It takes a profit and {count} rounds.",
            ROUNDS_TO_RANK,
        )
    elif board in (Leaderboard.WEEK_NET, Leaderboard.WEEK_LUCK):
        rule = _("It starts afresh each Monday.")
    return [*lines, small_print(rule)], ranked.has_more


def _score(settings: ServerSettings, board: Leaderboard, value: int) -> str:
    if board in (Leaderboard.CROWNS, Leaderboard.SEASON):
        return format_crowns(value)
    if board is Leaderboard.NIGHTS:
        return ngettext("{count} night", "{count} nights", value)
    if board in (Leaderboard.LUCK, Leaderboard.WEEK_LUCK):
        return hits_with_odds(catch_with_luck(value))
    return settings.format_money(value, signed=board in (Leaderboard.NET, Leaderboard.WEEK_NET))


def format_crowns(count: int) -> str:
    return ngettext("{count} crown", "{count} crowns", count)


def season_line(place: int, name: str, crowns: int, net: Cents, settings: ServerSettings) -> str:
    won = [format_crowns(crowns)] if crowns else []
    return " · ".join([f"{rank_badge(place)} {name}", *won, settings.format_money(net, signed=True)])


async def _hall_of_fame(context: Context, settings: ServerSettings, page: int) -> tuple[list[str], bool]:
    """Returns the lines of a page of past seasons' winners, and whether another page follows."""
    winners, has_more = await leaderboards.hall_of_fame(context.casino, context.caller, page)
    names = (await context.members(each.player for each in winners)).names_if_complete
    lines, season = [], 0
    for winner in winners:
        if winner.season != season:
            season = winner.season
            # Translators: the date is the season's last day.
            lines.append(_("**Season {season}**, to {date}", season=season, date=timestamp(winner.at, "D")))
        name = mention_player(winner.player)
        if names is not None and winner.player:
            # Translators: stands in place of a name.
            name = escape(names[winner.player]) if winner.player in names else _("a former member")
        lines.append(season_line(winner.place, name, winner.crowns, winner.net, settings))
    return lines or [_("No season has had a winner yet.")], has_more
