"""How heroes and monsters grow: EXP, levels, skills and companions."""

from systems import crystals, hooks, units
from systems.battle.actions import weapon
from systems.components import HEROES, Hero, Unit
from systems.engine import Engine
from systems.fields import ExpCause
from systems.run import log


def danger(engine: Engine) -> int:
    """The level of the monsters about. Until the main quest is done it stays within reach of the
    leader's, so that losses do not spiral."""
    leader = next(iter(units.party(engine)), None)
    level = leader.level if leader else 1
    if not engine.in_run:
        return level
    run, tuning = engine.run, engine.tuning.run
    per_event, per_break = tuning.levels_per_event, tuning.levels_per_break
    grown = 1 + run.events * per_event.num // per_event.den
    grown += run.breaks * per_break.num // per_break.den
    return grown if run.completed_at is not None else min(grown, level + tuning.max_lead)


def exp_share(engine: Engine, unit: Unit, level: int) -> int:
    """The percent of its EXP that something of this level gives: more to a hero who lags."""
    tuning = engine.tuning.rewards
    share = 100 + tuning.exp_per_gap * (level - unit.level)
    return max(tuning.min_exp_share, min(share, tuning.max_exp_share))


def gain_exp(engine: Engine, unit: Unit, amount: int, cause: ExpCause) -> None:
    """A new level heals nobody."""
    hero, tuning = engine.world.all(Hero).get(unit.id), engine.tuning.heroes
    if not hero or not amount or unit.level >= tuning.max_level:
        return
    hero.exp += amount
    engine.note(log.Exp(unit.id, amount, cause))
    while hero.exp >= tuning.exp_per_level and unit.level < tuning.max_level:
        hero.exp -= tuning.exp_per_level
        level_up(engine, unit)
    if unit.level >= tuning.max_level:
        hero.exp = 0


def level_up(engine: Engine, unit: Unit) -> None:
    unit.level += 1
    engine.note(log.LevelUp(unit.id, unit.level))
    units.refit(engine, unit)
    catch_up(engine, unit)
    slots = units.loadout_slots(engine, unit.level)
    if slots > units.loadout_slots(engine, unit.level - 1):
        engine.note(log.Slot(unit.id, slots))
    hooks.LevelUp(unit.id, unit.level).fire(engine)


def catch_up(engine: Engine, unit: Unit) -> None:
    """Teaches a hero the class skills up to their level, but for those that they have forgotten."""
    hero = engine.world.all(Hero)[unit.id]
    for level, skill in engine.content.curriculum[hero.hero_class]:
        if level <= unit.level and skill not in hero.forgotten:
            learn(engine, unit, skill)


def learn(engine: Engine, unit: Unit, skill: str) -> bool:
    """A hero's new skill fills a free loadout slot. A monster has no limit."""
    hero = engine.world.all(Hero).get(unit.id)
    if skill in unit.skills or (hero and skill in hero.known):
        return False
    ready = not hero or len(unit.skills) < units.loadout_slots(engine, unit.level)
    if hero:
        hero.known.append(skill)
    if ready:
        unit.skills.append(skill)
    engine.note(log.Learn(unit.id, skill, ready))
    return True


def forget(engine: Engine, unit: Unit, skill: str) -> bool:
    hero = engine.world.all(Hero).get(unit.id)
    lists = [unit.skills, hero.known, *hero.loadouts.values()] if hero else [unit.skills]
    if not any(skill in each for each in lists):
        return False
    for each in lists:
        each[:] = [other for other in each if other != skill]
    if hero and skill not in hero.forgotten:
        hero.forgotten.append(skill)
    engine.note(log.Forget(unit.id, skill))
    return True


def gain_crystal(engine: Engine, job: str) -> None:
    crystals.create(engine, job)
    engine.note(log.Crystal(job))


def can_recruit(engine: Engine, hero_class: str) -> bool:
    """Each class is one named hero, who cannot join twice."""
    return (
        len(units.party(engine)) < engine.tuning.heroes.party_size
        and bool(units.free_tiles(engine, HEROES))
        and all(hero.hero_class != hero_class for hero in engine.world.all(Hero).values())
    )


def recruit(engine: Engine, hero_class: str, job: str = "", talent: str = "") -> Unit | None:
    """A companion joins at the leader's level, and at full strength."""
    if not can_recruit(engine, hero_class):
        return None
    free, leader = units.free_tiles(engine, HEROES), units.leader(engine)
    unit = units.create_hero(engine, engine.new_id(hero_class), hero_class, leader.level, free[0])
    hero = engine.world.all(Hero)[unit.id]
    hero.talent, unit.commanded = talent, True
    if arms := engine.content.classes[hero_class].weapon:
        unit.equipment["weapon"] = arms
    if weapon(engine, unit)[1] == "ranged":
        unit.tile = hero.home = free[-1]
    if job:
        crystals.create(engine, job).bearer = unit.id
    units.at_full_strength(engine, unit)
    units.arrive(engine, unit)
    engine.note(log.Recruit(unit.id))
    return unit


def talented(engine: Engine, talent: str) -> Unit | None:
    """The first hero on their feet who has this talent."""
    heroes = engine.world.all(Hero)
    for unit in units.party(engine):
        if unit.hp and unit.id in heroes and heroes[unit.id].talent == talent:
            return unit
    return None


def check(engine: Engine, talent: str) -> bool:
    """With the talent, always. Without, on the top `untrained` faces of a d6."""
    expert, faces = talented(engine, talent), engine.content.talents[talent].untrained
    passed = bool(expert) or (faces > 0 and engine.dice.roll(1, 6, "talent") > 6 - faces)
    engine.note(log.Check(talent, expert.id if expert else None, passed))
    return passed
