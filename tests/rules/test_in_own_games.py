"""Wraps, exports and descriptions on what mods declare, in a game of its own."""

import pytest
from kit.games import PARTS, addon, having, own_game, restored, said

from shardfall.errors import ScriptError
from shardfall.mods.content import load

WORLD = (
    PARTS
    + """
system "warm" { phase = "step", query = { "heat" },
  each = function(_, e) e.heat.value = e.heat.value + 1 end }
panel "board" { draw = function() return { "one" } end }
hook "rang" { fields = { times = 1 } }
rule "bell" { on = { rang = function(_, e) e.times = e.times + 1 end } }
local card = kind "card" { fields = { cost = 1, marks = {} } }
card "strike" { play = function(_, n) return n + 1 end }
"""
)
LAYERS = """
component "heat" { fields = { other = 0 } } -- this mod's own, of the same name
wrap("system", "warm", "each", function(original, ctx, e)
  original(ctx, e)
  e["test:heat"].value = 10 * e["test:heat"].value
  assert(e.heat == nil)
end)
wrap("panel", "board", "draw", function(original, ctx)
  local parts = original(ctx)
  table.insert(parts, "two")
  return parts
end)
wrap("command", "act", "run", function(original, ctx) ctx:say "first" original(ctx) end)
wrap("command", "pass", "refuse", function(original, ctx) return original(ctx) or "No." end)
wrap("rule", "bell", "on.rang", function(original, ctx, e) e.times = 5 original(ctx, e) end)
wrap("card", "strike", "play", function(original, ctx, n) return 2 * original(ctx, n) end)
append("card", "strike", { marks = "x" })
"""
ACT = """ctx:run "step"
  local times, dealt = ctx:fire("rang").times, ctx:call("card", "strike", "play", 3)
  ctx:say(times .. " " .. dealt .. " " .. table.concat(content("card", "strike").marks))"""


def layered(layers=LAYERS):
    return own_game(WORLD, "ctx:spawn { heat = {} }", act=ACT, others=[addon("more", layers)])


def test_each_sort_of_function_can_be_wrapped():
    with restored(layered()) as game:
        assert said(game.apply(["act"])) == ["first", "6 8 x"]
        game.apply(["act"])
        assert [each["value"] for each in having(game, "heat").values()] == [(10 + 1) * 10]
        assert game.refusal(["pass"]) == "No."
        assert len(game.panels()[0].parts) == 2


def test_wraps_come_and_go_with_an_adoption():
    with layered() as game:
        game.adopt(load([game.content.mods[0], addon("more", "local _")]))
        assert said(game.apply(["act"])) == ["2 4 "]


def test_a_layer_of_a_query_cannot_write():
    layer = 'wrap("command", "pass", "refuse", function(_, ctx) ctx.profile.n = 1 end)'
    with layered(layer) as game, pytest.raises(ScriptError, match="is a query"):
        game.apply(["pass"])


def test_an_error_that_a_layer_catches_leaves_it_running_as_itself():
    layer = """wrap("command", "act", "run", function(original, ctx)
      ctx.state.mine = 1
      pcall(original, ctx)
      ctx:say(ctx.state.mine)
    end)"""
    with own_game(act="ctx.state.mine = 2 error 'no'", others=[addon("more", layer)]) as game:
        assert said(game.apply(["act"])) == ["1"]
