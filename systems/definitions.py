"""The kinds of content that mods define. A new field needs a default, so that old mods load."""

from collections.abc import Iterable
from itertools import combinations
from typing import Annotated, Any, Literal

import msgspec

from ecs import definitions
from ecs.definitions import Definition, Owner
from ecs.fields import Between, Count, Doc, Factor, Percent, Positive, Script
from ecs.ratio import ONE
from systems.fields import (
    BiomeId,
    ClassId,
    EventId,
    EventKind,
    IconId,
    ItemId,
    JobId,
    Level,
    PoolId,
    Rank,
    Reach,
    SkillId,
    Slot,
    StatusId,
    Target,
    TypeId,
)
from systems.stats import STAT_NAMES, Stat
from systems.tuning import Tuning


class Learn(msgspec.Struct):
    hero_class: ClassId = msgspec.field(name="class")
    level: Level = 1


class SkillDef(Definition, kw_only=True):
    later = ("costs", "free", "choices", "question")

    mana: Count
    target: Target
    use: Script
    usable: Script | None = None
    reach: Reach = "ranged"
    type: TypeId = ""
    power: Factor = ONE
    crit: int = 0
    accuracy: int = 0
    ignore_stages: bool = False
    learn: list[Learn] = []
    starter: bool = False
    costs: dict[PoolId, Count] | None = None
    free: bool | None = None
    choices: Script | list[str] | None = None
    question: str | None = None


class StatusDef(Owner, kw_only=True):
    harmful: bool = False
    hard: bool = False
    persists: bool = False
    max_level: Positive = 1
    duration: list[Positive] = []  # turns, or the least and the most
    glyph: str = ""


class TypeDef(Definition, kw_only=True):
    against: dict[TypeId, Factor] = {}
    physical: bool = False


Portrait = Annotated[
    list[str] | None, Doc("Up to 3 lines of up to 9 characters, for its card where there is room.")
]


class ClassDef(Owner, kw_only=True):
    later = ("portrait", "quick_start")

    hero: str
    stats: dict[Stat, Count]
    growth: dict[Stat, Factor] = {}
    weapon: ItemId = ""
    portrait: Portrait = None
    quick_start: Annotated[
        dict[Literal["job", "talent", "trait"], str] | None,
        Doc("The ids that a quick start picks, beside `weapon`, as long as they are on offer."),
    ] = None


class JobDef(Owner, kw_only=True):
    abilities: list[SkillId]
    resonance: dict[Stat, int] = {}
    type: TypeId = ""
    price: Count = 300


class HarmonyDef(Owner, kw_only=True):
    """The named effect of a pair of crystals. Its hooks belong to a hero who holds both."""

    jobs: Annotated[list[JobId], Doc("The two jobs, which may be the same.")]


class TraitDef(Owner, kw_only=True):
    stats: dict[Stat, int] = {}


class TalentDef(Owner, kw_only=True):
    untrained: Annotated[int, Between(0, 6)] = 0  # faces of a d6 that succeed without it


class Resistance(msgspec.Struct):
    ticks: Percent | None = None  # the share of a tick that it takes
    control: bool | None = None  # hard control cannot take two turns in a row


class MonsterDef(Owner, kw_only=True):
    later = ("second_type", "portrait")

    stats: dict[Stat, Count]
    type: TypeId = ""
    rank: Rank = "normal"
    growth: dict[Stat, Factor] = {}
    attack_type: TypeId = ""
    reach: Reach = "melee"
    special: SkillId = ""
    skills: list[SkillId] = []
    tactics: dict[Literal["attack", "special", "move"], Count] = {}
    resist: Resistance = msgspec.field(default_factory=Resistance)
    biomes: list[BiomeId] = []
    min_level: Level = 1
    worth: Count = 100
    loot: dict[ItemId, Percent] = {}
    glyph: str = ""
    second_type: TypeId | None = None
    portrait: Portrait = None


class ItemDef(Owner, kw_only=True):
    later = ("free", "choices", "question")

    price: Count = 0
    min_level: Level = 1
    disguise: str = ""
    # Gear.
    slot: Slot | None = None
    stats: dict[Stat, int] = {}
    type: TypeId = ""
    reach: Reach = "melee"
    starter: bool = False
    # Things to use up.
    use: Script | None = None
    usable: Script | None = None
    target: Target = "ally"
    battle_only: bool = False
    cures: list[StatusId] = []
    recipe: list[ItemId] = []
    free: bool | None = None
    choices: Script | list[str] | None = None
    question: str | None = None


class EventDef(Definition, kw_only=True):
    name: str = ""
    kind: EventKind
    play: Script
    available: Script | None = None
    biomes: list[BiomeId] = []
    min_level: Level = 1
    max_level: Level | None = None
    weight: Count = 10


class Step(msgspec.Struct):
    event: EventId
    section: Positive


class QuestDef(Owner, kw_only=True):
    hero_class: ClassId = msgspec.field(name="class")
    steps: list[Step]
    begin: Script | None = None


class BiomeDef(Owner, kw_only=True):
    rule: str = ""
    icons: dict[IconId, Count] = {}
    min_section: Positive = 1


class IconDef(Definition, kw_only=True):
    glyph: str
    kinds: dict[EventKind, Count] = {}
    events: list[EventId] = []
    weight: Count = 0
    finale: Count = 0  # its weight in a section's last chunk


class RuleDef(Owner, kw_only=True):
    """Hooks that are in force all the time."""

    name: str = ""


class PoolDef(Definition, kw_only=True):
    """A gauge that each unit has, such as stress or energy, for skills' `costs` too."""

    max: Annotated[Positive, Doc("It goes from 0 to this.")] = 100
    start: Annotated[Count, Doc("What a unit has at first.")] = 0
    lasts: Annotated[Literal["run", "battle"], Doc("Or else each battle's end resets it.")] = "run"
    harmful: Annotated[bool, Doc("More is worse. Its colour and the smart bot go by this.")] = False
    monsters: Annotated[bool, Doc("Their cards show it even while it is at its start.")] = False


class StatDef(Definition, kw_only=True):
    """A stat for any `stats` table, which `unit:stat` reads. It has no stages."""

    default: Annotated[Count, Doc("At level 1, for a class or a monster that gives none.")] = 0


class SlotDef(Definition, kw_only=True):
    """A place for one piece of gear, which items name as their `slot`."""


class RelicDef(Owner, kw_only=True):
    """Something that the party has for the rest of the run. Its hooks are heard like a rule's."""

    badge: Annotated[Script | None, Doc("A query: a short text to show beside it, or nil.")] = None
    price: Annotated[Count, Doc("In a shop that stocks it.")] = 200
    build: Annotated[
        str | None, Doc("A word for the relics that go together. With one, it can be found.")
    ] = None
    harmful: Annotated[bool, Doc("It is a burden. Its colour and the smart bot go by this.")] = (
        False
    )


class EventKindDef(Definition, kw_only=True):
    """A kind of event, for an event's `kind` and an icon's `kinds`."""


KINDS: dict[str, type[Definition]] = {
    "skill": SkillDef,
    "status": StatusDef,
    "type": TypeDef,
    "class": ClassDef,
    "job": JobDef,
    "trait": TraitDef,
    "talent": TalentDef,
    "monster": MonsterDef,
    "item": ItemDef,
    "event": EventDef,
    "quest": QuestDef,
    "biome": BiomeDef,
    "icon": IconDef,
    "rule": RuleDef,
    "pool": PoolDef,
    "stat": StatDef,
    "slot": SlotDef,
    "relic": RelicDef,
    "event_kind": EventKindDef,
    "harmony": HarmonyDef,
}


class Definitions(definitions.Definitions):
    player = "the party"

    tuning: Tuning

    def __init__(self, by_kind: dict[str, dict[str, Any]], tuning: Tuning) -> None:
        super().__init__(by_kind, tuning)
        self.skills: dict[str, SkillDef] = by_kind["skill"]
        self.statuses: dict[str, StatusDef] = by_kind["status"]
        self.types: dict[str, TypeDef] = by_kind["type"]
        self.classes: dict[str, ClassDef] = by_kind["class"]
        self.jobs: dict[str, JobDef] = by_kind["job"]
        self.traits: dict[str, TraitDef] = by_kind["trait"]
        self.talents: dict[str, TalentDef] = by_kind["talent"]
        self.monsters: dict[str, MonsterDef] = by_kind["monster"]
        self.items: dict[str, ItemDef] = by_kind["item"]
        self.events: dict[str, EventDef] = by_kind["event"]
        self.quests: dict[str, QuestDef] = by_kind["quest"]
        self.biomes: dict[str, BiomeDef] = by_kind["biome"]
        self.icons: dict[str, IconDef] = by_kind["icon"]
        self.rules: dict[str, RuleDef] = by_kind["rule"]
        self.pools: dict[str, PoolDef] = by_kind["pool"]
        self.relics: dict[str, RelicDef] = by_kind["relic"]

        self._harmonies: dict[tuple[str, ...], list[HarmonyDef]] = {}
        for harmony in by_kind["harmony"].values():
            self._harmonies.setdefault(tuple(sorted(harmony.jobs)), []).append(harmony)

        own_stats: dict[str, StatDef] = by_kind["stat"]
        self.stat_names = STAT_NAMES | {key: stat.name for key, stat in own_stats.items()}
        self.stat_defaults = {key: stat.default for key, stat in own_stats.items()}

        # Each class's skills with the levels that unlock them, lowest first.
        self.curriculum: dict[str, list[tuple[int, str]]] = {key: [] for key in self.classes}
        for skill in self.skills.values():
            for learn in skill.learn:
                self.curriculum[learn.hero_class].append((learn.level, skill.id))
        for lessons in self.curriculum.values():
            lessons.sort()

        # Each job's abilities with the progress that unlocks them. The last tuned step repeats.
        steps = tuning.heroes.ability_unlocks or [0]
        self.unlocks = {
            key: [(skill, steps[min(n, len(steps) - 1)]) for n, skill in enumerate(job.abilities)]
            for key, job in self.jobs.items()
        }

    def harmonies(self, jobs: Iterable[str]) -> list[HarmonyDef]:
        """Of a hero with crystals of these jobs. Each counts once."""
        pairs = dict.fromkeys(combinations(sorted(jobs), 2))
        return [harmony for pair in pairs for harmony in self._harmonies.get(pair, ())]
