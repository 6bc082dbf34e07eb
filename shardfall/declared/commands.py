"""Mods' commands, as the prompts offer them."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from ecs import commands
from ecs.commands import Command, Deed, Label, Refused, Submenu
from ecs.engine import Engine
from ecs.fields import Script
from shardfall.declared.asking import as_list, as_reason, as_text, ask
from shardfall.declared.kinds import CommandDef
from shardfall.errors import ScriptError, unknown
from shardfall.lua.limits import MAX_OPTIONS
from shardfall.support.schema import Invalid, Scope, expected


class ScriptedCommand(commands.CommandDef):
    """One whose script fails is offered all the same: applying it reports the error."""

    def __init__(self, definition: CommandDef) -> None:
        self.definition, self.word, self.previewed = definition, definition.id, definition.preview
        self.title = definition.title
        options = {key: tuple(map(str, words)) for key, words in definition.keys.items()}
        self.keys = {definition.key: ()} if definition.key else options

    def options(self, engine: Engine) -> Iterable[Command]:
        try:
            return self.offered(engine)
        except ScriptError:
            return [()]

    def offered(self, engine: Engine) -> dict[Command, None]:
        """Raises ScriptError."""
        script = self.definition.options
        if self.word not in engine.offered:
            options = ask(engine, self.definition, "options", _options) if script else {(): None}
            engine.offered[self.word] = options
        offered: dict[Command, None] = engine.offered[self.word]
        return offered

    def label(self, engine: Engine, *words: str) -> Label:
        try:
            return self.labelled(engine, *words)
        except ScriptError as error:
            return Label(self._plainly(words), f"error: {error.at}: {error.message}")

    def labelled(self, engine: Engine, *words: str) -> Label:
        """Raises ScriptError."""
        definition = self.definition
        text, detail = "", definition.detail
        if isinstance(definition.label, Script):
            text = ask(engine, definition, "label", as_text, *words)
        if isinstance(detail, Script):
            detail = str(ask(engine, definition, "detail", as_text, *words))
        return Label(
            text or self._plainly(words),
            detail or engine.content.description(definition),
            forecast="" if definition.preview else None,
            rank=definition.order,
        )

    def _plainly(self, words: Command) -> str:
        return " ".join([self.title, *words])

    def accept(self, engine: Engine, *words: str) -> Deed:
        definition, offered = self.definition, self.offered(engine)
        if words not in offered:
            raise Refused(_not_on_offer(definition, words, offered))
        if definition.refuse and (reason := ask(engine, definition, "refuse", as_reason, *words)):
            raise Refused(reason)
        engine.behaviour.renew()  # so that it is no matter whether the options were known already
        deed = partial(self._run, engine, words)
        host = engine.rules.schedule.prompts[engine.cursor.phase].host
        return host(engine, self.word, deed, definition.free) if host else deed

    def _run(self, engine: Engine, words: Command) -> None:
        definition = self.definition
        call = engine.call_type(engine, definition.run, definition, "run", engine.protagonist())
        engine.behaviour.evaluate(call, None, *words)


def offers_of(declared: list[ScriptedCommand], alone: bool) -> list[commands.CommandDef | Submenu]:
    """A command that is `alone` at its prompt needs no submenu."""
    return [
        Submenu(partial(_heading, each.definition), [each], optional=True)
        if each.definition.name and each.definition.options and not alone
        else each
        for each in declared
    ]


def _heading(definition: CommandDef, engine: Engine) -> Label:
    return Label(definition.name, rank=definition.order)


def not_here(engine: Engine, command: Command) -> Refused:
    words = engine.rules.schedule.prompt_at(engine.cursor).commands
    return Refused(
        f"At '{engine.cursor.prompt}': {unknown('command', ''.join(command[:1]), words)}"
    )


def check_way_on(engine: Engine) -> None:
    """Raises ScriptError unless the mod's prompt that is being asked has a legal command."""
    prompt, why = engine.rules.schedule.prompt_at(engine.cursor), "none has an option"
    for declared in prompt.commands.values():
        for command in declared.candidates(engine):
            try:
                prompt.accept(engine, command)
            except Refused as refused:
                why = f"'{' '.join(command)}' is refused: {refused}"
            except ScriptError:
                return
            else:
                return
    first = next(iter(prompt.commands.values())).definition
    raise ScriptError(
        f"the prompt '{engine.cursor.prompt}' would have no legal command ({why}); end the game "
        "with ctx:finish, or ask another prompt",
        (first.refuse or first.options or first.run).at,
    )


def _not_on_offer(definition: CommandDef, words: Command, offered: Iterable[Command]) -> str:
    if not definition.options:
        return f"'{definition.id}' takes no further word."
    options = [" ".join(option) for option in offered]
    if not options:
        return f"'{definition.id}' has no options now."
    return f"'{definition.id}': {unknown('option', ' '.join(words), options)}"


def _options(value: Any, scope: Scope) -> dict[Command, None]:
    if value != {} and type(value) is not list:
        raise expected("a list of options, without gaps", value)
    if len(value) > MAX_OPTIONS:
        raise Invalid(f"a command may have {MAX_OPTIONS} options at most")
    return dict.fromkeys(as_list(words_in, value, scope))


def words_in(option: Any, scope: Scope) -> Command:
    if option == {}:
        return ()
    words = option if type(option) is list else [option]
    return tuple([as_text(word, scope, required=True) for word in words])
