"""The verbs of API 2 that Python answers. trusted/entities.lua has those for entities."""

from typing import Annotated

from msgspec.structs import replace

from ecs.behaviour import Call
from ecs.fields import Ref
from ecs.schedule import OVER
from shardfall.declared import settings
from shardfall.errors import unknown
from shardfall.lua.api import verb
from shardfall.lua.verbs import definition_named
from shardfall.support.schema import Invalid
from shardfall.support.text import one_line


@verb(api=2)
def run(call: Call, phase: str) -> None:
    """Runs the systems of a mod's own phase, there and then: this mod's, and those of the mods that
    it depends on or that depend on it."""
    engine = call.engine
    schedule, names = engine.rules.schedule, engine.behaviour.names
    if phase not in schedule.called:
        if phase in schedule.phases and schedule.phases[phase].open:
            raise Invalid(f"the game runs the phase '{phase}' by itself")
        raise Invalid(unknown("phase", phase, schedule.called))
    for system in schedule.called[phase].systems:
        if engine.cursor.phase != OVER and names.are_related(
            call.script.mod, system.name.rpartition(":")[0]
        ):
            system.process(engine)


@verb(api=2)
def prompt(call: Call, name: str = "", title: str = "") -> None:
    """Has the player asked this prompt next, and from then on. `title` heads its menu. In the
    roguelike, leave out the name to go back to the game's own prompt."""
    cursor, schedule = call.engine.cursor, call.engine.rules.schedule
    own = schedule.open_prompts
    if name in schedule.questions:
        cursor.question, cursor.title = name, one_line(title)
    elif name in own and name != cursor.phase:
        raise Invalid(f"only the game can lead to '{name}'; ctx:prompt() goes back to where it is")
    elif name in own or (own and not name):
        cursor.question = cursor.title = ""
    else:
        advice = " (a prompt is made by the commands that name it)"
        raise Invalid(unknown("prompt", name, [*schedule.questions, *own]) + advice)


@verb("look", api=2)
def setting(call: Call, setting: Annotated[str, Ref("setting")]) -> bool | int | str:
    """A setting's value in this game."""
    return settings.in_force(call.engine)[setting]


# trusted/calls.lua keeps the values for these two.


@verb("look", api=2)
def call_(call: Call, kind: str, id: str, name: str) -> None:
    """Calls a function of a definition of a mod's kind, or one of any definition's `handlers`, with
    `ctx` and these values, and returns its results. It runs as the mod that gave it, with that
    definition as `ctx.self`."""
    definition = definition_named(call, kind, id)
    if name not in definition.handlers:
        what = f"function of {definition.category} '{definition.id}':"
        raise Invalid(unknown(what, name, definition.handlers))
    script = definition.handlers[name]
    call.engine.behaviour.relay(
        replace(call, script=script, definition=definition, role=name, entity=None)
    )


@verb("look", api=2)
def fire(call: Call, hook: str, subject: str = "") -> None:
    """Fires a mod's hook, and returns the event as its listeners leave it. With a `subject`, it is
    about that entity, as the game's hooks are about a unit. Fired by a query, it is a query."""
    call.engine.rules.hooks[hook](subject or None, call.query).fire(call.engine)
