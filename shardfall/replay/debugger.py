"""Stepping through a run file. Only `why` and `trace` run its mods' scripts."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import asdict

from ecs.schemas import WORLD
from ecs.snapshot import State
from shardfall.errors import InputError, unknown
from shardfall.replay import reports
from shardfall.replay.conditions import Condition
from shardfall.replay.lens import Lens
from shardfall.replay.paths import Path
from shardfall.replay.reader import RunFile
from shardfall.replay.records import Step
from shardfall.replay.states import readable
from shardfall.replay.tracing import telling
from shardfall.replay.tracing.inquiry import Inquiry

HELP = """\
next [N]           go forward (also n, or just Enter)
back [N]           go back (also b)
go N               go to command N; also: start, end
show               the story of this command
explain            the same, with each roll, each step of each number and its script line
trace [N]          all that this command did, as a tree (also t); add failed for the
                   one that failed here, and all for reads and queries
inspect [PATH]     a summary; or an entity or a field, such as {path}
why PATH           the last command that changed a field, and each write's line (also w)
state              every entity and component
until CONDITION    go forward until a Lua expression holds, such as
                   {condition}
                   It can read n, command, prompt, log, {facts} and state
watch PATH         show this field whenever it changes; unwatch forgets them all
continue           go forward until a watched field changes or a script fails (also c)
quit               (also q)"""

_ALIASES = {"": "next", "n": "next", "b": "back", "c": "continue", "i": "inspect", "x": "explain"}
_ALIASES |= {"goto": "go", "step": "next", "forward": "next", "print": "inspect", "?": "help"}
_ALIASES |= {"w": "why", "t": "trace"}


class Debugger:
    def __init__(self, run: RunFile, at: int) -> None:
        self._run, self._lens = run, run.rules.part(Lens)
        self._n, self._state = at, run.checked_state_at(at)
        self._watched: dict[str, Any] = {}
        self._inquiry = Inquiry(run)
        self.found: Any = None  # what the last line has asked for, as data
        self._commands: dict[str, Callable[[str], Iterator[str]]] = {
            "next": lambda words: self._go(self._n + _number(words or "1")),
            "back": lambda words: self._go(self._n - _number(words or "1")),
            "go": lambda words: self._go(run.check_number(_number(words), "go")),
            "start": lambda _: self._go(0),
            "end": lambda _: self._go(run.commands),
            "show": lambda _: self.show(),
            "explain": lambda _: self.show(explain=True),
            "trace": self._trace,
            "why": self._why,
            "inspect": self._inspect,
            "state": lambda _: self._rows(self._state),
            "until": self._until,
            "watch": self._watch,
            "unwatch": self._unwatch,
            "continue": self._continue,
            "help": self._help,
        }

    @property
    def at(self) -> int:
        return self._n

    @property
    def prompt(self) -> str:
        return f"({self._n}/{self._run.commands}) "

    def do(self, line: str) -> Iterator[str]:
        """Raises InputError for a line that makes no sense, and stays where it was."""
        self.found = None
        word, _, words = line.strip().partition(" ")
        word = _ALIASES.get(word.lower(), word.lower())
        if word not in self._commands:
            raise InputError(unknown("command", word, [*self._commands, "quit"]))
        return self._commands[word](words.strip())

    def show(self, explain: bool = False) -> Iterator[str]:
        step = self._run.step(self._n)
        failures = [each for each in self._run.failures if each.after == self._n]
        self.found = {"words": step.command, "log": step.log, "failures": [*map(asdict, failures)]}
        yield from reports.step_lines(self._run.rules, step, step.log, explain)
        for failure in failures:
            yield from reports.failure_lines(failure)

    def _help(self, _: str) -> Iterator[str]:
        lens = self._lens
        facts = ", ".join([*lens.facts, "world"])
        yield HELP.format(facts=facts, path=lens.some_path, condition=lens.some_condition)

    def _go(self, n: int) -> Iterator[str]:
        target = max(0, min(n, self._run.commands))
        if target != n:
            yield f"That is the {'start' if n < 0 else 'end'} of the file."
        self._n, self._state = target, self._run.checked_state_at(target)
        yield from self.show()
        for path, old in self._watched.items():
            if (new := self._lookup(self._n, self._state, path)) != old:
                self._watched[path] = new
                yield f"watch {path}: {reports.value(old)} -> {reports.value(new)}"

    def _until(self, text: str) -> Iterator[str]:
        condition = Condition(text, self._run.rules)
        found = condition.found_in(self._run, self._n + 1)
        if found is None:
            yield f"The condition holds at no later command{condition.doubt}."
        else:
            yield from self._go(found)

    def _continue(self, _: str) -> Iterator[str]:
        failing = {failure.after for failure in self._run.failures}

        def stops(step: Step, state: State) -> bool:
            watched = self._watched.items()
            return step.n in failing or any(
                self._lookup(step.n, state, path) != old for path, old in watched
            )

        found = self._run.search(self._n + 1, stops)
        return self._go(self._run.commands + 1 if found is None else found)

    def _watch(self, path: str) -> Iterator[str]:
        if not path:
            raise InputError(f"watch what? Try: watch {self._lens.some_path}")
        self._watched[path] = now = self._lookup(self._n, self._state, path)
        note = " (no such field yet)" if now is None else ""
        yield f"watch {path}: {reports.value(now)}{note}"

    def _unwatch(self, _: str) -> Iterator[str]:
        self._watched.clear()
        yield "Nothing is watched."

    def _inspect(self, path: str) -> Iterator[str]:
        path = WORLD if path == "world" else path
        if not path:
            self.found = readable(self._state, self._run.rules_at(self._n))
            yield from self._lens.overview(self.found)
        elif path in self._state:
            yield from self._rows(self._lens.with_belongings(self._state, [path]))
        else:
            self.found = self._lookup(self._n, self._state, path, strict=True)
            yield f"{path}: {reports.value(self.found)}"

    def _rows(self, state: State) -> Iterator[str]:
        self.found = readable(state, self._run.rules_at(self._n))
        for entity, component, name, text in reports.state_rows(state, self._run.rules_at(self._n)):
            yield f"{entity:18} {component:8} {name:12} {text}".rstrip()

    def _lookup(self, n: int, state: State, path: str, strict: bool = False) -> Any:
        return Path(path).value_in(state, self._run.rules_at(n), strict)

    def _why(self, path: str) -> Iterator[str]:
        answer = self._inquiry.why(path, self._n)
        self.found = telling.answer_json(answer)
        return telling.answer_lines(answer)

    def _trace(self, words: str) -> Iterator[str]:
        asked = words.split()
        failed, everything = "failed" in asked, "all" in asked
        numbers = [_number(word) for word in asked if word not in ("failed", "all")]
        here = self._n + 1 if failed else self._n  # it has the number that it would have had
        traced = self._inquiry.trace(numbers[0] if numbers else here, failed, everything)
        self.found = telling.trace_json(traced)
        return telling.trace_lines(traced)


def _number(words: str) -> int:
    try:
        return int(words)
    except ValueError:
        raise InputError(f"expected a number, got '{words}'") from None
