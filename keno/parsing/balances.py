"""A CSV or JSON file of balances is read as named columns, and those chosen as money are added up.

A file is a series of records, each in a part. A CSV file is one part. In JSON, each list of records and
each object with ids in its keys is a part, such as `users` or `transactions`, with columns of its own.
The records are gone through twice: once to find the columns, and once to keep each player's cells.
"""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum, auto
from functools import lru_cache, partial
from itertools import islice, product, takewhile, zip_longest
from string import ascii_uppercase
from typing import Any, NamedTuple, TypeAlias

from keno import Value
from keno.i18n import ENGLISH, N_, Nn_, speaking
from keno.parsing.amounts import read_amount
from keno.refusals import Refusal, Refused
from keno.rules import Cents
from keno.rules.money import MAX_BANKROLL

MAX_BYTES = 8 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 500
_MOST_CHOICES = 25  # the most that a menu holds

_JSON = re.compile(r'((```|//).*\n)?\s*(\{\s*["}]|\[\s*[][{"])')
# The mark next to an id is the delimiter: an id has no decimal comma to be mistaken for it.
_DELIMITER = re.compile(r"""(?:\d{17}|E\+1\d)[>" ]{0,40}([,;\t|])|([,;\t|])[<@!'" =]{0,40}(\d{17}|\d,\d+E)""")
_SWALLOWED_ROW = re.compile(r"[\r\n][^\r\n]*\d{17}")
_ID = re.compile(r"""(?:<@!?|'|=")?(\d{17,19})[>"]?""")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?e\+?1[6-8]|\d{17,19}[.,]0+(?:e0)?", re.IGNORECASE)
_ID_IN_KEY = re.compile(r"(?:^|<@!?|[\W_])(\d{17,19})(?![^\W_])>?")  # as in `money_SERVER_PLAYER`
# Loosely, an amount in any currency, which may be a custom emoji.
_FIGURE = re.compile(r"(?!\W*\d{17})(\S+ |[A-Z]{1,3}|\W+\w+:\d*>?)?\W{0,4}\d[\d\WeE]*(\D*|\w+:\d*>?)")
_DECIMAL_MARK = re.compile(r"(?P<point>[^.]*\d\.\d\d?\D*)|(?P<comma>[^,]*\d,\d\d?\D*|.*\d\.\d{3}\.\d{3}.*)")
_GROUPED_BY_POINTS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(\.\d{3})+(?!\d|[eE][-+\d])")
_MINUS = re.compile(r"(\D*?)[-−–](.*\d.*)|\((.*\d.*)\)")
# Only forms whose mark can't be a thousands separator. `1.234` is left for read_amount to refuse.
_FLOAT = re.compile(r"(?ai)\d+(?:[.,]\d+)?e[-+]?\d{1,3}|\d+\.\d{4,}|\d+,\d{7,}|0[.,]\d+|\d{4,}\.\d{3}")

_LETTERS = [first + second for first, second in product(["", *ascii_uppercase], ascii_uppercase)]
_PLAYER = ("userid", "discordid", "memberid", "playerid", "discorduserid", "user", "member", "player", "id")
_SERVER = ("guildid", "serverid", "guild", "server")
_CASH = ("balance", "bal", "bankroll", "amount", "money", "cash", "wallet", "credit", "coin")
_MONEY = (*_CASH, "bank", "total")
_NESTED = "{…}"  # the cell of a value that holds others, so that it is never read as a blank
_REPEATED = "[…]"  # every cell of a part that lists the player twice, since nothing says which row is right

_Column: TypeAlias = tuple[str, str]  # its part and its name
_Contents: TypeAlias = dict[_Column, Counter[str]]  # how many of each one's cells hold each `_content`
_Players: TypeAlias = dict[int, tuple[int, str]]  # each one's row number, and a JSON list of their cells


class FileTooBig(Refusal):
    sentence = Nn_(
        "Nothing was imported. The file is too large, or has too many values. "
        "Keep only the ids and balances, up to {megabytes} MB and {count} row.",
        "Nothing was imported. The file is too large, or has too many values. "
        "Keep only the ids and balances, up to {megabytes} MB and {count} rows.",
    )
    megabytes: int
    count: int


class BrokenCsv(Refusal):
    sentence = N_("Nothing was imported. Row {row} is not text, or has an unclosed quote. Save it as CSV.")
    row: int


class BrokenJson(Refusal):
    sentence = N_("Nothing was imported. Line {line} is not valid JSON.")
    line: int


class NoBalances(Refusal):
    sentence = N_(
        "Nothing was imported. Each row needs a Discord user id and a balance. "
        "If several columns hold ids, head the players' one `user_id`."
    )


class Fault(StrEnum):
    """A fault is a reason to leave a row out. The values are stored with a waiting import."""

    DEBT = auto()
    AMOUNT = auto()
    BAD_ID = auto()
    ROUNDED_ID = auto()
    REPEATED = auto()
    RAGGED = auto()
    ELSEWHERE = auto()
    UNLISTED = auto()  # the player is only in parts that were not chosen, which is nothing to report


class Columns(Value):
    id_column: str
    choices: Sequence[str]  # those that may be money. A player's cell is null in a part that lacks them.
    chosen: Sequence[int]  # those of the choices that are money
    others: Sequence[str]
    decimal_comma: bool


class Balance(NamedTuple):
    cents: Cents = 0
    rounded: int = 0
    fault: str = ""


class _Record(NamedTuple):
    part: str
    server: str  # its id, or "" if the record names none
    cells: dict[str, str]
    row: int = 0  # JSON has no rows, so its records are counted instead
    ragged: bool = False  # it is longer than the header, as when `1,50` was split at its comma


def check_limit(count: int, most: int) -> None:
    """Refuses a file before it can fill the memory."""
    if count > most:
        raise Refused(FileTooBig(megabytes=MAX_BYTES // 2**20, count=MAX_ROWS))


def read_balances(data: bytes, server: int) -> tuple[Columns, _Players, dict[Fault, list[int]]]:
    """Returns the file's columns, its players, and the numbers of the rows that have no player."""
    check_limit(len(data), MAX_BYTES)
    text, ours = data.decode(json.detect_encoding(data), errors="replace"), str(server)
    # The records are made afresh for each pass, so that they are never all in memory.
    records: Callable[[], Iterable[_Record]] = partial(_csv_records, text, ours)
    if _JSON.match(text):
        records = partial(_json_records, _parse_json(text), "", (), ours, 0)
    contents, servers = _survey(records())
    ids = {part: name for part in servers if (name := _id_column(contents, part))}
    for column in ids.items():
        del contents[column]
    columns, choices = _money_columns(contents, ids)
    sources = {part: (ids[part], _server_to_read(servers, part, ours)) for part, _name in choices}
    return columns, *_read_players(records(), sources, choices)


def read_balance(cells: Sequence[str | None], symbol: str, *, decimal_comma: bool = False) -> Balance:
    """Returns the sum of the cells, to the nearest cent. A blank counts as 0 beside a cell that is filled."""
    if _REPEATED in cells or all(cell is None for cell in cells):
        return Balance(fault=Fault.REPEATED if _REPEATED in cells else Fault.UNLISTED)
    try:
        amounts = [_read_cents(cell, symbol, decimal_comma) for cell in cells if cell]
    except Refused:
        amounts = []
    if not amounts or (exact := sum(amounts, Decimal())) > MAX_BANKROLL:
        return Balance(fault=Fault.AMOUNT)
    cents = int(exact.to_integral_value(ROUND_HALF_UP))
    return Balance(cents, rounded=int(cents != exact)) if cents >= 0 else Balance(fault=Fault.DEBT)


def _read_cents(cell: str, symbol: str, decimal_comma: bool) -> Decimal:
    if decimal_comma:  # then `9.000` is no longer ambiguous
        cell = _GROUPED_BY_POINTS.sub(lambda found: found[0].replace(".", ""), cell).replace(",", ".")
    sign = 1
    if not _FLOAT.fullmatch(cell) and (negative := _MINUS.fullmatch(cell)):
        sign, cell = -1, "".join(negative.groups(""))
    if _FLOAT.fullmatch(cell):
        return sign * Decimal(cell.replace(",", ".")) * 100
    with speaking(ENGLISH):  # a file means the same whoever uploads it
        return sign * Decimal(read_amount(cell, symbol, zero=True))


def _survey(records: Iterable[_Record]) -> tuple[_Contents, dict[str, set[str]]]:
    """Returns what each column holds and each part's servers, going by the records that have an id."""
    contents: _Contents = defaultdict(Counter)
    servers, rows = defaultdict(set), Counter[str]()
    for record in records:
        rows[record.part] += 1
        check_limit(rows[record.part], MAX_ROWS)
        if any(map(_is_id, record.cells.values())):
            servers[record.part].add(record.server)
            for name, cell in record.cells.items():
                if cell != _NESTED:
                    contents[record.part, name][_content(cell)] += 1
        check_limit(max(len(contents), len(rows)), MAX_COLUMNS)
    return contents, servers


def _id_column(contents: _Contents, part: str) -> str | None:
    """Returns the outermost column that is named for players, or else the only one that is mostly ids."""
    counts = {name: each for (where, name), each in contents.items() if where == part}
    with_ids = [name for name in counts if counts[name]["id"] and _keyword(name) not in _MONEY]
    if named := [name for word in _PLAYER for name in with_ids if _keyword(name) == word]:
        return min(named, key=lambda name: name.count("."))
    found = [name for name in with_ids if 2 * counts[name]["id"] >= counts[name].total()] or with_ids
    return found[0] if len(found) == 1 else None


def _money_columns(contents: _Contents, ids: dict[str, str]) -> tuple[Columns, list[_Column]]:
    """Returns what the admin is told of the columns, and those that may be money. `ids` is by part."""
    figures = {column: each.total() - each["id"] - each["text"] for column, each in contents.items()}
    named = [column for column in contents if _keyword(_path(*column)) in _MONEY]
    possible = [column for column in contents if figures[column] or column in named]
    # The cells of every choice are stored, so a column of names is no choice for the odd name like `007`.
    unnamed = [column for column in possible if 2 * figures[column] >= contents[column].total()]
    choices = [(part, name) for part, name in dict.fromkeys(named + unnamed) if part in ids][:_MOST_CHOICES]
    if not choices:
        raise Refused(NoBalances())

    def marks_in(group: list[_Column]) -> set[str]:
        return {"comma", "point"} & {content for column in group for content in contents[column]}

    columns = Columns(
        id_column=" / ".join(dict.fromkeys(ids[part] for part, _name in choices)),
        choices=[_path(*column) or "balance" for column in choices],
        # A column with no header has only its letter. Any other name may say that it is not money.
        chosen=[0] if len(possible) == 1 and (named or len(_path(*choices[0])) <= 1) else [],
        others=[_path(*column) for column in contents if column not in choices],
        # The money's own decimal marks count, and the other columns' only where it shows none.
        decimal_comma=(marks_in(named) or marks_in(choices)) == {"comma"},
    )
    return columns, choices


def _server_to_read(servers: dict[str, set[str]], part: str, ours: str) -> str:
    """Returns this server if the file has it, or the part's only one, or "" for rows that name none."""
    named = servers[part] - {""}
    if named and any(ours in each for each in servers.values()):
        return ours
    return named.pop() if len(named) == 1 else ""


def _read_players(
    records: Iterable[_Record], sources: dict[str, tuple[str, str]], choices: Sequence[_Column]
) -> tuple[_Players, dict[Fault, list[int]]]:
    """Returns the players and the rows without one. `sources` has each part's id column and server."""
    players: _Players = {}
    skipped = defaultdict(list)
    for count, record in enumerate((each for each in records if each.part in sources), 1):
        row, (id_column, server) = record.row or count, sources[record.part]
        typed = record.cells.get(id_column, "")
        player = int(found[1]) if (found := _ID.fullmatch(typed)) else 0
        if record.ragged or record.server != server:
            skipped[Fault.RAGGED if record.ragged else Fault.ELSEWHERE].append(row)
        elif not 0 < player < 2**63:
            skipped[Fault.ROUNDED_ID if _ROUNDED_ID.fullmatch(typed) else Fault.BAD_ID].append(row)
        else:
            row, earlier = players.get(player, (row, ""))
            cells = json.loads(earlier) if earlier else [None] * len(choices)
            for at, (part, name) in enumerate(choices):
                if part == record.part:
                    cells[at] = record.cells.get(name, "") if cells[at] is None else _REPEATED
            players[player] = row, json.dumps(cells, separators=(",", ":"))
            check_limit(len(players), MAX_ROWS)
    # A spreadsheet can also show a rounded id in full. One real id in 100 ends so; a whole file doesn't.
    if len(players) > 1 and all(re.fullmatch(r"\d{15}0+", str(player)) for player in players):
        skipped[Fault.ROUNDED_ID] += [row for row, _cells in players.values()]
        players.clear()
    return players, skipped


def _record(part: str, keys: Sequence[str], values: Iterable[tuple[str, str]], ours: str) -> _Record:
    """Returns a record whose player is the last id in its keys, and whose server is any before that."""
    cells = {name: cell if len(cell) <= 100 else f"{cell[:100]}…" for name, cell in values if cell}
    servers = [cells.pop(name) for name in list(cells) if _keyword(name) in _SERVER and _is_id(cells[name])]
    if not any(keys[-1:]) and not any(map(_is_id, cells.values())):
        for name in list(cells):  # a key-value store is exported with each key in a cell
            if _keyword(name) in ("id", "key") and _ID_IN_KEY.search(cells[name]):
                label, keys = _split_key(cells.pop(name))
                part = _path(part, label)
    *_outer, server, player = "", "", *(key for key in keys if key != ours)
    if player:
        cells["id"] = player
    return _Record(part, _ID.sub(r"\1", servers[0]) if servers else ours if ours in keys else server, cells)


def _csv_records(text: str, ours: str) -> Iterator[_Record]:
    top = list(takewhile(lambda row: not _is_data(row[1]), islice(_csv_rows(text), 50)))
    above = [row for row in top if _header_score(row[1])]
    header_row, header = max(above, key=lambda row: _header_score(row[1]), default=(0, []))
    names: list[str] = []
    for name, letter in zip_longest([name[:40] for name in header], _LETTERS):
        names.append(f"{name} ({letter})" if name in names else name or letter)
    width = max((at for at, name in enumerate(header, 1) if name), default=len(names))
    for row, cells in _csv_rows(text):
        if row > header_row and cells != header:
            record = _record("", (), zip(names[:width], cells, strict=False), ours)
            yield record._replace(row=row, ragged=any(cells[width:]))


def _is_data(cells: Sequence[str]) -> bool:
    return any(map(_is_id, cells)) and sum(_content(cell) != "text" for cell in cells) > 1


def _header_score(cells: Sequence[str]) -> tuple[int, ...]:
    """Returns how many known names and how many cells a row has, or nothing for a title or data."""
    words = [_keyword(cell[:40]) for cell in cells if cell and _content(cell) == "text"]
    known, width = sum(word in _PLAYER + _MONEY for word in words), sum(map(bool, cells))
    could_be = width > 1 and not any(map(_is_id, cells)) and (known or len(words) == width)
    return (known, width) if could_be else ()


def _csv_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yields the rows that hold anything, numbered as a spreadsheet shows them."""
    check_limit(max(map(text.count, "\r\n")), 1_100_000)  # a spreadsheet can save a million empty rows
    beside = _DELIMITER.search(text)
    delimiter = beside[1] or beside[2] if beside else ","
    source, number, row_start = io.StringIO(text, newline=""), 0, 0

    def bounded() -> Iterator[str]:
        for line in source:
            check_limit(source.tell() - row_start, 100_000)  # characters in one row
            yield line

    try:
        for row in csv.reader(bounded(), delimiter=delimiter, skipinitialspace=True):
            check_limit(len(row), MAX_COLUMNS)
            if "\0" in (whole := "".join(row)) or any(map(_SWALLOWED_ROW.search, row)):
                raise csv.Error
            number, row_start = number + 1, source.tell()
            if whole.strip():
                yield number, [cell.strip() for cell in row]
    except csv.Error:
        raise Refused(BrokenCsv(row=number + 1)) from None


def _parse_json(text: str) -> Any:
    """Returns the document with numbers as text, and objects as tuples of pairs, which may repeat a key."""
    check_limit(sum(map(text.count, ",:{[[[")), 1_000_000)  # each can take 100 bytes once it is parsed
    # Records that stand one to a line, as mongoexport writes them, become a list.
    joined, joins = re.subn(r"\}(?=[ \r]*\n\s*\{)", "},", text)
    try:
        return json.loads(
            f"[{joined}]" if joins else text,
            parse_int=str,
            parse_constant=str,
            parse_float=_json_number,
            object_pairs_hook=_json_object,
        )
    except (json.JSONDecodeError, RecursionError) as error:
        raise Refused(BrokenJson(line=getattr(error, "lineno", 1))) from None


def _json_number(figure: str) -> str:
    """Returns the figure with an exponent if it has a point, so that `1.234` is not read as thousands."""
    return f"{figure}e0" if "." in figure and "e" not in figure.lower() else figure


def _json_object(pairs: list[tuple[str, Any]]) -> Any:
    match pairs:
        case [("$numberInt" | "$numberLong" | "$numberDouble" | "$numberDecimal", str(figure))]:  # MongoDB
            return _json_number(figure)
    return tuple(pairs)


def _json_records(root: Any, part: str, keys: tuple[str, ...], ours: str, depth: int) -> Iterator[_Record]:
    """Yields the records within a value, and then one of the cells left over. `keys` are the ids above."""
    cells: dict[str, str] = {}

    def visit(node: Any, name: str, ids: tuple[str, ...], depth: int) -> Iterator[_Record]:
        check_limit(max(depth, len(ids)), 20)
        if isinstance(node, list) and any(map(_is_record, node)):
            for item in node:  # the blank stands for the player, whom the item names itself
                yield from _json_records(item, _path(part, name), (*ids, ""), ours, depth + 1)
        elif isinstance(node, list):
            for item in node:
                if not (isinstance(item, str) and _is_id(item)):  # such as roles, which are nobody's row
                    yield from visit(item, name, ids, depth + 1)
        elif isinstance(node, tuple):
            owners = (each for key, each in _ids_in(node) if _keyword(key[:40]) in _SERVER + _PLAYER)
            ids += tuple(each for each in owners if _is_id(each) and each not in ids)
            # Beside ids, another key is a mistyped id. Above records, it is only their number or name.
            unnamed = not ids and (
                any(_ID.fullmatch(key) for key, _value in node) or all(_ids_in(each) for _key, each in node)
            )
            for key, value in node:
                label, in_key = _split_key(key)
                if in_key or unnamed:
                    inner = _path(part, name, label if in_key else "")
                    yield from _json_records(value, inner, ids + in_key, ours, depth + 1)
                else:
                    yield from visit(value, _path(name, label), ids, depth + 1)
        if len(cells) <= MAX_COLUMNS:  # one more is enough for a player's record to be refused
            cell = _NESTED if node and isinstance(node, list | tuple) else _printable(str(node or "").strip())
            if (earlier := cells.get(name, _NESTED)) == _NESTED:
                cells[name] = cell
            elif cell != _NESTED:  # several values under one name are shown, and never read as an amount
                cells[name] = f"{earlier[:100]} & {cell}"

    yield from visit(root, "", keys, depth)
    if cells != {"": _NESTED} and (depth or _ids_in(root)):
        yield _record(part, keys, cells.items(), ours)


def _ids_in(node: Any) -> list[tuple[str, str]]:
    """Returns the pairs of a JSON object whose values hold ids."""
    texts = (pair for pair in node if isinstance(pair[1], str)) if isinstance(node, tuple) else ()
    return [(key, text) for key, text in texts if _is_id(text) or _ID_IN_KEY.search(text)]


def _is_record(node: Any) -> bool:
    """Returns whether an object holds an id, perhaps one step down as in `{"user": {"id": ...}}`."""
    return isinstance(node, tuple) and any(map(_ids_in, [node, *(value for _key, value in node)]))


def _split_key(key: str) -> tuple[str, tuple[str, ...]]:
    """Returns what is left of a key as a name, and the ids in it."""
    return _printable(_ID_IN_KEY.sub("", key).strip("-_:. ")[:40]), tuple(_ID_IN_KEY.findall(key))


def _printable(text: str) -> str:
    """Returns the text without half characters, which JSON can escape and no message can hold."""
    return text.encode(errors="replace").decode()


def _path(*names: str) -> str:
    return ".".join(filter(None, names))


@lru_cache(maxsize=2 * MAX_COLUMNS)
def _keyword(name: str) -> str:
    """Returns the last word of a column's name: `users.Coins ($)` is `coin`, and `guild.id` is `guildid`."""
    last = re.sub(r"\b(user|member|guild|server)\.id$", r"\1id", name.lower()).rstrip(". ").rpartition(".")[2]
    return re.sub(r"[\W\d_]", "", last).removesuffix("s")


def _is_id(cell: str) -> bool:
    return len(cell) > 3 and bool(_ID.fullmatch(cell) or _ROUNDED_ID.fullmatch(cell))


def _content(cell: str) -> str:
    """Returns what a cell holds: an `id`, `text`, a `figure`, or one with a decimal `point` or `comma`."""
    if _is_id(cell):
        return "id"
    if not _FIGURE.fullmatch(cell[:100]):
        return "text"
    return ((found := _DECIMAL_MARK.fullmatch(cell[:100])) and found.lastgroup) or "figure"
