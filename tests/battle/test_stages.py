"""Stages, and their cap."""

import pytest
from kit.arena import NO_STAGES, ada, bob, fight, foe
from kit.battles import refusals, turns
from kit.class_skills import BUFFS, DEBUFFS

HIGHER, LOWER = "Won't go higher!", "Won't go lower!"

# None of these declares its stages in a field: the rule goes by what a skill does.
SKILLS = """
local function costly(id, target, use)
  skill(id) { name = id, mana = 10, target = target, use = use }
end

costly("psych", "self", function(ctx)
  ctx:say("A deep breath.")
  ctx:stage(ctx.user, "atk", 3)
end)
costly("cheer", "ally", function(ctx) ctx:stage(ctx.target, "def", 1) end)
costly("goad", "enemy", function(ctx)
  ctx:stage(ctx.target, "atk", 1)
  ctx:stage(ctx.target, "def", -2)
end)
costly("dirge", "all_enemies", function(ctx)
  for _, enemy in ipairs(ctx.targets) do ctx:stage(enemy, "atk", -1) end
end)
costly("rend", "enemy", function(ctx)
  ctx:stage(ctx.target, "def", -1)
  ctx:damage(ctx.target, 5)
end)
"""


def shows(result, message):
    return any(message in entry["text"] for entry in result.log if entry["kind"] != "refused")


def test_three_enrages_stack_and_a_fourth_is_refused():
    result = fight(ada(*["enrage"] * 4, "attack"), rounds=4)
    assert result["ada"]["stages"] == {"atk": 6, "def": -3, "speed": 0}
    assert (refusals(result), result["ada"]["mana"]) == ([HIGHER], 200 - 3 * 22)
    assert turns(result, "ada") == ["skill", "skill", "skill", "attack"]
    assert result.lost("dummy") == 400


@pytest.mark.parametrize("skill", sorted(BUFFS.keys() - {"divine_shield"}))
def test_a_buff_at_the_cap_is_refused(skill):
    capped = {stat: 6 for stat, by in BUFFS[skill].items() if by > 0}
    result = fight(ada(skill, stages=capped))
    assert (refusals(result), result["ada"]["mana"]) == ([HIGHER], 200)
    assert result["ada"]["stages"] == {**NO_STAGES, **capped}


@pytest.mark.parametrize("skill", DEBUFFS)
def test_a_debuff_at_the_cap_is_refused(skill):
    result = fight(ada(skill), foe(stages={"def": -6}))
    assert (refusals(result), result["ada"]["mana"]) == ([LOWER], 200)


@pytest.mark.parametrize(
    ("skill", "before", "after"),
    [
        ("focus", {"atk": 5}, {"atk": 6}),
        ("enrage", {"atk": 5}, {"atk": 6, "def": -1}),
        ("enrage", {"def": -6}, {"atk": 2, "def": -6}),
        ("blessing", {"atk": 6}, {"atk": 6, "def": 1}),
        ("blessing", {"def": 6}, {"atk": 1, "def": 6}),
        ("sharpen", {"atk": -6}, {"atk": -5}),
        ("sharpen", {"def": 6}, {"atk": 1, "def": 6}),
        ("battle_hardened", {"atk": 6}, {"atk": 6}),
        ("test:psych", {"atk": 4}, {"atk": 6}),
    ],
)
def test_otherwise_changes_clamp(skill, before, after):
    result = fight(ada(skill, stages=before), lua=SKILLS)
    assert (refusals(result), result["ada"]["stages"]) == ([], {**NO_STAGES, **after})


def test_a_debuff_clamps():
    assert fight(ada("exploit_weakness"), foe(stages={"def": -5}))["dummy"]["stages"]["def"] == -6


@pytest.mark.parametrize(
    ("skill", "own", "theirs", "message", "hp", "damage"),
    [
        ("divine_shield", {"def": 6}, {}, HIGHER, 700, 0),
        ("symphony", {"atk": 6}, {}, HIGHER, 400, 2400),
        ("vicious_mockery", {}, {"atk": -6}, LOWER, 400, 320),
        ("test:rend", {}, {"def": -6}, LOWER, 400, 5),
    ],
)
def test_a_hybrid_goes_ahead_and_shows_the_message(skill, own, theirs, message, hp, damage):
    result = fight(ada(skill, hp=400, stages=own), foe(stages=theirs), lua=SKILLS)
    assert (refusals(result), result["ada"]["hp"], result.lost("dummy")) == ([], hp, damage)
    assert shows(result, message)


def test_divine_shield_goes_ahead_even_at_full_hp():
    result = fight(ada("divine_shield", stages={"def": 6}))
    assert (refusals(result), result["ada"]["mana"]) == ([], 164)


@pytest.mark.parametrize(
    ("action", "capped", "refused"),
    [
        ("test:psych", {"ada": {"atk": 6}}, [HIGHER]),
        ("test:psych", {"bob": {"atk": 6}}, []),
        ("test:cheer bob", {"bob": {"def": 6}}, [HIGHER]),
        ("test:cheer bob", {"ada": {"def": 6}}, []),
        ("test:goad dummy", {"dummy": {"def": -6}}, [LOWER]),
        ("test:goad dummy", {"dummy": {"atk": 6}}, []),
        ("test:dirge", {"dummy": {"atk": -6}, "twin": {"atk": -6}}, [LOWER]),
        ("test:dirge", {"dummy": {"atk": -6}}, []),
    ],
)
def test_the_cap_holds_for_a_mods_skill(action, capped, refused):
    cast = [ada(action), bob(), foe(), foe(id="twin", tile=1)]
    cast = [{**unit, "stages": capped.get(unit["id"], {})} for unit in cast]
    result = fight(cast[:2], cast[2:], lua=SKILLS)
    assert (refusals(result), result["ada"]["mana"]) == (refused, 200 if refused else 190)


def test_the_cap_holds_for_monsters():
    assert refusals(fight(ada(stages={"def": -6}), foe("analyze"))) == [LOWER]


@pytest.mark.parametrize("status", ["burn", "curse", "confusion", "sleep", "freeze", "stun"])
def test_stages_outlast_rounds_and_statuses(status):
    stages = {"atk": 2, "def": -1, "speed": 1}
    result = fight(ada(stages=stages), foe(f"test:give_{status}"), rounds=8)
    assert len(result.entries("status", unit="ada", status=status)) == 1
    assert result["ada"]["stages"] == stages
