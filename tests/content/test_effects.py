"""The boons and their opposites. Both units have ATK 100 and DEF 0, so a plain hit does 100."""

import re

import pytest
from kit.battles import dummy, fight, hero, open_battle
from kit.mods import content

from shardfall.mods.files import base_mod

SKILLS = """
local function strike(ctx) ctx:attack(ctx.target) end
skill "blow" { name = "Blow", mana = 0, target = "enemy", type = "physical", use = strike }
skill "bolt" { name = "Bolt", mana = 0, target = "enemy", type = "fire", use = strike }
for _, wound in ipairs { "poison", "bleed" } do
  skill(wound) {
    name = wound, mana = 0, target = "enemy",
    use = function(ctx) ctx:inflict(ctx.target, wound, { level = 3 }) end,
  }
end
"""
PLAIN = (90, 5, 100)


def three_hits(mine=(), theirs=()):
    """Hit chance, crit chance and damage of an attack, a physical skill and a spell."""
    ada = hero(statuses=list(mine), skills=["blow", "bolt"], actions=["attack", "blow", "bolt"])
    result = fight(ada, dummy(statuses=list(theirs)), rounds=3, lua=SKILLS)
    return [(e["chance"], e["crit_chance"], e["amount"]) for e in result.entries("hit")]


# Five points of roll are 25%: 115% to hit leaves 15% for the crit chance.
@pytest.mark.parametrize(
    ("status", "attack", "physical", "spell"),
    [
        ("keen", (100, 20, 100), PLAIN, PLAIN),
        ("dazzled", (65, 5, 100), PLAIN, PLAIN),
        ("poised", PLAIN, (100, 20, 100), PLAIN),
        ("clumsy", PLAIN, (65, 5, 100), PLAIN),
        ("lucid", PLAIN, PLAIN, (100, 20, 100)),
        ("muddled", PLAIN, PLAIN, (65, 5, 100)),
        ("mighty", (90, 5, 130), (90, 5, 130), PLAIN),
        ("feeble", (90, 5, 70), (90, 5, 70), PLAIN),
        ("attuned", PLAIN, PLAIN, (90, 5, 130)),
        ("dulled", PLAIN, PLAIN, (90, 5, 70)),
    ],
)
def test_a_status_of_the_attacker(status, attack, physical, spell):
    assert three_hits(mine=[status]) == [attack, physical, spell]


@pytest.mark.parametrize(
    ("status", "hit"),
    [
        ("blurred", (65, 5, 100)),
        ("marked", (100, 20, 100)),
        ("warded", (90, 5, 75)),
        ("brittle", (90, 5, 125)),
    ],
)
def test_a_status_of_the_defender(status, hit):
    assert three_hits(theirs=[status]) == [hit] * 3


def test_rolls_add_and_damage_multiplies_with_one_rounding():
    assert three_hits(["keen", "mighty"], ["blurred", "brittle"])[0] == (90, 5, 162)


def test_a_ward_does_not_soften_ticks():
    assert fight(hero(statuses=["warded", "poison"])).lost("ada") == 80


def test_a_confused_hit_on_oneself_is_neither_physical_nor_magical():
    ada = hero(statuses=["confusion", "mighty", "attuned"], actions=["attack"])
    assert fight(ada, rolls={"disrupt": True}).lost("ada") == 100


@pytest.mark.parametrize(
    ("status", "poison", "bleed"),
    [
        ("mithridatic", 1, 3),
        ("sickly", 4, 3),
        ("thick_skinned", 3, 1),
        ("thin_blooded", 3, 4),
    ],
)
def test_a_dose_of_three_levels(status, poison, bleed):
    ada = hero(skills=["poison", "bleed"], actions=["poison", "bleed"])
    got = fight(ada, dummy(statuses=[status]), rounds=2, lua=SKILLS)["dummy"]["statuses"]
    assert (got["poison"]["level"], got["bleed"]["level"]) == (poison, bleed)


@pytest.mark.parametrize(
    ("status", "wound"), [("mithridatic", "poison"), ("thick_skinned", "bleed")]
)
def test_a_small_dose_does_nothing(status, wound):
    assert list(fight(hero(statuses=[status, wound]))["ada"]["statuses"]) == [status]


@pytest.mark.parametrize(("status", "damage"), [("venom_sense", 145), ("blood_scent", 130)])
def test_extra_damage_by_level(status, damage):
    victim = dummy(statuses=["poison"] * 3 + ["bleed"] * 2)
    result = fight(hero(statuses=[status], actions=["attack"]), victim)
    assert result.entries("hit")[0]["amount"] == damage


@pytest.mark.parametrize(
    ("status", "vitals"),
    [
        ("hale", (1000, 1300, 200, 200)),
        ("withered", (800, 800, 200, 200)),
        ("brimming", (1000, 1000, 200, 260)),
        ("hollow", (1000, 1000, 140, 140)),
    ],
)
def test_maximums(status, vitals):
    ada = fight(hero(statuses=[status]))["ada"]
    assert (ada["hp"], ada["max_hp"], ada["mana"], ada["max_mana"]) == vitals


def test_regrowth_heals_each_round():
    assert fight(hero(hp=500, statuses=["regrowth"]), rounds=2)["ada"]["hp"] == 600


def test_effects_end_with_the_battle_and_take_their_extra_hp_along():
    ada = hero(statuses=["keen", "hollow"], items=["giants_broth"])
    with open_battle(ada, dummy(hp=1), rounds=None) as game:
        for command in ("item giants_broth ada", "wait", "attack dummy"):
            game.apply(command.split())
        after = game.scene().units["ada"]
    assert (after.statuses, after.hp, after.stats["max_mana"]) == ([], 1000, 200)


def test_glyphs_are_three_characters_and_distinct():
    glyphs = [status.glyph for status in content().definitions.statuses.values()]
    assert {len(glyph) for glyph in glyphs} == {3}
    assert len(set(glyphs)) == len(glyphs)


def test_a_cure_for_everything_takes_the_opposites_and_leaves_the_boons():
    boons = (
        "keen poised lucid blurred mighty attuned warded mithridatic thick_skinned hale brimming"
    )
    banes = (
        "dazzled clumsy muddled marked feeble dulled brittle sickly thin_blooded withered hollow"
    )
    ada = hero(statuses=f"{boons} {banes}".split(), items=["panacea"], actions=["item panacea"])
    assert set(fight(ada)["ada"]["statuses"]) == set(boons.split())


def test_something_gives_every_effect():
    definitions = content().definitions
    given = set()
    for source in [*definitions.skills.values(), *definitions.items.values()]:
        given |= {source.extra.get("inflicts"), *source.extra.get("grants", [])}
    effects = re.findall(r'status "(\w+)"', base_mod().files["scripts/statuses/effects.lua"])
    assert effects and set(effects) <= given
