"""Content in a few words, made from its fields, so that a mod's needs no code for screens."""

from collections.abc import Iterator, Mapping
from typing import Any

from ecs.commands import Label
from ecs.definitions import Definition
from ecs.ratio import ONE
from systems.components import Unit
from systems.definitions import (
    BiomeDef,
    ClassDef,
    Definitions,
    EventDef,
    HarmonyDef,
    ItemDef,
    JobDef,
    MonsterDef,
    PoolDef,
    RelicDef,
    SkillDef,
    StatDef,
    StatusDef,
    TraitDef,
    TypeDef,
)
from systems.facts import shared_facts

_TARGETS = {
    "all_enemies": "all enemies",
    "all_allies": "all allies",
    "everyone": "everyone",
    "fallen_ally": "a fallen ally",
}


def names(content: Definitions, kind: str, keys: Any) -> str:
    return ", ".join(
        content.name(kind, str(key)) for key in ([keys] if isinstance(keys, str) else keys)
    )


def label(content: Definitions, kind: str, key: str, verb: str = "") -> Label:
    """For a command about this definition."""
    name = content.name(kind, key)
    return Label(f"{verb} {name}" if verb else name, about(content, content.by_kind[kind][key]))


def bonuses(content: Definitions, stats: Mapping[Any, int], unit: str = "") -> str:
    return ", ".join(
        f"{stats[s]:+}{unit} {label}" for s, label in content.stat_names.items() if stats.get(s)
    )


def stat_line(content: Definitions, stats: Mapping[Any, int]) -> str:
    return ", ".join(
        f"{label.removeprefix('max ')} {stats.get(s, 0)}" for s, label in content.stat_names.items()
    )


def costs(content: Definitions, amounts: Mapping[str, int]) -> str:
    return ", ".join(f"{amount} {content.name('pool', pool)}" for pool, amount in amounts.items())


def types(content: Definitions, *keys: str | None) -> str:
    return "/".join(content.name("type", key) for key in keys if key)


def matchups(content: Definitions, kind: TypeDef) -> str:
    """Its blows' factors from the highest down, each with the types that it holds for."""
    targets: dict[float, list[str]] = {}
    for target, factor in kind.against.items():
        targets.setdefault(factor.as_number(), []).append(target)
    return "; ".join(
        f"x{factor:g} on {names(content, 'type', targets[factor])}"
        for factor in sorted(targets, reverse=True)
    )


def against_party(content: Definitions, item: ItemDef, party: list[Unit]) -> str:
    """Heroes are named only where they would fare differently."""
    heroes: dict[str, list[str]] = {}
    for unit in party:
        heroes.setdefault(against_worn(content, item, unit.equipment), []).append(unit.name)
    if len(heroes) == 1:
        return next(iter(heroes))
    return "; ".join(f"{', '.join(names)}: {change}" for change, names in heroes.items())


def against_worn(content: Definitions, item: ItemDef, equipment: Mapping[str, str]) -> str:
    """What would change, such as `+3 ATK, ranged (for Sword)`."""
    worn = content.items.get(equipment.get(item.slot or "", ""))
    old = worn.stats if worn else {}
    gains = {stat: item.stats.get(stat, 0) - old.get(stat, 0) for stat in {*item.stats, *old}}
    changes = [bonuses(content, gains)]
    old_type = worn.type if worn else ""
    if item.type != old_type:
        changes.append(types(content, item.type) or f"no {types(content, old_type)}")
    if item.slot == "weapon" and item.reach != (worn.reach if worn else "melee"):
        changes.append(item.reach)
    words = ", ".join(filter(None, changes))
    if worn is None:
        return f"{words} (slot empty)" if words else "slot empty"
    return "wears one" if worn.id == item.id else f"{words or 'same stats'} (for {worn.name})"


def about(content: Definitions, definition: Definition) -> str:
    """Its numbers, then its description."""
    facts = "; ".join(filter(None, _facts(content, definition)))
    sentence = f"{facts[0].upper()}{facts[1:]}." if facts else ""
    return " ".join(filter(None, [sentence, content.description(definition)]))


def _facts(content: Definitions, d: Definition) -> Iterator[str]:
    match d:
        case SkillDef():
            yield f"{d.mana} mana" if d.mana or not d.costs else ""
            yield costs(content, d.costs or {})
            yield "a free action" if d.free else ""
            if d.type or d.power != ONE:
                yield f"{content.name('type', d.type)} x{d.power.as_number():g}".strip()
            yield "melee" if d.reach == "melee" else ""
            yield _TARGETS.get(d.target, "")
            if d.crit:
                yield f"{d.crit:+}% crit"
            if d.ignore_stages:
                yield "ignores DEF stages"
        case ItemDef():
            yield content.name("slot", d.slot) if d.slot else _TARGETS.get(d.target, "")
            yield "a free action" if d.free else ""
            yield bonuses(content, d.stats)
            if d.slot == "weapon":
                yield f"{d.reach} {content.name('type', d.type)}".strip()
            elif d.slot and d.type:
                yield f"makes the wearer {content.name('type', d.type)}"
            if d.cures:
                yield f"cures {names(content, 'status', d.cures)}"
        case ClassDef():
            yield stat_line(content, content.stat_defaults | d.stats)
        case MonsterDef():
            rank = d.rank.replace("_", "-")
            yield f"{types(content, d.type, d.second_type)} {rank}, {d.reach}".strip()
        case JobDef():
            yield names(content, "skill", d.abilities)
            if d.resonance:
                yield f"resonates for {bonuses(content, d.resonance, '%')}"
        case RelicDef():
            yield d.build or ""
        case HarmonyDef():
            yield " + ".join(content.name("job", job) for job in d.jobs)
        case TraitDef():
            yield bonuses(content, d.stats)
        case StatusDef():
            if d.duration:
                unit = "turn" if d.duration[-1] == 1 else "turns"
                yield f"lasts {'-'.join(map(str, d.duration))} {unit}"
            if d.persists:
                yield "persists after battle"
        case EventDef():
            yield content.name("event_kind", d.kind).replace("_", "-")
            yield names(content, "biome", d.biomes)
            if d.min_level > 1:
                yield f"from level {d.min_level}"
        case TypeDef():
            yield ", ".join(
                f"x{f.as_number():g} on {content.name('type', t)}" for t, f in d.against.items()
            )
        case PoolDef():
            yield f"0 to {d.max}, from {d.start}"
            yield f"lasts for the {d.lasts}"
        case StatDef():
            yield f"{d.default} by default"
        case BiomeDef():
            yield d.rule.rstrip(".")
    if isinstance(d, SkillDef | ItemDef | StatusDef):
        yield from shared_facts(content, d)
