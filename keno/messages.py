"""The bot and the terminal share this wording of odds, wagers, results and schedules."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from keno import Value
from keno.i18n import N_, Nn_, _, format_percent, join_and, join_or, local_figure, ngettext, translate
from keno.rules import Cents, Draw, Outcome, PayTable, SideBet, Wager, Ways, format_money, format_numbers
from keno.rules.calendar import EVERY_DAY, ClockSchedule
from keno.rules.draw import WHEEL

_MOST_CATCHES_LISTED = 3


class SideBetWords(Value):
    """A side bet has these words, in English. They are translated where they are shown."""

    name: str
    rule: str  # says when it wins
    catch: tuple[str, str]  # says what a draw gave it
    legend: tuple[str, str]  # names, in a picture, its marked numbers and then the rest
    note: str  # tells translators what the typed word means


SIDE_BET_WORDS = {
    SideBet.TOP: SideBetWords(
        name=N_("Top half"),
        rule=N_("More than 10 of the 20 balls are from 1 to 40"),
        catch=Nn_("{count} ball in the top half", "{count} balls in the top half"),
        # Translators: a picture's legend, which counts the balls in each half of the board.
        legend=(N_("Top"), N_("Bottom")),
        note="A bet on the top half of the board.",
    ),
    SideBet.BOTTOM: SideBetWords(
        name=N_("Bottom half"),
        rule=N_("More than 10 of the 20 balls are from 41 to 80"),
        catch=Nn_("{count} ball in the bottom half", "{count} balls in the bottom half"),
        legend=(N_("Bottom"), N_("Top")),
        note="A bet on the bottom half of the board.",
    ),
    SideBet.ODD: SideBetWords(
        name=N_("Odd numbers"),
        rule=N_("More than 10 of the 20 balls are odd"),
        catch=Nn_("{count} odd ball", "{count} odd balls"),
        # Translators: a picture's legend, which counts the odd and the even balls.
        legend=(N_("Odd"), N_("Even")),
        note="A bet on odd numbers.",
    ),
    SideBet.EVEN: SideBetWords(
        name=N_("Even numbers"),
        rule=N_("More than 10 of the 20 balls are even"),
        catch=Nn_("{count} even ball", "{count} even balls"),
        legend=(N_("Even"), N_("Odd")),
        note="A bet on even numbers.",
    ),
    SideBet.SPLIT: SideBetWords(
        name=N_("Split"),
        rule=N_("Exactly 10 balls are in each half"),
        catch=Nn_("{count} ball in the top half", "{count} balls in the top half"),
        legend=(N_("Top"), N_("Bottom")),
        note="A bet on a tie between the top and the bottom.",
    ),
}

STORY = N_(
    "Keno grew out of a Chinese lottery in which players marked characters on a slip. Workers from China "
    "brought it to the United States in the 1800s, where the 80 characters became numbers. Nevada's "
    'casinos ran it as "racehorse keno", and in the 1980s it was a favourite to type into a home computer.'
)
WEEKDAYS = (
    # Translators: the weekdays are shown only in "every {weekdays} at {time}", so use the form that fits.
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)
MONTHS = (
    # Translators: the months are shown only in a date, after the day, so use the form that fits.
    N_("January"),
    N_("February"),
    N_("March"),
    N_("April"),
    N_("May"),
    N_("June"),
    N_("July"),
    N_("August"),
    N_("September"),
    N_("October"),
    N_("November"),
    N_("December"),
)


def one_in(chance: Fraction, *, exact: bool = False) -> str:
    odds = Decimal(chance.denominator) / chance.numerator  # a float has too few digits for 20 of 20
    decimals = 2 if exact else 1 if odds < 100 else 0
    return _("1 in {odds}", odds=local_figure(f"{odds:,.{decimals}f}"))


def percent(share: Fraction) -> str:
    return format_percent(float(share), 2)


def times(pay: Fraction) -> str:
    return local_figure(f"{float(pay):,.4f}".rstrip("0").rstrip(".")) + "×"


def spot_counts(allowed: Sequence[int]) -> str:
    """Returns the sizes in words, as `exactly 7`, `1 to 10` or `2, 4 or 6`."""
    least, most = min(allowed), max(allowed)
    if least == most:
        return _("exactly {spots}", spots=least)
    if len(allowed) == most - least + 1:
        return _("{least} to {most}", least=least, most=most)
    return join_or([str(spots) for spots in allowed])


def table_line(table: PayTable) -> str:
    """Returns the table's description and its return, with no full stop at the end."""
    least, most = (format_percent(float(extreme(table.returns.values())), 0) for extreme in (min, max))
    if least == most:
        returns = _("Returns {percent}", percent=least)
    else:
        returns = _("Returns {least} to {most}", least=least, most=most)
    return f"{translate(table.description).rstrip('.')}. {returns}" if table.description else returns


def side_bet_name(side_bet: SideBet) -> str:
    return _(SIDE_BET_WORDS[side_bet].name)


def side_bet_rule(side_bet: SideBet) -> str:
    return _(SIDE_BET_WORDS[side_bet].rule)


def hot_name(spots: int) -> str:
    return ngettext("{count} hot number", "{count} hot numbers", spots)


def cold_name(spots: int) -> str:
    return ngettext("{count} cold number", "{count} cold numbers", spots)


def picks(wager: Wager) -> str:
    """Returns what a wager is on, as `3 14 15`, `1 2 3 / 4 5 6` or `Top half`."""
    if isinstance(wager.selection, SideBet):
        return side_bet_name(wager.selection)
    return " / ".join(map(format_numbers, wager.selection.shown_groups))


def rule_of(wager: Wager) -> str:
    """Returns when a side bet wins. Other wagers have a pay table instead, and so return a blank."""
    return side_bet_rule(wager.selection) if isinstance(wager.selection, SideBet) else ""


def extras_of(wager: Wager) -> list[str]:
    """Returns what a wager's picks leave unsaid: `7 ways`, and `with the multiplier`."""
    ways = wager.selection
    # Translators: a way is one combination of a ticket's groups of numbers, played as a ticket of its own.
    words = [ngettext("{count} way", "{count} ways", ways.count)] if isinstance(ways, Ways) else []
    return [*words, _("with the multiplier")] if wager.multiplier else words


def describe(wager: Wager) -> str:
    """Returns the picks and the extras, as `1 2 3 / 4 5 6 · 3 ways · with the multiplier`."""
    return " · ".join([picks(wager), *extras_of(wager)])


def stake_on_ways(wager: Wager, symbol: str) -> str:
    """Returns what a way ticket's prize is worked out from. Other wagers return a blank."""
    if not isinstance(ways := wager.selection, Ways):
        return ""
    # Translators: "it" is a ticket. The sizes are a list, as in "3, 6 and 9".
    return ngettext(
        "It has {count} way of {sizes} spots, at {stake}.",
        "It has {count} ways of {sizes} spots, at {stake} each.",
        ways.count,
        stake=format_money(wager.stake, symbol),
        sizes=join_and([str(spots) for spots in ways.spots]),
    )


def format_hits(hits: int, spots: int) -> str:
    # Translators: how many of a ticket's numbers were drawn, as in "3 of 7".
    return _("{hits} of {spots}", hits=hits, spots=spots)


def catch(wager: Wager, hits: int) -> str:
    """Returns the hits in words, as `3 of 7` or `12 balls in the top half`."""
    if isinstance(wager.selection, SideBet):
        return ngettext(*SIDE_BET_WORDS[wager.selection].catch, hits)
    return format_hits(hits, wager.spots)


def best_prizes(wager: Wager, symbol: str = "$") -> list[str]:
    """Returns, for each size of way, the most that one way wins before any multiplier."""
    lines = []
    for spots, count in wager.selection.counts.items():
        hits, _pay = max(wager.table.prizes(spots), key=lambda prize: prize[1])
        best = _(
            "{ways}: up to {prize} each · {odds}",
            # Translators: a way is one combination of a ticket's groups. Its spots are its numbers.
            ways=ngettext("{count} × {spots}-spot way", "{count} × {spots}-spot ways", count, spots=spots),
            prize=format_money(wager.prize_for(hits, spots), symbol),
            odds=one_in(wager.table.chance(spots, hits)),
        )
        lines.append(best)
    return lines


def return_line(wager: Wager) -> str:
    return _("Average return: {percent}", percent=percent(wager.exact_return))


def multiplier_rule() -> str:
    return _(
        "The multiplier doubles the price, and a wheel multiplies any prize by {least} to {most}.",
        least=min(WHEEL),
        most=max(WHEEL),
    )


def ways_paid(wager: Wager, draw: Draw, symbol: str = "$") -> list[str]:
    """Returns a line for each catch that paid, best first, before any multiplier. Other wagers have none."""
    catches = wager.selection.catches(draw.balls) if isinstance(wager.selection, Ways) else {}
    prizes = {each: count * wager.prize_for(each.hits, each.spots) for each, count in catches.items()}
    paid = sorted((each for each in prizes if prizes[each]), key=prizes.__getitem__, reverse=True)
    lines = [
        ngettext(
            "{count} way hit {hits} of {spots}: {prize}.",
            "{count} ways hit {hits} of {spots}: {prize}.",
            catches[each],
            hits=each.hits,
            spots=each.spots,
            prize=format_money(prizes[each], symbol),
        )
        for each in paid[:_MOST_CATCHES_LISTED]
    ]
    if others := paid[_MOST_CATCHES_LISTED:]:
        count = sum(catches[each] for each in others)
        prize = format_money(sum(prizes[each] for each in others), symbol)
        rest = ngettext("{count} other way: {prize}.", "{count} other ways: {prize}.", count, prize=prize)
        lines.append(rest)
    return lines


def workings(wager: Wager, draw: Draw, result: Outcome, symbol: str = "$") -> list[str]:
    """Returns how the prize came about: the ways that paid, and the wheel."""
    lines = ways_paid(wager, draw, symbol)
    if wager.multiplier and result.prize:
        before = format_money(result.prize // draw.wheel, symbol)
        lines.append(_("The wheel multiplied {prize} by {wheel}.", prize=before, wheel=draw.wheel))
    return lines


def outcome_lines(wager: Wager, draw: Draw, result: Outcome, symbol: str = "$") -> list[str]:
    """Returns the `workings`, and then the prize. A straight ticket has only the last line."""
    lines = workings(wager, draw, result, symbol)
    if wager.selection.uses_pay_table:
        return [*lines, _verdict(result.hits, wager.total, result.prize, symbol)]
    prize = format_money(result.prize, symbol)
    return [*lines, _("You win {prize}!", prize=prize) if result.prize else _("No prize this time.")]


def _verdict(hits: int, stake: Cents, prize: Cents, symbol: str) -> str:
    """Returns the verdict. Only a profit gets an exclamation mark, so a loss never reads like a win."""
    if not prize:
        sentence = Nn_(
            "You matched {count} number, no prize this time.",
            "You matched {count} numbers, no prize this time.",
        )
    elif prize > stake:
        sentence = Nn_(
            "You matched {count} number, you win {prize}!", "You matched {count} numbers, you win {prize}!"
        )
    elif prize == stake:
        sentence = Nn_(
            "You matched {count} number, you win {prize} (your stake back).",
            "You matched {count} numbers, you win {prize} (your stake back).",
        )
    else:
        sentence = Nn_(
            "You matched {count} number, you get {prize} of your {stake} back.",
            "You matched {count} numbers, you get {prize} of your {stake} back.",
        )
    return ngettext(*sentence, hits, prize=format_money(prize, symbol), stake=format_money(stake, symbol))


def format_schedule(stored: str) -> str:
    if not stored:
        return _("no schedule")
    if stored.isdecimal():
        return ngettext("every {count} minute", "every {count} minutes", int(stored))
    schedule = ClockSchedule.from_stored(stored)
    time = f"{schedule.at:%H:%M}"
    if schedule.weekdays == EVERY_DAY:
        return _("daily at {time}", time=time)
    days = join_and([_(WEEKDAYS[day]) for day in sorted(schedule.weekdays)])
    return _("every {weekdays} at {time}", weekdays=days, time=time)
