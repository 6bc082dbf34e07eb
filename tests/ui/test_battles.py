"""The battle stage, its feedback, and how text is drawn."""

import pytest
from kit.battles import SURE, dummy, hero, open_battle
from kit.screens import play
from rich.cells import cell_len

from shardfall.ui.full import playing
from shardfall.ui.full.playing import GamePage
from shardfall.ui.full.settings import Settings
from shardfall.ui.sitting import Sitting


def battle(*args, **keys):
    game = open_battle(*args, rounds=None, **keys)

    def monsters_wait():
        return None if game.scene().units[game.actor].hero else game.apply(("wait",))

    return game, GamePage(Sitting(game, None), game.opening, monsters_wait)


def crowd():
    ailing = {"statuses": ["poison", "silence"], "stages": {"atk": 2}}
    heroes = [
        hero(f"h{n}", {"max_hp": 1000 + n}, name=f"Bartholomew the Tall {n}", tile=n, **ailing)
        for n in range(1, 7)
    ]
    monsters = [
        dummy(f"m{n}", {"max_hp": 5000 + n}, name=f"Unspeakable Horror No {n}", tile=n)
        for n in range(1, 7)
    ]
    return battle(heroes, monsters)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_six_a_side_fit_with_nothing_cut(size):
    game, page = crowd()

    async def script(player):
        assert all(cell_len(row) == size[0] for row in player.rows)
        for unit in game.scene().units.values():
            assert unit.name in player.sees
            assert f"{unit.hp}/{unit.hp}" in player.sees
        assert player.sees.count("PSN! SIL(2) +2 ATK") == 6
        assert "1  Attack" in player.sees
        assert player.rows[-1].rstrip().endswith("q quit")

    play(page, script, size)


def test_the_grid_shows_the_target_and_who_is_out_of_reach_and_takes_clicks():
    monsters = [dummy("near", tile=1), dummy("next", tile=2), dummy("far", tile=3)]
    game, page = battle(hero(tile=1), monsters)

    async def script(player):
        await player.press("enter")
        assert "»1 near" in player.sees
        assert "x3 far" in player.sees
        await player.press("down")
        assert "»2 next" in player.sees
        await player.press("3")
        assert "two columns away" in player.sees
        await player.click("│1 near")
        assert [unit.hp for unit in game.scene().monsters] == [4900, 5000, 5000]

    play(page, script)


def test_marks_resistances_and_extra_actions_show():
    lua = """
    monster "ogre" {
      name = "Ogre", rank = "boss",
      stats = { max_hp = 9, max_mana = 0, atk = 0, def = 0, speed = 5 },
      on = { battle_start = function(ctx) ctx:mark("heroes", 5, "A rock is falling") end },
    }"""
    _, page = battle(hero(), {"id": "ogre", "monster": "test:ogre"}, lua=lua)

    async def script(player):
        for words in ("tile 5 !!", "A rock is falling", "ticks 25% firm", "ada → ogre → ada+"):
            assert words in player.sees

    play(page, script)


def test_feedback_shows_each_blow_and_any_key_skips_it(monkeypatch):
    monkeypatch.setattr(playing, "_BEAT", 1000)
    foe = dummy(type="arcane", statuses=["poison"])
    game, page = battle(hero(), foe, rolls={**SURE, "crit": True})

    async def script(player):
        await player.press("enter")
        assert "CRIT! SUPER! -400" in player.sees  # 100 ATK, doubled twice
        assert "4600/5000" in player.sees
        page.tick(1000)
        await player.pilot.resize_terminal(81, 24)
        await player.pilot.pause()
        assert f"-{4600 - game.scene().units['dummy'].hp} Poison" in player.sees
        await player.press("enter")
        assert "1  Attack" in player.sees
        assert game.scene().round == 2

        await player.press("s", "enter", "escape", "enter")
        assert "CRIT!" not in player.sees
        assert game.scene().round == 3

    play(page, script, feedback=True)
    assert not Settings.read().feedback


def test_a_log_line_is_explained():
    _, page = battle()

    async def script(player):
        await player.press("enter")
        await player.click("ada hits dummy for 100.")
        await player.press("enter")
        assert "Roll for hit" in player.sees
        assert "100 (ATK)" in player.sees

    play(page, script)


def test_names_are_text():
    name = "勇者[red]x[/]\x1b[2J"
    _, page = battle(hero(name=name))

    async def script(player):
        for key in ("enter", "i"):
            await player.press(key)
            assert "勇者[red]x[/]\\x1b[2J" in player.sees
            assert "\x1b" not in player.sees
            assert all(cell_len(row) == 80 for row in player.rows)

    play(page, script)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_ascii_mode_is_pure_ascii(size):
    _, page = battle(hero(name="Zoë 勇"))

    async def script(player):
        assert "Zoe ??" in player.sees
        for key in ("enter", "tab", "escape", "?", "end", "escape", "s", "enter"):
            await player.press(key)
            assert player.sees.isascii()
            assert all(len(row) == size[0] for row in player.rows)

    play(page, script, size, ascii_only=True)
    assert not Settings.read().ascii


def test_no_color_leaves_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    _, page = battle()

    async def script(player):
        styles = [player.app.screen.get_style_at(x, y) for x in range(30, 50) for y in range(12)]
        assert any(style.bold for style in styles)
        assert all(not style.color or style.color.is_default for style in styles)

    play(page, script)
