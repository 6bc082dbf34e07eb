"""Whether battles are worth thinking about: the smart bot's runs, with each ordinary fight played a
second time by a policy that always picks the biggest number.

python benchmarks/battles.py [RUNS] [--jobs N]
"""

import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from random import Random

import click

from shardfall.bots import BOTS
from shardfall.game import Command, Entry, Game, Start
from shardfall.mods.installed import load_content
from shardfall.roguelike.glances import picked, progress
from shardfall.roguelike.intents import IntentView
from shardfall.roguelike.scene import Scene
from systems.grid import FRONT_ROW, column
from systems.schedule import FIGHTING

STAGES = ("1-10", "11-20", "21-30", "31+")
# What a monster's action leaves as it was, as far as another's intent can tell.
QUIET = {"roll", "round", "action", "miss", "hit", "say", "mana", "stage"}


def biggest_number(game: Game) -> Command:
    """It never heals, defends or reads an intent. With nobody in reach, it steps toward them."""
    scene, legal = game.scene(), game.legal()
    foes = {unit.id: unit for unit in scene.monsters if unit.hp}

    def damage(command: Command) -> int:
        effects = game.preview(command, rough=True).effects
        return sum(e["amount"] for e in effects if e["kind"] == "hit" and e["target"] in foes)

    def gap(tile: int) -> int:
        across = min(abs(column(tile) - column(foe.tile)) for foe in foes.values())
        return (0 if tile in FRONT_ROW else 1) + max(0, across - 1)

    blows = {command: damage(command) for command in legal if command[0] in ("attack", "skill")}
    if any(blows.values()):
        return max(blows, key=blows.__getitem__)
    here = gap(scene.units[scene.actor].tile)
    return next((c for c in legal if c[0] == "move" and gap(int(c[1])) < here), ("wait",))


def hp_lost(log: Iterable[Entry], heroes: set[str]) -> int:
    """Up to the battle's end."""
    lost = 0
    for entry in log:
        if entry["kind"] == "battle_end":
            break
        lost += entry["amount"] if entry["kind"] == "damage" and entry["unit"] in heroes else 0
    return lost


class Fight:
    """One of the smart bot's, from its first prompt on."""

    def __init__(self, game: Game, log: list[Entry], counts: Counter[str]) -> None:
        start = max(n for n, entry in enumerate(log) if entry["kind"] == "battle")
        self.counts, self.scene, opening = counts, game.scene(), log[start:]
        self.rank, self.level = opening[0]["rank"], opening[0]["level"]
        self.heroes = {unit.id for unit in self.scene.heroes if not unit.summoned}
        self.foes = set(opening[0]["monsters"])
        self.champion = next(
            (u for u in self.scene.monsters if self._is_champion(game, u.monster)), None
        )
        self.lost = self.lost_by_policy = hp_lost(opening, self.heroes)
        self.skills: set[str] = set()
        self.follow(opening, {})
        if self.rank == "normal":
            self._play_policy(game)

    @staticmethod
    def _is_champion(game: Game, key: str) -> bool:
        monster = game.content.definitions.monsters[key]
        return bool(monster.rank != "normal" and monster.biomes and monster.skills)

    def _play_policy(self, game: Game) -> None:
        with game.fork() as twin:
            log: list[Entry] = []
            while not any(entry["kind"] == "battle_end" for entry in log):
                log = twin.apply(biggest_number(twin))
                self.lost_by_policy += hp_lost(log, self.heroes)

    def follow(self, log: list[Entry], shown: dict[str, IntentView], idle: bool = False) -> None:
        """`shown` is what the cards said at the prompt before. After an `idle` command, the board
        counts as unchanged while monsters only step, strike heroes, and change stages or mana."""
        counts, shown = self.counts, dict(shown)
        for entry in log:
            kind = entry["kind"]
            if kind == "battle_end":
                return self._end(entry)
            if kind == "summon" and entry["side"] == "monsters":
                self.foes.add(entry["unit"])
            if kind == "action" and entry["unit"] in self.foes:
                intent = shown.pop(entry["unit"], None)
                counts["turns"] += 1
                counts["shown"] += intent is not None
                counts["monsters defend"] += entry["action"] == "defend"
                if self.champion and entry["unit"] == self.champion.id:
                    self.skills.add(entry["skill"])
                if intent and idle:
                    counts["unchanged"] += 1
                    done = (entry["action"], entry["skill"], entry["target"])
                    counts["as shown"] += done == (intent.action, intent.skill, intent.target)
            is_a_blow = kind == "damage" and entry["unit"] in self.heroes
            idle = idle and (kind in QUIET or kind == "move" or is_a_blow)

    def _end(self, entry: Entry) -> None:
        counts = self.counts
        if self.champion and entry["outcome"] == "win":
            counts["champions"] += 1
            if not self.skills & set(list(self.champion.skills)[1:]):
                counts[f"no trick: {self.champion.monster}"] += 1
        if self.rank == "normal":
            stage = STAGES[min(3, (self.level - 1) // 10)]
            counts[f"battles {stage}"] += 1
            counts[f"rounds {stage}"] += entry["rounds"]
            counts["lost"] += self.lost
            counts["lost by policy"] += self.lost_by_policy


def intents_in(scene: Scene) -> dict[str, IntentView]:
    return {unit.id: unit.intent for unit in scene.monsters if unit.intent}


def play(number: int) -> Counter[str]:
    """A run to the end of the main quest, or to its first defeat."""
    content, seed, counts = load_content(), f"battles/{number}", Counter[str]()
    heroes, jobs = list(content.definitions.classes), list(content.definitions.jobs)
    picks = {"hero": heroes[number % len(heroes)], "job": jobs[number // len(heroes) % len(jobs)]}
    bot, fight = BOTS["smart"](seed), None
    with Game(content, Start(seed, permadeath=True), explain=False) as game:
        while not game.over and progress(game).completed_at is None:
            command = picked(game, picks) or bot.choose(game)
            if fight is None:
                log = game.apply(command)
            else:
                shown = intents_in(game.scene())
                counts["actions"] += 1
                counts[command[0]] += 1
                if counts["actions"] % 4 == 0 and game.prompt == "action":
                    _try_waiting(game, fight, shown)
                log = game.apply(command)
                fight.lost += hp_lost(log, fight.heroes)
                fight.follow(log, shown)
            kinds = {entry["kind"] for entry in log}
            fight = None if "battle_end" in kinds else fight
            if "battle" in kinds and game.prompt in FIGHTING:
                fight = Fight(game, log, counts)
        counts["flawless"] += progress(game).flawless
    return counts


def _try_waiting(game: Game, fight: Fight, shown: dict[str, IntentView]) -> None:
    """What the monsters do if this hero leaves the board as it is."""
    own, fight.counts = fight.counts, Counter()
    foes, skills = set(fight.foes), set(fight.skills)
    with game.fork() as twin:
        fight.follow(twin.apply(("wait",)), shown, idle=True)
    own.update({key: fight.counts[key] for key in ("unchanged", "as shown")})
    fight.counts, fight.foes, fight.skills = own, foes, skills


def ratio(runs: list[Counter[str]], over: Iterable[str], under: str) -> tuple[float, float, float]:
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
    anything = float("inf")
    rows = [
        ("Monsters' turns shown at the prompt before", ["shown"], "turns", ".1%", 0.95, anything),
        ("Done as shown, on an unchanged board", ["as shown"], "unchanged", ".2%", 0.95, anything),
        (
            "Move and Defend, of the bot's actions",
            ["move", "defend"],
            "actions",
            ".1%",
            0.1,
            anything,
        ),
        ("  Defend alone", ["defend"], "actions", ".1%", 0, anything),
        ("Defend, of monsters' actions", ["monsters defend"], "turns", ".1%", 0, 0.08),
        ("The policy's HP lost to the bot's", ["lost by policy"], "lost", ".2f", 2, anything),
        *((f"Rounds at levels {s}", [f"rounds {s}"], f"battles {s}", ".1f", 3, 6) for s in STAGES),
    ]
    for name, over, under, shape, least, most in rows:
        value, low, high = ratio(runs, over, under)
        print(f"{name:44} {value:{shape}} ({low:{shape}} to {high:{shape}}) of {total[under]}")
        missed += [] if least <= value <= most else [name]
    hasty = {key.split()[-1]: n for key, n in total.items() if key.startswith("no trick")}
    print(f"Of {total['champions']} champions, fell before their trick: {hasty or 'none'}")
    print(f"Flawless: {total['flawless']} of {count} runs")
    print(f"Missed: {'; '.join(missed)}" if missed else "Every target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
