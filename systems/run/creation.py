"""A new game: hero, job, rolled skill, weapon, talent, trait and look."""

from collections.abc import Iterator
from functools import partial

from ecs.components import Hero, History, Map, Run
from systems import crystals, hooks, inventory, units
from systems.behaviour import Call
from systems.engine import Engine
from systems.processor import Command, Deed, Question, Refused
from systems.run import growth, worldmap

STEPS = ("hero", "job", "weapon", "talent", "trait", "glyph", "colour")
LEADER_TILE = 2


def open_run(engine: Engine, permadeath: bool) -> None:
    engine.world.create("@run", Run(permadeath))
    engine.world.create("@map", Map())
    engine.world.create("@history", History())
    engine.ask("creation")


def options(engine: Engine, step: str) -> list[str]:
    content = engine.content
    match step:
        case "hero":
            return list(content.classes)
        case "job":
            return list(content.jobs)
        case "weapon":
            return [i.id for i in content.items.values() if i.starter and i.slot == "weapon"]
        case "talent":
            return list(content.talents)
        case "trait":
            return list(content.traits)
        case "glyph":
            return engine.tuning.heroes.glyphs
    return engine.tuning.heroes.colours


def next_step(engine: Engine) -> str | None:
    """A step with nothing to choose from is left out."""
    return next((s for s in STEPS if s not in engine.run.picks and options(engine, s)), None)


class Creation(Question):
    phase = "creation"

    def candidates(self, engine: Engine) -> Iterator[Command]:
        step = next_step(engine)
        assert step
        return ((step, option) for option in options(engine, step))

    def accept(self, engine: Engine, command: Command) -> Deed:
        if command not in self.candidates(engine):
            raise Refused(f"Choose a {next_step(engine)} from the list.")
        return partial(_pick, engine, *command)

    def proceed(self, engine: Engine) -> None:
        if next_step(engine):
            engine.ask("creation")
        else:
            set_out(engine)


def _pick(engine: Engine, step: str, option: str) -> None:
    engine.run.picks[step] = option
    if step == "hero":
        units.create_hero(engine, option, option, 1, LEADER_TILE).commanded = True
    (unit,) = units.party(engine)
    hero = engine.world.all(Hero)[unit.id]
    engine.note({"kind": "pick", "unit": unit.id, "step": step, "option": option})
    if step == "job":
        crystals.create(engine, option).bearer = unit.id
        if starters := [skill.id for skill in engine.content.skills.values() if skill.starter]:
            growth.learn(engine, unit, engine.pick(starters, "starter"))
    elif step == "weapon":
        unit.equipment["weapon"] = option
    elif step != "hero":
        setattr(hero, step, option)
    units.work_out_stats(engine, unit)
    unit.hp, unit.mana = unit.stats["max_hp"], unit.stats["max_mana"]
    hooks.refresh(engine)


def set_out(engine: Engine) -> None:
    run, tuning = engine.run, engine.tuning.run
    (leader,) = units.party(engine)
    engine.party.biome = tuning.start_biome
    quests = [q for q in engine.content.quests.values() if q.hero_class == run.picks["hero"]]
    if quests:
        quest = engine.pick(quests, "quest")
        run.quest = quest.id
        hooks.refresh(engine)
        engine.note({"kind": "quest", "quest": quest.id})
        if quest.begin:
            engine.behaviour.run(Call(engine, quest.begin, quest, "begin", leader))
    inventory.change_gold(engine, tuning.start_gold)
    for item in dict.fromkeys(tuning.start_items):
        inventory.gain(engine, item, tuning.start_items.count(item), identified=True)
    worldmap.enter_section(engine, tuning.start_biome)
    hooks.notify(engine, "run_start")
    worldmap.offer_queued(engine)
    engine.ask("trip")
