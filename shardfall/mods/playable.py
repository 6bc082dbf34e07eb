"""Content whose every definition is in order, and which still leaves no game to play."""

from collections.abc import Iterator

from ecs.definitions import Definitions
from shardfall.mods.manifest import Mod
from shardfall.mods.registry import Registry
from shardfall.names import BASE


def nobody_to_play(registry: Registry) -> Iterator[str]:
    if not registry.drafts["class"]:
        yield f"no class is left to play{registry.last_removal('class')}"


def unplayable(mods: list[Mod], registry: Registry, content: Definitions) -> Iterator[str]:
    for biome in content.biomes.values():
        weights = {icon.id: icon.weight for icon in content.icons.values()} | biome.icons
        if not any(weights.values()):
            yield (
                f"biome '{biome.id}' has no icon with a weight above 0, so it has no map"
                f"{registry.last_removal('icon')}"
            )
    for kind in content.tuning.run.needs:
        if registry.drafts.get(kind) == {}:
            yield from _missed(mods, registry, kind)


def _missed(mods: list[Mod], registry: Registry, kind: str) -> Iterator[str]:
    """A mod may do away with a whole kind, if it also removes the base events that use it."""
    from shardfall.mods.mentions import orphans

    for orphan in orphans([mod for mod in mods if mod.id == BASE], registry):
        within, _ = orphan.mention.within or ("", "")
        ambiguous = any(orphan.id in drafts for drafts in registry.drafts.values())
        if orphan.kind == kind and within == "event" and not ambiguous:
            yield (
                f"{registry.removed[kind][orphan.id].at}: no {kind} is left, but the event at "
                f"{orphan.mention.at} needs '{orphan.id}'; keep it, or remove such events too"
            )
            return
