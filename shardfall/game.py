"""The one way in and out: `Game` offers a prompt, and applies a command whole or not at all."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeVar

import msgspec

from ecs import adoption
from ecs import snapshot as snapshots
from ecs.commands import Command, Prompt, Refused
from ecs.components import PROFILE, Dice
from ecs.log import Entry, LogEntry
from ecs.schedule import OVER
from ecs.snapshot import Snapshot, State
from shardfall.declared import settings
from shardfall.declared.panels import Panel, panels
from shardfall.errors import ScriptError
from shardfall.lua import saved
from shardfall.lua.limits import REPLAY_SLACK
from shardfall.mods.content import Content
from shardfall.playing import previews
from shardfall.playing.live import Live
from shardfall.playing.pinning import Redo, pin
from shardfall.playing.start import Start, prepared
from shardfall.playing.telling import Preview

__all__ = ["Choice", "Command", "Entry", "Game", "Observer", "Preview", "Refused", "Start"]

T = TypeVar("T")

# Undoing a failed command replays the commands since the last snapshot, so that those that succeed
# pay nothing for it. These bound that replay.
_SNAPSHOT_EVERY = 256
_MOST_STEPS_REPLAYED = 100_000_000  # of Lua, where a mod with API 2 may sweep a large world


class Choice(NamedTuple):
    command: Command
    refusal: str | None  # why it is not legal now


class Observer(Protocol):
    """Hears of each command before the caller does. If it raises, the command is rolled back."""

    def applied(self, command: Command, log: list[Entry], state: Snapshot) -> None: ...

    def failed(self, command: Command, error: ScriptError) -> None: ...


class Game:
    """Use it in a `with` block, or `close` it.

    With `explain`, log entries carry text, script lines and arithmetic. The game is the same
    without, and faster. It is then faster still with a `sink`, which gets the rules' own
    entries, while the logs that it returns stay empty.
    """

    def __init__(
        self,
        content: Content,
        origin: Start | Snapshot,
        explain: bool = True,
        earlier: Content | None = None,
        replay: bool = False,
        sink: list[LogEntry] | None = None,
    ) -> None:
        """`earlier` is the content that a snapshot's open event began on, if that has changed. A
        `replay` is of commands that have worked before, and so is lenient about limits."""
        self.content, self.earlier, self.rules = content, earlier, content.rules
        self.observer: Observer | None = None
        if isinstance(origin, Start):
            origin = prepared(origin, content)
        self._origin, self._explain = origin, explain
        self._since: list[Command] = []
        self._steps_since = 0
        slack = REPLAY_SLACK if replay else 1
        try:
            self._live = Live(content, earlier, origin, explain, slack, sink)
        except ScriptError as error:
            pin(error, content, earlier, lambda: origin)
            raise
        self.cursor = self._live.engine.cursor  # where the game stands; only to be read
        self.opening = self._live.opening  # what happened before the first prompt

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._live.close()

    # Looking, which changes nothing.

    @property
    def prompt(self) -> str:
        """The name of what the game is waiting for, or `over`."""
        return self.cursor.prompt

    @property
    def question(self) -> Prompt | None:
        """That prompt's declaration; None when the game is over."""
        return self._live.prompt

    @property
    def at_a_stop(self) -> bool:
        """Whether nothing is under way, such as an event."""
        question = self._live.prompt
        return question is not None and question.is_stop

    @property
    def actor(self) -> str:
        """The id of the entity whose turn it is."""
        return self.cursor.actor

    @property
    def over(self) -> bool:
        return self.cursor.phase == OVER

    @property
    def outcome(self) -> str:
        """How it has ended; empty until it is over."""
        return self.read(self.rules.result) if self.over else ""

    @property
    def events(self) -> int:
        """How many events are over."""
        return self.read(self.rules.progress)

    @property
    def hash(self) -> str:
        return snapshots.digest(self.snapshot())

    @property
    def spent(self) -> tuple[int, int]:
        """The instructions and requests of the command that has just been applied."""
        return self._live.spent or self.content.scripts.sandbox.spent()

    @property
    def settings(self) -> dict[str, bool | int | str]:
        return self.read(settings.in_force)

    @property
    def profile(self) -> dict[str, Any]:
        """Each mod's `ctx.profile` as it is now, as `Start` takes it."""
        return {mod: saved.load(text) for mod, text in self.profile_texts.items()}

    @property
    def profile_texts(self) -> dict[str, str]:
        tables = self._live.engine.shared.memory.items()
        return {key[len(PROFILE) :]: text for key, text in tables if key.startswith(PROFILE)}

    @property
    def definitions(self) -> Any:
        """The content's, with the descriptions that are functions as they read now."""
        known = self._live.engine.content
        if not known.describers:
            return known
        if self._live.described is None:
            texts = {
                key: known.description(known.by_kind[key[0]][key[1]]) for key in known.describers
            }
            self._live.described = known.telling(lambda each: texts[each.category, each.id])
        return self._live.described

    def snapshot(self) -> Snapshot:
        if isinstance(self._origin, Start) or self._since:
            self._origin, self._since = self._live.snapshot(), []
        return self._origin

    def peek(self) -> State:
        """The state as plain data. For a `tap`, it is that of the middle of a command."""
        live = self._live
        live.world.enter()
        if not live.scripts.where():
            live.scripts.commit()
        return snapshots.to_state(live.snapshot())

    def tap(self, listener: Callable[[Entry], None]) -> None:
        """Has it hear each log entry as that is explained."""
        self._live.tap = listener

    def scene(self) -> Any:
        """All that the player may know."""
        return self.look(self.rules.scene)

    def panels(self) -> list[Panel]:
        """What mods show at this prompt."""
        return panels(self._live.enter())

    def fork(self, seed: str | None = None) -> "Game":
        """A copy that goes its own way. With a `seed`, its dice from here on are other ones."""
        snapshot = self.snapshot()
        if seed is not None:
            (dice,) = self.rules.components.decode(snapshot[Dice.sole])
            reseeded = msgspec.structs.replace(dice, seed=str(seed), streams={})
            snapshot = snapshot | {Dice.sole: snapshots.encode([reseeded])}
        return Game(self.content, snapshot, self._explain, self.earlier)

    def read(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls a function of the rules that takes the engine, and only queries components."""
        return function(self._live.engine, *arguments)

    def look(self, function: Callable[..., T], *arguments: Any) -> T:
        """The same for one that may fire queries. A failing hook must not take the screen away, so
        then it looks without hooks."""
        engine = self._live.enter()
        listeners = engine.listeners
        try:
            return function(engine, *arguments)
        except ScriptError:
            engine.listeners = {}
            return function(engine, *arguments)
        finally:
            engine.listeners = listeners

    def consult(self, function: Callable[..., T], *arguments: Any) -> T:
        """The same, but it raises the ScriptError."""
        try:
            return function(self._live.enter(), *arguments)
        except ScriptError as error:
            self._pin(error, lambda live, _: function(live.enter(), *arguments))
            raise

    def candidates(self) -> list[Command]:
        """The commands worth offering now, legal or not."""
        question = self._live.prompt
        return question.candidates(self._live.enter()) if question else []

    def choices(self) -> list[Choice]:
        """The same, with the reason against each that is not legal."""
        return [Choice(command, self.refusal(command)) for command in self.candidates()]

    def legal(self) -> list[Command]:
        return [command for command, refusal in self.choices() if refusal is None]

    def refusal(self, command: Sequence[str]) -> str | None:
        """Why `apply` would refuse."""
        refused = self.objection(command)
        return None if refused is None else str(refused)

    def objection(self, command: Sequence[str]) -> Refused | None:
        """What `apply` would raise. A command whose check fails in a script is offered all the
        same: applying it reports the error."""
        try:
            self._live.accept(tuple(command))
        except Refused as refused:
            return refused.with_traceback(None)
        except ScriptError:
            pass
        return None

    def preview(self, command: Sequence[str], rough: bool = False) -> Preview:
        """What a command would do, and how likely. It uses no dice and changes nothing. A `rough`
        one is quicker, and less exact about the odds."""
        return previews.preview(self._live, tuple(command), rough)

    # Changing.

    def apply(self, command: Sequence[str]) -> list[Entry]:
        """Plays on to the next prompt, and returns the log. Raises Refused or ScriptError, and then
        the game is as it was."""
        command = tuple(command)
        origin, since = self._origin, self._since
        if self.observer is not None and self.question:
            command = self.question.in_full(command)
        try:
            log = self._live.apply(command)
            if self._live.spent:
                self._steps_since += self._live.spent[0]
            is_due = len(since) >= _SNAPSHOT_EVERY or self._steps_since > _MOST_STEPS_REPLAYED
            if is_due or self.observer is not None:
                self._commit(command, log)
            else:
                since.append(command)
        except Refused:
            raise
        except BaseException as error:
            self._roll_back(origin, since, command, error, lambda live, _: live.apply(command))
            raise
        return log

    def adopt(self, content: Content) -> list[Entry]:
        """Goes on with other content. Raises Refused or ScriptError, and then nothing changes."""
        origin, old, earlier = self.snapshot(), self.content, self.earlier
        if content.game != old.game:
            raise Refused(f"This is a game of '{old.game}', and that content is '{content.game}'.")
        if reason := adoption.obstacle(self._live.enter().world, content.definitions):
            raise Refused(reason)
        paused = snapshots.paused_at(origin)
        command = ("adopt", content.hash)
        began_on = earlier if paused.get("outdated") else old if paused else None

        def redo(live: Live, stand_in: Callable[[Content], Content]) -> None:
            live.adopt(old, stand_in(content), began_on and stand_in(began_on))

        try:
            self.content, self.rules, self.earlier = content, content.rules, began_on
            log = self._live.adopt(old, content, began_on)
            self._commit(command, log)
        except BaseException as error:
            self.content, self.rules, self.earlier = old, old.rules, earlier
            self._roll_back(origin, [], command, error, redo)
            raise
        return log

    def _commit(self, command: Command, log: list[Entry]) -> None:
        self._origin, self._since, self._steps_since = self._live.snapshot(), [], 0
        if self.observer is not None:
            self.observer.applied(command, log, self._origin)

    def _roll_back(
        self,
        origin: Start | Snapshot,
        since: list[Command],
        command: Command,
        error: BaseException,
        redo: Redo,
    ) -> None:
        self.close()
        failed, self._origin, self._since = self._live, origin, since
        live = self._live = Live(self.content, self.earlier, origin, self._explain, REPLAY_SLACK)
        self.cursor = live.engine.cursor
        for each in since:
            live.apply(each)
        live.slack, live.tap, live.sink = failed.slack, failed.tap, failed.sink
        self._pin(error, redo)
        if self.observer is not None and isinstance(error, ScriptError):
            self.observer.failed(command, error)

    def _pin(self, error: BaseException, redo: Redo) -> None:
        pin(error, self.content, self.earlier, self.snapshot, redo)
