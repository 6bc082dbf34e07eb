"""What the party can do between events."""

from collections.abc import Iterator, Sequence
from functools import partial

from ecs.commands import Command, CommandDef, Deed, Label, Refused, Submenu
from systems import choices, describe, hooks, inventory, units
from systems.definitions import ItemDef
from systems.engine import Engine
from systems.run import log, outfit, recovery
from systems.targets import aim, check_usable


class UseItem(CommandDef):
    """Uses up an item. One for a single hero takes that hero as its target."""

    word = "item"
    previewed = True

    def options(self, engine: Engine) -> Iterator[Command]:
        for item in inventory.usable_items(engine):
            if not item.battle_only:
                yield from choices.options(engine, item, units.leader(engine), _camp_target(item))

    def label(self, engine: Engine, item: str, *target: str) -> Label:
        used, label = engine.content.items[item], inventory.label(engine, item)
        return choices.label(engine, used, units.leader(engine), _camp_target(used), label, target)

    def accept(self, engine: Engine, item: str, *target: str) -> Deed:
        definition = inventory.held_usable(engine, item)
        leader, kind, answer = units.leader(engine), _camp_target(definition), ""
        if definition.choices:
            target, answer = choices.split(engine, definition, leader, kind, target)
        aimed_at = aim(engine, leader, kind, "ranged", target)
        if aimed_at and aimed_at.hp:
            user = aimed_at
        else:
            user = next(unit for unit in units.party(engine) if unit.hp)
        check_usable(engine, definition, user, aimed_at)

        def use() -> None:
            engine.note(log.Use(user.id, item, aimed_at.id if aimed_at else None))
            inventory.use(engine, definition, user, aimed_at, answer)

        return use


class Taste(CommandDef):
    """Has a hero drink an unidentified potion, counted from 1. That does not tell what it was."""

    word = "taste"

    def options(self, engine: Engine) -> Iterator[Command]:
        for position, mystery in enumerate(engine.party.unidentified, 1):
            if self._can_be_tasted(engine.content.items[mystery]):
                yield from ((str(position), unit.id) for unit in units.party(engine) if unit.hp)

    def label(self, engine: Engine, position: str, hero: str) -> Label:
        disguise = inventory.mystery(engine, position).disguise
        return Label(f"{engine.units[hero].name} drinks the {disguise}", "risky")

    def accept(self, engine: Engine, position: str, hero: str) -> Deed:
        item = inventory.mystery(engine, position)
        if not self._can_be_tasted(item):
            raise Refused(f"The {item.disguise} has to be identified first.")
        unit = aim(engine, units.leader(engine), "ally", "ranged", [hero])
        assert unit

        def taste() -> None:
            del engine.party.unidentified[int(position) - 1]
            engine.note(log.Taste(unit.id, item.disguise))
            inventory.stow(engine, item.id)
            inventory.use(engine, item, unit, unit)

        return taste

    def _can_be_tasted(self, item: ItemDef) -> bool:
        return bool(item.use) and _camp_target(item) == "ally" and not item.battle_only


class Mix(CommandDef):
    """Mixes the items of a recipe into another, if somebody knows how."""

    word = "mix"

    def options(self, engine: Engine) -> Iterator[Command]:
        held = engine.party.inventory
        recipes = {tuple(sorted(item.recipe)) for item in engine.content.items.values()}
        for recipe in sorted(recipes):
            if recipe and all(held.get(part, 0) >= recipe.count(part) for part in recipe):
                yield recipe

    def label(self, engine: Engine, *items: str) -> Label:
        content, result = engine.content, self._result(engine, items)
        parts = " + ".join(content.name("item", part) for part in items)
        return Label(f"{parts} = {result.name}", describe.about(content, result), secret=True)

    def accept(self, engine: Engine, *items: str) -> Deed:
        if not hooks.PartyCan("mix").fire(engine).value:
            raise Refused("Nobody here knows how to mix potions.")
        for part in items:
            name = inventory.held_item(engine, part).name
            if engine.party.inventory[part] < items.count(part):
                raise Refused(f"That takes another {name}.")
        result = self._result(engine, items)

        def mix() -> None:
            for part in items:
                inventory.lose(engine, part)
            inventory.gain(engine, result.id, identified=True)

        return mix

    def _result(self, engine: Engine, parts: Sequence[str]) -> ItemDef:
        for item in engine.content.items.values():
            if item.recipe and sorted(item.recipe) == sorted(parts):
                return item
        raise Refused("Those make nothing.")


class Retire(CommandDef):
    """Ends the run, once the main quest is done."""

    word = "retire"

    def options(self, engine: Engine) -> list[Command]:
        return [] if engine.run.completed_at is None else [()]

    def label(self, engine: Engine) -> Label:
        return Label("Retire", "Ends the run, and scores it.", grave=True)

    def accept(self, engine: Engine) -> Deed:
        if engine.run.completed_at is None:
            raise Refused("The main quest comes first.")
        return partial(recovery.end_run, engine, "retired")


def _camp_target(item: ItemDef) -> str:
    """Nobody is acting in camp, so an item for oneself asks whose self."""
    return "ally" if item.target == "self" else item.target


OFFERS: list[CommandDef | Submenu] = [
    recovery.Rest(),
    Submenu("Use an item", [UseItem(), Taste()]),
    Submenu("Mix potions", [Mix()], optional=True),
    outfit.HERO_MENUS,
    Retire(),
]
