"""The log entries of a run."""

from ecs.log import LogEntry
from systems.definitions import Definitions
from systems.fields import (
    BiomeId,
    EventId,
    ExpCause,
    IconId,
    ItemId,
    JobId,
    QuestId,
    Recovery,
    RunOutcome,
    SkillId,
    TalentId,
    UnitId,
)


class Pick(LogEntry):
    """A step of hero creation has been answered."""

    wording = "The {step} is {option}."

    unit: UnitId
    step: str
    option: str


class Quest(LogEntry):
    """The hero has been given a main quest."""

    wording = "Main quest: {quest}."

    quest: QuestId


class Goal(LogEntry):
    """The map has a new line for the main quest."""

    wording = "New goal: {goal}"

    goal: str


class QuestComplete(LogEntry):
    """The main quest's last step is done."""

    wording = "{quest} is complete! The road goes on for as long as you last."

    quest: QuestId


class Section(LogEntry):
    """The party has come to a new section of the map."""

    wording = "Section {section}: {biome}."

    section: int
    biome: BiomeId


class Go(LogEntry):
    """The party has picked an icon."""

    wording = "The party heads for: {icon}."

    icon: IconId


class Event(LogEntry):
    """An event begins."""

    wording = "{event}"

    event: EventId


class Quiet(LogEntry):
    """No event could be found for an icon."""

    wording = "Nothing happens."


class Choice(LogEntry):
    """An event's question has been answered."""

    option: int
    text: str


class Check(LogEntry):
    """Something that takes a talent has been tried. `unit` is the hero who has it."""

    talent: TalentId
    unit: UnitId | None
    passed: bool

    def sentence(self, content: Definitions) -> str:
        if self.unit:
            return "{unit}'s {talent} sees to it."
        return "Nobody has {talent}, but luck does it." if self.passed else "Nobody has {talent}."


class Queue(LogEntry):
    """An event is to come onto the map."""

    wording = "A new path will open on the map."

    event: EventId


class Delay(LogEntry):
    """A script has moved the game clock on."""

    wording = "{minutes} minutes pass."

    minutes: int


class Exp(LogEntry):
    """A hero has gained EXP."""

    unit: UnitId
    amount: int
    cause: ExpCause

    def sentence(self, content: Definitions) -> str:
        if self.cause == "event":
            return "{unit} gains {amount} EXP for the journey."
        return "{unit} gains {amount} EXP."


class LevelUp(LogEntry):
    """A hero has gained a level."""

    wording = "{unit} reaches level {level}!"

    unit: UnitId
    level: int


class Slot(LogEntry):
    """A hero's loadout has grown."""

    wording = "{unit}'s loadout now has {slots} slots."

    unit: UnitId
    slots: int


class Learn(LogEntry):
    """A unit has learnt a skill. If it is `ready`, it has gone into the loadout."""

    unit: UnitId
    skill: SkillId
    ready: bool

    def sentence(self, content: Definitions) -> str:
        if self.ready:
            return "{unit} learns {skill}!"
        return "{unit} learns {skill}! The loadout is full: swap it in on the map."


class Recruit(LogEntry):
    """A companion has joined."""

    wording = "{unit} joins the party!"

    unit: UnitId


class Crystal(LogEntry):
    """The party has a new crystal."""

    wording = "The party gains a crystal: {job}!"

    job: JobId


class CrystalSold(LogEntry):
    """A spare crystal has been sold."""

    wording = "The party sells its {job} crystal."

    job: JobId


class Attach(LogEntry):
    """A hero has taken a crystal."""

    wording = "{unit} takes up the {job} crystal."

    unit: UnitId
    job: JobId


class Detach(LogEntry):
    """A hero's crystal has gone into the bag."""

    wording = "{unit} puts away the {job} crystal."

    unit: UnitId
    job: JobId


class Equip(LogEntry):
    """A hero has put on a piece of gear."""

    wording = "{unit} equips {item}."

    unit: UnitId
    item: ItemId


class Unequip(LogEntry):
    """A hero's piece of gear has gone into the bag."""

    wording = "{unit} puts away {item}."

    unit: UnitId
    item: ItemId


class GearLost(LogEntry):
    """A script has taken a piece of gear off a unit, and it is gone."""

    wording = "{unit}'s {item} is gone."

    unit: UnitId
    item: ItemId


class Forget(LogEntry):
    """A unit no longer has a skill."""

    wording = "{unit} forgets {skill}."

    unit: UnitId
    skill: SkillId


class Loadout(LogEntry):
    """A hero now has these skills ready."""

    wording = "{unit}'s loadout changes."

    unit: UnitId
    skills: list[SkillId]


class LoadoutSaved(LogEntry):
    """A hero's loadout has been given a name."""

    wording = "{unit}'s loadout is saved as '{name}'."

    unit: UnitId
    name: str


class Use(LogEntry):
    """An item is used on the map."""

    wording = "{unit} uses {item}."

    unit: UnitId
    item: ItemId
    target: UnitId | None


class Taste(LogEntry):
    """A hero drinks something unidentified."""

    wording = "{unit} risks the {disguise}."

    unit: UnitId
    disguise: str


class Defeat(LogEntry):
    """No hero is left standing."""

    wording = "The party is defeated."


class Recover(LogEntry):
    """The party gets its strength back."""

    how: Recovery

    def sentence(self, content: Definitions) -> str:
        return {
            "rest": "The party takes a Long Rest.",
            "break": "The party takes a break.",
            "revive": "The party is revived.",
        }[self.how]


class RunEnd(LogEntry):
    """The run is over."""

    outcome: RunOutcome
    score: int

    def sentence(self, content: Definitions) -> str:
        ending = "The party retires." if self.outcome == "retired" else "The run ends here."
        return ending + " Score: {score}."


class Grant(LogEntry):
    """A modder's grant has been given."""

    wording = "Granted: {words}."

    words: str
