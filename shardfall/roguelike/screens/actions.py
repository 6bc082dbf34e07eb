"""The battle menu as a table, with a column of figures for each foe."""

from typing import NamedTuple

from rich.text import Text

from shardfall.roguelike.screens import prospects
from shardfall.roguelike.screens.prospects import Prospect
from shardfall.roguelike.screens.view import RoguelikeView
from shardfall.ui.full import ink
from shardfall.ui.full.ink import line
from shardfall.ui.full.table import Form, Row
from shardfall.ui.menus import Entry
from systems import describe


class _Style(NamedTuple):
    types: bool = False
    own_odds: bool = False  # each foe's, in place of the row's lowest
    gap: str = " "


_STYLES = [_Style(True, True), _Style(True), _Style(), _Style(gap="")]


class _Action(NamedTuple):
    entry: Entry
    type: str
    cost: str
    against: list[Prospect | None]  # by foe; empty for one that strikes no blow
    gist: str


def forms(view: RoguelikeView, entries: list[Entry]) -> list[Form]:
    actions = [_action(view, entry) for entry in entries]
    return [_form(view, actions, style) for style in _STYLES]


def _action(view: RoguelikeView, entry: Entry) -> _Action:
    scene, content = view.scene, view.content
    actor, command = scene.units[scene.actor], prospects.first_command(entry)
    kind, cost = "", ""
    if command[0] == "attack":
        kind = actor.attack_type
    elif command[0] == "skill":
        kind = actor.skill_types.get(command[1], content.skills[command[1]].type)
        mana, costs = actor.skills[command[1]], actor.costs.get(command[1], {})
        price = [f"{mana} MP" if mana or not costs else "", describe.costs(content, costs)]
        cost = " ".join(filter(None, price))
    kind = describe.types(content, kind)
    found = prospects.against_foes(scene, entry)
    if any(each.damage is not None or each.out_of_reach for each in found.values()):
        return _Action(entry, kind, cost, [found.get(f.id) for f in prospects.foes(scene)], "")
    gist = entry.refusal or prospects.effects_in_words(content, scene, entry)
    if not gist and command[0] == "skill":
        gist = content.description(content.skills[command[1]])
    return _Action(entry, kind, cost, [], gist)


def _form(view: RoguelikeView, actions: list[_Action], style: _Style) -> Form:
    foes = prospects.foes(view.scene)
    digits = max((len(_figure(each)) for a in actions for each in a.against), default=0)
    kinds = max(line(action.type).cell_len for action in actions) if style.types else 0
    costs = max(line(action.cost).cell_len for action in actions)

    def terms(kind: str, cost: str) -> Text:
        padding = " " * (costs - line(cost).cell_len)
        named = line(ink.fit(kind, kinds), " ", style="dim") if kinds else ""
        return line(named, padding, (cost, "cyan"), " " if costs else "")

    rows = []
    for action in actions:
        label, figures = action.entry.label, _relief(view, action.entry)
        if len(foes) == 1 and not style.own_odds:
            label = label.removesuffix(f" -> {foes[0].name}")
        if action.against:
            figures = line(terms(action.type, action.cost), _cells(action.against, digits, style))
        elif action.cost:
            figures = line(terms(action.type, action.cost), style.gap)
        rows.append(Row(label, figures, action.gist))
    heading = _heading([foe.tile for foe in foes], digits, style) if digits else ""
    return Form(line(" " * terms("", "").cell_len, (heading, "bold")), rows)


def _heading(tiles: list[int], digits: int, style: _Style) -> str:
    """Each foe's tile stands over its figures."""
    if style.own_odds:
        return (" " * 5).join(f"{style.gap}{tile:{digits}}" for tile in tiles)
    return "".join(f"{style.gap}{tile:{digits}} " for tile in tiles) + "  hit"


def _relief(view: RoguelikeView, entry: Entry) -> Text:
    """For Move, that of the best step."""
    ways, change = prospects.steps(entry), prospects.relief(entry)
    if known := [each for each in ways.values() if each]:
        best = min(known)
        change = best if best.after < best.before or len(known) == len(ways) else None
    parts = [("free", "bold green")] if ways and view.scene.free_step else []
    if change:
        parts.append((str(change), "green" if change.after < change.before else "red"))
    return ink.joined(parts, ", ")


def _figure(prospect: Prospect | None) -> str:
    if prospect and prospect.out_of_reach:
        return "x"
    if prospect and prospect.taken_by:
        return f"→{prospect.taken_by}"
    return "-" if prospect is None or prospect.damage is None else str(prospect.damage)


def _cells(against: list[Prospect | None], digits: int, style: _Style) -> Text:
    text = line()
    for each in against:
        figure, odds = _figure(each).rjust(digits), ""
        if each is None or each.damage is None:
            cell = line((f"{figure} ", "dim"))
        else:
            # Without a gap, `2*177` would read as a product.
            fatal = f"{figure}*" if style.gap or digits < 2 else f"{'KO':>{digits}} "
            cell = line((fatal, "bold yellow") if each.fatal else (f"{figure} ", "bold"))
            odds = f"{each.odds}%"
        text = line(text, style.gap, cell, (f"{odds:4}" if style.own_odds else "", "dim"))
    chances = {each.odds for each in against if each and each.damage is not None}
    if style.own_odds or not chances:
        return text
    return line(text, (f"{min(chances):4}%{'+' if len(chances) > 1 else ''}", "dim"))
