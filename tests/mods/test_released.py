"""Each release's example mods, as it packed them. If one fails, mend the code, never the zip."""

from pathlib import Path

import pytest
from kit.cli import shardfall, with_mods

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
ZIPS = [path for release in RELEASES for path in sorted(release.glob("*.zip"))]


def test_the_first_release_had_eight():
    assert sum(path.parent.name == "0.1.0" for path in ZIPS) == 8


@pytest.mark.parametrize("path", ZIPS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_its_tests_pass_and_it_checks_clean(path):
    needed = with_mods(path.parent.glob("sonic-*.zip") if "belfry" in path.name else ())
    assert shardfall("mod", "test", path, *needed, "--json").json["passed"] > 0
    assert shardfall("mod", "check", path, "--tries", 1, *needed, "--json").json["errors"] == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_they_play_together_on_todays_base_game(release, tmp_path):
    record = tmp_path / "run.shard"
    options = ["--bot", "smart", "--job", "monk", "--seed", 2, "--max-events", 12]
    run = shardfall(
        "play", *options, "--record", record, *with_mods(release.glob("*.zip")), "--json"
    ).json
    assert run["events"] == 12
    assert shardfall("replay", "verify", record, "--json").json["hash"] == run["hash"]
