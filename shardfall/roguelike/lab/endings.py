"""Where parties are defeated, and where that ends their runs."""

from collections.abc import Iterator

from ecs.log import LogEntry
from shardfall.sim.lab import Chart, Summary, Table
from shardfall.sim.statistics import ratio
from shardfall.sim.tables import percent
from shardfall.sim.tally import Tally
from systems.run.log import Defeat, Event, RunEnd, Section

_PLACES = ("section", "event")
_SHOWN = 12  # events, unless in full
_ON_THE_MAP = "(on the map)"


def count(log: list[LogEntry], tally: Tally) -> None:
    counts, section, event = tally.groups["endings"], 0, _ON_THE_MAP
    for entry in log:
        if type(entry) is Section:
            section, event = entry.section, _ON_THE_MAP
        elif type(entry) is Event:
            event = entry.event
        elif type(entry) is Defeat or (type(entry) is RunEnd and entry.outcome == "defeat"):
            what = "defeats" if type(entry) is Defeat else "ended"
            counts.update([("section", section, what), ("event", event, what)])


def figures(tally: Tally) -> list[Summary]:
    """Sections in order, and then events with the most defeats first."""
    counts, rows = tally.groups["endings"], []
    for place in _PLACES:
        keys = sorted({key for sort, key, _ in counts if sort == place})
        if place == "event":
            keys.sort(key=lambda key: -counts["event", key, "defeats"])
        rows += [
            {
                "sort": place,
                "id": key,
                "defeats": counts[place, key, "defeats"],
                "defeat_share": ratio(counts[place, key, "defeats"], tally.counts["defeats"]),
                "ended": counts[place, key, "ended"],
            }
            for key in keys
        ]
    return rows


def _by_place(figures: Summary, in_full: bool) -> Iterator[tuple[str, list[Summary]]]:
    for place in _PLACES:
        if rows := [row for row in figures["endings"] if row["sort"] == place]:
            yield place, rows if in_full or place == "section" else rows[:_SHOWN]


def tables(figures: Summary, suffix: str, in_full: bool) -> Iterator[Table]:
    for place, rows in _by_place(figures, in_full):
        body = [
            [str(row["id"]), str(row["defeats"]), percent(row["defeat_share"]), str(row["ended"])]
            for row in rows
        ]
        heading = [place, "defeats", "of all", "runs ended"]
        yield Table(f"Defeats by {place}{suffix}", [heading, *body])


def charts(figures: Summary, suffix: str) -> Iterator[Chart]:
    for place, rows in _by_place(figures, in_full=False):
        shares = {str(row["id"]): row["defeat_share"] for row in rows}
        yield Chart(f"Share of defeats by {place}{suffix}", shares, bool(suffix))
