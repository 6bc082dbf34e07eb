"""What a battle pays, what it leaves behind, and how heroes and monsters grow.

Here a monster is worth 40 EXP, and 10 gold plus 2 a level.
"""

import pytest
from kit.lua import event
from kit.road import HERO, QUEST, finish_quest, lose, set_out
from kit.runs import do, leader, meet, progress, recruit, statuses


def beat(foes, lua="", level=1):
    game = set_out(lua + event("brawl", f"ctx:battle {{ {foes} }}"))
    do(game, f"grant level {level}")
    meet(game, "brawl", "grant outcome win")
    return game


def total_exp(unit):
    return 100 * (unit.level - 1) + unit.hero.exp


@pytest.mark.parametrize(
    ("foes", "exp", "gold", "crystals"),
    [
        ('"straw"', 40, 12, 0),
        ('"straw", "straw", "straw"', 120, 36, 0),
        ('"bale"', 80, 24, 0),
        ('"rick"', 160, 48, 1),
        ('{ "straw", level = 4 }', 52, 18, 0),  # three levels ahead: 130%
        ('"straw", { "straw", level = 4 }, "straw"', 156, 42, 0),  # the highest level counts
        ('{ "straw", level = 30 }', 80, 70, 0),  # at most 200%
    ],
)
def test_a_win_pays_by_number_rank_and_level(foes, exp, gold, crystals):
    game = beat(foes)
    scene = game.scene()
    assert (total_exp(leader(game)), scene.gold, len(scene.crystals) - 1) == (exp, gold, crystals)
    assert scene.run.victories == 1


@pytest.mark.parametrize(("level", "exp"), [(6, 20), (30, 8), (40, 0)])
def test_a_hero_who_is_ahead_gets_less_exp_and_at_level_forty_none(level, exp):
    assert leader(beat('"straw"', level=level)).hero.exp == exp


def test_levels_stop_at_forty():
    game = set_out(event("epiphany", "ctx:give { exp = 100000 }"))
    meet(game, "epiphany")
    assert (leader(game).level, leader(game).stats["atk"]) == (40, 100 + 39 * 10)


def test_each_monster_drops_its_loot_by_its_odds():
    loot = 'patch("monster", "straw", { loot = { tea = 100, pike = 0 } })'
    assert beat('"straw", "straw"', loot).scene().inventory == {"test:tea": 2}


def test_a_monsters_own_worth_scales_its_exp_and_gold():
    game = beat('"bale"', 'patch("monster", "bale", { worth = 750 })')
    assert (total_exp(leader(game)), game.scene().gold) == (40 * 15, 12 * 15)


def test_a_summon_is_worth_nothing():
    caller = """patch("monster", "bale", { on = {
      entered = function(ctx) ctx:summon("rick") end } })"""
    assert beat('"bale"', caller).scene().gold == 24


def test_every_hero_gets_a_share_of_the_exp_and_a_level_up_heals_nobody():
    game = set_out(event("brawl", 'ctx:battle { "rick", "rick" }'))
    friend = recruit(game, "second")
    do(game, f"grant hp 0 {friend}", "grant hp 7")
    meet(game, "brawl", "skill test:starter", "grant outcome win")
    after = [(h.level, h.hero.exp, h.hp, h.stats["max_hp"]) for h in game.scene().heroes]
    assert after == [(2, 60, 7, 110), (2, 60, 0, 110)]
    assert leader(game).mana == 99


@pytest.mark.parametrize(("outcome", "exp"), [("win", 40 + 25), ("fled", 0), ("loss", 0)])
def test_an_event_seen_through_gives_exp_of_its_own(outcome, exp):
    game = set_out('patch("tuning", "rewards", { event_exp = 25 })')
    meet(game, "fight", f"grant outcome {outcome}")
    assert leader(game).hero.exp == exp


@pytest.mark.parametrize("outcome", ["fled", "draw", "loss"])
def test_only_a_win_pays(outcome):
    game = set_out(event("brawl", 'ctx:battle { "rick" }; ctx:give { item = "tea" }'))
    meet(game, "brawl", f"grant outcome {outcome}")
    scene = game.scene()
    assert (scene.gold, scene.inventory, len(scene.crystals)) == (0, {}, 1)
    assert (total_exp(leader(game)), scene.run.victories, scene.monsters) == (0, 0, [])


LASTING = {"burn", "poison", "bleed", "curse", "confusion", "paralyze", "sleep", "freeze"}
PASSING = {"stun", "silence", "root", "disarm", "shield", "mighty"}
RALLY = """skill "rally" { name = "Rally", mana = 30, target = "self", use = function(ctx)
  ctx:stage(ctx.user, "atk", 2)
  ctx:summon("straw")
end }"""


@pytest.mark.parametrize("outcome", ["win", "fled", "draw"])
def test_hp_mana_and_ailments_persist_and_the_rest_ends(outcome):
    game = set_out(RALLY)
    do(game, "grant skill test:rally")
    meet(game, "fight", "skill test:rally", "grant hp 60")
    assert (len(game.scene().heroes), leader(game).stages["atk"]) == (2, 2)
    do(game, *(f"grant status {status}" for status in sorted(LASTING | PASSING)))
    do(game, f"grant outcome {outcome}")
    (hero,) = game.scene().heroes
    assert (hero.hp, hero.mana, hero.stages["atk"], statuses(hero)) == (60, 70, 0, LASTING)


def test_a_status_waits_on_the_map_and_ticks_in_the_next_battle():
    game = set_out()
    do(game, "grant status poison", "go 1", "go 1")
    meet(game, "stroll")
    assert leader(game).hp == 100
    meet(game, "fight", "wait")
    assert leader(game).hp == 92


def test_a_fallen_ally_stays_down_until_revived():
    game = set_out()
    friend = recruit(game, "second")
    do(game, f"grant hp 0 {friend}", "grant item test:tea", "grant item revive")
    meet(game, "fight", "grant outcome win")
    assert game.scene().units[friend].hp == 0
    assert game.refusal(("item", "test:tea", friend)) and game.refusal(("item", "revive", HERO))
    do(game, f"item revive {friend}")
    assert game.scene().units[friend].hp == 25


def test_monsters_grow_with_the_events_travelled():
    game = set_out()
    levels = []
    for _ in range(5):
        meet(game, "fight")
        levels.append(game.scene().monsters[0].level)
        do(game, "grant outcome fled")
    assert levels == [1, 1, 2, 2, 3]


def test_a_break_adds_a_level_but_losses_do_not_spiral():
    game = set_out('patch("tuning", "run", { levels_per_event = 0 })')
    levels = []
    for _ in range(5):
        lose(game)
        do(game, "break")
        levels.append(progress(game).danger)
    assert levels == [2, 3, 4, 4, 4]


def test_after_the_quest_monsters_outgrow_the_party():
    game = set_out(QUEST)
    do(game, "grant level 40", "grant danger 60")
    assert progress(game).danger == 43
    finish_quest(game)
    assert progress(game).danger == 61


def test_the_rolls_of_a_battle_do_not_shift_its_loot():
    lua = 'patch("monster", "rick", { loot = { tea = 50, pike = 50, coat = 50 } })'
    lua += """skill "dither" {
      name = "Dither", mana = 0, target = "self", use = function(ctx) ctx:roll(6) end }"""
    lua += event("brawl", 'for _ = 1, ctx.gold do ctx:roll(6) end; ctx:battle { "rick", "rick" }')
    hauls = []
    for extra in range(4):
        game = set_out(lua)
        do(game, "grant skill test:dither", f"grant gold {extra}")
        meet(game, "brawl", *["skill test:dither"] * extra, "grant outcome win")
        hauls.append((game.scene().inventory, [c.job for c in game.scene().crystals.values()]))
    assert hauls == hauls[:1] * 4
