"""The type chart."""

from itertools import product

import pytest
from kit.arena import ada, fight, foe
from kit.battles import amounts

# For each attacking type: what takes double, and what takes half.
CHART = {
    "physical": ("arcane", "earth dark"),
    "fire": ("nature ice", "water earth"),
    "water": ("fire earth", "nature lightning"),
    "ice": ("nature earth", "fire water"),
    "lightning": ("water physical", "earth nature"),
    "earth": ("fire lightning poison", "nature ice"),
    "nature": ("water earth", "fire ice poison"),
    "poison": ("nature physical", "earth dark"),
    "light": ("dark", "nature"),
    "dark": ("light physical", ""),
    "arcane": ("physical", "dark"),
}


@pytest.mark.parametrize(("attacker", "defender"), list(product(CHART, CHART)))
def test_chart_cell(attacker, defender):
    strong, weak = map(str.split, CHART[attacker])
    expected = 200 if defender in strong else 50 if defender in weak else 100
    result = fight(ada(f"test:bolt_{attacker}"), foe(type=defender))
    assert result.lost("dummy") == result.entries("hit")[0]["effectiveness"] == expected


@pytest.mark.parametrize(
    "hero_class", ["warrior", "paladin", "technomancer", "scholar", "rogue", "cleric", "bard"]
)
def test_a_hero_has_no_defensive_type(hero_class):
    caster = foe(*(f"test:bolt_{kind}" for kind in CHART))
    assert amounts(fight(ada(**{"class": hero_class}), caster, rounds=11)) == [10] * 11


@pytest.mark.parametrize(
    ("gear", "damage"), [({"armour": "test:fur"}, 20), ({"weapon": "test:lance"}, 10)]
)
def test_armour_gives_a_defensive_type_and_a_weapon_does_not(gear, damage):
    assert fight(ada(**gear), foe("test:bolt_fire")).lost("ada") == damage


@pytest.mark.parametrize(
    ("gear", "kind", "damage"), [({}, "physical", 50), ({"weapon": "test:lance"}, "ice", 200)]
)
def test_a_basic_attack_has_the_weapons_type(gear, kind, damage):
    result = fight(ada("attack", **gear), foe(type="earth"))
    assert (result.entries("hit")[0]["type"], result.lost("dummy")) == (kind, damage)


def test_a_defensive_type_does_not_colour_its_bearers_attack():
    assert fight(ada(type="nature"), foe("attack", type="fire")).lost("ada") == 10


@pytest.mark.parametrize("kind", CHART)
def test_heals_and_ticks_bypass_the_chart(kind):
    result = fight(ada("holy_light", hp=100, type=kind, statuses=["burn", "poison"]))
    assert result["ada"]["hp"] == 100 + 350 - 60 - 80
