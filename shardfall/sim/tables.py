"""A summary as tables for reading, and as CSV."""

import csv
import io
from collections.abc import Iterator
from typing import Any, NamedTuple

from shardfall.sim.summary import Summary
from shardfall.text import printable

_SKILLS_SHOWN = 12  # for each side


class Table(NamedTuple):
    title: str
    rows: list[list[str]]  # the heading first


def percent(share: float) -> str:
    return f"{share:.1%}"


def headline(summary: Summary) -> tuple[str, float, list[float]]:
    """The rate that a batch is about: its name, value and interval."""
    if "runs" in summary:
        return "flawless", summary["flawless_rate"], summary["flawless_interval"]
    return "won", summary["win_rate"], summary["win_interval"]


def cells_of(summary: Summary) -> list[tuple[str, Summary]]:
    cells = [(", ".join(cell["labels"].values()), cell) for cell in summary.get("cells", ())]
    return [*cells, ("all", summary)]


def _row(label: str, cell: Summary) -> dict[str, str]:
    name, rate, (low, high) = headline(cell)
    count = "runs" if "runs" in cell else "battles"
    row = {"": label, count: str(cell[count]), name: percent(rate)}
    row["95% interval"] = f"{percent(low)} to {percent(high)}"
    if "runs" in cell:
        row["completed"] = percent(cell["completion_rate"])
        row |= {"defeats": f"{cell['defeats']:.2f}", "level": f"{cell['level']:.1f}"}
        row["battles won"] = percent(cell["win_rate"])
    row |= {"rounds": f"{cell['rounds']:.1f}", "HP left": percent(cell["hp_left"])}
    if other := cell.get("compare"):
        low, high = other["interval"]
        row["with the mod"] = percent(headline(other)[1])
        row["difference"] = (
            f"{100 * other['difference']:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
        )
    return row


def tables(summary: Summary, every_skill: bool = False) -> Iterator[Table]:
    rows = [_row(label, cell) for label, cell in cells_of(summary)]
    yield Table("Results", [list(rows[0]), *(list(row.values()) for row in rows)])
    if stages := summary.get("stages"):
        body = [
            [s["levels"], str(s["battles"]), f"{s['rounds']:.1f}", percent(s["loss_rate"])]
            for s in stages
        ]
        yield Table("Regular battles", [["levels", "battles", "rounds", "lost"], *body])
    for suffix, source in (("", summary), (", with the mod", summary.get("compare", {}))):
        for side in ("heroes", "monsters") if source else ():
            skills = [skill for skill in source["skills"] if skill["side"] == side]
            shown = skills if every_skill else skills[:_SKILLS_SHOWN]
            body = [
                [s["id"], str(s["uses"]), percent(s["use_share"]), percent(s["damage_share"])]
                for s in shown
            ]
            more = f" (the first {len(shown)} of {len(skills)})" * (shown != skills)
            heading = ["skill", "uses", "of actions", "of damage"]
            yield Table(f"{side.title()}{suffix}{more}", [heading, *body])


def as_csv(summary: Summary) -> str:
    """A row for each cell, and under it a row for each of its skills."""
    rows: list[dict[str, Any]] = []
    for cell in summary.get("cells") or [summary]:
        for content, source in (("plain", cell), ("compared", cell.get("compare"))):
            if source:
                keys = {**cell.get("labels", {}), "content": content}
                rows.append({"row": "result", **keys, **dict(_numbers(source, keys))})
                rows += [{"row": "skill", **keys, **skill} for skill in source["skills"]]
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
