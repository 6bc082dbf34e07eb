"""Rearranging a hero outside battle: gear, crystals and tile."""

from collections.abc import Iterator
from functools import partial

from ecs.commands import Command, CommandDef, Deed, Label, Refused, Submenu, number
from systems import crystals, describe, grid, inventory, units
from systems.components import HEROES, Crystal, Hero, Unit
from systems.engine import Engine
from systems.log import Move
from systems.run import loadouts, log
from systems.units import member


class Equip(CommandDef):
    """Puts on a piece of gear from the bag, and stows what was in its slot."""

    word = "equip"
    previewed = True

    def options(self, engine: Engine, hero: str) -> list[Command]:
        return [(hero, item.id) for item in inventory.held(engine) if item.slot]

    def label(self, engine: Engine, hero: str, item: str) -> Label:
        label = describe.label(engine.content, "item", item, "Equip")
        if worn := engine.units[hero].equipment.get(engine.content.items[item].slot or ""):
            label.detail = f"In place of {engine.content.name('item', worn)} | {label.detail}"
        label.forecast = hero
        return label

    def accept(self, engine: Engine, hero: str, item: str) -> Deed:
        unit, gear = member(engine, hero), inventory.held_item(engine, item)
        if not gear.slot:
            raise Refused(f"{gear.name} is not something to wear or wield.")
        return partial(change_gear, engine, unit, gear.slot, item)


class Unequip(CommandDef):
    """Stows what a hero has in a slot."""

    word = "unequip"
    previewed = True

    def options(self, engine: Engine, hero: str) -> list[Command]:
        return [(hero, slot) for slot in sorted(engine.units[hero].equipment)]

    def label(self, engine: Engine, hero: str, slot: str) -> Label:
        name = engine.content.name("item", engine.units[hero].equipment[slot])
        return Label(f"Take off {name}", forecast=hero)

    def accept(self, engine: Engine, hero: str, slot: str) -> Deed:
        unit = member(engine, hero)
        if slot not in unit.equipment:
            raise Refused(f"{unit.name} has no {slot} to take off.")
        return partial(change_gear, engine, unit, slot, None)


def change_gear(engine: Engine, unit: Unit, slot: str, item: str | None, keep: bool = True) -> None:
    """Only the heroes' side has the bag. Unless they `keep` it, what is taken off is gone."""
    has_bag = unit.side == HEROES
    if old := unit.equipment.get(slot):
        if has_bag and keep:
            inventory.stow(engine, old)
        engine.note(log.Unequip(unit.id, old) if has_bag and keep else log.GearLost(unit.id, old))
    if item:
        if has_bag:
            inventory.withdraw(engine, item)
        engine.note(log.Equip(unit.id, item))
    units.wear(engine, unit, slot, item)


def crystal_label(engine: Engine, key: str, verb: str = "") -> Label:
    """Crystals of one job differ by their uses. Those that do not are numbered."""
    label, known = crystals.label(engine, key, verb), engine.world.all(Crystal)
    own = (known[key].job, known[key].progress)
    twins = [each.id for each in known.values() if (each.job, each.progress) == own]
    if len(twins) > 1:
        label.text += f" (no. {twins.index(key) + 1})"
    return label


class Attach(CommandDef):
    """Gives a hero a crystal, from the bag or from another. With no slot free, it replaces one."""

    word = "attach"
    previewed = True

    def options(self, engine: Engine, hero: str) -> Iterator[Command]:
        own = units.crystals_of(engine, engine.units[hero])
        for crystal in engine.world.all(Crystal).values():
            if crystal.bearer == hero:
                continue
            if len(own) < engine.tuning.heroes.crystal_slots:
                yield hero, crystal.id
            else:
                yield from ((hero, crystal.id, old.id) for old in own)

    def label(self, engine: Engine, hero: str, crystal: str, old: str | None = None) -> Label:
        label = crystal_label(engine, crystal, "Take up")
        if bearer := engine.world.all(Crystal)[crystal].bearer:
            label.text += f" from {engine.units[bearer].name}"
        if old:
            label = Label(crystal_label(engine, old, "In place of").text, under=label)
        label.detail = " | ".join(
            filter(None, [*_harmony_changes(engine, hero, crystal, old), label.detail])
        )
        label.forecast = hero
        return label

    def accept(self, engine: Engine, hero: str, crystal: str, old: str | None = None) -> Deed:
        unit, new = member(engine, hero), engine.world.get(crystal, Crystal)
        if new is None or new.bearer == hero:
            raise Refused(f"There is no crystal '{crystal}' that {unit.name} could take.")
        if old is not None:
            return partial(_swap, engine, unit, new, _held_crystal(engine, unit, old))
        if len(units.crystals_of(engine, unit)) >= engine.tuning.heroes.crystal_slots:
            raise Refused(f"{unit.name} has no free crystal slot.")
        return partial(_swap, engine, unit, new, None)


class Detach(CommandDef):
    """Puts a hero's crystal into the bag."""

    word = "detach"
    previewed = True

    def options(self, engine: Engine, hero: str) -> list[Command]:
        return [(hero, crystal.id) for crystal in units.crystals_of(engine, engine.units[hero])]

    def label(self, engine: Engine, hero: str, crystal: str) -> Label:
        label = crystal_label(engine, crystal, "Put away")
        label.detail = " | ".join([*_harmony_changes(engine, hero, None, crystal), label.detail])
        label.forecast = hero
        return label

    def accept(self, engine: Engine, hero: str, crystal: str) -> Deed:
        unit = member(engine, hero)
        return partial(_swap, engine, unit, None, _held_crystal(engine, unit, crystal))


def _harmony_changes(engine: Engine, hero: str, new: str | None, old: str | None) -> Iterator[str]:
    content, known = engine.content, engine.world.all(Crystal)
    held = [crystal.id for crystal in units.crystals_of(engine, engine.units[hero])]
    before = content.harmonies(known[key].job for key in held)
    after = content.harmonies(known[key].job for key in [*held, new] if key and key != old)
    for harmony in after:
        if harmony not in before:
            yield f"gains {harmony.name}: {content.description(harmony)}"
    yield from (f"loses {harmony.name}" for harmony in before if harmony not in after)


def _held_crystal(engine: Engine, unit: Unit, key: str) -> Crystal:
    crystal = engine.world.get(key, Crystal)
    if crystal is None or crystal.bearer != unit.id:
        raise Refused(f"{unit.name} does not hold the crystal '{key}'.")
    return crystal


def _swap(engine: Engine, unit: Unit, new: Crystal | None, old: Crystal | None) -> None:
    giver = engine.units.get(new.bearer) if new else None
    if old:
        old.bearer = ""
        engine.note(log.Detach(unit.id, old.job))
    if new:
        new.bearer = unit.id
        engine.note(log.Attach(unit.id, new.job))
    units.refit(engine, unit)
    if giver:
        units.refit(engine, giver)


class Place(CommandDef):
    """Puts a hero on a tile. Whoever stands there takes the hero's."""

    word = "place"

    def options(self, engine: Engine, hero: str) -> list[Command]:
        return [(hero, str(tile)) for tile in units.TILES if tile != engine.units[hero].tile]

    def label(self, engine: Engine, hero: str, tile: str) -> Label:
        return Label(f"Tile {tile}", grid.in_words(int(tile)))

    def accept(self, engine: Engine, hero: str, tile: str) -> Deed:
        unit, goal = member(engine, hero), number(tile, 1, 6, "tile")

        def place() -> None:
            displaced = [(other, unit.tile) for other in units.party(engine) if other.tile == goal]
            for mover, to in [(unit, goal), *displaced]:
                engine.note(Move(mover.id, mover.tile, to))
                mover.tile = engine.world.all(Hero)[mover.id].home = to

        return place


def _hero_label(engine: Engine, hero: str) -> Label:
    unit = engine.units[hero]
    detail = ", ".join(_hints(engine, unit)) or "Gear, crystals, skills and tile."
    return Label(
        unit.name,
        detail,
        f"{unit.name}: {describe.stat_line(engine.content, units.stats(engine, unit))}",
    )


def _hints(engine: Engine, unit: Unit) -> Iterator[str]:
    """What a player could easily overlook."""
    if any(item.slot and item.slot not in unit.equipment for item in inventory.held(engine)):
        yield "gear for an empty slot!"
    has_room = len(units.crystals_of(engine, unit)) < engine.tuning.heroes.crystal_slots
    if has_room and crystals.spare(engine):
        yield "a crystal to take up!"
    if loadouts.has_room(engine, unit) and loadouts.shelved(engine, unit):
        yield "a free skill slot!"


def _gear_label(engine: Engine, hero: str) -> Label:
    worn = [item for _, item in sorted(engine.units[hero].equipment.items())]
    return Label("Gear", describe.names(engine.content, "item", worn))


def _tile_label(engine: Engine, hero: str) -> Label:
    tile = engine.units[hero].tile
    return Label("Tile", f"Now on {tile}, {grid.in_words(tile)}")


HERO_MENUS = Submenu(
    _hero_label,
    [
        Submenu(_gear_label, [Equip(), Unequip()]),
        Submenu(
            lambda engine, hero: Label("Crystals", "Every pair that a hero holds resonates."),
            [Attach(), Detach()],
        ),
        Submenu("Skills", loadouts.OFFERS),
        Submenu(_tile_label, [Place()]),
    ],
    each=lambda engine: [unit.id for unit in units.party(engine)],
)
