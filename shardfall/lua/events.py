"""Answers the requests of an event, which runs again from its start each time that it goes on.

Its tape is part of the state, and so of every run file's hashes. It holds each request's answer;
the text of each saved table as the event first reads it; and after each request that could run a
hook, for each such table, its new text or None.
"""

from collections.abc import Callable
from typing import Any

from msgspec import field

from shardfall.lua import saved
from shardfall.lua.api import Request
from shardfall.lua.limits import MAX_TAPE
from shardfall.lua.memories import Copy, holder_of, key_of, lack_of_room, text_in
from shardfall.lua.sandbox import Waiting
from shardfall.lua.session import Session
from shardfall.support.schema import Invalid

_ALSO_TAPED = {"remote": str, "stream": int}  # with the types of their answers
_ASTRAY = (
    "the event has gone another way than before it waited: either a hook has changed "
    "its values through file-level state, or the run file's record of it is malformed"
)


class CutShort(Waiting):
    """A verb has done something that ends its event."""


class EventSession(Session, kw_only=True):
    cut_short: Callable[[], bool]
    tape: list[Any] = field(default_factory=list)
    position: int = 0
    # By owner and key. They are its own, since it may be living in the past.
    copies: dict[tuple[str, str], Copy] = field(default_factory=dict)

    may_wait = True

    def is_replaying(self) -> bool:
        return self.position < len(self.tape)

    def serve(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        if name == "load":
            return self._open(a)
        request = self.scripts.requests.get(name)
        if request is None and name not in _ALSO_TAPED:
            silent = name == "print" and self.is_replaying()
            return None if silent else super().serve(name, a, b, c, d)

        if self.is_replaying():
            if self.position == len(self.tape) - 1:
                self.commit()  # this is where it last waited
            answer = self._from_tape()
            if not _can_answer(answer, name, request):
                raise Invalid(_ASTRAY)
        else:
            answer = self._to_tape(self._live(name, a, b, c, d))
        if request is None or request.hooked or not request.is_field or request.owner == "ctx":
            for (owner, _), copy in self.copies.items():
                self._refresh(owner, copy)
        return answer

    def _live(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        was_short = self.cut_short()
        answer = super().serve(name, a, b, c, d)
        if self.call.engine.moved:
            raise Waiting
        if not was_short and self.cut_short():
            raise CutShort
        return answer

    def _from_tape(self) -> Any:
        self.position += 1
        return self.tape[self.position - 1]

    def _table_from_tape(self) -> Any:
        text = self._from_tape()
        if text is not None and not (type(text) is str and saved.is_table(text)):
            raise Invalid(_ASTRAY)
        return text

    def _to_tape(self, answer: Any) -> Any:
        if len(self.tape) >= MAX_TAPE:
            raise Invalid(f"an event may use {MAX_TAPE} verbs and reads at most")
        if type(answer) is str and (complaint := lack_of_room(self.call.engine, len(answer))):
            raise Invalid(complaint)
        self.tape.append(answer)
        self.position += 1
        return answer

    def _text_now(self, owner: str, mod: str) -> str:
        self.memories.commit()
        return text_in(holder_of(self.call, owner), owner, mod)

    def _open(self, owner: str) -> Any:
        mod = self.call.script.mod
        key = (owner, key_of(owner, mod))
        if key not in self.copies:  # a component's may have been opened by another mod's layer
            if self.is_replaying():
                text = self._table_from_tape()
            else:
                text = self._to_tape(self._text_now(owner, mod))
            self.copies[key] = Copy(self.scripts.sandbox, self.call, owner, text or "")
        return self.copies[key].open(self.call)

    def _refresh(self, owner: str, copy: Copy) -> None:
        if self.is_replaying():
            text = self._table_from_tape()
        else:
            holder = holder_of(self.call, owner)
            if holder is None:
                copy.commit()  # what it has written goes with the holder
            copy.holder, text = holder, self._text_now(owner, copy.mod)
            text = self._to_tape(None if text == copy.text else text)
        if text is not None:
            copy.refresh(text)

    def commit(self) -> None:
        """Lets the rest of the game see what the event has written."""
        for copy in self.copies.values():
            copy.commit(to_holder=not self.is_replaying())


def _can_answer(answer: Any, name: str, request: Request | None) -> bool:
    """Whether our own Lua can make of it what the script is promised."""
    if request is None:
        return type(answer) is _ALSO_TAPED[name]
    if request.shape is None:
        return True
    if request.shape.endswith("[]"):
        return type(answer) is list and all(type(entity) is str for entity in answer)
    return answer is None or type(answer) is (dict if request.shape == "record" else str)
