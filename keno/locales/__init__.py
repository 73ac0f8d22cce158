"""The languages live here. A host's own catalogues add to those in this folder, or correct them.

A shipped catalogue is read, and Babel imported, only when somebody first needs that language.
This package uses `keno.i18n` and `keno.parsing`, and nothing of the casino or the store.
"""

import hashlib
import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from keno.i18n import ENGLISH, Catalogue, Language, speaking
from keno.parsing.text import own_word

SHIPPED_FOLDER = Path(__file__).parent
_HOSTS_FOLDER = Path("data")
_hosts_catalogues: dict[str, Catalogue] = {}


class BadCatalogue(Exception):
    """A translation can't be used. The message names the file, the line and the fault."""


def load_hosts_catalogues(folder: Path = _HOSTS_FOLDER) -> None:
    """Reads all of the host's .po files now, so that a broken one is refused at the start."""
    found: dict[str, Catalogue] = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.name.lower().endswith(".po.txt"):
            raise BadCatalogue(f"{path}: rename it to end in .po, without the .txt")
        if path.suffix.lower() == ".po":
            from keno.locales.po_files import read_catalogue

            if (code := standard_code(path.stem)) in found:
                raise BadCatalogue(f"{path}: another file there is also for the language {code}")
            found[code] = read_catalogue(path, code)
    _hosts_catalogues.clear()
    _hosts_catalogues.update(found)
    find_language.cache_clear()


def standard_code(code: str) -> str:
    """Returns `pt_BR` for Discord's `pt-BR` or a system's `pt_BR.UTF-8`."""
    language, *rest = re.split("[-_]", re.split("[.@]", code.strip())[0])
    return "_".join([language.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])


@cache
def shipped_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SHIPPED_FOLDER.glob("*.po"))}


def language_codes() -> list[str]:
    """Returns the code of English, and then of each language that has a catalogue."""
    codes = {*shipped_files(), *_hosts_catalogues}
    if "es" in codes:
        codes.add("es_419")  # Latin America shares the catalogue, and writes its figures another way
    return [ENGLISH.code, *sorted(codes - {ENGLISH.code})]


def language_name(code: str) -> str:
    """Returns the language's name as its own speakers write it."""
    from babel import Locale

    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


def fingerprint() -> str:
    """Returns a hash that changes when any catalogue does. It is much quicker than reading them."""
    digest = hashlib.sha256()
    for code, path in shipped_files().items():
        digest.update(code.encode() + path.read_bytes())
    for code, catalogue in _hosts_catalogues.items():
        digest.update(repr((code, catalogue.sentences, catalogue.typed_words)).encode())
    return digest.hexdigest()


def load_language(code: str) -> Language:
    """Returns the language, read afresh. It is English if there is no catalogue."""
    code = standard_code(code)
    wanted = dict.fromkeys([code.partition("_")[0], code])
    if not (found := [each for each in wanted if each in shipped_files() or each in _hosts_catalogues]):
        return ENGLISH
    from keno.locales.po_files import read_catalogue, with_conventions

    merged = Catalogue()
    for each in found:  # a region's catalogue goes over its language's, and a host's over ours
        shipped = read_catalogue(shipped_files()[each], each) if each in shipped_files() else None
        for catalogue in filter(None, [shipped, _hosts_catalogues.get(each)]):
            merged.sentences.update(catalogue.sentences)
            merged.plurals.update(catalogue.plurals)
            merged.typed_words.update(catalogue.typed_words)
    language = with_conventions(merged, code, fallback=found[-1])
    with speaking(language):
        for english, translation in merged.sentences.items():
            merged.sentences[english] = _with_own_examples(translation, english)
        for pair, plural in merged.plurals.items():
            forms = [_with_own_examples(form, pair[1]) for form in plural.forms]
            merged.plurals[pair] = replace(plural, forms=forms)
    return language


find_language = lru_cache(maxsize=64)(load_language)


def _with_own_examples(translation: str, english: str) -> str:
    """Returns the translation, with each English example in backticks changed to what its reader types.

    The backticks stay only if the English has some, since Discord draws none in a description or a form.
    """

    def own_example(span: re.Match[str]) -> str:
        if span[1] not in english:
            return span[0]  # a host's own choice
        return f"`{own_word(span[1])}`" if "`" in english else own_word(span[1])

    return re.sub("`([^`]+)`", own_example, translation)
