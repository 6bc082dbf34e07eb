"""Going on after a mod has been fixed, and what scripts around the commands rely on."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from harness import do, new_run

from shardfall.commands import main

BOT = ("--bot", "smart", "--max-events", "2")
FIRST = """
rule "first" { on = { run_start = function(ctx) ctx:queue("e", { unavoidable = true }) end } }
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_mod(lua):
    Path("m/scripts").mkdir(parents=True, exist_ok=True)
    Path("m/mod.toml").write_text('id = "m"\nversion = "1"\n')
    Path("m/scripts/main.lua").write_text(FIRST + lua)


def run(*words, status=0):
    result = CliRunner().invoke(main, words)
    assert result.exit_code == status, result.output
    return result


def test_adopt_finds_a_mod_where_it_was_played_from():
    lua = """event "e" { kind = "story", play = function(ctx) ctx:battle { "training_dummy" } end }
        rule "r" { on = { battle_end = function() %s end } }"""
    write_mod(lua % 'error("boom")')
    run("play", *BOT, "--seed", "1", "--mod", "m", "--record", "r.shard", status=1)
    write_mod(lua % "")
    Path("m").rename("elsewhere")
    lost = run("play", "--continue", "r.shard", "--adopt", *BOT, status=1)
    assert "'m' was not found" in lost.stderr
    Path("elsewhere").rename("m")
    result = run("play", "--continue", "r.shard", "--adopt", *BOT, "--json")
    assert json.loads(result.stdout)["events"] == 2
    run("replay", "verify", "r.shard")


def test_a_bot_leaves_an_open_event_whose_old_code_fails():
    lua = 'event "e" { kind = "story", play = function(ctx) ctx:choose { "a" } %s end }'
    write_mod(lua % 'error("boom")')
    run("play", *BOT, "--seed", "1", "--mod", "m", "--record", "r.shard", status=1)
    write_mod(lua % "")
    result = run("play", "--continue", "r.shard", "--adopt", *BOT, "--json")
    assert "its old code" in result.stderr and json.loads(result.stdout)["events"] == 2
    run("replay", "verify", "r.shard")


@pytest.mark.parametrize("debug", [(), ("--debug",)])
def test_a_failure_has_the_same_status_with_debug(debug):
    result = run("show", "skills", "slahs", "--json", *debug, status=2)
    assert result.stdout == "" and "did you mean 'slash'?" in result.stderr
    assert ("Traceback" in result.stderr) == bool(debug)


def test_a_recorded_battle_can_be_continued_and_exported_as_json():
    Path("s.toml").write_text('heroes = [{ class = "bard" }]\nmonsters = [{ monster = "wolf" }]')
    run("battle", "s.toml", "--play", "--plain", "--record", "b.shard")
    result = json.loads(run("play", "--continue", "b.shard", "--bot", "smart", "--json").stdout)
    assert result["outcome"] in ("win", "loss")
    records = json.loads(run("replay", "export", "b.shard", "--json").stdout)
    assert records[-1]["hash"] == result["hash"]


def test_a_battles_options_may_come_second():
    lua = """event "e" { kind = "story", play = function(ctx)
        ctx:say(ctx:battle({ "training_dummy" }, { on_loss = "continue" }))
    end }"""
    with new_run(lua) as game:
        log = do(game, "grant event test:e", "grant outcome fled")
    assert [entry["text"] for entry in log if entry["kind"] == "say"] == ["fled"]
