"""The frozen files of freeze.py. If one of these fails, mend the code, never the file."""

import shutil

import pytest
from kit.cli import shardfall
from kit.runfiles import verified
from kit.runs import do
from replay.freeze import FOLDER, HEROES, MAKERS, freeze

from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run

SHORT = ["format1-adopted.shard", "format1-battle.shard", "format1-in-a-battle.shard"]
LONG = [f"format1-{hero}-{kind}.shard" for hero in HEROES for kind in ("quest", "modded")]
NAMES = SHORT + LONG


def test_every_recording_is_tested():
    assert sorted(path.name for path in FOLDER.iterdir()) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_and_shows(name):
    run = read_run(FOLDER / name)
    assert run.problem is None
    assert len(list(run.history())) == run.commands + 1
    story = shardfall("replay", "show", run.path, "--explain").out
    assert f"#{run.commands} " in story and "Battle" in story


@pytest.mark.parametrize("name", NAMES)
def test_it_verifies(name):
    """Whatever RULES_VERSION says: a change of the rules belongs in content or behind tuning."""
    run, result = read_run(FOLDER / name), verified(FOLDER / name)
    assert (result["ok"], result["commands"]) == (True, run.commands)
    assert result["hash"] == run.step(run.commands).hash


@pytest.mark.parametrize("name", LONG)
def test_a_long_run_goes_on_and_still_verifies(name):
    path, frozen = shutil.copy(FOLDER / name, name), read_run(FOLDER / name)
    events = frozen.checked_state_at(frozen.commands)["@run"]["Run"]["events"] + 2
    shardfall("play", "--continue", path, "--bot", "smart", "--max-events", events)
    assert verified(path)["commands"] > frozen.commands


@pytest.mark.parametrize("name", [name for name in SHORT if name != "format1-battle.shard"])
def test_a_run_goes_on_from_inside_its_battle(name):
    path = shutil.copy(FOLDER / name, name)
    frozen = read_run(FOLDER / name)
    state = frozen.checked_state_at(frozen.commands)
    assert {"@battle", "@event"} <= state.keys()
    events = state["@run"]["Run"]["events"] + 2
    go_on = ("play", "--continue", path, "--bot", "smart", "--max-events", events, "--json")
    assert shardfall(*go_on).json["events"] == events


def test_the_battle_goes_on_from_its_middle(tmp_path):
    with Journal.fork(read_run(FOLDER / "format1-battle.shard"), 2, tmp_path / "a.shard") as fork:
        assert "hit" in [entry["kind"] for entry in do(fork.game, "skill bog:spit dummy")]


def test_freezing_adds_what_is_missing_and_keeps_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr("replay.freeze.FORMAT", 1)  # the names that are there
    folder = shutil.copytree(FOLDER, tmp_path / "recordings")
    (folder / NAMES[0]).write_bytes(b"frozen")
    (folder / NAMES[1]).unlink()
    freeze(folder, {name: MAKERS[name] for name in ("adopted", "battle")})
    assert (folder / NAMES[0]).read_bytes() == b"frozen" and verified(folder / NAMES[1])["ok"]
