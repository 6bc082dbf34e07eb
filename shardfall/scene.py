"""A copy of all that the player may know, for screens and bots."""

from msgspec import Struct

from ecs.components import (
    HEROES,
    STAGED_STATS,
    STATS,
    Crystal,
    Frame,
    Hero,
    Map,
    Option,
    Unit,
)
from systems import crystals, units, vitals
from systems.battle import actions, turns
from systems.engine import Engine
from systems.run import growth, prices, recovery, worldmap


class StatusView(Struct):
    id: str
    level: int
    turns: int | None


class CrystalView(Struct):
    id: str
    job: str
    bearer: str
    progress: int
    needs: list[int]  # the progress that unlocks each ability


class HeroView(Struct):
    hero_class: str
    exp: int
    known: list[str]
    loadout: list[str]
    slots: int
    loadouts: dict[str, list[str]]
    talent: str
    trait: str
    glyph: str
    colour: str


class UnitView(Struct):
    id: str
    name: str
    side: str
    level: int
    tile: int
    type: str
    monster: str
    summoned: bool
    hp: int
    mana: int
    stats: dict[str, int]
    stages: dict[str, int]
    guarding: bool
    statuses: list[StatusView]
    skills: dict[str, int]  # with their mana costs
    equipment: dict[str, str]
    attack_type: str
    reach: str
    tick_share: int
    resists_control: bool
    hero: HeroView | None


class RunView(Struct):
    outcome: str
    events: int
    minutes: int
    defeats: int
    victories: int
    danger: int
    quest: str
    quest_step: int
    goal: str
    quest_complete: bool
    flawless: bool
    next_step_section: int | None
    permadeath: bool
    assisted: bool
    score: int
    rest_price: int
    rest_cooldown: int
    revive_price: int
    section: int
    chunks: list[list[str]]
    labels: list[list[str]]  # the names of the events that the map shows by name
    path: list[int]
    route: list[str]


class Scene(Struct):
    prompt: str
    actor: str
    held_by: str
    seed: str
    units: dict[str, UnitView]
    gold: int
    biome: str
    inventory: dict[str, int]
    unidentified: list[str]  # as they look
    crystals: dict[str, CrystalView]
    round: int = 0
    queue: list[str] = []  # the actions after this one
    marks: dict[tuple[str, int], str] = {}  # by side and tile
    outcome: str = ""  # of the battle
    run: RunView | None = None
    question: str = ""
    options: list[Option] = []
    prices: dict[tuple[str, ...], int] = {}  # by shop command

    @property
    def heroes(self) -> list[UnitView]:
        return [unit for unit in self.units.values() if unit.side == HEROES and unit.tile]

    @property
    def monsters(self) -> list[UnitView]:
        return [unit for unit in self.units.values() if unit.side != HEROES and unit.tile]


def look(engine: Engine) -> Scene:
    party, cursor = engine.party, engine.cursor
    scene = Scene(
        cursor.phase,
        cursor.actor,
        cursor.held_by,
        engine.dice.seed,
        {unit.id: _unit(engine, unit) for unit in engine.units.values()},
        party.gold,
        party.biome,
        dict(sorted(party.inventory.items())),
        [engine.content.items[item].disguise for item in party.unidentified],
        {
            c.id: CrystalView(
                c.id, c.job, c.bearer, c.progress, crystals.uses_needed(engine, c.job)
            )
            for c in engine.world.all(Crystal).values()
        },
    )
    if battle := engine.battle:
        scene.round, scene.outcome = battle.round, battle.outcome
        for place, warning in sorted(battle.marks.items()):
            side, tile = place.split()
            scene.marks[side, int(tile)] = warning
        scene.queue = [unit for unit in cursor.queue if engine.units[unit].hp]
    if engine.in_run:
        scene.run = _run(engine)
    if frame := engine.world.all(Frame).get("@event"):
        scene.question, scene.options = frame.question, list(frame.options)
        if cursor.phase == "shop":
            scene.prices = _prices(engine, frame)
    return scene


def _unit(engine: Engine, unit: Unit) -> UnitView:
    skills = engine.content.skills
    hero = engine.world.all(Hero).get(unit.id)
    return UnitView(
        unit.id,
        unit.name,
        unit.side,
        unit.level,
        unit.tile,
        unit.type,
        unit.monster,
        unit.summoned,
        unit.hp,
        unit.mana,
        {name: units.stat(engine, unit, name) for name in STATS},
        {name: unit.stages.get(name, 0) for name in STAGED_STATS},
        unit.guarding,
        [StatusView(s.kind, s.level, s.turns) for s in units.statuses_of(engine, unit)],
        {s: actions.cost(engine, unit, skills[s]) for s in actions.skills_of(engine, unit)},
        dict(sorted(unit.equipment.items())),
        *actions.weapon(engine, unit),
        vitals.tick_share(engine, unit),
        turns.resists_control(engine, unit),
        _hero(engine, unit, hero) if hero else None,
    )


def _hero(engine: Engine, unit: Unit, hero: Hero) -> HeroView:
    return HeroView(
        hero.hero_class,
        hero.exp,
        list(hero.known),
        list(unit.skills),
        units.loadout_slots(engine, unit.level),
        {name: list(skills) for name, skills in sorted(hero.loadouts.items())},
        hero.talent,
        hero.trait,
        hero.glyph,
        hero.colour,
    )


def _run(engine: Engine) -> RunView:
    run, trail, events = engine.run, engine.world.one(Map), engine.content.events
    step = worldmap.next_step(engine)
    recovering = engine.cursor.phase == "recovery"
    revive = engine.tuning.recovery.revive_item
    return RunView(
        run.outcome,
        run.events,
        run.minutes,
        run.defeats,
        run.victories,
        growth.danger(engine),
        run.quest,
        run.step,
        run.goal,
        run.completed_at is not None,
        run.flawless,
        step.section if step else None,
        run.permadeath,
        run.assisted,
        recovery.score(engine),
        recovery.rest_price(engine),
        recovery.rest_cooldown(engine),
        prices.buying_price(engine, "item", revive) if recovering else 0,
        trail.section,
        [list(chunk) for chunk in trail.chunks],
        [[event and events[event].name for event in chunk] for chunk in trail.fixed],
        list(trail.path),
        list(trail.route),
    )


def _prices(engine: Engine, frame: Frame) -> dict[tuple[str, ...], int]:
    found: dict[tuple[str, ...], int] = {}
    for kind, ware in frame.stock:
        verb = "buy" if kind == "item" else "buy_crystal"
        found[verb, ware] = prices.buying_price(engine, kind, ware, frame.markup)
    for item in engine.party.inventory:
        found["sell", item] = prices.selling_price(engine, "item", item)
    for crystal in engine.world.all(Crystal).values():
        found["sell_crystal", crystal.id] = prices.selling_price(engine, "job", crystal.job)
    for position in range(len(engine.party.unidentified)):
        found["identify", str(position + 1)] = engine.tuning.run.identify_price
    return found
