"""How monsters pick their actions, and what bosses resist."""

import pytest
from kit.arena import ada, beast, fight, foe, open_battle
from kit.battles import amounts, turns


def heroes_on(*tiles, fallen=()):
    return [ada(id=f"h{t}", tile=t, hp=0 if t in fallen else 1000) for t in (*tiles, *fallen)]


def blockers(tiles, **keys):
    return [foe(id=f"m{tile}", tile=tile, **keys) for tile in tiles]


def deed(result):
    """The one action of `dummy`: "attack h2", "move 1" or "defend"."""
    (action,) = result.entries("action", unit="dummy")
    detail = result["dummy"]["tile"] if action["action"] == "move" else action["target"]
    return f"{action['action']} {detail or ''}".strip()


def d6_rolls(result):
    return [(roll["low"], roll["high"]) for roll in result.entries("roll", purpose="tile")]


@pytest.mark.parametrize(
    ("monster", "tile", "heroes", "expected"),
    [
        ("brawler", 2, (1, 2, 3), "attack h2"),
        ("brawler", 1, (4, 1, 2), "attack h1"),
        ("brawler", 3, (2, 6), "attack h6"),
        ("archer", 5, (5, 2, 1), "attack h2"),
        ("archer", 4, (3, 4), "attack h4"),
        ("brawler", 2, (4,), "attack h4"),
        ("archer", 4, (6,), "attack h6"),
        ("brawler", 1, (3,), "move 2"),
        ("brawler", 5, (2,), "move 2"),
    ],
)
def test_the_same_column_or_the_only_enemy_needs_no_roll(monster, tile, heroes, expected):
    result = fight(heroes_on(*heroes), beast(monster, tile=tile))
    assert (deed(result), d6_rolls(result)) == (expected, [])


@pytest.mark.parametrize(("face", "target"), [(1, 3), (2, 3), (3, 3), (4, 4), (5, 3), (6, 6)])
def test_a_d6_names_a_tile_and_an_empty_one_gives_the_first_occupied(face, target):
    result = fight(heroes_on(6, 4, 3), beast("archer", tile=2), tile=face)
    assert (deed(result), d6_rolls(result)) == (f"attack h{target}", [(1, 6)])


@pytest.mark.parametrize(
    ("living", "fallen", "face", "expected", "rolls"),
    [
        ((5, 1), (2,), 1, "attack h5", 0),
        ((3,), (1, 2), 1, "attack h3", 0),
        ((3, 4), (1, 2), 1, "attack h3", 1),
        ((3, 4), (1, 2), 4, "attack h4", 1),
    ],
)
def test_a_fallen_heros_tile_counts_as_empty(living, fallen, face, expected, rolls):
    result = fight(heroes_on(*living, fallen=fallen), beast("brawler"), tile=face)
    assert (deed(result), len(d6_rolls(result))) == (expected, rolls)


@pytest.mark.parametrize(
    ("tile", "heroes", "face", "expected"),
    [
        (1, (2, 3), 2, "attack h2"),
        (1, (2, 3), 3, "move 2"),  # it keeps to its mark, though another is in reach
        (2, (1, 4), 4, "defend"),  # no tile reaches a covered hero
        (6, (1, 3), 3, "move 3"),  # the same column, but out of reach from the back row
        (4, (1, 3), 3, "move 1"),
    ],
)
def test_a_rolled_target_may_be_out_of_reach(tile, heroes, face, expected):
    result = fight(heroes_on(*heroes), beast("brawler", tile=tile), tile=face)
    assert (deed(result), d6_rolls(result)) == (expected, [(1, 6)])


@pytest.mark.parametrize(
    ("tile", "taken", "target", "path"),
    [
        (6, (), 1, [3, 2]),  # as short as 5, 2
        (4, (), 3, [1, 2]),
        (6, (3,), 1, [5, 2]),
        (5, (2,), 2, [4, 1]),  # as short as 6, 3
        (5, (2,), 3, [6, 3]),
        (5, (2, 4), 2, [6, 3]),
        (1, (2,), 3, [4, 5, 6, 3]),
        (3, (2,), 4, [6, 5, 4, 1]),
    ],
)
def test_it_walks_a_shortest_free_path_and_then_attacks(tile, taken, target, path):
    monsters = [beast("brawler", tile=tile), *blockers(taken)]
    result = fight(heroes_on(target), monsters, rounds=len(path) + 1)
    assert [move["to"] for move in result.entries("move")] == path
    assert turns(result, "dummy") == ["move"] * len(path) + ["attack"]


@pytest.mark.parametrize(
    ("tile", "taken", "target"), [(5, (1, 2, 3), 2), (1, (2, 4), 3), (1, (2, 5), 3), (4, (2, 3), 3)]
)
def test_without_a_path_it_guards(tile, taken, target):
    result = fight(heroes_on(target), [beast("brawler", tile=tile), *blockers(taken)])
    assert deed(result) == "defend"


def test_it_walks_over_a_fallen_ally():
    assert deed(fight(ada(), [beast("brawler", tile=5), *blockers([2], hp=0)])) == "move 2"


@pytest.mark.parametrize(
    ("tile", "hurt", "taken", "expected"),
    [
        (1, True, (), "move 4"),
        (2, True, (), "move 5"),
        (3, True, (), "move 6"),
        (2, True, (5,), "move 3"),
        (2, True, (5, 3), "move 1"),
        (2, True, (5, 3, 1), "attack ada"),
        (2, False, (), "move 3"),
        (2, False, (3,), "move 1"),
        (2, False, (1, 3), "attack ada"),
        (3, False, (), "move 2"),  # right of 3 is not 4
        (4, True, (), "move 5"),
        (6, True, (), "move 5"),
        (4, False, (5, 1), "defend"),  # left of 4 is not 3
        (5, True, (4, 6, 2), "defend"),
    ],
)
def test_movement(tile, hurt, taken, expected):
    dancer = beast("dancer", tile=tile, hp=4999 if hurt else 5000)
    assert deed(fight(ada(), [dancer, *blockers(taken)])) == expected


@pytest.mark.parametrize(
    ("monster", "tile", "keys", "expected"),
    [
        ("spitter", 2, {}, "skill ada"),
        ("spitter", 6, {}, "skill ada"),
        ("spitter", 2, {"mana": 4}, "attack ada"),
        ("spitter", 2, {"statuses": ["silence"]}, "attack ada"),
        ("brawler", 2, {"statuses": ["disarm"]}, "defend"),
        ("brawler", 5, {"statuses": ["root"]}, "defend"),
        ("dancer", 2, {"statuses": ["root"]}, "attack ada"),
    ],
)
def test_monsters_obey_costs_and_bans(monster, tile, keys, expected):
    assert deed(fight(ada(), beast(monster, tile=tile, **keys))) == expected


def test_a_special_is_a_skill_like_any_other():
    result = fight(ada(), beast("spitter", mana=12), rounds=3)
    assert (amounts(result), result["dummy"]["mana"]) == ([20, 20, 10], 2)


def test_the_table_picks_once_a_round():
    result = fight(ada(), beast("moody", stats={"speed": 22}), rounds=3, tactic=[1, 2, 3])
    assert turns(result, "dummy") == ["attack", "attack", "skill", "skill", "move", "move"]
    assert len(result.entries("roll", purpose="tactic")) == 3


def test_the_training_dummy_always_attacks():
    result = fight(ada(), foe(bot="monster", hp=1), rounds=20)
    assert [hit["type"] for hit in result.entries("hit")] == ["physical"] * 20


@pytest.mark.parametrize(
    ("monster", "max_hp", "ticks"),
    [
        ("brawler", 5000, [300, 400, 250, 500]),
        ("captain", 5000, [150, 200, 125, 250]),
        ("tyrant", 5000, [75, 100, 62, 125]),
        ("tyrant", 199, [2, 3, 2, 4]),
        ("tyrant", 20, [1, 1, 1, 1]),
    ],
)
def test_bosses_take_a_share_of_each_tick(monster, max_hp, ticks):
    statuses = ["burn", "poison", "bleed", "curse"]
    target = beast(monster, bot="wait", stats={"max_hp": max_hp}, statuses=statuses)
    assert amounts(fight(ada(), target)) == ticks


def test_a_boss_without_numbers_of_its_own_takes_about_a_quarter():
    assert 100 <= fight(ada(), beast("plain_boss", statuses=["curse"])).lost("dummy") <= 166


def test_a_boss_takes_hits_in_full():
    assert amounts(fight(ada("slash", "test:prick"), beast("tyrant", bot="wait"), 2)) == [150, 7]


@pytest.mark.parametrize("monster", ["captain", "tyrant", "plain_boss"])
@pytest.mark.parametrize(
    "statuses", [["sleep"] * 4, ["paralyze"] * 4, ["stun"] * 4, ["stun", "sleep", "freeze", "stun"]]
)
def test_hard_control_never_takes_two_turns_in_a_row_from_a_boss(monster, statuses):
    jailer = ada(*(f"test:give_{status}" for status in statuses))
    result = fight(jailer, beast(monster), rounds=4, duration=7, disrupt=True)
    assert turns(result, "dummy") == ["lost", "attack", "lost", "attack"]


def test_a_boss_that_shrugs_off_control_has_all_its_actions():
    boss = beast("tyrant", stats={"speed": 22}, statuses=["sleep"])
    result = fight(ada(), boss, rounds=3, duration=7)
    assert turns(result, "dummy") == ["lost", "attack", "attack", "lost"]


@pytest.mark.parametrize(
    ("monster", "shown"),
    [("brawler", (100, False)), ("captain", (50, True)), ("tyrant", (25, True))],
)
def test_the_scene_shows_resistances(monster, shown):
    with open_battle(ada(), beast(monster)) as game:
        unit = game.scene().units["dummy"]
    assert (unit.tick_share, unit.resists_control) == shown


def test_a_table_of_nothing_but_a_missing_special_gives_an_attack():
    assert deed(fight(heroes_on(2), beast("spitter", skills=[]))) == "attack h2"


def test_a_monster_without_a_special_rolls_among_the_rest():
    result = fight(heroes_on(2), beast("moody", skills=[]), tactic=2)
    assert deed(result) == "move 3"


def test_a_hero_class_under_the_monsters_rules_attacks():
    rival = ada(id="dummy", bot="monster", skills=["slash"])
    assert deed(fight(heroes_on(2), rival)) == "attack h2"


def test_the_table_is_one_roll_over_the_sum_of_its_weights():
    with open_battle(ada(), beast("moody"), rolls={}) as game:
        log = game.apply(("wait",)) + game.apply(("auto",))
    (roll,) = (entry for entry in log if entry.get("purpose") == "tactic")
    assert (roll["low"], roll["high"]) == (1, 5 + 3 + 2)
