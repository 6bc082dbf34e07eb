"""The kinds of content by which mods add to the rules. Each field's `Doc` is its reference."""

from typing import Annotated, Any, ClassVar

import msgspec

from ecs.definitions import ComponentOwner, Definition, Owner
from ecs.fields import Doc, Ref, Script

ComponentId = Annotated[str, Ref("component")]

_TYPED = "Each has the type of its default: a whole number, text, a boolean or a table."


class ComponentDef(ComponentOwner, kw_only=True):
    """Data that an entity may have. Without fields it is a tag."""

    name: str = ""
    fields: Annotated[dict[str, Any], Doc(_TYPED)] = {}
    world: Annotated[bool, Doc("The game has one from its start, in `ctx.world`.")] = False
    badge: Annotated[
        Script | None, Doc("A query, `function(ctx, e)`: a short text for its unit's card, or nil.")
    ] = None


class Filter(msgspec.Struct):
    """The components that an entity must have, and those that it must not."""

    listed: ClassVar[str] = "having"

    having: list[ComponentId] = []
    without: list[ComponentId] = []


class SystemDef(Definition, kw_only=True):
    """A rule that runs in a phase."""

    name: str = ""
    phase: Annotated[str, Doc("One of the game's, or a name for `ctx:run`.")]
    before: Annotated[list[str], Doc("The systems of its phase that it must precede.")] = []
    after: Annotated[list[str], Doc("And those that it must follow.")] = []
    query: Annotated[Filter | None, Doc('For `each`: `{ "heat", without = { "wall" } }`.')] = None
    each: Annotated[
        Script | None, Doc("`function(ctx, e)`, for each entity that matches, oldest first.")
    ] = None
    run: Annotated[Script | None, Doc("`function(ctx)`, once, in place of `each`.")] = None


class CommandDef(Definition, kw_only=True):
    """Something that the player can do. Its functions take `ctx`, and then the option's words."""

    name: Annotated[str, Doc("With one, its options stand in a submenu of this name.")] = ""
    prompt: Annotated[list[str], Doc("Where it is offered: the game's prompts, or the mod's own.")]
    run: Annotated[Script, Doc("What it does.")]
    options: Annotated[
        Script | None, Doc("A query: a list, each a word or a list of words. No others are legal.")
    ] = None
    refuse: Annotated[Script | None, Doc("A query: return the reason to refuse, or nil.")] = None
    label: Annotated[Script | str, Doc("Its line in the menu: text, or a query.")] = ""
    detail: Annotated[
        Script | str, Doc("The same for the words beside that; by default its description.")
    ] = ""
    free: Annotated[bool, Doc("In battle, it does not spend the action.")] = False
    preview: Annotated[bool, Doc("The menu tries it out, and shows what it would do.")] = False
    order: Annotated[
        int,
        Doc("Lower goes higher in the menu. Attack, skills and Defend have -1, and the rest 0."),
    ] = 0
    key: Annotated[str, Doc("The key that takes it, if it has no options.")] = ""
    keys: Annotated[
        dict[str, list[int | str]], Doc('The option for each key: `{ up = "north", k = "north" }`.')
    ] = {}

    @property
    def title(self) -> str:
        text = self.label if isinstance(self.label, str) else ""
        return text or self.name or as_title(self.id)


RECORDS = "records"


class PanelDef(Definition, kw_only=True):
    """Something that both screens show above the menu. Its `name` is its heading."""

    name: str = ""
    prompt: Annotated[
        list[str], Doc('Where it is shown; by default always. `"records"` is the title\'s page.')
    ] = []
    draw: Annotated[Script, Doc("A query: return a list of lines, bars, tables and grids.")]


class HookDef(Definition, kw_only=True):
    """An event for `ctx:fire`, which `on` tables hear. A listener that sets a field `cancel` to
    true is the last."""

    name: str = ""
    fields: Annotated[dict[str, Any], Doc(_TYPED)] = {}


class KindDef(Definition, kw_only=True):
    """A kind of content. In Lua, declaring it returns the function that defines one."""

    name: str = ""
    fields: Annotated[
        dict[str, Any], Doc("Each has the type of its default, which may also be a fraction.")
    ] = {}


class BotDef(Definition, kw_only=True):
    """A player for `--bot`."""

    name: str = ""
    choose: Annotated[
        Script,
        Doc(
            "A query with dice of its own, `function(ctx, legal)`: return one of the legal "
            "commands, each of which is a list of words."
        ),
    ]


class SettingDef(Definition, kw_only=True):
    """A choice that is made before a game starts, which `ctx:setting` reads."""

    name: str = ""
    default: Annotated[
        bool | int | str | None, Doc("It gives the type. By default the first of the `choices`.")
    ] = None
    suggested: Annotated[
        bool | int | str | None, Doc("What the title screen starts with, if not the default.")
    ] = None
    min: Annotated[int | None, Doc("The least that a number may be.")] = None
    max: Annotated[int | None, Doc("And the most.")] = None
    choices: Annotated[list[int | str], Doc("All that it may be. A text needs these.")] = []
    refuse: Annotated[
        Script | None,
        Doc("A query, with a value: the reason why the player may not choose it yet, or nil."),
    ] = None


class GameDef(Owner, kw_only=True):
    """A whole game, written `game { ... }` in a mod whose manifest has `game = true`."""

    name: str = ""
    start: Annotated[Script, Doc("It sets the world up, and calls `ctx:prompt`.")]
    success: Annotated[str, Doc("The outcome whose rate heads the report of `sim`.")] = ""


class OwnDef(Definition, kw_only=True):
    """One of a mod's own kind. The kind's fields are in `extra`, and functions in `handlers`."""

    name: str = ""


KINDS: dict[str, type[Definition]] = {
    "component": ComponentDef,
    "system": SystemDef,
    "command": CommandDef,
    "panel": PanelDef,
    "hook": HookDef,
    "kind": KindDef,
    "bot": BotDef,
    "setting": SettingDef,
}


def as_title(name: str) -> str:
    """`deck:end_turn` as `End turn`."""
    return name.rpartition(":")[2].replace("_", " ").capitalize()
