"""Mods' components, systems and commands among the roguelike's own."""

import pytest
from kit.battles import dummy, fight, hero, open_battle
from kit.games import PARTS, having, restored, said
from kit.lua import event, skill
from kit.mods import content, loaded, make_mod
from kit.runs import do, meet, new_run

from shardfall.bots import SmartBot
from shardfall.errors import ModError, ScriptError
from shardfall.roguelike.rules import RULES


def battle(lua, **keys):
    return open_battle(
        hero(id="ada", skills=["s"] if "skill" in lua else []),
        dummy(id="dummy"),
        lua=PARTS + lua,
        api=2,
        rounds=3,
        **keys,
    )


def run_with(lua):
    return new_run(loaded=content(PARTS + lua, api=2))


def test_content_that_declares_nothing_has_the_very_same_rules():
    undeclared = 'for _, each in ipairs(all "panel") do remove("panel", each.id) end'
    assert content(undeclared, api=2).rules is RULES


def test_units_statuses_and_crystals_are_entities():
    body = """ctx:inflict(ctx.target, "poison")
    local poison = ctx.target:status "poison"
    ctx:add(poison, "heat", { value = 2 }) ctx:add(ctx.target, "heat", { value = 9 })
    local hot = ctx:query { "heat" }
    ctx:say(tostring(hot[1] == ctx.target) .. hot[1].name .. hot[1].heat.value .. hot[2].level)
    ctx:say(tostring(ctx:entity(poison.entity_id) == poison) .. tostring(ctx.user.heat))
    ctx:cure(ctx.target, "poison")
    ctx:say(#ctx:query { "heat" } .. tostring(poison.exists) .. tostring(poison.heat))"""
    with battle(skill(body)) as game:
        name = game.scene().units["dummy"].name
        log = game.apply(["skill", "test:s", "dummy"])
        assert said(log) == [f"true{name}91", "truenil", "1falsenil"]
        assert list(having(game, "heat")) == ["dummy"]


def test_a_preview_takes_back_what_it_does_to_components():
    body = """ctx.world.karma.points = ctx.world.karma.points + 1; ctx:add(ctx.target, "wall")
    ctx:damage(ctx.target, ctx.world.karma.points * #ctx:query { "wall" })
    ctx:spawn { wall = {} }"""
    with battle(skill(body)) as game:
        before, command = game.hash, ["skill", "test:s", "dummy"]
        assert [game.preview(command).effects[1]["amount"] for _ in range(2)] == [1, 1]
        assert game.hash == before
        assert game.apply(command)[1]["amount"] == 1


def test_a_components_hooks_belong_to_its_entity_and_its_badge_to_its_unit():
    lua = """component "thorns" { fields = { n = 3 },
      badge = function(_, e) return "x" .. e.thorns.n end,
      on = { damaged = function(ctx, e) ctx:say(ctx.owner.id .. " " .. e.unit.id) end } }"""
    body = """ctx:add(ctx.target, "thorns") ctx:spawn { thorns = {} }
    ctx:damage(ctx.user, 1) ctx:damage(ctx.target, 1)"""
    with battle(lua + skill(body)) as game:
        log = game.apply(["skill", "test:s", "dummy"])
        assert said(log) == ["e#1 ada", "dummy dummy", "e#1 dummy"]
        assert [unit.badges for unit in game.scene().units.values()] == [[], ["x3"]]


def test_systems_run_in_the_games_phases_and_among_its_systems():
    lua = "".join(
        f'system "{phase}" {{ phase = "{phase}", '
        f'run = function(ctx) ctx:say("{phase} " .. ctx.round) end }}'
        for phase in ("battle_start", "round_start", "tick", "round_end")
    )
    lua += """system "early" { phase = "round_start", before = "count_round",
      run = function(ctx) ctx:say("early " .. ctx.round) end }"""
    told = said(fight(lua=lua, api=2).log)
    assert told == ["battle_start 0", "early 0", "round_start 1", "tick 1", "round_end 1"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ('phase = "round_ned"', "did you mean 'round_end'?"),
        ('phase = "tick", before = "run_timers", after = "tick_hooks"', "circle"),
    ],
)
def test_a_system_that_cannot_take_its_place_does_not_load(fields, complaint):
    with pytest.raises(ModError, match=complaint):
        content(f'system "s" {{ run = print, {fields} }}', api=2)


COMMANDS = """
command "shout" { prompt = { "action", "trip" }, run = function(ctx) ctx:say(ctx.user.id) end }
command "peek" { prompt = "action", free = true, run = function(ctx) ctx:say "peeked" end }
command "smite" { prompt = "action", free = true,
  run = function(ctx) ctx:damage(ctx:unit "dummy", 1e6) end }
command "dice" { prompt = { "action", "trip" }, free = true,
  run = function(ctx) ctx:prompt "table" end }
command "leave" { prompt = "table", free = true, run = function(ctx) ctx:prompt() end }
command "cheat" { prompt = "table", run = function(ctx) ctx:prompt "shop" end }
"""


def test_in_battle_a_command_spends_the_action_unless_it_is_free():
    with battle(COMMANDS) as game:
        assert said(do(game, "peek", "dice", "leave")) == ["peeked"]
        assert (game.prompt, game.actor) == ("action", "ada")
        log = do(game, "shout")
        assert [log[0]["action"], said(log), game.actor] == ["test:shout", ["ada"], "dummy"]
        do(game, "smite")
        assert game.outcome == "win"


def test_hooks_can_ban_a_mods_action():
    ban = 'rule "r" { on = { can_act = function(_, e) e.value = e.action ~= "test:shout" end } }'
    with battle(COMMANDS + ban) as game:
        assert game.refusal(["shout"])
        assert not game.refusal(["peek"])


def test_a_mods_prompt_stands_in_for_the_games_and_outlasts_a_save():
    game = run_with(COMMANDS)
    assert said(do(game, "shout")) == [game.scene().heroes[0].id]
    do(game, "dice")
    with restored(game) as game:
        assert (game.prompt, game.at_a_stop) == ("table", False)
        assert SmartBot("1").choose(game) in game.legal()
        with pytest.raises(ScriptError, match="only the game can lead to 'shop'"):
            do(game, "cheat")
        do(game, "leave")
        assert game.prompt == "trip"


EVENT = """local e = ctx:spawn { heat = { value = 1, marks = { "a" } } }
ctx.world.karma.points = ctx.world.karma.points + 1
ctx:add(ctx.leader, "wall")
local dealt, t = ctx:call("card", "c", "play", ctx.leader, 0.25)
local fired = ctx:fire("hot", { amount = ctx:quick_roll(1) })
for round = 1, 2 do
  ctx:choose { "On" }
  e.heat.value = e.heat.value + 1
  table.insert(e.heat.marks, "b")
  ctx:run "step"
  ctx:say(e.heat.value .. table.concat(e.heat.marks) .. ctx.world.karma.points .. #ctx:query "heat")
end
ctx:say(dealt .. tostring(t.unit == ctx.leader) .. fired.amount .. tostring(ctx.leader.wall ~= nil))
ctx:despawn(e)
ctx:say(tostring(e.exists) .. tostring(e.heat))"""
AROUND_IT = """
kind "card" {} "c" { play = function(_, unit, share) return share * 2, { unit = unit } end }
hook "hot" { fields = { amount = 0 } }
rule "r" { on = { hot = function(ctx, e) e.amount = e.amount + 1; ctx:say "heard" end } }
system "s" { phase = "step", query = { "heat" }, each = function(_, e)
  e.heat.value = e.heat.value * 10; table.insert(e.heat.marks, "s") end }
"""


@pytest.mark.parametrize("between", ["nothing", "a save", "an adoption"])
def test_an_event_does_each_thing_once_though_it_runs_again(between):
    lua = AROUND_IT + event("e", EVENT)
    game = run_with(lua)
    log = meet(game, "e")
    for number in range(2):
        if between == "a save":
            game = restored(game)
        elif between == "an adoption":
            game.adopt(content(f"{PARTS}{lua} -- {number}", api=2))
        log += do(game, "choose 1")
    with game:
        assert said(log) == ["heard", "20abs11", "210absbs11", "0.5true2true", "falsenil"]


def test_an_events_mistake_is_at_its_line():
    lua = event("e", '\nctx.world.karma.points = "a"\n') + event("f", "\nctx:spawn { haet = {} }\n")
    with new_run(loaded=content(lua + PARTS, api=2)) as game:
        for name, line in (("e", 2), ("f", 5)):
            with pytest.raises(ScriptError) as caught:
                meet(game, name)
            assert caught.value.at == f"test/scripts/main.lua:{line}"


@pytest.mark.parametrize("beside", [[], [make_mod("new", PARTS, manifest="api = 2")]])
@pytest.mark.parametrize("body", ["ctx:spawn {}", "local _ = ctx.world", 'ctx:run "a"'])
def test_under_api_1_the_new_verbs_give_a_hint(body, beside):
    content = loaded(make_mod("test", event("e", body)), *beside)
    with new_run(loaded=content) as game, pytest.raises(ScriptError, match="api = 2"):
        meet(game, "e")


def test_adoption_keeps_what_fits_the_new_schemas_and_then_migrates():
    made = (
        'ctx:spawn { heat = { value = 5, source = "sun", lit = true, marks = { 1 } }, wall = {} }'
    )
    new = """component "heat" { fields = { value = 0, lit = 2, marks = {}, fuel = 7 } }
    component "luck" { world = true, fields = { n = 3 } }
    rule "r" { on = { migrate = function(ctx) local h = ctx:query { "heat" }[1].heat
      h.fuel = h.fuel + h.value + ctx.world.luck.n end } }"""
    with run_with(event("e", made)) as game:
        meet(game, "e")
        log = game.adopt(loaded(make_mod("test", new, manifest="api = 2", version="2")))
        assert [entry["id"] for entry in log if entry["kind"] == "dropped"] == [
            "test:karma",
            "test:wall",
            "test:heat.lit",
            "test:heat.source",
        ]
        (entity,) = having(game, "heat")
        assert game.peek()[entity] == {
            "test:heat": {"fuel": 15, "lit": 2, "marks": "[1]", "value": 5}
        }
        game.adopt(content())
        assert not any(":" in name for parts in game.peek().values() for name in parts)
        do(game, "go 1")


def test_a_preview_keeps_numbers_that_nothing_has_read_since_they_were_written():
    lua = """component "count" { fields = { n = 0 } }
    rule "r" { on = {
      entered = function(ctx, e) ctx:add(e.unit, "count", { n = 7 }) end,
      hit_landed = function(ctx, e)
        e.target.count.n = e.target.count.n + 1
        ctx:say(e.target.count.n)
      end,
    } }"""
    result = fight(hero(bot="smart"), lua=lua, api=2, rounds=3)
    assert [entry["text"] for entry in result.entries("say")] == ["8", "9", "10"]
