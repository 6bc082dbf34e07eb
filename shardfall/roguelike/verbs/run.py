"""Verbs for the party and the run."""

from typing import Annotated, ClassVar, Literal

import msgspec

from ecs.fields import Between, Change, Count, Positive
from shardfall.lua.api import verb
from shardfall.lua.verbs import definition_named
from shardfall.support.schema import Invalid
from systems import describe, inventory, relics, statuses, units, vitals
from systems.battle import field
from systems.components import MONSTERS, Battle, Frame, Hero, Map, Option, Unit
from systems.engine import Call, Engine
from systems.fields import (
    ClassId,
    EventId,
    ItemId,
    JobId,
    MonsterId,
    RelicId,
    SkillId,
    Slot,
    StatusId,
    TalentId,
    Tile,
)
from systems.run import events, growth, log, outfit, prices

MAX_OPTIONS = 20
MAX_QUEUED = 100

Sum = Annotated[int, Between(0, floor=True)]
Several = Annotated[int, Between(1, 99)]


def _in_run(call: Call) -> Engine:
    if not call.engine.in_run:
        raise Invalid("this works only in a run, not in a battle that stands alone")
    return call.engine


def _between_battles(call: Call) -> Engine:
    if _in_run(call).battle:
        raise Invalid("this does not work in battle")
    return call.engine


class Answer(msgspec.Struct):
    """A text, or `{ "text", ... }`. `gold` and `item` are paid on choosing, `talent` is required,
    `risky` warns the player, and `refuse` shuts the option with that reason. `relic` and `crystal`
    are shown, and given on choosing, while `prize` only shows a relic that may follow. `skill`
    shows that skill's numbers, and `offers` an item's, with gear set against what is worn."""

    listed: ClassVar[str] = "text"
    text: str
    gold: Sum = 0
    item: ItemId = ""
    talent: TalentId = ""
    risky: bool = False
    refuse: bool | str = ""
    relic: RelicId = ""
    skill: SkillId = ""
    offers: ItemId = ""
    crystal: JobId = ""
    prize: RelicId = ""


class Question(msgspec.Struct):
    """A list of answers, and perhaps the `text` that asks."""

    listed: ClassVar[str] = "answers"
    answers: list[Answer]
    text: str = ""


@verb("wait")
def choose(call: Call, question: Question) -> int:
    """Asks the player. Returns the number of the answer, from 1."""
    engine = call.engine
    if len(question.answers) > MAX_OPTIONS:
        raise Invalid(f"a question may have {MAX_OPTIONS} answers at most")
    options = [
        Option(
            text=a.text,
            gold=a.gold,
            item=a.item,
            talent=a.talent,
            risky=a.risky,
            refuse="Not now." if a.refuse is True else a.refuse or "",
            relic=a.relic,
            skill=a.skill,
            offers=a.offers,
            crystal=a.crystal,
            prize=a.prize,
        )
        for a in question.answers
    ]
    if all(events.option_refusal(engine, option) for option in options):
        raise Invalid("the party can take none of these answers; add one that is always open")
    frame = engine.world.one(Frame)
    frame.question, frame.options = question.text, options
    engine.ask("choice")
    return 0  # the answer comes with the command


class Foe(msgspec.Struct):
    """A monster's id, or `{ "id", ... }`. `level` defaults to `ctx.level`."""

    listed: ClassVar[str] = "monster"
    monster: MonsterId
    level: Annotated[int, Between(1, 9999, floor=True, clamp=True)] | None = None
    tile: Tile | None = None
    name: str = ""
    statuses: list[StatusId] = []


class BattleOptions(msgspec.Struct):
    """`flee = false` bars the way out."""

    on_loss: Literal["end", "continue"] = "end"
    flee: bool = True


class Encounter(BattleOptions, kw_only=True):
    """A list of one to six monsters. The options may stand in it, too."""

    listed: ClassVar[str] = "monsters"
    monsters: list[Foe]


@verb("wait")
def battle(
    call: Call, encounter: Encounter, options: BattleOptions | None = None
) -> Literal["win", "loss", "draw", "fled"]:
    """Fights a battle. Unless it is won, the event ends here and keeps its effects so far. With
    `on_loss = "continue"` it returns the outcome, whatever that is."""
    engine, foes, options = call.engine, encounter.monsters, options or encounter
    if not 1 <= len(foes) <= len(units.TILES):
        raise Invalid(f"a battle takes 1 to {len(units.TILES)} monsters, not {len(foes)}")
    level = growth.danger(engine)
    for foe in sorted(foes, key=lambda foe: foe.tile is None):
        unit = field.enlist(engine, foe.monster, MONSTERS, foe.level or level, foe.tile)
        if unit is None:
            raise Invalid(f"two monsters stand on tile {foe.tile}")
        unit.name = foe.name or unit.name
        for status in foe.statuses:
            statuses.inflict(engine, unit, status)
    engine.world.one(Frame).fight_on = "continue" in (encounter.on_loss, options.on_loss)
    no_escape = not (encounter.flee and options.flee)
    field.open_battle(engine, Battle(no_escape=no_escape, intents=engine.tuning.battle.intents))
    return "win"  # the real outcome comes when the battle ends


class Stock(msgspec.Struct):
    """A list of item ids. `markup` is the percent added to their prices, from -30."""

    listed: ClassVar[str] = "items"
    items: list[ItemId] = []
    crystals: list[JobId] = []
    relics: list[RelicId] = []
    markup: Annotated[int, Between(-30, 1000)] = 0
    text: str = ""


@verb("wait")
def shop(call: Call, stock: Stock) -> None:
    """Lets the party buy, sell and identify until it leaves."""
    wares = [("item", item) for item in stock.items] + [("job", job) for job in stock.crystals]
    wares += [("relic", relic) for relic in stock.relics]
    if len(wares) > MAX_OPTIONS:
        raise Invalid(f"a shop may have {MAX_OPTIONS} wares at most")
    frame = call.engine.world.one(Frame)
    frame.question, frame.markup = stock.text, stock.markup
    frame.stock = list(dict.fromkeys(wares))
    call.engine.ask("shop")


class Gift(msgspec.Struct):
    """`exp` goes to every hero. An item with a `disguise` comes unidentified, unless told."""

    gold: Sum = 0
    item: list[ItemId] = []
    count: Several = 1
    identified: bool = False
    crystal: JobId = ""
    exp: Sum = 0
    relic: RelicId = ""


@verb()
def give(call: Call, gift: Gift) -> None:
    """Gives the party gold, items, a crystal, EXP, or a relic that it lacks."""
    engine = call.engine
    inventory.change_gold(engine, gift.gold)
    for item in gift.item:
        inventory.gain(engine, item, gift.count, gift.identified)
    if gift.crystal:
        growth.gain_crystal(engine, gift.crystal)
    if gift.exp and engine.in_run:
        for unit in units.party(engine):
            growth.gain_exp(engine, unit, gift.exp, "gift")
    if gift.relic:
        relics.gain(engine, gift.relic)


class Toll(msgspec.Struct):
    gold: Sum = 0
    item: ItemId = ""
    count: Several = 1
    relic: RelicId = ""


@verb()
def take(call: Call, toll: Toll) -> int:
    """Takes gold, an item or a relic, as far as the party has it. Returns how much it got."""
    engine = call.engine
    items = inventory.lose(engine, toll.item, toll.count) if toll.item else 0
    if toll.relic and relics.lose(engine, toll.relic):
        items += 1
    return items - inventory.change_gold(engine, -toll.gold)


@verb("look")
def count(call: Call, item: ItemId) -> int:
    """How many of an item are in the party's bag."""
    return call.engine.party.inventory.get(item, 0)


@verb("look", api=2)
def has_relic(call: Call, relic: RelicId) -> bool:
    """Whether the party has this relic."""
    return relic in call.engine.party.relics


@verb("look", api=2)
def describe_(call: Call, kind: str, name: str) -> str:
    """A definition's numbers and description, as menus show them."""
    return describe.about(call.engine.content, definition_named(call, kind, name))


@verb("look")
def price(call: Call, item: ItemId) -> int:
    """What the party would pay for an item in an ordinary shop."""
    return prices.buying_price(call.engine, "item", item)


@verb()
def identify(call: Call) -> int:
    """Identifies all that the party carries. Returns how many items that was."""
    return inventory.identify_all(call.engine)


@verb()
def learn(call: Call, unit: Unit, skill: SkillId) -> bool:
    """Teaches a skill. False if the unit knew it."""
    return bool(unit.tile) and growth.learn(call.engine, unit, skill)


@verb(api=2)
def forget(call: Call, unit: Unit, skill: SkillId) -> bool:
    """Takes a skill away, until a script teaches it again. False if the unit did not know it."""
    return growth.forget(call.engine, unit, skill)


@verb(api=2)
def loadout(call: Call, unit: Unit, skills: list[SkillId]) -> None:
    """Makes these the skills that a unit has ready, however many slots it has. A hero learns those
    that are new to them."""
    if hero := call.engine.world.all(Hero).get(unit.id):
        hero.known = list(dict.fromkeys(hero.known + unit.skills + skills))
    unit.skills = list(dict.fromkeys(skills))
    call.engine.note(log.Loadout(unit.id, list(unit.skills)))


@verb(api=2)
def equip(call: Call, unit: Unit, item: ItemId) -> None:
    """Puts gear on a unit: from the bag if it is there, or else out of thin air. What a hero had in
    that slot goes into the bag."""
    slot = call.engine.content.items[item].slot
    if not slot:
        raise Invalid(f"'{item}' has no slot, so it cannot be worn")
    if unit.tile:
        outfit.change_gear(call.engine, unit, slot, item)


class UnequipOptions(msgspec.Struct):
    """With `keep = false` the item is used up."""

    keep: bool = True


@verb(api=2)
def unequip(
    call: Call, unit: Unit, slot: Slot, options: UnequipOptions | None = None
) -> str | None:
    """Takes off what a unit has in a slot: a hero's goes into the bag. Returns the item's id."""
    if item := unit.equipment.get(slot):
        outfit.change_gear(call.engine, unit, slot, None, keep=not options or options.keep)
    return item


@verb()
def check(call: Call, talent: TalentId) -> bool:
    """Tries something that takes a talent: sure if a hero has it, else on its `untrained` odds."""
    return growth.check(call.engine, talent)


@verb("look")
def talented(call: Call, talent: TalentId) -> Unit | None:
    """The first living hero with this talent."""
    return growth.talented(call.engine, talent)


class Companion(msgspec.Struct):
    """`job` comes as a crystal in the companion's hand."""

    job: JobId = ""
    talent: TalentId = ""


@verb()
def recruit(call: Call, hero: ClassId, options: Companion | None = None) -> Unit | None:
    """Adds the hero of this class at the leader's level. Nil if `can_recruit` is false."""
    options = options or Companion()
    return growth.recruit(_between_battles(call), hero, options.job, options.talent)


@verb("look")
def can_recruit(call: Call, hero: ClassId) -> bool:
    """Whether the party has room, and lacks the hero of this class."""
    return growth.can_recruit(call.engine, hero)


@verb()
def rest(call: Call) -> None:
    """Gives every hero, fallen or not, full HP and mana, and cures them."""
    for unit in units.party(_between_battles(call)):
        vitals.restore(call.engine, unit)


@verb()
def delay(call: Call, minutes: Change) -> None:
    """Moves the game clock on, which brings the next free Long Rest nearer."""
    _in_run(call).run.minutes += max(0, minutes)
    call.engine.note(log.Delay(max(0, minutes)))


class QueueOptions(msgspec.Struct):
    """`after` events pass first. An `unavoidable` one takes all three icons of its chunk. With a
    `section`, it bars the end of that one, if it is still to come, and of each later one until it
    is completed. With `at_once` it is an aside: it is played as soon as no event is open, takes no
    chunk or time, and has no EXP, `event_start` or `event_end`."""

    after: Count = 0
    unavoidable: bool = False
    section: Positive | None = None
    at_once: bool = False


@verb()
def queue(call: Call, event: EventId, options: QueueOptions | None = None) -> None:
    """Puts an event on the map, where it is offered until the party takes it."""
    engine, options = _in_run(call), options or QueueOptions()
    trail = engine.world.one(Map)
    if sum(map(bool, (options.after or options.unavoidable, options.section, options.at_once))) > 1:
        raise Invalid("`section` and `at_once` go with no other option")
    if max(len(trail.queued), len(trail.returning), len(trail.asides)) >= MAX_QUEUED:
        raise Invalid(f"{MAX_QUEUED} events may be queued at most")
    if options.at_once:
        trail.asides.append(event)
    elif options.section:
        trail.returning.append((event, options.section))
    else:
        under_way = 1 if Frame.sole in engine.world else 0
        due = engine.run.events + under_way + options.after
        trail.queued.append((event, due, options.unavoidable))
        engine.note(log.Queue(event))


@verb()
def goal(call: Call, text: str) -> None:
    """Sets the line that the map shows for the main quest."""
    _in_run(call).run.goal = text
    call.engine.note(log.Goal(text))
