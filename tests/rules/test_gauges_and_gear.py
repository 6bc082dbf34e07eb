"""Mods' pools, stats, slots and relics."""

import pytest
from kit.battles import dealt, dummy, hero, refusals, turns
from kit.games import restored, said
from kit.mods import content, make_mod, problems
from kit.rules import event, fight, mod, new_run, open_battle, skill, using
from kit.runs import do, leader, meet, refused

from shardfall.bots import SmartBot
from shardfall.errors import InputError, ScriptError
from shardfall.support.schema import Invalid

STRESS = 'pool "stress" { name = "Stress", max = 100, start = 10 }\n'
ENERGY = 'pool "energy" { name = "Energy", max = 3, start = 3, lasts = "battle" }\n'
JAB = skill(
    "jab", "ctx:attack(ctx.target)", 'target = "enemy", costs = { energy = 1 }, free = true'
)
RINGS = """
stat "luck" { name = "Luck", default = 5 }
slot "ring" { name = "Ring" }
item "clover" { name = "Clover Ring", slot = "ring", price = 10, stats = { luck = 7, atk = 2 } }
"""
NIB = """
relic "nib" {
  name = "Nib", price = 70,
  badge = function(ctx) return ctx.state.blows or 0 end,
  on = {
    gained = function(ctx) ctx:say "Gained." end,
    before_attack = function(ctx, e)
      ctx.state.blows = (ctx.state.blows or 0) + 1
      if ctx.state.blows % 2 == 0 then e.scale = 2 end
    end,
  },
}
"""


def test_a_pool_stays_within_its_range_and_the_verb_gives_the_real_change():
    body = """for _, by in ipairs { 85, 20, -150, -1 } do
      ctx:say(ctx:pool(ctx.user, "stress", by) .. " " .. ctx.user:pool "stress") end"""
    result = fight(STRESS + skill("fret", body), using("fret"))
    assert said(result.log) == ["85 95", "5 100", "-100 0", "0 0"]
    assert [entry["value"] for entry in result.entries("pool")] == [95, 100, 0]
    assert result["ada"]["pools"] == {"test:stress": 0}


def test_free_skills_go_on_until_their_pool_is_short():
    result = fight(ENERGY + JAB, using(*["jab"] * 4))
    assert dealt(result) == [100] * 3
    assert refusals(result) == ["Not enough Energy: Jab costs 1."]
    assert turns(result, "ada") == ["skill"] * 3 + ["wait"]


def test_a_hook_changes_a_cost():
    thrift = 'rule "thrift" { on = { pool_cost = function(ctx, e) e.value = 3 end } }'
    assert len(dealt(fight(ENERGY + JAB + thrift, using("jab", "jab")))) == 1


def test_a_pool_lasts_for_the_run_or_for_the_battle():
    drain = skill("drain", 'ctx:pool(ctx.user, "stress", 5) ctx:pool(ctx.user, "energy", -2)')
    with new_run(STRESS + ENERGY + drain + event("brawl", 'ctx:battle "training_dummy"')) as game:
        meet(game, "brawl", "grant skill test:drain", "skill test:drain")
        assert leader(game).pools == {"test:stress": 15, "test:energy": 1}
        do(game, "grant outcome win")
        assert leader(game).pools == {"test:stress": 15, "test:energy": 3}


def test_the_smart_bot_takes_its_free_actions_first_and_pays_for_them():
    result = fight(ENERGY + JAB, hero(skills=["jab"], bot="smart"))
    assert turns(result, "ada") == ["skill"] * 3 + ["attack"]


def test_the_smart_bot_spends_a_battles_pool_on_a_harmless_foe_too():
    strong = hero(skills=["jab"], bot="smart", stats={"max_hp": 100_000})
    assert turns(fight(ENERGY + JAB, strong, dummy(stats={"atk": 1})), "ada").count("skill") == 3


def test_the_smart_bot_is_not_held_up_by_a_free_action_without_a_cost():
    poke = skill("poke", "ctx:damage(ctx.target, 1)", 'target = "enemy", free = true')
    result = fight(poke, hero(skills=["poke"], bot="smart"))
    assert turns(result, "ada")[-1] == "attack"


def test_a_monster_follows_a_free_action_with_an_attack():
    roar = skill("roar", "ctx:say 'Roar.'", 'target = "self", free = true')
    plan = 'rule "r" { on = { round_start = function(ctx) '
    plan += 'ctx:intend(ctx:unit "dummy", { skill = "roar" }) end } }'
    result = fight(roar + plan, hero(), dummy(skills=["roar"], bot="monster"))
    assert turns(result, "dummy") == ["skill", "attack"]


def test_a_stat_has_its_default_and_takes_gear_and_hooks():
    tell = skill("tell", 'ctx:say(ctx.user:stat "luck" .. " " .. ctx:unit "dummy":stat "luck")')
    assert said(fight(RINGS + tell, using("tell")).log) == ["5 5"]
    assert said(fight(RINGS + tell, using("tell", gear=["clover"])).log) == ["12 5"]
    assert said(fight(RINGS + tell, using("tell"), dummy(stats={"luck": 9})).log) == ["5 9"]
    double = """rule "r" { on = { stat = function(ctx, e)
      if e.stat == "test:luck" then e.value = 2 * e.value end end } }"""
    result = fight(RINGS + tell + double, using("tell"))
    assert said(result.log) == ["10 10"] and result["ada"]["test:luck"] == 10


def test_gear_in_a_new_slot_goes_on_and_off_by_commands():
    with new_run(RINGS) as game:
        who, atk = leader(game).id, leader(game).stats["atk"]
        do(game, "grant item test:clover", f"equip {who} test:clover")
        game = restored(game)
    with game:
        assert leader(game).equipment["test:ring"] == "test:clover"
        assert (leader(game).stats["test:luck"], leader(game).stats["atk"]) == (12, atk + 2)
        do(game, f"unequip {who} test:ring")
        assert leader(game).stats["test:luck"] == 5 and "test:clover" in game.scene().inventory


def test_the_smart_bot_wears_a_new_slot():
    with new_run(RINGS) as game:
        do(game, "grant item test:clover")
        bot = SmartBot("1")
        while (command := bot.choose(game))[0] != "go":
            game.apply(command)
        assert leader(game).equipment["test:ring"] == "test:clover"


def test_a_held_item_is_consumed_by_its_own_hook():
    berry = """slot "held" { name = "Held" }
    item "berry" { name = "Berry", slot = "held", on = { damaged = function(ctx)
      ctx:heal(ctx.owner, 5)
      ctx:unequip(ctx.owner, "held", { keep = false })
    end } }"""
    result = fight(berry, hero(gear=["berry"]), dummy(actions=["attack"] * 2), rounds=2)
    assert result.lost("ada") == 10 - 5 + 10 and result.items == {}
    assert result["ada"]["max_hp"] == 1000 and "gear" not in result["ada"]


def test_a_script_equips_from_the_bag_and_stows_what_was_there():
    plain = 'item "band" { name = "Band", slot = "ring" }'
    swap = skill("swap", 'ctx:equip(ctx.user, "clover")')
    result = fight(RINGS + plain + swap, using("swap", gear=["band"], items=["clover"]))
    assert result["ada"]["gear"] == {"test:ring": "test:clover"}
    assert (result["ada"]["atk"], result.items) == (102, {"test:band": 1})


def test_adopting_content_without_them_keeps_the_run():
    with new_run(STRESS + RINGS + NIB) as game:
        who = leader(game).id
        do(game, "grant item test:clover", f"equip {who} test:clover", "grant relic test:nib")
        do(game, "grant pool test:stress 5")
        game.adopt(content('item "clover" { name = "Clover", price = 1 }', api=2))
        assert "test:ring" not in leader(game).equipment and "test:luck" not in leader(game).stats
        assert (leader(game).pools, game.scene().relics) == ({}, {})
        assert game.scene().inventory["test:clover"] == 1


def test_a_relic_is_heard_like_a_rule_and_has_a_live_badge():
    attacker = hero(actions=["attack"] * 4)
    assert dealt(fight(NIB, attacker, rounds=4)) == [100] * 4
    assert dealt(fight(NIB, attacker, rounds=4, relics=["nib"])) == [100, 200] * 2
    with open_battle(NIB, relics=["nib"], rounds=2) as game:
        assert game.scene().relics == {"test:nib": "0"}
        do(game, "attack dummy")
        assert game.scene().relics == {"test:nib": "1"}


def test_a_relic_is_gained_once_and_can_be_taken():
    gift = event("gift", 'ctx:give { relic = "nib" } ctx:give { relic = "nib" }')
    theft = event("theft", 'ctx:say(ctx:take { relic = "nib" } .. " " .. #ctx.relics)')
    with new_run(NIB + gift + theft) as game:
        assert said(meet(game, "gift")) == ["Gained."]
        assert said(meet(game, "theft") + meet(game, "theft")) == ["1 0", "0 0"]


def test_a_shop_sells_a_relic_once_and_the_smart_bot_buys_it():
    with new_run(NIB + event("stall", 'ctx:shop { relics = "nib" }')) as game:
        do(game, f"grant gold {500 - game.scene().gold}")
        meet(game, "stall")
        assert SmartBot("1").choose(game) == ("buy_relic", "test:nib")
        do(game, "buy_relic test:nib")
        assert game.scene().gold == 430 and refused(game, "buy_relic test:nib")


def test_the_smart_bot_takes_the_answer_with_a_relic():
    altar = event("altar", 'ctx:choose { "Leave", { "Take it", relic = "nib" } }')
    with new_run(NIB + altar) as game:
        meet(game, "altar")
        game.apply(SmartBot("1").choose(game))
        assert list(game.scene().relics) == ["test:nib"]


@pytest.mark.parametrize(
    ("lua", "complaint"),
    [
        (STRESS + skill("s", "", 'target = "self", costs = { stres = 1 }'), "'test:stress'"),
        ('pool "p" { name = "P", max = 3, start = 4 }', "at most its max of 3"),
        ('stat "atk" { name = "Attack" }', "has 'atk' built in"),
        (RINGS + 'item "i" { name = "I", slot = "rign" }', "did you mean 'test:ring'"),
        (RINGS + 'trait "t" { name = "T", stats = { lukc = 1 } }', "did you mean 'test:luck'"),
        ('item "i" { name = "I", free = true }', "for an item that has a 'use'"),
    ],
)
def test_a_slip_in_a_definition_is_named(lua, complaint):
    (problem,) = problems(mod("test", lua))
    assert complaint in problem and "test/scripts/main.lua:" in problem


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ('ctx:pool(ctx.user, "stres", 1)', "did you mean 'test:stress'"),
        ('ctx.user:stat "lukc"', "did you mean 'test:luck'"),
        ('ctx:equip(ctx.user, "potion")', "has no slot"),
    ],
)
def test_a_slip_in_a_script_is_named(body, complaint):
    with pytest.raises(ScriptError, match=complaint):
        fight(STRESS + RINGS + skill("slip", body), using("slip"))


@pytest.mark.parametrize(
    ("unit", "complaint"),
    [
        ({"pools": {"stress": 101}}, "at most the pool's max of 100"),
        ({"gear": ["potion"]}, "has no slot"),
        ({"gear": ["clover", "clover"]}, "two items for the slot 'test:ring'"),
    ],
)
def test_a_slip_in_a_scenario_is_named(unit, complaint):
    with pytest.raises((Invalid, InputError), match=complaint):
        fight(STRESS + RINGS, hero(**unit))


def test_under_api_1_the_new_names_are_a_mods_own():
    lua = "pool, wrap = 1, 2\n" + skill("s", "", 'target = "self", costs = { a = 1 }, free = true')
    known = content(lua + "local _ = content('skill', 's').costs").definitions
    assert known.skills["test:s"].extra == {"costs": {"a": 1}, "free": True}
    assert not known.skills["test:s"].free
    assert "api = 2" in problems(make_mod("test", STRESS))[0]
