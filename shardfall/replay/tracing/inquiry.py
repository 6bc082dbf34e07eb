"""`why` and `trace` on one run file, for whichever tool asks."""

from shardfall.replay.paths import Path
from shardfall.replay.reader import RunFile
from shardfall.replay.tracing.reruns import Reruns, attempt_at
from shardfall.replay.tracing.tracer import Tracer
from shardfall.replay.tracing.tree import Trace, trace
from shardfall.replay.tracing.why import Answer, why


class Inquiry:
    """It loads the file's mods at the first question, and keeps them. Both raise InputError."""

    def __init__(self, run: RunFile) -> None:
        self._reruns = Reruns(run, Tracer())

    def why(self, path: str, last: int) -> Answer:
        try:
            return why(self._reruns, Path(path), last)
        finally:
            self._reruns.close()

    def trace(self, at: int | None, failed: bool = False, everything: bool = False) -> Trace:
        try:
            return trace(self._reruns, attempt_at(self._reruns.run, at, failed), everything)
        finally:
            self._reruns.close()
