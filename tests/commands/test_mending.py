"""Going on after a mod has been fixed, and what scripts around the commands rely on."""

from pathlib import Path

import pytest
from kit.cli import shardfall
from kit.logs import said
from kit.mods import write_mod
from kit.runs import do, new_run

BOT = ("--bot", "smart", "--max-events", "2")
FIRST = """
rule "first" { on = { run_start = function(ctx) ctx:queue("e", { unavoidable = true }) end } }
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_adopt_finds_a_mod_where_it_was_played_from():
    lua = """event "e" { kind = "story", play = function(ctx) ctx:battle { "training_dummy" } end }
        rule "r" { on = { battle_end = function() %s end } }"""
    write_mod(Path("m"), FIRST + lua % 'error("boom")')
    shardfall("play", *BOT, "--seed", "1", "--mod", "m", "--record", "r.shard", status=1)
    write_mod(Path("m"), FIRST + lua % "")
    Path("m").rename("elsewhere")
    lost = shardfall("play", "--continue", "r.shard", "--adopt", *BOT, status=1)
    assert "'m' was not found" in lost.err
    Path("elsewhere").rename("m")
    result = shardfall("play", "--continue", "r.shard", "--adopt", *BOT, "--json")
    assert result.json["events"] == 2
    shardfall("replay", "verify", "r.shard")


def test_a_bot_leaves_an_open_event_whose_old_code_fails():
    lua = 'event "e" { kind = "story", play = function(ctx) ctx:choose { "a" } %s end }'
    write_mod(Path("m"), FIRST + lua % 'error("boom")')
    shardfall("play", *BOT, "--seed", "1", "--mod", "m", "--record", "r.shard", status=1)
    write_mod(Path("m"), FIRST + lua % "")
    result = shardfall("play", "--continue", "r.shard", "--adopt", *BOT, "--json")
    assert "its old code" in result.err and result.json["events"] == 2
    shardfall("replay", "verify", "r.shard")


@pytest.mark.parametrize("debug", [(), ("--debug",)])
def test_a_failure_has_the_same_status_with_debug(debug):
    result = shardfall("show", "skills", "slahs", "--json", *debug, status=2)
    assert result.out == "" and "did you mean 'slash'?" in result.err
    assert ("Traceback" in result.err) == bool(debug)


def test_a_recorded_battle_can_be_continued_and_exported_as_json():
    Path("s.toml").write_text(
        'heroes = [{ class = "bard" }]\nmonsters = [{ monster = "wolf" }]', encoding="utf-8"
    )
    shardfall("battle", "s.toml", "--play", "--plain", "--record", "b.shard")
    result = shardfall("play", "--continue", "b.shard", "--bot", "smart", "--json").json
    assert result["outcome"] in ("win", "loss")
    records = shardfall("replay", "export", "b.shard", "--json").json
    assert records[-1]["hash"] == result["hash"]


def test_a_battles_options_may_come_second():
    lua = """event "e" { kind = "story", play = function(ctx)
        ctx:say(ctx:battle({ "training_dummy" }, { on_loss = "continue" }))
    end }"""
    with new_run(lua) as game:
        log = do(game, "grant event test:e", "grant outcome fled")
    assert said(log) == ["fled"]
