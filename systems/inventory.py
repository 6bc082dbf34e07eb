"""The party's gold and items."""

from ecs.commands import Label, Refused, number
from ecs.fields import MAX_NUMBER
from systems import choices, describe, hooks, log
from systems.components import Unit
from systems.definitions import ItemDef
from systems.engine import Call, Engine
from systems.targets import targets_of


def change_gold(engine: Engine, amount: int) -> int:
    """Returns the real change: the purse stops at empty."""
    change = max(-engine.party.gold, min(amount, MAX_NUMBER - engine.party.gold))
    engine.party.gold += change
    if change:
        engine.note(log.Gold(change, engine.party.gold))
    return change


def afford(engine: Engine, price: int) -> int:
    """Raises Refused."""
    if price > engine.party.gold:
        raise Refused(f"That takes {price} gold.")
    return price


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
        if not identified and not hooks.PartyCan("identify").fire(engine).value:
            party.unidentified += [item] * count
            engine.note(log.Mystery(disguise, count))
            return
        identify(engine, item)
    stow(engine, item, count)
    engine.note(log.Gain(item, count))


def lose(engine: Engine, item: str, count: int = 1) -> int:
    lost = withdraw(engine, item, count)
    if lost:
        engine.note(log.Lose(item, lost))
    return lost


def identify(engine: Engine, item: str) -> None:
    party = engine.party
    party.identified = sorted({*party.identified, item})
    if count := party.unidentified.count(item):
        party.unidentified = [other for other in party.unidentified if other != item]
        stow(engine, item, count)
        engine.note(log.Identify(item))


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


def mystery(engine: Engine, position: str) -> ItemDef:
    """The unidentified item that a command counts to. Raises Refused."""
    mysteries = engine.party.unidentified
    chosen = number(position, 1, len(mysteries), "unidentified item")
    return engine.content.items[mysteries[chosen - 1]]


def label(engine: Engine, item: str) -> Label:
    """For a command that uses the item."""
    label = describe.label(engine.content, "item", item)
    label.text += f" x{engine.party.inventory[item]}"
    return label


def use(engine: Engine, item: ItemDef, user: Unit, target: Unit | None, answer: str = "") -> None:
    assert item.use
    withdraw(engine, item.id)
    targets = targets_of(engine, user, item.target, target)
    choices.run(Call(engine, item.use, item, "use", user, target, targets), item, answer)
