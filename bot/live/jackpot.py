"""`/keno jackpot` shows the pot and what it takes to win. Lobbies show a line or two of that."""

from bot.core import Context, keno
from bot.core.boards import hits_with_odds
from bot.core.layout import GOLD, Answer, card, text
from bot.core.notes import mention_player, mention_some, timestamp
from keno.casino.live.jackpot import ENTRIES_A_DAY, Jackpot, least_catches, overview
from keno.i18n import N_, _, format_count, join_or
from keno.messages import format_hits
from keno.rules import ServerSettings
from keno.rules.board import Catch

_MOST_LEADERS_NAMED = 50  # or a message could not hold them


@keno.handler(N_("See the weekly jackpot, and what it takes to win"), name="jackpot")
async def show_jackpot(context: Context) -> Answer:
    shown = await overview(context.casino, context.caller)
    settings, jackpot = shown.settings, shown.jackpot
    past_wins = [
        f"{timestamp(win.at, 'd')} · {mention_player(win.player)} · {settings.format_money(win.amount)}"
        for win in shown.past_wins
    ]
    entries = _("Your entries left today: **{left} of {most}**", left=shown.entries_left, most=ENTRIES_A_DAY)
    how = _("Each draw of a live ticket that could win it uses one. Keno nights and the daily draw use none.")
    catches = [format_hits(catch.hits, catch.spots) for catch in least_catches(settings)]
    # Translators: the catches are a list, as in "4 of 4, 5 of 5 or 5 of 6".
    least = _("It takes at least {catches}.", catches=join_or(catches))
    return card(
        text("## 💰 " + _("Jackpot: {amount}", amount=settings.format_money(jackpot.pot))),
        text(_what_it_takes(jackpot, settings), least if settings.jackpot_odds > 1 else None),
        text(
            _to_beat(jackpot, _MOST_LEADERS_NAMED),
            "-# " + _("A draw is still rolling, and is left out here.") if shown.draw_is_rolling else None,
        ),
        text(entries, f"-# {how}") if settings.live else None,
        text("**" + _("Past winners") + "**", *past_wins) if past_wins else None,
        colour=GOLD,
    )


def format_bar(odds: int) -> str:
    """Returns the bar that a ticket must clear to win the jackpot."""
    return _("1 in {odds}", odds=format_count(odds))


def jackpot_lines(jackpot: Jackpot | None, settings: ServerSettings) -> list[str]:
    if not jackpot:
        return []
    return [
        "💰 " + _("Jackpot: **{amount}**", amount=settings.format_money(jackpot.pot)),
        f"-# {_to_beat(jackpot, most_named=2)}" if jackpot.leaders else "",
    ]


def _what_it_takes(jackpot: Jackpot, settings: ServerSettings) -> str:
    in_time = timestamp(jackpot.pays_at)
    if settings.jackpot_odds == 1:
        # Translators: "it" is the jackpot. Discord shows the time as "in 3 days".
        return _("It goes to the week's luckiest winning live ticket, {in_time}.", in_time=in_time)
    return _(
        "It goes to the week's luckiest winning live ticket, {in_time}, if that is {odds} or rarer. "
        "Otherwise it rolls over.",
        in_time=in_time,
        odds=format_bar(settings.jackpot_odds),
    )


def _to_beat(jackpot: Jackpot, most_named: int) -> str:
    if not (leaders := jackpot.leaders):
        return _("No ticket to beat yet.")
    hits = hits_with_odds(Catch(spots=leaders[0].spots, hits=leaders[0].hits))
    players = list(dict.fromkeys(leader.player for leader in leaders))
    # Translators: the jackpot's leading ticket, as in "To beat: 6 of 7 (1 in 1,322) by @name".
    return _("To beat: {hits} by {player}", hits=hits, player=mention_some(players, most_named))
