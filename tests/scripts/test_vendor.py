"""Libraries that others wrote, and `require`."""

import pytest
from kit.battles import dummy, hero, play_out
from kit.cli import shardfall
from kit.files import write
from kit.logs import said
from kit.mods import loaded, make_mod, problems, write_mod
from kit.runs import do, new_run

from shardfall.errors import ScriptError
from shardfall.mods.files import read_mod
from shardfall.roguelike.scenario import scenario_from

# As libraries are written: asking where they run, and taking what they find.
PORTABLE = """#!/usr/bin/env lua
local unpack, loadstring = unpack or table.unpack, loadstring or load
local clock, atan2, getinfo = os and os.clock, math.atan2 or math.atan, debug.getinfo
local has_ffi = jit and pcall(require, "ffi") or pcall(require, "lpeg")
table.pack = table.pack or function(...) return { n = select("#", ...), ... } end
Exported = Exported or "global"
local M = { name = ..., host = love or some_other_host or "none", ffi = has_ffi }
function M.sum(t) return loadstring("local a, b = ... return a + b")(unpack(t)) end
function M.tell_apart(a, b) return tostring(a) ~= tostring(b) end
function M.is_object(value) return value.class ~= nil end
function M.late() helper = helper or 1 end
function string.shout(text) return text:upper() .. "!" end
return M
"""


def run(top, body, *others, manifest="", **files):
    """What a skill with this body says."""
    lua = f"""{top} skill "x" {{ name = "X", mana = 0, target = "self", use = function(ctx)
      local function say(...) for _, value in ipairs {{ ... }} do ctx:say(tostring(value)) end end
      {body}
    end }}"""
    content = loaded(make_mod("a", lua, manifest=manifest, **files), *others)
    units = {"heroes": hero(skills=["a:x"], actions=["a:x"] * 2), "monsters": dummy(), "rounds": 2}
    lines = said(play_out(content, scenario_from(units, content)).log)
    assert lines[: len(lines) // 2] == lines[len(lines) // 2 :]
    return lines[: len(lines) // 2]


def test_a_portable_library_finds_its_way():
    body = """say(lib.name, lib.host, lib.ffi, lib.sum { 1, 2 }, lib.tell_apart({}, {}),
      lib.is_object "text", Exported, ("hi"):shout())"""
    said = run('local lib = require "lib"', body, **{"vendor/lib.lua": PORTABLE})
    assert said == ["lib", "none", "false", "3", "true", "false", "global", "HI!"]


def test_a_library_that_keeps_state_is_stopped_at_its_line():
    with pytest.raises(ScriptError, match="the global 'helper' cannot be set") as caught:
        run('local lib = require "lib"', "lib.late()", **{"vendor/lib.lua": PORTABLE})
    assert caught.value.at == "a/vendor/lib.lua:11"


def test_an_unset_global_is_still_a_slip_in_the_mods_own_scripts():
    (problem,) = problems(
        make_mod("a", 'require "lib"\nprint(some_other_host)', **{"vendor/lib.lua": PORTABLE})
    )
    assert problem.startswith("a/scripts/main.lua:2: unknown global 'some_other_host'")


def test_a_mods_additions_to_the_library_are_its_own():
    extender = make_mod("a", "function string.shout() end function math.round() end")
    assert (
        len(problems(extender, make_mod("b", '("x"):shout()'), make_mod("c", "math.round()"))) == 2
    )


def test_a_vendor_file_runs_only_when_required():
    assert loaded(make_mod("a", **{"vendor/broken.lua": "this is not Lua"})).warnings == []


def test_names_find_scripts_first_and_then_folders_with_an_init_file():
    files = {
        "scripts/both.lua": "return 'script'",
        "vendor/both.lua": "return 'vendored'",
        "scripts/a/b/init.lua": "return ...",
        "vendor/kit/init.lua": "return require(... .. '.part')",
        "vendor/kit/part.lua": "return table.concat({ ... }, ' ')",
    }
    top = 'local both, ab, kit = require "both", require "a.b", require "kit"'
    assert run(top, "say(both, ab, kit)", **files) == [
        "script",
        "a.b",
        "kit.part a/vendor/kit/part.lua",
    ]


def test_a_dependencys_library_can_be_required():
    owner = make_mod(
        "z", **{"vendor/kit.lua": "return require 'part'", "vendor/part.lua": "return 7"}
    )
    assert run('local kit = require "z:kit"', "say(kit)", owner, manifest='depends = ["z"]') == [
        "7"
    ]


def test_a_library_may_require_its_parts_when_it_first_needs_them():
    lazy = "local part return function() part = part or require 'part' return part.n end"
    files = {"vendor/lazy.lua": lazy, "vendor/part.lua": "return { n = 5 }"}
    assert run('local lazy = require "lazy"', "say(lazy(), lazy())", **files) == ["5", "5"]


def test_a_mod_without_scripts_keeps_no_state_either():
    owner = make_mod("z", **{"vendor/kit.lua": "calls = (calls or 0) + 1 return calls"})
    with pytest.raises(ScriptError, match="the global 'calls' cannot be set"):
        run("", 'say((require "z:kit"))', owner, manifest='depends = ["z"]')


def test_an_event_may_wait_with_a_lazily_required_library_after_a_hook_has_run():
    lua = """local kit
      rule "r" { on = { battle_start = function() end } }
      event "e" { kind = "story", play = function(ctx)
        kit = kit or require "kit"
        ctx:battle { kit.foe }
      end }"""
    content = loaded(make_mod("a", lua, **{"vendor/kit.lua": "return { foe = 'training_dummy' }"}))
    with new_run(loaded=content) as game:
        do(game, "grant event a:e")
        assert game.prompt == "action"


def test_mod_check_does_not_list_the_unused_lines_of_a_library(tmp_path):
    lua = """local kit = require "kit"
      skill "x" { name = "X", mana = 0, target = "self", use = function(ctx) kit.used(true) end }"""
    kit = "return { used = function(yes)\n if yes then return 1 end\n return 2\nend }"
    folder = write_mod(tmp_path / "a", lua, **{"vendor/kit.lua": kit})
    assert shardfall("mod", "check", folder, "--tries", 2, "--json").json["never_ran"] == []


def test_pcall_catches_a_librarys_failure_but_not_that_of_the_mods_own_file():
    assert loaded(make_mod("a", "assert(not pcall(require, 'v'))", **{"vendor/v.lua": "error()"}))
    files = {"scripts/z.lua": "\nerror('oh')"}
    (problem,) = problems(make_mod("a", "pcall(require, 'z')", **files))
    assert problem.startswith("a/scripts/z.lua:2: oh")


def test_verbs_work_in_coroutines_in_loaded_text_and_behind_ipairs():
    body = """local turns = coroutine.wrap(function()
      coroutine.yield(ctx:damage(ctx.user, 0) + load("return (...).user.max_hp")(ctx))
    end)
    for _, hp in ipairs(setmetatable({}, { __index = function(_, i) return i < 2 and ctx.user.hp or nil end })) do
      say(turns(), hp)
    end"""  # noqa: E501
    assert run("", body) == ["1000", "1000"]


def test_a_vendor_folder_may_hold_anything_and_is_packed(tmp_path):
    folder = write_mod(tmp_path / "a", 'assert(#require "old" == 1)')
    old = "-- by Jos\xe9\nreturn '\xe9'".encode("latin-1")
    write(folder, {"vendor/old.lua": old, "vendor/old.lua.txt": "x", "vendor/cfg.toml": "="})
    packed = shardfall("mod", "pack", folder, "-o", tmp_path, "--json").json["file"]
    assert read_mod(tmp_path / packed).files == read_mod(folder).files
    assert sorted(read_mod(folder).files) == ["mod.toml", "scripts/main.lua", "vendor/old.lua"]


def test_a_test_can_require_the_mods_scripts_and_libraries(tmp_path):
    files = {
        "scripts/lib/u.lua": 'status "mark" { name = "Mark" }\nreturn { twice = require "v" }',
        "vendor/v.lua": "return function(n) return 2 * n end",
        "tests/main.lua": """local u = require "lib.u"
          test("twice", function() expect(u.twice(2), 4) expect(type(require "base:lib.skills"), "table") end)""",  # noqa: E501
    }
    assert "1 passed" in shardfall("mod", "test", write_mod(tmp_path / "a", **files)).both
