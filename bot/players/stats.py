"""`/keno stats` opens on a player's card, which they can share. Their figures and chart are behind it."""

from enum import auto
from fractions import Fraction
from functools import partial

import discord
from discord import ButtonStyle, app_commands

from bot.core import Context, handles, keno, layout
from bot.core.boards import bankroll_chart, hits_with_odds
from bot.core.layout import BLUE, GOLD, Answer, Component, button, card, row, text
from bot.core.notes import BADGE_NAMES, mention_player, note, small_print
from keno.casino.core import AccountView
from keno.casino.players import history
from keno.i18n import N_, _, format_count, join_and
from keno.messages import format_hits, one_in, percent
from keno.pictures import card as pictured
from keno.pictures.drawing import whole_name
from keno.rules import DIRECT_MESSAGES, STANDARD_BOARD
from keno.rules.board import catch_with_luck, chance_at_least
from keno.rules.money import MILLICENTS_PER_CENT
from keno.rules.rewards import CROWNS, DAYS_IN_A_ROW, Badge, badges_in


class StatsControl(layout.BaseControl):
    SHARE_CARD = auto()
    FIGURES = auto()


@keno.handler(N_("See a player's card, badges and statistics"))
@app_commands.describe(player=N_("Whose. Yours by default"))
async def stats(context: Context, player: discord.User | None = None) -> Answer:
    account = await history.records(context.casino, context.other(player))
    owner, bankroll = account.caller.player, account.settings.format_money(account.bankroll)
    unplayed = _(
        "{player} has played no rounds yet, and has {amount}.", player=mention_player(owner), amount=bankroll
    )
    may_share = owner == context.caller.player and _may_share(context, account)
    return card(
        _picture(account, player or context.interaction.user),
        text(_goal_line(account), small_print(None if account.wallet.rounds else unplayed)),
        row(
            # Translators: a button that posts a player's card to the channel.
            button(_("Share"), StatsControl.SHARE_CARD.id(), ButtonStyle.blurple) if may_share else None,
            button(_("Statistics"), StatsControl.FIGURES.id(owner)) if account.wallet.rounds else None,
        ),
        colour=GOLD,
    )


@handles(StatsControl.SHARE_CARD)
async def share(context: Context) -> Answer:
    account = await history.records(context.casino, context.caller)
    if not _may_share(context, account):
        return note(_("Cards can no longer be shared in this channel."))
    with layout.audience(account.settings, public=True):
        whose = _("The card of {player}", player=mention_player(context.caller.player))
        return card(_picture(account, context.interaction.user), text(whose), colour=GOLD, public=True)


def _may_share(context: Context, account: AccountView) -> bool:
    return context.caller.server != DIRECT_MESSAGES and context.may_post(account.settings)


def _picture(account: AccountView, owner: discord.abc.User) -> Component:
    wallet, name, luck = account.wallet, whole_name(owner.display_name) or owner.name, _("No lucky catch yet")
    counts = {
        _("Crowns"): wallet.crowns,
        _("Nights won"): wallet.nights_won,
        _("Days in a row"): account.streak,
    }
    figures = {caption: format_count(count) for caption, count in counts.items()}
    if wallet.luck:
        best = catch_with_luck(wallet.luck)
        odds = one_in(chance_at_least(STANDARD_BOARD, best.spots, best.hits))
        luck = _("Luckiest: {hits}, {odds}", hits=format_hits(best.hits, best.spots), odds=odds)
    badges = {_(BADGE_NAMES[badge]): bool(wallet.badges & badge) for badge in Badge}
    earned = [label for label, is_earned in badges.items() if is_earned]
    facts = [f"{caption} {figure}" for caption, figure in figures.items()]
    alt_text = ". ".join([name, *facts, luck, _("Badges: {badges}", badges=join_and(earned or [_("none")]))])
    painting = partial(pictured.card, name, figures, luck, badges, wallet.theme)
    return layout.picture("card.png", alt_text, painting)


def _goal_line(account: AccountView) -> str:
    """Names the easiest badge that is missing, unless the player is halfway to one that is counted."""
    progress = {badge: (account.streak, days) for badge, days in DAYS_IN_A_ROW.items()}
    progress[Badge.TEN_CROWNS] = account.wallet.crowns, CROWNS[Badge.TEN_CROWNS]
    out_of_reach: int = 0 if account.settings.daily_draw else sum(CROWNS)
    if account.caller.server == DIRECT_MESSAGES:
        out_of_reach = sum(CROWNS) | Badge.NIGHT | Badge.SEASON | Badge.JACKPOT
    if not (missing := badges_in(~account.wallet.badges & ~out_of_reach)):
        return ""
    halfway = (badge for badge, (done, needed) in progress.items() if badge in missing and 2 * done >= needed)
    name = _(BADGE_NAMES[goal := next(halfway, missing[0])])
    if goal not in progress:
        return "🎯 " + _("The next goal is **{badge}**.", badge=name)
    done, needed = progress[goal]
    line = _("The next goal is **{badge}**, now at {done} of {needed}.", badge=name, done=done, needed=needed)
    return f"🎯 {line}"


@handles(StatsControl.FIGURES)
async def show_figures(context: Context, player: int) -> Answer:
    account, bankrolls = await history.stats(context.casino, context.caller.with_player(player))
    money, totals = account.settings.format_money, account.wallet
    net = money(totals.won - totals.staked, signed=True)
    returned = percent(Fraction(totals.won, totals.staked))
    expected = percent(Fraction(totals.expected, totals.staked * MILLICENTS_PER_CENT))
    luckiest = hits_with_odds(catch_with_luck(totals.luck)) if totals.luck else None
    return card(
        text(
            "### " + _("Statistics of {player}", player=mention_player(player)),
            _("Rounds: **{rounds}**", rounds=format_count(totals.rounds)),
            _("Staked: **{amount}**", amount=money(totals.staked)),
            _("Won: **{amount}** ({net} net)", amount=money(totals.won), net=net),
            # Translators: prizes as a share of stakes. Both values are percentages.
            _("Return: **{returned}**, against an expected {expected}", returned=returned, expected=expected),
            _("Best win: **{amount}**", amount=money(totals.best_win)) if totals.best_win else None,
            _("Luckiest ticket: **{hits}**", hits=luckiest) if luckiest else None,
            _("Bankroll: **{amount}**", amount=money(account.bankroll)),
        ),
        bankroll_chart(bankrolls, _("Bankroll since the start"), account.settings, totals.theme),
        colour=BLUE,
    )
