"""What monsters will do next: settled early, and worked out anew for each look at the board."""

from collections import Counter
from functools import partial
from itertools import takewhile

from msgspec import Struct

from ecs.commands import Deed
from ecs.dice import Chance
from ecs.log import LogEntry
from ecs.trials import savepoint_of, trial
from systems import hooks, units
from systems.battle import log, rescue, rounds, tactics
from systems.battle.field import decided
from systems.components import Battle, Unit
from systems.definitions import StatusDef
from systems.engine import Engine
from systems.log import Damage, Move


class Rehearsal(Struct):
    """A unit's next action as things stand, with blows that land and do not crit."""

    log: list[LogEntry]
    tiles: dict[str, int]  # where each unit will stand by then
    held_by: str | None = None  # the status that will cost it the turn; "" for another cause


def plan_ahead(engine: Engine) -> None:
    """With intents, each monster that has no plan gets its `plan` hooks, and rolls for one."""
    battle = engine.battle
    if not (battle and battle.intents):
        return
    for unit in engine.units.values():
        if not unit.hp or unit.commanded or unit.next_plan or _chooses_late(engine, unit):
            continue
        if decided(engine):
            return
        if hooks.Plan in engine.listeners and not tactics.is_announced(engine, unit):
            order = _upcoming(engine)
            ahead = order[: order.index(unit.id)]
            warned = [each.id for each in units.enemies(engine, unit) if each.id in ahead]
            hooks.Plan(unit.id, _next_round(engine, unit), True, warned).fire(engine)
        tactics.roll_early(engine, unit)


def _chooses_late(engine: Engine, unit: Unit) -> bool:
    return bool(unit.monster) and "choose_action" in engine.content.monsters[unit.monster].on


def _upcoming(engine: Engine) -> list[str]:
    """The rest of this round, and the next as today's speeds would order it."""
    return engine.cursor.queue + rounds.by_speed(engine)


def _next_round(engine: Engine, unit: Unit) -> int:
    return engine.world.one(Battle).round + (0 if unit.id in engine.cursor.queue else 1)


def _has_plan(engine: Engine, unit: Unit) -> bool:
    return unit.hp > 0 and bool(unit.next_plan or tactics.is_announced(engine, unit))


def foresee(engine: Engine) -> dict[str, Rehearsal]:
    """For each unit that has a plan, in the order of acting. Each finds tiles and stages as those
    before it will have left them. Their blows may miss, so those count for nothing."""
    planners = {unit.id for unit in engine.units.values() if _has_plan(engine, unit)}
    if not (planners and engine.battle) or engine.battle.outcome:
        return {}
    savepoint, actor = savepoint_of(engine), engine.cursor.actor
    tiles = {unit.id: unit.tile for unit in engine.units.values()}
    found: dict[str, Rehearsal] = {}
    past: list[str] = []
    stages: list[log.Stage] = []

    def rehearse(unit: Unit) -> Rehearsal | None:
        results: list[Rehearsal | None] = []

        def act() -> None:
            for change in stages:
                engine.units[change.unit].stages[change.stat] = change.stage
            results.append(_rehearse(engine, unit, tiles, past))

        trial(engine, act, savepoint)
        return results[0]

    try:
        for key in dict.fromkeys([*planners & {actor}, *_upcoming(engine)]):
            past.append(key)
            if key not in planners:
                continue
            # If a script fails, the action itself will report it.
            if rehearsal := engine.behaviour.attempt(partial(rehearse, engine.units[key])):
                found[key] = rehearsal
                moves = (entry for entry in rehearsal.log if isinstance(entry, Move))
                tiles = tiles | {move.unit: move.to for move in moves if move.unit in tiles}
                sure = takewhile(lambda entry: not isinstance(entry, Chance), rehearsal.log)
                stages += [e for e in sure if isinstance(e, log.Stage) and e.unit in tiles]
    finally:
        if actor in engine.units:
            engine.actor = engine.units[actor]
    return found


def _rehearse(
    engine: Engine, unit: Unit, tiles: dict[str, int], past: list[str]
) -> Rehearsal | None:
    """None if a `choose_action` hook has a say, since nobody can tell what it will go by."""
    if unit.id != engine.cursor.actor:
        engine.world.one(Battle).round = _next_round(engine, unit)
    engine.cursor.actor, engine.actor = unit.id, unit
    for key, tile in tiles.items():
        engine.units[key].tile = tile
    for key in past:
        engine.units[key].guarding = False
    if hooks.BeforeTurn in engine.listeners and (owner := rescue.what_holds(engine, unit, True)):
        return Rehearsal([], tiles, owner.id if isinstance(owner, StatusDef) else "")
    engine.log.clear()
    if hooks.ChooseAction in engine.listeners:
        choice = hooks.ChooseAction(unit.id).fire(engine)
        if engine.log or choice != hooks.ChooseAction(unit.id):
            return None
    tactics.act(engine, unit)
    return Rehearsal(engine.log, tiles)


def foresee_after(engine: Engine, deed: Deed) -> dict[str, Rehearsal]:
    """The same, were the actor to do this first."""
    found: dict[str, Rehearsal] = {}

    def look() -> None:
        deed()
        found.update(foresee(engine))

    if any(_has_plan(engine, unit) for unit in engine.units.values()):
        trial(engine, look)
    return found


def harm(engine: Engine, side: str, rehearsals: dict[str, Rehearsal]) -> int:
    """The HP that the other side's plans would take from this one."""
    lost: Counter[str] = Counter()
    foes = {key for key, unit in engine.units.items() if unit.side != side}
    for key, rehearsal in rehearsals.items():
        for entry in rehearsal.log if key in foes else ():
            if isinstance(entry, Damage):
                lost[entry.unit] += entry.amount
    return sum(min(unit.hp, lost[unit.id]) for unit in units.side(engine, side))
