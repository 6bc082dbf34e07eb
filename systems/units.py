"""Making units, and working out their stats."""

from collections import Counter
from itertools import combinations

from ecs.commands import Refused
from ecs.fields import MAX_NUMBER
from ecs.hooks import refresh_listeners
from ecs.ratio import Ratio
from systems import hooks, log
from systems.components import HEROES, Crystal, Hero, Status, Unit
from systems.definitions import ClassDef, MonsterDef
from systems.engine import Engine
from systems.stats import STORED_STATS, Stat

TILES = range(1, 7)


def side(engine: Engine, name: str) -> list[Unit]:
    """A side's units on the grid, fallen ones too, oldest first."""
    return [unit for unit in engine.units.values() if unit.side == name and unit.tile]


def allies(engine: Engine, unit: Unit) -> list[Unit]:
    """The living units of this unit's side, by tile."""
    found = [other for other in engine.units.values() if other.hp and other.side == unit.side]
    return sorted(found, key=_tile) if len(found) > 1 else found


def enemies(engine: Engine, unit: Unit) -> list[Unit]:
    """The living units of the other side, by tile."""
    found = [other for other in engine.units.values() if other.hp and other.side != unit.side]
    return sorted(found, key=_tile) if len(found) > 1 else found


def _tile(unit: Unit) -> int:
    return unit.tile


def party(engine: Engine) -> list[Unit]:
    """The heroes, fallen ones too, the leader first."""
    units = engine.units.values()
    return [unit for unit in units if unit.side == HEROES and unit.tile and not unit.summoned]


def leader(engine: Engine) -> Unit:
    return party(engine)[0]


def member(engine: Engine, hero: str) -> Unit:
    """The hero whom a command names. Raises Refused."""
    if hero not in engine.world.all(Hero):
        raise Refused(f"Nobody in the party is called '{hero}'.")
    return engine.units[hero]


def wiped_out(engine: Engine) -> bool:
    for unit in engine.units.values():
        if unit.hp and unit.side == HEROES and unit.tile and not unit.summoned:
            return False
    return True


def party_hp_permille(engine: Engine) -> int:
    heroes = party(engine)
    most = sum([unit.stats["max_hp"] for unit in heroes])
    return min(1000, 1000 * sum([unit.hp for unit in heroes]) // max(1, most))


def free_tiles(engine: Engine, name: str) -> list[int]:
    taken = {unit.tile for unit in side(engine, name)}
    return [tile for tile in TILES if tile not in taken]


def stat(engine: Engine, unit: Unit, name: str) -> int:
    """A stat before stages. Inside a `stat` hook, stats read as they are without such hooks."""
    try:
        value = unit.stats[name]
    except KeyError:
        value = engine.content.stat_defaults.get(name, 0)
    if hooks.StatRead in engine.listeners and "@stat" not in engine.underway:
        engine.underway.add("@stat")
        try:
            value = hooks.StatRead(unit.id, name, value).fire(engine).value
        finally:
            engine.underway.discard("@stat")
        return max(value, 1) if name == "max_hp" else value
    return value


def stats(engine: Engine, unit: Unit) -> dict[str, int]:
    return {name: stat(engine, unit, name) for name in engine.content.stat_names}


def clamp_vitals(engine: Engine, unit: Unit) -> None:
    unit.hp = min(unit.hp, stat(engine, unit, "max_hp"))
    unit.mana = min(unit.mana, stat(engine, unit, "max_mana"))


def clamp_everyone(engine: Engine) -> None:
    """A `stat` hook can change its answer, or go, without anything happening to the unit."""
    hooked = hooks.StatRead in engine.listeners
    for unit in engine.units.values():
        if hooked or unit.hp > unit.stats["max_hp"] or unit.mana > unit.stats["max_mana"]:
            clamp_vitals(engine, unit)


def clamp_to_hooks(engine: Engine) -> None:
    """HP and mana come down to the maximums that `stat` hooks now give."""
    if hooks.StatRead in engine.listeners:
        clamp_everyone(engine)


def create_hero(engine: Engine, unit_id: str, hero_class: str, level: int, tile: int) -> Unit:
    definition = engine.content.classes[hero_class]
    unit = Unit(unit_id, definition.hero, HEROES, {}, hp=0, mana=0, level=level, tile=tile)
    hero = Hero(hero_class, home=tile)
    lessons = engine.content.curriculum[hero_class]
    hero.known = [skill for unlocks_at, skill in lessons if unlocks_at <= level]
    unit.skills = hero.known[: loadout_slots(engine, level)]
    engine.world.create(unit_id, unit, hero)
    return at_full_strength(engine, unit)


def create_monster(
    engine: Engine, unit_id: str, monster: str, side_name: str, level: int, tile: int
) -> Unit:
    definition = engine.content.monsters[monster]
    skills = [definition.special] if definition.special else []
    unit = Unit(unit_id, definition.name, side_name, {}, hp=0, mana=0, level=level, tile=tile)
    unit.monster = monster
    unit.skills = skills + definition.skills
    engine.world.create(unit_id, unit)
    return at_full_strength(engine, unit)


def at_full_strength(engine: Engine, unit: Unit) -> Unit:
    work_out_stats(engine, unit)
    unit.hp, unit.mana = unit.stats["max_hp"], unit.stats["max_mana"]
    return unit


def arrive(engine: Engine, unit: Unit) -> None:
    """Call once a newcomer has all that it comes with."""
    refresh_listeners(engine)
    if engine.tuning.battle.arrive_at_hooked_maximums and hooks.StatRead in engine.listeners:
        unit.hp, unit.mana = stat(engine, unit, "max_hp"), stat(engine, unit, "max_mana")


def loadout_slots(engine: Engine, level: int) -> int:
    tuning = engine.tuning.heroes
    return tuning.slots + len([step for step in tuning.extra_slot_levels if level >= step])


def crystals_of(engine: Engine, unit: Unit) -> list[Crystal]:
    return [c for c in engine.world.all(Crystal).values() if c.bearer == unit.id]


def statuses_of(engine: Engine, unit: Unit) -> list[Status]:
    return [status for status in engine.world.all(Status).values() if status.bearer == unit.id]


def resonance(engine: Engine, jobs: list[str]) -> Counter[str]:
    """Percent bonuses: each pair of crystals gives both its jobs' `resonance`."""
    bonus: Counter[str] = Counter()
    for pair in combinations(jobs, 2):
        for job in pair:
            bonus.update(engine.content.jobs[job].resonance)
    return bonus


def work_out_stats(engine: Engine, unit: Unit) -> None:
    """Sets stats and defensive type from level, trait, gear and crystals."""
    content = engine.content
    hero = engine.world.all(Hero).get(unit.id)
    base: ClassDef | MonsterDef
    if hero:
        base, growth, unit.type = content.classes[hero.hero_class], engine.tuning.heroes.growth, ""
    else:
        base, growth = content.monsters[unit.monster], engine.tuning.monsters.growth
        unit.type = base.type
    unit.second_type = second_type_of(engine, unit)
    first, growth = content.stat_defaults | base.stats, growth | base.growth
    unit.stats = stats = _grown(first, growth, unit.level)
    if not hero:
        _grow_late(engine, unit, first, growth)
    jobs = [crystal.job for crystal in crystals_of(engine, unit)]
    if not (unit.equipment or jobs or (hero and hero.trait)):
        return

    gear = [content.items[unit.equipment[slot]] for slot in sorted(unit.equipment)]
    bonuses = [item.stats for item in gear]
    if hero and hero.trait:
        bonuses.append(content.traits[hero.trait].stats)
    for bonus in bonuses:
        for name, amount in bonus.items():
            stats[name] = stats.get(name, 0) + amount
    if len(jobs) > 1:
        for resonant, percent in resonance(engine, jobs).items():
            if resonant in stats:
                stats[resonant] += stats[resonant] * percent // 100
    unit.stats = {name: max(0, min(value, MAX_NUMBER)) for name, value in stats.items()}
    unit.stats["max_hp"] = unit.stats["max_hp"] or 1

    # Armour wins over a charm, and both over a crystal. A weapon's type is for attacking.
    types = [item.type for item in gear if item.slot != "weapon"]
    types += [content.jobs[job].type for job in jobs]
    unit.type = next(filter(None, types), unit.type)


def second_type_of(engine: Engine, unit: Unit) -> str:
    """Unless a script has changed it."""
    return (engine.content.monsters[unit.monster].second_type or "") if unit.monster else ""


def _grow_late(
    engine: Engine, monster: Unit, first: dict[Stat, int], growth: dict[Stat, Ratio]
) -> None:
    """Each level after `late_level` adds `late_growth` percent of a level's growth on top."""
    tuning = engine.tuning.monsters
    levels = max(0, monster.level - tuning.late_level)
    for name, (more, of) in tuning.late_growth.items():
        if levels and name in first:
            num, den = growth.get(name, (0, 1))
            extra = first[name] * levels * num * more // (10_000 * den * of)
            monster.stats[name] = min(monster.stats[name] + extra, MAX_NUMBER)


def _grown(base: dict[Stat, int], growth: dict[Stat, Ratio], level: int) -> dict[str, int]:
    """Each level after the first adds `growth` percent of the level-1 value."""
    stats = dict.fromkeys(STORED_STATS, 0)
    for name, value in base.items():
        num, den = growth.get(name, (0, 1))
        grown = value + value * (level - 1) * num // (100 * den)
        stats[name] = grown if grown < MAX_NUMBER else MAX_NUMBER
    stats["max_hp"] = stats["max_hp"] or 1
    return stats


def refit(engine: Engine, unit: Unit) -> None:
    """Call after a change of level, gear or crystals. It never heals."""
    before = unit.stats
    work_out_stats(engine, unit)
    _settle_stats(engine, unit, before)


def wear(engine: Engine, unit: Unit, slot: str, item: str | None) -> None:
    """Changes only what the gear does, so that a scenario's stats and a changed type stay."""
    before, types = unit.stats, (unit.type, unit.second_type)
    work_out_stats(engine, unit)
    usual, usual_type = unit.stats, unit.type
    unit.equipment.pop(slot, None)
    if item:
        unit.equipment[slot] = item
    work_out_stats(engine, unit)
    for name, value in unit.stats.items():
        own = before[name] - usual[name] if name in before and name in usual else 0
        unit.stats[name] = max(1 if name == "max_hp" else 0, value + own)
    if unit.own_type is not None:
        unit.own_type = unit.type
    if unit.own_type is not None or unit.type == usual_type:
        unit.type, unit.second_type = types
    _settle_stats(engine, unit, before)


def _settle_stats(engine: Engine, unit: Unit, before: dict[str, int]) -> None:
    refresh_listeners(engine)
    clamp_vitals(engine, unit)
    names = engine.content.stat_names
    changes = {name: [before.get(name, 0), unit.stats.get(name, 0)] for name in names}
    changes = {name: pair for name, pair in changes.items() if pair[0] != pair[1]}
    if changes:
        engine.note(log.Stats(unit.id, changes))
