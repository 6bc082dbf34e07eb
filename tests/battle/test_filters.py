"""A hook's `when`. Ada attacks and then defends, and so does the dummy."""

import pytest
from kit.battles import dummy, fight, hero
from kit.mods import make_mod, problems

SAY = 'function(ctx, e) ctx:say(e.unit.id .. " " .. e.action) end'
ALL = ["ada attack", "dummy attack", "ada defend", "dummy defend"]


def rule(when, hook="acted", run=SAY):
    return f'rule "ear" {{ on = {{ {hook} = {{ when = {when}, run = {run} }} }} }}\n'


def heard(lua):
    plan = {"actions": ["attack", "defend"]}
    result = fight(hero(**plan), dummy(**plan), 2, lua=lua, api=2)
    return [entry["text"] for entry in result.entries("say")]


@pytest.mark.parametrize(
    ("when", "wanted"),
    [
        ("{}", ALL),
        ('{ action = "defend" }', ALL[2:]),
        ('{ action = { "attack", "move" } }', ALL[:2]),
        ('{ unit = { side = "heroes" } }', ALL[::2]),
        ('{ unit = { monster = "training_dummy" }, action = "attack" }', ["dummy attack"]),
        ("{ unit = { class = true } }", ALL[::2]),
        ("{ unit = { class = false, tile = { 1, 2 } } }", ALL[1::2]),
        ("{ target = true }", ALL[:2]),
        ("{ target = false }", ALL[2:]),
        ("{ target = { class = false } }", ["ada attack"]),  # a Defend has no target at all
        ('{ skill = "slash" }', []),
    ],
)
def test_a_hook_hears_only_what_meets_every_condition(when, wanted):
    assert heard(rule(when)) == wanted


def test_an_id_is_read_as_the_mod_would_mean_it():
    lua = 'skill "poke" { name = "Poke", mana = 0, target = "self", use = function() end }\n'
    ada = hero(skills=["test:poke"], actions=["test:poke", "defend"])
    result = fight(ada, dummy(), 2, lua=lua + rule('{ skill = "poke" }'))
    assert [entry["text"] for entry in result.entries("say")] == ["ada skill"]


def test_it_goes_by_the_event_as_earlier_hooks_have_left_it():
    lua = """rule "torch" { priority = 1,
      on = { before_attack = function(_, e) if e.unit.class then e.type = "fire" end end } }\n"""
    run = "function(ctx, e) ctx:say(e.unit.id) end"
    assert heard(lua + rule('{ type = "fire" }', "before_attack", run)) == ["ada"]


@pytest.mark.parametrize(
    ("change", "wanted"),
    [
        (f'patch("rule", "ear", {{ on = {{ acted = {SAY} }} }})', ALL),
        ('patch("rule", "ear", { on = { acted = { when = { action = "attack" } } } })', ALL[:2]),
        ('wrap("rule", "ear", "on.acted", function(inner, ctx, e) inner(ctx, e) end)', ALL[2:]),
    ],
)
def test_a_patch_replaces_or_changes_a_filter_and_a_wrap_keeps_it(change, wanted):
    assert heard(rule('{ action = "defend" }') + change) == wanted


@pytest.mark.parametrize(
    ("lua", "words"),
    [
        (rule('{ acton = "move" }'), "on.acted.when.acton: unknown field of this hook's event"),
        (rule('{ action = "mvoe" }'), "did you mean 'move'"),
        (rule('{ skill = "slsh" }'), "did you mean 'slash'"),
        (rule('{ unit = "heroes" }'), "on.acted.when.unit: expected a table of fields"),
        (rule('{ unit = { side = "hero" } }'), "did you mean 'heroes'"),
        (rule('{ unit = { sied = "heroes" } }'), "did you mean 'side'"),
        (rule("{ unit = { atk = 5 } }"), "unknown unit field for a filter 'atk'"),
        (rule("{ scale = 1 }", "before_hit"), "a filter compares only text"),
        (rule("{ queue = true }", "turn_order"), "a filter compares only text"),
        (rule("function() end"), "expected a table of fields"),
        (rule("{}", run="5"), "on.acted: expected a Lua function"),
        ('rule "ear" { on = { acted = { run = function() end } } }', "a hook is a function, or a"),
        ('hook "rang" {}\n' + rule("{}", "rang"), "a hook that a mod declares has no filters"),
    ],
)
def test_a_mistake_in_a_filter_stops_the_mod_from_loading(lua, words):
    (problem,) = problems(make_mod("test", lua, manifest="api = 2"))
    assert problem.startswith("test/scripts/main.lua:") and words in problem
