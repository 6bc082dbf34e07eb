"""Buying, selling and identifying, until the party leaves."""

from collections.abc import Callable
from functools import partial

from ecs.commands import Command, CommandDef, Deed, Label, Prompt, Refused, Submenu, numbers
from systems import crystals, describe, inventory, relics, units
from systems.components import Crystal, Frame
from systems.engine import Engine
from systems.offers import is_hidden
from systems.run import events, log
from systems.run.growth import gain_crystal
from systems.run.outfit import crystal_label
from systems.run.prices import buying_price, selling_price


class Leave(CommandDef):
    """Leaves the shop, and the event goes on."""

    word = "leave"

    def label(self, engine: Engine) -> Label:
        return Label("Leave")

    def accept(self, engine: Engine) -> Deed:
        return partial(events.resume, engine, None)


class Deal(CommandDef):
    """A command with a price."""

    price: Callable[[Engine, str], int]
    ware_label: Callable[[Engine, str], Label]

    def label(self, engine: Engine, ware: str) -> Label:
        label = self.ware_label(engine, ware)
        label.text += f": {self.price(engine, ware)} gold"
        return label


class Buy(Deal):
    """Buys an item. A shop has one of each piece of gear, and `run.shop_supply` of the rest."""

    word, kind = "buy", "item"

    def options(self, engine: Engine) -> list[Command]:
        return [(ware,) for kind, ware in engine.world.one(Frame).stock if kind == self.kind]

    def price(self, engine: Engine, ware: str) -> int:
        return buying_price(engine, self.kind, ware, engine.world.one(Frame).markup)

    def ware_label(self, engine: Engine, ware: str) -> Label:
        label, item = _item_label(engine, ware), engine.content.items[ware]
        if item.slot:
            change = describe.against_party(engine.content, item, units.party(engine))
            label.detail = f"{change} | {label.detail}"
        elif supply := engine.tuning.run.shop_supply:
            left = supply - engine.world.one(Frame).sold.get(ware, 0)
            label.detail = f"{left} left | {label.detail}"
        return label

    def accept(self, engine: Engine, ware: str) -> Deed:
        stock = engine.world.one(Frame).stock
        if (self.kind, ware) not in stock:
            raise Refused(f"'{ware}' is not for sale here.")
        price = inventory.afford(engine, self.price(engine, ware))

        def buy() -> None:
            inventory.change_gold(engine, -price)
            if self.deliver(engine, ware):
                stock.remove((self.kind, ware))

        return buy

    def deliver(self, engine: Engine, ware: str) -> bool:
        """Returns whether that was the last one."""
        inventory.gain(engine, ware, identified=True)
        if engine.content.items[ware].slot:
            return True
        supply, sold = engine.tuning.run.shop_supply, engine.world.one(Frame).sold
        if not supply:
            return False
        sold[ware] = sold.get(ware, 0) + 1
        return sold[ware] >= supply


class BuyCrystal(Buy):
    """Buys the shop's one crystal of a job."""

    word, kind = "buy_crystal", "job"

    def ware_label(self, engine: Engine, ware: str) -> Label:
        label = describe.label(engine.content, "job", ware)
        label.text += " crystal"
        return label

    def deliver(self, engine: Engine, ware: str) -> bool:
        gain_crystal(engine, ware)
        return True


class BuyRelic(Buy):
    """Buys a relic that the party lacks."""

    word, kind = "buy_relic", "relic"

    def options(self, engine: Engine) -> list[Command]:
        return [each for each in super().options(engine) if each[0] not in engine.party.relics]

    def ware_label(self, engine: Engine, ware: str) -> Label:
        return describe.label(engine.content, "relic", ware)

    def accept(self, engine: Engine, ware: str) -> Deed:
        if ware in engine.party.relics:
            raise Refused("The party has that relic.")
        return super().accept(engine, ware)

    def deliver(self, engine: Engine, ware: str) -> bool:
        return relics.gain(engine, ware)


class Identify(Deal):
    """Pays to learn what an unidentified item is, counted from 1."""

    word = "identify"

    def options(self, engine: Engine) -> list[Command]:
        return numbers(len(engine.party.unidentified))

    def price(self, engine: Engine, position: str) -> int:
        return engine.tuning.run.identify_price

    def ware_label(self, engine: Engine, position: str) -> Label:
        return Label(f"Identify the {inventory.mystery(engine, position).disguise}")

    def accept(self, engine: Engine, position: str) -> Deed:
        item = inventory.mystery(engine, position)
        price = inventory.afford(engine, self.price(engine, position))

        def identify() -> None:
            inventory.change_gold(engine, -price)
            inventory.identify(engine, item.id)

        return identify


class Sell(Deal):
    """Sells one item from the bag."""

    word = "sell"

    def options(self, engine: Engine) -> list[Command]:
        return [(item.id,) for item in inventory.held(engine)]

    def price(self, engine: Engine, item: str) -> int:
        return selling_price(engine, "item", item)

    def ware_label(self, engine: Engine, item: str) -> Label:
        return _item_label(engine, item)

    def accept(self, engine: Engine, item: str) -> Deed:
        if not inventory.held_item(engine, item).price:
            raise Refused("Nobody would buy that.")

        def sell() -> None:
            inventory.lose(engine, item)
            inventory.change_gold(engine, self.price(engine, item))

        return sell


class SellCrystal(Deal):
    """Sells a crystal that nobody holds."""

    word = "sell_crystal"

    def options(self, engine: Engine) -> list[Command]:
        return [(crystal.id,) for crystal in crystals.spare(engine)]

    def price(self, engine: Engine, crystal: str) -> int:
        return selling_price(engine, "job", engine.world.all(Crystal)[crystal].job)

    def ware_label(self, engine: Engine, crystal: str) -> Label:
        return crystal_label(engine, crystal)

    def accept(self, engine: Engine, crystal: str) -> Deed:
        sold = engine.world.get(crystal, Crystal)
        if sold is None or sold.bearer:
            raise Refused("Only a crystal that nobody holds can be sold.")

        def sell() -> None:
            engine.world.destroy(crystal)
            engine.note(log.CrystalSold(sold.job))
            inventory.change_gold(engine, selling_price(engine, "job", sold.job))

        return sell


def _item_label(engine: Engine, item: str) -> Label:
    label = describe.label(engine.content, "item", item)
    if item in engine.party.inventory:
        label.text += f" (have {engine.party.inventory[item]})"
    return label


def _title(engine: Engine) -> str:
    return f"{engine.world.one(Frame).question or 'For sale.'} You have {engine.party.gold} gold"


SHOP = Prompt(
    "An event has opened a shop.",
    _title,
    [
        Leave(),
        Buy(),
        BuyCrystal(),
        BuyRelic(),
        Identify(),
        Submenu("Sell", [Sell(), SellCrystal()]),
    ],
    within=[Frame],
    hides=is_hidden,
)
