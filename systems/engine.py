"""What every rule works on: the world, the content, the dice and the log."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ecs import dice
from ecs.components import Battle, Cursor, Dice, Party, Run, Unit
from ecs.definitions import Definitions
from ecs.snapshot import Savepoint
from ecs.world import World
from systems.behaviour import Behaviour

if TYPE_CHECKING:
    from systems.hooks import Listener

T = TypeVar("T")
Entry = dict[str, Any]
# Steers a trial. Given a roll's purpose and range, 0 to 1 for a chance, it gives the result, or
# None for the usual one.
Steer = Callable[[str, int, int], int | None]

# A preview follows the outcome that the player is asking about. Other rolls go the likelier way.
_ASSUMED = {"hit": True, "effect": True, "crit": False, "disrupt": False, "flee": True}


def create_basics(world: World, seed: str) -> None:
    world.create("@cursor", Cursor())
    world.create("@dice", Dice(seed))
    world.create("@party", Party())


class Engine:
    """Holds no state of its own between commands: an engine over a restored world is as good."""

    def __init__(
        self,
        world: World,
        content: Definitions,
        behaviour: Behaviour,
        explain: Callable[[Entry], None] | None = None,
    ) -> None:
        self.world = world
        self._take_units()
        world.on_change = self._take_units
        self.content = content
        self.tuning = content.tuning
        self.behaviour = behaviour
        self.cursor = world.one(Cursor)
        self.dice = world.one(Dice)
        self.party = world.one(Party)
        self.battle = world.all(Battle).get("@battle")
        self.listeners: dict[str, list[Listener]] = {}  # kept by systems.hooks
        self.deed: Callable[[], None] | None = None  # the accepted command, until it is done
        self.explain = explain  # adds text and script lines to an entry
        self.new_log()
        self.assuming = False  # in a trial, no dice are rolled
        self._steer: Steer | None = None
        self.underway: set[str] = set()  # guards against rules that would re-enter themselves

    def _take_units(self) -> None:
        self.units = self.world.all(Unit)

    @property
    def run(self) -> Run:
        return self.world.one(Run)

    @property
    def in_run(self) -> bool:
        """False in a battle that stands alone."""
        return "@run" in self.world

    def new_id(self, kind: str) -> str:
        self.cursor.serial += 1
        return f"{kind}#{self.cursor.serial}"

    def go(self, phase: str) -> None:
        self.cursor.phase = phase

    def ask(self, phase: str) -> None:
        """Stops the game until a command for this phase comes."""
        self.cursor.phase = phase
        self.cursor.waiting = True

    def new_log(self) -> None:
        self.log: list[Entry] = []
        self.note = self._note_explained if self.explain else self.log.append

    def _note_explained(self, entry: Entry, /) -> None:
        assert self.explain
        self.log.append(entry)
        self.explain(entry)

    def chance(self, percent: int, purpose: str, stream: str = "", den: int = 1) -> bool:
        """True `percent` / `den` times in a hundred."""
        if self.assuming:
            steered = self._steer(purpose, 0, 1) if self._steer else None
            result = _ASSUMED.get(purpose, percent >= 50 * den) if steered is None else steered == 1
        elif purpose in self.dice.forced:
            result = bool(dice.take_forced(self.dice, purpose))
        else:
            stream = stream or ("battle" if self.battle else "event")
            result = dice.draw(self.dice, stream, 100 * den) < percent
        self.note({"kind": "roll", "purpose": purpose, "chance": percent // den, "result": result})
        return result

    def roll(self, low: int, high: int, purpose: str, stream: str = "") -> int:
        if self.assuming:
            steered = self._steer(purpose, low, high) if self._steer else None
            result = (low + high) // 2 if steered is None else steered
        elif purpose in self.dice.forced:
            result = max(low, min(high, dice.take_forced(self.dice, purpose)))
        else:
            stream = stream or ("battle" if self.battle else "event")
            result = low + dice.draw(self.dice, stream, high - low + 1)
        self.note({"kind": "roll", "purpose": purpose, "low": low, "high": high, "result": result})
        return result

    def pick(self, items: Sequence[T], purpose: str, stream: str = "") -> T:
        return items[self.roll(1, len(items), purpose, stream) - 1]

    def weighted(self, weights: dict[T, int], purpose: str, stream: str = "") -> T:
        """A sole candidate needs no roll. A forced roll counts the candidates from 1."""
        candidates = [item for item, weight in weights.items() if weight > 0]
        if len(candidates) == 1:
            return candidates[0]
        if purpose in self.dice.forced:
            return self.pick(candidates, purpose)
        left = self.roll(1, sum(weights.values()), purpose, stream)
        for item in candidates:
            left -= weights[item]
            if left <= 0:
                break
        return item

    def trial(
        self,
        deed: Callable[[], None],
        savepoint: Savepoint | None = None,
        steer: Steer | None = None,
    ) -> list[Entry]:
        """The log that `deed` would give with assumed rolls. The game stays as it is."""
        self.behaviour.commit()
        savepoint = savepoint or Savepoint(self.world)
        before = self.log, self.note, self.explain, self.assuming, self.listeners, self.underway
        self.explain, self.assuming, self.underway = None, True, set()
        outer_steer, self._steer = self._steer, steer
        self.new_log()
        try:
            deed()
            return self.log
        finally:
            self.behaviour.discard()
            savepoint.roll_back()
            self._steer = outer_steer
            self.log, self.note, self.explain, self.assuming, self.listeners, self.underway = before
