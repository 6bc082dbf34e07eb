"""Batches on a real Dask scheduler, on loopback."""

import os
import signal
import sys

import pytest
from distributed import Client, LocalCluster
from kit.battles import dummy, hero, scenario
from kit.cli import shardfall

from shardfall.errors import InputError
from shardfall.roguelike.lab.measuring import BattlePlan
from shardfall.roguelike.rules import RULES
from shardfall.sim import workers
from shardfall.sim.batch import Batch, Cell
from shardfall.sim.lab import Lab
from shardfall.sim.summary import summarise
from shardfall.sim.tally import Result, Tally

# Workers have never seen this mod, so it has to travel with the work.
LUA = """skill "jab" {
  name = "Jab", mana = 0, target = "enemy", use = function(ctx) ctx:attack(ctx.target) end,
}"""


def summary_of(batch, parts):
    total = Result([Tally()])
    for _, result in parts:
        total.add(result)
    return {**summarise(RULES.part(Lab), batch, [total]), "cpu_seconds": None}


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_worker_killed_midway_changes_nothing():
    content, duel = scenario(
        hero(skills=["jab"], bot="random"),
        dummy(stats={"max_hp": 700, "atk": 130}, bot="monster"),
        rounds=None,
        rolls={},
        lua=LUA,
    )
    batch = Batch([[mod.files for mod in content.mods]], [Cell({}, [BattlePlan(duel)])], "s", 2400)
    expected = summary_of(batch, workers.results(batch, 1, None))

    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster,
        Client(cluster) as client,
    ):
        victim = min(client.run(os.getpid).values())

        def with_a_death():
            for number, part in enumerate(workers.results(batch, 1, cluster.scheduler_address)):
                if number == 1:
                    os.kill(victim, signal.SIGKILL)
                yield part

        assert summary_of(batch, with_a_death()) == expected
    assert expected["battles"] == 2400 and 0 < expected["win_rate"] < 1


def test_a_bad_address_is_named():
    content, duel = scenario()
    batch = Batch([[mod.files for mod in content.mods]], [Cell({}, [BattlePlan(duel)])], "s", 1)
    with pytest.raises(InputError, match="no Dask scheduler answers at nonsense://"):
        list(workers.results(batch, 1, "nonsense://127.0.0.1:1"))


def test_a_game_of_its_own_travels_to_the_workers(tmp_path):
    shardfall("mod", "new", tmp_path / "camp", "--game")
    words = ["sim", "--runs", "--mod", tmp_path / "camp", "--bot", "careful", "-n", 12, "--json"]
    here = shardfall(*words, "--jobs", 1).json
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster:
        there = shardfall(*words, "--scheduler", cluster.scheduler_address).json
    assert there | {"cpu_seconds": 0} == here | {"cpu_seconds": 0}
    assert here["numbers"]["hours"]["runs"] == 12
