"""`keno verify` recomputes a draw from its seeds, with no database."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

import typer
from rich.text import Text

from keno.i18n import N_, _, ngettext
from keno.rules import Board, SideBet, commitment, format_numbers
from keno.rules.draw import SHORT_COMMITMENT, Seeds, draw_balls_and_wheel, live_client_seed
from keno.terminal.console import Terminal, exit_with_error, labelled

_NUMBERS = r"\d+(?: \d+)*"
_TICKET_LINE = re.compile(
    rf"(?P<serial>\d{{1,19}}):"
    rf"(?:{_NUMBERS}:\d+(?::groups={_NUMBERS}(?:/{_NUMBERS})*:ways={_NUMBERS})?"
    rf"|:\d+:side=(?:{'|'.join(SideBet)}))"
    rf"(?::multiplier)?",
    re.ASCII,
)


class _Finding(NamedTuple):
    matches: bool | None  # None if there was nothing to compare with
    sentence: str
    style: str = "green"


def read_client_seed(plain: str | None, *, in_hex: str | None) -> str | None:
    if in_hex is None:
        return plain
    if plain is not None:
        exit_with_error(_("Give --client-seed or --client-seed-hex, not both."))
    try:
        return bytes.fromhex(in_hex).decode()
    except ValueError:
        exit_with_error(_("--client-seed-hex is not UTF-8 text in hex digits. Copy it again."))


def verify_draw(
    *,
    server_seed: str,
    client_seed: str | None,
    nonce: int,
    shown_commitment: str | None,
    ticket_file: Iterable[str] | None,
    board: Board,
    multiplier: bool,
    as_json: bool,
) -> None:
    """Prints the draw, and exits with 1 if the commitment or the tickets don't match it."""
    if board.drawn > board.balls:
        exit_with_error(_("--drawn {drawn} is more than --balls {balls}.", **vars(board)))
    if not f"{server_seed}{client_seed}".isprintable():
        exit_with_error(_("A seed has an invisible character or a line break in it. Copy it again."))
    tickets = [] if ticket_file is None else _read_tickets(ticket_file)
    of_tickets = _compare_tickets(tickets, client_seed) if tickets else None
    client_seed = live_client_seed(tickets) if tickets else client_seed
    if client_seed is None:
        exit_with_error(_("Give --client-seed, or --tickets for a live draw."))
    of_commitment = _compare_commitment(server_seed, shown_commitment)
    findings = [of_tickets, of_commitment] if of_tickets else [of_commitment]
    faults = [each.sentence for each in findings if each.matches is False]
    multiplier |= any(line.endswith(":multiplier") for line in tickets)
    draw, wheel = draw_balls_and_wheel(board, Seeds(server_seed=server_seed, client_seed=client_seed), nonce)

    if as_json:
        report = {
            "draw": draw,
            "commitment": commitment(server_seed),
            "commitment_matches": of_commitment.matches,
            "client_seed": client_seed,
            "client_seed_matches": of_tickets and of_tickets.matches,
            "nonce": nonce,
            "tickets": len(tickets) or None,
            "faults": faults,
            "wheel": wheel,
            "multiplier": multiplier,  # whether a ticket is known to have played the wheel
        }
        print(json.dumps(report))
    else:
        values = {
            _("Commitment"): commitment(server_seed),
            _("Client seed"): client_seed,
            _("Nonce"): str(nonce),
            _("Draw"): format_numbers(draw),
            _("Sorted"): format_numbers(sorted(draw)),
            **({_("Wheel"): f"{wheel}×"} if multiplier else {}),
        }
        passed = (Text(each.sentence, each.style) for each in findings if each.matches is not False)
        failed = (Text(_("FAILED: {reason}", reason=fault), "bold red") for fault in faults)
        Terminal().print(*labelled(values, "dim"), Text(), *passed, *failed, sep="\n", soft_wrap=True)
    if faults:
        raise typer.Exit(1)


def _read_tickets(file: Iterable[str]) -> list[str]:
    lines: dict[int, str] = {}
    for number, line in enumerate(map(str.strip, file), 1):
        if not line:
            continue
        if not (ticket := _TICKET_LINE.fullmatch(line)):
            fault = _(
                "Line {number} of the tickets is {line}. "
                "A line is serial:picks:stake_in_cents in UTF-8, like 1:3 14 15:1000.",
                number=number,
                line=repr(line[:60]),
            )
            exit_with_error(fault)
        if (serial := int(ticket["serial"])) in lines:
            fault = N_("Line {number} of the tickets repeats the serial {serial}.")
            exit_with_error(_(fault, number=number, serial=serial))
        lines[serial] = line
    if not lines:
        exit_with_error(_("The list of tickets is empty."))
    return [lines[serial] for serial in sorted(lines)]


def _compare_tickets(tickets: list[str], shown_seed: str | None) -> _Finding:
    if shown_seed is None:
        source = ngettext(
            "The client seed comes from the {count} ticket.",
            "The client seed comes from the {count} tickets.",
            len(tickets),
        )
        return _Finding(None, source)
    if shown_seed.strip().lower() != live_client_seed(tickets):
        return _Finding(False, _("The tickets do not match the client seed {seed}.", seed=shown_seed))
    match = ngettext(
        "The client seed matches the {count} ticket.",
        "The client seed matches the {count} tickets.",
        len(tickets),
    )
    return _Finding(True, match)


def _compare_commitment(server_seed: str, shown: str | None) -> _Finding:
    if shown is None:
        advice = _("Add --commitment to check the hash that was shown before the draw.")
        return _Finding(None, advice, "yellow")
    if len(digits := shown.strip().lower()) < SHORT_COMMITMENT:
        fault = ngettext(
            "The server seed does not match the commitment {commitment}. Give at least {count} character.",
            "The server seed does not match the commitment {commitment}. Give at least {count} characters.",
            SHORT_COMMITMENT,
            commitment=digits,
        )
    elif not commitment(server_seed).startswith(digits):
        fault = _("The server seed does not match the commitment {commitment}.", commitment=digits)
    else:
        return _Finding(True, _("The server seed matches the commitment."))
    return _Finding(False, fault)
