"""The roguelike's log as a story."""

from collections.abc import Iterable, Iterator

import msgspec

from shardfall.game import Entry
from shardfall.playing.telling import Preview, Retry, Teller
from shardfall.roguelike import forecasts, odds
from shardfall.roguelike.scene import Scene
from shardfall.support.text import one_line
from systems.definitions import Definitions
from systems.schedule import FIGHTING

_HEADINGS = ("event", "section", "battle")
_UNTOLD = ("roll", "pick", "go", "schedule", "loadout", "nothing_to_cure")
PRIZES = ("level_up", "learn", "unlock", "crystal", "recruit", "quest_complete", "goal")
_STYLES = {
    **dict.fromkeys(PRIZES, "bold yellow"),
    **dict.fromkeys(("event", "section", "battle", "battle_end", "fell", "defeat"), "bold"),
    **dict.fromkeys(("gain", "mystery", "gold", "exp", "heal", "revive"), "green"),
    **dict.fromkeys(("round", "miss", "print"), "dim"),
    "choice": "cyan",
    "status": "magenta",
}


class RoguelikeTeller(Teller):
    prizes = PRIZES
    styles = _STYLES

    def story(self, log: Iterable[Entry], details: bool = False) -> Iterator[str]:
        return _in_detail(log) if details else _in_short(log)

    def without_secrets(self, log: list[Entry], prompt: str) -> list[Entry]:
        """An event's rolls would give away what lay behind the other doors."""
        edges = [entry["kind"] for entry in log if entry["kind"] in ("battle", "battle_end")]
        in_battle = edges[0] == "battle_end" if edges else prompt in FIGHTING
        kept = []
        for entry in log:
            if entry["kind"] in ("battle", "battle_end"):
                in_battle = entry["kind"] == "battle"
            if in_battle or entry["kind"] != "roll":
                kept.append(entry)
        return kept

    def effects(self, log: list[Entry], retry: Retry | None) -> list[Entry]:
        return odds.effects_of(log, retry)

    def forecast(self, content: Definitions, scene: Scene, preview: Preview, subject: str) -> str:
        effects = forecasts.forecast(content, scene, preview, subject)
        is_a_mods = not subject  # which may do what only its own words tell
        return effects or (super().forecast(content, scene, preview, subject) if is_a_mods else "")


def _text(entry: Entry) -> str:
    return str(entry.get("text", entry["kind"]))


def _in_detail(log: Iterable[Entry]) -> Iterator[str]:
    """Every entry, with the source of each number."""
    for entry in log:
        indent = "  " if entry["kind"] == "roll" else ""
        place = f"  [{entry['at']}]" if entry.get("at") else ""
        yield f"{indent}{_text(entry)}{place}"
        if sum_ := arithmetic(entry):
            yield f"  {sum_}"


def _in_short(log: Iterable[Entry]) -> Iterator[str]:
    hit: Entry = {}
    learner = None
    for entry in log:
        kind, text = entry["kind"], _text(entry)
        if kind == "exp":
            learner = learner or entry.get("unit")
            if entry.get("unit") != learner:
                continue  # the companions' shares go without saying
        if kind in _HEADINGS:
            yield ""
            if text != entry.get("event"):  # it has no name
                yield f"== {text.rstrip('.')} =="
        elif kind == "round":
            yield f"-- {text.rstrip('.')} --"
        elif kind == "choice":
            yield f"> {one_line(text)}"
        elif not _goes_without_saying(entry, hit):
            yield text
        if kind == "hit":
            hit = entry


def _goes_without_saying(entry: Entry, hit: Entry) -> bool:
    match entry:
        case {"kind": "damage", "cause": "hit"}:
            return entry.get("amount") == hit.get("amount") or entry.get("hp") == 0
        case {"kind": "action", "action": "attack" | "move"}:
            return True
        case {"kind": "status_ended", "reason": "death" | "battle_end"}:
            return True
        case {"kind": "mana" | "heal", "amount": 0}:
            return True
    return entry["kind"] in _UNTOLD


def arithmetic(entry: Entry) -> str:
    """A hit's arithmetic on one line, such as `3/2 (power) x 100 (ATK) = 150`."""
    try:
        steps = msgspec.convert(entry.get("steps", []), list[tuple[str, str, int, int, str]])
    except msgspec.ValidationError:  # the entry may come from anybody's file
        return ""
    terms = []
    for operator, name, num, den, at in steps:
        number = str(num) if den == 1 else f"{num}/{den}"
        source = f"{name}, {at}" if at else name
        terms.append(f"{operator} {number} ({source})")
    working = " ".join(terms)[2:]  # the first term needs no operator
    return f"{working} = {entry.get('amount')}" if terms else ""
