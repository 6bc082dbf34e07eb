"""Each role's trick, the answers to it, and the formations."""

import pytest
from kit.battles import SURE, dealt, dummy, hero, open_battle
from kit.logs import entries
from kit.mods import content
from kit.runs import do, new_run

from shardfall.errors import ModError
from shardfall.roguelike.bots.combat import best_action

BASE = content().definitions
FORMATIONS = [event for event in BASE.events.values() if "formation" in event.tags]
TOOLS = """
for _, status in ipairs { "root", "stun" } do
  skill(status) { name = status, mana = 0, target = "enemy",
    use = function(ctx) ctx:inflict(ctx.target, status) end }
end
"""


def foe(monster, key="foe", stats=None, **keys):
    stats = {"atk": 100, "speed": 10, **(stats or {})}
    return dummy(key, stats, **{"monster": monster, "bot": "monster", "type": "physical"} | keys)


def ada(key="ada", **keys):
    skills = ["test:root", "test:stun", "shoulder_charge", "grapnel", "step_in"]
    return hero(key, **{"skills": skills} | keys)


def battle(heroes, foes, **keys):
    rolls = SURE | {"tactic": 1, "trick": True, "aim": 1} | keys.pop("rolls", {})
    return open_battle(heroes, foes, 9, rolls, TOOLS, intents=True, **keys)


def card(game, unit="foe"):
    intent = game.scene().units[unit].intent
    return (intent.skill or intent.action).removeprefix("trick_"), intent.tiles, intent.amount


def tiles(game):
    return {unit.id: unit.tile for unit in game.scene().units.values()}


@pytest.mark.parametrize(
    ("monster", "shown", "way_out"),
    [
        ("storm_crow", ("volley", [1, 2, 3], 250), 5),
        ("skeleton", ("sweep", [1, 2, 3], 270), 5),
        ("boar", ("charge", [2, 5], 310), 1),
        ("slime", ("smash", [2], 420), 5),
        ("dryad", ("hex", [2, 3], 250), 1),
    ],
)
def test_a_blow_at_tiles_lands_as_shown_or_is_stepped_out_of(monster, shown, way_out):
    with battle(ada(), foe(monster)) as game:
        assert card(game) == shown
        with game.fork() as twin:
            assert dealt(do(twin, "wait"), "foe") == [shown[2]]
        assert dealt(do(game, f"move {way_out}", "wait"), "foe") == []


def test_a_hex_is_sure_of_its_status_and_a_missed_smash_leaves_an_opening():
    with battle(ada(), foe("dryad"), rolls={"effect": False}) as game:
        assert [e["status"] for e in entries(do(game, "wait"), "status", unit="ada")] == ["root"]
    with battle(ada(), foe("slime")) as game:
        do(game, "move 1", "wait")
        assert dealt(do(game, "attack foe")) == [125]


def test_nobody_is_caught_who_could_not_step_away():
    with battle([ada(), ada("bea", tile=3, stats={"speed": 9})], foe("storm_crow")) as game:
        assert card(game)[0] == "attack"


def test_a_scenario_without_intents_has_no_tricks():
    with open_battle(ada(), foe("boar"), 1, SURE | {"tactic": 1}, TOOLS) as game:
        assert dealt(do(game, "wait", "auto"), "foe") == [100]


@pytest.mark.parametrize(
    ("answer", "then"),
    [("test:root", "attack"), ("test:stun", "wait"), ("shoulder_charge", "move")],
)
def test_root_a_stun_and_a_push_each_stop_a_charge(answer, then):
    with battle([ada(), ada("bea", tile=1)], foe("boar"), rolls={"effect": False}) as game:
        do(game, f"skill {answer} foe")
        assert card(game)[0] == then


def test_a_charge_pushes_the_front_hero_behind_the_other():
    with battle([ada(), ada("bea", tile=5)], foe("boar")) as game:
        assert dealt(do(game, "wait", "wait"), "foe") == [310, 310]
        assert tiles(game) == {"ada": 5, "bea": 2, "foe": 2}


@pytest.mark.parametrize(
    ("monster", "bare", "covered"), [("glass_lizard", 200, 200), ("frost_wolf", 240, 100)]
)
def test_an_ally_can_cover_the_quarry(monster, bare, covered):
    with battle([ada(tile=1), ada("bea", tile=5, hp=500)], foe(monster)) as game:
        assert card(game)[1:] == ([5], bare)
        hits = entries(do(game, "move 2", "wait", "wait"), "hit")
        assert [(hit["target"], hit["amount"]) for hit in hits] == [("ada", covered)]


def test_an_angler_and_a_grapnel_pull_and_step_in_swaps():
    foes = [foe("bog_toad"), dummy(tile=4)]
    with battle([ada(tile=1), ada("bea", tile=6)], foes) as game:
        do(game, "skill grapnel dummy", "wait", "wait")
        assert tiles(game) == {"ada": 1, "bea": 3, "foe": 2, "dummy": 1}
        do(game, "skill step_in bea")
        assert (tiles(game)["ada"], tiles(game)["bea"]) == (3, 1)


def test_a_card_counts_the_chant_that_comes_before_it():
    with battle(ada(), [foe("scarecrow", "singer", tile=1), foe("slime")]) as game:
        assert card(game) == ("smash", [2], 630)
        assert dealt(do(game, "wait"), "foe") == [630]


def test_a_chanter_raises_the_others_and_a_mender_heals_them():
    foes = [foe("scarecrow"), foe("aurora_sprite", "nurse", tile=5), dummy(tile=1, hp=1000)]
    with battle(ada(), foes) as game:
        do(game, "wait", "wait")
        units = game.scene().units
        assert [units[key].stages["atk"] for key in ("foe", "nurse", "dummy")] == [0, 1, 1]
        assert units["dummy"].hp == 1000 + 2000


@pytest.mark.parametrize(
    ("first", "victims"), [("attack dummy", ["foe", "dummy"]), ("skill test:stun foe", ["dummy"])]
)
def test_a_bodyguard_takes_one_blow_a_round_unless_stunned(first, victims):
    with battle([ada(tile=1), ada("bea")], [foe("guard"), dummy(tile=1)]) as game:
        hits = entries(do(game, first, "attack dummy"), "hit")
        assert [hit["target"] for hit in hits if hit["source"] != "foe"] == victims


@pytest.mark.parametrize(
    ("answer", "gold", "over"),
    [("wait", 76, True), ("skill test:root foe", 76, False), ("attack foe", 100, True)],
)
def test_a_thief_runs_with_three_drops_of_gold_unless_stopped(answer, gold, over):
    with battle(ada(), foe("bandit", hp=50), gold=100) as game:
        do(game, "wait")
        assert card(game)[0] == "bolt"
        do(game, answer)
        assert (game.scene().gold, game.over) == (gold, over)


@pytest.mark.parametrize(
    ("answer", "lost", "over"),
    [("wait", [180], True), ("defend", [90], True), ("skill test:stun foe", [], False)],
)
def test_a_bomb_bursts_as_its_second_action(answer, lost, over):
    with battle(ada(), foe("fire_beetle")) as game:
        assert dealt(do(game, "wait"), "foe") == [100]
        assert (dealt(do(game, answer), "foe"), game.over) == (lost, over)
        assert over or card(game)[0] == "attack"


def test_a_caller_calls_once():
    with battle(ada(stats={"max_hp": 9999}), foe("hornet")) as game:
        assert len(entries(do(game, *["wait"] * 5), "summon")) == 1


def test_a_crowded_fighter_throws_something():
    with battle(ada(), [dummy(), foe("guard", tile=5)]) as game:
        assert card(game) == ("lob", [2], 130)


@pytest.mark.parametrize(
    ("heroes", "foes", "best"),
    [
        (ada(skills=[]), foe("boar"), ("move", "1")),
        (ada(skills=[], statuses=["root"], hp=600), foe("slime"), ("defend",)),
        ([ada(skills=[], tile=1), ada("bea", tile=5, hp=230)], foe("frost_wolf"), ("move", "2")),
        (
            ada(skills=["test:root"], statuses=["root"], hp=310),
            foe("boar", stats={"max_hp": 300}),
            ("skill", "test:root", "foe"),
        ),
        (ada(skills=["test:stun"], statuses=["root"]), foe("slime"), ("skill", "test:stun", "foe")),
    ],
    ids=["a step", "Defend", "cover", "Root", "a stun"],
)
def test_each_answer_is_the_smart_bots_best_somewhere(heroes, foes, best):
    with battle(heroes, foes) as game:
        assert best_action(game, game.scene()) == best


def test_a_mod_gives_a_role_to_its_own_monster():
    stats = "stats = { max_hp = 9, atk = 9, def = 0, speed = 1 }"
    lua = f'monster "imp" {{ name = "Imp", {stats} }} require("base:lib.roles").give("imp", "%s")'
    with open_battle(hero(), foe("test:imp"), lua=lua % "archer", api=2, intents=True) as game:
        assert card(game) == ("volley", [1, 2, 3], 250)
    with pytest.raises(ModError, match="there is no role 'archr'"):
        content(lua % "archr", api=2)


@pytest.mark.parametrize("biome", BASE.biomes)
def test_each_biome_has_six_formations(biome):
    assert sum(biome in event.biomes for event in FORMATIONS) >= 6


def test_each_formation_is_set_out_in_full_with_melee_where_it_can_fight():
    with new_run() as game:
        do(
            game,
            "grant level 40",
            "grant danger 40",
            "grant companion bard",
            "grant companion cleric",
        )
        for event in FORMATIONS:
            with game.fork() as twin:
                log = do(twin, f"grant event {event.id}")
                assert len(entries(log, "battle")[0]["monsters"]) == 5
                first = twin.scene().monsters[:3]
                assert all(unit.intent for unit in first if unit.hp)
                assert any(unit.reach == "melee" for unit in first)
