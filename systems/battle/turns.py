"""A unit's turn: whether it gets to act, who decides, and what follows."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ecs.commands import AGAIN, Command, CommandDef, Deed, Label, Prompt, Refused, Submenu, not_now
from ecs.hooks import Hook
from systems import hooks, statuses
from systems.battle import commands, intents, log, rescue, tactics
from systems.battle.actions import Action, Guest, free_action, skills_of
from systems.battle.field import decided
from systems.components import Battle, Frame, Status, Unit
from systems.engine import Engine
from systems.offers import is_hidden
from systems.targets import AIMED, eligible


def call_next(engine: Engine) -> None:
    """The next living unit in the queue is up. With none left, the round goes on to its ticks."""
    cursor = engine.cursor
    over = decided(engine)
    while cursor.queue and not over:
        unit = engine.units[cursor.queue.pop(0)]
        if unit.hp:
            cursor.actor, engine.actor = unit.id, unit
            return
    cursor.actor = ""
    engine.go("battle_end" if over else "tick")


def start_turn(engine: Engine) -> None:
    """Its guard drops, and the `turn_start` and `before_turn` hooks may cost it the turn."""
    assert engine.battle
    unit = engine.actor
    first = unit.turn_round != engine.battle.round or engine.battle.whole_turns
    if first:
        unit.turn_round = engine.battle.round
        unit.guarding, unit.plan = False, ""
        if hooks.TurnStart in engine.listeners:
            hooks.TurnStart(unit.id).fire(engine)
            if _pass_over(engine, unit):
                return
    for status in engine.world.all(Status).values():
        if status.fresh and status.bearer == unit.id:
            status.fresh = False
    if hooks.BeforeTurn in engine.listeners:
        rescue.check_control(engine, unit, first)
        if not engine.moved and hooks.ChooseAction not in engine.listeners:  # or else after those
            _pass_over(engine, unit)


def choose_action(engine: Engine) -> None:
    """It does what a `choose_action` hook says, or a `plan` hook that has not been heard early. Or
    else it asks the player, or follows its tactics."""
    unit = engine.actor
    forced = None
    if hooks.ChooseAction in engine.listeners:
        forced = _forced_action(engine, unit)
        if _pass_over(engine, unit):
            return
    if hooks.Plan in engine.listeners and not (forced or unit.next_plan):
        forced = tactics.plan_late(engine, unit)
        if _pass_over(engine, unit):
            return
    if forced and forced() is not AGAIN:
        engine.go("action")
    elif unit.commanded:
        engine.ask("action")
    else:
        tactics.act(engine, unit)
        engine.go("action")


def end_turn(engine: Engine) -> None:
    """After its last action come the `turn_end` hooks, and its statuses count down."""
    unit, battle = engine.actor, engine.battle
    assert battle
    battle.free_actions, battle.stepped = 0, False
    if (unit.id not in engine.cursor.queue or battle.whole_turns or decided(engine)) and unit.hp:
        _close_turn(engine, unit)


def _close_turn(engine: Engine, unit: Unit) -> None:
    if hooks.TurnEnd in engine.listeners:
        hooks.TurnEnd(unit.id).fire(engine)
    statuses.count_down(engine, unit)


def drop_action(engine: Engine, unit: Unit) -> bool:
    """A turn that was waiting only for this action ends now."""
    battle, cursor = engine.world.one(Battle), engine.cursor
    if not unit.hp or unit.id not in cursor.queue:
        return False
    cursor.queue.remove(unit.id)
    engine.note(log.ActionLost(unit.id))
    is_waiting = unit.turn_round == battle.round and unit.id != cursor.actor
    if is_waiting and not battle.whole_turns and unit.id not in cursor.queue:
        _close_turn(engine, unit)
    return True


def _pass_over(engine: Engine, unit: Unit) -> bool:
    """Goes on to the next unit, if a hook has felled this one or decided the battle."""
    if unit.hp and not decided(engine):
        return False
    engine.go("turn")
    return True


_BASIC_ACTIONS = {
    each.word: each for each in (commands.ATTACK, commands.DEFEND, commands.FLEE, commands.WAIT)
}


def _forced_action(engine: Engine, unit: Unit) -> Deed | None:
    """What the `choose_action` hooks want, if the rules allow it. Without a target, the first."""
    event = hooks.ChooseAction(unit.id).fire(engine)
    if not unit.hp:
        return None
    if event.skill:
        attempt = partial(tactics.attempt, engine, commands.SKILL, event.skill)
        kind = engine.content.skills[event.skill].target
    elif event.tile:
        return tactics.attempt(engine, commands.MOVE, str(event.tile))
    elif event.action:
        attempt = partial(tactics.attempt, engine, _BASIC_ACTIONS[event.action])
        kind = "enemy" if event.action == "attack" else "self"
    else:
        return None
    if kind not in AIMED:
        return attempt()
    wanted = [event.target] if event.target else [each.id for each in eligible(engine, unit, kind)]
    return next(filter(None, map(attempt, wanted)), None)


def slip(engine: Engine, event: Hook, field: str) -> str | None:
    """Why what a hook has just set will come to nothing, if it will."""
    if not (isinstance(event, hooks.ChooseAction) and field == "skill" and event.skill):
        return None
    if event.skill in skills_of(engine, engine.units[event.unit]):
        return None
    return (
        f"a unit that lacks the skill '{event.skill}' will not use it; put it in the unit's "
        "skills, or cast it with ctx:use"
    )


class Auto(CommandDef):
    """Leaves the choice to the monster rules, in a battle that stands alone. No menu offers it."""

    word = "auto"

    def options(self, engine: Engine) -> list[Command]:
        return []

    def accept(self, engine: Engine) -> Deed:
        if engine.in_run:
            raise not_now(engine, (self.word,))
        return partial(tactics.act, engine, engine.actor)


def _host(engine: Engine, word: str, deed: Deed, free: bool) -> Deed:
    if free:
        return free_action(engine, deed)
    return Action(engine, Guest(word, deed), engine.actor).unless_banned()


def _with_harm(engine: Engine, label: Label, deed: Callable[[], Deed]) -> Label:
    """Adds what a deed would make of the blows that are coming."""
    side = engine.actor.side
    with suppress(Refused):
        before = intents.harm(engine, side, intents.foresee(engine))
        after = intents.harm(engine, side, intents.foresee_after(engine, deed()))
        if before != after:
            label.detail = f"Incoming {before} -> {after} | {label.detail}"
    return label


class Step(commands.Move):
    __doc__ = commands.Move.__doc__

    def label(self, engine: Engine, tile: str) -> Label:
        return _with_harm(engine, super().label(engine, tile), partial(self.accept, engine, tile))


class Guard(commands.Defend):
    __doc__ = commands.Defend.__doc__

    def label(self, engine: Engine) -> Label:
        return _with_harm(engine, super().label(engine), partial(self.accept, engine))


ACTION = Prompt(
    "A unit that takes commands is up.",
    lambda engine: f"{engine.actor.name}'s turn",
    [
        commands.ATTACK,
        commands.SKILL,
        Submenu("Item", [commands.Item()], optional=True),
        Guard(),
        Submenu("Move", [Step()]),
        commands.FLEE,
        commands.WAIT,
        Auto(),
    ],
    within=[Battle, Frame],
    host=_host,
    hides=is_hidden,
)
