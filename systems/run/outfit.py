"""Rearranging the party outside battle: gear, crystals, loadouts and tiles."""

from collections.abc import Iterator
from functools import partial

from ecs.components import Crystal, Hero, Unit
from systems import inventory, units
from systems.engine import Engine
from systems.processor import Command, Deed, Refused, not_now, number

MAX_LOADOUTS = 20
MAX_NAME = 30


def candidates(engine: Engine) -> Iterator[Command]:
    gear = [item.id for item in inventory.held(engine) if item.slot]
    everyones = engine.world.all(Crystal).values()
    for unit in units.party(engine):
        hero = engine.world.all(Hero)[unit.id]
        yield from (("equip", unit.id, item) for item in gear)
        yield from (("unequip", unit.id, slot) for slot in sorted(unit.equipment))

        own = units.crystals_of(engine, unit)
        full = len(own) >= engine.tuning.heroes.crystal_slots
        for crystal in everyones:
            if crystal.bearer != unit.id:
                stem = ("attach", unit.id, crystal.id)
                yield from [(*stem, old.id) for old in own] if full else [stem]
        yield from (("detach", unit.id, crystal.id) for crystal in own)

        full = len(unit.skills) >= units.loadout_slots(engine, unit.level)
        for skill in hero.known:
            if skill not in unit.skills:
                stem = ("ready", unit.id, skill)
                yield from [(*stem, old) for old in unit.skills] if full else [stem]
        yield from (("shelve", unit.id, skill) for skill in unit.skills)
        yield ("save_loadout", unit.id, f"set {len(hero.loadouts) + 1}")
        yield from (("load_loadout", unit.id, name) for name in sorted(hero.loadouts))
        yield from (("place", unit.id, str(tile)) for tile in units.TILES if tile != unit.tile)


def accept(engine: Engine, command: Command) -> Deed:
    match command:
        case ("equip", who, item):
            return _accept_equip(engine, _member(engine, who), item)
        case ("unequip", who, slot):
            unit = _member(engine, who)
            if slot not in unit.equipment:
                raise Refused(f"{unit.name} has no {slot} to take off.")
            return partial(_change_gear, engine, unit, slot, None)
        case ("attach", who, new):
            return _accept_crystals(engine, _member(engine, who), new, None)
        case ("attach", who, new, old):
            return _accept_crystals(engine, _member(engine, who), new, old)
        case ("detach", who, old):
            return _accept_crystals(engine, _member(engine, who), None, old)
        case ("ready", who, new):
            unit = _member(engine, who)
            return _accept_loadout(engine, unit, [*unit.skills, new])
        case ("ready", who, new, old):
            unit = _readied(_member(engine, who), old)
            return _accept_loadout(engine, unit, [new if s == old else s for s in unit.skills])
        case ("shelve", who, old):
            unit = _readied(_member(engine, who), old)
            return _accept_loadout(engine, unit, [s for s in unit.skills if s != old])
        case ("save_loadout", who, name):
            return _accept_save(engine, _member(engine, who), name)
        case ("load_loadout", who, name):
            unit = _member(engine, who)
            saved = engine.world.all(Hero)[who].loadouts
            if name not in saved:
                raise Refused(f"{unit.name} has no loadout called '{name}'.")
            return _accept_loadout(engine, unit, list(saved[name]))
        case ("place", who, tile):
            return partial(_place, engine, _member(engine, who), number(tile, 1, 6, "tile"))
    raise not_now(command)


def _member(engine: Engine, who: str) -> Unit:
    if who not in engine.world.all(Hero):
        raise Refused(f"Nobody in the party is called '{who}'.")
    return engine.units[who]


def _accept_equip(engine: Engine, unit: Unit, item_id: str) -> Deed:
    item = inventory.held_item(engine, item_id)
    if not item.slot:
        raise Refused(f"{item.name} is not something to wear or wield.")
    return partial(_change_gear, engine, unit, item.slot, item_id)


def _change_gear(engine: Engine, unit: Unit, slot: str, item: str | None) -> None:
    if old := unit.equipment.pop(slot, None):
        inventory.stow(engine, old)
        engine.note({"kind": "unequip", "unit": unit.id, "item": old})
    if item:
        inventory.withdraw(engine, item)
        unit.equipment[slot] = item
        engine.note({"kind": "equip", "unit": unit.id, "item": item})
    units.refit(engine, unit)


def _accept_crystals(engine: Engine, unit: Unit, new_id: str | None, old_id: str | None) -> Deed:
    crystals = engine.world.all(Crystal)
    new, old = crystals.get(new_id or ""), crystals.get(old_id or "")
    if new_id is not None and (new is None or new.bearer == unit.id):
        raise Refused(f"There is no crystal '{new_id}' that {unit.name} could take.")
    if old_id is not None and (old is None or old.bearer != unit.id):
        raise Refused(f"{unit.name} does not hold the crystal '{old_id}'.")
    if not old and len(units.crystals_of(engine, unit)) >= engine.tuning.heroes.crystal_slots:
        raise Refused(f"{unit.name} has no free crystal slot.")

    def swap() -> None:
        giver = engine.units.get(new.bearer) if new else None
        if old:
            old.bearer = ""
            engine.note({"kind": "detach", "unit": unit.id, "job": old.job})
        if new:
            new.bearer = unit.id
            engine.note({"kind": "attach", "unit": unit.id, "job": new.job})
        units.refit(engine, unit)
        if giver:
            units.refit(engine, giver)

    return swap


def _readied(unit: Unit, skill: str) -> Unit:
    if skill not in unit.skills:
        raise Refused(f"'{skill}' is not in {unit.name}'s loadout.")
    return unit


def _accept_loadout(engine: Engine, unit: Unit, skills: list[str]) -> Deed:
    known = engine.world.all(Hero)[unit.id].known
    if unknown := [skill for skill in skills if skill not in known]:
        raise Refused(f"{unit.name} has not learnt '{unknown[0]}'.")
    if len(set(skills)) < len(skills):
        raise Refused("That skill is in the loadout already.")
    if len(skills) > units.loadout_slots(engine, unit.level):
        raise Refused(f"{unit.name}'s loadout is full.")

    def change() -> None:
        unit.skills = skills
        engine.note({"kind": "loadout", "unit": unit.id, "skills": list(skills)})

    return change


def _accept_save(engine: Engine, unit: Unit, name: str) -> Deed:
    saved = engine.world.all(Hero)[unit.id].loadouts
    if not name.strip() or len(name) > MAX_NAME or not name.isprintable():
        raise Refused(f"A loadout's name takes 1 to {MAX_NAME} printable characters.")
    if name not in saved and len(saved) >= MAX_LOADOUTS:
        raise Refused(f"A hero keeps at most {MAX_LOADOUTS} loadouts. Reuse a name.")

    def save() -> None:
        saved[name] = list(unit.skills)
        engine.note({"kind": "loadout_saved", "unit": unit.id, "name": name})

    return save


def _place(engine: Engine, unit: Unit, tile: int) -> None:
    """Whoever stands there takes the other's tile."""
    moves = [(other, unit.tile) for other in units.party(engine) if other.tile == tile]
    for mover, to in [(unit, tile), *moves]:
        engine.note({"kind": "move", "unit": mover.id, "from": mover.tile, "to": to})
        mover.tile = engine.world.all(Hero)[mover.id].home = to
