"""Mistakes that a new modder makes, none of which may pass in silence."""

import pytest
from kit.cli import shardfall
from kit.files import write
from kit.games import GAME, PARTS, failure, game_mod, load_problems, own_game, said, script
from kit.lua import event
from kit.mods import content, make_mod, write_mod
from kit.runs import meet, new_run

from shardfall.errors import ScriptError
from shardfall.mods.content import load
from shardfall.mods.files import base_mod


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ('ctx:query("heat", "wall")', "too many arguments; list the components in one table"),
        ("ctx:spawn({ heat = {} }, { wall = {} })", "ctx:spawn: too many arguments"),
        ('ctx:remove(ctx:spawn {}, "heat", "wall")', "ctx:remove: too many arguments"),
        ("ctx:spawn { wall = { x = 1 } }", "they are declared inside fields = { ... }"),
        ("print(ctx.world.heat)", "test:heat is not the world's; declare it with world = true"),
        ('ctx:add(ctx.world, "heat")', "test:heat is not the world's"),
    ],
)
def test_in_play(body, complaint):
    error = failure(body)
    assert complaint in error.message and error.at == "test/scripts/main.lua:1"


def test_a_slip_in_ctx_run_is_named_with_its_line():
    mod = game_mod('system "s" { phase = "judge", run = print }', act='ctx:run "jugde"')
    assert 'test/scripts/main.lua:1 has ctx:run "jugde"' in load_problems(mod)


def test_without_beside_the_query():
    lua = 'system "s" { phase = "p", query = { "heat" }, without = { "wall" }, each = print }'
    assert "without: it goes inside" in load_problems(game_mod(PARTS + lua))


def test_a_hook_is_no_phase():
    mod = make_mod("test", 'system "s" { phase = "turn_start", run = print }', manifest="api = 2")
    assert "that is a hook" in load_problems(base_mod(), mod)


def test_a_prompt_or_a_command_of_the_same_name_does_not_run_a_phase():
    lua = """system "s" { phase = "trip", run = print }
    command "trip" { prompt = "trip", run = function(ctx) ctx:prompt "trip" end }
    command "c" { prompt = "map", run = print }"""
    of_phase, of_prompt = content(lua, api=2).notices
    assert "nothing runs the phase 'trip'" in of_phase
    assert "nothing asks the prompt 'map'" in of_prompt and "trip, destination" in of_prompt


def test_the_roguelike_cannot_be_finished():
    loaded = content(event("e", 'ctx:finish "won"'), api=2)
    with new_run(loaded=loaded) as game, pytest.raises(ScriptError, match="game = true"):
        meet(game, "e")


def test_adoption_names_the_fields_whose_values_it_drops():
    changed = PARTS.replace("value = 0", "amount = 0").replace("lit = false", "lit = 0")
    with own_game(start="ctx:spawn { heat = {} }") as game:
        log = game.adopt(load([game_mod(changed)]))
    assert [e["id"] for e in log if e["kind"] == "dropped"] == ["test:heat.lit", "test:heat.value"]
    assert said(log) == []


def test_a_success_that_is_no_outcome(tmp_path):
    lua = script(win='ctx:finish "won"').replace("game {", 'game { success = "win_",')
    folder = write_mod(tmp_path, lua, "test", manifest=GAME)
    (warning,) = shardfall("mod", "check", folder, "--json").json["warnings"]
    assert "no script names the outcome 'win_'" in warning


def test_continuing_with_a_mod_finds_a_save_of_its_game(tmp_path):
    for name in ("one", "two", "three"):
        write_mod(tmp_path / name, script(hi=f'ctx:say "{name} here"'), name, manifest=GAME)
    for name in ("one", "two"):
        shardfall("play", "--mod", tmp_path / name, stdin="q\n")
    words = ["play", "--continue", "--adopt", "--mod"]
    assert "one here" in shardfall(*words, tmp_path / "one", stdin="hi\nq\n").out
    assert "no unfinished run of 'three'" in shardfall(*words, tmp_path / "three", status=2).err


def lua_test(folder, body):
    write_mod(folder, script(PARTS, dig='ctx:roll(9, "mine")'), "test", manifest=GAME)
    write(folder, {"tests/t.lua": f'test("t", function() local game = run {{}} {body} end)'})
    return shardfall("mod", "test", folder, status=None).both


def test_a_test_lays_out_a_position(tmp_path):
    body = """local id = game:spawn { heat = { value = 4, marks = { "a" } }, wall = {} }
    game:despawn(game:spawn { heat = {} })
    game:set(id, { heat = { lit = true }, wall = false })
    game:set("world", { karma = { points = 3 } })
    game:command "dig"
    local heat = { value = 4, lit = true, marks = { "a" }, source = "" }
    expect(game:query { "heat" }, { { id = "e#1", heat = heat } })
    expect({ game.world.karma.points, game:spawn {} }, { 3, "e#3" })"""
    assert "1 passed" in lua_test(tmp_path, body)


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("game:spawn { heat = { valu = 1 } }", "did you mean 'value'?"),
        ("game:spawn { heat = { value = 0.5 } }", "test:heat.value: expected a whole number"),
        ("game:spawn { heat = 1 }", "expected a table of fields"),
        ("game:spawn { karma = {} }", "'test:karma' is always the world's"),
        ('game:set("world", { karma = false })', "'test:karma' is always the world's"),
        ('game:set("e#9", {})', "there is no entity 'e#9'"),
        ('game:despawn "@world"', "there is no spawned entity"),
        ("game:rolls { mien = 1 }", "did you mean 'mine'?"),
        ("run { rolls = { mien = 1 } }", "did you mean 'mine'?"),
    ],
)
def test_in_a_test(body, complaint, tmp_path):
    assert complaint in lua_test(tmp_path, body)


def test_the_plain_screen_takes_a_place_and_lists_few(tmp_path):
    lua = """local function places()
      local all = {}
      for n = 0, 63 do all[n + 1] = { n % 8 + 1, n // 8 + 1 } end
      return all
    end
    for _, name in ipairs { "dig", "flag" } do
      local function run(ctx, x, y) ctx:say(name .. "=" .. x .. y) end
      command(name) { prompt = "turn", options = places, run = run }
    end
    local grid = { grid = { "." }, picks = { "dig", "flag" } }
    panel "p" { draw = function() return { grid } end }"""
    folder = write_mod(tmp_path, script(lua), "test", manifest=GAME)
    out = shardfall("play", "--mod", folder, stdin="3 5\nflag 8 8\nq\n").out
    assert "dig=35" in out and "flag=88" in out
    assert out.count("and 55 more") == 2 * 3
