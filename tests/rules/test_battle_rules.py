"""Mods' damage formulas, turn orders, menus, intents and questions."""

import pytest
from kit.battles import amounts, dealt, dummy, hero, refusals, turns
from kit.games import restored, said
from kit.mods import content
from kit.rules import event, fight, new_run, open_battle, rule, skill, using
from kit.runs import do, leader, meet, refused

from shardfall.errors import ScriptError
from shardfall.game import Game, Start
from shardfall.ui.menus import Menus


def actors(result):
    return [entry["unit"] for entry in result.entries("action")]


def labels(game):
    return [entry.label for entry in Menus(game, game.scene()).root().entries]


def test_another_formula_replaces_the_damage_and_a_guard_still_halves_it():
    lua = rule("formula", "e.amount = (e.source.atk - e.target.def) * e.power")
    lua += skill("smash", "ctx:attack(ctx.target)", 'target = "enemy", power = 2')
    foe = dummy(stats={"def": 30}, actions=["wait", "defend"])
    ada = hero(skills=["smash"], actions=["attack", "smash", "attack"])
    assert dealt(fight(lua, ada, foe, rounds=3)) == [70, 140, 35]


def test_a_script_reads_a_stat_after_its_stage():
    lua = rule("formula", 'e.amount = e.source:staged "atk" - e.target:staged "def"')
    foe = dummy(stats={"def": 50}, stages={"def": -1})
    assert dealt(fight(lua, hero(actions=["attack"], stages={"atk": 1}), foe)) == [150 - 33]


def test_a_formula_has_the_facts_of_the_blow_and_is_in_the_preview():
    lua = rule("formula", 'e.amount = (e.skill == "slash" and 7 or 3) + (e.crit and 10 or 0)')
    ada = hero(skills=["slash"], actions=["attack", "slash"])
    assert dealt(fight(lua, ada, rounds=2, rolls={"hit": True, "crit": [False, True]})) == [3, 17]
    with open_battle(lua, ada) as game:
        effects = game.preview(("skill", "slash", "dummy")).effects
        assert [each["amount"] for each in effects if each["kind"] == "damage"] == [7]


def test_a_formula_may_deal_nothing_and_may_not_act():
    assert fight(rule("formula", "e.amount = 0"), hero(actions=["attack"])).lost("dummy") == 0
    with pytest.raises(ScriptError, match="query"):
        fight(rule("formula", "ctx:heal(e.source, 1)"), hero(actions=["attack"]))


@pytest.mark.parametrize(
    ("body", "order"),
    [
        ('e.queue = { "dummy", "ada", "dummy" }', ["dummy", "ada", "dummy"]),
        ('table.insert(e.queue, 1, "dummy")', ["dummy", "ada", "dummy"]),
        ("table.remove(e.queue, 1)", ["dummy"]),
        ('e.queue = { ctx:unit "dummy" }', ["dummy"]),
        ("e.queue = {}", []),
    ],
)
def test_a_hook_sets_the_order_of_a_round(body, order):
    assert actors(fight(rule("turn_order", body))) == order


def test_a_stranger_in_the_order_is_an_error_at_its_line():
    with pytest.raises(ScriptError, match="there is no unit 'bob'"):
        fight(rule("turn_order", 'e.queue = { "bob" }'))


def test_an_order_that_is_always_empty_ends_in_a_draw():
    assert fight(rule("turn_order", "e.queue = {}"), rounds=None).outcome == "draw"


@pytest.mark.parametrize(("whole", "turns_begun"), [("false", 1), ("true", 3)])
def test_places_in_the_order_are_one_turn_or_each_a_whole_one(whole, turns_begun):
    lua = rule("turn_order", f'e.queue = {{ "ada", "ada", "ada" }} e.whole_turns = {whole}')
    lua += rule("turn_start", 'ctx:say "start"') + rule("turn_end", 'ctx:say "end"')
    assert said(fight(lua).log) == ["start", "end"] * turns_begun


def test_an_extra_action_comes_next():
    lua = skill("haste", "ctx:extra_action(ctx.user)")
    assert actors(fight(lua, using("haste"))) == ["ada", "ada", "dummy"]


def test_a_dropped_action_is_the_next_one_and_a_turn_that_it_leaves_still_ends():
    lua = rule("turn_order", 'e.queue = { "dummy", "ada", "dummy", "ada" }')
    lua += rule("turn_end", "ctx:say(e.unit.id)")
    body = "local foe = ctx.up_next[1] ctx:drop_action(foe) ctx:say(tostring(ctx:drop_action(foe)))"
    result = fight(lua + skill("trip", body), using("trip"))
    assert actors(result) == ["dummy", "ada", "ada"]
    assert said(result.log) == ["dummy", "false", "ada"]


def test_a_hook_puts_a_note_after_a_skills_name():
    with open_battle(rule("skill_note", 'e.value = "PP 3/5"'), hero(skills=["slash"])) as game:
        assert "Slash (PP 3/5) -> dummy" in labels(game)


def test_a_skill_with_a_question_stands_in_for_the_basic_attack():
    blow = "ctx:attack(ctx.target, { type = ctx.user.attack_type })"
    fields = 'target = "enemy", choices = { "1", "2" }'
    lua = skill("blows", f"for _ = 1, tonumber(answer) do {blow} end", fields)
    lua += rule("skills", 'table.insert(e.skills, 1, "blows")')
    lua += rule("offered", 'e.value = e.action ~= "attack"')
    assert dealt(fight(lua, hero(skills=[], actions=["blows = 2"]))) == [100, 100]


def test_a_hidden_action_is_in_no_menu_and_is_not_legal():
    lua = rule("offered", 'e.value = e.action ~= "flee" and e.skill ~= "slash"')
    with open_battle(lua, hero(skills=["slash", "sharpen"])) as game:
        legal = game.legal()
        assert ("skill", "sharpen") in legal and ("flee",) not in legal
        assert refused(game, "skill slash dummy") and refused(game, "flee")
        assert "Flee" not in labels(game)


def test_hiding_everything_leaves_a_way_on():
    with open_battle(rule("offered", "e.value = false")) as game:
        assert [each for each in game.legal() if each != ("auto",)] == [("wait",)]
    with new_run(rule("offered", "e.value = false")) as game:
        assert {command[0] for command in game.legal()} == {"go"}


def test_two_types_multiply():
    lua = """damage_type "a" { name = "A" } damage_type "b" { name = "B" }
    damage_type "c" { name = "C", against = { a = 2, b = 3 } }
    monster "both" { name = "Both", type = "a", second_type = "b",
      stats = { max_hp = 5000, max_mana = 0, atk = 1, def = 0, speed = 10 } }
    """ + skill("zap", "ctx:attack(ctx.target)", 'target = "enemy", type = "c"')
    assert dealt(fight(lua, using("zap"), dummy(monster="both"))) == [600]
    assert dealt(fight(lua, using("zap"), dummy(type="b", second_type="a"))) == [600]
    lua += skill("soak", 'ctx:retype(ctx:enemies()[1], "b")')
    assert dealt(fight(lua, using("soak", "zap"), dummy(monster="both"), rounds=2)) == [300]


def test_an_intent_is_shown_and_then_carried_out():
    plan = '{ skill = "slash", target = ctx:unit "bea", amount = 12 }'
    lua = rule("round_start", f'ctx:intend(ctx:unit "dummy", {plan})')
    party = [hero(), hero("bea", tile=3)]
    foe = dummy(skills=["slash"], bot="monster")
    with restored(open_battle(lua, party, foe)) as game:
        intent = game.scene().units["dummy"].intent
        assert (intent.action, intent.skill, intent.tiles) == ("skill", "slash", [3])
        assert intent.amount == 12 and game.scene().units["ada"].intent is None
    result = fight(lua, party, foe)
    (action,) = result.entries("action", unit="dummy")
    assert (action["skill"], action["target"]) == ("slash", "bea")
    assert "intent" not in result["dummy"]


def test_an_intents_amount_is_what_it_would_do_as_things_stand():
    lua = rule("round_start", 'ctx:intend(ctx:unit "dummy", { target = ctx:unit "ada" })')
    lua += rule("before_hit", "ctx.state.n = (ctx.state.n or 0) + 1 e.scale = 2 + ctx.state.n")
    with open_battle(lua, [hero(), hero("bea", tile=3)], dummy(bot="monster"), rounds=2) as game:
        before = game.hash
        assert [game.scene().units["dummy"].intent.amount for _ in range(2)] == [10 * 3] * 2
        assert game.hash == before
        do(game, "defend")
        assert game.scene().units["dummy"].intent.amount == 10 * 3 // 2
        (hit,) = [entry for entry in do(game, "wait", "auto") if entry["kind"] == "hit"]
        assert (hit["target"], hit["amount"]) == ("ada", 15)


def test_an_intent_whose_script_fails_has_no_amount():
    lua = skill("bad", "error 'no'", 'target = "enemy"')
    lua += rule("round_start", 'ctx:intend(ctx:unit "dummy", { skill = "bad" })')
    with open_battle(lua, hero(), dummy(skills=["bad"])) as game:
        assert game.scene().units["dummy"].intent.amount is None
        assert do(game, "attack dummy")


def test_a_hook_offers_a_skill_without_a_slot():
    lua = rule("skills", 'if #e.unit.skills == 0 then table.insert(e.skills, "slash") end')
    assert dealt(fight(lua, hero(skills=[], actions=["slash"]))) == [150]
    assert refusals(fight(lua, hero(skills=["sharpen"], actions=["slash"])))


def test_a_skill_that_a_hook_takes_away_is_refused():
    lua = rule("skills", "table.remove(e.skills, 1)")
    with open_battle(lua, hero(skills=["slash", "sharpen"])) as game:
        assert refused(game, "skill slash dummy") and not refused(game, "skill sharpen")


def test_a_hook_hears_how_each_blow_went():
    body = "ctx:say(('%s %s %d %d'):format(e.hit, e.crit, e.amount, e.effectiveness))"
    lua = rule("attacked", body) + 'patch("type", "physical", { against = { fire = 2 } })'
    rolls = {"hit": [False, True], "crit": False}
    result = fight(lua, hero(actions=["attack"] * 2), dummy(type="fire"), rounds=2, rolls=rolls)
    assert said(result.log) == ["false false 0 100", "true false 200 200"]


def test_a_hook_hears_of_a_rest():
    with new_run(rule("rested", "ctx:say(e.unit.id)")) as game:
        assert said(do(game, "grant hp 1", "rest")) == [leader(game).id]


def test_newcomers_have_all_the_hp_that_a_hook_gives_them():
    lua = rule("stat", 'if e.stat == "max_hp" then e.value = 777 end')
    with new_run(lua + event("brawl", 'ctx:battle "training_dummy"')) as game:
        do(game, "grant companion bard", "grant event test:brawl")
        assert [unit.hp for unit in game.scene().units.values()][1:] == [777, 777]


def test_the_menu_has_the_cost_that_a_hook_gives_and_a_command_where_it_asks_to_be():
    lua = rule("cost", "e.value = 3")
    lua += 'command "boost" { prompt = "action", order = -2, run = function() end }'
    with open_battle(lua, hero(skills=["slash"])) as game:
        boost, _, slash, *_ = Menus(game, game.scene()).root().entries
        assert boost.label == "Boost" and "| 3 mana" in slash.detail


def test_no_extra_action_outlasts_its_battle():
    lua = rule("battle_end", "ctx:say(tostring(ctx:extra_action(ctx:allies()[1])))")
    assert said(fight(lua, hero(actions=["attack"]), dummy(hp=1)).log) == ["false"]


def test_an_intent_that_cannot_be_is_an_error():
    with pytest.raises(ScriptError, match="lacks the skill 'slash'"):
        fight(rule("round_start", 'ctx:intend(ctx:unit "dummy", { skill = "slash" })'))


PRISM = skill(
    "prism",
    "ctx:damage(ctx.target, #answer)",
    'target = "enemy", question = "Which light?", choices = { "red", "deep blue" }',
)


def test_a_skill_asks_a_question():
    result = fight(PRISM, using("prism dummy = deep blue", "prism = red", "prism = x"), rounds=3)
    assert amounts(result) == [9, 3]
    assert result.entries("action")[0]["text"] == "ada uses Prism on dummy: deep blue."
    assert refusals(result) == ["For Prism, choose from: red, deep blue."]


def test_an_item_asks_on_the_map_with_answers_from_a_query():
    lua = """item "tome" { name = "Tome", target = "self", question = "Forget which?",
      choices = function(ctx) return ctx.user.known end,
      use = function(ctx, skill) ctx:forget(ctx.user, skill) end }"""
    with new_run(lua) as game:
        do(game, "grant item test:tome", "grant level 9", "grant companion scholar")
        who, known = game.scene().heroes[1].id, game.scene().heroes[1].hero.known
        assert [c[3] for c in game.legal() if c[:3] == ("item", "test:tome", who)] == known
        assert refused(game, f"item test:tome {who} nothing")
        do(game, f"item test:tome {who} {known[0]}", "grant level 10")
        scholar = game.scene().heroes[1]
        assert known[0] not in scholar.hero.known + list(scholar.skills)


def test_a_script_sets_a_loadout():
    lua = skill("deal", 'ctx:loadout(ctx.user, { "slash", "sharpen" })')
    result = fight(lua, hero(skills=["deal"], actions=["deal", "deal", "slash"]), rounds=2)
    assert len(refusals(result)) == 1 and turns(result, "ada") == ["skill", "skill"]


BOON = """command "boon" { prompt = "creation", name = "Choose a boon",
  options = function() return { "rich", "poor" } end,
  run = function(ctx, boon) ctx:give { gold = boon == "rich" and 1000 or 0 } end }"""


def test_a_command_at_creation_is_a_step_of_it():
    with Game(content(BOON, api=2), Start("1")) as game:
        steps = []
        while game.prompt == "creation":
            assert len({command[0] for command in game.legal()}) == 1
            steps.append(game.legal()[0][0])
            game.apply(game.legal()[0])
        assert steps[-3:] == ["test:boon", "glyph", "colour"] and game.scene().gold >= 1000


def test_an_event_kind_may_be_a_mods_own():
    lua = """event_kind "omen" { name = "Omen" }
    event "comet" { kind = "omen", play = function(ctx) ctx:say "A comet." end }
    final(function()
      for _, icon in ipairs(all "icon") do
        patch("icon", icon.id, { kinds = NONE, events = {} })
        patch("icon", icon.id, { kinds = { omen = 1 } })
      end
    end)"""
    with new_run(lua) as game:
        assert "A comet." in said(do(game, "go 1"))


def test_a_description_may_be_a_function():
    lua = """item "jar" { name = "Jar", target = "self", use = function() end,
      description = function(ctx) return "Holds " .. (ctx.state.n or 0) .. "." end }"""
    with new_run(lua + event("fill", "ctx.state.n = 3")) as game:
        jar = game.content.definitions.items["test:jar"]
        assert game.definitions.description(jar) == "Holds 0."
        meet(game, "fill")
        assert game.definitions.description(jar) == "Holds 3."
