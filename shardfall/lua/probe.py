"""What a tool puts between the game and a runtime of its own. Play has none, and pays nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from shardfall.lua.limits import STEPS_FOR_A_PROBE
from shardfall.lua.sandbox import Sandbox, Server


class Probe:
    modules: tuple[str, ...] = ()  # files of trusted/ that must be there before the mods' own

    def attach(self, sandbox: Sandbox) -> None:
        """Hears of each new runtime, once its mods have loaded."""
        vars(sandbox)["drive"] = partial(self._drive, sandbox.drive)

    def run(self, session: Any, task: str, script: Callable[[Server], Any]) -> Any:
        """Runs a script, with something that answers its requests. `session` is a `Session`."""
        return script(session.serve)

    def _drive(self, drive: Callable[..., Any], label: Any, server: Any, *start: Any) -> Any:
        return self.run(server.__self__, start[0], lambda serve: drive(label, serve, *start))


class WriteProbe(Probe):
    """Hears of the writes that stay in Lua: see trusted/tracing.lua. So that they have their lines,
    an error about one has its line too."""

    modules: tuple[str, ...] = ("tracing",)

    def __init__(self) -> None:
        self.sandboxes: list[Sandbox] = []
        self._limit: str | None = None

    def attach(self, sandbox: Sandbox) -> None:
        super().attach(sandbox)
        self.sandboxes = [*(each for each in self.sandboxes if not each.broken), sandbox]
        sandbox.direct("tracing", "start")
        self._set_limits(sandbox)
        for service in (self.wrote, self.answered, self.did):
            sandbox.offer(service.__name__, service)

    def prepare(self, limit: str | None = None) -> None:
        """Call before each game, with the `limit` that it is to meet. The last one may have been
        cut short anywhere."""
        self._limit = limit
        for sandbox in self.sandboxes:
            sandbox.abandon_all()
            sandbox.direct("tracing", "recover")
            self._set_limits(sandbox)
            sandbox.broken = False

    def _set_limits(self, sandbox: Sandbox) -> None:
        sandbox.allow(STEPS_FOR_A_PROBE if self._limit in (None, "calls") else 1)
        sandbox.direct("tracing", "watch_depth", self._limit == "calls")

    def wrote(self, root: str, keys: Any, value: Any) -> None:
        """`root` has an entity, a component and perhaps further keys, joined by tabs."""

    def answered(self, field: str, _: None, value: Any) -> None:
        """A script has set a field of the event of a mod's hook."""

    def did(self, verb: str, arguments: Any, result: Any) -> None:
        """A verb that Lua answers by itself has been used."""
