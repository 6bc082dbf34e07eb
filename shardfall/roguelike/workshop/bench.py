"""A game as a mod's Lua test holds it. Each public method and property is part of the test API."""

from typing import Any

import msgspec

from ecs.fields import Count
from shardfall.errors import unknown
from shardfall.game import Command, Entry, Game, Refused, Start
from shardfall.lua import saved
from shardfall.mods.content import Content
from shardfall.playing.start import written
from shardfall.roguelike.duel import Director, complete, report, start_of
from shardfall.roguelike.scenario import Scenario, parse_action, scenario_from
from shardfall.roguelike.scene import Scene
from shardfall.support.schema import Invalid
from shardfall.tools import bench
from systems.fields import (
    BiomeId,
    ClassId,
    EventId,
    ItemId,
    JobId,
    Level,
    RelicId,
    SkillId,
    TalentId,
)
from systems.schedule import FIGHTING

_MAX_WAIT = 2000  # commands, while waiting for a unit's turn


class RunSetup(msgspec.Struct):
    """A run on the map. The hero has no talent or gold but that given. `profile` is by mod, and
    `picks` has the commands for any steps of creation, such as `"trait hardy"`."""

    seed: int | str = 0
    hero: ClassId = ""
    job: JobId = ""
    talent: TalentId = ""
    level: Level = 1
    biome: BiomeId = ""
    gold: Count = 0
    items: list[ItemId] = []
    skills: list[SkillId] = []
    companions: list[ClassId] = []
    relics: list[RelicId] = []
    rolls: dict[str, list[bool | int]] = {}
    settings: dict[str, Any] = {}
    profile: dict[str, Any] = {}
    picks: list[str] = []


def first_stop(game: Game, setup: RunSetup) -> list[Entry]:
    """Takes a new game through creation, and grants what `setup` asks for. Raises Refused."""
    log: list[Entry] = []
    given = [("hero", setup.hero), ("job", setup.job), *(tuple(p.split()) for p in setup.picks)]
    assert game.question
    picks = {pick[0]: pick for pick in map(game.question.in_full, given) if pick and pick[-1]}
    while game.prompt == "creation":
        first = game.legal()[0]
        log += game.apply(picks.pop(first[0], first))
    if picks:
        raise Refused(f"Creation has had no step '{min(picks)}'.")
    level = str(min(setup.level, game.content.definitions.tuning.heroes.max_level))
    grants = [("talent", setup.talent or "none"), ("level", level), ("danger", str(setup.level))]
    grants += [("gold", str(setup.gold - game.scene().gold))]
    if setup.biome:
        grants.append(("biome", setup.biome))
    grants += [("item", item) for item in setup.items]
    grants += [("skill", skill) for skill in setup.skills]
    grants += [("relic", relic) for relic in setup.relics]
    grants += [("companion", companion) for companion in setup.companions]
    for grant in grants:
        game.apply(("grant", *grant))
    return log


class Bench(bench.Bench):
    def __init__(self, game: Game, mod: str, scenario: Scenario | None = None) -> None:
        super().__init__(game, mod)
        self._director = Director(game, scenario, scenario.seed) if scenario else None

    @classmethod
    def _of_battle(cls, content: Content, mod: str, data: Any) -> "Bench":
        """A unit waits unless it is given a bot."""
        if type(data) is not dict:
            raise Invalid("battle takes a table, with the keys of a scenario file")
        for side in ("heroes", "monsters"):
            units = data.get(side)
            for unit in units if type(units) is list else [units]:
                if type(unit) is dict:
                    unit.setdefault("bot", "wait")
        scenario = scenario_from(data, content, mod)
        return cls(Game(content, start_of(scenario)), mod, scenario)

    @classmethod
    def _of_run(cls, content: Content, mod: str, setup: RunSetup) -> "Bench":
        chosen, profile = written(content, mod, setup.settings, setup.profile)
        made = cls(Game(content, Start(str(setup.seed), settings=chosen, profile=profile)), mod)
        try:
            first_stop(made._game, setup)
        except Refused as refused:
            made._close()
            raise Invalid(f"the run cannot be set up: {refused}") from None
        made.rolls(setup.rolls)
        return made

    def _scene(self) -> Scene:
        scene: Scene = self._game.scene()
        return scene

    def _let_others_act(self) -> None:
        if self._game.prompt not in FIGHTING:
            raise Invalid(f"no battle is on: the prompt is '{self._game.prompt}'")
        if self._director:
            self._log += self._director.step()
        else:
            self._apply(("wait",))

    def _unit_id(self, name: str) -> str:
        """The id itself, or the id of a monster of which there is, or has been, one."""
        ids = list(self._scene().units)
        fitting = [
            i
            for i in ids
            if name in (i, i.partition("#")[0], i.partition("#")[0].rpartition(":")[2])
        ]
        if not fitting:
            raise Invalid(unknown("unit", name, ids))
        return name if name in fitting else fitting[0]

    def _command_for(self, unit: str, action: str) -> Command:
        game, unit = self._game, self._unit_id(unit)
        for _ in range(_MAX_WAIT):
            if game.actor == unit and (game.prompt == "action" or action.startswith("item")):
                units = list(self._scene().units)
                parsed = parse_action(action, game.content.definitions, units, self._mod)
                return complete(game, parsed)
            self._let_others_act()
        raise Invalid(f"'{unit}' never gets a turn")

    def act(self, unit: str, action: str) -> None:
        """Lets others act until this unit is up, then takes an action written as in a scenario.
        The game plays on to the next decision, which may be in the next round."""
        self._apply(self._command_for(unit, action))

    def refusal(self, unit: str, action: str | None = None) -> str | None:
        """Like `act`, but only says why the action would be refused; nil if it would not. Given
        one text, it says that of any command."""
        if action is None:
            return self._game.refusal(self._meant([unit], None))
        return self._game.refusal(self._command_for(unit, action))

    def rounds(self, count: Count = 1) -> None:
        """Plays on until this many more rounds have ended, or the battle has."""
        until = self.round + count
        while self._game.prompt in FIGHTING and self.round < until:
            self._let_others_act()

    def play(self) -> None:
        """Plays the battle to its end."""
        while self._game.prompt in FIGHTING:
            self._let_others_act()

    def event(self, event: EventId) -> None:
        """Starts an event, in a run."""
        self._apply(("grant", "event", event))

    def choose(self, answer: int | str) -> None:
        """Answers an event's question, by number or by a part of the answer's text."""
        if isinstance(answer, str):
            fitting = [
                n for n, text in enumerate(self.options, 1) if answer.lower() in text.lower()
            ]
            if len(fitting) != 1:
                raise Invalid(
                    f"{len(fitting)} of the answers {self.options} have '{answer}' in them"
                )
            answer = fitting[0]
        self._apply(("choose", str(answer)))

    def win(self) -> None:
        """Ends a run's battle as won. No monster falls, so `died` is not heard."""
        self._apply(("grant", "outcome", "win"))

    def lose(self) -> None:
        """Ends a run's battle as lost."""
        self._apply(("grant", "outcome", "loss"))

    def migrate(self, old_version: str, state: Any) -> None:
        """Gives a run this `ctx.state`, as that version left it, and fires the mod's `migrate`."""
        (version,) = (m.manifest.version for m in self._game.content.mods if m.id == self._mod)
        table = saved.dump(state, "state")
        self._apply(("grant", "migration", self._mod, old_version, version, table))

    def restore(self) -> None:
        """Saves the game and loads it again, as quitting and continuing would."""
        super().restore()
        if self._director:
            self._director.game = self._game

    def unit(self, id: str) -> dict[str, Any]:
        """A unit as `battle --json` has it, with `id`, `level`, `skills`, `gear`, `pools` and this
        mod's `state`. The mod's own stats, slots and pools go by their short names too. A monster's
        kind will do for its id."""
        key = self._unit_id(id)
        view, facts = self._scene().units[key], report(self._game, [])["units"][key]
        text = self._game.peek()[key]["Unit"].get("memory", {}).get(self._mod, "")
        more = {"id": key, "level": view.level, "skills": list(view.skills), "alive": view.hp > 0}
        more |= {"gear": self._with_short_names(view.equipment), "type": view.type or False}
        more |= {"pools": self._with_short_names(view.pools), "state": saved.load(text)}
        more |= {"second_type": view.second_type or False, "intent": facts.get("intent", False)}
        return self._with_short_names(facts) | more

    def _with_short_names(self, table: dict[str, Any]) -> dict[str, Any]:
        return {key.removeprefix(f"{self._mod}:"): each for key, each in table.items()} | table

    @property
    def actor(self) -> str | None:
        """The id of the unit that is up."""
        return self._game.actor or None

    @property
    def round(self) -> int:
        """The battle's round."""
        return self._scene().round

    @property
    def outcome(self) -> str | None:
        """How the latest battle ended."""
        return next((entry["outcome"] for entry in reversed(self.log("battle_end"))), None)

    @property
    def units(self) -> list[str]:
        """The ids of the units on the grid."""
        return [unit.id for unit in self._scene().units.values() if unit.tile]

    @property
    def options(self) -> list[str]:
        """The answers to the open question."""
        return [option.text for option in self._scene().options]

    @property
    def gold(self) -> int:
        """The party's gold."""
        return self._scene().gold

    @property
    def items(self) -> dict[str, int]:
        """The party's bag: how many of each id."""
        return self._scene().inventory

    @property
    def relics(self) -> dict[str, str]:
        """The party's relics: each id's badge, or an empty text."""
        return self._scene().relics
