"""Every tool on a game of its own, from the command line."""

import csv
import io
from types import SimpleNamespace

import pytest
from kit.cli import shardfall
from kit.files import write
from kit.games import GAME, PARTS, game_mod, own_game, said, script
from kit.mods import write_mod

from shardfall.commands import shared
from shardfall.game import Game, Start
from shardfall.mods.content import load
from shardfall.mods.files import read_mod
from shardfall.sim.statistics import mean_interval

COINS = (
    PARTS
    + """
bot "flipper" { choose = function() return "flip" end }
panel "purse" { draw = function(ctx) return { "Karma " .. ctx.world.karma.points } end }
kind "card" { fields = { cost = 0 } } "strike" { cost = 4 }
system "warm" { phase = "step", query = { "heat" },
  each = function(_, e) e.heat.value = e.heat.value + 1 end }
"""
)
FLIP = """local karma = ctx.world.karma; karma.points = karma.points + 1
local e = ctx:spawn { heat = { marks = { karma.points } } }; ctx:run "step"
if karma.points == 2 then ctx:despawn(e) ctx:add(ctx:entity "e#1", "wall") end
if karma.points == 4 then
  local n = ctx:roll(2) ctx:finish(n == 1 and "heads" or "tails", { n = n })
end"""


def save(folder, lua=COINS, version="1.0.0", **commands):
    text = script(lua, **{"flip": FLIP, **commands})
    return write_mod(folder, text, "test", manifest=GAME, version=version)


@pytest.fixture
def mod(tmp_path):
    return save(tmp_path / "coins")


@pytest.fixture
def run(mod, tmp_path):
    path = tmp_path / "a.shard"
    shardfall("play", "--mod", mod, "--bot", "flipper", "--seed", 1, "--record", path)
    return path


def test_a_bot_plays_to_the_end_or_to_the_cap_and_goes_on_alike(mod):
    options = ["--bot", "random", "--json"]
    whole = shardfall("play", "--mod", mod, "--seed", 1, *options).json
    assert whole["outcome"] == {1: "heads", 2: "tails"}[whole["numbers"]["n"]]
    part = shardfall("play", "--mod", mod, "--seed", 1, "--max-commands", 3, *options).json
    assert (part["outcome"], part["commands"]) == ("stopped", 3)
    rest = shardfall("play", "--continue", *options).json
    assert (rest["hash"], rest["commands"]) == (whole["hash"], whole["commands"])


@pytest.mark.parametrize(
    "words",
    [
        "play --hero bard",
        "play --permadeath",
        "play --bot smart",
        "event wolves",
        "battle duel.toml",
    ],
)
def test_what_is_for_the_base_game_is_refused(mod, words, home):
    told = shardfall(*words.split(), "--mod", mod, status=2).err
    assert "is for the base game" in told or "unknown bot 'smart'" in told
    assert not list(home.glob("saves/*"))


@pytest.mark.parametrize("words", ["--quick", "--max-events 3", "--hero bard"])
def test_it_is_refused_on_continuing_too(run, words):
    before = run.read_bytes()
    told = shardfall("play", "--continue", run, *words.split(), status=2).err
    assert "is for the base game" in told and run.read_bytes() == before


def test_a_roll_cannot_be_forced_to_what_no_save_holds(mod):
    with Game(load([read_mod(mod)]), Start("1")) as game:
        assert game.refusal(["grant", "rolls", "roll", str(2**63 - 1)]) is None
        assert "as large as that" in game.refusal(["grant", "rolls", "roll", str(2**63)])


def test_mod_check_says_how_far_it_is_only_to_a_terminal(mod, monkeypatch):
    assert shardfall("mod", "check", mod, "--tries", 1).err == ""
    monkeypatch.setattr(shared, "sys", SimpleNamespace(stderr=SimpleNamespace(isatty=lambda: True)))
    first, *_, last, wiped, rest = shardfall("mod", "check", mod, "--tries", 1).err.split("\r")
    assert first == "Playing game 1, in round 1 of 1 at most"
    assert (wiped, rest) == (" " * len(last.rstrip()), "")


def test_a_game_without_settings_has_nothing_to_sweep(mod):
    told = shardfall("sim", "--runs", "--sweep", "class", "--mod", mod, status=2).err
    assert "unknown axis 'class'; this game has no settings" in told


def test_the_plain_screen_takes_numbers_labels_and_words(mod, tmp_path):
    told = shardfall(
        "play", "--mod", mod, "--record", tmp_path / "a.shard", stdin="1\nfli\nflip\nq\n"
    )
    assert "Karma 3" in told.out
    steps = shardfall("replay", "show", tmp_path / "a.shard", "--json").json["commands"]
    assert [step["command"] for step in steps[1:]] == [["test:flip"]] * 3


def test_the_replay_tools_show_a_mods_components(run):
    assert shardfall("replay", "verify", run, "--json").json["commands"] == 4
    state = shardfall("replay", "state", run, "--at", 3, "--json").json["entities"]
    assert state["e#1"] == {
        "test:heat": {"lit": False, "marks": [1], "source": "", "value": 3},
        "test:wall": {},
    }
    assert "e#2" not in state
    typed = "until world.karma.points == 2\ninspect e#1.heat.value\n"
    typed += "watch world.karma.points\nc\ninspect\n"
    told = shardfall("replay", "debug", run, stdin=typed).out
    for line in ("e#1.heat.value: 2", "world.karma.points: 2 -> 3", "test:heat: 2, from e#1"):
        assert line in told


def test_a_file_can_be_forked_exported_imported_and_compared(run, tmp_path):
    fork, lines, copy = (tmp_path / name for name in ("f.shard", "a.jsonl", "c.shard"))
    shardfall("replay", "export", run, "-o", lines)
    shardfall("replay", "import", lines, "-o", copy)
    assert shardfall("replay", "diff", run, copy, "--json").json["same"]
    shardfall("replay", "fork", run, "--at", 1, "-o", fork)
    shardfall("play", "--continue", fork, stdin="pass\nq\n")
    assert "test:karma.points: 2 -> 1" in shardfall("replay", "diff", run, fork, status=1).out
    shardfall("replay", "verify", fork, "--installed")


def test_a_divergence_names_the_component(run, tmp_path):
    changed = save(tmp_path / "changed", COINS.replace("value + 1", "value + 2"))
    told = shardfall("replay", "verify", run, "--mod", changed, status=1).out
    assert "e#1 test:heat.value: 1 -> 2" in told
    assert "Defined at test/scripts/main.lua:" in told


def test_an_error_is_recorded_and_shrunk_and_the_mended_mod_is_adopted(tmp_path):
    folder, path = tmp_path / "coins", tmp_path / "a.shard"
    save(folder, bad='if ctx.world.karma.points > 1 then ctx.world.karma.points = "a" end')
    told = shardfall("play", "--mod", folder, "--record", path, stdin="flip\nflip\nbad\nq\n")
    assert "expected a whole number" in told.err
    assert shardfall("replay", "shrink", path, "--json").json["commands"] == 1
    save(folder, COINS.replace("points = 0", "points = 0, best = 9"), "2.0.0", bad="")
    shardfall("play", "--continue", "--adopt", stdin="bad\nq\n")
    worlds = (shardfall("replay", "state", path, "--at", n, "--json").json for n in (2, 4))
    assert [each["entities"]["@world"]["test:karma"] for each in worlds] == [
        {"points": 2},
        {"best": 9, "points": 2},
    ]
    assert shardfall("replay", "verify", path, "--json").json["script_errors"] == 1


def test_a_small_change_to_a_big_table_is_small_in_the_file(tmp_path):
    start = "local t = {} for i = 1, 5000 do t[i] = i * 7919 % 10007 end "
    start += "ctx:spawn { heat = { marks = t } }"
    text = script(PARTS, start, poke='local m = ctx:entity "e#1".heat.marks; m[9] = m[9] + 1')
    folder, sizes = write_mod(tmp_path / "big", text, "test", manifest=GAME), []
    for pokes in (1, 21):
        path = tmp_path / f"{pokes}.shard"
        shardfall("play", "--mod", folder, "--record", path, stdin="poke\n" * pokes)
        sizes.append(path.stat().st_size)
    assert sizes[1] - sizes[0] < 20 * 400
    marks = shardfall("replay", "state", path, "--at", 20, "--json").json["entities"]["e#1"]
    assert marks["test:heat"]["marks"][8] == 9 * 7919 % 10007 + 20


def test_a_large_world_is_hashed_in_blocks_and_verifies(tmp_path):
    start = "for _ = 1, 5000 do ctx:spawn { heat = {} } end"
    text = script(PARTS, start, poke='ctx:entity "e#4000".heat.value = ctx:roll(999999)')
    folder, path = write_mod(tmp_path / "big", text, "test", manifest=GAME), tmp_path / "a.shard"
    shardfall("play", "--mod", folder, "--seed", 1, "--record", path, stdin="poke\npoke\n")
    steps = shardfall("replay", "show", path, "--json").json["commands"]
    assert len({step["hash"] for step in steps}) == 3
    assert shardfall("replay", "state", path, "--at", 1, "--json").json["hash"] == steps[1]["hash"]
    shardfall("replay", "verify", path)


def test_sim_reports_outcomes_and_numbers(mod, tmp_path):
    options = ["sim", "--runs", "--mod", mod, "--bot", "flipper", "-n", 40]
    report = shardfall(*options, "--jobs", 1, "--json", "--report", tmp_path / "a.html").json
    heads, tails = report["outcomes"]["heads"], report["outcomes"]["tails"]
    assert report["runs"] == heads + tails == 40
    assert report["numbers"]["n"]["mean"] == (heads + 2 * tails) / 40
    low, high = report["numbers"]["n"]["interval"]
    assert low < report["numbers"]["n"]["mean"] < high
    assert "heads" in (tmp_path / "a.html").read_text("utf-8")
    rows = list(csv.DictReader(io.StringIO(shardfall(*options, "--jobs", 2, "--csv").out)))
    assert [row["runs"] for row in rows if row["row"] == "outcome"] == [str(heads), str(tails)]
    capped = shardfall(*options, "--jobs", 1, "--max-commands", 2, "--json").json
    assert (capped["outcomes"], capped["numbers"]) == ({"stopped": 40}, {})


@pytest.mark.parametrize(("count", "t"), [(2, 12.7062), (10, 2.2622), (100, 1.9842)])
def test_the_interval_of_a_mean_is_students(count, t):
    error = (count / (count - 1)) ** 0.5 / count**0.5  # of as many -1 as 1
    assert mean_interval(count, 0, count) == pytest.approx([-t * error, t * error], abs=1e-4)


def test_show_knows_a_mods_kinds_and_phases(mod):
    assert shardfall("show", "cards", "--mod", mod, "--json").json[0]["cost"] == 4
    assert "test:heat" in shardfall("show", "components", "--mod", mod).out
    phases = shardfall("show", "schedule", "--mod", mod, "--json").json
    assert [(each["phase"], each["commands"], len(each["systems"])) for each in phases] == [
        ("turn", ["test:flip", "test:pass"], 0),
        ("step", [], 1),
    ]


def test_the_test_api(mod):
    lua = """test("all", function()
      local game = run { rolls = { roll = 2 } }
      game:command "flip" game:command { "flip" } game:restore()
      expect({ game.prompt, game.outcome, game.world.karma.points }, { "turn", nil, 2 })
      expect(game:query { "heat", "wall" }[1].heat.marks, { 1 })
      expect(game:query { "heat", without = { "wall" } }, {})
      expect(game:legal(), { "test:flip", "test:pass" })
      expect(game:panel "purse", "Karma 2")
      assert(game:refusal("flip", "twice"))
      game:play "flipper"
      expect({ game.outcome, game.numbers }, { "tails", { n = 2 } })
    end)"""
    assert shardfall("mod", "test", write(mod, {"tests/a.lua": lua}), "--json").json["passed"] == 1


def test_a_nil_in_a_test_stands_for_an_arguments_default(mod):
    lua = """test("one command", function()
      local game = run {}
      game:play(nil, 1)
      expect(game.prompt, "turn")
    end)"""
    assert shardfall("mod", "test", write(mod, {"tests/a.lua": lua}), "--json").json["passed"] == 1


@pytest.mark.parametrize(
    "lua",
    [
        'panel "p" { draw = function(ctx) return ctx.world.karma.pionts end }',
        'command "c" { prompt = "turn", run = print, label = function(ctx) return ctx.wrold end }',
        'bot "b" { choose = function(ctx) return ctx.wrold end }',
    ],
)
def test_mod_check_runs_the_queries_too(lua, tmp_path):
    report = shardfall("mod", "check", save(tmp_path / "m", COINS + lua), "--json", status=1).json
    assert "did you mean" in report["errors"][0]


def test_a_new_game_passes_its_tests_and_its_check_and_installs(tmp_path):
    folder = tmp_path / "camp"
    shardfall("mod", "new", folder, "--game")
    assert shardfall("mod", "test", folder, "--json").json["passed"] == 2
    report = shardfall("mod", "check", folder, "--json").json
    assert (report["errors"], report["warnings"], report["never_ran"]) == ([], [], [])
    packed = shardfall("mod", "pack", folder, "-o", tmp_path, "--json").json["file"]
    shardfall("mod", "install", packed)
    played = shardfall("play", "--mod", "camp", "--bot", "careful", "--json").json
    assert played["outcome"] in ("warm", "cold")


def test_the_stubs_have_a_mods_own_names(tmp_path):
    folder = save(tmp_path / "m", COINS + 'hook "hot" { fields = { amount = 0 } }')
    shardfall("mod", "stubs", folder)
    stubs = (folder / "types/shardfall.lua").read_text("utf-8")
    for line in (
        "---@field heat TestHeatComponent",
        "---@field lit boolean",
        "---@field karma TestKarmaComponent",
        "---@field hot (fun(ctx: Ctx, e: TestHotEvent))?",
        '---@alias TestCardId "strike"|string|Definition',
        '---@alias PhaseName "step"|string',
    ):
        assert line in stubs
    assert "function skill(" not in stubs


def test_the_end_of_a_loop_that_always_returns_is_no_line_that_never_ran(tmp_path):
    lua = """game { start = function(ctx) ctx:prompt "turn" end }
    command "go" { prompt = "turn", run = function(ctx)
      for _, outcome in ipairs { "done" } do
        if outcome then return ctx:finish(outcome) end
      end
    end }"""
    manifest = 'id = "loop"\nversion = "1.0.0"\napi = 2\ngame = true'
    folder = write(tmp_path / "loop", {"mod.toml": manifest, "scripts/main.lua": lua})
    assert shardfall("mod", "check", folder, "--json").json["never_ran"] == []


def test_a_start_from_a_state_gains_what_the_mod_has_gained():
    with own_game(start="ctx:spawn { heat = { value = 3 } }") as game:
        start = Start("1", state=game.peek())
    lua = PARTS.replace("value = 0", "value = 0, glow = 7")
    lua += 'component "luck" { world = true, fields = { n = 2 } }'
    body = 'local heat = ctx:entity "e#1".heat ctx:say(heat.value .. heat.glow .. ctx.world.luck.n)'
    with Game(load([game_mod(lua, act=body)]), start) as game:
        assert said(game.apply(["act"])) == ["372"]
