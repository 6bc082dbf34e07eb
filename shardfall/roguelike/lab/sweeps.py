"""The roguelike's axes for a sweep, and the plans that they lead to."""

from copy import deepcopy
from dataclasses import replace
from functools import partial

import msgspec

from shardfall.errors import InputError
from shardfall.roguelike.lab.measuring import BattlePlan, RunPlan
from shardfall.roguelike.scenario import Scenario
from shardfall.sim.sweeps import Axes
from shardfall.support.names import typed_id
from shardfall.support.schema import Invalid
from systems.definitions import Definitions

_LEVELS = "1,5,10,15,20,25,30,35,40"


def axes(content: Definitions) -> Axes:
    own = {
        axis: (axis, partial(_values, content, axis))
        for axis in ("class", "job", "level", "monster")
    }
    return own | {"hero": own["class"]}


def _values(content: Definitions, axis: str, words: list[str]) -> list[str]:
    if axis != "level":
        known = content.by_kind[axis]
        return [typed_id(known, axis, word) for word in words] or list(known)
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 5 and int(word)):
            raise Invalid(f"expected levels from 1 to 9999, such as 5,10,20; got '{word}'")
    return [str(int(word)) for word in words] or _LEVELS.split(",")


def battle_plan(scenario: Scenario, labels: dict[str, str]) -> BattlePlan:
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
    if "level" in labels:
        for unit in setup.heroes + setup.monsters:
            unit.level = int(labels["level"])
    return BattlePlan(replace(scenario, setup=setup))


def run_plan(plan: RunPlan, labels: dict[str, str]) -> RunPlan:
    if other := labels.keys() - {"class", "job"}:
        raise InputError(
            f"--sweep {other.pop()} needs a scenario; runs sweep over class, job and settings"
        )
    picks = {"hero" if axis == "class" else axis: v for axis, v in labels.items()}
    return msgspec.structs.replace(plan, picks=plan.picks | picks)
