"""A run that changes its content: `--adopt`, and `play --dev`."""

import re
from pathlib import Path

import pytest
from kit.bog import BOG, MENDED, POOL, bog, place, write_bog
from kit.cli import shardfall, spawn
from kit.logs import entries
from kit.mods import content
from kit.runfiles import gold, open_journal, record, state, verified
from kit.runs import do

from shardfall.errors import ModError, ScriptError
from shardfall.game import Refused
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.ui.sitting import Sitting

MIGRATION = """
rule "upkeep" {
  on = {
    migrate = function(ctx, e)
      ctx.state.moves = (ctx.state.moves or "") .. e.old_version .. ">" .. e.new_version .. " "
    end,
  },
}
"""


def saying(text):
    """The pool, with one more question and another last line."""
    lua = BOG.replace("You squelch on.", text)
    return bog(lua.replace("ctx:give { gold = 7 }", 'ctx:choose { "Look", "Leap" }'))


def said_by_bog(log):
    return [e["text"] for e in entries(log, "say") if e["at"].startswith("bog/")]


def test_a_script_error_leaves_a_file_behind_and_adopting_the_fix_goes_on(tmp_path, home):
    path = record(tmp_path / "a.shard", "grant event bog:lights")
    go_on = ("play", "--continue", path, "--bot", "smart", "--max-events", 1)
    err = shardfall(*go_on, status=1).err
    assert place("nobody") in err
    left = Path(re.search("This file reproduces it: (.*)", err)[1])
    assert left.is_relative_to(home) and verified(left)["script_errors"] == 1

    mod = write_bog(tmp_path / "bog", MENDED.replace("max_hp = 8", "max_hp = 1"))
    assert "--adopt" in shardfall(*go_on, "--mod", mod, status=1).err
    assert shardfall(*go_on, "--mod", mod, "--adopt", "--json").json["events"] == 1
    assert verified(path)["script_errors"] == 2


def test_a_run_keeps_its_own_content_when_its_mod_is_updated_or_removed(tmp_path, home):
    path = record(tmp_path / "a.shard", POOL[0])
    shardfall("play", "--continue", path, stdin="1\n")
    write_bog(home / "mods" / "bog", MENDED, "2.0.0")
    assert "--adopt" in shardfall("play", "--continue", path).err
    assert verified(path)["content_hash"] == bog().hash
    shardfall("play", "--continue", path, "--adopt")
    assert verified(path)["content_hash"] == bog(MENDED, "2.0.0").hash


@pytest.mark.parametrize("quits", [False, True])
@pytest.mark.parametrize("updates", [["Second."], ["Second.", "Third."]])
def test_an_open_event_finishes_on_its_old_code(tmp_path, updates, quits):
    journal = open_journal(tmp_path / "a.shard", POOL[0])
    for text, command in zip(updates, POOL[1:], strict=False):
        journal.game.adopt(saying(text))
        do(journal.game, command)
        if quits:
            journal.close()
            journal = Journal.resume(journal.path)
    with journal:
        assert said_by_bog(do(journal.game, *POOL[1 + len(updates) :])) == ["You squelch on."]
        assert said_by_bog(do(journal.game, POOL[0], "choose 1", *POOL[1:])) == updates[-1:]
    assert verified(journal.path)["ok"]


def test_an_event_begun_between_two_adoptions_keeps_the_middle_code(tmp_path):
    with open_journal(tmp_path / "a.shard", POOL[0]) as journal:
        journal.game.adopt(saying("Second."))
        do(journal.game, *POOL[1:], POOL[0], "choose 1")
        journal.game.adopt(saying("Third."))
    with Journal.resume(journal.path) as journal:
        assert said_by_bog(do(journal.game, *POOL[1:])) == ["Second."]
    assert verified(journal.path)["ok"]


def test_an_open_event_outlives_its_mod(tmp_path):
    with open_journal(tmp_path / "a.shard", "grant skill bog:spit", *POOL[:4]) as journal:
        log = journal.game.adopt(content())
    assert [(e["what"], e["id"]) for e in entries(log, "dropped")] == [("skill", "bog:spit")]
    with Journal.resume(journal.path) as journal:
        assert said_by_bog(do(journal.game, POOL[4])) == ["You squelch on."]
    assert verified(journal.path)["content_hash"] == content().hash


def test_an_old_event_that_calls_for_what_has_gone_can_be_abandoned(tmp_path):
    with open_journal(tmp_path / "a.shard", POOL[0]) as journal:
        journal.game.adopt(content())
    played = shardfall("play", "--continue", journal.path, stdin="1\nabandon\n")
    assert place('ctx:battle { "grub" }') in played.err
    assert state(journal.path)["@cursor"]["Cursor"]["phase"] == "trip"
    assert verified(journal.path)["script_errors"] == 1


def test_content_without_a_monster_on_the_field_is_refused(tmp_path):
    with open_journal(tmp_path / "a.shard", *POOL[:2]) as journal:
        with pytest.raises(Refused, match="bog:grub"):
            journal.game.adopt(content())
        do(journal.game, *POOL[2:])
    assert verified(journal.path)["content_hash"] == bog().hash


def test_migrate_runs_once_for_each_new_version(run):
    for version, lua in (("1.1", MIGRATION), ("1.1", f"{MIGRATION}-- edited\n"), ("2", MIGRATION)):
        with Journal.resume(run) as journal:
            journal.game.adopt(bog(BOG + lua, version))
    assert state(run)["@party"]["Party"]["memory"]["bog"]["moves"] == "1.0.0>1.1 1.1>2 "
    assert verified(run)["commands"] == 15


def test_a_failing_migration_changes_nothing(run):
    before = run.read_bytes()
    with Journal.resume(run) as journal:
        with pytest.raises(ScriptError):
            journal.game.adopt(bog(BOG + MIGRATION.replace("e.old_version", "nil"), "2"))
        assert journal.game.content.hash == bog().hash
    assert run.read_bytes() == before


def test_an_adoption_that_was_cut_off_did_not_happen(run):
    with Journal.resume(run) as journal:
        journal.game.adopt(bog(MENDED))
    whole = read_run(run)
    mods = [frame for frame in whole.frames if frame.kind == b"M"][1]
    run.write_bytes(whole.data[: mods.end + 3])
    with Journal.resume(run) as journal:
        do(journal.game, "grant gold 1")
    assert verified(run)["content_hash"] == bog().hash


def test_a_failed_reload_is_reported_once(run):
    journal = Journal.resume(run)
    with Sitting(journal.game, journal, watch=lambda: bog("skill {")) as sitting:
        with pytest.raises(ModError):
            sitting.reload()
        assert sitting.reload() is None


def test_dev_reloads_and_grants_are_recorded(tmp_path):
    path, mod = record(tmp_path / "a.shard"), write_bog(tmp_path / "bog")
    before = gold(path)
    with spawn("play", "--continue", path, "--dev", "--mod", mod) as child:

        def type_in(line):
            """Waits until the game has dealt with the line."""
            print(line, "?", sep="\n", file=child.stdin, flush=True)
            assert any("reloaded before each command" in row for row in child.stdout)

        type_in("grant skill Spit")
        write_bog(mod, BOG + "this is not Lua")
        type_in("grant event pool")
        type_in("grant abandon")
        write_bog(mod, BOG.replace("gold = 7", "gold = 500"))
        type_in("grant event pool")
        _, err = child.communicate()
    assert child.returncode == 0 and err.count("the old content stays") == 1
    assert gold(path) == before + 7 + 500
    assert "bog:spit" in state(path)["warrior"]["Unit"]["skills"]
    assert [step.command[0] for step in read_run(path).steps(8)].count("adopt") == 1
    assert verified(path)["ok"]


def test_a_run_with_a_mod_leaves_no_trace_on_the_next(tmp_path):
    play = ("play", "--bot", "random", "--seed", 4, "--max-events", 4)
    mod = write_bog(tmp_path / "bog", BOG.replace('"story"', '"battle", weight = 900', 1))
    shardfall(*play, "--mod", mod)
    after = shardfall(*play, "--json").json
    with spawn(*play, "--json") as fresh:
        assert after["hash"] in fresh.communicate()[0]
