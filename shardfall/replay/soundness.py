"""Checks that a state out of a file is one that a game could be in.

A checksum only shows that a record is as it was written, and anybody can write one. These checks,
and those of the game's `Lens`, ask for what the rules, screens and bots rely on, and no more: mods
lead to odd states, and those must open. tests/replay/nonsense.py looks for what is missing here.
"""

from collections.abc import Iterator
from typing import Any

from ecs.adoption import lacks
from ecs.components import Catalogue, Component, Cursor, Dice, Paused, Remembering
from ecs.references import IfGone, references_in
from ecs.rules import Rules
from ecs.schedule import OVER
from ecs.schemas import WORLD
from ecs.snapshot import Snapshot, State, cursor_of, paused_in, to_state
from shardfall.lua import saved
from shardfall.mods.content import Content
from shardfall.replay.lens import Fields, Lens
from shardfall.replay.records import Malformed
from shardfall.replay.states import with_defaults

_LARGEST = 1 << 62  # Lua's integers have 64 bits, and the game must be able to count on
_UNBOUNDED = ("streams", "tape")  # fields that use all 64 bits


def check_state(snapshot: Snapshot, rules: Rules) -> None:
    """Raises Malformed."""
    catalogue = rules.components
    state = with_defaults(to_state(snapshot), rules)
    _check_homes(state, catalogue)
    cursor = cursor_of(state)
    at_a_prompt = cursor.phase == OVER or cursor.phase in rules.schedule.prompts
    require(cursor.waiting and at_a_prompt, "it is at no prompt")
    require(not cursor.question or cursor.phase != OVER, "it asks something after its end")
    for entity, data in snapshot.items():
        for component in catalogue.decode(data):
            _check_values(entity, component, state[entity][type(component).__name__])
            for reference in references_in(component):
                if reference.is_entity and reference.if_gone is not IfGone.KEEP:
                    there = reference.kind in state.get(reference.key, ())
                    require(there, f"{entity} has no {reference.field}")
        serial = entity.partition("#")[2] or "0"
        require(
            serial.isdecimal() and len(serial) < 20 and int(serial) <= cursor.serial,
            f"the id {entity} has not been given out yet",
        )
    require(all(state[Dice.sole]["Dice"]["forced"].values()), "a forced roll has no value")
    tape = paused_in(state).get("tape", [])
    require(all(n < 1 << 63 for n in _numbers_in(tape)), "an answer is too large")
    rules.part(Lens).check_state(state)


def _check_homes(state: State, catalogue: Catalogue) -> None:
    for entity in (Cursor.sole, Dice.sole, catalogue.shared.sole):
        require(entity in state, f"it lacks {entity}")
    for name, kind in catalogue.named.items():
        if kind.sole == WORLD or kind.sole in state:
            require(name in state.get(kind.sole, ()), f"{kind.sole} lacks its {name}")
    for entity, parts in state.items():
        for name, fields in parts.items():
            kind = catalogue.named[name]
            home = kind.sole or (fields["id"] if "id" in kind.__struct_fields__ else entity)
            require(home == entity, f"{name} is astray")


def _check_values(entity: str, component: Component, fields: Fields) -> None:
    counted = (key for key in component.__struct_fields__ if key not in _UNBOUNDED)
    numbers = _numbers_in([fields.get(key) for key in counted])  # a mod's own go by other names
    require(all(abs(n) < _LARGEST for n in numbers), f"a number on {entity} is too large")
    memory = component.memory.values() if isinstance(component, Remembering) else ()
    for text in (*memory, *(fields[name] for name in component.tables)):
        require(saved.is_table(text), f"a script's table on {entity} is not one")


def check_ids(snapshot: Snapshot, content: Content) -> None:
    """Raises Malformed if a sound state names what its content lacks."""
    for data in snapshot.values():
        for component in content.rules.components.decode(data):
            if isinstance(component, Cursor) and component.question:
                known = component.question in content.rules.schedule.questions
                require(known, f"there is no prompt '{component.question}'")
            # An event may be one that the content lacks only once it is outdated.
            strict = isinstance(component, Paused) and not component.outdated
            for reference in references_in(component):
                if strict or reference.if_gone not in (IfGone.KEEP, IfGone.FORGET):
                    complaint = f"there is no {reference.kind} '{reference.key}'"
                    require(not lacks(content.definitions, reference), complaint)


def _numbers_in(value: Any) -> Iterator[int]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(item)
    elif isinstance(value, int):
        yield value


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Malformed(f"its state is not a game's: {complaint}")
