"""The smart bot in battle: it previews each command, and takes the one that is worth most.

Worth is counted in the HP that its side stands to save. Damage is worth the blows that it spares by
shortening the battle; mana and items are worth what they would save in a later one.
"""

from shardfall.game import Command, Entry, Game
from shardfall.roguelike.bots.probes import probes_for
from shardfall.roguelike.scene import Scene, UnitView
from systems.battle.stages import multiplier
from systems.grid import FRONT_ROW, column

_LONGEST_OUTLOOK = 8  # rounds
_MOST_FREE_ACTIONS = 20  # in a row; a mod's might otherwise tempt it for ever


def best_action(game: Game, scene: Scene) -> Command:
    """Any free action that is worth something comes first."""
    options = game.candidates()
    if game.prompt == "rescue":
        return options[0]
    if not (any(unit.hp for unit in scene.heroes) and any(unit.hp for unit in scene.monsters)):
        return ("wait",)
    outlook = Outlook(game, scene)
    free = [command for command in options if _is_free(game, command)]
    spent = [command for command in options if command not in free]
    for commands in (free if scene.free_actions < _MOST_FREE_ACTIONS else [], spent):
        best: Command = ()
        most = 0.0
        for command in commands:
            worth = outlook.worth(command)
            if worth > most and not game.refusal(command):
                best, most = command, worth
        if best:
            return best
    return ("wait",)


def _is_free(game: Game, command: Command) -> bool:
    kind, key = command[:2] if command[0] in ("skill", "item") else ("command", command[0])
    return bool(getattr(game.content.definitions.by_kind[kind].get(key), "free", False))


def _stage(unit: UnitView, stat: str, shift: int = 0) -> float:
    num, den = multiplier(unit.stages[stat] + shift)
    return num / den


def _blow(attacker: UnitView, defenders: list[UnitView]) -> float:
    atk = attacker.stats["atk"]
    through = [atk / ((atk + d.stats["def"] or 1) * _stage(d, "def")) for d in defenders]
    return max(1.0, atk * _stage(attacker, "atk") * sum(through) / max(1, len(through)))


class Outlook:
    """How the battle stands for the actor's side."""

    def __init__(self, game: Game, scene: Scene) -> None:
        self._game, self._scene = game, scene
        self._content = game.content.definitions
        self._probes = probes_for(game.content)
        self.actor = actor = scene.units[scene.actor]
        living = [unit for unit in scene.units.values() if unit.hp]
        self.friends = [unit for unit in living if unit.side == actor.side]
        self.foes = [unit for unit in living if unit.side != actor.side]

        # Damage a round, for each unit.
        self.output = {u.id: self._edge(u) * _blow(u, self.foes) for u in self.friends}
        self.output |= {u.id: 1.2 * _blow(u, self.friends) for u in self.foes}
        self.threat = sum(self.output[foe.id] for foe in self.foes)
        self.force = sum(self.output[friend.id] for friend in self.friends)
        self.rounds = sum(foe.hp for foe in self.foes) / self.force
        self.later = max(0.0, min(self.rounds, _LONGEST_OUTLOOK) - 1)  # rounds after this one
        # Near 1, the side can only just take what is coming.
        self.peril = self.threat * self.rounds / sum(friend.hp for friend in self.friends)
        self.damage_worth = self.threat / self.force * (1 + min(self.peril, 1.5))
        self._ripest = max(self.output[foe.id] / foe.hp for foe in self.foes)

    def _edge(self, unit: UnitView) -> float:
        """How much harder than its basic attack a unit will hit, with what it can afford."""
        affordable = (skill for skill, mana in unit.skills.items() if mana <= unit.mana)
        best = max((self._probes.use("skill", skill).damage for skill in affordable), default=0)
        return max(1.0, 0.8 * best)

    def worth(self, command: Command) -> float:
        match command[0]:
            case "wait":
                return 0.0
            case "defend":
                return 0.01 + 0.5 * self._danger_here()
            case "move":
                return self._move_worth(int(command[1]))
            case "flee":
                return self._flight_worth()
            case "skill" if self.actor.skills[command[1]] > self.actor.mana:
                return 0.0
            case "item" if not self._item_may_help(command):
                return 0.0
        effects = self._game.preview(command, rough=True).effects
        worth = sum(effect["odds"] / 100 * self._effect_worth(effect) for effect in effects)
        return float(worth - self._thrift(command))

    def _item_may_help(self, command: Command) -> bool:
        """A bag holds many things, and most are plainly not worth a preview."""
        target = self._scene.units.get(command[-1], self.actor)
        profile = self._probes.use("item", command[1])
        cures = self._content.items[command[1]].cures
        if not target.hp or any(status.id in cures for status in target.statuses):
            return True
        if profile.heal > 0:
            return target.side != self.actor.side or 2 * target.hp < target.stats["max_hp"]
        return not cures and self.peril > 0.6

    def _thrift(self, command: Command) -> float:
        """An item spent now is not there for a worse day."""
        if command[0] != "item":
            return 0.0
        held = self._scene.inventory[command[1]]
        return self.actor.stats["max_hp"] * 0.25 / (1 + held / 4 + 2 * min(self.peril, 1))

    def _mana_worth(self, unit: UnitView, amount: int) -> float:
        if not self._scene.run:
            return amount * 0.01
        fullness = unit.mana / max(1, unit.stats["max_mana"])
        dearness = (0.75 - 0.55 * fullness) * max(0.15, 1 - self.peril)
        return amount / max(1, unit.stats["max_mana"]) * unit.stats["max_hp"] * dearness

    def _hp_worth(self, unit: UnitView) -> float:
        """Of one HP of a friend's: more, the nearer it is to falling."""
        if unit.summoned:
            return 0.3
        hardest = max(self.output[foe.id] for foe in self.foes)
        if unit.hp < max(2.2 * hardest, 1.3 * self.threat / len(self.friends)):
            return 3.0
        return 1.1 if 2 * unit.hp < unit.stats["max_hp"] else 0.5

    def _effect_worth(self, effect: Entry) -> float:
        kind = effect["kind"]
        if kind == "summon":
            return self.force / len(self.friends) * 0.6 * self.later * self.damage_worth + (
                self.threat * 0.25 * self.later
            )
        if kind in ("gold", "gain", "mystery", "relic"):
            return self.actor.stats["max_hp"] * (0.06 if effect.get("amount", 1) > 0 else -0.06)
        unit = self._scene.units.get(effect.get("unit", ""))
        if unit is None:
            return 0.0
        ours = unit.side == self.actor.side
        match kind:
            case "action":
                practising = self._is_practice(effect["skill"])
                practice = 0.03 * unit.stats["max_hp"] if practising else 0.0
                return practice - self._mana_worth(unit, effect["mana"])
            case "damage" | "heal":
                amount: int = effect["amount"] * (1 if kind == "heal" else -1)
                return amount * (self._hp_worth(unit) if ours else -self._foe_hp_worth(unit))
            case "fell":
                output = self.output.get(unit.id, 0.0)
                return -3.0 * unit.stats["max_hp"] if ours else output * (1 + self.later / 3)
            case "revive":
                comeback = self.force / len(self.friends) * self.damage_worth * self.later
                return (float(effect["hp"]) + comeback) * (1 if ours else -1)
            case "mana" if ours:
                urgent = self.peril > 0.6 and 4 * unit.mana < unit.stats["max_mana"]
                return (4.0 if urgent else 1.0) * self._mana_worth(unit, effect["amount"])
            case "pool":
                return self._pool_worth(unit, effect["pool"], effect["amount"]) * (
                    1 if ours else -1
                )
            case "extra_action":
                return self._dealt_worth(unit, 2, 1) if unit.id in self.output else 0.0
            case "stage" if unit.hp:
                return self._stage_worth(unit, effect["stat"], effect["moved"])
            case "status" if unit.hp:
                return self._status_worth(unit, effect["status"], effect["level"], effect["turns"])
            case "status_changed" if effect["status"] == self._content.tuning.battle.shield_status:
                return float(effect["change"]) * (0.7 if ours else -self.damage_worth)
            case "status_ended" if effect["reason"] != "death" and unit.hp:
                turns = next((s.turns for s in unit.statuses if s.id == effect["status"]), None)
                return -self._status_worth(unit, effect["status"], effect["level"], turns)
        return 0.0

    def _pool_worth(self, unit: UnitView, key: str, amount: int) -> float:
        """To its bearer. What a battle's end would reset is there to be spent."""
        pool = self._content.pools[key]
        if pool.lasts == "battle":
            whole = 0.1 * self.output.get(unit.id, 0.0) * self.damage_worth
        else:
            whole = 0.05 * unit.stats["max_hp"]
        share: float = amount / pool.max
        return -whole * share if pool.harmful else whole * share

    def _is_practice(self, skill: str | None) -> bool:
        return any(
            crystal.bearer == self.actor.id
            and crystal.progress < max(crystal.needs, default=0)
            and skill in self._content.jobs[crystal.job].abilities
            for crystal in self._scene.crystals.values()
        )

    def _foe_hp_worth(self, foe: UnitView) -> float:
        """More on the foe whose fall would spare the most, soonest."""
        ripeness = self.output.get(foe.id, 0.0) / max(1, foe.hp) / self._ripest
        return self.damage_worth * (0.75 + 0.25 * ripeness)

    def _lifetime(self, unit: UnitView) -> float:
        """The rounds after this one that a change to this unit will count for."""
        if unit.side == self.actor.side:
            return self.later
        return max(0.0, min(self.later, unit.hp / self.force))

    def _dealt_worth(self, unit: UnitView, ratio: float, rounds: float) -> float:
        """Of the unit's damage being multiplied by `ratio`."""
        change = self.output[unit.id] * (ratio - 1) * rounds
        return change * self.damage_worth * 0.8 if unit.side == self.actor.side else -change

    def _taken_worth(self, unit: UnitView, ratio: float, rounds: float) -> float:
        if unit.side == self.actor.side:
            return self.threat / len(self.friends) * (1 - ratio) * rounds
        return self.force * (1 - 1 / max(ratio, 0.1)) * rounds * self.damage_worth * 0.8

    def _stage_worth(self, unit: UnitView, stat: str, moved: int) -> float:
        ratio, rounds = _stage(unit, stat, moved) / _stage(unit, stat), self._lifetime(unit)
        if stat == "atk":
            return self._dealt_worth(unit, ratio, rounds)
        if stat == "def":
            return self._taken_worth(unit, 1 / ratio, rounds)
        rivals = self.foes if unit.side == self.actor.side else self.friends
        fastest = max(1.0, *(rival.stats["speed"] * _stage(rival, "speed") for rival in rivals))
        before, after = (
            max(1, min(3, int(unit.stats["speed"] * _stage(unit, "speed", shift) / fastest)))
            for shift in (0, moved)
        )
        evasion = self._taken_worth(unit, 1 - 0.1 * moved, rounds) if moved > 0 else 0.0
        return evasion + self._dealt_worth(unit, after / before, rounds)

    def _status_worth(self, unit: UnitView, status: str, level: int, turns: int | None) -> float:
        definition, ours = self._content.statuses[status], unit.side == self.actor.side
        if status == self._content.tuning.battle.shield_status:
            return level * (0.7 * min(1.0, self.later + 0.5) if ours else -self.damage_worth)
        profile = self._probes.status(status)
        lasting = 4 if ours and definition.persists and self._scene.run else 0
        rounds = min(self._lifetime(unit) + 0.5 + lasting, turns or _LONGEST_OUTLOOK)
        if definition.hard and not ours:
            rounds = min(rounds, 1.5) * (0.5 if unit.resists_control else 1)  # hits may break it
        drain = profile.drain * unit.stats["max_hp"] * unit.tick_share / 100 * rounds
        worth = drain * (-1 if ours else self.damage_worth)
        worth += self._dealt_worth(unit, profile.dealt, rounds)
        worth += self._taken_worth(unit, profile.taken, rounds) if profile.dealt > 0.1 else 0.0
        if abs(worth) > 0.5:
            return worth
        # It did nothing that the yard could show, so go by what it says of itself.
        return self._dealt_worth(unit, 0.85 if definition.harmful else 1.15, rounds)

    def _danger_here(self) -> float:
        actor = self.actor
        if (actor.side, actor.tile) not in self._scene.marks:
            return 0.0
        return 0.2 * actor.stats["max_hp"] * (1 + self._hp_worth(actor))

    def _move_worth(self, tile: int) -> float:
        """Off a marked tile, or toward the enemy for a melee fighter with nobody in reach."""
        actor, marks = self.actor, self._scene.marks
        if (actor.side, tile) in marks:
            return 0.0
        if danger := self._danger_here():
            return danger
        if actor.reach != "melee":
            return 0.0

        def gap(at: int) -> int:
            across = min(abs(column(at) - column(foe.tile)) for foe in self.foes)
            forward = 0 if at in FRONT_ROW else 1
            return forward + max(0, across - 1)

        if gap(tile) < gap(actor.tile):
            return 0.6 * _blow(actor, self.foes) * self.damage_worth
        blocked = actor.tile not in FRONT_ROW and tile not in FRONT_ROW
        taken = {unit.tile for unit in self._scene.units.values() if unit.side == actor.side}
        return 0.02 if blocked and tile - 3 not in taken else 0.0

    def _flight_worth(self) -> float:
        if not self._scene.run or self.peril < 4 or self.rounds < 2.5:
            return 0.0
        return float(sum(friend.hp for friend in self.friends) + 2 * self.threat)
