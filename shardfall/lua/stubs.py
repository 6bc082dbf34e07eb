"""Type stubs, which give modders completion in an editor."""

from ecs.definitions import KINDS
from shardfall.lua import api, glossary
from shardfall.lua.hook_table import HOOKS, STATUS_ONLY
from shardfall.lua.outline import Member, Types, members_of
from shardfall.mods.testbench import RunSetup


def stubs() -> str:
    """For the Lua Language Server."""
    types = Types(ids=False)
    lines = ["---@meta", "-- Shardfall's API. `shardfall mod stubs` writes this file anew."]
    for name in ("Ctx", "Unit", "Status", "Crystal"):
        lines += _stub_class(name, types.members(name.lower()), open_ended=name == "Status")
    lines += _stub_class("TestGame", types.bench())

    hooks = []
    for name, hook in HOOKS.items():
        event = f"{name.title().replace('_', '')}Event"
        fields = [Member(key, types.of(i.annotation), i.doc) for key, i in hook.fields.items()]
        lines += _stub_class(event, fields)
        names = [name, *[f"any_{name}"] * ("unit" in hook.fields and name not in STATUS_ONLY)]
        hooks += [Member(f"{each}?", f"fun(ctx: Ctx, e: {event})", hook.doc) for each in names]
    lines += _stub_class("Hooks", hooks)

    for kind, struct in KINDS.items():
        fields = [
            f._replace(type="Hooks") if f.name == "on?" else f for f in types.fields(struct, kind)
        ]
        lines += _stub_class(
            struct.__name__, [*fields, Member("id?", "string", "")], open_ended=True
        )
        definer = Member(
            api.DEFINERS[kind],
            f"fun(fields: {struct.__name__})",
            glossary.KINDS[kind],
            {"id": "string"},
        )
        lines += _stub_function("", definer)
    for member in members_of(glossary.GLOBALS | glossary.TEST_GLOBALS):
        lines += _stub_function("", member)
    types.of(RunSetup)
    for name, table in types.met():
        fields = types.fields(table)
        lines += _stub_class(
            name, [*fields, *[Member("[integer]", "any", "")] * hasattr(table, "listed")]
        )
    return "\n".join([*lines, "", "---@type any", "NONE = nil", ""])


def _stub_class(name: str, members: list[Member], open_ended: bool = False) -> list[str]:
    lines = ["", f"---@class {name}"]
    lines += [
        f"---@field {m.name} {m.type} {m.doc}".rstrip() for m in members if m.parameters is None
    ]
    lines += ["---@field [string] any"] * open_ended
    if methods := [member for member in members if member.parameters is not None]:
        lines.append(f"local {name} = {{}}")
        lines += [line for method in methods for line in _stub_function(f"{name}:", method)]
    return lines


def _stub_function(prefix: str, member: Member) -> list[str]:
    parameters = member.parameters or {}
    names = ", ".join(name.removesuffix("?") for name in parameters)
    return [
        "",
        f"---{member.doc}",
        *(f"---@param {name} {kind}" for name, kind in parameters.items()),
        *[f"---@return {member.type}"] * bool(member.type),
        f"function {prefix}{member.name}({names}) end",
    ]
