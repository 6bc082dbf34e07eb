"""The hooks of a run, and the verbs that act on the party."""

import pytest
from kit.logs import entries, said
from kit.lua import event
from kit.road import HERO, QUEST, finish_quest, only_icon, set_out
from kit.runs import do, leader, meet, progress, recruit

from shardfall.errors import ScriptError

LUA = (
    QUEST
    + only_icon("cave")
    + event("grotto", "", "cave")
    + event("pit", "", "cave")
    + event("cursed", 'ctx:say("Too late.")')
    + event("study", "ctx:give { exp = 200 }")
    + event("stall", 'ctx:shop { "tea", "pike", crystals = { "green" }, markup = 50 }')
    + event("hoard", 'ctx:give { item = "tea", count = 3 }; ctx:give { item = "brew", count = 2 }')
    + event("theft", 'ctx:say(ctx:take { item = "tea", count = 2 })')
    + event("sage", "ctx:say(ctx:identify())")
    + event("quote", 'ctx:say(ctx:price("tea"))')
    + event("lesson", 'ctx:say(tostring(ctx:learn(ctx.leader, "lesson5")))')
    + event("pair", 'ctx:battle { "straw", "bale" }')
    + event("trap", 'ctx:battle { "straw", flee = false }')
    + event("hire", 'ctx:recruit("second", { job = "green", talent = "search" })')
    + event("spa", "ctx:rest()")
    + event("vow", 'ctx:goal("Find the keep.")')
    + event("pick", 'ctx:check("lockpicking")')
    + event("debts", 'ctx:queue("stroll"); ctx:queue("spa", { unavoidable = true })')
    + """
patch("class", "second", { weapon = "bow" })
item "bow" { name = "Bow", slot = "weapon", reach = "ranged" }
skill "shoo" { name = "Shoo", mana = 0, target = "enemy",
  use = function(ctx) ctx:dismiss(ctx.target) end }
local function tell(text) return function(ctx) ctx:say(text) end end
for kind, id in pairs { quest = "errand", class = "tester", trait = "plain", talent = "idle",
                        item = "stick", job = "red" } do
  patch(kind, id, { on = { revived = tell(kind) } })
end
event "wounded" {
  kind = "story", play = function() end,
  available = function(ctx) return ctx.user.hp < 100 end,
}
event "meddler" {
  kind = "story", play = function() end,
  available = function(ctx) ctx:give { gold = 1 } end,
}
biome "void" { name = "Void", on = { revived = tell("biome") } }

rule "clerk" {
  on = {
    revived = tell("rule"),
    event_start = function(ctx, e)
      if e.event == "test:cursed" then ctx:damage(ctx.leader, 999) end
    end,
    event_end = function(ctx, e) ctx:say(e.event .. " " .. tostring(e.completed)) end,
    level_up = function(ctx, e) ctx:say(e.unit.id .. " " .. e.level) end,
    run_start = function(ctx) ctx:give { gold = 1000 } end,
    party_can = function(ctx, e) e.value = e.what == "identify" and ctx.gold > 1000 end,
    run_end = function(ctx, e) ctx:say(e.outcome) end,
    before_reward = function(_, e) e.exp, e.gold = e.exp // 4, e.gold + 1 end,
    event_weight = function(_, e) if e.event == "test:pit" then e.value = 0 end end,
    price = function(_, e)
      if e.deal == "buy" and e.item == "test:pike" then e.value = e.base + 1 end
      if e.deal == "sell" and e.job == "test:red" then e.value = e.base + 2 end
    end,
  },
}
"""
)


@pytest.fixture
def game():
    with set_out(LUA) as game:
        yield game


def test_run_start_comes_once_the_hero_is_made(game):
    assert game.scene().gold == 1000


def test_run_end_tells_how(game):
    finish_quest(game)
    assert said(do(game, "retire")) == ["retired"]
    with set_out(LUA) as game:
        assert said(meet(game, "fight", "grant outcome loss", "give_up"))[-1] == "defeat"


@pytest.mark.parametrize(("outcome", "completed"), [("win", "true"), ("fled", "false")])
def test_event_end_tells_whether_the_event_was_seen_through(game, outcome, completed):
    assert said(meet(game, "fight", f"grant outcome {outcome}")) == [f"test:fight {completed}"]


def test_an_event_whose_start_fells_the_party_is_not_played(game):
    assert (said(meet(game, "cursed")), game.prompt) == (["test:cursed false"], "recovery")


def test_level_up_comes_for_each_level(game):
    assert said(meet(game, "study"))[:-1] == [f"{HERO} 2", f"{HERO} 3"]
    assert (leader(game).level, leader(game).hero.exp) == (3, 0)


def test_before_reward_may_change_the_pay(game):
    meet(game, "fight", "grant outcome win")
    assert (leader(game).hero.exp, game.scene().gold) == (40 // 4, 1000 + 12 + 1)


def test_an_event_without_weight_stays_out_of_its_pool(game):
    assert said(do(game, "go 1", "go 2", "go 3", "go 1")) == ["test:grotto true"] * 4


def test_a_price_hook_knows_the_ware_and_the_deal(game):
    meet(game, "stall")
    red = next(iter(game.scene().crystals))
    assert game.scene().prices == {
        ("buy", "test:tea"): 150,
        ("buy", "test:pike"): 150 + 1,
        ("buy_crystal", "test:green"): 300,
        ("sell_crystal", red): 80 + 2,
    }


def test_an_ordinary_shop_asks_the_list_price(game):
    assert said(meet(game, "quote"))[0] == "100"


def test_the_runs_owners_hear_a_hook_before_the_units_own(game):
    recruit(game, "second")
    do(game, "grant biome test:void", "grant hp 0", "grant item revive")
    order = ["rule", "quest", "biome", "class", "trait", "talent", "item", "job"]
    assert said(do(game, f"item revive {HERO}")) == order


def test_items_come_and_go_by_the_count(game):
    meet(game, "hoard")
    assert (game.scene().inventory, game.scene().unidentified) == ({"test:tea": 3}, ["Jar"] * 2)
    assert [said(meet(game, "theft"))[0] for _ in range(3)] == ["2", "1", "0"]
    assert said(meet(game, "sage"))[0] == "2"
    assert (game.scene().inventory, game.scene().unidentified) == ({"test:brew": 2}, [])


def test_a_skill_is_learnt_once_be_it_in_the_loadout_or_not(game):
    assert said(meet(game, "lesson", f"shelve {HERO} test:lesson5"))[0] == "true"
    assert said(meet(game, "lesson"))[0] == "false"
    assert leader(game).hero.known == ["test:starter", "test:lesson5"]


@pytest.mark.parametrize(("last", "gold"), [("attack", 24 + 1), ("skill test:shoo", 0)])
def test_a_dismissed_monster_gives_no_reward(game, last, gold):
    meet(game, "pair", "grant skill test:shoo", "grant rolls hit 1")
    straw, bale = game.scene().monsters
    do(game, f"skill test:shoo {straw.id}", f"{last} {bale.id}")
    assert (game.scene().gold, progress(game).victories) == (1000 + gold, 1)


def test_an_event_may_forbid_fleeing(game):
    meet(game, "trap")
    assert "escape" in game.refusal(("flee",))


def test_a_companion_brings_what_the_event_adds_and_an_archer_stands_behind(game):
    meet(game, "hire")
    meet(game, "fight", "grant outcome fled")
    scene = game.scene()
    friend = scene.heroes[1]
    assert [c.job for c in scene.crystals.values() if c.bearer == friend.id] == ["test:green"]
    assert (friend.hero.talent, friend.equipment) == ("search", {"weapon": "test:bow"})
    assert friend.tile in (4, 5, 6)


def test_an_events_rest_gives_full_hp_and_mana(game):
    meet(game, "fight", "skill test:starter", "grant outcome fled", "grant hp 1")
    meet(game, "spa")
    assert (leader(game).hp, leader(game).mana) == (100, 100)


def test_available_sees_the_leader_and_may_change_nothing(game):
    assert game.refusal(("grant", "event", "test:wounded"))
    do(game, "grant hp 99")
    assert not game.refusal(("grant", "event", "test:wounded"))
    with pytest.raises(ScriptError, match="'available': a query"):
        meet(game, "meddler")


def test_the_goal_ends_with_the_quest(game):
    meet(game, "vow")
    assert progress(game).goal == "Find the keep."
    finish_quest(game)
    assert progress(game).goal == ""


def test_an_unavoidable_event_goes_before_one_that_was_queued_earlier(game):
    meet(game, "debts")
    assert progress(game).labels[0] == ["spa"] * 3


def test_a_check_rolls_a_d6_unless_it_names_an_expert(game):
    (roll,) = entries(meet(game, "pick"), "roll")
    assert (roll["purpose"], roll["low"], roll["high"]) == ("talent", 1, 6)
    do(game, "grant talent lockpicking")
    (check,) = (entry for entry in meet(game, "pick") if entry["kind"] in ("roll", "check"))
    assert (check["unit"], check["passed"]) == (HERO, True)


def test_exp_stops_at_the_last_level(game):
    do(game, "grant level 39")
    meet(game, "fight", "grant outcome win")
    assert (leader(game).level, leader(game).hero.exp) == (39, 40 // 4 * 20 // 100)
    meet(game, "study")
    assert (leader(game).level, leader(game).hero.exp) == (40, 0)
    assert "exp" not in [entry["kind"] for entry in meet(game, "study")]


def test_only_level_twenty_announces_a_slot(game):
    logs = [do(game, f"grant level {level}") for level in (19, 20, 40)]
    slots = [[entry["slots"] for entry in entries(log, "slot")] for log in logs]
    assert slots == [[], [5], []]


def test_exp_adds_up_from_battle_to_battle(game):
    for _ in range(2):
        meet(game, "pair", "grant outcome win")
    assert leader(game).hero.exp == 120 // 4 + 120 // 4


def test_a_hook_may_let_the_party_know_an_item_on_sight(game):
    do(game, "grant mystery test:ring", "grant gold 1", "grant mystery test:brew")
    assert (game.scene().unidentified, game.scene().inventory) == (["Band"], {"test:brew": 1})
