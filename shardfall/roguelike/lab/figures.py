"""From a batch's counts to the roguelike's figures, tables and charts."""

from collections import Counter
from collections.abc import Iterator

from shardfall.roguelike.lab import endings, offers
from shardfall.sim.lab import Chart, Summary, Table
from shardfall.sim.statistics import ratio, wilson
from shardfall.sim.tables import added, percent
from shardfall.sim.tally import Tally
from systems.components import HEROES, MONSTERS

_STAGE_LEVELS = 10  # regular battles are grouped by this many levels
_LAST_STAGE = 4  # it has all the levels that follow
_SKILLS_SHOWN = 12  # for each side
_SKILLS_CHARTED = 15


def of_battles(tally: Tally) -> Summary:
    counts, battles = tally.counts, tally.counts["battles"]
    return {
        "battles": battles,
        "actions": counts["actions"],
        "win_rate": ratio(counts["win"], battles),
        "win_interval": wilson(counts["win"], battles),
        "outcomes": {key: counts[key] for key in ("win", "loss", "draw", "fled", "stopped")},
        "rounds": ratio(counts["rounds"], battles),
        "hp_left": ratio(counts["hp_permille"], 1000 * battles),
        "errors": counts["errors"],
        "skills": _skills(tally),
    }


def of_runs(tally: Tally) -> Summary:
    counts, played, stages = tally.counts, tally.counts["runs"], tally.groups["stages"]
    return {
        "runs": played,
        "flawless_rate": ratio(counts["flawless"], played),
        "flawless_interval": wilson(counts["flawless"], played),
        "completion_rate": ratio(counts["completed"], played),
        **{key: ratio(counts[key], played) for key in ("events", "defeats", "level")},
        "stages": [_stage(stages, stage) for stage in sorted({key[0] for key in stages})],
        "endings": endings.figures(tally),
        "offers": offers.figures(tally),
    }


def of_belongings(tally: Tally) -> Summary:
    """Mods' relics and pools, as they were at each game's end."""
    relics, pools = tally.groups["relics"], tally.groups["pools"]
    figures = {
        "relics": [
            {
                "id": relic,
                "games": relics[relic, "games"],
                "rate": ratio(relics[relic, "successes"], relics[relic, "games"]),
            }
            for relic in sorted({relic for relic, _ in relics})
        ],
        "pools": [
            {"id": pool, "mean": ratio(pools[pool, "sum"], pools[pool, "heroes"])}
            for pool in sorted({pool for pool, _ in pools})
        ],
    }
    return {key: rows for key, rows in figures.items() if rows}


def stage_of(level: int) -> int:
    return min((level - 1) // _STAGE_LEVELS, _LAST_STAGE)


def _stage(stages: Counter[tuple[int, str]], stage: int) -> Summary:
    battles, first = stages[stage, "battles"], stage * _STAGE_LEVELS + 1
    return {
        "levels": f"{first}-{first + _STAGE_LEVELS - 1}" if stage < _LAST_STAGE else f"{first}+",
        "battles": battles,
        "rounds": ratio(stages[stage, "rounds"], battles),
        "loss_rate": ratio(stages[stage, "losses"], battles),
    }


def _skills(tally: Tally) -> list[Summary]:
    """A status's ticks stand under the status. Each side's shares add up to 1."""
    used, dealt = tally.groups["uses"], tally.groups["damage"]
    uses: Counter[str] = Counter()
    damage: Counter[str] = Counter()
    for totals, counts in ((uses, used), (damage, dealt)):
        for (side, _), count in counts.items():
            totals[side] += count
    keys = sorted({*used, *dealt}, key=lambda k: (k[0], -dealt[k], -used[k], k))
    return [
        {
            "side": side,
            "id": name,
            "uses": used[side, name],
            "use_share": ratio(used[side, name], uses[side]),
            "damage": dealt[side, name],
            "damage_share": ratio(dealt[side, name], damage[side]),
        }
        for side, name in keys
    ]


def columns(figures: Summary) -> dict[str, str]:
    row = {}
    if "runs" in figures:
        row["completed"] = percent(figures["completion_rate"])
        row |= {"defeats": f"{figures['defeats']:.2f}", "level": f"{figures['level']:.1f}"}
        row["battles won"] = percent(figures["win_rate"])
    return row | {"rounds": f"{figures['rounds']:.1f}", "HP left": percent(figures["hp_left"])}


def tables(summary: Summary, in_full: bool) -> Iterator[Table]:
    if stages := summary.get("stages"):
        body = [
            [s["levels"], str(s["battles"]), f"{s['rounds']:.1f}", percent(s["loss_rate"])]
            for s in stages
        ]
        yield Table("Regular battles", [["levels", "battles", "rounds", "lost"], *body])
    for suffix, figures in _contents(summary):
        if "runs" in figures:
            yield from endings.tables(figures, suffix, in_full)
            yield from offers.tables(figures, suffix, in_full)
        elif relics := figures.get("relics"):
            body = [[each["id"], str(each["games"]), percent(each["rate"])] for each in relics]
            heading = ["relic", "games with it", "won"]
            yield Table(f"Relics{suffix}", [heading, *body])
        if pools := figures.get("pools"):
            body = [[each["id"], f"{each['mean']:.1f}"] for each in pools]
            yield Table(f"Pools{suffix}", [["pool", "a hero's at the end"], *body])
    for side, suffix, skills in _sides(summary):
        shown = skills if in_full else skills[:_SKILLS_SHOWN]
        body = [
            [s["id"], str(s["uses"]), percent(s["use_share"]), percent(s["damage_share"])]
            for s in shown
        ]
        more = "" if shown == skills else f" (the first {len(shown)} of {len(skills)})"
        heading = ["skill", "uses", "of actions", "of damage"]
        yield Table(f"{side.title()}{suffix}{more}", [heading, *body])


def charts(summary: Summary) -> Iterator[Chart]:
    if "runs" in summary:
        for suffix, figures in _contents(summary):
            yield from endings.charts(figures, suffix)
            yield from offers.charts(figures, suffix)
    for side, suffix, skills in _sides(summary):
        harmful = [skill for skill in skills if skill["damage"]][:_SKILLS_CHARTED]
        shares = {skill["id"]: skill["damage_share"] for skill in harmful}
        yield Chart(f"Share of the {side}' damage{suffix}", shares, compared=bool(suffix))


def _contents(summary: Summary) -> Iterator[tuple[str, Summary]]:
    """The figures of each, after the end of its titles."""
    yield "", summary
    if "compare" in summary:
        yield f", with {added(summary)}", summary["compare"]


def _sides(summary: Summary) -> Iterator[tuple[str, str, list[Summary]]]:
    """Each side of each content: its name, the end of its titles, and its skills."""
    for suffix, figures in _contents(summary):
        for side in (HEROES, MONSTERS):
            yield side, suffix, [skill for skill in figures["skills"] if skill["side"] == side]
