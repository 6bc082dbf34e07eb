"""Previews in a few words."""

from shardfall.game import Entry
from shardfall.playing.telling import Preview
from shardfall.roguelike.scene import Scene
from systems.definitions import Definitions
from systems.stats import STAT_NAMES


def forecast(content: Definitions, scene: Scene, preview: Preview, target: str = "") -> str:
    """A preview in a line. Effects on `target` go without its name."""
    if preview.error:
        return "its script fails"
    parts: list[str] = []
    subject = target
    hit: Entry = {}
    for effect in preview.effects:
        hit = effect if effect["kind"] == "hit" else hit
        if text := _effect(content, effect, hit):
            unit = scene.units.get(effect.get("unit", ""))
            who = f"{unit.name}: " if unit and unit.id != subject else ""
            subject = unit.id if unit else subject
            chancy = effect["odds"] < 100 and (
                effect["kind"] == "status" or effect["odds"] != hit.get("odds")
            )
            odds = f" ({effect['odds']}%)" if chancy else ""
            parts.append(who + text + odds)
    return ", ".join(parts)


def _effect(content: Definitions, effect: Entry, hit: Entry) -> str:
    match effect:
        case {"kind": "damage", "cause": "hit", "amount": amount} if hit:
            note = ""
            if hit["effectiveness"] > 100:
                note = ", super effective"
            elif hit["effectiveness"] < 100:
                note = ", resisted"
            return f"{amount} damage ({hit['chance']}% to hit{note})"
        case {"kind": "damage", "amount": amount}:
            return f"{amount} damage"
        case {"kind": "immune"}:
            return "no damage (immune)"
        case {"kind": "fell"}:
            return "fatal"
        case {"kind": "heal" | "mana" as kind, "amount": amount}:
            return f"{amount:+} {'HP' if kind == 'heal' else 'mana'}"
        case {"kind": "revive", "hp": hp}:
            return f"revived with {hp} HP"
        case {"kind": "stage", "stat": stat, "moved": moved}:
            return f"{moved:+} {STAT_NAMES[stat]}"
        case {"kind": "status" | "status_changed", "status": status, "level": int(level)}:
            name = content.name("status", status)
            return f"{name} {level}" if level > 1 else name
        case {"kind": "status_ended", "status": status, "reason": "cured" | "expired"}:
            return f"ends {content.name('status', status)}"
        case {"kind": "summon", "monster": monster}:
            return f"summons {content.name('monster', monster)}"
        case {"kind": "stats", "changes": changes}:
            names = content.stat_names
            return ", ".join(f"{names[s]} {old} -> {new}" for s, (old, new) in changes.items())
        case {"kind": "pool", "pool": pool, "amount": amount, "paid": False}:
            return f"{amount:+} {content.name('pool', pool)}"
        case {"kind": "relic", "relic": relic}:
            return f"gains {content.name('relic', relic)}"
        case {"kind": "extra_action"}:
            return "another action"
        case {"kind": "blocked", "what": what}:
            return f"no {what}"
        case {"kind": "gold", "amount": amount}:
            return f"{amount:+} gold"
        case {"kind": "flee"}:
            return "the party escapes, without a reward"
    return ""
