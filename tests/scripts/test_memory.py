"""What scripts remember: saved tables, handles, delayed calls, and nothing by accident."""

import os
import subprocess

import pytest
from kit.battles import SURE, dummy, fight, hero, open_battle
from kit.cli import CLI
from kit.files import write
from kit.logs import said
from kit.mods import content, loaded, make_mod, write_mod
from kit.runs import do, new_run

from shardfall.game import Game

LUA = """
local function trick(id, target, use, handlers)
  skill(id) { name = id, mana = 0, target = target, use = use, handlers = handlers }
end

status "note" { name = "Note" }

local function tables(ctx) return { ctx.state, ctx.user.state, ctx.user:status("note").state } end

trick("write", "self", function(ctx)
  for n, state in ipairs(tables(ctx)) do
    state.kept = { n, false, "\\u{e9}", 6 / 2, math.mininteger, [9] = 1, ["9"] = 2, ["#9"] = {} }
  end
end)

trick("read", "self", function(ctx)
  for _, state in ipairs(tables(ctx)) do
    local words = {}
    for key, value in pairs(state.kept) do words[#words + 1] = ("%q=%s"):format(key, value) end
    ctx:say(table.concat(words, " "))
  end
end)

trick("slow_rock", "enemy", function(ctx) ctx:schedule(1, "land", { size = 70 }) end, {
  land = function(ctx, data)
    local lost = ctx:damage(ctx.target, data.size)
    ctx:say(("%d %s %s %d"):format(ctx.round, ctx.user.alive, ctx.target.alive, lost))
  end,
})

trick("slay", "enemy", function(ctx) ctx:damage(ctx.target, ctx.target.hp) end)

trick("juggle", "self", function(ctx)
  local first = ctx:summon("training_dummy")
  ctx:dismiss(first)
  local second = ctx:summon("training_dummy")
  ctx:say(("%s %s %s"):format(first.id == second.id, ctx:unit(first.id).alive, second.alive))
end)

status "charm" { name = "Charm", on = {
  before_death = function(ctx, e)
    e.cancel = not ctx.status.state.spent
    ctx.status.state.spent = true
  end,
} }
"""


def test_saved_tables_come_back_from_a_save_as_they_were():
    ada = hero(skills=["write", "read"], statuses=["note"])
    with open_battle(ada, lua=LUA, rounds=2) as game:
        do(game, "skill test:write", "wait")
        with Game(game.content, game.snapshot()) as restored:
            lines = said(do(restored, "skill test:read"))
    rest = f'2=false 3=\u00e9 4=3 5={-(1 << 63)} 9=1 "#9"=table "9"=2'
    assert lines == [f"1={n} {rest}" for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("victim", "expected"),
    [("", "2 true true 70"), ("dummy", "2 true false 0"), ("ada", "2 false true 70")],
)
def test_a_delayed_strike_learns_who_has_died(victim, expected):
    def slayer(target):
        return {"tile": 1, "skills": ["slay"], "actions": [f"slay {target}"] * (victim == target)}

    heroes = [
        hero(skills=["slow_rock"], actions=["slow_rock dummy"]),
        hero("bob", **slayer("dummy")),
    ]
    heroes[1]["stats"]["speed"] = 9
    result = fight(heroes, [dummy(), dummy("imp", **slayer("ada"))], lua=LUA, rounds=3)
    assert said(result.log) == [expected]


def test_an_id_is_never_used_again():
    result = fight(hero(skills=["juggle"], actions=["juggle"]), lua=LUA)
    assert said(result.log) == ["false false true"]


@pytest.mark.parametrize(
    ("own", "foe"),
    [
        ({}, {"actions": ["attack"] * 2}),
        ({"statuses": ["charm", "burn"]}, {}),
        ({"statuses": ["charm", "confusion"], "actions": ["attack"] * 2}, {}),
        ({}, {"skills": ["slay"], "actions": ["slay"] * 2}),
    ],
    ids=["hit", "tick", "confusion", "script"],
)
def test_a_charm_cheats_any_death_once(own, foe):
    units = hero(**{"hp": 5, "statuses": ["charm"], **own}), dummy(**foe)
    rolls = {**SURE, "disrupt": True, "duration": 4}
    hp = [fight(*units, lua=LUA, rolls=rolls, rounds=rounds)["ada"]["hp"] for rounds in (1, 2)]
    assert hp == [1, 0]


def test_each_mod_has_its_own_state_and_globals():
    def counter(mod_id, step):
        lua = f"""STEP = {step}
        rule "count" {{ on = {{ level_up = function(ctx)
          ctx.state.total = (ctx.state.total or 0) + STEP
          ctx:say(ctx.state.total)
        end }} }}"""
        return make_mod(mod_id, lua)

    with new_run() as game:
        game.adopt(loaded(counter("a", 1), counter("b", 10)))
        assert said(do(game, "grant level 3")) == ["1", "10", "2", "20"]


def test_migrate_hears_of_the_old_version():
    lua = """rule "upgrade" { on = { migrate = function(ctx, e)
      ctx:say(("%s to %s"):format(e.old_version, e.new_version))
    end } }"""
    newer = make_mod("test", lua, version="2.0")
    with new_run() as game:
        assert said(game.adopt(content(lua))) == ["nil to 1.0.0"]
        assert said(game.adopt(loaded(newer))) == ["1.0.0 to 2.0"]


def test_a_pick_through_pairs_is_the_same_in_every_process(tmp_path):
    lua = """skill "pick" { name = "Pick", mana = 0, target = "self", use = function(ctx)
      local set, list = {}, {}
      for _, each in ipairs(all("skill")) do set[each.id] = true end
      for id in pairs(set) do list[#list + 1] = id end
      ctx.state.picks = { ctx:pick(list), list[math.random(#list)], (next(set)), tostring(set) }
      ctx:say(table.concat(ctx.state.picks, " "))
    end }"""
    write_mod(tmp_path / "picky", lua)
    duel = """rounds = 2
    heroes = [{ class = "warrior", skills = ["pick"], actions = ["pick", "pick"] }]
    monsters = [{ monster = "training_dummy" }]"""
    write(tmp_path, {"duel.toml": duel})
    command = [*CLI, "battle", "duel.toml"]
    outputs = {
        subprocess.check_output(
            [*command, "--mod", "picky", "--json"],
            cwd=tmp_path,
            env={**os.environ, "PYTHONHASHSEED": str(seed)},
        )
        for seed in range(5)
    }
    assert len(outputs) == 1
    assert outputs.pop().count(b'"kind": "say"') == 2
