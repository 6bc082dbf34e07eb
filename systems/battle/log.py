"""The log entries of a battle."""

from typing import Any

from msgspec import UNSET, UnsetType

from ecs.log import LogEntry, literal
from systems.definitions import Definitions
from systems.fields import (
    ActionKind,
    BattleOutcome,
    ItemId,
    MonsterId,
    Rank,
    SkillId,
    StatusId,
    TypeId,
    UnitId,
)
from systems.stats import STAT_NAMES, StagedStat


class Battle(LogEntry):
    """A battle begins. `level` and `rank` are the highest among the monsters."""

    wording = "Battle: {monsters}."

    monsters: list[UnitId]
    level: int
    rank: Rank


class Round(LogEntry):
    """A round begins."""

    wording = "Round {round}."

    round: int


class Action(LogEntry):
    """A unit takes an action, and pays `mana` for it. `answer` is one of its `choices`."""

    unit: UnitId
    action: ActionKind
    skill: SkillId | None
    item: ItemId | None
    target: UnitId | None
    mana: int
    answer: str | UnsetType = UNSET

    def sentence(self, content: Definitions) -> str:
        if command := content.by_kind["command"].get(self.action):
            return "{unit}: " + literal(getattr(command, "title", command.id)) + "."
        aimed = " on {target}" if self.target and self.target != self.unit else ""
        aimed += f": {literal(self.answer)}" if self.answer else ""
        return {
            "attack": "{unit} attacks {target}.",
            "skill": "{unit} uses {skill}" + aimed + ".",
            "item": "{unit} uses {item}" + aimed + ".",
            "defend": "{unit} defends.",
            "move": "{unit} changes position.",
            "flee": "{unit} tries to flee.",
            "wait": "{unit} waits.",
        }[self.action]


class Interrupted(LogEntry):
    """A hook has cancelled a unit's action."""

    wording = "{unit}'s action comes to nothing."

    unit: UnitId


class Cast(LogEntry):
    """A script has run a skill with `ctx:use`."""

    wording = "{unit} unleashes {skill}."

    unit: UnitId
    skill: SkillId


class TurnLost(LogEntry):
    """A unit has lost the rest of its turn."""

    unit: UnitId
    status: StatusId | None

    def sentence(self, content: Definitions) -> str:
        return "{unit} loses the turn to {status}." if self.status else "{unit} loses the turn."


class Shrug(LogEntry):
    """Hard control has failed to take a second turn in a row from a unit that resists it."""

    wording = "{unit} shrugs off {status}."

    unit: UnitId
    status: StatusId


class Hit(LogEntry):
    """A blow has hit for `amount`, before shields and hooks on damage. `steps` is its arithmetic,
    which only a game that explains itself has."""

    source: UnitId
    target: UnitId
    by: str
    type: str
    chance: int
    crit_chance: int
    crit: bool
    effectiveness: int
    amount: int
    steps: list[list[Any]] | UnsetType = UNSET

    def sentence(self, content: Definitions) -> str:
        words = "{source} hits {target} for {amount}."
        if self.crit:
            words = "Critical! " + words
        if self.effectiveness > 100:
            words += " Super effective!"
        elif self.effectiveness < 100:
            words += " It is resisted."
        return words


class Miss(LogEntry):
    """A blow has missed."""

    wording = "{source} misses {target}."

    source: UnitId
    target: UnitId
    chance: int


class Immune(LogEntry):
    """A blow's type does nothing to a unit's."""

    wording = "{unit} is immune to {source}'s blow."

    unit: UnitId
    source: UnitId
    type: TypeId


def cap_message(by: int) -> str:
    return "Won't go higher!" if by > 0 else "Won't go lower!"


class Stage(LogEntry):
    """A stage was to change `by` this much, and has `moved` to `stage`."""

    unit: UnitId
    stat: StagedStat
    by: int
    moved: int
    stage: int

    def sentence(self, content: Definitions) -> str:
        direction = "rises to" if self.by > 0 else "falls to"
        change = direction if self.moved else "stays at"
        words = f"{{unit}}'s {STAT_NAMES[self.stat]} {change} {self.stage:+}."
        return words if self.moved == self.by else f"{words} {cap_message(self.by)}"


class Retype(LogEntry):
    """A unit has another defensive type until the battle ends."""

    unit: UnitId
    type: TypeId | None
    second_type: TypeId | UnsetType = UNSET

    def sentence(self, content: Definitions) -> str:
        second = " and {second_type}" if self.second_type else ""
        return "{unit} becomes " + ("{type}" if self.type else "typeless") + second + "."


class ExtraAction(LogEntry):
    """A script has given a unit another action."""

    wording = "{unit} gains an action."

    unit: UnitId


class ActionLost(LogEntry):
    """A script has taken a unit's next action out of the round."""

    wording = "{unit} loses an action."

    unit: UnitId


class Summon(LogEntry):
    """A unit has been summoned."""

    wording = "{unit} appears on tile {tile}."

    unit: UnitId
    monster: MonsterId
    side: str
    tile: int


class NoRoom(LogEntry):
    """A summons has found no free tile."""

    wording = "There is no room for {monster}."

    monster: MonsterId


class Dismiss(LogEntry):
    """A unit has been sent away."""

    wording = "{unit} leaves."

    unit: UnitId


class Schedule(LogEntry):
    """The definition `by` has scheduled one of its handlers."""

    wording = "Something will happen in round {round}."

    by: str
    handler: str
    round: int


class Flee(LogEntry):
    """A hero has tried to flee."""

    unit: UnitId
    escaped: bool

    def sentence(self, content: Definitions) -> str:
        return "{unit} finds a way out." if self.escaped else "{unit} finds no way out."


class BattleEnd(LogEntry):
    """A battle is decided. The heroes have `hp_permille` thousandths of their HP left."""

    outcome: BattleOutcome
    rounds: int
    hp_permille: int

    def sentence(self, content: Definitions) -> str:
        return {
            "win": "Victory!",
            "loss": "The battle is lost.",
            "draw": "Neither side can win. The battle is a draw.",
            "fled": "The party gets away.",
        }[self.outcome]
