"""A summary as tables for reading, and as CSV."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from shardfall.sim.lab import Lab, Summary, Table
from shardfall.support.text import printable


def percent(share: float) -> str:
    return f"{share:.1%}"


def added(summary: Summary) -> str:
    """What `--compare` has brought in."""
    return ", ".join(summary["compare"]["mods"]) or "the mod"


def cells_of(summary: Summary) -> list[tuple[str, Summary]]:
    cells = [(_in_words(cell["labels"]), cell) for cell in summary.get("cells", ())]
    return [*cells, ("all", summary)]


def _in_words(labels: dict[str, str]) -> str:
    """A bare number or switch would say nothing of what it is."""
    return ", ".join(
        f"{axis} {value}" if re.fullmatch(r"-?\d+|true|false", value) else value
        for axis, value in labels.items()
    )


def _row(lab: Lab, label: str, cell: Summary) -> dict[str, str]:
    name, rate, (low, high), games = lab.headline(cell)
    row = {"": label, games: str(cell[games]), name: percent(rate)}
    row["95% interval"] = f"{percent(low)} to {percent(high)}"
    row |= lab.columns(cell)
    if other := cell.get("compare"):
        low, high = other["interval"]
        row["with the mod"] = percent(lab.headline(other).rate)
        row["difference"] = (
            f"{100 * other['difference']:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
        )
    return row


def tables(lab: Lab, summary: Summary, in_full: bool = False) -> Iterator[Table]:
    rows = [_row(lab, label, cell) for label, cell in cells_of(summary)]
    yield Table("Results", [list(rows[0]), *(list(row.values()) for row in rows)])
    yield from lab.tables(summary, in_full)


def as_csv(lab: Lab, summary: Summary) -> str:
    """A row for each cell, and under it the game's own rows for that cell."""
    rows: list[dict[str, Any]] = []
    for cell in summary.get("cells") or [summary]:
        for content, source in (("plain", cell), ("compared", cell.get("compare"))):
            if source:
                keys = {**cell.get("labels", {}), "content": content}
                rows.append({"row": "result", **keys, **dict(_numbers(source, keys))})
                rows += [{"row": sort, **keys, **row} for sort, row in lab.rows(source)]
    text = io.StringIO()
    writer = csv.DictWriter(
        text, list({key: None for row in rows for key in row}), lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _numbers(summary: Summary, taken: dict[str, str]) -> Iterator[tuple[str, float]]:
    for key, value in summary.items():
        if key.endswith("interval"):
            yield from zip((f"{key}_low", f"{key}_high"), value, strict=True)
        elif isinstance(value, int | float) and key not in ("cpu_seconds", "interrupted"):
            yield f"mean_{key}" if key in taken else key, value


def _inert(value: Any) -> Any:
    """A spreadsheet would take a text that starts like a formula for one."""
    if not isinstance(value, str):
        return value
    return f"'{printable(value)}" if value.startswith(("=", "+", "-", "@")) else printable(value)
