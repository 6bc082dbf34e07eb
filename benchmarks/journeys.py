"""Whole runs on `adventure`, each boiled down to what the balance benchmark counts."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from policies import BiggestNumber, Dodger

from shardfall.game import Entry, Game, Start
from shardfall.mods.installed import load_content
from shardfall.roguelike.bots.smart import SmartBot
from shardfall.roguelike.glances import picked, progress
from shardfall.roguelike.scene import Scene

POLICIES = {"smart": SmartBot, "biggest number": BiggestNumber, "dodger": Dodger}
MOST_EVENTS = 200

content = cache(load_content)


def definitions() -> Any:
    return content().definitions


class Plan(NamedTuple):
    hero: str
    number: int
    policy: str
    rung: int


class Defeat(NamedTuple):
    section: int
    event: str
    is_finale: bool


@dataclass
class Journey:
    hero: str
    finished: bool = False
    # Up to its first lost fight a run goes as it would on `story` with permadeath, which has no
    # rescue from a dungeon. So this is the same in both.
    flawless: bool = False
    section: int = 1
    battles: int = 0
    rescues: int = 0
    level: int = 0
    crystals: int = 0
    events: list[str] = field(default_factory=list)  # without asides
    defeats: list[Defeat] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    known: set[str] = field(default_factory=set)
    relics: set[str] = field(default_factory=set)  # that can be found
    charms: set[str] = field(default_factory=set)
    pairs: set[str] = field(default_factory=set)

    def follow(self, log: list[Entry], finale: str) -> None:
        for entry in log:
            match entry["kind"]:
                case "section":
                    self.section = entry["section"]
                case "event" if "aside" not in definitions().events[entry["event"]].tags:
                    self.events.append(entry["event"])
                case "battle":
                    self.battles += 1
                case "action" if entry["skill"]:
                    self.used.add(entry["skill"])
                case "choice" if entry["text"].startswith("Be carted out"):
                    self.rescues += 1
                case "defeat":
                    event = self.events[-1]
                    self.defeats.append(Defeat(self.section, event, event == finale))

    def take_stock(self, scene: Scene) -> None:
        known = definitions()
        self.level, self.crystals = scene.heroes[0].level, len(scene.crystals)
        self.relics = {key for key in scene.relics if known.relics[key].build}
        for unit in scene.heroes:
            self.known.update(unit.hero.known if unit.hero else ())
            self.charms.update(item for slot, item in unit.equipment.items() if slot == "charm")
            jobs = (each.job for each in scene.crystals.values() if each.bearer == unit.id)
            self.pairs.update(harmony.id for harmony in known.harmonies(jobs))


def play(plan: Plan, start: Start, job: str) -> tuple[Journey, dict[str, str]]:
    """To the end of the main quest or of the run. It returns the profile, too."""
    journey, bot = Journey(plan.hero), POLICIES[plan.policy](start.seed)
    quest = next(each for each in definitions().quests.values() if each.hero_class == plan.hero)
    with Game(content(), start, explain=False) as game:
        while not game.over and progress(game).completed_at is None and game.events < MOST_EVENTS:
            command = picked(game, {"hero": plan.hero, "job": job}) or bot.choose(game)
            journey.follow(game.apply(command), quest.steps[-1].event)
        journey.finished = progress(game).completed_at is not None
        journey.flawless = progress(game).flawless and not journey.rescues
        journey.take_stock(game.scene())
        return journey, game.profile_texts


def play_pair(plan: Plan) -> list[Journey]:
    """A new player's first run, and their second with the same hero. The jobs take turns."""
    settings = {"difficulty": "adventure", "ladder": plan.rung}
    jobs, journeys, profile = list(definitions().jobs), [], dict[str, str]()
    for number in (2 * plan.number, 2 * plan.number + 1):
        start = Start(f"balance/{plan.hero}/{number}", settings=settings, profile=profile)
        journey, profile = play(plan, start, jobs[number % len(jobs)])
        journeys.append(journey)
    return journeys
