"""`shardfall sim`."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import isnan
from pathlib import Path
from typing import Any

import click

from ecs.words import counted
from shardfall.blank.lab import MAX_COMMANDS, Plan
from shardfall.commands import batches, exit_code, explain
from shardfall.commands.shared import (
    complete_mod,
    content_with,
    json_option,
    max_commands_option,
    mod_option,
    note,
    only_in_the_base_game,
    option_id,
    print_json,
    print_table,
    put,
    say,
    set_option,
    settings_from,
)
from shardfall.declared import settings
from shardfall.errors import InputError, ScriptError, ShardfallError
from shardfall.mods.content import Content
from shardfall.mods.installed import home, load_content
from shardfall.playing.start import checked_seed
from shardfall.replay.journal import Journal, free_name
from shardfall.roguelike.lab import sweeps
from shardfall.roguelike.lab.measuring import RunPlan
from shardfall.roguelike.scenario import read_scenario
from shardfall.sim import stopping, workers
from shardfall.sim.batch import Batch, Cell
from shardfall.sim.bots import bot_id
from shardfall.sim.lab import Lab
from shardfall.sim.page import page
from shardfall.sim.summary import summarise
from shardfall.sim.sweeps import combinations
from shardfall.sim.tables import as_csv, tables
from shardfall.sim.tally import ERRORS_KEPT, Result
from shardfall.support import disk
from shardfall.support.names import BASE
from shardfall.support.schema import Invalid

_PATH = click.Path(path_type=Path)
_RUN_EVENTS = 200  # a run that has not completed its quest by then is going nowhere


@click.command()
@click.argument("scenario", type=_PATH, required=False)
@click.option("--runs", is_flag=True, help="Play whole runs, in place of a scenario.")
@click.option(
    "-n",
    "games",
    type=click.IntRange(1),
    help="Games for each combination.  [default: 1000 battles or 20 runs]",
)
@click.option(
    "--within",
    type=click.FloatRange(0.01, 50),
    metavar="POINTS",
    help="Stop once each rate, or difference, is known to this many points either way. -n is then "
    "the most to play.",
)
@click.option("--seed", help="Game N has the seed SEED-N.  [default: the scenario's, or 0]")
@set_option
@mod_option
@click.option(
    "--compare",
    metavar="MOD",
    shell_complete=complete_mod,
    help="Play the same seeds with this mod too.",
)
@click.option(
    "--sweep",
    "axes",
    multiple=True,
    metavar="AXIS[=A,B]",
    help="Try each class, job, level, monster or value of a setting, or those listed. May be "
    "repeated.",
)
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: one for each core]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--hero", metavar="CLASS", help="With --runs: as for play.")
@click.option("--job", metavar="JOB", help="With --runs: as for play.")
@click.option(
    "--bot",
    metavar="ID",
    help="With --runs: who plays.  [default: smart, or random in a mod's own game]",
)
@click.option("--permadeath", is_flag=True, help="With --runs: as for play.")
@click.option(
    "--max-events",
    type=click.IntRange(0),
    metavar="N",
    help=f"With --runs: play N events, in place of until the quest is done or {_RUN_EVENTS}.",
)
@max_commands_option
@click.option(
    "--save",
    "wanted",
    type=click.IntRange(1),
    multiple=True,
    metavar="N",
    help="Write game N as a run file.",
)
@click.option(
    "--save-in", "folder", type=_PATH, help="The folder for those, and for script errors."
)
@click.option("--report", type=_PATH, metavar="FILE", help="Write an HTML page with charts.")
@click.option("--csv", "want_csv", is_flag=True, help="Print CSV.")
@json_option
def sim(
    scenario: Path | None,
    runs: bool,
    games: int | None,
    within: float | None,
    seed: str | None,
    chosen: tuple[str, ...],
    mods: tuple[str, ...],
    compare: str | None,
    axes: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    hero: str | None,
    job: str | None,
    bot: str | None,
    permadeath: bool,
    max_events: int | None,
    max_commands: int | None,
    wanted: tuple[int, ...],
    folder: Path | None,
    report: Path | None,
    want_csv: bool,
    as_json: bool,
) -> None:
    """Play many battles from a scenario, or many runs, and report how they went.

    Ctrl-C gives the results so far. They are the same for any number of processes.
    """
    if runs == (scenario is not None):
        raise click.UsageError("give either a scenario or --runs; -n says how many")
    if scenario and (hero or job or bot or permadeath or max_events is not None):
        raise click.UsageError("--hero, --job, --bot, --permadeath and --max-events go with --runs")
    if want_csv and as_json:
        raise click.UsageError("choose either --csv or --json")
    if within is not None and isnan(within):
        raise click.UsageError("--within: give a number of points, such as 2")
    margin = within / 100 if within else None
    if games is None and margin:
        games = stopping.most_needed(margin, bool(compare))
    elif games is None:
        games = 20 if runs else 1000
    if max(wanted, default=0) > games:
        raise click.UsageError(f"--save: the games are numbered 1 to {games}")
    if report and (report.is_dir() or not report.parent.is_dir()):
        raise InputError(f"--report: {report} is no place for a file")

    first = content_with(mods)
    contents = [first, load_content([*mods, compare])] if compare else [first]
    known, lab = first.definitions, first.rules.part(Lab)
    only_in_the_base_game(
        first,
        SCENARIO=scenario,
        hero=hero,
        job=job,
        permadeath=permadeath,
        max_events=max_events,
    )
    if contents[-1].game != first.game:
        raise InputError(f"--compare: '{contents[-1].game}' is another game, not a mod of this one")
    if first.game == BASE and max_commands is not None:
        raise InputError("--max-commands is for a mod's own game; here, use --max-events")
    own_axes = sweeps.axes(known) if first.game == BASE else {}
    combos = combinations(axes, own_axes, contents[-1].definitions)
    fixed = settings_from(contents[-1], chosen)
    if twice := fixed.keys() & combos[0].settings.keys():
        raise InputError(f"the setting '{min(twice)}' is in both --set and --sweep")
    plans: list[list[Any]]
    if first.game != BASE:
        (game,) = known.by_kind["game"].values()
        most = MAX_COMMANDS if max_commands is None else max_commands
        own_plan = Plan(bot_id(first, lab.bots, bot or "random"), most, game.success)
        plans = [[own_plan] * len(contents) for _ in combos]
    elif scenario:
        scenarios = [read_scenario(scenario, content) for content in contents]
        plans = [[sweeps.battle_plan(each, combo.own) for each in scenarios] for combo in combos]
        seed = scenarios[0].seed if seed is None else seed
    else:
        picks = {"hero": option_id(known, "class", hero, "--hero")} if hero else {}
        picks |= {"job": option_id(known, "job", job, "--job")} if job else {}
        plan = RunPlan(
            bot=bot_id(first, lab.bots, bot or "smart"),
            picks=picks,
            permadeath=permadeath,
            max_events=_RUN_EVENTS if max_events is None else max_events,
            endless=max_events is not None,
        )
        plans = [[sweeps.run_plan(plan, combo.own)] * len(contents) for combo in combos]
    cells = [
        Cell(combo.labels, own, [_known_to(each, fixed | combo.settings) for each in contents])
        for combo, own in zip(combos, plans, strict=True)
    ]
    files = [[mod.files for mod in content.mods] for content in contents]
    seed = "0" if seed is None else checked_seed(seed)
    batch = Batch(files, cells, seed, games, long_games=runs)

    jobs = min(jobs or workers.cores(), workers.MAX_JOBS)
    outcome = batches.play(batch, lab, jobs, scheduler, margin)
    results, interrupted = outcome.results, outcome.interrupted or bool(outcome.lost)
    summary = summarise(lab, batch, results)
    summary |= {"interrupted": interrupted, "mods": [mod.id for mod in first.mods]}
    if within:
        summary["within"] = {"points": within, "reached": outcome.is_within}
    if compare:
        added = (mod.id for mod in contents[-1].mods if mod.id not in summary["mods"])
        summary["compare"]["mods"] = list(added)
    title = "whole runs" if first.game == BASE else first.game
    side_files = _SideFiles(batch, contents, folder or home() / "sim")
    summary["files"] = side_files.games
    try:
        side_files.write_games(results, wanted)
        if report:
            side_files.write_page(report, page(lab, summary, f"Shardfall: {scenario or title}"))
    finally:
        _print(lab, summary, want_csv, as_json)
    if interrupted:
        note("interrupted, so these are the results so far")
    elif within and not outcome.is_within:
        note(f"{counted(games, 'game')} did not bring it within {within:g} points")
    failures = [*side_files.failures, outcome.lost] if outcome.lost else side_files.failures
    raise click.exceptions.Exit(_tell_errors(failures, results))


def _tell_errors(failures: list[Exception], results: list[Result]) -> int:
    """Returns the exit status."""
    for failure in failures:
        say(explain(failure), err=True)
    status = max(map(exit_code, failures), default=0)
    if errors := sum(tally.counts["errors"] for result in results for tally in result.tallies):
        say(
            f"error: {counted(errors, 'game')} ended in a script error, and went uncounted",
            err=True,
        )
        status = max(status, 1)
    return status


def _known_to(content: Content, values: dict[str, settings.Value]) -> dict[str, settings.Value]:
    """A setting may come with the mod of `--compare`."""
    known = content.definitions
    own = {key: value for key, value in values.items() if key in settings.declared(known)}
    try:
        return settings.checked(known, own)
    except Invalid as invalid:
        raise InputError(f"without the mod of --compare: {invalid}") from None


def _print(lab: Lab, summary: dict[str, Any], want_csv: bool, as_json: bool) -> None:
    if as_json:
        print_json(summary)
    elif want_csv:
        put(as_csv(lab, summary))
    else:
        for title, rows in tables(lab, summary):
            say(f"{title}:")
            print_table(rows)
            say()
        say(f"{lab.size(summary)} in {summary['cpu_seconds']:.2f} CPU seconds.")


class _SideFiles:
    """What a batch leaves beside its results. One file that fails costs nothing else."""

    def __init__(self, batch: Batch, contents: list[Content], folder: Path) -> None:
        self._batch, self._contents, self._folder = batch, contents, folder
        self.games: list[str] = []
        self.failures: list[Exception] = []

    def write_games(self, results: list[Result], wanted: tuple[int, ...]) -> None:
        """Those that were asked for, and the first few that failed, played again into files."""
        errors_left = ERRORS_KEPT
        for cell, result in zip(self._batch.cells, results, strict=True):
            for side, tally in enumerate(result.tallies):
                failed = list(tally.errors)[:errors_left]
                errors_left -= len(failed)
                for number in sorted({*wanted, *failed}):
                    name = f"game {number} (not saved)"
                    with self._noting_failure():
                        name = str(self._write_game(cell, side, number))
                        self.games.append(name)
                    say(f"{name}: {tally.errors[number]}" if number in failed else name, err=True)

    def write_page(self, path: Path, html: str) -> None:
        with self._noting_failure():
            disk.write_whole(path, html.encode(errors="replace"))

    def _write_game(self, cell: Cell, side: int, number: int) -> Path:
        words = [*cell.labels.values(), f"compared-{number}" if side else str(number)]
        path = free_name(self._folder / "game", re.sub(r"[^\w-]", ".", "-".join(words))[-150:])
        content, plan = self._contents[side], cell.plans[side]
        lab = content.rules.part(Lab)
        start = cell.start(lab, side, self._batch.seed_of(cell, number))
        with suppress(ScriptError), Journal.begin(path, content, start, at_close=True) as journal:
            lab.play(journal.game, plan, start.seed, Counter())
        return path

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (ShardfallError, OSError) as error:
            self.failures.append(error)
