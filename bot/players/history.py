"""A player sees their balance and their history here."""

from enum import auto
from functools import partial

from discord import SelectOption

from bot.core import Context, handles, keno, layout, notes
from bot.core.boards import format_prize
from bot.core.layout import BLUE, Answer, BaseControl, Edit, Screen, button, card, menu, option, row, text
from bot.core.notes import explain, mention_player, note, small_print, timestamp
from bot.play import rounds
from keno import messages
from keno.casino.core import Caller, limits, spoilers
from keno.casino.instant import play
from keno.casino.players import history
from keno.casino.players.history import RUN_PAGE_SIZE, HistoryPage
from keno.i18n import N_, _, format_count
from keno.rules import Entry, Reason, Round, ServerSettings
from keno.rules.draw import LiveOrigin
from keno.store.rows import Run

RUN_MARK = "run "  # begins a menu's value for a run, before the number of its first round
_REASONS = {
    Reason.START: N_("Starting money"),
    Reason.STAKE: N_("Stake"),
    Reason.PRIZE: N_("Prize"),
    Reason.LIVE_STAKE: N_("Live ticket"),
    Reason.LIVE_PRIZE: N_("Live draw"),
    Reason.REFUND: N_("Live tickets refunded"),
    Reason.JACKPOT: N_("Jackpot"),
    Reason.NIGHT_PRIZE: N_("Keno night prize"),
    Reason.DAILY: N_("Daily money"),
    Reason.DAILY_PRIZE: N_("Daily draw prize"),
    Reason.THEME: N_("Theme bought"),
    Reason.ROLE: N_("Role bought"),
    Reason.ROLE_REFUND: N_("Role refunded, since it could not be given"),
    Reason.ADMIN: N_("Changed by an admin"),
    Reason.IMPORT: N_("Imported by an admin"),
    Reason.RESET: N_("Reset by an admin"),
    Reason.SEASON: N_("New season"),
}
_REASONS_WITH_ROUND = {
    Reason.STAKE: N_("Stake, round {round}"),
    Reason.PRIZE: N_("Prize, round {round}"),
    Reason.LIVE_PRIZE: N_("Live draw {draw}, round {round}"),
}
_REASONS_WITH_ADMIN = {
    Reason.ADMIN: N_("Changed by {admin}"),
    Reason.IMPORT: N_("Imported by {admin}"),
    Reason.RESET: N_("Reset by {admin}"),
}


class HistoryControl(BaseControl):
    HISTORY_PAGE = auto()
    RUN_PAGE = auto()
    ROUND = auto()
    HISTORY = auto()  # which only older messages show


@keno.handler(N_("See your bankroll"))
async def balance(context: Context) -> Answer:
    account, on_tickets = await history.balance(context.casino, context.caller)
    money, daily_at = account.settings.format_money, account.next_daily_at
    lines = ["### " + _("Your bankroll is {amount}", amount=money(account.bankroll))]
    if on_tickets:
        lines.append(_("Another {amount} is on live tickets.", amount=money(on_tickets)))
    if account.is_rolling:
        lines.append(_("A draw is still rolling, and is left out here."))
    if barred := [*filter(None, [limits.on_break(account)]), *account.unmet_requirements]:
        lines += explain(barred)
    elif broke := limits.out_of_money(account):
        lines += [*explain([broke]), notes.advice_when_broke(broke)]
    elif daily_at:
        lines.append("-# " + notes.next_daily_line(daily_at))
    return card(text(*lines), row(notes.daily_button() if daily_at == 0 else None), colour=BLUE)


@keno.handler(N_("See every change of your money, and reopen any round"), name="history")
async def show_history(context: Context) -> Answer:
    return history_page(await history.page(context.casino, context.caller))


@handles(HistoryControl.HISTORY)
@handles(HistoryControl.HISTORY_PAGE)
async def turn_page(context: Context, player: int, start: int, wins_only: int = 0, newer: int = 0) -> Answer:
    owner = _ledger_of(context, player)
    page = await history.page(context.casino, owner, start, newer=bool(newer), wins_only=bool(wins_only))
    return Edit(history_page(page))


@handles(HistoryControl.RUN_PAGE)
async def page_run(context: Context, player: int, first: int) -> Answer:
    return Edit(await _run_page(context, _ledger_of(context, player), first))


@handles(HistoryControl.ROUND)
async def reopen(context: Context, player: int) -> Answer:
    """Shows the round or run that was chosen in a menu."""
    (choice,) = context.values
    owner, number = _ledger_of(context, player), int(choice.removeprefix(RUN_MARK))
    if choice.startswith(RUN_MARK):
        return await _run_page(context, owner, number)
    spoilers.check_not_rolling(await context.casino.read(owner))
    return rounds.past_round(await play.receipt_of_round(context.casino, owner, number))


def _ledger_of(context: Context, player: int) -> Caller:
    """Returns the owner of the ledger that is asked for. Only an admin may read another player's."""
    return context.caller if player == context.caller.player else context.admin().with_player(player)


def history_page(page: HistoryPage) -> Screen:
    owner, covers, wins_only = page.account.caller.player, page.covers, int(page.wins_only)
    player = mention_player(owner)
    if not covers:
        return note(_("{player} has no history yet. A first `/keno bet` starts it.", player=player))
    oldest, newest, turn = covers[0], covers[-1], partial(HistoryControl.HISTORY_PAGE.id, owner)
    title = _("Wins of {player}", player=player) if wins_only else _("History of {player}", player=player)
    options = {each.value: each for entry in page.entries if (each := _option(entry, page))}
    has_run = any(isinstance(entry, Run) for entry in page.entries)
    # Translators: a run is several rounds that were played at once.
    placeholder = _("Open a round or a run") if has_run else _("Reopen a round")
    first, last, total = map(format_count, (oldest, newest, page.entry_count))
    position = _("Entries {first} to {last} of {total}", first=first, last=last, total=total)
    return card(
        text(
            f"### {title}",
            *(_entry_lines(entry, page) for entry in page.entries),
            None if page.entries else _("No round here paid more than it cost."),
        ),
        row(menu(HistoryControl.ROUND.id(owner), placeholder, [*options.values()])) if options else None,
        layout.pager(
            turn(newest + 1, wins_only, 1) if newest < page.entry_count else None,
            turn(oldest - 1, wins_only) if oldest > 1 else None,
            # Translators: buttons that turn the pages of a list of entries.
            (_("Newer"), _("Older")),
        ),
        row(button(_("Show everything") if wins_only else _("Wins only"), turn(0, 1 - wins_only))),
        text(f"-# {position}") if len(covers) < page.entry_count else None,
        colour=BLUE,
    )


async def _run_page(context: Context, owner: Caller, start: int) -> Screen:
    run, shown = await history.run_page(context.casino, owner, start)
    settings = await context.casino.settings(owner.server)
    first, last, turn = shown[0], shown[-1], partial(HistoryControl.RUN_PAGE.id, owner.player)
    cost = _("{amount} a round", amount=settings.format_money(first.wager.total))
    options = [_round_option(played, settings) for played in shown]
    return card(
        text(
            f"### {rounds.rounds_name(run)}",
            f"-# {messages.describe(first.wager)} · {cost} · {timestamp(first.at)}",
            small_print(messages.stake_on_ways(first.wager, settings.symbol)),
            *(_line_in_run(played, settings) for played in shown),
        ),
        row(menu(HistoryControl.ROUND.id(first.player), _("Reopen a round"), options)),
        layout.pager(
            turn(max(run[0], first.number - RUN_PAGE_SIZE)) if first.number > run[0] else None,
            turn(last.number + 1) if last.number < run[-1] else None,
        ),
        colour=BLUE,
    )


def _line_in_run(played: Round, settings: ServerSettings) -> str:
    wager, prize, name = played.wager, played.outcome.prize, _("Round {round}", round=played.number)
    line = f"{name} · {messages.catch(wager, played.outcome.hits)} · {format_prize(prize, settings)}"
    if wager.multiplier and prize and played.draw.wheel > 1:
        line += f" ({played.draw.wheel}×)"
    return f"**{line}**" if prize > played.wager.total else line


def _score(played: Round) -> str:
    """Returns a line such as `3 of 7`, `4 of 9 · 7 ways` or `Top half · with the multiplier`."""
    wager = played.wager
    first = messages.catch(wager, played.outcome.hits) if wager.numbers else messages.picks(wager)
    return " · ".join([first, *messages.extras_of(wager)])


def _option(entry: Entry | Run, page: HistoryPage) -> SelectOption | None:
    if isinstance(entry, Run):
        net = page.account.settings.format_money(entry.amount, signed=True)
        return option(rounds.rounds_name(entry.rounds), f"{RUN_MARK}{entry.first_round}", net)
    played = page.rounds.get(entry.round or 0)
    return _round_option(played, page.account.settings) if played else None


def _round_option(played: Round, settings: ServerSettings) -> SelectOption:
    staked, won = map(settings.format_money, (played.wager.total, played.outcome.prize))
    amounts = _("{staked} staked, {won} won", staked=staked, won=won)
    return option(_("Round {round}", round=played.number), played.number, f"{amounts} · {_score(played)}")


def _entry_lines(entry: Entry | Run, page: HistoryPage) -> str:
    settings = page.account.settings
    played = page.rounds.get(entry.first_round if isinstance(entry, Run) else entry.round or 0)
    if isinstance(entry, Run):
        reason = rounds.rounds_name(entry.rounds) + (
            f" ({messages.describe(played.wager)})" if played else ""
        )
    else:
        reason = _reason(entry, played)
    after = _("Bankroll {amount}", amount=settings.format_money(entry.balance))
    is_stake = isinstance(entry, Run) or entry.reason != Reason.PRIZE
    ways = messages.stake_on_ways(played.wager, settings.symbol) if played and is_stake else ""
    details = small_print(ways, f"{after} · {timestamp(entry.at)}")
    return f"**{settings.format_money(entry.amount, signed=True)}** {reason}\n{details}"


def _reason(entry: Entry, played: Round | None) -> str:
    reason = Reason(entry.reason)
    if played:
        sentence, origin = _REASONS_WITH_ROUND[reason], played.draw.origin
        draw = origin.number if isinstance(origin, LiveOrigin) else None
        return f"{_(sentence, draw=draw, round=played.number)} ({_score(played)})"
    if reason is Reason.GIFT:
        other = mention_player(entry.counterparty)
        return _(N_("Gift from {player}") if entry.amount > 0 else N_("Gift to {player}"), player=other)
    if entry.actor and reason in _REASONS_WITH_ADMIN:
        return _(_REASONS_WITH_ADMIN[reason], admin=mention_player(entry.actor))
    return _(_REASONS[reason])
