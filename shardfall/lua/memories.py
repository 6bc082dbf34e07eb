"""Scripts' saved tables between their text, on components, and their working copies in Lua.

Writing a big table's text at each change would be slow, so a copy is committed only when somebody
needs the text: when a command ends, before a trial, and between an event and the hooks that it sets
off. trusted/saved.lua is the other half.
"""

from collections.abc import Callable
from typing import Any

from ecs.behaviour import Call
from ecs.components import PROFILE, Component, Remembering
from ecs.engine import Engine
from ecs.schemas import Declared
from shardfall.errors import ScriptError
from shardfall.lua import saved
from shardfall.lua.limits import MAX_ALL_STATE, MAX_STATE
from shardfall.lua.sandbox import Sandbox

_COPIES_KEPT = 64
LARGE = 4096  # characters; only a text this long is held against the limit on them all


# An owner is "" for `ctx.state`, PROFILE for `ctx.profile`, or an entity's id for its `state`. For
# a field of a mod's component it is the entity, the component and the field, joined by this. That
# saved table has the field as its only key, and is the same for every mod.
_IN_COMPONENT = "\t"


def holder_of(call: Call, owner: str) -> Component | None:
    """The component that has an owner's table."""
    engine: Engine = call.engine
    if not owner or owner == PROFILE:
        return engine.shared
    if _IN_COMPONENT in owner:
        entity, component, field = owner.split(_IN_COMPONENT)
        declared = engine.world.catalogue.named.get(component)
        return engine.world.get(entity, declared) if declared and field in declared.tables else None
    for kind in engine.world.catalogue.handled:
        if holder := engine.world.all(kind).get(owner):
            return holder
    own = call.entity
    return own if isinstance(own, Remembering) and call.entity.id == owner else None


def key_of(owner: str, mod: str) -> str:
    """Which of its holder's tables a mod means. Empty where all mods have the same one."""
    return PROFILE + mod if owner == PROFILE else "" if _IN_COMPONENT in owner else mod


def root_of(holder: Component, owner: str, mod: str) -> str:
    """Where an owner's table is in the state: an entity, a component and keys, joined by tabs."""
    if _IN_COMPONENT in owner:
        return owner.rpartition(_IN_COMPONENT)[0]
    keys = (holder.sole or owner, type(holder).__name__, "memory", key_of(owner, mod))
    return _IN_COMPONENT.join(keys)


def text_in(holder: Component | None, owner: str, mod: str) -> str:
    if isinstance(holder, Remembering):
        return holder.memory.get(key_of(owner, mod), "")
    if _IN_COMPONENT not in owner:
        return ""
    field = owner.rpartition(_IN_COMPONENT)[2]
    table = holder.values()[field] if isinstance(holder, Declared) else "{}"
    return f'{{"{field}":{table}}}'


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
        self._engine, self._script, self._owner = call.engine, call.script, owner
        self.mod = call.script.mod
        self._name = "ctx.profile" if owner == PROFILE else f"{owner or 'ctx'}.state"
        if _IN_COMPONENT in owner:
            self._name = ".".join(owner.split(_IN_COMPONENT)[:2])
        self._lua, _ = sandbox.call("new_copy", self._name, sandbox.to_lua(saved.load(text)))

    def open(self, call: Call) -> Any:
        """The table for the running script, or None if Lua has dropped the copy to make room."""
        self._engine = call.engine
        return self.sandbox.call("open", self._lua, call.role if call.query else None)[0]

    def commit(self, to_holder: bool = True) -> None:
        if self.sandbox.broken:  # what a failed look has written must go with its runtime
            return
        pieces, at = self.sandbox.call("commit", self._lua)
        if pieces is None:
            return
        text = "".join([pieces[number] for number in range(1, len(pieces) + 1)])
        text = "" if text == "{}" else text
        if text == self.text:
            return
        complaint = lack_of_room(self._engine, len(text))
        if len(text) > MAX_STATE:
            complaint = f"{self._name} may hold {MAX_STATE} bytes at most"
        if complaint := complaint or (self._store(text) if to_holder else None):
            self.sandbox.broken = True
            raise ScriptError(complaint, at or self._script.at)
        self.text = text

    def _store(self, text: str) -> str | None:
        """Returns the complaint, if it cannot."""
        holder = self.holder
        if isinstance(holder, Remembering):
            key = key_of(self._owner, self.mod)
            holder.memory.pop(key, None)
            if text:
                holder.memory[key] = text
        elif isinstance(holder, Declared):
            entity, _, field = self._owner.split(_IN_COMPONENT)
            behaviour: Any = self._engine.behaviour
            table = text.removeprefix(f'{{"{field}":')[:-1]
            complaint: str | None = behaviour.mirror.put(entity, holder, field, table)
            return complaint
        return None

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
        self._copies: dict[tuple[str, str], Copy] = {}
        self._opened: dict[Copy, None] = {}  # since the last commit, in order

    def open(self, sandbox: Sandbox, call: Call, owner: str) -> Any:
        if self.before_open:
            self.before_open()
        key = (owner, key_of(owner, call.script.mod))
        holder = holder_of(call, owner)
        text = text_in(holder, owner, call.script.mod)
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
                copy.commit()
            if len(self._copies) > _COPIES_KEPT:
                self._copies.clear()

    def has_uncommitted(self) -> bool:
        return any(copy.has_changed() for copy in self._opened)

    def discard(self) -> None:
        """Takes back all that scripts have written since the last commit."""
        opened, self._opened = self._opened, {}
        for copy in opened:
            copy.discard()
