"""The roguelike on the full screen."""

from rich.text import Text

from shardfall.game import Command, Game
from shardfall.game import Entry as LogEntry
from shardfall.playing.telling import Teller
from shardfall.roguelike.scene import Scene
from shardfall.roguelike.screens import feedback, stages
from shardfall.roguelike.screens.view import RoguelikeView, in_battle, relics
from shardfall.ui.full.ink import Lines
from shardfall.ui.full.layout import LEAST_LOG
from shardfall.ui.full.picker import Picker, commands_under
from shardfall.ui.full.view import Moment, Stagecraft
from shardfall.ui.menus import Entry
from systems import describe
from systems.definitions import Definitions
from systems.targets import OUT_OF_REACH

_COST_WIDTH = len("Lightning 99 MP")
_LONGEST_NOTE = 32
_LEGEND = """\
In battle
  ▶ name            whose turn it is
  » name            the target that is highlighted
  x name            out of reach: melee needs the front row, and reaches
                    one column either way unless the target is covered
  █░ and ━┄         HP and mana
  +2 ATK            a stage
  PSN3  SLP(2)      a status at level 3, and one with 2 turns left
  PSN!              it lasts beyond the battle until it is cured
  ticks 25%         a boss takes this share of poison, burns and the like
  firm              a boss never loses two turns running
  !!                something is about to strike this tile
  name+             an extra action, in the order of turns"""


class StagedView(RoguelikeView):
    def follow(self, game: Game, picker: Picker) -> None:
        entry = picker.entry
        self.hero = picker.trail[0].subject if picker.nested else ""
        if entry.command and not entry.refusal:
            self.aimed = self._aimed(game, entry.command)
        if in_battle(self.scene):
            peers = picker.menu.entries if picker.nested else [entry]
            self.out_of_reach = {
                target.command[-1]
                for target in (entry.submenu().entries if entry.submenu else peers)
                if target.command and target.code == OUT_OF_REACH
            }

    def _aimed(self, game: Game, command: Command) -> set[str]:
        verb, last = command[0], command[-1]
        if verb in ("go", "travel", "move", "place"):
            return {last}
        if not in_battle(self.scene) or verb not in ("attack", "skill", "item"):
            return set()
        if targets := self.scene.units.keys() & command[1 if verb == "attack" else 2 :][:1]:
            return targets
        effects = game.preview(command).effects
        return {e["unit"] for e in effects if e["kind"] in ("damage", "heal", "status", "stage")}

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
        if in_battle(self.scene):  # targets are compared by their forecasts
            wanted = min(picker.width() + _COST_WIDTH, width - LEAST_LOG)
            return width if picker.nested else max(usual, wanted)
        if self.scene.prompt in ("creation", "choice", "shop"):
            return width  # the stage tells the story
        return super().menu_width(picker, usual, width)

    def note(self, entry: Entry) -> str:
        """A skill's type and costs, or what an answer takes."""
        if self.scene.prompt == "choice" and not entry.refusal:
            terms = entry.detail.partition(" | ")[0]
            return terms if len(terms) <= _LONGEST_NOTE else ""
        command = next(commands_under(entry), ("",)) if self.scene.prompt == "action" else ("",)
        if command[0] != "skill":
            return ""
        actor, usual = self.scene.units[self.scene.actor], self.content.skills[command[1]].type
        kind = self.content.types.get(actor.skill_types.get(command[1], usual))
        mana, costs = actor.skills[command[1]], actor.costs.get(command[1], {})
        price = [f"{mana:2} MP" if mana or not costs else "", describe.costs(self.content, costs)]
        return " ".join(filter(None, [kind.name if kind else "", *price])).lstrip()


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
