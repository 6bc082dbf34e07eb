"""Rolling to hit, and the damage formula."""

from typing import Any, TypedDict

from msgspec import Struct

from ecs.ratio import ONE, Ratio
from systems import hooks, vitals
from systems.battle import log
from systems.battle.stages import multiplier
from systems.components import Unit
from systems.engine import Engine
from systems.fields import BlowStyle
from systems.log import Blocked
from systems.units import stat

# What a hook adds to a hit: "x" or "+", its owner's name, numerator, denominator and script line.
Step = tuple[str, str, int, int, str]
Factors = dict[str, tuple[int, int]]  # numerator and denominator, by name

_MOST = 1 << 53


class Blow(Struct, gc=False):
    power: Ratio = ONE
    type: str = ""
    by: str = ""  # the definition that strikes it
    accuracy: int = 0  # points of roll bonus
    crit: int | None = 0  # added to the crit chance; None if it cannot crit
    sure: bool = False  # it needs no roll to hit
    ignore_stages: bool = False
    style: BlowStyle = "attack"
    is_skill: bool = False  # `by` is one


class Hit(TypedDict):
    hit: bool
    crit: bool
    damage: int  # HP that the target really lost
    killed: bool
    effectiveness: int


def _no_hit() -> Hit:
    return {"hit": False, "crit": False, "damage": 0, "killed": False, "effectiveness": 100}


def attack(engine: Engine, source: Unit, target: Unit, blow: Blow, felled: list[str]) -> Hit:
    """One blow of a deed. `felled` lists the attackers who have fallen in the middle of an earlier
    one: they strike no more. Whoever fell otherwise still can, as in its death throes."""
    if not target.hp or (not source.hp and source.id in felled):
        return _no_hit()
    hit = _strike(engine, source, target, blow, felled)
    if hooks.Attacked in engine.listeners and source.hp and source is not target:
        result = (hit["hit"], hit["crit"], hit["damage"], hit["effectiveness"])
        hooks.Attacked(source.id, target.id, *result).fire(engine)
    return hit


def _strike(engine: Engine, source: Unit, target: Unit, blow: Blow, felled: list[str]) -> Hit:
    standing = source.hp
    extras: list[Step] = []
    hooked = hooks.BeforeAttack in engine.listeners or hooks.BeforeHit in engine.listeners
    if hooked and not _consult_hooks(engine, source, target, blow, extras):
        engine.note(Blocked(target.id, "hit"))
        if not source.hp and standing:
            _stop_striking(engine, source, target, felled)
        return _no_hit()

    matchup = engine.content.types[blow.type].against.get(target.type, ONE) if blow.type else ONE
    if target.second_type and blow.type:
        other = engine.content.types[blow.type].against.get(target.second_type, ONE)
        matchup = Ratio(matchup.num * other.num, matchup.den * other.den)
    if not matchup.num and engine.tuning.battle.zero_is_immunity:
        engine.note(log.Immune(target.id, source.id, blow.type))
        return {**_no_hit(), "effectiveness": 0}

    chance, crit_chance = chances(engine, target, blow)
    if not blow.sure and not engine.dice.chance(chance, "hit"):
        engine.note(log.Miss(source.id, target.id, chance))
        return _no_hit()
    crit = blow.crit is not None and engine.dice.chance(crit_chance, "crit")

    factors = formula(engine, source, target, blow, matchup, crit)
    effectiveness, least = 100 * matchup.num // matchup.den, 1
    if hooks.Formula in engine.listeners:
        usual, skill = _total(factors, [], 1), blow.by if blow.is_skill else None
        facts = (source.id, target.id, skill, blow.type or None, blow.power, effectiveness, crit)
        if (own := hooks.Formula(*facts, usual).fire(engine).amount) != usual:
            factors, least = {"a mod's formula": (own, 1)}, min(own, 1)
    if target.guarding:
        extras.append(("x", "guard", *engine.tuning.battle.guard_factor, ""))
    amount = _total(factors, extras, least)
    entry = log.Hit(
        source.id, target.id, blow.by, blow.type, chance, crit_chance, crit, effectiveness, amount
    )
    if engine.explaining:
        entry.steps = _arithmetic(factors, extras)
    engine.note(entry)

    lost = vitals.damage(engine, target, amount, "hit", source, type=blow.type, by=blow.by)
    killed = not target.hp
    if hooks.HitLanded in engine.listeners and source.hp and source is not target:
        hooks.HitLanded(source.id, target.id, lost, crit, blow.style, blow.type or None).fire(
            engine
        )
    if not source.hp and standing:
        _stop_striking(engine, source, target, felled)
    return {
        "hit": True,
        "crit": crit,
        "damage": lost,
        "killed": killed,
        "effectiveness": effectiveness,
    }


def _stop_striking(engine: Engine, source: Unit, target: Unit, felled: list[str]) -> None:
    """A blast that takes its own user first still reaches the others."""
    if source is not target and engine.tuning.battle.falling_stops_blows:
        felled.append(source.id)


def chances(engine: Engine, target: Unit, blow: Blow) -> tuple[int, int]:
    """The percent chances to hit and to crit."""
    tuning = engine.tuning.battle
    chance = 100 if blow.sure else tuning.hit_chance + tuning.hit_per_point * blow.accuracy
    if not blow.sure and (speed_stage := target.stages.get("speed", 0)) > 0:
        chance -= tuning.evasion_per_stage * speed_stage
    crit = tuning.crit_chance + (blow.crit or 0)
    if chance > 100:
        chance, crit = 100, crit + chance - 100
    elif chance < tuning.min_hit_chance:
        chance = tuning.min_hit_chance
    if blow.crit is None or crit < 0:
        return chance, 0
    return chance, crit if crit < 100 else 100


def formula(
    engine: Engine, source: Unit, target: Unit, blow: Blow, matchup: Ratio, crit: bool
) -> Factors:
    """The damage is the product of these fractions."""
    atk, defence = stat(engine, source, "atk"), stat(engine, target, "def")
    def_stage = 0 if crit or blow.ignore_stages else target.stages.get("def", 0)
    braced, unbraced = multiplier(def_stage)
    return {
        "power": blow.power,
        "ATK": (atk, 1),
        "ATK / (ATK + DEF)": (atk, atk + defence or 1),
        "ATK stage": multiplier(source.stages.get("atk", 0)),
        "DEF stage": (unbraced, braced),
        "type": matchup,
        "crit": engine.tuning.battle.crit_factor if crit else (1, 1),
    }


def _total(factors: Factors, extras: list[Step], least: int) -> int:
    """Exact until the one rounding at the end."""
    num = den = 1
    for factor_num, factor_den in factors.values():
        if factor_num != factor_den:
            num *= factor_num
            den *= factor_den
    for operator, _, step_num, step_den, _ in extras:
        if operator == "x":
            num, den = num * step_num, den * step_den
        else:
            num += step_num * den
    return max(least, min(num // den, _MOST))


def _arithmetic(factors: Factors, extras: list[Step]) -> list[list[Any]]:
    """The steps that are worth telling."""
    own = [
        ["x", name, num, den, ""]
        for name, (num, den) in factors.items()
        if num != den or name == next(iter(factors))
    ]
    return own + [list(step) for step in extras]


def _consult_hooks(
    engine: Engine, source: Unit, target: Unit, blow: Blow, extras: list[Step]
) -> bool:
    """Each hook starts from scale 1 and bonus 0, so that its share is exact and can be shown."""
    must_stand = source.hp and engine.tuning.battle.falling_stops_blows
    sides = [(hooks.BeforeAttack, source), (hooks.BeforeHit, target)]
    if source is target:
        del sides[0]  # nothing that aids a blow aids one at oneself
    kind, accuracy, crit = blow.type or None, blow.accuracy, blow.crit or 0
    for hook, unit in sides:
        event = hook(unit.id, source.id, target.id, blow.style, kind, accuracy, crit)
        for listener in event.listeners(engine):
            event.scale, event.bonus = ONE, 0
            event.tell(engine, listener)
            if event.cancel or not target.hp or (must_stand and not source.hp):
                return False
            name, at = listener.owner.name or listener.owner.id, listener.script.at
            if event.scale != ONE:
                extras.append(("x", name, event.scale.num, event.scale.den, at))
            if event.bonus:
                extras.append(("+", name, event.bonus, 1, at))
        kind, accuracy, crit = event.type, event.accuracy, event.crit
    extras.sort(key=lambda step: step[0] == "+")  # no scale multiplies a bonus
    blow.type, blow.accuracy = kind or "", accuracy
    if blow.crit is not None:
        blow.crit = crit
    return True
