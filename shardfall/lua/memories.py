"""Scripts' saved tables between their text, on components, and their working copies in Lua.

Writing a big table's text at each change would be slow, so a copy is committed only when somebody
needs the text: when a command ends, before a trial, and between an event and the hooks that it sets
off. trusted/saved.lua is the other half.
"""

from collections.abc import Callable
from typing import Any

from ecs.behaviour import Call
from ecs.components import Remembering
from ecs.engine import Engine
from shardfall.errors import ScriptError
from shardfall.lua import saved
from shardfall.lua.limits import MAX_ALL_STATE, MAX_STATE
from shardfall.lua.sandbox import Sandbox

_COPIES_KEPT = 64
LARGE = 4096  # characters; only a text this long is held against the limit on them all


def holder_of(call: Call, owner: str) -> Remembering | None:
    """The component that has the table of an entity, or of "" for `ctx.state`."""
    engine: Engine = call.engine
    if not owner:
        return engine.shared
    for kind in engine.world.catalogue.handled:
        if holder := engine.world.all(kind).get(owner):
            return holder
    return call.entity if call.entity and call.entity.id == owner else None


def lack_of_room(engine: Engine, wanted: int) -> str | None:
    """The complaint, if the game cannot save this many more characters for scripts."""
    if wanted < LARGE:
        return None
    world = engine.world
    components = (each for kind in world.catalogue.types for each in world.all(kind).values())
    texts = (text for component in components for text in component.script_texts())
    if wanted + sum(map(len, texts)) > MAX_ALL_STATE:
        return f"all saved tables together may hold {MAX_ALL_STATE} bytes at most"
    return None


class Copy:
    """One mod's table on one holder, in Lua. `text` is what it was at its last commit."""

    def __init__(self, sandbox: Sandbox, call: Call, owner: str, text: str) -> None:
        self.sandbox, self.text = sandbox, text
        self.holder = holder_of(call, owner)
        self._engine, self._script = call.engine, call.script
        self._name = f"{owner}.state" if owner else "ctx.state"
        self._lua, _ = sandbox.call("new_copy", self._name, sandbox.to_lua(saved.load(text)))

    def open(self, call: Call) -> Any:
        """The table for the running script, or None if Lua has dropped the copy to make room."""
        self._engine = call.engine
        return self.sandbox.call("open", self._lua, call.role if call.query else None)[0]

    def commit(self, to_holder: bool = True) -> str | None:
        """Returns the line of the last change, if the text has changed."""
        if self.sandbox.broken:  # what a failed look has written must go with its runtime
            return None
        pieces, at = self.sandbox.call("commit", self._lua)
        if pieces is None:
            return None
        text = "".join([pieces[number] for number in range(1, len(pieces) + 1)])
        text = "" if text == "{}" else text
        if text == self.text:
            return None
        at = at or self._script.at
        complaint = lack_of_room(self._engine, len(text))
        if len(text) > MAX_STATE:
            complaint = f"{self._name} may hold {MAX_STATE} bytes at most"
        if complaint:
            self.sandbox.broken = True
            raise ScriptError(complaint, at)
        self.text = text
        if self.holder and to_holder:
            self.holder.memory.pop(self._script.mod, None)
            if text:
                self.holder.memory[self._script.mod] = text
        return str(at)

    def has_changed(self) -> bool:
        return bool(self._lua["changed_at"] is not None)

    def discard(self) -> None:
        if not self.sandbox.broken:
            self.sandbox.call("discard", self._lua)

    def refresh(self, text: str) -> None:
        self.text = text
        self.sandbox.call("refresh", self._lua, self.sandbox.to_lua(saved.load(text)))


class Memories:
    """The copies that one game's scripts share. An event has its own."""

    def __init__(self) -> None:
        self.before_open: Callable[[], None] | None = None  # an event's chance to commit its own
        self.last_change = ""  # the line of the latest write to be committed
        self._copies: dict[tuple[str, str], Copy] = {}
        self._opened: dict[Copy, None] = {}  # since the last commit, in order

    def open(self, sandbox: Sandbox, call: Call, owner: str) -> Any:
        if self.before_open:
            self.before_open()
        key, holder = (owner, call.script.mod), holder_of(call, owner)
        text = holder.memory.get(call.script.mod, "") if holder else ""
        copy, table = self._copies.get(key), None
        if copy and holder and copy.holder is holder and copy.sandbox is sandbox:
            table = copy.open(call) if copy.text == text else None
        if copy is None or table is None:
            copy = self._copies[key] = Copy(sandbox, call, owner, text)
            table = copy.open(call)
        copy.text = text  # the very same string compares at once
        self._opened[copy] = None
        return table

    def commit(self) -> None:
        if self._opened:
            opened, self._opened = self._opened, {}
            for copy in opened:
                self.last_change = copy.commit() or self.last_change
            if len(self._copies) > _COPIES_KEPT:
                self._copies.clear()

    def has_uncommitted(self) -> bool:
        return any(copy.has_changed() for copy in self._opened)

    def discard(self) -> None:
        """Takes back all that scripts have written since the last commit."""
        opened, self._opened = self._opened, {}
        for copy in opened:
            copy.discard()
