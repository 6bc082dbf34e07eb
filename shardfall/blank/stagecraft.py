"""A game that is a mod, on the full screen."""

from rich.text import Text

from shardfall.ui.full import ink
from shardfall.ui.full.ink import line
from shardfall.ui.full.view import Stagecraft, View


class BlankView(View):
    def heading(self, width: int) -> Text:
        name, seed = line(" ", self.scene.name, style="bold"), line(f"seed {self.scene.seed} ")
        return line(ink.spread(name, seed, width), style="reverse")


class BlankStagecraft(Stagecraft):
    view_type = BlankView

    def keeps_place(self, prompt: str) -> bool:
        return True
