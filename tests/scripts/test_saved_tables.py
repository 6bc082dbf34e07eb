"""Saved tables behave as plain ones, and their text is what a plain one would give."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit.battles import hero, open_battle
from kit.mods import content
from kit.runfiles import open_journal, verified
from kit.runs import create_hero, do, new_run
from lupa import lua54

from shardfall.game import Refused, Start
from shardfall.lua import saved
from shardfall.lua.sandbox import from_lua
from shardfall.replay import splices
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.replay.records import Malformed

STEPS = 25
# One random edit of `state`, the same for the same number in any Lua.
EDIT = r"""
local function edit(state, n)
  local function draw(most) n = (n * 1103515245 + 12345) % 2147483648 return n // 65536 % most + 1 end
  local function value(depth)
    local kind = draw(depth > 2 and 4 or 6)
    if kind < 5 then return ({ draw(99) - 50, draw(2) == 1, ("é\n\"#"):rep(draw(60)), draw(9) / 1 })[kind] end
    local t = {}
    for i = 1, draw(2) == 1 and depth == 1 and draw(150) or draw(3) - 1 do
      t[kind == 5 and i or "k" .. i] = value(depth + 1)
    end
    return t
  end
  for _ = 1, draw(4) do
    local t, key = state, ({ "list", "map", "#odd", -3 })[draw(4)]
    if type(t[key]) == "table" and draw(8) > 1 then
      t = t[key]
      key = t[1] == nil and "k" .. draw(160) or draw(#t)
      if type(t[key]) == "table" and draw(2) == 1 then t, key = t[key], "inner" end
    end
    local how = draw(3)
    if how == 1 and math.type(key) and key > 0 then table.insert(t, key, value(2))
    elseif how == 2 and math.type(key) and key > 0 then table.remove(t, key)
    elseif how == 3 and t ~= state and not math.type(key) then t[key] = nil
    else
      local old = t[key]
      t[key] = value(t == state and 1 or 2)
      if type(old) == "table" and draw(2) == 1 then -- empty it after it has gone, as its heir is
        t[key] = {}
        while #old > 0 do table.remove(old) end
      end
    end
  end
end
"""  # noqa: E501
EDITOR = f"""{EDIT}
skill "edit" {{ name = "Edit", mana = 0, target = "self", use = function(ctx)
  edit(ctx.state, ctx.user.max_hp * 1000 + ctx.round)
end }}
skill "scribble" {{ name = "Scribble", mana = 0, target = "self", use = function(ctx)
  edit(ctx.state, ctx.round)
end }}"""


def text_of(game):
    return game.peek()["@party"]["Party"].get("memory", {}).get("test", "")


@pytest.mark.parametrize("seed", range(1, 9))
def test_random_edits_give_the_text_that_a_plain_table_would(seed):
    lua = lua54.LuaRuntime()
    edit, plain = lua.execute(f"{EDIT} return edit"), lua.table()
    ada = hero(skills=["edit", "scribble"], stats={"max_hp": seed})
    with open_battle(ada, lua=EDITOR, rounds=STEPS + 1) as game:
        for round_ in range(1, STEPS + 1):
            assert game.preview(("skill", "test:scribble")).error is None
            do(game, "skill test:edit", "wait")
            edit(plain, seed * 1000 + round_)
            assert text_of(game) == saved.dump(from_lua(plain), "state")


def after(*bodies):
    """The saved table once each body has run as an event of its own."""
    lua = "local KEPT = { n = 1 }\n" + "".join(
        f'event "e{n}" {{ kind = "story", play = function(ctx) local s = ctx.state {body} end }}\n'
        for n, body in enumerate(bodies)
    )
    with new_run(lua) as game:
        do(game, *(f"grant event test:e{n}" for n in range(len(bodies))))
        return json.loads(text_of(game) or "{}")


def test_a_table_stays_the_scripts_own_until_it_ends():
    assert after("local t = {} s.t = t ctx:give { gold = 1 } t.n = 1") == {"t": {"n": 1}}


def test_one_table_under_two_keys_becomes_two():
    assert after("s.a = { n = 1 } s.b = s.a s.c = KEPT", "s.a.n, s.c.n = 2, 3") == {
        "a": {"n": 2},
        "b": {"n": 1},
        "c": {"n": 3},
    }


def test_a_value_may_be_unfit_for_a_while():
    assert after("s.n = 5 / 2 ctx:give { gold = 1 } s.n = math.floor(s.n)") == {"n": 2}


def test_a_table_that_has_been_taken_out_may_hold_anything():
    assert after("s.q = { {}, {} }", "table.remove(s.q, 1).odds = 0.5") == {"q": [{}]}


def test_a_hook_reads_a_whole_float_as_it_would_be_saved():
    lua = """rule "r" { on = { damaged = function(ctx) ctx.state.text = ctx.state.n .. "" end } }
    skill "s" { name = "S", mana = 0, target = "self", use = function(ctx)
      ctx.state.n = 6 / 2
      ctx:damage(ctx.user, 1)
    end }"""
    with open_battle(hero(skills=["s"]), lua=lua) as game:
        do(game, "skill test:s")
        assert text_of(game) == '{"n":3,"text":"3"}'


def test_an_event_and_its_hooks_see_each_others_writes_across_a_save():
    lua = """rule "r" { on = { damaged = function(ctx) table.insert(ctx.state.log, "hook") end } }
    event "e" { kind = "story", play = function(ctx)
      local log = {}
      ctx.state.log = log
      for _ = 1, 2 do
        log[#log + 1] = "event"
        ctx:damage(ctx.leader, 1)
        log[#log + 1] = #log
        ctx:choose { "On" }
      end
    end }"""
    with new_run(lua) as game:
        do(game, "grant event test:e", "choose 1", "choose 1")
        assert json.loads(text_of(game)) == {"log": ["event", "hook", 2, "event", "hook", 5]}


BIG = """rule "r" { on = {
  run_start = function(ctx)
    ctx.state.text = {}
    for i = 1, 20000 do ctx.state.text[i] = i * 7919 % 1000003 * 1000 end
  end,
} }
event "e" { kind = "story", play = function(ctx) ctx:use "count" end }
skill "count" { name = "Count", mana = 0, target = "self", use = function(ctx)
  for _ = 1, 3000 do
    ctx.state.a = (ctx.state.a or 0) + 1
    ctx.state.z = ctx:mana(ctx.user, 0) + ctx.state.a
  end
end }"""


def test_verbs_beside_a_big_table_meet_no_limit_and_add_little_to_the_file(tmp_path):
    path = tmp_path / "big.shard"
    with open_journal(path, "grant event test:e", loaded=content(BIG)) as journal:
        do(journal.game, "grant event test:e")
        assert len(text_of(journal.game)) > 190_000
        assert json.loads(text_of(journal.game))["z"] == 6000
    run = read_run(path)
    assert len(json.dumps(run.step(run.commands).changes)) < 1000
    assert len(list(run.history())) == run.commands + 1 and verified(path)["ok"]


def test_a_file_of_the_first_format_goes_on_in_that_format(tmp_path, monkeypatch):
    with monkeypatch.context() as release:
        release.setattr("shardfall.replay.journal.FORMAT", 1)
        Journal.begin(tmp_path / "a.shard", content(BIG), Start("1")).close()
    with Journal.resume(tmp_path / "a.shard") as journal:
        create_hero(journal.game)
        do(journal.game, "grant event test:e")
    run = read_run(tmp_path / "a.shard")
    assert type(run.step(run.commands).changes["@party"]["Party"]["memory"]["test"]) is str


@given(st.integers(), st.integers(0, 80), st.sampled_from(["ab", "abcdefghij\u00e9"]))
def test_a_text_comes_back_from_its_pieces(seed, edits, letters):
    random = Random(seed)
    old = new = "".join(random.choices(letters, k=random.randrange(5000)))
    for _ in range(edits):
        at = random.randint(0, len(new))
        new = new[:at] + "x" * random.choice([0, 1, 300]) + new[at + random.choice([0, 1, 300]) :]
    assert splices.join(old, splices.split(old, new)) == new


@pytest.mark.parametrize("pieces", [[5], [[0]], [[0, "9"]], [[0, 1 << 20]] * 300])
def test_pieces_from_a_file_are_checked(pieces):
    with pytest.raises(Malformed):
        splices.join("x" * 1000, pieces)


@pytest.mark.parametrize("table", ["{", "5", '{"a":0.5}', '{"a":"\\ud800"}'])
def test_a_grant_cannot_put_in_a_table_that_would_not_open_again(table):
    with new_run() as game, pytest.raises(Refused):
        do(game, f"grant migration test 1 2 {table}")


@pytest.mark.parametrize(("weights", "sides"), [("0.1, 0.2", 3), ("0.5, 1.5", 4), ("2, 6", 8)])
def test_weights_may_be_fractions(weights, sides):
    play = f'function(ctx) ctx:weighted({{ {weights} }}, "w") end'
    lua = f'event "e" {{ kind = "story", play = {play} }}'
    with new_run(lua) as game:
        (roll,) = (e for e in do(game, "grant event test:e") if e.get("purpose") == "w")
        assert (roll["low"], roll["high"]) == (1, sides)
