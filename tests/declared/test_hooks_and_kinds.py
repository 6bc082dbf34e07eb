"""Mods' own hooks and kinds."""

import pytest
from kit.games import PARTS, addon, failure, game_mod, load_problems, own_game, says
from kit.mods import content

from shardfall.mods.content import load

HOOK = 'hook "hot" { fields = { amount = 0, cancel = false, notes = {} } }\n'


def listener(name, body, more=""):
    return f'rule "{name}" {{ on = {{ hot = function(ctx, e) {body} end }}, {more} }}\n'


def test_listeners_set_an_events_fields_in_their_order_until_one_cancels():
    lua = HOOK + listener("add", 'e.amount = e.amount + 1; table.insert(e.notes, "seen")')
    lua += listener("double", "e.amount = e.amount * 2", "priority = 1")
    lua += listener("stop", "e.cancel = true") + listener("late", "e.amount = 0")
    fire = 'local e = ctx:fire("hot", { amount = 3 }) ctx:say(e.amount .. table.concat(e.notes))'
    assert says(f"{fire} {fire}", lua) == ["7seen", "7seen"]


def test_an_event_about_an_entity_is_heard_by_its_owners():
    hear = 'function(ctx, e) ctx:say("%s " .. ctx.owner.id .. " " .. tostring(e.subject)) end'
    lua = f'{HOOK} component "ear" {{ on = {{ hot = {hear % "own"} }} }}'
    lua += f'component "spy" {{ on = {{ any_hot = {hear % "any"} }} }}'
    start = "ctx:spawn { ear = {} } ctx:spawn { ear = {} } ctx:spawn { spy = {} }"
    assert says('ctx:fire("hot", nil, ctx:entity "e#2")', lua, start) == [
        "own e#2 e#2",
        "any e#3 e#2",
    ]
    assert says('ctx:fire "hot"', lua, start) == ["own e#1 nil", "own e#2 nil", "any e#3 nil"]


@pytest.mark.parametrize(
    ("body", "hears", "complaint"),
    [
        ('ctx:fire "hto"', "", "unknown hook 'hto'; did you mean 'hot'?"),
        ('ctx:fire("hot", { amonut = 1 })', "", "did you mean 'amount'?"),
        ('ctx:fire "hot"', "e.amonut = 1", "did you mean 'amount'?"),
        ('ctx:fire "hot"', 'e.amount = "a"', "test:hot.amount: expected a whole number"),
        ('ctx:fire "hot"', 'ctx:fire "hot"', "do hooks form a loop?"),
    ],
)
def test_a_mistake_with_a_hook_is_named(body, hears, complaint):
    assert complaint in failure(body, HOOK + listener("r", hears)).message


def test_a_query_may_fire_a_hook_whose_listeners_are_then_queries():
    panel = 'panel "p" { draw = function(ctx) return { ctx:fire("hot").amount } end }'
    with own_game(PARTS + HOOK + panel + listener("r", "e.amount = 4")) as game:
        assert game.panels()[0].parts[0].spans[0].text == "4"
    with own_game(PARTS + HOOK + panel + listener("r", "ctx.world.karma.points = 4")) as game:
        assert "a query cannot" in game.panels()[0].error.message


def test_a_dependant_hears_a_hook_by_its_short_name():
    other = addon("other", listener("r", 'ctx:say "heard"'))
    assert says('ctx:fire "hot"', HOOK, others=[other]) == ["heard"]
    assert "did you mean 'test:hot'?" in load_problems(
        game_mod(HOOK + "rule('r', { on = { hto = print } })")
    )


CARDS = """local card = kind "card" { fields = { cost = 0, text = "", power = 1.5 } }
card "strike" { cost = 1, play = function(ctx, t, f) t.n = ctx.self.cost; return f(6), nil, 3 end }
"""


def test_a_call_passes_values_as_any_call_does():
    body = """local t = {}
    local a, b, c = ctx:call("card", "strike", "play", t, function(n) return n + 1 end)
    ctx:say(a .. tostring(b) .. c .. t.n)"""
    assert says(body, CARDS) == ["7nil31"]


def test_a_function_runs_as_the_mod_that_gave_it():
    bash = """definer "card" "bash" {
      play = function(ctx) ctx.state.n = (ctx.state.n or 0) + 1; return ctx.state.n end }"""
    call = 'ctx:call("card", "other:bash", "play")'
    body = f"ctx.state.n = 10; {call} ctx:say({call} .. ' ' .. ctx.state.n)"
    assert says(body, CARDS, others=[addon("other", bash)]) == ["2 10"]


def test_toml_patches_and_lookups_work_for_a_mods_kind():
    toml = "[card.guard]\ncost = 2\n[patch.card.guard]\npower = 2"
    other = addon("other", 'patch("card", "strike", { cost = content("card", "guard").cost + 1 })')
    body = 'for _, c in ipairs(all "card") do ctx:say(c.id .. c.cost .. c.text .. c.power) end'
    assert says(body, CARDS, toml=toml, others=[other]) == ["test:guard22", "test:strike31.5"]


@pytest.mark.parametrize(
    ("lua", "toml", "complaint"),
    [
        ('card "a" { cost = "1" }', "", "test:card 'test:a': cost: expected a whole number"),
        ('card "a" { cots = 1 }', "", "did you mean 'cost'?"),
        ('card "strike" {}', "", "already defined"),
        ("", "[crad.a]", "content/main.toml:1: unknown kind of content 'crad'; did you mean"),
        ("", "\n[card.a]\ncost = 0.5", "content/main.toml:3:"),
        ('kind "k" { fields = { id = 0 } }', "", "choose another"),
    ],
)
def test_a_mistake_with_a_kind_does_not_load(lua, toml, complaint):
    assert complaint in load_problems(game_mod(CARDS + lua, toml=toml))


def test_a_misspelt_function_is_named():
    assert "did you mean 'play'?" in failure('ctx:call("card", "strike", "paly")', CARDS).message
    assert "no script calls 'play'" in load([game_mod(CARDS)]).warnings[0]


def test_a_field_of_a_variable_called_kind_declares_no_kind():
    lua = 'local kind = { monster = "goblin" } patch("monster", kind.monster, { name = "Gob" })'
    lua += ' print(content("monster", "goblin").name)'
    assert [text for _, text in content(lua, api=2).printed] == ["Gob"]
