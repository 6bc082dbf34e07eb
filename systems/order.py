"""The processors, in the order in which they act."""

from systems.battle.aftermath import Persistence
from systems.battle.rounds import BattleStart, Ticks, TurnOrder
from systems.battle.turns import Actions, Rescue, TurnStart
from systems.processor import Question, System
from systems.run.creation import Creation
from systems.run.events import Choice, Events
from systems.run.grants import Grants
from systems.run.recovery import Recovery
from systems.run.shop import Shop
from systems.run.spoils import Spoils
from systems.run.trip import Destination, Trip

# One pass of `esper.process` leads from an action to the next: the action, the end of the round if
# it was the last, the next round's order, and the next unit up.
BATTLE: list[System] = [
    Rescue(),
    Actions(),
    Ticks(),
    BattleStart(),
    TurnOrder(),
    TurnStart(),
    Persistence(),
]

RUN: list[System] = [
    Creation(),
    Destination(),
    Trip(),
    Choice(),
    Shop(),
    Events(),
    *BATTLE,
    Spoils(),
    Recovery(),
]

GRANTS = Grants()
QUESTIONS = {system.phase: system for system in RUN if isinstance(system, Question)}
