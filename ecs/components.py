"""Every piece of game state.

State holds no floats. A new field needs a default, so that older run files still open; hashes leave
out fields at their default. msgspec recognises a default by identity, so only values that Python
keeps unique will do: None, booleans, small integers, "" and empty containers.
"""

from typing import Any

import msgspec

HEROES = "heroes"
MONSTERS = "monsters"
STATS = ("max_hp", "max_mana", "atk", "def", "speed")
STAGED_STATS = ("atk", "def", "speed")


class Component(msgspec.Struct, omit_defaults=True, tag=True, tag_field="component"):
    """An entity gets its components when it is created and keeps them until it is destroyed."""


class Cursor(Component):
    """Where the game stands. Only the system of `phase` acts."""

    phase: str = ""
    waiting: bool = False  # for a command
    actor: str = ""
    held_by: str = ""  # the status that is about to cost the actor its turn
    queue: list[str] = []  # one unit id for each action left in this round
    serial: int = 0  # the last number used in an entity id


class Dice(Component):
    seed: str
    epoch: int = 0  # streams start afresh at each event
    streams: dict[str, int] = {}
    forced: dict[str, list[int]] = {}  # by purpose; taken in turn, the last repeating


class Remembering(Component, kw_only=True):
    """A component that scripts can keep a table on."""

    # JSON text by mod id. Text compares exactly, where Python finds `true` equal to `1`.
    memory: dict[str, str] = {}


class Unit(Remembering):
    """Anything that fights."""

    id: str
    name: str
    side: str
    stats: dict[str, int]  # with gear and resonance, before stages and `stat` hooks
    hp: int
    mana: int
    level: int = 1
    tile: int = 0  # 0 once dismissed
    type: str = ""
    monster: str = ""
    skills: list[str] = []
    equipment: dict[str, str] = {}  # item id by slot
    summoned: bool = False
    commanded: bool = False  # its actions come from commands, not from the monster rules

    # These last for one battle.
    stages: dict[str, int] = {}
    guarding: bool = False
    own_type: str | None = None  # the type to go back to, while a script has changed it
    turn_round: int = 0  # the round of its latest turn
    lost_round: int = 0  # the round of the latest turn that it lost
    plan: str = ""  # what its tactics table picked for this round


class Hero(Component):
    """What a unit of a hero class has besides."""

    hero_class: str
    exp: int = 0
    known: list[str] = []  # skills that may go into the loadout, which is `Unit.skills`
    loadouts: dict[str, list[str]] = {}
    home: int = 0  # the tile that it returns to after a battle
    talent: str = ""
    trait: str = ""
    glyph: str = ""
    colour: str = ""


class Status(Remembering):
    id: str
    kind: str
    bearer: str
    level: int = 1
    turns: int | None = None
    source: str = ""
    fresh: bool = False  # its bearer has not been up since it came, so it does not count down yet


class Crystal(Remembering):
    id: str
    job: str
    bearer: str = ""
    progress: int = 0
    gained: int = 0  # progress made in this battle


class Battle(Component):
    round: int = 0
    stop_after: int = 0  # a scenario's round limit
    no_escape: bool = False
    marks: dict[str, str] = {}  # warnings on tiles, by "side tile"
    outcome: str = ""


class Timer(Component):
    """A handler that a script scheduled for the end of a later round."""

    id: str
    round: int
    kind: str
    definition: str
    handler: str
    user: str = ""
    target: str = ""
    data: str = ""  # JSON text


class Party(Remembering):
    """What the heroes share. Its memory is `ctx.state`."""

    gold: int = 0
    biome: str = ""
    inventory: dict[str, int] = {}
    unidentified: list[str] = []
    identified: list[str] = []  # disguised items that the party now knows on sight


class Run(Component):
    permadeath: bool = False
    outcome: str = ""
    picks: dict[str, str] = {}  # the choices of hero creation
    events: int = 0
    minutes: int = 0
    rested_at: int | None = None  # the minute of the last free Long Rest
    breaks: int = 0
    defeats: int = 0
    victories: int = 0
    quest: str = ""
    step: int = 0  # steps of the main quest that are done
    goal: str = ""
    completed_at: int | None = None  # the event that finished the main quest
    assisted: bool = False  # it has had a modder's grant
    flawless: bool = False  # the main quest was finished without a defeat


class Map(Component):
    section: int = 0
    chunks: list[list[str]] = []  # icon ids
    fixed: list[list[str]] = []  # the event behind each icon, or "" where it is left to chance
    path: list[int] = []  # the icon picked in each chunk behind the party
    route: list[str] = []  # the biomes of the latest sections
    destinations: list[str] = []
    queued: list[tuple[str, int, bool]] = []  # event, due after this many events, unavoidable
    returning: list[tuple[str, int]] = []  # an unbeaten boss's event, due in this section


class History(Component):
    seen: list[str] = []  # events that stay out of their pool until it is used up


class Option(msgspec.Struct, omit_defaults=True):
    """One answer to an event's question."""

    text: str
    gold: int = 0
    item: str = ""
    talent: str = ""
    risky: bool = False
    refuse: str = ""


class Frame(Component):
    """An open event.

    A Lua coroutine cannot be saved, so the frame keeps the answer to everything that the event has
    asked so far. The event goes on by running again from its start against that tape.
    """

    event: str
    outdated: bool = False  # the content has changed since it began; it finishes on the old code
    tape: list[Any] = []
    question: str = ""
    options: list[Option] = []
    stock: list[tuple[str, str]] = []  # "item" or "job", and the id
    markup: int = 0  # percent on top of a shop's prices
    fight_on: bool = False  # the event goes on whatever the battle's outcome


Stored = (
    Cursor
    | Dice
    | Unit
    | Hero
    | Status
    | Crystal
    | Battle
    | Timer
    | Party
    | Run
    | Map
    | History
    | Frame
)
