"""Finding the line of a bad write that was noticed only when its script had ended."""

from collections.abc import Callable
from contextlib import closing, suppress

from ecs.commands import Refused
from ecs.snapshot import Snapshot
from shardfall.errors import ScriptError
from shardfall.lua.limits import REPLAY_SLACK
from shardfall.lua.probe import WriteProbe
from shardfall.lua.sandbox import Sandbox
from shardfall.mods.content import Content, load_probed
from shardfall.playing.live import Live
from shardfall.playing.start import Start

# Does again what has failed. The second argument gives the stand-in for any other content.
Redo = Callable[[Live, Callable[[Content], Content]], object]

_KEPT = 3


class _Pinner(WriteProbe):
    """It keeps its runtimes, since a shrink meets the same error again and again."""

    def __init__(self) -> None:
        super().__init__()
        self._loaded: dict[str, Content] = {}

    def attach(self, sandbox: Sandbox) -> None:
        super().attach(sandbox)
        sandbox.direct("tracing", "watch_variables")

    def start(self) -> None:
        if len(self._loaded) > _KEPT:
            self._loaded, self.sandboxes = {}, []
        self.prepare()

    def stand_in(self, content: Content) -> Content:
        if content.hash not in self._loaded:
            self._loaded[content.hash] = load_probed(content.mods, self)
        return self._loaded[content.hash]


_pinner = _Pinner()


def pin(
    error: BaseException,
    content: Content,
    earlier: Content | None,
    origin: Callable[[], Start | Snapshot],
    redo: Redo | None = None,
) -> None:
    """Gives such an error that line, by doing the same from `origin` with all writes watched."""
    if not isinstance(error, ScriptError) or error.code != "write":
        return
    _pinner.start()
    stand_in = _pinner.stand_in
    try:
        live = Live(stand_in(content), earlier and stand_in(earlier), origin(), False, REPLAY_SLACK)
        with closing(live), suppress(Refused):
            if redo:
                redo(live, stand_in)
    except ScriptError as again:
        if again.code == "write":
            error.noticed_at, error.at, error.message = error.at, again.at, again.message
