"""Mods' systems, and their places in the schedule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ecs.engine import Engine
from ecs.schedule import System
from shardfall.declared.kinds import SystemDef
from shardfall.support.schema import Problem

# Takes a definition and what is wrong with it.
Complain = Callable[[SystemDef, Problem], None]
# Gives the id of the system that another names in a field, or None if that is to be ignored.
Resolve = Callable[[SystemDef, str, str], str | None]


class ScriptedSystem(System):
    def __init__(self, definition: SystemDef) -> None:
        super().__init__(partial(_process, definition), definition.id, definition.description)


def _process(system: SystemDef, engine: Engine) -> None:
    if system.each and system.query:
        call = engine.call_type(engine, system.each, system, "each")
        engine.behaviour.sweep(call, system.query.having, system.query.without)
    else:
        assert system.run
        engine.behaviour.run(engine.call_type(engine, system.run, system, "run"))


def in_order(
    built_in: Sequence[System], declared: Sequence[SystemDef], resolve: Resolve, complain: Complain
) -> list[System]:
    """One phase's systems. The game's own keep their order. Each system stands as early as load
    order has it, with those that must precede it drawn ahead."""
    systems = {each.name: each for each in (*built_in, *map(ScriptedSystem, declared))}
    earlier: dict[str, set[str]] = {name: set() for name in systems}
    for first, second in pairwise(built_in):
        earlier[second.name].add(first.name)
    for system in declared:
        for name in system.after:
            if other := resolve(system, "after", name):
                earlier[system.id].add(other)
        for name in system.before:
            if other := resolve(system, "before", name):
                earlier[other].add(system.id)
    try:
        TopologicalSorter({name: sorted(each) for name, each in earlier.items()}).prepare()
    except CycleError as error:
        circle = error.args[1]
        culprit = next(system for system in reversed(declared) if system.id in circle)
        complain(culprit, Problem((), f"these systems form a circle: {' before '.join(circle)}"))
        return list(systems.values())
    return [systems[name] for name in _sorted(earlier)]


def _sorted(earlier: Mapping[str, set[str]]) -> Iterator[str]:
    rank = {name: number for number, name in enumerate(earlier)}
    done: set[str] = set()
    waiting = list(reversed(rank))
    while waiting:
        if missing := earlier[waiting[-1]] - done:
            waiting.append(min(missing, key=rank.__getitem__))
        elif (name := waiting.pop()) not in done:
            done.add(name)
            yield name
