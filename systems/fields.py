"""Annotations that say what a field of this game's content or state may hold."""

from typing import Annotated, Literal

from ecs.fields import Between, Entity, Ref

Level = Annotated[int, Between(1, 9999)]
Tile = Annotated[int, Between(1, 6)]
Side = Literal["heroes", "monsters"]
Reach = Literal["melee", "ranged"]
SLOTS = ("weapon", "armour", "charm")
Slot = Annotated[str, Ref("slot", also=SLOTS)]
Rank = Literal["normal", "semi_boss", "boss"]
Target = Literal[
    "self", "enemy", "ally", "fallen_ally", "any_ally", "all_enemies", "all_allies", "everyone"
]
EVENT_KINDS = (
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
)
EventKind = Annotated[str, Ref("event_kind", also=EVENT_KINDS)]
ActionKind = Literal["attack", "skill", "item", "defend", "move", "flee", "wait"]
BlowStyle = Literal["attack", "physical", "spell"]
DamageCause = Literal["hit", "tick", "direct"]
StatusEnd = Literal["expired", "cured", "death", "battle_end"]
BattleOutcome = Literal["win", "loss", "draw", "fled"]
ExpCause = Literal["battle", "event", "gift"]
Recovery = Literal["rest", "break", "revive"]
RunOutcome = Literal["defeat", "retired"]

BiomeId = Annotated[str, Ref("biome")]
ClassId = Annotated[str, Ref("class")]
EventId = Annotated[str, Ref("event")]
IconId = Annotated[str, Ref("icon")]
ItemId = Annotated[str, Ref("item")]
JobId = Annotated[str, Ref("job")]
MonsterId = Annotated[str, Ref("monster")]
PoolId = Annotated[str, Ref("pool")]
QuestId = Annotated[str, Ref("quest")]
RelicId = Annotated[str, Ref("relic")]
SkillId = Annotated[str, Ref("skill")]
StatusId = Annotated[str, Ref("status")]
TalentId = Annotated[str, Ref("talent")]
TraitId = Annotated[str, Ref("trait")]
TypeId = Annotated[str, Ref("type")]
UnitId = Annotated[str, Entity("Unit")]
