"""A condition gets only the facts that it mentions, and must not be able to tell."""

import pytest
from kit.bog import POOL
from kit.runfiles import record

from shardfall.replay import conditions, reader
from shardfall.replay.conditions import Condition
from shardfall.replay.debugger import Debugger
from shardfall.replay.reader import read_run


@pytest.fixture(scope="module")
def crossing(tmp_path_factory):
    """The event begins at command 8, and its battle at 9."""
    path = tmp_path_factory.mktemp("conditions") / "run.shard"
    return read_run(record(path, *POOL, "grant status poison"))


@pytest.mark.parametrize(
    ("text", "n"),
    [
        ("true", 1),
        ("n == 11", 11),
        ("units.warrior.guarding == false and battle.round == 2", 10),
        ("units['warrior'].statuses.poison.level == 1", 13),
        ('units["war" .. "rior"].statuses.poison', 13),
        ('units.warrior.hp > 0 and (function(u) return u["bog:grub#2"] end)(units)', 9),
        ("(function(hero) return hero.statuses.poison end)(units.warrior)", 13),
        ("party.memory.bog.pools == 1", 12),
        ('state["@event"].Frame.event:find("pool")', 8),
        ('""..prompt == "action" and saw("battle")', 9),
        ('command:sub(1, 6) == "defend" and #log > 0 and run.assisted', 10),
    ],
)
def test_it_first_holds(crossing, text, n):
    debugger = Debugger(crossing, 0)
    list(debugger.do(f"until {text}"))
    assert debugger.prompt == f"({n}/13) "


def test_a_search_does_no_more_work_than_it_needs(crossing, monkeypatch):
    checked, evaluated, debugger = [], [], Debugger(crossing, 0)
    monkeypatch.setattr(reader, "check_state", lambda snapshot, rules: checked.append(snapshot))
    monkeypatch.setattr(Condition, "_evaluate", lambda _, facts: evaluated.append(facts))
    list(debugger.do("until run.assisted == 0"))
    assert evaluated == [{"run": {"assisted": False}}, {"run": {"assisted": True}}]
    assert len(checked) == 1
    monkeypatch.setattr(conditions, "readable", None)
    list(debugger.do("until n < 0"))
