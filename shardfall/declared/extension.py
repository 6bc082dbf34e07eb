"""A game's rules with all that mods have declared."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ecs.commands import Prompt
from ecs.definitions import Definition
from ecs.rules import Rules
from ecs.schedule import OVER, Phase, Schedule
from ecs.schemas import Schema, types_of
from shardfall.declared.checks import default_of
from shardfall.declared.commands import ScriptedCommand, not_here, offers_of
from shardfall.declared.hooks import hook_named
from shardfall.declared.kinds import ComponentDef, OwnDef, SystemDef, as_title
from shardfall.declared.systems import in_order
from shardfall.errors import nearest, unknown
from shardfall.lua.api import Api
from shardfall.support.names import Names
from shardfall.support.schema import Problem

Report = Callable[[Definition, Problem], None]

_DECLARING = ("component", "system", "command", "panel", "hook", "kind")
_ALIKE = 0.75  # a name that nothing uses is taken for a slip if it is this near to one in use


@dataclass
class Extension:
    rules: Rules
    by_kind: dict[str, dict[str, Any]]
    names: Names
    source: Callable[[], str]  # of all scripts
    is_missed: Callable[[str, str], bool]  # whether a mod can do without the system that it names
    complain: Report
    warn: Report  # of what never comes into play

    def run(self) -> Rules:
        """The very same rules if nothing has been declared."""
        rules, by_kind = self.rules, self.by_kind
        if not any(by_kind.get(kind) for kind in _DECLARING):
            return rules
        self._check_components()
        schemas = {key: _schema_of(each) for key, each in by_kind["component"].items()}
        return replace(
            with_components(rules, schemas),
            kinds={**rules.kinds, **dict.fromkeys(by_kind["kind"], OwnDef)},
            hooks={**rules.hooks, **{key: hook_named(key) for key in by_kind["hook"]}},
            schedule=self._schedule(),
        )

    def _check_components(self) -> None:
        taken = {each.name: each.owner for each in self.rules.part(Api).requests.values()}
        for key, component in self.by_kind["component"].items():
            short = key.rpartition(":")[2]
            if (owner := taken.get(short, "ctx")) != "ctx":
                advice = f'{owner}.{short} is the game\'s own, so there it is {owner}["{key}"]'
                self.warn(component, Problem((), advice))

    def _schedule(self) -> Schedule:
        built_in, systems = self.rules.schedule.phases, self._grouped("system", "phase")
        commands = {key: ScriptedCommand(each) for key, each in self.by_kind["command"].items()}
        offered = {
            name: [commands[each.id] for each in group]
            for name, group in self._grouped("command", "prompt").items()
        }
        self._check_keys(offered)
        phases = []
        for name, phase in built_in.items():
            own = systems.pop(name, []) if phase.open else []
            prompt = phase.prompt
            if prompt and prompt.offers and name in offered:
                prompt = replace(
                    prompt, offers=[*prompt.offers, *offers_of(offered.pop(name), False)]
                )
            phases.append(Phase(name, self._ordered(phase, own), phase.then, prompt, phase.open))
        called = [Phase(name, self._ordered(Phase(name), own)) for name, own in systems.items()]
        questions = {name: self._question(name, each) for name, each in offered.items()}
        schedule = Schedule(*phases, called=called, questions=questions)
        self._check_use(schedule, systems, offered)
        return schedule

    def _grouped(self, kind: str, field: str) -> dict[str, list[Any]]:
        groups: dict[str, list[Any]] = {}
        for definition in self.by_kind[kind].values():
            names = getattr(definition, field)
            for name in [names] if isinstance(names, str) else dict.fromkeys(names):
                groups.setdefault(name, []).append(definition)
        return groups

    def _ordered(self, phase: Phase, own: list[SystemDef]) -> list[Any]:
        here = {each.name for each in phase.systems} | {each.id for each in own}
        built_in = (s.name for each in self.rules.schedule.phases.values() for s in each.systems)
        known = {*built_in, *self.by_kind["system"]}

        def resolve(system: SystemDef, field: str, name: str) -> str | None:
            mod = system.id.rpartition(":")[0]
            found = self.names.find(here, name, mod) or self.names.find(known, name, mod)
            if found in here:
                return found
            if found:
                self.complain(
                    system, Problem((field,), f"'{found}' is not in the phase '{phase.name}'")
                )
            elif not self.is_missed(mod, name):
                self.complain(system, Problem((field,), unknown("system", name, known)))
            return None

        return in_order(phase.systems, own, resolve, self.complain)

    def _question(self, name: str, commands: list[ScriptedCommand]) -> Prompt:
        return Prompt(
            "",
            lambda engine: engine.cursor.title or as_title(name),
            offers_of(commands, alone=len(commands) == 1),
            is_stop=not self._own_prompts,
            unknown=not_here,
        )

    @cached_property
    def _own_prompts(self) -> list[str]:
        """The game's."""
        return [name for name, each in self.rules.schedule.prompts.items() if each.offers]

    def _check_keys(self, offered: dict[str, list[ScriptedCommand]]) -> None:
        for prompt, commands in offered.items():
            takers: dict[str, str] = {}
            for command in (each.definition for each in commands):
                for key in filter(None, [command.key, *command.keys]):
                    if takers.setdefault(key, command.id) != command.id:
                        taken = f"at '{prompt}', the key {key} goes first to '{takers[key]}'"
                        self.warn(command, Problem(("key" if command.key else "keys",), taken))

    def _check_use(
        self,
        schedule: Schedule,
        systems: dict[str, list[SystemDef]],
        offered: dict[str, list[ScriptedCommand]],
    ) -> None:
        opened = [name for name, phase in schedule.phases.items() if phase.open]
        for name, advice in self._unused(systems, "phase", "run", opened):
            report = self.complain if advice else self.warn
            own = f", or use one of the game's: {', '.join(opened)}" if opened else ""
            advice = advice or f'call ctx:run "{name}"{own}'
            report(
                systems[name][0], Problem(("phase",), f"nothing runs the phase '{name}'; {advice}")
            )
        for name, advice in self._unused(offered, "prompt", "prompt", self._own_prompts):
            report = self.complain if advice else self.warn
            advice = advice or f'call ctx:prompt "{name}"'
            problem = Problem(("prompt",), f"nothing asks the prompt '{name}'; {advice}")
            report(offered[name][0].definition, problem)
        for command in offered.get(OVER, ()):
            self.complain(
                command.definition, Problem(("prompt",), "a game that is over asks nothing")
            )
        prompts = [*self._own_prompts, *schedule.questions, OVER]
        for panel in self.by_kind["panel"].values():
            for name in (name for name in panel.prompt if name not in prompts):
                self.complain(panel, Problem(("prompt",), unknown("prompt", name, prompts)))

    def _unused(
        self, names: Collection[str], field: str, verb: str, games_own: list[str]
    ) -> Iterator[tuple[str, str]]:
        """The names that scripts spell only in this field, each with a guess at what is meant."""
        code = re.sub(rf"\b{field}\s*=\s*(?:\{{[^{{}}]*\}}|[\"']\w*[\"'])", "", self.source())
        used = {*re.findall(r"[\"'](\w+)[\"']", code)}
        called = re.findall(rf":{verb}[\s(]*[\"'](\w+)", code)
        for name in names:
            if name not in used:
                meant = nearest(name, [*games_own, *called], _ALIKE)
                yield name, f"did you mean '{meant}'?" if meant else ""


def with_components(rules: Rules, schemas: dict[str, Schema]) -> Rules:
    if not schemas:
        return rules
    return replace(rules, components=rules.components.with_types(types_of(schemas)))


def _schema_of(component: ComponentDef) -> Schema:
    fields = dict(sorted(component.fields.items()))
    return Schema(
        {name: default_of(name, default) for name, default in fields.items()},
        [name for name, default in fields.items() if isinstance(default, list | dict)],
        component.world,
    )
