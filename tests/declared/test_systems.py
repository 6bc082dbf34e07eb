"""Mods' systems: their order, their sweeps, and the quick way of those that only calculate."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit.games import PARTS, addon, failure, game_mod, having, load_problems, own_game, said, says

from shardfall.errors import ScriptError
from shardfall.game import Game, Start
from shardfall.mods.content import load

STEP = 'ctx:run "step"'
THREE = "for n = 1, 3 do ctx:spawn { heat = { value = n } } end"


def system(name, fields=""):
    run = f'run = function(ctx) ctx:say "{name}" end'
    return f'system "{name}" {{ phase = "step", {run}, {fields} }}\n'


def each(body, query='"heat"'):
    fields = f'phase = "step", query = {{ {query} }}, each = function(ctx, e)\n{body}\nend'
    return f'{PARTS}system "s" {{ {fields} }}'


@pytest.mark.parametrize(
    ("a", "b", "c", "order"),
    [
        ("", "", "", "abc"),
        ('after = { "c" }', "", "", "cab"),
        ("", "", 'before = "a"', "cab"),
        ('after = "b"', 'after = "c"', "", "cba"),
        ("", 'after = "c"', "", "acb"),
    ],
)
def test_systems_run_in_load_order_but_for_what_they_declare(a, b, c, order):
    assert says(STEP, system("a", a) + system("b", b) + system("c", c)) == list(order)


@pytest.mark.parametrize(
    ("lua", "complaint"),
    [
        (system("a", 'after = "b"') + system("b", 'after = "a"'), "circle: test:a before test:b"),
        (system("a", 'after = "a"'), "circle"),
        (system("spread") + system("b", 'after = "spraed"'), "did you mean 'test:spread'?"),
        (system("a").replace('"step"', '"other"') + system("b", 'after = "a"'), "not in the phase"),
        (system("a").replace('"step"', '"stepp"'), "'stepp'; test/scripts/main.lua:"),
        ('system "a" { phase = "step" }', "either 'each'"),
        ('system "a" { phase = "step", each = print }', "it needs a component"),
        (each("", '"haet"'), "did you mean 'test:heat'?"),
        (each("", '"heat", without = "heat"'), "both with and without"),
    ],
)
def test_a_bad_system_does_not_load(lua, complaint):
    problems = load_problems(game_mod(lua, act=STEP))
    assert complaint in problems
    assert problems.startswith("test/scripts/main.lua:")


def test_a_phase_that_nothing_runs_is_named():
    (notice,) = load([game_mod(system("a"))]).notices
    assert "system 'test:a': phase: nothing runs the phase 'step'" in notice
    assert (
        "did you mean 'step'?"
        in failure('ctx:run "stpe"', system("a") + 'local _ = "step"').message
    )


def test_other_mods_join_a_phase_and_can_patch_or_remove_a_system():
    lua = (
        system("first", 'before = "a"')
        + 'remove("system", "b") patch("system", "a", { after = "c" })'
    )
    own = system("a") + system("b") + system("c", 'after = "b"')
    assert says(STEP, own, others=[addon("more", lua)]) == ["c", "first", "a"]


def test_strangers_may_share_the_name_of_a_phase():
    command = 'command "%s" { prompt = "turn", run = function(ctx) ctx:run "step" end }'
    others = [addon(name, system(name) + command % name) for name in ("one", "two")]
    with own_game(system("base"), act=STEP, others=others) as game:
        assert said(game.apply(["two"])) == ["base", "two"]
        assert said(game.apply(["act"])) == ["base", "one", "two"]


def test_a_sweep_skips_what_has_ceased_to_match_and_what_is_new():
    body = """ctx:say(e.id .. e.heat.value); ctx:spawn { heat = {} }
    ctx:add(ctx:entity "e#2", "wall"); ctx:entity "e#3".heat.value = 9"""
    assert says(STEP, each(body, '"heat", without = "wall"'), THREE) == ["e#11", "e#39"]


def test_no_system_runs_after_the_game_has_ended():
    ending = 'system "end" { phase = "step", run = function(ctx) ctx:finish "won" end }'
    assert says(f'{STEP} ctx:finish "lost" ctx:say "on"', ending + system("b")) == ["on"]


@pytest.mark.parametrize("body", ["while true do end", "::again:: goto again", STEP])
def test_a_system_that_never_ends_is_named(body):
    error = failure(STEP, each(body), THREE)
    assert error.limit in ("instructions", "depth")
    assert "each of test:s" in str(error)


def test_ten_sweeps_of_ten_thousand_with_a_roll_for_each_fit_in_one_command():
    start = "for _ = 1, 10000 do ctx:spawn { heat = {} } end"
    lua = each("e.heat.value = e.heat.value + ctx:roll(1)")
    content = load([game_mod(lua, start, act=f"for _ = 1, 10 do {STEP} end")])
    with Game(content, Start("1"), explain=False, sink=[]) as game:
        game.apply(["act"])
        assert [fields["value"] for fields in having(game, "heat").values()] == [10] * 10000


def swept(body, last=2):
    """What comes of a sweep, and the instructions that it costs."""
    lua = each(body, '"heat", "wall"').replace("{}\n", "{ fields = { value = 7 } }\n", 1)
    start = f"for n = -2, {last} do ctx:spawn {{ heat = {{ value = n }}, wall = {{}} }} end"
    with own_game(f"local TWO = 2 {lua}", start, act=STEP) as game:
        try:
            game.apply(["act"])
        except ScriptError as error:
            return (error.at, error.message), 0
        return game.peek(), game.spent[0]


SLOW = "for _ = 1, 0 do end "  # a loop keeps a function from the quick way
VALUES = [
    "e.heat.value",
    "e.wall.value",
    "TWO",
    "3",
    "0",
    "0.5",
    '"4"',
    "true",
    "nil",
    "e.heat.lit",
]
VALUES += ["e.heat", "e.id", "e.heat.vlaue", "ctx.world.karma.points", "e.karma", "e.heat.source"]
EXPRESSIONS = st.recursive(
    st.sampled_from(VALUES[:5] * 6 + VALUES),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["({} + {})", "({} // {})", "({} / {})", "({} < {})", "({} and {})", "math.max({}, {})"]
        ),
        inner,
        inner,
    ),
    max_leaves=3,
)
TARGETS = ["e.heat.value", "e.wall.value", "(e.heat.value > 0 and e.heat or e.wall).value"]
TARGETS += ["e.heat.lit", "e.heat.source", "e.heat.vlaue", "e.heat", "e.heat.marks"]


@settings(max_examples=120)
@given(st.sampled_from(TARGETS[:2] * 4 + TARGETS), EXPRESSIONS, EXPRESSIONS)
def test_the_quick_way_gives_what_the_usual_way_does(target, value, condition):
    body = f"if {condition} then {target} = {value} end"
    assert swept(body)[0] == swept(SLOW + body)[0]


@pytest.mark.parametrize(
    ("body", "is_quick"),
    [
        ("local h, w = e.heat, e.wall; h.value = (h.value + w.value * TWO) % 5", True),
        ("e.heat.lit = math.abs(e.heat.value) > 1", True),
        ("if e.heat.value > 0 then e.wall.value = math.min(e.heat.value, 1) end", True),
        ("local p = e.heat; if p.value > 0 then p = e.wall end; p.value = 1", False),
        ("e.heat.value = math.tointeger(e.heat.value)", False),
    ],
)
def test_which_functions_only_calculate(body, is_quick):
    assert (swept(body, 200)[1] < 200 * 40) == is_quick


def test_a_mods_own_math_never_runs_unwatched():
    lua = "function math.abs() while true do end end" + each("e.heat.value = math.abs(1)")
    assert failure(STEP, lua, THREE).limit == "instructions"
