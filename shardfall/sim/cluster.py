"""A Dask cluster as a batch's crew."""

import logging
import pickle
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from shardfall.errors import InputError, ShardfallError
from shardfall.sim.batch import Part
from shardfall.sim.workers import CutShort, Played

MOST_SECONDS_WITHOUT_WORKERS = 120  # an adaptive cluster starts them only when there is work
_SECONDS_TO_ANSWER = 10
_SECONDS_BETWEEN_CHECKS = 1


@dataclass
class _Task:
    """To unpickle it is to do it. So a worker without Shardfall fails the task and says why, where
    it would die of a message that it cannot read. And the scheduler needs no Shardfall."""

    work: Callable[[Part], Played]
    part: Part

    def __reduce__(self) -> tuple[Callable[[Part], Played], tuple[Part]]:
        return self.work, (self.part,)


class Cluster:
    """Each task carries the content, so Dask can give a dead worker's tasks to any other."""

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise ShardfallError(
                "--scheduler needs Dask: install it with the extra, as in pip install '.[cluster]'"
            ) from None
        logging.disable(logging.ERROR)  # Dask logs a traceback for what `explain` puts in a line
        try:
            self._client = Client(address, timeout=_SECONDS_TO_ANSWER, set_as_default=False)
        except (OSError, ValueError) as error:
            message = f"--scheduler: no Dask scheduler answers at {address} ({error})"
            raise InputError(message) from None
        self._address, self._tell = address, tell
        self._executor = self._client.get_executor(pure=False)
        self._checked_at = -float(_SECONDS_BETWEEN_CHECKS)
        self._empty_since: float | None = None
        self.size = 4

    def submit(self, work: Callable[[Part], Played], part: Part) -> Future[Played]:
        future: Future[Played] = self._executor.submit(
            pickle.loads, pickle.dumps(_Task(work, part))
        )
        return future

    def check(self) -> None:
        if (now := time.monotonic()) < self._checked_at + _SECONDS_BETWEEN_CHECKS:
            return
        self._checked_at, threads = now, self._threads()
        if threads is None:
            raise self._lost()
        self.size = max(self.size, threads)
        if threads:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = now
            wait = f"waiting up to {MOST_SECONDS_WITHOUT_WORKERS} s for one"
            self._tell(f"the scheduler at {self._address} has no workers; {wait}")
        elif now > self._empty_since + MOST_SECONDS_WITHOUT_WORKERS:
            raise CutShort(f"no worker has joined the scheduler at {self._address}")

    def explain(self, error: BaseException) -> BaseException:
        if isinstance(error, ShardfallError):
            return CutShort(str(error))
        if self._threads() is None:
            return self._lost()
        cause = f"{type(error).__name__}: {error}".strip().split("\n")[0]
        return CutShort(
            f"the cluster could not play a part ({cause}); "
            "is the same Shardfall installed for every worker?"
        )

    def close(self) -> None:
        self._client.close()

    def _threads(self) -> int | None:
        """Of all workers. None if the scheduler does not answer."""
        client = self._client
        if client.status != "running":
            return None
        try:
            counts = client.sync(client.scheduler.ncores, callback_timeout=_SECONDS_TO_ANSWER)
        except (OSError, AttributeError):  # its `scheduler` is None from the moment that it is lost
            return None
        return sum(counts.values())

    def _lost(self) -> CutShort:
        return CutShort(f"the scheduler at {self._address} has stopped answering")
