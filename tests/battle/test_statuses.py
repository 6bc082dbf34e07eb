"""Ticks, curse, confusion, bans and shields."""

import pytest
from kit.arena import ada, bob, fight, foe, open_battle
from kit.battles import amounts, chances, refusals, turns
from kit.class_skills import GREAT_CURES, HEALS

TICKS = {"burn": 6, "poison": 8, "bleed": 5, "curse": 10}


@pytest.mark.parametrize("max_hp", [2, 19, 35, 50, 70, 333, 1000, 999_999_999])
@pytest.mark.parametrize(("status", "percent"), TICKS.items())
def test_a_tick_is_a_share_of_max_hp_and_at_least_one(status, percent, max_hp):
    result = fight(ada(stats={"max_hp": max_hp}, statuses=[status]))
    assert amounts(result, cause="tick") == [max(1, max_hp * percent // 100)]


def test_different_statuses_stack_and_last_until_cured():
    result = fight(ada(statuses=list(TICKS)), rounds=3)
    assert result.lost("ada") == 3 * 290
    assert result["ada"]["statuses"] == {status: {"level": 1, "turns": None} for status in TICKS}


def test_ticks_ignore_def_stages_guard_and_shields():
    keys = {"stats": {"def": 900}, "stages": {"def": 6}, "statuses": list(TICKS)}
    result = fight(ada("test:barrier", "defend", **keys), rounds=2)
    assert (result.lost("ada"), result["ada"]["statuses"]["shield"]["level"]) == (580, 130)


def test_a_tick_that_kills_is_the_last():
    result = fight([ada(hp=10, statuses=list(TICKS)), bob()])
    assert (amounts(result), len(result.entries("fell"))) == ([10], 1)


@pytest.mark.parametrize("doses", [1, 2, 5, 6])
@pytest.mark.parametrize(("status", "percent"), TICKS.items())
def test_further_doses_raise_poison_and_bleed_but_never_the_tick(status, percent, doses):
    result = fight(ada(), foe(*[f"test:give_{status}"] * doses), rounds=doses)
    level = min(doses, 5) if status in ("poison", "bleed") else 1
    assert result["ada"]["statuses"][status]["level"] == level
    assert amounts(result) == [10 * percent] * doses


def test_a_cure_removes_every_level():
    assert fight(ada("nimble_recovery", statuses=["poison", "bleed"] * 3))["ada"]["statuses"] == {}


@pytest.mark.parametrize("status", ["confusion", "sleep", "freeze", "silence", "root", "disarm"])
def test_inflicting_again_does_not_reset_the_duration(status):
    result = fight(ada(*[f"test:give_{status}"] * 2), rounds=2, duration=3)
    assert result["dummy"]["statuses"] == {status: {"level": 1, "turns": 1}}


def test_durations_count_turns_and_not_actions():
    result = fight(ada(stats={"speed": 30}, statuses=["confusion"]), duration=4)
    assert (len(turns(result, "ada")), result["ada"]["statuses"]["confusion"]["turns"]) == (3, 3)


def test_durations_count_down_on_lost_turns():
    result = fight(ada(statuses=["sleep", "confusion"]), rounds=2, duration=4)
    assert turns(result, "ada") == ["lost", "lost"]
    assert [status["turns"] for status in result["ada"]["statuses"].values()] == [2, 2]


@pytest.mark.parametrize(
    "action",
    [
        *sorted(HEALS.keys() - GREAT_CURES),
        *("divine_shield", "smite_evil", "bloodthirst", "item test:tonic"),
    ],
)
def test_the_cursed_regain_no_hp(action):
    result = fight(ada(action, hp=400, statuses=["curse"]), items=["test:tonic"])
    assert (refusals(result), result["ada"]["hp"]) == ([], 300)


def test_a_curse_is_on_its_bearer_alone():
    healers = [ada("heal bob", hp=400, statuses=["curse"]), bob("heal ada", hp=400)]
    result = fight(healers)
    assert (result["ada"]["hp"], result["bob"]["hp"]) == (300, 800)


def test_full_heal_lifts_its_users_curse_before_it_heals():
    assert fight(ada("full_heal", hp=400, statuses=["curse"]))["ada"]["hp"] == 900


@pytest.mark.parametrize("action", ["attack", "meteor", "sharpen", "heal"])
def test_confusion_replaces_an_attack_or_a_skill(action):
    user = ada(action, statuses=["confusion"])
    result = fight(user, disrupt=True, hit=False, crit=True, duration=2)
    assert (result.lost("ada"), result.lost("dummy"), result["ada"]["mana"]) == (100, 0, 200)
    assert [roll["purpose"] for roll in result.entries("roll")] == ["duration", "disrupt"]
    assert (chances(result, "disrupt"), result.entries("stage")) == ([25], [])


@pytest.mark.parametrize(
    ("keys", "damage"),
    [
        ({"type": "arcane"}, 100),
        ({"type": "earth", "weapon": "test:lance"}, 100),
        ({"stats": {"def": 100}}, 50),
        ({"stages": {"atk": 2}}, 200),
        ({"stats": {"def": 100}, "stages": {"atk": 1, "def": 2, "speed": 1}}, 37),
    ],
)
def test_the_self_hit_is_typeless_and_uses_the_bearers_own_numbers(keys, damage):
    assert fight(ada("attack", statuses=["confusion"], **keys), disrupt=True).lost("ada") == damage


def test_the_self_hit_can_kill():
    assert fight(ada("attack", hp=100, statuses=["confusion"]), disrupt=True).outcome == "loss"


@pytest.mark.parametrize("action", ["defend", "move 1", "item test:tonic", "wait", "flee"])
def test_confusion_spares_other_actions(action):
    user = ada(action, statuses=["confusion"])
    result = fight(user, items=["test:tonic"], disrupt=True, flee=False)
    assert (turns(result, "ada"), chances(result, "disrupt")) == ([action.split()[0]], [])


def test_confusion_rolls_before_each_action():
    user = ada(*["attack"] * 3, stats={"speed": 30}, statuses=["confusion"])
    result = fight(user, disrupt=[False, True, False], duration=1)
    assert [hit["target"] for hit in result.entries("hit")] == ["dummy", "ada", "dummy"]


@pytest.mark.parametrize("speed", [11, 9], ids=["bearer first", "bearer last"])
@pytest.mark.parametrize("duration", [1, 2, 3, 4])
def test_confusion_lasts_its_number_of_the_bearers_turns(duration, speed):
    bearer = ada(*["attack"] * 6, stats={"speed": speed})
    result = fight(bearer, foe("test:give_confusion"), 6, duration=duration, disrupt=True)
    assert (result.lost("ada"), result["ada"]["statuses"]) == (100 * duration, {})


@pytest.mark.parametrize(
    ("status", "banned"),
    [("silence", {"skill"}), ("root", {"move", "flee"}), ("disarm", {"attack"})],
)
def test_bans(status, banned):
    user = ada(skills=["slash", "spark", "divine_cleanse"], statuses=[status])
    with open_battle(user, items=["test:tonic"]) as game:
        kinds = {command[0] for command in game.legal()}
    assert kinds == {"attack", "skill", "item", "defend", "move", "flee", "wait"} - banned


@pytest.mark.parametrize(
    ("status", "action"), [("silence", "spark"), ("root", "move 1"), ("disarm", "attack")]
)
def test_a_ban_lasts_as_long_as_its_inflicter_says(status, action):
    bearer = ada("wait", *[action, "defend"] * 3, action)
    result = fight(bearer, foe(f"test:give_{status}"), rounds=5)
    assert turns(result, "ada")[:4] == ["wait", "defend", "defend", "defend"]
    assert (len(refusals(result)), result["ada"]["statuses"]) == (3, {})
    assert turns(result, "ada")[4] == ("skill" if action == "spark" else action.split()[0])


@pytest.mark.parametrize(("hits", "taken", "left"), [(1, [0], 30), (3, [0, 70, 100], None)])
def test_a_shield_absorbs_hits_until_it_is_used_up(hits, taken, left):
    result = fight(ada("test:barrier"), foe(*["attack"] * hits, stats={"atk": 100}), rounds=9)
    assert amounts(result) == taken
    assert result["ada"]["statuses"].get("shield", {}).get("level") == left


def test_a_shield_takes_what_is_left_after_the_guard():
    attacker = foe("wait", "attack", stats={"atk": 300})
    assert amounts(fight(ada("test:barrier", "defend"), attacker, rounds=2)) == [20]


def test_the_least_hit_is_one_before_shields():
    result = fight(ada("test:barrier", stats={"def": 9000}), foe("attack"))
    assert (result.lost("ada"), result["ada"]["statuses"]["shield"]["level"]) == (0, 129)


def test_shield_points_add_up_and_let_plain_damage_through():
    result = fight(ada("test:barrier", "test:barrier"), foe("test:prick"), rounds=2)
    assert (result.lost("ada"), result["ada"]["statuses"]["shield"]["level"]) == (7, 260)
