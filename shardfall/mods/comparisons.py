"""Comparisons that never hold, because the game hands out an id in another form than the script's.

This reads the scripts' text, and keeps quiet about values that seem to be the mod's own data.
"""

import re
from collections.abc import Iterator

from ecs.definitions import KINDS
from shardfall.mods.content import Content
from shardfall.mods.mentions import line_at, scripts_of
from shardfall.mods.order import needs
from shardfall.names import find_typed

# The fields and methods that give ids, or lists of them, and of which kinds.
_ID_FIELDS = {
    **{kind: [kind] for kind in ("skill", "item", "status", "type", "event", "job")},
    **{kind: [kind] for kind in ("monster", "class", "biome")},
    "id": list(KINDS),
    "by": list(KINDS),
    "wears": ["item"],
    "items": ["item"],
    "skills": ["skill"],
}
_VALUE = r'(?<![\w.:])[A-Za-z_]\w*+(?:[.:]\w++|\[[^][\n]*+\]|\([^()\n]*+\)|[ ]?"\w*+")*+'
_COMPARISONS = (
    rf'(?P<value>{_VALUE})\s*[=~]=\s*"(?P<text>[\w:]+)"(?!\s*\.\.)',
    rf'(?<!\.\.)(?<!\.\. )"(?P<text>[\w:]+)"\s*[=~]=\s*(?P<value>{_VALUE})',
)
_BINDING = r"""(?mx)
    (?:\blocal|^)[ ]* (?P<local>\w+) [ ]*=(?!=)[ ]* (?=(?P<value>.*))
  | \bfor[ ]+\w+[ ]*,[ ]* (?P<each>\w+) [ ]+in[ ]+i?pairs[ (]* (?=(?P<list>[^)\n]*))
  | \bfunction\b[ \w.:]* \( (?P<parameters>[^)]*) \)
"""
_OWN = "own data"


def idle_comparisons(content: Content) -> Iterator[str]:
    by_kind = content.definitions.by_kind
    for mod in content.mods:
        owners = {"", mod.id, *needs(mod)}
        known = {
            kind: {key for key in by_kind[kind] if key.rpartition(":")[0] in owners}
            for kind in KINDS
        }
        for file, code in scripts_of(mod):
            for found in (each for form in _COMPARISONS for each in re.finditer(form, code)):
                text = found["text"]
                meant = {kind: find_typed(known[kind], text, mod.id) for kind in KINDS}
                if all(key in (None, text) for key in meant.values()):
                    continue
                field = _source(found["value"], _variables(code[: found.start()]))
                kinds = [kind for kind in _ID_FIELDS.get(field, ()) if meant[kind]]
                if kinds and not any(text in known[kind] for kind in kinds):
                    yield (
                        f"{file}:{line_at(code, found.start('text'))}: {found['value']} is never "
                        f'"{text}": the game hands out "{meant[kinds[0]]}"; '
                        f'compare with ctx:id("{kinds[0]}", "{text}")'
                    )


def _variables(code: str) -> dict[str, str]:
    """The source of each variable's latest value, as far as this code goes."""
    variables: dict[str, str] = {}
    for found in re.finditer(_BINDING, code):
        if name := found["local"] or found["each"]:
            variables[name] = _source(found["value"] or found["list"] or "", variables)
        else:
            variables |= dict.fromkeys(re.findall(r"\w+", found["parameters"]), "")
    return variables


def _source(value: str, variables: dict[str, str]) -> str:
    """The field that a value is read from, `_OWN`, or "" if there is no telling."""
    names = re.findall(r"(?<![\w.:])\w+", value)
    if re.search(r"^{|\.state\b", value) or any(variables.get(name) == _OWN for name in names):
        return _OWN
    # A definition's fields beyond the game's own stay as the mod wrote them.
    if re.match(r"ctx\.(?:self|skill|item|event|status)\.(?!(?:id|type)\b)", value):
        return _OWN
    if not re.fullmatch(_VALUE, value := value.strip()):
        return ""
    path = re.sub(r'\[.*?\]|\(.*?\)| ?".*?"', "", value)
    if path == "ctx:id":
        return "id"
    return variables.get(path, "") if path.isidentifier() else re.split("[.:]", path)[-1]
