"""The seven main quests, and the rule of each one's boss."""

import json
from random import Random

import pytest
from kit.battles import SURE, dummy, fight, hero
from kit.logs import entries
from kit.mods import content
from kit.runs import do, new_run

from ecs.snapshot import unpack_entity

BOSSES = {
    "warrior": "dead_marshal",
    "paladin": "gilded_prelate",
    "technomancer": "mark_one",
    "scholar": "the_redactor",
    "rogue": "the_usurer",
    "cleric": "grey_abbess",
    "bard": "the_maestro",
}
each_hero = pytest.mark.parametrize("hero_class", BOSSES)


def steps(game):
    return game.content.definitions.quests[game.scene().run.quest].steps


def story(game):
    memory = unpack_entity(game.snapshot()["@party"])["Party"]["memory"]
    return json.loads(memory["base"])["quest"]


def run_with(hero_class, **rolled):
    """The first run whose story has these rolls."""
    for seed in range(100):
        game = new_run(seed=str(seed), hero=hero_class)
        if rolled.items() <= story(game).items():
            return game
        game.close()
    raise AssertionError(f"no seed rolls {rolled}")


def play_step(game, number, *answers, outcome="win", random=None):
    """Gives the answers and then the first, or random ones. No `outcome` stops at the battle."""
    log, answers = do(game, f"grant event {steps(game)[number - 1].event}"), list(answers)
    while game.prompt in ("choice", "shop", "action", "rescue"):
        if game.prompt == "shop":
            log += do(game, "leave")
        elif game.prompt == "choice" and answers:
            log += do(game, f"choose {answers.pop(0)}")
        elif game.prompt == "choice":
            log += game.apply(random.choice(game.legal()) if random else game.legal()[0])
        elif outcome:
            log += do(game, f"grant outcome {outcome}")
        else:
            break
    return log


def reach_boss(game, *answers):
    """The units of the last battle by monster id, before level-1 monsters can do any harm."""
    do(game, "grant level 40")
    play_step(game, 5, *answers, outcome=None)
    found = {}
    for unit in game.scene().units.values():
        found.setdefault(unit.monster, []).append(unit)
    return found


def kinds(log):
    return [entry["kind"] for entry in log]


@each_hero
@pytest.mark.parametrize("seed", range(3))
def test_any_answers_lead_through_five_steps_and_the_boss_to_the_end(hero_class, seed):
    with new_run(seed=str(seed), hero=hero_class) as game:
        assert [step.section for step in steps(game)] == [1, 3, 6, 9, 12]
        do(game, "grant level 40", "grant gold 1000")
        goals, random = [], Random(seed)
        for number in range(1, 6):
            goals.append(game.scene().run.goal)
            log = play_step(game, number, random=random)
            assert ("quest_complete" in kinds(log)) == (number == 5)
        assert all(goals) and len(set(goals)) == 5
        (battle,) = entries(log, "battle")
        assert any(unit.startswith(BOSSES[hero_class]) for unit in battle["monsters"])


@each_hero
def test_names_and_the_twist_differ_between_seeds(hero_class):
    stories = []
    for seed in range(10):
        with new_run(seed=str(seed), hero=hero_class) as game:
            stories.append(story(game))
    rolled = {key for key in stories[0] if any(s[key] != stories[0][key] for s in stories)}
    assert "twist" in rolled and len(rolled) >= 3


@each_hero
def test_the_first_two_steps_fill_the_party(hero_class):
    with new_run(hero=hero_class) as game:
        do(game, "grant hp 1")
        assert "battle" not in kinds(play_step(game, 1))
        assert len(game.scene().heroes) == 2
        do(game, "grant level 20")
        play_step(game, 2)
        assert len(game.scene().heroes) == 3


@each_hero
def test_each_step_can_be_played_without_the_earlier_ones(hero_class):
    for number in range(2, 6):
        with new_run(hero=hero_class) as game:
            do(game, "grant level 40")
            play_step(game, number)
            assert game.prompt in ("trip", "destination")


@each_hero
def test_a_step_that_is_fled_pays_nothing_and_comes_again(hero_class):
    with new_run(hero=hero_class) as game:
        do(game, "grant level 40")
        play_step(game, 1)
        before = game.scene()
        assert "battle" in kinds(play_step(game, 2, outcome="fled"))
        after = game.scene()
        assert (after.gold, after.inventory) == (before.gold, before.inventory)
        assert (after.run.quest_step, after.run.goal) == (1, before.run.goal)


# What the story does to the last battle.


@pytest.mark.parametrize(("verdict", "climbers"), [(1, 2), (2, 3)])
def test_a_trusted_sergeant_betrays_a_weak_wall(verdict, climbers):
    with run_with("warrior", twist="sold") as game:
        play_step(game, 3, 1, verdict)
        assert len(reach_boss(game)["skeleton"]) == climbers


def test_fleeing_breaks_an_oath_and_the_vigil_mends_it():
    with new_run(hero="paladin") as game:
        do(game, "grant level 40")
        play_step(game, 2, outcome="fled")
        assert story(game)["broken"] == {"courage": True}
        play_step(game, 4)
        assert len(reach_boss(game)["guard"]) == 1


def test_each_kept_oath_pardons_one_offence():
    with run_with("paladin", twist="novice") as game:
        play_step(game, 3, 1)  # refuses an honest plea, which leaves two oaths
        (prelate,) = reach_boss(game)["gilded_prelate"]
        assert story(game)["broken"] == {"mercy": True}
        log = do(game, f"attack {prelate.id}")
        assert any("Cords left: 1" in entry["text"] for entry in log)


@pytest.mark.parametrize(("twist", "machines", "atk"), [("hungry", 0, 1), ("lonely", 1, 0)])
def test_a_hungry_mark_one_eats_a_shard_heart(twist, machines, atk):
    with run_with("technomancer", twist=twist) as game:
        do(game, "grant level 40")
        play_step(game, 4, 2)
        units = reach_boss(game)
        assert len(units.get("mark_two", [])) == machines
        assert units["mark_one"][0].stages.get("atk", 0) == atk


@pytest.mark.parametrize(("accused", "blots"), [(1, 1), (2, 2)])
def test_only_the_right_accusation_spares_a_foe(accused, blots):
    with run_with("scholar", hand="left", ink="green") as game:  # the Dean, who is listed first
        do(game, "grant level 40")
        play_step(game, 4, accused)
        assert len(reach_boss(game)["slime"]) == blots


def test_fleeing_the_porters_buys_no_second_accusation():
    with run_with("scholar", hand="left", ink="green") as game:
        do(game, "grant level 40")
        play_step(game, 4, 2, outcome="fled")
        assert "choice" not in kinds(play_step(game, 4))
        assert story(game)["solved"] is False


@pytest.mark.parametrize(("night", "guards"), [(2, 1), (3, 3)])
def test_every_two_posters_hire_a_guard(night, guards):
    with new_run(hero="rogue") as game:
        play_step(game, 3, 3)  # the coach makes three posters
        play_step(game, 4, night)  # three fewer, or two more
        assert len(reach_boss(game)["guard"]) == guards


def test_there_is_no_fourth_dose():
    with run_with("cleric", twist="carrier") as game:
        for number, answer in ((1, 2), (2, 2), (3, 1)):
            play_step(game, number, answer)
        do(game, "grant event doses_city")
        assert game.legal() == [("choose", "1"), ("choose", "4")]


@pytest.mark.parametrize(("mood", "atk"), [(2, -1), (3, 0)])
def test_two_sad_lines_reach_the_teacher_under_the_mask(mood, atk):
    with run_with("bard", twist="maestro") as game:
        play_step(game, 1, mood)
        play_step(game, 2, mood)
        assert reach_boss(game)["the_maestro"][0].stages.get("atk", 0) == atk


# The bosses by themselves. With ATK 100 against DEF 0, a blow does 100 x its power.


def duel(boss, *actions, rounds, rolls=None, ada=None, **keys):
    foe = dummy("boss", {"atk": 100}, monster=boss)
    fighter = hero(actions=list(actions), **(ada or {}))
    return fight(fighter, foe, rounds, {**SURE, **(rolls or {})}, **keys)


@each_hero
def test_a_boss_fights_to_the_end_without_a_quest(hero_class):
    boss = content().definitions.monsters[BOSSES[hero_class]]
    assert (boss.rank, boss.biomes) == ("boss", [])
    result = fight({"class": hero_class, "bot": "wait"}, {"monster": boss.id}, None)
    assert result.outcome == "loss"


@pytest.mark.parametrize(
    ("answer", "lost", "guard"), [("wait", 500, 0), ("move 1", 0, 0), ("defend", 250, -1)]
)
def test_the_marshals_charge_can_be_dodged_or_braced(answer, lost, guard):
    result = duel("dead_marshal", "wait", answer, rounds=2)
    assert result.lost("ada") == lost
    assert result["boss"]["stages"].get("def", 0) == guard


@pytest.mark.parametrize(
    ("actions", "offences"),
    [
        (("slash", "attack", "defend"), 0),
        (("attack", "attack", "attack"), 2),
        (("attack", "slash", "slash"), 3),
    ],
)
def test_the_prelate_smites_what_he_has_forbidden(actions, offences):
    result = duel("gilded_prelate", *actions, rounds=3, ada={"skills": ["slash"]})
    assert result.lost("ada") == 175 * offences


@pytest.mark.parametrize(
    ("engine", "answer", "crit", "lost"),
    [
        (1, "frost_bolt", False, 0),
        (2, "flame_burst", False, 0),
        (3, "spark", False, 0),
        (1, "attack", True, 0),
        (1, "spark", False, 200),
        (1, "defend", False, 100),
    ],
)
def test_the_right_element_or_a_crit_stalls_the_mark_one(engine, answer, crit, lost):
    ada = {"skills": ["frost_bolt", "flame_burst", "spark"]}
    rolls = {"engine": engine, "crit": crit, "effect": False}
    assert duel("mark_one", "wait", answer, rounds=2, rolls=rolls, ada=ada).lost("ada") == lost


@pytest.mark.parametrize(("last", "lost"), [("attack", 150), ("defend", 25)])
def test_the_full_stop_grows_with_each_skill_crossed_out(last, lost):
    ada = {"skills": ["slash", "cleave"]}
    assert duel("the_redactor", "slash", "cleave", last, rounds=3, ada=ada).lost("ada") == lost


def test_a_crossed_out_skill_is_refused_until_its_owner_defends():
    actions = ("slash", "slash", "defend", "slash")
    result = duel("the_redactor", *actions, rounds=3, ada={"skills": ["slash"]})
    assert len(result.entries("refused")) == 1
    assert result.lost("boss") == 2 * 150


@pytest.mark.parametrize(
    ("action", "ada_lost", "boss_lost"), [("slash", 400, 150), ("attack", 0, 100 + 400)]
)
def test_the_final_demand_falls_on_whoever_holds_it(action, ada_lost, boss_lost):
    result = duel("the_usurer", action, rounds=2, ada={"skills": ["slash"]})
    assert (result.lost("ada"), result.lost("boss")) == (ada_lost, boss_lost)  # 8% of 5000
    assert not result["ada"]["statuses"] and not result["boss"]["statuses"]


def test_the_abbess_feeds_on_a_fever():
    result = duel("grey_abbess", "cleave", rounds=1, ada={"skills": ["cleave"]})
    assert (result.lost("ada"), result.lost("boss")) == (120, 220 - 120)


def test_healing_turns_the_fever_on_the_abbess():
    result = duel("grey_abbess", "heal", rounds=1, ada={"skills": ["heal"]})
    assert (result.lost("ada"), result.lost("boss")) == (0, 250)  # 5% of 5000


@pytest.mark.parametrize(("second", "lost", "guard"), [("attack", 350, 0), ("slash", 0, -1)])
def test_the_house_votes_for_variety(second, lost, guard):
    result = duel("the_maestro", "attack", second, "attack", rounds=3, ada={"skills": ["slash"]})
    assert result.lost("ada") == lost
    assert result["boss"]["stages"].get("def", 0) == guard
