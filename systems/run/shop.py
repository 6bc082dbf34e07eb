"""Buying, selling and identifying, until the party leaves."""

from collections.abc import Iterator
from functools import partial

from ecs.components import Crystal, Frame
from systems import inventory
from systems.engine import Engine
from systems.processor import Command, Deed, Question, Refused, not_now, number
from systems.run import events
from systems.run.prices import buying_price, selling_price
from systems.run.spoils import gain_crystal

BUY = {"item": "buy", "job": "buy_crystal"}


class Shop(Question):
    phase = "shop"

    def candidates(self, engine: Engine) -> Iterator[Command]:
        yield ("leave",)
        yield from ((BUY[kind], ware) for kind, ware in engine.world.one(Frame).stock)
        yield from (("identify", str(n + 1)) for n in range(len(engine.party.unidentified)))
        yield from (("sell", item.id) for item in inventory.held(engine))
        spare = [crystal for crystal in engine.world.all(Crystal).values() if not crystal.bearer]
        yield from (("sell_crystal", crystal.id) for crystal in spare)

    def accept(self, engine: Engine, command: Command) -> Deed:
        match command:
            case ("leave",):
                return partial(events.resume, engine, None)
            case ("buy", item):
                return _accept_purchase(engine, "item", item)
            case ("buy_crystal", job):
                return _accept_purchase(engine, "job", job)
            case ("sell", item):
                if not inventory.held_item(engine, item).price:
                    raise Refused("Nobody would buy that.")
                return partial(_sell, engine, item)
            case ("sell_crystal", crystal_id):
                crystal = engine.world.all(Crystal).get(crystal_id)
                if crystal is None or crystal.bearer:
                    raise Refused("Only a crystal that nobody holds can be sold.")
                return partial(_sell_crystal, engine, crystal)
            case ("identify", index):
                mysteries = engine.party.unidentified
                item = mysteries[number(index, 1, len(mysteries), "unidentified item") - 1]
                price = _afford(engine, engine.tuning.run.identify_price)
                return partial(_identify, engine, item, price)
        raise not_now(command)


def _afford(engine: Engine, price: int) -> int:
    if price > engine.party.gold:
        raise Refused(f"That takes {price} gold.")
    return price


def _accept_purchase(engine: Engine, kind: str, ware: str) -> Deed:
    frame = engine.world.one(Frame)
    if (kind, ware) not in frame.stock:
        raise Refused(f"'{ware}' is not for sale here.")
    price = _afford(engine, buying_price(engine, kind, ware, frame.markup))

    def buy() -> None:
        inventory.change_gold(engine, -price)
        if kind == "job":
            gain_crystal(engine, ware)
        else:
            inventory.gain(engine, ware, identified=True)
        # A shop has one of each crystal and piece of gear, and no end of anything else.
        if kind == "job" or engine.content.items[ware].slot:
            frame.stock.remove((kind, ware))

    return buy


def _sell(engine: Engine, item: str) -> None:
    inventory.lose(engine, item)
    inventory.change_gold(engine, selling_price(engine, "item", item))


def _sell_crystal(engine: Engine, crystal: Crystal) -> None:
    engine.world.destroy(crystal.id)
    engine.note({"kind": "crystal_sold", "job": crystal.job})
    inventory.change_gold(engine, selling_price(engine, "job", crystal.job))


def _identify(engine: Engine, item: str, price: int) -> None:
    inventory.change_gold(engine, -price)
    inventory.identify(engine, item)
