"""Mods from text, in memory or on disk, and the content that they load to."""

import pytest

from kit.files import write
from shardfall.errors import ModError
from shardfall.mods.content import load
from shardfall.mods.files import base_mod
from shardfall.mods.manifest import content_hash, from_files


def make_mod(mod_id, lua="", toml="", manifest="", version="1.0.0", **files):
    """`manifest` is further lines of mod.toml, and `files` has further texts by path."""
    files = {"mod.toml": f'id = "{mod_id}"\nversion = "{version}"\n{manifest}', **files}
    if lua:
        files["scripts/main.lua"] = lua
    if toml:
        files["content/main.toml"] = toml
    return from_files(files, mod_id)


def write_mod(folder, lua="", mod_id=None, **keys):
    """Saves what `make_mod` makes, by default with the folder's name as id. Returns the folder."""
    return write(folder, make_mod(mod_id or folder.name, lua, **keys).files)


def loaded(*mods):
    """The base game with these mods."""
    return load([base_mod(), *mods])


def content(lua="", toml="", api=1):
    """The base game, with the mod `test` if there is any code for it."""
    manifest = f"api = {api}" if api > 1 else ""
    return loaded(make_mod("test", lua, toml, manifest)) if lua or toml else loaded()


def problems(*mods):
    """Why these mods do not load."""
    with pytest.raises(ModError) as caught:
        loaded(*mods)
    return list(caught.value.problems)


_contents = {}


def load_once(mods, recorded=False):
    """Stands in for `load`, and keeps all that it has loaded."""
    mods = list(mods)
    key = content_hash(mods)
    if key not in _contents:
        _contents[key] = load(mods, recorded)
    return _contents[key]
