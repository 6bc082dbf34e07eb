"""Named streams of splitmix64, so that one extra roll in one stream shifts no other."""

from hashlib import blake2b

from ecs.components import Dice

_MASK = (1 << 64) - 1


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


def take_forced(dice: Dice, purpose: str) -> int:
    values = dice.forced[purpose]
    return values.pop(0) if len(values) > 1 else values[0]


def begin_epoch(dice: Dice, epoch: int) -> None:
    dice.epoch = epoch
    dice.streams = {}
