"""The game says no, or warns, with these. Each cause is a small class beside the code that raises it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from keno import Value
from keno.i18n import _, join_and, join_or, ngettext

_MOST_LISTED = 12


@dataclass(frozen=True)
class Markup:
    """A markup is how a front end shows what a person typed, a moment and a channel."""

    quote: Callable[[str], str] = repr
    moment: Callable[[datetime], str] = str
    channel: Callable[[int], str] = str


@dataclass(frozen=True)
class ChannelMention:
    id: int


@dataclass(frozen=True)
class AllOf:
    """These items are shown as "a, b and c"."""

    items: Sequence[object]


@dataclass(frozen=True)
class OneOf:
    """These items are shown as "a, b or c"."""

    items: Sequence[object]


@dataclass(frozen=True)
class Label:
    """A label is a name from the catalogue, such as a setting's."""

    text: str


class Message(Value):
    """A message is a sentence and its values, kept apart until its language and front end are known.

    The fields of a subclass are the names in its `sentence`. A sentence with a singular and a plural needs
    a field `count`. A `str` is always quoted, since a person may have typed it.
    """

    sentence: ClassVar[str | tuple[str, str]]

    def render(self, markup: Markup) -> str:
        values = {name: _render(value, markup) for name, value in vars(self).items()}
        if isinstance(self.sentence, str):
            return _(self.sentence, **values)
        del values["count"]
        return ngettext(*self.sentence, vars(self)["count"], **values)


class Refusal(Message):
    """A refusal is a reason why a request changed nothing."""


class Unreadable(Refusal):
    """A refusal of unreadable text quotes what the person typed."""

    typed: str


class Caution(Message):
    """A caution is something that a player should know about a request that was not refused."""


def _render(value: object, markup: Markup) -> str:
    match value:
        case str():
            return markup.quote(value)
        case datetime():
            return markup.moment(value)
        case ChannelMention():
            return markup.channel(value.id)
        case Label():
            return _(value.text)
        case Message():
            return value.render(markup)
        case OneOf():
            return join_or([_render(item, markup) for item in value.items])
        case AllOf():
            shown = [_render(item, markup) for item in value.items[:_MOST_LISTED]]
            if left_out := len(value.items) - len(shown):
                shown.append(ngettext("{count} more", "{count} more", left_out))
            return join_and(shown)
    return str(value)


class Refused(Exception):
    """The request was turned down for all of these reasons, and nothing changed."""

    def __init__(self, *reasons: Refusal) -> None:
        super().__init__(*reasons)
        self.reasons = reasons


class Reasons(list[Refusal]):
    """Reasons are the refusals of several checks, collected so that a player hears all of them at once."""

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except Refused as refused:
            self.extend(refused.reasons)

    def raise_if_any(self) -> None:
        if self:
            raise Refused(*self)
