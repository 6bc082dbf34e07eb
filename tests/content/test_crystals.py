"""Crystal abilities and starter skills. The hero has ATK 100, 1000 HP and 200 mana."""

import pytest
from kit.battles import SURE, dummy, fight, hero
from kit.mods import content

MISS = {**SURE, "hit": False}
NO_LUCK = {**SURE, "steal": False}


def foe(id="dummy", **keys):
    """Of the light type, which only dark hits treat specially."""
    return dummy(id, type="light", **keys)


def cast(*actions, foes=None, ada=None, allies=(), **keys):
    """One action a round, by a hero at half HP."""
    skills = [action.split()[0] for action in actions]
    caster = hero(**{"hp": 500, "skills": skills, "actions": list(actions), **(ada or {})})
    return fight([caster, *allies], foes or foe(), **{"rounds": len(actions), **keys})


def hits(result):
    return [(entry["target"], entry["amount"]) for entry in result.entries("hit")]


def gained(result, unit):
    """The level and turns of each status as it was given."""
    return {e["status"]: (e["level"], e["turns"]) for e in result.entries("status", unit=unit)}


def test_each_job_has_three_abilities_of_rising_cost():
    definitions = content().definitions
    assert len(definitions.jobs) == 7
    for job in definitions.jobs.values():
        first, second, third = (definitions.skills[ability].mana for ability in job.abilities)
        assert 3 <= first <= 6 and 8 <= second <= 14 and 18 <= third <= 28, job.id
        assert 3 <= sum(job.resonance.values()) <= 5, job.id


def test_there_are_ten_cheap_starters():
    costs = [skill.mana for skill in content().definitions.skills.values() if skill.starter]
    assert len(costs) == 10
    assert all(3 <= cost <= 6 for cost in costs)


# Skill, type, damage of each hit, what the target gets, what the user gets.
STRIKES = [
    ("kindle", "fire", [130], {"burn": (1, None)}, {}),
    ("cold_shoulder", "ice", [120], {"freeze": (1, 1)}, {}),
    ("static_snap", "lightning", [125], {"paralyze": (1, None)}, {}),
    ("quick_cut", "physical", [130], {"bleed": (1, None)}, {}),
    ("nettle_whip", "nature", [120], {"feeble": (1, 2)}, {}),
    ("cloudburst", "water", [90], {}, {}),
    ("guarded_jab", "physical", [100], {}, {"shield": (100, None)}),
    ("siphon", "dark", [220], {}, {}),
    ("creeping_blight", "poison", [90], {"poison": (2, None)}, {}),
    ("reap", "dark", [400], {"silence": (1, 2)}, {}),
    ("wide_swing", "physical", [140], {}, {}),
    ("shoulder_charge", "physical", [170], {"stun": (1, 1)}, {}),
    ("warpath", "physical", [80, 80, 80], {}, {"mighty": (1, 3), "poised": (1, 3)}),
    ("mug", "physical", [120], {}, {}),
    ("low_blow", "physical", [130], {"bleed": (2, None), "disarm": (1, 1)}, {}),
    ("grand_larceny", "physical", [150], {}, {"blurred": (1, 2)}),
    ("jeering_jig", "arcane", [70], {"dazzled": (1, 2)}, {}),
    ("last_waltz", "arcane", [150], {"sleep": (1, 2)}, {}),
    ("earthcall", "earth", [130], {"brittle": (1, 2)}, {}),
    ("upheaval", "earth", [170], {"stun": (1, 1)}, {}),
]


@pytest.mark.parametrize(("skill", "type", "damage", "theirs", "mine"), STRIKES)
def test_a_strike(skill, type, damage, theirs, mine):
    result = cast(skill)
    assert [(e["type"], e["amount"]) for e in result.entries("hit")] == [(type, n) for n in damage]
    assert (gained(result, "dummy"), gained(result, "ada")) == (theirs, mine)


@pytest.mark.parametrize("skill", [row[0] for row in STRIKES])
def test_a_miss_costs_the_mana_and_does_nothing(skill):
    result = cast(skill, rolls=MISS)
    assert result["ada"]["mana"] < 200
    assert (result["ada"]["hp"], result.lost("dummy"), result.gold) == (500, 0, 0)
    assert not result.entries("status")


@pytest.mark.parametrize(
    "skill",
    ["cloudburst", "creeping_blight", "grand_larceny", "jeering_jig", "last_waltz", "upheaval"],
)
def test_an_area_skill_reaches_a_covered_foe(skill):
    result = cast(skill, foes=[foe("a"), foe("b", tile=5)])
    assert [target for target, _ in hits(result)] == ["a", "b"]


@pytest.mark.parametrize(
    ("skill", "wounds", "healed", "boons"),
    [
        ("first_aid", ["bleed"], [200], {}),
        ("soothe", [], [120, 50], {"regrowth": (1, 2)}),
        ("purify", [], [150], {"warded": (1, 3)}),
        ("purify", ["poison", "poison", "bleed"], [300, 150], {"warded": (1, 3)}),
        ("sanctuary", [], [300], {"shield": (120, None)}),
        ("battle_hymn", [], [], {"mighty": (1, 5), "attuned": (1, 5), "keen": (1, 5)}),
        ("lay_of_the_land", [], [], {"shield": (120, None), "warded": (1, 4)}),
    ],
)
def test_support_reaches_an_ally(skill, wounds, healed, boons):
    result = cast(f"{skill} bo", allies=[hero("bo", tile=1, hp=100, statuses=wounds)])
    assert [entry["amount"] for entry in result.entries("heal", unit="bo")] == healed
    assert {k: v for k, v in gained(result, "bo").items() if k not in wounds} == boons
    assert set(result["bo"]["statuses"]) == set(boons)


@pytest.mark.parametrize(("hp", "healed"), [(5000, 66), (50, 15)])
def test_siphon_keeps_a_share_of_what_was_really_lost(hp, healed):
    assert cast("siphon", foes=foe(hp=hp))["ada"]["hp"] == 500 + healed


def test_reap_grows_with_both_wounds():
    result = cast("reap", foes=foe(statuses=["poison"] * 3 + ["bleed"]))
    assert hits(result) == [("dummy", 640)]  # 2 x 1.6 x 100, doubled against light


def test_wide_swing_clips_only_the_neighbours_in_the_row():
    foes = [foe(f"t{tile}", tile=tile) for tile in (1, 2, 3, 4)]
    assert hits(cast("wide_swing t1", foes=foes)) == [("t1", 140), ("t2", 80)]
    assert hits(cast("wide_swing t2", foes=foes)) == [("t2", 140), ("t1", 80), ("t3", 80)]


LOOT = 'patch("monster", "training_dummy", { loot = { ether = 20 } })'


def test_each_monster_is_robbed_once_whatever_the_ability():
    foes = [foe("a", level=10), foe("b", tile=1, level=2)]
    result = cast("mug a", "mug a", "grand_larceny", foes=foes, rolls=NO_LUCK, lua=LOOT)
    assert (result.gold, result.items) == (26 // 2 + 10, {})


@pytest.mark.parametrize(("skill", "chance"), [("mug", 30), ("grand_larceny", 50)])
def test_loot_is_stolen_in_place_of_gold(skill, chance):
    result = cast(skill, rolls={**SURE, "steal": True}, lua=LOOT)
    assert (result.gold, result.items) == (0, {"ether": 1})
    assert result.entries("roll", purpose="steal")[0]["chance"] == chance


def test_a_killing_blow_still_steals():
    assert cast("mug", foes=foe(hp=1)).gold == 4


def test_a_summon_has_nothing_to_steal():
    caller = foe(skills=["call_shardling"], actions=["call_shardling"], stats={"speed": 12})
    result = cast("grand_larceny", foes=caller)
    assert (len(result.entries("hit", source="ada")), result.gold) == (2, 8)


@pytest.mark.parametrize(
    ("biome", "earthcall", "boon", "upheaval"),
    [
        ("meadow", "nature dazzled", "regrowth", "lightning paralyze"),
        ("forest", "nature root", "thick_skinned", "nature bleed"),
        ("desert", "earth bleed", "blurred", "earth dazzled"),
        ("tundra", "ice freeze", "warded", "ice freeze"),
        ("swamp", "water poison", "mithridatic", "poison poison"),
        ("volcano", "fire burn", "mighty", "fire burn"),
        ("moon", "earth brittle", "warded", "earth stun"),
    ],
)
def test_the_geomancer_follows_the_biome(biome, earthcall, boon, upheaval):
    place = {"biome": biome, "lua": 'biome "moon" { name = "Moon" }'}
    for skill, expected in (("earthcall", earthcall), ("upheaval", upheaval)):
        result = cast(skill, **place)
        assert [result.entries("hit")[0]["type"], *gained(result, "dummy")] == expected.split()
    assert list(gained(cast("lay_of_the_land", **place), "ada")) == ["shield", boon]


def test_a_mod_can_teach_the_geomancer_its_biome():
    lua = """
    biome "moon" { name = "Moon" }
    local land = { type = "arcane", status = "sleep", text = "Dust." }
    patch("skill", "earthcall", { lands = { ["test:moon"] = land } })
    """
    assert cast("earthcall", biome="moon", lua=lua).entries("hit")[0]["type"] == "arcane"
    assert cast("earthcall", biome="volcano", lua=lua).entries("hit")[0]["type"] == "fire"


# At level 26 a summon's ATK of 6, 8 or 11 is four times that, and 134% more for the late levels.
@pytest.mark.parametrize(
    ("monster", "tile", "damage", "statuses"),
    [("shardling", 5, 44, ["marked"]), ("cairn_warden", 1, 58, ["stun"]), ("sky_wyrm", 5, 58, [])],
)
def test_a_summon_comes_at_its_callers_level_and_opens_with_its_special(
    monster, tile, damage, statuses
):
    result = cast(f"call_{monster}", ada={"level": 26})
    assert [(e["monster"], e["tile"]) for e in result.entries("summon")] == [(monster, tile)]
    assert (hits(result), list(gained(result, "dummy"))) == ([("dummy", damage)], statuses)


@pytest.mark.parametrize(
    ("calls", "allies", "reason"),
    [
        (["shardling", "shardling"], [], "already here"),
        (["shardling", "cairn_warden", "sky_wyrm"], [], "No more summons"),
        (["shardling"], [1, 3, 4, 5, 6], "no free tile"),
    ],
)
def test_a_call_is_refused(calls, allies, reason):
    others = [hero(f"h{tile}", tile=tile) for tile in allies]
    result = cast(*(f"call_{monster}" for monster in calls), allies=others)
    assert len(result.entries("summon")) == len(calls) - 1
    assert reason in result.entries("refused")[0]["reason"]


def test_a_fallen_summon_gives_up_its_tile_to_the_next():
    others = [hero(f"h{tile}", tile=tile) for tile in (1, 3, 4, 6)]
    killer = foe(stats={"atk": 50}, skills=["cloudburst"], actions=["cloudburst"])
    result = cast("call_shardling", "call_shardling", allies=others, foes=killer)
    assert [entry["tile"] for entry in result.entries("summon")] == [5, 5]
