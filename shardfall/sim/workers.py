"""Spreading a batch's parts over this machine's cores, or over a Dask cluster."""

import os
import signal
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from itertools import islice

from shardfall.errors import InputError, ShardfallError
from shardfall.sim.batch import Batch, Part, play_part
from shardfall.sim.tally import Result

MAX_JOBS = 60  # Windows can wait on no more
_GAMES_IN_A_PART = 200
_IN_FLIGHT = 3  # parts for each worker: enough to keep it busy, and memory flat


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def parts_of(batch: Batch) -> Iterator[Part]:
    """Cell by cell in turn, so that an interrupted sweep has something of each."""
    size = 1 if batch.long_games else max(1, min(_GAMES_IN_A_PART, batch.games // 8))
    for first in range(1, batch.games + 1, size):
        for cell in range(len(batch.cells)):
            yield Part(cell, first, min(size, batch.games + 1 - first))


def results(batch: Batch, jobs: int, scheduler: str | None) -> Generator[tuple[Part, Result]]:
    """In any order. Closing the iterator stops the work."""
    work, parts = partial(play_part, batch.pack()), parts_of(batch)
    if jobs == 1 and not scheduler:
        yield from map(work, parts)
        return
    with _cluster(scheduler) if scheduler else _pool(jobs) as (executor, workers):
        pending: set[Future[tuple[Part, Result]]] = set()
        try:
            while True:
                more = islice(parts, _IN_FLIGHT * workers - len(pending))
                pending |= {executor.submit(work, part) for part in more}
                if not pending:
                    return
                done, pending = wait(pending, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        finally:
            for future in pending:
                future.cancel()


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _pool(jobs: int) -> Iterator[tuple[Executor, int]]:
    with ProcessPoolExecutor(jobs, initializer=_leave_ctrl_c_to_the_parent) as pool:
        yield pool, jobs


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Each task carries the content, so Dask can give a dead worker's tasks to any other."""
    try:
        from distributed import Client
    except ImportError:
        raise ShardfallError(
            "--scheduler needs Dask: install it with the extra, as in pip install '.[cluster]'"
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler: no Dask scheduler answers at {address} ({error})") from None
    with client:
        yield client.get_executor(pure=False), max(4, sum(client.nthreads().values()))
