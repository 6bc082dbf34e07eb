"""Content and previews in a few words, made from their fields, so that a mod's need no UI code."""

from collections.abc import Iterator, Mapping
from typing import Any

from ecs.definitions import (
    BiomeDef,
    ClassDef,
    Definition,
    Definitions,
    EventDef,
    ItemDef,
    JobDef,
    MonsterDef,
    SkillDef,
    StatusDef,
    TraitDef,
    TypeDef,
)
from ecs.ratio import ONE
from shardfall.game import Entry
from shardfall.narration import STAT_NAMES, counted
from shardfall.preview import Preview
from shardfall.scene import CrystalView, Scene, UnitView

_TARGETS = {
    "all_enemies": "all enemies",
    "all_allies": "all allies",
    "everyone": "everyone",
    "fallen_ally": "a fallen ally",
}


def name(content: Definitions, kind: str, key: str) -> str:
    definition = content.by_kind[kind].get(key)
    return (definition and definition.name) or key


def names(content: Definitions, kind: str, keys: Any) -> str:
    return ", ".join(
        name(content, kind, str(key)) for key in ([keys] if isinstance(keys, str) else keys)
    )


def bonuses(stats: Mapping[Any, int], unit: str = "") -> str:
    return ", ".join(
        f"{stats[s]:+}{unit} {label}" for s, label in STAT_NAMES.items() if stats.get(s)
    )


def stat_line(stats: Mapping[Any, int]) -> str:
    return ", ".join(
        f"{label.removeprefix('max ')} {stats.get(s, 0)}" for s, label in STAT_NAMES.items()
    )


def about(content: Definitions, definition: Definition) -> str:
    """Its numbers, then its description."""
    facts = "; ".join(filter(None, _facts(content, definition)))
    return " ".join(
        filter(None, [facts and f"{facts[0].upper()}{facts[1:]}.", definition.description])
    )


def _facts(content: Definitions, d: Definition) -> Iterator[str]:
    match d:
        case SkillDef():
            yield f"{d.mana} mana"
            if d.type or d.power != ONE:
                yield f"{name(content, 'type', d.type)} x{d.power.as_number():g}".strip()
            yield "melee" * (d.reach == "melee") + _TARGETS.get(d.target, "")
            yield f"{d.crit:+}% crit" * bool(d.crit)
            yield "ignores DEF stages" * d.ignore_stages
        case ItemDef():
            yield d.slot or _TARGETS.get(d.target, "")
            yield bonuses(d.stats)
            if d.slot == "weapon":
                yield f"{d.reach} {name(content, 'type', d.type)}".strip()
            elif d.slot and d.type:
                yield f"makes the wearer {name(content, 'type', d.type)}"
            yield f"cures {names(content, 'status', d.cures)}" * bool(d.cures)
        case ClassDef():
            yield stat_line(d.stats)
        case MonsterDef():
            yield f"{name(content, 'type', d.type)} {d.rank.replace('_', '-')}, {d.reach}".strip()
        case JobDef():
            yield names(content, "skill", d.abilities)
            yield f"resonates for {bonuses(d.resonance, '%')}" * bool(d.resonance)
        case TraitDef():
            yield bonuses(d.stats)
        case StatusDef():
            yield f"lasts {'-'.join(map(str, d.duration))} turns" * bool(d.duration)
            yield "persists after battle" * d.persists
        case EventDef():
            yield d.kind.replace("_", "-")
            yield names(content, "biome", d.biomes)
            yield f"from level {d.min_level}" * (d.min_level > 1)
        case TypeDef():
            yield ", ".join(
                f"x{f.as_number():g} on {name(content, 'type', t)}" for t, f in d.against.items()
            )
        case BiomeDef():
            yield d.rule.rstrip(".")
    if isinstance(d, SkillDef | ItemDef | StatusDef):
        yield from _own_facts(content, d.extra)


def _own_facts(content: Definitions, extra: dict[str, Any]) -> Iterator[str]:
    """The own fields that the base game's shared scripts read."""
    if isinstance(status := extra.get("inflicts"), str):
        chance = f"{extra['chance']}% " if "chance" in extra else ""
        yield f"{chance}{name(content, 'status', status)}"
    if isinstance(stages := extra.get("stages"), dict) and all(
        type(n) is int for n in stages.values()
    ):
        yield bonuses(stages)
    if isinstance(extra.get("cures"), list):
        yield f"cures {names(content, 'status', extra['cures'])}"
    for key, template in (("heal", "heals {}%"), ("percent", "{}%"), ("lifesteal", "steals {}%")):
        if isinstance(extra.get(key), int | float):
            yield template.format(extra[key])


def crystal(content: Definitions, view: CrystalView) -> str:
    abilities = zip(content.jobs[view.job].abilities, view.needs, strict=True)
    return ", ".join(
        name(content, "skill", skill)
        + f" (locked: {view.progress}/{need} uses)" * (view.progress < need)
        for skill, need in abilities
    )


def badges(content: Definitions, unit: UnitView) -> list[str]:
    """Stages, statuses and resistances. A status that will outlast the battle has a `!`."""
    found = [f"{stage:+} {STAT_NAMES[stat]}" for stat, stage in unit.stages.items() if stage]
    for status in unit.statuses:
        definition = content.statuses[status.id]
        level = f" {status.level}" * (status.level > 1)
        turns = f" ({counted(status.turns, 'turn')})" if status.turns else ""
        found.append(f"{definition.name}{level}{'!' * definition.persists}{turns}")
    found += ["defending"] * unit.guarding
    found += [f"takes {unit.tick_share}% of ticks"] * (unit.tick_share != 100)
    return found + ["never loses two turns running"] * unit.resists_control


def forecast(content: Definitions, scene: Scene, preview: Preview, target: str = "") -> str:
    """A preview in a line. Effects on `target` go without its name."""
    if preview.error:
        return "its script fails"
    parts: list[str] = []
    subject = target
    hit: Entry = {}
    for effect in preview.effects:
        hit = effect if effect["kind"] == "hit" else hit
        if text := _effect(content, effect, hit):
            unit = scene.units.get(effect.get("unit", ""))
            who = f"{unit.name}: " if unit and unit.id != subject else ""
            subject = unit.id if unit else subject
            chancy = effect["odds"] < 100 and (
                effect["kind"] == "status" or effect["odds"] != hit.get("odds")
            )
            parts.append(who + text + f" ({effect['odds']}%)" * chancy)
    return ", ".join(parts)


def _effect(content: Definitions, effect: Entry, hit: Entry) -> str:
    match effect:
        case {"kind": "damage", "cause": "hit", "amount": amount} if hit:
            percent = hit["effectiveness"]
            note = ", super effective" if percent > 100 else ", resisted" * (percent < 100)
            return f"{amount} damage ({hit['chance']}% to hit{note})"
        case {"kind": "damage", "amount": amount}:
            return f"{amount} damage"
        case {"kind": "immune"}:
            return "no damage (immune)"
        case {"kind": "fell"}:
            return "fatal"
        case {"kind": "heal" | "mana" as kind, "amount": amount}:
            return f"{amount:+} {'HP' if kind == 'heal' else 'mana'}"
        case {"kind": "revive", "hp": hp}:
            return f"revived with {hp} HP"
        case {"kind": "stage", "stat": stat, "moved": moved}:
            return f"{moved:+} {STAT_NAMES[stat]}"
        case {"kind": "status" | "status_changed", "status": status, "level": int(level)}:
            return name(content, "status", status) + f" {level}" * (level > 1)
        case {"kind": "status_ended", "status": status, "reason": "cured" | "expired"}:
            return f"ends {name(content, 'status', status)}"
        case {"kind": "summon", "monster": monster}:
            return f"summons {name(content, 'monster', monster)}"
        case {"kind": "stats", "changes": changes}:
            return ", ".join(f"{STAT_NAMES[s]} {old} -> {new}" for s, (old, new) in changes.items())
        case {"kind": "blocked", "what": what}:
            return f"no {what}"
        case {"kind": "gold", "amount": amount}:
            return f"{amount:+} gold"
        case {"kind": "flee"}:
            return "the party escapes, without a reward"
    return ""
