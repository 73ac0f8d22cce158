"""The leaderboards and the hall of fame."""

from discord import app_commands
from discord.app_commands import Choice

from bot.core.boards import hits_with_odds
from bot.core.commands import keno
from bot.core.context import Context, for_a_screen
from bot.core.dispatch import command, handles
from bot.core.layout import (
    GOLD,
    Answer,
    Control,
    Edit,
    Screen,
    audience,
    card,
    menu,
    option,
    pager,
    row,
    text,
)
from bot.core.notes import escape, mention_player, rank_badge, timestamp
from keno.casino.core import spoilers
from keno.casino.core.members import Names
from keno.casino.players import leaderboards
from keno.casino.players.leaderboards import LAST_PLACE, HallOfFame, Standings
from keno.i18n import N_, _, format_count, ngettext
from keno.rules.board import catch_with_luck
from keno.rules.records import ROUNDS_TO_RANK, Leaderboard

FAME = "fame"
BOARDS = {
    Leaderboard.RICHEST.value: N_("Richest"),
    Leaderboard.NET.value: N_("Net winnings from play"),
    Leaderboard.WIN.value: N_("Biggest win"),
    Leaderboard.LUCK.value: N_("Luckiest ticket"),
    Leaderboard.WEEK_NET.value: N_("Net winnings this week"),
    Leaderboard.WEEK_LUCK.value: N_("Luckiest ticket this week"),
    Leaderboard.NIGHTS.value: N_("Nights won"),
    FAME: N_("Hall of fame"),
}


def standings_page(ranked: Standings, names: Names, viewer: int) -> Screen:
    lines = [
        f"{rank_badge(place)} {_name(player, names)} · **{_score(ranked, value)}**"
        for place, (player, value) in zip(ranked.places, ranked.scores, strict=True)
    ]
    if not ranked.scores:
        lines.append(_("Nobody is on this board yet."))
    if ranked.own or ranked.scores:
        lines.append("\n" + _own_rank(ranked, viewer))
    if ranked.board is Leaderboard.NET:
        # Translators: what a leaderboard covers, and what a player needs in order to be on it.
        rule = ngettext(
            "This season. It takes a profit and {count} round.",
            "This season. It takes a profit and {count} rounds.",
            ROUNDS_TO_RANK,
        )
        lines.append(f"-# {rule}")
    elif ranked.board in (Leaderboard.WEEK_NET, Leaderboard.WEEK_LUCK):
        lines.append("-# " + _("It starts afresh each Monday."))
    return _board_page(viewer, ranked.board, ranked.page, ranked.has_more, lines)


def fame_page(hall: HallOfFame, names: Names, viewer: int) -> Screen:
    lines, season = [], 0
    for winner in hall.places:
        if winner.season != season:
            season = winner.season
            # Translators: the date is the season's last day.
            lines.append(_("**Season {season}**, to {date}", season=season, date=timestamp(winner.at, "D")))
        net = hall.settings.format_money(winner.net, signed=True)
        lines.append(f"{rank_badge(winner.place)} {_winner_name(winner.player, names)} · {net}")
    return _board_page(
        viewer, FAME, hall.page, hall.has_more, lines or [_("No season has had a winner yet.")]
    )


def _name(player: int, names: Names) -> str:
    return escape(names[player]) if names and player in names else mention_player(player)


def _winner_name(player: int | None, names: Names) -> str:
    if names is None or not player:
        return mention_player(player)
    # Translators: stands in place of a name.
    return escape(names[player]) if player in names else _("a former member")


def _score(ranked: Standings, value: int) -> str:
    if ranked.board is Leaderboard.NIGHTS:
        return ngettext("{count} night", "{count} nights", value)
    if ranked.board in (Leaderboard.LUCK, Leaderboard.WEEK_LUCK):
        return hits_with_odds(catch_with_luck(value))
    return ranked.settings.format_money(value, signed=ranked.board in (Leaderboard.NET, Leaderboard.WEEK_NET))


def _own_rank(ranked: Standings, viewer: int) -> str:
    if not ranked.own:
        return _("{player}, you are not on this board yet.", player=mention_player(viewer))
    rank, value = ranked.own
    beyond = "+" if rank > LAST_PLACE else ""
    return _(
        "{player}, your rank is **{rank}**, with {score}",
        player=mention_player(viewer),
        rank=format_count(min(rank, LAST_PLACE)) + beyond,
        score=_score(ranked, value),
    )


def _board_page(viewer: int, board: str, page: int, more: bool, lines: list[str]) -> Screen:
    options = [option(_(title), name, chosen=name == board) for name, title in BOARDS.items()]
    return card(
        text("### " + _(BOARDS[board]), *lines),
        # Translators: a leaderboard, not the board of numbers.
        row(menu(Control.TOP_BOARD.id(viewer), _("Board"), options)),
        pager(
            Control.TOP.id(viewer, board, page - 1) if page else None,
            Control.TOP.id(viewer, board, page + 1) if more else None,
        ),
        colour=GOLD,
    )


_TRUSTED_FOR = 60  # seconds before Discord is asked again who on a board is a member


@keno.command(description=N_("See this server's leaderboards"))
@app_commands.describe(board=N_("Richest by default"))
@app_commands.choices(board=[Choice(name=title, value=name) for name, title in BOARDS.items()])
@command
async def top(context: Context, board: str = Leaderboard.RICHEST.value) -> Answer:
    return await _board(context, board, 0, public=await _may_be_public(context))


@handles(Control.TOP)
async def turn_page(context: Context, viewer: int, board: str, page: int) -> Answer:
    """Others get a private copy, with their own rank. So does the viewer, if it can't be public now."""
    in_place = viewer == context.caller.player and (
        not context.on_public_message or await _may_be_public(context)
    )
    screen = await _board(context, board, page, public=in_place and context.on_public_message)
    return Edit(screen) if in_place else screen


@handles(Control.TOP_BOARD)
async def switch_board(context: Context, viewer: int) -> Answer:
    return await turn_page(context, viewer, context.values[0], 0)


async def _may_be_public(context: Context) -> bool:
    casino, server = context.casino, context.caller.server
    return context.may_post(await casino.settings(server)) and not await spoilers.rolling_draws(
        casino, server
    )


async def _board(context: Context, board: str, page: int, *, public: bool) -> Screen:
    with audience(await context.casino.settings(context.caller.server), public=public):
        screen = await _page(context, board, page)
    screen.public = public
    return screen


async def _page(context: Context, board: str, page: int) -> Screen:
    client, casino, caller = context.client, context.casino, context.caller
    caller.require_server()
    if board == FAME:
        fame = await leaderboards.hall_of_fame(casino, caller, page)
        winners = (each.player for each in fame.places)
        members = await client.names.look_up(caller.server, winners, asker=caller.player)
        return fame_page(fame, members.names_if_complete, caller.player)
    look_up = for_a_screen(client, caller.player, _TRUSTED_FOR)
    names = await leaderboards.check_members(casino, caller.server, Leaderboard(board), page, look_up)
    standings = await leaderboards.standings(casino, caller, Leaderboard(board), page)
    await spoilers.check_not_watching(casino, caller)
    return standings_page(standings, names, caller.player)
