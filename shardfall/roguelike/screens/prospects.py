"""What the rows of the battle menu would do, from the previews that the menu already has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shardfall.game import Command
from shardfall.roguelike.forecasts import forecast
from shardfall.roguelike.scene import Scene, UnitView
from shardfall.ui.menus import Entry, leaves
from systems.definitions import Definitions
from systems.targets import OUT_OF_REACH

_INCOMING = re.compile(r"Incoming (\d+) -> (\d+)")  # starts the detail of a Move or a Defend


class Prospect(NamedTuple):
    """For one foe, if every blow lands and none is critical."""

    damage: int | None = None  # None where no blow is struck
    odds: int = 100  # of the first blow, or else of the status
    fatal: bool = False
    status: str = ""  # that it gets without a blow
    out_of_reach: bool = False
    taken_by: int = 0  # the tile of another, on whom the blow falls instead


class Relief(NamedTuple):
    """The damage coming to the party."""

    before: int
    after: int

    def __str__(self) -> str:
        return f"Incoming {self.before} -> {self.after}"


def foes(scene: Scene) -> list[UnitView]:
    """The actor's, by tile."""
    actor = scene.units.get(scene.actor)
    found = (u for u in scene.units.values() if actor and u.side != actor.side and u.hp and u.tile)
    return sorted(found, key=lambda unit: unit.tile)


def first_command(entry: Entry) -> Command:
    return next((leaf.command for leaf in leaves(entry) if leaf.command), ("",))


def target_of(scene: Scene, command: Command) -> str:
    match command:
        case ("attack", target, *_) | ("skill" | "item", _, target, *_) if target in scene.units:
            return target
    return ""


def against_foes(scene: Scene, entry: Entry) -> dict[str, Prospect]:
    """For a choice of targets, what each would get if it were the one chosen."""
    found: dict[str, Prospect] = {}
    if entry.submenu and first_command(entry)[0] not in ("attack", "skill"):
        return found
    for leaf in leaves(entry):
        target = target_of(scene, leaf.command or ())
        struck = dict(_struck(scene, leaf))
        if leaf.code == OUT_OF_REACH and target:
            struck = {target: Prospect(out_of_reach=True)}
        elif target in struck and entry.submenu:
            struck = {target: struck[target]}
        elif struck and entry.submenu and target in (foe.id for foe in foes(scene)):
            struck = {target: Prospect(taken_by=scene.units[next(iter(struck))].tile)}
        for key, prospect in struck.items():  # of a skill's answers, the strongest
            if key not in found or (prospect.damage or 0) > (found[key].damage or 0):
                found[key] = prospect
    return found


def _struck(scene: Scene, leaf: Entry) -> Iterator[tuple[str, Prospect]]:
    effects = leaf.preview.effects if leaf.preview else ()
    for foe in foes(scene):
        own = [e for e in effects if e.get("target" if e["kind"] == "hit" else "unit") == foe.id]
        if blows := [e for e in own if e["kind"] in ("hit", "damage", "immune")]:
            damage = sum(e["amount"] for e in blows if e["kind"] == "damage")
            fatal = any(e["kind"] == "fell" for e in own)
            yield foe.id, Prospect(damage, blows[0]["odds"], fatal)
        elif status := next((e for e in own if e["kind"] == "status"), None):
            yield foe.id, Prospect(odds=status["odds"], status=status["status"])


def effects_in_words(content: Definitions, scene: Scene, entry: Entry) -> str:
    """For a row that strikes no blow: what it does for the first target that it does much for."""
    if entry.submenu and first_command(entry)[0] != "skill":
        return ""
    said = []
    for leaf in leaves(entry):
        if leaf.command and leaf.preview:
            subject = target_of(scene, leaf.command) or scene.actor
            said.append(forecast(content, scene, leaf.preview, subject))
    return min(filter(None, said), key=lambda words: words.startswith("+0 "), default="")


def relief(entry: Entry) -> Relief | None:
    match = _INCOMING.match(entry.detail) if first_command(entry)[0] in ("move", "defend") else None
    return Relief(int(match[1]), int(match[2])) if match else None


def steps(entry: Entry) -> dict[int, Relief | None]:
    """The tiles that this row can move to. None where that changes nothing."""
    return {
        int(leaf.command[1]): relief(leaf)
        for leaf in leaves(entry)
        if leaf.command and leaf.command[0] == "move" and not leaf.refusal
    }


def in_words(content: Definitions, scene: Scene, entry: Entry) -> str:
    """What a row's submenu would say, for the plain menu."""
    if ways := steps(entry):
        said = [f"tile {tile}: {change}" for tile, change in ways.items() if change]
        return "; ".join(["a free step", *said] if scene.free_step else said)
    found = against_foes(scene, entry)
    said = [f"{f.name} {_words(content, found[f.id])}" for f in foes(scene) if f.id in found]
    return "; ".join(said) or effects_in_words(content, scene, entry)


def _words(content: Definitions, prospect: Prospect) -> str:
    if prospect.out_of_reach:
        return "out of reach"
    if prospect.taken_by:
        return f"guarded by tile {prospect.taken_by}"
    what = content.name("status", prospect.status) if prospect.status else prospect.damage
    return f"{what} ({prospect.odds}%{', fatal' if prospect.fatal else ''})"
