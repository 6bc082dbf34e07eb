"""Carrying a game over to other content: a mod's new version, or a reloaded script."""

from collections.abc import Iterator
from typing import Annotated

from ecs.components import Catalogue, Paused
from ecs.definitions import Definitions
from ecs.engine import Engine
from ecs.fields import Doc
from ecs.hooks import Notification, refresh_listeners
from ecs.log import LogEntry
from ecs.references import IfGone, Reference, prune, references_in
from ecs.schemas import WORLD, converted, declared_types, lost_fields
from ecs.world import World


class Adopt(LogEntry):
    """The game goes on with other content."""

    wording = "The run adopts new content."


class Dropped(LogEntry):
    """The new content lacks a definition, of the kind `what`, that the game had. Or `what` is
    `field`, and one of a mod's component has gone or has another type."""

    what: str
    id: str

    def sentence(self, content: Definitions) -> str:
        if self.what == "field":
            return "The field '{id}' has gone or has another type, so its values are dropped."
        fate = "it is dropped" if self.what == "component" else f"{content.player} loses it"
        return "The new content has no {what} '{id}', so " + fate + "."


class Migrate(Notification):
    """The run has adopted another version of this hook's mod, or has just gained the mod."""

    old_version: Annotated[str | None, Doc("the version that it had")]
    new_version: Annotated[str, Doc("the version that it has now")]


def lacks(content: Definitions, reference: Reference) -> bool:
    return not reference.is_entity and reference.key not in content.by_kind[reference.kind]


def obstacle(world: World, content: Definitions) -> str | None:
    """Why the game cannot go on with this content, if it cannot."""
    components = (component for _, _, each in world.entities() for component in each)
    for component in components:
        for reference in references_in(component):
            if reference.if_gone is IfGone.REFUSE and lacks(content, reference):
                return (
                    f"The game cannot do without the {reference.kind} '{reference.key}' now, "
                    "and the new content lacks it."
                )
    return None


def take_over(engine: Engine, catalogue: Catalogue) -> None:
    """`engine` has the new content. What that lacks is dropped, and the log says so."""
    dropped = set(_retype(engine.world, catalogue))

    def keeps(reference: Reference) -> bool:
        if reference.if_gone is IfGone.KEEP or not lacks(engine.content, reference):
            return True
        if reference.if_gone is not IfGone.FORGET:
            dropped.add((reference.kind, reference.key))
        return False

    engine.note(Adopt())
    for entity, _, components in engine.world.entities():
        for component in components:
            if isinstance(component, Paused):
                component.outdated = True
            if not prune(component, keeps) and entity in engine.world:
                engine.world.destroy(entity)
    for kind, key in sorted(dropped):
        engine.note(Dropped(kind, key))
    refresh_listeners(engine)


def _retype(world: World, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """Brings the world's components to these schemas. Gives the components and the fields that it
    drops, each as `Dropped` has it."""
    outdated = [
        kind for kind in declared_types(world.catalogue.types) if kind not in catalogue.ranks
    ]
    world.catalogue = catalogue
    successors = {kind.__name__: kind for kind in declared_types(catalogue.types)}
    for old in outdated:
        new = successors.get(old.__name__)
        for entity, component in world.all(old).items():
            world.remove(entity, old)
            if new and new.sole == old.sole:
                world.add(entity, converted(component, new))
                yield from (("field", f"{old.__name__}.{name}") for name in lost_fields(old, new))
            else:
                yield "component", old.__name__
    furnish(world)


def furnish(world: World) -> None:
    """Gives a world each component of the game as a whole that it lacks."""
    for kind in declared_types(world.catalogue.watched):
        if kind.sole and WORLD not in world:
            world.create(WORLD)
        if kind.sole and world.get(WORLD, kind) is None:
            world.add(WORLD, kind.of({}))


def migrate(engine: Engine, old_versions: dict[str, str], versions: dict[str, str]) -> None:
    """Tells each mod whose version has changed."""
    for listener in Migrate(None, "").listeners(engine):
        mod = listener.script.mod
        if old_versions.get(mod) != versions.get(mod):
            Migrate(old_versions.get(mod), versions.get(mod, "")).tell(engine, listener)
