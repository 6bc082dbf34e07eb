"""The party's gold and items."""

from ecs.components import Unit
from ecs.definitions import ItemDef
from ecs.fields import MAX_NUMBER
from systems import hooks
from systems.battle.targets import targets_of
from systems.behaviour import Call
from systems.engine import Engine
from systems.processor import Refused


def change_gold(engine: Engine, amount: int) -> int:
    """Returns the real change: the purse stops at empty."""
    change = max(-engine.party.gold, min(amount, MAX_NUMBER - engine.party.gold))
    engine.party.gold += change
    if change:
        engine.note({"kind": "gold", "amount": change, "gold": engine.party.gold})
    return change


def stow(engine: Engine, item: str, count: int = 1) -> None:
    inventory = engine.party.inventory
    inventory[item] = inventory.get(item, 0) + count


def withdraw(engine: Engine, item: str, count: int = 1) -> int:
    """Returns how many the party really had to give."""
    inventory = engine.party.inventory
    held = inventory.pop(item, 0)
    if held > count:
        inventory[item] = held - count
    return min(held, count)


def gain(engine: Engine, item: str, count: int = 1, identified: bool = False) -> None:
    """A disguised item that is new to the party stays a mystery, unless someone can tell."""
    party, disguise = engine.party, engine.content.items[item].disguise
    if disguise and item not in party.identified:
        if not identified and not hooks.query(engine, "party_can", None, False, what="identify"):
            party.unidentified += [item] * count
            engine.note({"kind": "mystery", "disguise": disguise, "count": count})
            return
        identify(engine, item)
    stow(engine, item, count)
    engine.note({"kind": "gain", "item": item, "count": count})


def lose(engine: Engine, item: str, count: int = 1) -> int:
    lost = withdraw(engine, item, count)
    if lost:
        engine.note({"kind": "lose", "item": item, "count": lost})
    return lost


def identify(engine: Engine, item: str) -> None:
    party = engine.party
    party.identified = sorted({*party.identified, item})
    if count := party.unidentified.count(item):
        party.unidentified = [other for other in party.unidentified if other != item]
        stow(engine, item, count)
        engine.note({"kind": "identify", "item": item})


def identify_all(engine: Engine) -> int:
    mysteries = list(engine.party.unidentified)
    for item in dict.fromkeys(mysteries):
        identify(engine, item)
    return len(mysteries)


def held(engine: Engine) -> list[ItemDef]:
    """In id order: a restored inventory does not remember the order of its keys."""
    return [engine.content.items[item] for item in sorted(engine.party.inventory)]


def usable_items(engine: Engine) -> list[ItemDef]:
    return [item for item in held(engine) if item.use]


def held_item(engine: Engine, item: str) -> ItemDef:
    """Raises Refused."""
    if item not in engine.party.inventory:
        known = engine.content.items.get(item)
        raise Refused(f"The party has no {known.name if known else item}.")
    return engine.content.items[item]


def held_usable(engine: Engine, item: str) -> ItemDef:
    """Raises Refused."""
    definition = held_item(engine, item)
    if not definition.use:
        raise Refused(f"{definition.name} is not something to use.")
    if definition.battle_only and not engine.battle:
        raise Refused(f"{definition.name} only works in battle.")
    return definition


def check_usable(engine: Engine, item: ItemDef, user: Unit, target: Unit | None) -> None:
    """Raises Refused."""
    if item.usable:
        targets = targets_of(engine, user, item.target, target)
        call = Call(engine, item.usable, item, "usable", user, target, targets, query=True)
        if (reason := engine.behaviour.refusal(call)) is not None:
            raise Refused(reason or f"{item.name} cannot be used now.")


def use(engine: Engine, item: ItemDef, user: Unit, target: Unit | None) -> None:
    assert item.use
    withdraw(engine, item.id)
    targets = targets_of(engine, user, item.target, target)
    engine.behaviour.run(Call(engine, item.use, item, "use", user, target, targets))
