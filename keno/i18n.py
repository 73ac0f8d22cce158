"""Every sentence and figure that a player or admin reads goes through these, in the current language.

`keno.locales` finds a language. Each task and thread has its own current one, which is English until set.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from keno import Value


class Plural(Value):
    forms: Sequence[str]
    index_for: Callable[[int], int]


class Catalogue(Value):
    """A catalogue holds translations, by their English."""

    sentences: dict[str, str] = field(default_factory=dict)
    plurals: dict[tuple[str, str], Plural] = field(default_factory=dict)
    typed_words: dict[str, list[str]] = field(default_factory=dict)


def _english_list(items: Sequence[str], style: str) -> str:
    *others, last = items
    return f"{', '.join(others)} {'or' if style == 'or' else 'and'} {last}" if others else last


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """A language is a catalogue, and ways to write figures, lists and dates. The defaults are English."""

    code: str = "en"
    catalogue: Catalogue = field(default_factory=Catalogue)
    marks: Mapping[int, str] = field(default_factory=dict)  # its own, for the English `,` and `.` in a figure
    percent: str = "{figure}%"
    money: str = "{sign}{figure}"
    format_list: Callable[[Sequence[str], str], str] = _english_list
    day_first: bool = False  # whether 5/3 can only be the fifth of March


ENGLISH = Language()
current_language: ContextVar[Language] = ContextVar("current_language", default=ENGLISH)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = current_language.set(language)
    try:
        yield
    finally:
        current_language.reset(token)


def translate(text: str) -> str:
    """Returns the translation of text that has no named values, and so may have braces of its own."""
    return current_language.get().catalogue.sentences.get(text, text)


def _(sentence: str, /, **values: object) -> str:
    return translate(sentence).format_map(values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Returns the form that suits `count`, which the sentence can show as `{count}`."""
    if translated := current_language.get().catalogue.plurals.get((singular, plural)):
        sentence = translated.forms[translated.index_for(abs(count))]
    else:
        sentence = singular if count == 1 else plural
    return sentence.format(count=format_count(count), **values)


def N_(sentence: str) -> str:
    """Marks a constant for the catalogue. It is translated later, by `_`, once its reader is known."""
    return sentence


def Nn_(singular: str, plural: str) -> tuple[str, str]:
    """Marks a singular and its plural for the catalogue. They are translated later, by `ngettext`."""
    return singular, plural


def local_figure(english: str) -> str:
    """Returns a figure such as `1,234.5`, with the language's own marks for thousands and decimals."""
    return english.translate(current_language.get().marks)


def format_count(count: int) -> str:
    return local_figure(f"{count:,}")


def format_percent(share: float, decimals: int) -> str:
    return current_language.get().percent.format(figure=local_figure(f"{share * 100:,.{decimals}f}"))


def join_and(items: Sequence[str]) -> str:
    return current_language.get().format_list(items, "standard")


def join_or(items: Sequence[str]) -> str:
    return current_language.get().format_list(items, "or")
