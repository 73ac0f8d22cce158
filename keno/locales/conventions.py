"""How a language writes figures, lists and dates. Babel is asked once, since each call would slow a bet."""

import re
from collections.abc import Sequence
from typing import Any

from babel import Locale, localedata
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

from keno.i18n import Catalogue, Language


def with_conventions(catalogue: Catalogue, codes: Sequence[str]) -> Language:
    """The language of this catalogue, with the conventions of the first of the `codes` that Babel knows."""
    locale = Locale.parse(next((code for code in codes if localedata.exists(code)), codes[-1]))

    def own_list(items: Sequence[str], style: Any) -> str:
        return format_list(items, style, locale)

    return Language(
        code=str(locale),
        catalogue=catalogue,
        marks={ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)},
        percent=_template(locale.percent_formats[None].pattern),
        money=_template(locale.currency_formats["standard"].pattern).replace("¤", "{sign}"),
        format_list=own_list,
        day_first=locale.date_formats["short"].pattern.startswith("d"),
    )


def _template(pattern: str) -> str:
    """`{figure} %`, from the Unicode pattern `#,##0 %`."""
    return re.sub("[#0][#0,.]*", "{figure}", pattern.partition(";")[0])
