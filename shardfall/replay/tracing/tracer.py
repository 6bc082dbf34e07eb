"""Turns what a command does into nodes: each with its line, inside the ones that led to it."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import asdict

from ecs.log import Entry
from ecs.ratio import Ratio
from shardfall.lua import saved
from shardfall.lua.memories import holder_of, root_of
from shardfall.lua.probe import WriteProbe
from shardfall.lua.sandbox import Server, from_lua
from shardfall.lua.scripts import Scripts
from shardfall.lua.session import Session
from shardfall.playing.live import Live
from shardfall.replay.paths import Address
from shardfall.replay.tracing.shadow import Shadow
from shardfall.support.schema import HANDLE, Invalid

_MOST_CALLS = 200  # shown of one script
_BRIEF = 80  # characters of a value


@dataclass(slots=True)
class Node:
    kind: str  # command, system, hook, script, verb, read, roll, log, write, set, print or error
    text: str = ""
    at: str | None = None
    detail: str = ""  # a verb's arguments and result, or a hook's event
    given: Iterable[Any] | None = None  # a verb's arguments, while it is under way
    minor: bool = False  # worth showing only for what is inside it
    is_entry: bool = False  # of the log
    address: Address = ()  # these three are a write's, and the last two a set's too
    old: Any = None
    new: Any = None
    session: Session | None = None  # while it is a running script
    children: list["Node"] = field(default_factory=list)

    def arguments(self) -> str:
        return "" if self.given is None else _arguments(self.given)

    def conclude(self, result: Any) -> None:
        is_told = result is not None or self.kind == "read"
        self.detail = self.arguments() + (f" = {brief(result)}" if is_told else "")
        self.given = None


class Frame(NamedTuple):
    name: str
    at: str = ""  # empty for what is no script's, such as a system
    scripts: Scripts | None = None
    session: int = 0  # which of the running scripts it is in
    call: int = 0  # and which of its calls, from the innermost
    is_verb: bool = False


class Tracer(WriteProbe):
    """Its `listener` hears of each node when that is complete, while the `stack` has those around
    it. What a trial does is left out, and so is what an event does again to get back to where it
    waited."""

    live: Live

    def __init__(self) -> None:
        super().__init__()
        self.listener: Callable[[Node], None] = lambda node: None
        self.on_shadow: Callable[[], None] = lambda: None  # when a game has got one
        self.stack: list[Node] = []
        self.sessions: list[Session] = []  # of the running scripts
        self.shadow: Shadow | None = None  # without one, it hears of no write

    @property
    def is_muted(self) -> bool:
        return self.live.engine.dice.assumed or bool(
            self.sessions and self.sessions[-1].is_replaying()
        )

    def where(self) -> str | None:
        """Only a tracer with a shadow needs to know, and it takes time."""
        return self.sessions[-1].scripts.sandbox.where() if self.sessions and self.shadow else None

    def chain(self) -> list[str]:
        """The frames in words, the outermost first."""
        frames = reversed(list(self.frames()))
        return [f.name if f.is_verb or not f.at else f"{f.name} ({f.at})" for f in frames]

    def frames(self) -> Iterator[Frame]:
        """The innermost first."""
        waiting: list[str] = []  # the verbs of the next script
        for node in reversed(self.stack):
            if node.session is None:
                if node.kind != "system":
                    waiting.append(node.text + node.arguments())
                else:
                    yield Frame(node.text)
                continue
            number = next(n for n, each in enumerate(self.sessions) if each is node.session)
            scripts = node.session.scripts
            calls = scripts.sandbox.calls(self._depth_of(number), _MOST_CALLS)
            for verb in waiting:
                yield Frame(verb, calls[0][0], scripts, number, 0, True) if calls else Frame(verb)
            waiting.clear()
            for call, (at, name) in enumerate(calls):
                name = node.text if call == len(calls) - 1 else name or "a function"
                yield Frame(name, at, scripts, number, call)
            if not calls:
                yield Frame(node.text)

    def _depth_of(self, number: int) -> int:
        scripts = self.sessions[number].scripts
        return sum(each.scripts is scripts for each in self.sessions[: number + 1])

    @contextmanager
    def inside(self, node: Node) -> Iterator[None]:
        if self.live.engine.dice.assumed:
            yield
            return
        may_write = node.kind == "system" or not node.minor
        if may_write:
            self.look()
        self.stack.append(node)
        try:
            yield
        finally:
            if may_write:
                self.look()
            node.session = None
            self.listener(self.stack.pop())

    def look(self) -> None:
        """Notes what the rules have written since the last look."""
        if self.shadow and not self.live.engine.dice.assumed:
            self.write_all(self.shadow.changes())

    def write_all(self, changes: Iterable[tuple[Address, Any]]) -> None:
        assert self.shadow
        for address, new in changes:
            old = self.shadow.put(address, new)
            if old != new or type(old) is not type(new):
                self.listener(Node("write", at=self.where(), address=address, old=old, new=new))

    def noted(self, entry: Entry) -> None:
        self.look()
        kind = "roll" if entry["kind"] == "roll" else "log"
        self.listener(Node(kind, entry["text"], self.where(), is_entry=True))

    # Scripts.

    def run(self, session: Session, task: str, script: Callable[[Server], Any]) -> Any:
        def go() -> Any:
            self.sessions.append(session)
            try:
                return script(partial(self.serve, session))
            finally:
                self.sessions.pop()

        if task == "remote":  # it is the event that does this
            return go()
        with self.inside(_node_for(session, bool(self.shadow))):
            return go()

    def serve(self, session: Session, name: str, *given: Any) -> Any:
        answer = partial(session.serve, name, *given)
        request = session.scripts.requests.get(name)
        if name == "load":
            return self._name(session, given[0], answer())
        if self.is_muted or not (request or name in ("set", "print")):
            return answer()
        if name == "print":
            self.listener(Node("print", given[0].expandtabs(4), session.scripts.sandbox.where()))
            return None
        if request is None:
            old, new = getattr(session.event, given[0], None), answer()
            self.listener(Node("set", f"e.{given[0]}", self.where(), old=_plain(old), new=new))
            return new
        if request.is_field:
            owner = "ctx" if request.owner == "ctx" else given[0]
            node = Node("read", f"{owner}.{request.name}", self.where(), minor=True)
        else:
            node = Node("verb", f"{request.owner}:{request.name}", self.where())
            node.given, node.minor = given, request.effect == "look"
        result = None
        with self.inside(node):
            try:
                result = answer()
            finally:
                if not node.minor:
                    self.look()  # while the node still has its arguments
                if self.shadow:
                    node.conclude(result)
        return result

    def _name(self, session: Session, owner: str, table: Any) -> Any:
        holder = holder_of(session.call, owner)
        if root := holder and root_of(holder, owner, session.call.script.mod):
            session.scripts.sandbox.direct("tracing", "name", table, root)
        return table

    def wrote(self, root: str, keys: Any, value: Any) -> None:
        if self.shadow and not self.is_muted:
            inner = (k if type(k) is int else saved.encode_key(str(k)) for k in from_lua(keys))
            self.write_all([((*root.split("\t"), *inner), _as_saved(from_lua(value)))])

    def answered(self, field: str, _: None, value: Any) -> None:
        if not self.is_muted:
            self.listener(Node("set", f"e.{field}", self.where(), new=from_lua(value)))

    def did(self, verb: str, arguments: Any, result: Any) -> None:
        if self.shadow and not self.is_muted:
            node = Node("roll" if verb == "quick_roll" else "verb", f"ctx:{verb}", self.where())
            node.given = list(arguments.values())
            self.stack.append(node)
            self.look()
            node.conclude(result)
            self.listener(self.stack.pop())


def _node_for(session: Session, with_event: bool) -> Node:
    call = session.call
    definition, role = call.definition, call.role
    kind = "system" if definition.category == "system" else "script"
    node = Node(kind, f"{role} of {definition.category} {definition.id}", call.script.at)
    if role in getattr(definition, "on", ()):
        node.kind = "hook"
    if session.event and with_event:
        fields = (item for item in asdict(session.event).items() if item[1] is not None)
        node.detail = f" ({', '.join(f'{key} = {brief(_plain(value))}' for key, value in fields)})"
    node.minor, node.session = call.query, session
    return node


def _plain(value: Any) -> Any:
    return value.as_number() if isinstance(value, Ratio) else value


def _as_saved(value: Any) -> Any:
    if isinstance(value, dict):
        return {saved.encode_key(key): _as_saved(item) for key, item in value.items()}
    return list(map(_as_saved, value)) if isinstance(value, list) else value


def _arguments(given: Iterable[Any]) -> str:
    texts = []
    for value in given:
        text = "{ ... }"
        with suppress(Invalid, UnicodeDecodeError):  # the verb will say what is wrong
            text = brief(from_lua(value))
        texts.append(text)
    while texts and texts[-1] == "nil":
        texts.pop()
    return f"({', '.join(texts)})"


def brief(value: Any) -> str:
    """As Lua would write it, cut short where it is long."""
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value, 1)
        text = ""
        for position, (key, item) in enumerate(items, 1):
            name = "" if key == position else f"{key} = "
            text += f"{', ' if text else ''}{name}{brief(item)}"
            if len(text) > _BRIEF:
                return f"{{ {text[:_BRIEF]}... }}"
        return f"{{ {text} }}" if text else "{}"
    if isinstance(value, str) and value.startswith(HANDLE):
        return value.removeprefix(HANDLE)
    text = "nil" if value is None else json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _BRIEF else f"{text[:_BRIEF]}..."
