"""Holding off Python's cycle collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """For work that makes many containers and next to no cycles: importing, loading, simulating."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


_started: set[str] = set()


@contextmanager
def starting(stage: str) -> Iterator[None]:
    """The same for a stage of a process's start. What that makes is there to stay, and searching it
    would take a tenth of a short command. A process that runs many commands does this once."""
    with paused():
        yield
        if stage not in _started:
            _started.add(stage)
            gc.freeze()
