"""`shardfall show`."""

from typing import Any

import click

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
from shardfall.mods.registry import ALL_KINDS
from shardfall.names import typed_id
from shardfall.replay.reports import value
from shardfall.schema import Invalid
from shardfall.text import as_id
from shardfall.ui import describe

_PLURALS = {
    f"{kind}{'es' if kind[-1] == 's' else 's'}": kind for kind in ALL_KINDS if kind != "tuning"
}
_PLURALS |= {"heroes": "class", "tuning": "tuning"}
_KINDS = {kind: kind for kind in ALL_KINDS} | _PLURALS | {"hero": "class", "crystals": "job"}


@click.command(epilog=f"KIND is one of: {', '.join(_PLURALS)}.")
@click.argument("kind_name", metavar="KIND")
@click.argument("wanted", metavar="[ID]", required=False)
@mod_option
@json_option
def show(kind_name: str, wanted: str | None, mods: tuple[str, ...], as_json: bool) -> None:
    """Look up content, and which mod changed what."""
    kind = _KINDS.get(as_id(kind_name))
    if kind is None:
        raise InputError(unknown("kind", kind_name, _PLURALS))
    content = content_with(mods)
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
    summary = describe.about(content.definitions, definition)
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
