"""These commands show a player's seeds, and the proof of a round or of a shared draw."""

import re
from itertools import accumulate

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.core import Context, handles, keno
from bot.core.layout import BLUE, GREEN, RED, Answer, Control, Screen, card, download, text
from bot.core.notes import mention_player, note, timestamp
from keno.casino.players import proofs
from keno.casino.players.proofs import Commitments, SeedInUse
from keno.i18n import N_, _, ngettext
from keno.rules import STANDARD_BOARD, format_numbers
from keno.rules.draw import Proof

_TICKETS_FILE = "tickets.txt"
_MOST_TICKETS_LISTED = 15
_MOST_CHARACTERS_LISTED = 1_000


@keno.handler(N_("Prove that a round's draw was fair"))
@app_commands.describe(round=N_("Its number. The latest by default"), player=N_("Whose. Yours by default"))
async def verify(
    context: Context, round: Range[int, 1] | None = None, player: discord.User | None = None
) -> Answer:
    owner = context.other(player).player
    return proof(await proofs.verify_round(context.casino, context.caller, owner, round))


@handles(Control.VERIFY)
async def press_verify(context: Context, owner: int, key: str, round: int) -> Answer:
    return proof(await proofs.verify_round(context.casino, context.caller, owner, round, key))


@keno.handler(N_("See your commitments, or set your client seed"))
@app_commands.describe(phrase=N_("Any words, up to 64 characters. They go into each of your draws"))
async def seed(context: Context, phrase: str | None = None) -> Answer:
    return _seeds(await proofs.commitments(context.casino, context.caller, phrase))


def _seeds(own: Commitments) -> Screen:
    retired = own.retired_seed
    return note(
        "### " + _("Your seeds"),
        # Translators: a commitment is the hash of a secret seed, shown before the draws that it decides.
        _code_block(_("Commitment to the server seed in use"), own.current),
        None if retired else _replacement_note(own.seed_replaced_at),
        # Translators: "the next one" is the next server seed.
        _code_block(_("Commitment to the next one"), own.next),
        _code_block(_("Your client seed"), own.client_seed),
        # Translators: a nonce counts the draws made with one seed.
        _("**Next nonce** {nonce}", nonce=own.nonce),
        # Translators: "this" is the command that the player has just used.
        _code_block(_("The server seed that this retired"), retired) if retired else None,
        _replacement_note(own.seed_replaced_at) if retired else None,
        "-# "
        + _(
            "A phrase, as in `/keno seed phrase:socks`, becomes your client seed and starts the next server "
            "seed. That one was committed before you chose, so it can't have been fitted to your phrase."
        ),
        colour=BLUE,
    )


def proof(found: Proof | SeedInUse) -> Screen:
    return _sealed(found) if isinstance(found, SeedInUse) else _revealed(found)


def _sealed(sealed: SeedInUse) -> Screen:
    owner = mention_player(sealed.round.player)
    return note(
        "### " + _("Round {round} is still sealed", round=sealed.round.number),
        _("Its seed is in use, and only {player} can reveal it, by pressing Verify.", player=owner),
        _code_block(_("Commitment"), sealed.commitment),
        _replacement_note(sealed.seed_replaced_at),
        colour=BLUE,
    )


def _revealed(proof: Proof) -> Screen:
    tickets, seeds = proof.ticket_lines, proof.seeds
    retired = _("That seed is now retired. Your new commitment is {hash}", hash=proof.new_commitment)
    return card(
        text(
            _verdict(proof),
            _("Recomputed, in drawn order: {numbers}", numbers=format_numbers(proof.recomputed.balls)),
            _("Recomputed wheel: ×{times}", times=proof.recomputed.wheel) if proof.uses_wheel else None,
            None if proof.matches_record else _("The record has been altered. Please tell the bot's host."),
            _code_block(_("Commitment: it must start with the one shown before the draw"), proof.commitment),
            _code_block(_("Server seed"), seeds.server_seed),
            _replacement_note(proof.seed_replaced_at),
            _code_block(_("Client seed"), seeds.client_seed),
            _("**Nonce** {nonce}", nonce=proof.recomputed.origin.nonce),
            _ticket_list(tickets) if tickets else None,
            _code_block(_("Check it offline"), _command(proof)),
            "-# "
            + _(
                "`keno` comes with this bot's source code, which its host can point you to. "
                "Install it by running `pip install .` in that folder."
            ),
            f"-# {retired}" if proof.new_commitment else None,
        ),
        download(_TICKETS_FILE, "".join(f"{line}\n" for line in tickets).encode()) if tickets else None,
        colour=GREEN if proof.matches_record else RED,
    )


def _verdict(proof: Proof) -> str:
    if proof.round and proof.matches_record:
        return "### ✅ " + _("Round {round} checks out", round=proof.round)
    if proof.round:
        return "### ❌ " + _("Round {round} does not match its seed", round=proof.round)
    if proof.matches_record:
        return "### ✅ " + _("Draw {draw} checks out", draw=proof.recomputed.origin.nonce)
    return "### ❌ " + _("Draw {draw} does not match its seed", draw=proof.recomputed.origin.nonce)


def _ticket_list(tickets: tuple[str, ...]) -> str:
    label = ngettext(
        "The client seed is the hash of {count} ticket (serial:picks:cents)",
        "The client seed is the hash of {count} tickets (serial:picks:cents)",
        len(tickets),
    )
    first = tickets[:_MOST_TICKETS_LISTED]
    ends = accumulate(map(len, first))
    lines = [line for line, end in zip(first, ends, strict=True) if end <= _MOST_CHARACTERS_LISTED]
    if len(lines) < len(tickets):
        # Translators: ends a list of tickets that was cut short.
        lines.append(_("… all are in {file}", file=_TICKETS_FILE))
    return _code_block(label, "\n".join(lines))


def _command(proof: Proof) -> str:
    """Returns the offline check. Shells read only plain words in quotes alike, so other seeds go in hex."""
    client_seed, board = proof.seeds.client_seed, proof.board
    options = [
        f"--server-seed {proof.seeds.server_seed}",
        f'--client-seed "{client_seed}"'
        if re.fullmatch(r"\w[\w ,.'?-]*", client_seed)
        else f"--client-seed-hex {client_seed.encode().hex()}",
        f"--nonce {proof.recomputed.origin.nonce} --commitment {proof.commitment}",
    ]
    if board != STANDARD_BOARD:
        options.append(f"--balls {board.balls} --drawn {board.drawn}")
    if proof.uses_wheel:
        options.append("--multiplier")
    if proof.ticket_lines:
        options.append(f"--tickets {_TICKETS_FILE}")
    return " ".join(["keno verify", *options])


def _replacement_note(replaced_at: int) -> str | None:
    if not replaced_at:
        return None
    return _(
        "This server seed replaced an earlier one on {date}, because the bot had been offline, upgraded or "
        "restored from a copy. Commitments shown before then don't apply to it.",
        date=timestamp(replaced_at, "f"),
    )


def _code_block(label: str, value: str) -> str:
    """Returns a block that a phone copies with one tap. Zero-width spaces keep backticks from closing it."""
    escaped = value.replace("``", "`\u200b`\u200b")
    return f"**{label}**\n```\n{escaped}\n```"
