"""What the player is told is true: descriptions are held to behaviour, over all content."""

import re
from collections import Counter

import pytest
from kit.battles import dummy, fight, hero, open_battle
from kit.logs import entries
from kit.mods import content
from kit.runs import do, new_run, progress

from shardfall.mods.files import base_mod
from shardfall.roguelike.screens import panels
from shardfall.ui.menus import Menus
from systems import describe

BASE = content().definitions
SHOWN = [*BASE.skills.values(), *BASE.items.values(), *BASE.statuses.values()]
SCRIPTS = {path: text for path, text in base_mod().files.items() if path.endswith(".lua")}
IN_POINTS = {"attack_roll", "physical_roll", "spell_roll", "evasion"}  # each is worth 5%


def about(definition):
    return describe.about(BASE, definition)


def menu(game):
    return Menus(game, game.scene()).root().entries


def test_every_number_that_a_script_reads_is_shown():
    hidden = [
        f"{each.id}.{field}"
        for each in [*SHOWN, *BASE.talents.values()]
        for field, value in each.extra.items()
        if type(value) in (int, float)
        and str(abs(value) * (5 if field in IN_POINTS else 1)) not in about(each)
    ]
    assert hidden == []


def test_no_description_has_a_number_typed_into_it():
    typed = [each.id for each in SHOWN if re.search(r"\d", each.description)]
    unfilled = [each.id for each in SHOWN if "{" in about(each)]
    assert (typed, unfilled) == ([], [])


def test_a_patch_changes_the_number_that_is_shown():
    patched = content('patch("item", "misers_prism", { discount = 35 })').definitions
    assert "35% less" in describe.about(patched, patched.items["misers_prism"])
    own = content(
        'item "a" { name = "A", slot = "charm", price = 1, description = "{b} {c}", b = 2 }'
    )
    assert own.definitions.description(own.definitions.items["test:a"]) == "2 {c}"


def test_each_biomes_rule_has_the_number_of_its_script():
    fields = {key: biome.extra for key, biome in BASE.biomes.items()}
    assert {key: int(re.search(r"(\d+)%", b.rule)[1]) for key, b in BASE.biomes.items()} == {
        "meadow": fields["meadow"]["heal"],
        "forest": 5 * fields["forest"]["cover"],
        "desert": fields["desert"]["spell_share"] - 100,
        "tundra": fields["tundra"]["run_up_share"] - 100,
        "swamp": fields["swamp"]["rot_share"] - 100,
        "volcano": fields["volcano"]["percent"],
    }


def use(definition):
    """By a hero at a tenth of 1000 HP and of 1000 mana, with every roll going their way."""
    is_skill = definition.category == "skill"
    aim = {"enemy": " dummy", "ally": " ada", "any_ally": " ada"}.get(definition.target, "")
    ada = hero(
        stats={"max_mana": 1000},
        hp=100,
        mana=100,
        actions=[f"{'' if is_skill else 'item '}{definition.id}{aim}"],
        **{"skills" if is_skill else "items": [definition.id]},
    )
    result = fight(ada, dummy(type="arcane"), rolls={"hit": True, "crit": False, "effect": True})
    assert not result.entries("refused"), result.log
    ends = next(
        n
        for n, e in enumerate(result.log)
        if e["kind"] in ("action", "turn_lost") and e["unit"] == "dummy"
    )
    return result.log[:ends]


USABLE = [
    each
    for each in [*BASE.skills.values(), *(item for item in BASE.items.values() if item.use)]
    if not getattr(each, "usable", None) and each.target != "fallen_ally"
]


@pytest.mark.parametrize(
    "definition",
    [
        each
        for each in USABLE
        if each.extra.keys() & {"heal", "restore", "shield", "inflicts", "grants"}
    ],
    ids=lambda each: each.id,
)
def test_a_shown_number_is_the_effect(definition):
    facts, log = about(definition).partition(". ")[0].lower(), use(definition)
    most = entries(log, "status", status="hale"), entries(log, "status", status="brimming")
    hp, mana = (1300 if raised else 1000 for raised in most)
    if found := re.search(r"heals (\d+)%(?! a level)", facts):
        assert entries(log, "heal", unit="ada")[0]["amount"] == min(
            hp - 100, hp * int(found[1]) // 100
        )
    if found := re.search(r"restores (\d+)% mana(?! a level)", facts):
        assert entries(log, "mana")[-1]["amount"] == min(mana - 100, mana * int(found[1]) // 100)
    if found := re.search(r"shields for (\d+)%", facts):
        assert entries(log, "status", status="shield")[0]["level"] == 10 * int(found[1])
    for status in filter(
        None, [definition.extra.get("inflicts"), *definition.extra.get("grants", ())]
    ):
        name = BASE.statuses[status].name.lower()
        told = re.search(
            rf"(?:(\d+)% )?{name}(?: level (\d+))?(?:[^;]* for (\d+) turn)?(?=[;,]|s?$|s;)", facts
        )
        (entry, *_) = entries(log, "status", status=status)
        assert entry["level"] == int(told[2] or 1)
        assert not told[3] or entry["turns"] == int(told[3])
        assert not told[1] or entries(log, "roll", purpose="effect")[0]["chance"] == int(told[1])


def test_each_cure_has_something_to_cure():
    specials = (BASE.skills[m.special] for m in BASE.monsters.values() if m.special and m.worth)
    mistakes = (item for item in BASE.items.values() if item.disguise and not item.slot)
    met = {each.extra.get("inflicts") for each in [*specials, *mistakes]}
    cured = {
        status for item in BASE.items.values() if item.id != "panacea" for status in item.cures
    }
    assert cured - met == set()


def test_a_resistance_is_not_always_an_immunity():
    for wound, resistance in (("poison", "mithridatic"), ("bleed", "thick_skinned")):
        specials = (BASE.skills[m.special].extra for m in BASE.monsters.values() if m.special)
        strongest = max(each.get("levels", 1) for each in specials if each.get("inflicts") == wound)
        assert strongest + BASE.statuses[resistance].extra[f"{wound}_taken"] > 0


def test_no_two_events_share_a_name():
    names = Counter(event.name for event in BASE.events.values() if event.name)
    assert [name for name, count in names.items() if count > 1] == []


def test_no_lock_needs_the_talent():
    gated = [path for path, text in SCRIPTS.items() if '", talent = "lockpicking"' in text]
    assert gated == []


@pytest.mark.parametrize(("roll", "opens"), [(6, True), (5, False)])
def test_a_lock_opens_on_a_six(roll, opens):
    with new_run(talent="search") as game:
        do(
            game,
            f"grant rolls talent {roll}",
            "grant event thieves_school",
        )
        assert menu(game)[0].label.endswith("(1 in 6)")
        log = do(game, "choose 1")
        assert bool(entries(log, "gold")) == opens
        assert opens or "Half your pick" in game.refusal(["choose", "1"])


def test_leads_take_turns():
    lua = "".join(
        f'event "{key}" {{ name = "{key}", kind = "story", play = print }}' for key in "ab"
    )
    lua += 'event "both" { kind = "story", play = function(ctx) ctx:queue "a" ctx:queue "b" end }'
    lua += 'event "idle" { kind = "story", play = function() end }'
    with new_run(lua) as game:
        do(game, "grant event test:both")
        assert menu(game)[1].label.endswith(": a")
        do(game, "go 1")
        while game.prompt != "trip":
            do(game, "grant abandon" if game.prompt in ("choice", "shop") else "grant outcome win")
        assert progress(game).path and menu(game)[1].label.endswith(": b")


def test_there_is_no_flight_from_a_fallen_boss():
    king = {"id": "king", "monster": "harvest_king", "tile": 1, "hp": 1, "bot": "wait"}
    with open_battle(hero(stats={"speed": 99}), [king, dummy()], rounds=3) as game:
        do(game, "attack king", "wait")
        assert game.actor == "ada" and "no escape" in game.refusal(["flee"])


@pytest.mark.parametrize("cure", ["holy_light", "full_heal", "resurrection"])
def test_any_end_of_the_grey_fever_hurts_the_abbess_once(cure):
    abbess = {"id": "abbess", "monster": "grey_abbess", "stats": {"max_hp": 1000, "speed": 1}}
    ada = hero(statuses=["grey_fever"], skills=[cure], actions=[f"{cure} ada"])
    result = fight(ada, {**abbess, "bot": "wait"})
    assert [e["amount"] for e in result.entries("damage", unit="abbess")] == [50]


@pytest.mark.parametrize(("biome", "kind"), [("volcano", "Fire"), ("desert", "Earth")])
def test_the_menu_has_todays_type_and_cost(biome, kind):
    ada = hero(crystals=["geomancer"], charm="misers_prism")
    with open_battle(ada, biome=biome) as game:
        (row,) = (each for each in menu(game) if each.label.startswith("Earthcall"))
        told = f"4 mana; {kind} x1.3"
        assert told in row.detail and told in "".join(panels.sheet(BASE, game.scene()))
        assert entries(do(game, "skill earthcall dummy"), "hit")[0]["type"] == kind.lower()


def test_a_netted_foe_does_not_swing():
    foe = dummy(statuses=["netted"], skills=["slash", "arcane_missile"])
    with open_battle(hero(), foe) as game:
        do(game, "wait")
        assert [each[:2] for each in game.legal() if "ada" in each] == [("skill", "arcane_missile")]


def test_the_warden_covers_its_caller():
    ada = hero(tile=6, skills=["call_cairn_warden"], actions=["call_cairn_warden dummy"])
    assert fight(ada).entries("summon")[0]["tile"] == 3


def test_a_wide_swing_clips_only_what_is_in_reach():
    ada = hero(tile=1, skills=["wide_swing"], actions=["wide_swing b"])
    front = fight(ada, [dummy(key, tile=n) for n, key in enumerate("abc", 1)])
    back = fight(ada, [dummy("a", tile=4), dummy("b", tile=5), dummy("cover", tile=1)])
    assert [[e["target"] for e in each.entries("hit")] for each in (front, back)] == [
        ["b", "a"],
        ["b"],
    ]


def test_the_last_candle_mends_after_the_blow():
    result = fight(hero(hp=5, charm="last_candle"), dummy(actions=["attack ada"]))
    told = [(e["kind"], e["hp"]) for e in result.log if e["kind"] in ("damage", "heal")]
    assert told == [("damage", 1), ("heal", 151)]


def test_every_inn_can_be_had_for_nothing():
    with new_run(talent="search") as game:
        do(game, "grant gold 900", "grant event magpie_inn")
        assert not menu(game)[4].detail
        assert not entries(do(game, "choose 5"), "gold")


def test_the_silver_seam_is_safe_with_trap_disarming():
    with new_run(talent="trap_disarming") as game:
        log = do(game, "grant rolls roll 1", "grant event silver_seam", *["choose 1"] * 5)
        assert entries(log, "gold") and not entries(log, "damage")


def test_the_stillrooms_potions_have_names():
    for seed in "123":
        with new_run(talent="alchemy", seed=seed) as game:
            do(game, "grant danger 10", "grant event sinking_keep", "choose 1")
            assert not game.scene().unidentified


def test_pennywhistle_notes_a_purchase_beside_a_sale():
    with new_run() as game:
        do(game, "grant item elixir", "grant event pennywhistles", "sell elixir")
        do(
            game,
            " ".join(next(c for c in game.legal() if c[0] == "buy" and c[-1] in ("1", "potion"))),
        )
        assert "gives you a tick" in str(do(game, "leave"))


def test_an_answer_shows_what_it_gives_and_says_once_what_it_lacks():
    with new_run(talent="search") as game:
        do(game, "grant event summit_hermit", "choose 1")
        assert re.match(r"\d+ mana", menu(game)[0].detail)
        do(game, "grant abandon", "grant event ticking_parcel")
        assert (menu(game)[0].refusal, menu(game)[0].detail) == ("Nobody has Trap Disarming.", "")
