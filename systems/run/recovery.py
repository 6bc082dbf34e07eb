"""Long Rests, getting up after a defeat, and the end of the run."""

from collections.abc import Iterator
from functools import partial

from systems import hooks, inventory, units, vitals
from systems.engine import Engine
from systems.processor import Command, Deed, Question, Refused, not_now
from systems.run import worldmap
from systems.run.prices import buying_price


def rest_cooldown(engine: Engine) -> int:
    """Game minutes until a Long Rest is free again."""
    run = engine.run
    if run.rested_at is None:
        return 0
    return max(0, run.rested_at + engine.tuning.recovery.rest_cooldown - run.minutes)


def rest_price(engine: Engine) -> int:
    tuning = engine.tuning.recovery
    if not rest_cooldown(engine):
        return 0
    return tuning.rest_price + tuning.rest_price_per_level * units.party(engine)[0].level


def accept_rest(engine: Engine) -> Deed:
    price = rest_price(engine)
    if price > engine.party.gold:
        raise Refused(f"A Long Rest costs {price} gold for {rest_cooldown(engine)} more minutes.")

    def rest() -> None:
        if not rest_cooldown(engine):
            engine.run.rested_at = engine.run.minutes
        inventory.change_gold(engine, -price)
        _get_up(engine, "rest", 100, mana=True)

    return rest


def _get_up(engine: Engine, how: str, hp_percent: int, mana: bool = False) -> None:
    engine.note({"kind": "recover", "how": how})
    for unit in units.party(engine):
        vitals.restore(engine, unit, hp_percent, mana)


def face_defeat(engine: Engine) -> None:
    engine.note({"kind": "defeat"})
    run = engine.run
    run.defeats += 1
    has_revive = engine.tuning.recovery.revive_item in engine.party.inventory
    if run.permadeath or (run.completed_at is not None and not has_revive):
        end_run(engine, "defeat")
    else:
        engine.ask("recovery")


class Recovery(Question):
    phase = "recovery"

    def candidates(self, engine: Engine) -> Iterator[Command]:
        yield from [("revive",), ("buy_revive",), ("break",), ("rest",), ("give_up",)]

    def accept(self, engine: Engine, command: Command) -> Deed:
        tuning = engine.tuning.recovery
        item = tuning.revive_item
        if command == ("give_up",):
            return partial(end_run, engine, "defeat")
        if command == ("revive",):
            inventory.held_item(engine, item)
            return partial(_revive, engine, 0)
        if command not in self.candidates(engine):
            raise not_now(command)
        if engine.run.completed_at is not None:
            raise Refused("With the main quest done, only a Revive already held saves the run.")
        if command == ("rest",):
            return accept_rest(engine)
        if command == ("break",):
            return partial(_take_break, engine)
        if item in engine.party.inventory:
            raise Refused("The party already has one.")
        price = buying_price(engine, "item", item)
        if price > engine.party.gold:
            raise Refused(f"That takes {price} gold.")
        return partial(_revive, engine, price)

    def proceed(self, engine: Engine) -> None:
        if not engine.run.outcome:
            worldmap.move_on(engine)


def _revive(engine: Engine, price: int) -> None:
    tuning = engine.tuning.recovery
    inventory.change_gold(engine, -price)
    inventory.lose(engine, tuning.revive_item)
    _get_up(engine, "revive", tuning.revive_share)


def _take_break(engine: Engine) -> None:
    engine.run.minutes += engine.tuning.recovery.break_minutes
    engine.run.breaks += 1
    _get_up(engine, "break", engine.tuning.recovery.break_share)


def end_run(engine: Engine, outcome: str) -> None:
    engine.run.outcome = outcome
    hooks.notify(engine, "run_end", outcome=outcome)
    engine.note({"kind": "run_end", "outcome": outcome, "score": score(engine)})
    engine.ask("over")


def score(engine: Engine) -> int:
    run = engine.run
    tally = {
        "event": run.events,
        "victory": run.victories,
        "level": sum(unit.level for unit in units.party(engine)[:1]),
        "quest_step": run.step,
        "quest": run.completed_at is not None,
        "flawless": run.flawless,
        "defeat": run.defeats,
    }
    return max(0, sum(engine.tuning.run.score.get(name, 0) * n for name, n in tally.items()))
