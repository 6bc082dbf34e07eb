"""Plays a scenario's battle: each unit's listed actions first, then its bot."""

from collections.abc import Callable
from typing import Any

from shardfall.game import Command, Entry, Game, Refused, Start
from shardfall.roguelike.bots.combat import best_action
from shardfall.roguelike.scenario import ANSWER, Scenario
from shardfall.roguelike.scene import UnitView
from shardfall.sim.bots import RandomBot
from systems.definitions import Definitions
from systems.fields import SLOTS
from systems.targets import AIMED, aimed_commands

_Use = tuple[Command, str]  # a command without its target, and the kind of target that it takes
_ATTACK: _Use = (("attack",), "enemy")
_INTENT_KEYS = ("action", "skill", "tiles", "amount")


def start_of(scenario: Scenario, seed: str | None = None) -> Start:
    return Start(
        scenario.seed if seed is None else seed,
        battle=scenario.setup,
        settings=scenario.settings,
        profile=scenario.profile,
    )


class Director:
    """Sends the commands for the units of a scenario."""

    def __init__(self, game: Game, scenario: Scenario, seed: str) -> None:
        self.game = game
        self._specs = {spec.id: spec for spec in scenario.setup.heroes + scenario.setup.monsters}
        self._actions = {unit: list(todo) for unit, todo in scenario.actions.items() if todo}
        self._random = RandomBot(seed)
        skills = game.content.definitions.skills
        self._uses: dict[str, list[_Use]] = {
            spec.id: [(("skill", skill), skills[skill].target) for skill in spec.skills]
            for spec in self._specs.values()
            if spec.bot == "random" and spec.skills is not None
        }

    def play(self, on_log: Callable[[list[Entry]], Any]) -> None:
        while not self.game.over:
            on_log(self.step())

    def step(self) -> list[Entry]:
        """Applies one command, or returns the refusal of a listed action."""
        game = self.game
        unit, prompt = game.cursor.actor, game.cursor.phase
        if game.cursor.question:  # a mod's own prompt
            return game.apply(self._random.choose(game))
        if self._actions and (listed := self._actions.get(unit)):
            return self._take_listed(unit, listed)
        if unit in self._uses and prompt == "action":
            return self._use_any(self._uses[unit])
        spec = self._specs[unit]
        if spec.bot == "random":
            return game.apply(self._random.choose(game))
        if spec.bot == "smart":
            return game.apply(best_action(game, game.scene()))
        return game.apply(("auto",) if spec.bot == "monster" and prompt == "action" else ("wait",))

    def _use_any(self, uses: list[_Use]) -> list[Entry]:
        """Applies one of these, uniform over the usable ones; else an attack, else waits."""
        game, luck, left = self.game, self._random.luck, uses.copy()
        while True:
            stem, kind = use = left.pop(luck.below(len(left))) if left else _ATTACK
            commands = game.read(aimed_commands, stem, kind) if kind in AIMED else [stem]
            while commands:
                command = commands.pop(luck.below(len(commands)) if len(commands) > 1 else 0)
                try:
                    return game.apply(command)
                except Refused:
                    continue
            if use is _ATTACK:
                return game.apply(("wait",))

    def _take_listed(self, unit: str, listed: list[Command]) -> list[Entry]:
        game = self.game
        command = complete(game, listed[0])
        if game.prompt == "rescue" and (command[0] != "item" or game.refusal(command)):
            return game.apply(("wait",))  # the turn is lost, and the action keeps for the next
        del listed[0]
        try:
            return game.apply(command)
        except Refused as refused:
            entry = {
                "kind": "refused",
                "unit": unit,
                "command": list(command),
                "reason": str(refused),
            }
            return [{**entry, "text": f"{unit}: {' '.join(command)} is refused. {refused}"}]


def complete(game: Game, command: Command) -> Command:
    """Fills in an omitted target: the user, or else the first legal one."""
    if command[0] in ("skill", "item") and len(command) > 3 and command[-2] == ANSWER:
        return (*complete(game, command[:-2]), command[-1])
    kind = _target_kind(game.content.definitions, command)
    if kind is None:
        return command
    stem = command[: 1 if command[0] == "attack" else 2]
    if kind not in AIMED:
        # "sharpen ada" is plain enough, and so is a group skill aimed at one of the group.
        return stem if kind != "self" or command[len(stem) :] == (game.actor,) else command
    if command != stem:
        return command
    options = game.read(aimed_commands, stem, kind)
    options.sort(key=lambda option: option[-1] != game.actor)
    return next((o for o in options if not game.refusal(o)), options[0] if options else command)


def _target_kind(content: Definitions, command: Command) -> str | None:
    if command[0] == "skill":
        return content.skills[command[1]].target
    if command[0] == "item":
        return content.items[command[1]].target
    return "enemy" if command[0] == "attack" else None


def report(game: Game, log: list[Entry]) -> dict[str, Any]:
    """What `battle --json` prints."""
    scene = game.scene()
    outcome = {"outcome": scene.outcome or "stopped", "rounds": scene.round}
    return outcome | standing(game) | {"log": log}


def standing(game: Game) -> dict[str, Any]:
    """The units, and what the party has."""
    scene = game.scene()
    units = {
        unit.id: {
            "name": unit.name,
            "side": unit.side,
            "hp": unit.hp,
            "mana": unit.mana,
            **unit.stats,
            "type": unit.type or None,
            "tile": unit.tile,
            "stages": unit.stages,
            "statuses": {s.id: {"level": s.level, "turns": s.turns} for s in unit.statuses},
            **_of_mods(unit),
        }
        for unit in scene.units.values()
    }
    return {
        "seed": scene.seed,
        "hash": game.hash,
        "units": units,
        "gold": scene.gold,
        "items": scene.inventory,
        **({"relics": scene.relics} if scene.relics else {}),
        **({"settings": game.settings} if game.settings else {}),
    }


def _of_mods(unit: UnitView) -> dict[str, Any]:
    """As far as it has any."""
    facts = {
        "second_type": unit.second_type,
        "pools": unit.pools,
        "gear": {slot: item for slot, item in unit.equipment.items() if slot not in SLOTS},
        "intent": unit.intent and {key: getattr(unit.intent, key) for key in _INTENT_KEYS},
    }
    return {key: value for key, value in facts.items() if value}
