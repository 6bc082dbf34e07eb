"""A choice shows what it gives."""

from kit.mods import content
from kit.runs import do, leader, meet, new_run

from shardfall.game import Game, Start
from shardfall.ui.menus import Menus, leaves

LUA = """
item "club" { name = "Club", slot = "weapon", stats = { atk = 4, def = 1 }, starter = true }
item "wand" {
  name = "Wand", slot = "weapon", stats = { atk = 7 }, type = "fire", reach = "ranged", price = 5,
}
item "vest" { name = "Vest", slot = "armour", stats = { def = 2 }, price = 5 }
event "stall" { kind = "story", weight = 0, play = function(ctx)
  ctx:shop { items = { "test:wand", "test:vest", "potion" } }
end }
"""


def rows(game):
    entries = Menus(game, game.scene()).root().entries
    return {leaf.command: leaf for entry in entries for leaf in leaves(entry)}


def test_a_shops_gear_is_set_against_what_each_hero_wears():
    game = new_run(LUA, weapon="test:club")
    do(game, "grant companion cleric")
    meet(game, "stall")
    first, second = (unit.name for unit in game.scene().heroes)
    offered = rows(game)
    wand = offered["buy", "test:wand"].detail
    assert wand.startswith(f"{first}: +3 ATK, -1 DEF, Fire, ranged (for Club); {second}: ")
    assert offered["buy", "test:vest"].detail.startswith("+2 DEF (slot empty) | ")
    assert offered["buy", "potion"].detail.startswith("3 left | Heals 40%.")


def test_the_equip_menu_gives_the_stats_to_come_and_what_is_taken_off():
    game = new_run(LUA, weapon="test:club")
    do(game, "grant item test:wand")
    unit = leader(game)
    detail, atk = rows(game)["equip", unit.id, "test:wand"].detail, unit.stats["atk"]
    assert f"ATK {atk} -> {atk + 3}" in detail and "In place of Club" in detail


def test_a_starting_weapon_gives_the_stats_that_the_hero_then_has():
    game = Game(content(LUA), Start("1"))
    while game.legal()[0][0] != "weapon":
        game.apply(game.legal()[0])
    before, detail = leader(game).stats["atk"], rows(game)["weapon", "test:club"].detail
    do(game, "weapon test:club")
    assert detail.startswith(f"ATK {before} -> {leader(game).stats['atk']}, DEF ")


def test_crystals_of_one_job_have_rows_that_differ():
    game = new_run(LUA, job="bard")
    do(game, "grant crystal bard", "grant crystal bard")

    def labels(word):
        return {entry.label for command, entry in rows(game).items() if command[0] == word}

    assert len(labels("attach")) == 2
    meet(game, "stall")
    assert len(labels("sell_crystal")) == 2
    do(game, "leave")
    for _ in range(2):
        game.apply(next(command for command in game.legal() if command[0] == "attach"))
    assert len(labels("detach")) == 3


def test_an_answer_sets_the_gear_that_it_offers_against_what_is_worn():
    swap = 'ctx:choose { { "Swap", offers = "wand" }, "No" }'
    lua = LUA + f'event "swap" {{ kind = "story", play = function(ctx) {swap} end }}'
    game = new_run(lua, weapon="test:club")
    meet(game, "swap")
    detail = rows(game)["choose", "1"].detail
    assert detail.startswith("+3 ATK, -1 DEF, Fire, ranged (for Club) | Wand: ")
