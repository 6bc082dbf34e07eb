"""The examples that are games of their own."""

import pytest
from kit.cli import shardfall
from kit.files import EXAMPLE_GAMES, EXAMPLES

ASCENT, MEADOW = EXAMPLES / "games/ascent", EXAMPLES / "games/meadow"


@pytest.mark.parametrize("folder", EXAMPLE_GAMES, ids=lambda folder: folder.name)
def test_lua_tests_pass_and_mod_check_finds_nothing(folder):
    assert shardfall("mod", "test", folder).both.startswith("ok ")
    report = shardfall("mod", "check", folder, "--tries", 1, "--json").json
    assert (report["errors"], report["warnings"]) == ([], [])


@pytest.mark.parametrize(("folder", "bot"), [(ASCENT, "steady"), (MEADOW, "warden")])
def test_a_bots_game_ends_and_verifies(folder, bot, tmp_path):
    record = tmp_path / "run.shard"
    words = ["--mod", folder, "--bot", bot, "--seed", 1, "--record", record, "--json"]
    run = shardfall("play", *words).json
    assert run["outcome"] != "stopped"
    assert shardfall("replay", "verify", record, "--json").json["hash"] == run["hash"]


def test_the_deckbuilders_bot_gets_further_than_chance():
    def fights(bot):
        words = ["--runs", "--mod", ASCENT, "--bot", bot, "-n", 8, "--jobs", 1, "--json"]
        return shardfall("sim", *words).json["numbers"]["fight"]["mean"]

    assert fights("steady") > fights("random") + 1


def test_sim_reports_the_meadows_populations():
    words = ["--runs", "--mod", MEADOW, "--bot", "random", "-n", 2, "--jobs", 1, "--json"]
    numbers = shardfall("sim", *words).json["numbers"]
    assert {name: figure["runs"] for name, figure in numbers.items()} == dict.fromkeys(
        ["foxes", "rabbits", "weeks"], 2
    )
