"""Every line of every event and quest step runs, without an error.

Random play does nearly all of it. The few lines that it seldom finds have a directed play.
"""

import re
from bisect import bisect

import pytest
from kit.mods import content
from kit.runs import do, new_run

from shardfall.game import Game
from shardfall.mods.files import base_mod
from shardfall.roguelike.workshop.trials import Trial

MOST_TRIES = 150  # a file's tries stop as soon as all its lines have run
FILES = base_mod().files
STORIES = [path for path in FILES if path.startswith(("scripts/events/", "scripts/quests/"))]
ASIDES = {"scripts/builds/picks.lua", "scripts/run/epilogue.lua"}  # test_journey.py plays these


def tinker_identifies():
    game = new_run()
    do(game, "grant mystery nightshade", "grant event tinker")
    game.apply(game.legal()[-1])


def smuggler_sold():
    game = new_run()
    do(game, "grant gold 100000", "grant event man_under_the_table", "choose 3")
    do(game, "grant event shop_with_no_sign", "choose 2", "leave")


def smuggler_saved():
    game = new_run(talent="lockpicking")
    do(game, "grant event man_under_the_table", "choose 2")
    do(game, "grant event shop_with_no_sign", "leave")


def full_goose():
    game = new_run()
    do(game, "grant gold 100000", "grant rolls roll 6", "grant event loaded_goose")
    do(game, "choose 2", "choose 2", "choose 2")


def dungeon_chart():
    game = new_run()
    do(game, "grant event cheese_cellars")
    game.panels()


DIRECTED = {
    "scripts/events/dungeons.lua": [dungeon_chart],
    "scripts/events/inns.lua": [full_goose],
    "scripts/events/shops.lua": [smuggler_sold, smuggler_saved],
    "scripts/events/trades.lua": [tinker_identifies],
}


def story_lines(path):
    """A quest's file ends with its boss, which has tests of its own."""
    lines = FILES[path].splitlines()
    if path.startswith("scripts/quests/"):
        last_step = max(n for n, line in enumerate(lines) if line.startswith("event "))
        return lines[: lines.index("}", last_step) + 1]
    return lines


def function_bodies(lines):
    """The line numbers of each function's body."""
    for number, line in enumerate(lines, 1):
        if re.search(r"\bfunction[ \w.]*\(.*\bend\b", line):
            yield range(number, number + 1)
        elif re.search(r"\bfunction[ \w.]*\(", line):
            closing = re.match(" *", line)[0] + "end"
            end = next(n for n in range(number, len(lines)) if lines[n].startswith(closing))
            yield range(number + 1, end + 1)


def lines_left(path, coverage):
    """The coverage table may not know a local function until it runs, so those are sought here."""
    lines = story_lines(path)
    ran = {n: coverage[f"base/{path}:{n}"] for n in range(1, len(lines) + 1)}
    left = {number for number, state in ran.items() if state is False}
    left |= {body[0] for body in function_bodies(lines) if not any(ran[n] for n in body)}
    return sorted(left)


def subjects(base, path):
    """A file's quest, which leads through its steps, or else its events; by line number."""
    kind = "quest" if path.startswith("scripts/quests/") else "event"
    found = []
    for key, definition in base.definitions.by_kind[kind].items():
        home, _, line = base.registry.drafts[kind][key].edits[0].at.rpartition(":")
        found += [(int(line), definition)] if home == f"base/{path}" else []
    return found


def nearest(placed, lines):
    """The subjects defined just before and just after each line, which are likely to run it."""
    starts = [start for start, _ in placed]
    gaps = {bisect(starts, line) for line in lines}
    return [entry for n, entry in enumerate(placed) if gaps & {n, n + 1}]


@pytest.fixture
def watched(path):
    """The base game, and the live table of the lines that have run."""
    base = content()
    base.scripts.begin()
    yield base, base.scripts.watch_lines(f"base/{path}")
    base.scripts.watch_lines(None)


@pytest.mark.parametrize("path", STORIES)
def test_every_line_runs(watched, path):
    base, coverage = watched
    assert lines_left(path, coverage)
    for play in DIRECTED.get(path, []):
        play()
    placed = subjects(base, path)
    for number in range(MOST_TRIES):
        for _, subject in nearest(placed, lines_left(path, coverage)) if number % 10 else placed:
            trial = Trial(base.definitions, subject, number)
            with Game(base, trial.start, explain=False) as game:
                for command in trial.commands(game):
                    game.apply(command)
        if not lines_left(path, coverage):
            break
    assert [f"{path}:{number}" for number in lines_left(path, coverage)] == []


def test_no_event_is_defined_anywhere_else():
    drafts = content().registry.drafts["event"].values()
    homes = {draft.edits[0].at.removeprefix("base/").rpartition(":")[0] for draft in drafts}
    assert homes == set(STORIES) | ASIDES
