"""The smart bot in battle. It previews each command, and takes the one that is worth most, with
what it would make of the blows that the monsters have announced."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from shardfall.game import Command, Entry, Game
from shardfall.roguelike import intents
from shardfall.roguelike.bots.footwork import Footwork
from shardfall.roguelike.bots.outlook import Outlook, is_as_good_as_won, times
from shardfall.roguelike.bots.probes import probes_for
from shardfall.roguelike.intents import IntentView
from shardfall.roguelike.scene import Scene

_MOST_FREE_ACTIONS = 20  # in a row; a mod's might otherwise tempt it for ever
_TRIED_ON_ALL = 2  # actions
_SPENDING_NOTHING = ("attack", "move", "defend")

Threats = dict[str, int]  # what each foe's intent stands to cost


class _Hope(NamedTuple):
    """What a preview tells of a command's worth. Only a rehearsal of the monsters' turns tells how
    it upsets their intents, which is dearer still."""

    sure: int
    more: int = 0  # the most that upsetting them could add
    odds: int = 0  # of upsetting them
    foes: Collection[str] = ()  # who would still stand

    @property
    def at_best(self) -> int:
        return self.sure + self.more


def _best(worths: dict[Command, int]) -> Command:
    return max((each for each in worths if worths[each] > 0), key=worths.__getitem__, default=())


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
        self._footwork = Footwork(game, scene, outlook, self._shown)

    def best(self, options: list[Command]) -> Command:
        """Any free action that is worth something comes first, and then a free step."""
        free = [command for command in options if self._is_free(command)]
        if self._scene.free_actions < _MOST_FREE_ACTIONS and (best := self._best_of(free)):
            return best
        moves = self._footwork.worth_a_look([each for each in options if each[0] == "move"])
        actions = [each for each in options if each[0] != "move" and each not in free]
        if not self._scene.free_step:
            return self._best_of(actions + moves) or ("wait",)
        steps = {move: self._step_worth(move) for move in moves}
        return _best(steps) or self._best_of(actions) or ("wait",)

    def _is_free(self, command: Command) -> bool:
        kind, key = command[:2] if command[0] in ("skill", "item") else ("command", command[0])
        return bool(getattr(self._content.by_kind[kind].get(key), "free", False))

    def _best_of(self, commands: list[Command]) -> Command:
        """Nothing, if none is worth anything. Previews are dear, so it tries each action on its
        likeliest target, and only the best few on the others."""
        untried: dict[Command, list[Command]] = {}
        for command in sorted(commands, key=self._likelihood):
            action = command[:-1] if command[-1] in self._scene.units else command
            untried.setdefault(action, []).append(command)
        hopes, first = dict[Command, _Hope](), dict[Command, int]()
        for action, aimed in untried.items():
            while aimed and action not in first:
                if hope := self._hope(command := aimed.pop(0)):
                    hopes[command], first[action] = hope, hope.sure + hope.more // 2
        rivals = [action for action in first if untried[action]]
        for action in sorted(rivals, key=lambda action: -first[action])[:_TRIED_ON_ALL]:
            hopes |= {each: hope for each in untried[action] if (hope := self._hope(each))}

        worths: dict[Command, int] = {}
        for command in sorted(hopes, key=lambda each: -hopes[each].at_best):
            if hopes[command].at_best >= max(worths.values(), default=0):
                worths[command] = self._worth(command, hopes[command])
        return _best({command: worths[command] for command in commands if command in worths})

    def _likelihood(self, command: Command) -> int:
        """Lowest first: the ally who is worst off, or the foe whose fall would spare the most."""
        target, outlook = self._scene.units.get(command[-1]), self._outlook
        if target is None:
            return 0
        if target.side == self._actor.side:
            ailments = sum(self._content.statuses[each.id].harmful for each in target.statuses)
            return 100 * target.hp // target.stats["max_hp"] - 30 * ailments
        kind = self._actor.attack_type
        if command[0] == "skill":
            kind = self._actor.skill_types.get(command[1], self._content.skills[command[1]].type)
        chart = self._content.types[kind].against if kind else {}
        num, den = chart.get(target.type, (1, 1))
        menace = outlook.output.get(target.id, 0) + self._threats.get(target.id, 0) // 2
        return int(-100 * menace * num // (den * max(1, target.hp)))

    def _hope(self, command: Command) -> _Hope | None:
        """None for what is refused, or plainly not worth a preview."""
        actor, word = self._actor, command[0]
        if word in ("move", "flee"):
            return None if self._game.refusal(command) else _Hope(self._plain_worth(command))
        if word == "wait" or (word == "skill" and actor.skills[command[1]] > actor.mana):
            return None
        if word == "item" and not self._item_may_help(command):
            return None
        preview = self._game.preview(command, rough=True)
        if preview.refusal:
            return None
        effects = preview.effects
        worth = self._outlook.worth(effects) - self._thrift(command)
        if word == "defend":
            worth += 1 + self._footwork.guard_relief()
        stops = {effect["unit"]: effect["odds"] for effect in effects if effect["kind"] == "fell"}
        worth += sum(times(self._threats.get(foe, 0), odds) for foe, odds in stops.items())
        upsets = [effect for effect in effects if self._may_upset(effect)]
        odds, foes = max((e["odds"] for e in upsets), default=0), self._threats.keys() - stops
        has_moves = any(effect["kind"] == "move" for effect in upsets)
        at_stake = foes if has_moves else foes & {effect["unit"] for effect in upsets}
        return _Hope(worth, times(sum(self._threats[foe] for foe in at_stake), odds), odds, foes)

    def _worth(self, command: Command, hope: _Hope) -> int:
        if not hope.odds:
            return hope.sure
        left = self._threats_after(command)
        relief = sum(self._threats[foe] - left.get(foe, 0) for foe in hope.foes)
        return hope.sure + times(relief, hope.odds)

    def _plain_worth(self, command: Command) -> int:
        if command[0] == "flee":
            return self._flight_worth()
        relief = self._relief(int(command[1]), self._shown_after(command))
        return relief + self._footwork.approach(int(command[1]))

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

    def _may_upset(self, effect: Entry) -> bool:
        """Whether it is worth asking what the intents would be after this effect."""
        if effect["kind"] == "move":
            return bool(self._shown)
        if effect["kind"] != "status" or not self._threats.get(effect["unit"]):
            return False
        hooks = self._content.statuses[effect["status"]].on
        return "before_turn" in hooks or "can_act" in hooks

    def _relief(self, tile: int, shown: dict[str, IntentView]) -> int:
        """How much less the intents and the marks on tiles would cost after a move there."""
        relief = sum(self._threats.values()) - sum(self._threats_of(shown).values())
        return relief + self._footwork.danger(self._actor.tile) - self._footwork.danger(tile)

    def _step_worth(self, move: Command) -> int:
        """With what the action could still do from there. It does not step for a trifle."""
        tile, here, footwork = int(move[1]), self._actor.tile, self._footwork
        shown = self._shown_after(move)
        gain = footwork.action_at(tile, shown) - footwork.action_at(here, self._shown)
        trifle = self._actor.stats["max_hp"] // 2
        return self._relief(tile, shown) + gain + footwork.approach(tile) // 2 - trifle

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
