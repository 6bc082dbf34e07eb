"""The roguelike on the full screen."""

from collections.abc import Iterator

from rich.text import Text

from shardfall.game import Command, Game
from shardfall.game import Entry as LogEntry
from shardfall.playing.telling import Teller
from shardfall.roguelike.scene import Scene
from shardfall.roguelike.screens import actions, feedback, prospects, stages
from shardfall.roguelike.screens.battlefield import battle
from shardfall.roguelike.screens.view import RoguelikeView, in_battle, relics
from shardfall.ui.full.ink import Lines
from shardfall.ui.full.picker import Picker
from shardfall.ui.full.table import Form
from shardfall.ui.full.view import Moment, Stagecraft
from shardfall.ui.menus import Entry, Menu, leaves
from systems.definitions import Definitions
from systems.targets import OUT_OF_REACH

_LONGEST_NOTE = 32
_ROOM_FOR_CARDS = 88  # columns in which a portrait leaves room for the bars
_STEP_KEYS = {-1: ("H", "left"), 3: ("J", "down"), -3: ("K", "up"), 1: ("L", "right")}
_LEGEND = """\
Intents: what each monster will do next
  Attack 2: 6       6 damage to the hero on tile 2; it follows that hero
  Charge [2,5]: 14  it falls on those tiles, whoever stands there: step off
  Smash [2]: nobody as things stand, it will find nobody there
  +PSN  -1DEF       a status or a stage comes with it
  Move 4, Defend    no blow this time; nor with No turn (Stun)
  ?                 nobody can tell
  !!                something is about to strike this tile
  takes 20          the damage coming to a hero; FATAL 20 if it would fall
The battle menu: a column for each foe, under the number of its tile
  12  30*  x  →2    damage; a kill (or KO); out of reach; tile 2 steps in
  90%  90%+         the odds to hit; the lowest, if they differ by foe
  Incoming 20 -> 6  the damage coming to the party, now and after this
  H J K L           take the free step left, down, up or right, as do
                    Shift with an arrow and a click on the tile
Cards
  ▶2 name           whose turn it is, and the tile
  »2 name           the target that is highlighted
  x2 name           out of reach: melee needs the front row, and reaches
                    one column either way unless the target is covered
  █▒░ and ━┄        HP, with the part that is at stake shaded, and mana
  -12 90%           what the highlighted row would do to this foe
  +2 ATK            a stage
  PSN3  SLP(2)      a status at level 3, and one with 2 turns left
  PSN!              it lasts beyond the battle until it is cured
  ticks 25%         a boss takes this share of poison, burns and the like
  firm              a boss never loses two turns running
  name+             an extra action, in the order of turns"""


class StagedView(RoguelikeView):
    def follow(self, game: Game, picker: Picker) -> None:
        entry = picker.entry
        self.hero = picker.trail[0].subject if picker.nested else ""
        if entry.command and not entry.refusal:
            self.aimed = self._aimed(entry, entry.command)
        if in_battle(self.scene):
            peers = picker.menu.entries if picker.nested else [entry]
            self.out_of_reach = {
                target.command[-1]
                for target in (entry.submenu().entries if entry.submenu else peers)
                if target.command and target.code == OUT_OF_REACH
            }
        if self.scene.prompt == "action":
            self.prospects = prospects.against_foes(self.scene, entry)
            self.steps = dict(self._steps(picker.root))

    def _aimed(self, entry: Entry, command: Command) -> set[str]:
        if command[0] in ("go", "travel", "move", "place"):
            return {command[-1]}
        if not in_battle(self.scene) or command[0] not in ("attack", "skill", "item"):
            return set()
        if target := prospects.target_of(self.scene, command):
            return {target}
        effects = entry.preview.effects if entry.preview else ()
        return {e["unit"] for e in effects if e["kind"] in ("damage", "heal", "status", "stage")}

    def _steps(self, menu: Menu) -> Iterator[tuple[int, str]]:
        """Each tile's key while the step is free, and what it would make of the damage coming."""
        here = self.scene.units[self.scene.actor].tile
        for entry in menu.entries:
            for tile, change in prospects.steps(entry).items():
                key = f"[{_STEP_KEYS[tile - here][0]}] " if self.scene.free_step else ""
                yield tile, (key + (f"{change.before}→{change.after}" if change else "")).strip()

    def shortcuts(self, menu: Menu) -> dict[str, Command]:
        """Only for a free step, so that a slip of the hand never costs the action."""
        if not self.scene.free_step:
            return {}
        here, found = self.scene.units[self.scene.actor].tile, dict[str, Command]()
        for leaf in (leaf for entry in menu.entries for leaf in leaves(entry)):
            if leaf.command and leaf.command[0] == "move":
                letter, arrow = _STEP_KEYS[int(leaf.command[1]) - here]
                clicks = [] if leaf.refusal else [f"aim {leaf.command[1]}"]
                found |= dict.fromkeys([letter, f"shift+{arrow}", *clicks], leaf.command)
        return found

    def keys(self, menu: Menu) -> dict[str, str]:
        can_step = self.scene.free_step and any(map(prospects.steps, menu.entries))
        return {"HJKL": "step"} if can_step else {}

    def table(self, menu: Menu) -> list[Form]:
        return actions.forms(self, menu.entries) if self.scene.prompt == "action" else []

    def least_height(self, width: int) -> int:
        return len(relics(self, width) + battle(self, width, 0)) if in_battle(self.scene) else 0

    def log_width(self, usual: int, width: int) -> int:
        return min(usual, width - _ROOM_FOR_CARDS) if in_battle(self.scene) else usual

    def heading(self, width: int) -> Text:
        return stages.heading(self, width)

    def stage(self, width: int, height: int) -> Lines:
        row = relics(self, width)
        return [*row, *stages.stage(self, width, height - len(row))]

    def sheet(self) -> tuple[str, list[str]]:
        _, rows = super().sheet()
        if order := ", ".join(self.scene.units[unit].name for unit in self.scene.queue):
            rows.append(f"Still to act: {order}")
        return "Everyone, and the bag", rows

    def question(self) -> list[str]:
        scene = self.scene
        if scene.prompt != "choice":
            return []
        return [scene.question, *(f"{n} {each.text}" for n, each in enumerate(scene.options, 1))]

    def menu_width(self, picker: Picker, usual: int, width: int) -> int:
        if in_battle(self.scene) and picker.nested:  # targets are compared by their forecasts
            return width
        if self.scene.prompt in ("creation", "choice", "shop"):
            return width  # the stage tells the story
        return super().menu_width(picker, usual, width)

    def note(self, entry: Entry) -> str:
        """What an answer takes."""
        terms = entry.detail.partition(" | ")[0]
        is_an_answer = self.scene.prompt == "choice" and not entry.refusal
        return terms if is_an_answer and len(terms) <= _LONGEST_NOTE else ""


class RoguelikeStagecraft(Stagecraft):
    legend = _LEGEND
    view_type = StagedView

    def moments(
        self, content: Definitions, before: Scene, log: list[LogEntry], after: Scene
    ) -> list[Moment]:
        return feedback.moments(self.rules.part(Teller), content, before, log, after)

    def keeps_place(self, prompt: str) -> bool:
        return prompt in ("trip", "destination", "shop")

    def ending(self, game: Game) -> str:
        if outcome := game.scene().outcome:
            return f"Outcome: {outcome}"
        return "The end" if game.over else "Stopped"
