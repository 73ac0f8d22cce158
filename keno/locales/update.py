"""`python -m keno.locales.update [CODE ...]` extracts the template, and brings the catalogues up to it.

A CODE, such as `it`, starts a catalogue for that language.
"""

import ast
import io
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from keno.locales import SHIPPED_FOLDER, standard_code
from keno.locales.po_files import TYPED, read_catalogue
from keno.parsing.paytable_files import load_tables
from keno.parsing.text import SAMPLES, TYPED_WORDS

_ROOT = SHIPPED_FOLDER.parent.parent
TEMPLATE = "keno.pot"
_KEYWORDS = {"_": 1, "N_": 1, "ngettext": 2, "Nn_": 2}  # how many of each one's arguments are the message
_NOTICE = "# This translation is model-made, and no native speaker has checked it."
# These change at every run, or would name people and addresses that don't exist.
_UNWANTED_HEADERS = ("Date", "Last-Translator", "Language-Team", "Report-Msgid-Bugs-To", "Generated-By")


class _Catalog(Catalog):
    @property  # type: ignore[misc]  # Babel's can also be set
    def mime_headers(self) -> list[tuple[str, str]]:
        return [each for each in super().mime_headers if not each[0].endswith(_UNWANTED_HEADERS)]


def messages_in(source: str, place: str) -> Iterator[Message]:
    """Yields a file's messages. Before Python 3.12, Babel's extractor misses one inside an f-string."""
    lines = source.splitlines()
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if not isinstance(call.func, ast.Name) or call.func.id not in _KEYWORDS:
            continue
        arguments = call.args[: _KEYWORDS[call.func.id]]
        forms = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
        if len(forms) == _KEYWORDS[call.func.id]:
            english = forms[0] if len(forms) == 1 else tuple(forms)
            yield Message(english, locations=[(place, 0)], auto_comments=_note_above(lines, call.lineno))
        elif any(map(_is_built_from_text, arguments)):
            raise ValueError(f"{place}, line {call.lineno}: a message must be one plain string")


def _is_built_from_text(argument: ast.expr) -> bool:
    if isinstance(argument, ast.IfExp):
        return _is_built_from_text(argument.body) or _is_built_from_text(argument.orelse)
    return isinstance(argument, ast.Constant | ast.JoinedStr | ast.BinOp)


def _note_above(lines: list[str], line: int) -> list[str]:
    comments = takewhile(lambda each: each.startswith("#"), map(str.strip, reversed(lines[: line - 1])))
    note = " ".join(each.lstrip("# ") for each in reversed(list(comments))).partition("Translators: ")[2]
    return [note] if note else []


def _messages() -> Iterator[Message]:
    for word, meaning in TYPED_WORDS.items():
        advice = "Give just one." if word in SAMPLES else "List what players type, with commas."
        yield Message(word, context=TYPED, auto_comments=[meaning, advice])
    for name, table in load_tables(SHIPPED_FOLDER).items():  # no host keeps tables there
        yield Message(table.description, auto_comments=[f"Describes the pay table {name}."])
    for path in sorted([*_ROOT.glob("bot/**/*.py"), *_ROOT.glob("keno/**/*.py")]):
        yield from messages_in(path.read_text("utf-8"), path.relative_to(_ROOT).as_posix())


def extract() -> Catalog:
    template = _Catalog(project="Keno", version="1", header_comment="# Keno's messages.", fuzzy=False)
    for message in _messages():
        first = template.get(message.id[0] if message.pluralizable else str(message.id), message.context)
        if first and first.id != message.id:
            raise ValueError(f"gettext can't tell {first.id!r} from {message.id!r}. Reword one of them.")
        template[message.id] = message
    return template


def as_bytes(catalog: Catalog) -> bytes:
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "10% of" for one
    file = io.BytesIO()
    write_po(file, catalog, width=110, include_lineno=False, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def _updated(path: Path, template: Catalog) -> Catalog:
    """Returns the catalogue with the template's messages. One whose English changed a little is fuzzy."""
    catalog = _Catalog(path.stem, project="Keno", version="1", header_comment=_NOTICE, fuzzy=False)
    if path.exists():
        read_catalogue(path, path.stem)  # or a broken line would be lost
        old = read_po(io.StringIO(path.read_text("utf-8-sig")), path.stem)
        catalog.header_comment = old.header_comment
        for message in old:
            if message.id and any(message.string or ()):
                catalog[message.id] = message
    catalog.update(template)
    return catalog


def update(folder: Path, codes: list[str]) -> None:
    """Writes the template, and the catalogues of these `codes`, or with none all of them."""
    template = extract()
    (folder / TEMPLATE).write_bytes(as_bytes(template))
    for path in [folder / f"{standard_code(code)}.po" for code in codes] or sorted(folder.glob("*.po")):
        catalog = _updated(path, template)
        path.write_bytes(as_bytes(catalog))
        to_do = sum(each.fuzzy or not any(each.string or ()) for each in catalog if each.id)
        print(f"{path.name}: {to_do} of {len(catalog)} messages are empty or fuzzy")


if __name__ == "__main__":
    update(SHIPPED_FOLDER, sys.argv[1:])
