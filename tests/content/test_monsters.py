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
    assert set(monster.on) <= {"plan"}
    assert all(skill.startswith("trick_") for skill in monster.skills)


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


def test_every_monster_and_hero_has_a_portrait_that_fits_its_card():
    portraits = [each.portrait for each in [*MONSTERS, *DEFINITIONS.classes.values()]]
    assert all(len(rows) == 3 and max(map(len, rows)) <= 9 for rows in portraits)
    assert len(set(map(tuple, portraits))) == len(portraits)
