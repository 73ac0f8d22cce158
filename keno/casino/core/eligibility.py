"""Who may have free money and enter a keno night. A server can ask for a role, and for days as a member."""

from datetime import datetime
from typing import Protocol

from keno.casino.core.caller import Caller
from keno.i18n import N_, Nn_
from keno.refusals import Reasons, Refusal
from keno.rules.calendar import DAY, as_datetime
from keno.rules.server_settings import ServerSettings


class RoleNeeded(Refusal):
    sentence = N_("Free money and keno nights are for members with the role <@&{role}>.")
    role: int


class DaysNeeded(Refusal):
    sentence = Nn_(
        "Free money and keno nights start after {count} day in this server. For you, that is {until}.",
        "Free money and keno nights start after {count} days in this server. For you, that is {until}.",
    )
    count: int
    until: datetime


class Applicant(Protocol):
    """The part of an `Account` that matters here. That class imports this module."""

    caller: Caller
    settings: ServerSettings
    now: int


def unmet_requirements(account: Applicant) -> Reasons:
    """Only a request that the member makes or is named in carries their roles and date, and can meet one."""
    caller, settings, reasons = account.caller, account.settings, Reasons()
    if settings.required_role and settings.required_role not in caller.roles:
        reasons.append(RoleNeeded(role=settings.required_role))
    if days := settings.required_days:
        until = (caller.joined_at or account.now) + days * DAY
        if until > account.now:
            reasons.append(DaysNeeded(count=days, until=as_datetime(until)))
    return reasons


def check_eligible(account: Applicant) -> None:
    unmet_requirements(account).raise_if_any()
