"""The sentences in which the host is told what an audit or a restore found."""

from datetime import UTC, datetime

from keno.maintenance.audit import Report
from keno.maintenance.privacy_requests import CarriedOver
from keno.store.bulk import StoredServer


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def moment(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} UTC"


def stored_server(server: StoredServer) -> str:
    played = f"last played {moment(server.last_played_at)}" if server.last_played_at else "never played"
    return f"{server.id}: {plural(server.bankrolls, 'bankroll')}, {played}"


def contents(report: Report) -> str:
    wallets, rounds = plural(report.wallets, "bankroll"), plural(report.rounds, "round")
    return f"{wallets}, {rounds} and {plural(report.draws, 'live draw')}"


def findings(report: Report) -> list[str]:
    if not report.faults:
        return [f"Nothing is wrong in {contents(report)}."]
    shown = f" The first {len(report.named)} are above." if report.faults > len(report.named) else ""
    return [*report.named, f"Found {plural(report.faults, 'fault')} in {contents(report)}.{shown}"]


def carried_over(done: CarriedOver) -> str:
    return f"Carried over {plural(done.breaks, 'break')} and {plural(done.deletions, 'deletion')}."


def lost_requests(done: CarriedOver) -> str:
    since = f"{done.newest_source.name if done.newest_source else 'this copy'} was made"
    return f"Any breaks and deletions since {since} are lost. Ask your players to repeat them."
