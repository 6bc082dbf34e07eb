"""Losing a turn. A hero about to lose one to hard control may spend it on a cure."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ecs.commands import Command, CommandDef, Deed, Label, Prompt, Refused
from ecs.definitions import Owner
from systems import hooks, inventory, units
from systems.battle import log
from systems.battle.actions import drop_plans, free_action
from systems.components import HEROES, Battle, Frame, Unit
from systems.definitions import StatusDef
from systems.engine import Engine
from systems.targets import AIMED, check_usable


def check_control(engine: Engine, unit: Unit, first: bool) -> None:
    """Asks the `before_turn` hooks. If one cancels, the unit loses the rest of its turn."""
    assert engine.battle
    owner = what_holds(engine, unit, first)
    if owner is None:
        return
    engine.cursor.held_by = owner.id if isinstance(owner, StatusDef) else ""
    hard = isinstance(owner, StatusDef) and owner.hard
    if hard:
        unit.lost_round = engine.battle.round
    if hard and unit.hp and unit.commanded and any(_CURE.options(engine)):
        engine.ask("rescue")
    else:
        _note_lost_turn(engine)
        engine.go("rescue")


def what_holds(engine: Engine, unit: Unit, first: bool) -> Owner | None:
    """The owner of the `before_turn` hook that cancels."""
    assert engine.battle
    event = hooks.BeforeTurn(unit.id, first)
    just_lost = 0 < unit.lost_round == engine.battle.round - 1
    for listener in event.listeners(engine):
        owner = listener.owner
        hard = isinstance(owner, StatusDef) and owner.hard
        if hard and just_lost and resists_control(engine, unit):
            engine.note(log.Shrug(unit.id, owner.id))
            continue
        event.tell(engine, listener)
        if event.cancel:
            return owner
    return None


def resists_control(engine: Engine, unit: Unit) -> bool:
    if not unit.monster:
        return False
    monster = engine.content.monsters[unit.monster]
    if monster.resist.control is not None:
        return monster.resist.control
    return monster.rank in engine.tuning.monsters.resists_control


def forfeit_actions(engine: Engine) -> None:
    """The actor loses what actions it had left in this round, and what it had planned."""
    cursor = engine.cursor
    drop_plans(engine, engine.actor)
    if not engine.world.one(Battle).whole_turns:
        cursor.queue = [other for other in cursor.queue if other != cursor.actor]
    cursor.held_by = ""


class Cure(CommandDef):
    """Spends the turn on a cure for what holds the actor, or would hold it next."""

    word = "item"
    previewed = True

    def options(self, engine: Engine) -> Iterator[Command]:
        unit = engine.actor
        if unit.side != HEROES or not engine.party.inventory:
            return
        holding = {engine.cursor.held_by} | {
            status.kind
            for status in units.statuses_of(engine, unit)
            if status.turns and engine.content.statuses[status.kind].hard
        }
        for item in inventory.usable_items(engine):
            if holding.intersection(item.cures):
                with suppress(Refused):
                    check_usable(engine, item, unit, unit)
                    yield (item.id, unit.id) if item.target in AIMED else (item.id,)

    def label(self, engine: Engine, item: str, *target: str) -> Label:
        label = inventory.label(engine, item)
        label.forecast = engine.actor.id
        return label

    def accept(self, engine: Engine, item: str, *target: str) -> Deed:
        if (item, *target) not in self.options(engine):
            raise _neither(engine, (self.word, item))
        unit, cure = engine.actor, engine.content.items[item]

        def take_cure() -> None:
            engine.note(log.Action(unit.id, "item", None, item, unit.id, mana=0))
            inventory.use(engine, cure, unit, None if cure.target == "all_allies" else unit)

        return take_cure


class LoseTurn(CommandDef):
    """Lets the turn go."""

    word = "wait"
    previewed = True

    def label(self, engine: Engine) -> Label:
        return Label("Lose the turn")

    def accept(self, engine: Engine) -> Deed:
        return partial(_note_lost_turn, engine)


def _note_lost_turn(engine: Engine) -> None:
    engine.note(log.TurnLost(engine.cursor.actor, engine.cursor.held_by or None))


def _neither(engine: Engine, command: Command) -> Refused:
    return Refused(f"{engine.actor.name} can only take a cure or wait.")


def _title(engine: Engine) -> str:
    return f"{engine.actor.name} is held by {engine.content.name('status', engine.cursor.held_by)}"


_CURE = Cure()

RESCUE = Prompt(
    "A hero is about to lose a turn to hard control, and the party has a cure.",
    _title,
    [_CURE, LoseTurn()],
    within=[Battle, Frame],
    unknown=_neither,
    host=lambda engine, word, deed, free: free_action(engine, deed) if free else deed,
)
