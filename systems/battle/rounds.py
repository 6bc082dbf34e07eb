"""The start of a battle, and the start and end of each round."""

from ecs.components import HEROES, Timer
from systems import hooks, units
from systems.battle.field import decided
from systems.battle.stages import pace
from systems.behaviour import Call
from systems.engine import Engine
from systems.processor import System


class BattleStart(System):
    phase = "battle_start"

    def act(self, engine: Engine) -> None:
        present = list(engine.units.values())
        foes = [unit for unit in present if unit.side != HEROES]
        ranks = {engine.content.monsters[foe.monster].rank for foe in foes if foe.monster}
        engine.note(
            {
                "kind": "battle",
                "monsters": [foe.id for foe in foes],
                "level": max([foe.level for foe in foes]),
                "rank": "boss"
                if "boss" in ranks
                else "semi_boss"
                if "semi_boss" in ranks
                else "normal",
            }
        )
        hooks.notify(engine, "battle_start")
        for unit in present:
            if unit.hp:
                hooks.notify(engine, "entered", unit)
        engine.go("aftermath" if decided(engine) else "round")


class TurnOrder(System):
    """Fixes the round's order and each unit's number of actions."""

    phase = "round"

    def act(self, engine: Engine) -> None:
        battle = engine.battle
        assert battle
        battle.round += 1
        engine.note({"kind": "round", "round": battle.round})
        if "round_start" in engine.listeners:
            hooks.notify(engine, "round_start", round=battle.round)

        order = []
        fastest = [0, 0]  # of the heroes, and of the monsters
        for unit in engine.units.values():
            unit.plan = ""
            if unit.hp:
                speed, team = pace(engine, unit), unit.side != HEROES
                order.append((-speed, team, unit.tile, unit.id))
                if speed > fastest[team]:
                    fastest[team] = speed
        order.sort()
        queue = [row[3] for row in order]
        if fastest[0] >= 2 * fastest[1] or fastest[1] >= 2 * fastest[0]:
            for nth in range(2, engine.tuning.battle.max_actions + 1):
                queue += [
                    id for lag, team, _, id in order if lag and -lag >= nth * fastest[not team]
                ]
        engine.cursor.queue = queue
        engine.go("turn")


class Ticks(System):
    """After all actions: scheduled handlers, then every unit's ticks."""

    phase = "ticks"

    def act(self, engine: Engine) -> None:
        battle = engine.battle
        assert battle
        if engine.world.all(Timer) and _run_timers(engine, battle.round):
            engine.go("aftermath")
            return
        # Ticks are simultaneous: the last hero's poison works even if the last monster's killed it.
        if "tick" in engine.listeners:
            for unit in engine.units.values():
                if unit.hp:
                    hooks.notify(engine, "tick", unit)
        if "round_end" in engine.listeners and not decided(engine):
            hooks.notify(engine, "round_end", round=battle.round)
        if "stat" in engine.listeners:
            units.clamp_everyone(engine)

        if decided(engine):
            engine.go("aftermath")
        elif battle.round >= engine.tuning.battle.max_rounds:
            battle.outcome = "draw"
            engine.go("aftermath")
        elif battle.round == battle.stop_after:
            battle.outcome = "stopped"
            engine.ask("over")
        else:
            engine.go("round")


def _run_timers(engine: Engine, round_now: int) -> bool:
    """True if a handler decided the battle."""
    for timer in engine.world.all(Timer).values():
        if timer.round > round_now:
            continue
        engine.world.destroy(timer.id)
        definition = engine.content.by_kind[timer.kind].get(timer.definition)
        # Content adopted in the middle of a battle may have dropped the handler.
        if definition and (script := definition.handlers.get(timer.handler)):
            user, target = engine.units.get(timer.user), engine.units.get(timer.target)
            call = Call(engine, script, definition, timer.handler, user, target)
            engine.behaviour.run(call, timer.data)
            if decided(engine):
                return True
    return False
