"""`replay verify` and `replay diff`."""

import os
from dataclasses import replace

import pytest
from kit.bog import BOG, POOL, bog, place
from kit.cli import shardfall, spawn
from kit.runfiles import open_journal, record, rewrite, verified
from kit.runs import do

from shardfall.game import Refused
from shardfall.mods.content import load
from shardfall.mods.files import base_mod
from shardfall.replay.reader import read_run

STRONGER = ("power = 2", "power = 3")


def divergence(path, *options):
    result = shardfall("replay", "verify", path, "--json", *options, status=1).json
    assert result["ok"] is False
    return result["divergence"]


def test_a_run_verifies_without_its_mod(tmp_path):
    with open_journal(tmp_path / "a.shard", *POOL) as journal:
        expected = {"ok": True, "commands": 12, "hash": journal.game.hash}
    result = verified(journal.path)
    assert result.items() >= {**expected, "content_hash": bog().hash}.items()
    assert "divergence" not in result


def test_a_battle_that_leaves_all_to_defaults_verifies(tmp_path):
    units = '[[heroes]]\nclass = "warrior"\n' + '[[monsters]]\nmonster = "training_dummy"\n' * 2
    (tmp_path / "a.toml").write_text(units)
    fought = shardfall("battle", "a.toml", "--record", "a.shard", "--json").json
    assert verified("a.shard")["hash"] == fought["hash"]


def test_many_files_give_the_worst_status(run, duel, tmp_path):
    assert verified(run, duel)["commands"] == 12 + 6
    (tmp_path / "cut.shard").write_bytes(run.read_bytes()[:-1])
    result = shardfall("replay", "verify", run, "cut.shard", "--json", status=1).json
    assert [each["ok"] for each in result["files"]] == [True, False]
    said = shardfall("replay", "verify", "missing.shard", "cut.shard", run, status=2)
    assert "missing.shard" in said.err and f"{run}: verified, 12 commands" in said.out


def test_an_edited_power_is_named_down_to_its_line(duel, edited):
    mod = edited(STRONGER)
    found = divergence(duel, "--mod", mod)
    assert (found["command"], found["at"]) == (3, place("ctx:attack"))
    assert found["differences"] == [
        {"entity": "dummy", "field": "Unit.hp", "old": 5000 - 200, "new": 5000 - 300}
    ]
    report = shardfall("replay", "verify", duel, "--mod", mod, status=1).out
    assert "diverged at command 3 (skill bog:spit dummy)" in report
    assert any("for 200" in line and "for 300" in line for line in report.split("\n"))
    assert "dummy Unit.hp: 4800 -> 4700" in report
    assert f"Script: {place('ctx:attack')} (mod 'bog')" in report
    assert f"Defined at {place('skill ')}" in report
    assert report.endswith(f"Content that differs from the file's:\n  {place('power')}\n")


def test_an_edited_monster_is_named_though_no_log_shows_it(run, edited):
    found = divergence(run, "--mod", edited(("max_hp = 900", "max_hp = 901")))
    assert (found["command"], found["defined_at"]) == (9, [place('monster "grub"')])
    assert found["differences"][0]["field"] == "Unit.stats.max_hp"


def test_a_changed_saved_table_is_named(run, edited):
    found = divergence(run, "--mod", edited(("or 0) + 1", "or 0) + 2")))
    assert found["differences"] == [
        {"entity": "@party", "field": "Party.memory.bog.pools", "old": 1, "new": 2}
    ]
    assert found["at"].startswith("bog/scripts/main.lua:")


def test_the_loot_of_the_last_command_is_verified(run, edited):
    found = divergence(run, "--mod", edited(("gold = 100", "gold = 101")))
    assert (found["command"], found["at"]) == (12, place("gold = 100"))


def test_comments_and_wording_are_no_divergence(run, duel, edited):
    mod = edited(
        ("-- Things", "-- Two lines\n-- of things"),
        ("You squelch on.", "On you squelch."),
        ("Wade in", "Paddle"),
        ("How do you cross?", "Well?"),
        ("Find a towel.", "Get dry."),
        ('"Grub"', '"Bog Grub"'),
        ('"Spit"', '"Gob"'),
    )
    for path in (run, duel):
        result = verified(path, "--mod", mod)
        assert result["content_hash"] != bog().hash
        assert result["content_changes"] == ["bog/scripts/main.lua:1"]


def test_installed_uses_todays_base_game(tmp_path):
    tweak = 'patch("skill", "slash", { mana = 0 })\n'
    files = dict(sorted({**base_mod().files, "scripts/zz.lua": tweak}.items()))
    older = load([replace(base_mod(), files=files), bog().mods[1]])
    commands = ("grant skill slash", "grant event bog:pool", "choose 1")
    with open_journal(tmp_path / "a.shard", *commands, loaded=older) as journal:
        journal.game.apply(next(c for c in journal.game.legal() if c[:2] == ("skill", "slash")))
    assert verified(journal.path)["ok"]
    said = shardfall("replay", "verify", journal.path, "--installed", status=1)
    assert "command 11 (skill slash" in said.out and "base/scripts/zz.lua (removed)" in said.out


def test_a_command_that_is_refused_or_fails_now(duel, edited):
    costly = divergence(duel, "--mod", edited(("mana = 0", "mana = 999")))
    assert costly["command"] == 3 and "refused now" in costly["reason"]
    failing = divergence(duel, "--mod", edited(("ctx:attack", "ctx:atack")))
    assert (failing["command"], failing["at"]) == (3, place("ctx:attack"))


def test_a_recorded_error_must_happen_again(broken, edited):
    assert verified(broken)["script_errors"] == 1
    mended = divergence(broken, "--mod", edited(("ctx.state.nobody", "ctx.owner")))
    assert "no longer fails" in mended["reason"]
    assert mended["command"] == read_run(broken).commands + 1
    botched = divergence(broken, "--mod", edited(("ctx.state.nobody", "ctx.ownre")))
    assert "fails in another way" in botched["reason"]


@pytest.mark.parametrize("field", ["hash", "log", "command"])
def test_a_record_that_was_tampered_with_does_not_verify(duel, field):
    def tamper(records):
        steps = [fields for kind, fields in records if kind == b"S"]
        steps[3][field] = steps[1][field]

    said = shardfall("replay", "verify", rewrite(duel, tamper), "--json", status=None)
    assert said.status and not said.json["ok"]


def test_a_recording_verifies_whatever_the_hash_seed():
    played = shardfall("play", "--bot", "random", "--seed", 3, "--max-events", 6, "--json").json
    for hash_seed in ("0", "1", "4242"):
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        with spawn("replay", "verify", played["file"], env=env) as child:
            out, _ = child.communicate()
        assert child.returncode == 0 and played["hash"] in out


def test_refused_commands_and_menus_leave_no_trace(tmp_path):
    alone = record(tmp_path / "a.shard", *POOL[:3])
    with open_journal(tmp_path / "b.shard", *POOL[:2]) as journal:
        game = journal.game
        with pytest.raises(Refused):
            do(game, "attack nobody")
        assert all(game.preview(command) for command in game.candidates())
        do(game, "defend")
    assert journal.path.read_bytes() == alone.read_bytes()


def test_diff_says_where_and_how_two_files_part(run, tmp_path):
    def parting(name, *commands, status=1, **options):
        other = record(tmp_path / f"{name}.shard", *commands, **options)
        assert shardfall("replay", "diff", run, other, status=status).out
        return shardfall("replay", "diff", run, other, "--json", status=status).json

    assert parting("same", *POOL, status=0)["same"] is True
    assert parting("short", *POOL[:2])["command"] == 10
    assert parting("seed", *POOL, seed="2")["reason"] == "the seeds differ"
    other = parting("choice", POOL[0], "choose 2")
    assert other["reason"] == "the commands differ: 'choose 1' and 'choose 2'"

    richer = parting("mod", *POOL, loaded=bog(BOG.replace("gold = 7", "gold = 9")))
    assert (richer["command"], richer["content_changes"]) == (8, [place("gold = 7")])
    change = next(d for d in richer["differences"] if d["field"] == "Party.gold")
    assert change["new"] - change["old"] == 2
