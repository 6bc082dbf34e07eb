"""What `sim` needs to know of a game: how to play one, and what to make of many."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from ecs.log import LogEntry
from ecs.rules import Part
from ecs.words import counted
from shardfall.game import Game, Start
from shardfall.sim.bots import Bots, RandomBot
from shardfall.sim.statistics import ratio, wilson
from shardfall.sim.tally import Tally

Summary = dict[str, Any]
Noted = Counter[Any]


class Table(NamedTuple):
    title: str
    rows: list[list[str]]  # the heading first


class Chart(NamedTuple):
    title: str
    shares: dict[str, float]
    compared: bool  # it is of the second content
    beside: dict[str, float] | None = None  # a second bar for each, which the title explains


class Headline(NamedTuple):
    """The rate that a batch is about."""

    name: str
    rate: float
    interval: list[float]
    games: str  # the key of their number


class Lab(Part):
    """This one lets the random bot play, and counts the outcomes."""

    bots: ClassVar[Bots] = {"random": RandomBot}  # beside the mods' own
    plan: Any = int  # the type of what says how to play a cell's games; here, the most commands

    def start(self, plan: Any, seed: str) -> Start:
        return Start(seed)

    def play(self, game: Game, plan: Any, seed: str, noted: Noted) -> None:
        """Plays a game to its end. What `count` needs, and no log tells, goes into `noted`."""
        bot = RandomBot(seed)
        for _ in range(plan):
            if game.over:
                return
            game.apply(bot.choose(game))

    def count(self, game: Game, plan: Any, log: list[LogEntry], noted: Noted, tally: Tally) -> bool:
        """Returns whether the game counts for the headline's rate."""
        tally.counts.update(games=1, finished=int(game.over))
        tally.groups["outcomes"][game.outcome or "stopped"] += 1
        return game.over

    def figures(self, plan: Any, tally: Tally) -> Summary:
        counts = tally.counts
        return {
            "games": counts["games"],
            "finished_rate": ratio(counts["finished"], counts["games"]),
            "finished_interval": wilson(counts["finished"], counts["games"]),
            "outcomes": dict(sorted(tally.groups["outcomes"].items())),
            "errors": counts["errors"],
        }

    def headline(self, figures: Summary) -> Headline:
        return Headline("finished", figures["finished_rate"], figures["finished_interval"], "games")

    def columns(self, figures: Summary) -> dict[str, str]:
        """What follows the headline in a row of the results."""
        return {}

    def size(self, summary: Summary) -> str:
        """How much was played, in words."""
        return counted(summary["games"], "game")

    def tables(self, summary: Summary, in_full: bool) -> Iterable[Table]:
        """Those that follow the results."""
        return ()

    def charts(self, summary: Summary) -> Iterable[Chart]:
        return ()

    def rows(self, figures: Summary) -> Iterable[tuple[str, Summary]]:
        """Further rows of the CSV, each with its sort."""
        return ()
