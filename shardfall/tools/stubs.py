"""Type stubs, which give modders completion in an editor."""

from ecs.hooks import roles
from ecs.rules import Rules
from shardfall.lua.api import hook_fields
from shardfall.tools import glossary
from shardfall.tools.outline import Member, Types, doc_of, members_of


def stubs(rules: Rules) -> str:
    """For the Lua Language Server."""
    types = Types(rules, ids=False)
    lines = ["---@meta", "-- Shardfall's API. `shardfall mod stubs` writes this file anew."]
    lines += _stub_class("Ctx", types.members("ctx"))
    for name, handle in types.api.handles.items():
        lines += _stub_class(handle.__name__, types.members(name), handle.reads_definition)
    lines += _stub_class("TestGame", types.bench())
    hooks = []
    for name, hook in rules.hooks.items():
        event = f"{name.title().replace('_', '')}Event"
        fields = [
            Member(key, types.of(f.annotation), f.doc) for key, f in hook_fields(hook).items()
        ]
        lines += _stub_class(event, fields)
        for role in roles([hook], hook.only_for):
            hooks.append(Member(f"{role}?", f"fun(ctx: Ctx, e: {event})", doc_of(hook)))
    lines += _stub_class("Hooks", hooks)

    for kind, struct in rules.kinds.items():
        fields = [
            f._replace(type="Hooks") if f.name == "on?" else f for f in types.fields(struct, kind)
        ]
        lines += _stub_class(
            struct.__name__, [*fields, Member("id?", "string", "")], open_ended=True
        )
        definer = Member(
            types.api.definers[kind],
            f"fun(fields: {struct.__name__})",
            types.words.kinds.get(kind, doc_of(struct)),
            {"id": "string"},
        )
        lines += _stub_function("", definer)
    for member in members_of(glossary.GLOBALS) + types.test_globals():
        lines += _stub_function("", member)
    for setup in types.workshop.bench_setups:
        types.of(setup)
    for name, table in types.met():
        fields = types.fields(table)
        if hasattr(table, "listed"):
            fields.append(Member("[integer]", "any", ""))
        lines += _stub_class(name, fields)
    return "\n".join([*lines, "", "---@type any", "NONE = nil", ""])


def _stub_class(name: str, members: list[Member], open_ended: bool = False) -> list[str]:
    lines = ["", f"---@class {name}"]
    lines += [
        f"---@field {m.name} {m.type} {m.doc}".rstrip() for m in members if m.parameters is None
    ]
    if open_ended:
        lines.append("---@field [string] any")
    if methods := [member for member in members if member.parameters is not None]:
        lines.append(f"local {name} = {{}}")
        lines += [line for method in methods for line in _stub_function(f"{name}:", method)]
    return lines


def _stub_function(prefix: str, member: Member) -> list[str]:
    parameters = member.parameters or {}
    names = ", ".join(name.removesuffix("?") for name in parameters)
    lines = ["", f"---{member.doc}"]
    lines += [f"---@param {name} {kind}" for name, kind in parameters.items()]
    if member.type:
        lines.append(f"---@return {member.type}")
    return [*lines, f"function {prefix}{member.name}({names}) end"]
