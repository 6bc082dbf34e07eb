"""A game's rules with all that mods have declared."""

from collections.abc import Callable, Mapping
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
from shardfall.declared.kinds import RECORDS, ComponentDef, OwnDef, SystemDef, as_title
from shardfall.declared.systems import in_order
from shardfall.declared.usage import idle
from shardfall.errors import unknown
from shardfall.lua.api import Api
from shardfall.support.names import Names
from shardfall.support.schema import Problem

Report = Callable[[Definition, Problem], None]

_DECLARING = ("component", "system", "command", "panel", "hook", "kind")


@dataclass
class Extension:
    rules: Rules
    by_kind: dict[str, dict[str, Any]]
    names: Names
    scripts: Callable[[], Mapping[str, str]]  # by file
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
                guests = offers_of(offered.pop(name), alone=prompt.step is not None)
                prompt = replace(prompt, offers=[*prompt.offers, *guests])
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
        return self.rules.schedule.open_prompts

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
        self._check_phases(schedule, systems)
        for name, slip in idle(offered, "prompt", self._own_prompts, self.scripts):
            advice = slip or _advice("prompt", name, self._own_prompts)
            problem = Problem(("prompt",), f"nothing asks the prompt '{name}'; {advice}")
            (self.complain if slip else self.warn)(offered[name][0].definition, problem)
        for command in offered.get(OVER, ()):
            self.complain(
                command.definition, Problem(("prompt",), "a game that is over asks nothing")
            )
        prompts = [*self._own_prompts, *schedule.questions, OVER, RECORDS]
        for panel in self.by_kind["panel"].values():
            for name in (name for name in panel.prompt if name not in prompts):
                self.complain(panel, Problem(("prompt",), unknown("prompt", name, prompts)))

    def _check_phases(self, schedule: Schedule, systems: dict[str, list[SystemDef]]) -> None:
        opened = [name for name, phase in schedule.phases.items() if phase.open]
        for name, slip in idle(systems, "run", opened, self.scripts):
            if name in self.rules.hooks:
                slip = f"that is a hook, which a rule hears with on = {{ {name} = ... }}"
            advice = slip or _advice("run", name, opened)
            problem = Problem(("phase",), f"nothing runs the phase '{name}'; {advice}")
            (self.complain if slip else self.warn)(systems[name][0], problem)


def _advice(verb: str, name: str, games_own: list[str]) -> str:
    others = f", or use one of the game's: {', '.join(games_own)}" if games_own else ""
    return f'call ctx:{verb} "{name}"{others}'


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
