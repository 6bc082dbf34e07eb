"""Stepping through a run file. It reads the recorded log and states, so it runs no mod's script."""

from collections.abc import Callable, Iterator
from typing import Any

from ecs.schemas import WORLD
from ecs.snapshot import State
from shardfall.errors import InputError, unknown
from shardfall.replay import reports
from shardfall.replay.conditions import Condition
from shardfall.replay.lens import Lens
from shardfall.replay.reader import RunFile
from shardfall.replay.records import Step
from shardfall.replay.states import readable, with_short_names

HELP = """\
next [N]           go forward (also n, or just Enter)
back [N]           go back (also b)
go N               go to command N; also: start, end
show               the story of this command
explain            the same, with each roll, each step of each number and its script line
inspect [PATH]     the units; or an entity or a field, such as ada, ada.hp or @party.gold
state              every entity and component
until CONDITION    go forward until a Lua expression holds, such as units.ada.hp < 10
                   or saw("hit", {{ crit = true }}). It can read n, command, prompt, log,
                   {facts} and state
watch PATH         show this field whenever it changes; unwatch forgets them all
continue           go forward until a watched field changes or a script fails (also c)
quit               (also q)"""

_ALIASES = {"": "next", "n": "next", "b": "back", "c": "continue", "i": "inspect", "x": "explain"}
_ALIASES |= {"goto": "go", "step": "next", "forward": "next", "print": "inspect", "?": "help"}


class Debugger:
    def __init__(self, run: RunFile, at: int) -> None:
        self._run, self._lens = run, run.rules.part(Lens)
        self._n, self._state = at, run.checked_state_at(at)
        self._watched: dict[str, Any] = {}
        self._commands: dict[str, Callable[[str], Iterator[str]]] = {
            "next": lambda words: self._go(self._n + _number(words or "1")),
            "back": lambda words: self._go(self._n - _number(words or "1")),
            "go": lambda words: self._go(run.check_number(_number(words), "go")),
            "start": lambda _: self._go(0),
            "end": lambda _: self._go(run.commands),
            "show": lambda _: self.show(),
            "explain": lambda _: self.show(explain=True),
            "inspect": self._inspect,
            "state": lambda _: self._rows(self._state),
            "until": self._until,
            "watch": self._watch,
            "unwatch": self._unwatch,
            "continue": self._continue,
            "help": lambda _: iter([HELP.format(facts=", ".join([*self._lens.facts, "world"]))]),
        }

    @property
    def prompt(self) -> str:
        return f"({self._n}/{self._run.commands}) "

    def do(self, line: str) -> Iterator[str]:
        """Raises InputError for a line that makes no sense, and stays where it was."""
        word, _, words = line.strip().partition(" ")
        word = _ALIASES.get(word.lower(), word.lower())
        if word not in self._commands:
            raise InputError(unknown("command", word, [*self._commands, "quit"]))
        return self._commands[word](words.strip())

    def show(self, explain: bool = False) -> Iterator[str]:
        step = self._run.step(self._n)
        yield from reports.step_lines(self._run.rules, step, step.log, explain)
        for failure in self._run.failures:
            if failure.after == self._n:
                yield from reports.failure_lines(failure)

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
            why = f" ({condition.last_error})" if condition.last_error else ""
            yield f"The condition holds at no later command{why}."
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
            raise InputError("watch what? Try: watch ada.hp")
        self._watched[path] = now = self._lookup(self._n, self._state, path)
        note = " (no such field yet)" if now is None else ""
        yield f"watch {path}: {reports.value(now)}{note}"

    def _unwatch(self, _: str) -> Iterator[str]:
        self._watched.clear()
        yield "Nothing is watched."

    def _inspect(self, path: str) -> Iterator[str]:
        path = WORLD if path == "world" else path
        if not path:
            yield from self._lens.overview(readable(self._state, self._run.rules_at(self._n)))
        elif path in self._state:
            yield from self._rows(self._lens.with_belongings(self._state, [path]))
        else:
            yield f"{path}: {reports.value(self._lookup(self._n, self._state, path, strict=True))}"

    def _rows(self, state: State) -> Iterator[str]:
        for entity, component, name, text in reports.state_rows(state, self._run.rules_at(self._n)):
            yield f"{entity:18} {component:8} {name:12} {text}".rstrip()

    def _lookup(self, n: int, state: State, path: str, strict: bool = False) -> Any:
        """`ada.hp` or `ada.Unit.hp`. Unless `strict`, what is not there is None."""
        keys = path.removeprefix("units.").replace(" ", ".").split(".")
        if not strict:  # a watch looks after every command, so it reads no more than it must
            state = self._lens.with_belongings(state, (keys[0], f"@{keys[0]}"))
        state = readable(state, self._run.rules_at(n))
        shortcuts = self._lens.shortcuts(state)
        found: Any = {
            entity: {k: v for fields in parts.values() for k, v in fields.items()}
            | with_short_names(parts)
            | shortcuts.get(entity, {})
            for entity, parts in state.items()
        }
        found |= {
            entity[1:]: found[entity]
            for entity in state
            if entity[0] == "@" and entity[1:] not in found
        }
        for key in keys:
            if not isinstance(found, dict) or key not in found:
                if strict:
                    raise InputError(unknown("name", key, found if isinstance(found, dict) else ()))
                return None
            found = found[key]
        return found


def _number(words: str) -> int:
    try:
        return int(words)
    except ValueError:
        raise InputError(f"expected a number, got '{words}'") from None
