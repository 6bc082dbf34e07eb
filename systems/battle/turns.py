"""A unit's turn: whether it gets to act, who decides, and what follows."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ecs.components import HEROES, Status, Unit
from ecs.definitions import StatusDef
from systems import hooks, inventory, statuses, units
from systems.battle import actions, tactics
from systems.battle.actions import Action
from systems.battle.field import decided
from systems.battle.targets import AIMED, eligible
from systems.engine import Engine
from systems.processor import Command, Deed, Question, Refused, System


class TurnStart(System):
    """Brings up the next unit in the queue."""

    phase = "turn"

    def act(self, engine: Engine) -> None:
        cursor = engine.cursor
        while cursor.phase == self.phase:
            if decided(engine):
                cursor.phase = "aftermath"
            elif not cursor.queue:
                cursor.phase = "ticks"
            elif (unit := engine.units[cursor.queue.pop(0)]).hp:
                self._bring_up(engine, unit)

    def _bring_up(self, engine: Engine, unit: Unit) -> None:
        assert engine.battle
        first = unit.turn_round != engine.battle.round
        if first:
            unit.turn_round = engine.battle.round
            unit.guarding = False
            if "turn_start" in engine.listeners:
                hooks.notify(engine, "turn_start", unit)
                if not unit.hp or decided(engine):
                    return
        for status in engine.world.all(Status).values():
            if status.fresh and status.bearer == unit.id:
                status.fresh = False

        engine.cursor.actor = unit.id
        listeners = engine.listeners
        hooked = "before_turn" in listeners or "choose_action" in listeners
        if hooked and _is_held(engine, unit, first):
            return
        forced = _forced_action(engine, unit) if "choose_action" in engine.listeners else None
        if hooked and (not unit.hp or decided(engine)):
            engine.cursor.actor = ""
        elif unit.commanded and not forced:
            engine.ask("action")
        else:
            engine.deed = partial(actions.perform, engine, forced or tactics.decide(engine, unit))
            engine.go("action")


class Rescue(Question):
    """A hero about to lose a turn to hard control may spend it on a cure."""

    phase = "rescue"

    def candidates(self, engine: Engine) -> Iterator[Command]:
        yield from _cures(engine, _actor(engine))
        yield ("wait",)

    def accept(self, engine: Engine, command: Command) -> Deed:
        unit = _actor(engine)
        if command == ("wait",):
            return partial(_note_lost_turn, engine, unit)
        if command not in _cures(engine, unit):
            raise Refused(f"{unit.name} can only take a cure or wait.")
        item = engine.content.items[command[1]]
        target = unit if item.target != "all_allies" else None

        def take_cure() -> None:
            entry = {"action": "item", "skill": None, "item": item.id, "target": unit.id}
            engine.note({"kind": "action", "unit": unit.id, "mana": 0, **entry})
            inventory.use(engine, item, unit, target)

        return take_cure

    def may_preview(self, command: Command) -> bool:
        return True

    def proceed(self, engine: Engine) -> None:
        _forfeit(engine, _actor(engine))


class Actions(Question):
    phase = "action"

    def candidates(self, engine: Engine) -> Iterator[Command]:
        return actions.candidates(engine, _actor(engine))

    def accept(self, engine: Engine, command: Command) -> Deed:
        unit = engine.units[engine.cursor.actor]
        if command == ("auto",) and not engine.in_run:
            return lambda: actions.perform(engine, tactics.decide(engine, unit))
        return partial(actions.perform, engine, actions.accept(engine, unit, command))

    def may_preview(self, command: Command) -> bool:
        return command != ("auto",)

    def proceed(self, engine: Engine) -> None:
        unit = engine.units[engine.cursor.actor]
        if unit.id not in engine.cursor.queue or decided(engine):
            _end_turn(engine, unit)
        if "stat" in engine.listeners:
            units.clamp_everyone(engine)
        engine.cursor.actor = ""
        # Ticks come later in this same pass over the processors.
        engine.cursor.phase = "turn" if engine.cursor.queue or decided(engine) else "ticks"


def _actor(engine: Engine) -> Unit:
    return engine.units[engine.cursor.actor]


def resists_control(engine: Engine, unit: Unit) -> bool:
    if not unit.monster:
        return False
    monster = engine.content.monsters[unit.monster]
    if monster.resist.control is not None:
        return monster.resist.control
    return monster.rank in engine.tuning.monsters.resists_control


def _is_held(engine: Engine, unit: Unit, first: bool) -> bool:
    """Asks the `before_turn` hooks. If one cancels, the unit loses the rest of its turn."""
    assert engine.battle
    event = {"unit": unit.id, "first": first, "cancel": False}
    just_lost = 0 < unit.lost_round == engine.battle.round - 1
    for listener in hooks.listening(engine, "before_turn", unit):
        owner = listener.owner
        hard = isinstance(owner, StatusDef) and owner.hard
        if hard and just_lost and resists_control(engine, unit):
            engine.note({"kind": "shrug", "unit": unit.id, "status": owner.id})
            continue
        hooks.tell(engine, listener, "before_turn", event)
        if event["cancel"]:
            engine.cursor.held_by = owner.id if isinstance(owner, StatusDef) else ""
            if hard:
                unit.lost_round = engine.battle.round
            if hard and unit.hp and unit.commanded and any(_cures(engine, unit)):
                engine.ask("rescue")
            else:
                _note_lost_turn(engine, unit)
                _forfeit(engine, unit)
            return True
    return False


def _cures(engine: Engine, unit: Unit) -> Iterator[Command]:
    """The party's cures for what holds the unit, or would hold it next."""
    holding = {engine.cursor.held_by} | {
        status.kind
        for status in units.statuses_of(engine, unit)
        if status.turns and engine.content.statuses[status.kind].hard
    }
    for item in inventory.usable_items(engine) if unit.side == HEROES else ():
        if holding.intersection(item.cures):
            with suppress(Refused):
                inventory.check_usable(engine, item, unit, unit)
                yield ("item", item.id, unit.id) if item.target in AIMED else ("item", item.id)


def _note_lost_turn(engine: Engine, unit: Unit) -> None:
    engine.note({"kind": "turn_lost", "unit": unit.id, "status": engine.cursor.held_by or None})


def _forfeit(engine: Engine, unit: Unit) -> None:
    cursor = engine.cursor
    cursor.queue = [other for other in cursor.queue if other != unit.id]
    cursor.actor = cursor.held_by = ""
    _end_turn(engine, unit)
    engine.go("turn")


def _end_turn(engine: Engine, unit: Unit) -> None:
    if unit.hp:
        if "turn_end" in engine.listeners:
            hooks.notify(engine, "turn_end", unit)
        statuses.count_down(engine, unit)


def _forced_action(engine: Engine, unit: Unit) -> Action | None:
    """What the `choose_action` hooks want, if the rules allow it. Without a target, the first."""
    event = hooks.intercept(
        engine, "choose_action", unit, action=None, skill=None, target=None, tile=None
    )
    if not unit.hp:
        return None
    stem: Command
    if skill := event["skill"]:
        stem, kind = ("skill", skill), engine.content.skills[skill].target
    elif event["tile"]:
        stem, kind = ("move", str(event["tile"])), "self"
    elif event["action"]:
        stem, kind = (event["action"],), "enemy" if event["action"] == "attack" else "self"
    else:
        return None
    if kind not in AIMED:
        return tactics.attempt(engine, unit, stem)
    wanted = event["target"]
    for target in [wanted] if wanted else [other.id for other in eligible(engine, unit, kind)]:
        if action := tactics.attempt(engine, unit, (*stem, target)):
            return action
    return None
