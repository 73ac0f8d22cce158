"""What the bot announces by itself, and the record of what admins did."""

import json
from itertools import accumulate
from typing import Any

import discord
from discord import ButtonStyle

from bot.admin.settings import format_setting, refund_line
from bot.core import scheduler
from bot.core.boards import hits_with_odds
from bot.core.context import CasinoClient, Context
from bot.core.dispatch import handles
from bot.core.layout import BLUE, GOLD, Answer, Control, Edit, Screen, button, card, length, pager, row, text
from bot.core.notes import mention_channel, mention_player, mention_role, note, rank_badge, timestamp
from bot.core.posts import ChannelPoster, Trouble
from bot.live.commands import format_bar
from keno.casino.admin import bankrolls
from keno.casino.admin.bankrolls import AdminLog
from keno.casino.core import announcements
from keno.casino.core.announcements import JackpotPaid, JackpotRolledOver, News, Refunded, SeasonEnded
from keno.i18n import N_, Nn_, _, ngettext
from keno.messages import format_schedule
from keno.rules.records import ROUNDS_TO_RANK, AdminAction
from keno.rules.settings import SETTINGS, ServerSettings
from keno.store.rows import Announcement

_MOST_WINNERS_NAMED = 20


def news_screen(news: News) -> Screen:
    match news.event:
        case SeasonEnded():
            return season(news.settings, news.event)
        case JackpotPaid():
            return _jackpot(news.settings, news.event)
        case JackpotRolledOver():
            return _rollover(news.settings, news.event)
        case Refunded():
            return note(refund_line(news.event, news.settings))
    return note(describe_action(news.event))


def season(settings: ServerSettings, ended: SeasonEnded, *for_admin: str) -> Screen:
    podium = [
        f"{rank_badge(rank)} {mention_player(winner.player)} · "
        f"{settings.format_money(winner.net, signed=True)}"
        for rank, winner in enumerate(ended.winners, 1)
    ]
    nobody = ngettext(
        "Nobody finished with a profit over {count} round or more.",
        "Nobody finished with a profit over {count} rounds or more.",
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
            player=mention_player(winner.player),
            prize=settings.format_money(paid.share),
            catch=hits_with_odds(winner.catch),
        )
        for winner in paid.winners[:_MOST_WINNERS_NAMED]
    ]
    if paid.shares > 1:
        lines.append(
            ngettext(
                "{count} ticket was the luckiest, and takes it.",
                "{count} tickets were equally lucky, and share it.",
                paid.shares,
            )
        )
    if settings.jackpot and settings.jackpot_start:
        lines.append(
            "-# " + _("The next starts at {start}.", start=settings.format_money(settings.jackpot_start))
        )
    return note("## 💰 " + _("This week's jackpot"), *lines, colour=GOLD)


def _rollover(settings: ServerSettings, rolled: JackpotRolledOver) -> Screen:
    return note(
        "## 💰 " + _("The jackpot rolls over"),
        _(
            "No winning ticket was as rare as {odds} this week, so **{pot}** stays in the pot.",
            odds=format_bar(rolled.odds),
            pot=settings.format_money(rolled.pot),
        ),
        colour=GOLD,
    )


def describe_action(action: AdminAction) -> str:
    """Earlier releases recorded fewer details, so some kinds have a second, shorter sentence."""
    detail, admin = json.loads(action.detail), mention_player(action.actor)
    settings = ServerSettings(symbol=action.symbol)  # so that amounts are in the currency that they had
    match action.kind:
        case "settings":
            changes = _describe_changes(detail, action.symbol)
            return " ".join([_("{admin} changed settings.", admin=admin), *changes])
        case "schedule":
            values = {
                "admin": admin,
                "channel": mention_channel(detail["channel"]),
                "after": format_schedule(detail["schedule"]),
            }
            if "before" not in detail:
                return _("{admin} set the draws in {channel}: {after}.", **values)
            before = format_schedule(detail["before"])
            return _(
                "{admin} set the draws in {channel}: {after} (before: {before}).", before=before, **values
            )
        case "night" | "night_off":
            return _describe_night(action, settings)
        case "import":
            return _describe_import(action, settings)
        case "export":
            return ngettext(
                "{admin} exported {count} bankroll.",
                "{admin} exported {count} bankrolls.",
                detail["rows"],
                admin=admin,
            )
        case "refund" if action.target:
            return ngettext(
                "{count} unplayed live ticket of {player} was refunded, for {amount}.",
                "{count} unplayed live tickets of {player} were refunded, for {amount}.",
                detail["tickets"],
                player=mention_player(action.target),
                amount=settings.format_money(detail["amount"]),
            )
        case "refund":
            return refund_line(Refunded(**detail), settings)
        case "jackpot":
            sentence = N_("{admin} added {amount} to the jackpot, which made it {pot}.")
        case "money":
            sentence = N_("{admin} changed the bankroll of {player} from {before} to {after}.")
        case "reset":
            sentence = N_("{admin} reset the bankroll of {player} from {before} to {after}.")
        case "reset_server" if "after" in detail:
            sentence = N_("{admin} reset every bankroll to {after}.")
        case "reset_server":
            sentence = N_("{admin} reset every bankroll.")
        case "season" if "after" in detail:
            sentence = N_("{admin} ended season {season}, which reset every bankroll to {after}.")
        case "season":
            sentence = N_("{admin} ended season {season}.")
        case "monthly_season":
            sentence = N_("Season {season} ended with the month, which reset every bankroll to {after}.")
    amounts = {
        name: settings.format_money(detail[name])
        for name in ("before", "after", "amount", "pot")
        if name in detail
    }
    return _(
        sentence, admin=admin, player=mention_player(action.target), season=detail.get("season"), **amounts
    )


def _describe_import(action: AdminAction, settings: ServerSettings) -> str:
    detail = json.loads(action.detail)
    if detail.get("added"):
        sentence = Nn_(
            "{admin} added imported money to {count} bankroll.",
            "{admin} added imported money to {count} bankrolls.",
        )
    else:
        sentence = Nn_("{admin} imported {count} bankroll.", "{admin} imported {count} bankrolls.")
    done = ngettext(*sentence, detail["rows"], admin=mention_player(action.actor))
    if "amount" not in detail:
        return done
    return f"{done} " + _("That was {amount} in all.", amount=settings.format_money(detail["amount"]))


def _describe_night(action: AdminAction, settings: ServerSettings) -> str:
    detail = json.loads(action.detail)
    if action.kind == "night_off":
        sentence = N_("{admin} called off the keno night in {channel}: {when}.")
    else:
        sentence = N_("{admin} set a keno night in {channel}, with a pool of {pool}: {when}.")
    done = _(
        sentence,
        admin=mention_player(action.actor),
        channel=mention_channel(detail["channel"]),
        pool=settings.format_money(detail["pool"]),
        when=format_schedule(detail["schedule"])
        if detail["schedule"]
        else timestamp(detail["starts_at"], "f"),
    )
    if action.kind == "night_off" or "draws" not in detail:
        return done
    draws = ngettext("It has {count} draw.", "It has {count} draws.", detail["draws"])
    pings = [_("It pings {role}.", role=mention_role(detail["role"]))] if detail["role"] else []
    return " ".join([done, draws, *pings])


def _describe_changes(detail: dict[str, Any], symbol: str) -> list[str]:
    before, after = detail.get("before", {}), detail.get("after", detail)  # at first, only the new values
    sentences = []
    for name, value in after.items():
        values = {
            "setting": _(SETTINGS[name].label),
            "after": format_setting(name, value, symbol),
        }
        if name in before:
            old = format_setting(name, before[name], before.get("symbol", symbol))
            sentences.append(_("{setting}: {after} (before: {before}).", before=old, **values))
        else:
            sentences.append(_("{setting}: {after}.", **values))
    return sentences


UNKNOWN_ROLE = 10011


@scheduler.posts(announcements.due)
async def _announce(client: CasinoClient, announcement: Announcement) -> None:
    await Announcer(client).announce(announcement)


class Announcer:
    def __init__(self, client: CasinoClient) -> None:
        self._client, self._casino = client, client.casino

    async def announce(self, announcement: Announcement) -> None:
        story = await announcements.read(self._casino, announcement)
        poster = ChannelPoster(self._client, announcement.channel or 0)
        trouble, retry_in = "", None
        try:
            if isinstance(story.event, SeasonEnded) and (role := story.settings.champion_role):
                role_trouble = await self._move_champion_role(announcement.server, role, story.event)
                await announcements.note_role_trouble(self._casino, announcement.server, role_trouble)
            if announcement.channel:
                await poster.send(news_screen(story), f"notice {announcement.serial} {announcement.at}")
        except Exception as error:
            failure = poster.failure(error, overdue_by=self._casino.now() - announcement.at)
            trouble, retry_in = failure.trouble, failure.retry_in
        await announcements.tried(self._casino, announcement, trouble, retry_in)

    async def _move_champion_role(self, server: int, role: int, ended: SeasonEnded) -> str:
        """Returns the trouble to store, if any."""
        champion = ended.winners[0].player if ended.winners else None
        for player in filter(None, dict.fromkeys([ended.last_champion, champion])):
            try:
                # Listing members takes a privileged intent, so none are cached. Fetching one takes none.
                guild = self._client.get_guild(server) or await self._client.fetch_guild(server)
                member = await guild.fetch_member(player)
                change = member.add_roles if player == champion else member.remove_roles
                await change(discord.Object(role), reason=_("Keno season champion"))
            except discord.Forbidden:
                return Trouble.ROLE_FORBIDDEN.stored()
            except discord.NotFound as error:
                if error.code == UNKNOWN_ROLE:  # otherwise it is the member who has left
                    return Trouble.ROLE_GONE.stored()
        return ""


@handles(Control.ACTIONS)
async def show_log(context: Context, skip: int) -> Answer:
    return Edit(log_page(await bankrolls.actions(context.casino, context.admin().server, skip)))


_PAGE_LENGTH = 3_000  # characters of the log, which leaves room for mentions to become names


def log_page(log: AdminLog) -> Screen:
    """An action is never cut, so a page holds as many as fit."""
    lines = [f"{timestamp(action.at)} {describe_action(action)}" for action in log.actions]
    shown = lines[: max(1, sum(end <= _PAGE_LENGTH for end in accumulate(map(length, lines))))]
    has_older = log.has_older or len(shown) < len(lines)
    return card(
        text("### " + _("Admin log"), *(shown or [_("No admin has changed anything yet.")])),
        pager(
            Control.ACTIONS.id(0) if log.skipped else None,
            Control.ACTIONS.id(log.skipped + len(shown)) if has_older else None,
            (_("Latest"), _("Older")),
        ),
        row(button(_("Settings"), Control.SETTINGS.id(), ButtonStyle.blurple)),
        colour=BLUE,
    )
