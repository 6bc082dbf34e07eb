"""Scenes as lines of plain text."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ecs.words import counted
from shardfall.roguelike.scene import RunView, Scene, UnitView
from shardfall.roguelike.screens import threats
from systems import describe
from systems.crystals import abilities_in_words
from systems.definitions import Definitions
from systems.stats import STAT_NAMES

_SCORED = {
    "event": "events",
    "victory": "victories",
    "level": "level",
    "quest_step": "quest steps",
    "quest": "quest",
    "flawless": "no defeat",
    "defeat": "defeats",
}


def unit_line(content: Definitions, unit: UnitView) -> str:
    kind = f" {describe.types(content, unit.type, unit.second_type)}".rstrip()
    glyph = f"{unit.hero.glyph} " if unit.hero and unit.hero.glyph else ""
    who = f"{glyph}{unit.name} (L{unit.level}{kind})"
    if not unit.hp:
        return f"{who}  fallen"
    vitals = f"HP {unit.hp}/{unit.stats['max_hp']}"
    if unit.stats["max_mana"]:
        vitals += f"  mana {unit.mana}/{unit.stats['max_mana']}"
    for key, value in unit.pools.items():
        vitals += f"  {content.pools[key].name} {value}/{content.pools[key].max}"
    return f"{who}  {vitals}  {', '.join(badges(content, unit))}".rstrip()


def _outlook(content: Definitions, scene: Scene, unit: UnitView) -> Iterator[str]:
    return filter(
        None, [threats.incoming_in_words(scene, unit), threats.in_words(content, scene, unit)]
    )


def _warnings(scene: Scene) -> Iterator[str]:
    return (f"Beware! {warning}" for warning in threats.warnings(scene))


def relics(content: Definitions, scene: Scene) -> Iterator[str]:
    row = (
        content.name("relic", key) + (f" ({badge})" if badge else "")
        for key, badge in scene.relics.items()
    )
    if scene.relics:
        yield f"Relics: {', '.join(row)}"


def battle(content: Definitions, scene: Scene) -> Iterator[str]:
    for title, side in (("Enemies", scene.monsters), ("Party", scene.heroes)):
        yield f"{title}:"
        for unit in sorted(side, key=lambda unit: unit.tile):
            row = "front" if unit.tile <= 3 else "back "
            mark = "*" if unit.id == scene.actor else " "
            yield f" {mark}{row} {unit.tile}  {unit_line(content, unit)}"
            yield from (f"{'':11}{words}" for words in _outlook(content, scene, unit))
    yield from _warnings(scene)
    if scene.queue:
        yield f"Then: {', '.join(scene.units[unit].name for unit in scene.queue)}"
    yield from relics(content, scene)


def clock(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def deadline(run: RunView, section: int | None) -> str:
    """What is overdue comes at the end of this section."""
    return f" (end of section {max(run.section, section or 0)})"


def ahead(content: Definitions, run: RunView) -> str:
    """The first event that cannot be walked round, beside the main quest."""
    if not run.barred:
        return ""
    key, section = run.barred[0]
    event = content.events[key]
    words = content.description(event).rstrip(".") or event.name or "Something"
    return words + deadline(run, section)


def trip(content: Definitions, scene: Scene, run: RunView) -> Iterator[str]:
    biome = content.biomes[scene.biome]
    yield (
        f"{biome.name}, section {run.section} | {clock(run.minutes)} | {scene.gold} gold | "
        f"monsters at level {run.danger}"
    )
    if biome.rule and not run.path:
        yield f"Here: {biome.rule}"
    if run.goal:
        yield f"Goal: {run.goal}{deadline(run, run.next_step_section)}"
    if words := ahead(content, run):
        yield f"Ahead: {words}"
    if scene.prompt == "trip":
        yield from _map(content, run)
    yield from (f"  {unit_line(content, hero)}" for hero in scene.heroes)
    yield from relics(content, scene)


def _map(content: Definitions, run: RunView) -> Iterator[str]:
    """Chunks from left to right: the path so far in (round) brackets, the next in [square]."""
    for slot in range(len(run.chunks[0])):
        cells = []
        for number, chunk in enumerate(run.chunks):
            glyph = content.icons[chunk[slot]].glyph
            if number < len(run.path):
                cells.append(f"({glyph})" if run.path[number] == slot else " . ")
            else:
                cells.append(f"[{glyph}]" if number == len(run.path) else f" {glyph} ")
        yield f"    {'  '.join(cells)}".rstrip()
    ahead = dict.fromkeys(icon for chunk in run.chunks[len(run.path) + 1 :] for icon in chunk)
    if ahead:
        yield "  " + "  ".join(f"{content.icons[i].glyph} {content.icons[i].name}" for i in ahead)


def sheet(content: Definitions, scene: Scene) -> Iterator[str]:
    """Everything about everyone, and the bag."""

    def listed(kind: str, keys: Iterable[str]) -> Iterator[str]:
        for key in filter(None, keys):
            definition = content.by_kind[kind][key]
            yield f"    {definition.name}: {describe.about(content, definition)}"

    yield from _warnings(scene)
    for unit in scene.heroes + scene.monsters:
        yield unit_line(content, unit)
        yield from (f"    {words}" for words in _outlook(content, scene, unit))
        hero = unit.hero
        exp = f", EXP {hero.exp}/{content.tuning.heroes.exp_per_level}" if hero else ""
        yield f"    {describe.stat_line(content, unit.stats)}{exp}"
        yield from listed("monster", [unit.monster])
        yield from listed("talent", [hero.talent] if hero else [])
        yield from listed("item", unit.equipment.values())
        held = [crystal for crystal in scene.crystals.values() if crystal.bearer == unit.id]
        for crystal in held:
            abilities = abilities_in_words(content, crystal.job, crystal.progress)
            yield f"    {content.jobs[crystal.job].name} crystal: {abilities}"
        jobs = (crystal.job for crystal in held)
        yield from listed("harmony", [harmony.id for harmony in content.harmonies(jobs)])
        for key, mana in unit.skills.items():
            skill = content.skills[key]
            today = replace(skill, mana=mana, type=unit.skill_types.get(key, skill.type))
            today.costs = unit.costs.get(key)
            yield f"    {skill.name}: {describe.about(content, today)}"
        yield from listed("status", [status.id for status in unit.statuses])
        yield from listed("pool", unit.pools)
    yield from relics(content, scene)
    yield from listed("relic", scene.relics)
    yield f"Bag: {scene.gold} gold"
    for key, count in scene.inventory.items():
        item = content.by_kind["item"][key]
        yield f"    {item.name} x{count}: {describe.about(content, item)}"
    yield from (f"    {disguise}: unidentified" for disguise in scene.unidentified)
    spare = (crystal for crystal in scene.crystals.values() if not crystal.bearer)
    yield from (f"    {content.jobs[crystal.job].name} crystal" for crystal in spare)


def summary(content: Definitions, scene: Scene, run: RunView) -> Iterator[str]:
    ending = {"defeat": "Defeated", "retired": "Retired"}.get(run.outcome, "Stopped")
    yield f"{ending} after {counted(run.events, 'event')}, at {clock(run.minutes)} on the clock."
    for hero in scene.heroes:
        yield f"  {hero.name}, level {hero.level}"
    if run.quest:
        quest = content.quests[run.quest]
        progress = (
            "complete" if run.quest_complete else f"{run.quest_step} of {len(quest.steps)} steps"
        )
        if run.flawless:
            progress += ", without a defeat"
        yield f"  {quest.name}: {progress}"
    yield f"  Battles won: {run.victories}. Defeats: {run.defeats}."
    grants = " (with grants)" if run.assisted else ""
    yield f"  Score: {run.score}{grants}"
    if parts := [f"{n:+} {_SCORED[name]}" for name, n in run.score_parts.items() if n]:
        yield f"    {', '.join(parts)}"
    yield f"  Seed: {scene.seed}"
    yield from (f"  {row}" for row in relics(content, scene))  # last, as it may not all fit


def badges(content: Definitions, unit: UnitView) -> Iterator[str]:
    """Stages, statuses and resistances. A status that will outlast the battle has a `!`."""
    yield from (f"{stage:+} {STAT_NAMES[stat]}" for stat, stage in unit.stages.items() if stage)
    for status in unit.statuses:
        definition = content.statuses[status.id]
        level = f" {status.level}" if status.level > 1 else ""
        lasting = "!" if definition.persists else ""
        turns = f" ({counted(status.turns, 'turn')})" if status.turns else ""
        yield f"{definition.name}{level}{lasting}{turns}"
    yield from unit.badges
    if unit.guarding:
        yield "defending"
    if unit.tick_share != 100:
        yield f"takes {unit.tick_share}% of ticks"
    if unit.resists_control:
        yield "never loses two turns running"
