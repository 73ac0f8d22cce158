"""Turns what a player fills in, for a command or a modal, into an interaction's data."""

from collections.abc import Callable
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Kind

from tests.rig import payloads
from tests.rig.payloads import Json


class Upload(NamedTuple):
    """The value of an attachment option."""

    filename: str
    content: bytes


def command(
    listed: dict[str, list[Json]],
    path: str,
    values: Json,
    host: Callable[[Upload], Json],
    focused: str | None = None,
) -> Json:
    """Types each value by the schema that the bot registered, as Discord's client does."""
    top, *rest = path.split()
    scope = next((scope for scope in listed if any(spec["name"] == top for spec in listed[scope])), "global")
    spec = named(listed.get(scope, []), top)
    data = node = {"id": spec["id"], "name": top, "type": 1}
    if scope != "global":
        data["guild_id"] = scope
    for name in rest:
        spec = named(spec["options"], name)
        node["options"] = [{"name": name, "type": spec["type"]}]
        node = node["options"][0]
    node["options"] = []
    for name, value in values.items():
        kind = Kind(named(spec.get("options", []), name)["type"])
        if kind is Kind.attachment:
            value = host(value)
        for group, thing in resolve(kind, value).items():
            value = value["id"] if kind is Kind.attachment else str(value)
            data.setdefault("resolved", {}).setdefault(group, {})[value] = thing
        option = {"name": name, "type": kind.value, "value": str(value) if kind is Kind.string else value}
        node["options"].append(option | {"focused": True} if name == focused else option)
    return data


def named(specs: list[Json], name: str) -> Json:
    for spec in specs:
        if spec["name"] == name:
            return spec
    raise LookupError(f"the bot registered no {name!r}, only {[spec['name'] for spec in specs]}")


def resolve(kind: Kind, value: Any) -> Json:
    match kind:
        case Kind.user:
            member = payloads.member(value)
            return {"users": member.pop("user"), "members": member}
        case Kind.channel:
            return {"channels": payloads.channel(value - 1) | {"permissions": str(payloads.MEMBER_RIGHTS)}}
        case Kind.role:
            return {"roles": payloads.role(value, "Role")}
        case Kind.attachment:
            return {"attachments": value}
    return {}


def submission(modal: Json, values: tuple[str | list[str], ...]) -> Json:
    """Fills a modal's fields in order: text for an input, a list for a menu."""
    fields = [row for row in modal["components"] if "component" in row or "components" in row]
    rows = []
    for row, value in zip(fields, values, strict=True):
        field = row.get("component") or row["components"][0]
        filled = {
            "type": field["type"],
            "custom_id": field["custom_id"],
            "value" if isinstance(value, str) else "values": value,
        }
        rows.append(
            {"type": row["type"]}
            | ({"component": filled} if "component" in row else {"components": [filled]})
        )
    return {"custom_id": modal["custom_id"], "components": rows}
