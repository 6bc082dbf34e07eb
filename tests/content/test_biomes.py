"""Each biome's rule, and the fights that its map offers."""

import pytest
from kit.battles import dealt, dummy, fight, hero
from kit.logs import entries
from kit.mods import content
from kit.runs import do, new_run

DEFINITIONS = content().definitions
BIOMES = list(DEFINITIONS.biomes)
FIGHTS = [
    event
    for event in DEFINITIONS.events.values()
    if event.kind in ("battle", "semi_boss", "boss") and event.weight and not event.available
]
BOLT = """skill "bolt" { name = "Bolt", mana = 0, target = "enemy", type = "fire",
  use = function(ctx) ctx:attack(ctx.target) end }"""


def run_in(biome, level=1, seed="1", companions=()):
    game = new_run(seed=seed)
    do(game, f"grant level {level}", f"grant danger {level}", f"grant biome {biome}")
    do(game, "grant talent none", *(f"grant companion {name}" for name in companions))
    return game


@pytest.mark.parametrize("biome", BIOMES)
def test_a_biome_has_a_rule_a_map_and_fights_of_its_own(biome):
    definition = DEFINITIONS.biomes[biome]
    assert definition.rule and definition.on and definition.icons
    assert {e.kind for e in FIGHTS if e.biomes == [biome]} == {"battle", "semi_boss", "boss"}


def test_meadow_mends_on_the_first_defend_only():
    ada = hero(hp=500, statuses=["poison", "silence"], actions=["defend", "defend"])
    result = fight(ada, dummy(hp=100, actions=["defend"]), rounds=2, biome="meadow")
    assert result["ada"]["hp"] == 500 + 200
    assert [e["status"] for e in result.entries("status_ended", reason="cured")] == ["poison"]
    assert result["dummy"]["hp"] == 100


def test_meadow_mends_again_in_the_next_battle():
    game = run_in("meadow")
    for _ in range(2):
        do(game, "grant event road_barred", "grant hp 1")
        assert entries(do(game, "grant rolls hit 0", "defend"), "heal")
        do(game, "grant outcome fled")


@pytest.mark.parametrize(("tile", "chance"), [(2, 90), (5, 70)])
def test_forest_hides_the_back_row(tile, chance):
    result = fight(hero(actions=["attack"]), dummy(tile=tile), biome="forest")
    assert [hit["chance"] for hit in result.entries("hit")] == [chance]


@pytest.mark.parametrize(("action", "third"), [("test:bolt", 150), ("attack", 100)])
def test_desert_strengthens_spells_every_third_round(action, third):
    ada = hero(skills=["test:bolt"], actions=[action] * 4)
    assert dealt(fight(ada, rounds=4, biome="desert", lua=BOLT)) == [100, 100, third, 100]


@pytest.mark.parametrize(
    ("actions", "hits"),
    [
        (["move 1", "attack", "attack"], [140, 100]),
        (["move 1", "move 2", "attack"], [140]),
        (["move 1", "defend", "attack"], [100]),
    ],
)
def test_tundra_carries_a_move_into_the_next_action(actions, hits):
    assert dealt(fight(hero(actions=actions), rounds=3, biome="tundra")) == hits


@pytest.mark.parametrize(
    ("statuses", "hit"), [([], 100), (["shield"], 100), (["root"], 130), (["root", "burn"], 130)]
)
def test_swamp_punishes_a_harmful_status(statuses, hit):
    assert dealt(fight(hero(actions=["attack"]), dummy(statuses=statuses), biome="swamp")) == [hit]


@pytest.mark.parametrize(("second", "lost"), [("wait", 120), ("move 1", 0)])
def test_volcano_erupts_under_whoever_stays(second, lost):
    result = fight(hero(actions=["wait", second]), rounds=3, biome="volcano")
    assert (result.lost("ada"), result.lost("dummy")) == (lost, 600)
    assert "tile 2" in result.entries("say")[0]["text"]


def test_no_rule_applies_outside_a_biome():
    ada = hero(hp=500, actions=["defend", "move 1", "attack"])
    result = fight(ada, rounds=3)
    assert (result["ada"]["hp"], dealt(result)) == (500, [100])


@pytest.mark.parametrize("event", FIGHTS, ids=lambda event: event.id)
@pytest.mark.parametrize("companions", [(), ("rogue", "bard")], ids=["alone", "three"])
def test_a_fight_event_opens_a_battle_and_ends_after_it(event, companions):
    game = run_in((event.biomes or BIOMES)[0], event.min_level, companions=companions)
    do(game, "grant rolls hit 0", f"grant event {event.id}")
    while game.prompt == "choice":
        game.apply(game.legal()[0])
    ranks = [DEFINITIONS.monsters[unit.monster].rank for unit in game.scene().monsters]
    assert ranks[0] == ("normal" if event.kind == "battle" else event.kind)
    do(game, "grant outcome win")
    assert event.name and game.scene().run.victories == 1


@pytest.mark.parametrize("biome", BIOMES)
def test_every_native_can_bar_the_road(biome):
    monsters = DEFINITIONS.monsters.values()
    natives = {m.id for m in monsters if m.biomes == [biome] and m.rank == "normal"}
    game, met = run_in(biome, 12), set()
    for position in range(1, len(natives) + 1):
        do(game, "grant rolls hit 0", f"grant rolls monster {position}", "grant event road_barred")
        met |= {unit.monster for unit in game.scene().monsters}
        do(game, "grant outcome fled")
        if game.prompt == "destination":
            game.apply(game.legal()[0])
    assert met == natives


def test_sleeping_foes_can_be_struck_first():
    game = run_in("meadow")
    log = do(game, "grant event caught_napping", "choose 1")
    asleep = [e["unit"] for e in entries(log, "status", status="sleep")]
    assert asleep == [unit.id for unit in game.scene().monsters] != []
    assert not game.scene().heroes[0].statuses


@pytest.mark.parametrize(("quiet", "prompt"), [(1, "trip"), (0, "action")])
def test_sleeping_foes_can_be_passed(quiet, prompt):
    game = run_in("meadow")
    do(game, f"grant rolls sneak {quiet}", "grant event caught_napping", "choose 2")
    assert game.prompt == prompt


@pytest.mark.parametrize(("talent", "stage"), [("search", ("atk", 1)), ("none", ("def", -1))])
def test_search_turns_an_ambush_round(talent, stage):
    game = run_in("meadow", 4)
    log = do(game, f"grant talent {talent}", "grant rolls hit 0", "grant event roadside_ambush")
    assert [(e["stat"], e["by"]) for e in entries(log, "stage")] == [stage]


@pytest.mark.parametrize(("answer", "foes"), [(1, 1), (2, 2)])
def test_greed_brings_one_more_monster(answer, foes):
    game = run_in("meadow", 5)
    do(game, "grant rolls pack 0", "grant event shared_spoils", f"choose {answer}")
    assert len(game.scene().monsters) == foes
