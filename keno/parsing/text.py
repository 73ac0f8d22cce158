"""Every reader starts here, with typed text that is made plain and put into English.

The readers know only the English words below. Each has a note for translators, who list their own for it.
`normalize` turns a player's words into those, and `own_word` turns a hint's words into the player's.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import filterfalse

from keno.i18n import ENGLISH, N_, Language, Nn_, _, current_language, local_figure, speaking
from keno.messages import SIDE_BET_WORDS, cold_name, hot_name, side_bet_name
from keno.refusals import Refusal, Refused
from keno.rules import SideBet
from keno.rules.board import MAX_BALLS

MAX_LENGTH = 200
_MAX_PHRASE_LENGTH = 64
WORDS_FOR_OFF = ("off", "none")

_OFF = {"off": "Turns a setting or a schedule off."}
_JOINING = {
    "and": "Between numbers or weekdays: 3, 14 and 15.",
    "to": "In a range of numbers or weekdays: 1 to 7, Monday to Friday.",
}

BET_WORDS = {
    "quick": "Random numbers: quick, quick 5.",
    "same": "The numbers of the last round.",
    "hot": "The numbers drawn most often: hot 5.",
    "cold": "The numbers drawn least often: cold 5.",
    **{side_bet.value: words.note for side_bet, words in SIDE_BET_WORDS.items()},
    "all": "A stake of the whole bankroll.",
    "half": "A stake of half the bankroll.",
    "min": "The smallest stake.",
    "max": "The largest stake.",
    "now": "Starts a keno night at once.",
    **_OFF,
    **_JOINING,
}

SCALE_WORDS = {
    "thousand": "After a figure, in all its forms: 5 thousand.",
    "million": "After a figure, in all its forms: 2 million.",
}

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTHS = "january february march april may june july august september october november december"

# These are apart from the others since a word may be in both, as German's "alle" is "all" and "every".
TIME_WORDS = {
    "every": "In a schedule: every 30 minutes, every Friday.",
    "minutes": "In a schedule, in all its forms: every minute, every 30 minutes.",
    "hours": "In a schedule, in all its forms: every hour, every 2 hours, hourly.",
    "daily": "In a schedule: daily 20:00.",
    "day": "In a schedule or a date: every day at 20:00, on day 5 of March.",
    "weekly": "In a schedule: weekly on Friday at 20:00.",
    "weekdays": "In a schedule: Monday to Friday.",
    "weekends": "In a schedule: Saturday and Sunday.",
    "at": "A small word that shows that the next figure is a time: at 20.",
    "on": "Any small word before a day, or in a date: on Friday, the 5 of March.",
    "this": "Before one coming day, in all its forms: this Friday, this evening.",
    "o'clock": "After a time: 20:00 o'clock.",
    "morning": "Beside an hour from 1:00 to 11:00, with any small words: at 8 in the morning.",
    "afternoon": "Beside an hour from 12:00 to 21:00, with any small words: at 3 in the afternoon.",
    "evening": "Beside an hour from 17:00 to 23:00, with any small words: at 8 in the evening.",
    "night": "Beside an hour from 18:00 to 23:00, with any small words: at 10 at night.",
    "noon": "In place of 12:00, with any small words: at noon.",
    "midnight": "In place of 00:00, with any small words: at midnight.",
    "today": "In a date: today 20:00.",
    "tomorrow": "In a date: tomorrow 20:00.",
    **dict.fromkeys(_WEEKDAYS.split(), "A weekday, in all the forms that a schedule may have."),
    **dict.fromkeys(_MONTHS.split(), "A month, in all the forms that a date may have."),
    **_OFF,
    **_JOINING,
}

# A word that is listed under one of these keeps that meaning, if a host also lists it under "at" or "daily".
_NARROWER_WORDS = ("on", "day")

# No reader looks for these. They stand in hints where anything of their kind would do.
SAMPLES = {
    "birthdays": "An example of a name for saved numbers.",
    "lucky socks": "An example of a phrase for a client seed.",
    "Gold Coins": "An example of a currency's name, of up to 16 letters.",
    "Europe/Berlin": "An example of a time zone's IANA name.",
    "New York": "An example of a city that has a time zone named after it.",
}

TYPED_WORDS = BET_WORDS | SCALE_WORDS | TIME_WORDS | SAMPLES

# What comes along when text is copied from a Discord message: markdown, and the tick beside a hit.
COPIED_MARKS = "`*~\\✓✔✅"
_ITALICS = re.compile(r"(?<!\w)(_+)(\S.*?)\1(?!\w)")

# Unicode's own NFKC would do much of this, but it reads `10²` as 102.
_ASCII_FORMS = str.maketrans(
    {
        **{chr(full_width): chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)},
        **dict.fromkeys("‐‑‒–—―−﹣", "-"),
        **dict.fromkeys("、､﹐،", ","),
        **dict.fromkeys("。｡﹒\N{ARABIC DECIMAL SEPARATOR}", "."),
        # Like the Swiss apostrophe of 1'000, the Arabic separator never comes before decimals.
        **dict.fromkeys("’‘ʼ´\N{ARABIC THOUSANDS SEPARATOR}", "'"),
        "\N{ARABIC SEMICOLON}": ";",
        "\N{VARIATION SELECTOR-16}": "",
    }
)

# These find the parts of a hint that `own_word` changes.
_WORD = re.compile(r"(?<![\w{])[A-Za-z]+")  # which leaves out the k of `1.5k`, and a `{name}`
_OPTION = re.compile(r"(\b[a-z_]+:)")
_EVENING_HOUR = re.compile(r"(?:at )?\b(\d)pm")
_DECIMAL_FIGURE = re.compile(r"\d+\.\d+")


class TooLong(Refusal):
    sentence = Nn_(
        "That is {count} character, and the most is {most}.",
        "That is {count} characters, and the most is {most}.",
    )
    count: int
    most: int


class BadPhrase(Refusal):
    sentence = N_("A client seed is 1 to {most} visible characters, like `lucky socks`.")
    most: int


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refused(TooLong(count=len(text), most=MAX_LENGTH))


def plain_text(text: str) -> str:
    """Returns the text in lower case, with ASCII digits and marks, single spaces, and no markdown."""
    check_length(text)
    if not text.isascii():
        text = "".join(map(_plain_character, unicodedata.normalize("NFC", text))).translate(_ASCII_FORMS)
    text = " ".join(text.lower().split())
    return (_ITALICS.sub(r"\2", text) if "_" in text else text).strip(COPIED_MARKS + "| ")


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    invisible = unicodedata.category(character) == "Cf"  # such as the marks around right-to-left text
    return "" if invisible else character


def normalize(text: str, *, about_time: bool = False) -> str:
    """Returns plain text with a player's own words put into English, so that a reader knows only that."""
    language = current_language.get()
    plain = plain_text(text)
    if not about_time and (bet := _bets_by_name(language).get(plain)):
        return bet
    return _into_english(language, about_time)(plain) if language.catalogue.typed_words else plain


@lru_cache(maxsize=64)
def _bets_by_name(language: Language) -> dict[str, str]:
    """Returns the English words that play each bet, by what the screens call it here or in English."""
    bets: dict[str, str] = {}
    for each in language, ENGLISH:
        with speaking(each):
            names = [(_("Quick pick"), "quick"), *((side_bet_name(bet), bet.value) for bet in SideBet)]
            for spots in range(1, MAX_BALLS + 1):
                names += (hot_name(spots), f"hot {spots}"), (cold_name(spots), f"cold {spots}")
            bets |= _meanings(names)
    return bets


@lru_cache(maxsize=128)
def _into_english(language: Language, about_time: bool) -> Callable[[str], str]:
    known = own_words(language, TIME_WORDS if about_time else BET_WORDS)
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?![^\W\d])")

    def into_english(text: str) -> str:
        rest = pattern.sub("", text)
        is_a_name = any(map(str.isalpha, rest)) and not any(map(str.isdecimal, rest))  # such as "ana y luis"
        is_a_key = len(text) == 1 and text.isascii()  # such as the "y" that answers `keno play`
        return text if is_a_name or is_a_key else pattern.sub(lambda word: known[word[0]], text)

    return into_english


def own_words(language: Language, vocabulary: Iterable[str]) -> dict[str, str]:
    """Returns the English for each of the language's words in a vocabulary. English words keep theirs."""
    listed = language.catalogue.typed_words
    pairs = [(word, english) for english in vocabulary for word in listed.get(english, ())]
    own = _meanings(pairs) | _meanings(pair for pair in pairs if pair[1] in _NARROWER_WORDS)
    return own | {english: english for english in vocabulary}


def _meanings(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Returns the English for each word, with or without accents. A word with two meanings gets neither."""
    exact, unaccented = defaultdict(set), defaultdict(set)
    for word, english in pairs:
        plain = plain_text(word[:MAX_LENGTH])
        exact[plain].add(english)
        letters = unicodedata.normalize("NFD", plain)
        unaccented["".join(filterfalse(unicodedata.combining, letters))].add(english)
    return {word: english for word, (english, *more) in (unaccented | exact).items() if word and not more}


def as_typed(part: str, text: str) -> str:
    """Returns the piece of `text` that became this `part` once it was normalized, or else all of `text`."""
    language = current_language.get()
    known = _bets_by_name(language) | own_words(language, BET_WORDS)
    spellings = sorted((word for word in known if known[word] == part), key=len, reverse=True)
    itself = re.sub(r"(?<=\d)\\-", r"\\D+", re.escape(part))  # since `1-7` may have been `1 to 7`
    found = re.search(rf"(?i)(?<!\w)(?:{'|'.join([*map(re.escape, spellings), itself])})(?!\w)", text)
    return found[0] if found else text


def own_word(english: str) -> str:
    """Returns an example such as `quick 5`, `2.50` or `start:now`, as it is typed in the current language.

    Each word becomes the first that the catalogue lists for it. Commands and options keep their names.
    """
    if english in SAMPLES:
        return _first_listed(english)
    return "".join(map(_own_value, _OPTION.split(english)))


def _own_value(english: str) -> str:
    if not all(_entry_for(word) in TYPED_WORDS for word in _WORD.findall(english)):
        return english  # such as `/keno top`, or the terminal's `payoffs all`
    if current_language.get().catalogue.typed_words:
        english = _EVENING_HOUR.sub(lambda hour: f"{int(hour[1]) + 12}:00", english)
        english = _WORD.sub(lambda word: _first_listed(_entry_for(word[0])), english)
    return _DECIMAL_FIGURE.sub(lambda figure: local_figure(figure[0]), english)


def _entry_for(word: str) -> str:
    """Returns the catalogue's entry for a word of an example, which is `friday` for `Fridays`."""
    singular = word.lower().removesuffix("s")
    return singular if singular in _WEEKDAYS.split() else word.lower()


def _first_listed(english: str) -> str:
    return (current_language.get().catalogue.typed_words.get(english) or [english])[0]


def read_phrase(text: str) -> str:
    """Returns a client seed that reads the same wherever it is shown, copied or typed again."""
    phrase = " ".join(text.split())
    if not 0 < len(phrase) <= _MAX_PHRASE_LENGTH or not phrase.isprintable():
        raise Refused(BadPhrase(most=_MAX_PHRASE_LENGTH))
    return phrase
