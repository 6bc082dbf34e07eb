"""From the command line's options to a batch's cells."""

from copy import deepcopy
from itertools import product
from math import prod
from typing import Any

import msgspec

from shardfall.errors import InputError, unknown
from shardfall.roguelike.lab.measuring import BattlePlan, RunPlan
from shardfall.roguelike.scenario import Scenario
from shardfall.sim.batch import Cell
from shardfall.support.names import typed_id
from shardfall.support.schema import Invalid
from shardfall.support.text import as_id
from systems.definitions import Definitions

MAX_CELLS = 2000
_AXES = ("class", "job", "level", "monster")
_LEVELS = "1,5,10,15,20,25,30,35,40"


def combinations(sweeps: tuple[str, ...], content: Definitions) -> list[dict[str, str]]:
    """Each sweep is `AXIS`, for all its values, or `AXIS=A,B,C`."""
    axes: dict[str, list[str]] = {}
    for sweep in sweeps:
        name, _, listed = sweep.partition("=")
        axis = {"hero": "class"}.get(as_id(name), as_id(name))
        if axis not in _AXES:
            raise InputError(f"--sweep: {unknown('axis', name, _AXES)}")
        try:
            axes[axis] = list(dict.fromkeys([*axes.get(axis, ()), *_values(axis, listed, content)]))
        except Invalid as invalid:
            raise InputError(f"--sweep {axis}: {invalid}") from None
    if prod(map(len, axes.values())) > MAX_CELLS:
        raise InputError(f"--sweep: a sweep may have {MAX_CELLS} combinations at most")
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _values(axis: str, listed: str, content: Definitions) -> list[str]:
    words = [word.strip() for word in listed.split(",") if word.strip()]
    if axis != "level":
        known = content.by_kind[axis]
        return [typed_id(known, axis, word) for word in words] or list(known)
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 5 and int(word)):
            raise Invalid(f"expected levels from 1 to 9999, such as 5,10,20; got '{word}'")
    return [str(int(word)) for word in words] or _LEVELS.split(",")


def battle_cell(labels: dict[str, str], scenarios: list[Scenario]) -> Cell:
    return Cell(labels, [BattlePlan(_varied(scenario, labels)) for scenario in scenarios])


def _varied(scenario: Scenario, labels: dict[str, str]) -> Scenario:
    """A class and a job go to the first hero, a monster to the first monster, a level to all."""
    setup = deepcopy(scenario.setup)
    hero, monster = setup.heroes[0], setup.monsters[0]
    if "class" in labels:
        hero.hero_class, hero.monster = labels["class"], ""
    if "job" in labels:
        hero.crystals = [labels["job"], *hero.crystals[1:]]
    if "monster" in labels:
        monster.monster, monster.hero_class = labels["monster"], ""
        monster.trait = monster.talent = ""
    for unit in setup.heroes + setup.monsters if "level" in labels else ():
        unit.level = int(labels["level"])
    return Scenario(scenario.seed, setup, scenario.actions)


def run_cell(labels: dict[str, str], plan: RunPlan, contents: int) -> Cell:
    if other := labels.keys() - {"class", "job"}:
        raise InputError(f"--sweep {other.pop()} needs a scenario; runs sweep over class and job")
    picks: dict[str, Any] = {"hero" if axis == "class" else axis: v for axis, v in labels.items()}
    return Cell(labels, [msgspec.structs.replace(plan, picks=plan.picks | picks)] * contents)
