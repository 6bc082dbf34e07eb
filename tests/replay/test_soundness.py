"""A state out of a file is checked for sense before it is used, whatever its checksum says."""

from copy import deepcopy
from functools import reduce
from pathlib import Path

import pytest
from kit.bog import POOL
from kit.cli import shardfall
from kit.runfiles import file_of, framed, open_journal, raw_records

from ecs import snapshot
from shardfall.errors import InputError
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from systems.components import COMPONENTS

GONE = object()


def stopped_after(path, *commands):
    """A run's bytes up to its last step, that step, and its state."""
    open_journal(path, *commands).close()
    *before, (_, step), (_, checkpoint), _ = raw_records(path)
    return file_of(before), step, checkpoint["state"]


@pytest.fixture(scope="module")
def battle(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "run.shard"
    return stopped_after(path, "grant status poison", *POOL[:2])


def spoilt(battle, changes):
    """The run with these fields of its last state changed, and the hash made to fit."""
    before, step, state = battle[0], battle[1], deepcopy(battle[2])
    for path, value in changes.items():
        entity, *keys = path.split(".")
        owners = (key for key, parts in state.items() if entity == key or entity in parts)
        *outer, last = next(owners), *keys
        holder = reduce(dict.get, outer, state)
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value
    step = {**step, "hash": snapshot.digest(snapshot.from_state(state, COMPONENTS))}
    path = Path("spoilt.shard")
    path.write_bytes(before + framed(b"S", step) + framed(b"C", {"n": step["n"], "state": state}))
    return path


def test_the_state_as_it_was_is_taken(battle):
    with Journal.resume(spoilt(battle, {})) as journal:
        assert journal.game.prompt == "action"


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        *(({name: GONE}, f"lacks {name}") for name in ("@dice", "@map", "@history")),
        ({"@battle": GONE}, "@battle does not fit"),
        ({"@party.Party": GONE}, "lacks its Party"),
        ({"@event": GONE}, "@event does not fit"),
        ({"@run": GONE, "@cursor.Cursor.phase": "trip"}, "an event, but no run"),
        ({"@run": GONE, "@battle": GONE, "@cursor.Cursor.phase": "over"}, "lacks @battle"),
        ({"@cursor.Cursor.waiting": GONE}, "no prompt"),
        ({"@cursor.Cursor.phase": "ticks"}, "no prompt"),
        ({"@cursor.Cursor.actor": "ghost"}, "not there has a turn"),
        ({"@cursor.Cursor.queue": ["ghost"]}, "not there has a turn"),
        ({"warrior.Unit.tile": GONE}, "on no tile"),
        ({"warrior.Unit.tile": 7}, "not a whole unit"),
        ({"warrior.Unit.side": "neutral"}, "not a whole unit"),
        ({"warrior.Unit.hp": -1}, "not a whole unit"),
        ({"warrior.Unit.mana": -1}, "not a whole unit"),
        ({"warrior.Unit.stats.atk": GONE}, "not a whole unit"),
        ({"warrior.Unit.stages": {"luck": 1}}, "not a whole unit"),
        ({"warrior.Unit.id": "other"}, "Unit is astray"),
        ({"warrior.Party": {}}, "Party is astray"),
        ({"@party.Hero": {"hero_class": "bard"}}, "Hero is astray"),
        ({"Status.Status.bearer": ""}, "no bearer"),
        ({"Crystal.Crystal.bearer": "ghost"}, "no bearer"),
        ({"warrior.Unit.memory": {"bog": "7"}}, "table on warrior"),
        ({"warrior.Unit.skills": ["x"]}, "not a whole hero"),
        ({"warrior.Unit.skills": ["x"], "warrior.Hero.known": ["x"]}, "no skill 'x'"),
        ({"@party.Party.memory": {"bog": "{"}}, "table on @party"),
        ({"@party.Party.memory": {"bog": '["\\ud800"]'}}, "table on @party"),
        ({"warrior.Unit.equipment": {"weapon": "x"}}, "no item 'x'"),
        ({"@party.Party.inventory": {"x": 1}}, "no item 'x'"),
        ({"@map.Map.queued": [["x", 1, False]]}, "no event 'x'"),
        ({"Status.Status.kind": "x"}, "no status 'x'"),
    ],
)
def test_a_state_that_no_game_could_be_in_is_refused(battle, changes, complaint):
    with pytest.raises(InputError, match=rf"spoilt\.shard: record \d+ .*{complaint}"):
        Journal.resume(spoilt(battle, changes))


def test_no_stranger_waits_for_a_turn_between_battles():
    on_the_map = stopped_after(Path("run.shard"), "grant status poison")
    with pytest.raises(InputError, match="not there has a turn"):
        Journal.resume(spoilt(on_the_map, {"@cursor.Cursor.queue": ["ghost"]}))


@pytest.mark.parametrize(
    "changes", [{"n": 3}, {"command": []}, {"log": [{"text": "No kind."}]}, {"hash": 5}]
)
def test_a_step_that_is_not_whole_is_named(battle, changes):
    before, step, _ = battle
    Path("a.shard").write_bytes(before + framed(b"S", {**step, **changes}))
    record = len(read_run(Path("a.shard")).frames)
    assert f"record {record} cannot" in shardfall("replay", "show", "a.shard", status=2).err
