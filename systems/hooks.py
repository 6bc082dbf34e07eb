"""Every hook: when it fires, what its event holds, and what it may change.

A hook about a unit is heard by that unit's owners (its class or monster, trait, talent, gear,
crystals, harmonies and statuses) and by the run's (rules, relics, quest and biome). As
`any_<hook>`, the owners of every living unit hear it, that unit's too. A hook about no unit is
heard by everyone, but for the owners of a fallen unit.

Higher `priority` goes first. Among equals the run's owners come first, then unit by unit from the
oldest, each unit's in the order above, and last all statuses from the oldest.
"""

from typing import Annotated, Literal

from ecs.engine import Engine
from ecs.fields import Between, Change, Doc, Factor, Positive
from ecs.hooks import Hook, Interceptor, Notification, Query
from ecs.ratio import ONE
from systems.components import Unit
from systems.fields import (
    ActionKind,
    BattleOutcome,
    BiomeId,
    BlowStyle,
    DamageCause,
    EventId,
    ItemId,
    JobId,
    MonsterId,
    PoolId,
    RelicId,
    RunOutcome,
    SkillId,
    StatusEnd,
    StatusId,
    Tile,
    TypeId,
    UnitId,
)
from systems.stats import StagedStat, Stat

MAX_QUEUE = 1000


def _set(text: str) -> Doc:
    return Doc(text, writable=True)


# Arithmetic in a hook may well give a fraction or go below zero.
Quantity = Annotated[int, Between(0, floor=True, clamp=True)]

Subject = Annotated[UnitId, Doc("the unit that this is about")]
Source = Annotated[UnitId | None, Doc("who caused it")]
Cancel = Annotated[bool, _set("true stops it")]
Cause = Annotated[DamageCause, Doc("what kind of damage")]
HealCause = Annotated[
    str, Doc('the kind of script that heals: "skill", "item", "status", "event", ...')
]
DamageType = Annotated[TypeId | None, Doc("the damage's type")]
By = Annotated[str | None, Doc("the id of the skill, status or item behind it")]
Style = Annotated[BlowStyle, Doc("a basic attack, a physical skill or a spell")]
WhichStatus = Annotated[StatusId, Doc("the status")]
Reason = Annotated[StatusEnd, Doc("why it ended")]
WhichPool = Annotated[PoolId, Doc("the pool")]
Round = Annotated[int, Doc("the round's number")]
WhichEvent = Annotated[EventId, Doc("the event")]


class _Action(Hook):
    unit: Subject
    action: Annotated[ActionKind, Doc("what kind of action")]
    skill: Annotated[SkillId | None, Doc("the skill")]
    item: Annotated[ItemId | None, Doc("the item")]
    target: Annotated[UnitId | None, Doc("its target")]


class _Blow(Interceptor):
    unit: Subject
    source: Annotated[UnitId, Doc("the attacker")]
    target: Annotated[UnitId, Doc("the defender")]
    style: Style
    type: Annotated[TypeId | None, _set("the hit's type")]
    accuracy: Annotated[Change, _set("points of roll bonus, each worth 5% to hit")]
    crit: Annotated[Change, _set("percent added to the crit chance")]
    scale: Annotated[Factor, _set("multiplies the damage; starts at 1 for each hook")] = ONE
    bonus: Annotated[Change, _set("is added to the damage; starts at 0 for each hook")] = 0
    cancel: Cancel = False


class StatRead(Query):
    """A stat is read."""

    name = "stat"

    unit: Subject
    stat: Annotated[Stat, Doc("which one")]
    value: Annotated[Quantity, _set("its value before stages")]


class Cost(Query):
    """A skill's mana cost is read."""

    unit: Subject
    skill: Annotated[SkillId, Doc("the skill")]
    value: Annotated[Quantity, _set("the cost")]


class PoolCost(Query):
    """One of a skill's `costs` is read."""

    unit: Subject
    skill: Annotated[SkillId, Doc("the skill")]
    pool: WhichPool
    value: Annotated[Quantity, _set("the cost")]


class Skills(Query):
    """The skills that a unit has ready are read. One that a hook adds needs no slot."""

    unit: Subject
    skills: Annotated[list[SkillId], _set("their ids, in the order of the menu")]


class SkillNote(Query):
    """A skill is listed in a menu."""

    unit: Subject
    skill: Annotated[SkillId, Doc("the skill")]
    value: Annotated[str, _set("a few words to stand after its name, such as its uses left")] = ""
    type: Annotated[TypeId | None, _set("the type to show, if its script picks one")] = None


class Formula(Query):
    """The damage of a hit is worked out. A guard, and other hooks' scales and bonuses, follow."""

    source: Annotated[UnitId, Doc("the attacker")]
    target: Annotated[UnitId, Doc("the defender")]
    skill: Annotated[SkillId | None, Doc("the skill, unless it is a basic attack or a hook's")]
    type: DamageType
    power: Annotated[Factor, Doc("the blow's power; 1 for a basic attack")]
    effectiveness: Annotated[int, Doc("of its type against the defender's, in percent")]
    crit: Annotated[bool, Doc("whether it is a crit")]
    amount: Annotated[Quantity, _set("the damage, with stages, type and crit")]


class Offered(Query):
    """A command is about to be offered in battle, on the map or in a shop. One that is hidden is
    not legal either. `wait`, `go`, `travel` and `leave` cannot be hidden."""

    unit: Annotated[UnitId, Doc("the unit that is up, the hero in question, or else the leader")]
    action: Annotated[str, Doc('the command\'s word, such as `"flee"` or `"ready"`')]
    skill: Annotated[SkillId | None, Doc("the skill that it would use")]
    item: Annotated[ItemId | None, Doc("the item that it names")]
    value: Annotated[bool, _set("false hides it")] = True


class CanAct(_Action, Query):
    """An action other than waiting is considered."""

    value: Annotated[bool | str, _set("true allows it; a text refuses it with that reason")] = True


class Potency(Query):
    """A script asks for `ctx:potency`."""

    unit: Subject
    item: Annotated[ItemId | None, Doc("the item that asks")]
    value: Annotated[Quantity, _set("its strength on this unit, in percent")] = 100


class Price(Query):
    """A price is read."""

    item: Annotated[ItemId | None, Doc("the item")]
    job: Annotated[JobId | None, Doc("the crystal's job")]
    deal: Annotated[Literal["buy", "sell"], Doc("what the party does")]
    base: Annotated[int, Doc("the price before hooks")]
    value: Annotated[Quantity, _set("the price")]
    relic: Annotated[RelicId | None, Doc("the relic")] = None


class EventWeight(Query):
    """An event is considered for an icon."""

    event: WhichEvent
    value: Annotated[Quantity, _set("its weight")]


class PartyCan(Query):
    """The party tries something that takes a talent."""

    what: Annotated[
        Literal["mix", "identify"], Doc("mixing potions, or knowing a new item on sight")
    ]
    value: Annotated[bool, _set("whether it can")] = False


class TurnOrder(Interceptor):
    """The order of a round has been worked out."""

    round: Round
    queue: Annotated[
        list[UnitId | str],
        _set("unit ids, one for each action; a unit may stand any number of times"),
    ]
    whole_turns: Annotated[
        bool, _set("true makes each a turn of its own, with its hooks and its count-down")
    ] = False

    def objection(self, engine: Engine) -> str | None:
        if len(self.queue) > MAX_QUEUE:
            return f"a round may have {MAX_QUEUE} actions at most"
        strangers = (each for each in self.queue if each not in engine.world.all(Unit))
        return next((f"there is no unit '{each}' in this battle" for each in strangers), None)


class Plan(Notification):
    """A unit's next action is about to be settled, and `ctx:intend` here decides it. With intents,
    a monster's comes as it enters and after each action. Any other comes as the unit is up."""

    unit: Subject
    round: Annotated[int, Doc("the round in which it will act")]
    shown: Annotated[bool, Doc("false if it acts at once")]
    warned: Annotated[list[UnitId | str], Doc("the ids of the enemies who will act before it")]


class BeforeTurn(Interceptor):
    """A unit is up, before each of its actions. Cancelling costs it the rest of its turn."""

    unit: Subject
    first: Annotated[bool, Doc("whether this is its first action of the round")]
    cancel: Cancel = False


class ChooseAction(Interceptor):
    """A unit is about to choose. An action set here is taken instead, if the rules allow it."""

    unit: Subject
    action: Annotated[
        Literal["attack", "defend", "flee", "wait"] | None, _set("a basic action")
    ] = None
    skill: Annotated[SkillId | None, _set("a skill that the unit has")] = None
    tile: Annotated[Tile | None, _set("a tile to move to")] = None
    target: Annotated[UnitId | None, _set("the target; by default the first legal one")] = None


class BeforeAction(_Action, Interceptor):
    """A unit has chosen. A cancelled action spends the action, but no mana or item."""

    target: Annotated[UnitId | None, _set("its target; reach does not bind a new one")]
    cancel: Cancel = False


class BeforeAttack(_Blow):
    """A unit is about to roll to hit."""


class BeforeHit(_Blow):
    """Someone is about to roll to hit a unit."""


class BeforeDamage(Interceptor):
    """A unit is about to lose HP."""

    unit: Subject
    source: Source
    cause: Cause
    type: DamageType
    by: By
    amount: Annotated[Quantity, _set("how much")]
    cancel: Cancel = False


class BeforeHeal(Interceptor):
    """A unit is about to regain HP."""

    unit: Subject
    source: Source
    cause: HealCause
    amount: Annotated[Quantity, _set("how much")]
    cancel: Cancel = False


class BeforeStatus(Interceptor):
    """A unit is about to get a status, or more levels of it."""

    unit: Subject
    source: Source
    status: WhichStatus
    level: Annotated[Quantity, _set("the levels to add")]
    turns: Annotated[Positive | None, _set("its duration, if the inflicter gave one")]
    cancel: Cancel = False


class BeforeStage(Interceptor):
    """A unit's stage is about to change."""

    unit: Subject
    source: Source
    stat: Annotated[StagedStat, Doc("which one")]
    by: Annotated[Change, _set("by how much")]
    cancel: Cancel = False


class BeforeDeath(Interceptor):
    """Damage of any cause would fell a unit. Cancelling leaves it at 1 HP, plus any healing."""

    unit: Subject
    source: Source
    cause: Cause
    cancel: Cancel = False


class Defeat(Interceptor):
    """No hero of a run is left standing."""

    defeats: Annotated[int, Doc("how many there have been, with this one")]
    final: Annotated[bool, _set("true ends the run; otherwise the party is asked how it gets up")]


class BeforeReward(Interceptor):
    """The party is about to be paid for a battle."""

    exp: Annotated[Quantity, _set("EXP for each hero, before the level gap counts")]
    gold: Annotated[Quantity, _set("gold")]
    beaten: Annotated[list[MonsterId], Doc("the monsters that it is paid for")]


class Destinations(Interceptor):
    """The roads from the end of a section have been drawn."""

    section: Annotated[int, Doc("the section that they lead to")]
    biomes: Annotated[list[BiomeId], _set("those on offer; an empty list leaves them as drawn")]


class RunStart(Notification):
    """The hero has been created."""


class RunEnd(Notification):
    """The run is over."""

    outcome: Annotated[RunOutcome, Doc("how")]


class EventStart(Notification):
    """An event begins."""

    event: WhichEvent


class EventEnd(Notification):
    """An event is over."""

    event: WhichEvent
    completed: Annotated[bool, Doc("false if a battle or the party's fall cut it short")]


class BattleStart(Notification):
    """A battle begins."""


class BattleEnd(Notification):
    """A battle is decided, and its effects are about to end."""

    outcome: Annotated[BattleOutcome, Doc("how")]


class Entered(Notification):
    """A unit is in battle: at its start, or summoned."""

    unit: Subject


class RoundStart(Notification):
    """A round begins, before its order is fixed."""

    round: Round


class Tick(Notification):
    """All actions are done. Damage dealt here is a tick."""

    unit: Subject


class RoundEnd(Notification):
    """The ticks are done, and the battle goes on."""

    round: Round


class TurnStart(Notification):
    """A unit's turn begins, even one that it will lose."""

    unit: Subject


class TurnEnd(Notification):
    """A unit's turn is over, before durations count down."""

    unit: Subject


class Acted(_Action, Notification):
    """A unit has taken an action."""


class Attacked(Notification):
    """A unit has tried to hit someone, whatever came of it."""

    unit: Subject
    target: Annotated[UnitId, Doc("whom")]
    hit: Annotated[bool, Doc("false for a miss, a block or an immunity")]
    crit: Annotated[bool, Doc("whether it was a crit")]
    amount: Annotated[int, Doc("the HP that they lost")]
    effectiveness: Annotated[int, Doc("of a hit's type in percent; 0 for an immunity")]


class HitLanded(Notification):
    """A unit has hit someone."""

    unit: Subject
    target: Annotated[UnitId, Doc("whom")]
    amount: Annotated[int, Doc("the HP that they lost")]
    crit: Annotated[bool, Doc("whether it was a crit")]
    style: Style
    type: DamageType


class Damaged(Notification):
    """A unit has lost HP, or taken a hit that did nothing."""

    unit: Subject
    source: Source
    cause: Cause
    type: DamageType
    by: By
    amount: Annotated[int, Doc("the HP that it lost")]


class Healed(Notification):
    """A unit has regained HP."""

    unit: Subject
    source: Source
    cause: HealCause
    amount: Annotated[int, Doc("how much")]


class Rested(Notification):
    """A hero has rested: at an inn or a camp, or after a defeat."""

    unit: Subject


class PoolChanged(Notification):
    """A unit's pool has moved, by a verb or by a skill's costs."""

    unit: Subject
    pool: WhichPool
    by: Annotated[int, Doc("by how much")]
    value: Annotated[int, Doc("what it is now")]


class Gained(Notification):
    """The party has gained this very relic."""

    only_for = "relic"


class Applied(Notification):
    """This very status has been added."""

    only_for = "status"

    unit: Subject


class Ended(Notification):
    """This very status has been removed."""

    only_for = "status"

    unit: Subject
    reason: Reason


class StatusAdded(Notification):
    """A unit has a new status."""

    unit: Subject
    source: Source
    status: WhichStatus


class StatusRemoved(Notification):
    """A unit has lost a status."""

    unit: Subject
    status: WhichStatus
    reason: Reason


class Died(Notification):
    """A unit has fallen. It still has its statuses."""

    unit: Subject
    source: Source
    cause: Cause


class Revived(Notification):
    """A unit is up again."""

    unit: Subject


class LevelUp(Notification):
    """A hero has gained a level."""

    unit: Subject
    level: Annotated[int, Doc("which")]
