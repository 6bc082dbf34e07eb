"""Files that the tools write for modders."""

import json
import re
from importlib import resources
from pathlib import Path
from typing import Any

from shardfall.errors import InputError
from shardfall.mods.content import Content, load
from shardfall.mods.games import pick_rules
from shardfall.mods.installed import with_dependencies
from shardfall.mods.manifest import ID, Mod, from_files
from shardfall.support import disk
from shardfall.support.names import BASE
from shardfall.support.text import as_id
from shardfall.tools import library
from shardfall.tools.own_names import OwnNames
from shardfall.tools.portability import is_reserved
from shardfall.tools.stubs import stubs

STUBS = "types/shardfall.lua"
_TEMPLATES = {
    "mod": ("scripts/skills.lua", "scripts/events.lua"),
    "game": ("scripts/game.lua",),
}
# What each editor needs to start `replay dap`, with what stands before its name in a mod.
_DEBUGGERS = {
    "launch.json": ".vscode/",
    "package.json": ".vscode/extensions/shardfall-debug/",
    "extension.js": ".vscode/extensions/shardfall-debug/",
    "nvim.lua": ".",
    "languages.toml": ".helix/",
}
_LUA_KEYWORDS = re.compile(
    "and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then"
    "|true|until|while"
)


def new_mod(folder: Path, mod_id: str | None, game: bool = False) -> str:
    """Writes a working mod, and returns its id."""
    mod_id = as_id(folder.resolve().name if mod_id is None else mod_id)
    if not ID.fullmatch(mod_id) or mod_id == BASE or is_reserved(mod_id):
        raise InputError(f"'{mod_id}' will not do as a mod's id; give one like my_mod with --id")
    if folder.exists() and not (
        folder.is_dir() and all(p.name[0] == "." for p in folder.iterdir())
    ):
        raise InputError(f"{folder} is not an empty folder; choose another name")
    sort = "game" if game else "mod"
    texts = {}
    for path in ("mod.toml", *_TEMPLATES[sort], "README.md", "tests/main.lua"):
        template = resources.files(__package__).joinpath("templates", sort, *path.split("/"))
        text = template.read_text("utf-8").replace("my_mod", mod_id)
        texts[path] = text.replace("My Mod", mod_id.replace("_", " ").title())
    mod = from_files({path: texts[path] for path in ("mod.toml", *_TEMPLATES[sort])}, mod_id)
    files = _editor_setup(folder, mod, load(with_dependencies([mod])))
    disk.write_folder(folder, files | {path: text.encode() for path, text in texts.items()})
    return mod_id


def write_editor_setup(folder: Path, mod: Mod | None, content: Content | None) -> None:
    for path, data in _editor_setup(folder, mod, content).items():
        disk.write_whole(folder / path, data)


def _editor_setup(folder: Path, mod: Mod | None, content: Content | None) -> dict[str, bytes]:
    """For completion by the Lua Language Server, and for debugging. Settings that are there
    already stay."""
    if content and mod:
        own_game, own = content.game != BASE, OwnNames(content, mod.id)
    else:
        own_game, own = bool(mod and mod.manifest.game), None
    files = {STUBS: stubs(pick_rules(own_game), own).encode()}
    if not own_game:
        files |= {path: text.encode() for path, text in library.stub_files().items()}
    settings = {
        "runtime.version": "Lua 5.4",
        "runtime.path": [
            f"{top}/{file}"
            for top in ("scripts", "tests", "vendor")
            for file in ("?.lua", "?/init.lua")
        ],
        "runtime.builtin": dict.fromkeys(("io", "os", "debug"), "disable"),
        "workspace.library": ["types", "vendor"],
    }
    templates = resources.files(__package__).joinpath("templates", "editors")
    own_files = {
        at + name: templates.joinpath(name).read_bytes() for name, at in _DEBUGGERS.items()
    }
    own_files[".luarc.json"] = f"{json.dumps(settings, indent=2)}\n".encode()
    return files | {path: data for path, data in own_files.items() if not (folder / path).exists()}


def regression_test(scenario: dict[str, Any], error: str | None, condition: str | None) -> str:
    """A test that plays a scenario, and so fails for as long as a script in it does."""
    if error:
        name, check = f"no longer fails with {error.splitlines()[0]}", ""
    else:
        name = f"the battle in which {condition}"
        check = "  -- Say here what should be so: expect(game:unit(ID).hp, NUMBER)\n"
    return (
        f"test({_lua(name[:200])}, function()\n"
        f"  local game = battle {_lua(scenario, '  ')}\n"
        f"  game:play()\n{check}end)\n"
    )


def _lua(value: Any, indent: str = "") -> str:
    if isinstance(value, str):
        return '"' + re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):03}", value) + '"'
    if not isinstance(value, dict | list):
        return json.dumps(value)
    inner = indent + "  "
    if isinstance(value, list):
        parts = [_lua(item, inner) for item in value]
    else:
        parts = [f"{_lua_key(key)} = {_lua(item, inner)}" for key, item in value.items()]
    line = f"{{ {', '.join(parts)} }}" if parts else "{}"
    if len(inner + line) <= 88 and "\n" not in line:
        return line
    return "{\n" + "".join(f"{inner}{part},\n" for part in parts) + indent + "}"


def _lua_key(key: str | int) -> str:
    plain = isinstance(key, str) and key.isascii() and key.isidentifier()
    return str(key) if plain and not _LUA_KEYWORDS.fullmatch(str(key)) else f"[{_lua(key)}]"
