"""The rules of `base:lib.dungeons`, on maps with one room to deal, which is then the key's."""

import pytest
from kit.logs import entries
from kit.mods import content
from kit.runs import do, leader, meet, new_run, progress

LUA = """
local dungeons = require "base:lib.dungeons"
for _, native in ipairs(all "monster") do patch("monster", native.id, { biomes = NONE }) end
local stats = { max_hp = 1, atk = 1, def = 0, speed = 1 }
monster "rat" { name = "Rat", stats = stats, biomes = { "meadow" } }
monster "warden" { name = "Warden", stats = stats }
event "pit" { kind = "story", play = function(ctx)
  dungeons.explore(ctx, {
    map = { "%s" }, rooms = { "A", "B", "C", "D", "E", "F" },
    guardian = "test:warden", cleared = ".",
  })
end }
"""
TOML = """
[patch.tuning.rewards]
monster_exp = 0
[patch.tuning.run]
start_gold = 1000
[patch.talent.lockpicking]
untrained = 0
"""
REST_PRICE = 100 + 35


def enter(plan, talent="appraise", **keys):
    game = new_run(LUA % plan, TOML, talent=talent, **keys)
    meet(game, "pit")
    return game


def answers(game):
    return [option.text for option in game.scene().options]


def take(game, start):
    number = next(n for n, text in enumerate(answers(game), 1) if text.startswith(start))
    return do(game, f"choose {number}")


@pytest.mark.parametrize(("talent", "doors"), [("search", ["C", "A"]), ("appraise", ["C"])])
def test_a_hidden_door_takes_search(talent, doors):
    assert [text[0] for text in answers(enter("$:@-G", talent))[:-2]] == doors


def test_a_lock_opens_to_lockpicking():
    game = enter("@=G", "lockpicking")
    take(game, "B")
    assert game.prompt == "action"


def test_a_lock_opens_to_the_key():
    game = enter("?-@=G")
    take(game, "A")
    do(game, "grant outcome win")
    take(game, "C")
    assert [unit.monster for unit in game.scene().monsters] == ["test:warden"]


def test_forcing_a_lock_costs_a_quarter_of_a_heros_hp():
    game = enter("@=G")
    most = leader(game).hp
    take(game, "B")
    assert [each["amount"] for each in entries(take(game, "Break"), "damage")] == [most // 4]
    assert game.prompt == "action"


@pytest.mark.parametrize(("vaults", "level"), [(3, 1), (4, 2)])
def test_the_guardian_gains_a_level_for_each_room_after_the_third(vaults, level):
    game = enter("@" + "-$" * vaults + "-G")
    do(game, *["choose 1"] * (vaults + 1))
    assert [unit.level for unit in game.scene().monsters] == [level]


def test_a_rescue_costs_a_long_rest_and_is_no_defeat():
    game = enter("@-G")
    do(game, "choose 1", "grant outcome loss")
    take(game, "Be carted out")
    assert (game.prompt, game.scene().gold) == ("trip", 1000 - REST_PRICE)
    assert leader(game).hp == leader(game).stats["max_hp"] and progress(game).defeats == 0


def test_without_a_rescue_a_fall_is_a_defeat():
    game = enter("@-G")
    do(game, "choose 1", "grant outcome loss")
    take(game, "Lie")
    assert (game.prompt, progress(game).defeats) == ("recovery", 1)


def test_permadeath_has_no_rescue():
    game = enter("@-G", permadeath=True)
    do(game, "choose 1", "grant outcome loss")
    assert game.over


def test_each_biome_has_a_dungeon():
    known = content().definitions
    lands = [each.biomes[0] for each in known.events.values() if "dungeon" in each.tags]
    assert sorted(lands) == sorted(known.biomes)
