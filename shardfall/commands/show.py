"""`shardfall show`."""

import textwrap
from typing import Any

import click

from ecs.schedule import Phase, Schedule
from ecs.words import plural
from shardfall.commands.shared import (
    content_with,
    json_option,
    mod_option,
    print_json,
    print_table,
    say,
)
from shardfall.errors import InputError, unknown
from shardfall.mods.content import Content
from shardfall.mods.games import pick_rules
from shardfall.replay.reports import value
from shardfall.support.names import typed_id
from shardfall.support.schema import Invalid
from shardfall.support.text import as_id
from shardfall.ui.face import Face

_WIDTH = 80
_PLURALS = {plural(kind): kind for kind in pick_rules().kinds}
_PLURALS |= {"heroes": "class", "tuning": "tuning", "schedule": "schedule"}
_KINDS = {kind: kind for kind in _PLURALS.values()} | _PLURALS
_KINDS |= {"hero": "class", "crystals": "job"}


@click.command(epilog=f"KIND is one of: {', '.join(_PLURALS)}.")
@click.argument("kind_name", metavar="KIND")
@click.argument("wanted", metavar="[ID]", required=False)
@mod_option
@json_option
def show(kind_name: str, wanted: str | None, mods: tuple[str, ...], as_json: bool) -> None:
    """Look up content, and which mod changed what; or the schedule, and one of its phases."""
    kind = _KINDS.get(as_id(kind_name))
    if kind is None:
        raise InputError(unknown("kind", kind_name, _PLURALS))
    content = content_with(mods)
    if kind == "schedule":
        _show_schedule(content.rules.schedule, wanted, as_json)
        return
    ids = list(content.registry.drafts[kind])
    try:
        ids = ids if wanted is None else [typed_id(ids, kind, wanted)]
    except Invalid as invalid:
        removal = content.registry.removed[kind].get(as_id(wanted or ""))
        raise InputError(
            f"the mod '{removal.mod}' removed it" if removal else str(invalid)
        ) from None

    if as_json:
        print_json([_facts(content, kind, key) for key in ids])
    elif wanted is None and kind != "tuning":
        print_table([_row(content, kind, key) for key in ids])
    else:
        for key in ids:
            _describe(content, kind, key)


def _facts(content: Content, kind: str, key: str) -> dict[str, Any]:
    edits = content.registry.drafts[kind][key].edits
    changes = [
        {"mod": edit.mod, "at": edit.at, "fields": [".".join(path) for path in edit.fields]}
        for edit in edits[1:]
    ]
    hooks = list(getattr(content.definitions.by_kind.get(kind, {}).get(key), "on", ()))
    origin = {"defined_by": edits[0].mod, "defined_at": edits[0].at, "changed_by": edits[-1].mod}
    return {
        **content.scripts.view(kind, key),
        "id": key,
        "hooks": hooks,
        **origin,
        "changes": changes,
    }


def _row(content: Content, kind: str, key: str) -> tuple[str, ...]:
    definition = content.definitions.by_kind[kind][key]
    summary = content.rules.part(Face).about(content.definitions, definition)
    return key, definition.name, content.registry.drafts[kind][key].edits[-1].mod, summary


def _describe(content: Content, kind: str, key: str) -> None:
    facts = _facts(content, kind, key)
    say(f"{kind} {key}, defined by '{facts['defined_by']}' at {facts['defined_at']}")
    fields = {**content.scripts.view(kind, key), "hooks": facts["hooks"]}
    shown = {name: data for name, data in fields.items() if name != "id" and data not in ([], {})}
    print_table(
        [("", name, data if isinstance(data, str) else value(data)) for name, data in shown.items()]
    )
    for change in facts["changes"]:
        say(f"'{change['mod']}' changed {', '.join(change['fields'])} at {change['at']}")


def _show_schedule(schedule: Schedule, wanted: str | None, as_json: bool) -> None:
    phases = list(schedule.phases.values())
    if wanted is not None:
        if as_id(wanted) not in schedule.phases:
            raise InputError(unknown("phase", wanted, schedule.phases))
        phases = [schedule.phases[as_id(wanted)]]
    if as_json:
        print_json([_phase_facts(phase) for phase in phases])
        return
    for phase in phases:
        say(f"{phase.name}, then {phase.then}" if phase.then else phase.name)
        rows = [(system.name, system.doc) for system in phase.systems]
        if phase.prompt:
            rows.insert(0, ("(a command)", ", ".join(phase.prompt.commands)))
        for name, doc in rows:
            say(
                textwrap.fill(
                    doc, _WIDTH, initial_indent=f"  {name:20} ", subsequent_indent=" " * 23
                )
            )


def _phase_facts(phase: Phase) -> dict[str, Any]:
    return {
        "phase": phase.name,
        "commands": list(phase.prompt.commands) if phase.prompt else [],
        "systems": [{"id": system.name, "description": system.doc} for system in phase.systems],
        "then": phase.then or None,
    }
