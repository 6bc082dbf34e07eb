"""A command's log as a run of moments: blows to glimpse, and news to read."""

from collections.abc import Iterator

from msgspec.structs import replace
from rich.text import Text

from shardfall.game import Entry
from shardfall.playing.telling import Teller
from shardfall.roguelike.scene import Scene
from shardfall.roguelike.screens.threats import UNDER_WAY
from shardfall.roguelike.screens.view import in_battle
from shardfall.roguelike.story import PRIZES
from shardfall.ui.full import ink
from shardfall.ui.full.log import tell
from shardfall.ui.full.view import Moment
from systems.definitions import Definitions
from systems.schedule import FIGHTING
from systems.stats import STAT_NAMES

_OPENERS = ("action", "turn_lost", "cast")


def moments(
    teller: Teller, content: Definitions, before: Scene, log: list[Entry], after: Scene
) -> list[Moment]:
    found: list[Moment] = []
    shown, ended = before, ""
    parts = list(_parts(log, in_battle(before)))
    for n, (fought, part) in enumerate(parts):
        last = n == len(parts) - 1
        if not fought:
            shown = _with_party_of(shown, after) if last else shown
            found.append(_news(teller, shown, part, ended, after.prompt if last else "action"))
            ended = ""
            continue
        if part[0]["kind"] == "battle":
            shown = _rewound(after, part) if last and in_battle(after) else before
        for beat in _beats(part):
            shown = _advanced(shown, beat)
            found.append(Moment(shown, beat, _flashes(content, beat) if in_battle(shown) else {}))
        if unlocks := [entry for entry in part if entry["kind"] == "unlock"]:
            news = [told.text for told in tell(teller, unlocks)]
            found.append(Moment(shown, log=[], title="Unlocked", news=news))
        ended = str(part[-1].get("text")) if part[-1]["kind"] == "battle_end" else ""
    return found


def _parts(log: list[Entry], fighting: bool) -> Iterator[tuple[bool, list[Entry]]]:
    """Stretches of battle, and those between."""
    part: list[Entry] = []
    for entry in log:
        if entry["kind"] == "battle":
            if part:
                yield fighting, part
            fighting, part = True, []
        part.append(entry)
        if entry["kind"] == "battle_end":
            yield True, part
            fighting, part = False, []
    if part:
        yield fighting, part


def _news(teller: Teller, scene: Scene, log: list[Entry], ended: str, prompt: str) -> Moment:
    """Whatever the next stage would not show, or would show too quietly."""
    kinds = [entry["kind"] for entry in log]
    if prompt in ("creation", "choice", "shop"):
        worth = "level_up" in kinds
    elif prompt in FIGHTING:
        worth = kinds.count("say") > 1 or any(kind in PRIZES for kind in kinds)
    else:
        worth = not {"say", "event", "taste", "exp", *PRIZES}.isdisjoint(kinds)
    lines = [told.text for told in tell(teller, log)] if worth or (ended and scene.run) else []
    title = ended or ("Level up!" if "level_up" in kinds else "News")
    return Moment(scene, log, title=title, news=lines)


def _beats(log: list[Entry]) -> Iterator[list[Entry]]:
    """One for each action, and one for a round's ticks."""
    beat: list[Entry] = []
    ticking = False
    for entry in log:
        tick = entry.get("cause") == "tick"
        if entry["kind"] in (*_OPENERS, "round") or (tick and not ticking):
            if beat:
                yield beat
            beat, ticking = [], tick
        beat.append(entry)
    if beat:
        yield beat


def _with_party_of(scene: Scene, after: Scene) -> Scene:
    """The same stage, with the bars and the purse that the news has led to."""
    now = {
        key: replace(after.units[key], tile=scene.units[key].tile)
        for key in scene.units
        if key in after.units
    }
    return replace(scene, units=scene.units | now, gold=after.gold)


def _with_hp(scene: Scene, hp: dict[str, int]) -> Scene:
    units = {key: replace(unit, hp=hp.get(key, unit.hp)) for key, unit in scene.units.items()}
    return replace(scene, units=units)


def _rewound(scene: Scene, log: list[Entry]) -> Scene:
    """Everyone's HP as it was before the log."""
    signs = {"damage": 1, "heal": -1}
    changes = (entry for entry in reversed(log) if entry["kind"] in signs)
    return _with_hp(scene, {e["unit"]: e["hp"] + signs[e["kind"]] * e["amount"] for e in changes})


def _advanced(scene: Scene, beat: list[Entry]) -> Scene:
    hp = {e["unit"]: e["hp"] for e in beat if e["kind"] in ("damage", "heal", "revive", "restore")}
    actor = beat[0]["unit"] if beat[0]["kind"] in _OPENERS else ""
    queue = scene.queue[1:] if scene.queue[:1] == [actor] else scene.queue
    round_ = beat[0]["round"] if beat[0]["kind"] == "round" else scene.round
    # What was foreseen no longer adds up once some of it has happened.
    units = {
        key: replace(unit, intent=unit.intent and UNDER_WAY)
        for key, unit in _with_hp(scene, hp).units.items()
    }
    return replace(scene, units=units, actor=actor, queue=queue, round=round_)


def _flashes(content: Definitions, beat: list[Entry]) -> dict[str, Text]:
    found: dict[str, list[tuple[str, str]]] = {}
    for entry in beat:
        for unit, words, colour in _flash(content, entry):
            found.setdefault(unit, []).append((f" {words}", f"bold reverse {colour}"))
    return {unit: ink.line(*parts, (" ", parts[-1][1])) for unit, parts in found.items()}


def _flash(content: Definitions, entry: Entry) -> Iterator[tuple[str, str, str]]:
    match entry:
        case {"kind": "action", "action": "skill" | "item" as kind, "unit": unit}:
            yield unit, content.name(kind, entry[kind]), "cyan"
        case {"kind": "cast", "unit": unit, "skill": skill}:
            yield unit, content.name("skill", skill), "cyan"
        case {"kind": "action", "action": action, "unit": unit} if action != "wait":
            yield unit, action.title(), "cyan"
        case {"kind": "turn_lost", "unit": unit}:
            yield unit, "Turn lost", "magenta"
        case {"kind": "miss", "target": unit}:
            yield unit, "MISS", "white"
        case {"kind": "immune", "unit": unit}:
            yield unit, "IMMUNE", "white"
        case {"kind": "hit", "target": unit, "crit": crit, "effectiveness": percent}:
            if crit:
                yield unit, "CRIT!", "yellow"
            if percent != 100:
                yield unit, "SUPER!" if percent > 100 else "resisted", "yellow"
        case {"kind": "damage", "unit": unit, "amount": amount, "cause": cause}:
            by = f" {content.name('status', entry['by'])}" if cause == "tick" else ""
            yield unit, f"-{amount}{by}", "red"
        case {"kind": "heal", "unit": unit, "amount": amount} if amount:
            yield unit, f"+{amount}", "green"
        case {"kind": "status", "unit": unit, "status": status}:
            yield unit, content.name("status", status), "magenta"
        case {"kind": "stage", "unit": unit, "stat": stat, "moved": moved} if moved:
            yield unit, f"{moved:+} {STAT_NAMES[stat]}", "green" if moved > 0 else "red"
