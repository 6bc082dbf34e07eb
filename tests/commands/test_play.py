"""`shardfall play`, through stdin and with bots."""

import signal
import sys
import time

import pytest
from kit.cli import shardfall, spawn
from kit.runfiles import commands, record, state, verified

CREATION = "1\n" * 7


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.shard"


def bot(*options, name="random"):
    return shardfall("play", "--bot", name, "--json", *options).json


def test_the_end_of_input_saves(path):
    said = shardfall("play", "--plain", "--seed", 1, "--record", path, stdin=CREATION)
    assert "Choose your way" in said.out and f"Saved in {path}" in said.out
    assert verified(path)["commands"] == 7


def test_a_wrong_entry_asks_again_and_changes_nothing(path, tmp_path, monkeypatch):
    wrong = ["0", "99", "-1", "1.5", "zzz", "\u0663", "9" * 5000, "grant gold 5", "abandon"]
    typed = "\n".join([*wrong, "?", "i", "x", "b", CREATION])
    said = shardfall("play", "--seed", 1, "--record", path, stdin=typed)
    assert said.out.count("Type a number from 1 to 7") == len(wrong)
    monkeypatch.setenv("SHARDFALL_HOME", str(tmp_path / "another player"))
    shardfall("play", "--seed", 1, "--record", tmp_path / "right.shard", stdin=CREATION)
    assert path.read_bytes() == (tmp_path / "right.shard").read_bytes()


def test_quit_saves_and_reads_no_further(path):
    shardfall("play", "--record", path, stdin="1\r\nq\r\n1\r\n")
    assert verified(path)["commands"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")
@pytest.mark.parametrize("options", [[], ["--bot", "random"]], ids=["player", "bot"])
def test_ctrl_c_saves(path, options, home):
    with spawn("play", "--seed", 1, "--record", path, *options) as child:
        while not (home / "last-run.txt").exists():
            assert child.poll() is None
            time.sleep(0.02)
        child.send_signal(signal.SIGINT)
        assert child.wait() == 0 and child.stderr.read() == ""
    assert verified(path)["ok"]


def test_options_answer_their_steps_of_creation(path):
    shardfall("play", "--hero", "ROGUE", "--job", "White Mage", "--record", path)
    assert commands(path) == [("hero", "rogue"), ("job", "white_mage")]
    assert "did you mean 'rogue'" in shardfall("play", "--hero", "rouge", status=2).err


@pytest.mark.parametrize("name", ["random", "smart"])
def test_a_bot_reports_as_json_and_its_run_verifies(name):
    result = bot("--seed", 5, "--max-events", 3, name=name)
    assert result.items() >= {"outcome": "stopped", "events": 3, "quest_complete": False}.items()
    assert result["level"] >= 1 and result["defeats"] >= 0
    check = verified(result["file"])
    assert (check["commands"], check["hash"]) == (result["commands"], result["hash"])
    assert bot("--seed", 5, "--max-events", 3, name=name)["hash"] == result["hash"]


def test_json_is_all_that_a_players_run_prints_to_stdout():
    said = shardfall("play", "--json", stdin=CREATION)
    assert said.json["commands"] == 7 and "Choose your way" in said.err


def test_max_events_counts_the_whole_run(path):
    assert bot("--seed", 2, "--record", path, "--max-events", 2)["events"] == 2
    longer = bot("--continue", path, "--max-events", 5)
    assert longer["events"] == 5
    assert bot("--continue", path, "--max-events", 4) == longer
    assert verified(path)["hash"] == longer["hash"]


def test_a_lost_run_is_done_and_cannot_be_continued(path):
    result = bot("--seed", 1, "--permadeath", "--record", path)
    assert (result["outcome"], result["defeats"]) == ("defeat", 1)
    assert bot("--continue", path) == result
    assert "no unfinished run" in shardfall("play", "--continue", status=2).err


def test_continue_finds_the_latest_unfinished_run(path):
    bot("--seed", "first", "--max-events", 0)
    bot("--seed", "second", "--max-events", 0, "--record", path)
    assert bot("--continue", "--max-events", 0)["seed"] == "second"
    path.unlink()
    assert bot("--continue", "--max-events", 0)["seed"] == "first"


def test_continuing_into_another_file_leaves_the_first(path, tmp_path):
    before = record(path).read_bytes()
    result = bot("--continue", path, "--record", tmp_path / "b.shard", "--max-events", 1)
    assert verified(result["file"])["hash"] == result["hash"] and path.read_bytes() == before


def test_a_file_is_not_overwritten_unasked(path):
    before = record(path).read_bytes()
    assert "--force" in shardfall("play", "--record", path, status=2).err
    assert path.read_bytes() == before
    shardfall("play", "--record", path, "--force")
    assert verified(path)["commands"] == 0


def test_seeds_of_any_text_or_size():
    seeds = [
        "",
        "0",
        "-1",
        str(2**64),
        "9" * 5000,
        "two words",
        "\u6c34\u6676 \U0001f48e",
        "x" * 99999,
    ]
    results = [bot(f"--seed={seed}", "--max-events", 1) for seed in seeds]
    assert [state(r["file"])["@dice"]["Dice"]["seed"] for r in results] == seeds
    assert verified(*(result["file"] for result in results))["ok"]


def test_a_seed_that_is_not_text_is_refused(path):
    assert "seed" in shardfall("play", "--seed", "\udcff", "--record", path, status=2).err
    assert not path.exists()


@pytest.mark.parametrize(
    "options", ["--adopt", "--continue --seed 1", "--max-events -1", "--bot clever"]
)
def test_wrong_usage(options):
    assert shardfall("play", *options.split(), status=2).err


def test_a_quick_start_makes_the_choices_that_are_left(path):
    said = shardfall("play", "--plain", "--quick", "--hero", "cleric", "--record", path, stdin="")
    picks = state(path)["@run"]["Run"]["picks"]
    assert "Choose your way" in said.out
    assert [picks[step] for step in ("hero", "job", "weapon", "talent", "trait")] == [
        *("cleric", "dark_mage", "mace", "alchemy", "rogue")
    ]


def test_the_daily_seed_is_the_date_in_utc():
    days = [time.strftime("daily-%Y-%m-%d", time.gmtime())]
    seed = bot("--daily", "--max-events", 0)["seed"]
    assert seed in [*days, time.strftime("daily-%Y-%m-%d", time.gmtime())]
    assert "either --seed or --daily" in shardfall("play", "--daily", "--seed", 1, status=2).err
