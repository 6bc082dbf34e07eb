"""What the party can do between events: rest, use and mix items, and rearrange itself."""

from collections.abc import Iterator
from functools import partial

from ecs.components import Unit
from ecs.definitions import ItemDef
from systems import hooks, inventory, units
from systems.battle.targets import aim, candidates_for
from systems.engine import Engine
from systems.processor import Command, Deed, Refused, number
from systems.run import outfit, recovery

PREVIEWABLE = ("item", "equip", "unequip", "attach", "detach", "rest")


def candidates(engine: Engine) -> Iterator[Command]:
    party = units.party(engine)
    yield ("rest",)
    for item in inventory.usable_items(engine):
        if not item.battle_only:
            yield from candidates_for(engine, party[0], ("item", item.id), _camp_target(item))
    for index, mystery in enumerate(engine.party.unidentified):
        if _can_be_tasted(engine.content.items[mystery]):
            yield from (("taste", str(index + 1), unit.id) for unit in party if unit.hp)
    held = engine.party.inventory
    for recipe in sorted({tuple(sorted(item.recipe)) for item in engine.content.items.values()}):
        if recipe and all(held.get(part, 0) >= recipe.count(part) for part in recipe):
            yield ("mix", *recipe)
    yield from outfit.candidates(engine)
    if engine.run.completed_at is not None:
        yield ("retire",)


def accept(engine: Engine, command: Command) -> Deed:
    match command:
        case ("rest",):
            return recovery.accept_rest(engine)
        case ("item", item_id, *words):
            item = inventory.held_usable(engine, item_id)
            target = aim(engine, units.party(engine)[0], _camp_target(item), "ranged", words)
            user = _user(engine, target)
            inventory.check_usable(engine, item, user, target)
            return partial(_use, engine, item, user, target)
        case ("taste", index, hero):
            return _accept_taste(engine, index, hero)
        case ("mix", *parts):
            return _accept_mix(engine, parts)
        case ("retire",):
            if engine.run.completed_at is None:
                raise Refused("The main quest comes first.")
            return partial(recovery.end_run, engine, "retired")
    return outfit.accept(engine, command)


def _camp_target(item: ItemDef) -> str:
    """Nobody is acting in camp, so an item for oneself asks whose self."""
    return "ally" if item.target == "self" else item.target


def _user(engine: Engine, target: Unit | None) -> Unit:
    return target if target and target.hp else next(u for u in units.party(engine) if u.hp)


def _use(engine: Engine, item: ItemDef, user: Unit, target: Unit | None) -> None:
    engine.note(
        {"kind": "use", "unit": user.id, "item": item.id, "target": target.id if target else None}
    )
    inventory.use(engine, item, user, target)


def _can_be_tasted(item: ItemDef) -> bool:
    return bool(item.use) and _camp_target(item) == "ally" and not item.battle_only


def _accept_taste(engine: Engine, index: str, hero: str) -> Deed:
    """An unidentified potion can be drunk blind. That does not tell what it was."""
    mysteries = engine.party.unidentified
    position = number(index, 1, len(mysteries), "unidentified item") - 1
    item = engine.content.items[mysteries[position]]
    if not _can_be_tasted(item):
        raise Refused(f"The {item.disguise} has to be identified first.")
    unit = aim(engine, units.party(engine)[0], "ally", "ranged", [hero])
    assert unit

    def taste() -> None:
        del engine.party.unidentified[position]
        engine.note({"kind": "taste", "unit": unit.id, "disguise": item.disguise})
        inventory.stow(engine, item.id)
        inventory.use(engine, item, unit, unit)

    return taste


def _accept_mix(engine: Engine, parts: list[str]) -> Deed:
    if not hooks.query(engine, "party_can", None, False, what="mix"):
        raise Refused("Nobody here knows how to mix potions.")
    for part in parts:
        name = inventory.held_item(engine, part).name
        if engine.party.inventory[part] < parts.count(part):
            raise Refused(f"That takes another {name}.")
    recipes = (item for item in engine.content.items.values() if item.recipe)
    result = next((item for item in recipes if sorted(item.recipe) == sorted(parts)), None)
    if result is None:
        raise Refused("Those make nothing.")

    def mix() -> None:
        for part in parts:
            inventory.lose(engine, part)
        inventory.gain(engine, result.id, identified=True)

    return mix
