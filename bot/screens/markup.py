"""Discord's markup, and how to keep what people typed from being read as markup."""

import re
from collections.abc import Iterable

from keno.i18n import _
from keno.refusals import Caution, Markup, Message, Refusal
from keno.rules.draw import SHORT_COMMITMENT

_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#@:/-]")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # which would reverse the rest of a line


def _one_line(typed: str) -> str:
    return " ".join(_DIRECTION_MARKS.sub("", typed).split())


def escape(typed: str) -> str:
    """Escaped, so that it shows as it was typed."""
    return _MARKUP.sub(r"\\\g<0>", _one_line(typed))


def code_span(typed: str, most: int = 40) -> str:
    """In a code span, where only a backtick means anything."""
    line = _one_line(typed).replace("`", "ˋ") or " "
    return f"`{line[:most]}{'…' if len(line) > most else ''}`"


def mention_player(player: int | None) -> str:
    # Translators: stands in place of the name of someone who has deleted their data.
    return f"<@{player}>" if player else _("a former player")


def mention_channel(channel: int) -> str:
    return f"<#{channel}>"


def timestamp(moment: int, style: str = "R") -> str:
    """Discord shows it in the reader's time zone: R is "in 3 hours", t or T a time, D a date, f both."""
    return f"<t:{moment}:{style}>"


_MESSAGE_MARKUP = Markup(
    quote=code_span, moment=lambda moment: timestamp(int(moment.timestamp())), channel=mention_channel
)


def explain(messages: Iterable[Message]) -> list[str]:
    return [message.render(_MESSAGE_MARKUP) for message in messages]


def caution_lines(cautions: Iterable[Message]) -> str:
    """A message that neither refuses nor warns is only a remark, in small print."""
    marked = (("⚠️" if isinstance(each, Caution | Refusal) else "-#", each) for each in cautions)
    return "\n".join(f"{mark} {message.render(_MESSAGE_MARKUP)}" for mark, message in marked)


def commitment_line(commitment: str) -> str:
    # Translators: a commitment is the hash of a secret seed, shown before the draws that it decides.
    return "-# " + _("Commitment, to verify the draw: {hash}", hash=commitment[:SHORT_COMMITMENT])
