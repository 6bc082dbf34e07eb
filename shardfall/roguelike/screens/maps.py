"""The map of a section, and the world map between sections."""

from rich.text import Text

from shardfall.roguelike.scene import RunView
from shardfall.roguelike.screens.view import RoguelikeView
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line

_ICON, _GAP = 5, 7  # the widths of an icon's column, and of the road between two
_ROOMY = 20  # lines


def trip(view: RoguelikeView, run: RunView, width: int, height: int) -> Lines:
    """Chunks from left to right: the path so far in (round) brackets, the next in [square]."""
    step = 2 if height >= _ROOMY else 1
    rows = range((len(run.chunks[0]) - 1) * step + 1)
    path = run.path + [int(word) - 1 for word in view.aimed if word.isdigit()]
    room = (width - 2) // (_ICON + _GAP)
    first = max(0, min(len(run.path) - 1, len(run.chunks) - room))
    shown = range(first, min(first + room, len(run.chunks)))
    lines = [line("  ") for _ in rows]
    for chunk in shown:
        ends = [path[max(chunk - 1, 0)] * step, path[chunk] * step] if chunk < len(path) else []
        for row in rows:
            icon = line() if row % step else _icon(view, run, chunk, row // step)
            lines[row] = line(lines[row], (_road(row, ends), "green"), ink.fit(icon, _ICON))
    ahead = dict.fromkeys(icon for chunk in run.chunks[len(run.path) :] for icon in chunk)
    return [line(), *lines, line(), *_legend(view, list(ahead), width, roomy=step > 1)]


def _legend(view: RoguelikeView, icons: list[str], width: int, roomy: bool) -> Lines:
    """A roomy one has two columns, and the descriptions that fit them."""
    column, entries = width // 2 - 2, []
    for key in icons:
        icon = view.content.icons[key]
        entry = line((icon.glyph, "bold"), f" {icon.name}")
        if roomy:
            described = line(entry, (f": {view.content.description(icon)}", "dim"))
            entry = ink.fit(described if described.cell_len <= column else entry, column)
        entries.append(entry)
    return [line(" ", row) for row in ink.flow(entries, width - 2, gap="  ")]


def _icon(view: RoguelikeView, run: RunView, chunk: int, slot: int) -> Text:
    glyph = view.content.icons[run.chunks[chunk][slot]].glyph
    if chunk < len(run.path):
        return line((f"( {glyph} )", "bold green") if run.path[chunk] == slot else ("  ·", "dim"))
    if chunk > len(run.path):
        return line(f"  {glyph}")
    style = "bold yellow reverse" if str(slot + 1) in view.aimed else "bold yellow"
    return ink.clickable(line((f"[ {glyph} ]", style)), f"aim {slot + 1}")


def _road(row: int, ends: list[int]) -> str:
    """One row of the road that leaves at the first row given, and arrives at the second."""
    if not ends or not min(ends) <= row <= max(ends):
        return " " * _GAP
    start, end = ends
    half = _GAP // 2
    bends = {start: "┐", end: "└"} if end > start else {start: "┘", end: "┌"}
    middle = "─" if start == end else bends.get(row, "│")
    return ("─" if row == start else " ") * half + middle + ("─" if row == end else " ") * half


def world(view: RoguelikeView, run: RunView, width: int, height: int) -> Lines:
    names = [line((view.name("biome", biome), "green")) for biome in run.route]
    if len(names) > 3:  # the destinations need the room
        names = [line("…"), *names[-3:]]
    route = ink.wrap(ink.joined(names, " → "), width, (" So far: ", "bold"))
    lines = [line(), *route]
    for n, key in enumerate(run.destinations, 1):
        biome = view.content.biomes[key]
        name = (f"[ {biome.name} ]", "bold yellow reverse" if key in view.aimed else "bold yellow")
        fork = line(("   └─ " if n == len(run.destinations) else "   ├─ ", "green"), name, " ")
        rows = ink.wrap(biome.rule or view.content.description(biome), width, fork)
        if n < len(run.destinations):
            rows[1:] = [line(("   │", "green"), row[4:]) for row in rows[1:]]
        if height >= _ROOMY:
            lines.append(line(("   │", "green")))
        lines += [ink.clickable(row, f"aim {key}") for row in rows]
    return lines
