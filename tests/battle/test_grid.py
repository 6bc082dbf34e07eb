"""Reach, cover, and the actions other than skills."""

from itertools import product

import pytest
from kit.arena import ada, bob, fight, foe, open_battle
from kit.battles import amounts, chances, refusals, turns
from kit.runs import do

TILES = range(1, 7)
MELEE_REACH = {1: {1, 2, 4, 5}, 2: {1, 2, 3, 4, 5, 6}, 3: {2, 3, 5, 6}}
STEPS = {1: {2, 4}, 2: {1, 3, 5}, 3: {2, 6}, 4: {1, 5}, 5: {2, 4, 6}, 6: {3, 5}}


def can_hit(attacker, defenders):
    return fight(attacker, defenders).lost("dummy") > 0


@pytest.mark.parametrize(("start", "end"), list(product(TILES, TILES)))
def test_reach_from_every_tile_to_every_tile(start, end):
    melee, target = end in MELEE_REACH.get(start, ()), foe(tile=end)
    assert can_hit(ada("attack", tile=start), target) == melee
    assert can_hit(ada("attack", tile=start, weapon="test:lance"), target) == melee
    assert can_hit(ada("slash", tile=start), target) == melee
    assert can_hit(ada("attack", tile=start, weapon="test:sling"), target)
    assert can_hit(ada("spark", tile=start), target)
    assert (fight(ada(tile=end), foe("attack", tile=start)).lost("ada") > 0) == melee


@pytest.mark.parametrize(("front", "back"), list(product((1, 2, 3), (4, 5, 6))))
def test_only_the_ally_straight_in_front_gives_cover(front, back):
    pair = [foe(tile=back), foe(id="cover", tile=front)]
    assert can_hit(ada("attack dummy"), pair) == (back != front + 3)
    assert can_hit(ada("attack dummy", weapon="test:sling"), pair)
    assert can_hit(ada("spark dummy"), pair)


def test_cover_ends_when_the_ally_falls():
    attacker = ada("attack dummy", "attack cover", "attack dummy")
    result = fight(attacker, [foe(tile=5), foe(id="cover", hp=1)], rounds=2)
    assert ["covered" in reason for reason in refusals(result)] == [True]
    assert (result.lost("dummy"), result["cover"]["tile"]) == (100, 2)


@pytest.mark.parametrize(("start", "end"), list(product(TILES, TILES)))
def test_a_move_is_one_orthogonal_step(start, end):
    result, allowed = fight(ada(f"move {end}", tile=start)), end in STEPS[start]
    assert result["ada"]["tile"] == (end if allowed else start)
    assert turns(result, "ada") == ["move" if allowed else "wait"]


@pytest.mark.parametrize(("hp", "expected"), [(1000, (2, 1, 1)), (0, (1, 2, 0))])
def test_an_ally_keeps_its_tile_unless_it_has_fallen(hp, expected):
    result = fight([ada("move 1"), bob(hp=hp)])
    assert (result["ada"]["tile"], result["bob"]["tile"], len(refusals(result))) == expected


def test_six_units_a_side():
    heroes = [ada(f"spark m{7 - tile}", id=f"h{tile}", tile=tile) for tile in TILES]
    monsters = [foe(f"spark h{7 - tile}", id=f"m{tile}", tile=tile) for tile in TILES]
    result = fight(heroes, monsters)
    assert [result.lost(f"m{tile}") for tile in TILES] == [280] * 6
    assert [result.lost(f"h{tile}") for tile in TILES] == [14] * 6


def test_a_full_side_has_no_room_to_move_or_summon():
    others = [bob(id=f"h{tile}", tile=tile) for tile in (1, 3, 4, 5, 6)]
    result = fight([ada("move 1", "move 3", "move 5", "test:call"), *others])
    assert (len(refusals(result)), len(result.units)) == (3, 7)


def test_every_hero_has_the_basic_actions():
    with open_battle(ada(), items=["test:tonic"]) as game:
        kinds = {command[0] for command in game.legal()}
    assert kinds == {"attack", "defend", "item", "move", "flee", "wait"}


def test_an_item_takes_the_action_and_is_used_up():
    user = ada(*["item test:tonic bob"] * 2)
    result = fight([user, bob(hp=1, tile=6)], rounds=2, items=["test:tonic"])
    assert (result["bob"]["hp"], result.items) == (101, {})
    assert (turns(result, "ada"), len(refusals(result))) == (["item", "wait"], 1)


@pytest.mark.parametrize(
    ("speed", "taken"),
    [(11, [5, 10, 10]), (9, [10, 5, 10])],
    ids=["defender first", "defender last"],
)
def test_defend_lasts_until_the_defenders_next_turn(speed, taken):
    result = fight(ada("defend", stats={"speed": speed}), foe(*["attack"] * 3), rounds=3)
    assert amounts(result) == taken


def test_defend_halves_every_hit_of_any_kind():
    attacker = foe("wait", "attack", "cleave", "spark", stats={"atk": 100, "speed": 30})
    defender = ada("defend", stats={"speed": 10})
    assert amounts(fight(defender, attacker, 2, crit=[False, True, False])) == [50, 220, 70]


def test_a_second_action_in_the_same_turn_keeps_the_guard_up():
    with open_battle(ada(stats={"speed": 30})) as game:
        do(game, "defend", "wait", "attack dummy")
        assert (game.actor, game.scene().units["ada"].guarding) == ("ada", True)


def test_a_lost_turn_ends_the_guard():
    result = fight(ada("defend"), foe("test:give_stun", "attack"), rounds=2)
    assert (turns(result, "ada"), amounts(result)) == (["defend", "lost"], [10])


def test_defend_does_not_halve_ticks_or_plain_damage():
    assert amounts(fight(ada("defend", statuses=["burn"]), foe("test:prick"))) == [7, 60]


def test_fleeing_ends_the_battle_at_once():
    result = fight(ada("flee", statuses=["burn"]), foe("attack"), rounds=3, flee=True)
    assert (result.outcome, result.rounds, result.lost("ada")) == ("fled", 1, 0)


def test_a_failed_flight_spends_the_action():
    result = fight(ada("flee", "attack"), foe("attack"), flee=False)
    assert (result.outcome, turns(result, "ada"), result.lost("ada")) == ("stopped", ["flee"], 10)


def test_the_chance_to_flee_goes_by_staged_speed():
    def chance(speed, stage=0):
        runner = ada("flee", stats={"speed": speed}, stages={"speed": stage})
        return chances(fight(runner, flee=False), "flee")[0]

    assert 0 < chance(1) <= chance(6) < chance(10) < chance(15) <= chance(1000) <= 100
    assert chance(10, stage=1) == chance(15)


def test_nobody_flees_from_a_boss():
    result = fight(ada("flee"), [foe(), foe(id="boss", monster="test:tyrant", tile=5)], flee=True)
    assert (result.outcome, len(refusals(result)), result.entries("roll")) == ("stopped", 1, [])
