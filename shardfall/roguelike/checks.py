"""What the roguelike asks of its content, beyond the types of its fields."""

from collections.abc import Iterator

from ecs.definitions import Definition
from shardfall.mods.registry import Registry
from shardfall.mods.validation import Checks
from shardfall.support.schema import Problem
from systems.definitions import (
    ClassDef,
    Definitions,
    EventKindDef,
    HarmonyDef,
    ItemDef,
    MonsterDef,
    PoolDef,
    QuestDef,
    SlotDef,
    StatDef,
    StatusDef,
)
from systems.fields import EVENT_KINDS, SLOTS
from systems.stats import STATS

_BUILT_IN = {"stat": tuple(STATS), "slot": SLOTS, "event_kind": EVENT_KINDS}


class RoguelikeChecks(Checks):
    def inconsistencies(self, definition: Definition, registry: Registry) -> Iterator[Problem]:
        match definition:
            case ClassDef() | MonsterDef():
                for name, stat in STATS.items():
                    if stat.required and name not in definition.stats:
                        yield Problem(("stats",), f"'{name}' is missing")
            case StatusDef(duration=turns) if len(turns) > 2 or turns != sorted(turns):
                yield Problem(("duration",), "give a number of turns, or the least and the most")
            case ItemDef() if definition.slot and definition.use:
                yield Problem(("use",), "gear cannot be used up; give it hooks under 'on'")
            case ItemDef(use=None) if definition.free or definition.choices:
                yield Problem((), "'free' and 'choices' are for an item that has a 'use'")
            case PoolDef() if definition.start > definition.max:
                yield Problem(("start",), f"expected at most its max of {definition.max}")
            case StatDef() | SlotDef() | EventKindDef():
                if (short := definition.id.rpartition(":")[2]) in _BUILT_IN[definition.category]:
                    yield Problem((), f"the game has '{short}' built in; choose another id")
            case QuestDef(steps=[]):
                removal = registry.last_removal("event")
                yield Problem(("steps",), f"a quest needs at least one step{removal}")

    def likely_slips(self, definition: Definition, registry: Registry) -> Iterator[str]:
        if isinstance(definition, MonsterDef) and not definition.stats.get("max_mana"):
            special = registry.drafts["skill"].get(definition.special)
            if special and special.fields.get("mana"):
                yield "its special costs mana, and it has no max_mana"
        if isinstance(definition, HarmonyDef):
            # As written: one whose job a mod has removed is no slip.
            written = registry.drafts["harmony"][definition.id].fields["jobs"]
            if not isinstance(written, list) or len(written) != 2:
                yield "it takes exactly two jobs, so no hero will have this harmony"

    def lacking(self, registry: Registry) -> Iterator[str]:
        if not registry.drafts["class"]:
            yield f"no class is left to play{registry.last_removal('class')}"

    def unplayable(self, content: Definitions, registry: Registry) -> Iterator[str]:
        for biome in content.biomes.values():
            weights = {icon.id: icon.weight for icon in content.icons.values()} | biome.icons
            if not any(weights.values()):
                yield (
                    f"biome '{biome.id}' has no icon with a weight above 0, so it has no map"
                    f"{registry.last_removal('icon')}"
                )
