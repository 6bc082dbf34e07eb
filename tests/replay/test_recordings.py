"""The frozen files of freeze.py. If one of these fails, mend the code, never the file."""

import shutil

import pytest
from harness import do
from replay.freeze import FOLDER, freeze
from replay.kit import shardfall, verified

from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run

NAMES = ["format1-adopted.shard", "format1-battle.shard", "format1-in-a-battle.shard"]


def test_every_recording_is_tested():
    assert sorted(path.name for path in FOLDER.iterdir()) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_and_shows(name):
    run = read_run(FOLDER / name)
    assert run.problem is None
    assert len(list(run.history())) == run.commands + 1
    story = shardfall("replay", "show", run.path, "--explain").out
    assert f"#{run.commands} " in story and "Battle" in story


@pytest.mark.parametrize("name", NAMES)
def test_it_verifies_unless_the_rules_have_changed(name):
    """A divergence here means that RULES_VERSION is due to go up."""
    result = shardfall("replay", "verify", FOLDER / name, "--json", status=None).json
    assert result["ok"] or result["rules_changed"]


@pytest.mark.parametrize("name", [name for name in NAMES if name != "format1-battle.shard"])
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


def test_freezing_adds_what_is_missing_and_keeps_the_rest(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "recordings")
    (folder / NAMES[0]).write_bytes(b"frozen")
    (folder / NAMES[1]).unlink()
    freeze(folder)
    assert (folder / NAMES[0]).read_bytes() == b"frozen" and verified(folder / NAMES[1])["ok"]
