"""The weekly jackpot."""

from bot.core.boards import hits_with_odds
from bot.core.commands import keno
from bot.core.context import Context
from bot.core.dispatch import command
from bot.core.layout import GOLD, Answer, Screen, card, divider, text
from bot.core.notes import mention_player, timestamp
from keno.casino.live import jackpot
from keno.casino.live.jackpot import ENTRIES_A_DAY, Jackpot, JackpotOverview
from keno.i18n import N_, _, format_count
from keno.rules.board import Catch
from keno.rules.settings import ServerSettings


@keno.command(name="jackpot", description=N_("See the weekly jackpot, and what it takes to win"))
@command
async def show_jackpot(context: Context) -> Answer:
    return overview(await jackpot.overview(context.casino, context.caller))


def format_bar(odds: int) -> str:
    return _("1 in {odds}", odds=format_count(odds))


def jackpot_lines(jackpot: Jackpot | None, settings: ServerSettings) -> list[str]:
    if not jackpot:
        return []
    return [
        "💰 " + _("Jackpot: **{amount}**", amount=settings.format_money(jackpot.pot)),
        _to_beat(jackpot) if jackpot.to_beat else "",
        f"-# {_what_it_takes(jackpot, settings)}",
    ]


def overview(shown: JackpotOverview) -> Screen:
    settings, jackpot = shown.settings, shown.jackpot
    past_wins = [
        f"{timestamp(win.at, 'd')} · {mention_player(win.player)} · {settings.format_money(win.amount)}"
        for win in shown.past_wins
    ]
    entries = _("Your entries left today: **{left} of {most}**", left=shown.entries_left, most=ENTRIES_A_DAY)
    how = _(
        "Each draw of a `/keno live` ticket uses one, except that ways and side bets don't compete. "
        "A keno night's tickets compete without using any."
    )
    return card(
        text(
            "## 💰 " + _("Jackpot: {amount}", amount=settings.format_money(jackpot.pot)),
            _what_it_takes(jackpot, settings),
            _to_beat(jackpot),
            "-# " + _("A draw is still rolling, and is left out here.") if shown.draw_is_rolling else None,
        ),
        text(entries, f"-# {how}") if settings.live else None,
        *([divider(), text("**" + _("Past winners") + "**", *past_wins)] if past_wins else []),
        colour=GOLD,
    )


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


def _to_beat(jackpot: Jackpot) -> str:
    if not (leader := jackpot.to_beat):
        return _("No ticket to beat yet.")
    # Translators: the jackpot's leading ticket, as in "To beat: 6 of 7 (1 in 1,322) by @name".
    return _(
        "To beat: {hits} by {player}",
        hits=hits_with_odds(Catch(spots=leader.spots, hits=leader.hits)),
        player=mention_player(leader.player),
    )
