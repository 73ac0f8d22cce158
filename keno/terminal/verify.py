"""`keno verify`: a draw recomputed from its seeds, with no database."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from rich.text import Text

from keno.i18n import _, ngettext
from keno.rules.board import Board, format_numbers
from keno.rules.draw import SHORT_COMMITMENT, Seeds, commitment, draw_balls_and_wheel, live_client_seed
from keno.rules.wager import SideBet
from keno.terminal.console import exit_with_error, open_console

_NUMBERS = r"\d+(?: \d+)*"
_TICKET_LINE = re.compile(
    rf"(?P<serial>\d{{1,19}}):"
    rf"(?:{_NUMBERS}:\d+(?::groups={_NUMBERS}(?:/{_NUMBERS})*:ways={_NUMBERS})?"
    rf"|:\d+:side=(?:{'|'.join(SideBet)}))"
    rf"(?::multiplier)?",
    re.ASCII,
)


@dataclass(frozen=True, kw_only=True)
class Verification:
    """Its fields are the keys of `--json`. A `_matches` is None where there was nothing to compare."""

    draw: tuple[int, ...]
    commitment: str
    commitment_matches: bool | None
    client_seed: str
    client_seed_matches: bool | None
    nonce: int
    tickets: int | None
    faults: list[str]
    wheel: int
    multiplier: bool  # whether a ticket is known to have played the wheel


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
    balls: int,
    drawn: int,
    multiplier: bool,
) -> Verification:
    if drawn > balls:
        exit_with_error(_("--drawn {drawn} is more than --balls {balls}.", drawn=drawn, balls=balls))
    if not f"{server_seed}{client_seed}".isprintable():
        exit_with_error(_("A seed has an invisible character or a line break in it. Copy it again."))
    faults = []
    tickets = client_seed_matches = commitment_matches = None
    if ticket_file is not None:
        lines = _read_tickets(ticket_file)
        tickets, shown_seed, client_seed = len(lines), client_seed, live_client_seed(lines)
        multiplier |= any(line.endswith(":multiplier") for line in lines)
        if shown_seed is not None and not (client_seed_matches := shown_seed.strip().lower() == client_seed):
            faults.append(_("The tickets do not match the client seed {seed}.", seed=shown_seed))
    if client_seed is None:
        exit_with_error(_("Give --client-seed, or --tickets for a live draw."))
    hashed = commitment(server_seed)
    if shown_commitment is not None:
        digits = shown_commitment.strip().lower()
        if not (commitment_matches := len(digits) >= SHORT_COMMITMENT and hashed.startswith(digits)):
            faults.append(_describe_mismatch(digits))
    seeds = Seeds(server_seed=server_seed, client_seed=client_seed)
    draw, wheel = draw_balls_and_wheel(Board(balls=balls, drawn=drawn), seeds, nonce)
    return Verification(
        draw=draw,
        commitment=hashed,
        commitment_matches=commitment_matches,
        client_seed=client_seed,
        client_seed_matches=client_seed_matches,
        nonce=nonce,
        tickets=tickets,
        faults=faults,
        wheel=wheel,
        multiplier=multiplier,
    )


def _describe_mismatch(shown: str) -> str:
    if len(shown) >= SHORT_COMMITMENT:
        return _("The server seed does not match the commitment {commitment}.", commitment=shown)
    return ngettext(
        "The server seed does not match the commitment {commitment}. Give at least {count} character.",
        "The server seed does not match the commitment {commitment}. Give at least {count} characters.",
        SHORT_COMMITMENT,
        commitment=shown,
    )


def _read_tickets(file: Iterable[str]) -> list[str]:
    lines: dict[int, str] = {}
    for number, line in enumerate(map(str.strip, file), 1):
        if not line:
            continue
        if not (ticket := _TICKET_LINE.fullmatch(line)):
            exit_with_error(
                _(
                    "Line {number} of the tickets is {line}. "
                    "A line is serial:picks:stake_in_cents in UTF-8, like 1:3 14 15:1000.",
                    number=number,
                    line=repr(line[:60]),
                )
            )
        if (serial := int(ticket["serial"])) in lines:
            exit_with_error(
                _("Line {number} of the tickets repeats the serial {serial}.", number=number, serial=serial)
            )
        lines[serial] = line
    if not lines:
        exit_with_error(_("The list of tickets is empty."))
    return [lines[serial] for serial in sorted(lines)]


def show_verification(result: Verification, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(result)))
        return
    facts = {
        _("Commitment"): result.commitment,
        _("Client seed"): result.client_seed,
        _("Nonce"): str(result.nonce),
        _("Draw"): format_numbers(result.draw),
        _("Sorted"): format_numbers(sorted(result.draw)),
    }
    if result.multiplier:
        facts[_("Wheel")] = f"{result.wheel}×"
    label_width = max(map(len, facts)) + 2
    lines = [Text.assemble((label.ljust(label_width), "dim"), value) for label, value in facts.items()]
    lines.append(Text())
    if result.tickets and result.client_seed_matches is not False:
        lines.append(
            Text(_describe_tickets(result.tickets, compared=bool(result.client_seed_matches)), "green")
        )
    if result.commitment_matches:
        lines.append(Text(_("The server seed matches the commitment."), "green"))
    elif result.commitment_matches is None:
        lines.append(Text(_("Add --commitment to check the hash that was shown before the draw."), "yellow"))
    lines += (Text(_("FAILED: {reason}", reason=fault), "bold red") for fault in result.faults)
    open_console().print(*lines, sep="\n", soft_wrap=True)


def _describe_tickets(count: int, *, compared: bool) -> str:
    if compared:
        return ngettext(
            "The client seed matches the {count} ticket.",
            "The client seed matches the {count} tickets.",
            count,
        )
    return ngettext(
        "The client seed comes from the {count} ticket.",
        "The client seed comes from the {count} tickets.",
        count,
    )
