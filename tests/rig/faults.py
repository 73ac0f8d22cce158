"""The ways in which a REST call can be made to fail."""

import socket
import struct
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from fnmatch import fnmatchcase

from aiohttp import web

from tests.rig.payloads import answer


class Route(StrEnum):
    """Calls as `StandIn.calls` names them. Any other glob over those names works too."""

    CALLBACK = "POST interactions/*/*/callback"
    EDIT = "PATCH webhooks/*/*/messages/*"
    FOLLOW_UP = "POST webhooks/*/*"
    CHANNEL_POST = "POST channels/*/messages"
    CHANNEL_EDIT = "PATCH channels/*/messages/*"
    MEMBER = "GET guilds/*/members/*"
    ROLE = "* guilds/*/members/*/roles/*"
    REGISTER = "PUT applications/*/commands"


class Failure(Enum):
    RATE_LIMIT = (429, 0, "You are being rate limited.")
    SERVER_ERROR = (500, 0, "500: Internal Server Error")
    UNKNOWN_INTERACTION = (404, 10062, "Unknown interaction")
    UNKNOWN_CHANNEL = (404, 10003, "Unknown Channel")
    UNKNOWN_MESSAGE = (404, 10008, "Unknown Message")
    FORBIDDEN = (403, 50013, "Missing Permissions")
    RESET = (500, 0, "The connection is gone before this can be sent.")


@dataclass
class Fault:
    route: str
    failure: Failure
    times: int | None = 1  # None is for ever
    every: int = 1  # strikes each nth matching call
    accepted: bool = False  # the call takes effect, and only its answer is lost
    first_tries: bool = False  # spares a URL that it has struck before
    retry_after: float = 0.1
    seen: int = 0
    struck: int = 0
    _spared: set[str] = field(default_factory=set, repr=False)

    def strikes(self, call: str, url: str) -> bool:
        if self.struck == self.times or url in self._spared or not fnmatchcase(call, self.route):
            return False
        self.seen += 1
        if self.seen % self.every:
            return False
        self.struck += 1
        if self.first_tries:
            self._spared.add(url)
        return True

    def lift(self) -> None:
        self.times = self.struck

    def respond(self, request: web.BaseRequest) -> web.Response:
        status, code, text = self.failure.value
        body = {"code": code, "message": text}
        if self.failure is Failure.RATE_LIMIT:
            body |= {"retry_after": self.retry_after, "global": False}
        elif self.failure is Failure.RESET:
            reset(request)
        return answer(body, status)


def reset(request: web.BaseRequest) -> None:
    if (transport := request.transport) and not transport.is_closing():
        # Lingering for no time makes the kernel send RST, where a plain close would send FIN.
        no_linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        transport.abort()
