"""Mods' panels and keys, on both screens."""

import pytest
from kit.battles import dummy, hero, open_battle
from kit.cli import shardfall
from kit.games import GAME, game_mod, having, load_problems, own_game, script
from kit.mods import write_mod
from kit.screens import play
from rich.cells import cell_len

from shardfall.declared.boards import as_text
from shardfall.game import Start
from shardfall.mods.content import load
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.ui.full.playing import GamePage
from shardfall.ui.full.viewer import Viewer
from shardfall.ui.sitting import Sitting


def panel(parts, name="p", more=""):
    return f'panel "{name}" {{ draw = function(ctx) return {parts} end, {more} }}\n'


def drawn(parts):
    with own_game(panel(parts)) as game:
        return [text for text, _ in as_text(game.panels())]


@pytest.mark.parametrize(
    ("parts", "lines"),
    [
        ("nil", []),
        ('"one line"', ["one line"]),
        ('{ "a", 3, {}, { "b ", { text = "c", colour = "red" }, 1.5 } }', ["a", "3", "", "b c1.5"]),
        (
            '{ { bar = "Fuel", value = 7, max = 10 }, { bar = "HP", value = 1, max = 99 } }',
            ["Fuel ##############...... 7/10", "HP   #................... 1/99"],
        ),
        ('{ bar = "", value = -3, max = 0 }', [".................... -3/0"]),
        (
            '{ { table = { { "Rope", 2 }, { "Oil", 11 }, { "Map" } }, header = { "Item", "N" } } }',
            ["Item   N", "Rope   2", "Oil   11", "Map"],
        ),
        ('{ { grid = { "#.", { "ab", { "c", bold = true } } }, gap = 1 } }', ["#  .", "ab c"]),
        ('{ { grid = { "#.", ".#" }, picks = "pass" } }', ["  1 2", "1 # .", "2 . #"]),
        ('{ "\\27[2Ja\\nb" }', ["\\x1b[2Ja b"]),
    ],
)
def test_a_panel_as_plain_text(parts, lines):
    assert drawn(parts) == lines


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ('{ { gird = { "a" } } }', "[1]: unknown part of a panel 'gird'; did you mean 'grid'?"),
        ('{ { text = "a", color = "red" } }', "did you mean 'colour'?"),
        ('{ { text = "a", colour = "link x" } }', "unknown value"),
        ('{ "a", { bar = "b", value = 1 } }', "[2]: 'max' is missing"),
        ('{ { grid = { "a" }, picks = "psas" } }', "did you mean 'test:pass'?"),
        ('{ "a", nil, "b" }', "without gaps"),
        ("{ true }", "expected text, got true"),
    ],
)
def test_a_panel_that_fails_says_so_in_its_place(parts, complaint):
    (line,) = drawn(parts)
    assert line.startswith("error: test/scripts/main.lua:3:")
    assert complaint in line


def test_a_panel_shows_at_its_prompts():
    back = 'command "back" { prompt = "shop", run = print }\n'
    lua = back + panel('"a"', "always") + panel('"s"', "wares", 'prompt = "shop"')
    with own_game(lua, enter='ctx:prompt "shop"') as game:
        assert [each.id for each in game.panels()] == ["test:always"]
        game.apply(["enter"])
        assert [each.id for each in game.panels()] == ["test:always", "test:wares"]
    assert "did you mean 'turn'?" in load_problems(game_mod(panel("1", more='prompt = "turm"')))


BOARD = """
component "at" { world = true, fields = { x = 1, y = 1 } }
local function put(ctx, x, y) ctx.world.at.x, ctx.world.at.y = tonumber(x), tonumber(y) end
command "put" { prompt = "turn", name = "Put it", run = put, options = function()
  local places = {}
  for y = 1, 40 do for x = 1, 100 do table.insert(places, { x, y }) end end
  return places
end }
command "walk" { prompt = "turn", label = "Walk", keys = { right = 1, left = -1, s = 5 },
  options = function() return { 1, -1, 5 } end,
  refuse = function(ctx, by) if ctx.world.at.x + by < 1 then return "A wall." end end,
  run = function(ctx, by) ctx.world.at.x = ctx.world.at.x + tonumber(by) end }
panel "board" { name = "The [bold]yard", draw = function(ctx)
  local rows, at = {}, ctx.world.at
  for y = 1, 40 do rows[y] = ("."):rep(100) end
  rows[at.y] = ("."):rep(at.x - 1) .. "@" .. ("."):rep(100 - at.x)
  return { { grid = rows, picks = "put", focus = { at.x, at.y } }, "At " .. at.x .. "," .. at.y }
end }
"""


def page_of(game, journal=None):
    return GamePage(Sitting(game, journal), game.opening)


@pytest.mark.parametrize("size", [(80, 24), (130, 40)])
def test_keys_arrows_and_clicks_on_a_grid_that_is_too_large(size):
    game = own_game(BOARD)

    async def player(me):
        assert "The [bold]yard" in me.sees and "of 100x40" in me.sees and "At 1,1" in me.sees
        await me.press("left")
        assert "A wall." in me.sees
        await me.press("right", "s")
        assert "At 7,1" in me.sees
        await me.press("2", "right", "right", "down", "enter")
        assert "At 3,2" in me.sees
        x, y = me.find("@")
        await me.pilot.click(offset=(x + 2, y + 3))
        assert "At 5,5" in me.sees
        assert len(me.rows) == size[1] and {cell_len(row) for row in me.rows} == {size[0]}

    with game:
        play(page_of(game), player, size)


def test_the_plain_screen_takes_keys_and_places(tmp_path):
    folder = write_mod(tmp_path / "m", script(BOARD), "test", manifest=GAME)
    told = shardfall("play", "--mod", folder, stdin="right\nleft\nleft\nput 30 20\n2\nq\n").out
    for words in ("At 2,1", "A wall.", "At 30,20", "and 3991 more; type one as in: test:put 10 1"):
        assert words in told


def test_a_replay_draws_the_panels(tmp_path):
    path = tmp_path / "a.shard"
    with Journal.begin(path, load([game_mod(BOARD)]), Start("1")) as journal:
        journal.game.apply(["put", "9", "30"])
        assert having(journal.game, "at") == {"@world": {"x": 9, "y": 30}}

    async def watcher(me):
        assert "At 1,1" in me.sees
        await me.press("right")
        assert "At 9,30" in me.sees and "@" in me.sees
        await me.press("e", "end")
        assert "test:at" in me.sees

    play(Viewer(read_run(path)), watcher)


def test_panels_and_badges_fit_beside_a_battle():
    lua = panel('{ "left one", "left two" }', "a") + panel('{ "right one" }', "b")
    lua += """component "glow" { badge = function() return "aglow" end }
    command "shine" { prompt = "action", key = "l", free = true,
      run = function(ctx) ctx:add(ctx.user, "glow") end }"""
    game = open_battle(hero(), dummy(), lua=lua, api=2)

    async def player(me):
        assert me.find("left one")[1] == me.find("right one")[1]
        assert "l Shine" in me.sees and "the rest" not in me.sees
        await me.press("l")
        assert "aglow" in me.sees

    with game:
        play(page_of(game), player)
