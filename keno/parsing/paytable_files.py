"""These functions read pay tables from TOML files: those that ship with the game, and the host's own."""

import re
import tomllib
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, StrictInt, StringConstraints, ValidationError

from keno.i18n import N_
from keno.refusals import OneOf, Unreadable
from keno.rules import STANDARD_BOARD, Board, PayTable
from keno.rules.board import MAX_BALLS
from keno.rules.paytable import BadTable

HOSTS_FOLDER = Path("data/paytables")
MAX_TABLES = 25  # the most that a Discord menu holds
MAX_FILE_BYTES = 64 * 1024
_SHIPPED = Path(__file__).parents[1] / "paytables"

_HOW_TO_WRITE = 'Write a row like 7 = { 4 = 1.5, 7 = 12000 }, and the description in "straight quotes"'

_Count = Annotated[str, StringConstraints(pattern=r"^(0|-?[1-9][0-9]{0,5})$")]
_Pay = Annotated[Decimal, Field(max_digits=20, decimal_places=4)]


class NoSuchTable(Unreadable):
    sentence = N_("There is no table {typed} here. Choose {tables}.")
    tables: OneOf


class _TableFile(BaseModel, extra="forbid", str_strip_whitespace=True):
    description: str = Field("", max_length=60)
    balls: StrictInt = Field(STANDARD_BOARD.balls, le=MAX_BALLS)
    drawn: StrictInt = Field(STANDARD_BOARD.drawn, ge=1)
    pays: dict[_Count, dict[_Count, _Pay]]


def read_table(path: Path) -> PayTable:
    name = "-".join(path.stem.lower().split())
    try:
        if not re.fullmatch(r"[^\W_][\w-]{0,19}", name):
            raise BadTable("name the file with 1 to 20 letters, digits or dashes")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadTable(f"a pay table is at most {MAX_FILE_BYTES // 1024} KB")
        text = path.read_text("utf-8-sig")
        file = _TableFile.model_validate(_parse(text))
        _check_for_thousands(file, text)
        pays = {int(s): {int(h): Fraction(pay) for h, pay in row.items()} for s, row in file.pays.items()}
        if file.drawn >= file.balls:
            raise BadTable(f"it draws {file.drawn} of {file.balls} balls. Set drawn to less than balls")
        board = Board(balls=file.balls, drawn=file.drawn)
        return PayTable(name=name, pays=pays, board=board, description=" ".join(file.description.split()))
    except ValidationError as error:
        raise BadTable(f"{path}: {'; '.join(dict.fromkeys(map(_describe, error.errors())))}") from None
    except UnicodeDecodeError:
        raise BadTable(f"{path}: it is not UTF-8 text. Save it again with the encoding UTF-8") from None
    except OSError as error:
        raise BadTable(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise BadTable(f"{path}: {error}") from None


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise BadTable(f"{error}, in {line.strip()[:100]!r}. {_HOW_TO_WRITE}") from None


def _check_for_thousands(file: _TableFile, text: str) -> None:
    """Refuses a pay such as 1.100, which TOML reads as 1.1 although much of the world means 1100 by it."""
    for pay in (str(pay) for row in file.pays.values() for pay in row.values()):
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", pay):
            written = re.search(rf"^[^#\n]*=\W*{re.escape(pay)}(?!\d)", text, re.MULTILINE)
            if written:  # otherwise it has an exponent or an underscore, so nobody meant thousands
                line, whole = text.count("\n", 0, written.end()) + 1, pay.replace(".", "")
                raise BadTable(f"line {line}: {pay} could be thousands or decimals. Write {whole} or {pay}0")


def _describe(error: Any) -> str:
    match error["loc"]:
        case ("pays",):
            return "the rows go under a line that says [pays]"
        case ("pays", "description" | "balls" | "drawn" as key, *_):
            return f"the line for {key} goes above [pays]"
        case (key,) if error["type"] == "extra_forbidden":
            return f"{key!r} is not description, balls or drawn, and is not under [pays]"
        case ("pays", spots, *_, "[key]"):
            return f"row {spots}: {error['input']!r} is not a whole number such as 7"
        case ("pays", spots, hits):
            return f"row {spots}, {hits} hits: {error['msg']}"
        case ("pays", spots):
            return f"row {spots}: write it like 7 = {{ 4 = 1, 5 = 20 }}"
    return f"{error['loc'][0]}: {error['msg']}"


def load_tables(hosts_folder: Path = HOSTS_FOLDER) -> dict[str, PayTable]:
    """Returns every table by name. A host's file takes the place of a shipped table of the same name."""
    tables = _read_folder(_SHIPPED) | _read_folder(hosts_folder)
    if len(tables) > MAX_TABLES:
        raise BadTable(f"{hosts_folder}: that makes {len(tables)} tables, and the limit is {MAX_TABLES}")
    return tables


def _read_folder(folder: Path) -> dict[str, PayTable]:
    tables: dict[str, PayTable] = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.name.lower().endswith(".toml.txt"):
            raise BadTable(f"{path}: rename it to end in .toml, without the .txt")
        if path.suffix.lower() == ".toml":
            table = read_table(path)
            if tables.setdefault(table.name, table) is not table:
                raise BadTable(f"{path}: another file there is also the table {table.name}")
    return tables
