"""Whether battles are worth thinking about: the smart bot's runs, with each ordinary fight played a
second time by a policy that always picks the biggest number.

python benchmarks/battles.py [RUNS] [--jobs N]
"""

import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from math import inf
from random import Random

import click
from policies import biggest_number

from shardfall.bots import BOTS
from shardfall.game import Command, Entry, Game, Start
from shardfall.mods.installed import load_content
from shardfall.roguelike.glances import picked, progress
from shardfall.roguelike.scene import Scene
from systems.schedule import FIGHTING

STAGES = ("1-10", "11-20", "21-30", "31+")
WAIT_EVERY = 4  # of the bot's actions: a copy of the game waits instead, to see intents kept
# What leaves the board as the cards foresaw it, beside damage to a hero who stays up.
FORESEEN = {"roll", "round", "action", "miss", "hit", "say", "mana", "stage", "move"}

# Each is a name, what is counted, per what, a format, and the range that is aimed at.
MEASURES = [
    ("Monsters' turns shown at the prompt before", ["shown"], "turns", ".1%", 0.95, inf),
    ("Done as shown, on an unchanged board", ["as shown"], "unchanged", ".2%", 0.95, inf),
    ("Move and Defend, of the bot's actions", ["move", "defend"], "actions", ".1%", 0.1, inf),
    ("  The same without free steps", ["paid move", "defend"], "paid actions", ".1%", 0, inf),
    ("Defend, of monsters' actions", ["monsters defend"], "turns", ".1%", 0, 0.08),
    ("The policy's HP lost to the bot's", ["lost by policy"], "lost", ".2f", 2, inf),
    *((f"Rounds at levels {s}", [f"rounds {s}"], f"battles {s}", ".1f", 3, 6) for s in STAGES),
]


def until_the_end(log: list[Entry]) -> Iterator[Entry]:
    for entry in log:
        yield entry
        if entry["kind"] == "battle_end":
            return


class Fight:
    """One of the smart bot's, from its first prompt on."""

    def __init__(self, game: Game, log: list[Entry], counts: Counter[str]) -> None:
        opening = log[max(n for n, entry in enumerate(log) if entry["kind"] == "battle") :]
        self._game, self._counts, scene = game, counts, game.scene()
        self._is_ordinary = opening[0]["rank"] == "normal"
        self._stage = STAGES[min(len(STAGES) - 1, (opening[0]["level"] - 1) // 10)]
        self._heroes = {unit.id for unit in scene.heroes if not unit.summoned}
        self._foes = set(opening[0]["monsters"])
        known = game.content.definitions.monsters
        self._unseen = {  # the champions who have yet to show a trick
            unit.id: known[unit.monster]
            for unit in scene.monsters
            if known[unit.monster].rank != "normal" and known[unit.monster].biomes
        }
        counts["champions"] += len(self._unseen)
        self.is_over = False
        self._follow(opening, None)
        if self._is_ordinary:
            counts["lost by policy"] += self._hp_lost(opening) + self._play_policy()

    def take(self, command: Command) -> list[Entry]:
        counts, scene = self._counts, self._game.scene()
        counts.update(["actions", command[0]])
        if not (command[0] == "move" and scene.free_step):
            counts.update(["paid actions", f"paid {command[0]}"])
        for key, champion in list(self._unseen.items()):
            intent = scene.units[key].intent
            if key in scene.warnings or (intent and intent.skill in champion.skills):
                del self._unseen[key]
        if counts["actions"] % WAIT_EVERY == 0 and scene.prompt == "action":
            self._try_waiting(scene)
        log = self._game.apply(command)
        self._follow(log, scene)
        return log

    def _hp_lost(self, log: list[Entry]) -> int:
        hurts = (entry for entry in until_the_end(log) if entry["kind"] == "damage")
        return sum(entry["amount"] for entry in hurts if entry["unit"] in self._heroes)

    def _play_policy(self) -> int:
        lost = 0
        with self._game.fork() as twin:
            while True:
                log = twin.apply(biggest_number(twin))
                lost += self._hp_lost(log)
                if any(entry["kind"] == "battle_end" for entry in log):
                    return lost

    def _try_waiting(self, scene: Scene) -> None:
        shown = {unit.id: unit.intent for unit in scene.monsters if unit.intent}
        with self._game.fork() as twin:
            log = twin.apply(("wait",))
        for entry in log:
            if entry["kind"] == "action" and (intent := shown.pop(entry["unit"], None)):
                done = (entry["action"], entry["skill"], entry["target"])
                self._counts["unchanged"] += 1
                self._counts["as shown"] += done == (intent.action, intent.skill, intent.target)
            is_a_blow = entry["kind"] == "damage" and entry["unit"] in self._heroes
            if not (is_a_blow or entry["kind"] in FORESEEN):
                return

    def _follow(self, log: list[Entry], before: Scene | None) -> None:
        counts = self._counts
        shown = {unit.id for unit in before.monsters if unit.intent} if before else set()
        counts["lost"] += self._hp_lost(log) if self._is_ordinary else 0
        for entry in until_the_end(log):
            if entry["kind"] == "summon" and entry["side"] == "monsters":
                self._foes.add(entry["unit"])
            elif entry["kind"] == "action" and entry["unit"] in self._foes:
                counts.update(["turns", f"monsters {entry['action']}"])
                counts["shown"] += entry["unit"] in shown
                shown.discard(entry["unit"])
            elif entry["kind"] == "fell" and entry["unit"] in self._unseen:
                counts[f"no trick: {self._unseen[entry['unit']].id}"] += 1
            elif entry["kind"] == "battle_end":
                self.is_over = True
                if self._is_ordinary:
                    counts[f"battles {self._stage}"] += 1
                    counts[f"rounds {self._stage}"] += entry["rounds"]


def play(number: int) -> Counter[str]:
    """A run to the end of the main quest, or to its first defeat."""
    content, seed, counts = load_content(), f"battles/{number}", Counter[str]()
    heroes, jobs = list(content.definitions.classes), list(content.definitions.jobs)
    picks = {"hero": heroes[number % len(heroes)], "job": jobs[number // len(heroes) % len(jobs)]}
    bot, fight = BOTS["smart"](seed), None
    with Game(content, Start(seed, permadeath=True), explain=False) as game:
        while not game.over and progress(game).completed_at is None:
            command = picked(game, picks) or bot.choose(game)
            log = fight.take(command) if fight else game.apply(command)
            fight = None if fight and fight.is_over else fight
            if game.prompt in FIGHTING and any(entry["kind"] == "battle" for entry in log):
                fight = Fight(game, log, counts)
        counts["flawless"] += progress(game).flawless
    return counts


def ratio(runs: list[Counter[str]], over: list[str], under: str) -> tuple[float, float, float]:
    """With its 95% interval, by resampling the runs."""
    pairs, dice = [(sum(run[key] for key in over), run[under]) for run in runs], Random(1)

    def of(sample: list[tuple[int, int]]) -> float:
        return sum(pair[0] for pair in sample) / max(1, sum(pair[1] for pair in sample))

    spread = sorted(of(dice.choices(pairs, k=len(pairs))) for _ in range(400))
    return of(pairs), spread[10], spread[-11]


@click.command()
@click.argument("count", metavar="RUNS", type=click.IntRange(2), default=203)
@click.option("--jobs", type=click.IntRange(1), default=2)
def main(count: int, jobs: int) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        runs = list(pool.map(play, range(count)))
    total, missed = sum(runs, Counter()), []
    for name, over, under, shape, least, most in MEASURES:
        value, low, high = ratio(runs, over, under)
        print(f"{name:44} {value:{shape}} ({low:{shape}} to {high:{shape}}) of {total[under]}")
        missed += [] if least <= value <= most else [name]
    hasty = {key.split()[-1]: n for key, n in total.items() if key.startswith("no trick")}
    print(f"Of {total['champions']} champions, fell before showing a trick: {hasty or 'none'}")
    print(f"Flawless: {total['flawless']} of {count} runs")
    print(f"Missed: {'; '.join(missed)}" if missed else "Every target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
