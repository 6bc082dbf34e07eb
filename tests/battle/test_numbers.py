"""The damage formula, and the chances to hit and to crit."""

from fractions import Fraction
from math import floor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit.arena import ada, fight, foe
from kit.battles import amounts, chances

GEAR = """
local function charm(id, hook, change)
  item(id) { name = id, slot = "charm", on = { [hook] = function(ctx, e) change(e) end } }
end

for _, points in ipairs { 1, 2, 3, 8, 30 } do
  charm("aim_" .. points, "before_attack", function(e) e.accuracy = e.accuracy + points end)
  charm("blur_" .. points, "before_hit", function(e) e.accuracy = e.accuracy - points end)
end

for _, style in ipairs { "attack", "physical", "spell" } do
  charm("aim_" .. style, "before_attack", function(e)
    if e.style == style then e.accuracy = e.accuracy + 1 end
  end)
end
"""

# What 840 becomes at each stage from -6 to +6.
STAGED = (210, 240, 280, 336, 420, 560, 840, 1260, 1680, 2100, 2520, 2940, 3360)


@pytest.mark.parametrize(
    ("defence", "stage", "damage"), [(0, 0, 150), (100, 0, 75), (100, 1, 50), (300, 0, 37)]
)
def test_worked_examples(defence, stage, damage):
    target = foe(stats={"def": defence}, stages={"def": stage})
    assert fight(ada("slash"), target).lost("dummy") == damage


@pytest.mark.parametrize(("stage", "damage"), list(enumerate(STAGED, -6)))
def test_stage_multipliers(stage, damage):
    strong = {"atk": 840}
    assert fight(ada("attack", stats=strong, stages={"atk": stage})).lost("dummy") == damage
    assert fight(ada("attack", stats=strong), foe(stages={"def": -stage})).lost("dummy") == damage


@pytest.mark.parametrize(
    ("skill", "atk", "defence", "stage", "damage"),
    [
        ("slash", 7, 3, 6, 58),  # 7.35 x 4 x 2; rounding 7.35 first would give 56
        ("power_chord", 45, 0, 0, 126),  # 1.4 x 45 is 62.999... in floating point
        ("cleave", 15, 0, -1, 44),
    ],
)
def test_damage_is_rounded_once(skill, atk, defence, stage, damage):
    user = ada(skill, stats={"atk": atk}, stages={"atk": stage})
    assert fight(user, foe(type="arcane", stats={"def": defence})).lost("dummy") == damage


@settings(max_examples=150)
@given(
    atk=st.integers(1, 2000),
    defence=st.integers(0, 2000),
    stages=st.tuples(st.integers(-6, 6), st.integers(-6, 6)),
    skill=st.sampled_from([("attack", "1"), ("poison_blade", "1.3"), ("cleave", "2.2")]),
    defender=st.sampled_from([("physical", "1"), ("arcane", "2"), ("earth", "0.5")]),
    crit=st.booleans(),
    guard=st.booleans(),
)
def test_the_formula_in_exact_arithmetic(atk, defence, stages, skill, defender, crit, guard):
    def m(n):
        return Fraction(2 + n, 2) if n >= 0 else Fraction(2, 2 - n)

    exact = Fraction(skill[1]) * atk * atk / (atk + defence) * m(stages[0]) * Fraction(defender[1])
    exact *= (2 if crit else 1 / m(stages[1])) * (Fraction(1, 2) if guard else 1)

    user = ada(skill[0], stats={"atk": atk}, stages={"atk": stages[0]})
    stats = {"max_hp": 10**6, "def": defence, "speed": 12}
    action = "defend" if guard else "wait"
    target = foe(action, stats=stats, type=defender[0], stages={"def": stages[1]})
    assert fight(user, target, crit=crit, effect=False).lost("dummy") == max(1, floor(exact))


@pytest.mark.parametrize(("atk", "defence"), [(1, 10**6), (0, 5), (0, 0)])
def test_a_hit_does_at_least_one(atk, defence):
    target = foe("defend", type="earth", stats={"def": defence, "speed": 12})
    assert fight(ada("attack", stats={"atk": atk}), target).lost("dummy") == 1


@pytest.mark.parametrize("stage", [-6, -1, 0, 1, 6])
@pytest.mark.parametrize(
    ("skill", "crit", "damage"),
    [("slash", True, 225), ("shadow_strike", False, 187), ("singularity", False, 262)],
)
def test_crits_and_ignoring_stages_treat_the_def_stage_alone_as_zero(skill, crit, damage, stage):
    target = foe(type="fire", stats={"def": 100}, stages={"def": stage})
    assert fight(ada(skill, stages={"atk": 1}), target, crit=crit).lost("dummy") == damage


@pytest.mark.parametrize(
    ("aim", "blur", "speed_stage", "hit", "crit"),
    [
        (0, 0, 0, 90, 5),
        (1, 0, 0, 95, 5),
        (2, 0, 0, 100, 5),
        (3, 0, 0, 100, 10),
        (8, 0, 0, 100, 35),
        (30, 0, 0, 100, 100),
        (0, 1, 0, 85, 5),
        (0, 0, 1, 80, 5),
        (0, 0, 6, 30, 5),
        (0, 0, -3, 90, 5),
        (8, 1, 2, 100, 10),  # 90 + 40 - 5 - 20
        (0, 2, 6, 20, 5),
        (0, 3, 6, 20, 5),
        (1, 30, 0, 20, 5),  # the floor comes last
    ],
)
def test_hit_chance_with_its_floor_and_its_surplus(aim, blur, speed_stage, hit, crit):
    user = ada("attack", **({"charm": f"test:aim_{aim}"} if aim else {}))
    target = foe(stages={"speed": speed_stage}, **({"charm": f"test:blur_{blur}"} if blur else {}))
    result = fight(user, target, lua=GEAR)
    assert (chances(result, "hit"), chances(result, "crit")) == ([hit], [crit])


def test_the_surplus_adds_to_a_skills_crit_bonus():
    assert chances(fight(ada("backstab", charm="test:aim_3"), lua=GEAR), "crit") == [40]


def test_the_attackers_speed_stage_does_not_help_it_hit():
    assert chances(fight(ada("attack", stages={"speed": 1})), "hit") == [90]


@pytest.mark.parametrize(
    ("style", "expected"),
    [("attack", [95, 90, 90, 90]), ("physical", [90, 95, 95, 90]), ("spell", [90, 90, 90, 95])],
)
def test_a_skills_type_says_which_roll_bonus_applies(style, expected):
    user = ada("attack", "slash", "power_chord", "holy_strike", charm=f"test:aim_{style}")
    assert chances(fight(user, rounds=4, lua=GEAR), "hit") == expected


@pytest.mark.parametrize(
    ("target", "drained"),
    [
        (foe(), 60),
        (foe(hp=54), 10),
        (foe(type="earth"), 30),
        (foe("defend", stats={"speed": 12}), 30),
        (foe("test:barrier", stats={"speed": 12}), 34),  # 300 less 130 points of shield
    ],
    ids=["plain", "overkill", "resisted", "guarded", "shielded"],
)
def test_lifesteal_counts_the_hp_really_lost(target, drained):
    assert fight(ada("bloodthirst", hp=400), target)["ada"]["hp"] == 400 + drained


def test_damage_has_no_spread():
    assert amounts(fight(ada(*["attack"] * 20), rounds=20)) == [100] * 20
