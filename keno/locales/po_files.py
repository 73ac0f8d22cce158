"""A .po file is read here, and refused if it could fail, or mislead, once a player is waiting."""

import gettext
import re
from collections.abc import Callable
from pathlib import Path
from string import Formatter
from typing import Any, cast

from babel import Locale, UnknownLocaleError, localedata
from babel.lists import format_list
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser
from babel.numbers import get_decimal_symbol, get_group_symbol

from keno.i18n import Catalogue, Language, Plural
from keno.locales import BadCatalogue

TYPED = "typed word"  # the context of an entry that lists what players may type in place of an English word
_MOST_BYTES = 2 * 2**20

# Babel takes a line's first and last characters for its quotes, without looking at them.
_LINE = re.compile(r'|#.*|(?:(?P<keyword>msg\S+) +)?"(?:[^"\\]|\\.)*"')
# Nor does it look at the order of an entry's lines.
_NEW_ENTRY = ("msgid", "msgctxt")
_MAY_FOLLOW = {
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[0]",),
    **{f"msgstr[{index}]": (f"msgstr[{index + 1}]", *_NEW_ENTRY) for index in range(6)},
}
_SAMPLE_COUNTS = (*range(1, 200), 1000, 1_000_000)


class _Fault(Exception):
    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(f"line {line or 1}: {cause}")


class _Entries(Catalog):
    """These entries refuse a second translation of a message, which Babel's own would drop in silence."""

    def __setitem__(self, id: str | tuple[str, ...] | list[str], message: Message) -> None:
        if id and (first := self.get(id if isinstance(id, str) else id[0], message.context)):
            raise _Fault(message.lineno, f"this message is already on line {first.lineno}")
        try:
            super().__setitem__(id, message)
        except ValueError as error:
            raise _Fault(message.lineno, f"the header can't be read: {error}") from None


def read_catalogue(path: Path, code: str) -> Catalogue:
    """Returns the file's translations, apart from any that is empty or marked fuzzy."""
    try:
        locale = Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        raise BadCatalogue(f"{path}: name it after its language, like it.po or pt_BR.po") from None
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise BadCatalogue(f"{path}: it is over the limit of {_MOST_BYTES // 2**20} MB")
        return _checked(_parse(path.read_bytes(), locale))
    except OSError as error:
        raise BadCatalogue(f"{path}: {error.strerror}") from None
    except _Fault as fault:
        raise BadCatalogue(f"{path}, {fault}") from None


def _parse(data: bytes, locale: Locale) -> Catalog:
    try:
        lines = data.decode("utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise _Fault(data.count(b"\n", 0, error.start) + 1, "save the file as UTF-8") from None
    _check_syntax(lines)
    entries = _Entries(locale)
    parser = PoFileParser(entries, ignore_obsolete=True, abort_invalid=True)
    try:
        parser.parse(lines)
    except PoFileError as error:
        raise _Fault(error.lineno + 1, str(error).rpartition(" on ")[0]) from None
    return entries


def _check_syntax(lines: list[str]) -> None:
    expected: tuple[str, ...] = _NEW_ENTRY
    for number, line in enumerate(lines, 1):
        if not (found := _LINE.fullmatch(line.strip())):
            raise _Fault(number, 'write it like msgstr "text", with \\" for a quote inside the text')
        if keyword := found["keyword"]:
            if keyword not in expected:
                raise _Fault(number, f"{' or '.join(expected)} should come here, not {keyword}")
            expected = _MAY_FOLLOW.get(keyword, _NEW_ENTRY)
        elif line.lstrip().startswith("#") and "msgctxt" not in expected:
            raise _Fault(number, "a comment goes above its entry")


def _checked(entries: Catalog) -> Catalogue:
    catalogue, index_for = Catalogue(), _plural_rule(entries)
    for entry in entries:
        if not entry.id or entry.fuzzy or not entry.string or not any(entry.string):
            continue
        if not isinstance(entry.id, str):
            _check_plural(entry, index_for)
            catalogue.plurals[entry.id[0], entry.id[1]] = Plural(forms=entry.string, index_for=index_for)
        elif entry.context == TYPED:
            words = map(str.strip, re.split("[,{}]", str(entry.string)))  # a brace would break a hint
            catalogue.typed_words[entry.id] = list(filter(None, words))
        else:
            english = _placeholders(entry, entry.id)
            _check_placeholders(entry, str(entry.string), needed=english, allowed=english)
            catalogue.sentences[entry.id] = str(entry.string)
    return catalogue


def _plural_rule(entries: Catalog) -> Callable[[int], int]:
    forms = entries.num_plurals
    try:
        rule = gettext.c2py(entries.plural_expr)
        if all(0 <= rule(count) < forms for count in (0, *_SAMPLE_COUNTS)):
            return lambda count: rule(count) % forms  # in range for the counts that were not tried, too
    except (ValueError, ZeroDivisionError):
        pass
    raise _Fault(1, f"the header's Plural-Forms must choose one of its {forms} forms for every count")


def _check_plural(entry: Message, index_for: Callable[[int], int]) -> None:
    singular, plural = (_placeholders(entry, english) for english in entry.id)
    for index, form in enumerate(entry.string or ()):
        if not form:
            raise _Fault(entry.lineno, f"msgstr[{index}] is empty")
        # A form may say "one" in words only if it is for no other count. Russian's first is for 21 too.
        one_count = sum(index_for(count) == index for count in _SAMPLE_COUNTS[:30]) == 1
        needed = (singular & plural) - {"{count}"} if one_count else plural
        _check_placeholders(entry, form, needed=needed, allowed=singular | plural | {"{count}"})


def _check_placeholders(entry: Message, translation: str, *, needed: set[str], allowed: set[str]) -> None:
    """Compares placeholders whole, so a translation can't reach into a value with `{name.attribute}`."""
    used = _placeholders(entry, translation)
    if unknown := used - allowed:
        raise _Fault(entry.lineno, f"the translation has {min(unknown)}, which the English does not")
    if missing := needed - used:
        raise _Fault(entry.lineno, f"the translation lacks {min(missing)}")


def _placeholders(entry: Message, text: str) -> set[str]:
    try:
        return {
            "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
            for _literal, name, spec, conversion in Formatter().parse(text)
            if name is not None
        }
    except ValueError:
        raise _Fault(entry.lineno, "a { or } has no partner") from None


def with_conventions(catalogue: Catalogue, code: str, *, fallback: str) -> Language:
    """Returns the catalogue's language, which writes figures as `code` does, if Babel knows that code."""
    locale = Locale.parse(code if localedata.exists(code) else fallback)
    return Language(
        code=str(locale),
        catalogue=catalogue,
        marks={ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)},
        percent=_template(locale.percent_formats[None].pattern),
        money=_template(locale.currency_formats["standard"].pattern).replace("¤", "{sign}"),
        format_list=lambda items, style: format_list(items, cast(Any, style), locale),
        day_first=locale.date_formats["short"].pattern.startswith("d"),
    )


def _template(pattern: str) -> str:
    """Returns `{figure} %` for the Unicode pattern `#,##0 %`."""
    return re.sub("[#0][#0,.]*", "{figure}", pattern.partition(";")[0])
