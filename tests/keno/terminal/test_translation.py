"""Every word that the commands print comes from the catalogue."""

import re
from pathlib import Path

import pytest

from keno.i18n import speaking
from keno.rules.wager import SideBet
from tests.keno.locales.made_up import PSEUDO, po, pseudo_po


@pytest.fixture
def untranslated(keno, pseudo_language):
    def run(command, *answers):
        Path("1.toml").write_text("[pays]\n2 = { 2 = 10 }\n3 = { 3 = 10 }")
        Path("data").mkdir()
        Path(f"data/{PSEUDO}.po").write_bytes(pseudo_po())
        with speaking(pseudo_language):
            shown = keno(*command.split(), typed="".join(f"{line}\n" for line in answers)).output
        assert re.search("[а-я]", shown)
        return set(re.findall(r"\b[A-Za-z]{2,}\b", shown))

    return run


def test_play_shows_only_its_commands_untranslated(untranslated):
    answers = ["1", "menu", "instructions", "history", "payoffs", "7", "spots 9", "spots 2", "auto"]
    answers += ["play", "0", "1", "81", "1 2 / 3", "1 2 3", "1", "quick", "2", "same", "auto 3"]
    answers += ["more", "payoffs more", *SideBet, "multiplier", "hot 2"]
    answers += ["cold 2", "saved", "save lucky", "saved", "forget lucky"]
    answers += ["ways", "1 2 3", "9", "2", "1", "y", "quit"]
    assert untranslated(f"play --table 1.toml --language {PSEUDO}", *answers) == set(
        re.findall("[a-z]{2,}", " ".join(answers))
    )


@pytest.mark.parametrize(
    "command", ["odds 1.toml", "verify --server-seed 1 --nonce 0 --commitment 2 --tickets -"]
)
def test_odds_and_verify_show_nothing_untranslated(untranslated, command):
    assert untranslated(command, "1:3 14:100:multiplier") == set()


@pytest.mark.parametrize(
    ("system", "options", "german"),
    [
        ("de_AT.UTF-8", [], True),
        ("de_DE", ["--language", "en"], False),
        ("C.UTF-8", ["--language", "DE"], True),
        ("ja_JP", [], False),
    ],
)
def test_play_follows_the_option_or_else_the_system(keno, hosts_folder, monkeypatch, system, options, german):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", system)
    Path("data").mkdir()
    Path("data/de.po").write_text(po({"Play or quit?": "Weiter?"}))
    assert ("Weiter?" in keno("play", *options, typed="\n").output) == german


def test_an_unknown_language_is_refused(keno, hosts_folder):
    refused = keno("play", "--language", "klingon")
    assert refused.exit_code == 2
    assert "no language 'klingon'. Choose from en." in refused.output


def test_the_words_that_play_suggests_are_the_players_own(play):
    answers = ["menu", "more", "payoffs more", "play", "2,500", "2,50", "quicktipp", "5 heiße Zahlen"]
    shown = play(*answers, "Obere Hälfte", options="--language de")
    assert {"`nochmal`", "`quicktipp`", "`heiß 5`", "`oben`"} <= set(re.findall("`.+?`", shown))
    assert not re.search(r"\b(quick|same|hot|top|split)\b", shown)
    assert "'2,500' ist mehrdeutig" in shown
    assert "3 Runden" in shown


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt_BR", "ru"])
def test_no_page_or_hint_gives_an_english_example(play, language):
    answers = ["menu", "more", "instructions", "payoffs more", "same", "1", "x", "quick", "play", "x"]
    examples = " ".join(re.findall("`(.+?)`", play(*answers, options=f"--language {language}")))
    assert "2,50" in examples
    assert not re.search(r"\b(quick|same|hot|cold|top|bottom|split|half|2\.50)\b", examples)
