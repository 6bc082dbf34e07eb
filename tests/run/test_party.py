"""Loadouts, gear, tiles and companions."""

import pytest
from kit.lua import event
from kit.road import HERO, set_out
from kit.runs import do, leader, meet, recruit, refused


def loadout(game):
    return [skill.removeprefix("test:") for skill in leader(game).hero.loadout]


def tiles(game):
    return [hero.tile for hero in game.scene().heroes]


@pytest.fixture
def game():
    """The hero knows five skills, of which the first four are ready."""
    game = set_out()
    do(game, "grant level 5")
    return game


def test_a_new_skill_fills_a_free_slot_and_otherwise_waits(game):
    assert loadout(game) == ["starter", "lesson2", "lesson3", "lesson4"]
    assert "test:lesson5" in leader(game).hero.known


def test_the_fifth_slot_opens_at_level_twenty(game):
    do(game, "grant level 19")
    assert refused(game, f"ready {HERO} test:lesson5")
    do(game, "grant level 20", f"ready {HERO} test:lesson5", "grant level 40")
    assert loadout(game) == ["starter", "lesson2", "lesson3", "lesson4", "lesson5"]
    assert refused(game, f"ready {HERO} test:lesson21")


def test_only_the_loadout_and_the_crystals_serve_in_battle(game):
    do(game, f"ready {HERO} test:lesson5 test:lesson2", f"shelve {HERO} test:starter")
    meet(game, "fight")
    usable = {command[1] for command in game.legal() if command[0] == "skill"}
    assert usable == {"test:lesson5", "test:lesson3", "test:lesson4", "test:red1"}
    assert refused(game, "skill test:lesson2")


@pytest.mark.parametrize(
    "command",
    [
        f"ready {HERO} test:lesson21 test:starter",
        f"ready {HERO} test:red1 test:starter",
        f"ready {HERO} test:lesson2 test:starter",
        f"shelve {HERO} test:lesson5",
        f"load_loadout {HERO} missing",
        f"save_loadout {HERO} {'x' * 31}",
        f"equip {HERO} test:pike",
        f"unequip {HERO} charm",
        f"place {HERO} 7",
        "place nobody 1",
    ],
)
def test_a_change_that_makes_no_sense_is_refused(game, command):
    assert refused(game, command)


def test_loadouts_are_saved_and_loaded_by_name(game):
    game.apply(("save_loadout", HERO, "for bosses"))
    do(game, f"ready {HERO} test:lesson5 test:starter", f"save_loadout {HERO} road")
    game.apply(("load_loadout", HERO, "for bosses"))
    assert loadout(game) == ["starter", "lesson2", "lesson3", "lesson4"]
    do(game, f"load_loadout {HERO} road")
    assert loadout(game) == ["lesson5", "lesson2", "lesson3", "lesson4"]


def test_a_skill_learnt_later_stays_out_of_a_saved_loadout():
    game = set_out()
    do(game, f"save_loadout {HERO} a", f"load_loadout {HERO} a", "grant level 2")
    assert leader(game).hero.loadouts == {"a": ["test:starter"]}


@pytest.mark.parametrize(
    "command",
    [
        f"ready {HERO} test:lesson5 test:starter",
        f"shelve {HERO} test:starter",
        f"load_loadout {HERO} a",
        f"unequip {HERO} weapon",
        f"place {HERO} 6",
        "rest",
    ],
)
def test_the_party_is_rearranged_only_outside_battle(game, command):
    do(game, f"save_loadout {HERO} a")
    assert game.refusal(command.split()) is None
    meet(game, "fight")
    assert refused(game, command)


def test_gear_trades_places_with_what_was_in_its_slot():
    game = set_out()
    do(game, "grant item test:pike", f"equip {HERO} test:pike")
    assert (leader(game).stats["atk"], game.scene().inventory) == (107, {"test:stick": 1})
    do(game, f"unequip {HERO} weapon")
    assert leader(game).stats["atk"] == 100
    assert game.scene().inventory == {"test:pike": 1, "test:stick": 1}


def test_armour_gives_its_type_and_never_heals():
    game = set_out()
    do(game, "grant item test:coat", f"equip {HERO} test:coat")
    assert (leader(game).type, leader(game).hp, leader(game).stats["max_hp"]) == ("fire", 100, 150)
    do(game, "rest", f"unequip {HERO} armour")
    assert (leader(game).type, leader(game).hp) == ("", 100)


def test_a_potion_cannot_be_worn_nor_a_coat_drunk(game):
    do(game, "grant item test:tea", "grant item test:coat")
    assert refused(game, f"equip {HERO} test:tea")
    assert refused(game, f"item test:coat {HERO}")


def test_heroes_swap_tiles_and_return_to_them_after_a_battle(game):
    friend = recruit(game, "second")
    do(game, f"place {HERO} 3", f"place {friend} 5", f"place {HERO} 5")
    assert tiles(game) == [5, 3]
    meet(game, "fight")
    assert tiles(game) == [5, 3]
    do(game, "move 2")
    assert tiles(game) == [5, 2]
    do(game, "grant outcome win")
    assert tiles(game) == [5, 3]


RECRUITING = event(
    "hiring",
    """for _, class in ipairs { "tester", "second", "second", "third", "fourth" } do
      ctx:recruit(class, { job = "green", talent = "search" })
    end""",
)


def test_companions_join_at_the_leaders_level_once_each_up_to_a_party_of_three():
    game = set_out(RECRUITING)
    do(game, "grant level 6")
    meet(game, "hiring")
    heroes = game.scene().heroes
    assert [(h.name, h.level) for h in heroes] == [("tester", 6), ("second", 6), ("third", 6)]
    assert len(set(tiles(game))) == 3
    assert (heroes[1].hero.talent, list(heroes[1].skills)) == ("search", ["test:green1"])


def test_a_companion_joins_at_full_strength_whatever_their_weapon_adds():
    game = set_out("""
      item "wand" { name = "Wand", slot = "weapon", stats = { max_hp = 5, max_mana = 9 } }
      class "wizard" {
        name = "Wizard", hero = "Wiz", weapon = "wand",
        stats = { max_hp = 30, max_mana = 20, atk = 1, def = 1, speed = 1 },
      }""")
    recruit(game, "wizard")
    wizard = game.scene().heroes[1]
    assert (wizard.hp, wizard.mana) == (35, 29)


def test_the_player_commands_a_companion(game):
    friend = recruit(game, "second")
    do(game, f"place {friend} 3")
    meet(game, "fight", "wait")
    assert (game.prompt, game.actor) == ("action", friend)


def test_a_companion_who_leaves_gives_up_the_crystals_and_the_place():
    game = set_out(RECRUITING + event("parting", "ctx:dismiss(ctx.party[2])"))
    meet(game, "hiring")
    meet(game, "parting")
    scene = game.scene()
    assert [hero.name for hero in scene.heroes] == ["tester", "third"]
    assert [c.job for c in scene.crystals.values() if not c.bearer] == ["test:green"]
    assert game.refusal(("grant", "companion", "test:fourth")) is None
