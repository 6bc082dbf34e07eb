"""Spreading a batch's parts over this machine's cores, or over a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Protocol

from shardfall.errors import ShardfallError
from shardfall.sim.batch import Batch, Part, play_part
from shardfall.sim.tally import Result
from shardfall.support.platforms import quit_signals

MAX_JOBS = 60  # Windows can wait on no more
_GAMES_IN_A_PART = 200
_IN_FLIGHT = 3  # parts for each worker: enough to keep it busy, and memory flat
_PATIENCE = 0.2  # seconds between two looks at whether to go on waiting

Played = tuple[Part, Result]


class CutShort(ShardfallError):
    """The workers can play no more. What they have played stands."""


class Crew(Protocol):
    size: int

    def submit(self, work: Callable[[Part], Played], part: Part) -> Future[Played]: ...

    def check(self) -> None:
        """Raises CutShort if there is no use in waiting."""

    def explain(self, error: BaseException) -> BaseException:
        """A CutShort, if the workers are to blame."""

    def close(self) -> None:
        """Drops the work in hand."""


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def parts_of(batch: Batch, numbers: range) -> Iterator[Part]:
    """Cell by cell in turn, so that an interrupted sweep has something of each."""
    size = 1 if batch.long_games else max(1, min(_GAMES_IN_A_PART, len(numbers) // 8))
    for first in numbers[::size]:
        for cell in range(len(batch.cells)):
            yield Part(cell, first, min(size, numbers.stop - first))


def results(
    batch: Batch,
    crew: Crew | None,
    rounds: Iterable[range] | None = None,
    is_called_off: Callable[[], object] = lambda: False,
) -> Generator[Played]:
    """In any order within a round of games. It asks for a round once it has given all of the last.
    Without a crew, it plays them itself. Raises CutShort."""
    work = partial(play_part, batch.pack())
    for numbers in [range(1, batch.games + 1)] if rounds is None else rounds:
        parts = parts_of(batch, numbers)
        for played in _farmed_out(crew, work, parts) if crew else map(work, parts):
            if played:
                yield played
            if is_called_off():
                return


def _farmed_out(
    crew: Crew, work: Callable[[Part], Played], parts: Iterator[Part]
) -> Iterator[Played | None]:
    """None stands for a while without news."""
    pending: set[Future[Played]] = set()
    while True:
        try:
            more = islice(parts, _IN_FLIGHT * crew.size - len(pending))
            pending |= {crew.submit(work, part) for part in more}
            if not pending:
                return
            done, pending = wait(pending, _PATIENCE, FIRST_COMPLETED)
            for future in sorted(done, key=_has_failed):
                yield future.result()
        except Exception as error:
            raise crew.explain(error) from error
        yield None
        crew.check()


def _has_failed(future: Future[Played]) -> bool:
    return future.cancelled() or future.exception() is not None


class Pool:
    """Processes on this machine."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._strangers = set(multiprocessing.active_children())
        self._pool = ProcessPoolExecutor(size, initializer=_start_worker)

    def submit(self, work: Callable[[Part], Played], part: Part) -> Future[Played]:
        with _signals_held():  # this is where workers start
            return self._pool.submit(work, part)

    def check(self) -> None:
        pass

    def explain(self, error: BaseException) -> BaseException:
        if isinstance(error, BrokenProcessPool):
            return CutShort("a worker process was killed, perhaps for want of memory")
        return error

    def close(self) -> None:
        for worker in set(multiprocessing.active_children()) - self._strangers:
            worker.kill()
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _signals_held() -> Iterator[None]:
    """A new process inherits this, so none can reach it before it is ready to ignore them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """Ctrl-C is the parent's to answer. However that one ends, its workers go with it."""
    for number in quit_signals():
        signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL)

    def follow_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_the_parent, daemon=True).start()
