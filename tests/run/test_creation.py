"""A new game, on the base game's content."""

import pytest
from kit.class_skills import CLASSES
from kit.logs import entries
from kit.mods import content
from kit.road import set_out
from kit.runs import do, leader, new_run, progress, refused

from shardfall.game import Game, Start

JOBS = ["white_mage", "dark_mage", "warrior", "robber", "bard", "geomancer", "invoker"]
TALENTS = ["lockpicking", "search", "trap_disarming", "appraise", "alchemy", "item_identification"]


def test_the_steps_come_in_order_and_lead_to_the_map():
    offered = {}
    with Game(content(), Start("1")) as game:
        while game.prompt == "creation":
            options = game.legal()
            offered[options[0][0]] = {option for _, option in options}
            game.apply(options[-1])
        assert game.prompt == "trip"
    assert list(offered) == ["hero", "job", "weapon", "talent", "trait", "glyph", "colour"]
    assert offered["hero"] == set(CLASSES)
    assert offered["job"] == set(JOBS)
    assert offered["talent"] == set(TALENTS)
    assert offered["trait"] == {"warrior", "mage", "rogue"}
    assert all(len(options) > 1 for options in offered.values())


@pytest.mark.parametrize("command", ["job robber", "hero nobody", "hero", "go 1", "grant gold 5"])
def test_only_an_answer_to_the_step_is_taken(command):
    with Game(content(), Start("1")) as game:
        assert refused(game, command)


def test_the_hero_is_as_chosen_and_sets_out_alone_at_full_strength():
    picks = {"weapon": "staff", "talent": "search", "trait": "mage", "glyph": "&", "colour": "red"}
    (unit,) = new_run(hero="rogue", **picks).scene().heroes
    hero = unit.hero
    assert (hero.hero_class, unit.level, hero.exp) == ("rogue", 1, 0)
    assert unit.equipment == {"weapon": "staff"}
    assert (hero.talent, hero.trait, hero.glyph, hero.colour) == ("search", "mage", "&", "red")
    assert (unit.hp, unit.mana) == (unit.stats["max_hp"], unit.stats["max_mana"])
    assert not unit.type


@pytest.mark.parametrize("job", JOBS)
def test_the_job_grants_its_crystal_and_first_ability(job):
    game = new_run(job=job)
    (crystal,) = game.scene().crystals.values()
    assert (crystal.job, crystal.bearer, crystal.progress) == (job, leader(game).id, 0)
    first = game.content.definitions.jobs[job].abilities[0]
    assert set(leader(game).skills) == {first, *leader(game).hero.loadout}


@pytest.mark.parametrize(
    ("trait", "hp", "mana"), [("warrior", 3, 0), ("mage", 0, 5), ("rogue", 2, 3)]
)
def test_a_trait_adds_to_the_maximums(trait, hp, mana):
    game = new_run(hero="cleric", weapon="sword", trait=trait)
    own, stats = game.content.definitions.classes["cleric"].stats, leader(game).stats
    assert (stats["max_hp"], stats["max_mana"]) == (own["max_hp"] + hp, own["max_mana"] + mana)


def test_the_starting_skill_is_rolled_from_the_starters():
    starters = {skill.id for skill in content().definitions.skills.values() if skill.starter}
    rolled = [leader(new_run(seed=str(seed))).hero.loadout for seed in range(80)]
    assert {skill for (skill,) in rolled} == starters


def test_a_seed_gives_the_same_beginning_and_another_seed_another_map():
    assert new_run(seed="a").hash == new_run(seed="a").hash
    assert progress(new_run(seed="a")).chunks != progress(new_run(seed="b")).chunks


@pytest.mark.parametrize("hero_class", CLASSES)
def test_a_hero_has_their_own_quest_and_learns_eight_skills_at_the_listed_levels(hero_class):
    game = new_run(hero=hero_class)
    assert game.content.definitions.quests[progress(game).quest].hero_class == hero_class
    assert progress(game).goal
    learnt = [
        level
        for level in range(2, 41)
        for entry in entries(do(game, f"grant level {level}"), "learn")
    ]
    assert learnt == [5, 8, 13, 18, 23, 28, 33, 38]


def test_the_party_sets_out_with_the_tuned_gold_and_items_and_knows_them():
    kit = 'patch("tuning", "run", { start_gold = 9, start_items = { "brew", "tea", "brew" } })'
    scene = set_out(kit).scene()
    assert (scene.gold, scene.inventory) == (9, {"test:brew": 2, "test:tea": 1})


def test_a_step_with_nothing_to_choose_from_is_left_out():
    game = new_run('patch("tuning", "heroes", { glyphs = {} })', colour="red")
    assert (leader(game).hero.glyph, leader(game).hero.colour) == ("", "red")


def test_only_starter_weapons_are_offered():
    lua = 'item "club" { name = "Club", slot = "weapon" }'
    lua += 'item "cap" { name = "Cap", slot = "armour", starter = true }'
    with Game(content(lua), Start("1")) as game:
        do(game, "hero warrior", "job robber")
        offered = [option for step, option in game.legal() if step == "weapon"]
    assert offered and not {"test:club", "test:cap"} & set(offered)
