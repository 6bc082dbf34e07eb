"""Rolling to hit, and the damage formula."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ecs.components import Unit
from ecs.ratio import ONE, Ratio
from systems import hooks, vitals
from systems.battle.stages import multiplier
from systems.engine import Engine
from systems.units import stat

# One factor of the formula: its name, numerator and denominator, and the script behind it.
Factor = tuple[str, int, int, str]


@dataclass(slots=True)
class Blow:
    power: Ratio = ONE
    type: str = ""
    style: str = "attack"  # or "physical" or "spell", for a skill
    by: str = ""  # the definition that strikes it
    accuracy: int = 0  # points of roll bonus
    crit: int | None = 0  # added to the crit chance; None if it cannot crit
    sure: bool = False  # it needs no roll to hit
    ignore_stages: bool = False


class Hit(NamedTuple):
    hit: bool = False
    crit: bool = False
    damage: int = 0  # HP that the target really lost
    killed: bool = False
    effectiveness: int = 100


def attack(engine: Engine, source: Unit, target: Unit, blow: Blow) -> Hit:
    if not target.hp:
        return Hit()
    scales: list[Factor] = []
    bonuses: list[Factor] = []
    hooked = "before_attack" in engine.listeners or "before_hit" in engine.listeners
    if hooked and not _consult_hooks(engine, source, target, blow, scales, bonuses):
        engine.note({"kind": "blocked", "unit": target.id, "what": "hit"})
        return Hit()

    chance, crit_chance = chances(engine, target, blow)
    if not blow.sure and not engine.chance(chance, "hit"):
        engine.note({"kind": "miss", "source": source.id, "target": target.id, "chance": chance})
        return Hit()
    crit = blow.crit is not None and engine.chance(crit_chance, "crit")

    matchup = effectiveness(engine, blow.type, target.type)
    factors = formula(engine, source, target, blow, matchup, crit) + scales
    guard = engine.tuning.battle.guard_factor if target.guarding else ONE
    amount = _total(factors, sum([bonus[1] for bonus in bonuses]), guard)
    percent = 100 * matchup.num // matchup.den
    entry: dict[str, Any] = {
        "kind": "hit",
        "source": source.id,
        "target": target.id,
        "by": blow.by,
        "type": blow.type,
        "chance": chance,
        "crit_chance": crit_chance,
        "crit": crit,
        "effectiveness": percent,
        "amount": amount,
    }
    if engine.explain:
        entry["steps"] = _steps(factors, bonuses, guard)
    engine.note(entry)

    lost = vitals.damage(engine, target, amount, "hit", source, type=blow.type, by=blow.by)
    killed = not target.hp
    if "hit_landed" in engine.listeners and source.hp and source is not target:
        hooks.notify(
            engine,
            "hit_landed",
            source,
            target=target.id,
            amount=lost,
            crit=crit,
            style=blow.style,
            type=blow.type or None,
        )
    return Hit(True, crit, lost, killed, percent)


def chances(engine: Engine, target: Unit, blow: Blow) -> tuple[int, int]:
    """The percent chances to hit and to crit."""
    tuning = engine.tuning.battle
    chance = 100
    if not blow.sure:
        evasion = tuning.evasion_per_stage * max(0, target.stages.get("speed", 0))
        chance = tuning.hit_chance + tuning.hit_per_point * blow.accuracy - evasion
    crit = 0 if blow.crit is None else tuning.crit_chance + blow.crit + max(0, chance - 100)
    return max(tuning.min_hit_chance, min(chance, 100)), max(0, min(crit, 100))


def effectiveness(engine: Engine, attacking: str, defending: str) -> Ratio:
    return engine.content.types[attacking].against.get(defending, ONE) if attacking else ONE


def formula(
    engine: Engine, source: Unit, target: Unit, blow: Blow, matchup: Ratio, crit: bool
) -> list[Factor]:
    """power x ATK x ATK / (ATK + DEF) x m(ATK stage) / m(DEF stage) x type x crit"""
    atk, defence = stat(engine, source, "atk"), stat(engine, target, "def")
    atk_num, atk_den = multiplier(source.stages.get("atk", 0))
    def_num, def_den = multiplier(0 if crit or blow.ignore_stages else target.stages.get("def", 0))
    crit_num, crit_den = engine.tuning.battle.crit_factor if crit else ONE
    return [
        ("power", blow.power.num, blow.power.den, ""),
        ("ATK", atk, 1, ""),
        ("ATK / (ATK + DEF)", atk, atk + defence or 1, ""),
        ("ATK stage", atk_num, atk_den, ""),
        ("DEF stage", def_den, def_num, ""),
        ("type", matchup.num, matchup.den, ""),
        ("crit", crit_num, crit_den, ""),
    ]


def _total(factors: list[Factor], bonus: int, guard: Ratio) -> int:
    """Exact until the one rounding at the end."""
    num = den = 1
    for _, factor_num, factor_den, _ in factors:
        num *= factor_num
        den *= factor_den
    return max(1, min((num + bonus * den) * guard.num // (den * guard.den), 1 << 53))


def _consult_hooks(
    engine: Engine,
    source: Unit,
    target: Unit,
    blow: Blow,
    scales: list[Factor],
    bonuses: list[Factor],
) -> bool:
    """Each hook starts from scale 1 and bonus 0, so that its share is exact and can be shown."""
    event: hooks.Event = {
        "source": source.id,
        "target": target.id,
        "style": blow.style,
        "type": blow.type or None,
        "accuracy": blow.accuracy,
        "crit": blow.crit or 0,
        "cancel": False,
    }
    sides = [("before_attack", source), ("before_hit", target)]
    for hook, unit in sides[source is target :]:  # nothing that aids a blow aids one at oneself
        for listener in hooks.listening(engine, hook, unit):
            event.update(unit=unit.id, scale=ONE, bonus=0)
            hooks.tell(engine, listener, hook, event)
            if event["cancel"] or not target.hp:
                return False
            name, at = listener.owner.name or listener.owner.id, listener.script.at
            if event["scale"] != ONE:
                scales.append((name, event["scale"].num, event["scale"].den, at))
            if event["bonus"]:
                bonuses.append((name, event["bonus"], 1, at))
    blow.type, blow.accuracy = event["type"] or "", event["accuracy"]
    if blow.crit is not None:
        blow.crit = event["crit"]
    return True


def _steps(factors: list[Factor], bonuses: list[Factor], guard: Ratio) -> list[list[Any]]:
    """The arithmetic for the log: operator, name, numerator, denominator and script line."""
    steps = [["x", *factor] for factor in factors if factor[1] != factor[2] or factor[0] == "power"]
    steps += [["+", *bonus] for bonus in bonuses]
    return steps if guard == ONE else [*steps, ["x", "guard", *guard, ""]]
