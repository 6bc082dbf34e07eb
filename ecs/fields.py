"""Annotations that say what a field of content may hold. `shardfall.schema` enforces them."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from ecs.ratio import Ratio

MAX_NUMBER = 1_000_000_000


@dataclass(frozen=True)
class Ref:
    """The id of a definition of this kind."""

    kind: str


@dataclass(frozen=True)
class Between:
    low: int
    high: int = MAX_NUMBER
    floor: bool = False  # round a fraction down instead of refusing it
    clamp: bool = False  # bring a number into range instead of refusing it


class Script(msgspec.Struct, frozen=True):
    """A Lua function."""

    number: int
    mod: str
    at: str


Count = Annotated[int, Between(0)]
Positive = Annotated[int, Between(1)]
Percent = Annotated[int, Between(0, 100)]
Factor = Annotated[Ratio, Between(0)]
Level = Annotated[int, Between(1, 9999)]
Tile = Annotated[int, Between(1, 6)]

Stat = Literal["max_hp", "max_mana", "atk", "def", "speed"]
StagedStat = Literal["atk", "def", "speed"]
Reach = Literal["melee", "ranged"]
Slot = Literal["weapon", "armour", "charm"]
Rank = Literal["normal", "semi_boss", "boss"]
Target = Literal[
    "self", "enemy", "ally", "fallen_ally", "any_ally", "all_enemies", "all_allies", "everyone"
]
EventKind = Literal[
    "battle",
    "semi_boss",
    "boss",
    "mountain",
    "cave",
    "castle",
    "house",
    "inn",
    "shop",
    "treasure",
    "trade",
    "choice",
    "misadventure",
    "quest",
    "story",
]

BiomeId = Annotated[str, Ref("biome")]
ClassId = Annotated[str, Ref("class")]
EventId = Annotated[str, Ref("event")]
IconId = Annotated[str, Ref("icon")]
ItemId = Annotated[str, Ref("item")]
JobId = Annotated[str, Ref("job")]
MonsterId = Annotated[str, Ref("monster")]
SkillId = Annotated[str, Ref("skill")]
StatusId = Annotated[str, Ref("status")]
TalentId = Annotated[str, Ref("talent")]
TraitId = Annotated[str, Ref("trait")]
TypeId = Annotated[str, Ref("type")]
