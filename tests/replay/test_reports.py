"""What `verify` and `diff` say about a difference, and what the tools do at a file's edges."""

import json
from pathlib import Path

import pytest
from kit.bog import BOG, POOL, bog, place, write_bog
from kit.cli import shardfall
from kit.runfiles import record, rewrite, verified


def said(*texts):
    return [{"kind": "say", "text": text} for text in texts]


def with_log(path, name, log):
    """A copy of the file in which the last command has this log."""
    Path(name).write_bytes(path.read_bytes())
    return rewrite(Path(name), lambda records: records[-3][1].update(log=log))


def rounds(*numbers):
    return [{"kind": "round", "round": n, "text": f"Round {n}."} for n in numbers]


def columns(out):
    rows = (line.partition(" | ") for line in out.splitlines() if " | " in line + " ")
    return [(" ".join(left.rstrip("|").split()), right) for left, _, right in rows]


def test_diff_sets_the_logs_side_by_side_around_the_first_difference(duel):
    first = with_log(duel, "a.shard", rounds(*range(1, 13)))
    second = with_log(duel, "b.shard", rounds(*range(1, 6), 60, *range(7, 13)))
    out = shardfall("replay", "diff", first, second, status=1).out
    assert "part at command 6" in out and "different results" in out
    assert columns(out) == [
        ("a.shard", "b.shard"),
        *((f"Round {n}.",) * 2 for n in (2, 3, 4, 5)),
        ("> Round 6.", "Round 60."),
        *((f"Round {n}.",) * 2 for n in (7, 8, 9, 10)),
    ]
    assert "(round): round 6 -> 60\n" in out


def test_a_log_that_only_goes_on_longer_differs(duel):
    first, second = with_log(duel, "a.shard", rounds(1)), with_log(duel, "b.shard", rounds(1, 2))
    out = shardfall("replay", "diff", first, second, status=1).out
    assert columns(out)[1:] == [("Round 1.", "Round 1."), (">", "Round 2.")]


def test_wording_is_no_difference_between_two_files(duel):
    first, second = with_log(duel, "a.shard", said("Hi.")), with_log(duel, "b.shard", said("Ho."))
    assert shardfall("replay", "diff", first, second, "--json").json["same"]


def test_diff_names_the_file_that_goes_on_and_the_content_that_differs(run):
    short = record(Path("short.shard"), *POOL[:2], loaded=bog(BOG + "-- The end."))
    for pair in ((run, short), (short, run)):
        found = shardfall("replay", "diff", *pair, "--json", status=1).json
        assert (found["command"], found["reason"]) == (10, f"only {run} goes on, to 12")
        assert found["content_changes"] == [place("The end.", BOG + "-- The end.")]


def test_differences_of_units_come_before_the_bookkeeping(run, duel):
    found = shardfall("replay", "diff", run, duel, "--json", status=1).json["differences"]
    assert [each["entity"] for each in found[:2]] == ["ada", "dummy"]
    assert (found[0]["field"], found[0]["old"]) == ("", None)
    assert found[-1]["entity"] in ("@dice", "@cursor")
    out = shardfall("replay", "diff", run, duel, status=1).out
    assert "ada: only in the second" in out and "@run: only in the first" in out


def test_a_divergence_counts_the_commands_that_were_reproduced(run, edited):
    mod = edited(("gold = 7", "gold = 9"))
    result = shardfall("replay", "verify", run, "--mod", mod, "--json", status=1).json
    before = shardfall("replay", "state", run, "--at", 7, "--json").json
    assert (result["commands"], result["hash"]) == (7, before["hash"])
    found = result["divergence"]
    assert (found["words"], found["reason"]) == (POOL[0].split(), "the log differs")
    gifts = [found[log][found["entry"]]["amount"] for log in ("recorded", "replayed")]
    assert (gifts, found["defined_at"]) == ([7, 9], [place('event "pool"')])


def test_shutting_an_answer_is_a_divergence(run, edited):
    mod = edited(('"Dive in"', '{ "Dive in", refuse = "Too cold." }'))
    found = shardfall("replay", "verify", run, "--mod", mod, "--json", status=1).json["divergence"]
    assert (found["command"], found["reason"]) == (8, "the state differs")
    assert [each["field"] for each in found["differences"]] == ["Frame.options.2.refuse"]


STILLBORN = BOG + 'rule "jinx" { on = { battle_start = function() error("jinxed") end } }\n'


def test_a_game_that_fails_at_its_start_is_recorded_and_must_fail_again(duel, tmp_path):
    jinxed, at = write_bog(tmp_path / "jinxed", STILLBORN), place("jinxed", STILLBORN)
    shardfall("battle", "duel.toml", "--mod", jinxed, "--record", "a.shard", status=1)
    assert verified("a.shard")["script_errors"] == 1
    assert at in shardfall("replay", "show", "a.shard").out
    assert shardfall("replay", "shrink", "a.shard", "--json").json["commands"] == 0
    shardfall("replay", "export", "a.shard", "-o", "a.jsonl")
    assert at in shardfall("replay", "import", "a.jsonl", "-o", "b.shard", status=1).err
    assert verified("b.shard")["script_errors"] == 1
    for path, mod, reason in ((duel, jinxed, "fails now"), ("a.shard", "bog", "no longer fails")):
        result = shardfall("replay", "verify", path, "--mod", mod, "--json", status=1).json
        found = result["divergence"]
        assert (found["command"], found["words"], found["at"]) == (0, ["start"], at)
        assert reason in found["reason"]


def test_a_tool_takes_the_next_free_name(run):
    names = [shardfall("replay", "fork", run, "--json").json["file"] for _ in range(3)]
    assert [Path(name).name for name in names] == [
        f"run-fork{suffix}.shard" for suffix in ("", "-2", "-3")
    ]


def test_force_replaces_a_longer_file_whole_and_folders_are_made(run):
    target = Path("new", "folder", "a.shard")
    shardfall("replay", "fork", run, "-o", target)
    shardfall("replay", "fork", run, "--at", 1, "-o", target, "--force")
    assert verified(target)["commands"] == 1


def test_export_writes_the_fields_of_each_record(broken):
    lines = list(map(json.loads, shardfall("replay", "export", broken).out.splitlines()))
    assert {line["record"]: " ".join(line) for line in lines} == {
        "header": "record format engine rules start game",
        "content": "record mods",
        "command": "record n command hash log",
        "failure": "record after command message at traceback limit",
    }
    numbers = [line["n"] for line in lines[2:-1]]
    assert numbers == list(range(lines[-1]["after"] + 1))


@pytest.mark.parametrize(
    ("number", "changes", "status", "complaint"),
    [
        (0, {"format": 99}, 2, "upgrade"),
        (1, {"record": "command"}, 2, "must begin"),
        (2, {"record": "remark"}, 2, "a.jsonl:3: unknown record 'remark'"),
        (-1, {"record": "command"}, 1, place("nobody")),  # only a failure may fail
    ],
)
def test_import_says_what_is_wrong_with_a_line(broken, number, changes, status, complaint):
    lines = list(map(json.loads, shardfall("replay", "export", broken).out.splitlines()))
    lines[number] |= changes
    Path("a.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    assert complaint in shardfall("replay", "import", "a.jsonl", status=status).err


def test_import_leaves_its_own_input_alone(duel):
    shardfall("replay", "export", duel, "-o", "a.jsonl")
    before = Path("a.jsonl").read_bytes()
    shardfall("replay", "import", "a.jsonl", "-o", "a.jsonl", "--force", status=2)
    assert Path("a.jsonl").read_bytes() == before


def test_an_error_of_another_kind_is_a_divergence_at_the_failed_command(broken, edited):
    mod = edited(("ctx.state.nobody", "ctx.ownre"))
    result = shardfall("replay", "verify", broken, "--mod", mod, "--json", status=1).json
    found = result["divergence"]
    assert (found["command"], found["words"]) == (result["commands"] + 1, ["wait"])


def test_a_command_that_is_refused_now_keeps_its_recorded_log(duel, edited):
    mod = edited(("mana = 0", "mana = 999"))
    found = shardfall("replay", "verify", duel, "--mod", mod, "--json", status=1).json["divergence"]
    assert (found["recorded"][0]["skill"], found["replayed"]) == ("bog:spit", [])


def test_an_edited_cost_is_traced_to_its_skill(duel, edited):
    mod = edited(("mana = 0", "mana = 1"))
    found = shardfall("replay", "verify", duel, "--mod", mod, "--json", status=1).json["divergence"]
    assert (found["entry"], found["defined_at"]) == (0, [place('skill "spit"')])


@pytest.mark.parametrize("after", [-2, 99])
def test_an_error_that_belongs_to_no_command_cannot_be_shrunk(broken, after):
    def move(records):
        next(fields for kind, fields in records if kind == b"F")["after"] = after

    assert "out of place" in shardfall("replay", "shrink", rewrite(broken, move), status=2).err


def test_import_names_a_file_that_is_not_text():
    Path("a.jsonl").write_bytes(b"\x89\xff\x00")
    assert "a.jsonl" in shardfall("replay", "import", "a.jsonl", status=2).err
