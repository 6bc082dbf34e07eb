"""The example mods that change the rules."""

import pytest
from kit.cli import shardfall, with_mods
from kit.files import EXAMPLE_RULES

from shardfall.tools import exercise
from shardfall.tools.exercise import subjects_of


def own_subjects(content, mod):
    return [each for each in subjects_of(content, mod) if each.id.startswith(f"{mod}:")]


@pytest.fixture(params=EXAMPLE_RULES, ids=lambda path: path.name)
def example(request):
    return request.param


def test_its_lua_tests_pass(example):
    assert shardfall("mod", "test", example).both.startswith("ok ")


def test_mod_check_finds_nothing_and_runs_every_line(example):
    with pytest.MonkeyPatch.context() as patch:
        if example.name == "deck":  # it changes every class skill in the same way
            patch.setattr(exercise, "subjects_of", own_subjects)
        report = shardfall("mod", "check", example, "--json").json
    assert (report["errors"], report["warnings"], report["never_ran"]) == ([], [], [])


def test_it_is_short(example):
    assert (
        sum(len(f.read_text("utf-8").splitlines()) for f in example.glob("scripts/**/*.lua")) <= 100
    )


@pytest.mark.parametrize("bot", ["smart", "random"])
def test_a_run_with_all_of_them_plays_and_replays(bot, tmp_path):
    record = tmp_path / "run.shard"
    options = ["--bot", bot, "--seed", 1, "--max-events", 12, "--record", record, "--json"]
    said = shardfall("play", *options, *with_mods(EXAMPLE_RULES))
    assert (said.json["events"], said.err) == (12, "")
    assert shardfall("replay", "verify", record, "--json").json["hash"] == said.json["hash"]
