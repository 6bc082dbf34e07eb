"""Monsters' intents as the player sees them."""

from collections import Counter

import msgspec

from ecs.commands import Command
from ecs.log import Entry
from shardfall.roguelike.odds import effects_of
from systems.battle import intents, turns
from systems.battle.intents import Rehearsal
from systems.components import Intent, Unit
from systems.engine import Engine


class IntentView(msgspec.Struct):
    action: str
    skill: str | None = None
    tiles: list[int] = []  # where it strikes, or steps to, or where the ally stands whom it helps
    amount: int | None = None  # the most that one enemy takes from its hits
    target: str | None = None
    fixed: bool = False  # it strikes those tiles, whoever stands there by then
    held_by: str | None = None  # it will lose the turn: to this status, if not ""
    effects: list[Entry] = []  # as in a preview


def look(engine: Engine) -> dict[str, IntentView]:
    """By unit, in the order of acting. One whose script fails shows what has been announced."""
    views = _views(engine, intents.foresee(engine))
    for key, intent in engine.world.all(Intent).items():
        if key not in views and engine.units[key].hp:
            aimed_at = engine.units.get(intent.target)
            tiles = [aimed_at.tile] if aimed_at else list(intent.tiles)
            views[key] = IntentView(intent.action, intent.skill or None, tiles, intent.amount)
    return views


def after(engine: Engine, command: Command) -> dict[str, IntentView]:
    """What the cards would say once the actor had taken this action. Raises Refused."""
    deed = turns.ACTION.accept(engine, command)
    return _views(engine, intents.foresee_after(engine, deed))


def _views(engine: Engine, rehearsals: dict[str, Rehearsal]) -> dict[str, IntentView]:
    known = (key for key in rehearsals if key in engine.units)
    return {key: _view(engine, engine.units[key], rehearsals[key]) for key in known}


def _view(engine: Engine, unit: Unit, rehearsal: Rehearsal) -> IntentView:
    effects = effects_of(msgspec.to_builtins(rehearsal.log), None)
    action = next((e for e in effects if e["kind"] == "action" and e["unit"] == unit.id), None)
    if action is None:
        return IntentView("wait", held_by=rehearsal.held_by or "", effects=effects)
    view = IntentView(action["action"], action["skill"], target=action["target"], effects=effects)
    hits: Counter[str] = Counter()
    for effect in effects:
        victim = engine.units.get(effect["target"]) if effect["kind"] == "hit" else None
        if victim and effect["source"] == unit.id and victim.side != unit.side:
            hits[victim.id] += effect["amount"]
    view.amount = max(hits.values(), default=None)

    announced = engine.world.all(Intent).get(unit.id)
    if announced and (announced.action, announced.skill) == (view.action, view.skill or ""):
        view.amount = view.amount if announced.amount is None else announced.amount
        view.fixed = bool(view.skill and announced.tiles and not view.target)
    if announced and view.fixed:
        view.tiles = list(announced.tiles)
    elif view.action == "move":
        view.tiles = [e["to"] for e in effects if e["kind"] == "move" and e["unit"] == unit.id][:1]
    else:
        aimed_at = [view.target] if view.target and view.target != unit.id else []
        view.tiles = sorted({rehearsal.tiles[key] for key in [*hits] or aimed_at})
    return view
