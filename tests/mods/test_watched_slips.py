"""Slips that `mod check` sees only by running the scripts. A line with `--!` must be warned of."""

from kit.cli import shardfall
from kit.mods import write_mod

SLIPS = """local encounters = require "base:lib.encounters"
encounters.pack = function() end --! changes 'pack' in a table of 'base'
content("skill", "slash").mana = 0 --! not the game; use patch
for _, monster in ipairs(all "monster") do
  monster.stats.atk = 1 --! not the game; use patch
end
local stats = content("monster", "wolf").stats
stats.atk = 3
monster "pup" { name = "Pup", stats = stats, on = {
  choose_action = function(_, e)
    e.skill = "slash" --! lacks the skill 'slash'
  end,
} }
local Bag, EMPTY = {}, {}
skill "hoard" { name = "Hoard", mana = 0, target = "self", use = function(ctx)
  ctx.state.bag = setmetatable({}, Bag) --! ctx.state.bag has a metatable
  ctx.state.one, ctx.state.fresh, ctx.state.other = {}, EMPTY, EMPTY
  ctx.state.two = ctx.state.one --! ctx.state.two is a table that another key holds too
  ctx.state.rows = ctx.state.rows or { {}, {} }
  table.insert(ctx.state.rows, table.remove(ctx.state.rows, 1))
  ctx:say(#{ 1, nil, 3 }) --! a table with gaps
end }
status "ward" { name = "Ward", on = {
  before_damage = function() return false end, --! set e.cancel = true
} }
local sink
rule "ear" { on = { healed = function(ctx, e)
  if sink then sink[#sink + 1] = e.amount end
  if ctx.state.foes then
    table.remove(ctx.state.foes, 1) --! another table at ctx.state.foes[1]
    ctx.state.tally.heals = ctx.state.tally.heals + 1
  end
end } }
event "overheard" { kind = "choice", play = function(ctx)
  ctx:damage(ctx.user, 1)
  sink = {}
  ctx:heal(ctx.user, 1) --! is lost when the event waits
  sink = nil
  ctx:choose { "On" }
end }
event "heard_out" { kind = "choice", play = function(ctx)
  ctx:choose { "On" }
  ctx:damage(ctx.user, 1)
  sink = {}
  ctx:heal(ctx.user, 1)
  sink = nil
end }
event "hunt" { kind = "choice", play = function(ctx)
  ctx.state.foes = ctx.state.foes or { { "wolf" }, { "bear" } }
  ctx.state.tally = { heals = 0 }
  local first = ctx.state.foes[1]
  ctx:damage(ctx.user, 1)
  ctx:heal(ctx.user, 1)
  ctx:say(first[1])
  ctx.state.foes = nil
end }
"""


def test_each_is_named_at_its_line_and_nothing_else_is(tmp_path):
    report = shardfall(
        "mod", "check", write_mod(tmp_path / "a", SLIPS), "--tries", 8, "--json"
    ).json
    assert report["ok"]
    rows = (row.partition("--! ")[2] for row in SLIPS.split("\n"))
    marked = {f"a/scripts/main.lua:{n}": part for n, part in enumerate(rows, 1) if part}
    found = dict(warning.split(": ", 1) for warning in report["warnings"])
    assert found.keys() == marked.keys()
    assert [at for at, part in marked.items() if part not in found[at]] == []
