"""What each command of `replay debug` prints, and where it leaves off."""

import re

import pytest
from kit.bog import DUEL, place
from kit.cli import shardfall
from kit.runfiles import debug, record_duel, record_error

ROOTED = DUEL.replace("tile = 2", 'tile = 2\nstages = { def = 2 }\nstatuses = ["root"]', 1)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("debugged")
    duel = record_duel(folder / "duel.shard", ROOTED)
    return duel, record_error(folder / "broken.shard")


@pytest.fixture
def duel(files):
    return files[0]


def answers(path, *lines, status=0):
    """For each line: what it printed, and the command that the debugger then stood at."""
    said = debug(path, *lines, status=status)
    _, *parts = re.split(r"^\((\d+)/\d+\) .*\n", said.out, flags=re.MULTILINE)
    return [(text.splitlines(), int(n)) for text, n in zip(parts[1::2], parts[2::2], strict=False)]


def test_each_move_goes_where_it_says_and_shows_that_command(duel):
    moves = {"next": 1, "N 2": 3, "back": 2, "b 2": 0, "go 5": 5, "start": 0, "end": 6, "go -2": 4}
    for (lines, n), expected in zip(answers(duel, *moves), moves.values(), strict=True):
        assert n == expected and lines[0].startswith(f"#{n} ")


def test_a_move_stops_at_either_end_and_says_so(duel):
    (back, first), (on, last), (_, stays) = answers(duel, "back", "next 99", "go 7", status=2)
    assert (first, last, stays) == (0, 6, 6)
    assert "the start" in back[0] and "the end" in on[0]


def test_the_debugger_may_start_at_a_command(duel):
    out = shardfall("replay", "debug", duel, "--at", 3, stdin="i dummy.hp").out
    assert out.startswith("#3 skill bog:spit dummy\n") and "dummy.hp: 4800" in out


def test_only_explain_gives_the_arithmetic(duel):
    told = answers(duel, "go 3", "show", "explain")
    assert ["(power)" in "".join(lines) for lines, _ in told] == [False, False, True]
    assert told[0] == told[1]


def test_inspect_lists_the_units_with_stages_and_statuses(duel):
    ((lines, _),) = answers(duel, "inspect")
    assert lines[0] == "ada: tile 2, HP 1000/1000, mana 200/200, +2 def, root"


def test_inspecting_a_unit_shows_the_statuses_that_it_bears(duel):
    (ada, _), (dummy, _), (state, _) = answers(duel, "inspect ada", "inspect dummy", "state")
    assert [line.split()[:2] for line in ada if line[0] != " "] == [
        ["ada", "Unit"],
        ["root#1", "Status"],
    ]
    assert [line.split()[0] for line in dummy if line[0] != " "] == ["dummy"]
    assert ["hp", "1000"] in map(str.split, ada) and "guarding" not in "".join(ada)
    assert set(ada + dummy) < set(state)


def test_a_field_goes_by_any_of_its_paths(duel):
    paths = {
        **dict.fromkeys(("ada.hp", "ada.Unit.hp", "units.ada.hp", "ada hp", "ada.max_hp"), "1000"),
        **dict.fromkeys(("@party.gold", "party.gold", "party.Party.gold"), "0"),
        "ada.statuses.root.level": "1",
        "ada.hero_class": '"warrior"',
        "ada.own_type": "none",
    }
    told = answers(duel, *(f"inspect {path}" for path in paths))
    assert [lines for lines, _ in told] == [[f"{path}: {value}"] for path, value in paths.items()]


def test_a_wrong_line_leaves_the_debugger_where_it_was(duel):
    wrong = ("watch", "inspect ada.hp.more", "next two", "until 'a' < 1", "until content('skill')")
    assert answers(duel, "go 2", *wrong, status=2)[1:] == [([], 2)] * len(wrong)


def test_continue_stops_for_a_watched_field_until_it_is_forgotten(duel):
    told = answers(duel, "watch dummy.hp", "watch bob.hp", "c", "unwatch", "c")
    assert [n for _, n in told] == [0, 0, 3, 3, 6]
    assert told[0][0] == ["watch dummy.hp: 5000"] and "no such field" in told[1][0][0]
    assert "the end" in told[-1][0][0]


def test_until_looks_only_at_later_commands(duel):
    told = answers(duel, *['until saw("hit")'] * 3)
    assert [n for _, n in told] == [3, 5, 5]


def test_a_condition_that_could_never_be_worked_out_says_why(duel):
    never, sometimes = answers(duel, "until units.bob.hp < 1", "until n > 2 and units.bob.hp < 1")
    assert "'bob'" in never[0][0] and "'bob'" not in sometimes[0][0]


@pytest.mark.parametrize(
    ("condition", "n"),
    [
        ("units.ada.statuses.root.level == 1 and units.ada.stages.def == 2", 1),
        ('units.ada.hero_class == "warrior" and units.dummy.max_hp == 5000', 1),
        ("battle.round == 2 and run == nil", 2),
        ('command == "skill bog:spit dummy"', 3),
        ('log[1].kind == "action" and log[1].skill ~= nil', 3),
        ('prompt == "over"', 6),
    ],
)
def test_a_condition_reads_the_command_and_the_state_after_it(duel, condition, n):
    assert answers(duel, f"until {condition}")[0][1] == n


def test_a_failure_is_shown_after_the_command_that_it_followed(files):
    (lines, n), (earlier, _) = answers(files[1], "continue", "back")
    *_, heading, error, trace = lines
    assert heading.startswith(f"#{n + 1} wait") and "failed" not in "".join(earlier)
    assert place("nobody") in error and "in round_end of bog:wisp" in trace


def test_state_lists_defaults_only_when_asked(duel):
    def rows(*options):
        out = shardfall("replay", "state", duel, *options).out
        return [line.split()[-2:] for line in out.splitlines()]

    assert ["summoned", "false"] in rows("--all") and ["summoned", "false"] not in rows()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [("watch", "watch what"), ("until 1 +", "not a Lua expression"), ("until {} < 1", "failed")],
)
def test_a_wrong_line_says_what_is_wrong(duel, line, complaint):
    assert complaint in shardfall("replay", "debug", duel, stdin=line, status=2).err
