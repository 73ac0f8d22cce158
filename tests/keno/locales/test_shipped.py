"""The template and the shipped catalogues. `python -m keno.locales.update` brings them up to date."""

import re
from datetime import time

import pytest
from babel.messages.pofile import read_po

from keno import locales
from keno.i18n import speaking
from keno.locales import SHIPPED_FOLDER, find_language, language_codes, shipped_files
from keno.locales.update import TEMPLATE, as_bytes, messages_in, update
from keno.messages import format_schedule
from keno.parsing.schedules import read_schedule
from keno.parsing.text import BET_WORDS, TIME_WORDS, normalize
from keno.pictures.drawing import drawable
from keno.rules.calendar import EVERY_DAY, ClockSchedule
from tests.keno.locales.made_up import HEADER, install, po, template

each_catalogue = pytest.mark.parametrize("code", shipped_files())


def entries(path):
    with path.open("rb") as file:
        return [entry for entry in read_po(file) if entry.id]


def out_of_step(path):
    wanted = {(each.context, each.id) for each in template() if each.id}
    done = {(each.context, each.id) for each in entries(path) if any(each.string) and not each.fuzzy}
    return {"missing": wanted - done, "stale": {(each.context, each.id) for each in entries(path)} - wanted}


def changed_markup(path):
    """What the English has in backticks must stay. Where it has none, a translation may mark its examples."""
    changed = []
    for entry in entries(path):
        english = entry.id[-1] if entry.pluralizable else entry.id
        for form in filter(None, entry.string if entry.pluralizable else [entry.string]):
            wanted, spans = (sorted(re.findall("`([^`]*)`", text)) for text in (english, form))
            kept = spans == wanted if wanted else all(span in english for span in spans)
            if not kept or form.count("`") % 2 or form.count("**") != english.count("**"):
                changed.append(form)
    return changed


def test_the_template_is_up_to_date():
    current = (SHIPPED_FOLDER / TEMPLATE).read_text("utf-8") == as_bytes(template()).decode()
    assert current, "Run: python -m keno.locales.update"


@each_catalogue
def test_no_message_is_missing_or_stale(code):
    assert out_of_step(shipped_files()[code]) == {"missing": set(), "stale": set()}


@each_catalogue
def test_placeholders_commands_and_markup_are_kept(code):
    assert find_language(code).catalogue.sentences  # which checks the placeholders
    assert changed_markup(shipped_files()[code]) == []


@each_catalogue
def test_every_listed_word_can_be_typed(code):
    with speaking(language := find_language(code)):
        misread = [
            (word, english)
            for vocabulary in (BET_WORDS, TIME_WORDS)
            for english in vocabulary
            for word in language.catalogue.typed_words.get(english, ())
            if normalize(f"{word} 1", about_time=vocabulary is TIME_WORDS) != f"{english} 1"
        ]
    assert misread == []


@pytest.mark.parametrize("code", language_codes())
def test_a_schedule_as_shown_can_be_typed_back(code):
    days = [*([day] for day in EVERY_DAY), [0, 2, 4], EVERY_DAY]
    clocks = [ClockSchedule(at=time(hour, 30), weekdays=frozenset(each)) for each in days for hour in (1, 20)]
    with speaking(find_language(code)):
        for stored in ["1", "2", "21", "30", "1440", *(clock.stored for clock in clocks)]:
            assert read_schedule(format_schedule(stored)) == stored


@each_catalogue
def test_the_pictures_font_has_the_letters(code):
    letters = set(filter(str.isalpha, "".join(find_language(code).catalogue.sentences.values())))
    assert [letter for letter in letters if not drawable(letter)] == []


@each_catalogue
def test_there_is_a_glossary(code):
    assert "| English |" in (SHIPPED_FOLDER / "glossaries" / f"{code}.md").read_text("utf-8")


def test_a_message_inside_an_f_string_is_extracted_with_its_note():
    source = """# Translators: a\n# heading.\nf"**{_('Won')}**"\nngettext("a", "b", 2), _(LABELS["c"])"""
    found = [(each.id, each.auto_comments) for each in messages_in(source, "a.py")]
    assert found == [("Won", ["a heading."]), (("a", "b"), [])]


@pytest.mark.parametrize(
    "source", ['_(f"Hi {name}")', '_("Hi " + name)', '_("a" if b else "c")', 'Nn_("a", b)']
)
def test_a_message_that_cannot_be_extracted_is_refused(source):
    with pytest.raises(ValueError, match="line 1: a message must be one plain string"):
        list(messages_in(source, "a.py"))


@pytest.mark.parametrize(
    ("english", "own", "kept"),
    [
        ("See `/keno help`.", "Siehe `/keno help`.", True),
        ("See `/keno help`.", "Siehe `/keno hilfe`.", False),
        ("See `/keno help`.", "Siehe /keno help.", False),
        ("Try `quick` or `2.50`.", "Versuch `2.50` oder `quick`.", True),
        ("Try `quick`.", "Versuch `schnell`.", False),
        ("Like quick", "Etwa `quick`", True),
        ("Like quick", "Etwa `schnell`", False),
        ("**Won**", "Gewonnen", False),
    ],
)
def test_a_changed_command_is_noticed(hosts_folder, english, own, kept):
    install(hosts_folder, "de", po({english: own}))
    assert changed_markup(hosts_folder / "de.po") == ([] if kept else [own])


def test_updating_keeps_translations_and_drops_stale_ones(hosts_folder):
    path, reworded = hosts_folder / "de.po", 'msgid "Canceled. Nothing changed."\nmsgstr "Abgebrochen."\n\n'
    path.write_text(po({"Play": "Spielen", "Qqq": "Weg"}).replace(HEADER, HEADER + reworded))
    before = out_of_step(path)
    assert len(before["stale"]) == 2
    update(hosts_folder, [])
    assert out_of_step(path) == {"missing": before["missing"], "stale": set()}
    assert (None, "Play") not in before["missing"]
    assert "Cancelled. Nothing changed." in [each.id for each in entries(path) if each.fuzzy]
    assert not re.search(r"\.py:\d", path.read_text("utf-8"))
    locales.load_hosts_catalogues(hosts_folder)
    assert find_language("de").catalogue.sentences == {"Play": "Spielen"}


def test_a_new_catalogue_has_its_languages_plural_forms(hosts_folder):
    update(hosts_folder, ["ru"])
    first = (hosts_folder / "ru.po").read_text("utf-8")
    assert "nplurals=3" in first
    assert "msgstr[2]" in first
    update(hosts_folder, [])
    assert (hosts_folder / "ru.po").read_text("utf-8") == first
