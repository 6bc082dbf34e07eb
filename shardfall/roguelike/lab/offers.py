"""What runs were offered, what they took, and how they fared with and without it."""

import re
from collections.abc import Iterator

from ecs.log import LogEntry
from ecs.words import counted
from shardfall.game import Command, Game
from shardfall.sim.lab import Chart, Noted, Summary, Table
from shardfall.sim.statistics import ratio
from shardfall.sim.tables import percent
from shardfall.sim.tally import Tally
from systems.components import Frame, Option, Run
from systems.engine import Engine
from systems.log import Gain, Relic

SORTS = ("relic", "item", "answer")
_BOUGHT = {"buy": "item", "buy_relic": "relic"}
_SHOWN = 12  # of each sort, unless in full
_CHARTED = 20

Thing = tuple[str, str]  # its sort, and its id


class Watch:
    """Notes what one run is offered and takes. In a shop, each ware counts once for the visit."""

    def __init__(self, game: Game, noted: Noted) -> None:
        self._game, self._noted = game, noted
        self._unbought: list[Thing] | None = None  # None outside a shop

    def before(self, command: Command) -> None:
        if self._game.prompt == "choice":
            self._answer(self._game.read(_frame), command)
        elif self._game.prompt == "shop":
            self._deal(self._game.read(_frame), command)

    def _answer(self, frame: Frame, command: Command) -> None:
        for choice in (each for each in self._game.legal() if each[0] == "choose"):
            thing = _thing(frame.event, frame.options[int(choice[1]) - 1])
            self._noted[thing, "offered"] += 1
            if choice == command:
                self._noted[thing, "taken"] += 1

    def _deal(self, frame: Frame, command: Command) -> None:
        if self._unbought is None:
            self._unbought = [ware for ware in frame.stock if ware[0] in SORTS]
            self._noted.update((ware, "offered") for ware in self._unbought)
        if (ware := (_BOUGHT.get(command[0], ""), command[-1])) in self._unbought:
            self._unbought.remove(ware)
            self._noted[ware, "taken"] += 1
        if command[0] == "leave":
            self._unbought = None


def _frame(engine: Engine) -> Frame:
    return engine.world.one(Frame)


def _thing(event: str, option: Option) -> Thing:
    """Numbers in an answer follow the level, so they do not tell answers apart."""
    if option.relic:
        return "relic", option.relic
    if option.offers:
        return "item", option.offers
    return "answer", f"{event}: {re.sub('[0-9]+', 'N', option.text)}"


def count(run: Run, log: list[LogEntry], noted: Noted, tally: Tally) -> None:
    counts = tally.groups["offers"]
    counts.update(noted)
    had = {thing for thing, what in noted if what == "taken"}
    had |= {("item", entry.item) for entry in log if type(entry) is Gain}
    had |= {("relic", entry.relic) for entry in log if type(entry) is Relic}
    for thing in had:
        counts[thing, "runs"] += 1
        counts[thing, "completed"] += run.completed_at is not None
        counts[thing, "flawless"] += run.flawless


def figures(tally: Tally) -> list[Summary]:
    """By sort, and then the most offered first."""
    counts, whole = tally.groups["offers"], tally.counts
    things = {thing for thing, _ in counts}

    def row(thing: Thing) -> Summary:
        runs = counts[thing, "runs"]
        found: Summary = {"sort": thing[0], "id": thing[1], "runs": runs}
        found |= {key: counts[thing, key] for key in ("offered", "taken")}
        for key in ("completed", "flawless"):
            others = whole["runs"] - runs
            found[f"{key}_with"] = ratio(counts[thing, key], runs) if runs else None
            left = whole[key] - counts[thing, key]
            found[f"{key}_without"] = ratio(left, others) if others else None
        return found

    def order(thing: Thing) -> tuple[int, int, int, str]:
        return SORTS.index(thing[0]), -counts[thing, "offered"], -counts[thing, "runs"], thing[1]

    return [row(thing) for thing in sorted(things, key=order)]


def _measure(figures: Summary) -> str:
    """Where every run completes its quest, only flawlessness tells them apart."""
    return "flawless" if figures["completion_rate"] == 1 else "completed"


def tables(figures: Summary, suffix: str, in_full: bool) -> Iterator[Table]:
    measure = _measure(figures)
    for sort in SORTS:
        rows = [row for row in figures["offers"] if row["sort"] == sort]
        shown = rows if in_full else rows[:_SHOWN]
        body = [
            [row["id"], *(str(row[key]) for key in ("offered", "taken", "runs"))]
            + [_percent(row[f"{measure}_{side}"]) for side in ("with", "without")]
            for row in shown
        ]
        more = "" if shown == rows else f" (the first {len(shown)} of {len(rows)})"
        heading = [sort, "offered", "taken", "runs with it", f"{measure} with", "without"]
        if body:
            yield Table(f"{sort.title()}s offered and had{suffix}{more}", [heading, *body])


def _percent(share: float | None) -> str:
    return "-" if share is None else percent(share)


def charts(figures: Summary, suffix: str) -> Iterator[Chart]:
    measure, runs = _measure(figures), figures["runs"]
    for sort in SORTS:
        rows = [row for row in figures["offers"] if row["sort"] == sort]
        offered = [row for row in rows if row["offered"]][:_CHARTED]
        shares = {row["id"]: row["taken"] / row["offered"] for row in offered}
        yield Chart(f"How often the most offered {sort}s are taken{suffix}", shares, bool(suffix))
        # The more evenly a thing splits the runs, the more its two rates say.
        split = [row for row in rows if 0 < row["runs"] < runs]
        split = sorted(split, key=lambda row: abs(2 * row["runs"] - runs))[:_CHARTED]
        named = {f"{row['id']} ({counted(row['runs'], 'run')})": row for row in split}
        yield Chart(
            f"Share {measure} with each {sort}, and under that without it{suffix}",
            {name: row[f"{measure}_with"] for name, row in named.items()},
            bool(suffix),
            {name: row[f"{measure}_without"] for name, row in named.items()},
        )
