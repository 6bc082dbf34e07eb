"""Scenario files, which set up one battle."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from shardfall.errors import InputError, unknown
from shardfall.game import Command
from shardfall.lua import saved
from shardfall.mods.content import Content
from shardfall.playing.start import written
from shardfall.support.names import BASE, find_typed, typed_id
from shardfall.support.schema import UNKNOWN_KEY, Invalid, Problem, Scope, converter, expected
from shardfall.support.text import BadText, as_id, decode, line_of, parse_toml
from systems.battle.setup import BattleSetup, UnitSetup
from systems.definitions import Definitions
from systems.fields import SLOTS
from systems.units import TILES

MAX_BYTES = 1 << 18
BOTS = ("smart", "monster", "wait", "random")
ANSWER = "="  # in an action, before the answer to its skill's or item's question
_YES_OR_NO_ROLLS = ("hit", "crit", "effect", "disrupt", "flee", "chance")
_NUMBER_ROLLS = ("duration", "tile", "tactic", "roll", "pick", "random", "talent")
_PLAIN_ACTIONS = ("attack", "defend", "move", "item", "wait", "flee")


@dataclass(frozen=True)
class Scenario:
    seed: str
    setup: BattleSetup
    actions: dict[str, list[Command]]  # by unit id; a command may still lack its target
    settings: dict[str, Any] = field(default_factory=dict)
    profile: dict[str, Any] = field(default_factory=dict)


class _Typed(Scope):
    def __init__(self, content: Definitions, mod: str) -> None:
        self._content, self._mod = content, mod

    def resolve(self, kind: str, name: str) -> str:
        return typed_id(self._content.by_kind[kind], kind, name, self._mod)

    def ids(self, kind: str) -> Iterable[str]:
        return self._content.by_kind[kind]


def read_scenario(path: Path, content: Content) -> Scenario:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"{path}: a scenario may be {MAX_BYTES >> 10} KB at most")
        return parse_scenario(decode(data, str(path)), str(path), content)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except BadText as error:
        raise InputError(str(error)) from None


def parse_scenario(text: str, name: str, content: Content, mod: str = BASE) -> Scenario:
    """Raises InputError."""
    try:
        return scenario_from(parse_toml(text, name), content, mod)
    except BadText as error:
        raise InputError(str(error)) from None
    except Invalid as invalid:
        lines = (f"{name}:{_line(text, problem)}: {problem}" for problem in invalid.problems[:50])
        raise InputError("\n".join(lines)) from None


def _line(text: str, problem: Problem) -> int:
    path, start = list(problem.path), 1
    if len(path) > 1 and isinstance(number := path[1], int):
        headers = re.finditer(rf"^\s*\[\[\s*{re.escape(str(path[0]))}\s*]]", text, re.MULTILINE)
        ends = [header.end() for header in headers]
        if number <= len(ends):
            path, start = path[2:], text.count("\n", 0, ends[number - 1]) + 1
    return line_of(text, [key for key in path if isinstance(key, str)], start)


def scenario_from(data: dict[str, Any], loaded: Content, mod: str = BASE) -> Scenario:
    """Raises Invalid. In a test of `mod`, an id without a prefix is that mod's first."""
    data, content = dict(data), loaded.definitions
    seed = data.pop("seed", 0)
    if type(seed) not in (int, str):
        raise Invalid(*expected("text or a whole number", seed).within("seed"))
    settings, profile = written(loaded, mod, data.pop("settings", {}), data.pop("profile", {}))
    try:
        setup: BattleSetup = converter(BattleSetup)(data, _Typed(content, mod))
    except Invalid as invalid:
        raise Invalid(*map(_with_all_keys, invalid.problems)) from None

    problems = list(_check_rolls(setup.rolls, loaded))
    problems += _encode_state(setup, loaded)
    cast = [("heroes", n, spec) for n, spec in enumerate(setup.heroes, 1)]
    cast += [("monsters", n, spec) for n, spec in enumerate(setup.monsters, 1)]
    for side, specs in (("heroes", setup.heroes), ("monsters", setup.monsters)):
        if not 1 <= len(specs) <= len(TILES):
            raise Invalid(
                Problem((side,), f"a side takes 1 to {len(TILES)} units, not {len(specs)}")
            )
        problems += _assign_tiles(side, specs)
    problems += _assign_ids(cast)

    actions: dict[str, list[Command]] = {}
    unit_ids = [spec.id for _, _, spec in cast]
    for side, number, spec in cast:
        found = list(_check_unit(spec, content))
        spec.bot = as_id(spec.bot) or ("smart" if side == "heroes" else "monster")
        if spec.bot not in BOTS:
            found.append(Problem(("bot",), unknown("bot", spec.bot, BOTS)))
        actions[spec.id] = []
        for position, text in enumerate(spec.actions, 1):
            try:
                actions[spec.id].append(parse_action(text, content, unit_ids, mod))
            except Invalid as invalid:
                found.append(Problem(("actions", position), str(invalid)))
        problems += [each._replace(path=(side, number, *each.path)) for each in found]
    if problems:
        raise Invalid(*problems)
    return Scenario(str(seed), setup, actions, settings, profile)


def _with_all_keys(problem: Problem) -> Problem:
    """Some are no part of the battle's set-up, so the converter does not know them."""
    if len(problem.path) == 1 and problem.code == UNKNOWN_KEY:
        keys = ["seed", "settings", "profile", *BattleSetup.__struct_encode_fields__]
        return Problem(problem.path, unknown("key", problem.path[0], keys))
    return problem


def _check_rolls(rolls: dict[str, list[bool | int]], content: Content) -> Iterator[Problem]:
    for purpose, values in rolls.items():
        known = (*_YES_OR_NO_ROLLS, *_NUMBER_ROLLS)
        message = None
        if purpose not in known and not _some_script_says(purpose, content):
            message = unknown("roll", purpose, known)
        elif not values:
            message = "give at least one value"
        elif purpose in _YES_OR_NO_ROLLS and any(type(value) is not bool for value in values):
            message = "expected true or false"
        elif purpose in _NUMBER_ROLLS and any(type(value) is bool for value in values):
            message = "expected a whole number"
        elif purpose == "tile" and not set(values) <= set(TILES):
            message = "expected 1 to 6"
        elif purpose == "duration" and min(values) < 1:
            message = "expected at least 1"
        if message:
            yield Problem(("rolls", purpose), message)


def _some_script_says(word: str, content: Content) -> bool:
    """Scripts name purposes of their own."""
    texts = (text for mod in content.mods for text in mod.files.values())
    return any(f'"{word}"' in text or f"'{word}'" in text for text in texts)


def _encode_state(setup: BattleSetup, content: Content) -> Iterator[Problem]:
    mods = [mod.id for mod in content.mods]
    tables, setup.state = setup.state, {}
    for mod, table in tables.items():
        try:
            if mod not in mods:
                raise Invalid(unknown("mod", mod, mods))
            if type(table) not in (dict, list):
                raise expected("a table", table)
            if text := saved.dump(table, "ctx.state"):
                setup.state[mod] = text
        except Invalid as invalid:
            yield Problem(("state", mod), str(invalid))


def _assign_tiles(side: str, specs: list[UnitSetup]) -> Iterator[Problem]:
    free = [tile for tile in TILES if all(spec.tile != tile for spec in specs)]
    for number, spec in enumerate(specs, 1):
        if not spec.tile:
            spec.tile = free.pop(0)
        elif any(other.tile == spec.tile for other in specs[: number - 1]):
            close = min(free, key=lambda tile: abs(tile - spec.tile))
            yield Problem((side, number, "tile"), f"tile {spec.tile} is taken; {close} is free")


def _assign_ids(cast: list[tuple[str, int, UnitSetup]]) -> Iterator[Problem]:
    taken: set[str] = set()
    for side, number, spec in cast:
        if not spec.id:
            continue
        spec.name = spec.name or spec.id
        if spec.id in taken:
            yield Problem((side, number, "id"), f"two units are called '{spec.id}'")
        elif spec.id[0] == "@" or "#" in spec.id or not spec.id.isprintable() or len(spec.id) > 60:
            message = "an id takes up to 60 printable characters, with no # and no leading @"
            yield Problem((side, number, "id"), message)
        taken.add(spec.id)
    for _, _, spec in cast:
        if not spec.id:
            stem = spec.hero_class or spec.monster
            names = (stem if n == 1 else f"{stem}_{n}" for n in range(1, len(cast) + 2))
            spec.id = next(name for name in names if name not in taken)
            spec.name = spec.name or ("" if spec.id == stem else spec.id)
            taken.add(spec.id)


def _check_unit(spec: UnitSetup, content: Definitions) -> Iterator[Problem]:
    if bool(spec.hero_class) == bool(spec.monster):
        yield Problem((), "give either 'class' or 'monster'")
    if spec.stats.get("max_hp") == 0:
        yield Problem(("stats", "max_hp"), "expected at least 1")
    for key, value in (("hp", spec.hp), ("mana", spec.mana)):
        most = spec.stats.get(f"max_{key}")
        if value is not None and most is not None and value > most:
            yield Problem((key,), f"expected at most the unit's max_{key} of {most}, got {value}")
    cap = content.tuning.battle.max_stage
    for stat, stage in spec.stages.items():
        if abs(stage) > cap:
            yield Problem(("stages", stat), f"expected {-cap} to {cap}, got {stage}")
    for key, value in spec.pools.items():
        if value > (most := content.pools[key].max):
            yield Problem(("pools", key), f"expected at most the pool's max of {most}, got {value}")
    slots = [slot for slot in SLOTS if getattr(spec, slot)]
    for item in map(content.items.__getitem__, spec.gear):
        if not item.slot:
            yield Problem(("gear",), f"'{item.id}' has no slot, so it cannot be worn")
        elif item.slot in slots:
            yield Problem(("gear",), f"there are two items for the slot '{item.slot}'")
        slots.append(item.slot or "")
    for slot in SLOTS:
        if (worn := getattr(spec, slot)) and content.items[worn].slot != slot:
            fitting = [other.id for other in content.items.values() if other.slot == slot]
            yield Problem((slot,), unknown(slot, worn, fitting))
    if spec.monster and (spec.trait or spec.talent):
        yield Problem(("trait" if spec.trait else "talent",), "only a unit with a class has one")
    if len(spec.crystals) > content.tuning.heroes.crystal_slots:
        yield Problem(("crystals",), f"a unit holds {content.tuning.heroes.crystal_slots} at most")


def parse_action(text: str, content: Definitions, unit_ids: list[str], mod: str = BASE) -> Command:
    """`"Flame Burst dummy"` as `("skill", "flame_burst", "dummy")`. Raises Invalid."""
    action, _, answer = text.partition(f" {ANSWER} ")
    if answer := answer.strip():
        asking = parse_action(action, content, unit_ids, mod)
        if asking[0] not in ("skill", "item"):
            return (*asking, ANSWER, *answer.split())  # a mod's command may have that word
        if not (content.skills if asking[0] == "skill" else content.items)[asking[1]].choices:
            raise Invalid(f"{asking[0]} '{asking[1]}' has no choices")
        return (*asking, ANSWER, answer)
    words = text.split()
    verb = as_id(words[0]) if words else ""
    if verb == "move":
        if len(words) != 2 or words[1] not in map(str, TILES):
            raise Invalid(f'write "move TILE" with a tile from 1 to 6, not "{text}"')
        return ("move", words[1])
    if verb in ("defend", "wait", "flee") and len(words) == 1:
        return (verb,)

    kind, words = ("item", words[1:]) if verb == "item" else ("skill", words)
    known = [*content.by_kind[kind], *(["attack"] if kind == "skill" else [])]
    # Names may have spaces, so take the longest run of words that names something.
    for split in range(min(len(words), 8), 0, -1):
        name = find_typed(known, " ".join(words[:split]), mod)
        if name is None:
            continue
        stem = ("attack",) if (kind, name) == ("skill", "attack") else (kind, name)
        return (*stem, _unit_id(" ".join(words[split:]), unit_ids)) if words[split:] else stem
    commands = content.by_kind["command"] if kind == "skill" else {}
    if words and (command := find_typed(commands, words[0], mod)):
        return (command, *words[1:])
    names_unit = len(words) > 1 and as_id(words[-1]) in map(as_id, unit_ids)
    attempt = as_id(" ".join(words[:-1] if names_unit else words))
    others = [*_PLAIN_ACTIONS, *commands] if kind == "skill" else []
    raise Invalid(unknown(kind, attempt, [*known, *others]))


def _unit_id(typed: str, unit_ids: list[str]) -> str:
    if typed in unit_ids or "#" in typed:  # a summon gets its id in play
        return typed
    fitting = [unit for unit in unit_ids if as_id(typed) in (as_id(unit), unit.partition(":")[2])]
    if len(fitting) != 1:
        raise Invalid(unknown("unit", typed, unit_ids))
    return fitting[0]
