"""Where a user stands in a timeline, and what each of an editor's buttons makes of that."""

from collections.abc import Callable

from shardfall.replay.dap.timeline import Ends, Place, Timeline, anywhere
from shardfall.replay.dap.variables import Stop


class Walk:
    """Each move ends at a `stop`, and returns why; or None if it has run off the file's end. Then
    the last stop stays, so that a move back can still start from it."""

    def __init__(self, timeline: Timeline, stops_at_end: bool, tell: Callable[[str], None]) -> None:
        self._timeline, self._stops_at_end, self._tell = timeline, stops_at_end, tell
        self.stop = Stop(timeline, Place(0))
        self._trail: list[Place] = []  # where the steps that have led here began

    def start(self, place: Place, stop_at_once: bool) -> str | None:
        self._trail.clear()
        if found := self._timeline.forward(place, anywhere if stop_at_once else None):
            return self._arrive(found, "entry" if stop_at_once else "")
        return self._end(stop_at_once or self._stops_at_end)

    def onward(self) -> str | None:
        return self._forward(None)

    def over(self) -> str | None:
        depth = self.stop.place.depth
        return self._forward(lambda place: place.depth <= depth)

    def into(self) -> str | None:
        return self._forward(anywhere)

    def out(self) -> str | None:
        here = self.stop.place
        return self._forward(lambda at: at.depth < here.depth or at.outermost != here.outermost)

    def back(self) -> str | None:
        """Takes back the last step. Without one, it goes a statement back, over calls."""
        if self._trail:
            return self._arrive(self._trail.pop(), "step")
        depth = max(self.stop.place.depth, 1)
        return self._backward(lambda place: place.depth <= depth)

    def reverse(self) -> str | None:
        self._trail.clear()
        return self._backward(None)

    def _forward(self, ends: Ends | None) -> str | None:
        here = self.stop.place
        found = self._timeline.forward(here, ends)
        self._trail = [*self._trail, here] if ends and found else []
        return self._arrive(found) if found else self._end(bool(ends) or self._stops_at_end)

    def _backward(self, ends: Ends | None) -> str | None:
        if found := self._timeline.backward(self.stop.place, ends):
            return self._arrive(found)
        self._tell("This is the first statement of the run file.")
        return self.start(Place(0), stop_at_once=True)

    def _end(self, stays: bool) -> str | None:
        self._tell("The run file ends here.")
        end = Place(len(self._timeline.attempts))
        last = self._timeline.backward(end, anywhere) if stays else None
        return self._arrive(last) if last else None

    def _arrive(self, place: Place, reason: str = "") -> str:
        self.stop = Stop(self._timeline, place)
        return "exception" if place.error else reason or place.reason
