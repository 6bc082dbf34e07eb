"""What differs between Windows and the other systems, in signals, pipes, links and shells."""

import errno
import os
import shlex
import signal
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType


def quit_signals() -> list[signal.Signals]:
    """Those that mean "keep what there is, and quit". Under `nohup`, a hang-up means nothing."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        signals.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    return signals


@contextmanager
def on_quit_signals(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in quit_signals()}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def is_closed_pipe(error: BaseException) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def mute(descriptor: int) -> None:
    """All that is written there from now on goes nowhere."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, descriptor)
    os.close(nowhere)


def is_link(path: Path) -> bool:
    """A junction is one too, though `is_symlink` denies it."""
    if sys.platform == "win32" and os.path.lexists(path):
        return path.is_symlink() or path.lstat().st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return path.is_symlink()


def quoted(word: str | Path) -> str:
    """For a command that the user is told to type."""
    if sys.platform == "win32":
        return f'"{word}"' if set(str(word)) & set(" &()[]{}^=;!'+,`~@#$") else str(word)
    return shlex.quote(str(word))
