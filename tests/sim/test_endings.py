"""A batch that is ended from outside keeps its results, and leaves no process behind."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest
from kit.cli import CLI
from kit.files import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
MANY = 10_000_000
HAS_MOVED = rb" [1-9]\d*/%d" % MANY  # the progress bar


@contextmanager
def under_way(jobs, until=HAS_MOVED, cli=CLI):
    """The process, and a function for its summary and for what it has written to stderr."""
    terminal, stderr = os.openpty()
    words = ["sim", ROOT / "examples/scenarios/duel.toml", "-n", MANY, "--jobs", jobs, "--json"]
    process = subprocess.Popen(
        [*cli, *map(str, words)], stdout=subprocess.PIPE, stderr=stderr, start_new_session=True
    )
    os.close(stderr)
    shown = b""

    def ending():
        out, said = process.communicate(timeout=120)[0], shown
        with suppress(OSError):  # as a terminal ends on Linux
            while more := os.read(terminal, 1000):
                said += more
        assert b"Traceback" not in said and b"internal error" not in said
        return json.loads(out), said.decode()

    try:
        while not re.search(until, shown):
            shown += os.read(terminal, 1000)
        yield process, ending
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.stdout.close()
        process.wait()
        os.close(terminal)


@pytest.mark.parametrize(
    ("jobs", "name", "to_all"),
    [(1, "SIGINT", True), (2, "SIGINT", True), (2, "SIGTERM", False), (2, "SIGTERM", True)],
)
def test_a_signal_gives_the_results_so_far(jobs, name, to_all):
    with under_way(jobs) as (process, ending):
        crew = psutil.Process(process.pid).children()
        (os.killpg if to_all else os.kill)(process.pid, getattr(signal, name))
        summary, _ = ending()
        assert not psutil.wait_procs(crew, timeout=60)[1]
    assert process.returncode == 0
    assert summary["interrupted"] and 0 < summary["battles"] < MANY


def test_ctrl_c_while_the_workers_start():
    as_on_macos = "import multiprocessing as m; m.set_start_method('spawn')"
    cli = [sys.executable, "-c", f"{as_on_macos}; from shardfall.commands import main; main()"]
    with under_way(2, b" 0/", cli) as (process, ending):
        while len(psutil.Process(process.pid).children()) < 3:  # with Python's resource tracker
            assert process.poll() is None
        os.killpg(process.pid, signal.SIGINT)
        summary, _ = ending()
    assert process.returncode == 0 and summary["interrupted"]


def test_a_killed_worker_is_named_as_the_cause():
    with under_way(2) as (process, ending):
        psutil.Process(process.pid).children(recursive=True)[-1].kill()
        summary, said = ending()
    assert process.returncode == 1 and "error: a worker process was killed" in said
    assert summary["interrupted"] and 0 < summary["battles"] < MANY


def test_workers_do_not_outlive_a_killed_parent():
    with under_way(2) as (process, _):
        process.kill()
        assert process.communicate(timeout=60)[0] == b""  # they hold its pipe while they live
