"""The order of a round, extra actions, and how a battle ends."""

import pytest
from kit.arena import NO_STAGES, ada, bob, fight, foe
from kit.battles import amounts, turns


def actors(result):
    return [entry["unit"] for entry in result.entries("action")]


def paced(unit, speed, stage=0):
    return {**unit, "stats": {**unit["stats"], "speed": speed}, "stages": {"speed": stage}}


@pytest.mark.parametrize(
    ("speed", "stage", "first"),
    [
        (11, 0, "ada"),
        (9, 0, "dummy"),
        (10, 0, "ada"),
        (7, 1, "ada"),
        (6, 1, "dummy"),
        (15, -1, "ada"),  # exactly 10
        (14, -1, "dummy"),
    ],
)
def test_order_goes_by_staged_speed_and_ties_go_to_heroes(speed, stage, first):
    assert actors(fight(paced(ada(tile=6), speed, stage), foe(tile=1)))[0] == first


def test_staged_speeds_are_compared_unrounded():
    assert actors(fight(paced(ada(), 10), paced(foe(), 7, 1))) == ["dummy", "ada"]


def test_ties_within_a_side_go_to_the_lower_tile():
    heroes = [paced(ada(id=f"h{tile}", tile=tile), 10) for tile in (5, 1, 3)]
    monsters = [foe(id=f"m{tile}", tile=tile) for tile in (6, 4, 2)]
    assert actors(fight(heroes, monsters)) == ["h1", "h3", "h5", "m2", "m4", "m6"]


@pytest.mark.parametrize(
    ("speed", "stage", "enemy_stage", "count"),
    [
        (19, 0, 0, 1),
        (20, 0, 0, 2),
        (29, 0, 0, 2),
        (30, 0, 0, 3),
        (900, 0, 0, 3),
        (10, 2, 0, 2),
        (10, 4, 0, 3),
        (13, 1, 0, 1),
        (10, 0, -2, 2),
        (13, 0, -1, 1),  # twice 6 2/3 is more than 13
        (20, 0, -1, 3),
        (20, 0, 1, 1),
    ],
)
def test_extra_actions_on_either_side(speed, stage, enemy_stage, count):
    result = fight(paced(ada(), speed, stage), paced(foe(), 10, enemy_stage))
    assert actors(result) == ["ada", "dummy"] + ["ada"] * (count - 1)
    result = fight(paced(ada(), 10, enemy_stage), paced(foe(), speed, stage))
    assert actors(result) == ["dummy", "ada"] + ["dummy"] * (count - 1)


@pytest.mark.parametrize(("hp", "count"), [(1, 1), (0, 3)], ids=["living", "fallen"])
def test_extra_actions_go_by_the_fastest_living_enemy(hp, count):
    result = fight(paced(ada(), 30), [foe(), paced(foe(id="hare", tile=1, hp=hp), 16)])
    assert actors(result).count("ada") == count


def test_all_first_actions_come_before_all_second_ones():
    heroes = [paced(ada(), 30), paced(bob(), 20), paced(bob(id="cy", tile=3), 5)]
    assert actors(fight(heroes)) == ["ada", "bob", "dummy", "cy", "ada", "bob", "ada"]


def test_order_is_fixed_at_the_rounds_start():
    heroes = [paced(ada("wait"), 8), paced(bob("agility"), 9)]
    assert actors(fight(heroes, rounds=2)) == ["dummy", "bob", "ada", "bob", "dummy", "ada"]


def test_action_counts_are_fixed_at_the_rounds_start():
    result = fight(paced(ada("agility"), 14), rounds=2)
    assert actors(result) == ["ada", "dummy", "ada", "dummy", "ada"]
    hare = paced(foe(id="hare", tile=1, hp=1), 15)
    result = fight(paced(ada("attack hare"), 20), [foe(), hare], rounds=2)
    assert actors(result) == ["ada", "dummy", "ada", "dummy", "ada"]


def test_statuses_tick_once_after_all_actions():
    result = fight(paced(ada(statuses=["burn"]), 30))
    kinds = [entry["kind"] for entry in result.log if entry["kind"] in ("action", "damage")]
    assert (kinds, result.lost("ada")) == (["action"] * 4 + ["damage"], 60)


def test_a_status_ticks_in_the_round_that_it_is_inflicted():
    assert fight(ada(), foe("test:give_burn")).lost("ada") == 60


def test_a_decided_battle_has_no_tick_and_no_further_action():
    result = fight([paced(ada("attack", hp=1, statuses=["poison"]), 30), bob()], foe(hp=1))
    assert (result.outcome, result["ada"]["hp"], actors(result)) == ("win", 1, ["ada"])


@pytest.mark.parametrize(
    ("hero_hp", "monster_hp", "outcome"), [(81, 400, "win"), (80, 401, "loss"), (80, 400, "loss")]
)
def test_ticks_can_decide_a_battle(hero_hp, monster_hp, outcome):
    result = fight(ada(hp=hero_hp, statuses=["poison"]), foe(hp=monster_hp, statuses=["poison"]))
    assert result.outcome == outcome
    assert (result["ada"]["hp"], result["dummy"]["hp"]) == (hero_hp - 80, monster_hp - 400)


@pytest.mark.parametrize("cast", [(ada("test:blast"), foe()), (ada(), foe("test:blast"))])
def test_the_heroes_lose_if_one_action_fells_both_sides(cast):
    result = fight(*cast)
    assert (result.outcome, result["ada"]["hp"], result["dummy"]["hp"]) == ("loss", 0, 0)


def test_a_draw_after_100_rounds():
    result = fight(rounds=None)
    assert (result.outcome, result.rounds, len(actors(result))) == ("draw", 100, 200)


@pytest.mark.parametrize("last_action", ["attack", "test:give_burn"])
def test_round_100_can_still_be_won(last_action):
    result = fight(ada(*["wait"] * 99, last_action), foe(hp=1), rounds=None)
    assert (result.outcome, result.rounds) == ("win", 100)


def test_a_fallen_unit_loses_its_statuses_stages_and_actions_but_keeps_its_tile():
    victim = foe("attack", hp=1, statuses=["burn", "paralyze"], stages={"atk": 2, "def": -1})
    result = fight(ada("attack dummy"), [victim, foe(id="other", tile=1)], rounds=2)
    assert (result.outcome, result["dummy"]["hp"], result["dummy"]["tile"]) == ("stopped", 0, 2)
    assert (result["dummy"]["statuses"], result["dummy"]["stages"]) == ({}, NO_STAGES)
    assert (turns(result, "dummy"), amounts(result)) == ([], [1])


def test_a_unit_felled_by_a_hybrid_does_not_get_its_effect():
    monsters = [foe(hp=1), foe(id="twin", tile=1, hp=1), foe(id="other", tile=3)]
    result = fight(ada("meteor dummy", "vicious_mockery twin"), monsters, rounds=2)
    assert (result["dummy"]["statuses"], result["twin"]["stages"]) == ({}, NO_STAGES)


def test_a_hero_raised_in_mid_round_acts_from_the_next():
    result = fight([ada("resurrection bob"), paced(bob(hp=0), 9)], rounds=2)
    assert actors(result) == ["ada", "dummy", "ada", "dummy", "bob"]
