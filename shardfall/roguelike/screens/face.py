"""The roguelike in plain lines."""

import re
from collections.abc import Iterator

from ecs.definitions import Definition
from shardfall.game import Command, Entry, Game
from shardfall.roguelike.bots.combat import finishing_action
from shardfall.roguelike.bots.outlook import is_as_good_as_won
from shardfall.roguelike.glances import quick_pick
from shardfall.roguelike.scene import Scene
from shardfall.roguelike.screens import glossary, panels, prospects
from shardfall.support.names import find_typed
from shardfall.ui import menus
from shardfall.ui.face import Face, Topics
from systems import describe
from systems.definitions import Definitions
from systems.schedule import FIGHTING

_GLOSSED = {"status": "status", "learn": "skill", "unlock": "skill", "gain": "item"}
_GRANT_KINDS = {"crystal": "job", "companion": "class", "mystery": "item"}
_FINISHING = "The party fights on by itself, spending nothing, for as long as that is safe."


class RoguelikeFace(Face):
    legend = """\
In battle, `move 5` or `m5` steps to tile 5. Tiles 1 to 3 are the front row.
Under each monster stands what it will do. The number in brackets is the most that one hero takes.
A blow follows its target, unless it says "whoever stands there": step off those tiles.
A status marked ! lasts beyond the battle until it is cured."""
    dev_help = """\
  grant skill|item|crystal|status|talent|companion|biome|event|relic ID
  grant pool ID CHANGE
  grant level|danger|gold|hp NUMBER
  grant outcome win|loss|draw|fled
  grant rolls PURPOSE [NUMBER...]"""
    way_out = ("grant", "abandon")

    def board(self, content: Definitions, scene: Scene) -> Iterator[str]:
        if scene.prompt in FIGHTING:
            yield from panels.battle(content, scene)
        elif scene.prompt in ("trip", "destination") and scene.run:
            yield from panels.trip(content, scene, scene.run)
        elif scene.prompt == "choice":
            vitals = (f"{h.name} {h.hp}/{h.stats['max_hp']} HP" for h in scene.heroes)
            yield f"({', '.join(vitals)}; {scene.gold} gold)"

    def hanging_indent(self, scene: Scene) -> str | None:
        return " " * 12 if scene.prompt in FIGHTING else None

    def sheet(self, content: Definitions, scene: Scene) -> Iterator[str]:
        return panels.sheet(content, scene)

    def topics(self, content: Definitions) -> Topics:
        return glossary.topics(content)

    def menu(self, game: Game, scene: Scene) -> menus.Menu:
        def next_blow(log: list[Entry]) -> Command | None:
            is_over = any(entry["kind"] == "battle_end" for entry in log)
            return None if is_over else finishing_action(game, game.scene())

        menu = super().menu(game, scene)
        if is_as_good_as_won(scene):
            menu.entries.append(menus.Entry("Finish it", _FINISHING, key="f", routine=next_blow))
        return menu

    def quick_start(self, game: Game) -> Command | None:
        return quick_pick(game)

    def gist(self, content: Definitions, scene: Scene, entry: menus.Entry) -> str:
        return prospects.in_words(content, scene, entry) if scene.prompt == "action" else ""

    def typed(self, scene: Scene, words: str) -> Command | None:
        step = re.fullmatch(r"(?:m|move) *([1-6])", words) if scene.prompt == "action" else None
        return ("move", step[1]) if step else None

    def about(self, content: Definitions, definition: Definition) -> str:
        return describe.about(content, definition)

    def introduces(self, content: Definitions, entry: Entry) -> Definition | None:
        kind = _GLOSSED.get(entry["kind"])
        return content.by_kind[kind].get(entry.get(kind, "")) if kind else None

    def grant(self, content: Definitions, typed: str) -> Command:
        """`grant skill Flame Burst` names the skill by its id."""
        what, *rest = typed.split()[1:] or [""]
        known = content.by_kind.get(_GRANT_KINDS.get(what, what), {})
        found = find_typed(known, " ".join(rest)) if rest else None
        if what == "pool" and rest:
            return ("grant", what, find_typed(known, rest[0]) or rest[0], *rest[1:])
        return ("grant", what.lower(), *([found] if found else rest))
