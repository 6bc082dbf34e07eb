"""What the verbs do to units, and that they return what really happened."""

import pytest
from kit import arena
from kit.arena import NO_STAGES, ada, beast, bob, foe
from kit.battles import amounts, chances, refusals, turns
from kit.logs import entries, said
from kit.runs import do

from shardfall.errors import ScriptError

# Skills aimed at an enemy, `it`. Each says what it returns. `pal` is bob.
SCRIPTS = {
    "spare": "return ctx:damage(it, 9999, { lethal = false })",
    "hurt_pal": "return ctx:damage(pal, 5)",
    "strike_pal": "return ctx:attack(pal).hit",
    "heal_pal": "return ctx:heal(pal, 50)",
    "feed_pal": "return ctx:mana(pal, 50)",
    "drain_pal": "return ctx:mana(pal, -50)",
    "boost_pal": 'return ctx:stage(pal, "atk", 2)',
    "shield_pal": "return ctx:shield(pal, 5)",
    "push_pal": "return ctx:move(pal, 6)",
    "raise_little": "return ctx:revive(pal, 0)",
    "raise_much": "return ctx:revive(pal, 9999)",
    "raise_gone": "ctx:dismiss(pal); return ctx:revive(pal, 5)",
    "push_onto": "return ctx:move(pal, 2)",
    "swap_pal": "return ctx:swap(ctx.user, pal)",
    "swap_self": "return ctx:swap(ctx.user, ctx.user)",
    "swap_enemy": "return ctx:swap(pal, it)",
    "swap_gone": "ctx:dismiss(pal); return ctx:swap(ctx.user, pal)",
    "banish": "return ctx:dismiss(it)",
    "stay": 'return ctx:stage(it, "atk", 0)',
    "shorten": 'ctx:adjust(it:status("sleep"), { turns = 2 })',
    "wake": 'ctx:adjust(it:status("sleep"), { turns = 0 })',
    "thicken": 'ctx:adjust(it:status("poison"), { level = 9 })',
    "flush": 'ctx:adjust(it:status("poison"), { level = 0 })',
    "overdose": 'return ctx:inflict(it, "poison", { level = 9 }).level',
    "dose": 'return ctx:inflict(it, "poison") ~= nil',
    "blame": 'return ctx:inflict(it, "burn").source.id',
    "cleanse": "return ctx:cure(it)",
    "thaw": 'ctx:retype(it, "water"); ctx:retype(it, "ice")',
    "flock": 'for _ = 1, 5 do ctx:summon("brawler") end',
    "volley": 'for _ = 1, 5 do ctx:summon("archer") end',
    "plant": 'return ctx:summon("brawler", { tile = 6, level = 4, side = "monsters" }).level',
    "crowd": 'return ctx:summon("brawler", { tile = 2 })',
    "fuse": 'ctx:schedule(1, "boom", 40)',
    "fuses": 'ctx:schedule(1, "boom", 1); ctx:schedule(0, "boom", 2); ctx:schedule(0, "boom", 3)',
    "teach": 'ctx:learn(it, "spit"); return ctx:learn(it, "spit")',
    "warn": 'ctx:mark("heroes", 2, "Look out")',
    "throw": "return ctx:roll(6)",
    "toss": "return tostring(ctx:chance(50)) .. tostring(ctx:chance(49.5))",
    "halve": "ctx:say(3 / 2)",
    "rare": "return ctx:chance(12.5)",
}

LUA = """
local function script(id, body)
  skill(id) {
    name = id, mana = 0, target = "enemy",
    use = function(ctx) ctx:say(tostring(body(ctx, ctx.target, ctx:unit("bob")))) end,
    handlers = { boom = function(ctx, amount) ctx:damage(ctx.target, amount) end },
  }
end

local function list_targets(ctx)
  for _, unit in ipairs(ctx.targets) do ctx:say(unit.id) end
end
local function picky(ctx)
  return #ctx.targets == 1 and ctx.target.hp < ctx.user.hp, "Not " .. ctx.targets[1].id .. "."
end
for _, kind in ipairs { "self", "enemy", "ally", "fallen_ally", "any_ally", "all_enemies",
                        "all_allies", "everyone" } do
  skill(kind) { name = kind, mana = 0, target = kind, use = list_targets }
  item(kind) { name = kind, target = kind, use = list_targets }
end
skill "picky" { name = "Picky", mana = 0, target = "enemy", usable = picky, use = list_targets }
item "picky" { name = "Picky", target = "enemy", usable = picky, use = list_targets }
local function meddle(ctx) ctx:heal(ctx.user, 1) end
skill "meddler" { name = "Meddler", mana = 0, target = "self", usable = meddle, use = meddle }
item "meddler" { name = "Meddler", target = "self", usable = meddle, use = meddle }
local function crowded(ctx) return #ctx.targets > 1 end
skill "sweep" { name = "Sweep", mana = 0, target = "all_enemies", usable = crowded, use = meddle }
item "sweep" { name = "Sweep", target = "all_enemies", usable = crowded, use = meddle }
status "tickle" { name = "Tickle", on = { tick = function(ctx) ctx:damage(ctx.owner, 0) end } }
local stats = { max_hp = 500, atk = 1, def = 0, speed = 1 }
monster "stoic" { name = "Stoic", stats = stats, resist = { control = true } }
monster "softy" { name = "Softy", stats = stats, rank = "boss", resist = { control = false } }
item "clarity" { name = "Clarity", cures = { "confusion" }, use = list_targets }
item "incense" {
  name = "Incense", target = "all_allies", cures = { "sleep" },
  use = function(ctx)
    for _, unit in ipairs(ctx.targets) do ctx:cure(unit, "sleep") end
  end,
}
item "pinch" {
  name = "Pinch", cures = { "sleep" },
  usable = function(ctx) return ctx.target.hp > 1 and ctx.user.hp > 1 end,
  use = function(ctx) ctx:cure(ctx.target, "sleep") end,
}
""" + "".join(f'script("{k}", function(ctx, it, pal) {v} end)\n' for k, v in SCRIPTS.items())


def fight(*args, **keys):
    return arena.fight(*args, lua=LUA, **keys)


def cast(script, pal=None, target=None, **keys):
    heroes = [ada(f"test:{script} dummy"), bob(**pal or {})]
    return fight(heroes, [foe(**target or {}), foe(id="other", tile=3)], **keys)


def test_damage_that_is_not_lethal_leaves_one_hp():
    result = cast("spare")
    assert (said(result.log), result["dummy"]["hp"]) == (["4999"], 1)


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        *((f"{verb}_pal", "0") for verb in ("hurt", "heal", "feed", "drain", "boost")),
        ("strike_pal", "false"),
        ("shield_pal", "nil"),
        ("push_pal", "false"),
    ],
)
def test_a_verb_does_nothing_to_the_fallen(script, answer):
    fallen = {"hp": 0, "mana": 100}
    result = cast(script, fallen)
    assert (said(result.log), result["bob"]) == ([answer], cast("stay", fallen)["bob"])


@pytest.mark.parametrize(
    ("script", "before", "change"),
    [("feed_pal", 0, 50), ("feed_pal", 190, 10), ("drain_pal", 60, -50), ("drain_pal", 20, -20)],
)
def test_mana_stays_between_empty_and_full(script, before, change):
    result = cast(script, {"mana": before})
    assert (said(result.log), result["bob"]["mana"]) == ([str(change)], before + change)
    assert result.entries("mana", unit="bob", amount=change, mana=before + change)


@pytest.mark.parametrize(
    ("script", "before", "answer", "after"),
    [
        ("raise_little", 0, "true", 1),
        ("raise_much", 0, "true", 1000),
        ("raise_much", 5, "false", 5),
        ("raise_gone", 0, "false", 0),
    ],
)
def test_only_the_fallen_are_revived_and_within_their_hp(script, before, answer, after):
    result = cast(script, {"hp": before})
    assert (said(result.log), result["bob"]["hp"]) == ([answer], after)


@pytest.mark.parametrize(
    ("script", "answer", "tiles"),
    [
        ("push_pal", "true", (2, 6)),
        ("push_onto", "false", (2, 1)),
        ("swap_pal", "true", (1, 2)),
        ("swap_self", "false", (2, 1)),
        ("swap_enemy", "false", (2, 1)),
        ("swap_gone", "false", (2, 0)),
    ],
)
def test_a_move_takes_a_free_tile_and_a_swap_two_of_one_side(script, answer, tiles):
    result = cast(script)
    assert (said(result.log), (result["ada"]["tile"], result["bob"]["tile"])) == ([answer], tiles)


def test_a_dismissed_unit_leaves_the_grid_without_a_death():
    result = cast("banish", target={"statuses": ["burn"], "stages": {"atk": 2}})
    gone = result["dummy"]
    assert (gone["hp"], gone["tile"], gone["statuses"], gone["stages"]) == (0, 0, {}, NO_STAGES)
    assert (said(result.log), result.entries("fell"), turns(result, "dummy")) == (["true"], [], [])


def test_a_stage_change_of_nothing_is_no_change():
    result = cast("stay")
    assert (said(result.log), result.entries("stage")) == (["0"], [])


@pytest.mark.parametrize(
    ("script", "status", "after"),
    [
        ("shorten", "sleep", {"level": 1, "turns": 1}),  # it has lost one turn since
        ("wake", "sleep", None),
        ("thicken", "poison", {"level": 5, "turns": None}),
        ("flush", "poison", None),
    ],
)
def test_adjusting_sets_level_or_turns_and_zero_ends_the_status(script, status, after):
    result = cast(script, target={"statuses": [status]}, duration=7)
    assert result["dummy"]["statuses"].get(status) == after
    assert len(result.entries("status_ended", reason="expired")) == (after is None)


@pytest.mark.parametrize(
    ("script", "statuses", "answer"),
    [
        ("overdose", [], "5"),
        ("dose", ["poison"] * 4, "true"),
        ("dose", ["poison"] * 5, "false"),
        ("blame", [], "ada"),
        ("cleanse", ["burn", "root", "shield"], "2"),
        ("cleanse", ["shield"], "0"),
    ],
)
def test_inflicting_and_curing_return_what_changed(script, statuses, answer):
    result = cast(script, target={"statuses": statuses})
    assert said(result.log) == [answer]
    assert len(result.entries("nothing_to_cure", unit="dummy")) == (answer == "0")


def test_a_new_type_lasts_until_the_battle_ends():
    user = ada("test:thaw", "test:bolt_fire", "flee")
    result = fight(user, rounds=3, flee=True)
    assert (result.lost("dummy"), result["dummy"]["type"]) == (200, "physical")


def test_marks_end_with_the_battle():
    with arena.open_battle(ada("test:warn"), foe(), lua=LUA) as game:
        do(game, "skill test:warn dummy")
        assert game.scene().marks == {("heroes", 2): "Look out"}
        do(game, "grant rolls flee 1", "wait", "flee")
        assert game.scene().marks == {}


@pytest.mark.parametrize(
    ("script", "tile", "first"),
    [("flock", 6, {1, 2, 3}), ("flock", 4, {1, 2, 3}), ("volley", 1, {4, 5, 6})],
)
def test_a_summon_takes_a_free_tile_that_suits_its_reach(script, tile, first):
    result = fight(ada(f"test:{script}", tile=tile))
    tiles = [entry["tile"] for entry in result.entries("summon", side="heroes")]
    assert (set(tiles[:3]), sorted([tile, *tiles])) == (first, [1, 2, 3, 4, 5, 6])
    assert len({unit["name"] for unit in result.units.values()}) == 7


def test_a_summon_may_be_given_a_side_a_level_and_a_tile():
    result = cast("plant")
    assert said(result.log) == ["4"] and result.entries("summon", side="monsters", tile=6)
    assert said(cast("crowd").log) == ["nil"]


def test_a_handler_runs_once_before_the_ticks_of_its_round():
    result = cast("fuse", target={"statuses": ["burn"]}, rounds=3)
    assert amounts(result, unit="dummy") == [300, 40, 300, 300]
    assert amounts(result, source="ada") == [40]


def test_a_later_handler_holds_up_no_earlier_one():
    assert amounts(cast("fuses", rounds=2)) == [2, 3, 1]


def test_a_handler_that_decides_the_battle_is_the_last_thing_in_it():
    result = fight(ada("test:fuses", statuses=["burn"]), foe(hp=2))
    assert (result.outcome, amounts(result)) == ("win", [2])


def test_a_monster_learns_a_skill_once():
    result = cast("teach")
    learnt = result.entries("learn", unit="dummy", ready=True)
    assert (said(result.log), len(learnt)) == (["false"], 1)


def test_a_chance_may_be_a_fraction_of_a_percent():
    user = ada(*["test:rare"] * 300, stats={"speed": 30})
    result = fight(user, rounds=100)
    assert abs(said(result.log).count("true") - 37.5) < 23  # four sigma
    assert set(chances(result, "chance")) == {12}


HEROES = [bob(tile=3), bob(id="cy", tile=1, hp=0)]
MONSTERS = [foe(), foe(id="left", tile=1, hp=5), foe(id="down", tile=3, hp=0)]


@pytest.mark.parametrize("verb", ["skill", "item"])
@pytest.mark.parametrize(
    ("kind", "offered", "reached"),
    [
        ("self", [""], ["ada"]),
        ("enemy", ["left", "dummy"], ["left"]),
        ("ally", ["ada", "bob"], ["ada"]),
        ("fallen_ally", ["cy"], ["cy"]),
        ("any_ally", ["cy", "ada", "bob"], ["cy"]),
        ("all_enemies", [""], ["dummy", "left"]),
        ("all_allies", [""], ["ada", "bob"]),
        ("everyone", [""], ["ada", "bob", "dummy", "left"]),
    ],
)
def test_whom_each_kind_of_target_means(verb, kind, offered, reached):
    name = f"test:{kind}"
    with arena.open_battle([ada(name), *HEROES], MONSTERS, lua=LUA, items=[name]) as game:
        commands = [command for command in game.candidates() if command[:2] == (verb, name)]
        assert ["".join(command[2:]) for command in commands] == offered
        named = [unit for unit in game.scene().units if not game.refusal((verb, name, unit))]
        assert set(named) == set(offered) - {""}
        log = game.apply(commands[0])
    assert sorted(said(log)) == reached


def test_a_skill_with_nobody_to_aim_at_is_offered_with_its_refusal():
    with arena.open_battle(ada("test:fallen_ally"), lua=LUA) as game:
        assert "fallen ally" in dict(game.choices())["skill", "test:fallen_ally"]


@pytest.mark.parametrize("verb", ["", "item "])
def test_usable_sees_the_user_and_the_target_and_gives_its_reason(verb):
    actions = [f"{verb}test:picky {target}" for target in ("dummy", "left")]
    result = fight(ada(*actions), MONSTERS, items=["test:picky"])
    assert (refusals(result), said(result.log)) == (["Not dummy."], ["left"])


def test_an_item_reaches_every_tile():
    user = ada("item test:enemy behind", tile=4)
    result = fight(user, [foe(), foe(id="behind", tile=5)], items=["test:enemy"])
    assert said(result.log) == ["behind"]


@pytest.mark.parametrize(
    ("kind", "target"), [("self", "dummy"), ("ally", "hurt"), ("all_enemies", "ada")]
)
def test_a_monsters_special_need_not_be_aimed_at_an_enemy(kind, target):
    healer = beast("spitter", skills=[f"test:{kind}"], hp=2000)
    friends = [foe(id="hurt", tile=3, hp=1500), foe(id="small", tile=1, stats={"max_hp": 10})]
    assert said(fight(ada(), [healer, *friends]).log) == [target]


def test_a_cure_for_the_whole_party_may_take_a_lost_turn():
    heroes = [ada(statuses=["sleep"]), bob(statuses=["sleep"])]
    rolls = {"duration": 5}
    with arena.open_battle(heroes, rolls=rolls, lua=LUA, items=["test:incense"]) as game:
        assert game.legal() == [("item", "test:incense"), ("wait",)]
        assert game.scene().held_by == "sleep" and game.preview(game.legal()[0]).effects
        do(game, "item test:incense")
        assert (game.prompt, game.actor, game.scene().held_by) == ("action", "bob", "")


@pytest.mark.parametrize(("hp", "prompt"), [(2, "rescue"), (1, "action")])
def test_a_cure_that_is_not_usable_is_not_offered(hp, prompt):
    with arena.open_battle(ada(statuses=["sleep"], hp=hp), lua=LUA, items=["test:pinch"]) as game:
        assert game.prompt == prompt


@pytest.mark.parametrize("verb", ["skill", "item"])
def test_usable_may_change_nothing(verb):
    game = arena.open_battle(ada("test:meddler"), lua=LUA, items=["test:meddler"])
    with game, pytest.raises(ScriptError, match="'usable': a query"):
        do(game, f"{verb} test:meddler")


@pytest.mark.parametrize("verb", ["", "item "])
def test_usable_sees_every_target(verb):
    user = ada(f"{verb}test:sweep")
    assert refusals(fight(user, MONSTERS, items=["test:sweep"])) == []
    assert "Sweep" in refusals(fight(user, items=["test:sweep"]))[0]


def test_a_tick_of_nothing_takes_nothing():
    assert fight(ada(statuses=["test:tickle"])).lost("ada") == 0


@pytest.mark.parametrize(("script", "answers"), [("throw", {"3", "4"}), ("toss", {"truefalse"})])
def test_a_preview_takes_the_middle_of_a_roll_and_the_likelier_way(script, answers):
    with arena.open_battle(ada(f"test:{script}"), lua=LUA) as game:
        effects = game.preview(("skill", f"test:{script}", "dummy")).effects
    assert {effect["text"] for effect in entries(effects, "say")} in [
        {answer} for answer in answers
    ]


def test_a_preview_puts_back_what_it_removed_in_its_old_place():
    target = foe(statuses=["burn", "shield", "root"])
    with arena.open_battle(ada("test:cleanse"), target, lua=LUA) as game:
        before = list(game.peek().items())
        for _ in range(2):
            effects = game.preview(("skill", "test:cleanse", "dummy")).effects
            assert [e["status"] for e in effects if "status" in e] == [
                "burn",
                "root",
            ]
        assert list(game.peek().items()) == before


def test_the_battles_end_cancels_a_handler():
    with arena.open_battle(ada("test:fuse"), lua=LUA) as game:
        before = set(game.peek())
        do(game, "skill test:fuse dummy", "wait", "grant rolls flee 1", "flee")
        assert (game.over, set(game.peek())) == (True, before)


@pytest.mark.parametrize(("monster", "second"), [("stoic", "attack"), ("softy", "lost")])
def test_a_monsters_own_resistance_goes_before_its_ranks(monster, second):
    sleeper = beast(monster, statuses=["sleep"])
    assert turns(fight(ada(), sleeper, rounds=2, duration=7, tactic=1), "dummy") == ["lost", second]


def test_a_lost_turn_may_go_to_curing_any_hard_control_but_nothing_milder():
    patient = ada(statuses=["sleep", "freeze", "confusion"])
    with arena.open_battle(patient, lua=LUA, items=["test:ember", "test:clarity"]) as game:
        assert game.legal() == [("item", "test:ember", "ada"), ("wait",)]


def test_a_change_of_level_is_logged_with_its_size():
    result = cast("thicken", target={"statuses": ["poison"] * 2})
    assert result.entries("status_changed", unit="dummy", level=5, change=3, turns=None)


def test_a_fraction_is_said_as_a_decimal():
    assert said(cast("halve").log)[0] == "1.5"


def test_several_targets_come_by_tile():
    assert said(fight([ada("test:all_allies"), bob()]).log) == ["bob", "ada"]


def test_a_scenario_names_and_equips_its_units_and_fills_the_bag():
    heroes = [ada(name="Lady Ada", armour="test:fur"), bob(hp=0, stages={"atk": 2})]
    result = fight(heroes, items=["test:tonic"] * 2)
    assert (result["ada"]["name"], result["ada"]["type"]) == ("Lady Ada", "ice")
    assert (result.items, result["bob"]["stages"]) == ({"test:tonic": 2}, NO_STAGES)
