"""Playing a game that is a mod in a batch: its outcomes, and the numbers that it ends with."""

from collections.abc import Iterator

import msgspec

from ecs.log import LogEntry
from ecs.words import counted
from shardfall.blank.rules import STOPPED
from shardfall.game import Game
from shardfall.sim.bots import make_bot
from shardfall.sim.lab import Chart, Headline, Lab, Noted, Summary, Table
from shardfall.sim.statistics import mean_interval, ratio, wilson
from shardfall.sim.tables import percent
from shardfall.sim.tally import Tally

MAX_COMMANDS = 10_000  # of a bot's game, by default


class Plan(msgspec.Struct):
    bot: str
    max_commands: int
    success: str  # the outcome whose rate heads the report; by default, any


class BlankLab(Lab):
    plan = Plan

    def play(self, game: Game, plan: Plan, seed: str, noted: Noted) -> None:
        """As `play --bot` would with the same seed."""
        bot = make_bot(self.bots, plan.bot, seed)
        while not game.over and game.events < plan.max_commands:
            game.apply(bot.choose(game))

    def count(
        self, game: Game, plan: Plan, log: list[LogEntry], noted: Noted, tally: Tally
    ) -> bool:
        scene, groups = game.scene(), tally.groups
        succeeded = scene.outcome == plan.success if plan.success else game.over
        tally.counts.update(runs=1, commands=scene.commands, successes=int(succeeded))
        groups["outcomes"][scene.outcome or STOPPED] += 1
        for name, number in scene.numbers.items():  # sums of its powers, for a mean and an interval
            groups["numbers"].update({(name, 0): 1, (name, 1): number, (name, 2): number**2})
        return bool(succeeded)

    def figures(self, plan: Plan, tally: Tally) -> Summary:
        counts, runs = tally.counts, tally.counts["runs"]
        outcomes, sums = dict(sorted(tally.groups["outcomes"].items())), tally.groups["numbers"]
        return {
            "runs": runs,
            "success": plan.success or "finished",
            "success_rate": ratio(counts["successes"], runs),
            "success_interval": wilson(counts["successes"], runs),
            "outcomes": outcomes,
            "rates": {
                name: {"rate": ratio(count, runs), "interval": wilson(count, runs)}
                for name, count in outcomes.items()
            },
            "numbers": {
                name: {
                    "mean": ratio(sums[name, 1], sums[name, 0]),
                    "interval": mean_interval(*(sums[name, power] for power in range(3))),
                    "runs": sums[name, 0],
                }
                for name in sorted({name for name, _ in sums})
            },
            "commands": counts["commands"],
            "errors": counts["errors"],
        }

    def headline(self, figures: Summary) -> Headline:
        return Headline(
            figures["success"], figures["success_rate"], figures["success_interval"], "runs"
        )

    def columns(self, figures: Summary) -> dict[str, str]:
        return {"commands a run": f"{ratio(figures['commands'], figures['runs']):.1f}"}

    def size(self, summary: Summary) -> str:
        return counted(summary["commands"], "command")

    def tables(self, summary: Summary, in_full: bool) -> Iterator[Table]:
        for suffix, figures in _sides(summary):
            rows = [
                [name, str(figures["outcomes"][name]), percent(each["rate"]), _span(each, "{:.1%}")]
                for name, each in figures["rates"].items()
            ]
            yield Table(f"Outcomes{suffix}", [["outcome", "runs", "share", "95% interval"], *rows])
            rows = [
                [name, str(each["runs"]), f"{each['mean']:.2f}", _span(each, "{:.2f}")]
                for name, each in figures["numbers"].items()
            ]
            if rows:
                yield Table(f"Numbers{suffix}", [["number", "runs", "mean", "95% interval"], *rows])

    def charts(self, summary: Summary) -> Iterator[Chart]:
        for suffix, figures in _sides(summary):
            shares = {name: each["rate"] for name, each in figures["rates"].items()}
            yield Chart(f"Outcomes{suffix}", shares, compared=bool(suffix))

    def rows(self, figures: Summary) -> Iterator[tuple[str, Summary]]:
        for name, each in figures["rates"].items():
            count = figures["outcomes"][name]
            yield "outcome", {"id": name, "runs": count, "rate": each["rate"], **_bounds(each)}
        for name, each in figures["numbers"].items():
            yield (
                "number",
                {"id": name, "runs": each["runs"], "mean": each["mean"], **_bounds(each)},
            )


def _sides(summary: Summary) -> Iterator[tuple[str, Summary]]:
    yield "", summary
    if "compare" in summary:
        yield ", with the mod", summary["compare"]


def _span(figure: Summary, form: str) -> str:
    return " to ".join(map(form.format, figure["interval"] or ()))


def _bounds(figure: Summary) -> Summary:
    return dict(zip(("low", "high"), figure["interval"] or (), strict=False))
