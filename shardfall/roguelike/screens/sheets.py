"""The party: a hero's sheet, the sheet of one being made, and everyone at a glance."""

from rich.text import Text

from ecs.words import times
from shardfall.roguelike.scene import CrystalView, UnitView
from shardfall.roguelike.screens.view import (
    RoguelikeView,
    badges,
    gauges,
    pool_bars,
    rank,
    unit_name,
)
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, Part, line
from systems import describe


def party(view: RoguelikeView, width: int) -> Lines:
    heroes, lines = view.scene.heroes, []
    each = (width - 6) // 3
    for start in range(0, len(heroes), 3):
        cards = (_card(view, hero, each) for hero in heroes[start : start + 3])
        lines += [line(" ", row) for row in ink.beside(*((c, each) for c in cards), gap="  ")]
    return lines


def _card(view: RoguelikeView, unit: UnitView, width: int) -> Lines:
    found = badges(view, unit)
    return [
        ink.spread(unit_name(unit), rank(view, unit), width),
        *gauges(unit, width),
        *pool_bars(view, unit, width),
        *(ink.flow(found, width, 2) if found else []),
    ]


def bag(view: RoguelikeView, width: int) -> Lines:
    scene = view.scene
    things = [view.name("item", item) + times(count) for item, count in scene.inventory.items()]
    things += [f"{disguise} (?)" for disguise in scene.unidentified]
    things += [
        f"{view.name('job', c.job)} crystal" for c in scene.crystals.values() if not c.bearer
    ]
    return _field("Bag", ", ".join(things), width)


def _field(label: str, value: Part, width: int) -> Lines:
    return ink.wrap(value or ("none", "dim"), width, (f" {label:7} ", "cyan"))


def creation(view: RoguelikeView, width: int) -> Lines:
    unit = next(iter(view.scene.heroes), None)
    if not (unit and unit.hero):
        words = "A sky-crystal broke, and its shards still fall. Someone has to go and look."
        return [line(), *ink.wrap((words, "italic"), width, " "), line()]
    hero, half = unit.hero, width // 2
    jobs = [crystal.job for crystal in view.scene.crystals.values()]
    chosen = {"job": jobs, "talent": [hero.talent], "trait": [hero.trait]}
    right = [
        row
        for kind, keys in chosen.items()
        for row in _field(kind.title(), describe.names(view.content, kind, keys), half)
    ]
    left = [
        line(" ", unit_name(unit), f" the {view.name('class', hero.hero_class)}"),
        *_field("Weapon", describe.names(view.content, "item", unit.equipment.values()), half),
        *_field("Skills", describe.names(view.content, "skill", unit.skills), half),
    ]
    return [
        *ink.beside((left, half), (right, width - half - 1)),
        *_field("Stats", describe.stat_line(view.content, unit.stats), width),
    ]


def hero_sheet(view: RoguelikeView, width: int) -> Lines:
    unit = view.scene.units[view.hero]
    hero, content = unit.hero, view.content
    assert hero
    narrow = min(36, width // 2)
    wide = width - narrow - 1
    needed = content.tuning.heroes.exp_per_level
    shown = (*unit.stages, *content.stat_defaults)
    stats = "  ".join(f"{content.stat_names[stat]} {unit.stats[stat]}" for stat in shown)
    title = line(unit_name(unit), f" the {view.name('class', hero.hero_class)}")
    left = [
        line(" ", ink.spread(title, rank(view, unit), narrow - 2)),
        *(line(" ", gauge) for gauge in gauges(unit, narrow - 2)),
        *(line(" ", gauge) for gauge in pool_bars(view, unit, narrow - 2)),
        line(" XP ", ink.bar(hero.exp, needed, narrow - 14, "yellow"), f" {hero.exp}/{needed}"),
        *ink.wrap(ink.joined([stats, *badges(view, unit)]), narrow, " "),
    ]
    for slot, item in unit.equipment.items():
        left += _field(view.name("slot", slot).title(), view.name("item", item), narrow)
    left += _field("Talent", view.name("talent", hero.talent), narrow)
    left += _field("Trait", view.name("trait", hero.trait), narrow)

    loadout = describe.names(content, "skill", hero.loadout)
    right = _field("Skills", f"{loadout} ({len(hero.loadout)}/{hero.slots})".strip(), wide)
    held = [crystal for crystal in view.scene.crystals.values() if crystal.bearer == unit.id]
    for crystal in held:
        right += _crystal(view, crystal, len(held) > 1, wide)
    if harmonies := content.harmonies(crystal.job for crystal in held):
        right += _field("Pairs", (", ".join(each.name for each in harmonies), "yellow"), wide)
    right += [
        line((f" {label:8}", "cyan"), ink.joined(_tile(view, tile, wide) for tile in tiles))
        for label, tiles in (("Front", (1, 2, 3)), ("Back", (4, 5, 6)))
    ]
    return [*ink.beside((left, narrow), (right, wide)), *bag(view, width)]


def _crystal(view: RoguelikeView, crystal: CrystalView, paired: bool, width: int) -> Lines:
    job = view.content.jobs[crystal.job]
    steps = zip(job.abilities, crystal.needs, strict=True)
    progress = line((job.name, "bold"), " (all unlocked)")
    if locked := [(skill, need) for skill, need in steps if crystal.progress < need]:
        skill, need = locked[0]
        words = f" {crystal.progress}/{need} to {view.name('skill', skill)}"
        room = min(8, width - 10 - line(job.name, words).cell_len)
        gauge = line(" ", ink.bar(crystal.progress, need, room, "magenta")) if room > 2 else ""
        progress = line((job.name, "bold"), gauge, words)
    lines = _field("Crystal", progress, width)
    if bonus := describe.bonuses(view.content, job.resonance, "%"):
        lines += _field("", (f"{bonus} per pair", "yellow" if paired else "dim"), width)
    return lines


def _tile(view: RoguelikeView, tile: int, width: int) -> Text:
    unit = next((hero for hero in view.scene.heroes if hero.tile == tile), None)
    aimed = str(tile) in view.aimed
    words = f"{tile}{'»' if aimed else ' '}{unit.name if unit else '·'}"
    if aimed:
        style = "reverse"
    elif unit and unit.id == view.hero:
        style = "bold"
    else:
        style = "dim"
    return ink.clickable(
        line(ink.fit(words, min(14, (width - 11) // 3)), style=style), f"aim {tile}"
    )
