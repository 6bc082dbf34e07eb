"""The one way in and out: `Game` offers a prompt, and applies one command at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, Self, TypeVar

import esper
import msgspec

from ecs import snapshot as snapshots
from ecs.snapshot import Savepoint, Snapshot
from ecs.world import World
from shardfall.errors import ScriptError
from shardfall.mods.content import Content
from shardfall.narration import narrate
from shardfall.preview import Preview, effects_of
from shardfall.scene import Scene, look
from systems import hooks, order
from systems.battle.setup import BattleSetup, stage
from systems.battle.targets import eligible
from systems.engine import Engine, Entry, create_basics
from systems.processor import Command, Question, Refused
from systems.run.creation import open_run

T = TypeVar("T")

# Undoing a failed command replays the commands since the last snapshot, so that those that succeed
# pay nothing for it. This bounds that replay.
_SNAPSHOT_EVERY = 256


class Start(msgspec.Struct, omit_defaults=True):
    """With the content, all that a game's first state depends on."""

    seed: str
    permadeath: bool = False
    battle: BattleSetup | None = None  # one battle in place of a run


class Choice(NamedTuple):
    command: Command
    refusal: str | None  # why it is not legal now


class Observer(Protocol):
    """Hears of each command before the caller does. If it raises, the command is rolled back."""

    def applied(self, command: Command, log: list[Entry], state: Snapshot) -> None: ...

    def failed(self, command: Command, error: ScriptError) -> None: ...


class Game:
    """A run or a battle. Use it in a `with` block, or `close` it.

    With `explain`, log entries carry text, script lines and arithmetic. The game is the same
    without, and faster.
    """

    def __init__(self, content: Content, origin: Start | Snapshot, explain: bool = True) -> None:
        self.content = content
        self.observer: Observer | None = None
        self._explain = explain
        self._origin = origin
        self._since: list[Command] = []
        self._savepoint: Savepoint | None = None
        self._engine = self._build()
        self.opening = self._engine.log  # what happened before the first prompt

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.world.close()

    @property
    def prompt(self) -> str:
        """What the game is waiting for: `creation`, `trip`, `destination`, `choice`, `shop`,
        `action`, `rescue` or `recovery`; or `over`."""
        return self._engine.cursor.phase

    @property
    def actor(self) -> str:
        """The id of the unit that an `action` or `rescue` prompt is about."""
        return self._engine.cursor.actor

    @property
    def over(self) -> bool:
        return self._engine.cursor.phase == "over"

    @property
    def hash(self) -> str:
        return snapshots.digest(self.snapshot())

    def snapshot(self) -> Snapshot:
        if isinstance(self._origin, Start) or self._since:
            self._engine.world.enter()
            self._origin, self._since = snapshots.take(self._engine.world), []
        return self._origin

    def scene(self) -> Scene:
        """All that the player may know."""
        return self._looking(look)

    def choices(self) -> list[Choice]:
        """The commands worth offering now, with the reason against each that is not legal."""
        return [Choice(command, self.refusal(command)) for command in self.candidates()]

    def candidates(self) -> list[Command]:
        return [] if self.over else list(self._question().candidates(self._enter()))

    def targets(self, kind: str) -> list[str]:
        """The units that the actor could aim a skill with this `target` at, whatever its reach."""
        engine = self._engine
        engine.world.enter()
        return [unit.id for unit in eligible(engine, engine.units[engine.cursor.actor], kind)]

    def legal(self) -> list[Command]:
        return [command for command, refusal in self.choices() if refusal is None]

    def refusal(self, command: Sequence[str]) -> str | None:
        """Why `apply` would refuse. A command whose check fails in a script is offered all the
        same: applying it reports the error."""
        try:
            self._question(tuple(command)).accept(self._enter(), tuple(command))
        except Refused as refused:
            return str(refused)
        except ScriptError:
            pass
        return None

    def preview(self, command: Sequence[str]) -> Preview:
        """What a command would do, and how likely. It uses no dice and changes nothing."""
        engine, command = self._enter(), tuple(command)
        try:
            question = self._question(command)
            deed = question.accept(engine, command)
            if not question.may_preview(command):
                return Preview(hidden=True)
            self._savepoint = self._savepoint or Savepoint(engine.world)
            return Preview(effects_of(engine.trial(deed, self._savepoint)))
        except Refused as refused:
            return Preview(refusal=str(refused))
        except ScriptError as error:
            return Preview(error=error)

    def apply(self, command: Sequence[str]) -> list[Entry]:
        """Plays on to the next prompt, and returns the log. Raises Refused or ScriptError, and then
        the game is as it was."""
        command = tuple(command)
        origin, since = self._origin, self._since
        try:
            log = self._step(self._enter(), command)
            if self.observer or len(since) >= _SNAPSHOT_EVERY:
                self._origin, self._since = snapshots.take(self._engine.world), []
                if self.observer:
                    self.observer.applied(command, log, self._origin)
            else:
                since.append(command)
        except Refused:
            raise
        except BaseException as error:
            self._origin, self._since = origin, since
            self.close()
            self._engine = self._build()
            if self.observer and isinstance(error, ScriptError):
                self.observer.failed(command, error)
            raise
        finally:
            self._savepoint = None
        return log

    def _enter(self) -> Engine:
        self._engine.world.enter()
        self.content.scripts.begin()
        return self._engine

    def _looking(self, function: Callable[[Engine], T]) -> T:
        """A failing query hook must not take the screen away, so then it looks without hooks."""
        engine = self._enter()
        listeners = engine.listeners
        try:
            return function(engine)
        except ScriptError:
            engine.listeners = {}
            return function(engine)
        finally:
            engine.listeners = listeners

    def _question(self, command: Command = ()) -> Question:
        question = order.QUESTIONS.get(self._engine.cursor.phase)
        if question is None:
            raise Refused("The game is over.")
        return order.GRANTS if command and command[0] == "grant" else question

    def _step(self, engine: Engine, command: Command) -> list[Entry]:
        question = self._question(command)
        deed = question.accept(engine, command)
        engine.log = []
        question.begin(engine, deed)
        return _settle(engine)

    def _build(self) -> Engine:
        origin, content = self._origin, self.content
        in_run = origin.battle is None if isinstance(origin, Start) else "@run" in origin
        world = World(order.RUN if in_run else order.BATTLE)
        try:
            if isinstance(origin, Start):
                create_basics(world, origin.seed)
            else:
                snapshots.restore(world, origin)
            engine = Engine(world, content.definitions, content.scripts)
            if self._explain:
                engine.explain = lambda entry: self._annotate(engine, entry)
            content.scripts.begin()
            if not isinstance(origin, Start):
                hooks.refresh(engine)
            elif origin.battle:
                stage(engine, origin.battle)
            else:
                open_run(engine, origin.permadeath)
            _settle(engine)
            for command in self._since:
                content.scripts.begin()
                self._step(engine, command)
        except BaseException:
            world.close()
            raise
        return engine

    def _annotate(self, engine: Engine, entry: Entry) -> None:
        if at := self.content.scripts.sandbox.where():
            entry["at"] = at
        if "text" not in entry:
            entry["text"] = narrate(entry, engine.content, lambda unit: engine.units[unit].name)


def _settle(engine: Engine) -> list[Entry]:
    cursor = engine.cursor
    while not cursor.waiting:
        esper.process(engine)
    return engine.log
