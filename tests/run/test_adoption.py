"""What a run keeps, drops and refuses when it goes on with other content."""

import pytest
from kit import road
from kit.battles import open_battle
from kit.logs import entries
from kit.lua import event
from kit.mods import content, make_mod
from kit.road import HERO, set_out
from kit.runs import do, leader, meet, progress, recruit, statuses

from shardfall.game import Game, Refused, Start
from shardfall.mods.content import load

# The newer content lacks these, and keeps the world of `road`.
EXTRAS = (
    event("raid", 'ctx:battle { "straw" }', "boss")
    + event("hint", 'ctx:queue("raid"); ctx:queue("stroll"); ctx:queue("raid", { after = 2 })')
    + event("stall", 'ctx:shop { "gem" }')
    + event("gift", 'ctx:choose { { "Give", item = "gem" }, "Keep" }')
    + event("dare", 'ctx:choose { { "Try", talent = "knack" }, "Pass" }')
    + """
skill "trick" { name = "Trick", mana = 0, target = "self",
  use = function(ctx) ctx:schedule(1, "later") end, handlers = { later = function() end } }
status "itch" { name = "Itch", persists = true }
job "blue" { name = "Blue", abilities = { "red1" } }
item "gem" { name = "Gem", slot = "charm", stats = { max_hp = 30 } }
item "relic" { name = "Relic", disguise = "Lump" }
talent "knack" { name = "Knack" }
class "fifth" { name = "Fifth", hero = "Fifth", stats = stats() }
biome "moon" { name = "Moon", min_section = 99 }
"""
)


@pytest.fixture
def game():
    with set_out(EXTRAS) as game:
        yield game


def newer(lua=""):
    return content(road.LUA + lua, road.TOML)


def dropped(log):
    return [(entry["what"], entry["id"]) for entry in entries(log, "dropped")]


def test_the_same_content_drops_nothing(game):
    do(game, "grant status test:itch", "grant item test:gem", "grant mystery test:relic")
    meet(game, "hint", f"save_loadout {HERO} all")
    meet(game, "raid", "grant outcome fled")
    before = game.peek()
    assert dropped(game.adopt(game.content)) == []
    assert game.peek() == before


def test_a_dropped_skill_leaves_the_saved_loadouts_too(game):
    do(game, "grant skill test:trick", f"save_loadout {HERO} both", f"shelve {HERO} test:starter")
    assert dropped(game.adopt(newer())) == [("skill", "test:trick")]
    hero = leader(game).hero
    assert (hero.known, hero.loadout) == (["test:starter"], [])
    assert hero.loadouts == {"both": ["test:starter"]}
    do(game, f"load_loadout {HERO} both")
    assert leader(game).hero.loadout == ["test:starter"]


def test_what_no_longer_exists_is_dropped_and_the_log_says_so(game):
    things = ("status test:itch", "crystal test:blue", "talent test:knack", "mystery test:relic")
    kept = ("status burn", "item test:tea", "mystery test:brew")
    do(game, *(f"grant {words}" for words in (*things, *kept, *["item test:gem"] * 2)))
    do(game, f"equip {HERO} test:gem", "rest", "grant status burn")
    assert sorted(dropped(game.adopt(newer()))) == [
        ("item", "test:gem"),
        ("item", "test:relic"),
        ("job", "test:blue"),
        ("status", "test:itch"),
        ("talent", "test:knack"),
    ]
    scene, hero = game.scene(), leader(game)
    assert (scene.inventory, scene.unidentified) == ({"test:tea": 1}, ["Jar"])
    assert [crystal.job for crystal in scene.crystals.values()] == ["test:red"]
    assert (statuses(hero), hero.equipment) == ({"burn"}, {"weapon": "test:stick"})
    assert (hero.hero.talent, hero.hp, hero.stats["max_hp"]) == ("", 100, 100)


def test_a_dropped_event_leaves_the_map_and_does_not_return(game):
    meet(game, "raid", "grant outcome fled")
    meet(game, "hint")
    assert dropped(game.adopt(newer())) == [("event", "test:raid")]
    log = do(game, *["go 2"] * 5)
    log += game.apply(game.legal()[0]) + do(game, *["go 2"] * 5)
    assert [entry["event"] for entry in entries(log, "event")] == ["test:stroll"]


def test_a_handler_that_has_gone_is_passed_over(game):
    meet(game, "fight", "grant skill test:trick", "skill test:trick")
    game.adopt(newer())
    do(game, "wait")
    assert game.scene().round == 3


@pytest.mark.parametrize(
    ("grant", "needed"),
    [
        ("biome test:moon", "biome 'test:moon'"),
        ("companion test:fifth", "class 'test:fifth'"),
        ("event test:stall", "item 'test:gem'"),
        ("event test:gift", "item 'test:gem'"),
        ("event test:dare", "talent 'test:knack'"),
    ],
)
def test_content_that_lacks_what_the_game_needs_is_refused(game, grant, needed):
    do(game, f"grant {grant}")
    before = game.peek()
    with pytest.raises(Refused, match=needed):
        game.adopt(newer())
    assert game.peek() == before


@pytest.mark.parametrize(
    ("lua", "needed"),
    [(road.QUEST, "quest 'test:errand'"), (road.only_icon("cave"), "icon 'test:door'")],
    ids=["quest", "icon"],
)
def test_the_quest_and_the_maps_icons_are_needed(lua, needed):
    with set_out(lua) as game, pytest.raises(Refused, match=needed):
        game.adopt(newer())


CHANGED = """
remove("trait", "plain")
patch("class", "tester", { stats = { max_hp = 60, atk = 7 } })
patch("skill", "lesson2", { learn = { class = "tester", level = 1 } })
"""


def test_heroes_take_on_the_new_stats_and_lessons(game):
    recruit(game, "second")
    assert dropped(game.adopt(newer(CHANGED))) == [("trait", "test:plain")]
    hero = leader(game)
    assert (hero.hp, hero.stats["atk"], hero.hero.trait) == (60, 7, "")
    assert hero.hero.loadout == ["test:starter", "test:lesson2"]


def test_a_biome_behind_the_party_may_go_but_not_one_ahead(game):
    do(game, *["go 1"] * 5)
    ahead = next(c for c in game.legal() if c[0] == "travel")
    with pytest.raises(Refused, match=f"biome '{ahead[1]}'"):
        game.adopt(newer(f'remove("biome", "{ahead[1]}")'))
    do(game, "grant biome test:moon", " ".join(ahead))
    game.adopt(newer())
    assert progress(game).route == [ahead[1]]


@pytest.mark.parametrize(("steps", "prompt"), [(0, "trip"), (5, "destination")])
def test_an_update_is_no_way_to_lose_a_run(game, steps, prompt):
    do(game, *["go 1"] * steps)
    fatal = 'rule "doom" { on = { migrate = function(ctx) ctx:damage(ctx.leader, 999) end } }'
    game.adopt(load([*game.content.mods, make_mod("doom", fatal)]))
    assert (game.prompt, leader(game).hp) == (prompt, 1)


def test_creation_ends_if_its_last_step_has_gone():
    with Game(newer(), Start("1")) as game:
        while game.legal()[0][0] != "colour":
            game.apply(game.legal()[0])
        game.adopt(newer('patch("tuning", "heroes", { colours = {} })'))
        assert game.prompt == "trip"


def test_a_battle_that_stands_alone_keeps_its_scenarios_stats():
    with open_battle() as game:
        before = game.scene().units
        game.adopt(newer())
        assert game.scene().units == before
