"""Every piece of this game's state. `ecs.components` says what a new field needs."""

from collections.abc import Iterable
from typing import Annotated, Self

import msgspec

from ecs.components import Catalogue, Component, Handled, Paused, Remembering
from ecs.fields import Ref
from ecs.references import ORIGIN, IfGone
from systems.fields import (
    ActionKind,
    BiomeId,
    ClassId,
    EventId,
    IconId,
    ItemId,
    JobId,
    MonsterId,
    PoolId,
    QuestId,
    RelicId,
    SkillId,
    StatusId,
    TalentId,
    TraitId,
    TypeId,
    UnitId,
)
from systems.stats import STATS

HEROES = "heroes"
MONSTERS = "monsters"

DroppedSkill = Annotated[SkillId, IfGone.DROP]
DroppedItem = Annotated[ItemId, IfGone.DROP]
DroppedEvent = Annotated[EventId, IfGone.DROP]
AnyUnitId = Annotated[UnitId, IfGone.KEEP]  # it may have left


class Unit(Handled):
    """Anything that fights."""

    name: str
    side: str
    stats: dict[str, int]  # with gear and resonance, before stages and `stat` hooks
    hp: int
    mana: int
    level: int = 1
    tile: int = 0  # 0 once dismissed
    type: Annotated[TypeId, IfGone.KEEP] = ""
    monster: Annotated[MonsterId, ORIGIN] = ""
    skills: list[DroppedSkill] = []
    equipment: dict[str, DroppedItem] = {}  # by slot
    summoned: bool = False
    commanded: bool = False  # its actions come from commands, not from the monster rules
    second_type: Annotated[TypeId, IfGone.BLANK] = ""
    pools: dict[Annotated[PoolId, IfGone.DROP], int] = {}  # those that have moved

    # These last for one battle.
    stages: dict[str, int] = {}
    guarding: bool = False
    own_type: str | None = None  # the type to go back to, while a script has changed it
    turn_round: int = 0  # the round of its latest turn
    lost_round: int = 0  # the round of the latest turn that it lost
    plan: str = ""  # what its tactics table picked for this round
    next_plan: str = ""  # the same for its next action, if that has been rolled early
    next_die: int = 0  # and the d6 that goes with it

    @classmethod
    def absent(cls, entity: str) -> Self:
        return cls(entity, entity, "", dict.fromkeys(STATS, 0), hp=0, mana=0)


class Hero(Component):
    """What a unit of a hero class has besides."""

    hero_class: Annotated[ClassId, ORIGIN]
    exp: int = 0
    known: list[DroppedSkill] = []  # skills that may go into the loadout, which is `Unit.skills`
    loadouts: dict[str, list[DroppedSkill]] = {}
    home: int = 0  # the tile that it returns to after a battle
    talent: Annotated[TalentId, IfGone.BLANK] = ""
    trait: Annotated[TraitId, IfGone.BLANK] = ""
    glyph: str = ""
    colour: str = ""
    forgotten: list[Annotated[SkillId, IfGone.FORGET]] = []  # a new level does not bring these back


class Status(Handled):
    defined_by = "status"
    reads_definition = True

    kind: Annotated[StatusId, IfGone.DESTROY, ORIGIN]
    bearer: UnitId
    level: int = 1
    turns: int | None = None
    source: AnyUnitId = ""
    fresh: bool = False  # its bearer has not been up since it came, so it does not count down yet

    @classmethod
    def absent(cls, entity: str) -> Self:
        return cls(entity, entity.partition("#")[0], "", level=0)


class Crystal(Handled):
    defined_by = "job"

    job: Annotated[JobId, IfGone.DESTROY]
    bearer: UnitId = ""
    progress: int = 0
    gained: int = 0  # progress made in this battle

    @classmethod
    def absent(cls, entity: str) -> Self:
        return cls(entity, entity.partition("#")[0])


class Intent(Component):
    """What a script has announced that a unit will do next."""

    action: ActionKind
    skill: Annotated[SkillId, IfGone.BLANK] = ""
    tiles: list[int] = []
    amount: int | None = None
    target: AnyUnitId = ""


class Battle(Component):
    sole = "@battle"

    round: int = 0
    stop_after: int = 0  # a scenario's round limit
    no_escape: bool = False
    marks: dict[str, str] = {}  # warnings on tiles, by "side tile"
    outcome: str = ""
    free_actions: int = 0  # since the last one that was spent
    whole_turns: bool = False  # each place in this round's order is a turn of its own
    intents: bool = False  # monsters roll for an action as soon as they have taken the last
    stepped: bool = False  # the actor has had its free step
    warnings: dict[str, str] = {}  # by the id of the unit that they are about


class Timer(Component):
    """A handler that a script scheduled for the end of a later round."""

    id: str
    round: int
    kind: str
    definition: str
    handler: str
    user: AnyUnitId = ""
    target: AnyUnitId = ""
    data: str = ""  # JSON text

    def script_texts(self) -> Iterable[str]:
        return [self.data]


class Party(Remembering):
    """What the heroes share. Its memory is `ctx.state`."""

    sole = "@party"

    gold: int = 0
    biome: BiomeId = ""
    inventory: dict[DroppedItem, int] = {}
    unidentified: list[DroppedItem] = []
    identified: list[Annotated[ItemId, IfGone.KEEP]] = []  # disguised items known on sight
    relics: list[Annotated[RelicId, IfGone.DROP]] = []


class Run(Component):
    sole = "@run"

    permadeath: bool = False
    outcome: str = ""
    picks: dict[str, str] = {}  # the choices of hero creation
    events: int = 0
    minutes: int = 0
    rested_at: int | None = None  # the minute of the last free Long Rest
    breaks: int = 0
    defeats: int = 0
    victories: int = 0
    quest: QuestId = ""
    step: int = 0  # steps of the main quest that are done
    goal: str = ""
    completed_at: int | None = None  # the event that finished the main quest
    assisted: bool = False  # it has had a modder's grant
    flawless: bool = False  # the main quest was finished without a defeat


class Map(Component):
    sole = "@map"

    section: int = 0
    chunks: list[list[IconId]] = []
    # The event behind each icon, or "" where it is left to chance.
    fixed: list[list[Annotated[EventId, IfGone.BLANK]]] = []
    path: list[int] = []  # the icon picked in each chunk behind the party
    route: list[Annotated[BiomeId, IfGone.FORGET]] = []  # the biomes of the latest sections
    destinations: list[BiomeId] = []
    queued: list[tuple[DroppedEvent, int, bool]] = []  # due after this many events; unavoidable
    returning: list[tuple[DroppedEvent, int]] = []  # it bars this section, and each until completed
    asides: list[DroppedEvent] = []  # to be played before the party goes on


class History(Component):
    sole = "@history"

    seen: list[Annotated[EventId, IfGone.FORGET]] = []  # out of their pool until it is used up


class Option(msgspec.Struct, omit_defaults=True):
    """One answer to an event's question."""

    text: str
    gold: int = 0
    item: ItemId = ""
    talent: TalentId = ""
    risky: bool = False
    refuse: str = ""
    relic: RelicId = ""
    skill: SkillId = ""
    offers: ItemId = ""
    crystal: JobId = ""
    prize: RelicId = ""


class Frame(Paused):
    """An open event, and what it is asking."""

    event: Annotated[EventId, IfGone.KEEP, ORIGIN]
    question: str = ""
    options: list[Option] = []
    stock: list[Annotated[tuple[str, str], Ref()]] = []  # "item", "job" or "relic", and the id
    markup: int = 0  # percent on top of a shop's prices
    fight_on: bool = False  # the event goes on whatever the battle's outcome
    aside: bool = False  # it is no stop of the journey
    sold: dict[DroppedItem, int] = {}  # by the open shop, where its supply is limited


class Ending(Component):
    """On the run, for as long as the phase `event_end` lasts."""

    event: str
    completed: bool  # it has neither ended in a battle that was not won, nor felled the party


COMPONENTS = Catalogue(
    Unit, Hero, Status, Crystal, Battle, Timer, Party, Run, Map, History, Frame, Ending, Intent
)
