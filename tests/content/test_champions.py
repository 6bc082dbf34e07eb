"""Each semi-boss's and boss's trick, and what the screen says of it beforehand."""

from collections import Counter

import pytest
from kit.battles import SURE, amounts, dealt, dummy, fight, hero, open_battle, turns
from kit.logs import entries
from kit.mods import content
from kit.runs import do, new_run

DEFINITIONS = content().definitions
CHAMPIONS = [m for m in DEFINITIONS.monsters.values() if m.rank != "normal" and m.biomes]
SPELLS = """
for _, element in ipairs { "fire", "water", "arcane" } do
  skill(element) { name = element, mana = 0, target = "enemy", type = element,
    use = function(ctx) ctx:attack(ctx.target) end }
end
skill "daze" { name = "Daze", mana = 0, target = "enemy",
  use = function(ctx) ctx:inflict(ctx.target, "stun") end }
skill "mire" { name = "Mire", mana = 0, target = "self",
  use = function(ctx) ctx:stage(ctx.user, "speed", -1) end }
skill "pin" { name = "Pin", mana = 0, target = "enemy",
  use = function(ctx) ctx:inflict(ctx.target, "root") end }
skill "shove" { name = "Shove", mana = 0, target = "enemy",
  use = function(ctx) ctx:move(ctx.target, ctx.target.column + 3) end }
"""
SKILLS = [f"test:{name}" for name in ("fire", "water", "arcane", "daze", "mire", "pin", "shove")]


def by_id(definition):
    return definition.id


def ada(*actions, stats=None, **keys):
    return hero(stats=stats, skills=SKILLS, actions=list(actions), **keys)


def ally(id, tile, *actions, **keys):
    return ada(*actions, id=id, tile=tile, **keys)


def champion(monster, stats=None, **keys):
    """With 1000 HP and 100 ATK, so that a blow does 100 times its power."""
    return dummy("foe", {"max_hp": 1000, "atk": 100, **(stats or {})}, monster=monster, **keys)


def versus(monster, heroes, rounds, stats=None, **keys):
    """Without intents, against a monster `foe` which waits but for its hooks."""
    return fight(heroes, champion(monster, stats, **keys), rounds, lua=SPELLS)


def shown(monster, heroes, rounds=1, play=fight, **keys):
    """With intents and free steps. Between its tricks, `foe` attacks."""
    foe = champion(monster, bot="monster", **keys)
    return play(heroes, foe, rounds, {**SURE, "tactic": 1}, lua=SPELLS, intents=True)


def watch(monster, heroes=None, **keys):
    """The same battle, at its first prompt."""
    return shown(monster, heroes or ada(), 20, open_battle, **keys)


def card(game, unit="foe"):
    intent = game.scene().units[unit].intent
    return intent.skill, intent.tiles, intent.amount


def warning(game, unit="foe"):
    return game.scene().warnings.get(unit)


def hits(result, skill):
    """What a skill has done to each unit that it hit."""
    total = Counter()
    for entry in result.entries("damage", by=skill):
        total[entry["unit"]] += entry["amount"]
    return total


def stuns(result):
    return len(result.entries("status", unit="foe", status="stun"))


# All of them.

TRICKS = {
    "bellwether": "paw_the_ground",
    "march_hare": "flying_kick",
    "harvest_king": "measure_the_swathe",
    "mouldwarp": "heave",
    "brood_mother": "lay_egg",
    "woodwose": "timber",
    "erlking": "hunting_horn",
    "thunder_oak": "tenth_stroke",
    "dune_duellist": "en_garde",
    "noon_double": "same_to_you",
    "glass_sphinx": "other_face",
    "dune_worm": "sinking_sand",
    "rime_warden": "ice_over",
    "beachmaster": "belly_flop",
    "white_wyrm": "long_breath",
    "mother_holle": "shake_the_quilt",
    "leech_queen": "latch_on",
    "stilt_heron": "spearfish",
    "fen_hydra": "every_mouth",
    "granny_greenteeth": "put_the_pots_on",
    "kiln_walker": "rattle_the_lid",
    "cockatrice": "basalt_stare",
    "ash_phoenix": "feather_the_nest",
    "bell_founder": "the_pour",
}


def test_each_biome_has_two_of_each_rank_and_each_has_a_lair():
    homes = Counter((biome, monster.rank) for monster in CHAMPIONS for biome in monster.biomes)
    assert homes == {(b, rank): 2 for b in DEFINITIONS.biomes for rank in ("semi_boss", "boss")}
    for monster in CHAMPIONS:
        lair = DEFINITIONS.events[monster.id]
        assert (lair.kind, lair.biomes) == (monster.rank, monster.biomes)


def test_champions_quest_bosses_and_their_minions_have_portraits():
    minions = {"egg_sac", "spiderling", "briar_hound", "scalding_pot", "stock_pot", "mark_two"}
    drawn = [m for m in DEFINITIONS.monsters.values() if m.rank != "normal" or m.id in minions]
    assert len(drawn) == 24 + 7 + len(minions)
    for monster in drawn:
        assert len(monster.portrait) == 3, monster.id
        assert all(len(x) <= 9 and x.isascii() and x.isprintable() for x in monster.portrait)
    assert len({tuple(monster.portrait) for monster in drawn}) == len(drawn)


@pytest.mark.parametrize("monster", CHAMPIONS, ids=by_id)
@pytest.mark.parametrize("speeds", [[11], [11, 11, 11], [11, 9, 9]], ids=str)
def test_a_trick_comes_within_two_actions_and_the_card_tells_the_truth(monster, speeds):
    """The monster has speed 10. Its card is read at the last prompt before each action."""
    party = [
        ally(name, tile, stats={"speed": speed, "max_hp": 10_000})
        for name, tile, speed in zip(("ada", "bo", "cy"), (2, 1, 5), speeds, strict=False)
    ]
    foe, rolls = champion(monster.id, bot="monster"), {**SURE, "effect": False}
    announced, warned = [], False
    with open_battle(party, foe, 20, rolls, lua=SPELLS, intents=True) as game:
        while len(announced) < 5:
            scene = game.scene()
            intent, log = scene.units["foe"].intent, do(game, "wait")
            said = [*scene.warnings.values(), *game.scene().warnings.values()]
            assert all(len(text) <= 75 for text in said), said
            warned |= bool(said) and len(announced) < 2
            for action in entries(log, "action", unit="foe"):
                announced.append(intent.skill)
                assert (action["action"], action["skill"]) == (intent.action, intent.skill)
                taken = Counter()
                for hit in entries(log, "hit", source="foe"):
                    taken[scene.units[hit["target"]].tile] += hit["amount"]
                assert intent.amount == max(taken.values(), default=None)
                if taken or intent.fixed:
                    assert set(taken) == {each.tile for each in scene.heroes} & set(intent.tiles)
    assert TRICKS[monster.id] in announced[:2] and warned


@pytest.mark.parametrize("monster", CHAMPIONS, ids=by_id)
@pytest.mark.parametrize(("level", "size"), [(1, 1), (40, 3)])
def test_a_champion_fights_to_the_end_and_gives_a_tell(monster, level, size):
    sturdy = {"max_hp": 100_000}
    if level > 1:
        sturdy["atk"] = 3 * level  # for the skills, gear and relics that they lack
    heroes = [
        {"class": name, "level": level, "weapon": "bow", "stats": sturdy, "bot": "monster"}
        for name in ("warrior", "rogue", "cleric")[:size]
    ]
    foe = {"id": "foe", "monster": monster.id, "level": level}
    result = fight(heroes, foe, rounds=None, rolls={"effect": False})
    assert result.outcome == "win" and result.entries("say")
    assert not [e for e in result.entries("stage", unit="foe") if e["by"] > 0]


@pytest.mark.parametrize(
    "status", ["winding_up", "phoenix_egg", "open_stump", "on_guard", "latched"]
)
def test_a_champions_status_can_come_and_go_outside_battle(status):
    lua = f"""event "e" {{ kind = "story", play = function(ctx)
      ctx:inflict(ctx.leader, "{status}") ctx:cure(ctx.leader, "{status}") end }}"""
    with new_run(lua) as game:
        log = do(game, "grant event test:e")
        assert [entry["reason"] for entry in entries(log, "status_ended")] == ["cured"]


# Without intents, a great blow is wound up a turn ahead.


@pytest.mark.parametrize(("answer", "lost", "stunned"), [("wait", 260, 0), ("defend", 130, 1)])
def test_bellwether_stuns_himself_on_a_defender(answer, lost, stunned):
    result = versus("bellwether", ada("wait", "wait", answer), 3)
    assert (result.lost("ada"), stuns(result)) == (lost, stunned)


def test_a_slower_hero_can_answer_a_wind_up():
    result = versus("bellwether", ada("wait", "defend", stats={"speed": 4}), 2)
    assert dealt(result, "foe") == [130]


def test_a_wind_up_waits_for_a_hero_who_has_just_been_slowed():
    result = versus("bellwether", ada("wait", "test:mire", "defend"), 4)
    assert dealt(result, "foe") == [130]


def test_hard_control_spoils_a_wind_up():
    assert versus("bellwether", ada("wait", "wait", "test:daze"), 5).lost("ada") == 0


@pytest.mark.parametrize(
    ("hp", "answer", "lost"),
    [(1000, "wait", 250), (1000, "move 1", 0), (500, "move 1", 250), (500, "move 5", 0)],
)
def test_harvest_king_reaps_a_tile_and_later_a_row(hp, answer, lost):
    result = versus("harvest_king", ada("wait", "wait", answer), 3, hp=hp)
    assert result.lost("ada") == lost
    assert result["foe"]["stages"].get("def", 0) == (0 if lost else -1)


@pytest.mark.parametrize(("smash", "hatched"), [(False, 1), (True, 0)])
def test_brood_mothers_egg_hatches_unless_smashed(smash, hatched):
    egg = versus("brood_mother", ada(), 2).entries("summon", monster="egg_sac")[0]["unit"]
    result = versus("brood_mother", ada("wait", "wait", f"attack {egg}" if smash else "wait"), 4)
    assert len(result.entries("summon", monster="spiderling")) == hatched


def test_erlking_is_hidden_until_his_hound_falls():
    hound = versus("erlking", ada(), 1, tile=5).entries("summon", tile=2)[0]["unit"]
    archer = ada("wait", "test:arcane foe", f"attack {hound}", "test:arcane foe")
    result = versus("erlking", archer, 4, tile=5)
    assert [hit["amount"] for hit in result.entries("hit", target="foe")] == [50, 100]
    assert stuns(result) == 1


@pytest.mark.parametrize(("hp", "hounds"), [(501, 1), (500, 2)])
def test_erlking_calls_a_second_hound_at_half_health(hp, hounds):
    assert len(versus("erlking", ada(), 4, tile=5, hp=hp).entries("summon")) == hounds


@pytest.mark.parametrize(
    ("actions", "keys", "lost"),
    [
        (["wait", "wait", "attack"], {}, 180),
        (["wait", "wait", "test:fire"], {}, 0),
        (["wait", "wait", "attack"], {"tile": 5, "weapon": "bow"}, 0),
        (["attack", "attack", "wait", "attack"], {}, 0),
    ],
)
def test_dune_duellist_ripostes_against_steel_while_on_guard(actions, keys, lost):
    assert versus("dune_duellist", ada(*actions, **keys), 4).lost("ada") == lost


def test_glass_sphinx_turns_from_stone_to_mirror():
    result = versus("glass_sphinx", ada("attack", "test:fire", "attack", "test:fire"), 4)
    assert dealt(result, "ada") == [50, 150, 150, 50]


@pytest.mark.parametrize(
    ("actions", "lost", "stunned"),
    [(["attack"] * 2, 0, 0), (["attack"] * 3, 300 - 250, 1), (["test:fire"], 200, 1)],
)
def test_rime_warden_reels_when_his_ice_breaks_or_melts(actions, lost, stunned):
    result = versus("rime_warden", ada("wait", "wait", *actions), 5)
    assert (result.lost("foe"), stuns(result)) == (lost, stunned)


@pytest.mark.parametrize(
    ("answer", "atk", "lost", "frozen"),
    [("attack", 99, 200, 1), ("attack", 100, 0, 0), ("defend", 100, 100, 0)],
)
def test_white_wyrms_breath_is_choked_or_weathered(answer, atk, lost, frozen):
    result = versus("white_wyrm", ada("wait", "wait", answer, stats={"atk": atk}), 3)
    assert (result.lost("ada"), len(result.entries("status", status="freeze"))) == (lost, frozen)


def test_white_wyrm_takes_more_choking_from_a_party():
    result = versus("white_wyrm", [ada("wait", "wait", "attack"), hero("bo", tile=1)], 3)
    assert (result.lost("ada"), result.lost("bo")) == (200, 200)


@pytest.mark.parametrize(("answer", "lost", "hp"), [("wait", 90, 590), ("move 1", 0, 350)])
def test_leech_queen_drinks_until_her_victim_moves(answer, lost, hp):
    result = versus("leech_queen", ada("wait", "wait", answer), 4, hp=500)
    assert (result.lost("ada"), result["foe"]["hp"]) == (lost, hp)


@pytest.mark.parametrize(("answer", "heads"), [("attack", 4), ("test:arcane", 2)])
def test_fen_hydra_regrows_a_stump_that_no_skill_seals(answer, heads):
    result = versus("fen_hydra", ada("wait", answer), 4, hp=700, bot="monster")
    assert result["foe"]["statuses"]["hydra_heads"]["level"] == heads
    assert dealt(result, "foe") == [40] * (2 + 2 + 2 + heads)


@pytest.mark.parametrize(
    ("actions", "lost"),
    [
        (["attack", "wait", "wait"], 0),
        (["attack", "attack", "wait"], 220),
        (["attack", "attack", "defend"], 110),
        (["attack", "attack", "test:water"], 0),
        (["attack", "test:water", "attack"], 0),
    ],
)
def test_kiln_walker_blows_after_two_hits_unless_doused(actions, lost):
    assert versus("kiln_walker", ada(*actions), 4).lost("ada") == lost


def test_ash_phoenix_hatches_from_an_unbroken_egg():
    result = versus("ash_phoenix", ada("attack"), 3, hp=100, bot="monster")
    assert (result["foe"]["hp"], result.lost("ada")) == (1 + 140 + 400, 0)


@pytest.mark.parametrize("actions", [["attack"] * 3, ["attack", "wait", "wait", *["attack"] * 6]])
def test_ash_phoenix_has_only_one_egg(actions):
    assert versus("ash_phoenix", ada(*actions), len(actions), hp=100).outcome == "win"


@pytest.mark.parametrize(
    ("monster", "lost"),
    [
        *[("march_hare", 170), ("mouldwarp", 160), ("woodwose", 280), ("thunder_oak", 160)],
        *[("noon_double", 60), ("dune_worm", 120), ("beachmaster", 170), ("mother_holle", 160)],
        *[("stilt_heron", 200), ("cockatrice", 160), ("bell_founder", 180)],
    ],
)
def test_a_foretold_blow_waits_a_turn_without_intents_and_defend_halves_it(monster, lost):
    assert versus(monster, ada(), 1).lost("ada") == 0
    assert versus(monster, ada(), 2).lost("ada") == lost
    assert versus(monster, ada("wait", "defend"), 2).lost("ada") == lost // 2


def test_without_intents_the_tiles_are_marked_until_the_blow_is_past():
    with open_battle(ada(), champion("mouldwarp"), 5, lua=SPELLS) as game:
        do(game, "wait")
        assert set(game.scene().marks) == {("heroes", 1), ("heroes", 2)} and warning(game)
        do(game, "move 3")
        assert not game.scene().marks and not warning(game)


# With intents. The meadow.


def test_a_foretold_blow_is_put_off_until_a_slower_hero_can_answer():
    result = shown("woodwose", ada("defend", stats={"speed": 9}), 2)
    assert turns(result, "foe") == ["attack", "skill"] and hits(result, "timber") == {"ada": 140}


@pytest.mark.parametrize(
    ("monster", "rounds"), [("dune_duellist", [1, 4, 7]), ("noon_double", [1, 3, 5, 7])]
)
def test_a_trick_keeps_its_rhythm_from_the_first_round(monster, rounds):
    done = turns(shown(monster, ada(), 7), "foe")
    assert [n for n, action in enumerate(done, 1) if action == "skill"] == rounds


@pytest.mark.parametrize("monster", ["bellwether", "leech_queen"])
def test_the_victim_is_named_from_the_start(monster):
    with watch(monster, [ada(), ally("bo", 4)]) as game:
        victim = game.scene().units["foe"].intent.target
        do(game, "wait", "wait")
        assert victim in ("ada", "bo") and victim in warning(game)


def test_root_stops_the_bellwethers_charge():
    assert not hits(shown("bellwether", ada("wait", "test:pin"), 4), "gatecrash")


@pytest.mark.parametrize(
    ("answer", "lost"),
    [("move 1", 100), ("wait", 170), ("move 3", 240), ("move 5", 240), ("test:pin", 0)],
)
def test_the_hares_kick_grows_with_his_run_up(answer, lost):
    result = shown("march_hare", ada(answer))
    assert (result["foe"]["tile"], hits(result, "flying_kick")["ada"]) == (1, lost)


def test_the_hare_backs_away_from_the_hindmost_hero():
    with watch("march_hare", [ada(), ally("bo", 4)]) as game:
        assert (game.scene().units["foe"].tile, card(game)) == (3, ("flying_kick", [4], 310))


@pytest.mark.parametrize(("hp", "tiles"), [(501, [1, 2, 3]), (500, [1, 2, 3, 5])])
def test_the_swathe_is_wider_where_a_step_is_free(hp, tiles):
    with watch("harvest_king", hp=hp) as game:
        do(game, "wait")
        assert card(game) == ("long_scythe", tiles, 250)
        assert sorted(tile for _, tile in game.scene().marks) == tiles
        do(game, "move 1", "move 4")
        scene = game.scene()
        assert (scene.units["ada"].hp, scene.units["foe"].stages["def"]) == (1000, -1)
        assert not scene.marks and not scene.warnings


@pytest.mark.parametrize(
    ("answer", "lost", "tiles"),
    [
        (["wait"], 160, [1, 2, 3, 4]),
        (["move 3", "wait"], 0, [1, 2, 3, 4]),
        (["move 3", "defend"], 0, [1, 2, 3, 4]),
        (["defend"], 80, [1, 2]),
    ],
)
def test_the_mouldwarps_tunnels_spread_until_they_are_stamped_in(answer, lost, tiles):
    with watch("mouldwarp") as game:
        assert card(game) == ("heave", [1, 2], 160)
        do(game, *answer)
        assert game.scene().units["ada"].hp == 1000 - lost
        do(game, "wait")
        assert card(game)[:2] == ("heave", tiles)


# The forest.


@pytest.mark.parametrize(
    ("bo", "cy", "lost"),
    [
        ("wait", "wait", {"ada": 280}),
        ("move 2", "wait", {"ada": 112, "bo": 112}),
        ("move 2", "move 4", {"ada": 56, "bo": 56, "cy": 56}),
    ],
)
def test_neighbours_share_the_woodwoses_tree(bo, cy, lost):
    result = shown("woodwose", [ada(tile=1), ally("bo", 3, bo), ally("cy", 5, cy)])
    assert hits(result, "timber") == lost


@pytest.mark.parametrize(
    ("first", "bo", "cy", "lost"),
    [
        ("wait", "wait", "wait", {"ada": 160, "bo": 200, "cy": 200}),
        ("wait", "move 4", "wait", {"ada": 160, "cy": 200, "bo": 240}),
        ("wait", "move 4", "defend", {"ada": 160, "cy": 100}),
        ("wait", "move 4", "move 6", {"ada": 160}),
        ("defend", "wait", "wait", {"ada": 80}),
    ],
)
def test_the_oaks_bolt_grows_as_it_jumps_and_stops_at_a_defender(first, bo, cy, lost):
    result = shown("thunder_oak", [ada(first), ally("bo", 1, bo), ally("cy", 5, cy)])
    assert hits(result, "tenth_stroke") == lost


def test_the_oak_pins_its_victim_for_one_turn():
    with watch("thunder_oak") as game:
        assert "rooted" in game.refusal(["move", "1"])
        do(game, "wait")
        assert not game.refusal(["move", "1"])


# The desert.


@pytest.mark.parametrize(
    ("bos_atk", "lost"), [(50, {"ada": 60 + 60}), (100, {"ada": 60 + 60}), (200, {"bo": 60 + 120})]
)
def test_the_double_returns_the_hardest_hit(bos_atk, lost):
    party = [ada("attack"), ally("bo", 3, "attack", stats={"atk": bos_atk})]
    assert hits(shown("noon_double", party), "same_to_you") == lost


def test_the_doubles_card_follows_the_hit_and_it_forgets_between_blows():
    with watch("noon_double", [ada(), ally("bo", 3)]) as game:
        do(game, "attack foe")
        assert card(game) == ("same_to_you", [2], 120)
        do(game, "wait", "attack foe", "attack foe")
        assert card(game)[::2] == ("same_to_you", 60)


@pytest.mark.parametrize(
    ("first", "second", "lost"),
    [
        (["wait"], ["wait"], (120, 120)),
        (["move 1", "wait"], ["wait"], (220, 0)),
        (["move 1", "wait"], ["move 6", "defend"], (0, 110)),
        (["test:pin"], ["move 6", "wait"], (120, 0)),
    ],
)
def test_the_worm_rises_under_the_last_to_step(first, second, lost):
    result = shown("dune_worm", [ada(*first), ally("bo", 3, *second)])
    assert (result.lost("ada"), result.lost("bo")) == lost


# The tundra.


@pytest.mark.parametrize(
    ("answer", "tile", "lost"),
    [
        (["attack"], 2, {"ada": 170, "bo": 170}),
        (["move 1", "wait"], 2, {"ada": 170, "bo": 170}),
        (["move 1", "attack"], 3, {"bo": 170}),
        (["move 3", "attack"], 1, {}),
    ],
)
def test_a_hit_from_the_side_slides_the_beachmaster_and_his_flop(answer, tile, lost):
    result = shown("beachmaster", [ada(*answer), ally("bo", 6)])
    assert (result["foe"]["tile"], hits(result, "belly_flop")) == (tile, lost)


def test_a_push_spoils_the_flop():
    with watch("beachmaster", [ada(), ally("bo", 6)]) as game:
        do(game, "skill test:shove foe")
        assert card(game)[0] is None and not warning(game)


@pytest.mark.parametrize(
    ("first", "second", "lost"),
    [
        ("wait", "wait", {"ada": 160, "bo": 160}),
        ("move 5", "defend", {"bo": 80}),
        ("wait", "move 5", {"ada": 160}),
    ],
)
def test_mother_holle_spares_one_tile_that_either_hero_could_take(first, second, lost):
    result = shown("mother_holle", [ada(first), ally("bo", 4, second)])
    assert hits(result, "shake_the_quilt") == lost


# The swamp.


@pytest.mark.parametrize(("hp", "left"), [(1000, 900), (50, 1)])
def test_a_free_step_from_the_leech_hurts_both_but_never_kills(hp, left):
    with watch("leech_queen", ada(hp=hp)) as game:
        do(game, "wait", "move 1")
        scene = game.scene()
        assert (scene.units["ada"].hp, scene.units["foe"].hp) == (left, 850) and not scene.warnings


@pytest.mark.parametrize(
    ("answer", "stunned"),
    [
        (["attack", "attack"], 0),
        (["attack", "move 1", "attack"], 1),
        (["attack", "move 1", "test:fire"], 0),
        (["attack", "move 5", "attack"], 0),
    ],
)
def test_a_lone_hero_trips_the_heron_from_two_front_tiles(answer, stunned):
    assert stuns(shown("stilt_heron", ada(*answer, weapon="bow"), 2)) == stunned


@pytest.mark.parametrize(("last", "lost"), [("wait", {"cy": 200}), ("attack", {})])
def test_three_heroes_must_all_kick_the_heron_to_save_the_weakest(last, lost):
    party = [ally("bo", 1, "attack"), ada("attack"), ally("cy", 3, last, hp=500)]
    assert hits(shown("stilt_heron", party), "spearfish") == lost


def test_the_hydras_heads_take_the_heroes_in_turn():
    result = shown("fen_hydra", [ada(), ally("bo", 4)])
    assert hits(result, "every_mouth") == {"ada": 80, "bo": 40}


@pytest.mark.parametrize(("answer", "heads"), [("attack", 5), ("test:arcane", 3)])
def test_the_hydra_arrives_with_a_stump(answer, heads):
    assert dealt(shown("fen_hydra", ada(answer), 4), "foe") == [40] * (3 * 3 + heads)


def test_the_hydra_loses_no_head_between_its_card_and_its_bites():
    with watch("fen_hydra", [ada(), ally("bo", 4)], hp=750) as game:
        do(game, "skill test:arcane foe")
        assert card(game) == ("every_mouth", [2, 4], 80)
        assert len(entries(do(game, "wait"), "hit", source="foe")) == 3
        assert card(game) == ("every_mouth", [2, 4], 40)


def pots(game):
    return {unit.monster: unit.id for unit in game.scene().monsters if unit.summoned and unit.hp}


@pytest.mark.parametrize(
    ("kicked", "scalded", "hp"),
    [
        ([], True, 500 + 120),
        (["scalding_pot"], False, 500 + 120),
        (["stock_pot"], True, 500),
        (["scalding_pot", "stock_pot"], False, 500 + 120),
        (["stock_pot", "scalding_pot"], True, 500),
    ],
)
def test_only_one_of_grannys_pots_can_be_spilt(kicked, scalded, hp):
    party = [ada(), ally("bo", 5, weapon="bow")]
    with watch("granny_greenteeth", party, tile=5, hp=500) as game:
        do(game, "wait", "wait")
        found = pots(game)
        assert set(game.scene().warnings) == set(found.values())
        assert card(game, found["scalding_pot"]) == ("boil_over", [2, 5], 13)  # 8 ATK x1.7
        log = do(game, *[*(f"attack {found[pot]}" for pot in kicked), "wait", "wait"][:2])
        assert len(entries(log, "damage", by="boil_over")) == 2 * scalded
        assert game.scene().units["foe"].hp == hp
        assert not pots(game) and not game.scene().warnings


def test_grannys_pots_take_the_front_row_from_her_followers_and_go_with_her():
    foes = [champion("granny_greenteeth", bot="monster", tile=5, hp=1), dummy(tile=1)]
    result = fight(ada("wait", "attack foe", weapon="bow"), foes, 2, lua=SPELLS, intents=True)
    scalding, stock = (entry["unit"] for entry in result.entries("summon"))
    assert result.entries("move", unit=scalding, to=1)
    assert result.entries("summon", unit=stock, tile=3)
    assert len(result.entries("dismiss")) == 2 and result.lost("ada") == 0


# The volcano.


@pytest.mark.parametrize(
    ("answers", "lost"),
    [(["wait"], 220), (["wait", "defend"], 110), (["test:water"], 0), (["wait", "test:water"], 0)],
)
def test_the_kiln_arrives_hot(answers, lost):
    assert hits(shown("kiln_walker", ada(*answers), 2), "blow_off")["ada"] == lost


@pytest.mark.parametrize(
    ("first", "second", "lost", "rooted"),
    [
        ("wait", "wait", {"ada": 160, "bo": 160}, ["ada", "bo"]),
        ("move 1", "wait", {"ada": 160}, ["ada"]),
        ("defend", "move 5", {"ada": 80}, []),
    ],
)
def test_the_cockatrices_stare_stops_at_cover(first, second, lost, rooted):
    result = shown("cockatrice", [ada(first), ally("bo", 4, second)])
    assert hits(result, "basalt_stare") == lost
    assert [entry["unit"] for entry in result.entries("status", status="root")] == rooted


@pytest.mark.parametrize(
    ("answers", "each"),
    [
        (["wait", "wait", "wait"], 180),
        (["attack", "attack", "attack"], 120),
        (["attack", "test:arcane", "attack"], 60),
        (["attack", "test:arcane", "test:fire"], 0),
    ],
)
def test_each_type_spoils_a_third_of_the_founders_pour(answers, each):
    party = [ally(*row) for row in zip(("ada", "bo", "cy"), (1, 2, 3), answers, strict=True)]
    result = shown("bell_founder", party)
    assert amounts(result, by="the_pour") == ([each] * 3 if each else [])
    assert stuns(result) == (0 if each else 1)


def test_the_phoenix_warns_of_her_egg_until_it_hatches():
    with watch("ash_phoenix", hp=100) as game:
        assert "will leave an egg" in warning(game)
        do(game, "attack foe")
        assert "Break it" in warning(game) and game.scene().units["foe"].intent.action == "wait"
        do(game, "wait", "wait")
        assert not warning(game) and game.scene().units["ada"].hp == 1000


# Warnings stay in view until they are past.


def warnings_by_round(game, answers):
    """Whether one is in view before each of these actions, and after the last."""
    seen = [bool(game.scene().warnings)]
    for answer in answers:
        minions = (unit.id for unit in game.scene().monsters if unit.summoned)
        do(game, answer.replace("minion", next(minions, "")))
        seen.append(bool(game.scene().warnings))
        assert all(len(text) <= 75 for text in game.scene().warnings.values())
    return "".join("!" if each else "." for each in seen)


@pytest.mark.parametrize(
    ("monster", "answers", "seen"),
    [
        ("bellwether", ["wait"] * 2, ".!."),
        ("brood_mother", ["wait"] * 3, ".!!."),
        ("brood_mother", ["wait", "attack minion"], ".!."),
        ("erlking", ["wait", "wait", "attack minion"], ".!!."),
        ("dune_duellist", ["wait"] * 2, ".!."),
        ("rime_warden", ["wait", "wait", "skill test:fire foe"], ".!!."),
        ("leech_queen", ["wait"] * 4, ".!!!."),
        ("fen_hydra", ["wait", "skill test:arcane foe"], "!!."),
        ("cockatrice", ["wait"] * 3, "!..!"),
    ],
)
def test_a_champions_warning_lasts_as_long_as_the_threat(monster, answers, seen):
    with watch(monster) as game:
        assert warnings_by_round(game, answers) == seen


def test_the_sphinxs_face_is_always_in_view():
    with watch("glass_sphinx") as game:
        assert "stone" in warning(game)
        do(game, "wait", "wait")
        assert "mirror" in warning(game)


def test_the_wyrms_warning_counts_down_the_damage():
    with watch("white_wyrm", [ada(stats={"atk": 30}), ally("bo", 3)]) as game:
        do(game, "wait", "wait")
        assert "deal 200 damage" in warning(game)
        do(game, "attack foe")
        assert "deal 170 damage" in warning(game)


@pytest.mark.parametrize(
    ("boss", "seen"),
    [("dead_marshal", ".!.!"), ("mark_one", ".!.!"), ("the_redactor", "..!.")]
    + [(boss, "!!!!") for boss in ("gilded_prelate", "the_usurer", "grey_abbess", "the_maestro")],
)
def test_a_quest_boss_warns_for_as_long_as_a_blow_is_due(boss, seen):
    with watch(boss, ada(stats={"max_hp": 10_000})) as game:
        assert warnings_by_round(game, ["wait"] * 3) == seen


@pytest.mark.parametrize(
    ("boss", "answers", "before", "after"),
    [
        ("the_maestro", ["defend"], "0 of 4. Rounds left: 3", "1 of 4. Rounds left: 3"),
        ("the_usurer", ["wait"] * 2, "round 2 ends", "this round ends"),
        ("gilded_prelate", ["wait"] * 2, "punishes attacks", "punishes skills"),
    ],
)
def test_a_quest_bosss_warning_keeps_up(boss, answers, before, after):
    with watch(boss, [ada(), ally("bo", 3)]) as game:
        assert before in warning(game)
        do(game, *answers)
        assert after in warning(game)


def test_a_stalled_engine_takes_its_warning_with_it():
    party, rolls = [hero(skills=["frost_bolt"]), hero("bo", tile=3)], {**SURE, "engine": 1}
    with open_battle(party, champion("mark_one", bot="monster"), 5, rolls, intents=True) as game:
        do(game, "wait", "wait")
        assert "with ice" in warning(game)
        do(game, "skill frost_bolt foe")
        assert not warning(game)


def test_a_broken_fever_takes_its_warning_with_it():
    party, rolls = [hero(skills=["heal"]), hero("bo", tile=3)], {**SURE, "mark": 1}
    with open_battle(party, champion("grey_abbess", bot="monster"), 5, rolls, intents=True) as game:
        assert "fever" in warning(game)
        do(game, "skill heal ada")
        assert not warning(game)
