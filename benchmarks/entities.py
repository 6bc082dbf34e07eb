"""Mods' components beside plain esper: a sweep, a small command in a large world, and memory."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import esper

from shardfall.game import Game, Start
from shardfall.mods.content import Content, load
from shardfall.mods.manifest import from_files
from shardfall.replay.journal import Journal

ENTITIES = 10_000
PAIRS = 7
SWEEPS = 257  # commands in each timing, so that it has its share of the snapshots for rolling back
SMALL = 300  # likewise, for a run file's checkpoints

MANIFEST = 'id = "dots"\nversion = "1"\napi = 2\ngame = true\n'
SCRIPT = """
component "position" { fields = { x = 0, y = 0 } }
component "velocity" { fields = { x = 0, y = 0 } }

game {
  start = function(ctx)
    ctx.state.five = {}
    for n = 1, ENTITIES do
      local dot = ctx:spawn { position = { x = n, y = n }, velocity = { x = 1, y = -1 } }
      if n % (ENTITIES // 5) == 0 then table.insert(ctx.state.five, dot.id) end
    end
    ctx:prompt "turn"
  end,
}

local function move(_, e)
  e.position.x = e.position.x + e.velocity.x
  e.position.y = e.position.y + e.velocity.y
end

system "move" { phase = "move", query = { "position", "velocity" }, each = move }
system "call" {
  phase = "call",
  query = { "position", "velocity" },
  each = function(ctx, e) move(ctx, e) end,
}

command "move" { prompt = "turn", run = function(ctx) ctx:run "move" end }
command "call" { prompt = "turn", run = function(ctx) ctx:run "call" end }
command "five" {
  prompt = "turn",
  run = function(ctx)
    for _, id in ipairs(ctx.state.five) do
      move(ctx, ctx:entity(id))
    end
  end,
}
"""


@dataclass
class Position:
    x: int
    y: int


@dataclass
class Velocity:
    x: int
    y: int


def dots(entities: int) -> Content:
    script = SCRIPT.replace("ENTITIES", str(entities))
    return load([from_files({"mod.toml": MANIFEST, "scripts/dots.lua": script}, "dots")])


def seconds_each(work: Callable[[], object], times: int) -> float:
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times


def plain_sweep() -> None:
    esper.switch_world("plain")
    for _, (position, velocity) in esper.get_components(Position, Velocity):
        position.x += velocity.x
        position.y += velocity.y


def spread(figures: list[float], scale: float = 1) -> str:
    low, middle, high = (scale * each for each in (min(figures), median(figures), max(figures)))
    return f"{middle:.2f} ({low:.2f} to {high:.2f})"


def sweeps(game: Game, command: str, times: int, title: str) -> None:
    pairs = [
        (seconds_each(plain_sweep, SWEEPS), seconds_each(lambda: game.apply([command]), times))
        for _ in range(PAIRS)
    ]
    plain, ours = ([pair[side] for pair in pairs] for side in (0, 1))
    print(title)
    print(f"  microseconds an entity: {spread(ours, 1e6 / ENTITIES)}")
    print(f"  plain esper:            {spread(plain, 1e6 / ENTITIES)}")
    print(f"  ratio:                  {spread([b / a for a, b in pairs])}")


def small_commands(game: Game, title: str) -> None:
    times = [seconds_each(lambda: game.apply(["five"]), SMALL) for _ in range(5)]
    print(f"Five entities, {title}: {spread(times, 1000)} ms")


def growth(entities: int, recorded: bool) -> None:
    """In a process of its own, for the sake of its peak memory."""
    content, began = dots(entities), time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        journal = Journal.begin(Path(folder, "a.shard"), content, Start("1")) if recorded else None
        game = journal.game if journal else Game(content, Start("1"))
        started = time.process_time() - began
        sweep = seconds_each(lambda: game.apply(["move"]), 3)
        assert game.hash
        (journal or game).close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    how = "recorded" if recorded else "not recorded"
    print(f"{entities:8,} {how:13} start {started:5.2f} s, sweep {sweep:6.3f} s, peak {peak} MB")


def main() -> None:
    for entities in (1_000, 10_000, 100_000):  # first, since a child inherits our peak
        for recorded in ("", "recorded"):
            subprocess.run([sys.executable, __file__, str(entities), recorded], check=True)
    esper.switch_world("plain")
    for n in range(ENTITIES):
        esper.create_entity(Position(n, n), Velocity(1, -1))
    with Game(dots(ENTITIES), Start("1")) as game:
        sweeps(game, "move", SWEEPS, "A sweep that only calculates")
        sweeps(game, "call", SWEEPS // 4, "A sweep that calls a function")
        small_commands(game, "not recorded")
    with (
        tempfile.TemporaryDirectory() as folder,
        Journal.begin(Path(folder, "a.shard"), dots(ENTITIES), Start("1")) as journal,
    ):
        small_commands(journal.game, "recorded")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        growth(int(sys.argv[1]), bool(sys.argv[2]))
    else:
        main()
