"""Where scripts spell out an id. This reads their text and runs nothing, so it is a good guess."""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

import msgspec

from ecs.fields import Script
from ecs.rules import Rules
from shardfall.lua.api import Api
from shardfall.mods.content import Content
from shardfall.mods.manifest import Mod
from shardfall.mods.registry import Registry
from shardfall.support.names import find_id
from shardfall.tools.workshop import Workshop

_COMMENT_OR_TEXT = (
    r"(?s)--\[(=*)\[.*?\]\1\]|--[^\n]*|\[(=*)\[.*?\]\2\]"
    r"""|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
)
_TOKEN = r"""(?mx)
    \b(?P<definer>DEFINERS) [\s(]* "(?P<defined>[^"]*)" [\s,)(]* (?={)
  | \b(?:patch|remove) \s*\(\s* "(?P<kind>\w*)" \s*,\s* (?:"(?P<changed>[^"]*)"|[\w.]+)
  | ^[\w.]+ [ (]* "[^"]*"  # a mod's own way of defining
  | \bcontent \s*\(\s* "(?P<sought>\w+)" \s*,
  | [=~]=\s*"[^"]*" | "[^"]*"\s*[=~]=
  | (?<=[{,;]) \s* (?P<key>\w+) \s*=(?!=)
  | (?P<brace>[{}])
  | "(?P<text>[^"]*)"
"""


class Mention(NamedTuple):
    mod: str
    at: str
    text: str
    kind: str  # if the script says so, as in `item = "potion"`
    within: tuple[str, str] | None  # the kind and name of the definition or patch around it


class Orphan(NamedTuple):
    """A script's mention of what another mod has removed."""

    kind: str
    id: str
    mention: Mention


def scripts_of(mod: Mod) -> Iterator[tuple[str, str]]:
    """Each script's name in messages, and its code: line for line, but without comments, and with
    every text in double quotes and empty unless it could be an id."""
    for path, text in mod.files.items():
        if path.startswith("scripts/"):
            yield f"{mod.id}/{path}", re.sub(_COMMENT_OR_TEXT, _blanked, text)


def _blanked(found: re.Match[str]) -> str:
    source = found[0]
    if re.fullmatch(r"""["'][\w:]+["']""", source):
        return f'"{source[1:-1]}"'
    line_ends = re.sub(r"[^\n]+", "", source)
    return f" {line_ends}" if source.startswith("--") else f'""{line_ends}'


def line_at(code: str, position: int) -> int:
    return code.count("\n", 0, position) + 1


def orphans(content: Content) -> Iterator[Orphan]:
    registry, unasked = content.registry, content.rules.part(Workshop).taken_by_no_verb
    removals = {kind: removed for kind, removed in registry.removed.items() if removed}
    names = {key.rpartition(":")[2] for removed in removals.values() for key in removed}
    for mod in content.mods if removals else ():
        for file, code in scripts_of(mod):
            # A script that asks whether something is there can do without it.
            asked = re.findall(r'\b(?:if|not|and)\s+content\s*\(\s*"\w+"\s*,\s*"([\w:]+)"', code)
            for mention in _mentions(content.rules, mod.id, file, code, names):
                if mention.text in asked or _is_removed(mention, registry):
                    continue
                for kind, removed in removals.items():
                    key = find_id(removed, mention.text, mod.id)
                    stand_in = find_id(registry.drafts[kind], mention.text, mod.id)
                    fits = mention.kind == kind or not (mention.kind or kind in unasked)
                    if key and fits and not stand_in and removed[key].mod != mod.id:
                        yield Orphan(kind, key, mention)


def _is_removed(mention: Mention, registry: Registry) -> bool:
    """Whether it stands in a definition that is gone itself."""
    kind, name = mention.within or ("", "")
    return bool(find_id(registry.removed.get(kind, ()), name, mention.mod))


def _mentions(rules: Rules, mod: str, file: str, code: str, names: set[str]) -> Iterator[Mention]:
    """Leaves out comparisons, which cannot fail, and the fields that the loader checks."""
    within: tuple[str, str] | None = None
    field, key, depth = "", "", 0
    kind_of_definer = {definer: kind for kind, definer in rules.part(Api).definers.items()}
    kind_of_key = {**{kind: kind for kind in rules.kinds}, **rules.part(Workshop).id_keys}
    for token in re.finditer(_TOKEN.replace("DEFINERS", "|".join(kind_of_definer)), code):
        if token["definer"]:
            within, field, depth = (kind_of_definer[token["definer"]], token["defined"]), "", 0
        elif token["kind"] and token[0].startswith("patch"):
            within, field, depth = (token["kind"], token["changed"] or ""), "", 0
        elif token["brace"]:
            depth += 1 if token["brace"] == "{" else -1
            within = within if depth > 0 else None
        elif token["key"] and depth == 1:
            field = token["key"]
        text = token["text"] or ""
        if text.rpartition(":")[2] in names and not (
            within and _loader_checks(rules, within[0], field)
        ):
            at = f"{file}:{line_at(code, token.start())}"
            yield Mention(mod, at, text, kind=kind_of_key.get(key, ""), within=within)
        key = token["key"] or token["sought"] or ""


def _loader_checks(rules: Rules, kind: str, name: str) -> bool:
    """It does so with each of a kind's own fields that holds no function."""
    if kind not in rules.kinds:
        return True
    types = {field.encode_name: field.type for field in msgspec.structs.fields(rules.kinds[kind])}
    return name in types and Script not in (types[name], *get_args(types[name]))
