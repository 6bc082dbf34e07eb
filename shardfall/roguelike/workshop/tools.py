"""The roguelike, for a modder's tools."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from ecs.definitions import Definition
from shardfall.errors import ModError
from shardfall.mods.content import Content
from shardfall.roguelike.workshop import slips
from shardfall.roguelike.workshop.bench import Bench, RunSetup
from shardfall.roguelike.workshop.glossary import GLOSSARY
from shardfall.roguelike.workshop.setups import read_setups
from shardfall.roguelike.workshop.trials import Trial
from shardfall.support.schema import Scope, converter
from shardfall.tools.workshop import Slip, Workshop
from systems.definitions import KINDS, Definitions, EventDef

# The kinds whose ids are handed out in a field of the kind's own name.
_OWN_NAMES = (
    "skill",
    "item",
    "status",
    "type",
    "event",
    "job",
    "monster",
    "class",
    "biome",
    "pool",
    "relic",
)
_NEVER_PLAYED = ("type", "icon", "kind", "setting", "event_kind")


class _Trials:
    def __init__(self, content: Content) -> None:
        self._definitions = content.definitions
        self._setups, problems = read_setups(content)
        if problems:
            raise ModError(*problems)

    def make(self, subject: Definition, number: int) -> Trial:
        return Trial(self._definitions, subject, number, self._setups)

    def is_stated(self, subject: Definition, number: int) -> bool:
        return number < len(self._setups.get((subject.category, subject.id), ()))


class RoguelikeWorkshop(Workshop):
    glossary = GLOSSARY
    id_fields: ClassVar[Mapping[str, Sequence[str]]] = {
        **{kind: [kind] for kind in _OWN_NAMES},
        "id": list(KINDS),
        "by": list(KINDS),
        "wears": ["item"],
        "items": ["item"],
        "skills": ["skill"],
        "known": ["skill"],
        "relics": ["relic"],
        "second_type": ["type"],
    }
    id_keys: ClassVar[Mapping[str, str]] = {"crystal": "job"}
    taken_by_no_verb = ("trait", "quest", "biome", "icon", "rule")
    bench = Bench
    bench_setups = (RunSetup,)

    def open_bench(self, how: str, setup: Any, content: Content, mod: str, scope: Scope) -> Bench:
        if how == "battle":
            return Bench._of_battle(content, mod, setup)
        return Bench._of_run(content, mod, converter(RunSetup)(setup, scope))

    def subjects(self, content: Content, touched: list[Definition]) -> list[Definition]:
        """A story event is left to the quest or the event that leads to it."""
        known: Definitions = content.definitions
        stories = {d.id for d in touched if isinstance(d, EventDef) and d.kind == "story"}
        stories -= {event for icon in known.icons.values() for event in icon.events}
        quests = [
            quest
            for quest in known.quests.values()
            if quest not in touched and any(step.event in stories for step in quest.steps)
        ]
        played = [d for d in touched if d.category not in _NEVER_PLAYED]
        return [*(d for d in played if not (d.category == "event" and d.id in stories)), *quests]

    def trials(self, content: Content) -> _Trials:
        return _Trials(content)

    def idle_fields(self, definition: Definition) -> Iterator[tuple[str, str]]:
        return slips.idle_fields(definition)

    def slips(self, definition: Definition, content: Content) -> Iterator[Slip]:
        return slips.other_slips(definition, content.definitions.tuning)
