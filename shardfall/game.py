"""The one way in and out: `Game` offers a prompt, and applies one command at a time."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import NamedTuple, Protocol, Self, TypeVar

import esper
import msgspec

from ecs import snapshot as snapshots
from ecs.components import Frame, Run, Unit
from ecs.snapshot import Savepoint, Snapshot, State
from ecs.world import World
from shardfall.errors import ScriptError
from shardfall.lua.behaviour import LuaBehaviour
from shardfall.lua.limits import REPLAY_SLACK
from shardfall.mods.content import Content
from shardfall.narration import narrate
from shardfall.preview import Preview, effects_of
from shardfall.scene import Scene, look
from systems import adoption, hooks, order
from systems.battle.setup import BattleSetup, stage
from systems.battle.targets import eligible
from systems.engine import Engine, Entry, Steer, create_basics
from systems.processor import Command, Question, Refused
from systems.run.creation import open_run
from systems.units import clamp_everyone, party_hp_permille

__all__ = ["Choice", "Command", "Entry", "Game", "Observer", "Refused", "Start"]

T = TypeVar("T")

# Undoing a failed command replays the commands since the last snapshot, so that those that succeed
# pay nothing for it. This bounds that replay.
_SNAPSHOT_EVERY = 256


class Start(msgspec.Struct, omit_defaults=True):
    """With the content, all that a game's first state depends on."""

    seed: str
    permadeath: bool = False
    battle: BattleSetup | None = None  # one battle in place of a run
    state: State | None = None  # a state to go on from, in place of a beginning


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

    def __init__(
        self,
        content: Content,
        origin: Start | Snapshot,
        explain: bool = True,
        earlier: Content | None = None,
        replay: bool = False,
    ) -> None:
        """`earlier` is the content that a snapshot's open event began on, if that has changed. A
        `replay` is of commands that have worked before, and so is lenient about limits."""
        self.content, self.earlier = content, earlier
        self._slack = REPLAY_SLACK if replay else 1
        self.observer: Observer | None = None
        self._explain = explain
        self.tap: Callable[[Entry], None] | None = None  # hears each entry as it is explained
        from_state = isinstance(origin, Start) and origin.state
        self._origin = snapshots.from_state(from_state) if from_state else origin
        self._since: list[Command] = []
        self._savepoint: Savepoint | None = None
        self._engine = self._build(self._slack)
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
    def events(self) -> int:
        """How many events of the run are over."""
        self._engine.world.enter()
        return self._engine.run.events if self._engine.in_run else 0

    @property
    def progress(self) -> Run:
        """A copy of the run's counters: cheaper than a scene."""
        self._engine.world.enter()
        return copy(self._engine.run)

    def standing(self) -> tuple[str, int, int]:
        """A battle's outcome and round, and the heroes' HP in thousandths: cheaper than a scene."""
        engine = self._engine
        engine.world.enter()
        assert engine.battle
        return engine.battle.outcome, engine.battle.round, party_hp_permille(engine)

    def picked(self, picks: dict[str, str]) -> Command | None:
        """The command for the step of creation that is due, if `picks` has an answer for it."""
        step = self.candidates()[0][0] if self.prompt == "creation" else ""
        return (step, picks[step]) if step in picks else None

    @property
    def hash(self) -> str:
        return snapshots.digest(self.snapshot())

    def snapshot(self) -> Snapshot:
        if isinstance(self._origin, Start) or self._since:
            self._engine.world.enter()
            self._origin, self._since = snapshots.take(self._engine.world), []
        return self._origin

    def peek(self) -> State:
        """The state as plain data. For a `tap`, it is that of the middle of a command."""
        self._engine.world.enter()
        if not self._scripts.where():
            self._scripts.commit()
        return snapshots.to_state(snapshots.take(self._engine.world))

    @property
    def last_saved_at(self) -> str:
        """The script line that last changed a saved table."""
        return self._scripts.memories.last_change

    def scene(self) -> Scene:
        """All that the player may know."""
        return self._looking(look)

    def choices(self) -> list[Choice]:
        """The commands worth offering now, with the reason against each that is not legal."""
        return [Choice(command, self.refusal(command)) for command in self.candidates()]

    def candidates(self) -> list[Command]:
        return [] if self.over else list(_question(self._engine).candidates(self._enter()))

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
            _question(self._engine, tuple(command)).accept(self._enter(), tuple(command))
        except Refused as refused:
            return str(refused)
        except ScriptError:
            pass
        return None

    def preview(self, command: Sequence[str], rough: bool = False) -> Preview:
        """What a command would do, and how likely. It uses no dice and changes nothing. A `rough`
        one is quicker: it takes all that follows a hit to depend on it."""
        engine, command = self._enter(), tuple(command)
        try:
            question = _question(engine, command)
            deed = question.accept(engine, command)
            if not question.may_preview(command):
                return Preview(hidden=True)
            self._savepoint = self._savepoint or Savepoint(engine.world)
            log = engine.trial(deed, self._savepoint)
            return Preview(effects_of(log, None if rough else partial(self._retry, command)))
        except Refused as refused:
            return Preview(refusal=str(refused))
        except ScriptError as error:
            return Preview(error=error)

    def _retry(self, command: Command, steer: Steer) -> list[Entry]:
        engine = self._enter()
        deed = _question(engine, command).accept(engine, command)
        return engine.trial(deed, self._savepoint, steer)

    def apply(self, command: Sequence[str]) -> list[Entry]:
        """Plays on to the next prompt, and returns the log. Raises Refused or ScriptError, and then
        the game is as it was."""
        command = tuple(command)
        engine = self._enter()
        origin, since = self._origin, self._since
        try:
            log = _step(engine, command)
            if self.observer is not None or len(since) >= _SNAPSHOT_EVERY:
                self._commit(command, log)
            else:
                since.append(command)
        except Refused:
            raise
        except BaseException as error:
            self._roll_back(origin, since, command, error)
            raise
        self._savepoint = None
        return log

    def adopt(self, content: Content) -> list[Entry]:
        """Goes on with other content. Raises Refused or ScriptError, and then nothing changes."""
        origin, old, earlier = self.snapshot(), self.content, self.earlier
        frame = self._enter().world.all(Frame).get("@event")
        if reason := adoption.obstacle(self._engine, content.definitions):
            raise Refused(reason)
        command = ("adopt", content.hash)
        try:
            self.content = content
            self.earlier = (earlier if frame.outdated else old) if frame else None
            self._engine = engine = self._engine_for(self._engine.world, self._slack)
            versions = [{mod.id: mod.manifest.version for mod in c.mods} for c in (old, content)]
            adoption.adopt(engine, *versions)
            self._commit(command, _settle(engine))
        except BaseException as error:
            self.content, self.earlier = old, earlier
            self._roll_back(origin, [], command, error)
            raise
        self._savepoint = None
        return engine.log

    def _commit(self, command: Command, log: list[Entry]) -> None:
        self._origin, self._since = snapshots.take(self._engine.world), []
        if self.observer is not None:
            self.observer.applied(command, log, self._origin)

    def _roll_back(
        self, origin: Start | Snapshot, since: list[Command], command: Command, error: BaseException
    ) -> None:
        self.close()
        self._origin, self._since, self._savepoint = origin, since, None
        tap, self.tap = self.tap, None  # it has heard these commands already
        self._engine = self._build(REPLAY_SLACK)
        self.tap = tap
        if self.observer is not None and isinstance(error, ScriptError):
            self.observer.failed(command, error)

    def _enter(self) -> Engine:
        self._engine.world.enter()
        self._scripts.begin(self._slack)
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

    def _build(self, slack: int) -> Engine:
        origin = self._origin
        in_run = origin.battle is None if isinstance(origin, Start) else "@run" in origin
        world = World(order.RUN if in_run else order.BATTLE)
        try:
            if isinstance(origin, Start):
                create_basics(world, origin.seed)
            else:
                snapshots.restore(world, origin)
            engine = self._engine_for(world, slack)
            if not isinstance(origin, Start):
                hooks.refresh(engine)
            elif origin.battle:
                stage(engine, origin.battle)
            else:
                open_run(engine, origin.permadeath)
            if not engine.cursor.waiting:  # a restored prompt stays exactly as it was saved
                _settle(engine)
            for command in self._since:
                self._scripts.begin(slack)
                _step(engine, command)
        except BaseException:
            world.close()
            raise
        return engine

    def _engine_for(self, world: World, slack: int) -> Engine:
        earlier = self.earlier.scripts if self.earlier else None
        self._scripts = LuaBehaviour(self.content.scripts, earlier)
        self._scripts.begin(slack)
        explain = partial(self._annotate, world) if self._explain else None
        return Engine(world, self.content.definitions, self._scripts, explain)

    def _annotate(self, world: World, entry: Entry) -> None:
        if at := self._scripts.where():
            entry["at"] = at
        if "text" not in entry:
            entry["text"] = narrate(
                entry, self.content.definitions, lambda unit: world.all(Unit)[unit].name
            )
        if self.tap:
            self.tap(entry)


def _question(engine: Engine, command: Command = ()) -> Question:
    question = order.QUESTIONS.get(engine.cursor.phase)
    if question is None:
        raise Refused("The game is over.")
    return order.GRANTS if command and command[0] == "grant" else question


def _step(engine: Engine, command: Command) -> list[Entry]:
    question = _question(engine, command)
    deed = question.accept(engine, command)
    engine.new_log()
    question.begin(engine, deed)
    return _settle(engine)


def _settle(engine: Engine) -> list[Entry]:
    cursor = engine.cursor
    while not cursor.waiting:
        esper.process(engine)
    engine.behaviour.commit()
    if engine.tuning.battle.clamp_at_prompts:
        try:
            clamp_everyone(engine)
        except ScriptError as error:  # as in `_looking`: a hook may not be ready for every prompt
            if error.limit:
                raise
    return engine.log
