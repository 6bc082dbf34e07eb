"""The frozen files of freeze.py. If one of these fails, mend the code, never the file."""

import shutil

import pytest
from kit.cli import shardfall
from kit.runfiles import verified
from kit.runs import do
from replay.freeze import FOLDER, HEROES, MAKERS, freeze

from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.replay.records import FORMAT


def of_each_format(*names):
    return [f"format{number}-{name}.shard" for number in (1, 2) for name in names]


IN_AN_EVENT, BATTLES = of_each_format("adopted", "in-a-battle"), of_each_format("battle")
LONG = of_each_format(*(f"{hero}-{kind}" for hero in HEROES for kind in ("quest", "modded")))
LONG += ["format2-rules.shard"]
OWN_GAMES = ["format2-ascent.shard", "format2-meadow.shard"]
NAMES = IN_AN_EVENT + BATTLES + LONG + OWN_GAMES


def test_every_recording_is_tested():
    assert sorted(path.name for path in FOLDER.iterdir()) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_and_shows(name):
    run = read_run(FOLDER / name)
    assert run.problem is None
    assert len(list(run.history())) == run.commands + 1
    story = shardfall("replay", "show", run.path, "--explain").out
    assert f"#{run.commands} " in story and ("Battle" in story or name in OWN_GAMES)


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


@pytest.mark.parametrize("name", OWN_GAMES)
def test_a_game_of_its_own_goes_on_and_still_verifies(name):
    path, commands = shutil.copy(FOLDER / name, name), read_run(FOLDER / name).commands + 2
    shardfall("play", "--continue", path, "--bot", "random", "--max-commands", commands)
    assert verified(path)["commands"] == commands


@pytest.mark.parametrize("name", IN_AN_EVENT)
def test_a_run_goes_on_from_inside_its_battle(name):
    path = shutil.copy(FOLDER / name, name)
    frozen = read_run(FOLDER / name)
    state = frozen.checked_state_at(frozen.commands)
    assert {"@battle", "@event"} <= state.keys()
    events = state["@run"]["Run"]["events"] + 2
    go_on = ("play", "--continue", path, "--bot", "smart", "--max-events", events, "--json")
    assert shardfall(*go_on).json["events"] == events


@pytest.mark.parametrize("name", BATTLES)
def test_the_battle_goes_on_from_its_middle(name, tmp_path):
    with Journal.fork(read_run(FOLDER / name), 2, tmp_path / "a.shard") as fork:
        assert "hit" in [entry["kind"] for entry in do(fork.game, "skill bog:spit dummy")]


def test_freezing_adds_what_is_missing_and_keeps_the_rest(tmp_path):
    kept, added = (tmp_path / f"format{FORMAT}-{name}.shard" for name in ("adopted", "battle"))
    kept.write_bytes(b"frozen")
    freeze(tmp_path, {name: MAKERS[name] for name in ("adopted", "battle")})
    assert kept.read_bytes() == b"frozen" and verified(added)["ok"]
