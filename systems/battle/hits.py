"""Rolling to hit, and the damage formula."""

from math import prod
from typing import Any, TypedDict

from msgspec import Struct

from ecs.components import Unit
from ecs.ratio import ONE, Ratio
from systems import hooks, vitals
from systems.battle.stages import multiplier
from systems.engine import Engine
from systems.units import stat

# What a hook adds to a hit: "x" or "+", its owner's name, numerator, denominator and script line.
Step = tuple[str, str, int, int, str]

_FACTORS = ("power", "ATK", "ATK / (ATK + DEF)", "ATK stage", "DEF stage", "type", "crit")
_MOST = 1 << 53


class Blow(Struct, gc=False):
    power: Ratio = ONE
    type: str = ""
    style: str = "attack"  # or "physical" or "spell", for a skill
    by: str = ""  # the definition that strikes it
    accuracy: int = 0  # points of roll bonus
    crit: int | None = 0  # added to the crit chance; None if it cannot crit
    sure: bool = False  # it needs no roll to hit
    ignore_stages: bool = False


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
    standing = source.hp
    if not target.hp or (not standing and source.id in felled):
        return _no_hit()
    extras: list[Step] = []
    hooked = "before_attack" in engine.listeners or "before_hit" in engine.listeners
    if hooked and not _consult_hooks(engine, source, target, blow, extras):
        engine.note({"kind": "blocked", "unit": target.id, "what": "hit"})
        if not source.hp and standing:
            _stop_striking(engine, source, target, felled)
        return _no_hit()

    matchup = engine.content.types[blow.type].against.get(target.type, ONE) if blow.type else ONE
    if not matchup[0] and engine.tuning.battle.zero_is_immunity:
        engine.note({"kind": "immune", "unit": target.id, "source": source.id, "type": blow.type})
        return {**_no_hit(), "effectiveness": 0}

    chance, crit_chance = chances(engine, target, blow)
    if not blow.sure and not engine.chance(chance, "hit"):
        engine.note({"kind": "miss", "source": source.id, "target": target.id, "chance": chance})
        return _no_hit()
    crit = blow.crit is not None and engine.chance(crit_chance, "crit")

    nums, dens = formula(engine, source, target, blow, matchup, crit)
    if target.guarding:
        extras.append(("x", "guard", *engine.tuning.battle.guard_factor, ""))
    amount = _total(prod(nums), prod(dens), extras)
    percent = 100 * matchup[0] // matchup[1]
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
        factors = [["x", *factor, ""] for factor in zip(_FACTORS, nums, dens, strict=True)]
        telling = [step for step in factors if step[2] != step[3] or step[1] == "power"]
        entry["steps"] = telling + [list(step) for step in extras]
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
    if not source.hp and standing:
        _stop_striking(engine, source, target, felled)
    return {"hit": True, "crit": crit, "damage": lost, "killed": killed, "effectiveness": percent}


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
    return chance, 0 if blow.crit is None or crit < 0 else crit if crit < 100 else 100


def formula(
    engine: Engine, source: Unit, target: Unit, blow: Blow, matchup: Ratio, crit: bool
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """power x ATK x ATK / (ATK + DEF) x m(ATK stage) / m(DEF stage) x type x crit

    Gives the numerators and the denominators of those factors, in the order of `_FACTORS`.
    """
    atk, defence = stat(engine, source, "atk"), stat(engine, target, "def")
    raised = multiplier(source.stages.get("atk", 0))
    braced = multiplier(0 if crit or blow.ignore_stages else target.stages.get("def", 0))
    doubled = engine.tuning.battle.crit_factor if crit else ONE
    return (
        (blow.power[0], atk, atk, raised[0], braced[1], matchup[0], doubled[0]),
        (blow.power[1], 1, atk + defence or 1, raised[1], braced[0], matchup[1], doubled[1]),
    )


def _total(num: int, den: int, extras: list[Step]) -> int:
    """Exact until the one rounding at the end."""
    for operator, _, step_num, step_den, _ in extras:
        num, den = (
            (num * step_num, den * step_den) if operator == "x" else (num + step_num * den, den)
        )
    amount = num // den
    return 1 if amount < 1 else amount if amount < _MOST else _MOST


def _consult_hooks(
    engine: Engine, source: Unit, target: Unit, blow: Blow, extras: list[Step]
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
    must_stand = source.hp and engine.tuning.battle.falling_stops_blows
    sides = [("before_attack", source), ("before_hit", target)]
    for hook, unit in sides[source is target :]:  # nothing that aids a blow aids one at oneself
        for listener in hooks.listening(engine, hook, unit):
            event.update(unit=unit.id, scale=ONE, bonus=0)
            hooks.tell(engine, listener, hook, event)
            if event["cancel"] or not target.hp or (must_stand and not source.hp):
                return False
            name, at = listener.owner.name or listener.owner.id, listener.script.at
            if event["scale"] != ONE:
                extras.append(("x", name, event["scale"].num, event["scale"].den, at))
            if event["bonus"]:
                extras.append(("+", name, event["bonus"], 1, at))
    extras.sort(key=lambda step: step[0] == "+")  # no scale multiplies a bonus
    blow.type, blow.accuracy = event["type"] or "", event["accuracy"]
    if blow.crit is not None:
        blow.crit = event["crit"]
    return True
