"""The numbers of the rules. content/tuning.toml gives each its value and says what it means.

A switch for a rule is off by default, since run files from before it do not mention it.
"""

from typing import Annotated

import msgspec

from ecs.fields import Between, Count, Factor, Percent, Positive
from systems.fields import BiomeId, IconId, ItemId, Level, Rank, StatusId, TypeId
from systems.stats import Stat


class BattleTuning(msgspec.Struct):
    hit_chance: Count
    min_hit_chance: Percent
    hit_per_point: Count
    evasion_per_stage: Count
    crit_chance: Percent
    crit_factor: Factor
    guard_factor: Factor
    max_stage: Annotated[int, Between(1, 100)]
    max_actions: Annotated[int, Between(1, 10)]
    max_rounds: Annotated[int, Between(1, 1000)]
    flee_chance: Percent
    min_flee_chance: Percent
    max_flee_chance: Percent
    unarmed_type: TypeId
    shield_status: StatusId
    zero_is_immunity: bool = False
    falling_stops_blows: bool = False
    stage_cap_tries_rolls: bool = False
    clamp_at_prompts: bool = False
    arrive_at_hooked_maximums: bool = False
    intents: bool = False
    free_step: bool = False
    fallen_give_way: bool = False


class HeroTuning(msgspec.Struct):
    growth: dict[Stat, Factor]
    max_level: Level
    exp_per_level: Positive
    slots: Positive
    extra_slot_levels: list[Level]
    party_size: Annotated[int, Between(1, 6)]
    crystal_slots: Positive
    ability_unlocks: list[Count]
    progress_per_battle: Count
    glyphs: list[str]
    colours: list[str]


class MonsterTuning(msgspec.Struct):
    growth: dict[Stat, Factor]
    tactics: dict[str, Count]
    tick_share: dict[Rank, Percent]
    resists_control: list[Rank]
    no_escape_from: list[Rank]
    fallen_bar_escape: bool = False
    late_level: Count = 0
    late_growth: dict[Stat, Factor] = {}


class RewardTuning(msgspec.Struct):
    monster_exp: Count
    event_exp: Count
    exp_per_gap: Count
    min_exp_share: Count
    max_exp_share: Count
    gold_base: Count
    gold_per_level: Count
    rank_worth: dict[Rank, Count]
    crystal_chance: dict[Rank, Percent]


class RunTuning(msgspec.Struct):
    start_biome: BiomeId
    start_gold: Count
    start_items: list[ItemId]
    section_length: Annotated[int, Between(1, 50)]
    destinations: Positive
    story_icon: IconId
    queued_icon: IconId
    returning_icon: IconId
    event_minutes: Count
    levels_per_event: Factor
    levels_per_break: Factor
    max_lead: Count
    sell_share: Percent
    identify_price: Count
    score: dict[str, int]
    exact_weights: bool = False
    leads_take_turns: bool = False
    shop_supply: Count = 0


class RecoveryTuning(msgspec.Struct):
    revive_item: ItemId
    revive_share: Percent
    break_share: Percent
    break_minutes: Count
    rest_cooldown: Count
    rest_price: Count
    rest_price_per_level: Count


class Tuning(msgspec.Struct):
    battle: BattleTuning
    heroes: HeroTuning
    monsters: MonsterTuning
    rewards: RewardTuning
    run: RunTuning
    recovery: RecoveryTuning
