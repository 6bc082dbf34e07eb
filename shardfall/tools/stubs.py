"""Type stubs, which give modders completion in an editor."""

from collections.abc import Iterable

from ecs.hooks import ANY, roles
from ecs.rules import Rules
from shardfall.declared.kinds import Filter
from shardfall.declared.panels import Bar, Grid, Span, Table
from shardfall.lua.api import hook_fields
from shardfall.support.text import one_line, printable
from shardfall.tools import glossary
from shardfall.tools.outline import Member, Types, class_name, doc_of, members_of
from shardfall.tools.own_names import OwnNames, fields_of

# The types of the declarations' fields, where an editor can know more than that it is a function.
_WORDS = "fun(ctx: Ctx, ...: string)"
_EXACT = {
    "on?": "Hooks",
    "description?": "string|fun(ctx: Ctx): any",
    "component.badge?": "fun(ctx: Ctx, e: Entity): any",
    "system.phase": "PhaseName",
    "system.each?": "fun(ctx: Ctx, e: Entity)",
    "system.before?": "SystemId[]|SystemId",
    "system.after?": "SystemId[]|SystemId",
    "command.prompt": "PromptName[]|PromptName",
    "command.run": _WORDS,
    "command.refuse?": f"{_WORDS}: any",
    "command.label?": f"string|{_WORDS}: any",
    "command.detail?": f"string|{_WORDS}: any",
    "panel.prompt?": "PromptName[]|PromptName",
    "panel.draw": "fun(ctx: Ctx): PanelPart[]?",
    "skill.choices?": "string[]|fun(ctx: Ctx): string[]",
    "item.choices?": "string[]|fun(ctx: Ctx): string[]",
    "setting.refuse?": "fun(ctx: Ctx, value: any): any",
    "bot.choose": "fun(ctx: Ctx, legal: string[][]): string[]|string",
}


def stubs(rules: Rules, own: OwnNames | None = None) -> str:
    """For the Lua Language Server. `rules` are without what mods have declared."""
    types = Types(rules, ids=False)
    lines = ["---@meta", "-- Shardfall's API. `shardfall mod stubs` writes this file anew."]
    lines += _aliases(rules, own)
    lines += _stub_class("Definition", [], open_ended=True)
    lines += _stub_class("Ctx", types.members("ctx"), overloads=_overloads_of_ctx(own))
    lines += _entities(own)
    for name, handle in types.api.handles.items():
        lines += _stub_class(
            handle.__name__, types.members(name), handle.reads_definition, "Entity"
        )
    lines += _stub_class("TestGame", types.bench())
    lines += _hooks(rules, types, own)
    lines += _kinds(rules, types, own)
    for member in members_of(glossary.GLOBALS) + types.test_globals():
        parameters = {
            name: "KindName" if name == "kind" else each
            for name, each in (member.parameters or {}).items()
        }
        # A script seldom looks for a definition that is not there, so it needs no check for nil.
        member = member._replace(parameters=parameters, type=member.type.replace("table?", "table"))
        lines += _stub_function("", member, _overloads_by_kind(member, own))
    for table in (*types.workshop.bench_setups, Span, Bar, Table, Grid):
        types.of(table)
    for name, table in types.met():
        fields = types.fields(table)
        if hasattr(table, "listed"):
            fields.append(Member("[integer]", "ComponentId" if table is Filter else "any", ""))
        lines += _stub_class(name, fields)
    return "\n".join([*lines, "", "---@type any", "NONE = nil", ""])


def _aliases(rules: Rules, own: OwnNames | None) -> list[str]:
    """Any text will do for an id, since a mod may have gained one since its stubs were written.
    So will the definition itself."""
    ids = {class_name(kind, "Id"): list(own.of(kind)) if own else [] for kind in rules.kinds}
    if own:
        ids |= {class_name(key, "Id"): list(own.of(key)) for key in own.kinds().values()}
    ids["KindName"] = list(own.kinds() if own else rules.kinds)
    ids["PhaseName"], ids["PromptName"] = (own.phases(), own.prompts()) if own else ([], [])
    aliases = {alias: _one_of(names) for alias, names in ids.items()}
    aliases |= {alias: f"{aliases[alias]}|Definition" for alias in aliases if alias.endswith("Id")}
    aliases["PanelPart"] = "string|number|Span|Bar|Table|Grid|table"
    return ["", *(f"---@alias {alias} {meaning}" for alias, meaning in aliases.items())]


def _one_of(names: list[str]) -> str:
    return "|".join([*(f'"{name}"' for name in names), "string"])


def _key(name: str) -> str:
    return f'["{name}"]' if ":" in name else name


def _entities(own: OwnNames | None) -> list[str]:
    lines: list[str] = []
    entity, world, given = list[Member](), list[Member](), list[Member]()
    for name, component in own.of("component").items() if own else ():
        held, initial = class_name(component.id, "Component"), class_name(component.id, "Fields")
        lines += _stub_class(held, list(fields_of(component)))
        lines += _stub_class(initial, list(fields_of(component, "?")))
        spellings = [name, component.id]
        for key in map(_key, dict.fromkeys(spellings)):
            (world if component.world else entity).append(Member(key, held, component.description))
            if not component.world:
                given.append(Member(key, f"{initial}?", component.description))
    common = [Member(name, *entry) for name, entry in glossary.ENTITY_FIELDS.items()]
    lines += _stub_class("Entity", common + entity, open_ended=own is None)
    lines += _stub_class("World", world, open_ended=own is None)
    return lines + _stub_class("Components", given)


def _hooks(rules: Rules, types: Types, own: OwnNames | None) -> list[str]:
    lines, hooks = [], []
    for name, hook in rules.hooks.items():
        event = class_name(name, "Event")
        fields = [
            Member(key, types.of(f.annotation), f.doc) for key, f in hook_fields(hook).items()
        ]
        lines += _stub_class(event, fields)
        run = f"fun(ctx: Ctx, e: {event})"
        for role in roles([hook], hook.only_for):
            hooks.append(Member(f"{role}?", f"({run})|{{ when: table, run: {run} }}", doc_of(hook)))
    for name, declared in own.of("hook").items() if own else ():
        event, subject = class_name(declared.id, "Event"), Member("subject", "Entity", "")
        lines += _stub_class(event, [*fields_of(declared), subject])
        lines += _stub_class(f"{event}Fields", list(fields_of(declared, "?")))
        listener = f"(fun(ctx: Ctx, e: {event}))?"
        hooks += [Member(_key(role), listener, declared.description) for role in (name, ANY + name)]
    return lines + _stub_class("Hooks", hooks)


def _kinds(rules: Rules, types: Types, own: OwnNames | None) -> list[str]:
    lines, definers = [], {}
    for name, declared in own.of("kind").items() if own else ():
        table = class_name(declared.id, "Def")
        fields = [Member(key, "string", "") for key in ("id?", "name?", "description?")]
        fields = [each for each in fields if each.name[:-1] not in declared.fields]
        always = [each._replace(name=each.name[:-1]) for each in fields]
        data = class_name(declared.id, "Data")
        lines += _stub_class(data, [*always, *fields_of(declared)], open_ended=True)
        fields += fields_of(declared, "?")
        if own:
            functions = own.functions_of(declared.id)
            fields += [Member(f"{key}?", "fun(ctx: Ctx, ...: any): any", "") for key in functions]
        lines += _stub_class(table, fields, open_ended=True)
        definers[name] = f"fun(id: string): fun(fields: {table})"
    for kind, struct in rules.kinds.items():
        fields = [
            f._replace(type=_EXACT.get(f"{kind}.{f.name}") or _EXACT.get(f.name, f.type))
            for f in types.fields(struct, kind)
        ]
        table, doc = struct.__name__, types.words.kinds.get(kind, doc_of(struct))
        lines += _stub_class(table, [*fields, Member("id?", "string", "")], True, "Definition")
        definer = Member(types.api.definers[kind], f"fun(fields: {table})", doc, {"id": "string"})
        overloads = []
        if kind == "game":
            definer = definer._replace(type="", parameters={"fields": table})
        elif kind == "kind":
            definer = definer._replace(type=f"{definer.type}: fun(id: string): fun(fields: table)")
            overloads = [f'fun(id: "{n}"): fun(fields: {table}): {d}' for n, d in definers.items()]
        lines += _stub_function("", definer, overloads)
    of_definer = [f'fun(kind: "{name}"): {definer}' for name, definer in definers.items()]
    for member in members_of(glossary.LATER_GLOBALS):
        overloads = of_definer if member.name == "definer" else _overloads_by_kind(member, own)
        lines += _stub_function("", member, overloads)
    return lines


def _overloads_of_ctx(own: OwnNames | None) -> dict[str, list[str]]:
    if own is None:
        return {}
    overloads: dict[str, list[str]] = {"add": [], "fire": [], "call": []}
    for name, each in own.of("component").items():
        rest = f'component: "{name}", fields?: {class_name(each.id, "Fields")}'
        overloads["add"].append(f"fun(self: Ctx, entity: Entity, {rest})")
    for name, each in own.of("hook").items():
        event = class_name(each.id, "Event")
        rest = f"fields?: {event}Fields, subject?: Entity"
        overloads["fire"].append(f'fun(self: Ctx, hook: "{name}", {rest}): {event}')
    for name, each in own.of("kind").items():
        rest = f"id: {class_name(each.id, 'Id')}, name: {_one_of(own.functions_of(each.id))}"
        overloads["call"].append(f'fun(self: Ctx, kind: "{name}", {rest}, ...: any): any')
    return overloads


def _overloads_by_kind(member: Member, own: OwnNames | None) -> list[str]:
    """For a global that takes a kind and then an id of it."""
    parameters = member.parameters or {}
    if own is None or list(parameters)[:2] != ["kind", "id"]:
        return []
    rest = "".join(f", {name}: {each}" for name, each in list(parameters.items())[2:])
    overloads = []
    for name, key in own.kinds().items():
        result = class_name(key, "Data") if member.type and ":" in key else member.type
        head = f'fun(kind: "{name}", id: {class_name(key, "Id")}{rest})'
        overloads.append(f"{head}: {result}" if result else head)
    tuning = f'fun(kind: "tuning", id: string{rest})'
    return [*overloads, f"{tuning}: table" if member.type else tuning]


def _stub_class(
    name: str,
    members: list[Member],
    open_ended: bool = False,
    parent: str = "",
    overloads: dict[str, list[str]] | None = None,
) -> list[str]:
    lines = ["", f"---@class {name}: {parent}" if parent else f"---@class {name}"]
    lines += [
        f"---@field {m.name} {m.type} {_in_a_comment(m.doc)}".rstrip()
        for m in members
        if m.parameters is None
    ]
    if open_ended:
        lines.append("---@field [string] any")
    if methods := [member for member in members if member.parameters is not None]:
        lines.append(f"local {name} = {{}}")
        for method in methods:
            lines += _stub_function(f"{name}:", method, (overloads or {}).get(method.name, ()))
    return lines


def _in_a_comment(text: str) -> str:
    return printable(one_line(text))


def _stub_function(prefix: str, member: Member, overloads: Iterable[str] = ()) -> list[str]:
    parameters = member.parameters or {}
    names = ", ".join(name.removesuffix("?") for name in parameters)
    lines = ["", f"---{member.doc}"]
    lines += [f"---@param {name} {kind}" for name, kind in parameters.items()]
    if member.type:
        lines.append(f"---@return {member.type}")
    lines += [f"---@overload {overload}" for overload in overloads]
    return [*lines, f"function {prefix}{member.name}({names}) end"]
