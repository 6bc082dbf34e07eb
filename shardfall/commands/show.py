"""`shardfall show`."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

import click

from ecs.definitions import Definitions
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
from shardfall.declared import settings
from shardfall.declared.kinds import SettingDef
from shardfall.errors import InputError, unknown
from shardfall.game import Game, Start
from shardfall.mods.content import Content
from shardfall.mods.games import pick_rules
from shardfall.mods.registry import Addition
from shardfall.replay.reports import value
from shardfall.support.names import find_typed, typed_id
from shardfall.support.schema import Invalid
from shardfall.support.text import as_id
from shardfall.ui.face import Face

_WIDTH = 80
_ALIASES = {"hero": "class", "heroes": "class", "crystals": "job"}


def _plurals(kinds: Iterable[str]) -> dict[str, str]:
    return {plural(kind): kind for kind in kinds} | {"tuning": "tuning", "schedule": "schedule"}


@click.command(epilog=f"KIND is a mod's own, or one of: {', '.join(_plurals(pick_rules().kinds))}.")
@click.argument("kind_name", metavar="KIND")
@click.argument("wanted", metavar="[ID]", required=False)
@mod_option
@json_option
def show(kind_name: str, wanted: str | None, mods: tuple[str, ...], as_json: bool) -> None:
    """Look up content, and which mod changed what; or the schedule, and one of its phases."""
    content = content_with(mods)
    kind = _kind_named(content, kind_name)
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

    content = replace(content, definitions=_descriptions(content))
    if as_json:
        print_json([_facts(content, kind, key) for key in ids])
    elif wanted is None and kind != "tuning":
        print_table([_row(content, kind, key) for key in ids])
    else:
        for key in ids:
            _describe(content, kind, key)


def _kind_named(content: Content, typed: str) -> str:
    plurals = _plurals(content.rules.kinds)
    plurals |= {name: kind for name, kind in _ALIASES.items() if kind in content.rules.kinds}
    names = {kind: kind for kind in plurals.values()} | plurals
    if found := find_typed(names, typed):
        return names[found]
    raise InputError(unknown("kind", typed, plurals))


def _fields(content: Content, kind: str, key: str) -> dict[str, Any]:
    fields, known = content.scripts.view(kind, key), content.definitions
    if kind != "tuning":
        fields["description"] = known.description(known.by_kind[kind][key])
    return fields


def _facts(content: Content, kind: str, key: str) -> dict[str, Any]:
    draft = content.registry.drafts[kind][key]
    edits = draft.edits
    changes = [
        {"mod": edit.mod, "at": edit.at, "fields": [".".join(path) for path in edit.fields]}
        for edit in edits[1:]
    ]
    hooks = list(getattr(content.definitions.by_kind.get(kind, {}).get(key), "on", ()))
    origin = {"defined_by": edits[0].mod, "defined_at": edits[0].at, "changed_by": edits[-1].mod}
    return {
        **_fields(content, kind, key),
        "id": key,
        "hooks": hooks,
        **origin,
        "changes": changes,
        "wraps": list(map(_addition, draft.wraps)),
        "appends": list(map(_addition, draft.appends)),
    }


def _addition(addition: Addition) -> dict[str, str]:
    return {"mod": addition.mod, "at": addition.at, "field": addition.path}


def _descriptions(content: Content) -> Definitions:
    """Those that are functions are run in a new game, once its hero is made."""
    if not content.definitions.describers:
        return cast(Definitions, content.definitions)
    with Game(content, Start("0"), explain=False) as game:
        while game.prompt == "creation":
            game.apply(game.legal()[0])
        return cast(Definitions, game.definitions)


def _row(content: Content, kind: str, key: str) -> tuple[str, ...]:
    definition = content.definitions.by_kind[kind][key]
    summary = content.rules.part(Face).about(content.definitions, definition)
    if isinstance(definition, SettingDef):
        default = settings.shown(settings.default_of(definition))
        summary = f"It may be {settings.range_of(definition)}; {default} by default. {summary}"
    return key, definition.name, content.registry.drafts[kind][key].edits[-1].mod, summary


def _describe(content: Content, kind: str, key: str) -> None:
    facts = _facts(content, kind, key)
    say(f"{kind} {key}, defined by '{facts['defined_by']}' at {facts['defined_at']}")
    fields = {**_fields(content, kind, key), "hooks": facts["hooks"]}
    shown = {name: data for name, data in fields.items() if name != "id" and data not in ([], {})}
    print_table(
        [("", name, data if isinstance(data, str) else value(data)) for name, data in shown.items()]
    )
    for change in facts["changes"]:
        say(f"'{change['mod']}' changed {', '.join(change['fields'])} at {change['at']}")
    for group, verb in (("appends", "appended to"), ("wraps", "wrapped")):
        for each in facts[group]:
            say(f"'{each['mod']}' {verb} {each['field']} at {each['at']}")


def _show_schedule(schedule: Schedule, wanted: str | None, as_json: bool) -> None:
    phases = [each for each in schedule.phases.values() if each.systems or _commands_of(each)]
    phases += [Phase(name, asks=prompt) for name, prompt in schedule.questions.items()]
    phases += schedule.called.values()
    if wanted is not None:
        names = [phase.name for phase in phases]
        if as_id(wanted) not in names:
            raise InputError(unknown("phase", wanted, names))
        phases = [phase for phase in phases if phase.name == as_id(wanted)]
    if as_json:
        print_json([_phase_facts(phase) for phase in phases])
        return
    for phase in phases:
        then = f", then {phase.then}" if phase.then else ""
        if phase in schedule.called.values():
            then = ", when a script runs it"
        say(f"{phase.name}{then}{' (open to mods)' if phase.open else ''}")
        rows = [(system.name, system.doc) for system in phase.systems]
        if phase.prompt:
            rows.insert(0, ("(a command)", ", ".join(phase.prompt.commands)))
        for name, doc in rows:
            say(
                textwrap.fill(
                    doc, _WIDTH, initial_indent=f"  {name:20} ", subsequent_indent=" " * 23
                )
                or f"  {name}"
            )


def _phase_facts(phase: Phase) -> dict[str, Any]:
    return {
        "phase": phase.name,
        "commands": _commands_of(phase),
        "systems": [{"id": system.name, "description": system.doc} for system in phase.systems],
        "then": phase.then or None,
        "open": phase.open,
    }


def _commands_of(phase: Phase) -> list[str]:
    return list(phase.prompt.commands) if phase.prompt else []
