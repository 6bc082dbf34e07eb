"""The help's tables, which are made from the content, so that they cover mods."""

from shardfall.ui.face import Topics
from systems import describe
from systems.definitions import Definitions


def topics(content: Definitions) -> Topics:
    types = [
        (kind.name, describe.matchups(content, kind) or "x1 on all")
        for kind in content.types.values()
    ]
    statuses = [
        (status.glyph, f"{status.name}: {describe.about(content, status)}".removesuffix(": "))
        for status in sorted(content.statuses.values(), key=lambda status: status.name)
    ]
    return {
        "Types": [("", "A blow's type against the target's. Any other pair is x1."), *types],
        "Statuses": statuses,
    }
