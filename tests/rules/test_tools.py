"""Mods' pools, stats, slots and relics in `show`, `sim` and the replay tools."""

import pytest
from kit.cli import shardfall
from kit.mods import write_mod
from kit.rules import skill

LUA = """
pool "grit" { name = "Grit", max = 9, start = 4 }
stat "luck" { name = "Luck", default = 5 }
slot "ring" { name = "Ring" }
item "band" { name = "Band", slot = "ring", stats = { luck = 2 } }
relic "nib" { name = "Nib", description = function() return "Made of " .. "ink." end }
setting "risky" { default = false }
""" + skill(
    "dare",
    """if answer == "all" and ctx:setting "risky" and ctx:has_relic "nib" and ctx.profile.bold
      and ctx.user:wears "ring" and ctx.user:pool "grit" == 6 then error "too much" end""",
    'target = "self", costs = { grit = 3 }, choices = { "some", "all" }',
)
SCENARIO = """
rounds = 1
relics = ["nib"]
gold = 12
profile.test.bold = true
[[heroes]]
id = "ada"
class = "bard"
gear = ["band"]
pools = { grit = 9 }
skills = ["dare", "slash"]
actions = ["dare = all"]
[[monsters]]
monster = "training_dummy"
bot = "wait"
"""


@pytest.fixture
def fight(tmp_path):
    """The words for a scenario with the mod."""
    (path := tmp_path / "fight.toml").write_text(SCENARIO)
    return [path, "--mod", write_mod(tmp_path / "test", LUA, manifest="api = 2")]


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("pools", "0 to 9, from 4"),
        ("stats", "5 by default"),
        ("slots", "Ring"),
        ("relics", "Made of ink."),
        ("items", "Ring; +2 Luck"),
        ("skills", "3 Grit"),
        ("settings", "true or false"),
    ],
)
def test_show_lists_them(kind, words, fight):
    assert words in shardfall("show", kind, *fight[1:]).out


def test_sim_reports_relics_and_pools(fight):
    sim = ["sim", *fight, "-n", 3, "--jobs", 1]
    result = shardfall(*sim, "--json").json
    assert result["relics"] == [{"id": "test:nib", "games": 3, "rate": 0}]
    assert result["pools"] == [{"id": "test:grit", "mean": 9 - 3}]
    assert "test:nib" in shardfall(*sim).out and "pool,plain" in shardfall(*sim, "--csv").out


def test_the_replay_tools_read_them(fight, tmp_path):
    shardfall("battle", *fight, "--record", file := tmp_path / "fight.shard")
    shardfall("replay", "verify", file)
    state = shardfall("replay", "debug", file, stdin="inspect\ninspect ada.luck\n").out
    assert "test:grit 9" in state and "relics: test:nib" in state and "ada.luck: 7" in state


def test_shrinking_keeps_what_a_fault_needs_of_them(fight, tmp_path):
    file, small = tmp_path / "fight.shard", tmp_path / "test" / "tests" / "fault.lua"
    shardfall("battle", *fight, "--set", "risky=true", "--record", file, status=1)
    shardfall("replay", "shrink", file, "-o", tmp_path / "small.shard", "--test", small)
    assert "gold" not in small.read_text("utf-8")
    assert "too much" in shardfall("mod", "test", fight[2], status=1).both
