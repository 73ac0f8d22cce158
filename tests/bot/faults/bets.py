"""What a player was told about a bet, read from the words that reached Discord."""

import re
from dataclasses import dataclass
from enum import StrEnum

from bot.core import notes
from keno.casino.core.caller import CommitStatus
from keno.casino.core.casino import Busy
from tests.rig import Exchange

_ROUND = re.compile(r"Drawn: ([\d ]+)\..*Bankroll: \*\*\$([\d,.]+)\*\*.*Round (\d+)", re.DOTALL)
_TICKET = re.compile(r"You're in draw (\d+).*Ticket (\d+):.*Bankroll: \$([\d,.]+)", re.DOTALL)
_PLACEHOLDER = "Done. The result is below."


class Told(StrEnum):
    ROUND = "shown a round"
    TICKET = "shown a ticket"
    BUSY = "refused as busy"
    UNCHARGED = "told that nothing was charged"
    CHARGED = "told that it went through"
    UNSURE = "sent to the history"
    NOTHING = "not answered"


_PHRASES = {
    Busy.sentence: Told.BUSY,
    notes._COMMIT_SENTENCES[CommitStatus.NOTHING]: Told.UNCHARGED,
    notes._COMMIT_SENTENCES[CommitStatus.COMMITTED]: Told.CHARGED,
    notes._COMMIT_SENTENCES[CommitStatus.UNKNOWN]: Told.UNSURE,
    "You already hold": Told.UNCHARGED,
}


@dataclass(frozen=True, slots=True)
class Bet:
    server: int
    player: int
    key: str
    live: bool
    told: Told
    acknowledged: bool = False
    answers: int = 0
    seconds: float = 0  # until the first answer
    number: int = 0  # of the round, or the ticket's serial
    bankroll: int = 0
    draw: str = ""  # a round's balls, or the number of a ticket's draw


def answers(exchange: Exchange):
    return [reply for reply in exchange.shown if reply.text != _PLACEHOLDER]


def read(exchange: Exchange) -> Bet:
    event, given = exchange.event, answers(exchange)
    live = event["data"]["options"][0]["name"] == "live"
    whose = int(event["guild_id"]), int(event["member"]["user"]["id"]), event["id"], live
    if not given:
        return Bet(*whose, Told.NOTHING, exchange.acknowledged_after is not None)
    text, how = given[0].text, (True, len(given), given[0].at - exchange.sent)
    assert all(reply.text == text for reply in given), f"two stories: {[reply.text for reply in given]}"
    if shown := _ROUND.search(text):
        return Bet(*whose, Told.ROUND, *how, int(shown[3]), _cents(shown[2]), shown[1])
    if shown := _TICKET.search(text):
        return Bet(*whose, Told.TICKET, *how, int(shown[2]), _cents(shown[3]), shown[1])
    told = next((told for phrase, told in _PHRASES.items() if phrase in text), None)
    assert told, f"an answer that no bet should get: {text}"
    return Bet(*whose, told, *how)


def _cents(dollars: str) -> int:
    whole, _, cents = dollars.replace(",", "").partition(".")
    return int(whole) * 100 + int(cents or 0)
