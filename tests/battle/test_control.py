"""Hard control: sleep, freeze, stun and paralysis, and the cure that a hero may take instead."""

import pytest
from kit.arena import ada, bob, fight, foe, open_battle
from kit.battles import SURE, chances, turns
from kit.runs import do

from shardfall.game import Refused

HARD = ["sleep", "freeze", "stun", "paralyze"]
HELD = {**SURE, "disrupt": True, "duration": 3}


@pytest.mark.parametrize("speed", [11, 9], ids=["inflicter first", "inflicter last"])
@pytest.mark.parametrize(
    ("status", "duration"),
    [*(("sleep", n) for n in range(1, 8)), *(("freeze", n) for n in range(1, 4)), ("stun", 1)],
)
def test_it_costs_as_many_turns_as_were_rolled(status, duration, speed):
    result = fight(ada(f"test:give_{status}", stats={"speed": speed}), rounds=9, duration=duration)
    before = ["wait"] * (speed == 9)
    assert turns(result, "dummy") == (before + ["lost"] * duration + ["wait"] * 9)[:9]
    assert result["dummy"]["statuses"] == {}


@pytest.mark.parametrize(
    ("status", "low", "high"), [("sleep", 1, 7), ("freeze", 1, 3), ("confusion", 1, 4)]
)
def test_a_duration_is_rolled_once_when_inflicted(status, low, high):
    result = fight(ada(f"test:give_{status}"), rounds=8)
    rolls = result.entries("roll", purpose="duration")
    assert [(roll["low"], roll["high"]) for roll in rolls] == [(low, high)]


@pytest.mark.parametrize("status", HARD)
def test_a_lost_turn_is_all_the_actions_of_a_round(status):
    bearer = ada(stats={"speed": 30}, statuses=[status])
    result = fight(bearer, rounds=2, duration=1, disrupt=[True, False])
    assert turns(result, "ada") == ["lost", "wait", "wait", "wait"]


def test_stun_takes_the_remaining_actions_of_this_round_if_there_are_any():
    result = fight(ada("reckless_strike"), foe(stats={"speed": 33}), rounds=2)
    assert turns(result, "dummy") == ["wait", "lost", "wait", "wait", "wait"]


def test_stun_takes_the_next_round_if_no_action_remains():
    heroes = [ada("wait", "wait", "reckless_strike", stats={"speed": 30}), bob()]
    assert turns(fight(heroes, rounds=3), "dummy") == ["wait", "lost", "wait"]


def test_two_stuns_before_a_turn_cost_one_turn():
    heroes = [ada("reckless_strike"), bob("reckless_strike")]
    assert turns(fight(heroes, rounds=2), "dummy") == ["lost", "wait"]


def test_an_ordinary_monster_can_be_stunned_every_round():
    assert turns(fight(ada(*["reckless_strike"] * 3), rounds=3), "dummy") == ["lost"] * 3


def test_paralysis_rolls_once_a_round_and_lasts_until_cured():
    bearer = ada(stats={"speed": 20}, statuses=["paralyze"])
    result = fight(bearer, rounds=20, disrupt=[False, True, True, False])
    assert turns(result, "ada") == ["wait", "wait", "lost", "lost"] + ["wait"] * 34
    assert chances(result, "disrupt") == [25] * 20
    assert result["ada"]["statuses"] == {"paralyze": {"level": 1, "turns": None}}


@pytest.mark.parametrize(
    ("action", "lands", "broken"),
    [
        ("attack", True, ["sleep"]),
        ("spark", True, ["sleep"]),
        ("test:bolt_fire", True, ["sleep", "freeze"]),
        ("flame_burst", True, ["sleep", "freeze"]),
        ("test:bolt_fire", False, []),
        ("test:give_burn", True, []),
        ("test:prick", True, []),
        ("analyze", True, []),
    ],
)
@pytest.mark.parametrize("status", HARD)
def test_any_hit_wakes_and_a_fire_hit_thaws(status, action, lands, broken):
    target = foe(statuses=[status])
    result = fight(ada(action), target, hit=lands, duration=3, disrupt=True)
    assert turns(result, "dummy") == ["wait" if status in broken else "lost"]


@pytest.mark.parametrize("status", ["sleep", "freeze"])
def test_a_tick_neither_wakes_nor_thaws(status):
    result = fight(ada(), foe(statuses=[status, "burn"]), rounds=3, duration=3)
    assert (turns(result, "dummy"), result.lost("dummy")) == (["lost"] * 3, 900)


def test_a_hit_that_a_shield_takes_whole_still_wakes():
    sleeper = foe("test:barrier", stats={"speed": 12})
    result = fight(ada("lullaby", "attack"), sleeper, rounds=3, duration=7)
    assert (turns(result, "dummy"), result.lost("dummy")) == (["skill", "lost", "wait"], 0)


@pytest.mark.parametrize("skill", ["test:cosh", "test:cold_fire"])
def test_the_hit_that_inflicts_a_status_does_not_break_it(skill):
    result = fight(ada(skill), rounds=3, duration=2)
    assert (turns(result, "dummy"), result.lost("dummy")) == (["lost", "lost", "wait"], 100)


def test_no_mods_skill_removes_its_users_own_hard_control():
    lua = """skill "shake" { name = "Shake", mana = 0, target = "self",
      use = function(ctx) ctx:cure(ctx.user, { "paralyze", "burn" }) end }"""
    result = fight(ada("test:shake", statuses=["paralyze", "burn"]), lua=lua)
    assert list(result["ada"]["statuses"]) == ["paralyze"]


@pytest.mark.parametrize("status", HARD)
def test_an_ally_cured_before_its_turn_keeps_it(status):
    heroes = [ada("divine_cleanse bob"), bob(statuses=[status])]
    assert turns(fight(heroes, disrupt=True), "bob") == ["wait"]


@pytest.mark.parametrize("status", HARD)
def test_a_hero_may_spend_the_lost_turn_on_a_cure(status):
    bearer = ada(stats={"speed": 30}, statuses=[status])
    with open_battle([bearer, bob()], rolls=HELD, items=["test:salts", "test:tonic"]) as game:
        assert (game.prompt, game.actor) == ("rescue", "ada")
        assert game.legal() == [("item", "test:salts", "ada"), ("wait",)]
        do(game, "item test:salts ada")
        scene = game.scene()
    assert (scene.units["ada"].statuses, scene.inventory) == ([], {"test:tonic": 1})
    assert (scene.actor, scene.queue) == ("bob", ["dummy"])


def test_declining_the_cure_keeps_it_and_loses_the_turn():
    result = fight(ada(statuses=["sleep"]), rounds=3, items=["test:salts"], duration=2)
    assert (turns(result, "ada"), result.items) == (["lost", "lost", "wait"], {"test:salts": 1})


@pytest.mark.parametrize(
    "command", ["attack dummy", "defend", "flee", "item test:tonic ada", "item test:salts bob"]
)
def test_the_question_allows_nothing_else(command):
    heroes = [ada(statuses=["sleep"]), bob(statuses=["sleep"])]
    with open_battle(heroes, rolls=HELD, items=["test:salts", "test:tonic"]) as game:
        with pytest.raises(Refused):
            do(game, command)
        assert (game.prompt, game.actor) == ("rescue", "ada")


@pytest.mark.parametrize(
    ("status", "items", "prompt"),
    [
        ("freeze", [], ("action", "dummy")),
        ("freeze", ["test:tonic"], ("action", "dummy")),
        ("sleep", ["test:ember"], ("action", "dummy")),
        ("freeze", ["test:ember"], ("rescue", "ada")),
    ],
)
def test_the_question_appears_only_when_the_party_holds_the_cure(status, items, prompt):
    with open_battle(ada(statuses=[status]), rolls=HELD, items=items) as game:
        assert (game.prompt, game.actor) == prompt


def test_a_paralysed_hero_who_keeps_the_turn_is_not_asked_and_may_use_the_item():
    with open_battle(ada(statuses=["paralyze"]), items=["test:salts"]) as game:
        assert (game.prompt, game.actor) == ("action", "ada")
        do(game, "item test:salts ada")
        assert game.scene().units["ada"].statuses == []


def test_monsters_are_not_offered_the_partys_cures():
    sleeper = foe(stats={"speed": 12}, statuses=["sleep"])
    with open_battle(ada(), sleeper, rolls=HELD, items=["test:salts"]) as game:
        assert (game.prompt, game.actor) == ("action", "ada")


@pytest.mark.parametrize(
    ("speed", "expected"),
    [(11, ["skill", "lost", "wait"]), (20, ["skill", "lost", "wait", "wait", "wait", "wait"])],
)
def test_a_stun_taken_in_the_bearers_own_action_still_costs_a_turn(speed, expected):
    lua = """skill "headbutt" { name = "Headbutt", mana = 0, target = "self",
      use = function(ctx) ctx:inflict(ctx.user, "stun") end }"""
    result = fight(ada("test:headbutt", stats={"speed": speed}), rounds=3, lua=lua)
    assert turns(result, "ada") == expected
