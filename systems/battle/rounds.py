"""The start of a battle, and the start and end of each round."""

from typing import get_args

from ecs.schedule import OVER
from systems import hooks
from systems.battle import log
from systems.battle.field import decided
from systems.battle.stages import pace
from systems.components import HEROES, MONSTERS, Battle, Timer
from systems.engine import Call, Engine
from systems.fields import Rank

_HIGHEST_FIRST = get_args(Rank)[::-1]


def announce_battle(engine: Engine) -> None:
    """The log names the monsters."""
    foes = [unit for unit in engine.units.values() if unit.side != HEROES]
    ranks = [engine.content.monsters[foe.monster].rank for foe in foes if foe.monster]
    highest: Rank = next((rank for rank in _HIGHEST_FIRST if rank in ranks), "normal")
    engine.note(log.Battle([foe.id for foe in foes], max([foe.level for foe in foes]), highest))


def battle_start_hooks(engine: Engine) -> None:
    """The `battle_start` hooks, then the `entered` hooks of each unit that was there before."""
    present = engine.units.values()
    hooks.BattleStart().fire(engine)
    for unit in present:
        if unit.hp:
            hooks.Entered(unit.id).fire(engine)


def count_round(engine: Engine) -> None:
    """The next round begins."""
    assert engine.battle
    engine.battle.round += 1
    engine.note(log.Round(engine.battle.round))


def round_start_hooks(engine: Engine) -> None:
    """The `round_start` hooks."""
    if hooks.RoundStart in engine.listeners:
        hooks.RoundStart(engine.world.one(Battle).round).fire(engine)


def order_turns(engine: Engine) -> None:
    """The fastest go first. Whoever is N times as fast as the fastest enemy gets N actions. Then
    come the `turn_order` hooks."""
    for unit in engine.units.values():
        unit.plan = ""
    queue = by_speed(engine)
    battle = engine.battle
    assert battle
    battle.whole_turns = False
    if hooks.TurnOrder in engine.listeners:
        event = hooks.TurnOrder(battle.round, queue).fire(engine)
        queue, battle.whole_turns = event.queue, event.whole_turns
    engine.cursor.queue += queue  # after any extra actions that were given between the rounds


def by_speed(engine: Engine) -> list[str]:
    order = []
    fastest = {HEROES: 0, MONSTERS: 0}
    for unit in engine.units.values():
        if unit.hp:
            speed = pace(engine, unit)
            order.append((-speed, unit.side != HEROES, unit.tile, unit.id))
            if speed > fastest[unit.side]:
                fastest[unit.side] = speed
    order.sort()
    queue = [row[-1] for row in order]
    if fastest[HEROES] < 2 * fastest[MONSTERS] and fastest[MONSTERS] < 2 * fastest[HEROES]:
        return queue
    for nth in range(2, engine.tuning.battle.max_actions + 1):
        for lag, is_monster, _, unit_id in order:
            speed, rival = -lag, fastest[HEROES if is_monster else MONSTERS]
            if speed and speed >= nth * rival:
                queue.append(unit_id)
    return queue


def run_timers(engine: Engine) -> None:
    """The scheduled handlers that are due, until one decides the battle."""
    assert engine.battle
    for timer in engine.world.all(Timer).values():
        if timer.round > engine.battle.round:
            continue
        engine.world.destroy(timer.id)
        definition = engine.content.by_kind.get(timer.kind, {}).get(timer.definition)
        # Content adopted in the middle of a battle may have dropped the handler.
        if definition and (script := definition.handlers.get(timer.handler)):
            user, target = engine.units.get(timer.user), engine.units.get(timer.target)
            call = Call(engine, script, definition, timer.handler, user, target)
            engine.behaviour.run(call, timer.data)
            if decided(engine):
                engine.go("battle_end")
                return


def tick_hooks(engine: Engine) -> None:
    """The `tick` hooks of every living unit.

    Ticks are simultaneous: the last hero's poison works even if the last monster's killed it.
    """
    if hooks.Tick in engine.listeners:
        for unit in engine.units.values():
            if unit.hp:
                hooks.Tick(unit.id).fire(engine)


def round_end_hooks(engine: Engine) -> None:
    """The `round_end` hooks, unless the battle is decided."""
    if hooks.RoundEnd in engine.listeners and not decided(engine):
        hooks.RoundEnd(engine.world.one(Battle).round).fire(engine)


def end_if_decided(engine: Engine) -> None:
    """A battle ends when a side has fallen, or the heroes have fled."""
    if decided(engine):
        engine.go("battle_end")


def end_at_round_limit(engine: Engine) -> None:
    """After the tuning's `max_rounds` it is a draw. After a scenario's `rounds` it just stops."""
    battle = engine.battle
    assert battle
    if battle.round >= engine.tuning.battle.max_rounds:
        battle.outcome = "draw"
        engine.go("battle_end")
    elif battle.stop_after and battle.round == battle.stop_after:
        battle.outcome = "stopped"
        engine.ask(OVER)
