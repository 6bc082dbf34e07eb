"""What scripts can read: the fields of ctx and of handles."""

from typing import Literal

from shardfall.lua.api import Request, field, method, verb
from shardfall.support.schema import Invalid
from systems import gauges, grid, statuses, units
from systems.battle import actions, stages
from systems.components import HEROES, Crystal, Hero, Map, Status, Unit
from systems.engine import Call, Engine
from systems.fields import (
    ClassId,
    MonsterId,
    PoolId,
    Rank,
    Reach,
    Side,
    SkillId,
    Slot,
    StatusId,
    TypeId,
)
from systems.run import growth, recovery
from systems.stats import STAGED_STATS, STATS, STORED_STATS, StagedStat, Stat


@verb("look")
def unit(call: Call, id: str) -> Unit:
    """The unit with this id. One that has left the game is simply not `alive`."""
    return _unit(call.engine, id)


def _unit(engine: Engine, id: str) -> Unit:
    if id in engine.world and id not in engine.units:
        raise Invalid(f"'{id}' is not a unit's id")
    return engine.units.get(id) or Unit.absent(id)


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
def ctx_up_next(call: Call) -> list[Unit]:
    """The living units that have yet to act in this round, in order, once for each action."""
    waiting = (call.engine.units[unit] for unit in call.engine.cursor.queue)
    return [unit for unit in waiting if unit.hp]


@field("ctx")
def ctx_relics(call: Call) -> list[str]:
    """The ids of the party's relics, oldest first."""
    return list(call.engine.party.relics)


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


@field("ctx")
def ctx_permadeath(call: Call) -> bool:
    """Whether nothing may save the run from a defeat."""
    return call.engine.in_run and call.engine.run.permadeath


@field("ctx")
def ctx_score(call: Call) -> int:
    """The run's score as it stands."""
    return recovery.score(call.engine) if call.engine.in_run else 0


@field("ctx")
def ctx_seed(call: Call) -> str:
    """The run's seed. The one that everybody shares for a day starts with `daily-`."""
    return call.engine.dice.state.seed


@field("unit")
def unit_id(call: Call, unit: Unit) -> str:
    """Never used again for another unit."""
    return unit.id


@field("unit")
def unit_name(call: Call, unit: Unit) -> str:
    """As the player sees it."""
    return unit.name


@field("unit")
def unit_side(call: Call, unit: Unit) -> Side:
    """`"heroes"` or `"monsters"`."""
    return "heroes" if unit.side == HEROES else "monsters"


@field("unit")
def unit_alive(call: Call, unit: Unit) -> bool:
    """False once it has fallen or left."""
    return unit.hp > 0


@field("unit")
def unit_hp(call: Call, unit: Unit) -> int:
    """Its HP now."""
    return unit.hp


@field("unit")
def unit_mana(call: Call, unit: Unit) -> int:
    """Its mana now."""
    return unit.mana


def _stat_field(name: str) -> Request:
    def read(call: Call, unit: Unit) -> int:
        return units.stat(call.engine, unit, name)

    read.__name__, read.__doc__ = name, STATS[name].doc
    return field("unit", hooked=True)(read)


STAT_FIELDS = [_stat_field(name) for name in STATS]


@field("unit")
def unit_stages(call: Call, unit: Unit) -> dict[str, int]:
    """Its stages of `atk`, `def` and `speed`."""
    # An event's tape keeps this table, so a new stat is in it only while it has a stage.
    return {name: 0 for name in STAGED_STATS if name in STORED_STATS} | unit.stages


@field("unit")
def unit_level(call: Call, unit: Unit) -> int:
    """Its level."""
    return unit.level


@field("unit")
def unit_type(call: Call, unit: Unit) -> TypeId | None:
    """Its defensive type."""
    return unit.type or None


@field("unit")
def unit_second_type(call: Call, unit: Unit) -> TypeId | None:
    """Its other defensive type, if it has two. A hit is multiplied for both."""
    return unit.second_type or None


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
def unit_reach(call: Call, unit: Unit) -> Reach:
    """Of its basic attack: `"melee"` or `"ranged"`."""
    return actions.weapon(call.engine, unit)[1]


@field("unit")
def unit_attack_type(call: Call, unit: Unit) -> TypeId:
    """Of its basic attack."""
    return actions.weapon(call.engine, unit)[0]


@field("unit")
def unit_class_(call: Call, unit: Unit) -> ClassId | None:
    """A hero's class."""
    hero = call.engine.world.all(Hero).get(unit.id)
    return hero.hero_class if hero else None


@field("unit")
def unit_monster(call: Call, unit: Unit) -> MonsterId | None:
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
def unit_known(call: Call, unit: Unit) -> list[str]:
    """The ids of the skills that it has learnt, be they in the loadout or not."""
    hero = call.engine.world.all(Hero).get(unit.id)
    return list(dict.fromkeys([*(hero.known if hero else ()), *unit.skills]))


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
def unit_stat(call: Call, unit: Unit, stat: Stat) -> int:
    """Any stat before stages, a mod's too."""
    return units.stat(call.engine, unit, stat)


@method("unit")
def unit_staged(call: Call, unit: Unit, stat: StagedStat) -> int:
    """ATK, DEF or Speed after its stage, rounded down."""
    num, den = stages.multiplier(unit.stages.get(stat, 0))
    return units.stat(call.engine, unit, stat) * num // den


@method("unit")
def unit_pool(call: Call, unit: Unit, pool: PoolId) -> int:
    """How much it has in this pool."""
    return gauges.value(unit, call.engine.content.pools[pool])


@method("unit")
def unit_wears(call: Call, unit: Unit, slot: Slot) -> str | None:
    """The id of the item in this slot."""
    return unit.equipment.get(slot)


@field("status")
def status_id(call: Call, status: Status) -> str:
    """Which status it is. The fields of its definition can be read here too."""
    return status.kind


@field("status")
def status_entity_id(call: Call, status: Status) -> str:
    """What `ctx:entity` finds it by."""
    return status.id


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
    return _unit(call.engine, status.bearer)


@field("status")
def status_source(call: Call, status: Status) -> Unit | None:
    """Who inflicted it."""
    return _unit(call.engine, status.source) if status.source else None


@field("crystal")
def crystal_id(call: Call, crystal: Crystal) -> str:
    """Never used again for another crystal."""
    return crystal.id


@field("crystal")
def crystal_job(call: Call, crystal: Crystal) -> str:
    """Its job's id."""
    return crystal.job


@field("crystal")
def crystal_progress(call: Call, crystal: Crystal) -> int:
    """The uses that have counted toward its abilities."""
    return crystal.progress
