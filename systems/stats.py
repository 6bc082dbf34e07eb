"""The built-in stats. Content, scripts, screens and run files all take them from this table."""

from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from ecs.fields import Ref


class StatInfo(NamedTuple):
    label: str
    doc: str  # for the field of a unit's handle
    staged: bool = False
    # A new stat can be neither of these two, since released content and states lack it.
    stored: bool = False  # every unit has it, even at 0
    required: bool = False  # every class and monster must give it


STATS = {
    "max_hp": StatInfo("max HP", "Its maximum HP.", stored=True, required=True),
    "max_mana": StatInfo("max mana", "Its maximum mana.", stored=True),
    "atk": StatInfo("ATK", "ATK before stages.", staged=True, stored=True, required=True),
    "def": StatInfo("DEF", "DEF before stages.", staged=True, stored=True, required=True),
    "speed": StatInfo("speed", "Speed before stages.", staged=True, stored=True, required=True),
}

STAGED_STATS = tuple(name for name, stat in STATS.items() if stat.staged)
STORED_STATS = tuple(name for name, stat in STATS.items() if stat.stored)
STAT_NAMES = {name: stat.label for name, stat in STATS.items()}

Stat = Annotated[str, Ref("stat", also=tuple(STATS))]

# A type checker cannot read a table.
if TYPE_CHECKING:
    StagedStat = str
else:
    StagedStat = Literal[STAGED_STATS]
