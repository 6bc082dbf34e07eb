"""The relics of the builds. Ada has 100 ATK, 1000 HP and 200 mana, so a blow at x1 does 100."""

import re
from collections import Counter
from itertools import product

import pytest
from kit.battles import SURE, amounts, chances, dealt, dummy, fight, hero, open_battle, turns
from kit.logs import entries
from kit.mods import content
from kit.runs import do, leader, new_run

from shardfall.roguelike.bots.combat import best_action

BASE = content().definitions
RELICS = {key: relic for key, relic in BASE.relics.items() if relic.build}
FAVOURED = [
    (key, skill)
    for key, relic in RELICS.items()
    if "skills" in relic.on
    for skill in relic.extra["favours"]
]
UNUSED = """fortify mana_shield bless shield_of_faith divine_protection blessing divine_shield
    sharpen enrage overcharge focus war_chant inspiring_ballad battle_hardened reboot clarity
    nimble_recovery inspiring_song divine_cleanse lullaby agility analyze weaken_defenses
    exploit_weakness poison_blade prayer holy_light song_of_rest"""
PACKS = ["goblin wolf slime", "dryad treant spider", "scorpion mummy sand_golem"]
MISSING = SURE | {"hit": False}


def ada(*actions, **keys):
    """She has each skill that she uses."""
    skills = [word for word, *_ in map(str.split, actions) if word in BASE.skills]
    return hero(actions=list(actions), skills=skills, **keys)


def bea(*actions, tile=1, **keys):
    return ada(*actions, id="bea", tile=tile, stats={"speed": 12}, **keys)


def foe(*actions, id="dummy", **keys):
    """Its blow does 100 too."""
    return dummy(id, {"atk": 100}, actions=list(actions), **keys)


def row(**first):
    return [foe(id="a", tile=1, **first), foe(id="b", tile=2), foe(id="c", tile=3)]


def play(relic, heroes, foes=None, rounds=1, **keys):
    result = fight(heroes, foes or foe(), rounds, relics=relic.split(), **keys)
    assert not result.entries("refused")
    return result


def levels(result, status, *units):
    return [result[unit]["statuses"].get(status, {}).get("level", 0) for unit in units]


def stages(result, stat, *units):
    return [result[unit]["stages"].get(stat, 0) for unit in units]


def granted(result, unit):
    return {entry["status"]: entry["turns"] for entry in result.entries("status", unit=unit)}


def extras(result):
    return [entry["unit"] for entry in result.entries("extra_action")]


# All of them.


def test_each_build_has_eight_and_each_unused_skill_is_favoured():
    assert list(Counter(relic.build for relic in RELICS.values()).values()) == [8] * 8
    assert {skill for _, skill in FAVOURED} == set(UNUSED.split())
    favours = {skill for relic in RELICS.values() for skill in relic.extra.get("favours", ())}
    assert favours <= BASE.skills.keys()


def test_a_description_takes_every_number_from_a_field():
    for key, relic in RELICS.items():
        numbers = {name for name, value in relic.extra.items() if type(value) in (int, float)}
        assert not re.search(r"\d", relic.description), key
        assert not re.search(r"[{}]", BASE.description(relic)), key
        assert set(re.findall(r"{(\w+)}", relic.description)) == numbers, key


def test_no_id_or_name_is_taken():
    others = [*BASE.items.values(), *BASE.skills.values(), *BASE.statuses.values()]
    names = Counter(each.name for each in [*others, *BASE.relics.values()])
    assert [relic.name for relic in RELICS.values() if names[relic.name] > 1] == []
    assert not RELICS.keys() & {each.id for each in others}


@pytest.mark.parametrize(
    ("seed", "classes"),
    list(enumerate(["warrior cleric rogue", "paladin scholar bard", "technomancer rogue bard"])),
)
def test_the_smart_bot_plays_with_all_at_once(seed, classes):
    jobs = ["robber", "invoker", "dark_mage"]
    heroes = [
        {"class": name, "level": 38, "crystals": [job]}
        for name, job in zip(classes.split(), jobs, strict=True)
    ]
    foes = [{"monster": name, "level": 70} for name in ("dune_duellist", "treant", "yeti", "witch")]
    keys = {"seed": seed, "intents": True, "items": ["bomb", "potion"], "relics": list(RELICS)}
    result = fight(heroes, foes, None, {}, **keys)
    assert result.outcome in ("win", "loss")
    assert len(result.entries("action")) < 30 * result.rounds


def test_monsters_get_nothing():
    """Not even one that has a class."""
    actions = "defend", "sharpen", "fortify", "attack", "kindle", "holy_light", "clarity", "move 5"

    def log(relics):
        rival = ada(*actions, hp=400)
        result = fight(dummy(stats={"speed": 11}), rival | {"tile": 2}, 8, relics=relics)
        return [entry["text"] for entry in result.log]

    at_the_start = ("bad_well_bucket", "wanted_poster")
    assert log([key for key in RELICS if key not in at_the_start]) == log([])


def test_a_battle_leaves_no_notes_behind():
    lua = 'event "brawl" { kind = "story", play = function(ctx) ctx:battle "training_dummy" end }'
    with new_run(lua) as game:
        do(game, "grant relic planted_standard", "grant relic flatiron")
        for _ in range(2):
            do(game, "grant event test:brawl")
            assert entries(do(game, "defend"), "stage", unit=leader(game).id, moved=1)
            do(game, "grant outcome win")


# Favoured skills.


def ordinary_fights(skill):
    """Its class at its level, with the attack skills so far and two friends, against three.

    These heroes have no gear or crystals, so monsters of a lower level are a fair match too.
    """
    lesson = BASE.skills[skill].learn[0]
    name, level = lesson.hero_class, lesson.level
    lessons = [each for each in BASE.skills.values() if each.learn]
    known = [s for s in lessons if s.learn[0].hero_class == name and s.learn[0].level <= level]
    attacks = [each.id for each in known if each.type]
    friends = [each for each in ("warrior", "cleric", "paladin") if each != name]
    for state in ({}, {"hp": 15 + 5 * level // 2}, {"statuses": ["poison"]}, {"hp": level}):
        for kinds, theirs in product(PACKS, (level, level * 2 // 3)):
            heroes = [
                {"id": "ada", "class": name, "level": level, "tile": 2, "skills": attacks},
                *({"class": each, "level": level, "bot": "wait"} for each in friends[:2]),
            ]
            heroes = [each | state for each in heroes]
            yield heroes, [{"monster": kind, "level": theirs} for kind in kinds.split()]


@pytest.mark.parametrize(("relic", "skill"), FAVOURED)
def test_the_smart_bot_picks_a_favoured_skill_that_has_no_slot(relic, skill):
    def picks(heroes, foes):
        with open_battle(heroes, foes, relics=[relic]) as game:
            while game.actor != "ada":
                do(game, "wait")
            return best_action(game, game.scene())[:2] == ("skill", skill)

    assert any(picks(*each) for each in ordinary_fights(skill))


def test_only_what_a_hero_knows_is_made_ready():
    with open_battle(hero(level=8, skills=[]), relics=list(RELICS)) as game:
        assert list(game.scene().units["ada"].skills) == ["sharpen"]


def test_a_mod_may_remove_a_favoured_skill():
    result = play("dinner_gong", ada("bless", level=13), lua='remove("skill", "fortify")')
    assert dealt(result) == [60]


@pytest.mark.parametrize(
    ("relic", "action", "each"),
    [
        ("dinner_gong", "fortify", 60),
        ("thrown_crockery", "focus", 25 * 2),
        ("lead_thurible", "prayer", 50),
        ("barbers_basin", "reboot", 50),
        ("dancing_pumps", "agility", 25),
    ],
)
def test_a_favoured_skill_strikes_every_foe(relic, action, each):
    assert dealt(play(relic, ada(action), row(), rolls=MISSING)) == [each] * 3
    assert dealt(play(relic, ada("slash"), row())) == [150]


@pytest.mark.parametrize(
    ("relic", "action", "who"),
    [
        ("sentrys_stool", "bless", ["bea", "ada"]),
        ("wiped_slate", "clarity", ["bea", "ada"]),
        ("screaming_kettle", "sharpen", ["bea"]),
        ("dancing_pumps", "agility", ["bea"]),
        ("soup_tureen", "holy_light", ["bea"]),
        ("tailors_chalk", "analyze", ["bea"]),
    ],
)
def test_a_favoured_skill_gives_the_action_back_once(relic, action, who):
    assert extras(play(relic, [ada(action, action), bea(action, action)], rounds=2)) == who


# Bulwark.


def test_planted_standard():
    assert levels(play("planted_standard", ada("defend")), "shield", "ada") == [100]


def test_hedgehog_mitten():
    assert dealt(play("hedgehog_mitten", ada("defend"), foe("attack", "attack"), 2)) == [120]


def test_flatiron():
    result = play("flatiron", ada("defend", "defend", "attack", "fortify", "attack"), rounds=5)
    assert dealt(result) == [115, 130]


def test_unbroken_egg():
    result = play("unbroken_egg", ada("attack", "attack"), foe("attack"), 2)
    assert (dealt(result), result.lost("ada")) == ([115, 100], 100 - 30)


def test_greenhouse_door():
    result = play("greenhouse_door", [ada(), bea(tile=5)], foe("attack ada"))
    assert (dealt(result), result.lost("ada"), granted(result, "bea")) == ([60], 100 - 40, {})


def test_family_umbrella():
    result = play("family_umbrella", [ada("bless", "bless"), bea()], rounds=2)
    assert stages(result, "def", "ada", "bea") == [3, 1]


def test_sentrys_stool():
    assert levels(play("sentrys_stool", ada("bless", "bless")), "shield", "ada") == [80]


# Venom.


def test_rusty_nail():
    result = play("rusty_nail", ada("attack", "slash", "attack"), rounds=3)
    assert levels(result, "bleed", "dummy") == [2]


def test_leaking_lantern():
    result = play("leaking_lantern", ada("spark a", "spark b", "attack b"), row(hp=4000), 3)
    assert (levels(result, "burn", "a", "b"), dealt(result)[-1]) == ([0, 1], 115)


def test_bad_well_bucket():
    result = play("bad_well_bucket", ada("heal", hp=100), [foe(), foe(id="back", tile=5)])
    assert (levels(result, "poison", "dummy", "back"), result["ada"]["hp"]) == ([1, 0], 300)


def test_second_hand_shroud():
    foes = row(hp=1, statuses=["poison", "poison", "burn"])
    result = play("second_hand_shroud", ada("attack a"), foes)
    found = [levels(result, ill, "b", "c") for ill in ("poison", "burn", "bleed")]
    assert found == [[2, 2], [1, 1], [0, 0]]


def test_mother_of_vinegar():
    result = play("mother_of_vinegar", ada(statuses=["poison"]), foe(statuses=["poison"]), 2)
    assert (amounts(result, unit="dummy"), amounts(result, unit="ada")) == ([500, 600], [80, 80])


def test_cider_press():
    result = play("cider_press", ada("attack"), foe(statuses=["poison", "bleed", "bleed"]))
    assert (dealt(result), result["dummy"]["statuses"]) == ([100, pytest.approx(210, abs=1)], {})
    assert dealt(play("cider_press rusty_nail", ada("attack", "attack"), rounds=2))[1:] == [
        100,
        140,
    ]


def test_dripping_scabbard():
    result = play("dripping_scabbard", ada("poison_blade"), row(), rolls=MISSING)
    assert levels(result, "poison", *"abc") == [2, 2, 2]


def test_barbers_basin():
    assert levels(play("barbers_basin", ada("clarity"), row()), "bleed", *"abc") == [1, 1, 1]


# Fury.


@pytest.mark.parametrize(("hp", "blow"), [(500, 140), (501, 100)])
def test_red_rag(hp, blow):
    assert dealt(play("red_rag", ada("attack", hp=hp))) == [blow]


def test_barbed_hilt():
    result = play("barbed_hilt", ada("attack", "cleave", "attack", hp=30), rounds=3)
    assert (dealt(result), amounts(result, unit="ada")) == ([150, 220, 150], [20, 9])


def test_knotted_handkerchief():
    foes = [foe("attack", id="a", tile=1), foe("wait", "attack", id="b")]
    result = play("knotted_handkerchief", ada("wait", "attack a", "attack a"), foes, 3)
    assert dealt(result) == [140, 100]


def test_notched_broom():
    assert dealt(play("notched_broom", ada("attack a", "attack b"), row(hp=1), 2)) == [100, 150]


def test_head_skittle():
    foes = [each | {"hp": 1} for each in row()]
    assert turns(play("head_skittle", ada(*["attack"] * 3), foes), "ada") == ["attack"] * 2


def test_loving_cup():
    result = play("loving_cup", [ada("sharpen"), bea()])
    assert granted(result, "ada") == granted(result, "bea") == {"mighty": 2, "attuned": 2}


# Footwork.


def test_springboard():
    result = play("springboard", ada("move 2", "attack", "attack", tile=5), rounds=2, intents=True)
    assert dealt(result) == [135, 100]


def test_dropped_rake():
    foes = [*row(), foe(id="d", tile=5)]
    result = play("dropped_rake", ada("move 5", "move 4", "move 1"), foes, 3)
    assert [result.lost(each) for each in "abcd"] == [0, 60, 0, 60]


def test_empty_coat():
    result = play("empty_coat", ada("move 1"), foe("attack", "attack"), 2, rolls=MISSING)
    assert (chances(result, "hit"), dealt(result)) == ([80, 90], [100, 100])


def test_plumb_line():
    assert dealt(play("plumb_line", ada("attack b", "attack a"), row(), 2)) == [130, 90]


@pytest.mark.parametrize(("speed", "blow"), [(11, 115), (9, 100)])
def test_early_worm(speed, blow):
    assert dealt(play("early_worm", ada("attack", stats={"speed": speed}))) == [blow]


def test_barge_pole():
    result = play("barge_pole", ada("attack a", "attack b", "move 3", "attack c"), row(), 4)
    assert (dealt(result), [result[each]["tile"] for each in "abc"]) == (
        [100, 100, 60, 100],
        [1, 5, 3],
    )


def test_stage_hook():
    result = play("stage_hook", ada("power_chord back"), [foe(), foe(id="back", tile=5)])
    assert (result["back"]["tile"], granted(result, "back")) == (2, {"brittle": 3})


# Fortune.


def test_losing_ticket():
    rolls = SURE | {"crit": [False, False, True, False]}
    result = play("losing_ticket", ada(*["attack"] * 4), rounds=4, rolls=rolls)
    assert (chances(result, "crit"), result.relics) == ([5, 9, 13, 5], {"losing_ticket": "4%"})


def test_wishbone():
    result = play("wishbone", ada("attack", "attack"), rolls=SURE | {"crit": True})
    assert (chances(result, "crit"), extras(result)) == ([25, 5], ["ada"])


def test_cracked_monocle():
    result = play("cracked_monocle", ada("attack"))
    assert (chances(result, "hit"), chances(result, "crit")) == ([80], [35])


@pytest.mark.parametrize(("gold", "blow"), [(49, 100), (100, 110), (9000, 140)])
def test_sock_of_coins(gold, blow):
    result = play("sock_of_coins", ada("attack", "slash", level=10), rounds=2, gold=gold)
    assert dealt(result) == [blow, 150]


@pytest.mark.parametrize(("waits", "gold"), [(2, 14), (3, 8)])
def test_egg_timer(waits, gold):
    lua = """event "brawl" { kind = "story",
      play = function(ctx) ctx:battle { { "goblin", level = 1 } } end }"""
    with new_run(lua) as game:
        do(game, "grant relic egg_timer", "grant event test:brawl", *["defend"] * waits)
        assert entries(do(game, "grant outcome win"), "gold")[0]["amount"] == gold


def test_conjurors_sleeve():
    result = play("conjurors_sleeve", ada(*["item potion"] * 4), rounds=2, items=["potion"] * 4)
    assert (extras(result), result.items) == (["ada"] * 2, {})


def test_length_of_string():
    thrower = ada("item potion", "item bomb", "item bomb", items=["potion", "bomb"])
    result = play("length_of_string", thrower, rounds=3, rolls=SURE | {"string": True})
    assert (chances(result, "string"), result.items) == ([70], {})
    with new_run() as game:
        do(game, "grant relic length_of_string")
        assert game.scene().inventory["bomb"] == 2


def test_stolen_belt():
    result = play("stolen_belt", ada("mug a", "mug a"), row(), 2)
    assert (stages(result, "atk", *"abc"), granted(result, "ada")) == ([-1, 0, 0], {"poised": 2})


# Sorcery.


def test_weavers_shuttle():
    actions = "attack", "cleave", "cleave", "move 1", "attack", "defend", "cleave"
    assert dealt(play("weavers_shuttle", ada(*actions), rounds=7)) == [100, 275, 220, 125, 220]


def test_dowsing_rod():
    foes = [each | {"type": "fire"} for each in row()]
    result = play("dowsing_rod", ada("cloudburst", "spark"), foes, 2)
    assert result["ada"]["mana"] == 200 - 6 + 6 * 60 // 100 - 18


def test_paintbox():
    actions = "attack", "attack", "holy_strike", "attack", "mind_spike"
    result = play("paintbox", ada(*actions), foe(type="ice"), 5)
    assert dealt(result) == [100, 100, 172, 115, 260]


def test_two_wicked_candle():
    result = play("two_wicked_candle", ada("holy_strike", "cleave"), rounds=2)
    assert (dealt(result), result["ada"]["mana"]) == ([202, 220], 200 - 19 - 24)


def test_wizards_colander():
    result = play("wizards_colander", ada("spark a"), [*row(), foe(id="d", tile=4)])
    assert [result.lost(each) for each in "abcd"] == [280, 60, 0, 60]


def test_thinking_cap():
    result = play("thinking_cap", ada("defend", "defend", mana=0), rounds=2)
    assert (result["ada"]["mana"], granted(result, "ada")) == (30, {"attuned": 3})


@pytest.mark.parametrize(
    ("types", "factor"), [({"type": "dark"}, 2), ({"type": "fire", "second_type": "earth"}, 4)]
)
def test_red_pencil(types, factor):
    assert dealt(play("red_pencil", ada("analyze"), foe(**types))) == [60 * 1.5 * factor]


def test_wiped_slate():
    assert granted(play("wiped_slate", ada("reboot")), "ada") == {"mighty": 3, "attuned": 3}


# Mercy.


@pytest.mark.parametrize(
    ("heals", "statuses", "shield"), [(1, [], 300), (2, [], 350), (1, ["curse"], 0)]
)
def test_deep_saucer(heals, statuses, shield):
    result = play("deep_saucer", ada(*["heal"] * heals, hp=900, statuses=statuses), rounds=heals)
    assert levels(result, "shield", "ada") == [shield]


def test_mustard_plaster():
    result = play("mustard_plaster", [ada("heal bea", "heal bea"), bea(hp=1)], rounds=2)
    assert stages(result, "atk", "ada", "bea") == [0, 1]


@pytest.mark.parametrize(("hp", "blow"), [(900, 120), (899, 100)])
def test_clean_apron(hp, blow):
    assert dealt(play("clean_apron", ada("attack", hp=hp))) == [blow]


def test_sextons_spade():
    result = play("sextons_spade", [ada("attack a", hp=600), bea(hp=500)], row(hp=1))
    assert (result["ada"]["hp"], result["bea"]["hp"]) == (600, 580)


def test_coffin_bell():
    result = play("coffin_bell", [ada(hp=1), bea()], foe(*["attack ada"] * 4), 4)
    assert [entry["hp"] for entry in result.entries("revive")] == [250]
    assert result.entries("stage", unit="ada", stat="atk", moved=1) and not result["ada"]["hp"]


def test_soup_tureen():
    result = play("soup_tureen", [ada("prayer", hp=100), bea(hp=100)])
    assert (result["ada"]["hp"], result["bea"]["hp"]) == (650, 200)


def test_carbolic_soap():
    result = play("carbolic_soap", [ada("battle_hardened"), bea(statuses=["curse"])])
    assert (levels(result, "shield", "ada", "bea"), result.lost("bea")) == ([160, 160], 0)


# Cunning.


def test_snuffbox():
    result = play("snuffbox", ada("attack a", "attack b"), row(hp=4000), 2)
    assert (granted(result, "a"), granted(result, "b")) == ({}, {"feeble": 2, "dulled": 2})


@pytest.mark.parametrize(
    ("statuses", "blow"), [(["keen"], 115), (["root"], 130), (["root", "burn", "feeble"], 145)]
)
def test_pincushion(statuses, blow):
    victim = foe(statuses=statuses, stages={"atk": -2})
    assert dealt(play("pincushion", ada("attack"), victim)) == [blow]


def test_weighted_pillow():
    result = play("weighted_pillow", ada("attack", "attack"), foe(statuses=["sleep"]), 2)
    assert dealt(result) == [160, 100]


def test_wanted_poster():
    foes = [foe(id="a", tile=1, hp=50), foe(id="b", hp=60)]
    result = play("wanted_poster", ada("attack b", mana=0), foes)
    assert (granted(result, "a"), granted(result, "b")) == ({}, {"marked": 3})
    assert result["ada"]["mana"] == 30


@pytest.mark.parametrize(("statuses", "hatched"), [([], []), (["root"], ["shardling"])])
def test_cuckoos_egg(statuses, hatched):
    result = play("cuckoos_egg", ada("attack a"), row(hp=1, statuses=statuses))
    assert [entry["monster"] for entry in result.entries("summon", side="heroes")] == hatched


def test_silent_whistle():
    assert extras(play("silent_whistle", ada("call_shardling", "call_cairn_warden"))) == ["ada"]


def test_music_box():
    result = play("music_box", ada("lullaby", "lullaby"), row(), 2, rolls={"effect": False})
    assert [turns(result, each) for each in "abc"] == [["lost", "wait"]] * 3


def test_tailors_chalk():
    assert levels(play("tailors_chalk", ada("analyze b"), row()), "marked", *"abc") == [0, 1, 0]
