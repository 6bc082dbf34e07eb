"""What scripts can read: the fields of ctx and of handles."""

from typing import Literal

from ecs.components import STAGED_STATS, Crystal, Hero, Map, Status, Unit
from ecs.definitions import KINDS
from ecs.fields import Rank, SkillId, Slot, StatusId
from shardfall.errors import unknown
from shardfall.lua.api import field, method, verb
from shardfall.lua.session import absent_unit
from shardfall.names import resolve_id
from shardfall.schema import Invalid
from systems import statuses, units
from systems.battle import actions, grid
from systems.behaviour import Call
from systems.run import growth


@verb("look")
def unit(call: Call, id: str) -> Unit:
    """The unit with this id. One that has left the game is simply not `alive`."""
    engine = call.engine
    if id in engine.world and id not in engine.units:
        raise Invalid(f"'{id}' is not a unit's id")
    return engine.units.get(id) or absent_unit(id)


@verb("look")
def id_(call: Call, kind: str, name: str) -> str:
    """An id in full, with its mod's prefix, for comparing with the ids that the game hands out."""
    if kind not in KINDS:
        raise Invalid(unknown("kind of content", kind, KINDS))
    return resolve_id(call.engine.content.by_kind[kind], kind, name, call.script.mod)


@field("ctx")
def ctx_targets(call: Call) -> list[Unit]:
    """Every target of the running skill or item."""
    return list(call.targets)


@field("ctx")
def ctx_in_battle(call: Call) -> bool:
    """Whether a battle is on."""
    return call.engine.battle is not None


@field("ctx")
def ctx_round(call: Call) -> int:
    """The battle's round, from 1; 0 before the first and outside battle."""
    return call.engine.battle.round if call.engine.battle else 0


@field("ctx")
def ctx_party(call: Call) -> list[Unit]:
    """The heroes, fallen ones too, the leader first."""
    return units.party(call.engine)


@field("ctx")
def ctx_leader(call: Call) -> Unit | None:
    """The hero whose run this is."""
    return next(iter(units.party(call.engine)), None)


@field("ctx")
def ctx_gold(call: Call) -> int:
    """The party's gold."""
    return call.engine.party.gold


@field("ctx")
def ctx_items(call: Call) -> list[str]:
    """The id of each kind of identified item in the party's bag."""
    return sorted(call.engine.party.inventory)


@field("ctx")
def ctx_biome(call: Call) -> str | None:
    """The id of the biome that the party is in."""
    return call.engine.party.biome or None


@field("ctx")
def ctx_level(call: Call) -> int:
    """The level of the monsters about, which is the measure of a run's progress."""
    return growth.danger(call.engine)


@field("ctx")
def ctx_events(call: Call) -> int:
    """How many events lie behind the party."""
    return call.engine.run.events if call.engine.in_run else 0


@field("ctx")
def ctx_section(call: Call) -> int:
    """The section of the map, from 1."""
    return call.engine.world.one(Map).section if call.engine.in_run else 0


@field("ctx")
def ctx_minutes(call: Call) -> int:
    """The game clock."""
    return call.engine.run.minutes if call.engine.in_run else 0


@field("ctx")
def ctx_quest_complete(call: Call) -> bool:
    """Whether the main quest is done."""
    return call.engine.in_run and call.engine.run.completed_at is not None


@field("unit")
def unit_id(call: Call, unit: Unit) -> str:
    """Never used again for another unit."""
    return unit.id


@field("unit")
def unit_name(call: Call, unit: Unit) -> str:
    """As the player sees it."""
    return unit.name


@field("unit")
def unit_side(call: Call, unit: Unit) -> str:
    """`"heroes"` or `"monsters"`."""
    return unit.side


@field("unit")
def unit_alive(call: Call, unit: Unit) -> bool:
    """False once it has fallen or left."""
    return unit.hp > 0


@field("unit")
def unit_hp(call: Call, unit: Unit) -> int:
    """Its HP now."""
    return unit.hp


@field("unit", hooked=True)
def unit_max_hp(call: Call, unit: Unit) -> int:
    """Its maximum HP."""
    return units.stat(call.engine, unit, "max_hp")


@field("unit")
def unit_mana(call: Call, unit: Unit) -> int:
    """Its mana now."""
    return unit.mana


@field("unit", hooked=True)
def unit_max_mana(call: Call, unit: Unit) -> int:
    """Its maximum mana."""
    return units.stat(call.engine, unit, "max_mana")


@field("unit", hooked=True)
def unit_atk(call: Call, unit: Unit) -> int:
    """ATK before stages."""
    return units.stat(call.engine, unit, "atk")


@field("unit", hooked=True)
def unit_def_(call: Call, unit: Unit) -> int:
    """DEF before stages."""
    return units.stat(call.engine, unit, "def")


@field("unit", hooked=True)
def unit_speed(call: Call, unit: Unit) -> int:
    """Speed before stages."""
    return units.stat(call.engine, unit, "speed")


@field("unit")
def unit_stages(call: Call, unit: Unit) -> dict[str, int]:
    """Its stages of `atk`, `def` and `speed`."""
    return {name: unit.stages.get(name, 0) for name in STAGED_STATS}


@field("unit")
def unit_level(call: Call, unit: Unit) -> int:
    """Its level."""
    return unit.level


@field("unit")
def unit_type(call: Call, unit: Unit) -> str | None:
    """Its defensive type."""
    return unit.type or None


@field("unit")
def unit_tile(call: Call, unit: Unit) -> int:
    """1 to 3 in front, 4 to 6 behind; 0 once it has left."""
    return unit.tile


@field("unit")
def unit_row(call: Call, unit: Unit) -> Literal["front", "back"]:
    """`"front"` or `"back"`."""
    return "front" if unit.tile in grid.FRONT_ROW else "back"


@field("unit")
def unit_column(call: Call, unit: Unit) -> int:
    """1 to 3, from the left."""
    return grid.column(unit.tile) + 1


@field("unit")
def unit_guarding(call: Call, unit: Unit) -> bool:
    """Whether it is defending."""
    return unit.guarding


@field("unit")
def unit_reach(call: Call, unit: Unit) -> str:
    """Of its basic attack: `"melee"` or `"ranged"`."""
    return actions.weapon(call.engine, unit)[1]


@field("unit")
def unit_class_(call: Call, unit: Unit) -> str | None:
    """A hero's class."""
    hero = call.engine.world.all(Hero).get(unit.id)
    return hero.hero_class if hero else None


@field("unit")
def unit_monster(call: Call, unit: Unit) -> str | None:
    """Which monster it is."""
    return unit.monster or None


@field("unit")
def unit_rank(call: Call, unit: Unit) -> Rank | None:
    """A monster's rank: `"normal"`, `"semi_boss"` or `"boss"`."""
    return call.engine.content.monsters[unit.monster].rank if unit.monster else None


@field("unit")
def unit_summoned(call: Call, unit: Unit) -> bool:
    """Whether it leaves when the battle ends."""
    return unit.summoned


@field("unit")
def unit_skills(call: Call, unit: Unit) -> list[str]:
    """The ids of the skills that it has ready, crystal abilities included."""
    return list(actions.skills_of(call.engine, unit))


@field("unit")
def unit_statuses(call: Call, unit: Unit) -> list[Status]:
    """Its statuses, oldest first."""
    return units.statuses_of(call.engine, unit)


@field("unit")
def unit_crystals(call: Call, unit: Unit) -> list[Crystal]:
    """The crystals that it holds."""
    return units.crystals_of(call.engine, unit)


@method("unit")
def unit_has(call: Call, unit: Unit, status: StatusId) -> bool:
    """Whether it has this status."""
    return statuses.find(call.engine, unit, status) is not None


@method("unit")
def unit_status(call: Call, unit: Unit, status: StatusId) -> Status | None:
    """This status on the unit, or nil."""
    return statuses.find(call.engine, unit, status)


@method("unit")
def unit_knows(call: Call, unit: Unit, skill: SkillId) -> bool:
    """Whether it has learnt this skill, be it in the loadout or not."""
    hero = call.engine.world.all(Hero).get(unit.id)
    return skill in unit.skills or (hero is not None and skill in hero.known)


@method("unit")
def unit_wears(call: Call, unit: Unit, slot: Slot) -> str | None:
    """The id of the item in this slot."""
    return unit.equipment.get(slot)


@field("status")
def status_id(call: Call, status: Status) -> str:
    """Which status it is. The fields of its definition can be read here too."""
    return status.kind


@field("status")
def status_level(call: Call, status: Status) -> int:
    """From 1 to its `max_level`."""
    return status.level


@field("status")
def status_turns(call: Call, status: Status) -> int | None:
    """The turns that it has left, if it has a duration."""
    return status.turns


@field("status")
def status_bearer(call: Call, status: Status) -> Unit:
    """Who has it."""
    return unit(call, status.bearer)


@field("status")
def status_source(call: Call, status: Status) -> Unit | None:
    """Who inflicted it."""
    return unit(call, status.source) if status.source else None


@field("crystal")
def crystal_job(call: Call, crystal: Crystal) -> str:
    """Its job's id."""
    return crystal.job


@field("crystal")
def crystal_progress(call: Call, crystal: Crystal) -> int:
    """The uses that have counted toward its abilities."""
    return crystal.progress
