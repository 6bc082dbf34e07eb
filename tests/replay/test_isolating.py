"""`replay shrink` lifts a battle out of a file, with all that its fault needs and no more."""

import pytest
from kit.bog import BOG, bog
from kit.cli import shardfall
from kit.runfiles import open_journal
from kit.runs import do

# The omen speaks only in a battle that has everything that it asks for.
LUA = (
    BOG
    + """
item "amulet" { name = "Amulet", slot = "charm" }
item "bun" { name = "Bun", use = function(ctx) ctx.state.fed = true end }
biome "fen" { name = "Fen" }
event "swarm" {
  kind = "story",
  play = function(ctx)
    ctx.state.warned = true
    ctx:battle { "grub", { "grub", level = 3 }, "grub" }
  end,
}
skill "omen" {
  name = "Omen", mana = 0, target = "enemy",
  use = function(ctx)
    local me = ctx.user
    if ctx.state.warned and ctx.state.fed and ctx.gold > 0 and ctx.biome == "bog:fen"
      and me:wears("charm") and #me.crystals > 0 and me:has("poison")
      and me:status("poison").level == 2 and me.tile == 3 and ctx.target.level == 3
      and ctx:roll(1000000, "fate") == 7 then ctx:say("Doom.") end
  end,
}
"""
)
SETUP = (
    *("grant biome bog:fen", "grant skill bog:omen", "grant item bog:bun", "grant item bog:amulet"),
    *("equip warrior bog:amulet", "grant status poison", "grant status poison"),
    *("grant rolls fate 7", "grant rolls hit 0", "grant event bog:swarm"),
)


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    path = tmp_path_factory.mktemp("omen") / "a.shard"
    with open_journal(path, *SETUP, loaded=bog(LUA)) as journal:
        game = journal.game
        do(game, "defend", "move 3", "item bog:bun warrior")
        (elder,) = (unit.id for unit in game.scene().monsters if unit.level == 3)
        do(game, f"skill bog:omen {elder}")
    when = 'saw("say", { text = "Doom." })'
    return shardfall("replay", "shrink", path, "--json", "--when", when).json["scenario"]


def test_the_party_keeps_what_the_fault_needs(scenario):
    assert (scenario["biome"], scenario["items"]) == ("bog:fen", ["bog:bun"])
    assert scenario["gold"] > 0 and scenario["state"]["bog"] == {"warned": True}
    assert (scenario["rolls"], scenario["rounds"]) == ({"fate": [7]}, 3)


def test_the_hero_keeps_what_the_fault_needs(scenario):
    (hero,) = scenario["heroes"]
    assert (hero["class"], hero["tile"], hero["bot"]) == ("warrior", 2, "wait")
    assert (hero["charm"], hero["skills"]) == ("bog:amulet", ["bog:omen"])
    assert (hero["statuses"], len(hero["crystals"])) == (["poison"] * 2, 1)
    assert hero["actions"] == ["move 3", "item bog:bun warrior", "bog:omen grub_2"]
    assert not {"weapon", "trait", "talent", "stats", "hp", "mana"} & set(hero)


def test_only_the_monster_that_the_fault_needs_stays(scenario):
    assert scenario["monsters"] == [
        {"id": "grub_2", "monster": "bog:grub", "tile": 1, "level": 3, "bot": "monster"}
    ]


def test_a_confused_action_is_kept_as_an_attack(tmp_path):
    setup = ("grant rolls duration 4", "grant status confusion", "grant rolls disrupt 1")
    with open_journal(
        tmp_path / "a.shard", *setup, "grant event bog:swarm", loaded=bog(LUA)
    ) as journal:
        do(journal.game, f"attack {journal.game.scene().monsters[0].id}")
    when = 'saw("interrupted", { unit = "warrior" })'
    found = shardfall("replay", "shrink", journal.path, "--json", "--when", when).json["scenario"]
    (hero,) = found["heroes"]
    assert (hero["statuses"], hero["actions"]) == (["confusion"], ["attack"])
    assert len(found["monsters"]) == 1
