"""The game as a user installs it: from a wheel, and away from the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import zipfile

from kit.cli import CLI
from kit.files import ROOT

from shardfall import __version__


def test_the_wheel_plays_verifies_and_makes_a_mod(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        points = next(name for name in archive.namelist() if name.endswith("entry_points.txt"))
        assert "shardfall = shardfall.commands:main" in archive.read(points).decode()
        assert {f"{top}/py.typed" for top in ("ecs", "systems", "shardfall")} < {
            *archive.namelist()
        }
        about = archive.read(points.replace("entry_points.txt", "METADATA")).decode()
        assert f"Version: {__version__}\n" in about and "Classifier: Typing :: Typed" in about

    # -S leaves out the editable install, so only the wheel and the dependencies can be found.
    libraries = [
        str(tmp_path / "site"),
        sysconfig.get_path("purelib"),
        sysconfig.get_path("platlib"),
    ]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(libraries)}

    def shardfall(*arguments):
        start = [sys.executable, "-S", "-c", "from shardfall.commands import main; main()"]
        done = subprocess.run(
            [*start, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    options = ["--bot", "smart", "--seed", "1", "--max-events", "6", "--record", "run.shard"]
    played = json.loads(shardfall("play", *options, "--json"))
    verified = json.loads(shardfall("replay", "verify", "run.shard", "--installed", "--json"))
    assert played["events"] == 6
    assert verified["ok"] and verified["hash"] == played["hash"]

    # The checkout's base game is the wheel's, file for file.
    here = [*CLI, "replay", "verify", "run.shard", "--installed", "--json"]
    checked = json.loads(subprocess.run(here, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert checked["content_hash"] == verified["content_hash"]

    shardfall("mod", "new", "frost")
    assert "2 passed" in shardfall("mod", "test", "frost")
    shardfall("mod", "new", "four", "--game")
    assert "0 failed" in shardfall("mod", "test", "four")
    released = ROOT / "tests/replay/recordings/format1-battle.shard"
    assert json.loads(shardfall("replay", "verify", released, "--json"))["ok"]
