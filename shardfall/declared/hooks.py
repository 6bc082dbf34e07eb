"""Mods' hooks. An event's fields stay in Lua: see trusted/calls.lua."""

from typing import Any

from ecs.behaviour import Listener
from ecs.engine import Engine
from ecs.hooks import Hook


class DeclaredHook(Hook):
    unit: str | None  # the entity that it is about
    in_query: bool  # then its listeners are queries too
    cancel: bool = False

    def tell(self, engine: Engine, listener: Listener) -> None:
        script, owner, role = listener.script, listener.owner, listener.role
        call = engine.call_type(
            engine,
            script,
            owner,
            role,
            listener.holder,
            entity=listener.entity,
            query=self.in_query,
        )
        self.cancel = engine.behaviour.relay(call)


def hook_named(name: str) -> type[DeclaredHook]:
    maker: Any = type(DeclaredHook)
    hook: type[DeclaredHook] = maker(name, (DeclaredHook,), {"name": name})
    return hook
