"""Named streams of splitmix64, so that one extra roll in one stream shifts no other."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

from ecs.components import Dice
from ecs.definitions import Definitions
from ecs.log import LogEntry

_MASK = (1 << 64) - 1

T = TypeVar("T")
# Steers a trial. Given a roll's purpose and range, 0 to 1 for a chance, it gives the result, or
# None for the usual one.
Steer = Callable[[str, int, int], int | None]


def seed_stream(*parts: str | int) -> int:
    text = "\0".join(map(str, parts)).encode("utf-8", "surrogatepass")
    return int.from_bytes(blake2b(text, digest_size=8).digest(), "big")


def draw(dice: Dice, stream: str, sides: int) -> int:
    """A number from 0 to `sides` - 1."""
    streams = dice.streams
    state = streams[stream] if stream in streams else seed_stream(dice.seed, stream, dice.epoch)
    z = streams[stream] = (state + 0x9E3779B97F4A7C15) & _MASK
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
    return ((z ^ (z >> 31)) * sides) >> 64


class Chance(LogEntry, tag="roll"):
    """A yes or no was rolled, at `chance` percent."""

    purpose: str
    chance: int
    result: bool

    def sentence(self, content: Definitions) -> str:
        return "Roll for {purpose} at {chance}%: " + ("yes." if self.result else "no.")


class Roll(LogEntry):
    """A number was rolled."""

    wording = "Roll for {purpose} from {low} to {high}: {result}."

    purpose: str
    low: int
    high: int
    result: int


class Roller:
    """Rolls for a purpose, by which a test can force the result, and notes each roll in the log."""

    assumed = False
    private = False  # they are a bot's own dice, so a query may roll them

    def __init__(self, state: Dice, note: Callable[[LogEntry], None]) -> None:
        self.state = state
        self.stream = "main"  # for the rolls that name none
        self._note = note

    def begin_epoch(self, epoch: int) -> None:
        self.state.epoch = epoch
        self.state.streams = {}

    def force(self, purpose: str, values: list[int]) -> None:
        """No values gives the purpose back to the dice."""
        self.state.forced.pop(purpose, None)
        if values:
            self.state.forced[purpose] = values

    def chance(self, percent: int, purpose: str, stream: str = "", den: int = 1) -> bool:
        """True `percent` / `den` times in a hundred."""
        if purpose in self.state.forced:
            result = bool(self._take_forced(purpose))
        else:
            result = draw(self.state, stream or self.stream, 100 * den) < percent
        self._note(Chance(purpose, percent // den, result))
        return result

    def roll(self, low: int, high: int, purpose: str, stream: str = "") -> int:
        if purpose in self.state.forced:
            result = max(low, min(high, self._take_forced(purpose)))
        else:
            result = low + draw(self.state, stream or self.stream, high - low + 1)
        self._note(Roll(purpose, low, high, result))
        return result

    def pick(self, items: Sequence[T], purpose: str, stream: str = "") -> T:
        return items[self.roll(1, len(items), purpose, stream) - 1]

    def weighted(self, weights: dict[T, int], purpose: str, stream: str = "") -> T:
        """A sole candidate needs no roll. A forced roll counts the candidates from 1."""
        candidates = [item for item, weight in weights.items() if weight > 0]
        if len(candidates) == 1:
            return candidates[0]
        if purpose in self.state.forced:
            return self.pick(candidates, purpose)
        left = self.roll(1, sum(weights.values()), purpose, stream)
        for item in candidates:
            left -= weights[item]
            if left <= 0:
                break
        return item

    def _take_forced(self, purpose: str) -> int:
        values = self.state.forced[purpose]
        return values.pop(0) if len(values) > 1 else values[0]


class AssumedRoller(Roller):
    """Rolls nothing. A chance goes as `outcomes` has it for its purpose, or else the likelier way,
    and a number is the middle one."""

    assumed = True

    def __init__(
        self,
        state: Dice,
        note: Callable[[LogEntry], None],
        outcomes: Mapping[str, bool],
        steer: Steer | None,
    ) -> None:
        super().__init__(state, note)
        self._outcomes, self._steer = outcomes, steer

    def chance(self, percent: int, purpose: str, stream: str = "", den: int = 1) -> bool:
        steered = self._steer(purpose, 0, 1) if self._steer else None
        usual = self._outcomes.get(purpose, percent >= 50 * den)
        result = usual if steered is None else steered == 1
        self._note(Chance(purpose, percent // den, result))
        return result

    def roll(self, low: int, high: int, purpose: str, stream: str = "") -> int:
        steered = self._steer(purpose, low, high) if self._steer else None
        result = (low + high) // 2 if steered is None else steered
        self._note(Roll(purpose, low, high, result))
        return result
