"""The line to the editor. A thread reads it, so that a request can come while the replay runs."""

from collections import deque
from collections.abc import Callable, Container
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from threading import Thread
from typing import Any

from shardfall.replay.dap.wire import Request, framed, requests_from
from shardfall.support.text import printable


class Connection:
    def __init__(self, read: Callable[[], bytes], write: Callable[[bytes], object]) -> None:
        self._write, self._numbers = write, count(1)
        self._inbox: SimpleQueue[Request | None] = SimpleQueue()
        self._put_off: deque[Request | None] = deque()
        Thread(target=self._listen, args=(read,), daemon=True).start()

    def _listen(self, read: Callable[[], bytes]) -> None:
        with suppress(OSError):
            for request in requests_from(read):
                self.deliver(request)
        self.deliver(None)

    def deliver(self, request: Request | None) -> None:
        self._inbox.put(request)

    def take(self) -> Request | None:
        """Waits for the next. None once the editor has hung up."""
        return self._put_off.popleft() if self._put_off else self._inbox.get()

    def take_urgent(self, commands: Container[str]) -> Request | None:
        """One of these, or a `disconnect` whose turn it is, if it has come. Others wait."""
        while not self._inbox.empty():
            request = self._inbox.get()
            is_last = request and request.command == "disconnect" and not self._put_off
            if request and (is_last or request.command in commands):
                return request
            self._put_off.append(request)
        return None

    def respond(self, request: Request, body: dict[str, Any] | None) -> None:
        self._answer(request, success=True, **({} if body is None else {"body": body}))

    def refuse(self, request: Request, message: str) -> None:
        # In a `format`, braces would stand for variables.
        error = {"id": 1, "format": "{message}", "variables": {"message": message}}
        self._answer(request, success=False, message=message, body={"error": error})

    def event(self, name: str, /, **body: Any) -> None:
        self._send(type="event", event=name, **({"body": body} if body else {}))

    def output(self, category: str, line: str) -> None:
        self.event("output", category=category, output=f"{printable(line)}\n")

    def _answer(self, request: Request, **fields: Any) -> None:
        self._send(type="response", request_seq=request.seq, command=request.command, **fields)

    def _send(self, **message: Any) -> None:
        self._write(framed({"seq": next(self._numbers), **message}))
