"""A game as a mod's Lua test holds it. Each public method and property is part of the test API."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ecs.components import Cursor
from ecs.engine import Engine
from ecs.schemas import WORLD, Declared, schemas_in
from ecs.snapshot import Snapshot, State, from_state, to_state
from shardfall.declared.boards import as_text
from shardfall.declared.checks import stored_fields
from shardfall.declared.kinds import Filter
from shardfall.errors import unknown
from shardfall.game import Command, Entry, Game, Refused
from shardfall.lua import saved
from shardfall.lua.mirror import SPAWNED
from shardfall.support.schema import Invalid

Words = list[int | str]


class Bench:
    def __init__(self, game: Game, mod: str) -> None:
        self._game, self._mod = game, mod
        self._log = list(game.opening)

    def _close(self) -> None:
        self._game.close()

    def _apply(self, command: Command) -> None:
        try:
            self._log += self._game.apply(command)
        except Refused as refused:
            raise Invalid(f"'{' '.join(command)}' is refused: {refused}") from None

    def _meant(self, words: Words, more: Words | None) -> Command:
        """The mod's own ids may go without their prefix, unless that is how they are offered."""
        given = str(words[0]).split() if len(words) == 1 else map(str, words)
        typed = (*given, *map(str, more or ())) or ("",)
        question = self._game.question
        if question and question.in_full(typed) in self._game.candidates():
            return typed
        own = {key for known in self._game.content.definitions.by_kind.values() for key in known}
        return (typed[0], *(key if (key := f"{self._mod}:{w}") in own else w for w in typed[1:]))

    def _entity(self, engine: Engine, entity: str) -> dict[str, Any]:
        content, found = self._game.content, dict[str, Any](id=entity)
        names = content.scripts.names.all_for(content.definitions.by_kind["component"], self._mod)
        for name, key in names.items():
            component = engine.world.get(entity, engine.world.catalogue.named[key])
            is_own_in_full = name == key and key.startswith(f"{self._mod}:")
            if isinstance(component, Declared) and not is_own_in_full:
                fields = found[name] = component.values()
                fields.update({table: saved.load(fields[table]) for table in component.tables})
        return found

    def command(self, words: Words, more: Words | None = None) -> None:
        """Applies any command, as text or as a list of words: `"buy potion"`, `"grant gold 5"`."""
        self._apply(self._meant(words, more))

    def legal(self) -> list[str]:
        """The commands that are legal now."""
        return [" ".join(command) for command in self._game.legal()]

    def rolls(self, rolls: dict[str, list[bool | int]]) -> None:
        """Forces rolls from now on, by their purpose. The last of a list repeats."""
        for purpose, values in rolls.items():
            self._apply(("grant", "rolls", purpose, *(str(int(value)) for value in values)))

    def restore(self) -> None:
        """Saves the game and loads it again, as quitting and continuing would."""
        self._go_on_from(self._game.snapshot())

    def _go_on_from(self, snapshot: Snapshot) -> None:
        old = self._game
        self._game = Game(old.content, snapshot)
        old.close()

    def query(self, filter: Filter) -> list[dict[str, Any]]:
        """As `ctx:query`, but each entity is a plain copy: its `id`, and its components by name."""
        if not filter.having:
            raise Invalid('game:query needs a component, as in game:query { "heat" }')

        def matching(engine: Engine) -> list[dict[str, Any]]:
            kinds = engine.world.catalogue.named.__getitem__
            found = engine.world.query(
                *map(kinds, filter.having), without=map(kinds, filter.without)
            )
            return [self._entity(engine, entity) for entity in found]

        self._game.snapshot()  # which brings the components up to date
        return self._game.read(matching)

    def spawn(self, components: dict[str, Any]) -> str:
        """Sets a position up, as `ctx:spawn` would. Returns the entity's id."""
        with self._editing() as state:
            cursor = state[Cursor.sole]["Cursor"]
            cursor["serial"] = cursor.get("serial", 0) + 1
            entity = f"{SPAWNED}{cursor['serial']}"
            state[entity] = self._changed({}, components, is_world=False)
        return entity

    def set(self, id: str, components: dict[str, Any]) -> None:
        """Sets fields of an entity, or of `"world"`: `{ heat = { value = 3 }, wall = false }`. A
        component is added if need be, and `false` takes it away."""
        entity = WORLD if id == "world" else id
        with self._editing() as state:
            if entity not in state:
                raise Invalid(f"there is no entity '{id}'")
            state[entity] = self._changed(state[entity], components, entity == WORLD)

    def despawn(self, id: str) -> None:
        """Ends an entity that has been spawned."""
        with self._editing() as state:
            if not (id.startswith(SPAWNED) and id in state):
                raise Invalid(f"there is no spawned entity '{id}'")
            del state[id]

    @contextmanager
    def _editing(self) -> Iterator[State]:
        state = to_state(self._game.snapshot())
        yield state
        self._go_on_from(from_state(state, self._game.rules.components))

    def _changed(
        self, old: dict[str, Any], given: dict[str, Any], is_world: bool
    ) -> dict[str, Any]:
        content, parts = self._game.content, dict(old)
        known: dict[str, Any] = content.definitions.by_kind["component"]
        for name, fields in given.items():
            key = content.scripts.names.resolve(known, "component", name, self._mod)
            declared = known[key]
            if declared.world != is_world or (is_world and fields is False):
                raise Invalid(f"'{key}' is {'always' if declared.world else 'never'} the world's")
            if fields is False:
                parts.pop(key, None)
            else:
                usual = schemas_in(content.rules.components)[key].fields
                parts[key] = parts.get(key, usual) | stored_fields(declared, fields)
        return parts

    def panel(self, id: str) -> str:
        """What a panel shows now, as the plain screen has it."""
        shown = {panel.id: panel for panel in self._game.panels()}
        key = self._game.content.scripts.names.find(shown, id, self._mod)
        if key is None:
            raise Invalid(f"at the prompt '{self.prompt}': {unknown('panel', id, shown)}")
        if error := shown[key].error:
            raise error
        return "\n".join(text for text, _ in as_text([shown[key]]))

    def log(self, kind: str | None = None) -> list[Entry]:
        """The log's entries so far, or those of one kind."""
        return [entry for entry in self._log if kind in (None, entry["kind"])]

    def said(self, text: str) -> bool:
        """Whether a line of the log has this text in it."""
        return any(text in entry["text"] for entry in self._log)

    @property
    def prompt(self) -> str:
        """The name of what the game waits for, or `"over"`."""
        return self._game.prompt

    @property
    def state(self) -> dict[str, Any]:
        """This mod's `ctx.state`."""
        text = self._game.read(lambda engine: engine.shared.memory.get(self._mod, ""))
        table: dict[str, Any] = saved.load(text)
        return table

    @property
    def profile(self) -> dict[str, Any]:
        """Each mod's `ctx.profile`, by its id, as `run` takes it for the next game."""
        return self._game.profile

    @property
    def world(self) -> dict[str, Any]:
        """A plain copy of `ctx.world`."""
        self._game.snapshot()
        return self._game.read(self._entity, WORLD)


def api_of(bench: type) -> dict[str, Any]:
    """Its part of the test API, by name."""
    classes = (each for each in reversed(bench.__mro__) if issubclass(each, Bench))
    return {
        name: member for each in classes for name, member in vars(each).items() if name[0] != "_"
    }
