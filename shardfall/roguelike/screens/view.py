"""What a stage is drawn from, and the ways of drawing a unit that the stages share."""

from dataclasses import dataclass, field

from rich.color import ANSI_COLOR_NAMES
from rich.text import Text

from shardfall.roguelike.scene import Scene, UnitView
from shardfall.roguelike.screens.prospects import Prospect
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.view import View
from systems import describe
from systems.definitions import Definitions, PoolDef
from systems.schedule import FIGHTING
from systems.stats import STAT_NAMES


@dataclass
class RoguelikeView(View):
    content: Definitions
    scene: Scene
    hero: str = ""  # whose sheet is open
    aimed: set[str] = field(default_factory=set)  # units, tiles or ways, as commands name them
    out_of_reach: set[str] = field(default_factory=set)
    prospects: dict[str, Prospect] = field(default_factory=dict)  # of the highlighted row, by foe
    steps: dict[int, str] = field(default_factory=dict)  # a few words on each tile to step to

    def name(self, kind: str, key: str) -> str:
        return self.content.name(kind, key)

    def story(self) -> Lines:
        """What has been told since the player last chose a way or an answer, or won a fight."""
        lines: Lines = []
        for told in reversed(self.log.lines):
            if told.kind in ("battle_end", "section"):
                break
            lines.insert(0, told.text)
            if told.kind in ("event", "choice") or any(e["kind"] == "event" for e in told.entries):
                break
        return lines


def in_battle(scene: Scene) -> bool:
    return scene.prompt in FIGHTING or (scene.run is None and bool(scene.monsters))


def unit_name(unit: UnitView) -> Text:
    hero = unit.hero
    if not (hero and hero.glyph):
        return line((unit.name, "bold"))
    # A mod's colour is not trusted to be a style.
    colour = hero.colour if hero.colour in ANSI_COLOR_NAMES else ""
    return line(f"{hero.glyph} {unit.name}", style=f"bold {colour}")


def rank(view: RoguelikeView, unit: UnitView) -> Text:
    types = describe.types(view.content, unit.type, unit.second_type)
    return line(f"L{unit.level} {types}".strip())


def hp_bar(unit: UnitView, width: int, at_stake: int = 0) -> Text:
    """The HP that is at stake is shaded."""
    most = unit.stats["max_hp"]
    if unit.hp * 2 > most:
        colour = "green"
    elif unit.hp * 4 > most:
        colour = "yellow"
    else:
        colour = "red"
    bar = ink.bar(unit.hp, most, width, colour)
    if not at_stake:
        return bar
    full = bar.plain.count("█")
    kept = ink.bar(max(unit.hp - at_stake, 0), most, width, colour).plain.count("█")
    return line(bar[:kept], ("▒" * (full - kept), "red"), bar[full:])


def mana_bar(unit: UnitView, width: int) -> Text:
    return ink.bar(unit.mana, unit.stats["max_mana"], width, "cyan", "━┄")


def gauges(unit: UnitView, width: int) -> Lines:
    """HP on one line, and mana on the next."""
    hp, mana = f"{unit.hp}/{unit.stats['max_hp']}", f"{unit.mana}/{unit.stats['max_mana']}"
    digits = max(len(hp), len(mana))
    room = max(width - digits - 4, 1)
    return [
        line("HP ", hp_bar(unit, room), f" {hp:>{digits}}"),
        line("MP ", mana_bar(unit, room), f" {mana:>{digits}}") if mana != "0/0" else line(),
    ]


def pool_bars(view: RoguelikeView, unit: UnitView, width: int) -> Lines:
    lines = []
    for key, value in unit.pools.items():
        pool = view.content.pools[key]
        name = ink.shortened(line(pool.name), width // 3)
        digits = f" {value:{len(str(pool.max))}}/{pool.max}"
        room = max(width - name.cell_len - 1 - len(digits), 1)
        lines.append(line(name, " ", ink.bar(value, pool.max, room, _colour(pool), "━┄"), digits))
    return lines


def pool_badges(view: RoguelikeView, unit: UnitView) -> Lines:
    """For where there is no room for bars."""
    pools = ((view.content.pools[key], value) for key, value in unit.pools.items())
    return [line((f"{pool.name} {value}", _colour(pool))) for pool, value in pools]


def _colour(pool: PoolDef) -> str:
    return "magenta" if pool.harmful else "yellow"


def relics(view: RoguelikeView, width: int) -> Lines:
    def named(key: str, badge: str) -> Text:
        relic = view.content.relics[key]
        colour = "magenta" if relic.harmful else "yellow"
        return line((relic.name, colour), (f" {badge}" if badge else "", "bold"))

    if not view.scene.relics:
        return []
    row = [named(key, badge) for key, badge in view.scene.relics.items()]
    return [line(" ", each) for each in ink.flow(row, width - 1, most=2, gap=(" · ", "dim"))]


def badges(view: RoguelikeView, unit: UnitView) -> Lines:
    if not unit.hp:
        return [line(("fallen", "bold red"))]
    found = []
    for status in unit.statuses:
        definition = view.content.statuses[status.id]
        words = definition.glyph or definition.name
        if status.level > 1:
            words += str(status.level)
        if status.turns:
            words += f"({status.turns})"
        if definition.persists:
            words += "!"
        found.append((words, "bold magenta" if definition.harmful else "bold cyan"))
    found += [
        (f"{stage:+} {STAT_NAMES[stat]}", "green" if stage > 0 else "red")
        for stat, stage in unit.stages.items()
        if stage
    ]
    found += [(badge, "yellow") for badge in unit.badges]
    if unit.guarding:
        found.append(("guard", "cyan"))
    if unit.tick_share != 100:
        found.append((f"ticks {unit.tick_share}%", "yellow"))
    if unit.resists_control:
        found.append(("firm", "yellow"))
    return [line(badge) for badge in found]
