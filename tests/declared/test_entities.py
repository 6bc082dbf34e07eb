"""Components and entities, as scripts use them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit.games import (
    PARTS,
    addon,
    failure,
    game_mod,
    having,
    load_problems,
    own_game,
    restored,
    said,
    says,
)

from shardfall.game import Game, Start
from shardfall.lua import mirror
from shardfall.mods.content import load

ONE = "local e = ctx:spawn { heat = { value = 5 }, wall = {} }"
ALL = 'local t = {} for i, e in ipairs(%s) do t[i] = e.id end ctx:say(table.concat(t, " "))'


def test_fields_start_at_their_defaults_and_can_be_set():
    body = f"""{ONE} e.heat.value = e.heat.value + 6 / 2; e.heat.source = "sun"; e.heat.lit = true
    table.insert(e.heat.marks, "a"); ctx:say(e.heat.value .. "")"""
    with own_game(act=body) as game:
        assert said(game.apply(["act"])) == ["8"]
        assert game.peek()["e#1"] == {
            "test:heat": {"lit": True, "marks": '["a"]', "source": "sun", "value": 8},
            "test:wall": {},
        }


def test_a_removed_component_is_nil_and_a_despawned_entity_does_not_exist():
    body = f"""{ONE} local heat = e.heat
    ctx:say(tostring(ctx:remove(e, "wall")) .. tostring(e.wall) .. tostring(ctx:remove(e, "wall")))
    ctx:say(tostring(e.exists) .. tostring(ctx:despawn(e)) .. tostring(e.exists))
    ctx:say(tostring(e.heat) .. heat.value .. tostring(ctx:despawn(e)))
    ctx:say(tostring(ctx:entity(e.id) == e) .. ctx:spawn().id)"""
    assert says(body) == ["truenilfalse", "truetruefalse", "nil5false", "truee#2"]


def test_a_query_lists_the_oldest_first_whenever_the_component_came():
    start = """local a, b, c = ctx:spawn {}, ctx:spawn { wall = {} }, ctx:spawn { heat = {} }
    ctx:add(b, "heat") ctx:add(a, "heat")"""
    both = ALL % 'ctx:query { "heat" }' + " " + ALL % 'ctx:query { "heat", without = { "wall" } }'
    game = own_game(start=start, act=both)
    assert said(game.apply(["act"])) == ["e#1 e#2 e#3", "e#1 e#3"]
    with restored(game) as game:
        assert said(game.apply(["act"])) == ["e#1 e#2 e#3", "e#1 e#3"]


def test_a_list_from_a_query_is_the_scripts_own():
    body = f'{ONE} table.remove(ctx:query "heat") ctx:say(#ctx:query "heat")'
    assert says(body) == ["1"]


def test_adding_again_replaces_the_component_with_its_tables():
    body = f"""{ONE} e.heat.marks.a = 1; ctx:add(e, "heat", {{ lit = true }})
    ctx:say(e.heat.value .. tostring(e.heat.marks.a)); e.heat.marks.b = 2"""
    with own_game(act=body) as game:
        assert said(game.apply(["act"])) == ["0nil"]
        assert having(game, "heat")["e#1"]["marks"] == '{"b":2}'


def test_each_entity_has_its_own_table_and_a_component_can_be_copied():
    lua = 'component "bag" { fields = { things = { "rope" }, size = 1000 } }'
    body = """local a = ctx:spawn { bag = {} }; table.insert(a.bag.things, "oil")
    local b, c = ctx:spawn { bag = a.bag }, ctx:spawn { bag = {} }; b.bag.things[1] = "map" """
    with own_game(lua, act=body) as game:
        game.apply(["act"])
        things = [fields["things"] for fields in having(game, "bag").values()]
    assert things == ['["rope","oil"]', '["map","oil"]', '["rope"]']


def test_the_worlds_components_are_there_from_the_start():
    assert says("ctx:say(ctx.world.karma.points)", start="ctx.world.karma.points = 4") == ["4"]


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ('e.heat.value = "hot"', 'test:heat.value: expected a whole number, got the text "hot"'),
        ("e.heat.value = 2.5", "got 2.5; round it with //"),
        ("e.heat.value = nil", "expected a whole number, got nil"),
        ("e.heat.lit = 1", "expected true or false, got 1"),
        ("e.heat.source = e", "expected text, got a handle; keep its id"),
        ('e.heat.source = ("x"):rep(2001)', "2000 characters at most"),
        ('e.heat.source = "\\xff"', "valid UTF-8"),
        ("e.heat.marks = 3", "expected a table, got 3"),
        ("e.heat.marks = ctx.self", "expected a table, got a definition"),
        ("e.heat.marks.a = 0.5", "e#1.test:heat.marks.a: only booleans, whole numbers"),
        ("e.heat.marks.a = e", "keep its id, and call ctx:entity(id)"),
        ("e.heat.vlaue = 1", "unknown field of test:heat 'vlaue'; did you mean 'value'?"),
        ("print(e.heat.vlaue)", "did you mean 'value'?"),
        ("print(e.haet)", "unknown component 'haet'; did you mean 'heat'?"),
        ("e.heat = {}", 'use ctx:add(e, "heat"'),
        ('pcall(function() e.heat.value = "x" end)', "expected a whole number"),
        ('rawset(e.heat, "value", "x")', "expected a whole number"),
        ("ctx.state.h = e.heat", "a whole test:heat; keep its fields"),
        ("ctx:spawn { haet = {} }", "did you mean 'heat'?"),
        ("ctx:spawn { heat = { vlaue = 1 } }", "did you mean 'value'?"),
        ("ctx:spawn { heat = 5 }", "expected a table of fields, got 5"),
        ('ctx:spawn { "wall" }', "a tag is written wall = {}"),
        ('ctx:spawn { heat = {}, ["test:heat"] = {} }', "twice"),
        ("ctx:spawn { heat = { marks = { 0.5 } } }", "only booleans, whole numbers"),
        ("ctx:spawn { karma = {} }", "belongs to the world"),
        ('ctx:remove(ctx.world, "karma")', "belongs to the world"),
        ("ctx:despawn(ctx.world)", "the game's own"),
        ('ctx:add(e.id, "wall")', "ctx:entity(id) finds one"),
        ('ctx:despawn(e) ctx:add(e, "wall")', "e#1 is not there"),
        ("local h = e.heat ctx:despawn(e) h.value = 1", "has been removed"),
        ('ctx:query { "heat", withuot = { "wall" } }', "did you mean 'without'?"),
        ("ctx:query {}", "needs a component"),
        ("ctx.spawn {}", "use a colon"),
        ("ctx:entity(nil)", "expected an id"),
    ],
)
def test_a_mistake_is_an_error_at_its_line(body, complaint):
    error = failure(f"{ONE}\n{body}\nlocal _ = 1")
    assert complaint in error.message
    assert error.at == "test/scripts/main.lua:2"


@pytest.mark.parametrize(
    "write",
    [
        "e.heat.value = 1",
        'e.heat.source = "a"',
        "e.heat.marks.a = 1",
        "ctx:spawn {}",
        "ctx:despawn(e)",
        'ctx:add(e, "heat")',
        'ctx:remove(e, "wall")',
        "ctx:quick_roll(2)",
    ],
)
def test_a_query_changes_nothing(write):
    lua = PARTS + f'panel "p" {{ draw = function(ctx) local e = ctx:entity "e#1" {write} end }}'
    with own_game(lua, start=ONE, look=ALL % 'ctx:query { "wall" }') as game:
        before = game.peek()
        assert "query" in game.panels()[0].error.message
        assert game.peek() == before
        assert said(game.apply(["look"])) == ["e#1"]


@pytest.mark.parametrize(
    ("declaration", "complaint"),
    [
        ("{ fields = { a = 0.5 } }", "count in a smaller unit"),
        ("{ fields = { a = print } }", "not a function"),
        ("{ fields = { a = { 0.5 } } }", "only booleans"),
        ('{ fields = { ["a b"] = 0 } }', "letters, digits and _"),
        ("{ fields = { component = 0 } }", "choose another"),
        ("{ feilds = {} }", "did you mean 'fields'?"),
        ("{ on = { migrat = print } }", "did you mean 'migrate'?"),
    ],
)
def test_a_bad_component_does_not_load(declaration, complaint):
    assert complaint in load_problems(game_mod(f'component "c" {declaration}'))


def test_a_field_may_have_any_name_and_any_default_and_hashes_alike_after_a_restore():
    names = "id memory tape class values of schema sole anew"
    fields = ", ".join(f'{name} = "idle"' for name in names.split())
    lua = f'component "c" {{ fields = {{ big = 1000, {fields} }} }}'
    game = own_game(lua, start="ctx:spawn { c = {} }", act='ctx:entity "e#1".c.big = 1000')
    before = game.snapshot()["e#1"]
    with restored(game) as game:
        game.apply(["act"])
        assert game.snapshot()["e#1"] == before


def test_the_order_of_adding_is_not_in_the_hash():
    ways = ['ctx:add(e, "wall") ctx:add(e, "heat")', 'ctx:add(e, "heat") ctx:add(e, "wall")']
    snapshots = []
    for way in ways:
        with own_game(start=f"local e = ctx:spawn() {way}") as game:
            snapshots.append(game.snapshot())
    assert snapshots[0] == snapshots[1]


def test_each_mod_means_its_own_component_and_can_reach_a_dependencys():
    other = addon(
        "other",
        """component "heat" { fields = { value = 100 } }
        command "mine" { prompt = "turn", run = function(ctx)
          local e = ctx:entity "e#1"
          ctx:add(e, "heat")
          e["test:heat"].marks.by = "other"
          ctx:say(e.heat.value .. " " .. e["test:heat"].value .. " " .. ctx.world.karma.points)
        end }""",
    )
    look = 'local e = ctx:entity "e#1" ctx:say(e.heat.value .. e.heat.marks.by)'
    with own_game(start=ONE, look=look, others=[other]) as game:
        assert said(game.apply(["mine"]) + game.apply(["look"])) == ["100 5 0", "5other"]


def test_a_failed_command_takes_back_all_that_it_did_and_no_more():
    grow = (
        'local e = ctx:entity "e#1" e.heat.value = e.heat.value + 1 table.insert(e.heat.marks, 1)'
    )
    wreck = f'{grow} ctx:spawn {{ wall = {{}} }} ctx:despawn(e) error "no"'
    with own_game(start=ONE, grow=grow, wreck=wreck) as game:
        for _ in range(300):  # past a snapshot
            game.apply(["grow"])
        with pytest.raises(Exception, match="no"):
            game.apply(["wreck"])
        game.apply(["grow"])
        (heat,) = having(game, "heat").values()
        assert (heat["value"], heat["marks"].count("1")) == (306, 301)
        assert list(having(game, "wall")) == ["e#1"]


def test_games_on_one_content_keep_apart_even_when_one_breaks_the_runtime():
    grow = "ctx.world.karma.points = ctx.world.karma.points + 1"
    content = load([game_mod(grow=grow, wreck='error "no"')])
    with Game(content, Start("1")) as first, Game(content, Start("1")) as second:
        for game in (first, second, first):
            game.apply(["grow"])
        with pytest.raises(Exception, match="no"):
            second.apply(["wreck"])
        first.apply(["grow"])
        assert [having(g, "karma")["@world"]["points"] for g in (first, second)] == [3, 1]


def test_a_fork_goes_its_own_way_with_the_same_dice_or_with_others():
    roll = "ctx.world.karma.points = ctx.world.karma.points + 1; ctx:say(ctx:roll(1000000))"
    with own_game(roll=roll) as game:
        game.apply(["roll"])
        with game.fork() as twin, game.fork(seed="a") as other, game.fork(seed="a") as again:
            assert twin.hash == game.hash
            rolls = [said(each.apply(["roll"])) for each in (twin, other, again)]
            assert having(game, "karma")["@world"] == {"points": 1}
            assert said(game.apply(["roll"])) == rolls[0] != rolls[1] == rolls[2]


def test_quick_rolls_are_even_and_take_one_entry_of_the_log():
    body = """local n = { 0, 0, 0 }
      for _ = 1, 9000 do local r = ctx:quick_roll(3) n[r] = n[r] + 1 end
    for _, count in ipairs(n) do ctx:say(count) end"""
    with own_game(act=body) as game:
        log = game.apply(["act"])
        assert said(log) != said(game.apply(["act"]))
    assert len(log) == 4
    assert all(abs(int(count) - 3000) < 180 for count in said(log))  # four standard deviations


def test_the_limits_on_the_world_are_errors(monkeypatch):
    monkeypatch.setattr(mirror, "MAX_ENTITIES", 500)
    assert "500 entities at most" in failure("while true do ctx:spawn() end").message
    monkeypatch.setattr(mirror, "MAX_WORLD", 1 << 20)
    text = '("x"):rep(2000)'
    fill = (
        f"for _ = 1, 300 do ctx:spawn {{ heat = {{ source = {text}, marks = {{ {text} }} }} }} end"
    )
    assert "1 MB at most" in failure(fill).message
    says(f"for _ = 1, 2000 do ctx:despawn(ctx:spawn {{ heat = {{ source = {text} }} }}) end")


STEP = st.tuples(st.sampled_from(["spawn", "despawn", "add", "remove", "set"]), st.integers(1, 6))
MODEL = """
local OPS = {
  spawn = function(ctx, n) ctx:spawn { heat = { value = n } } end,
  despawn = function(ctx, _, e) ctx:despawn(e) end,
  add = function(ctx, n, e) if e.exists then ctx:add(e, n % 2 == 0 and "wall" or "heat") end end,
  remove = function(ctx, n, e) ctx:remove(e, n % 2 == 0 and "wall" or "heat") end,
  set = function(_, _, e) if e.heat then e.heat.value = e.heat.value + 10 end end,
}
for name, op in pairs(OPS) do
  command(name, { prompt = "turn", preview = true,
    options = function() return { 1, 2, 3, 4, 5, 6 } end,
    run = function(ctx, n)
      op(ctx, tonumber(n), ctx:entity("e#" .. n))
      for _, e in ipairs(ctx:query { "heat", without = "wall" }) do
        ctx:say(e.id .. " " .. e.heat.value)
      end
    end,
  })
end"""


@settings(max_examples=60)
@given(st.lists(st.tuples(STEP, STEP, st.sampled_from(["", "hash", "restore", "preview"]))))
def test_any_changes_agree_with_a_model_whatever_happens_between_them(steps):
    game, model, made = own_game(PARTS + MODEL), {}, 0
    for (op, n), (other, m), between in steps:
        entity, name = model.get(f"e#{n}"), "heat" if n % 2 else "wall"
        if op == "spawn":
            made += 1
            model[f"e#{made}"] = {"heat": n}
        elif op == "despawn":
            model.pop(f"e#{n}", None)
        elif op == "add" and entity is not None:
            entity[name] = 0
        elif op == "remove" and entity:
            entity.pop(name, None)
        elif op == "set" and entity and "heat" in entity:
            entity["heat"] += 10
        hot = [f"{key} {e['heat']}" for key, e in model.items() if "heat" in e and "wall" not in e]
        assert said(game.apply([op, str(n)])) == hot
        if between == "restore":
            game = restored(game)
        elif between:
            assert game.hash if between == "hash" else not game.preview([other, str(m)]).error
    with game:
        values = {key: fields["value"] for key, fields in having(game, "heat").items()}
        assert values == {key: e["heat"] for key, e in model.items() if "heat" in e}
        assert [key for key in game.peek() if key[0] == "e"] == list(model)


@pytest.mark.parametrize("holder", ["ctx.state", "ctx.world.cards"])
def test_a_table_that_is_moved_and_then_emptied_is_saved_as_gone(holder):
    lua = 'component "cards" { world = true, fields = { pile = {}, discards = {} } }'
    start = f"{holder}.pile, {holder}.discards = {{}}, {{ 7 }}"
    draw = f"local c = {holder} c.pile, c.discards = c.discards, {{}} table.remove(c.pile)"
    game = own_game(lua, start, draw=draw, count=f"ctx:say(#{holder}.pile + #{holder}.discards)")
    game.apply(["draw"])
    with restored(game) as game:
        assert said(game.apply(["count"])) == ["0"]
