"""The engine, with this game's types and shortcuts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from ecs import behaviour, engine
from ecs.engine import Ownership
from systems.components import HEROES, Battle, Crystal, Hero, Party, Run, Status, Unit
from systems.definitions import Definitions


class Call(behaviour.Call, gc=False):
    engine: "Engine"
    user: Unit | None = None
    target: Unit | None = None
    targets: Sequence[Unit] = ()
    felled: list[str] = []  # the units that fell in the middle of a blow that it had them strike


class Engine(engine.Engine):
    call_type = Call
    # A preview follows the outcome that the player is asking about.
    assumed_outcomes: ClassVar[Mapping[str, bool]] = {
        "hit": True,
        "effect": True,
        "crit": False,
        "disrupt": False,
        "flee": True,
    }

    content: Definitions
    actor: Unit  # while the cursor has one

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.tuning = self.content.tuning
        self.exact_weights = self.tuning.run.exact_weights
        self.party = self.world.one(Party)
        self._follow_world()
        self.world.on_change = self._follow_world
        if self.cursor.actor in self.units:
            self.actor = self.units[self.cursor.actor]

    def _follow_world(self) -> None:
        self.units = self.world.all(Unit)
        self.battle = self.world.all(Battle).get(Battle.sole)
        self.dice.stream = "battle" if self.battle else "event"

    @property
    def run(self) -> Run:
        return self.world.one(Run)

    @property
    def in_run(self) -> bool:
        """False in a battle that stands alone."""
        return Run.sole in self.world

    def owners(self) -> Iterator[Ownership]:
        content, world, units = self.content, self.world, self.units
        for rule in content.rules.values():
            yield None, rule, None
        for relic in self.party.relics:
            yield None, content.relics[relic], None
        if self.in_run and self.run.quest:
            yield None, content.quests[self.run.quest], None
        if self.party.biome:
            yield None, content.biomes[self.party.biome], None
        heroes, crystals = world.all(Hero), world.all(Crystal).values()
        for unit in units.values():
            if unit.monster:
                yield unit, content.monsters[unit.monster], None
            if hero := heroes.get(unit.id):
                yield unit, content.classes[hero.hero_class], None
                if hero.trait:
                    yield unit, content.traits[hero.trait], None
                if hero.talent:
                    yield unit, content.talents[hero.talent], None
            for slot in sorted(unit.equipment):
                yield unit, content.items[unit.equipment[slot]], None
            if held := [crystal for crystal in crystals if crystal.bearer == unit.id]:
                for crystal in held:
                    yield unit, content.jobs[crystal.job], crystal
                for harmony in content.harmonies(crystal.job for crystal in held):
                    yield unit, harmony, None
        for status in world.all(Status).values():
            yield units[status.bearer], content.statuses[status.kind], status

    def is_about(self, holder: Unit) -> bool:
        return holder.hp > 0

    def holder_of(self, entity: str) -> Unit | None:
        borne = self.world.get(entity, Status) or self.world.get(entity, Crystal)
        return self.units.get(borne.bearer if borne else entity)

    def protagonist(self) -> Unit | None:
        """The unit that is up, or else the leader."""
        if self.cursor.actor in self.units:
            return self.units[self.cursor.actor]
        return next((unit for unit in self.units.values() if unit.side == HEROES), None)

    def name_of(self, entity: str) -> str:
        """A script may still act in the name of a unit that has left."""
        return self.units[entity].name if entity in self.units else entity
