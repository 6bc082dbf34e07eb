"""The smart bot in battle. It previews each command, and takes the one that is worth most, with
what it would make of the blows that the monsters have announced."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from shardfall.game import Command, Entry, Game
from shardfall.roguelike import intents
from shardfall.roguelike.bots.outlook import Outlook, blow, is_as_good_as_won, times
from shardfall.roguelike.bots.probes import probes_for
from shardfall.roguelike.intents import IntentView
from shardfall.roguelike.scene import Scene
from systems.grid import FRONT_ROW, NEIGHBOURS, behind, column

_MOST_FREE_ACTIONS = 20  # in a row; a mod's might otherwise tempt it for ever
_SPENDING_NOTHING = ("attack", "move", "defend")

Threats = dict[str, int]  # what each foe's intent stands to cost


class Prospect(NamedTuple):
    command: Command
    worth: int
    stops: dict[str, int]  # the odds that a foe falls, by id
    is_melee: bool = False

    def against(self, threats: Threats) -> int:
        spared = (times(threats.get(foe, 0), odds) for foe, odds in self.stops.items())
        return self.worth + sum(spared)


def finishing_action(game: Game, scene: Scene) -> Command | None:
    """The best action that spends nothing, if such actions are sure to end the battle soon."""
    if not is_as_good_as_won(scene):
        return None
    return _Turn(game, scene).best([c for c in game.candidates() if c[0] in _SPENDING_NOTHING])


def best_action(game: Game, scene: Scene) -> Command:
    if game.prompt == "rescue":
        return game.candidates()[0]
    if not (any(unit.hp for unit in scene.heroes) and any(unit.hp for unit in scene.monsters)):
        return ("wait",)
    return _Turn(game, scene).best(game.candidates())


class _Turn:
    def __init__(self, game: Game, scene: Scene) -> None:
        self._game, self._scene, self._content = game, scene, game.content.definitions
        self._outlook = outlook = Outlook(game.content, scene)
        self._actor = outlook.actor
        self._shown = {foe.id: foe.intent for foe in outlook.foes if foe.intent}
        self._threats = self._threats_of(self._shown)

    def best(self, options: list[Command]) -> Command:
        """Any free action that is worth something comes first, and then a free step."""
        free = [command for command in options if self._is_free(command)]
        if self._scene.free_actions < _MOST_FREE_ACTIONS and (best := self._best_of(free)):
            return best
        moves = [command for command in options if command[0] == "move"]
        if not self._scene.free_step:
            return self._best_of([command for command in options if command not in free]) or (
                "wait",
            )
        prospects = self._prospects([each for each in options if each not in free + moves])
        best, most = ("wait",), 0
        for prospect in prospects:
            if (worth := prospect.against(self._threats)) > most:
                best, most = prospect.command, worth
        for move in moves:
            if not self._game.refusal(move) and (worth := self._step_worth(move, prospects)) > most:
                best, most = move, worth
        return best

    def _is_free(self, command: Command) -> bool:
        kind, key = command[:2] if command[0] in ("skill", "item") else ("command", command[0])
        return bool(getattr(self._content.by_kind[kind].get(key), "free", False))

    def _best_of(self, commands: list[Command]) -> Command:
        """Nothing, if none is worth anything."""
        worths = {each.command: each.against(self._threats) for each in self._prospects(commands)}
        return max(
            (each for each in worths if worths[each] > 0), key=worths.__getitem__, default=()
        )

    def _prospects(self, commands: list[Command]) -> list[Prospect]:
        return [prospect for command in commands if (prospect := self._prospect(command))]

    def _prospect(self, command: Command) -> Prospect | None:
        """None for what is refused, or plainly not worth a preview."""
        actor, word = self._actor, command[0]
        if word in ("defend", "move", "flee"):
            return None if self._game.refusal(command) else self._plain_prospect(command)
        if word == "wait" or (word == "skill" and actor.skills[command[1]] > actor.mana):
            return None
        if word == "item" and not self._item_may_help(command):
            return None
        preview = self._game.preview(command, rough=True)
        if preview.refusal:
            return None
        effects = preview.effects
        worth = self._outlook.worth(effects) - self._thrift(command)
        stops = {effect["unit"]: effect["odds"] for effect in effects if effect["kind"] == "fell"}
        if odds := max((e["odds"] for e in effects if self._may_upset(e)), default=0):
            left = self._threats_after(command)
            change = (self._threats[foe] - left.get(foe, 0) for foe in self._shown.keys() - stops)
            worth += times(sum(change), odds)
        reach = self._content.skills[command[1]].reach if word == "skill" else actor.reach
        return Prospect(command, worth, stops, word in ("attack", "skill") and reach == "melee")

    def _plain_prospect(self, command: Command) -> Prospect:
        if command[0] == "flee":
            return Prospect(command, self._flight_worth(), {})
        if command[0] == "move":
            return Prospect(command, self._relief(command) + self._approach(int(command[1])), {})
        relief = self._relief(command) if self._actor.id in self._victims else 0
        return Prospect(command, 1 + relief + self._danger(self._actor.tile) // 2, {})

    # Intents.

    def _threats_of(self, shown: dict[str, IntentView]) -> Threats:
        """Blows that are fatal only together share the cost of that."""
        outlook = self._outlook
        threats = {foe.id: 0 for foe in outlook.foes if foe.id in shown}
        lost: Counter[str] = Counter()
        for foe in (key for key in shown if key in threats):
            effects = shown[foe].effects
            threats[foe] = max(0, -outlook.worth(effects))
            for effect in effects:
                victim = (
                    self._scene.units.get(effect["unit"]) if effect["kind"] == "damage" else None
                )
                if victim and victim.side == self._actor.side:
                    before = lost[victim.id]
                    lost[victim.id] += effect["amount"]
                    if effect["hp"] and before < victim.hp <= lost[victim.id]:
                        threats[foe] -= outlook.worth([effect | {"kind": "fell"}])
        return threats

    def _shown_after(self, command: Command) -> dict[str, IntentView]:
        return self._game.look(intents.after, command) if self._shown else {}

    def _threats_after(self, command: Command) -> Threats:
        return self._threats_of(self._shown_after(command))

    @cached_property
    def _victims(self) -> set[str]:
        effects = (effect for intent in self._shown.values() for effect in intent.effects)
        return {effect["unit"] for effect in effects if effect["kind"] == "damage"}

    def _may_upset(self, effect: Entry) -> bool:
        """Whether it is worth asking what the intents would be after this effect."""
        if effect["kind"] == "move":
            return bool(self._shown)
        if effect["kind"] != "status" or not self._threats.get(effect["unit"]):
            return False
        hooks = self._content.statuses[effect["status"]].on
        return "before_turn" in hooks or "can_act" in hooks

    def _relief(self, command: Command) -> int:
        """How much less the intents and the marks on tiles would cost."""
        relief = sum(self._threats.values()) - sum(self._threats_after(command).values())
        if command[0] == "move":
            relief += self._danger(self._actor.tile) - self._danger(int(command[1]))
        return relief

    def _danger(self, tile: int) -> int:
        actor = self._actor
        if (actor.side, tile) not in self._scene.marks:
            return 0
        return actor.stats["max_hp"] * (100 + self._outlook.hp_worth(actor)) // 5

    # Steps.

    def _step_worth(self, move: Command, prospects: list[Prospect]) -> int:
        """With the best action that would be left from there. It does not step for a trifle."""
        tile, here, outlook = int(move[1]), self._actor.tile, self._outlook
        in_reach = self._in_reach(tile)
        opens_up = bool(in_reach - self._in_reach(here)) and self._has_melee()
        is_marked = self._danger(here) > self._danger(tile)
        if not (opens_up or is_marked or self._victims or self._approach(tile)):
            return 0
        shown = self._shown_after(move)
        threats = self._threats_of(shown)
        actions = [
            each.against(threats)
            for each in prospects
            if each.command[0] != "defend" and (not each.is_melee or each.command[-1] in in_reach)
        ]
        if opens_up and not any(each.is_melee for each in prospects):
            actions.append(times(outlook.output[self._actor.id], outlook.damage_worth, 80))
        actions.append(self._second_thoughts(tile, shown))
        relief = sum(self._threats.values()) - sum(threats.values())
        relief += self._danger(here) - self._danger(tile)
        trifle = self._actor.stats["max_hp"] // 2
        return max(actions) + relief + self._approach(tile) // 2 - trifle

    def _second_thoughts(self, tile: int, shown: dict[str, IntentView]) -> int:
        """What the action would save after a step there, were it a second step or Defend."""
        me, fixed = self._actor.id, [intent for intent in shown.values() if intent.fixed]

        def cost(blows: Iterable[IntentView]) -> int:
            effects = (effect for intent in blows for effect in intent.effects)
            return -self._outlook.worth(effect for effect in effects if effect.get("unit") == me)

        taken = {friend.tile for friend in self._outlook.friends if friend.id != me}
        struck = {each for intent in fixed for each in intent.tiles}
        has_way_out = bool(set(NEIGHBOURS[tile]) - taken - struck)
        return max(cost(fixed) if has_way_out else 0, cost(shown.values()) // 2)

    def _has_melee(self) -> bool:
        actor, skills = self._actor, self._content.skills
        affordable = (skills[key] for key, mana in actor.skills.items() if mana <= actor.mana)
        return actor.reach == "melee" or any(skill.reach == "melee" for skill in affordable)

    def _in_reach(self, tile: int) -> set[str]:
        foes = self._outlook.foes if tile in FRONT_ROW else []
        covered = {behind(foe.tile) for foe in foes}
        near = (foe for foe in foes if abs(column(foe.tile) - column(tile)) < 2)
        return {foe.id for foe in near if foe.tile not in covered}

    def _approach(self, tile: int) -> int:
        """Toward the enemy, for a melee fighter with nobody in reach."""
        actor, outlook = self._actor, self._outlook
        if actor.reach != "melee":
            return 0

        def gap(at: int) -> int:
            across = min(abs(column(at) - column(foe.tile)) for foe in outlook.foes)
            return (0 if at in FRONT_ROW else 1) + max(0, across - 1)

        if gap(tile) < gap(actor.tile):
            return times(blow(actor, outlook.foes), 60, outlook.damage_worth)
        is_behind = actor.tile not in FRONT_ROW and tile not in FRONT_ROW
        covered = {behind(friend.tile) for friend in outlook.friends}
        return 2 if is_behind and tile not in covered else 0

    # The rest.

    def _item_may_help(self, command: Command) -> bool:
        """A bag holds many things, and most are plainly not worth a preview."""
        target = self._scene.units.get(command[-1], self._actor)
        profile = probes_for(self._game.content).use("item", command[1])
        cures = self._content.items[command[1]].cures
        if not target.hp or any(status.id in cures for status in target.statuses):
            return True
        if profile.heal > 0:
            return target.side != self._actor.side or 2 * target.hp < target.stats["max_hp"]
        return not cures and self._outlook.peril > 60

    def _thrift(self, command: Command) -> int:
        """An item spent now is not there for a worse day."""
        if command[0] != "item":
            return 0
        plenty = 100 + 25 * self._scene.inventory[command[1]] + 2 * min(self._outlook.peril, 100)
        return self._actor.stats["max_hp"] * 2500 // plenty

    def _flight_worth(self) -> int:
        outlook = self._outlook
        if not self._scene.run or outlook.peril < 400 or outlook.rounds < 250:
            return 0
        return 100 * sum(friend.hp for friend in outlook.friends) + 2 * outlook.threat
