"""A world in play, with the engine and the scripts that act on it. It cannot undo anything."""

from collections.abc import Callable
from functools import partial

import msgspec

from ecs import adoption
from ecs import snapshot as snapshots
from ecs.commands import Command, Deed, Prompt, Refused
from ecs.components import PROFILE, Cursor, Dice
from ecs.definitions import Definitions
from ecs.engine import Engine
from ecs.hooks import refresh_listeners
from ecs.log import Entry, LogEntry, narrate
from ecs.snapshot import Snapshot
from ecs.trials import Savepoint
from ecs.world import World
from shardfall.declared import settings
from shardfall.declared.asking import told
from shardfall.declared.commands import check_way_on
from shardfall.lua.behaviour import LuaBehaviour
from shardfall.mods.content import Content
from shardfall.playing.start import Start
from shardfall.support.text import one_line


class Live:
    engine: Engine
    scripts: LuaBehaviour

    def __init__(
        self,
        content: Content,
        earlier: Content | None,
        origin: Start | Snapshot,
        explain: bool,
        slack: int,
        sink: list[LogEntry] | None = None,
    ) -> None:
        """`slack` multiplies the scripts' limits."""
        self.rules, self.slack = content.rules, slack
        self.world = World(self.rules.components)
        self.tap: Callable[[Entry], None] | None = None
        self.sink = sink
        self.savepoint: Savepoint | None = None  # of this prompt, once a preview has needed one
        self.described: Definitions | None = None  # the same, once a screen has needed it
        self.spent: tuple[int, int] | None = None  # where later queries have renewed the budget
        self._explain = explain
        self._explained: list[Entry] = []
        try:
            if isinstance(origin, Start):
                for component in (Cursor(), Dice(origin.seed), self.rules.components.shared()):
                    self.world.create(component.sole, component)
                if self.rules.components.watched:
                    adoption.furnish(self.world)
                self._use(content, earlier)
                if origin.settings:
                    settings.store(self.engine, dict(origin.settings))
                for mod, text in origin.profile.items():
                    self.engine.shared.memory[PROFILE + mod] = text
                self.rules.start(self.engine, origin)
            else:
                snapshots.restore(self.world, origin)
                self._use(content, earlier)
                refresh_listeners(self.engine)
            # A restored prompt stays exactly as it was saved.
            is_restored = self.engine.cursor.waiting and not isinstance(origin, Start)
            self.opening = self._take_log() if is_restored else self._settle()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if hasattr(self, "scripts") and self.scripts.mirror:
            self.scripts.mirror.drop()
        self.world.close()

    def snapshot(self) -> Snapshot:
        self.world.enter()
        if self.scripts.mirror:
            self.scripts.mirror.fetch()
        return snapshots.take(self.world)

    def _use(self, content: Content, earlier: Content | None) -> None:
        self.rules = content.rules
        self.scripts = LuaBehaviour(
            content.scripts, earlier.scripts if earlier else None, self.world
        )
        self.scripts.begin(self.slack)
        on_entry = self._explain_entry if self._explain else None
        known = content.definitions
        if known.describers:
            known = known.telling(lambda definition: told(self.engine, definition))
        self.engine = self.rules.engine(self.world, known, self.scripts, self.rules, on_entry)

    def enter(self) -> Engine:
        """Call before each command, menu or preview, which then has the scripts' whole budget."""
        self.world.enter()
        self.scripts.begin(self.slack)
        return self.engine

    @property
    def prompt(self) -> Prompt | None:
        """None when the game is over."""
        return self.rules.schedule.prompt_at(self.engine.cursor)

    def accept(self, command: Command) -> Deed:
        """Raises Refused, having changed nothing."""
        engine = self.enter()
        prompt = self.rules.schedule.prompt_at(engine.cursor)
        if prompt is None:
            raise Refused("The game is over.")
        if command and command[0] in self.rules.anytime:
            return self.rules.anytime[command[0]].accept(engine, *command[1:])
        return prompt.accept(engine, command)

    def apply(self, command: Command) -> list[Entry]:
        deed, rules = self.accept(command), self.rules
        if command[0] in rules.anytime:
            deed()
        else:
            rules.schedule.carry_out(self.engine, deed)
        return self._settle()

    def adopt(self, old: Content, new: Content, earlier: Content | None) -> list[Entry]:
        if self.scripts.mirror:
            self.scripts.mirror.drop()
        self._use(new, earlier)
        adoption.take_over(self.engine, new.rules.components)
        settings.store(self.engine, settings.in_force(self.engine))
        versions = [{mod.id: mod.manifest.version for mod in each.mods} for each in (old, new)]
        self.rules.adopt(self.engine, partial(adoption.migrate, self.engine, *versions))
        cursor = self.engine.cursor
        if cursor.question and not self.prompt:
            if not self.rules.schedule.prompts[cursor.phase].offers:
                raise Refused(
                    f"The game is at the prompt '{cursor.question}', and the new content lacks it; "
                    "give the mod a new version, with a migrate hook that calls ctx:prompt."
                )
            cursor.question = cursor.title = ""
        return self._settle()

    def _settle(self) -> list[Entry]:
        """Plays on to the next prompt, and gives what has been noted since the last."""
        engine, self.savepoint, self.described = self.engine, None, None
        self.rules.schedule.run(engine)
        self.scripts.commit()
        self.rules.at_prompt(engine)
        engine.offered = {}
        if self.scripts.mirror:
            self.spent = self.scripts.spent()
        if engine.cursor.question:
            check_way_on(engine)
        return self._take_log()

    def _take_log(self) -> list[Entry]:
        noted = self.engine.log
        if self.sink is not None:
            self.sink.extend(noted)
            log = []
        elif self._explain:
            log, self._explained = self._explained, []
        else:
            log = msgspec.to_builtins(noted)
        noted.clear()
        return log

    def _explain_entry(self, noted: LogEntry) -> None:
        """Its script line and the names in its sentence are those of this very moment."""
        entry: Entry = msgspec.to_builtins(noted)
        self._explained.append(entry)
        if at := self.scripts.where():
            entry["at"] = at
        if "text" not in entry:
            entry["text"] = one_line(narrate(noted, self.engine.content, self.engine.name_of))
        if self.tap:
            self.tap(entry)
