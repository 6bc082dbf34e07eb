"""Turns the registry's drafts into definitions, reporting every problem with its file and line."""

import re
from collections.abc import Collection, Iterable
from functools import cache, cached_property, partial
from typing import Any

import msgspec
from msgspec.structs import replace

from ecs.definitions import Definition, Definitions, Owner
from ecs.fields import Script, defaults_of
from ecs.hooks import ANY, roles
from ecs.rules import Part, Rules
from shardfall.declared import checks
from shardfall.declared.extension import Extension
from shardfall.declared.kinds import KindDef, OwnDef
from shardfall.errors import nearest, unknown
from shardfall.lua.api import Api, handle_name
from shardfall.lua.filters import conditions
from shardfall.mods.drafts import FILLED_IN, holds_function, is_data
from shardfall.mods.manifest import Mod
from shardfall.mods.registry import Addition, Draft, Edit, Registry, overlap
from shardfall.mods.wraps import Wrapper
from shardfall.support.schema import (
    UNKNOWN_ID,
    Invalid,
    Problem,
    Removed,
    Scope,
    fields_of,
)
from shardfall.support.text import line_of

_COMMON = ("name", "description", "tags")
_ONLY_DATA = "only numbers, text, booleans and tables can go here"
_A_HOOK = "a hook is a function, or a table { when = { ... }, run = function }"
_NO_LIST = "only a list can be appended to; use patch"

# Definitions by kind and id, each with the number of changes that its draft had by then.
Ready = dict[tuple[str, str], tuple[Definition, int]]


class _DraftScope(Scope):
    def __init__(self, validator: "Validator", mods: list[str]) -> None:
        self._validator, self._mods = validator, mods

    def resolve(self, kind: str, name: str) -> str:
        registry = self._validator.registry
        for mod in self._mods:
            if found := registry.names.find(registry.drafts[kind], name, mod):
                return found
            if gone := registry.names.find(registry.removed[kind], name, mod):
                raise Removed(registry.removal_of(kind, gone))
        raise Invalid(Problem((), unknown(kind, name, registry.drafts[kind]), UNKNOWN_ID))

    def ids(self, kind: str) -> Iterable[str]:
        return self._validator.registry.drafts[kind]

    def script(self, marked: str) -> Script:
        if marked not in self._validator.scripts:
            raise Invalid("only a Lua script can give a function")
        return self._validator.scripts[marked]


class Checks(Part):
    """What a game asks of its content, beyond the types of its fields."""

    def inconsistencies(self, definition: Definition, registry: Registry) -> Iterable[Problem]:
        return ()

    def likely_slips(self, definition: Definition, registry: Registry) -> Iterable[str]:
        return ()

    def lacking(self, registry: Registry) -> Iterable[str]:
        """What there is too little of."""
        return ()

    def unplayable(self, content: Any, registry: Registry) -> Iterable[str]:
        """Why content whose every definition is in order still leaves no game to play."""
        return ()


class Validator:
    def __init__(
        self,
        rules: Rules,
        mods: list[Mod],
        registry: Registry,
        scripts: dict[str, Script],
        incomplete: bool,
        ready: Ready | None = None,
    ) -> None:
        """If the registry is `incomplete`, an id that it lacks is not worth a complaint. It takes
        a `ready` definition as it is, unless a mod has changed it, or may have removed what it
        names."""
        self._ready = {} if any(registry.removed.values()) else ready or {}
        self.registry, self.scripts = registry, scripts
        self._rules, self._checks, self._incomplete = rules, rules.part(Checks), incomplete
        self._mods = {mod.id: mod for mod in mods}
        self._wrapper, self._roles = Wrapper(), cache(self._roles_of)
        self.problems: list[str] = []
        self.warnings: list[str] = []
        self.notices: list[str] = []  # warnings that a player should see too

    def ahead(self) -> Ready:
        """For the first mod alone, before its `final` functions. Nothing, if any is in doubt."""
        ready = {
            (kind, key): (definition, len(draft.changes))
            for kind in self._rules.kinds
            for key, draft in self.registry.drafts[kind].items()
            if not draft.wraps and (definition := self._definition(kind, key, draft))
        }
        return {} if self.problems or self.warnings else ready

    def run(self) -> tuple[Rules, Definitions] | None:
        """The rules with all that the mods have declared, and the content."""
        rules, drafts = self._rules, self.registry.drafts
        by_kind: dict[str, dict[str, Any]] = {
            kind: {key: self._definition(kind, key, draft) for key, draft in drafts[kind].items()}
            for kind in rules.kinds
        }
        for kind, declared in by_kind.get("kind", {}).items():
            own = drafts[kind].items() if declared else ()
            by_kind[kind] = {key: self._of_own_kind(declared, key, draft) for key, draft in own}
        groups = {
            field.name: self._tuning(field.name, draft, field.type)
            for field in msgspec.structs.fields(rules.tuning)
            if (draft := drafts["tuning"].get(field.name))
        }
        own_tuning = {
            key: self._own_tuning(key, draft)
            for key, draft in drafts["tuning"].items()
            if ":" in key
        }
        missing = [group for group in rules.tuning.__struct_fields__ if group not in groups]
        self.problems += [f"tuning '{group}' is missing" for group in missing]
        self.problems += self._checks.lacking(self.registry)
        if self.problems or self._incomplete:
            return None
        rules = Extension(
            rules,
            by_kind,
            self.registry.names,
            scripts=self._scripts,
            is_missed=self._is_missed,
            complain=partial(self._note, self.problems),
            warn=partial(self._note, self.notices),
        ).run()
        definitions = rules.definitions(by_kind, rules.tuning(**groups))
        definitions.own_tuning = own_tuning
        definitions.wrapped = self._wrapper.wrapped
        definitions.describers = self._wrapper.describers
        self.problems += self._checks.unplayable(definitions, self.registry)
        return None if self.problems else (rules, definitions)

    def _note(self, notes: list[str], definition: Definition, problem: Problem) -> None:
        kind, key = definition.category, definition.id
        at = locate(self._mods, self.registry.drafts[kind][key], problem.path)
        notes.append(f"{at}: {kind} '{key}': {problem}")

    def _is_missed(self, mod: str, system: str) -> bool:
        """Whether a system is another mod's that has been removed, or that need not be loaded."""
        owner = system.rpartition(":")[0]
        if owner in self._mods[mod].manifest.optional_depends and owner not in self._mods:
            return True
        return bool(self.registry.names.find(self.registry.removed["system"], system, mod))

    def _tuning(self, key: str, draft: Draft, struct: Any) -> Any:
        self._with_own_appends("tuning", key, draft, {}, fields_of(struct))
        return self._convert("tuning", key, draft, struct, draft.fields)

    def _own_tuning(self, key: str, draft: Draft) -> dict[str, Any]:
        """A patch must keep to the names and the types that the group was defined with."""
        defined: dict[str, Any] = {
            path[0]: {} if path[1:] else each for path, each in draft.edits[0].fields.items()
        }
        problems = list(checks.of_own_kind(KindDef(fields=defined), draft.fields))
        for name in {*defined, *draft.fields}:
            if name not in defined:
                problems.append(Problem((name,), unknown("field", name, defined)))
            elif name not in draft.fields:
                problems.append(Problem((name,), "a tuning value cannot be taken away"))
            elif holds_function(draft.fields[name]) or not is_data(draft.fields[name]):
                problems.append(Problem((name,), _ONLY_DATA))
        self._report("tuning", key, draft, sorted(problems))
        return self._with_own_appends("tuning", key, draft, draft.fields, ())

    def _with_own_appends(
        self, kind: str, key: str, draft: Draft, own: dict[str, Any], typed: Collection[str]
    ) -> dict[str, Any]:
        """For the fields that only scripts read. `_convert` has the `typed` ones."""
        for each in draft.appends:
            if each.path not in (*own, *typed):
                self._complain(kind, key, each, unknown("field", each.path, [*own, *typed]))
            elif each.path in own and type(own[each.path]) is not list and own[each.path] != {}:
                self._complain(kind, key, each, _NO_LIST)
            elif each.path in own and (holds_function(each.value) or not is_data(each.value)):
                self._complain(kind, key, each, _ONLY_DATA)
        return draft.with_appends(own)

    def _complain(self, kind: str, key: str, addition: Addition, message: object) -> None:
        self.problems.append(f"{addition.at}: {kind} '{key}': {addition.path}: {message}")

    def _without_describer(self, kind: str, key: str, draft: Draft) -> dict[str, Any]:
        """Its fields. A description that is a function is kept apart from them."""
        fields = dict(draft.fields)
        if self._is_function(fields.get("description")) and self._has_api_2(draft, "description"):
            self._wrapper.describers[kind, key] = self.scripts[fields.pop("description")]
        return fields

    def _has_api_2(self, draft: Draft, name: str) -> bool:
        """Of the mod that set this field last."""
        setter = next(iter(_setters(draft, name)), draft.edits[0].mod)
        return setter in self.registry.names.builds_on

    def _wrap(self, definition: Definition, draft: Draft) -> None:
        for each in draft.wraps:
            try:
                role_named = partial(self._role_named, definition, each.mod)
                self._wrapper.wrap(definition, each.path, self.scripts[each.value], role_named)
            except Invalid as invalid:
                self._complain(definition.category, definition.id, each, invalid)

    def _of_own_kind(self, kind: KindDef, key: str, draft: Draft) -> Definition | None:
        given = self._without_describer(kind.id, key, draft)
        functions = {name: each for name, each in given.items() if self._is_function(each)}
        known = [*kind.fields, *_COMMON]
        extra = {name: each for name, each in given.items() if name not in (*known, *functions)}
        for name, value in extra.items():
            self._check_extra(kind.id, key, draft, known, name, value)
        self._report(kind.id, key, draft, list(checks.of_own_kind(kind, given)))
        own = {name: given.get(name, default) for name, default in kind.fields.items()}
        for name in (
            name for name, value in own.items() if holds_function(value) or not is_data(value)
        ):
            self._check_extra(kind.id, key, draft, [], name, own[name])
        for name in functions:
            if not re.search(rf"[\"']{re.escape(str(name))}[\"']", self._source):
                at = locate(self._mods, draft, (name,))
                self.warnings.append(f"{at}: {kind.id} '{key}': no script calls '{name}'")
        common = {name: each for name, each in given.items() if name in _COMMON}
        definition: OwnDef | None = self._convert(kind.id, key, draft, OwnDef, common)
        if definition:
            definition.id, definition.category = key, kind.id
            definition.extra = self._with_own_appends(kind.id, key, draft, own | extra, ["tags"])
            definition.handlers = {name: self.scripts[each] for name, each in functions.items()}
            self._wrap(definition, draft)
        return definition

    def _is_function(self, value: Any) -> bool:
        return type(value) is str and value in self.scripts

    def _definition(self, kind: str, key: str, draft: Draft) -> Definition | None:
        struct = self._rules.kinds[kind]
        given = self._without_describer(kind, key, draft)
        ready, changes = self._ready.get((kind, key), (None, 0))
        if ready and changes == len(draft.changes):
            self._warn_of_likely_slips(ready, draft)
            return ready
        too_new = [name for name in struct.later if not self._has_api_2(draft, name)]
        known = [name for name in fields_of(struct) if name not in (*FILLED_IN, *too_new)]
        extra = {name: value for name, value in given.items() if name not in known}
        for name, value in extra.items():
            self._check_extra(kind, key, draft, known, name, value)
        patched = {path[0] for edit in draft.edits[1:] for path in edit.fields}
        for name in sorted(patched.difference(known, map(str, extra))):  # set to NONE, or misspelt
            self._check_extra(kind, key, draft, known, name, True)
        typed = {name: value for name, value in given.items() if name in known}
        filters = self._take_filters(kind, key, draft, typed)
        definition: Definition | None = self._convert(kind, key, draft, struct, typed)
        if definition:
            definition.id, definition.category = key, kind
            definition.extra = self._with_own_appends(kind, key, draft, extra, known)
            problems = self._resolve_hooks(definition, filters)
            self._wrap(definition, draft)
            problems += checks.inconsistencies(definition)
            problems += self._checks.inconsistencies(definition, self.registry)
            self._report(kind, key, draft, problems)
            self._warn_of_likely_slips(definition, draft)
        return definition

    def _take_filters(
        self, kind: str, key: str, draft: Draft, fields: dict[str, Any]
    ) -> dict[str, Any]:
        """Leaves only `run` of each hook that is a table, and returns the `when` of each."""
        hooks, filters = fields.get("on"), {}
        if type(hooks) is not dict:
            return {}
        fields["on"] = {name: each for name, each in hooks.items() if type(each) is not dict}
        for name in (name for name in hooks if name not in fields["on"]):
            if hooks[name].keys() == {"when", "run"}:
                filters[name], fields["on"][name] = hooks[name]["when"], hooks[name]["run"]
            else:
                self._report(kind, key, draft, [Problem(("on", name), _A_HOOK)])
        return filters

    def _resolve_hooks(self, definition: Definition, filters: dict[str, Any]) -> list[Problem]:
        """Puts the keys of its `on` table in full, and gives each script its filter."""
        if not (isinstance(definition, Owner) and definition.on):
            return []
        resolved, problems = {}, []
        for name, script in definition.on.items():
            try:
                role = self._role_named(definition, script.mod, name)
                resolved[role] = script
                if name in filters:
                    resolved[role] = self._filtered(script, role, filters[name])
            except Invalid as invalid:
                if not self.registry.remover("hook", name.removeprefix(ANY), script.mod):
                    problems += Invalid(*invalid.within(name)).within("on")
        definition.on = resolved
        return problems

    def _filtered(self, script: Script, role: str, when: Any) -> Script:
        """Raises Invalid."""
        hooks, scope = self._rules.hooks, _DraftScope(self, [script.mod])
        try:
            if not (hook := hooks.get(role) or hooks.get(role.removeprefix(ANY))):
                raise Invalid("a hook that a mod declares has no filters; test its event in Lua")
            return replace(script, when=conditions(self._rules.part(Api), hook, when, scope))
        except Invalid as invalid:
            raise Invalid(*invalid.within("when")) from None

    def _role_named(self, definition: Definition, mod: str, name: str) -> str:
        """Raises Invalid."""
        allowed, role = self._roles(definition.category), name
        if self.registry.drafts.get("hook"):
            find = self.registry.names.find
            hook = find(allowed, name.removeprefix(ANY), mod) if name.startswith(ANY) else None
            role = ANY + hook if hook else find(allowed, name, mod) or name
        if role not in allowed:
            raise Invalid(_unknown_hook(name, allowed))
        return role

    def _roles_of(self, kind: str) -> list[str]:
        own = [role for key in self.registry.drafts.get("hook", ()) for role in (key, ANY + key)]
        return roles(self._rules.hooks.values(), kind) + own

    def _warn_of_likely_slips(self, definition: Definition, draft: Draft) -> None:
        kind, (mod, _, short) = definition.category, definition.id.partition(":")
        chance = definition.extra.get("chance")
        slips = []
        if short in self.registry.drafts[kind]:
            slips.append(f"this hides '{short}' from '{mod}' and changes nothing; is patch meant?")
        if isinstance(chance, float) and 0 < chance < 1:
            slips.append(f"a chance is in percent, so {chance} is one time in {100 / chance:.0f}")
        slips += self._checks.likely_slips(definition, self.registry)
        self.warnings += [
            f"{draft.edits[0].at}: {kind} '{definition.id}': {slip}" for slip in slips
        ]

    def _convert(
        self, kind: str, key: str, draft: Draft, struct: Any, fields: dict[str, Any]
    ) -> Any:
        # Each field's ids are read as the mod that set it would mean them.
        known, values, problems = fields_of(struct), {}, []
        for name, value in fields.items():
            try:
                if name not in known:
                    raise Invalid(unknown("field", name, known))
                mods = _setters(draft, name)
                scope = _DraftScope(self, mods if type(value) is dict else mods[:1])
                values[known[name].attribute] = known[name].convert(value, scope)
            except Invalid as invalid:
                problems += invalid.within(name)
        for each in (each for each in draft.appends if each.path in known):
            field = known[each.path]
            try:
                old = values.get(field.attribute, defaults_of(struct).get(each.path))
                if type(old) is not list:
                    raise Invalid(_NO_LIST)
                new = field.convert(each.value, _DraftScope(self, [each.mod]))
                values[field.attribute] = old + new
            except Invalid as invalid:
                self._complain(kind, key, each, invalid)
        missing = [name for name, field in known.items() if field.required and name not in fields]
        self._report(kind, key, draft, problems)
        for name in missing:  # a patch may have taken it away
            at = locate(self._mods, draft, (name,), seek=False)
            self.problems.append(f"{at}: {kind} '{key}': '{name}' is missing")
        return None if problems or missing else struct(**values)

    def _check_extra(
        self, kind: str, key: str, draft: Draft, known: list[str], name: Any, value: Any
    ) -> None:
        """A field of a mod's own is fine if a script reads it. If none does, it may be a slip."""
        if not isinstance(name, str):
            message = 'a value here needs a name, as in name = "..."; is an = missing?'
        elif name in FILLED_IN:
            message = f"'{name}' is set by the game; choose another name"
        elif holds_function(value):
            message = unknown("function", name, known)
            if name.removeprefix(ANY) in self._rules.hooks:
                message = f"a hook goes inside on = {{ {name} = ... }}"
        elif not is_data(value):
            message = _ONLY_DATA
        elif name in self._names_read:
            return
        elif close := nearest(name, [*known, *self._own_names_read], cutoff=0.75):
            message = f"unknown field '{name}'; did you mean '{close}'?"
        else:
            at = locate(self._mods, draft, (name,))
            is_later = kind in self._rules.kinds and name in self._rules.kinds[kind].later
            hint = "; it is a part of API 2, so write api = 2 in mod.toml" if is_later else ""
            self.warnings.append(f"{at}: {kind} '{key}': no script reads the field '{name}'{hint}")
            return
        self._report(kind, key, draft, [Problem((name,), message)])

    def _scripts(self) -> dict[str, str]:
        return {
            f"{mod.id}/{path}": text
            for mod in self._mods.values()
            for path, text in mod.files.items()
            if path.endswith(".lua")
        }

    @cached_property
    def _source(self) -> str:
        return "".join(self._scripts().values())

    @cached_property
    def _names_read(self) -> set[str]:
        return set(re.findall(r"(?:\.|\[[\"'])(\w+)", self._source))

    @cached_property
    def _own_names_read(self) -> set[str]:
        handles = [kind for kind in self._rules.components.handled if kind.reads_definition]
        readers = "|".join(["self", *self._rules.own_kinds, *map(handle_name, handles)])
        return set(re.findall(rf"\b(?:{readers})\.(\w+)", self._source))

    def _report(self, kind: str, key: str, draft: Draft, problems: list[Problem]) -> None:
        for problem in problems:
            if self._incomplete and problem.code == UNKNOWN_ID:
                continue
            self.problems.append(
                f"{locate(self._mods, draft, problem.path)}: {kind} '{key}': {problem}"
            )


def locate(mods: dict[str, Mod], draft: Draft, path: tuple[Any, ...], seek: bool = True) -> str:
    """The last edit that touched the value at `path`; with `seek`, the value's own line."""
    keys = tuple(step for step in path if isinstance(step, str))

    def touches(edit: Edit) -> bool:
        return any(overlap(own, keys) for own in edit.fields)

    edit = next(filter(touches, reversed(draft.edits)), None) if keys else None
    file, _, line = (edit or draft.edits[0]).at.rpartition(":")
    mod, _, name = file.partition("/")
    text = mods[mod].files.get(name, "") if mod in mods else ""
    return f"{file}:{line_of(text, list(keys), int(line)) if seek else line}"


def _setters(draft: Draft, name: str) -> list[str]:
    """The mods that set a field, the latest first."""
    if len(draft.edits) == 1:
        return [draft.edits[0].mod]
    return [e.mod for e in reversed(draft.edits) if any(path[0] == name for path in e.fields)]


def _unknown_hook(name: str, allowed: list[str]) -> str:
    """`any_damaged` would load in place of `on_damaged`, and mean something else."""
    return unknown(
        "hook", name, [hook for hook in allowed if name[:3] == "any" or hook[:4] != "any_"]
    )
