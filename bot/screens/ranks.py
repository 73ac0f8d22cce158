"""The leaderboards and the hall of fame."""

from bot.screens.controls import Control, pager
from bot.screens.layout import GOLD, Screen, card, menu, option, row, text
from bot.screens.markup import escape, mention_player, timestamp
from bot.screens.scores import hits_with_odds
from keno.casino.core.members import Names
from keno.casino.players.leaderboards import LAST_PLACE, HallOfFame, Standings
from keno.i18n import N_, _, format_count, ngettext
from keno.rules.odds import catch_with_luck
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


def rank_badge(number: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(number) or f"**{number}**"


def standings(ranked: Standings, names: Names, viewer: int) -> Screen:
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
    return _page(viewer, ranked.board, ranked.page, ranked.has_more, lines)


def fame(hall: HallOfFame, names: Names, viewer: int) -> Screen:
    lines, season = [], 0
    for winner in hall.places:
        if winner.season != season:
            season = winner.season
            # Translators: the date is the season's last day.
            lines.append(_("**Season {season}**, to {date}", season=season, date=timestamp(winner.at, "D")))
        net = hall.settings.format_money(winner.net, signed=True)
        lines.append(f"{rank_badge(winner.place)} {_winner_name(winner.player, names)} · {net}")
    return _page(viewer, FAME, hall.page, hall.has_more, lines or [_("No season has had a winner yet.")])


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


def _page(viewer: int, board: str, page: int, more: bool, lines: list[str]) -> Screen:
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
