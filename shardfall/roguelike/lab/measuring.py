"""Playing the roguelike's battles and runs in a batch, and counting what happens."""

from collections.abc import Iterator
from itertools import compress

import msgspec

from ecs.log import LogEntry
from ecs.words import counted
from shardfall.game import Game, Start
from shardfall.roguelike import glances
from shardfall.roguelike.bots.smart import BOTS
from shardfall.roguelike.duel import Director, start_of
from shardfall.roguelike.lab import endings, offers
from shardfall.roguelike.lab import figures as figuring
from shardfall.roguelike.scenario import Scenario
from shardfall.roguelike.scene import Scene
from shardfall.sim.bots import make_bot
from shardfall.sim.lab import Chart, Headline, Lab, Noted, Summary, Table
from shardfall.sim.tally import Tally
from systems.battle.log import Action, Battle, BattleEnd, Interrupted, Summon, TurnLost
from systems.components import HEROES, MONSTERS
from systems.log import Damage

_COUNTED = {Action, Damage, TurnLost, Interrupted, Battle, Summon, BattleEnd}


class BattlePlan(msgspec.Struct, tag=True):
    scenario: Scenario


class RunPlan(msgspec.Struct, tag=True):
    bot: str
    picks: dict[str, str]
    permadeath: bool
    max_events: int
    endless: bool  # play on after the main quest


Plan = BattlePlan | RunPlan


class RoguelikeLab(Lab):
    bots = BOTS
    plan = Plan

    def start(self, plan: Plan, seed: str) -> Start:
        if isinstance(plan, RunPlan):
            return Start(seed, plan.permadeath)
        return start_of(plan.scenario, seed)

    def play(self, game: Game, plan: Plan, seed: str, noted: Noted) -> None:
        """A run goes as `play --bot` would with the same seed."""
        if isinstance(plan, BattlePlan):
            director = Director(game, plan.scenario, seed)
            while not game.over:
                director.step()
            return
        bot, watch = make_bot(BOTS, plan.bot, seed), offers.Watch(game, noted)
        while not game.over:
            if game.at_a_stop:
                run = glances.progress(game)
                is_done = run.completed_at is not None and not plan.endless
                if is_done or run.events >= plan.max_events:
                    return
            command = glances.picked(game, plan.picks) or bot.choose(game)
            watch.before(command)
            game.apply(command)

    def count(
        self, game: Game, plan: Plan, log: list[LogEntry], noted: Noted, tally: Tally
    ) -> bool:
        """Whether the heroes won the battle, or the run without a defeat."""
        _count_log(log, tally)
        if isinstance(plan, RunPlan):
            succeeded = _count_run(game, log, tally)
            offers.count(glances.progress(game), log, noted, tally)
            endings.count(log, tally)
        else:
            succeeded = _count_battle(game, tally)
        if game.content.definitions.pools or glances.has_relics(game):
            _count_belongings(game.scene(), succeeded, tally)
        return succeeded

    def figures(self, plan: Plan, tally: Tally) -> Summary:
        figures = figuring.of_battles(tally) | figuring.of_belongings(tally)
        return figures | figuring.of_runs(tally) if isinstance(plan, RunPlan) else figures

    def headline(self, figures: Summary) -> Headline:
        if "runs" in figures:
            return Headline(
                "flawless", figures["flawless_rate"], figures["flawless_interval"], "runs"
            )
        return Headline("won", figures["win_rate"], figures["win_interval"], "battles")

    def columns(self, figures: Summary) -> dict[str, str]:
        return figuring.columns(figures)

    def size(self, summary: Summary) -> str:
        return counted(summary["actions"], "action")

    def tables(self, summary: Summary, in_full: bool) -> Iterator[Table]:
        return figuring.tables(summary, in_full)

    def charts(self, summary: Summary) -> Iterator[Chart]:
        return figuring.charts(summary)

    def rows(self, figures: Summary) -> list[tuple[str, Summary]]:
        sorts = ("skill", "relic", "pool", "offer", "ending")
        return [(sort, row) for sort in sorts for row in figures.get(f"{sort}s", ())]


def _count_log(log: list[LogEntry], tally: Tally) -> None:
    uses, damage, counts = tally.groups["uses"], tally.groups["damage"], tally.counts
    monsters: set[str] = set()
    actions = 0
    for entry in compress(log, map(_COUNTED.__contains__, map(type, log))):
        if type(entry) is Action:
            actions += 1
            side = MONSTERS if entry.unit in monsters else HEROES
            uses[side, entry.skill or entry.item or entry.action] += 1
        elif type(entry) is Damage and monsters:
            side = HEROES if entry.unit in monsters else MONSTERS
            damage[side, entry.by or "attack"] += entry.amount
        elif type(entry) in (TurnLost, Interrupted):
            actions += 1
        elif type(entry) is Battle:
            monsters = set(entry.monsters)
        elif type(entry) is Summon and entry.side == MONSTERS:
            monsters.add(entry.unit)
        elif type(entry) is BattleEnd:
            monsters = set()
    counts["actions"] += actions


def _count_belongings(scene: Scene, succeeded: bool, tally: Tally) -> None:
    for relic in scene.relics:
        tally.groups["relics"].update({(relic, "games"): 1, (relic, "successes"): int(succeeded)})
    for hero in scene.heroes:
        for pool, value in hero.pools.items():
            tally.groups["pools"].update({(pool, "heroes"): 1, (pool, "sum"): value})


def _count_battle(game: Game, tally: Tally) -> bool:
    outcome, rounds, hp_permille = glances.standing(game)
    counts = tally.counts
    counts["battles"] += 1
    counts[outcome] += 1
    counts["rounds"] += rounds
    counts["hp_permille"] += hp_permille
    return outcome == "win"


def _count_run(game: Game, log: list[LogEntry], tally: Tally) -> bool:
    counts, stages = tally.counts, tally.groups["stages"]
    regular, level = False, 1
    for entry in log:
        if type(entry) is Battle:
            regular, level = entry.rank == "normal", entry.level
        elif type(entry) is BattleEnd:
            counts.update({"battles": 1, entry.outcome: 1, "rounds": entry.rounds})
            counts["hp_permille"] += entry.hp_permille
            if regular and entry.outcome != "fled":
                stage = figuring.stage_of(level)
                stages.update({(stage, "battles"): 1, (stage, "rounds"): entry.rounds})
                stages[stage, "losses"] += 1 if entry.outcome == "loss" else 0
    run, heroes = glances.progress(game), game.scene().heroes
    counts.update(runs=1, events=run.events, defeats=run.defeats, flawless=int(run.flawless))
    counts.update(completed=int(run.completed_at is not None), level=heroes[0].level)
    return run.flawless
