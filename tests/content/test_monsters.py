"""The ordinary monsters as a whole, and each semi-boss's and boss's behaviour."""

import pytest
from kit.battles import SURE, dealt, dummy, fight, hero
from kit.logs import entries
from kit.mods import content

DEFINITIONS = content().definitions
MONSTERS = DEFINITIONS.monsters.values()
ORDINARY = [m for m in MONSTERS if m.rank == "normal" and m.loot]
CHAMPIONS = [m for m in MONSTERS if m.rank != "normal" and m.biomes]
NINE = {"burn", "poison", "bleed", "curse", "confusion", "paralyze", "sleep", "freeze", "stun"}
BANS = {"silence", "root", "disarm"}
SPELLS = """
for _, element in ipairs { "fire", "water", "arcane" } do
  skill(element) { name = element, mana = 0, target = "enemy", type = element,
    use = function(ctx) ctx:attack(ctx.target) end }
end
skill "daze" { name = "Daze", mana = 0, target = "enemy",
  use = function(ctx) ctx:inflict(ctx.target, "stun") end }
skill "mire" { name = "Mire", mana = 0, target = "self",
  use = function(ctx) ctx:stage(ctx.user, "speed", -1) end }
"""


def by_id(definition):
    return definition.id


def ada(*actions, stats=None, **keys):
    skills = [f"test:{name}" for name in ("fire", "water", "arcane", "daze", "mire")]
    return hero(stats=stats, skills=skills, actions=list(actions), **keys)


def versus(monster, heroes, rounds, stats=None, **keys):
    """Against a monster `foe` with 1000 HP and 100 ATK, which waits but for its hooks."""
    stats = {"max_hp": 1000, "atk": 100, **(stats or {})}
    return fight(heroes, dummy("foe", stats, monster=monster, **keys), rounds, lua=SPELLS)


def stuns(result):
    return len(result.entries("status", unit="foe", status="stun"))


def special(monster):
    user = dummy("user", monster=monster.id, hp=1000, actions=[monster.special])
    return fight(hero(), [user, dummy("friend", tile=1, hp=1000)])


# The ordinary monsters.


def test_the_ordinary_monsters_cover_every_type():
    assert len(ORDINARY) >= 48
    assert {monster.type for monster in ORDINARY} == set(DEFINITIONS.types)


@pytest.mark.parametrize("monster", ORDINARY + CHAMPIONS, ids=by_id)
def test_a_monster_is_described_and_has_a_free_special_of_its_type(monster):
    skill = DEFINITIONS.skills[monster.special]
    assert monster.description and len(monster.glyph) == 1
    assert (skill.type, skill.mana) == (monster.type, 0)
    if (monster.type, monster.reach) == ("physical", "melee"):
        assert skill.reach == "melee"


@pytest.mark.parametrize("monster", ORDINARY, ids=by_id)
def test_a_special_works_and_never_buffs_its_user(monster):
    result = special(monster)
    assert result.lost("ada") > 0 or result["friend"]["hp"] == 1000 + 1500
    assert not result["user"]["statuses"] and not any(result["user"]["stages"].values())
    assert not monster.on and not monster.skills


OPPOSITES = {"dazzled", "clumsy", "muddled", "marked", "feeble", "dulled", "brittle"}
OPPOSITES |= {"sickly", "thin_blooded", "hollow", "netted"}


def test_the_specials_cover_every_affliction():
    log = [entry for monster in ORDINARY for entry in special(monster).log]
    on_ada = [entry for entry in log if entry.get("unit") == "ada"]
    assert {e["status"] for e in entries(on_ada, "status")} == NINE | BANS | OPPOSITES
    assert {e["stat"] for e in entries(on_ada, "stage")} == {"atk", "def", "speed"}
    assert any(e["amount"] < 0 for e in entries(on_ada, "mana"))


@pytest.mark.parametrize("biome", DEFINITIONS.biomes)
def test_level_one_has_three_natives_and_none_leaves_a_lasting_status(biome):
    gentle = [m for m in ORDINARY if biome in m.biomes and m.min_level == 1]
    left = {status for monster in gentle for status in special(monster)["ada"]["statuses"]}
    assert len(gentle) >= 3
    assert not left & NINE


@pytest.mark.parametrize("others", [[], [dummy("boss", monster="harvest_king", tile=1, hp=1)]])
def test_a_healer_attacks_rather_than_mend_itself_or_a_boss(others):
    healer = dummy("healer", monster="aurora_sprite", hp=1, bot="monster")
    result = fight(hero(), [healer, *others], rolls={**SURE, "tactic": 2})  # its special
    assert not result.entries("heal") and dealt(result, "healer") == [10]


def test_a_leech_keeps_three_quarters_of_what_it_draws():
    result = versus("leech", ada(), 1, hp=100, actions=["second_opinion"])
    assert (result.lost("ada"), result["foe"]["hp"]) == (120, 100 + 90)


# Semi-bosses and bosses.


@pytest.mark.parametrize("monster", CHAMPIONS, ids=by_id)
@pytest.mark.parametrize(("level", "size"), [(1, 1), (40, 3)])
def test_a_champion_fights_to_the_end_and_gives_a_tell(monster, level, size):
    sturdy = {"max_hp": 100_000}
    heroes = [
        {"class": name, "level": level, "weapon": "bow", "stats": sturdy, "bot": "monster"}
        for name in ("warrior", "rogue", "cleric")[:size]
    ]
    foe = {"id": "foe", "monster": monster.id, "level": level}
    result = fight(heroes, foe, rounds=None, rolls={"effect": False})
    assert result.outcome == "win" and result.entries("say")
    assert not [e for e in result.entries("stage", unit="foe") if e["by"] > 0]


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
