"""What people who are new to the API try first."""

import pytest
from kit.battles import dummy, fight, hero
from kit.logs import entries
from kit.lua import skill
from kit.mods import content
from kit.runs import do, new_run

from shardfall.errors import ModError, ScriptError
from shardfall.support.text import decode


def cast(body, **keys):
    return fight(hero(skills=["s"], actions=["s"]), lua=skill(body), **keys)


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("if 1 != 2 then end", "as ~="),
        ("local x = 1 x += 1", "x = x + 1"),
        ('ctx:say("a" + ctx.user.name)', "joins text with .."),
        ("for unit in ctx:enemies() do end", "ipairs(list)"),
        ("ctx.target:damage(3)", "write ctx:damage(unit, ...)"),
        ("if ctx.target.statuses.poison then end", "unit:has(status)"),
        ('type "sound" {}', "damage_type"),
    ],
)
def test_the_error_says_what_to_write(body, advice):
    with pytest.raises((ScriptError, ModError)) as caught:
        cast(body)
    assert advice in str(caught.value) and "test/scripts/main.lua:1" in str(caught.value)


def test_a_misnamed_hook_is_not_sent_to_another_that_would_load():
    with pytest.raises(ModError, match="did you mean 'damaged'"):
        content('status "s" { name = "S", on = { on_damaged = function() end } }')


def test_likely_slips_are_warned_of():
    lua = skill("ctx:chance(ctx.skill.chance)").replace('"s" {', '"slash" { chance = 0.5,')
    hides, percent = content(lua).warnings
    assert "is patch meant" in hides and "one time in 200" in percent


def test_swap_works_on_a_full_side():
    foes = [dummy(f"d{tile}", tile=tile) for tile in range(1, 7)]
    body = 'assert(ctx:swap(ctx:unit("d1"), ctx:unit("d6")) and not ctx:swap(ctx.user, ctx.target))'
    result = cast(body, monsters=foes)
    assert (result["d1"]["tile"], result["d6"]["tile"]) == (6, 1)


def test_a_biome_without_monsters_is_visited_by_the_others():
    with new_run('biome "salt" { name = "Salt" }') as game:
        log = do(game, "grant biome test:salt", "grant event road_barred")
    assert entries(log, "battle")


def test_an_icon_can_have_events_of_its_own():
    lua = """
        event "pan" { kind = "story", play = function(ctx) ctx:give { gold = 7 } end }
        icon "pan" { name = "Pan", glyph = "p", weight = 1000000000, events = { "pan" } }
    """
    with new_run(lua) as game:
        log = do(game, "go 1")
    assert [entry["event"] for entry in entries(log, "event")] == ["test:pan"]


def test_an_ingredient_does_not_sell_out():
    lua = """
        item "salt" { name = "Salt", price = 1 }
        event "stall" { kind = "story", play = function(ctx) ctx:shop { "salt" } end }
    """
    with new_run(lua) as game:
        do(game, "grant event test:stall", "buy test:salt", "buy test:salt")
        assert game.scene().inventory["test:salt"] == 2


@pytest.mark.parametrize("data", [b"a\r\r\nb\r\r\n", b"a\r\nb\r\n\x1a"])
def test_old_and_twice_converted_line_ends(data):
    assert decode(data, "file") == "a\nb\n"
