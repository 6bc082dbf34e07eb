"""The page and the stubs of the base game's library, held against what its modules return."""

import re

import pytest
from kit.cli import shardfall
from kit.files import ROOT
from kit.mods import content, write_mod
from lupa import lua54

from shardfall.roguelike.rules import RULES
from shardfall.tools import library, reference, stubs

NAMES = sorted(path.stem for path in ROOT.glob("scripts/lib/*.lua"))
PAGE = ROOT / "docs" / "reference" / "lib.md"


def members(name):
    """What a mod finds in the module."""
    lua = f"""
    local keys = {{}}
    for key in pairs(require "base:lib.{name}") do keys[#keys + 1] = key end
    rule "probe" {{ tags = keys }}"""
    return sorted(content(lua).definitions.rules["test:probe"].tags)


def written(folder):
    paths = folder.glob("types/base/**/*.lua")
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def test_the_page_is_up_to_date():
    advice = "run: python -m shardfall.tools.reference"
    assert PAGE.read_text("utf-8") == reference.pages(RULES)["lib.md"], advice


def test_the_page_has_exactly_what_the_modules_return():
    page = PAGE.read_text("utf-8")
    assert NAMES and re.findall(r"^## (.*)", page, re.MULTILINE) == NAMES
    listed = re.findall(r"^\| `([\w.]+)", page, re.MULTILINE)
    assert sorted(listed) == [f"{name}.{key}" for name in NAMES for key in members(name)]


def test_the_stubs_have_exactly_what_the_modules_return():
    files = library.stub_files()
    assert list(files) == [f"types/base/lib/{name}.lua" for name in NAMES]
    for name, text in zip(NAMES, files.values(), strict=True):
        assert f"---@class base.lib.{name}\nlocal {name} = " in text
        assert f'require "base:lib.{name}" ---@type base.lib.{name}\n' in PAGE.read_text("utf-8")
        assert sorted(lua54.LuaRuntime().execute(text)) == members(name)


@pytest.mark.parametrize("module", library.modules(), ids=lambda module: module.name)
def test_all_is_described_and_every_parameter_has_a_declared_type(module):
    declared = set(re.findall(r"---@(?:class|alias) (\w+)", stubs.stubs(RULES)))
    assert re.match(r"---[^@\n]", module.comment)
    for name, parameters, comment in module.functions:
        assert re.match(r"---[^@\n]", comment), name
        assert ", ".join(re.findall(r"---@param ([\w.]+)\?? \S", comment)) == parameters, name
        types = " ".join(re.findall(r"---@\w+ (.*)", comment))
        assert set(re.findall(r"\b[A-Z]\w+", types)) <= declared, name


def test_a_new_mod_gets_the_stubs_and_they_are_renewed(tmp_path):
    folder = tmp_path / "frost"
    shardfall("mod", "new", folder)
    assert written(folder) == library.stub_files()
    (folder / "types/base/lib/loot.lua").write_text("old")
    shardfall("mod", "stubs", folder)
    assert written(folder) == library.stub_files()


def test_a_mod_that_does_not_load_gets_them_too(tmp_path):
    folder = write_mod(tmp_path / "frost", "no_such_thing()")
    assert "does not load" in shardfall("mod", "stubs", folder).err
    assert written(folder) == library.stub_files()


def test_a_game_of_its_own_and_its_mods_get_none(tmp_path):
    game = tmp_path / "chase"
    shardfall("mod", "new", game, "--game")
    addon = write_mod(tmp_path / "addon", manifest='api = 2\ndepends = { chase = "*" }')
    broken = write_mod(tmp_path / "broken", "no_such_thing()", manifest="api = 2\ngame = true")
    for folder in (game, addon, broken):
        said = shardfall("mod", "stubs", folder)
        assert ("does not load" in said.err) == (folder == broken)
        assert written(folder) == {}
