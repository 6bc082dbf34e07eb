"""A summary as one HTML page that needs nothing else: no script, font or image from anywhere."""

import html
from collections.abc import Iterator

from ecs.words import counted
from shardfall.sim.lab import Chart, Lab, Summary, Table
from shardfall.sim.tables import added, cells_of, percent, tables
from shardfall.support.text import printable

_STYLE = """
:root { color-scheme: light dark; --ink: #1d232b; --faint: #d9dee5; --a: #2f6fc1; --b: #d9822b }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e9ee; --faint: #3a414c; --a: #5b9bef } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); max-width: 62rem;
  margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; overflow-wrap: anywhere } h2 { font-size: 1.1rem; margin: 2rem 0 .5rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums } section { overflow-x: auto }
th, td { padding: .2rem .7rem; text-align: right; border-bottom: 1px solid var(--faint) }
th:first-child, td:first-child { text-align: left }
.chart { display: grid; grid-template-columns: fit-content(35%) 1fr max-content; gap: .3rem .7rem;
  align-items: center; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
.track { position: relative; height: 1.1rem; background: var(--faint) }
.bar, .span { position: absolute } .bar { height: 100%; background: var(--a) }
.bar.b { background: var(--b) }
.span { top: 25%; height: 50%; border-inline: 2px solid var(--ink); box-sizing: border-box;
  background: linear-gradient(var(--ink) 0 0) center / 100% 2px no-repeat }
summary { cursor: pointer; margin: .6rem 0 }
"""


def escape(text: str) -> str:
    return html.escape(printable(text))


def page(lab: Lab, summary: Summary, title: str) -> str:
    results, *others = tables(lab, summary, in_full=True)
    notes = [f"Seed {summary['seed']}", lab.size(summary)]
    if mods := summary.get("mods"):
        notes.append(f"mods: {', '.join(mods)}")
    if "compare" in summary:
        notes.append(f"compared with the same and {added(summary)}")
    if summary["errors"]:
        notes.append(f"{counted(summary['errors'], 'game')} left out for script errors")
    if summary["interrupted"]:
        notes.append("interrupted, so these are the results so far")
    rate = lab.headline(summary).name
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title><style>{_STYLE}</style>",
        f"<h1>{escape(title)}</h1><p>{escape('; '.join(notes))}.</p>",
        *_chart(f"Share {rate}, with its 95% interval", _rate_bars(lab, summary)),
        f"<h2>{results.title}</h2>{_table(results)}",
    ]
    for chart in lab.charts(summary):
        parts += _chart(chart.title, _bars(chart))
    parts.append("<h2>All figures</h2>")
    parts += [f"<details><summary>{escape(t.title)}</summary>{_table(t)}</details>" for t in others]
    return "\n".join([*parts, "</html>\n"])


def _bars(chart: Chart) -> Iterator[str]:
    for label, share in chart.shares.items():
        yield _bar(label, share, chart.compared and not chart.beside)
        if chart.beside:
            yield _bar("", chart.beside[label], True)


def _rate_bars(lab: Lab, summary: Summary) -> Iterator[str]:
    for label, cell in cells_of(summary):
        _, rate, interval, _ = lab.headline(cell)
        yield _bar(label, rate, False, interval)
        if other := cell.get("compare"):
            _, rate, interval, _ = lab.headline(other)
            yield _bar(f"{label}, with {added(summary)}", rate, True, interval)


def _chart(title: str, bars: Iterator[str]) -> list[str]:
    body = "".join(bars)
    return [f'<h2>{escape(title)}</h2><div class="chart">{body}</div>'] if body else []


def _bar(label: str, share: float, second: bool, interval: list[float] | None = None) -> str:
    classes = "bar b" if second else "bar"
    marks = f'<div class="{classes}" style="width:{share:.2%}"></div>'
    if interval:
        low, high = interval
        marks += f'<div class="span" style="left:{low:.2%};width:{high - low:.2%}"></div>'
    return f'<div>{escape(label)}</div><div class="track">{marks}</div><div>{percent(share)}</div>'


def _table(table: Table) -> str:
    heading, *body = ([escape(cell) for cell in row] for row in table.rows)
    rows = ["<th>" + "<th>".join(heading), *("<td>" + "<td>".join(row) for row in body)]
    return f"<section><table><tr>{'<tr>'.join(rows)}</table></section>"
