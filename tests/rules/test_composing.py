"""Mods that build on each other: wraps, appends, exports and tuning of their own."""

import pytest
from kit.battles import SURE, amounts, dummy, hero, play_out
from kit.cli import shardfall, with_mods
from kit.files import write
from kit.games import restored, said
from kit.mods import loaded, problems
from kit.rules import event, mod, skill, using
from kit.runs import do, new_run

from shardfall.errors import ScriptError
from shardfall.roguelike.scenario import scenario_from


def fight(mods, ada, foe=None, rounds=1):
    content = loaded(*mods)
    data = {"heroes": ada, "monsters": foe or dummy(), "rolls": SURE, "rounds": rounds}
    return play_out(content, scenario_from(data, content))


def counting(name, path='"skill", "slash", "use"'):
    return mod(
        name,
        f"""wrap({path}, function(original, ctx, e)
          ctx.state.n = (ctx.state.n or 0) + 1
          ctx:say("{name} in " .. ctx.state.n)
          original(ctx, e)
          ctx.state.n = ctx.state.n + 1
          ctx:say("{name} out " .. ctx.state.n)
        end)""",
    )


def test_wraps_stack_in_load_order_and_each_has_its_own_state():
    result = fight([counting("b"), counting("a")], using("slash"))
    assert said(result.log) == ["b in 1", "a in 1", "a out 2", "b out 2"]
    assert len(result.entries("hit")) == 1


def test_a_wrapped_hook_keeps_its_effect():
    poisoned = dummy(statuses=["poison"])
    usual = amounts(fight([], hero(), poisoned))
    twice = 'wrap("status", "poison", "on.tick", function(f, ctx, e) f(ctx, e) f(ctx, e) end)'
    assert amounts(fight([mod("a", twice)], hero(), poisoned)) == usual * 2 != []


def test_the_original_does_nothing_where_there_was_no_function():
    result = fight([counting("a", '"status", "poison", "on.turn_end"')], hero(statuses=["poison"]))
    assert said(result.log) == ["a in 1", "a out 2"]


def test_a_patch_of_the_function_goes_under_the_wraps():
    patcher = mod("z", 'patch("skill", "slash", { use = function(ctx) ctx:say "patched" end })')
    assert said(fight([counting("a"), patcher], using("slash")).log) == [
        "a in 1",
        "patched",
        "a out 2",
    ]


def test_the_original_returns_its_results_and_reads_its_own_names():
    first = mod("a", skill("s", "", 'target = "self", usable = function() return false, "No." end'))
    layer = """wrap("skill", "a:s", "usable", function(original, ctx)
      local ok, why = original(ctx) return ok, why .. " Never." end)"""
    result = fight([first, mod("b", layer, ["a"])], using("s"))
    assert result.entries("refused")[0]["reason"] == "No. Never."


def test_an_event_waits_inside_a_wrap_and_survives_a_save():
    ask = event("ask", 'ctx.state.n = 10 ctx:choose { "A", "B" } ctx:say("own " .. ctx.state.n)')
    layer = counting("b", '"event", "test:ask", "play"').files["scripts/main.lua"]
    game = new_run(loaded=loaded(mod("test", ask), mod("b", layer, ["test"])))
    assert said(do(game, "grant event test:ask")) == ["b in 1"]
    with restored(game) as game:
        assert said(do(game, "choose 1")) == ["own 10", "b out 2"]


def test_an_error_in_a_layer_names_that_layers_line():
    broken = mod("a", '\nwrap("skill", "slash", "use", function(original, ctx) error "boom" end)')
    with pytest.raises(ScriptError) as caught:
        fight([broken, counting("b")], using("slash"))
    assert caught.value.at == "a/scripts/main.lua:2"


def test_an_original_without_its_arguments_is_named():
    lazy = mod("a", 'wrap("skill", "slash", "use", function(original) original() end)')
    with pytest.raises(ScriptError, match="hand the original its arguments"):
        fight([lazy], using("slash"))


@pytest.mark.parametrize(
    ("lua", "complaint"),
    [
        ('wrap("skill", "slash", "uze", print)', "did you mean 'use'"),
        ('wrap("status", "poison", "on.tik", print)', "did you mean 'tick'"),
        ('wrap("skill", "slahs", "use", print)', "did you mean 'slash'"),
        ('wrap("skill", "slash", "use", 3)', "write wrap(kind, id"),
        ('append("skill", "slash", { mana = 1 })', "only a list can be appended to"),
        ('append("job", "bard", { abilitys = "slash" })', "did you mean 'abilities'"),
        ('append("job", "bard", { abilities = "slahs" })', "did you mean 'slash'"),
    ],
)
def test_a_slip_is_named_with_its_line(lua, complaint):
    (problem,) = problems(mod("a", lua.replace("print", "function() end")))
    assert complaint in problem and problem.startswith("a/scripts/main.lua:1")


def test_two_mods_add_to_one_list_without_a_conflict():
    one = mod("a", skill("hum", "") + 'append("job", "bard", { abilities = "hum" })')
    other = mod("b", toml='[append.job.bard]\nabilities = ["slash"]')
    usual, content = loaded().definitions.jobs["bard"].abilities, loaded(one, other)
    assert content.definitions.jobs["bard"].abilities == [*usual, "a:hum", "slash"]
    assert not list(content.registry.conflicts())


BANK = mod(
    "bank",
    'tuning "rates" { interest = 10, coins = { "gold" } }',
    **{
        "scripts/lib/vault.lua": """return export { deposit = function(ctx, amount)
          ctx.state.total = (ctx.state.total or 0) + amount + content("tuning", "rates").interest
          return ctx.state.total
        end }"""
    },
)


def depositor(name, more=""):
    body = 'ctx.state.total = -1 ctx:say(vault.deposit(ctx, 100) .. " " .. ctx.state.total)'
    lua = 'local vault = require "bank:lib.vault"\n' + skill(f"pay_{name}", body) + more
    return mod(name, lua, ["bank"])


def test_a_library_keeps_its_own_state_whoever_calls_it():
    result = fight([BANK, depositor("a"), depositor("b")], using("pay_a", "pay_b"), rounds=2)
    assert said(result.log) == ["110 -1", "220 -1"]


def test_another_mod_patches_a_librarys_tuning():
    generous = depositor("a", 'patch("tuning", "bank:rates", { interest = 50 })')
    assert said(fight([BANK, generous], using("pay_a")).log) == ["150 -1"]
    for patch, complaint in (("interst = 1", "'interest'"), ('interest = "x"', "expected")):
        (problem,) = problems(BANK, depositor("a", f'patch("tuning", "bank:rates", {{ {patch} }})'))
        assert complaint in problem


def test_show_says_who_wrapped_what(tmp_path):
    adder = mod("c", 'append("skill", "slash", { tags = "sharp" })')
    paths = [write(tmp_path / m.id, m.files) for m in (counting("a"), counting("b"), adder)]
    out = shardfall("show", "skill", "slash", *with_mods(paths)).out
    assert "'a' wrapped use at a/scripts/main.lua:1\n'b' wrapped use at b/" in out
    assert "'c' appended to tags" in out
    (facts,) = shardfall("show", "skill", "slash", "--json", *with_mods(paths)).json
    assert [each["mod"] for each in facts["wraps"]] == ["a", "b"]


def test_while_loading_one_value_for_a_list_reads_as_the_list():
    lua = 'assert(content("skill", "slash").learn[1].class == "warrior")'
    assert loaded(mod("a", lua)).definitions.skills["slash"].learn[0].level == 5
