"""The bot posts a server's news by itself: jackpots, seasons, refunds and, in the log, what admins did."""

from itertools import accumulate

from discord import ButtonStyle

from bot.admin.settings import SettingsControl, format_setting, format_value, refund_line
from bot.admin.setup import welcome_screen
from bot.contests.commands import describe_night_action
from bot.core import CasinoClient, Context, handles, scheduler
from bot.core.boards import hits_with_odds
from bot.core.layout import BLUE, GOLD, Answer, Edit, Screen, button, card, length, pager, row, text
from bot.core.notes import mention_player, note, timestamp
from bot.core.posts import ChannelPoster, Failure
from bot.live.jackpot import format_bar
from bot.players.ranks import season_line
from bot.shop.commands import terms
from keno.casino.contests.planning import NightSet
from keno.casino.core import announcements
from keno.casino.core.announcements import Event, JackpotPaid, Refunded, SeasonEnded, Welcome
from keno.casino.players.history import PAGE_SIZE
from keno.i18n import N_, Nn_, _, ngettext
from keno.rules import ServerSettings
from keno.rules.board import Catch
from keno.rules.records import ROUNDS_TO_RANK, AdminAction
from keno.rules.settings import SETTINGS
from keno.store.rows import Announcement

_MOST_WINNERS_NAMED = 20
_PAGE_LENGTH = 3_000  # characters of the log, which leaves room for mentions to become names


@scheduler.posts(announcements.due)
async def _announce(client: CasinoClient, announcement: Announcement) -> None:
    casino = client.casino
    event = await announcements.read(casino, announcement)
    settings = await casino.settings(announcement.server)
    poster = ChannelPoster(client, announcement.channel or 0)
    failure = Failure("")
    try:
        if announcement.channel:
            await poster.send(_screen(settings, event), f"notice {announcement.serial} {announcement.at}")
    except Exception as error:
        failure = poster.failure(error, overdue_by=casino.now() - announcement.at)
    await announcements.tried(casino, announcement, failure.cause, failure.retry_in)


def _screen(settings: ServerSettings, event: Event) -> Screen:
    match event:
        case SeasonEnded():
            return season_screen(settings, event)
        case JackpotPaid():
            return _jackpot(settings, event)
        case announcements.JackpotRolledOver():
            return _rollover(settings, event)
        case Welcome():
            return welcome_screen(settings)
        case Refunded():
            return note(refund_line(event, settings.symbol))
    return note(_describe(event))


def season_screen(settings: ServerSettings, ended: SeasonEnded, *for_admin: str) -> Screen:
    podium = [
        season_line(place, mention_player(player), sum(crowns), net, settings)
        for place, (player, net, *crowns) in enumerate(ended.winners, 1)  # which an older post lacks
    ]
    nobody = ngettext(
        "Nobody won a crown, or finished with a profit over {count} round or more.",
        "Nobody won a crown, or finished with a profit over {count} rounds or more.",
        ROUNDS_TO_RANK,
    )
    return note(
        "## 🏆 " + _("Season {season} is over", season=ended.season),
        *(podium or [nobody]),
        _("Everyone starts again with {start}.", start=settings.format_money(settings.start)),
        *for_admin,
        colour=GOLD,
    )


def _jackpot(settings: ServerSettings, paid: JackpotPaid) -> Screen:
    lines = [
        _(
            "{player} wins **{prize}** with {catch}",
            player=mention_player(player),
            prize=settings.format_money(paid.share),
            catch=hits_with_odds(Catch(spots=spots, hits=hits)),
        )
        for player, spots, hits in paid.winners[:_MOST_WINNERS_NAMED]
    ]
    if paid.ways > 1:
        tie = Nn_(
            "{count} ticket was the luckiest, and takes it.",
            "{count} tickets were equally lucky, and share it.",
        )
        lines.append(ngettext(*tie, paid.ways))
    if settings.jackpot and settings.jackpot_start:
        start = settings.format_money(settings.jackpot_start)
        lines.append("-# " + _("The next starts at {start}.", start=start))
    return note("## 💰 " + _("This week's jackpot"), *lines, colour=GOLD)


def _rollover(settings: ServerSettings, rolled: announcements.JackpotRolledOver) -> Screen:
    return note(
        "## 💰 " + _("The jackpot rolls over"),
        _(
            "No winning ticket was as rare as {odds} this week, so **{pot}** stays in the pot.",
            odds=format_bar(rolled.odds),
            pot=settings.format_money(rolled.pot),
        ),
        colour=GOLD,
    )


@handles(SettingsControl.ACTIONS)
async def show_log(context: Context, skip: int) -> Answer:
    """Shows a page of the log. An action is never cut, so a page holds as many as fit."""
    actions = await announcements.latest_actions(context.casino, context.admin().server, skip, PAGE_SIZE + 1)
    lines = [f"{timestamp(action.at)} {_describe(action)}" for action in actions[:PAGE_SIZE]]
    shown = lines[: max(1, sum(end <= _PAGE_LENGTH for end in accumulate(map(length, lines))))]
    latest = SettingsControl.ACTIONS.id(0) if skip else None
    older = SettingsControl.ACTIONS.id(skip + len(shown)) if len(shown) < len(actions) else None
    page = card(
        text("### " + _("Admin log"), *(shown or [_("No admin has changed anything yet.")])),
        pager(latest, older, (_("Latest"), _("Older"))),
        row(button(_("Settings"), SettingsControl.SETTINGS.id(), ButtonStyle.blurple)),
        colour=BLUE,
    )
    return Edit(page)


def _describe(stored: AdminAction) -> str:
    """Returns an action's line in the log, with amounts in the currency that the server had then."""
    action = announcements.read_action(stored)
    values = vars(action) | {"admin": mention_player(stored.actor), "player": mention_player(stored.target)}
    for name, kind in action.kinds.items():
        if values[name] is not None:
            values[name] = format_value(kind, values[name], stored.symbol)
    match action:
        case announcements.SettingsEdited():
            changes = (_describe_change(action, name, stored.symbol) for name in action.after)
            return " ".join([_("{admin} changed settings.", **values), *changes])
        case NightSet():
            return describe_night_action(action, values)
        case announcements.Imported():
            return _describe_import(action, values)
        case announcements.Exported():
            forms = Nn_("{admin} exported {count} bankroll.", "{admin} exported {count} bankrolls.")
            return ngettext(*forms, action.rows, **values)
        case Refunded() if stored.target:
            return ngettext(
                "{count} unplayed live ticket of {player} was refunded, for {amount}.",
                "{count} unplayed live tickets of {player} were refunded, for {amount}.",
                action.tickets,
                **values,
            )
        case Refunded():
            return refund_line(action, stored.symbol)
        case announcements.ScheduleSet(before=None):
            sentence = N_("{admin} set the draws in {channel}: {after}.")
        case announcements.ScheduleSet():
            sentence = N_("{admin} set the draws in {channel}: {after} (before: {before}).")
        case announcements.RoleListed():
            values["terms"] = terms(values["price"], action.days)
            sentence = N_("{admin} put {role} in the shop: {terms}.")
        case announcements.RoleUnlisted():
            sentence = N_("{admin} took {role} out of the shop.")
        case announcements.JackpotRaised():
            sentence = N_("{admin} added {amount} to the jackpot, which made it {pot}.")
        case announcements.BankrollReset():
            sentence = N_("{admin} reset the bankroll of {player} from {before} to {after}.")
        case announcements.BankrollChanged():
            sentence = N_("{admin} changed the bankroll of {player} from {before} to {after}.")
        case announcements.ServerReset(after=None):
            sentence = N_("{admin} reset every bankroll.")
        case announcements.ServerReset():
            sentence = N_("{admin} reset every bankroll to {after}.")
        case announcements.SeasonEndedByAdmin(after=None):
            sentence = N_("{admin} ended season {season}.")
        case announcements.SeasonEndedByAdmin():
            sentence = N_("{admin} ended season {season}, which reset every bankroll to {after}.")
        case announcements.SeasonEndedByMonth():
            sentence = N_("Season {season} ended with the month, which reset every bankroll to {after}.")
    values.setdefault("after", values.get("schedule"))  # as the sentences call a new schedule
    return _(sentence, **values)


def _describe_change(edit: announcements.SettingsEdited, name: str, symbol: str) -> str:
    setting, after = _(SETTINGS[name].label), format_setting(name, edit.after[name], symbol)
    if name not in edit.before:
        return _("{setting}: {after}.", setting=setting, after=after)
    before = format_setting(name, edit.before[name], edit.before.get("symbol", symbol))
    return _("{setting}: {after} (before: {before}).", setting=setting, after=after, before=before)


def _describe_import(imported: announcements.Imported, values: dict[str, str]) -> str:
    forms = Nn_("{admin} imported {count} bankroll.", "{admin} imported {count} bankrolls.")
    if imported.added:
        forms = Nn_(
            "{admin} added imported money to {count} bankroll.",
            "{admin} added imported money to {count} bankrolls.",
        )
    done = ngettext(*forms, imported.rows, **values)
    return done if imported.amount is None else f"{done} " + _("That was {amount} in all.", **values)
