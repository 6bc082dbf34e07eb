"""The commands as processes, with and without a terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest
from kit.cli import CLI
from kit.files import ROOT

from shardfall.replay import saves
from shardfall.replay.reader import read_run
from shardfall.support.platforms import quit_signals

SCENARIO = '[[heroes]]\nclass = "warrior"\n[[monsters]]\nmonster = "slime"\n'
needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def test_commands_that_need_no_screen_do_not_import_textual(tmp_path):
    (tmp_path / "fight.toml").write_text(SCENARIO)
    for words in ("battle fight.toml --record a.shard", "replay verify a.shard", "--help"):
        command = [sys.executable, "-X", "importtime", ROOT / "cli.py", *words.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        assert "click" in done.stderr
        assert "textual" not in done.stderr


class Window:
    def __init__(self, *words, size=(24, 80)):
        import termios

        self.near, self.far = os.openpty()
        termios.tcsetwinsize(self.far, size)
        self.modes = lambda: termios.tcgetattr(self.far)
        self.modes_before = self.modes()
        # Readline exports the size of pytest's own terminal.
        env = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*CLI, *words], stdin=self.far, stdout=self.far, stderr=self.far, env=env
        )

    def wait_for(self, text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.near], [], [], 60)[0], seen
            seen += os.read(self.near, 1 << 16)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        for end in filter(None, (self.near, self.far)):
            os.close(end)


@needs_pty
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "ctrl-c"])
def test_every_way_out_keeps_the_run_and_restores_the_terminal(ending):
    with Window("play", "--seed", "1", "--hero", "rogue") as window:
        window.wait_for("Rogue")
        if ending == "ctrl-c":
            os.write(window.near, b"\x03")
        else:
            window.process.send_signal(getattr(signal, ending))
        window.wait_for("\x1b[?1049l")
        assert window.process.wait(60) == 0
        assert window.modes() == window.modes_before
    run = read_run(saves.latest_unfinished())
    assert run.sealed
    assert run.step(run.commands).command == ("hero", "rogue")


@needs_pty
def test_a_byte_that_is_not_utf_8_is_a_key_like_any_other():
    with Window("play") as window:
        window.wait_for("New run")
        os.write(window.near, b"\xe911")
        window.wait_for("A new hero")


@needs_pty
def test_no_key_plays_behind_the_call_to_enlarge_the_window():
    with Window("play", "--seed", "1", size=(10, 50)) as window:
        window.wait_for("Enlarge the window")
        os.write(window.near, b"111q")
        window.wait_for("\x1b[?1049l")
        assert window.process.wait(60) == 0
    assert read_run(saves.latest_unfinished()).commands == 0


@needs_pty
def test_closing_the_window_seals_a_run_begun_at_the_title():
    with Window("play") as window:
        window.wait_for("New run")
        os.write(window.near, b"11")
        window.wait_for("A new hero")
        os.close(window.near)
        window.near = None
        window.process.send_signal(signal.SIGHUP)
        window.process.wait(60)
    assert read_run(saves.latest_unfinished()).sealed


@needs_pty
@pytest.mark.parametrize(("options", "sign"), [((), "\x1b[?1049h"), (("--plain",), "Enemies:")])
def test_a_battle_by_hand_takes_the_full_screen_unless_it_is_plain(tmp_path, options, sign):
    (tmp_path / "fight.toml").write_text(SCENARIO)
    with Window("battle", str(tmp_path / "fight.toml"), "--play", *options) as window:
        window.wait_for(sign)
        assert window.process.poll() is None


@needs_pty
@pytest.mark.parametrize(
    ("option", "sign", "gone"),
    [("--plain", "> ", False), ("--plain", "> ", True), ("--ascii", "A new hero", True)],
)
def test_a_hang_up_seals_the_run(option, sign, gone):
    with Window("play", "--seed", "1", option) as window:
        window.wait_for(sign)
        if gone:
            os.close(window.near)
            window.near = None
        window.process.send_signal(signal.SIGHUP)
        assert window.process.wait(60) == 0 or gone
    assert read_run(saves.latest_unfinished()).sealed


@needs_pty
def test_nohup_keeps_its_meaning():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert quit_signals() == [signal.SIGINT, signal.SIGTERM]
    finally:
        signal.signal(signal.SIGHUP, before)
