"""Batches on a real Dask scheduler, on loopback."""

import json
import os
import signal
import sys
import time
from contextlib import closing

import pytest
from distributed import Client, LocalCluster
from kit.battles import dummy, hero, scenario
from kit.cli import shardfall, spawn
from kit.files import ROOT

from shardfall.errors import InputError
from shardfall.roguelike.lab.measuring import BattlePlan
from shardfall.roguelike.rules import RULES
from shardfall.sim import workers
from shardfall.sim.batch import Batch, Cell
from shardfall.sim.cluster import Cluster
from shardfall.sim.lab import Lab
from shardfall.sim.summary import summarise
from shardfall.sim.tally import Result, Tally

LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
DUEL = ["sim", ROOT / "examples/scenarios/duel.toml", "--json", "--scheduler"]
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
    expected = summary_of(batch, workers.results(batch, None))

    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **LOCAL) as cluster,
        Client(cluster) as client,
        closing(Cluster(cluster.scheduler_address, print)) as crew,
    ):
        victim = min(client.run(os.getpid).values())

        def with_a_death():
            for number, part in enumerate(workers.results(batch, crew)):
                if number == 1:
                    os.kill(victim, signal.SIGKILL)
                yield part

        assert summary_of(batch, with_a_death()) == expected
    assert expected["battles"] == 2400 and 0 < expected["win_rate"] < 1


def test_a_bad_address_is_named():
    with pytest.raises(InputError, match="no Dask scheduler answers at nonsense://"):
        Cluster("nonsense://127.0.0.1:1", print)


def test_a_game_of_its_own_travels_to_the_workers(tmp_path):
    shardfall("mod", "new", tmp_path / "camp", "--game")
    words = ["sim", "--runs", "--mod", tmp_path / "camp", "--bot", "careful", "-n", 12, "--json"]
    here = shardfall(*words, "--jobs", 1).json
    with LocalCluster(n_workers=1, threads_per_worker=2, **LOCAL) as cluster:
        there = shardfall(*words, "--scheduler", cluster.scheduler_address).json
    assert there | {"cpu_seconds": 0} == here | {"cpu_seconds": 0}
    assert here["numbers"]["hours"]["runs"] == 12


def test_a_scheduler_without_workers_is_waited_for_aloud_and_not_for_ever(monkeypatch):
    monkeypatch.setattr("shardfall.sim.cluster.MOST_SECONDS_WITHOUT_WORKERS", 0)
    with LocalCluster(n_workers=0, **LOCAL) as cluster:
        said = shardfall(*DUEL, cluster.scheduler_address, status=1)
    assert "has no workers; waiting" in said.err and "no worker has joined" in said.err
    assert (said.json["battles"], said.json["interrupted"]) == (0, True)


def test_a_worker_without_shardfall_is_told_from_a_bug():
    with LocalCluster(n_workers=1, **LOCAL) as cluster, Client(cluster) as client:
        client.run(exec, "import sys; sys.modules['shardfall'] = None")
        said = shardfall(*DUEL, cluster.scheduler_address, "-n", 8, status=1)
    assert "is the same Shardfall installed for every worker?" in said.err


def test_a_scheduler_that_dies_leaves_the_results_so_far():
    with LocalCluster(n_workers=1, threads_per_worker=1, **LOCAL) as cluster:
        process = spawn(*DUEL, cluster.scheduler_address, "-n", 10**7)
        # It keeps 12 parts in flight, so it has had results once it has sent more.
        while cluster.scheduler.n_tasks <= 12 and process.poll() is None:
            time.sleep(0.05)
    out, err = process.communicate(timeout=120)
    assert process.returncode == 1 and "has stopped answering" in err and "Traceback" not in err
    assert json.loads(out)["interrupted"] and 0 < json.loads(out)["battles"] < 10**7
