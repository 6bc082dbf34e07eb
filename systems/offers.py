"""The commands that mods hide."""

from ecs.commands import Command
from systems import hooks
from systems.components import Hero
from systems.engine import Engine

_ALWAYS = ("wait", "go", "travel", "leave", "auto")  # so that every prompt has a way on


def is_hidden(engine: Engine, command: Command) -> bool:
    if hooks.Offered not in engine.listeners or command[0] in _ALWAYS:
        return False
    word, first, second = (*command, "", "")[:3]
    is_about_a_hero = not engine.battle and word != "item" and first in engine.world.all(Hero)
    unit = engine.units[first] if is_about_a_hero else engine.protagonist()
    assert unit
    named = second if is_about_a_hero else first
    skill = named if word in ("skill", "ready", "shelve") else None
    item = named if word in ("item", "equip", "buy", "sell") else None
    return not hooks.Offered(unit.id, word, skill, item).fire(engine).value
