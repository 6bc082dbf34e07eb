"""Log entries as sentences."""

from collections.abc import Callable
from typing import Any

import msgspec

from ecs.definitions import Definitions
from shardfall.text import one_line
from systems.battle.stages import cap_message
from systems.engine import Entry

STAT_NAMES = {
    "max_hp": "max HP",
    "max_mana": "max mana",
    "atk": "ATK",
    "def": "DEF",
    "speed": "speed",
}

_UNIT_KEYS = ("unit", "source", "target")
_NAMED_KEYS = (
    "skill",
    "item",
    "status",
    "job",
    "monster",
    "talent",
    "biome",
    "icon",
    "quest",
    "event",
)

# A key that names a unit or a definition is replaced by its name.
_SENTENCES = {
    "round": "Round {round}.",
    "miss": "{source} misses {target}.",
    "immune": "{unit} is immune to {source}'s blow.",
    "interrupted": "{unit}'s action comes to nothing.",
    "cast": "{unit} unleashes {skill}.",
    "fell": "{unit} falls.",
    "revive": "{unit} is back up with {hp} HP.",
    "restore": "{unit} has {hp} HP and {mana} mana.",
    "status_held": "{unit} already has {status}.",
    "nothing_to_cure": "{unit} has nothing that this cures.",
    "shrug": "{unit} shrugs off {status}.",
    "move": "{unit} moves to tile {to}.",
    "summon": "{unit} appears on tile {tile}.",
    "no_room": "There is no room for {monster}.",
    "dismiss": "{unit} leaves.",
    "schedule": "Something will happen in round {round}.",
    "unlock": "The {job} crystal unlocks {skill}!",
    "identify": "It turns out to be {item}.",
    "pick": "The {step} is {option}.",
    "quest": "Main quest: {quest}.",
    "goal": "New goal: {goal}",
    "quest_complete": "{quest} is complete! The road goes on for as long as you last.",
    "section": "Section {section}: {biome}.",
    "go": "The party heads for: {icon}.",
    "event": "{event}",
    "quiet": "Nothing happens.",
    "queue": "A new path will open on the map.",
    "delay": "{minutes} minutes pass.",
    "level_up": "{unit} reaches level {level}!",
    "slot": "{unit}'s loadout now has {slots} slots.",
    "recruit": "{unit} joins the party!",
    "crystal": "The party gains a crystal: {job}!",
    "crystal_sold": "The party sells its {job} crystal.",
    "attach": "{unit} takes up the {job} crystal.",
    "detach": "{unit} puts away the {job} crystal.",
    "equip": "{unit} equips {item}.",
    "unequip": "{unit} puts away {item}.",
    "loadout": "{unit}'s loadout changes.",
    "loadout_saved": "{unit}'s loadout is saved as '{name}'.",
    "use": "{unit} uses {item}.",
    "taste": "{unit} risks the {disguise}.",
    "defeat": "The party is defeated.",
    "adopt": "The run adopts new content.",
    "dropped": "The new content has no {what} '{id}', so the party loses it.",
    "grant": "Granted: {words}.",
}
_VARIANTS: dict[str, tuple[str, dict[Any, str]]] = {
    "battle_end": (
        "outcome",
        {
            "win": "Victory!",
            "loss": "The battle is lost.",
            "draw": "Neither side can win. The battle is a draw.",
            "fled": "The party gets away.",
        },
    ),
    "blocked": (
        "what",
        {
            "damage": "{unit} is unharmed.",
            "hit": "The blow never reaches {unit}.",
            "heal": "{unit} cannot be healed.",
            "status": "{unit} resists {status}.",
            "stage": "{unit} is unmoved.",
        },
    ),
    "status_ended": (
        "reason",
        {
            "expired": "{unit}'s {status} ends.",
            "cured": "{unit} is rid of {status}.",
            "death": "{unit}'s {status} ends with the fall.",
            "battle_end": "{unit}'s {status} ends with the battle.",
        },
    ),
    "flee": ("escaped", {True: "{unit} finds a way out.", False: "{unit} finds no way out."}),
    "learn": (
        "ready",
        {
            True: "{unit} learns {skill}!",
            False: "{unit} learns {skill}! The loadout is full: swap it in on the map.",
        },
    ),
    "recover": (
        "how",
        {
            "rest": "The party takes a Long Rest.",
            "break": "The party takes a break.",
            "revive": "The party is revived.",
        },
    ),
    "run_end": (
        "outcome",
        {
            "defeat": "The run ends here. Score: {score}.",
            "retired": "The party retires. Score: {score}.",
        },
    ),
}
_ACTIONS = {
    "attack": "{unit} attacks {target}.",
    "defend": "{unit} defends.",
    "move": "{unit} changes position.",
    "flee": "{unit} tries to flee.",
    "wait": "{unit} waits.",
}


def narrate(entry: Entry, content: Definitions, unit_name: Callable[[str], str]) -> str:
    return one_line(_sentence(entry, content, unit_name))


def _sentence(entry: Entry, content: Definitions, unit_name: Callable[[str], str]) -> str:
    names = dict(entry)
    for key, value in entry.items():
        if value and key in _UNIT_KEYS:
            names[key] = _name_or_id(unit_name, value)
        elif value and key in _NAMED_KEYS:
            definition = content.by_kind[key].get(value)
            names[key] = (definition and definition.name) or value
    kind = entry["kind"]
    if kind in _VARIANTS:
        key, sentences = _VARIANTS[kind]
        return sentences[entry[key]].format_map(names)
    if kind in _SENTENCES:
        return _SENTENCES[kind].format_map(names)
    if kind == "battle":
        return f"Battle: {', '.join(map(unit_name, entry['monsters']))}."
    return _template(entry, content).format_map(names)


def _name_or_id(unit_name: Callable[[str], str], unit: str) -> str:
    try:
        return unit_name(unit)
    except KeyError:  # a script may still act in the name of a unit that has left
        return unit


def _template(entry: Entry, content: Definitions) -> str:
    match entry:
        case {"kind": "action", "action": "skill" | "item" as what, "target": target}:
            aimed = " on {target}" if target and target != entry["unit"] else ""
            return f"{{unit}} uses {{{what}}}{aimed}."
        case {"kind": "action", "action": action}:
            return _ACTIONS[action]
        case {"kind": "roll", "chance": _, "result": result}:
            return f"Roll for {{purpose}} at {{chance}}%: {'yes' if result else 'no'}."
        case {"kind": "roll"}:
            return "Roll for {purpose} from {low} to {high}: {result}."
        case {"kind": "hit", "crit": crit, "effectiveness": percent}:
            note = " Super effective!" if percent > 100 else " It is resisted." * (percent < 100)
            return f"{'Critical! ' * crit}{{source}} hits {{target}} for {{amount}}.{note}"
        case {"kind": "damage", "cause": "tick", "by": by} if by in content.statuses:
            return f"{{unit}} loses {{amount}} HP to {_literal(content.statuses[by].name)}."
        case {"kind": "damage"}:
            return "{unit} loses {amount} HP."
        case {"kind": "heal", "amount": amount}:
            return "{unit} regains {amount} HP." if amount else "{unit} regains no HP."
        case {"kind": "mana", "amount": amount}:
            return f"{{unit}} {'loses' if amount < 0 else 'regains'} {abs(amount)} mana."
        case {"kind": "stage", "stat": stat, "by": by, "moved": moved}:
            change = (
                f"{'rises' if by > 0 else 'falls'} to {{stage:+}}."
                if moved
                else "stays at {stage:+}."
            )
            return f"{{unit}}'s {STAT_NAMES[stat]} {change}{f' {cap_message(by)}' * (moved != by)}"
        case {"kind": "status", "level": level, "turns": turns}:
            span = f" for {counted(turns, 'turn')}" if turns else ""
            return f"{{unit}} gets {{status}}{' {level}' * (level > 1)}{span}."
        case {"kind": "status_changed", "change": change}:
            return (
                "{unit}'s {status} is now at {level}." if change else "{unit}'s {status} lingers."
            )
        case {"kind": "exp", "cause": cause}:
            return f"{{unit}} gains {{amount}} EXP{' for the journey' * (cause == 'event')}."
        case {"kind": "retype", "type": new}:
            return f"{{unit}} becomes {_literal(content.types[new].name) if new else 'typeless'}."
        case {"kind": "turn_lost", "status": status}:
            return "{unit} loses the turn to {status}." if status else "{unit} loses the turn."
        case {"kind": "stats", "changes": changes}:
            steps = (f"{STAT_NAMES[stat]} {old} -> {new}" for stat, (old, new) in changes.items())
            return f"{{unit}}: {', '.join(steps)}."
        case {"kind": "gold", "amount": amount}:
            return f"The party {'gains' if amount > 0 else 'parts with'} {abs(amount)} gold."
        case {"kind": "gain" | "lose" as kind, "count": count}:
            verb = "gains" if kind == "gain" else "parts with"
            return f"The party {verb} {{item}}{' x{count}' * (count > 1)}."
        case {"kind": "mystery", "count": count}:
            return (
                f"The party gains something unidentified: {{disguise}}{' x{count}' * (count > 1)}."
            )
        case {"kind": "check", "unit": expert, "passed": passed}:
            if expert:
                return "{unit}'s {talent} sees to it."
            return "Nobody has {talent}, but luck does it." if passed else "Nobody has {talent}."
    raise AssertionError(f"no sentence for {entry}")


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 'es' if noun[-1] == 's' else 's'}"


def explain(entry: Entry) -> str:
    """A hit's arithmetic on one line, such as `3/2 (power) x 100 (ATK) = 150`."""
    try:
        steps = msgspec.convert(entry.get("steps", []), list[tuple[str, str, int, int, str]])
    except msgspec.ValidationError:  # the entry may come from anybody's file
        return ""
    terms = [
        f"{operator} {num if den == 1 else f'{num}/{den}'} ({name}{at and f', {at}'})"
        for operator, name, num, den, at in steps
    ]
    return f"{' '.join(terms)[2:]} = {entry.get('amount')}" if terms else ""
