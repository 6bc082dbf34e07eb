"""How long 50 mods take to load, and what their idle hooks cost a battle.

Run it from the project's root: python benchmarks/loading.py
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from shardfall.game import Entry, Game
from shardfall.mods.content import Content
from shardfall.mods.installed import load_content
from shardfall.roguelike.duel import Director, start_of
from shardfall.roguelike.scenario import scenario_from

MODS, SKILLS, EVENTS, STATUSES = 50, 10, 4, 2  # the last three in each mod
TARGET_SECONDS = 2
DUELS, REPEATS = 200, 5

SKILL = """skill "bolt_N" {
  name = "Bolt N", mana = 5, target = "enemy", type = "ice", power = 1.N, chance = 20,
  use = function(ctx)
    if ctx:attack(ctx.target).hit then
      ctx:inflict(ctx.target, "hex_0", { chance = ctx.skill.chance })
    end
  end,
}
"""
EVENT = """event "well_N" {
  kind = "choice", biomes = { "tundra" },
  play = function(ctx)
    ctx:say("Something glints under the ice.")
    if ctx:choose { "Break the ice", "Walk on" } == 1 then
      ctx.state.wells = (ctx.state.wells or 0) + 1
      ctx:give { gold = 10 * ctx:roll(6) }
    end
  end,
}
"""
STATUS = """status "hex_N" {
  name = "Hex N",
  on = {
    stat = function(ctx, e) e.value = e.value + 1 end,
    before_attack = function(ctx, e) e.accuracy = e.accuracy - 1 end,
    any_damaged = function(ctx) ctx:heal(ctx.owner, 1) end,
    round_start = function(ctx) ctx:say("The hex hums.") end,
    tick = function(ctx) ctx:damage(ctx.owner, 1) end,
  },
}
"""
STATS = {"max_hp": 300, "max_mana": 60, "atk": 30, "def": 10, "speed": 10}
DUEL = {
    "heroes": [
        {"class": "warrior", "stats": STATS, "skills": ["slash", "flame_burst"], "bot": "random"}
    ],
    "monsters": [{"monster": "training_dummy", "stats": STATS}],
}


def write_mod(folder: Path) -> Path:
    (folder / "scripts").mkdir(parents=True)
    (folder / "mod.toml").write_text(f'id = "{folder.name}"\nversion = "1.0.0"\n')
    files = {"skills": (SKILL, SKILLS), "events": (EVENT, EVENTS), "statuses": (STATUS, STATUSES)}
    for name, (template, count) in files.items():
        text = "".join(template.replace("N", str(number)) for number in range(count))
        (folder / "scripts" / f"{name}.lua").write_text(text)
    return folder


def play_duels(content: Content) -> tuple[float, list[Entry]]:
    """The CPU time that they took, and all that happened."""
    scenario = scenario_from(DUEL, content)
    log: list[Entry] = []
    began = time.process_time()
    for seed in map(str, range(DUELS)):
        with Game(content, start_of(scenario, seed), explain=False) as game:
            Director(game, scenario, seed).play(log.extend)
    return time.process_time() - began, log


def main() -> None:
    with TemporaryDirectory() as scratch:
        folders = [write_mod(Path(scratch, f"mod_{number}")) for number in range(MODS)]
        began = time.perf_counter()
        modded = load_content(folders)
        seconds = time.perf_counter() - began
    print(
        f"The base game and {MODS} mods ({MODS * SKILLS} skills, {MODS * EVENTS} events, "
        f"{MODS * STATUSES} statuses) load in {seconds:.2f} s; the target is {TARGET_SECONDS} s."
    )

    plain = load_content()
    if play_duels(plain)[1] != play_duels(modded)[1]:
        sys.exit("The mods changed the duels, so their times cannot be compared.")
    # In turns, so that a busy moment of the machine's does not fall on one side.
    pairs = [(play_duels(plain)[0], play_duels(modded)[0]) for _ in range(REPEATS)]
    without, with_mods = map(min, zip(*pairs, strict=True))
    print(
        f"{DUELS} duels, best of {REPEATS}: {without:.3f} CPU s without the mods and "
        f"{with_mods:.3f} with them ({with_mods / without - 1:+.1%})."
    )


if __name__ == "__main__":
    main()
