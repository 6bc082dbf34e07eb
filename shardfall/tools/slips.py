"""What loads, and is unlikely to do what its author meant. Only `mod check` looks for these."""

import re
from collections.abc import Iterator

from shardfall.errors import unknown, visible
from shardfall.lua.limits import REPLAY_SLACK
from shardfall.lua.sandbox import Server
from shardfall.mods.content import Content
from shardfall.mods.loader import Loader
from shardfall.mods.manifest import Mod
from shardfall.mods.registry import NONE, Draft, Keys, Registry, overlap
from shardfall.mods.validation import locate
from shardfall.tools.comparisons import idle_comparisons
from shardfall.tools.mentions import Mention, orphans, scripts_of
from shardfall.tools.portability import unportable
from shardfall.tools.workshop import Workshop

_PLACES_SHOWN = 3


def slips(content: Content) -> list[str]:
    found = [
        *_in_definitions(content),
        *_replaced_hooks(content.registry),
        *_idle_nones(content.registry),
        *_still_needed(content),
        *idle_comparisons(content),
        *_writes_while_loading(content),
        *(problem for mod in content.mods for problem in unportable(mod)),
    ]
    return list(dict.fromkeys(map(visible, found)))


def _drafts(registry: Registry) -> Iterator[tuple[str, str, Draft]]:
    for kind, drafts in registry.drafts.items():
        for key, draft in drafts.items():
            yield kind, key, draft


def _in_definitions(content: Content) -> Iterator[str]:
    mods, workshop = {mod.id: mod for mod in content.mods}, content.rules.part(Workshop)
    code = "".join(code for mod in content.mods for _, code in scripts_of(mod))
    # Scripts may give a meaning of their own to a field that the rules pass over.
    own = "|".join(["self", *content.rules.own_kinds])
    read = set(re.findall(rf"\bctx\.(?:{own})\.(\w+)", code))
    for kind, definitions in content.definitions.by_kind.items():
        for key, definition in definitions.items():
            draft = content.registry.drafts[kind][key]
            idle = [
                ((field,), f"it has no effect {reason}")
                for field, reason in workshop.idle_fields(definition)
                if draft.fields.get(field) and field not in read
            ]
            for path, slip in (*idle, *workshop.slips(definition, content)):
                yield f"{locate(mods, draft, path)}: {kind} '{key}': {'.'.join(path)}: {slip}"


def _replaced_hooks(registry: Registry) -> Iterator[str]:
    for kind, key, draft in _drafts(registry):
        owners: dict[Keys, str] = {}
        for edit in draft.edits:
            for path, value in edit.fields.items():
                if path[0] != "on":
                    continue
                if value == NONE:
                    owners = {hook: mod for hook, mod in owners.items() if not overlap(hook, path)}
                elif len(path) == 2:
                    if owners.get(path, edit.mod) != edit.mod:
                        yield (
                            f"{edit.at}: {kind} '{key}': this replaces the '{path[1]}' hook that "
                            f"'{owners[path]}' gave it, so what that one does stops happening. To "
                            "add to it, put your hook in a rule; to replace it, first patch "
                            f"on = {{ {path[1]} = NONE }}"
                        )
                    owners[path] = edit.mod


def _idle_nones(registry: Registry) -> Iterator[str]:
    """A patch in a loop is in order if it takes something away from any definition."""
    idle: dict[tuple[str, Keys], str] = {}
    useful = set()
    for kind, key, draft in _drafts(registry):
        for number, edit in enumerate(draft.edits[1:], 1):
            for path, value in edit.fields.items():
                # Validation knows the fields of a definition itself.
                if value != NONE or (len(path) == 1 and kind != "tuning"):
                    continue
                *table, name = path
                earlier = (other for before in draft.edits[:number] for other in before.fields)
                names = {
                    o[len(table)] for o in earlier if o[len(table) :] and overlap(o, path[:-1])
                }
                if name in names:
                    useful.add((edit.at, path))
                elif (edit.at, path) not in idle:
                    idle[edit.at, path] = (
                        f"{edit.at}: {kind} '{key}': {'.'.join(path)} = NONE takes nothing away: "
                        f"{unknown('key', name, names)}"
                    )
    return (warning for place, warning in idle.items() if place not in useful)


def _still_needed(content: Content) -> Iterator[str]:
    mentions: dict[tuple[str, str], list[Mention]] = {}
    for kind, key, mention in orphans(content):
        mentions.setdefault((kind, key), []).append(mention)
    for (kind, key), found in mentions.items():
        # `item = "potion"` is surer to mean the item than a bare "potion" is.
        places = list(dict.fromkeys(m.at for m in sorted(found, key=lambda m: m.kind != kind)))
        shown = ", ".join(places[:_PLACES_SHOWN])
        if len(places) > _PLACES_SHOWN:
            shown += f" and {len(places) - _PLACES_SHOWN} more"
        yield (
            f"{content.registry.removed[kind][key].at}: {kind} '{key}' is removed, but scripts "
            f"name it at {shown}; they fail if they ask for it, so remove or patch their "
            "definitions too"
        )


class _WatchedLoader(Loader):
    def run_files(self, mod: Mod, server: Server | None = None) -> None:
        super().run_files(mod, server)
        self.sandbox.module("watching")["loaded"](mod.id)


def _writes_while_loading(content: Content) -> list[str]:
    """Loads the mods again, to see who writes to a table of another's or to a copy of content."""
    found: dict[str, str] = {}
    loader = _WatchedLoader(content.rules, content.mods, REPLAY_SLACK)
    loader.sandbox.offer("warn", lambda message, at: found.setdefault(at, f"{at}: {message}"), 2)
    watching = loader.sandbox.module("watching")
    watching["loading"]()
    loader.run()
    watching["finished"]()
    return list(found.values())
