"""Choosing which of a hero's skills are ready."""

from collections.abc import Iterator

from ecs.commands import Command, CommandDef, Deed, Label, Refused
from systems import describe, units
from systems.battle.actions import skill_label
from systems.components import Hero, Unit
from systems.engine import Engine
from systems.run import log
from systems.units import member

MAX_LOADOUTS = 20
MAX_NAME = 30


class Ready(CommandDef):
    """Puts a learnt skill into a hero's loadout. With no slot free, it replaces one."""

    word = "ready"

    def options(self, engine: Engine, hero: str) -> Iterator[Command]:
        unit = engine.units[hero]
        for skill in shelved(engine, unit):
            if has_room(engine, unit):
                yield hero, skill
            else:
                yield from ((hero, skill, old) for old in unit.skills)

    def label(self, engine: Engine, hero: str, skill: str, old: str | None = None) -> Label:
        label = skill_label(engine, engine.units[hero], skill, "Ready")
        if old is None:
            return label
        swap = skill_label(engine, engine.units[hero], old, "In place of")
        swap.under = label
        return swap

    def accept(self, engine: Engine, hero: str, skill: str, old: str | None = None) -> Deed:
        unit = member(engine, hero)
        if old is None:
            return _change_to(engine, unit, [*unit.skills, skill])
        _check_ready(unit, old)
        return _change_to(engine, unit, [skill if each == old else each for each in unit.skills])


class Shelve(CommandDef):
    """Takes a skill out of a hero's loadout."""

    word = "shelve"

    def options(self, engine: Engine, hero: str) -> list[Command]:
        return [(hero, skill) for skill in engine.units[hero].skills]

    def label(self, engine: Engine, hero: str, skill: str) -> Label:
        return skill_label(engine, engine.units[hero], skill, "Shelve")

    def accept(self, engine: Engine, hero: str, skill: str) -> Deed:
        unit = member(engine, hero)
        _check_ready(unit, skill)
        return _change_to(engine, unit, [each for each in unit.skills if each != skill])


class SaveLoadout(CommandDef):
    """Keeps a hero's loadout under a name."""

    word = "save_loadout"

    def options(self, engine: Engine, hero: str) -> list[Command]:
        return [(hero, f"set {len(_saved(engine, hero)) + 1}")]

    def label(self, engine: Engine, hero: str, name: str) -> Label:
        unit = engine.units[hero]
        detail = f"{len(unit.skills)} of {units.loadout_slots(engine, unit.level)} slots"
        return Label("Save this loadout", detail, rank=1, asks="Name")

    def accept(self, engine: Engine, hero: str, name: str) -> Deed:
        unit, saved = member(engine, hero), _saved(engine, hero)
        if not name.strip() or len(name) > MAX_NAME or not name.isprintable():
            raise Refused(f"A loadout's name takes 1 to {MAX_NAME} printable characters.")
        if name not in saved and len(saved) >= MAX_LOADOUTS:
            raise Refused(f"A hero keeps at most {MAX_LOADOUTS} loadouts. Reuse a name.")

        def save() -> None:
            saved[name] = list(unit.skills)
            engine.note(log.LoadoutSaved(hero, name))

        return save


class LoadLoadout(CommandDef):
    """Goes back to a loadout that a hero has saved."""

    word = "load_loadout"

    def options(self, engine: Engine, hero: str) -> list[Command]:
        return [(hero, name) for name in sorted(_saved(engine, hero))]

    def label(self, engine: Engine, hero: str, name: str) -> Label:
        skills = describe.names(engine.content, "skill", _saved(engine, hero)[name])
        return Label(f"Load '{name}'", skills)

    def accept(self, engine: Engine, hero: str, name: str) -> Deed:
        unit, saved = member(engine, hero), _saved(engine, hero)
        if name not in saved:
            raise Refused(f"{unit.name} has no loadout called '{name}'.")
        return _change_to(engine, unit, list(saved[name]))


OFFERS = [Ready(), Shelve(), SaveLoadout(), LoadLoadout()]


def has_room(engine: Engine, unit: Unit) -> bool:
    return len(unit.skills) < units.loadout_slots(engine, unit.level)


def shelved(engine: Engine, unit: Unit) -> list[str]:
    return [skill for skill in engine.world.all(Hero)[unit.id].known if skill not in unit.skills]


def _saved(engine: Engine, hero: str) -> dict[str, list[str]]:
    return engine.world.all(Hero)[hero].loadouts


def _check_ready(unit: Unit, skill: str) -> None:
    if skill not in unit.skills:
        raise Refused(f"'{skill}' is not in {unit.name}'s loadout.")


def _change_to(engine: Engine, unit: Unit, skills: list[str]) -> Deed:
    known = engine.world.all(Hero)[unit.id].known
    if unlearnt := [skill for skill in skills if skill not in known]:
        raise Refused(f"{unit.name} has not learnt '{unlearnt[0]}'.")
    if len(set(skills)) < len(skills):
        raise Refused("That skill is in the loadout already.")
    if len(skills) > units.loadout_slots(engine, unit.level):
        raise Refused(f"{unit.name}'s loadout is full.")

    def change() -> None:
        unit.skills = skills
        engine.note(log.Loadout(unit.id, list(skills)))

    return change
