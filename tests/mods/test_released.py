"""Each release's example mods, as it packed them. If one fails, mend the code, never the zip."""

from collections import Counter
from pathlib import Path

import pytest
from kit.cli import shardfall, with_mods
from kit.files import EXAMPLE_GAMES, EXAMPLE_MODS, EXAMPLE_RULES

from shardfall.mods.files import read_mod

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
ZIPS = [path for release in RELEASES for path in sorted(release.glob("*.zip"))]
TODAYS = [read_mod(folder).files for folder in (*EXAMPLE_MODS, *EXAMPLE_RULES, *EXAMPLE_GAMES)]


def test_none_is_missing():
    assert Counter(path.parent.name for path in ZIPS) == {"0.1.0": 8, "0.2.0": 19}


@pytest.mark.parametrize("path", ZIPS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_its_tests_pass_and_it_checks_clean(path):
    mod = read_mod(path)
    depends = mod.manifest.depends
    needed = with_mods(other for key in depends for other in path.parent.glob(f"{key}-*.zip"))
    assert shardfall("mod", "test", path, *needed, "--json").json["passed"] > 0
    if mod.files not in TODAYS:  # each of those is checked as an example
        assert shardfall("mod", "check", path, "--tries", 1, *needed, "--json").json["errors"] == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_they_play_together_on_todays_base_game(release, tmp_path):
    record = tmp_path / "run.shard"
    options = ["--bot", "smart", "--job", "monk", "--seed", 2, "--max-events", 12]
    mods = [path for path in sorted(release.glob("*.zip")) if not read_mod(path).manifest.game]
    run = shardfall("play", *options, "--record", record, *with_mods(mods), "--json").json
    assert run["events"] == 12
    assert shardfall("replay", "verify", record, "--json").json["hash"] == run["hash"]
