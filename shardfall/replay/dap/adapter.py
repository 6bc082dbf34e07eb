"""Answers an editor's requests."""

import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

import msgspec

from shardfall.errors import InputError, ShardfallError
from shardfall.mods.manifest import script_text
from shardfall.replay.dap import requests
from shardfall.replay.dap.book import Book
from shardfall.replay.dap.connection import Connection
from shardfall.replay.dap.sources import Sources
from shardfall.replay.dap.timeline import Place, Timeline
from shardfall.replay.dap.walk import Walk
from shardfall.replay.dap.wire import Request
from shardfall.replay.reader import read_run
from shardfall.replay.tracing import telling
from shardfall.replay.tracing.inquiry import Inquiry
from shardfall.replay.tracing.tracer import Frame

Body = dict[str, Any] | None

_THREAD = 1
_ERRORS = "errors"
_CAPABILITIES = {
    "supportsConfigurationDoneRequest": True,
    "supportsConditionalBreakpoints": True,
    "supportsLogPoints": True,
    "supportsStepBack": True,
    "supportsEvaluateForHovers": True,
    "supportsExceptionInfoRequest": True,
    "supportsTerminateRequest": True,
    "exceptionBreakpointFilters": [{"filter": _ERRORS, "label": "Script errors", "default": True}],
}
_WHILE_RUNNING = ("pause", "threads", "setBreakpoints", "setExceptionBreakpoints")
_CONSOLE = ":back, :reverse, :go N, :why PATH or :trace"


class _Launched(NamedTuple):
    arguments: requests.Launch
    timeline: Timeline
    start: Place
    walk: Walk
    inquiry: Inquiry


class Adapter:
    """Each `on_` method is a request. What it leaves in `_then` is done after the response."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._say = connection, connection.output
        self._sources = Sources(partial(self._say, "important"))
        self._book = Book(self._sources)
        self._first_column = 1  # as the editor counts
        self._stops_at_errors, self._is_configured = True, False
        self._launched: _Launched | None = None
        self._then: list[Callable[[], None]] = []
        self._is_moving = self._is_paused = self._is_over = self._repeats_stop = False

    def serve(self) -> None:
        while not self._is_over and (request := self._connection.take()):
            self.handle(request)
        self.close()

    def close(self) -> None:
        self._sources.close()
        if self._launched:
            self._launched.timeline.reruns.close()

    def handle(self, request: Request) -> None:
        try:
            body = self._answer(request)
        except Exception as error:
            self._connection.refuse(request, _explained(error))
        else:
            self._connection.respond(request, body)
        then, self._then = self._then, []
        for deed in then:
            deed()

    def _answer(self, request: Request) -> Body:
        if request.problem:
            raise InputError(request.problem)
        handler = getattr(self, f"on_{request.command}", None)
        if handler is None:
            raise InputError(f"unknown request '{request.command[:80]}': this debugger lacks it")
        try:
            given = {} if request.arguments is None else request.arguments
            arguments = msgspec.convert(given, get_type_hints(handler)["arguments"])
        except msgspec.ValidationError as error:
            raise InputError(f"{request.command}: {error}") from None
        body: Body = handler(arguments)
        return body

    @property
    def _session(self) -> _Launched:
        if not self._launched:
            raise InputError("no run file has been launched")
        return self._launched

    # Setting up.

    def on_initialize(self, arguments: requests.Initialize) -> Body:
        self._book.first_line = 0 if arguments.lines_start_at1 is False else 1
        # Helix asks for no source, and its 25.07 takes no notice of a session's first stop.
        self._sources.writes_copies = self._repeats_stop = arguments.client == "hx"
        self._first_column = 0 if arguments.columns_start_at1 is False else 1
        self._then.append(partial(self._connection.event, "initialized"))
        return _CAPABILITIES

    def on_launch(self, arguments: requests.Launch) -> None:
        if self._launched:
            raise InputError("a run file has been launched already")
        folder = Path(arguments.cwd or "")
        run = read_run(folder / Path(arguments.file).expanduser())
        timeline = Timeline(run, self._say, self._poll)
        start = timeline.start_of(_number(arguments.at or 0))
        for name in [arguments.mods] if isinstance(arguments.mods, str) else arguments.mods or ():
            self._sources.add_mod(str(folder / name) if (folder / name).exists() else name)
        self._book.run = run
        for verdict in self._book.doubtful():
            self._connection.event("breakpoint", reason="changed", breakpoint=verdict)
        if run.problem:
            self._say("important", f"{run.path}: {run.problem}")
        walk = Walk(timeline, bool(arguments.stop_at_end), partial(self._say, "console"))
        self._launched = _Launched(arguments, timeline, start, walk, Inquiry(run))
        self._arm()
        self._begin()

    def on_configurationDone(self, arguments: requests.Arguments) -> None:
        if not self._is_configured:
            self._is_configured = True
            self._begin()

    def on_setBreakpoints(self, arguments: requests.SetBreakpoints) -> Body:
        by_line = map(requests.SourceBreakpoint, arguments.lines or ())
        verdicts = self._book.set(arguments.source, arguments.breakpoints or list(by_line))
        self._arm()
        return {"breakpoints": verdicts}

    def on_setExceptionBreakpoints(self, arguments: requests.SetExceptionBreakpoints) -> None:
        self._stops_at_errors = bool(arguments.filters)
        self._arm()

    def on_disconnect(self, arguments: requests.Arguments) -> None:
        self._is_over = True

    def on_terminate(self, arguments: requests.Arguments) -> None:
        self._then.append(partial(self._connection.event, "terminated"))

    def _arm(self) -> None:
        if self._launched:
            self._launched.timeline.stops_at_errors = self._stops_at_errors
            self._launched.timeline.set_breakpoints(self._book.all())

    def _begin(self) -> None:
        if (session := self._launched) and self._is_configured:
            at_once = bool(session.arguments.stop_on_entry)
            self._move(lambda walk: walk.start(session.start, at_once))

    # Moving.

    def on_continue(self, arguments: requests.Arguments) -> Body:
        self._move(Walk.onward)
        return {"allThreadsContinued": True}

    def on_next(self, arguments: requests.Arguments) -> None:
        self._move(Walk.over)

    def on_stepIn(self, arguments: requests.Arguments) -> None:
        self._move(Walk.into)

    def on_stepOut(self, arguments: requests.Arguments) -> None:
        self._move(Walk.out)

    def on_stepBack(self, arguments: requests.Arguments) -> None:
        self._move(Walk.back)

    def on_reverseContinue(self, arguments: requests.Arguments) -> None:
        self._move(Walk.reverse)

    def on_pause(self, arguments: requests.Arguments) -> None:
        self._is_paused = self._is_moving

    def _move(self, move: Callable[[Walk], str | None]) -> None:
        self._then.append(partial(self._make, move, self._session))

    def _make(self, move: Callable[[Walk], str | None], session: _Launched) -> None:
        self._is_moving = True
        try:
            reason = move(session.walk)
        except Exception as error:  # such as a record that cannot be read
            self._say("important", f"error: {_explained(error)}")
            reason = "pause" if session.walk.stop.place.mark else None
        self._is_moving = self._is_paused = False
        if not self._is_over:
            self._report(reason, session)

    def _poll(self) -> bool:
        """Answers what cannot wait for the move to end. True if that should end now."""
        while request := self._connection.take_urgent(_WHILE_RUNNING):
            self.handle(request)
        return self._is_paused or self._is_over

    def _report(self, reason: str | None, session: _Launched) -> None:
        if reason is None:
            self._connection.event("terminated")
            return
        place = session.walk.stop.place
        body: dict[str, Any] = {"description": f"In {session.timeline.caption(place)}"}
        if place.error:
            body["text"] = place.error.message
            self._say("stderr", f"error: {place.error}")
        elif reason == "breakpoint":
            body["hitBreakpointIds"] = place.hits
        for _ in range(2 if self._repeats_stop else 1):
            self._connection.event("stopped", reason=reason, threadId=_THREAD, **body)
        self._repeats_stop = False

    # Looking.

    def on_threads(self, arguments: requests.Arguments) -> Body:
        session = None if self._is_moving else self._launched
        name = session.timeline.caption(session.walk.stop.place) if session else "the replay"
        return {"threads": [{"id": _THREAD, "name": name}]}

    def on_stackTrace(self, arguments: requests.StackTrace) -> Body:
        frames = list(enumerate(self._session.walk.stop.frames, 1))
        wanted = frames[arguments.start_frame :][: arguments.levels or None]
        return {"stackFrames": [self._frame(*each) for each in wanted], "totalFrames": len(frames)}

    def _frame(self, number: int, frame: Frame) -> dict[str, Any]:
        shown = {"id": number, "name": frame.name, "line": 0, "column": 0}
        if not frame.scripts:
            return shown | {"presentationHint": "label"}
        script, _, line = frame.at.rpartition(":")
        text = script_text(self._session.timeline.reruns.content_of(frame.scripts).mods, script)
        return shown | {
            "source": self._sources.shown(script, text),
            "line": int(line) - 1 + self._book.first_line,
            "column": self._first_column,
            "presentationHint": "subtle" if frame.is_verb else "normal",
        }

    def on_scopes(self, arguments: requests.Scopes) -> Body:
        return {"scopes": self._session.walk.stop.scopes(arguments.frame_id)}

    def on_variables(self, arguments: requests.Variables) -> Body:
        return {"variables": self._session.walk.stop.variables(arguments.variables_reference)}

    def on_source(self, arguments: requests.GetSource) -> Body:
        source = arguments.source or requests.Source()
        source.source_reference = source.source_reference or arguments.source_reference
        return {"content": self._book.read(source)[1], "mimeType": "text/x-lua"}

    def on_exceptionInfo(self, arguments: requests.Arguments) -> Body:
        error = self._session.walk.stop.place.error
        if not error:
            raise InputError("no script has failed here")
        return {
            "exceptionId": "script error",
            "description": f"{error.at}: {error.message}",
            "breakMode": "always",
            "details": {"message": error.message, "stackTrace": "\n".join(error.traceback)},
        }

    def on_evaluate(self, arguments: requests.Evaluate) -> Body:
        expression = arguments.expression.strip()
        if expression.startswith(":"):
            return {"result": self._obey(expression[1:]), "variablesReference": 0}
        found = self._session.walk.stop.evaluate(expression, arguments.frame_id)
        return {"result": found.pop("value")} | {k: v for k, v in found.items() if k != "name"}

    def _obey(self, line: str) -> str:
        """The console's own commands, for what an editor has no button for."""
        _, timeline, _, walk, inquiry = self._session
        attempt = timeline.attempts[walk.stop.place.attempt]
        match line.split(maxsplit=1):
            case ["back"]:
                self._move(Walk.back)
            case ["reverse"]:
                self._move(Walk.reverse)
            case ["go", number]:
                start = timeline.start_of(_number(number))
                self._move(lambda walk: walk.start(start, stop_at_once=True))
            case ["why", path]:
                last = max(0, attempt.n - 1) if attempt.failure else attempt.n
                return "\n".join(telling.answer_lines(inquiry.why(path, last)))
            case ["trace"]:
                traced = inquiry.trace(attempt.n, attempt.failure is not None)
                return "\n".join(telling.trace_lines(traced))
            case _:
                raise InputError(f"the console takes a Lua expression, or {_CONSOLE}")
        return ""


def _number(given: int | str) -> int:
    try:
        return int(given)
    except ValueError:
        raise InputError(f"expected a command's number, got '{given}'") from None


def _explained(error: Exception) -> str:
    if isinstance(error, ShardfallError | OSError):
        return str(error)
    traceback.print_exception(error)  # an editor keeps stderr in its log
    return f"internal error: {error!r}"
