"""The game's use cases. Each takes ids and values, and returns frozen values or raises a refusal."""

from keno.casino.casino import Casino
from keno.casino.setup import Seat

__all__ = ["Casino", "Seat"]
