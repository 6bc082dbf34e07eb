"""The 56 class skills."""

import pytest
from kit.arena import NO_STAGES, ada, bob, fight, foe, open_battle
from kit.battles import amounts, chances, refusals
from kit.class_skills import (
    AT_ALLY,
    AT_ENEMY,
    AT_SELF,
    BUFFS,
    CRIT_BONUS,
    DEBUFFS,
    EFFECTS,
    GREAT_CURES,
    HEALS,
    IGNORE_STAGES,
    MANA,
    MELEE,
    SELF_CURES,
    STRIKES,
)
from kit.runs import do, statuses

SOFT = ["burn", "poison", "bleed", "curse", "confusion", "root", "disarm"]
HARD = ["sleep", "paralyze", "freeze", "stun"]
LOWERED = {"atk": -2, "def": -3, "speed": -1}
QUICK = {"speed": 19}  # first even at speed stage -1, and without a second action
NEUTRAL = "poison"  # takes plain damage from every type that a class skill has


def after(command, *heroes):
    """The units just after ada's command, at the dummy's prompt: before bob's turn or any tick."""
    with open_battle(list(heroes), foe(stats={"speed": 11})) as game:
        do(game, command)
        return game.scene().units


def test_the_tables_cover_every_class_skill_once():
    assert len(MANA) == 56
    assert sorted(AT_ENEMY + AT_ALLY + AT_SELF) == sorted(MANA)


@pytest.mark.parametrize(("skill", "cost"), MANA.items())
def test_mana_cost(skill, cost):
    paid = fight(ada(skill, mana=cost))
    assert (paid["ada"]["mana"], refusals(paid)) == (0, [])
    short = fight(ada(skill, mana=cost - 1))
    assert short["ada"]["mana"] == cost - 1
    assert "mana" in refusals(short)[0]


@pytest.mark.parametrize("skill", MANA)
def test_targets(skill):
    heroes = [ada(skill), bob(), bob(id="fallen", tile=3, hp=0)]
    with open_battle(heroes, [foe(), foe(id="corpse", tile=1, hp=0)]) as game:
        offered = {command[2:] for command in game.legal() if command[0] == "skill"}
        everyone = [(), *((unit,) for unit in game.scene().units)]
        accepted = {aim for aim in everyone if not game.refusal(("skill", skill, *aim))}
    if skill in AT_SELF:
        expected = {()}
    elif skill in AT_ENEMY:
        expected = {("dummy",)}
    else:
        expected = {("ada",), ("bob",)} | ({("fallen",)} if skill == "resurrection" else set())
    assert offered == accepted == expected


@pytest.mark.parametrize("weapon", ["test:lance", "test:sling"])
@pytest.mark.parametrize("skill", AT_ENEMY)
def test_reach_whatever_the_weapon(skill, weapon):
    user = ada(f"{skill} dummy", tile=4, weapon=weapon)
    result = fight(user, [foe(tile=6), foe(id="cover", tile=3)])
    assert ["reach" in reason for reason in refusals(result)] == [True] * (skill in MELEE)


@pytest.mark.parametrize("skill", STRIKES)
def test_a_strike_hits_one_target_for_its_power_and_type(skill):
    kind, damage = STRIKES[skill]
    monsters = [foe(type=NEUTRAL), foe(id="left", tile=1), foe(id="behind", tile=5)]
    result = fight(ada(f"{skill} dummy", weapon="test:lance"), monsters, effect=False)
    assert [(hit["target"], hit["type"]) for hit in result.entries("hit")] == [("dummy", kind)]
    assert [result.lost(unit) for unit in ("dummy", "left", "behind")] == [damage, 0, 0]
    assert chances(result, "hit") == [90]
    assert chances(result, "crit") == [5 + CRIT_BONUS.get(skill, 0)]


@pytest.mark.parametrize("skill", STRIKES)
def test_only_two_strikes_ignore_def_stages(skill):
    result = fight(ada(skill), foe(type=NEUTRAL, stages={"def": 2}), effect=False)
    assert result.lost("dummy") == STRIKES[skill][1] // (1 if skill in IGNORE_STAGES else 2)


@pytest.mark.parametrize("skill", STRIKES)
def test_what_a_strike_does_besides_damage(skill):
    result = fight(ada(skill, hp=400), foe(type=NEUTRAL))
    inflicted = [(entry["unit"], entry["status"]) for entry in result.entries("status")]
    assert inflicted == ([("dummy", EFFECTS[skill][0])] if skill in EFFECTS else [])
    assert result["ada"]["hp"] == 400 + {"bloodthirst": 60, "smite_evil": 150}.get(skill, 0)
    assert result["ada"]["stages"] == {**NO_STAGES, "atk": int(skill == "symphony")}
    assert result["dummy"]["stages"] == {**NO_STAGES, "atk": -(skill == "vicious_mockery")}


@pytest.mark.parametrize("skill", STRIKES)
def test_a_miss_spends_the_mana_and_applies_nothing(skill):
    result = fight(ada(skill, hp=400), hit=False)
    assert (result["ada"]["hp"], result["ada"]["mana"]) == (400, 200 - MANA[skill])
    assert (result.lost("dummy"), result["dummy"]["statuses"]) == (0, {})
    assert result["ada"]["stages"] == result["dummy"]["stages"] == NO_STAGES
    assert [roll["purpose"] for roll in result.entries("roll")] == ["hit"]


@pytest.mark.parametrize("lands", [True, False])
@pytest.mark.parametrize("skill", EFFECTS)
def test_an_effect_waits_on_its_own_roll(skill, lands):
    status, chance = EFFECTS[skill]
    result = fight(ada(skill), effect=lands)
    assert chances(result, "effect") == [chance]
    assert [entry["status"] for entry in result.entries("status")] == [status] * lands


def test_lullaby_rolls_its_chance_alone():
    result = fight(ada("lullaby"), foe(stages={"speed": 1}), hit=False, duration=7)
    assert [roll["purpose"] for roll in result.entries("roll")] == ["effect", "duration"]
    assert chances(result, "effect") == [60]
    assert (result.lost("dummy"), result["dummy"]["statuses"]["sleep"]["turns"]) == (0, 7)


@pytest.mark.parametrize(
    ("skill", "defender", "damage"),
    [
        ("smite", "dark", 500),  # 2.5 in place of 2, and the chart's 2x
        ("smite", "nature", 100),
        ("smite_evil", "dark", 400),  # 2 in place of 1.6
        ("smite_evil", "nature", 80),
        ("holy_strike", "dark", 300),
    ],
)
def test_vs_dark_figures(skill, defender, damage):
    assert amounts(fight(ada(skill), foe(type=defender)), cause="hit") == [damage]


def test_smite_takes_a_target_without_a_type():
    assert amounts(fight(ada(), foe("smite")), cause="hit") == [20]


def test_symphony_raises_atk_after_its_hit():
    assert amounts(fight(ada("symphony", "symphony"), foe(type=NEUTRAL), 2)) == [300, 450]


@pytest.mark.parametrize(("skill", "stages"), BUFFS.items())
def test_buffs(skill, stages):
    result = fight([ada(skill, hp=400), bob(hp=400)], hit=False)
    assert result["ada"]["stages"] == {**NO_STAGES, **stages}
    assert result["ada"]["hp"] == (700 if skill == "divine_shield" else 400)
    assert result["bob"]["stages"] == result["dummy"]["stages"] == NO_STAGES
    assert (result["bob"]["hp"], result.entries("roll")) == (400, [])


@pytest.mark.parametrize(("skill", "stages"), DEBUFFS.items())
def test_pure_debuffs_always_land(skill, stages):
    result = fight(ada(skill), hit=False, effect=False)
    assert result["dummy"]["stages"] == {**NO_STAGES, **stages}
    assert (result.lost("dummy"), result.entries("roll")) == (0, [])


@pytest.mark.parametrize(("skill", "percent"), HEALS.items())
def test_a_heal_is_a_share_of_the_recipients_max_hp(skill, percent):
    patient = bob(hp=1, tile=6, stats={"max_hp": 333})
    result = fight([ada(f"{skill} bob", hp=1, tile=4), patient], hit=False)
    assert result["bob"]["hp"] == min(333, 1 + 333 * percent // 100)
    assert (result["ada"]["hp"], result.entries("roll")) == (1, [])


@pytest.mark.parametrize("skill", HEALS)
def test_a_heal_stops_at_max_hp(skill):
    assert fight(ada(skill, hp=990))["ada"]["hp"] == 1000


@pytest.mark.parametrize("skill", [*AT_ALLY, *SELF_CURES])
def test_a_heal_or_cure_with_nothing_to_do_is_not_refused(skill):
    result = fight(ada(skill))
    assert (refusals(result), result["ada"]["mana"]) == ([], 200 - MANA[skill])


@pytest.mark.parametrize("skill", sorted(HEALS.keys() - GREAT_CURES))
def test_a_plain_heal_cures_nothing(skill):
    units = after(f"skill {skill} bob", ada(skill), bob(statuses=SOFT + HARD))
    assert statuses(units["bob"]) == {*SOFT, *HARD}


@pytest.mark.parametrize("skill", SELF_CURES)
def test_self_cures(skill):
    cured, reset = SELF_CURES[skill]
    held = [*SOFT, "paralyze", "test:favour"]
    user = ada(skill, stats=QUICK, hp=400, statuses=held, stages=LOWERED)
    with open_battle(user, rolls={"disrupt": False, "duration": 4}) as game:
        do(game, f"skill {skill}")
        unit = game.scene().units["ada"]
    assert statuses(unit) == set(held) - set(cured)
    assert (unit.hp, unit.stages) == (400, {**LOWERED, **dict.fromkeys(reset, 0)})


@pytest.mark.parametrize("skill", [*SELF_CURES, *GREAT_CURES])
def test_cures_leave_raised_stages_alone(skill):
    raised = {"atk": 2, "def": 1, "speed": 1}
    assert fight(ada(skill, stages=raised))["ada"]["stages"] == raised


@pytest.mark.parametrize("skill", GREAT_CURES)
def test_great_cures_remove_all_that_harms_an_ally(skill):
    held = [*SOFT, *HARD, "silence", "shield", "test:favour"]
    patient = bob(hp=100, statuses=held, stages=LOWERED)
    unit = after(f"skill {skill} bob", ada(skill), patient)["bob"]
    assert statuses(unit) == {"shield", "test:favour"}
    assert unit.stages == (NO_STAGES if skill == "resurrection" else LOWERED)
    # The curse goes first, so the healing works.
    assert unit.hp == {"divine_cleanse": 100, "full_heal": 600, "resurrection": 1000}[skill]


@pytest.mark.parametrize("skill", GREAT_CURES)
def test_great_cures_leave_their_users_own_hard_control(skill):
    result = fight(ada(skill, statuses=[*SOFT, "paralyze"]), duration=4)
    assert list(result["ada"]["statuses"]) == ["paralyze"]


def test_resurrection_raises_the_fallen_at_full_hp_with_the_mana_they_had():
    patient = bob(hp=1, mana=7, statuses=["curse"], stages={"def": -1})
    result = fight([ada("wait", "resurrection bob"), patient], rounds=2)
    assert len(result.entries("fell", unit="bob")) == 1
    assert (result["bob"]["hp"], result["bob"]["mana"], result["bob"]["tile"]) == (1000, 7, 1)
    assert (result["bob"]["statuses"], result["bob"]["stages"]) == ({}, NO_STAGES)
