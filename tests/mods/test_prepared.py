"""The base game is prepared once, and kept in a cache. Nobody can tell but by the time."""

import weakref

import pytest
from kit.bank import BANK
from kit.games import GAME
from kit.mods import make_mod

from shardfall.errors import ModError
from shardfall.game import Game, Start
from shardfall.mods import content, prepared
from shardfall.mods.files import base_mod
from shardfall.mods.manifest import from_files
from shardfall.sim.bots import RandomBot
from shardfall.support import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SHARDFALL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def anew(*mods):
    content._loaded.clear()
    return content.load(mods)


def all_of(loaded):
    """Its definitions, what loading has said, and a game's states with the steps that they took."""
    bot, trail = RandomBot("1"), []
    with Game(loaded, Start("1")) as game:
        for _ in range(60):
            trail += game.apply(bot.choose(game)), game.hash, game.spent
    known = loaded.definitions
    return known.by_kind, known.describers, loaded.registry.drafts, loaded.warnings, trail


@pytest.mark.parametrize(
    "lua",
    [
        "",
        'patch("skill", "grasping_roots", { mana = 5 })',  # which a monster then cannot pay for
        'remove("skill", "slash") remove("biome", "swamp")',
        'append("job", "bard", { abilities = { "slash" } })',
        'wrap("status", "poison", "on.tick", function(original, ctx, e) original(ctx, e) end)',
    ],
)
def test_it_loads_to_the_same_as_without(lua, monkeypatch):
    mods = base_mod(), make_mod("test", lua, manifest="api = 2")
    quick = all_of(anew(*mods))
    monkeypatch.setattr(content, "prepared", lambda mod: prepared.Prepared())
    assert quick == all_of(anew(*mods))


def test_a_damaged_entry_is_made_again(folder):
    anew(base_mod())
    (entry,) = folder.iterdir()
    whole = entry.read_bytes()
    entry.write_bytes(whole[:-1000])
    assert "slash" in anew(base_mod()).definitions.skills
    assert len(entry.read_bytes()) > len(whole) - 1000


def test_it_does_without_a_folder_that_it_cannot_write(folder):
    folder.write_text("in the way")
    assert "slash" in anew(base_mod()).definitions.skills
    assert folder.read_text() == "in the way"


def test_an_edit_of_the_base_game_is_seen_at_once():
    edit = {"scripts/zz.lua": 'patch("skill", "slash", { mana = 77 })'}
    assert anew(from_files(base_mod().files | edit, "base")).definitions.skills["slash"].mana == 77
    with pytest.raises(ModError, match=r"base/scripts/zz\.lua:1: unknown global 'ptach'"):
        anew(from_files(base_mod().files | {"scripts/zz.lua": "ptach()"}, "base"))


def test_only_the_latest_entries_are_kept(folder):
    for number in range(12):
        cache.write(str(number), b"data")
    assert len(list(folder.iterdir())) == 8 and cache.read("none") is None


def test_another_state_of_the_program_has_entries_of_its_own(folder, monkeypatch):
    cache.write("key", b"data")
    assert cache.read("key") == b"data"
    monkeypatch.setattr(cache, "_program", lambda: "edited")
    assert cache.read("key") is None


def test_runtimes_that_are_no_longer_kept_do_not_pile_up():
    runtimes = []
    for number in range(2 * content._KEPT + 1):
        game = make_mod("bank", f"-- {number}\n{BANK}", manifest=GAME)
        runtimes.append(weakref.ref(content.load([game]).scripts.sandbox))
    assert runtimes[0]() is None and runtimes[-1]() is not None
