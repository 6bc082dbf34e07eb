"""Commands under a shell: closed pipes and streams, stray bytes, completion and slips."""

import os
import subprocess
import sys

import pytest
from click.shell_completion import ShellComplete
from kit.cli import CLI, shardfall
from kit.files import ROOT
from kit.mods import write_mod

from shardfall.commands import main
from shardfall.support import platforms

DUEL = ROOT / "examples/scenarios/duel.toml"


def into_a_closed_pipe(*words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*CLI, *map(str, words)], stdout=writer, stderr=writer, check=False)
    os.close(writer)
    return done.returncode


def test_a_closed_pipe_leaves_the_verdict_in_the_exit_status(tmp_path):
    failing = {"tests/a.lua": 'test("fails", function() error "no" end)'}
    assert into_a_closed_pipe("mod", "test", write_mod(tmp_path / "bad", **failing)) == 1
    shardfall("battle", DUEL, "--record", whole := tmp_path / "a.shard")
    (cut := tmp_path / "b.shard").write_bytes(whole.read_bytes()[:-30])
    assert into_a_closed_pipe("replay", "verify", whole, cut) == 1
    assert into_a_closed_pipe("replay", "verify", whole) == 0
    assert into_a_closed_pipe("show", "skill", "no_such_skill") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("closing", ["<&-", ">&- </dev/null", "<&- >&- 2>&-"])
def test_a_closed_stream_is_an_empty_one(closing):
    words = ["sh", "-c", f'"$@" play --plain --seed 1 {closing}', "sh", *CLI]
    done = subprocess.run(words, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("command", [["sim", DUEL, "-n", 1], ["battle", DUEL], ["play", "--plain"]])
def test_a_seed_that_is_not_text_is_refused(command):
    assert "bytes in it that are not text" in shardfall(*command, "--seed", "\udcff", status=2).err


def test_a_seed_cannot_put_a_control_character_in_the_page(tmp_path):
    shardfall("sim", DUEL, "-n", 1, "--seed", "\x1b[2J<", "--report", page := tmp_path / "a.html")
    assert b"Seed \\x1b[2J&lt;" in page.read_bytes() and b"\x1b" not in page.read_bytes()


def test_a_misspelt_command_gets_a_suggestion():
    assert "did you mean 'replay'?" in shardfall("repaly", status=2).err


def test_completion_offers_files_and_installed_mods(tmp_path):
    def offered(*words):
        found = ShellComplete(main, {}, "shardfall", "_").get_completions([*words[:-1]], words[-1])
        return [(each.type, each.value) for each in found]

    shardfall("mod", "install", write_mod(tmp_path / "frost"))
    assert offered("play", "--mod", "fr") == [("plain", "frost")]
    assert offered("play", "--continue", "sa") == [("file", "sa")]
    for words in (["play", "--mod"], ["sim", "--compare"], ["replay", "verify", "--mod"]):
        assert offered(*words, "./") == [("file", "./")]
    assert offered("re") == [("plain", "replay")]


@pytest.mark.parametrize(
    ("platform", "path", "typed"),
    [
        ("linux", "my saves/a", "'my saves/a'"),
        ("win32", r"C:\my saves\a", r'"C:\my saves\a"'),
        ("win32", r"C:\saves\a", r"C:\saves\a"),
    ],
)
def test_a_printed_command_is_quoted_for_the_systems_shell(monkeypatch, platform, path, typed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        word = platforms.quoted(path)
    assert word == typed


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch):
    errors = OSError(22, "Invalid argument"), OSError(22, "Invalid argument", "a?.shard")
    assert not platforms.is_closed_pipe(errors[0]) or sys.platform == "win32"
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        verdicts = [platforms.is_closed_pipe(each) for each in errors]
    assert verdicts == [True, False]
