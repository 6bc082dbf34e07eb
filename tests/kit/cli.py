"""The command line, in this process or in another."""

import json
import subprocess
import sys
from dataclasses import dataclass

from click.testing import CliRunner

from kit.files import ROOT
from shardfall.commands import main

CLI = [sys.executable, str(ROOT / "cli.py")]


@dataclass
class Said:
    status: int
    out: str
    err: str
    both: str  # as a terminal would show them

    @property
    def json(self):
        """Fails unless stdout is one JSON document and nothing else."""
        return json.loads(self.out)


def shardfall(*words, stdin="", status=0):
    """Runs a command. `status=None` takes any, but never an internal error."""
    words = list(map(str, words))
    result = CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)
    said = Said(result.exit_code, result.stdout, result.stderr, result.output)
    assert "internal error" not in said.both, (words, said.both)
    assert "--debug" in words or "Traceback" not in said.err, (words, said.err)
    assert status in (None, said.status), (words, said.status, said.both)
    return said


def spawn(*words, **options):
    """Starts a command as a process. Its streams are pipes of text."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*CLI, *map(str, words)], text=True, **pipes, **options)


def with_mods(paths):
    """The options that load these mods."""
    return [word for path in paths for word in ("--mod", path)]
