"""What is about to happen in a battle, in words: intents, marks and warnings."""

from collections.abc import Iterator
from typing import NamedTuple

from shardfall.playing.telling import Preview
from shardfall.roguelike.forecasts import forecast
from shardfall.roguelike.intents import IntentView
from shardfall.roguelike.scene import Scene, UnitView
from systems.components import HEROES, MONSTERS
from systems.definitions import Definitions
from systems.stats import STAT_NAMES

UNDER_WAY = IntentView("")  # stands in for an intent while the blows are being shown
_RUNS = {(1, 2, 3): "1-3", (4, 5, 6): "4-6", (1, 2, 3, 4, 5, 6): "1-6"}


class Gist(NamedTuple):
    """An intent for a card, such as `Charge`, ` 2,5`, `: 14` and ` +STN`."""

    what: str
    where: str = ""
    amount: str = ""
    hint: str = ""


def is_unknown(scene: Scene, unit: UnitView) -> bool:
    """Whether its lack of an intent is news."""
    are_shown = scene.run is not None or any(each.intent for each in scene.monsters)
    is_fighting = unit.side != HEROES and unit.hp > 0 and not scene.outcome
    return is_fighting and unit.intent is None and are_shown


def _plans(scene: Scene, against: str) -> Iterator[IntentView]:
    for unit in scene.units.values():
        if unit.intent and unit.hp and unit.side != against:
            yield unit.intent


def is_struck(scene: Scene, side: str, tile: int) -> bool:
    """Whether something will fall on the tile, whoever stands there."""
    fixed = (intent for intent in _plans(scene, side) if intent.fixed)
    return (side, tile) in scene.marks or any(tile in intent.tiles for intent in fixed)


def incoming(scene: Scene, unit: UnitView) -> int:
    """The damage to a hero, if every blow lands."""
    if unit.side != HEROES or not unit.hp:
        return 0
    total = 0
    for intent in _plans(scene, HEROES):
        if intent.effects:
            total += sum(_damage(intent, unit))
        elif unit.tile in intent.tiles:  # it is only announced
            total += intent.amount or 0
    return total


def _damage(intent: IntentView, unit: UnitView) -> Iterator[int]:
    """A fatal blow counts in full, as on the monster's card, though it takes only the HP left."""
    blow = 0
    for effect in intent.effects:
        if effect["kind"] == "hit":
            blow = effect["amount"]
        elif effect["kind"] == "damage" and effect["unit"] == unit.id:
            is_fatal = effect["cause"] == "hit" and not effect["hp"]
            yield max(blow if is_fatal else 0, effect["amount"])


def _foes(scene: Scene, unit: UnitView) -> set[str]:
    return {each.id for each in scene.units.values() if each.side != unit.side}


def finds_nobody(scene: Scene, unit: UnitView, intent: IntentView) -> bool:
    met = {effect.get(key) for effect in intent.effects for key in ("unit", "target")}
    return intent.fixed and met.isdisjoint(_foes(scene, unit))


def _helps(scene: Scene, unit: UnitView, intent: IntentView) -> bool:
    target = scene.units.get(intent.target or "")
    return target is not None and target.side == unit.side and bool(intent.tiles)


def _deed(content: Definitions, intent: IntentView) -> str:
    command = content.by_kind["command"].get(intent.action)
    return getattr(command, "title", "") or intent.action


def gist(content: Definitions, scene: Scene, unit: UnitView, intent: IntentView) -> Gist:
    if intent.held_by is not None:
        cause = f" ({content.name('status', intent.held_by)})" if intent.held_by else ""
        return Gist(f"No turn{cause}")
    deed = _deed(content, intent)
    what = content.name("skill", intent.skill) if intent.skill else deed[:1].upper() + deed[1:]
    tiles = _RUNS.get(tuple(sorted(intent.tiles))) or ",".join(map(str, intent.tiles))
    where = f" ally {tiles}" if _helps(scene, unit, intent) else f" {tiles}".rstrip()
    amounts = [] if intent.amount is None else [str(intent.amount)]
    if finds_nobody(scene, unit, intent):
        amounts.append("nobody")
    elif not amounts:
        amounts = [f"+{e['amount']}" for e in intent.effects if e["kind"] == "heal"][:1]
    hints = "".join(dict.fromkeys(_hints(content, intent)))
    return Gist(what, where, f": {', '.join(amounts)}" if amounts else "", hints)


def _hints(content: Definitions, intent: IntentView) -> Iterator[str]:
    for effect in intent.effects:
        kind = effect["kind"]
        if kind == "status" or (kind == "status_changed" and effect["change"] > 0):
            status = content.statuses[effect["status"]]
            yield f" +{status.glyph or status.name}"
        elif kind == "stage" and effect["moved"]:
            yield f" {effect['moved']:+}{STAT_NAMES[effect['stat']]}"


def in_words(content: Definitions, scene: Scene, unit: UnitView) -> str:
    """Its intent in full, with the effects. Empty if there is nothing to say."""
    intent = unit.intent
    if intent is None or not unit.hp:
        return "its intent is unknown" if is_unknown(scene, unit) else ""
    if intent.held_by is not None:
        cause = f" to {content.name('status', intent.held_by)}" if intent.held_by else ""
        return f"will lose the turn{cause}"
    what = f"use {content.name('skill', intent.skill)}" if intent.skill else _deed(content, intent)
    words = f"will {what}"
    if intent.tiles:
        words += {"attack": "", "move": " to"}.get(intent.action, " on")
        words += " the ally on" if _helps(scene, unit, intent) else ""
        words += " tiles " if len(intent.tiles) > 1 else " tile "
        words += ", ".join(map(str, intent.tiles))
    if intent.amount is not None:
        words += f" ({intent.amount})"
    if finds_nobody(scene, unit, intent):
        words += ", where nobody stands"
    elif intent.fixed:
        words += ", whoever stands there"
    effects = forecast(content, scene, Preview(intent.effects))
    return f"{words} - {effects}" if effects else words


def incoming_in_words(scene: Scene, unit: UnitView) -> str:
    amount = incoming(scene, unit)
    fatal = ", which would be fatal" if amount >= unit.hp else ""
    return f"{amount} damage is coming{fatal}" if amount else ""


def warnings(scene: Scene) -> Iterator[str]:
    """Those about units, and then those on tiles."""
    yield from (f"{scene.units[key].name}: {text}" for key, text in scene.warnings.items())
    tiles: dict[tuple[str, str], list[str]] = {}
    for (side, tile), warning in scene.marks.items():
        tiles.setdefault((side, warning), []).append(str(tile))
    for (side, warning), numbers in tiles.items():
        yield f"{'Their' if side == MONSTERS else 'Your'} tile {', '.join(numbers)}: {warning}"
