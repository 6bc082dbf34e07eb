"""What an effect is worth to the smart bot in battle.

Worth is counted in the HP that its side stands to save. Damage is worth the blows that it spares by
shortening the battle; mana and items are worth what they would save in a later one. Every amount,
ratio and number of rounds is in hundredths, so that each machine's bot chooses alike.
"""

from collections.abc import Iterable

from shardfall.game import Entry
from shardfall.mods.content import Content
from shardfall.roguelike.bots.probes import probes_for
from shardfall.roguelike.scene import Scene, UnitView
from systems.battle.stages import multiplier

_LONGEST_OUTLOOK = 800  # rounds


def times(value: int, *factors: int) -> int:
    """Each factor is in hundredths. It rounds toward zero, so that a loss weighs as a gain does."""
    for factor in factors:
        value *= factor
    size: int = abs(value) // 100 ** len(factors)
    return size if value > 0 else -size


def _stage(unit: UnitView, stat: str, shift: int = 0) -> int:
    num, den = multiplier(unit.stages[stat] + shift)
    return max(1, 100 * num // den)


def blow(attacker: UnitView, defenders: list[UnitView]) -> int:
    """A basic attack's mean damage."""
    atk, stage = attacker.stats["atk"], _stage(attacker, "atk")
    each = (
        100 * stage * atk * atk // ((atk + d.stats["def"] or 1) * _stage(d, "def"))
        for d in defenders
    )
    return max(100, sum(each) // max(1, len(defenders)))


def is_as_good_as_won(scene: Scene) -> bool:
    """At a hero's turn in a run: whether basic attacks should fell the monsters in three rounds,
    and each hero would stand though all of their blows came down on that one."""
    if not (scene.run and scene.prompt == "action"):
        return False
    heroes, foes = ([unit for unit in side if unit.hp] for side in (scene.heroes, scene.monsters))
    if not (heroes and foes) or scene.warnings or any(foe.resists_control for foe in foes):
        return False
    rounds = -(-100 * sum(foe.hp for foe in foes) // sum(blow(hero, foes) for hero in heroes))
    shown = sum(foe.intent.amount or 0 for foe in foes if foe.intent)
    later = sum(blow(foe, heroes) for foe in foes) * rounds * 2 // 100
    return rounds <= 3 and all(hero.hp > shown + later for hero in heroes if not hero.summoned)


class Outlook:
    """How the battle stands for the actor's side."""

    def __init__(self, content: Content, scene: Scene) -> None:
        self._scene, self._content, self._probes = scene, content.definitions, probes_for(content)
        self.actor = actor = scene.units[scene.actor]
        living = [unit for unit in scene.units.values() if unit.hp]
        self.friends = [unit for unit in living if unit.side == actor.side]
        self.foes = [unit for unit in living if unit.side != actor.side]

        # Damage a round, for each unit.
        self.output = {u.id: times(blow(u, self.foes), self._edge(u)) for u in self.friends}
        self.output |= {u.id: times(blow(u, self.friends), 120) for u in self.foes}
        self.threat = sum(self.output[foe.id] for foe in self.foes)
        self.force = sum(self.output[friend.id] for friend in self.friends)
        self.rounds = 10_000 * sum(foe.hp for foe in self.foes) // self.force
        self.later = max(0, min(self.rounds, _LONGEST_OUTLOOK) - 100)  # rounds after this one
        # Near 100, the side can only just take what is coming.
        self.peril = times(self.threat, self.rounds) // sum(friend.hp for friend in self.friends)
        self.damage_worth = max(1, self.threat * (100 + min(self.peril, 150)) // self.force)
        self._ripest = max(map(self._ripeness, self.foes))
        self._hardest = max(self.output[foe.id] for foe in self.foes)
        self.best_blow = {can_melee: self._best_blow(can_melee) for can_melee in (False, True)}

    def _edge(self, unit: UnitView) -> int:
        """How much harder than its basic attack a unit will hit, with what it can afford."""
        affordable = (skill for skill, mana in unit.skills.items() if mana <= unit.mana)
        best = max((self._probes.use("skill", skill).damage for skill in affordable), default=0)
        return max(100, times(best, 80))

    def _best_blow(self, can_melee: bool) -> int:
        """The worth of the actor's action, with or without a foe in melee reach."""
        actor, skills = self.actor, self._content.skills
        usable = (
            key
            for key, mana in actor.skills.items()
            if mana <= actor.mana and (can_melee or skills[key].reach != "melee")
        )
        edges = [times(self._probes.use("skill", key).damage, 70) for key in usable]
        edge = max([100 if can_melee or actor.reach != "melee" else 0, *edges])
        return times(blow(actor, self.foes), edge, self.damage_worth, 85)

    def _ripeness(self, foe: UnitView) -> int:
        return 1 + 100 * self.output.get(foe.id, 0) // max(1, foe.hp)

    def worth(self, effects: Iterable[Entry]) -> int:
        return sum(times(self._effect_worth(effect), effect["odds"]) for effect in effects)

    def hp_worth(self, unit: UnitView) -> int:
        """Of one HP of a friend's: more, the nearer it is to falling."""
        if unit.summoned:
            return 30
        if 100 * unit.hp < max(
            times(self._hardest, 220), self.threat * 13 // 10 // len(self.friends)
        ):
            return 300
        return 110 if 2 * unit.hp < unit.stats["max_hp"] else 50

    def _foe_hp_worth(self, foe: UnitView) -> int:
        """More on the foe whose fall would spare the most, soonest."""
        return times(self.damage_worth, 60 + 40 * self._ripeness(foe) // self._ripest)

    def _mana_worth(self, unit: UnitView, amount: int) -> int:
        if not self._scene.run:
            return amount
        most = max(1, unit.stats["max_mana"])
        dearness = times(75 - 55 * unit.mana // most, max(15, 100 - self.peril))
        return amount * unit.stats["max_hp"] * dearness // most

    def _effect_worth(self, effect: Entry) -> int:
        kind, share = effect["kind"], self.force // len(self.friends)
        if kind == "summon":
            worth = times(times(share, 60, self.damage_worth) + self.threat // 4, self.later)
            return worth if effect["side"] == self.actor.side else -worth
        if kind in ("gold", "gain", "mystery", "relic"):
            return self.actor.stats["max_hp"] * (6 if effect.get("amount", 1) > 0 else -6)
        unit = self._scene.units.get(effect.get("unit", ""))
        if unit is None:
            return 0
        ours = unit.side == self.actor.side
        sign, max_hp = (1 if ours else -1), unit.stats["max_hp"]
        match kind:
            case "action" if ours:
                practice = 3 * max_hp if self._is_practice(effect["skill"]) else 0
                return practice - self._mana_worth(unit, effect["mana"])
            case "damage" if ours and not unit.summoned:  # a heal can wait, but a dodge cannot
                return -int(effect["amount"]) * max(120 + min(self.peril, 100), self.hp_worth(unit))
            case "damage" | "heal":
                amount: int = effect["amount"] * (1 if kind == "heal" else -1)
                return amount * (self.hp_worth(unit) if ours else -self._foe_hp_worth(unit))
            case "fell" if ours:
                return -max_hp * (30 if unit.summoned else 300)
            case "fell":  # beside what it was about to do
                return times(
                    self.output.get(unit.id, 0), (30 if unit.intent else 100) + self.later // 3
                )
            case "revive" if not unit.summoned:
                hp: int = effect["hp"]
                return sign * (100 * hp + times(share, self.damage_worth, self.later))
            case "mana" if ours:
                urgent = self.peril > 60 and 4 * unit.mana < unit.stats["max_mana"]
                return (4 if urgent else 1) * self._mana_worth(unit, effect["amount"])
            case "pool":
                return sign * self._pool_worth(unit, effect["pool"], effect["amount"])
            case "extra_action" if unit.id in self.output:
                return self._dealt_worth(unit, 200, 100)
            case "stage" if unit.hp:
                return self._stage_worth(unit, effect["stat"], effect["moved"])
            case "status" if unit.hp:
                return self._status_worth(unit, effect["status"], effect["level"], effect["turns"])
            case "status_changed" if effect["status"] == self._content.tuning.battle.shield_status:
                change: int = effect["change"]
                return self._of_use(unit, change) * 70 if ours else -change * self.damage_worth
            case "status_ended" if effect["reason"] != "death" and unit.hp:
                turns = next((s.turns for s in unit.statuses if s.id == effect["status"]), None)
                return -self._status_worth(unit, effect["status"], effect["level"], turns)
        return 0

    def _of_use(self, friend: UnitView, points: int) -> int:
        """Of more shield, what the rest of the battle could break."""
        shield = self._content.tuning.battle.shield_status
        held = sum(status.level for status in friend.statuses if status.id == shield)
        to_come = times(self.threat, self.later + 100) // (100 * len(self.friends))
        return min(points, max(0, to_come - held))

    def _pool_worth(self, unit: UnitView, key: str, amount: int) -> int:
        """To its bearer. What a battle's end would reset is there to be spent."""
        pool = self._content.pools[key]
        if pool.lasts == "battle":
            whole = times(self.output.get(unit.id, 0), 10, self.damage_worth)
        else:
            whole = 5 * unit.stats["max_hp"]
        worth: int = whole * amount // pool.max
        return -worth if pool.harmful else worth

    def _is_practice(self, skill: str | None) -> bool:
        return any(
            crystal.bearer == self.actor.id
            and crystal.progress < max(crystal.needs, default=0)
            and skill in self._content.jobs[crystal.job].abilities
            for crystal in self._scene.crystals.values()
        )

    def _lifetime(self, unit: UnitView) -> int:
        """The rounds after this one that a change to this unit will count for."""
        if unit.side == self.actor.side:
            return self.later
        return min(self.later, 10_000 * unit.hp // self.force)

    def _dealt_worth(self, unit: UnitView, ratio: int, rounds: int) -> int:
        """Of the unit's damage being multiplied by `ratio`."""
        change = times(self.output[unit.id], ratio - 100, rounds)
        return times(change, self.damage_worth, 80) if unit.side == self.actor.side else -change

    def _taken_worth(self, unit: UnitView, ratio: int, rounds: int) -> int:
        if unit.side == self.actor.side:
            return times(self.threat // len(self.friends), 100 - ratio, rounds)
        return times(self.force, 100 - 10_000 // max(ratio, 10), rounds, self.damage_worth, 80)

    def _stage_worth(self, unit: UnitView, stat: str, moved: int) -> int:
        old, new, rounds = _stage(unit, stat), _stage(unit, stat, moved), self._lifetime(unit)
        if stat == "atk":
            return self._dealt_worth(unit, 100 * new // old, rounds)
        if stat == "def":
            return self._taken_worth(unit, 100 * old // new, rounds)
        rivals = self.foes if unit.side == self.actor.side else self.friends
        fastest = max(100, *(rival.stats["speed"] * _stage(rival, "speed") for rival in rivals))
        before, after = (max(1, min(3, unit.stats["speed"] * n // fastest)) for n in (old, new))
        evasion = self._taken_worth(unit, 100 - 10 * moved, rounds) if moved > 0 else 0
        return evasion + self._dealt_worth(unit, 100 * after // before, rounds)

    def _status_worth(self, unit: UnitView, status: str, level: int, turns: int | None) -> int:
        definition, ours = self._content.statuses[status], unit.side == self.actor.side
        if status == self._content.tuning.battle.shield_status:
            if ours:
                return self._of_use(unit, level) * times(70, min(100, self.later + 50))
            return -level * self.damage_worth
        profile = self._probes.status(status)
        lasting = 400 if ours and definition.persists and self._scene.run else 0
        rounds = min(self._lifetime(unit) + 50 + lasting, 100 * (turns or 0) or _LONGEST_OUTLOOK)
        if definition.hard and not ours:
            rounds = min(rounds, 150) // (2 if unit.resists_control else 1)  # hits may break it
        drain = times(profile.drain * unit.stats["max_hp"], unit.tick_share, rounds)
        worth = -drain if ours else times(drain, self.damage_worth)
        worth += self._dealt_worth(unit, profile.dealt, rounds)
        worth += self._taken_worth(unit, profile.taken, rounds) if profile.dealt > 10 else 0
        if abs(worth) > 50:
            return worth
        # It did nothing that the yard could show, so go by what it says of itself.
        return self._dealt_worth(unit, 85 if definition.harmful else 115, rounds)
