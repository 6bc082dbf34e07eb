"""The pairs of crystals. The hero has ATK 100, 1000 HP and 200 mana, and no foe has DEF."""

import re
from itertools import combinations_with_replacement

import pytest
from kit.battles import SURE, amounts, chances, dealt, dummy, fight, hero, turns
from kit.mods import content

BASE = content().definitions
HARMONIES = BASE.by_kind["harmony"]


def holder(harmony, *actions, **keys):
    return hero(crystals=list(HARMONIES[harmony].jobs), actions=list(actions), **keys)


def foe(id="dummy", **keys):
    """Of the fire type, which no physical, dark or arcane hit treats specially."""
    return dummy(id, type="fire", **keys)


def friend(**keys):
    return hero("bo", tile=1, stats={"speed": 12}, **keys)


def given(result, unit):
    return [(e["status"], e["level"], e["turns"]) for e in result.entries("status", unit=unit)]


def shield(result, unit):
    return result[unit]["statuses"]["shield"]["level"]


def summoned(result):
    return result.entries("summon")[0]["unit"]


def test_each_pair_of_jobs_has_one_with_a_name_of_its_own():
    found = [BASE.harmonies(pair) for pair in combinations_with_replacement(BASE.jobs, 2)]
    assert [len(each) for each in found] == [1] * 28
    assert len({harmony.name for (harmony,) in found}) == len(HARMONIES) == 28


@pytest.mark.parametrize("key", HARMONIES)
def test_a_description_is_short_and_shows_every_number(key):
    harmony = HARMONIES[key]
    numbers = {field for field, value in harmony.extra.items() if type(value) in (int, float)}
    assert set(re.findall(r"{(\w+)}", harmony.description)) == numbers
    assert not re.search(r"\d", harmony.description) and len(BASE.description(harmony)) <= 90


def test_three_crystals_of_one_job_give_the_effect_once():
    ada = hero(crystals=["geomancer"] * 3, actions=["earthcall"])
    assert amounts(fight(ada, dummy()), cause="direct") == [130 * 25 // 100]


@pytest.mark.parametrize(
    "removal", ['"skill", "earthcall"', '"skill", "mug"', '"job", "geomancer"', '"job", "bard"']
)
def test_a_mod_may_remove_a_skill_or_a_job(removal):
    lua = f"remove({removal})"
    jobs = content(lua).definitions.jobs
    for pair in combinations_with_replacement(jobs, 2):
        actions = [jobs[job].abilities[0] for job in pair]
        result = fight(hero(crystals=list(pair), actions=actions), rounds=2, lua=lua)
        assert result.entries("action", action="skill")


def test_second_helping():
    ada = holder("second_helping", "soothe ada", "soothe bo", hp=100)
    result = fight([ada, friend(hp=100)], rounds=2)
    assert [e["amount"] for e in result.entries("heal")] == [168, 50, 168, 50, 50]


def test_deep_rot():
    result = fight(holder("deep_rot", "siphon", "attack", "siphon"), rounds=3)
    assert result["dummy"]["statuses"]["poison"]["level"] == 2


@pytest.mark.parametrize(("tile", "lost"), [(2, 85), (5, 100)])
def test_shield_wall(tile, lost):
    brute = dummy(stats={"atk": 100}, actions=["attack"])
    assert fight(holder("shield_wall", tile=tile), brute).lost("ada") == lost


def test_return_visit():
    result = fight(holder("return_visit", "mug", "attack"), rounds=2)
    assert [e["crit_chance"] for e in result.entries("hit")] == [5, 35]


def test_encore():
    ada = holder("encore", *["jeering_jig"] * 5)
    result = fight(ada, rounds=2, rolls={**SURE, "encore": True})
    assert (turns(result, "ada"), chances(result, "encore")) == (["skill"] * 4, [25, 25])


def test_aftershock():
    result = fight(holder("aftershock", "earthcall", "attack"), rounds=2)
    assert amounts(result, cause="direct") == [32]


def test_true_names():
    result = fight(holder("true_names", "call_shardling"))
    assert result[summoned(result)]["stages"]["atk"] == 1


def test_transfusion():
    result = fight([holder("transfusion", "siphon", hp=500), friend(hp=400)], foe())
    assert (result["ada"]["hp"], result["bo"]["hp"]) == (500 + 33, 400 + 22)


def test_blessed_steel():
    result = fight(holder("blessed_steel", "soothe", *["attack"] * 3), foe(), rounds=4)
    assert dealt(result) == [130, 130, 100]


def test_poor_box():
    result = fight([holder("poor_box", "mug", "mug", hp=500), friend(hp=400)], rounds=2)
    assert (result["ada"]["hp"], result["bo"]["hp"]) == (540, 440)


def test_evensong():
    result = fight([holder("evensong", "jeering_jig", hp=500), friend(hp=400)])
    assert (result["ada"]["hp"], result["bo"]["hp"]) == (530, 430)


def test_hallowed_ground():
    ada = holder("hallowed_ground", "soothe bo", "sanctuary", skills=["sanctuary"])
    result = fight([ada, friend()], rounds=2)
    assert (shield(result, "ada"), shield(result, "bo")) == (120 + 80, 80 + 120 + 80)


def test_house_call():
    result = fight([holder("house_call", "call_shardling", hp=500), friend(hp=400)])
    assert (result["ada"]["hp"], result["bo"]["hp"]) == (500, 550)


def test_a_foes_summon_sets_nothing_off():
    caller = dummy(skills=["call_shardling"], actions=["call_shardling ada"])
    result = fight(holder("house_call", hp=500), caller)
    assert result.entries("summon") and not result.entries("heal")


def test_red_harvest():
    result = fight(holder("red_harvest", "wide_swing dummy", hp=500), [foe(), foe("b", tile=1)])
    assert result["ada"]["hp"] == 500 + 140 * 12 // 100 + 80 * 12 // 100


@pytest.mark.parametrize("hp", [1, 5000])
def test_inside_pocket(hp):
    ada = holder("inside_pocket", "low_blow b", "mug dummy", mana=100, skills=["low_blow"])
    result = fight(ada, [foe(hp=hp), foe("b", tile=1)], rounds=2)
    assert result["ada"]["mana"] == 100 - 11 - 4 + 20


@pytest.mark.parametrize(
    ("harmony", "action", "status", "chance"),
    [
        ("dirge", "jeering_jig", "curse", 20),
        ("clog_dance", "jeering_jig", "stun", 12),
        ("plague_bearers", "call_shardling", "poison", 40),
        ("grave_soil", "siphon", "brittle", 35),
    ],
)
def test_those_that_may_add_a_status(harmony, action, status, chance):
    result = fight(holder(harmony, action))
    assert (given(result, "dummy")[0][0], chances(result, "effect")) == (status, [chance])


def test_grave_soil_goes_by_the_land():
    assert given(fight(holder("grave_soil", "siphon"), biome="forest"), "dummy") == [("root", 1, 2)]


def test_smash_and_grab():
    foes = [foe(), foe("a", tile=1), foe("b", tile=3), foe("behind", tile=5)]
    result = fight(holder("smash_and_grab", "mug dummy"), foes)
    assert [result.lost(each["id"]) for each in foes] == [120, 30, 30, 0]


def test_war_drum():
    result = fight([holder("war_drum", "wide_swing"), friend()])
    assert given(result, "ada") == given(result, "bo") == [("keen", 1, 2)]


def test_earthworks():
    result = fight(holder("earthworks", "wide_swing dummy"), [foe(), foe("b", tile=1)])
    assert shield(result, "ada") == 2 * 30


def test_follow_me():
    lua = 'patch("monster", "shardling", { stats = { atk = 100, speed = 1 } })'
    ada = holder("follow_me", "call_shardling", "wide_swing", weapon="sword")
    result = fight(ada, foe(), rounds=2, lua=lua)
    assert dealt(result, summoned(result))[:2] == [140, 70]


def test_pass_the_hat():
    foes = [foe(level=7), foe("b", tile=1, level=12)]
    result = fight(holder("pass_the_hat", "jeering_jig", "jeering_jig"), foes, rounds=2)
    assert result.gold == (20 + 30) * 30 // 100


def test_gone_to_ground():
    ada = holder("gone_to_ground", "earthcall", "earthcall")
    result = fight(ada, dummy(actions=["attack"] * 3), rounds=3)
    assert [e["chance"] for e in result.entries("hit", source="dummy")] == [65, 65, 90]


def test_accomplice():
    ada = holder("accomplice", "mug", "call_shardling", "mug", "siphon", skills=["siphon"])
    assert dealt(fight(ada, foe(), rounds=4)) == [120, 144, 110]


def test_grand_entrance():
    result = fight(holder("grand_entrance", "call_shardling dummy"), [foe(), foe("b", tile=1)])
    assert given(result, "dummy")[0] == given(result, "b")[0] == ("dazzled", 1, 2)


def test_coat_of_clay():
    result = fight(holder("coat_of_clay", "call_shardling"))
    assert shield(result, summoned(result)) == result[summoned(result)]["max_hp"] * 70 // 100


def test_a_harmony_of_one_job_is_a_slip():
    lone = content('harmony "solo" { name = "Solo", jobs = "bard" }', api=2)
    assert any("exactly two jobs" in warning for warning in lone.warnings)
