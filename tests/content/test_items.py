"""Gear and consumables. Whatever the gear, the hero has ATK 100, 1000 HP and 200 mana."""

import re

import pytest
from kit.battles import SURE, dummy, fight, hero
from kit.mods import content
from kit.runs import do, new_run

from shardfall.mods.files import base_mod

ITEMS = content().definitions.items
SKILLS = """
local function strike(ctx) ctx:attack(ctx.target) end
skill "blow" { name = "Blow", mana = 10, target = "enemy", type = "physical", use = strike }
skill "bolt" { name = "Bolt", mana = 10, target = "enemy", type = "fire", use = strike }
"""
PLAIN = (90, 5, 100)


def foe(id="dummy", stats=None, **keys):
    """Of the light type, which only dark hits treat specially. It hits for 100."""
    return dummy(id, {"atk": 100, **(stats or {})}, type="light", **keys)


def wearing(item, **keys):
    return hero(**{ITEMS[item].slot: item}, **keys)


def using(item, **keys):
    return hero(items=[item], actions=[f"item {item}"], **keys)


def hits(result):
    return [(e["chance"], e["crit_chance"], e["amount"]) for e in result.entries("hit")]


def gained(result, unit):
    return [entry["status"] for entry in result.entries("status", unit=unit)]


def ids(test):
    return {item.id for item in ITEMS.values() if test(item)}


# Weapon, the percent of mana that it restores, damage, and what it inflicts.
WEAPONS = [
    ("sword", 8, 100, ""),
    ("dagger", 8, 100, ""),
    ("mace", 8, 100, ""),
    ("bow", 8, 100, ""),
    ("staff", 12, 100, ""),
    ("boar_spear", 8, 100, "bleed"),
    ("adder_fang", 8, 100, "poison"),
    ("yew_longbow", 8, 100, ""),
    ("ember_wand", 12, 100, "burn"),
    ("butchers_axe", 8, 100, "bleed"),
    ("bell_hammer", 8, 100, "stun"),
    ("blowpipe", 8, 100, "poison"),
    ("rime_sceptre", 12, 100, "freeze"),
    ("thirsting_blade", 8, 200, ""),
    ("duellists_rapier", 8, 100, "disarm"),
    ("storm_crossbow", 8, 100, "paralyze"),
    ("tide_staff", 12, 110, "silence"),
    ("dawnbreaker", 8, 100, "dazzled"),
    ("shardcleaver", 8, 110, "brittle"),
    ("comet_bow", 8, 100, ""),
    ("skyglass_rod", 12, 115, ""),
]


@pytest.mark.parametrize(("weapon", "recharge", "damage", "status"), WEAPONS)
def test_a_basic_attack(weapon, recharge, damage, status):
    result = fight(wearing(weapon, mana=0, actions=["attack"]), foe())
    assert (result["ada"]["mana"], hits(result)[0][2]) == (2 * recharge, damage)
    assert gained(result, "dummy") == status.split()


@pytest.mark.parametrize("weapon", [row[0] for row in WEAPONS])
def test_a_miss_and_a_skill_set_off_no_weapon(weapon):
    ada = wearing(weapon, hp=500, mana=10, skills=["blow"], actions=["attack", "blow"])
    result = fight(ada, foe(), rounds=2, rolls={**SURE, "hit": [False, True]}, lua=SKILLS)
    assert (result["ada"]["hp"], result["ada"]["mana"], gained(result, "dummy")) == (500, 0, [])


def test_the_thirsting_blade_heals_a_quarter_of_the_damage():
    assert fight(wearing("thirsting_blade", hp=1, actions=["attack"]), foe())["ada"]["hp"] == 51


# Hit chance, crit chance and damage, on a foe with poison 3 and bleed 2.
@pytest.mark.parametrize(
    ("gear", "attack", "physical", "spell"),
    [
        ("yew_longbow", (100, 10, 100), PLAIN, PLAIN),
        ("duellists_rapier", PLAIN, (100, 10, 100), PLAIN),
        ("rime_sceptre", PLAIN, PLAIN, (100, 5, 100)),
        ("tide_staff", (90, 5, 110), PLAIN, (90, 5, 110)),
        ("skyglass_rod", (90, 5, 115), PLAIN, (100, 5, 115)),
        ("shardcleaver", (90, 5, 110), (90, 5, 110), PLAIN),
        ("comet_bow", *[(90, 17, 100)] * 3),
        ("butchers_axe", *[(90, 5, 116)] * 3),
        ("blowpipe", *[(90, 5, 124)] * 3),
        ("vulture_skull", *[(90, 5, 140)] * 3),
        ("hawk_feather", *[(100, 5, 100)] * 3),
        ("glass_heart", *[(90, 5, 120)] * 3),
    ],
)
def test_gear_that_helps_to_hit(gear, attack, physical, spell):
    ada = wearing(gear, skills=["blow", "bolt"], actions=["attack", "blow", "bolt"])
    victim = foe(statuses=["poison"] * 3 + ["bleed"] * 2)
    result = fight(ada, victim, rounds=3, rolls={**SURE, "effect": False}, lua=SKILLS)
    assert hits(result) == [attack, physical, spell]


@pytest.mark.parametrize(
    ("gear", "chance", "lost", "pricked"),
    [
        ("leather_jerkin", 90, 100, 0),
        ("mist_cloak", 80, 100, 0),
        ("nightweave", 85, 50, 0),
        ("granite_plate", 90, 50, 0),
        ("skyforged_plate", 90, 92, 0),
        ("bramble_coat", 90, 100, 25),
        ("glass_heart", 90, 120, 0),
        ("tortoise_brooch", 90, 0, 0),
    ],
)
def test_gear_that_meets_a_physical_hit(gear, chance, lost, pricked):
    result = fight(wearing(gear), foe(actions=["attack"]))
    assert (hits(result)[0][0], result.lost("ada"), result.lost("dummy")) == (chance, lost, pricked)


def test_brambles_prick_neither_for_a_tick_nor_their_own_wearer():
    ada = wearing("bramble_coat", statuses=["poison", "confusion"], actions=["attack"])
    result = fight(ada, rolls={"disrupt": True})
    assert (result.lost("ada"), result.lost("dummy")) == (100 + 80, 0)


@pytest.mark.parametrize(
    ("gear", "statuses"),
    [
        ("chain_shirt", "bleed"),
        ("toadstone", "poison"),
        ("salamander_hide", "burn freeze"),
        ("cockerel_pin", "sleep confusion"),
    ],
)
def test_gear_that_keeps_statuses_off(gear, statuses):
    assert gained(fight(wearing(gear, statuses=[*statuses.split(), "curse"])), "ada") == ["curse"]


@pytest.mark.parametrize(
    ("gear", "hp", "mana"),
    [("troll_knuckle", 520, 90), ("magus_mantle", 500, 94), ("misers_prism", 500, 92)],
)
def test_a_round_with_a_skill_of_ten_mana(gear, hp, mana):
    ada = wearing(gear, hp=500, mana=100, skills=["bolt"], actions=["bolt"])
    after = fight(ada, lua=SKILLS)["ada"]
    assert (after["hp"], after["mana"]) == (hp, mana)


AMBUSH = """
monster "brute" {
  name = "Brute", stats = { max_hp = 9, atk = 999, def = 0, speed = 10 }, tactics = { attack = 1 },
}
event "ambush" { kind = "battle", play = function(ctx) ctx:battle { { "brute", level = 2 } } end }
"""


def run_with(charm):
    game = new_run(AMBUSH)
    leader = game.scene().heroes[0].id
    do(game, f"grant item {charm}", f"equip {leader} {charm}", "grant rolls hit 1")
    return game


def test_the_last_candle_saves_once():
    ada, brute = wearing("last_candle"), foe(stats={"atk": 5000}, actions=["attack"] * 2)
    assert fight(ada, brute)["ada"]["hp"] == 1 + 150
    assert fight(ada, brute, rounds=2).outcome == "loss"


def test_the_last_candle_is_lit_again_for_the_next_battle():
    with run_with("last_candle") as game:
        for _ in range(2):
            log = do(game, "grant event test:ambush")
            if not any("candle" in entry["text"] for entry in log):
                log = do(game, "wait")
            assert any("candle goes out" in entry["text"] for entry in log)
            do(game, "grant outcome fled")
        assert game.scene().run.defeats == 0


def test_the_bent_penny_adds_a_fifth_to_the_gold():
    with run_with("bent_penny") as game:
        before = game.scene().gold
        do(game, "grant rolls hit 0", "grant event test:ambush", "grant outcome win")
        assert game.scene().gold - before == 12


# Potion, the drinker's statuses, the HP and mana that it gives, and the statuses that it grants.
POTIONS = [
    ("potion", "", 400, 0, ""),
    ("hi_potion", "", 850, 0, ""),
    ("ether", "", 0, 100, ""),
    ("elixir", "", 999, 200, ""),
    ("second_wind", "", 600, 120, ""),
    ("troll_tea", "", 150 + 50, 0, "regrowth"),
    ("viper_wine", "poison poison", 500, 0, ""),
    ("viper_wine", "", 0, 0, ""),
    ("wormwood_drops", "poison poison poison", 0, 150, ""),
    ("red_cordial", "bleed", 250, 0, ""),
    ("martyrs_ink", "bleed bleed", 0, 100, ""),
    ("hunters_gall", "", 0, 0, "venom_sense blood_scent"),
    ("ghost_milk", "", 0, 0, "blurred warded"),
    ("heros_folly", "", 0, 0, "mighty attuned keen poised lucid"),
    ("ox_blood", "", 0, 0, "mighty keen poised"),
    ("owl_tonic", "", 0, 0, "attuned lucid"),
    ("ironbark_sap", "", 0, 0, "warded thick_skinned"),
    ("giants_broth", "", 390, 0, "hale"),
    ("deep_well", "", 0, 182, "brimming"),
    ("kings_caution", "poison", 150, 0, "mithridatic"),
]


@pytest.mark.parametrize(("potion", "before", "hp", "mana", "after"), POTIONS)
def test_a_potion(potion, before, hp, mana, after):
    result = fight(using(potion, hp=1, mana=0, statuses=before.split()))
    ada = result["ada"]
    assert (ada["hp"] - 1, ada["mana"], set(ada["statuses"])) == (hp, mana, set(after.split()))
    assert result.items == {}


@pytest.mark.parametrize(
    ("potion", "hp", "mana", "turns"),
    [
        ("second_wind", 900, 180, []),
        ("viper_wine", 375, 0, []),
        ("wormwood_drops", 0, 75, []),
        ("owl_tonic", 0, 0, [7, 7]),
    ],
)
def test_alchemy_gives_half_as_much_again(potion, hp, mana, turns):
    result = fight(using(potion, hp=100, mana=0, statuses=["poison"], talent="alchemy"))
    given = [sum(entry["amount"] for entry in result.entries(kind)) for kind in ("heal", "mana")]
    assert given == [hp, mana]
    assert [e["turns"] for e in result.entries("status") if e["status"] != "poison"] == turns


def test_alchemy_does_nothing_for_a_potion_that_another_drinks():
    ada = hero(talent="alchemy", items=["potion"], actions=["item potion bo"])
    assert fight([ada, hero("bo", tile=1, hp=100)])["bo"]["hp"] == 500


HARMFUL = [
    ("nightshade", 1000 - 150 - 80, 200, "poison"),
    ("lethe_water", 1000, 120, "hollow"),
    ("grave_syrup", 800, 200, "withered"),
]


@pytest.mark.parametrize(("potion", "hp", "mana", "status"), HARMFUL)
def test_a_harmful_potion_looks_like_a_good_one(potion, hp, mana, status):
    ada = fight(using(potion))["ada"]
    assert (ada["hp"], ada["mana"], list(ada["statuses"])) == (hp, mana, [status])
    assert ids(lambda item: item.disguise == ITEMS[potion].disguise) & {row[0] for row in POTIONS}


def test_tasting_nightshade_never_kills():
    with new_run(talent="search") as game:
        leader = game.scene().heroes[0].id
        do(game, "grant hp 2", "grant mystery nightshade", f"taste 1 {leader}")
        assert game.scene().heroes[0].hp == 1


def test_revive_raises_an_ally_with_a_quarter_of_their_hp():
    assert fight([using("revive"), hero("bo", tile=1, hp=0)])["bo"]["hp"] == 250


CURES = [
    ("antidote", "poison sickly"),
    ("bandage", "bleed thin_blooded"),
    ("goose_grease", "burn freeze"),
    ("smelling_salts", "sleep stun paralyze confusion"),
    ("loosening_oil", "silence root disarm netted clumsy"),
    ("holy_water", "curse withered hollow"),
    ("black_coffee", "sleep dazzled muddled feeble dulled"),
    ("eyebright", "marked brittle dazzled"),
]
HARMS = {status.id for status in content().definitions.statuses.values() if status.harmful}


@pytest.mark.parametrize(("cure", "statuses"), [*CURES, ("panacea", " ".join(HARMS))])
def test_a_cure_takes_just_its_own(cure, statuses):
    patient = hero("bo", tile=1, statuses=sorted(HARMS))
    result = fight([hero(stats={"speed": 12}, items=[cure], actions=[f"item {cure} bo"]), patient])
    cured = {entry["status"] for entry in result.entries("status_ended", reason="cured")}
    assert cured == set(statuses.split())


@pytest.mark.parametrize(
    ("cure", "status"),
    [("smelling_salts", "sleep"), ("goose_grease", "freeze"), ("panacea", "stun")],
)
def test_a_held_hero_can_take_a_cure(cure, status):
    result = fight(using(cure, statuses=[status]))
    assert result.entries("status_ended", status=status, reason="cured")


def test_panacea_cures_a_mods_status_too():
    lua = 'status "gloom" { name = "Gloom", harmful = true }'
    assert fight(using("panacea", statuses=["gloom"]), lua=lua)["ada"]["statuses"] == {}


# Item, how many of two foes it reaches, the damage to each, and the level of each status.
THROWN = [
    ("bomb", 2, 150, {}),
    ("throwing_knife", 1, 150, {"bleed": 2}),
    ("venom_flask", 1, 100, {"poison": 3}),
    ("snow_globe", 1, 150, {"freeze": 1}),
    ("bottled_storm", 2, 220, {"paralyze": 1}),
    ("pepper_pot", 2, 0, {"dazzled": 1, "clumsy": 1, "muddled": 1}),
    ("poppy_dust", 2, 0, {"sleep": 1}),
    ("weighted_net", 1, 0, {"netted": 1}),
    ("hex_doll", 1, 0, {"feeble": 1, "dulled": 1}),
    ("jar_of_leeches", 1, 0, {"brittle": 1, "sickly": 1, "thin_blooded": 1}),
]


@pytest.mark.parametrize(("item", "reached", "damage", "statuses"), THROWN)
def test_a_thrown_item_neither_misses_nor_crits(item, reached, damage, statuses):
    foes = [foe("a"), foe("b", tile=5)]
    result = fight(using(item), foes, rolls={**SURE, "hit": False, "crit": True})
    assert [hit[2] for hit in hits(result)] == ([damage] * reached if damage else [])
    levels = [(entry["status"], entry["level"]) for entry in result.entries("status")]
    assert levels == list(statuses.items()) * reached
    assert ITEMS[item].battle_only


def test_the_tables_here_cover_every_weapon_and_consumable():
    assert ids(lambda item: item.slot == "weapon") == {row[0] for row in WEAPONS}
    tested = {row[0] for row in POTIONS + HARMFUL + CURES + THROWN} | {"panacea", "revive"}
    assert ids(lambda item: item.use) == tested


def test_every_common_harmful_status_has_a_cheap_cure():
    """A status that belongs to one boss has its own way out."""
    texts = [text for path, text in base_mod().files.items() if path.startswith("scripts/statuses")]
    common = HARMS & set(re.findall(r'status "(\w+)"', "".join(texts)))
    assert {status for _, statuses in CURES for status in statuses.split()} == common


@pytest.mark.parametrize("result", sorted(ids(lambda item: item.recipe)))
def test_a_recipe_makes_its_item(result):
    first, second = ITEMS[result].recipe
    with new_run(talent="alchemy") as game:
        before = game.scene().inventory
        do(game, f"grant item {first}", f"grant item {second}", f"mix {first} {second}")
        assert game.scene().inventory == {**before, result: before.get(result, 0) + 1}


def test_mixing_bought_ingredients_makes_no_profit():
    """An appraiser sells at 50%, and buys at 80% of a shop's lowest 70%."""
    for item in ITEMS.values():
        if item.recipe:
            assert 50 * item.price <= 56 * sum(ITEMS[part].price for part in item.recipe), item.id


def test_every_tier_has_melee_and_ranged_weapons_and_armour():
    for level in (1, 8, 16, 24, 32):
        tier = {(item.slot, item.reach) for item in ITEMS.values() if item.min_level == level}
        assert {("weapon", "melee"), ("weapon", "ranged"), ("armour", "melee")} <= tier
