"""The map: sections of chunks of three icons, and the choice of the next biome."""

from ecs.hooks import refresh_listeners
from systems import hooks
from systems.components import Map
from systems.definitions import Step
from systems.engine import Engine
from systems.run import log

ICONS_PER_CHUNK = 3
ROUTE_KEPT = 12  # an endless run's state must not grow


def enter_section(engine: Engine, biome: str) -> None:
    trail, tuning = engine.world.one(Map), engine.tuning.run
    engine.party.biome = biome
    refresh_listeners(engine)
    trail.section += 1
    trail.route = [*trail.route, biome][-ROUTE_KEPT:]
    trail.path, trail.destinations = [], []
    engine.note(log.Section(trail.section, biome))

    icons = engine.content.icons.values()
    usual = {icon.id: icon.weight for icon in icons} | engine.content.biomes[biome].icons
    finale = {icon.id: icon.finale for icon in icons}
    trail.chunks = [_draw_chunk(engine, usual) for _ in range(tuning.section_length - 1)]
    trail.chunks.append(_draw_chunk(engine, finale if any(finale.values()) else usual))
    trail.fixed = [[""] * ICONS_PER_CHUNK for _ in trail.chunks]

    # What the party owes bars the end of the section.
    owed = [
        (tuning.returning_icon, e) for e, section in trail.returning if section <= trail.section
    ]
    if (step := next_step(engine)) and step.section <= trail.section:
        owed.insert(0, (tuning.story_icon, step.event))
    if owed:
        for slot in range(ICONS_PER_CHUNK):
            trail.chunks[-1][slot], trail.fixed[-1][slot] = owed[slot % len(owed)]
    offer_queued(engine)


def _draw_chunk(engine: Engine, weights: dict[str, int]) -> list[str]:
    """Three different icons, where there are that many."""
    chunk: list[str] = []
    for _ in range(ICONS_PER_CHUNK):
        fresh = {icon: weight for icon, weight in weights.items() if weight and icon not in chunk}
        chunk.append(engine.dice.weighted(fresh or weights, "icon", "map"))
    return chunk


def next_step(engine: Engine) -> Step | None:
    run = engine.run
    steps = engine.content.quests[run.quest].steps if run.quest else []
    return steps[run.step] if run.step < len(steps) else None


def offer_queued(engine: Engine) -> None:
    """Puts the first queued event that is due into the next chunk, unless that is spoken for."""
    trail = engine.world.one(Map)
    chunk = len(trail.path)
    due = [entry for entry in trail.queued if entry[1] <= engine.run.events]
    if due and not any(trail.fixed[chunk]):
        first = max(due, key=lambda entry: entry[2])  # an unavoidable one goes before the others
        event, _, unavoidable = first
        if engine.tuning.run.leads_take_turns:
            trail.queued.remove(first)
            trail.queued.append(first)
        for slot in range(ICONS_PER_CHUNK) if unavoidable else [ICONS_PER_CHUNK // 2]:
            trail.chunks[chunk][slot] = engine.tuning.run.queued_icon
            trail.fixed[chunk][slot] = event


def move_on(engine: Engine) -> None:
    """Back to the map, or at its end to the choice of the next biome."""
    trail = engine.world.one(Map)
    if len(trail.path) < len(trail.chunks):
        offer_queued(engine)
        engine.ask("trip")
        return
    # A party that fell at the crossroads gets up before the same roads.
    trail.destinations = trail.destinations or _draw_destinations(engine, trail)
    engine.ask("destination")


def _draw_destinations(engine: Engine, trail: Map) -> list[str]:
    biomes = engine.content.biomes.values()
    here = engine.party.biome
    left = [b.id for b in biomes if b.min_section <= trail.section + 1 and b.id != here] or [here]
    count = min(len(left), engine.tuning.run.destinations)
    drawn = [
        left.pop(engine.dice.roll(1, len(left), "destination", "map") - 1) for _ in range(count)
    ]
    offered = hooks.Destinations(trail.section + 1, list(drawn)).fire(engine).biomes
    return list(dict.fromkeys(offered)) or drawn
