"""The log entries that may come both in battle and outside it."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from ecs.log import LogEntry, literal
from ecs.words import counted, times
from systems.definitions import Definitions
from systems.fields import (
    DamageCause,
    ItemId,
    JobId,
    PoolId,
    RelicId,
    SkillId,
    StatusEnd,
    StatusId,
    UnitId,
)
from systems.stats import Stat


class Damage(LogEntry):
    """A unit has lost HP, and has `hp` left. `by` is the id of the definition that did it."""

    unit: UnitId
    source: UnitId | None
    cause: DamageCause
    by: str
    amount: int
    hp: int

    def sentence(self, content: Definitions) -> str:
        if self.cause == "tick" and self.by in content.statuses:
            return "{unit} loses {amount} HP to " + literal(content.statuses[self.by].name) + "."
        return "{unit} loses {amount} HP."


class Fell(LogEntry):
    """A unit is down to 0 HP."""

    wording = "{unit} falls."

    unit: UnitId


class Heal(LogEntry):
    """A unit has been healed, and now has `hp`."""

    unit: UnitId
    amount: int
    hp: int

    def sentence(self, content: Definitions) -> str:
        return "{unit} regains {amount} HP." if self.amount else "{unit} regains no HP."


class Revive(LogEntry):
    """A fallen unit has been brought back."""

    wording = "{unit} is back up with {hp} HP."

    unit: UnitId
    hp: int


class Mana(LogEntry):
    """A script has changed a unit's mana by `amount`, to `mana`."""

    unit: UnitId
    amount: int
    mana: int

    def sentence(self, content: Definitions) -> str:
        return f"{{unit}} {'loses' if self.amount < 0 else 'regains'} {abs(self.amount)} mana."


class Pool(LogEntry):
    """A unit's pool has moved by `amount`, to `value`. It is `paid` if that was a skill's cost."""

    unit: UnitId
    pool: PoolId
    amount: int
    value: int
    paid: bool = False

    def sentence(self, content: Definitions) -> str:
        return "{unit}'s {pool} " + ("rises" if self.amount > 0 else "falls") + " to {value}."


class Relic(LogEntry):
    """The party has gained a relic."""

    wording = "The party gains {relic}."

    relic: RelicId


class RelicLost(LogEntry):
    """The party has lost a relic."""

    wording = "The party loses {relic}."

    relic: RelicId


class Restore(LogEntry):
    """A unit has rested."""

    wording = "{unit} has {hp} HP and {mana} mana."

    unit: UnitId
    hp: int
    mana: int


class Blocked(LogEntry):
    """A hook has stopped something from happening to a unit."""

    unit: UnitId
    what: Literal["damage", "hit", "heal", "status", "stage"]
    status: StatusId | UnsetType = UNSET

    def sentence(self, content: Definitions) -> str:
        return {
            "damage": "{unit} is unharmed.",
            "hit": "The blow never reaches {unit}.",
            "heal": "{unit} cannot be healed.",
            "status": "{unit} resists {status}.",
            "stage": "{unit} is unmoved.",
        }[self.what]


class Status(LogEntry):
    """A unit has a new status."""

    unit: UnitId
    status: StatusId
    level: int
    turns: int | None

    def sentence(self, content: Definitions) -> str:
        level = f" {self.level}" if self.level > 1 else ""
        span = f" for {counted(self.turns, 'turn')}" if self.turns else ""
        return "{unit} gets {status}" + level + span + "."


class StatusHeld(LogEntry):
    """A status has been inflicted on a unit that has it at its highest level."""

    wording = "{unit} already has {status}."

    unit: UnitId
    status: StatusId


class StatusChanged(LogEntry):
    """A status's turns have been set, or its level has moved by `change`."""

    unit: UnitId
    status: StatusId
    level: int
    change: int
    turns: int | None

    def sentence(self, content: Definitions) -> str:
        return "{unit}'s {status} " + ("is now at {level}." if self.change else "lingers.")


class StatusEnded(LogEntry):
    """A unit has lost a status."""

    unit: UnitId
    status: StatusId
    level: int
    reason: StatusEnd

    def sentence(self, content: Definitions) -> str:
        return {
            "expired": "{unit}'s {status} ends.",
            "cured": "{unit} is rid of {status}.",
            "death": "{unit}'s {status} ends with the fall.",
            "battle_end": "{unit}'s {status} ends with the battle.",
        }[self.reason]


class NothingToCure(LogEntry):
    """A cure has removed nothing."""

    wording = "{unit} has nothing that this cures."

    unit: UnitId


class Stats(LogEntry):
    """Level, gear or crystals have changed these stats, each from the first value to the second."""

    unit: UnitId
    changes: dict[Stat, list[int]]

    def sentence(self, content: Definitions) -> str:
        names = content.stat_names
        steps = (f"{names[stat]} {old} -> {new}" for stat, (old, new) in self.changes.items())
        return "{unit}: " + literal(", ".join(steps)) + "."


class Move(LogEntry):
    """A unit has changed its tile."""

    wording = "{unit} moves to tile {to}."

    unit: UnitId
    start: int = msgspec.field(name="from")
    to: int


class Unlock(LogEntry):
    """Use has unlocked one of a crystal's abilities."""

    wording = "The {job} crystal unlocks {skill}!"

    job: JobId
    skill: SkillId


class Gold(LogEntry):
    """The party's gold has changed by `amount`, to `gold`."""

    amount: int
    gold: int

    def sentence(self, content: Definitions) -> str:
        return f"The party {'gains' if self.amount > 0 else 'parts with'} {abs(self.amount)} gold."


class Gain(LogEntry):
    """Items have come into the bag."""

    item: ItemId
    count: int

    def sentence(self, content: Definitions) -> str:
        return "The party gains {item}" + times(self.count) + "."


class Lose(LogEntry):
    """Items have been paid, sold or taken."""

    item: ItemId
    count: int

    def sentence(self, content: Definitions) -> str:
        return "The party parts with {item}" + times(self.count) + "."


class Mystery(LogEntry):
    """Unidentified items have come into the bag."""

    disguise: str
    count: int

    def sentence(self, content: Definitions) -> str:
        return "The party gains something unidentified: {disguise}" + times(self.count) + "."


class Identify(LogEntry):
    """An unidentified item is now known."""

    wording = "It turns out to be {item}."

    item: ItemId
