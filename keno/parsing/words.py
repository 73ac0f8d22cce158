"""The English words that the readers know, each with a note for translators, who list their own for it."""

import re

from keno.i18n import _, current_language, local_figure
from keno.messages.wagers import cold_name, hot_name, side_bet_name
from keno.rules.board import MAX_BALLS
from keno.rules.side_bets import SideBet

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
    "top": "A bet on the top half of the board.",
    "bottom": "A bet on the bottom half of the board.",
    "odd": "A bet on odd numbers.",
    "even": "A bet on even numbers.",
    "split": "A bet on a tie between the top and the bottom.",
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
NARROWER_WORDS = ("on", "day")

# No reader looks for these. They stand in hints where anything of their kind would do.
SAMPLES = {
    "birthdays": "An example of a name for saved numbers.",
    "lucky socks": "An example of a phrase for a client seed.",
    "Gold Coins": "An example of a currency's name, of up to 16 letters.",
    "Europe/Berlin": "An example of a time zone's IANA name.",
    "New York": "An example of a city that has a time zone named after it.",
}

TYPED_WORDS = BET_WORDS | SCALE_WORDS | TIME_WORDS | SAMPLES

_WORD = re.compile(r"(?<![\w{])[A-Za-z]+")  # which leaves out the k of `1.5k`, and a `{name}`
_OPTION = re.compile(r"(\b[a-z_]+:)")
_EVENING_HOUR = re.compile(r"(?:at )?\b(\d)pm")
_DECIMAL_FIGURE = re.compile(r"\d+\.\d+")


def bet_names() -> list[tuple[str, str]]:
    """What the screens call each bet in the current language, with the English words that play it."""
    names = [(_("Quick pick"), "quick"), *((side_bet_name(bet), bet.value) for bet in SideBet)]
    for spots in range(1, MAX_BALLS + 1):
        names += (hot_name(spots), f"hot {spots}"), (cold_name(spots), f"cold {spots}")
    return names


def own_word(english: str) -> str:
    """An example such as `quick 5`, `2.50` or `start:now`, as it is typed in the current language.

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
    """The catalogue's entry for a word of an example, which is `friday` for `Fridays`."""
    singular = word.lower().removesuffix("s")
    return singular if singular in _WEEKDAYS.split() else word.lower()


def _first_listed(english: str) -> str:
    return (current_language.get().catalogue.typed_words.get(english) or [english])[0]
