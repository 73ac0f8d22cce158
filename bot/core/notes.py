"""A note is a short private screen. The markup that screens share, and its escaping, are here too."""

import re
from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from bot.core.layout import GREY, RED, Component, Control, Screen, button, card, row, text
from keno.casino.core.caller import CommitStatus
from keno.casino.core.limits import OutOfMoney
from keno.i18n import N_, _, join_and, ngettext
from keno.refusals import Caution, Markup, Message, Refusal, Refused
from keno.rules.draw import SHORT_COMMITMENT
from keno.rules.rewards import Badge, badges_in
from keno.rules.settings import GiftRule

_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#@:/-]")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # which would reverse the rest of a line
_COMMIT_SENTENCES = {
    CommitStatus.NOTHING: N_("Nothing was charged. Try again in a moment."),
    # Translators: follows "Something went wrong on my side." "It" is the player's request.
    CommitStatus.COMMITTED: N_(
        "It did go through, though, so don't repeat it. `/keno history` shows any money that moved."
    ),
    CommitStatus.UNKNOWN: N_(
        "I can't tell whether it went through. Look in `/keno history` before you try again."
    ),
}


BADGE_NAMES = {
    Badge.FIRST_WIN: N_("First win"),
    Badge.CROWN: N_("A crown"),
    Badge.WEEK: N_("7 days in a row"),
    Badge.BIG_WIN: N_("A 20× win"),
    Badge.NIGHT: N_("Keno night won"),
    Badge.TEN_CROWNS: N_("Ten crowns"),
    Badge.MONTH: N_("30 days in a row"),
    Badge.SEASON: N_("Season champion"),
    Badge.JACKPOT: N_("Jackpot"),
    # Translators: a badge for hitting every number on a ticket of five or more.
    Badge.SOLID_FIVE: N_("5 out of 5"),
    Badge.RARE_CATCH: N_("A 1 in 10,000 catch"),
}


def _one_line(typed: str) -> str:
    return " ".join(_DIRECTION_MARKS.sub("", typed).split())


def escape(typed: str) -> str:
    """Returns the text escaped, so that it shows as it was typed."""
    return _MARKUP.sub(r"\\\g<0>", _one_line(typed))


def code_span(typed: str, most: int = 40) -> str:
    """Returns the text in a code span, where only a backtick means anything."""
    line = _one_line(typed).replace("`", "ˋ") or " "
    return f"`{line[:most]}{'…' if len(line) > most else ''}`"


def mention_player(player: int | None) -> str:
    # Translators: stands in place of the name of someone who has deleted their data.
    return f"<@{player}>" if player else _("a former player")


def mention_some(players: Sequence[int | None], most: int, count: int = 0) -> str:
    """Returns a list of the first few players, and how many more there are, or would make up the `count`."""
    named = [*map(mention_player, players[:most])]
    if (others := max(count, len(players)) - len(named)) > 0:
        named.append(ngettext("{count} more", "{count} more", others))
    return join_and(named)


def mention_channel(channel: int) -> str:
    return f"<#{channel}>"


def mention_role(role: int) -> str:
    return f"<@&{role}>"


def rank_badge(number: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(number) or f"**{number}**"


def timestamp(moment: int, style: str = "R") -> str:
    """Discord shows it in the reader's time zone: R is "in 3 hours", t or T a time, D a date, f both."""
    return f"<t:{moment}:{style}>"


_MESSAGE_MARKUP = Markup(
    quote=code_span, moment=lambda moment: timestamp(int(moment.timestamp())), channel=mention_channel
)


def explain(messages: Iterable[Message]) -> list[str]:
    return [message.render(_MESSAGE_MARKUP) for message in messages]


def is_warning(message: Message) -> bool:
    """A message that neither refuses nor warns is only a remark."""
    return isinstance(message, Caution | Refusal)


def caution_lines(cautions: Iterable[Message]) -> str:
    lines = (f"{'⚠️' if is_warning(each) else '-#'} {each.render(_MESSAGE_MARKUP)}" for each in cautions)
    return "\n".join(lines)


def small_print(*sentences: str | None, between: str = " ") -> str:
    """Returns one paragraph in small print, or a blank if every sentence is."""
    return f"-# {between.join(filter(None, sentences))}" if any(sentences) else ""


def commitment_line(commitment: str, after: str = "") -> str:
    # Translators: a commitment is the hash of a secret seed, shown before the draws that it decides.
    return small_print(after, _("Commitment: {hash}", hash=commitment[:SHORT_COMMITMENT]), between=" · ")


def badge_line(new: int) -> str:
    """Returns the news of some badges. It names the hardest, since a phone has room for only one."""
    if not (badges := badges_in(new)):
        return ""
    line = ngettext(
        "New badge: **{badge}**. See `/keno stats`.",
        "{count} new badges, among them **{badge}**. See `/keno stats`.",
        len(badges),
        badge=_(BADGE_NAMES[badges[-1]]),
    )
    return f"-# 🏅 {line}"


def note(*lines: str | None, colour: int = GREY) -> Screen:
    return card(text(*lines), colour=colour)


def refused(refusal: Refused) -> Screen:
    lines = explain(refusal.reasons)
    broke = next((reason for reason in refusal.reasons if isinstance(reason, OutOfMoney)), None)
    causes = lines if len(lines) == 1 else [f"- {line}" for line in lines]
    causes += explain(broke.requirements) if broke else []
    return card(text(*causes, advice_when_broke(broke)), row(daily_button_when_broke(broke)), colour=RED)


def advice_when_broke(broke: OutOfMoney | None) -> str:
    if not broke:
        return ""
    daily_at, table = broke.next_daily_at, broke.table_to_try
    if daily_at is not None:
        advice = next_daily_line(daily_at) if daily_at else _("Your daily money is waiting.")
    elif broke.gift_rule is None:
        advice = _("There is no daily money for you here, so ask an admin for some.")
    elif broke.gift_rule == GiftRule.ANYTHING:
        advice = _("There is no daily money for you here, so ask a friend for a gift, or an admin.")
    else:
        advice = _(
            "There is no daily money for you here, so ask a friend with winnings to give, or an admin."
        )
    return f"{advice}\n{longer_lasting_line(table)}".strip()


def longer_lasting_line(table: str | None) -> str:
    return "-# " + _("Money lasts longer on the `{table}` table.", table=table) if table else ""


def next_daily_line(daily_at: int) -> str:
    # Translators: Discord shows the time as "in 3 hours".
    return _("Your next daily money comes {in_time}.", in_time=timestamp(daily_at))


def daily_button_when_broke(broke: OutOfMoney | None) -> Component | None:
    return daily_button() if broke and broke.next_daily_at == 0 else None


def daily_button() -> Component:
    return button(_("Claim daily money"), Control.DAILY.id(), ButtonStyle.green)


def confirm(label: str, id: str, *lines: str | None) -> Screen:
    buttons = row(button(label, id, ButtonStyle.red), button(_("Cancel"), Control.DISMISS.id()))
    return card(text(*lines), buttons, colour=RED)


def failure(reference: str, status: CommitStatus, *, database: bool) -> Screen:
    ours = _("Something went wrong on my side.")
    cause = _("Keno's database is not working right now.") if database else ours
    for_host = _("For the bot's host: reference {reference}", reference=reference)
    return note(f"{cause} {_(_COMMIT_SENTENCES[status])}", f"-# {for_host}", colour=RED)


def outdated() -> Screen:
    return note(
        _("That is from another version of Keno. Nothing was charged. Start again from `/keno help`.")
    )
