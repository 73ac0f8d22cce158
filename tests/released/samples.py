"""Reads the samples, and puts them back: the rows in a database, and the messages in their channels."""

import json
import re
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import discord
from simcord.backend.serializers import user_payload
from simcord.results import ResponseMessage

from tests.released.community import PEOPLE

MIGRATIONS = [
    (files("keno.store") / "migrations" / name).read_text("utf-8")
    for name in ("001_first.sql", "002_wagers_and_nights.sql")
]
AMOUNT = r"[€$]\d+(?:,\d{3})*(?:\.\d\d)?|\d[\d,]* chips"


class Sample:
    """A released format's folder."""

    def __init__(self, format):
        self.format, self.folder = format, Path(__file__).with_name(f"format{format}")
        self.messages, self.forms, self.screens, self.carried_on = (
            json.loads((self.folder / f"{name}.json").read_text("utf-8"))
            for name in ("messages", "forms", "screens", "carried_on")
        )

    def __str__(self):
        return self.folder.name

    async def write_database(self, location):
        """Uses the drivers alone, so that what it writes does not depend on today's store."""
        first = "CREATE TABLE migrations (version INTEGER PRIMARY KEY);"
        schema = "\n".join([first, *MIGRATIONS[: self.format]])
        rows = (self.folder / "database.sql").read_text("utf-8")
        if "://" in location:
            import asyncpg

            schema = re.sub(r" STRICT(, WITHOUT ROWID)?", "", schema).replace(" INTEGER", " BIGINT")
            connection = await asyncpg.connect(location)
            await connection.execute(schema + rows)
            await connection.close()
        else:
            with closing(sqlite3.connect(location)) as connection:
                connection.executescript(f"BEGIN; {schema} {rows} COMMIT;")


FORMAT_1, FORMAT_2 = Sample(1), Sample(2)


def components(posted):
    """Returns a posted message's text and controls in the plainest layout that Discord takes."""
    text = {"type": discord.ComponentType.text_display.value, "content": "\n".join(posted["text"])}
    row = discord.ComponentType.action_row.value
    return [text, *({"type": row, "components": [control]} for control in posted["controls"])]


def repost(community, posted):
    backend = community.env.backend
    command = posted["by"] and {
        "id": str(posted["id"]),
        "type": discord.InteractionType.application_command.value,
        "user": user_payload(backend.get_user(PEOPLE[posted["by"]])),
        "authorizing_integration_owners": {},
    }
    message = community.with_id(
        posted["id"],
        backend.create_message,
        community.channels[posted["channel"]].id,
        backend.bot_user.id,
        components=components(posted),
        flags=discord.MessageFlags(components_v2=True, ephemeral=posted["private"]).value,
        interaction_metadata=command,
        broadcast=False,
    )
    return ResponseMessage(community.env, message)


def figures(*lines):
    """Returns what a screen says in any wording: amounts, mentions, moments, hashes and drawn balls."""
    kinds = AMOUNT, r"<[@#]&?\d+>", r"<t:\d+", r"\b[0-9a-f]{32}", r"(?:\d+ ){19}\d+"
    return set(re.findall("|".join(kinds), "\n".join(lines)))


def part_like(found, expected):
    """Returns `found` without the keys that `expected` lacks, so that an export may gain fields."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: part_like(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(part_like, found, expected))
    return found
