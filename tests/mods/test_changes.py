"""Adding, patching and removing content, and what a mod is told when it gets that wrong."""

import json

import pytest
from kit.battles import dummy, fight, hero
from kit.mods import content, loaded, make_mod, problems

from shardfall.lua.api import Api
from shardfall.roguelike.rules import RULES
from systems.definitions import KINDS

STATS = "stats = { max_hp = 9, max_mana = 1, atk = 1, def = 1, speed = 1 }"
# What each kind needs beside a name. Without a function, these are both Lua and TOML.
REQUIRED = {
    "skill": 'mana = 1, target = "self", use = function() end',
    "event": 'kind = "story", play = function() end',
    "class": f'hero = "Ada", {STATS}',
    "monster": STATS,
    "job": 'abilities = "slash"',
    "quest": 'class = "warrior", steps = { event = "keeper", section = 1 }',
    "harmony": 'jobs = "bard"',
    "icon": 'glyph = "x"',
}


def fields(kind):
    return "{ " + ", ".join(filter(None, ['name = "New"', REQUIRED.get(kind)])) + " }"


def additions(language):
    in_toml = [k for k in KINDS if language == "toml" and "function" not in fields(k)]
    definers = RULES.part(Api).definers
    lua = "".join(f'{definers[k]} "x" {fields(k)}\n' for k in KINDS if k not in in_toml)
    toml = "".join(f"{kind}.x = {fields(kind)}\n" for kind in in_toml)
    return make_mod("a", f'{lua}event "keeper" {fields("event")}', toml, manifest="api = 2")


def changes(language, lua, toml):
    source = "".join((lua if language == "lua" else toml).replace("KIND", k) + "\n" for k in KINDS)
    return make_mod("b", **{language: source}, manifest='api = 2\ndepends = "a"')


@pytest.mark.parametrize("language", ["lua", "toml"])
def test_every_kind_is_added_patched_and_removed(language):
    def names(*mods):
        by_kind = loaded(additions(language), *mods).definitions.by_kind
        return {by_kind[kind]["a:x"].name if "a:x" in by_kind[kind] else None for kind in KINDS}

    patches = 'patch("KIND", "a:x", { name = "Old" })', '[patch.KIND."a:x"]\nname = "Old"'
    removals = 'remove("KIND", "a:x")', 'remove.KIND = ["a:x"]'
    assert names() == {"New"}
    assert names(changes(language, *patches)) == {"Old"}
    assert names(changes(language, *removals)) == {None}


@pytest.mark.parametrize(
    "source",
    [
        {
            "lua": """patch("skill", "slash", { mana = 10, power = 1.15 })
            patch("type", "physical", { against = { fire = 3 } })
            patch("tuning", "battle", { crit_factor = 4 })"""
        },
        {
            "toml": """patch.skill.slash = { mana = 10, power = 1.15 }
            patch.type.physical.against.fire = 3
            patch.tuning.battle.crit_factor = 4"""
        },
    ],
    ids=["lua", "toml"],
)
def test_patched_numbers_chart_cells_and_tuning_reach_the_battle(source):
    ada = hero(skills=["slash"], actions=["slash"])
    result = fight(ada, dummy(type="fire"), rolls={"hit": True, "crit": True}, **source)
    assert result.lost("dummy") == 115 * 3 * 4
    assert result["ada"]["mana"] == 190
    assert content(**source).scripts.view("type", "physical")["against"]["arcane"] == 2


def test_tables_merge_lists_are_replaced_and_none_takes_away():
    lua = f"""monster "imp" {{ name = "Imp", type = "fire", tags = {{ "a", "b" }}, {STATS} }}
    patch("monster", "imp", {{ type = NONE, tags = {{ "c" }}, stats = {{ atk = 7 }} }})
    patch("type", "fire", {{ against = {{ ice = NONE }} }})
    patch("status", "burn", {{ on = {{ tick = NONE }} }})"""
    view = content(lua).scripts.view
    imp = view("monster", "test:imp")
    assert ("type" in imp, imp["tags"]) == (False, ["c"])
    assert (imp["stats"]["atk"], imp["stats"]["max_hp"]) == (7, 9)
    assert view("type", "fire")["against"] == {"nature": 2, "water": 0.5, "earth": 0.5}
    assert fight(hero(statuses=["burn"]), lua=lua).lost("ada") == 0


def test_what_is_removed_drops_out_of_lists_and_tables():
    lua = """damage_type "void" { name = "Void" }
    patch("type", "physical", { against = { void = 2 } })
    job "duellist" { name = "Duellist", abilities = { "slash", "flame_burst" } }
    remove("type", "void")
    remove("skill", "slash")"""
    view = content(lua).scripts.view
    assert view("job", "test:duellist")["abilities"] == ["flame_burst"]
    assert list(view("type", "physical")["against"]) == ["arcane", "earth", "dark"]


def test_two_mods_may_remove_one_thing_but_none_may_patch_what_it_has_removed():
    first = make_mod("a", 'remove("skill", "slash")')
    assert (
        "slash"
        not in loaded(first, make_mod("b", toml='remove.skill = "slash"')).definitions.skills
    )
    assert problems(
        make_mod("b", 'remove("skill", "slash")\npatch("skill", "base:slash", {})')
    ) == ["b/scripts/main.lua:2: skill 'slash' was removed at b/scripts/main.lua:1"]


def test_the_final_pass_sees_and_may_change_a_later_mods_content():
    hard = """final(function()
      for _, each in ipairs(all("monster")) do
        patch("monster", each.id, { stats = { max_hp = each.stats.max_hp * 2 } })
      end
    end)"""
    both = loaded(make_mod("z", toml=f'[monster.imp]\nname = "Imp"\n{STATS}'), make_mod("a", hard))
    assert both.definitions.monsters["z:imp"].stats["max_hp"] == 18


def test_reaching_into_another_mod_takes_a_dependency():
    library = make_mod("a", 'rule "x" {}', **{"scripts/lib/names.lua": 'return { "Lent" }'})
    lua = 'patch("rule", "a:x", { priority = 1 })\nrule "y" { name = require("a:lib.names")[1] }'
    patching, requiring = problems(library, make_mod("b", lua))
    assert patching.startswith("b/scripts/main.lua:1: to change 'a:x', add 'a' to depends")
    assert requiring.startswith("b/scripts/main.lua:2: to require from 'a', add it to depends")
    for key in ("depends", "optional_depends"):
        user = make_mod("b", lua, manifest=f'{key} = "a"')
        rules = loaded(library, user).definitions.by_kind["rule"]
        assert (rules["a:x"].priority, rules["b:y"].name) == (1, "Lent")


def test_a_required_file_runs_once():
    lua = 'print(require "lib.util" == require "lib/util.lua")'
    util = {"scripts/lib/util.lua": 'print("ran") return {}'}
    assert [text for _, text in loaded(make_mod("a", lua, **util)).printed] == ["ran", "true"]


def test_a_mods_own_id_comes_before_the_base_games():
    lua = f"""skill "slash" {fields("skill")}
    job "x" {{ name = "X", abilities = {{ "slash", "base:slash" }} }}"""
    assert content(lua).scripts.view("job", "test:x")["abilities"] == ["test:slash", "slash"]


def test_of_two_mods_that_change_one_field_the_later_wins_and_is_reported():
    both = loaded(
        make_mod(
            "b", 'patch("skill", "slash", { mana = 2 }) patch("type", "ice", { against = NONE })'
        ),
        make_mod(
            "a", toml="patch.skill.slash = { mana = 1, crit = 1 }\npatch.type.ice.against.ice = 9"
        ),
    )
    assert both.definitions.skills["slash"].mana == 2
    start = "b/scripts/main.lua:1: 'b' overrides what 'a' set"
    assert list(both.registry.conflicts()) == [
        f"{start} mana of skill 'slash' to at a/content/main.toml:1",
        f"{start} against.ice of type 'ice' to at a/content/main.toml:2",
    ]


def assert_problems(found, expected):
    """`expected` has a part of each problem, by its place."""
    assert sorted(problem.split(": ")[0] for problem in found) == sorted(expected), json.dumps(
        found
    )
    for problem in found:
        assert expected[problem.split(": ")[0]] in problem


def test_every_problem_is_reported_at_once_with_its_line_and_the_nearest_name():
    lua = """skill "icicle" {
      name = "Icicle",
      mana = -1,
      target = "enemey",
      type = "icee",
      powr = 2,
      use = function() end,
    }
    status "thorns" { name = "Thorns", on = {
      damagd = function() end,
    } }
    status "spikes" { name = "Spikes", damaged = function() end }
    status "thorns" { name = "Again" }
    status "Ice Bolt" { name = "Ice Bolt" }
    status "nameless" {}
    status "unfinished"
    patch("skill", "slsh", {})
    patch("skil", "slash", {})
    patch("tuning", "battle", { crit_chanse = 1 })
    remove("tuning", "battle")
    patch("skill", "flame_burst", { mnaa = NONE })
    patch("status", "burn", { name = NONE })"""
    toml = """[type.void]
    name = "Void"
    against = { star = 2 }

    [type.star]
    name = 5

    [monstr.imp]
    [tuning.battle]
    [remove]
    skill = ["flame_brust", "slash"]"""
    in_lua = {
        3: "expected at least 0",
        4: "did you mean 'enemy'?",
        5: "did you mean 'ice'?",
        6: "did you mean 'power'?",
        10: "did you mean 'damaged'?",
        12: "a hook goes inside on",
        13: "already defined at a/scripts/main.lua:9",
        14: "will not do as an id",
        15: "'name' is missing",
        16: "needs a table of fields",
        17: "unknown skill 'slsh'",
        18: "did you mean 'skill'?",
        19: "did you mean 'crit_chance'?",
        20: "can only be patched",
        21: "did you mean 'mana'?",
        22: "'name' is missing",
    }
    in_toml = {
        6: "expected text",
        8: "did you mean 'monster'?",
        9: "write [patch.tuning.battle]",
        11: "did you mean 'flame_burst'?",
    }
    assert_problems(
        problems(make_mod("a", lua, toml)),
        {f"a/scripts/main.lua:{line}": part for line, part in in_lua.items()}
        | {f"a/content/main.toml:{line}": part for line, part in in_toml.items()},
    )


def test_each_bad_removal_is_reported():
    assert len(problems(make_mod("a", toml='remove.skill = ["slsh", "flame_brust"]'))) == 2


def test_a_broken_file_does_not_hide_the_next():
    sources = {
        "a": ("skill 'x' {\n  name = 'X'\n  mana = 1 }", 3, "'}' expected"),
        "b": ("\nskil 'x' {}", 2, "did you mean 'skill'?"),
        "c": ("require 'lib.utl'", 1, "unknown file"),
        "d": ("require 'd'", 1, "require each other"),
        "e": ("math.random(6)", 1, "no dice"),
        "f": ("os.time()", 1, "not available"),
        "g": ("getmetatable('').__mod = print", 1, "share the metatable"),
        "h": ("skill { name = 'X' }", 1, "the id comes first"),
        "z": ("while true do end", 1, "endless loop"),
    }
    files = {f"scripts/{name}.lua": source for name, (source, _, _) in sources.items()}
    assert_problems(
        problems(make_mod("a", **files)),
        {f"a/scripts/{name}.lua:{line}": part for name, (_, line, part) in sources.items()},
    )


@pytest.mark.parametrize("wrap", ["{}", "final(function() {} end)"], ids=["files", "final"])
def test_an_endless_loop_is_not_blamed_on_what_loads_after_it(wrap):
    sources = {"a": "while true do end", "b": "for _ = 1, 10000 do end", "c": "while true do end"}
    files = {f"scripts/{name}.lua": wrap.format(source) for name, source in sources.items()}
    assert_problems(problems(make_mod("a", **files)), {"a/scripts/a.lua:1": "endless loop"})


def test_a_field_that_no_script_reads_is_a_warning():
    assert content('rule "x" { zebras = 1 }').warnings == [
        "test/scripts/main.lua:1: rule 'test:x': no script reads the field 'zebras'"
    ]
