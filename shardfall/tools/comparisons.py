"""Comparisons that never hold, because the game hands out an id in another form than the script's.

This reads the scripts' text, and keeps quiet about values that seem to be the mod's own data.
"""

import re
from collections.abc import Iterator

from shardfall.mods.content import Content
from shardfall.mods.order import needs
from shardfall.support.names import find_typed
from shardfall.tools.mentions import line_at, scripts_of
from shardfall.tools.workshop import Workshop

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
    by_kind, id_fields = content.definitions.by_kind, content.rules.part(Workshop).id_fields
    for mod in content.mods:
        owners = {"", mod.id, *needs(mod)}
        known = {
            kind: {key for key in by_kind[kind] if key.rpartition(":")[0] in owners}
            for kind in by_kind
        }
        for file, code in scripts_of(mod):
            for found, source in _comparisons(code):
                text, possible_kinds = found["text"], id_fields.get(source, ())
                if any(text in known[kind] for kind in possible_kinds):
                    continue
                for kind in possible_kinds:
                    if meant := find_typed(known[kind], text, mod.id):
                        short = meant.removeprefix(f"{mod.id}:")
                        yield (
                            f"{file}:{line_at(code, found.start('text'))}: {found['value']} is "
                            f'never "{text}": the game hands out "{meant}"; '
                            f'compare with that, or with ctx:id("{kind}", "{short}")'
                        )
                        break


def _comparisons(code: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each comparison of a value with a text, and the field that the value is read from."""
    variables: dict[str, str] = {}  # the source of each one's latest value
    matches = (found for form in (_BINDING, *_COMPARISONS) for found in re.finditer(form, code))
    for found in sorted(matches, key=lambda found: found.start()):
        if "text" in found.groupdict():
            yield found, _source(found["value"], variables)
        elif name := found["local"] or found["each"]:
            variables[name] = _source(found["value"] or found["list"] or "", variables)
        else:
            variables |= dict.fromkeys(re.findall(r"\w+", found["parameters"]), "")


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
