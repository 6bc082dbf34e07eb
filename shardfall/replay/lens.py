"""What the replay tools need to know of a game. They run none of its scripts for this."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ecs.rules import Part
from ecs.snapshot import State, cursor_of
from shardfall.game import Entry, Start
from shardfall.mods.content import Content
from shardfall.replay.states import readable

Fields = dict[str, Any]


class Lens(Part):
    """A `readable` state has its defaults, and its saved tables as tables."""

    facts: Sequence[str] = ()  # further names that a condition can read
    # Examples, for the debugger's help.
    some_path = "world.karma.points"
    some_condition = 'world.karma.points < 10 or saw("say")'

    def check_state(self, state: State) -> None:
        """Raises Malformed unless a game could be in this state, which has its defaults."""

    def check_setup(self, setup: Any, content: Content) -> None:
        """Raises Malformed or Invalid unless a game can start from it."""

    def fact(self, name: str, state: State, wanted: Collection[str]) -> Any:
        """One of `facts`, or at least its `wanted` keys. By default, a sole component."""
        entity = f"@{name}"
        if entity not in state:
            return None
        return readable({entity: state[entity]}, self.rules)[entity][name.title()]

    def with_belongings(self, state: State, entities: Collection[str]) -> State:
        """Only these entities, and those that are shown as a part of them."""
        return {entity: state[entity] for entity in entities if entity in state}

    def shortcuts(self, state: State) -> dict[str, Fields]:
        """By entity of a readable state: further names for what it has."""
        return {}

    def overview(self, state: State) -> Iterable[str]:
        """A few lines on a readable state."""
        return list(state)

    def without_prose(self, state: State) -> State:
        """A readable state without what may be reworded while the game stays the same."""
        return state

    def culprits(self, log: list[Entry]) -> Iterable[tuple[str, Any]]:
        """The kinds and ids of what may have caused a log's last entry, the likeliest first."""
        return ()

    def is_a_run(self, state: State) -> bool:
        """Whether the lists of saves show it, and `--continue` may pick it."""
        return True

    def caption(self, start: Start, state: State, log: list[Entry]) -> tuple[str, list[str]]:
        """For a list of saves: how it stands after this last log, and on which terms it is."""
        return cursor_of(state).prompt, []
