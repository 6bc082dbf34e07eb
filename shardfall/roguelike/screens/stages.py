"""The top of the screen: a heading, and the stage that suits the prompt."""

from rich.text import Text

from shardfall.roguelike.scene import RunView
from shardfall.roguelike.screens import maps, panels, sheets
from shardfall.roguelike.screens.battlefield import battle
from shardfall.roguelike.screens.view import RoguelikeView, in_battle
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line


def heading(view: RoguelikeView, width: int) -> Text:
    scene, run = view.scene, view.scene.run
    left = [f"Round {scene.round}"] if in_battle(scene) else []
    right = [f"seed {scene.seed}"]
    if run and scene.prompt != "creation":
        left.append(f"{view.name('biome', scene.biome)}, section {run.section}")
        right = [f"monsters L{run.danger}", panels.clock(run.minutes), f"{scene.gold} gold"]
    words = line(" ", ink.joined(left or ["A new hero"], " │ "), style="bold")
    return line(ink.spread(words, line(ink.joined(right, " │ "), " "), width), style="reverse")


def stage(view: RoguelikeView, width: int, height: int) -> Lines:
    scene, run = view.scene, view.scene.run
    if run is None or in_battle(scene):
        return battle(view, width, height)
    if view.hero:
        return sheets.hero_sheet(view, width)
    party = sheets.party(view, width)
    match scene.prompt:
        case "creation":
            return sheets.creation(view, width)
        case "trip" | "destination":
            draw = maps.trip if scene.prompt == "trip" else maps.world
            lines = [*_goal(view, run, width), *draw(view, run, width, height), line(), *party]
            if height > len(lines) + 5:
                lines += [line(), *sheets.bag(view, width)]
            return _squeezed(lines, height)
        case "over":
            first, *rest = panels.summary(view.content, scene, run)
            lines = [line(), line(f" {first}", style="bold"), *ink.paragraphs(rest), line()]
            return ink.wrapped(lines, width)
        case "recovery":
            fallen = line(
                f" The party has fallen. Defeats so far: {run.defeats}.", style="bold red"
            )
            return [line(), fallen, line(), *party, line(), *sheets.bag(view, width)]
    below = [*party, *(sheets.bag(view, width)[:3] if scene.prompt == "shop" else [])]
    # A shop's list needs the room, and its purchases soon push the greeting out.
    room = height - len(below) if scene.prompt == "choice" else height // 4
    words = [row for text in view.story() for row in ink.wrap(text, width - 1, " ")]
    if len(words) > room:
        words = [line((" … (Tab: the rest)", "dim")), *words[len(words) - max(room - 1, 1) :]]
    return _squeezed([line(), *words, line(), *below], room + len(below))


def _goal(view: RoguelikeView, run: RunView, width: int) -> Lines:
    lines = []
    if run.goal:
        due = panels.deadline(run, run.next_step_section)
        lines += ink.wrap(line(run.goal, (due, "dim")), width, (" Goal: ", "bold yellow"))
    if words := panels.ahead(view.content, run):
        lines += ink.wrap(words, width, (" Ahead: ", "bold red"))
    if view.scene.prompt == "trip" and (rule := view.content.biomes[view.scene.biome].rule):
        lines += ink.wrap(rule, width, (" Here: ", "bold"))
    return lines


def _squeezed(lines: Lines, height: int) -> Lines:
    """Blank lines are the first to go."""
    spare = [n for n, text in enumerate(lines) if not text][: max(0, len(lines) - height)]
    return [text for n, text in enumerate(lines) if n not in spare]
