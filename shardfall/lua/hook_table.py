"""Every hook: when it fires, what its event holds, and what it may change."""

from typing import Annotated, Any, Literal, NamedTuple

from ecs.components import Unit
from ecs.fields import (
    Between,
    EventId,
    Factor,
    ItemId,
    JobId,
    Positive,
    SkillId,
    StagedStat,
    Stat,
    StatusId,
    Tile,
    TypeId,
)
from shardfall.lua.api import Change

# Arithmetic in a hook may well give a fraction or go below zero.
Quantity = Annotated[int, Between(0, floor=True, clamp=True)]
ActionKind = Literal["attack", "skill", "item", "defend", "move", "flee", "wait"]
Outcome = Literal["win", "loss", "draw", "fled"]


class Info(NamedTuple):
    annotation: Any
    doc: str
    writable: bool = False


class Hook(NamedTuple):
    kind: Literal["query", "interceptor", "notification"]
    doc: str
    fields: dict[str, Info]


def _set(annotation: Any, doc: str) -> Info:
    return Info(annotation, doc, writable=True)


def _query(doc: str, **fields: Info) -> Hook:
    return Hook("query", doc, fields)


def _interceptor(doc: str, **fields: Info) -> Hook:
    return Hook("interceptor", doc, fields)


def _notification(doc: str, **fields: Info) -> Hook:
    return Hook("notification", doc, fields)


UNIT = Info(Unit, "the unit that this is about")
SOURCE = Info(Unit | None, "who caused it")
CANCEL = _set(bool, "true stops it")
CAUSE = Info(Literal["hit", "tick", "direct"], "what kind of damage")
HEAL_CAUSE = Info(str, 'the kind of script that heals: "skill", "item", "status", "event", ...')
TYPE = Info(TypeId | None, "the damage's type")
BY = Info(str | None, "the id of the skill, status or item behind it")
STYLE = Info(Literal["attack", "physical", "spell"], "a basic attack, a physical skill or a spell")
STATUS = Info(StatusId, "the status")
REASON = Info(Literal["expired", "cured", "death", "battle_end"], "why it ended")
ROUND = Info(int, "the round's number")
EVENT = Info(EventId, "the event")

ACTION = {
    "unit": UNIT,
    "action": Info(ActionKind, "what kind of action"),
    "skill": Info(SkillId | None, "the skill"),
    "item": Info(ItemId | None, "the item"),
    "target": Info(Unit | None, "its target"),
}
BLOW = {
    "unit": UNIT,
    "source": Info(Unit, "the attacker"),
    "target": Info(Unit, "the defender"),
    "style": STYLE,
    "type": _set(TypeId | None, "the hit's type"),
    "accuracy": _set(Change, "points of roll bonus, each worth 5% to hit"),
    "crit": _set(Change, "percent added to the crit chance"),
    "scale": _set(Factor, "multiplies the damage; starts at 1 for each hook"),
    "bonus": _set(Change, "is added to the damage; starts at 0 for each hook"),
    "cancel": CANCEL,
}

# Only the status itself hears these two.
STATUS_ONLY = ("applied", "ended")

HOOKS = {
    "stat": _query(
        "A stat is read.",
        unit=UNIT,
        stat=Info(Stat, "which one"),
        value=_set(Quantity, "its value before stages"),
    ),
    "cost": _query(
        "A skill's mana cost is read.",
        unit=UNIT,
        skill=Info(SkillId, "the skill"),
        value=_set(Quantity, "the cost"),
    ),
    "can_act": _query(
        "An action other than waiting is considered.",
        **ACTION,
        value=_set(bool | str, "true allows it; a text refuses it with that reason"),
    ),
    "potency": _query(
        "A script asks for `ctx:potency`.",
        unit=UNIT,
        item=Info(ItemId | None, "the item that asks"),
        value=_set(Quantity, "its strength on this unit, in percent"),
    ),
    "price": _query(
        "A price is read.",
        item=Info(ItemId | None, "the item"),
        job=Info(JobId | None, "the crystal's job"),
        deal=Info(Literal["buy", "sell"], "what the party does"),
        base=Info(int, "the price before hooks"),
        value=_set(Quantity, "the price"),
    ),
    "event_weight": _query(
        "An event is considered for an icon.", event=EVENT, value=_set(Quantity, "its weight")
    ),
    "party_can": _query(
        "The party tries something that takes a talent.",
        what=Info(Literal["mix", "identify"], "mixing potions, or knowing a new item on sight"),
        value=_set(bool, "whether it can"),
    ),
    "before_turn": _interceptor(
        "A unit is up, before each of its actions. Cancelling costs it the rest of its turn.",
        unit=UNIT,
        first=Info(bool, "whether this is its first action of the round"),
        cancel=CANCEL,
    ),
    "choose_action": _interceptor(
        "A unit is about to choose. An action set here is taken instead, if the rules allow it.",
        unit=UNIT,
        action=_set(Literal["attack", "defend", "flee", "wait"] | None, "a basic action"),
        skill=_set(SkillId | None, "a skill that the unit has"),
        tile=_set(Tile | None, "a tile to move to"),
        target=_set(Unit | None, "the target; by default the first legal one"),
    ),
    "before_action": _interceptor(
        "A unit has chosen. A cancelled action spends the action, but no mana or item.",
        **{
            **ACTION,
            "target": _set(Unit | None, "its target; reach does not bind a new one"),
            "cancel": CANCEL,
        },
    ),
    "before_attack": _interceptor("A unit is about to roll to hit.", **BLOW),
    "before_hit": _interceptor("Someone is about to roll to hit a unit.", **BLOW),
    "before_damage": _interceptor(
        "A unit is about to lose HP.",
        unit=UNIT,
        source=SOURCE,
        cause=CAUSE,
        type=TYPE,
        by=BY,
        amount=_set(Quantity, "how much"),
        cancel=CANCEL,
    ),
    "before_heal": _interceptor(
        "A unit is about to regain HP.",
        unit=UNIT,
        source=SOURCE,
        cause=HEAL_CAUSE,
        amount=_set(Quantity, "how much"),
        cancel=CANCEL,
    ),
    "before_status": _interceptor(
        "A unit is about to get a status, or more levels of it.",
        unit=UNIT,
        source=SOURCE,
        status=STATUS,
        level=_set(Quantity, "the levels to add"),
        turns=_set(Positive | None, "its duration, if the inflicter gave one"),
        cancel=CANCEL,
    ),
    "before_stage": _interceptor(
        "A unit's stage is about to change.",
        unit=UNIT,
        source=SOURCE,
        stat=Info(StagedStat, "which one"),
        by=_set(Change, "by how much"),
        cancel=CANCEL,
    ),
    "before_death": _interceptor(
        "Damage of any cause would fell a unit. Cancelling leaves it at 1 HP, plus any healing.",
        unit=UNIT,
        source=SOURCE,
        cause=CAUSE,
        cancel=CANCEL,
    ),
    "before_reward": _interceptor(
        "The party is about to be paid for a battle.",
        exp=_set(Quantity, "EXP for each hero, before the level gap counts"),
        gold=_set(Quantity, "gold"),
    ),
    "run_start": _notification("The hero has been created."),
    "migrate": _notification(
        "The run has adopted another version of this hook's mod, or has just gained the mod.",
        old_version=Info(str | None, "the version that it had"),
        new_version=Info(str, "the version that it has now"),
    ),
    "run_end": _notification("The run is over.", outcome=Info(Literal["defeat", "retired"], "how")),
    "event_start": _notification("An event begins.", event=EVENT),
    "event_end": _notification(
        "An event is over.",
        event=EVENT,
        completed=Info(bool, "false if a battle or the party's fall cut it short"),
    ),
    "battle_start": _notification("A battle begins."),
    "battle_end": _notification(
        "A battle is decided, and its effects are about to end.", outcome=Info(Outcome, "how")
    ),
    "entered": _notification("A unit is in battle: at its start, or summoned.", unit=UNIT),
    "round_start": _notification("A round begins, before its order is fixed.", round=ROUND),
    "tick": _notification("All actions are done. Damage dealt here is a tick.", unit=UNIT),
    "round_end": _notification("The ticks are done, and the battle goes on.", round=ROUND),
    "turn_start": _notification("A unit's turn begins, even one that it will lose.", unit=UNIT),
    "turn_end": _notification("A unit's turn is over, before durations count down.", unit=UNIT),
    "acted": _notification("A unit has taken an action.", **ACTION),
    "hit_landed": _notification(
        "A unit has hit someone.",
        unit=UNIT,
        target=Info(Unit, "whom"),
        amount=Info(int, "the HP that they lost"),
        crit=Info(bool, "whether it was a crit"),
        style=STYLE,
        type=TYPE,
    ),
    "damaged": _notification(
        "A unit has lost HP, or taken a hit that did nothing.",
        unit=UNIT,
        source=SOURCE,
        cause=CAUSE,
        type=TYPE,
        by=BY,
        amount=Info(int, "the HP that it lost"),
    ),
    "healed": _notification(
        "A unit has regained HP.",
        unit=UNIT,
        source=SOURCE,
        cause=HEAL_CAUSE,
        amount=Info(int, "how much"),
    ),
    "applied": _notification("This very status has been added.", unit=UNIT),
    "ended": _notification("This very status has been removed.", unit=UNIT, reason=REASON),
    "status_added": _notification(
        "A unit has a new status.", unit=UNIT, source=SOURCE, status=STATUS
    ),
    "status_removed": _notification(
        "A unit has lost a status.", unit=UNIT, status=STATUS, reason=REASON
    ),
    "died": _notification(
        "A unit has fallen. It still has its statuses.", unit=UNIT, source=SOURCE, cause=CAUSE
    ),
    "revived": _notification("A unit is up again.", unit=UNIT),
    "level_up": _notification("A hero has gained a level.", unit=UNIT, level=Info(int, "which")),
}


def hook_names(kind: str) -> list[str]:
    """The keys allowed in the `on` table of this kind of definition."""
    shared = [name for name in HOOKS if name not in STATUS_ONLY]
    others = [f"any_{name}" for name in shared if "unit" in HOOKS[name].fields]
    return [*shared, *others, *(STATUS_ONLY if kind == "status" else ())]
