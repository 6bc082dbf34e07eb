"""Crystals. Here abilities unlock at 0, 2 and 5 uses, of which a battle counts 3.

Red resonates for 10% ATK, and green for 20% HP and 10% mana.
"""

import pytest
from kit.logs import entries
from kit.road import HERO, set_out
from kit.runs import do, leader, meet, recruit, refused


def find(game, job):
    """A new crystal in the bag."""
    do(game, f"grant crystal test:{job}")
    return list(game.scene().crystals)[-1]


def attach(game, *jobs):
    crystals = [find(game, job) for job in jobs]
    do(game, *(f"attach {HERO} {crystal}" for crystal in crystals))
    return crystals


def first_crystal(game):
    return next(iter(game.scene().crystals.values()))


def abilities(unit):
    return [skill.removeprefix("test:") for skill in unit.skills if skill not in unit.hero.loadout]


def practise(game, *skills, outcome="win"):
    meet(game, "fight", *(f"skill test:{skill}" for skill in skills), f"grant outcome {outcome}")


def test_use_unlocks_the_second_ability_and_then_the_third():
    game = set_out()
    meet(game, "fight", "skill test:red1")
    assert refused(game, "skill test:red2")
    do(game, "skill test:red1", "skill test:red2", "grant outcome win")
    assert abilities(leader(game)) == ["red1", "red2"]
    practise(game, "red2")
    assert abilities(leader(game)) == ["red1", "red2"]
    practise(game, "red1")
    assert abilities(leader(game)) == ["red1", "red2", "red3"]


@pytest.mark.parametrize("outcome", ["win", "fled", "draw"])
def test_progress_is_capped_for_each_battle(outcome):
    game = set_out()
    practise(game, *["red1"] * 8, outcome=outcome)
    assert first_crystal(game).progress == 3
    practise(game, "red1")
    assert first_crystal(game).progress == 4


def test_only_a_crystals_own_abilities_count():
    game = set_out()
    attach(game, "green")
    find(game, "green")
    practise(game, "starter", "green1")
    assert [crystal.progress for crystal in game.scene().crystals.values()] == [0, 1, 0]


def test_two_crystals_of_a_job_offer_an_ability_once_and_share_no_use():
    game = set_out()
    attach(game, "red")
    meet(game, "fight", "skill test:red1")
    assert game.candidates().count(("skill", "test:red1")) == 1
    assert [crystal.progress for crystal in game.scene().crystals.values()] == [1, 0]


def test_progress_moves_with_the_crystal():
    game = set_out()
    practise(game, "red1", "red1")
    friend = recruit(game, "second")
    do(game, f"attach {friend} {first_crystal(game).id}")
    assert [abilities(hero) for hero in game.scene().heroes] == [[], ["red1", "red2"]]
    attach(game, "red")
    assert abilities(leader(game)) == ["red1"]


def test_a_hero_holds_three_and_a_fourth_takes_the_place_of_one():
    game = set_out()
    old, _ = attach(game, "green", "green")
    new = find(game, "red")
    assert refused(game, f"attach {HERO} {new}")
    do(game, f"attach {HERO} {new} {old}")
    assert [crystal.bearer for crystal in game.scene().crystals.values()] == [HERO, "", HERO, HERO]


def test_crystals_stay_put_in_battle():
    game = set_out()
    spare = find(game, "green")
    meet(game, "fight")
    assert refused(game, f"attach {HERO} {spare}")
    assert refused(game, f"detach {HERO} {first_crystal(game).id}")


# The hero has a red one already. Of three crystals, each is in two pairs.
@pytest.mark.parametrize(
    ("more", "atk", "hp", "mana"),
    [
        ([], 100, 100, 100),
        (["red"], 120, 100, 100),
        (["green"], 110, 120, 110),
        (["red", "red"], 160, 100, 100),
        (["red", "green"], 140, 140, 120),
        (["green", "green"], 120, 180, 140),
    ],
)
def test_each_pair_resonates(more, atk, hp, mana):
    game = set_out()
    find(game, "green")  # in the bag, where it does nothing
    attach(game, *more)
    stats = {"atk": atk, "max_hp": hp, "max_mana": mana, "def": 100, "speed": 10}
    assert leader(game).stats == stats


def test_every_pair_of_the_base_jobs_resonates():
    game = set_out()
    do(game, f"detach {HERO} {first_crystal(game).id}")
    bare = leader(game).stats
    jobs = [job for job in game.content.definitions.jobs if ":" not in job]
    do(game, *(f"grant crystal {job}" for job in jobs * 2))
    crystals = list(game.scene().crystals)[1:]
    for one in crystals[:7]:
        for other in crystals[7:]:
            do(game, f"attach {HERO} {one}", f"attach {HERO} {other}")
            stats = leader(game).stats
            assert stats != bare and all(stats[name] >= bare[name] for name in bare), (one, other)
            do(game, f"detach {HERO} {one}", f"detach {HERO} {other}")


def test_a_swap_is_previewed_and_the_preview_changes_nothing():
    game = set_out()
    _, old = attach(game, "red", "red")
    command = ("attach", HERO, find(game, "green"), old)
    before = game.peek()
    (effect,) = entries(game.preview(command).effects, "stats")
    assert effect["changes"] == {"atk": [160, 140], "max_hp": [100, 140], "max_mana": [100, 120]}
    assert game.peek() == before


def test_removal_clamps_and_no_swap_heals():
    game = set_out()
    (green,) = attach(game, "green")
    assert (leader(game).hp, leader(game).mana) == (100, 100)
    do(game, "rest")
    assert (leader(game).hp, leader(game).mana) == (120, 110)
    do(game, f"detach {HERO} {green}", f"attach {HERO} {green}")
    assert (leader(game).hp, leader(game).mana) == (100, 100)
    do(game, "grant hp 30", f"detach {HERO} {green}", f"attach {HERO} {green}")
    assert leader(game).hp == 30


def test_whoever_gives_a_crystal_up_is_clamped_too():
    game = set_out()
    (green,) = attach(game, "green")
    do(game, "rest", f"attach {recruit(game, 'second')} {green}")
    assert (leader(game).hp, leader(game).stats["max_hp"]) == (100, 100)


def test_a_crystal_does_not_raise_the_fallen():
    game = set_out()
    friend = recruit(game, "second")
    do(game, f"grant hp 0 {friend}")
    do(game, f"attach {friend} {find(game, 'green')}", f"attach {friend} {find(game, 'green')}")
    assert game.scene().units[friend].hp == 0


def test_a_use_goes_to_another_crystal_once_the_first_can_take_no_more():
    game = set_out()
    attach(game, "red")
    seen = []
    for _ in range(2):
        meet(game, "fight", *["skill test:red1"] * 4, "grant outcome win")
        seen.append([crystal.progress for crystal in game.scene().crystals.values()])
    assert seen == [[3, 1], [5, 3]]


def test_abilities_beyond_the_tuned_steps_unlock_with_the_last():
    game = set_out('patch("job", "red", { abilities = { "red1", "red2", "red3", "green1" } })')
    assert first_crystal(game).needs == [0, 2, 5, 5]
