"""Content whose every definition is in order, and which still leaves no game to play."""

from collections.abc import Iterator

from ecs.definitions import Definitions
from shardfall.mods.registry import Registry


def nobody_to_play(registry: Registry) -> Iterator[str]:
    if not registry.drafts["class"]:
        yield f"no class is left to play{registry.last_removal('class')}"


def unplayable(registry: Registry, content: Definitions) -> Iterator[str]:
    for biome in content.biomes.values():
        weights = {icon.id: icon.weight for icon in content.icons.values()} | biome.icons
        if not any(weights.values()):
            yield (
                f"biome '{biome.id}' has no icon with a weight above 0, so it has no map"
                f"{registry.last_removal('icon')}"
            )
