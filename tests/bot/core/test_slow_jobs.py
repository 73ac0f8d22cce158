"""Nobody's exports keep another member waiting for more than one."""

from bot.core import context
from keno.casino.players import exports
from tests.bot.hall import text


async def export_together(hall, members):
    panels = {member.id: await hall.keno("data", member) for member in members}
    hall.gather(len(members))
    return [await member.click(panels[member.id], label="Export") for member in members]


async def test_a_member_has_one_export_at_a_time(hall, monkeypatch):
    exported, export = [], exports.export

    def recording(casino, player, folder):
        exported.append(player)
        return export(casino, player, folder)

    monkeypatch.setattr(exports, "export", recording)
    presses = await export_together(hall, [hall.one] * 32 + [hall.two])
    assert exported == [hall.one.id, hall.two.id]
    assert all("still working" in text(press.response) for press in presses[1:-1])
    await export_together(hall, [hall.one])
    assert exported == [hall.one.id, hall.two.id, hall.one.id]


async def test_only_so_many_exports_wait(hall, monkeypatch):
    monkeypatch.setattr(context, "MOST_JOBS", 2)
    *_, last = await export_together(hall, [hall.one, hall.two, hall.admin])
    assert "too busy" in text(last.response)
