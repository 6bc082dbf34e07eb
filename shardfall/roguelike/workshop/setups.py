"""The battles in which a mod asks `mod check` to try a definition, in place of random ones."""

import re
from typing import NamedTuple

from shardfall.errors import InputError, unknown
from shardfall.mods.content import Content
from shardfall.roguelike.scenario import Scenario, parse_scenario
from shardfall.support.names import resolve_id
from shardfall.support.schema import Invalid

FOLDER = "tests/setups"
KINDS = ("skill", "status", "item", "monster")


class Setup(NamedTuple):
    file: str
    scenario: Scenario


Setups = dict[tuple[str, str], list[Setup]]  # by kind and id


def read_setups(content: Content) -> tuple[Setups, list[str]]:
    """Those of every loaded mod, and the problems with them."""
    setups: Setups = {}
    problems = []
    for mod in content.mods:
        for path, text in mod.extras.items():
            if not (path.startswith(f"{FOLDER}/") and path.endswith(".toml")):
                continue
            file = f"{mod.id}/{path}"
            try:
                subject = _subject(content, mod.id, path)
                setup = Setup(file, parse_scenario(text, file, content, mod.id))
                setups.setdefault(subject, []).append(setup)
            except Invalid as invalid:
                problems.append(f"{file}: {invalid}")
            except InputError as error:
                problems.append(str(error))
    return setups, problems


def _subject(content: Content, mod: str, path: str) -> tuple[str, str]:
    found = re.fullmatch(rf"{FOLDER}/([^/]+)/([^/.]+)[^/]*", path)
    if not found:
        raise Invalid(f"name a set-up {FOLDER}/KIND/ID.toml, or KIND/ID.ANYTHING.toml")
    kind, name = found.groups()
    if kind not in KINDS:
        raise Invalid(unknown("kind of set-up", kind, KINDS))
    return kind, resolve_id(content.definitions.by_kind[kind], kind, name, mod)
