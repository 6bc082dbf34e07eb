"""What it costs a run when a mod keeps 200 KB in `ctx.state`, and changes a little at each hit.

    python benchmarks/saved_state.py

The smart bot plays the same main quest with the mod and without, by turns, recorded and not. Then a
skill uses many verbs beside a small saved table and beside a big one.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from shardfall.bots import SmartBot
from shardfall.game import Game, Start
from shardfall.mods.content import Content, load
from shardfall.mods.files import base_mod
from shardfall.mods.manifest import from_files
from shardfall.replay.journal import Journal
from systems.battle.setup import BattleSetup, UnitSetup

PAIRS, EVENTS, VERBS = 7, 60, 5000

# How the table is filled, and what a hit does to it.
SHAPES = {
    "4,000 rows, one added": (
        'state.rows = {} for i = 1, 4000 do state.rows[i] = { by = "someone", amount = i, '
        'note = "a hit" .. i } end',
        "table.insert(state.rows, { amount = e.amount })",
    ),
    "10,000 names, one counted": (
        'state.names = {} for i = 1, 10000 do state.names["the_name_" .. i] = 1000 end',
        'local name = "the_name_" .. e.amount + 1 state.names[name] = state.names[name] + 1',
    ),
    "one text and a counter": (
        'state.text = ("0123456789"):rep(20000)',
        "state.hits = (state.hits or 0) + 1",
    ),
}
HOARDER = """rule "hoard" { on = {
  run_start = function(ctx) local state = ctx.state FILL state.full = true end,
  hit_landed = function(ctx, e) local state = ctx.state if state.full then CHANGE end end,
} }
skill "fill" { name = "Fill", mana = 0, target = "self", use = function(ctx)
  local state = ctx.state FILL
end }
skill "busy" { name = "Busy", mana = 0, target = "self", use = function(ctx)
  for i = 1, VERBS do ctx.state.step = i ctx:mana(ctx.user, 0) end
end }
"""


def with_hoarder(fill: str, change: str) -> Content:
    lua = HOARDER.replace("FILL", fill).replace("CHANGE", change).replace("VERBS", str(VERBS))
    files = {"mod.toml": 'id = "hoard"\nversion = "1"\n', "scripts/main.lua": lua}
    return load([base_mod(), from_files(files, "hoard")])


def play(game: Game) -> None:
    bot = SmartBot("1")
    while game.events < EVENTS and not game.over:
        game.apply(bot.choose(game))


def unrecorded(content: Content) -> None:
    with Game(content, Start("1"), explain=False) as game:
        play(game)


def recorded(content: Content) -> None:
    with (
        TemporaryDirectory() as folder,
        Journal.begin(Path(folder, "run.shard"), content, Start("1")) as journal,
    ):
        play(journal.game)


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def verb_seconds(content: Content) -> float:
    hero = UnitSetup("ada", hero_class="warrior", tile=2, skills=["hoard:fill", "hoard:busy"])
    hero.stats = {"speed": 6}
    setup = BattleSetup([hero], [UnitSetup("foe", monster="training_dummy", tile=2)])
    with Game(content, Start("1", battle=setup), explain=False) as game:
        game.apply(("skill", "hoard:fill"))
        game.apply(("wait",))
        return seconds(partial(game.apply, ("skill", "hoard:busy"))) / VERBS


def spread(ratios: list[float]) -> str:
    return f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"


def main() -> None:
    plain, small = load([base_mod()]), with_hoarder("", "")
    for name, code in SHAPES.items():
        content = with_hoarder(*code)
        print(name)
        for run in (unrecorded, recorded):
            ratios = [
                seconds(partial(run, content)) / seconds(partial(run, plain)) for _ in range(PAIRS)
            ]
            print(f"  a run, {run.__name__}: {spread(ratios)}")
        ratios = [verb_seconds(content) / verb_seconds(small) for _ in range(PAIRS)]
        print(f"  a write and a verb, against an empty table: {spread(ratios)}", flush=True)


if __name__ == "__main__":
    main()
