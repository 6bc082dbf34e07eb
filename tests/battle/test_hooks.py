"""Who hears a hook, what it is told, and what its answer does."""

import pytest
from kit import arena
from kit.arena import ada, beast, bob, foe
from kit.battles import amounts, chances, refusals, turns
from kit.logs import entries, said
from kit.runs import do

from shardfall.errors import ScriptError

ACTION = "unit action skill item target"
BLOW = "unit source target style type accuracy crit scale bonus cancel"
FIELDS = {
    "before_turn": "unit first cancel",
    "before_action": f"{ACTION} cancel",
    "before_attack": BLOW,
    "before_hit": BLOW,
    "before_damage": "unit source cause type by amount cancel",
    "before_heal": "unit source cause amount cancel",
    "before_status": "unit source status level turns cancel",
    "before_stage": "unit source stat by cancel",
    "before_death": "unit source cause cancel",
    "battle_start": "",
    "battle_end": "outcome",
    "entered": "unit",
    "round_start": "round",
    "tick": "unit",
    "round_end": "round",
    "turn_start": "unit",
    "turn_end": "unit",
    "acted": ACTION,
    "hit_landed": "unit target amount crit style type",
    "damaged": "unit source cause type by amount",
    "healed": "unit source cause amount",
    "status_added": "unit source status",
    "status_removed": "unit status reason",
    "died": "unit source cause",
    "revived": "unit",
}

# The hooks of each status.
STATUSES = {
    "double": "before_attack = function(_, e) e.scale = 2 end",
    "third": "before_hit = function(_, e) e.scale = 1 / 3 end",
    "heavy": "before_attack = function(_, e) e.bonus = 7 end",
    "fiery": 'before_attack = function(_, e) e.type = "fire" end',
    "plain": "before_attack = function(_, e) e.type = nil end",
    "sharp": "before_attack = function(_, e) e.crit = e.crit + 30 end",
    "blunt": "before_attack = function(_, e) e.crit = e.crit - 30 end",
    "deadly": "before_attack = function(_, e) e.crit = 200 end",
    "ghost": "before_hit = cancel",
    "stone": "before_damage = cancel",
    "immune": "before_status = cancel",
    "steady": "before_stage = cancel",
    "undying": "before_death = cancel",
    "frozen": "before_turn = cancel",
    "timid": "before_action = cancel",
    "soft": "before_damage = function(_, e) e.amount = e.amount + 1 end",
    "blessed": "before_heal = function(_, e) e.amount = 2 * e.amount end",
    "porous": "before_status = function(_, e) e.level, e.turns = 3, 9 end",
    "dry": "before_status = function(_, e) e.level = 0 end",
    "contrary": "before_stage = function(_, e) e.by = -e.by end",
    "numb": "before_stage = function(_, e) e.by = 0 end",
    "phoenix": "before_death = function(ctx, e) e.cancel = true; ctx:heal(ctx.owner, 40) end",
    "brink": "before_death = function(ctx, e) ctx:say(ctx:damage(ctx.owner, 5)) end",
    "lure": "any_before_action = function(ctx, e) if e.target then e.target = ctx.owner end end",
    "cheap": 'cost = function(_, e) if e.skill == "test:spit" then e.value = 2 end end',
    "barred": "can_act = function(_, e) e.value = words(e, ACTION) end",
    "shut": "can_act = function(_, e) e.value = false end",
    "strong": 'stat = function(ctx, e) if e.stat == "atk" then e.value = 2 * ctx.owner.atk end end',
    "hollow": 'stat = function(_, e) if e.stat == "max_hp" then e.value = 0 end end',
    "waning": """stat = function(ctx, e)
      if e.stat == "max_mana" and ctx.owner.guarding then e.value = 30 end
      if e.stat == "max_hp" and ctx.state.late then e.value = 300 end
    end, round_end = function(ctx) ctx.state.late = true end""",
    "own": 'turn_start = function(ctx, e) ctx:say("own " .. e.unit.id) end',
    "nosy": 'any_turn_start = function(ctx, e) ctx:say("nosy " .. e.unit.id) end',
    "crier": 'round_start = function(ctx) ctx:say("crier " .. ctx.owner.id) end',
    "visit": """applied = function(ctx, e) ctx:say("applied " .. words(e, "unit")) end,
      ended = function(ctx, e) ctx:say("ended " .. words(e, "unit reason")) end""",
    "purge": 'turn_start = function(ctx) ctx:cure(ctx.owner, "own") end',
    "cast": 'choose_action = function(_, e) e.skill = "spit" end',
    "aim": 'choose_action = function(ctx, e) e.action, e.target = "attack", ctx:enemies()[2] end',
    "lunge": 'choose_action = function(_, e) e.action = "attack" end',
    "cower": 'choose_action = function(_, e) e.action = "defend" end',
    "stray": "choose_action = function(_, e) e.tile = 3 end",
    "hushed": 'can_act = function(_, e) e.value = e.skill ~= "test:spit" end',
    "aloof": 'can_act = function(_, e) e.value = not e.target or e.target.id ~= "ada" end',
    "tired": 'stat = function(_, e) if e.stat == "max_mana" then e.value = 4 end end',
    "sealed": "before_heal = cancel",
    "counted": "turn_start = function(ctx) ctx:say(ctx.status.level) end",
    "meddling": "cost = function(ctx) ctx:heal(ctx.owner, 1) end",
    "weak": 'can_act = function(_, e) e.value = e.action ~= "skill" or e.skill ~= "slash" end',
    "muse": "choose_action = function() end",
    **{
        f"dies_{hook}": f"{hook} = function(ctx) ctx:dismiss(ctx.owner) end"
        for hook in FIELDS.keys() | {"choose_action"}
    },
}

LUA = f"""
local ACTION = "{ACTION}"
local function cancel(_, e) e.cancel = true end
local function words(e, names)
  local found = {{}}
  for name in names:gmatch("%S+") do
    local value = e[name]
    if value and (name == "unit" or name == "source" or name == "target") then value = value.id end
    found[#found + 1] = tostring(value)
  end
  return table.concat(found, " ")
end

local spying = {{}}
for hook, names in pairs {{ {", ".join(f'{k} = "{v}"' for k, v in FIELDS.items())} }} do
  spying[hook] = function(ctx, e) ctx:say(hook .. ": " .. words(e, names)) end
end
rule "spy" {{ priority = 1000, on = spying }}

for id, priority in pairs {{ early = 5, middle = 0, also = 0, late = -5 }} do
  local on = {{ before_damage = function(ctx) ctx:say(id) end }}
  status(id) {{ name = id, priority = priority, on = on }}
end
biome "gale" {{
  name = "Gale", on = {{ entered = function(ctx, e) ctx:stage(e.unit, "speed", 1) end }},
}}
skill "balm" {{
  name = "Balm", mana = 0, target = "self",
  use = function(ctx) ctx:say(ctx:heal(ctx.user, 30)) end,
}}
item "ears" {{
  name = "Ears", slot = "armour",
  on = {{ any_turn_start = function(ctx) ctx:say(ctx.owner:wears("armour")) end }},
}}
biome "mire" {{ name = "Mire", on = {{ before_turn = cancel }} }}
skill "tire" {{
  name = "Tire", mana = 0, target = "enemy",
  use = function(ctx) ctx:inflict(ctx.target, "tired"); ctx:say(ctx.target.mana) end,
}}
skill "mend" {{
  name = "Mend", mana = 0, target = "any_ally",
  use = function(ctx) if not ctx:revive(ctx.target, 9) then ctx:heal(ctx.target, 30) end end,
}}
skill "sap" {{
  name = "Sap", mana = 0, target = "enemy",
  use = function(ctx) ctx:say(ctx:stage(ctx.target, "def", -2)) end,
}}
skill "jab" {{
  name = "Jab", mana = 0, target = "enemy", crit = 15, accuracy = -1,
  use = function(ctx)
    ctx:say(words(ctx:attack(ctx.target), "hit crit damage killed effectiveness"))
  end,
}}
skill "nick" {{
  name = "Nick", mana = 0, target = "enemy",
  use = function(ctx) ctx:say(ctx:damage(ctx.target, 7)) end,
}}
""" + "".join(
    f'status "{name}" {{ name = "{name}", on = {{ {on} }} }}\n'
    for name, on in sorted(STATUSES.items())
)


def fight(*args, **keys):
    return arena.fight(*args, lua=LUA, **keys)


def having(*names):
    return {"statuses": [f"test:{name}" for name in names]}


def heard(result, hook):
    """The fields of each call of the hook, in the order of `FIELDS`."""
    lines = (text.partition(": ") for text in said(result.log))
    return [fields for name, _, fields in lines if name == hook]


def remarks(result):
    return [text for text in said(result.log) if ": " not in text]


def test_the_hooks_of_a_battle_come_in_order():
    result = fight(ada("wait", "attack"), foe(hp=1), rounds=2)
    turn = ["turn_start", "before_turn", "before_action"]
    blow = ["before_attack", "before_hit", "before_damage", "before_death", "damaged", "died"]
    assert [entry["text"].partition(":")[0] for entry in result.entries("say")] == [
        *("battle_start", "entered", "entered", "round_start"),
        *[*turn, "acted", "turn_end"] * 2,
        *("tick", "tick", "round_end", "round_start"),
        *(*turn, *blow, "hit_landed", "acted", "turn_end", "battle_end"),
    ]
    assert (heard(result, "round_start"), heard(result, "round_end")) == (["1", "2"], ["1"])
    assert heard(result, "battle_end") == ["win"]
    assert heard(result, "entered") == heard(result, "tick") == ["ada", "dummy"]
    assert heard(result, "turn_start") == heard(result, "turn_end") == ["ada", "dummy", "ada"]


@pytest.mark.parametrize(
    ("action", "hook", "fields"),
    [
        ("test:spit", "before_action", "ada skill test:spit nil dummy false"),
        ("test:spit", "before_attack", "ada ada dummy spell fire 0 0 1 0 false"),
        ("test:jab", "before_hit", "dummy ada dummy physical physical -1 15 1 0 false"),
        ("attack", "before_hit", "dummy ada dummy attack physical 0 0 1 0 false"),
        ("test:spit", "before_damage", "dummy ada hit fire test:spit 200 false"),
        ("test:spit", "before_death", "dummy ada hit false"),
        ("test:spit", "damaged", "dummy ada hit fire test:spit 150"),
        ("test:spit", "died", "dummy ada hit"),
        ("test:spit", "hit_landed", "ada dummy 150 false spell fire"),
        ("test:spit", "acted", "ada skill test:spit nil dummy"),
        ("attack", "damaged", "dummy ada hit physical nil 100"),
        ("test:prick", "before_damage", "dummy ada direct nil test:prick 7 false"),
        ("test:prick", "damaged", "dummy ada direct nil test:prick 7"),
        ("item test:tonic", "acted", "ada item nil test:tonic ada"),
        ("item test:tonic", "before_heal", "ada ada item 100 false"),
        ("item test:tonic", "healed", "ada ada item 60"),
        ("test:give_root", "before_status", "dummy ada root 1 3 false"),
        ("test:give_root", "status_added", "dummy ada root"),
        ("test:give_stun", "status_removed", "dummy stun expired"),
        ("test:sap", "before_stage", "dummy ada def -2 false"),
        ("test:mend bob", "revived", "bob"),
    ],
)
def test_a_hook_is_told_what_happens(action, hook, fields):
    result = fight([ada(action, hp=940), bob(hp=0)], foe(hp=150), items=["test:tonic"])
    assert heard(result, hook)[0] == fields


def test_a_summon_enters_and_the_fallen_do_not():
    result = fight([ada("test:call"), bob(hp=0)])
    assert heard(result, "entered") == ["ada", "dummy", result.entries("summon")[0]["unit"]]


def test_a_turn_of_two_actions_starts_and_ends_once():
    result = fight(ada(stats={"speed": 20}))
    assert heard(result, "before_turn") == ["ada true false", "dummy true false", "ada false false"]
    assert heard(result, "turn_start") == ["ada", "dummy"]
    assert heard(result, "turn_end") == ["dummy", "ada"]


def test_a_heal_of_nothing_is_not_announced():
    assert heard(fight(ada("test:mend")), "healed") == []


def test_a_status_hears_that_it_came_and_why_it_went():
    result = fight(ada("attack", **having("visit")), foe(hp=1, **having("visit")))
    assert remarks(result) == [
        *("applied ada", "applied dummy"),
        *("ended dummy death", "ended ada battle_end"),
    ]
    cured = fight(ada("attack"), foe(statuses=["sleep"]), duration=3)
    assert heard(cured, "status_removed") == ["dummy sleep cured"]


def test_only_an_any_hook_hears_of_others_and_all_hear_of_the_round():
    result = fight(ada(**having("own", "crier")), foe(**having("nosy", "crier")))
    assert remarks(result) == ["crier ada", "crier dummy", "own ada", "nosy ada", "nosy dummy"]


def test_higher_priority_goes_first_and_then_the_older_status():
    for first in ("wait", "test:call"):  # a newcomer changes nothing
        target = foe(**having("late", "middle", "early", "also"))
        result = fight(ada(first, "test:prick dummy"), target, rounds=2, hit=False)
        assert remarks(result) == ["early", "middle", "also", "late"]


def test_cancelling_ends_the_chain():
    assert remarks(fight(ada("attack"), foe(**having("early", "stone", "late")))) == ["early"]


def test_a_status_that_an_earlier_hook_removed_is_passed_over():
    assert remarks(fight(ada(**having("purge", "own")))) == []


@pytest.mark.parametrize("order", [("heavy", "double"), ("double", "heavy")])
def test_no_scale_multiplies_a_bonus(order):
    assert fight(ada("attack", **having(*order))).lost("dummy") == 2 * 100 + 7
    result = fight(ada("attack", **having(*order)), foe(**having("third")))
    assert result.lost("dummy") == 2 * 100 // 3 + 7


def test_defend_halves_a_bonus_too():
    result = fight(ada("attack", **having("heavy")), foe("defend", stats={"speed": 12}))
    assert result.lost("dummy") == (100 + 7) // 2


@pytest.mark.parametrize(("status", "damage"), [("fiery", 200), ("plain", 100)])
def test_a_hook_may_change_a_hits_type(status, damage):
    result = fight(ada("test:bolt_water", **having(status)), foe(type="nature"))
    assert result.lost("dummy") == damage


@pytest.mark.parametrize(("status", "chance"), [("sharp", 50), ("blunt", 0), ("deadly", 100)])
def test_a_hook_changes_the_crit_chance_within_0_and_100(status, chance):
    assert chances(fight(ada("test:jab", **having(status))), "crit") == [chance]


def test_nothing_that_aids_a_blow_aids_one_at_oneself():
    statuses = ["confusion", "test:double", "test:third"]
    result = fight(ada("attack", statuses=statuses), disrupt=True, duration=4)
    assert (result.lost("ada"), heard(result, "hit_landed")) == (100 // 3, [])


@pytest.mark.parametrize(
    ("target", "rolls", "answer"),
    [
        ({}, {}, "true false 100 false 100"),
        ({"type": "arcane", "hp": 350}, {"crit": True}, "true true 350 true 200"),
        ({}, {"hit": False}, "false false 0 false 100"),
        (having("ghost"), {}, "false false 0 false 100"),
        (having("stone"), {}, "true false 0 false 100"),
        (having("soft"), {}, "true false 101 false 100"),
        ({"hp": 60, **having("undying")}, {}, "true false 59 false 100"),
    ],
)
def test_an_attack_returns_what_really_happened(target, rolls, answer):
    assert remarks(fight(ada("test:jab"), foe(**target), **rolls)) == [answer]


@pytest.mark.parametrize(
    ("action", "status", "what"),
    [
        ("attack", "ghost", "hit"),
        ("attack", "stone", "damage"),
        ("test:give_burn", "immune", "status"),
        ("test:give_burn", "dry", "status"),
        ("test:sap", "steady", "stage"),
        ("test:sap", "numb", "stage"),
    ],
)
def test_what_a_hook_blocks_leaves_its_target_as_it_was(action, status, what):
    result = fight(ada(action), foe(**having(status)))
    assert len(result.entries("blocked", unit="dummy", what=what)) == 1
    assert result["dummy"] == fight(ada(), foe(**having(status)))["dummy"]


@pytest.mark.parametrize(("status", "moved"), [("contrary", 2), ("steady", 0), ("soft", -2)])
def test_a_hook_may_change_how_far_a_stage_moves(status, moved):
    result = fight(ada("test:sap"), foe(**having(status)))
    assert (result["dummy"]["stages"]["def"], remarks(result)) == (moved, [str(moved)])


def test_a_hook_may_change_a_heal():
    assert fight(ada("test:mend", hp=100, **having("blessed")))["ada"]["hp"] == 160


def test_a_hook_may_change_a_statuss_level_and_turns():
    result = fight(ada(), foe("test:give_poison ada"), rounds=1)
    assert result["ada"]["statuses"]["poison"] == {"level": 1, "turns": None}
    result = fight(ada(**having("porous")), foe("test:give_poison ada"))
    assert result["ada"]["statuses"]["poison"] == {"level": 3, "turns": 9}


@pytest.mark.parametrize(("status", "hp"), [("undying", 1), ("phoenix", 41)])
def test_a_cancelled_death_leaves_one_hp_plus_any_healing(status, hp):
    result = fight(ada("attack", "attack"), foe(hp=100, **having(status)), rounds=2)
    assert (result["dummy"]["hp"], len(heard(result, "before_death"))) == (hp, 2)


def test_a_unit_cannot_be_hurt_while_its_death_is_decided():
    result = fight(ada("attack"), foe(hp=100, **having("brink")))
    assert (remarks(result), amounts(result), result.outcome) == (["0"], [100], "win")


def test_a_cancelled_action_spends_no_mana_or_item():
    user = ada("test:spit", "item test:tonic", **having("timid"))
    result = fight(user, rounds=2, items=["test:tonic"])
    assert (result["ada"]["mana"], result.items, amounts(result)) == (200, {"test:tonic": 1}, [])
    assert len(result.entries("interrupted", unit="ada")) == 2


def test_reach_does_not_bind_a_new_target():
    result = fight(ada("attack dummy"), [foe(), foe(id="behind", tile=5, **having("lure"))])
    assert (result.lost("dummy"), result.lost("behind")) == (0, 100)


def test_a_boss_resists_only_hard_control():
    result = fight(ada(), beast("tyrant", **having("frozen")), rounds=2)
    assert turns(result, "dummy") == ["lost", "lost"]
    assert len(result.entries("turn_lost", unit="dummy", status="test:frozen")) == 2


def test_a_hook_may_change_a_cost():
    assert fight(ada("test:spit", mana=2, **having("cheap"))).lost("dummy") == 200
    assert fight(ada("test:spit", **having("cheap")))["ada"]["mana"] == 198


def test_a_ban_gives_its_reason_and_never_covers_waiting():
    actions = ("attack dummy", "test:spit dummy", "item test:tonic ada", "defend", "move 1", "flee")
    result = fight(ada(*actions, "wait", **having("barred")), items=["test:tonic"])
    assert refusals(result) == [
        "ada attack nil nil dummy",
        "ada skill test:spit nil dummy",
        "ada item nil test:tonic ada",
        *(f"ada {action} nil nil nil" for action in ("defend", "move", "flee")),
    ]
    assert turns(result, "ada") == ["wait"]


def test_a_monster_that_may_do_nothing_waits():
    assert turns(fight(ada(), beast("brawler", **having("shut"))), "dummy") == ["wait"]


def test_inside_a_stat_hook_stats_read_as_without_it():
    assert amounts(fight(ada("attack", "attack", **having("strong")), rounds=2)) == [200, 200]


def test_no_hook_takes_max_hp_below_one():
    unit = fight(ada(**having("hollow")))["ada"]
    assert (unit["hp"], unit["max_hp"]) == (1, 1)


def test_hp_and_mana_follow_a_maximum_that_a_hook_lowers():
    unit = fight(ada("defend", **having("waning")), foe())["ada"]
    assert (unit["hp"], unit["mana"]) == (300, 30)


@pytest.mark.parametrize(
    ("status", "mana", "taken"),
    [
        ("cast", 5, ("skill", "left")),
        ("cast", 4, ("wait", None)),  # the rules do not allow it
        ("aim", 0, ("attack", "dummy")),
        ("lunge", 0, ("attack", "left")),
        ("cower", 0, ("defend", None)),
        ("stray", 0, ("move", None)),
        ("muse", 0, ("wait", None)),
    ],
)
def test_a_hook_may_choose_the_action(status, mana, taken):
    user = ada(skills=["test:spit"], mana=mana, **having(status))
    (action,) = fight(user, [foe(), foe(id="left", tile=1)]).entries("action", unit="ada")
    assert (action["action"], action["target"]) == taken


def test_a_chosen_action_takes_the_first_legal_target():
    result = fight(ada(tile=3, **having("lunge")), [foe(id="far", tile=1), foe()])
    assert (result.lost("far"), result.lost("dummy")) == (0, 100)


@pytest.mark.parametrize("hook", ["turn_start", "before_turn", "choose_action", "before_action"])
def test_a_unit_that_a_hook_removes_does_not_act_and_the_round_goes_on(hook):
    result = fight([ada("attack", **having(f"dies_{hook}")), bob("attack")])
    assert (turns(result, "ada"), amounts(result, source="bob")) == ([], [100])


@pytest.mark.parametrize("hook", ["turn_start", "before_turn", "choose_action"])
def test_a_hook_that_decides_the_battle_ends_it(hook):
    result = fight(ada(**having(f"dies_{hook}")), foe("defend"))
    assert (result.outcome, result.entries("action")) == ("loss", [])


@pytest.mark.parametrize(
    ("action", "hook", "effect"),
    [
        ("attack dummy", "before_hit", "hit"),
        ("test:nick dummy", "before_damage", "damage"),
        ("test:give_burn dummy", "before_status", "status"),
        ("test:sap dummy", "before_stage", "stage"),
    ],
)
def test_nothing_happens_to_a_target_that_a_hook_removes(action, hook, effect):
    result = fight(ada(action), [foe(**having(f"dies_{hook}")), foe(id="other", tile=1)])
    after = result.log[result.log.index(*result.entries("dismiss", unit="dummy")) :]
    assert effect not in [entry["kind"] for entry in after]
    assert set(remarks(result)) <= {"0"}


@pytest.mark.parametrize(("hp", "lines"), [(1, ["test:ears"] * 3), (0, [])])
def test_only_the_living_hear_of_others(hp, lines):
    result = fight([ada(), bob(hp=hp, armour="test:ears")])
    assert remarks(result) == lines


def test_a_status_that_lowers_a_maximum_clamps_at_once():
    assert remarks(fight(ada("test:tire"))) == ["4"]


def test_a_boss_that_shrugs_off_hard_control_still_loses_turns_to_the_rest():
    boss = beast("tyrant", statuses=["sleep", "test:frozen"])
    result = fight(ada(), boss, rounds=2, duration=7)
    assert [entry["status"] for entry in result.entries("turn_lost")] == ["sleep", "test:frozen"]


def test_a_turn_may_be_lost_to_something_other_than_a_status():
    with arena.open_battle(rounds=1, lua=LUA, biome="test:mire") as game:
        lost = [(e["unit"], e["status"]) for e in entries(game.opening, "turn_lost")]
    assert lost == [("ada", None), ("dummy", None)]


@pytest.mark.parametrize(
    ("keys", "action"),
    [
        ({"mana": 5}, "skill"),
        ({"mana": 2, **having("cheap")}, "skill"),
        ({"mana": 1, **having("cheap")}, "attack"),
        (having("hushed"), "attack"),
    ],
)
def test_a_monster_attacks_if_its_special_is_too_dear_or_banned(keys, action):
    assert turns(fight(ada(), beast("spitter", **keys)), "dummy") == [action]


def test_a_monster_whose_target_is_forbidden_takes_another():
    result = fight([ada(), bob()], beast("brawler", **having("aloof")))
    assert (result.lost("ada"), result.lost("bob")) == (0, 10)


def test_a_battle_may_be_decided_before_its_first_round():
    result = fight(ada(), foe(**having("dies_entered")))
    assert (result.outcome, result.rounds) == ("win", 0)


def test_a_cancelled_heal_gives_nothing():
    result = fight(ada("test:balm", hp=100, **having("sealed")))
    assert (remarks(result), result["ada"]["hp"]) == (["0"], 100)


def test_what_a_biome_does_has_no_source():
    with arena.open_battle(lua=LUA, biome="test:gale") as game:
        assert "before_stage: ada nil speed 1 false" in [entry["text"] for entry in game.opening]


def test_a_statuss_hook_has_its_status_before_and_after_a_summon():
    assert remarks(fight(ada("test:call", **having("counted")), rounds=2)) == ["1", "1"]


def test_a_unit_with_one_hp_acts_like_any_other():
    assert fight(ada("attack", hp=1)).lost("dummy") == 100


def test_a_maximum_that_an_action_lowers_clamps_before_the_next_action():
    with arena.open_battle(ada(**having("waning")), lua=LUA) as game:
        do(game, "defend")
        assert (game.actor, game.scene().units["ada"].mana) == ("dummy", 30)


def test_a_cost_hook_is_for_its_owner_alone():
    assert fight([ada("test:spit"), bob(**having("cheap"))])["ada"]["mana"] == 195


def test_a_query_may_change_nothing():
    with pytest.raises(ScriptError, match="'cost': a query"):
        fight(ada("test:spit", **having("meddling")))


def test_the_end_of_a_status_leaves_the_hooks_of_others_in_force():
    result = fight(ada(**having("purge", "own")), foe(**having("own")))
    assert remarks(result) == ["own dummy"]


@pytest.mark.parametrize(
    ("keys", "action"),
    [({}, "move"), (having("weak"), "attack"), ({"mana": 0}, "attack")],
)
def test_an_archer_closes_in_for_a_melee_special_only_if_it_could_use_it(keys, action):
    archer = beast("moody", skills=["slash"], tile=5, **keys)
    assert turns(fight(ada(), archer, tactic=2), "dummy") == [action]
