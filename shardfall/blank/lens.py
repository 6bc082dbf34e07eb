"""The states of a game that is a mod, as the replay tools read them."""

from collections import Counter
from collections.abc import Iterator

from ecs.schedule import OVER
from ecs.schemas import WORLD
from ecs.snapshot import State, cursor_of
from ecs.words import counted
from shardfall.blank.rules import Play
from shardfall.game import Entry, Start
from shardfall.replay.lens import Lens
from shardfall.replay.reports import value
from shardfall.replay.soundness import require


class BlankLens(Lens):
    def check_state(self, state: State) -> None:
        cursor, outcome = cursor_of(state), state[Play.sole]["Play"]["outcome"]
        require(bool(outcome) == (cursor.phase == OVER), "its outcome does not fit its prompt")
        require(outcome or cursor.question, "it is at no prompt")

    def overview(self, state: State) -> Iterator[str]:
        for name, fields in state.get(WORLD, {}).items():
            yield f"world.{name}: {value(fields)[:200]}"
        spawned = {entity: parts for entity, parts in state.items() if entity[0] != "@"}
        oldest = {name: entity for entity, parts in reversed(spawned.items()) for name in parts}
        counts = Counter(name for parts in spawned.values() for name in parts)
        for name, count in sorted(counts.items()):
            yield f"{name}: {count}, from {oldest[name]}"

    def without_prose(self, state: State) -> State:
        state["@cursor"]["Cursor"]["title"] = None
        return state

    def caption(self, start: Start, state: State, log: list[Entry]) -> tuple[str, list[str]]:
        play = Play(**state[Play.sole]["Play"])
        return ", ".join(filter(None, [counted(play.commands, "command"), play.outcome])), []
