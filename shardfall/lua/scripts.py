"""A set of content's Lua runtime, and what scripts can read of that content."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import astuple

from ecs.definitions import Definitions
from ecs.fields import Script
from ecs.rules import Rules
from shardfall.errors import nearest, unknown
from shardfall.lua import declarations, saved
from shardfall.lua.api import Api
from shardfall.lua.limits import SCALE_FOR_COMPONENTS
from shardfall.lua.mirror import SERVICES, Mirror
from shardfall.lua.probe import Probe
from shardfall.lua.sandbox import Sandbox
from shardfall.support.names import BASE, Names
from shardfall.support.schema import fields_of, plain

# Takes a likely slip's place, its message, and a code if tools need to tell it from others.
Warn = Callable[[str, str, str | None], None]


class Scripts:
    """One runtime serves every game on the same content: a new one for each battle is slow."""

    def __init__(
        self,
        rules: Rules,
        definitions: Definitions,
        sandbox: Sandbox,
        rebuild: Callable[[], Sandbox],
        remover: Callable[[str, str, str], str | None],
        names: Names,
        probe: Probe | None = None,
    ) -> None:
        """`remover(kind, name, mod)` says who removed what a mod means by a name, if anyone did."""
        self.definitions, self.remover, self.names = definitions, remover, names
        self.open_mods = frozenset(names.builds_on)  # those with API 2
        # The base game alone has no use for entities in Lua, and is quicker without.
        self.with_entities = bool(self.open_mods - {BASE})
        self.mirror: Mirror | None = None  # of the game whose script is running
        self.rules, self.api = rules, rules.part(Api)
        self.requests = self.api.requests
        self._rebuild, self._probe = rebuild, probe
        self.on_print: Callable[[str, str], None] | None = None  # takes the place and the text
        self.on_slip: Warn | None = None
        self._use(sandbox)

    def _use(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        sandbox.offer("definition", self.view, 2)
        sandbox.offer("fields", self._field_names, 1)
        sandbox.offer("missing_field", self._missing_field)
        sandbox.offer("kind_named", self._kind_named, 2)
        sandbox.offer("find", lambda kind, name, mod: self.names.find(self._ids(kind), name, mod))
        sandbox.offer("all", lambda kind: list(self._ids(kind)), 1)
        sandbox.offer("warn", lambda message, at, code: self.warn(message, at, code))
        if self.open_mods:
            self._open(sandbox)
        if self.on_slip:
            self.watch_slips(self.on_slip)
        if self._probe:
            self._probe.attach(sandbox)

    def _open(self, sandbox: Sandbox) -> None:
        for module in declarations.MODULES:
            sandbox.module(module)
        declared = declarations.for_lua(self.rules, self.definitions, self.names)
        sandbox.direct("schemas", "declare", declared)
        wrapped = list(map(declarations.wraps_for_lua, self.definitions.wrapped))
        sandbox.direct("layers", "link", wrapped)
        sandbox.enlarge(SCALE_FOR_COMPONENTS if declared["components"] else 1)
        sandbox.offer("decode", lambda text: saved.load(text) if saved.is_table(text) else None, 1)
        for name, arguments in SERVICES.items():
            sandbox.offer(name, partial(self._ask_mirror, name), arguments)

    def _ask_mirror(self, name: str, *arguments: Any) -> Any:
        return getattr(self.mirror, name)(*arguments)

    def begin(self, slack: int = 1) -> None:
        """Call before each command, menu or preview."""
        if self.sandbox.broken:
            self._use(self._rebuild())
        self.sandbox.renew(slack)

    def forget(self, everything: bool) -> None:
        """Empties the runtime's caches, or has it made anew. No game can tell."""
        self.sandbox.broken |= everything
        if not self.sandbox.broken:
            self.sandbox.module("limits")["empty_caches"]()

    def watch_slips(self, warn: Warn | None) -> None:
        """Has `warn` hear of what works, but hardly as its author means. It changes no game."""
        self.on_slip = warn
        self.sandbox.module("event_slips")
        self.sandbox.module("watching")["slips"](warn is not None)

    def warn(self, message: str, at: str | None = None, code: str | None = None) -> None:
        if self.on_slip:
            self.on_slip(at or self.sandbox.where(), message, code)

    def watch_lines(self, path: str | None) -> Any:
        """Line coverage of what a game can reach, which `final` and `migrate` functions are not.
        For the files whose paths start with `path`, it returns a live table: has each `file:line`
        run? Until it is called with None, limits count lines for steps."""
        kinds = self.definitions.by_kind.values()
        fields = [value for kind in kinds for each in kind.values() for value in astuple(each)]
        tables = (table for table in fields if isinstance(table, dict))
        fields += [script for table in tables for key, script in table.items() if key != "migrate"]
        fields += self.definitions.describers.values()
        fields += [layer for script in self.definitions.wrapped for layer in script.layers]
        roots = [script.number for script in fields if isinstance(script, Script)]
        numbers = self.sandbox.to_lua(roots) if path else None
        return self.sandbox.module("watching")["lines"](numbers, path)

    def view(self, kind: str, definition_id: str) -> dict[str, Any]:
        """A definition as scripts read it."""
        if kind == "tuning" and definition_id in self.definitions.own_tuning:
            return self.definitions.own_tuning[definition_id]
        if kind == "tuning":
            # A switch that is off is left out, since old run files' scripts never saw it.
            values = plain(getattr(self.definitions.tuning, definition_id))
            return {name: value for name, value in values.items() if value is not False}
        data: dict[str, Any] = plain(self.definitions.by_kind[kind][definition_id])
        for hidden in ("on", "handlers", "category"):
            data.pop(hidden, None)
        return {**data.pop("extra"), **data}

    def _ids(self, kind: str) -> dict[str, Any]:
        if kind == "tuning":
            return (
                dict.fromkeys(self.definitions.tuning.__struct_fields__)
                | self.definitions.own_tuning
            )
        return self.definitions.by_kind[kind]

    def _field_names(self, kind: str) -> dict[str, bool]:
        """What a script may read of this kind without it being taken for a slip of the pen."""
        if kind == "tuning":
            return {}
        names = list(fields_of(self.rules.kinds[kind]))
        names += [name for each in self.definitions.by_kind[kind].values() for name in each.extra]
        return dict.fromkeys(names, True)

    def _missing_field(self, kind: str, definition_id: str, name: str) -> str | None:
        """A field that no definition has is nil, unless it looks like one that this one has."""
        struct = self.rules.kinds.get(kind)
        own = [*self.view(kind, definition_id), *(fields_of(struct) if struct else ())]
        group = getattr(self.definitions.tuning, definition_id, None) if kind == "tuning" else None
        if group and name in group.__struct_fields__:
            return None
        if kind == "tuning" or nearest(name, own, cutoff=0.75):
            return unknown(f"{kind} field", name, own)
        return None

    def _kind_named(self, name: str, mod: str) -> dict[str, str]:
        kinds = [*self.rules.kinds, "tuning"]
        kind = self.names.find(kinds, name, mod)
        return {"kind": kind} if kind else {"complaint": unknown("kind of content", name, kinds)}

    def print(self, text: str, in_trial: bool) -> None:
        self.sandbox.charge(len(text))
        if self.on_print and not in_trial:
            self.on_print(self.sandbox.where(), text.expandtabs(4))
