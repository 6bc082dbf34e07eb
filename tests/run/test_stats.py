"""How stats and the defensive type follow from level, trait, gear and crystals."""

import pytest
from kit.battles import fight

LUA = """
local stats = { max_hp = 200, max_mana = 50, atk = 1000, def = 30, speed = 10 }
patch("tuning", "heroes", { growth = { max_hp = 10, max_mana = 10, atk = 10, def = 2.5 } })
patch("tuning", "monsters", { growth = { max_hp = 50, atk = 20 }, late_level = 11 })
patch("tuning", "monsters", { late_growth = { max_hp = 100, atk = 50 } })
class "plain" { name = "Plain", hero = "Plain", stats = stats }
class "quick" { name = "Quick", hero = "Quick", stats = stats, growth = { atk = 1 } }
monster "plain" { name = "Plain", type = "dark", stats = stats }
monster "quick" { name = "Quick", stats = stats, growth = { atk = 1 } }
monster "wraith" { name = "Wraith", stats = { max_hp = 1, atk = 1000000000, def = 0, speed = 1 } }
trait "burly" { name = "Burly", stats = { atk = 100 } }
item "axe" { name = "Axe", slot = "weapon", type = "earth", stats = { atk = 200 } }
item "mail" { name = "Mail", slot = "armour", type = "fire" }
item "rags" { name = "Rags", slot = "armour", stats = { max_hp = -999, def = -999 } }
item "bead" { name = "Bead", slot = "charm", type = "ice" }
job "sea" { name = "Sea", abilities = { "slash" }, type = "water", resonance = { atk = 10 } }
"""
SEA = "test:sea"


def unit(**keys):
    built = {"id": "it", "bot": "wait", **keys}
    return fight(built if "class" in keys else None, None if "class" in keys else built, lua=LUA)


def hero(**keys):
    return unit(**{"class": "test:plain", **keys})["it"]


@pytest.mark.parametrize(
    ("key", "name", "expected"),
    [
        ("class", "plain", (400, 2000, 37)),
        ("class", "quick", (400, 1100, 37)),
        ("monster", "plain", (1200, 3000, None)),
        ("monster", "quick", (1200, 1100, None)),
    ],
)
def test_each_further_level_adds_a_share_of_the_first(key, name, expected):
    grown = unit(**{key: f"test:{name}"}, level=11)["it"]
    assert (grown["max_hp"], grown["atk"], grown["def"] if key == "class" else None) == expected


@pytest.mark.parametrize(("name", "atk"), [("plain", 1000 + 4000 + 1000), ("quick", 1250)])
def test_a_monsters_late_levels_add_more(name, atk):
    grown = unit(monster=f"test:{name}", level=21)["it"]
    assert (grown["max_hp"], grown["atk"]) == (200 + 2000 + 1000, atk)


@pytest.mark.parametrize(
    ("keys", "atk"),
    [
        ({"trait": "test:burly"}, 1100),
        ({"weapon": "test:axe"}, 1200),
        ({"crystals": [SEA]}, 1000),
        ({"crystals": [SEA] * 2}, 1200),
        ({"level": 3, "trait": "test:burly", "weapon": "test:axe", "crystals": [SEA] * 3}, 2400),
    ],
)
def test_resonance_comes_on_top_of_level_trait_and_gear(keys, atk):
    assert hero(**keys)["atk"] == atk


def test_gear_takes_no_stat_below_zero_nor_max_hp_below_one():
    ragged = hero(armour="test:rags")
    assert (ragged["max_hp"], ragged["def"]) == (1, 0)


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ({"armour": "test:mail", "charm": "test:bead"}, "fire"),
        ({"armour": "test:rags", "charm": "test:bead"}, "ice"),
        ({"weapon": "test:axe"}, "water"),
    ],
)
def test_the_type_is_the_armours_or_else_the_charms_or_else_a_crystals(keys, kind):
    assert hero(crystals=[SEA], **keys)["type"] == kind


def test_a_monster_keeps_its_type_under_gear_that_has_none():
    assert unit(monster="test:plain", weapon="test:axe")["it"]["type"] == "dark"


def test_a_stat_that_is_not_given_is_zero_and_none_outgrows_a_thousand_million():
    wraith = unit(monster="test:wraith", level=2)["it"]
    assert (wraith["max_mana"], wraith["atk"]) == (0, 10**9)
