"""These commands export a server's bankrolls, and import them after a preview that the admin can adjust."""

from collections.abc import Iterator, Sequence
from enum import auto

import discord
from discord import ButtonStyle, app_commands

from bot.core import Context, handles, keno_admin, layout
from bot.core.layout import Answer, Component, Edit, Screen, button, card, menu, option, row, text
from bot.core.notes import code_span, mention_player, note
from keno.casino.admin import imports
from keno.casino.admin.imports import Preview
from keno.i18n import N_, Nn_, _, join_and, ngettext
from keno.parsing.balances import MAX_BYTES, Fault, check_limit
from keno.rules import format_money

_SET, _ADD = "set", "add"
_FILE = "keno-balances.csv"
_LARGEST_SHOWN = 3
_MOST_NAMED = 5
_WHY_SKIPPED = {
    Fault.DEBT: Nn_("{count} debt: row {rows}.", "{count} debts: rows {rows}."),
    Fault.AMOUNT: Nn_(
        "{count} unreadable amount: row {rows} has {example}. Write amounts like `1000` or `2.50`.",
        "{count} unreadable amounts: rows {rows}. The first is {example}. "
        "Write amounts like `1000` or `2.50`.",
    ),
    Fault.BAD_ID: Nn_(
        "{count} row with no Discord user id: row {rows}.",
        "{count} rows with no Discord user id: rows {rows}.",
    ),
    Fault.ROUNDED_ID: Nn_(
        "{count} id that a spreadsheet has rounded: row {rows}. Format the original's id column as text.",
        "{count} ids that a spreadsheet has rounded: rows {rows}. Format the original's id column as text.",
    ),
    Fault.REPEATED: Nn_(
        "{count} player who is listed more than once: first in row {rows}.",
        "{count} players who are listed more than once: first in rows {rows}.",
    ),
    Fault.RAGGED: Nn_(
        "{count} row with more cells than the header: row {rows}. Put an amount with a comma in quotes.",
        "{count} rows with more cells than the header: rows {rows}. Put an amount with a comma in quotes.",
    ),
    Fault.ELSEWHERE: Nn_(
        "{count} row from outside this server. To import another server's, keep only that one's.",
        "{count} rows from outside this server. To import another server's, keep only that one's.",
    ),
}


class ImportControl(layout.BaseControl):
    IMPORT = auto()
    IMPORT_COLUMN = auto()
    IMPORT_MODE = auto()


@keno_admin.handler(N_("Import bankrolls from a CSV or JSON file, after a preview"), name="import")
@app_commands.describe(file=N_("User ids and balances, up to 8 MB"))
async def preview_import(context: Context, file: discord.Attachment) -> Answer:
    admin = context.admin()
    check_limit(file.size, MAX_BYTES)
    async with context.slow_job():
        preview = await imports.preview_import(context.casino, admin, await file.read())
    return await _show(context, preview)


@handles(ImportControl.IMPORT_COLUMN)
async def choose_columns(context: Context, upload: str) -> Answer:
    chosen = [int(value) for value in context.values]
    preview = await imports.choose_columns(context.casino, context.admin(), upload, chosen)
    return Edit(await _show(context, preview))


@handles(ImportControl.IMPORT_MODE)
async def choose_mode(context: Context, upload: str) -> Answer:
    add = context.values == [_ADD]
    preview = await imports.choose_mode(context.casino, context.admin(), upload, add=add)
    return Edit(await _show(context, preview))


@handles(ImportControl.IMPORT)
async def apply_import(context: Context, key: str) -> Answer:
    admin = context.admin().with_key(f"c{key}")  # two taps on one confirmation are one request
    rows = await imports.apply_import(context.casino, admin, key)
    done = ngettext("Imported {count} bankroll.", "Imported {count} bankrolls.", rows)
    return Edit(note(done, colour=layout.GREEN))


@keno_admin.handler(N_("Download every bankroll as a CSV file"))
async def export(context: Context) -> Answer:
    admin = context.admin()
    async with context.slow_job():
        rows, file = await imports.export(context.casino, admin)
    if len(file) > context.interaction.filesize_limit:
        return note(_("The file would be larger than Discord lets me send in this server."))
    lead = ngettext(
        "{count} bankroll, in a format that `/keno-admin import` reads.",
        "{count} bankrolls, in a format that `/keno-admin import` reads.",
        rows,
    )
    return card(text(lead), layout.download(_FILE, file), colour=layout.BLUE)


async def _show(context: Context, shown: Preview) -> Screen:
    """Returns the preview, with the question that is next for the admin."""
    cancel = button(_("Cancel"), layout.Control.DISMISS.id())
    footer = "-# " + _("Nothing has been imported yet. This preview lasts an hour.")
    if not shown.plan.chosen:
        question = _("Choose one column, or several to add together, such as cash and bank.")
        lines = "### " + _("Which column is the money?"), question, footer
        return card(text(*lines), _column_menu(shown), row(cancel), colour=layout.BLUE)
    if not shown.totals.rows:
        lines = "### " + _("No row can be imported"), _("Nothing was imported."), _columns(shown)
        return card(text(*lines), text(*_left_out(shown)), _column_menu(shown), colour=layout.RED)
    members = await context.members(each.player for each in shown.largest)
    not_members = 0 if members.unanswered else len(members.absent)
    adding = shown.plan.adding_to is not None
    label = ngettext("Import {count} bankroll", "Import {count} bankrolls", shown.totals.rows)
    if adding:
        label = ngettext("Add to {count} bankroll", "Add to {count} bankrolls", shown.totals.rows)
    modes = (
        option(_("Set bankrolls"), _SET, chosen=not adding),
        option(_("Add to bankrolls"), _ADD, chosen=adding),
    )
    largest = (
        f"-# {mention_player(each.player)} · {format_money(each.balance, shown.symbol)}"
        for each in shown.largest[:_LARGEST_SHOWN]
    )
    # A phone shows the end of a message, so what the button will do comes last.
    return card(
        text("### " + _("Import these balances?"), _columns(shown)),
        _column_menu(shown),
        text(f"**{_('Largest balances')}**", *largest),
        text(*_left_out(shown)),
        text(" ".join(_consequences(shown, not_members))),
        row(menu(ImportControl.IMPORT_MODE.id(shown.upload), _("Set or add"), modes)),
        row(button(label, ImportControl.IMPORT.id(shown.key), ButtonStyle.red), cancel),
        text(footer),
        colour=layout.RED,
    )


def _consequences(shown: Preview, not_members: int) -> Iterator[str]:
    """Yields what the import will do. `not_members` counts those among the largest balances."""
    totals, start = shown.totals, shown.plan.adding_to
    old = totals.started if start else totals.existing
    yield ngettext(
        "This imports **{count} player**, with **{total}** in all.",
        "This imports **{count} players**, with **{total}** in all.",
        totals.rows,
        total=format_money(totals.amount, shown.symbol),
    )
    if old and start is None:
        yield ngettext("It replaces {count} bankroll.", "It replaces {count} bankrolls.", old)
    elif old:
        yield ngettext("It adds to {count} bankroll.", "It adds to {count} bankrolls.", old)
    if (new := totals.rows - old) and start:
        yield ngettext(
            "{count} player is new, and also gets the starting {start}.",
            "{count} players are new, and also get the starting {start}.",
            new,
            start=format_money(start, shown.symbol),
        )
    elif new:
        yield ngettext("{count} player is new.", "{count} players are new.", new)
    if totals.rounded:
        yield ngettext(
            "{count} balance was rounded to the nearest cent.",
            "{count} balances were rounded to the nearest cent.",
            totals.rounded,
        )
    if 4 * not_members >= len(shown.largest):  # a few have left every server
        yield "\n⚠️ " + ngettext(
            "I looked up {sample} of these players, and {count} is not in this server.",
            "I looked up {sample} of these players, and {count} are not in this server.",
            not_members,
            sample=len(shown.largest),
        )


def _columns(shown: Preview) -> str:
    plan = shown.plan
    money = [plan.choices[at] for at in plan.chosen]
    ids, added = code_span(plan.id_column), " + ".join(map(code_span, money))
    read = _("Ids come from {ids}, and money from {money}.", ids=ids, money=added)
    if not (ignored := [name for name in (*plan.choices, *plan.others) if name not in money]):
        return read
    names = _first_few([code_span(name) for name in ignored[:_MOST_NAMED]], len(ignored))
    return f"{read} {ngettext('{names} is ignored.', '{names} are ignored.', len(ignored), names=names)}"


def _left_out(shown: Preview) -> Iterator[str]:
    if count := sum(skipped.count for skipped in shown.skipped.values()):
        yield f"⚠️ **{ngettext('{count} row is left out', '{count} rows are left out', count)}**"
    for fault, sentence in _WHY_SKIPPED.items():
        if skipped := shown.skipped.get(fault):
            rows = _first_few([str(number) for number in skipped.first_rows], skipped.count)
            example = " + ".join(code_span(cell) for cell in skipped.example[:3] if cell) or _("a blank")
            yield f"- {ngettext(*sentence, skipped.count, rows=rows, example=example)}"


def _first_few(named: Sequence[str], count: int) -> str:
    """Returns the first few of `count` things as a list, such as "2, 5 and 40 more"."""
    more = count - len(named)
    return join_and([*named, ngettext("{count} more", "{count} more", more)] if more else named)


def _column_menu(shown: Preview) -> Component | None:
    plan = shown.plan
    if plan.chosen and len(plan.choices) == 1:
        return None
    names = enumerate(map(layout.clipped, plan.choices))
    options = [option(name, at, chosen=at in plan.chosen) for at, name in names]
    id = ImportControl.IMPORT_COLUMN.id(shown.upload)
    return row(menu(id, _("Money columns"), options, 1, len(options)))
