"""Short random games, each built to bring one definition into play."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from ecs.definitions import Definition
from shardfall.game import Command, Game, Start
from shardfall.roguelike.duel import complete, start_of
from shardfall.roguelike.scenario import Scenario
from shardfall.roguelike.workshop import setups
from shardfall.roguelike.workshop.setups import Setups
from shardfall.sim.bots import ScriptedBot
from systems.battle.setup import BattleSetup, UnitSetup
from systems.definitions import KINDS, Definitions, EventDef, HarmonyDef, ItemDef, QuestDef, RuleDef
from systems.schedule import FIGHTING

T = TypeVar("T")

_ROUNDS = 12
_MAX_COMMANDS = 300  # an event may loop for as long as the player likes


def _is_tried_in_a_run(subject: Definition, number: int) -> bool:
    """What may matter both on the map and in battle is tried in each by turns."""
    if isinstance(subject, EventDef | QuestDef):
        return True
    matters_in_both = (
        isinstance(subject, RuleDef)
        or subject.category in ("biome", "talent", "trait", "item", "relic", "pool")
        or subject.category not in KINDS
    )
    return matters_in_both and number % 2 == 1


class Trial:
    """`start` opens a game, and `commands` plays it, looking at the game between commands.

    A definition with `stated` set-ups is tried in those alone, and kept out of the others' games.
    """

    def __init__(
        self, content: Definitions, subject: Definition, number: int, stated: Setups | None = None
    ) -> None:
        self._content, self._subject, self._stated = content, subject, stated or {}
        self.name = f"{subject.category} '{subject.id}'"
        own = self._stated.get((subject.category, subject.id))
        self._setup = own[number % len(own)] if own else None
        self._random = Random(f"{subject.category} {subject.id} {number}")
        seed = str(self._random.getrandbits(32))
        if self._setup:
            self.start = start_of(self._setup.scenario, seed)
        elif _is_tried_in_a_run(subject, number):
            self.start = Start(seed)
        else:
            self.start = Start(seed, battle=self._battle())

    def __str__(self) -> str:
        """For the report of a failure."""
        name = self.name
        if self._setup:
            return f"{name} in {self._setup.file}"
        if not self.start.battle:
            return name
        return (
            f"{name} on random units; if a skill, status, item or monster works only in certain "
            f"battles, write one as a scenario in {setups.FOLDER}/KIND/ID.toml"
        )

    def commands(self, game: Game) -> Iterator[Command]:
        if self._setup:
            return self._follow(game, self._setup.scenario)
        if self._subject.category == "bot":
            return self._as_bot(game)
        return self._fight(game, _MAX_COMMANDS) if self.start.battle else self._travel(game)

    def _as_bot(self, game: Game) -> Iterator[Command]:
        bot = ScriptedBot(self._subject.id, self.start.seed)
        for _ in range(_MAX_COMMANDS // 3):
            if not game.over:
                yield bot.choose(game)

    def _any(self, options: Sequence[T]) -> T:
        return self._random.choice(options)

    def _fit_for_anyone(self, kind: str) -> list[str]:
        return [key for key in self._content.by_kind[kind] if (kind, key) not in self._stated]

    def _some(self, kind: str, most: int) -> list[str]:
        ids = self._fit_for_anyone(kind)
        return self._random.sample(ids, min(len(ids), self._random.randint(0, most)))

    def _battle(self) -> BattleSetup:
        subject, level = self._subject, self._random.randint(1, 40)
        setup = BattleSetup([], [], rounds=_ROUNDS, gold=self._any([0, 500]))
        for side, units in (("hero", setup.heroes), ("monster", setup.monsters)):
            tiles = [2, *self._random.sample([1, 3, 4, 5, 6], self._any([0, 1, 2, 2, 5]))]
            units += [self._unit(side, tile, level) for tile in tiles]
        setup.biome = self._any(["", *self._content.biomes])
        hero, monster = setup.heroes[0], setup.monsters[0]
        either = self._any([hero, hero, monster])
        match subject.category:
            case "skill":
                either.skills, either.mana = [subject.id, *self._some("skill", 2)], None
                either.stats["max_mana"] = 10_000
                either.pools = {key: pool.max for key, pool in self._content.pools.items()}
            case "status":
                either.statuses += [subject.id] * self._any([1, 1, 3])
            case "monster":
                monster.monster, monster.hero_class = subject.id, ""
                monster.hp, monster.statuses = None, []
                setup.rounds *= 3
                for spec in setup.heroes:
                    spec.hp, spec.stats = None, {"max_hp": 100 * level, "max_mana": 10_000}
            case "item" if isinstance(subject, ItemDef) and subject.slot:
                hero.gear = [subject.id]
            case "item":
                setup.items = [subject.id] * 3
            case "relic":
                setup.relics = [subject.id]
            case "job":
                hero.crystals = [subject.id]
            case "harmony" if isinstance(subject, HarmonyDef):
                hero.crystals = subject.jobs[: self._content.tuning.heroes.crystal_slots]
            case "biome":
                setup.biome = subject.id
            case "class":
                hero.hero_class = subject.id
            case "trait" | "talent":
                setattr(hero, subject.category, subject.id)
        return setup

    def _unit(self, side: str, tile: int, level: int) -> UnitSetup:
        spec = UnitSetup(id=f"{side}_{tile}", tile=tile, level=level)
        if side == "monster" and (monsters := self._fit_for_anyone("monster")):
            spec.monster = self._any(monsters)
        else:
            spec.hero_class = self._any(list(self._content.classes))
            spec.skills = self._some("skill", 4)
        spec.statuses = self._some("status", 2) if self._random.random() < 0.4 else []
        spec.hp = self._any([None, None, None, 3 * level, 1 if tile == 2 else 0])
        spec.stages = self._any([{}, {}, {"atk": -2, "def": -1, "speed": -1}, {"def": 2}])
        for key, pool in self._content.pools.items():
            spec.pools[key] = self._any(
                [pool.start, pool.max - 1, self._random.randint(0, pool.max)]
            )
        return spec

    def _follow(self, game: Game, scenario: Scenario) -> Iterator[Command]:
        """Each unit's listed actions, then its bot. Random commands stand in for the smart one."""
        bots = {spec.id: spec.bot for spec in scenario.setup.heroes + scenario.setup.monsters}
        listed = {unit: list(actions) for unit, actions in scenario.actions.items()}
        for _ in range(_MAX_COMMANDS):
            if game.over:
                return
            if game.prompt == "action" and listed[game.actor]:
                command = complete(game, listed[game.actor].pop(0))
                if not game.refusal(command):
                    yield command
            elif bots[game.actor] == "wait":
                yield ("wait",)
            elif bots[game.actor] == "monster" and game.prompt == "action":
                yield ("auto",)
            else:
                yield self._random_command(game)

    def _fight(self, game: Game, most: int) -> Iterator[Command]:
        for _ in range(most):
            if game.prompt not in FIGHTING:
                return
            if (
                game.prompt == "action"
                and game.actor.startswith("monster_")
                and self._subject.category != "skill"
            ):
                yield ("auto",)
            else:
                yield self._random_command(game)

    def _random_command(self, game: Game) -> Command:
        """With a liking for the subject's, and then for those that hurt."""
        options = [command for command in game.candidates() if command != ("flee",)]
        self._random.shuffle(options)
        if self._random.random() < 0.85:
            options.sort(key=lambda c: (self._subject.id not in c, c[0] not in ("attack", "skill")))
        return next(command for command in options if not game.refusal(command))

    def _travel(self, game: Game) -> Iterator[Command]:
        subject, content = self._subject, self._content
        wishes = {("hero", subject.hero_class)} if isinstance(subject, QuestDef) else set()
        wishes.add((subject.category, subject.id))
        while game.prompt == "creation":
            options = game.legal()
            yield self._any([option for option in options if option in wishes] or options)

        if isinstance(subject, QuestDef):
            agenda = [step.event for step in subject.steps]
        elif isinstance(subject, EventDef):
            agenda = [subject.id] * self._any([1, 1, 2, 4])
        else:
            most = 4 if subject.category in KINDS else 12  # a mod's own rules often build up
            agenda = [e for e in self._some("event", most) if content.events[e].kind != "story"]
        yield from (c for c in self._circumstances() if not game.refusal(c))
        for _ in range(20):
            if not agenda:
                return
            event = agenda.pop(0)
            for command in [*self._changes_of_fortune(game), ("grant", "event", event)]:
                if not game.refusal(command):
                    yield command
            yield from self._see_through(game)
            queued = [entry[0] for entry in game.peek()["@map"]["Map"].get("queued", ())]
            agenda = [e for e in queued if e not in agenda] + agenda
            if isinstance(subject, QuestDef) and (run := game.scene().run):
                agenda = [*queued, *(step.event for step in subject.steps[run.quest_step :])]

    def _circumstances(self) -> Iterator[Command]:
        subject, content = self._subject, self._content
        low, high, biomes = 1, 45, list(content.biomes)
        if isinstance(subject, EventDef):
            low, high = subject.min_level, subject.max_level or max(45, subject.min_level)
            biomes = subject.biomes or biomes
        level = self._any([low, self._random.randint(low, max(low, high))])
        yield ("grant", "biome", subject.id if subject.category == "biome" else self._any(biomes))
        yield ("grant", "level", str(min(level, content.tuning.heroes.max_level)))
        yield ("grant", "danger", str(level))
        for hero_class in self._some("class", 3):
            yield ("grant", "companion", hero_class)
        if subject.category == "relic":
            yield ("grant", "relic", subject.id)
        if isinstance(subject, ItemDef):
            yield ("grant", "item", subject.id)
            if subject.slot or subject.use:
                yield from self._handle(subject)
        if self._random.random() < 0.5:
            for item in self._fit_for_anyone("item"):
                if content.items[item].use and self._random.random() < 0.6:
                    yield ("grant", self._any(["item", "item", "item", "mystery"]), item)

    def _handle(self, item: ItemDef) -> Iterator[Command]:
        for hero_class in self._content.classes:  # the leader's id is one of these
            yield ("equip", hero_class, item.id) if item.slot else ("item", item.id, hero_class)

    def _changes_of_fortune(self, game: Game) -> Iterator[Command]:
        for companion in game.scene().heroes[1:]:
            yield ("grant", "talent", self._any(["none", *self._content.talents]), companion.id)
            if self._random.random() < 0.15:
                yield ("grant", "hp", "0", companion.id)
        if self._subject.category != "talent":
            yield ("grant", "talent", self._any(["none", *self._content.talents]))
        yield ("grant", "gold", self._any(["-1000000", "40", "20000", "20000"]))
        for key, pool in self._content.pools.items():
            yield ("grant", "pool", key, str(self._random.randint(-pool.max, pool.max)))
        yield ("grant", "hp", self._any(["1", "1000000", "1000000"]))
        if self._random.random() < 0.3:
            for status in self._some("status", 2):
                yield ("grant", "status", status)

    def _see_through(self, game: Game) -> Iterator[Command]:
        """Plays on to the map. Most battles are simply declared won."""
        stubborn = self._random.random() < 0.3  # to reach the far end of a push-your-luck loop
        for _ in range(_MAX_COMMANDS):
            if game.over or game.prompt in ("trip", "destination"):
                return
            if game.prompt in FIGHTING:
                yield from self._fight(game, self._any([0, 0, 0, 0, 2, 25]))
                if game.prompt in FIGHTING:
                    yield ("grant", "outcome", self._any([*["win"] * 8, "loss", "fled"]))
                continue
            options = [command for command in game.legal() if command != ("give_up",)]
            if game.prompt == "shop":
                yield self._any([options[0], self._any(options)])
            elif stubborn and self._random.random() < 0.8 and options:
                yield options[0]
            else:
                yield self._any(options or [("give_up",)])
