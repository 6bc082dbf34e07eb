"""A copy of all that the player may know, for screens and bots."""

from msgspec import Struct

from ecs.commands import Command
from shardfall.declared.asking import told
from shardfall.declared.panels import MAX_BADGE, badges
from shardfall.roguelike import intents
from shardfall.roguelike.intents import IntentView
from systems import crystals, gauges, hooks, units, vitals
from systems.battle import actions, commands, rescue
from systems.components import HEROES, Crystal, Frame, Hero, Map, Option, Unit
from systems.definitions import SkillDef
from systems.engine import Engine
from systems.run import growth, recovery, shop, worldmap
from systems.stats import STAGED_STATS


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
    badges: list[str] = []  # of mods' components
    second_type: str = ""
    pools: dict[str, int] = {}  # those that its card shows
    costs: dict[str, dict[str, int]] = {}  # of the skills that draw on pools
    intent: IntentView | None = None  # None where it is unknown
    skill_types: dict[str, str] = {}  # of the skills whose type is another today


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
    score_parts: dict[str, int]
    rest_price: int
    rest_cooldown: int
    revive_price: int
    section: int
    chunks: list[list[str]]
    labels: list[list[str]]  # the names of the events that the map shows by name
    path: list[int]
    route: list[str]
    destinations: list[str]
    barred: list[tuple[str, int]] = []  # events, each with the section whose end it bars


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
    relics: dict[str, str] = {}  # with their badges
    free_actions: int = 0  # that the actor has taken
    free_step: bool = False  # a move would not spend its action
    warnings: dict[str, str] = {}  # by the id of the unit that they are about

    @property
    def heroes(self) -> list[UnitView]:
        return [unit for unit in self.units.values() if unit.side == HEROES and unit.tile]

    @property
    def monsters(self) -> list[UnitView]:
        return [unit for unit in self.units.values() if unit.side != HEROES and unit.tile]


def look(engine: Engine) -> Scene:
    party, cursor = engine.party, engine.cursor
    scene = Scene(
        prompt=cursor.phase,
        actor=cursor.actor,
        held_by=cursor.held_by,
        seed=engine.dice.state.seed,
        units={unit.id: _unit(engine, unit) for unit in engine.units.values()},
        gold=party.gold,
        biome=party.biome,
        inventory=dict(sorted(party.inventory.items())),
        unidentified=[engine.content.items[item].disguise for item in party.unidentified],
        crystals={key: _crystal(engine, each) for key, each in engine.world.all(Crystal).items()},
    )
    for relic in map(engine.content.relics.__getitem__, party.relics):
        scene.relics[relic.id] = told(engine, relic, "badge", MAX_BADGE) if relic.badge else ""
    if battle := engine.battle:
        scene.round, scene.outcome = battle.round, battle.outcome
        scene.free_actions = battle.free_actions
        for place, warning in sorted(battle.marks.items()):
            side, tile = place.split()
            scene.marks[side, int(tile)] = warning
        scene.queue = [unit for unit in cursor.queue if engine.units[unit].hp]
        scene.free_step = cursor.phase == "action" and commands.MOVE.is_free(engine)
        scene.warnings = {key: text for key, text in battle.warnings.items() if _stands(scene, key)}
        for key, intent in intents.look(engine).items():
            scene.units[key].intent = intent
    if engine.in_run:
        scene.run = _run(engine)
    if frame := engine.world.all(Frame).get(Frame.sole):
        scene.question, scene.options = frame.question, list(frame.options)
        if cursor.phase == "shop":
            scene.prices = _prices(engine)
    return scene


def _stands(scene: Scene, unit: str) -> bool:
    return unit in scene.units and scene.units[unit].hp > 0


def _crystal(engine: Engine, crystal: Crystal) -> CrystalView:
    return CrystalView(
        id=crystal.id,
        job=crystal.job,
        bearer=crystal.bearer,
        progress=crystal.progress,
        needs=crystals.uses_needed(engine.content, crystal.job),
    )


def _skill_types(engine: Engine, unit: Unit, ready: list[SkillDef]) -> dict[str, str]:
    notes = (hooks.SkillNote(unit.id, each.id, type=each.type or None) for each in ready)
    shown = zip(ready, (note.fire(engine).type or "" for note in notes), strict=True)
    return {skill.id: kind for skill, kind in shown if kind != skill.type}


def _unit(engine: Engine, unit: Unit) -> UnitView:
    skills = engine.content.skills
    hero = engine.world.all(Hero).get(unit.id)
    attack_type, reach = actions.weapon(engine, unit)
    ready = [skills[skill] for skill in actions.skills_of(engine, unit)]
    return UnitView(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        level=unit.level,
        tile=unit.tile,
        type=unit.type,
        monster=unit.monster,
        summoned=unit.summoned,
        hp=unit.hp,
        mana=unit.mana,
        stats=units.stats(engine, unit),
        stages={name: unit.stages.get(name, 0) for name in STAGED_STATS},
        guarding=unit.guarding,
        statuses=[StatusView(s.kind, s.level, s.turns) for s in units.statuses_of(engine, unit)],
        skills={skill.id: actions.cost(engine, unit, skill) for skill in ready},
        equipment=dict(sorted(unit.equipment.items())),
        attack_type=attack_type,
        reach=reach,
        tick_share=vitals.tick_share(engine, unit),
        resists_control=rescue.resists_control(engine, unit),
        hero=_hero(engine, unit, hero) if hero else None,
        badges=_badges(engine, unit) if engine.world.catalogue.watched else [],
        second_type=unit.second_type,
        pools={
            key: gauges.value(unit, pool)
            for key, pool in engine.content.pools.items()
            if hero or pool.monsters or key in unit.pools
        },
        costs={skill.id: gauges.costs(engine, unit, skill) for skill in ready if skill.costs},
        skill_types=_skill_types(engine, unit, ready)
        if hooks.SkillNote in engine.listeners
        else {},
    )


def _badges(engine: Engine, unit: Unit) -> list[str]:
    found = badges(engine, unit.id)
    return [each if isinstance(each, str) else f"error at {each.at}" for each in found]


def _hero(engine: Engine, unit: Unit, hero: Hero) -> HeroView:
    return HeroView(
        hero_class=hero.hero_class,
        exp=hero.exp,
        known=list(hero.known),
        loadout=list(unit.skills),
        slots=units.loadout_slots(engine, unit.level),
        loadouts={name: list(skills) for name, skills in sorted(hero.loadouts.items())},
        talent=hero.talent,
        trait=hero.trait,
        glyph=hero.glyph,
        colour=hero.colour,
    )


def _run(engine: Engine) -> RunView:
    run, trail, events = engine.run, engine.world.one(Map), engine.content.events
    step = worldmap.next_step(engine)
    return RunView(
        outcome=run.outcome,
        events=run.events,
        minutes=run.minutes,
        defeats=run.defeats,
        victories=run.victories,
        danger=growth.danger(engine),
        quest=run.quest,
        quest_step=run.step,
        goal=run.goal,
        quest_complete=run.completed_at is not None,
        flawless=run.flawless,
        next_step_section=step.section if step else None,
        permadeath=run.permadeath,
        assisted=run.assisted,
        score=recovery.score(engine),
        score_parts=recovery.score_parts(engine),
        rest_price=recovery.rest_price(engine),
        rest_cooldown=recovery.rest_cooldown(engine),
        revive_price=recovery.revive_price(engine) if engine.cursor.phase == "recovery" else 0,
        section=trail.section,
        chunks=[list(chunk) for chunk in trail.chunks],
        labels=[[events[event].name if event else "" for event in chunk] for chunk in trail.fixed],
        path=list(trail.path),
        route=list(trail.route),
        destinations=list(trail.destinations),
        barred=sorted(trail.returning, key=lambda entry: entry[1]),
    )


def _prices(engine: Engine) -> dict[Command, int]:
    """A crystal that a hero holds has its price too."""
    deals = {word: each for word, each in shop.SHOP.commands.items() if isinstance(each, shop.Deal)}
    wares = [command for deal in deals.values() for command in deal.candidates(engine)]
    wares += [("sell_crystal", crystal) for crystal in engine.world.all(Crystal)]
    return {command: deals[command[0]].price(engine, command[1]) for command in wares}
