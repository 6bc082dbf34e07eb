"""`replay fork`, `shrink`, `export` and `import`."""

import json
from pathlib import Path

import pytest
from kit.bog import MENDED, POOL, bog, place, write_bog
from kit.cli import shardfall
from kit.runfiles import gold, open_journal, state, verified, wait_for_error
from kit.runs import do

from shardfall.errors import ScriptError
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run


def shrink(path, *options):
    result = shardfall("replay", "shrink", path, "--json", *options).json
    assert verified(result["file"])["ok"]
    return result, read_run(Path(result["file"]))


def test_a_fork_plays_on_and_the_original_stays(run):
    before = run.read_bytes()
    forked = shardfall("replay", "fork", run, "--at", 8, "--json").json
    assert forked["commands"] == 8 and state(forked["file"]) == state(run, "--at", 8)
    shardfall("play", "--continue", forked["file"], stdin="2\n")
    assert verified(forked["file"])["commands"] == 9
    assert shardfall("replay", "diff", run, forked["file"], "--json", status=1).json["command"] == 9
    assert run.read_bytes() == before


def test_a_fork_of_a_battle_with_todays_content(duel, edited):
    mod = edited(("power = 2", "power = 3"))
    shardfall("replay", "fork", duel, "--at", 2, "--mod", mod, "-o", "b.shard")
    with Journal.resume(Path("b.shard")) as journal:
        do(journal.game, "skill bog:spit dummy")
    assert state("b.shard")["dummy"]["Unit"]["hp"] == 5000 - 300
    assert verified("b.shard")["commands"] == 4


@pytest.mark.parametrize("tool", [["fork"], ["export"], ["shrink", "--when", "battle"]])
def test_no_tool_overwrites_unasked_or_its_own_input(run, tool):
    before = run.read_bytes()
    Path("taken").write_text("mine", encoding="utf-8")
    assert "--force" in shardfall("replay", *tool, run, "-o", "taken", status=2).err
    shardfall("replay", *tool, run, "-o", run, "--force", status=2)
    assert (run.read_bytes(), Path("taken").read_text(encoding="utf-8")) == (before, "mine")


def test_an_error_in_a_runs_battle_becomes_a_regression_test(broken, tmp_path):
    mod = write_bog(tmp_path / "bog")
    result, short = shrink(broken, "--test", mod / "tests" / "wisp.lua")
    assert [unit["monster"] for unit in result["scenario"]["monsters"]] == ["bog:wisp"]
    assert short.start.battle and short.failures[-1].at == place("nobody")
    assert place("nobody") in shardfall("mod", "test", mod, status=1).out
    write_bog(mod, MENDED)
    assert "1 passed" in shardfall("mod", "test", mod).out


def test_an_error_that_outlives_an_adoption_in_its_battle(broken):
    botched = MENDED.replace("ctx.owner", "ctx.ownre")
    with Journal.resume(broken) as journal:
        journal.game.adopt(bog(botched))
        wait_for_error(journal.game)
    result, short = shrink(broken)
    assert result["scenario"] and "ownre" in short.failures[-1].message


def test_an_error_in_an_event_shrinks_to_that_event(tmp_path):
    with open_journal(
        tmp_path / "a.shard", *POOL, "grant event bog:plank", "grant gold 5"
    ) as journal:
        with pytest.raises(ScriptError):
            do(journal.game, "choose 1")
        do(journal.game, "choose 2")
    result, short = shrink(journal.path)
    assert (result["commands"], result["scenario"]) == (2, None)
    assert short.step(1).command == ("grant", "event", "bog:plank")
    assert short.failures[-1].at == place("plank.length")
    said = shardfall("replay", "shrink", journal.path, "--test", "t.lua", status=1)
    assert "no test was written" in said.err and not Path("t.lua").exists()


def test_shrinking_to_a_condition(duel, run):
    result, short = shrink(duel, "--when", 'saw("hit", { amount = 200 })')
    assert result["scenario"]["heroes"][0]["actions"] == ["bog:spit dummy"]
    assert short.commands <= 2
    result, short = shrink(run, "--when", "party.memory.bog.pools == 1")
    assert [" ".join(s.command) for s in short.steps(1)] == [c for c in POOL if c != "defend"]


def test_shrinking_needs_a_fault(run):
    assert "--when" in shardfall("replay", "shrink", run, status=2).err
    assert "no command" in shardfall("replay", "shrink", run, "--when", "n > 99", status=1).err
    shardfall("replay", "shrink", run, "--when", "n >", status=2)


def exported(path):
    return list(map(json.loads, shardfall("replay", "export", path).out.splitlines()))


def test_an_export_to_a_dash_is_one_to_stdout(run):
    assert shardfall("replay", "export", run, "-o", "-").out.count("\n") == len(exported(run))
    assert shardfall("replay", "export", run, "-o", "-", "--json").json == exported(run)


def imported(lines, *options, status=0):
    Path("lines.jsonl").write_text(
        "".join(f"{json.dumps(line)}\n" for line in lines), encoding="utf-8"
    )
    return shardfall("replay", "import", "lines.jsonl", "-o", "new.shard", *options, status=status)


def test_export_and_import_give_the_same_file(broken, duel):
    with Journal.resume(broken) as journal:
        journal.game.adopt(bog(MENDED))
        do(journal.game, "wait")
    for path in (broken, duel):
        lines = exported(path)
        imported(lines, "--force")
        assert exported("new.shard") == lines


def test_edited_lines_are_played_anew(run, edited):
    lines = [*exported(run), {"command": "grant gold 1000"}]
    assert (
        imported(lines, "--json", "--mod", edited(("gold = 7", "gold = 9"))).json["commands"] == 13
    )
    assert gold("new.shard") == gold(run) + 1000 + 2


def test_a_line_that_cannot_be_played_is_named(run):
    lines = exported(run)
    said = imported([*lines, {"command": ["choose", 9]}], status=1)
    assert f"lines.jsonl:{len(lines) + 1}: 'choose 9' is refused" in said.err
    assert verified("new.shard")["commands"] == 12
    assert "lines.jsonl:3" in imported([*lines[:2], {"command": {}}], "--force", status=2).err
    assert "header" in imported(lines[1:], "--force", status=2).err
