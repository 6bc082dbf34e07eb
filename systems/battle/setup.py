"""A battle that stands alone, as a scenario describes it."""

from typing import Annotated, Any

import msgspec

from ecs.fields import MAX_NUMBER, Between, Count, Positive
from ecs.hooks import refresh_listeners
from systems import crystals, statuses, units
from systems.battle.field import open_battle
from systems.components import HEROES, MONSTERS, Battle, Hero, Unit
from systems.engine import Engine
from systems.fields import (
    BiomeId,
    ClassId,
    ItemId,
    JobId,
    Level,
    MonsterId,
    PoolId,
    RelicId,
    SkillId,
    StatusId,
    TalentId,
    Tile,
    TraitId,
    TypeId,
)
from systems.stats import StagedStat, Stat


class UnitSetup(msgspec.Struct, omit_defaults=True):
    id: str = ""
    name: str = ""
    hero_class: ClassId = msgspec.field(name="class", default="")
    monster: MonsterId = ""
    level: Level = 1
    tile: Tile = 0
    type: TypeId = ""
    stats: dict[Stat, Count] = {}
    hp: Count | None = None
    mana: Count | None = None
    skills: list[SkillId] | None = None
    statuses: list[StatusId] = []
    stages: dict[StagedStat, Annotated[int, Between(-100, 100)]] = {}
    weapon: ItemId = ""
    armour: ItemId = ""
    charm: ItemId = ""
    trait: TraitId = ""
    talent: TalentId = ""
    crystals: list[JobId] = []
    items: list[ItemId] = []
    second_type: TypeId = ""
    gear: list[ItemId] = []
    pools: dict[PoolId, Count] = {}
    # These two tell whoever sends the commands what to send.
    actions: list[str] = []
    bot: str = ""


class BattleSetup(msgspec.Struct, omit_defaults=True):
    heroes: list[UnitSetup]
    monsters: list[UnitSetup]
    rounds: Positive = 0
    rolls: dict[str, list[bool | int]] = {}
    biome: BiomeId = ""
    gold: Count = 0
    items: list[ItemId] = []
    relics: list[RelicId] = []
    state: dict[str, Any] = {}  # each mod's `ctx.state`, as JSON text once the scenario is read
    intents: bool = False


def stage(engine: Engine, setup: BattleSetup) -> None:
    """Every unit of `setup` must have its id and tile by now."""
    engine.dice.state.forced = {
        purpose: list(map(int, rolls)) for purpose, rolls in setup.rolls.items()
    }
    party = engine.party
    party.biome, party.gold = setup.biome, setup.gold
    party.relics = list(dict.fromkeys(setup.relics))
    party.memory.update(setup.state)
    for item in setup.items + [item for spec in setup.heroes for item in spec.items]:
        party.inventory[item] = party.inventory.get(item, 0) + 1

    cast = [(spec, _create(engine, spec, HEROES)) for spec in setup.heroes]
    cast += [(spec, _create(engine, spec, MONSTERS)) for spec in setup.monsters]
    open_battle(engine, Battle(stop_after=setup.rounds, intents=setup.intents))
    refresh_listeners(engine)
    for spec, unit in cast:
        if setup.intents and spec.bot == "monster" and not spec.actions:
            unit.commanded = False
        unit.hp = MAX_NUMBER if spec.hp is None else spec.hp
        unit.mana = MAX_NUMBER if spec.mana is None else spec.mana
        units.clamp_vitals(engine, unit)
        for status in spec.statuses:
            statuses.inflict(engine, unit, status)


def _create(engine: Engine, spec: UnitSetup, side: str) -> Unit:
    if spec.hero_class:
        unit = units.create_hero(engine, spec.id, spec.hero_class, spec.level, spec.tile)
        hero = engine.world.all(Hero)[unit.id]
        hero.trait, hero.talent = spec.trait, spec.talent
    else:
        unit = units.create_monster(engine, spec.id, spec.monster, side, spec.level, spec.tile)
    unit.side, unit.commanded, unit.name = side, True, spec.name or unit.name

    gear = {"weapon": spec.weapon, "armour": spec.armour, "charm": spec.charm}
    unit.equipment = {slot: item for slot, item in gear.items() if item}
    for item in spec.gear:
        unit.equipment[engine.content.items[item].slot or ""] = item
    for job in spec.crystals:
        crystal = crystals.create(engine, job)
        crystal.bearer = unit.id
    if unit.equipment or spec.crystals or spec.trait:
        units.work_out_stats(engine, unit)

    unit.stats.update(spec.stats.items())
    unit.type, unit.second_type = spec.type or unit.type, spec.second_type or unit.second_type
    unit.pools = dict(spec.pools)
    unit.stages = {name: stage for name, stage in spec.stages.items() if stage and spec.hp != 0}
    if spec.skills is not None:
        unit.skills = list(dict.fromkeys(spec.skills))
    return unit
