"""Rules that only mods bring into play: immunity, moving maximums, falling attackers, and dice."""

import pytest
from kit.arena import ada, bob, fight, foe, open_battle
from kit.battles import refusals
from kit.lua import skill
from kit.runs import do, new_run

from shardfall.game import Game
from shardfall.roguelike.forecasts import forecast


def status(hooks, name="ward"):
    return f'status "{name}" {{ name = "Ward", on = {{ {hooks} }} }}\n'


def skills(cases, target="enemy"):
    """`s0`, `s1` and so on. Cases share a mod, since loading one takes longer than a battle."""
    return "".join(skill(case[0], target, f"s{n}") for n, case in enumerate(cases))


def switched_off(switch):
    return f'patch("tuning", "battle", {{ {switch} = NONE }})\n'


IMMUNITY = 'patch("type", "fire", { against = { physical = 0 } })\n'


def test_a_zero_in_the_chart_stops_the_blow_and_all_that_rides_on_it():
    bonus = status("before_hit = function(_, e) e.bonus = 5 end")
    target = foe(statuses=["test:ward", "sleep"])
    result = fight(ada("test:cold_fire"), target, lua=IMMUNITY + bonus, duration=3)
    assert (result.lost("dummy"), set(result["dummy"]["statuses"])) == (0, {"test:ward", "sleep"})
    assert [entry["text"] for entry in result.entries("immune")] == [
        "dummy is immune to ada's blow."
    ]


def test_a_preview_tells_of_immunity():
    with open_battle(ada("test:bolt_fire"), lua=IMMUNITY) as game:
        preview = game.preview(("skill", "test:bolt_fire", "dummy"))
        told = forecast(game.content.definitions, game.scene(), preview, "dummy")
    assert told == "no damage (immune)"


@pytest.mark.parametrize(
    "lua", [IMMUNITY + switched_off("zero_is_immunity"), IMMUNITY.replace("0", "0.001")]
)
def test_any_other_blow_does_at_least_one(lua):
    assert fight(ada("test:bolt_fire"), lua=lua).lost("dummy") == 1


DOUBLE = 'if e.stat:find("max") and ctx.in_battle then e.value = e.value * 2 end'
FILL = "ctx:heal(e.unit, 9999) ctx:mana(e.unit, 9999)"
GIANTS = f"""rule "giants" {{ on = {{
  stat = function(ctx, e) {DOUBLE} end, entered = function(ctx, e) {FILL} end,
}} }}
event "bout" {{ kind = "story", play = function(ctx) ctx:battle {{ "training_dummy" }} end }}
"""


@pytest.mark.parametrize(("lua", "times"), [("", 1), (switched_off("clamp_at_prompts"), 2)])
def test_a_maximum_that_ends_with_the_battle_takes_hp_and_mana_along(lua, times):
    with new_run(GIANTS + lua) as game:
        do(game, "grant event test:bout", "grant outcome win")
        (hero,) = game.scene().heroes
    assert (hero.hp, hero.mana) == (times * hero.stats["max_hp"], times * hero.stats["max_mana"])


@pytest.mark.parametrize("loss", ["ctx:damage(ctx.target, 99999)", "ctx:dismiss(ctx.target)"])
def test_an_aura_goes_with_its_bearer(loss):
    lua = status(f"any_stat = function(ctx, e) {DOUBLE} end")
    lua += skill(f"ctx:heal(ctx.user, 9999) assert(ctx.user.hp == 2000) {loss}", "ally")
    with open_battle([ada("test:s"), bob(statuses=["test:ward"])], lua=lua) as game:
        do(game, "skill test:s bob")
        assert game.scene().units["ada"].hp == 1000


def test_an_aura_goes_with_its_gear():
    lua = """item "banner" { name = "Banner", slot = "charm", on = { any_stat = function(_, e)
      if e.stat == "max_hp" then e.value = e.value * 2 end
    end } }"""
    with new_run(lua, hero="warrior") as game:
        do(game, "grant companion bard", "grant item test:banner")
        bard = game.scene().heroes[1].id
        do(game, f"equip {bard} test:banner", "rest")
        doubled = game.scene().units["warrior"].hp
        do(game, f"unequip {bard} charm")
        assert game.scene().units["warrior"].hp == doubled // 2


def test_a_stat_hook_that_waits_for_the_run_to_start_does_not_bar_creation():
    lua = """rule "r" { on = {
      run_start = function(ctx) ctx.state.bonus = 1 end,
      stat = function(ctx, e) e.value = e.value + ctx.state.bonus end,
    } }"""
    with new_run(lua) as game:
        assert game.prompt == "trip"


def test_restoring_clamps_nothing():
    shrink = 'stat = function(_, e) if e.stat == "max_hp" then e.value = e.unit.hp - 1 end end'
    with open_battle(ada(statuses=["test:ward"]), lua=status(shrink)) as game:
        with Game(game.content, game.snapshot()) as twin:
            restored = twin.hash
        assert restored == game.hash


KILL = "function(ctx, e) ctx:damage(e.source, 99999) end"
THRICE = "for _ = 1, 3 do ctx:attack(ctx.target) end"
FALLS = [
    (f"before_hit = {KILL}", "ctx:attack(ctx.target)", 0),
    (f"any_before_attack = {KILL}", THRICE, 0),
    ("before_hit = function(ctx, e) ctx:dismiss(e.source) end", THRICE, 0),
    (f"before_hit = {KILL}", 'for _ = 1, 3 do ctx:use("poke", ctx.target) end', 0),
    (f"damaged = {KILL}", THRICE, 100),
    ("", f"ctx:damage(ctx.user, 99999) {THRICE}", 300),
]


@pytest.mark.parametrize("n", range(len(FALLS)))
def test_an_attacker_who_falls_in_mid_blow_strikes_no_more(n):
    lua = "".join(
        status(hooks, f"w{k}") + skill(body, name=f"s{k}")
        for k, (hooks, body, _) in enumerate(FALLS)
    )
    result = fight([ada(f"test:s{n}"), bob()], foe(statuses=[f"test:w{n}"]), lua=lua)
    assert (result["ada"]["hp"], result.lost("dummy")) == (0, FALLS[n][2])


@pytest.mark.parametrize(("lua", "lost"), [("", 0), (switched_off("falling_stops_blows"), 100)])
def test_so_it_is_with_a_basic_attack(lua, lost):
    lua += status(f"before_hit = {KILL}")
    assert fight([ada("attack"), bob()], foe(statuses=["test:ward"]), lua=lua).lost("dummy") == lost


def test_death_throes_and_delayed_strikes_of_the_fallen_land():
    lua = status(f"before_hit = {KILL}")
    lua += """status "spite" { name = "Spite", on = {
      died = function(ctx, e) ctx:attack(e.source, { power = 2 }) end,
    } }
    skill "s" { name = "S", mana = 0, target = "enemy",
      use = function(ctx) ctx:attack(ctx.target) ctx:schedule(0, "later") end,
      handlers = { later = function(ctx) ctx:attack(ctx.target, { power = 3 }) end },
    }"""
    heroes = [ada("test:s", statuses=["test:spite"]), bob()]
    assert fight(heroes, foe(statuses=["test:ward"]), lua=lua).lost("dummy") == 200 + 300


RAISE = 'ctx:stage(ctx.user, "atk", 1)'
GAMBLES = [
    ('ctx:stage(ctx.user, "atk", ctx:roll(3))', True),
    (f'if ctx:chance(10) then {RAISE} else ctx:say("Nothing.") end', True),
    (f'if ctx:roll(100) > 1 then {RAISE} else ctx:stage(ctx.user, "def", -1) end', True),
    ('ctx:stage(ctx.user, ctx:pick { "def", "atk", "atk" }, 1)', False),
    (f"{RAISE} if ctx:chance(0.5) then ctx:heal(ctx.user, 1) end", False),
    (f"{RAISE} if ctx:roll(6) == 6 and ctx:roll(6) == 1 then ctx:mana(ctx.user, 1) end", False),
    (f"{RAISE} if ctx:roll(1000000) == 1 then ctx:heal(ctx.user, 1) end", False),
    (f"{RAISE} if ctx:chance(10) then ctx.user.state.lucky = true end", False),
    (f'{RAISE} if ctx:chance(10) then ctx:mark("heroes", 1, "Look out") end', False),
    (f"repeat {RAISE} until ctx:chance(50)", False),
]


@pytest.mark.parametrize("n", range(len(GAMBLES)))
def test_a_stage_skill_that_rolls_is_refused_if_no_roll_would_help(n):
    result = fight(ada(f"test:s{n}", stages={"atk": 6}), lua=skills(GAMBLES, "self"))
    assert refusals(result) == (["Won't go higher!"] if GAMBLES[n][1] else [])


def test_without_its_switch_any_roll_lets_a_stage_skill_go_ahead():
    lua = skill(f"ctx:roll(3) {RAISE}", "self") + switched_off("stage_cap_tries_rolls")
    assert refusals(fight(ada("test:s", stages={"atk": 6}), lua=lua)) == []


HIT = "ctx:attack(ctx.target).hit"
RIDERS = [
    (f"local _ = {HIT} {RAISE}", [90, 100]),
    (f"if {HIT} then {RAISE} end", [90, 90]),
    (f"if {HIT} then {RAISE} end ctx:stage(ctx.user, 'def', 1)", [90, 90, 100]),
    (f"local _ = {HIT} ctx:damage(ctx.target, 7)", [90, 100]),
    (f"local _ = {HIT} ctx:inflict(ctx.target, 'burn', {{ chance = 30 }})", [90, 30]),
    (f"local a = {HIT} ctx:attack(ctx.target, {{ accuracy = -2 }}) {RAISE}", [90, 80, 100]),
    (
        f"local a = {HIT} ctx:attack(ctx.target, {{ accuracy = -2 }}) if a then {RAISE} end",
        [90, 80, 90],
    ),
    (f"for _ = 1, 2 do ctx:attack(ctx.target, {{ power = 99 }}) end {RAISE}", [90, 100]),
    (f"if not {HIT} then error('missed') end {RAISE}", [90, 90]),
]


@pytest.mark.parametrize("n", range(len(RIDERS)))
def test_an_effect_has_the_odds_of_the_hit_that_it_waits_on(n):
    with open_battle(ada(f"test:s{n}"), lua=skills(RIDERS)) as game:
        effects = game.preview(("skill", f"test:s{n}", "dummy")).effects
    odds = [e["odds"] for e in effects if e["kind"] in ("damage", "stage", "status")]
    assert odds == RIDERS[n][1]
