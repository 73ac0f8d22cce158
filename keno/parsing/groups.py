"""Finds the groups in typed numbers, such as the three of `1 2 3 / 4 5 6 / 7 8 9`."""

import re

from keno.parsing.text import COPIED_MARKS, check_length, normalize

# Marks between two digits stay, so that `1*2` is not read as 12.
_MARKS = re.compile(r"(?<![\d{0}])[{0}]+|[{0}]+(?![\d{0}])".format(re.escape(COPIED_MARKS)))
_BRACKETED_NUMBER = re.compile(r"[\[(] ?(\d+)[\])]")  # as `keno play` shows a hit or a pick
# Where one of these stands, a lone number in brackets is a group of its own.
_SIGN_OF_KINGS = re.compile(
    r"""[\[({] [^\[\](){}]* \d [^\d\[\](){}]+ \d+ \W*? [\])}]   # several numbers in brackets: (1 2)
      | [/|;] .* \(\d | \d\) .* [/|;]                          # (3) beside a slash, where a hit is [3]
    """,
    re.VERBOSE,
)
_DASH = re.compile(r"(?<=\d)(?: - |- | to )(?=#?\d)")
_SPACES = re.compile(" {2,}")

_GROUP_SEPARATOR = re.compile(r"[/|;\[\](){}\n]")
# These also stand between the numbers of one list, as in `3, 14 and 15`.
_LIST_SEPARATORS = (re.compile(r",|&|\band\b"), re.compile(r"(?<=\d) (?=#?\d)"))
_NUMBER_OR_RANGE = re.compile(r"[\d.]+(?:-#?\d+)?")


def split_groups(text: str) -> list[str]:
    """The normalized text of each group. A plain list is one group, and so is `3/14/15`."""
    check_length(text)
    words = "\n".join(_MARKS.sub("", normalize(line)) for line in text.splitlines())
    if _BRACKETED_NUMBER.search(words) and not _SIGN_OF_KINGS.search(words):
        words = _BRACKETED_NUMBER.sub(r" \1 ", words)
    words = _DASH.sub("-", _SPACES.sub(" ", words))
    parts = _split(_GROUP_SEPARATOR, words)
    if len(parts) > 1 and any(len(re.findall(r"\d+", part)) > 1 for part in parts):
        return parts
    for separator in _LIST_SEPARATORS:
        # It takes two lists to make groups here, since `3, 14 15` is only a missed comma.
        parts = _split(separator, words)
        if sum(len(_NUMBER_OR_RANGE.findall(part)) > 1 for part in parts) > 1:
            return parts
    return [_GROUP_SEPARATOR.sub(" ", words)]


def _split(separator: re.Pattern[str], words: str) -> list[str]:
    return [part.strip() for part in separator.split(words) if part.strip(" ,.")]
