"""Monsters' rolls made early and shown, the free step, and the fallen who give way."""

import pytest
from kit.battles import SURE, dealt, dummy, fight, hero, open_battle
from kit.logs import entries
from kit.rules import rule, skill
from kit.runs import do

from shardfall.errors import ScriptError
from shardfall.game import Game
from shardfall.roguelike.bots.combat import best_action
from shardfall.ui.menus import Menus

ATTACK, SPECIAL, MOVE = 1, 2, 3  # forced rolls of `tactic`
BRUTE = """
monster "brute" { name = "Brute", special = "slash",
  stats = { max_hp = 1, atk = 1, def = 0, speed = 1 },
  tactics = { attack = 1, special = 1, move = 1 } }
skill "quake" { name = "Quake", mana = 0, target = "all_enemies",
  use = require("base:lib.skills").strike }
"""


def brute(key="brute", **keys):
    return dummy(key, **{"monster": "test:brute", "bot": "monster"} | keys)


def battle(heroes, foes, lua="", tactic=ATTACK, die=1, **keys):
    rolls = SURE | {"tactic": tactic, "tile": die}
    return open_battle(heroes, foes, 9, rolls, BRUTE + lua, api=2, intents=True, **keys)


def card(game, unit="brute"):
    intent = game.scene().units[unit].intent
    return intent and (intent.action, intent.skill, intent.tiles, intent.amount)


def deeds(log, unit="brute"):
    return [(e["action"], e["skill"], e["target"]) for e in entries(log, "action", unit=unit)]


@pytest.mark.parametrize(
    ("tactic", "shown", "done"),
    [
        (ATTACK, ("attack", None, [2], 10), ("attack", None, "ada")),
        (SPECIAL, ("skill", "slash", [2], 15), ("skill", "slash", "ada")),
        (MOVE, ("move", None, [3], None), ("move", None, None)),
    ],
)
def test_each_tactic_is_shown_and_then_done(tactic, shown, done):
    with battle(hero(), brute(), tactic=tactic) as game:
        assert card(game) == shown
        assert deeds(do(game, "wait")) == [done]


def test_a_scenario_has_no_intents_unless_it_asks():
    with open_battle(hero(), brute(), lua=BRUTE) as game:
        assert card(game) is None
        assert not game.scene().free_step and not entries(game.opening, "roll")


@pytest.mark.parametrize(("die", "tile"), [(3, 3), (1, 1), (5, 1)])
def test_the_d6_is_rolled_early(die, tile):
    with battle([hero(tile=1), hero("bea", tile=3)], brute(), die=die) as game:
        assert card(game)[2] == [tile]
        assert [e["purpose"] for e in entries(game.opening, "roll")] == ["tactic", "tile"]


def test_the_card_changes_at_once_with_the_board():
    with battle([hero(tile=1), hero("bea", tile=3)], brute(), die=3) as game:
        do(game, "move 2")
        assert card(game) == ("attack", None, [2], 10)  # now she is opposite
        do(game, "defend")
        assert card(game) == ("attack", None, [2], 5)
        assert dealt(do(game, "wait"), "brute") == [5]


def test_a_quick_monster_shows_its_next_action_as_soon_as_it_has_acted():
    with battle(hero(stats={"speed": 10}), brute(stats={"speed": 11})) as game:
        assert deeds(game.opening) and card(game) == ("attack", None, [2], 10)


def test_a_later_monster_finds_the_board_as_an_earlier_one_leaves_it():
    foes = [brute("first", tile=1), brute("second", tile=3)]
    with battle(hero(), foes, tactic=MOVE) as game:
        assert (card(game, "first"), card(game, "second")) == (
            ("move", None, [2], None),
            ("attack", None, [2], 10),  # both would have gone to tile 2
        )
        assert deeds(do(game, "wait"), "second") == [("attack", None, "ada")]


def test_a_stun_shows_on_the_card_and_spoils_the_plan():
    lua = skill("daze", 'ctx:inflict(ctx.target, "stun")', 'target = "enemy"')
    lua += rule(
        "plan", 'if e.round == 1 and e.shown then ctx:intend(e.unit, { skill = "slash" }) end'
    )
    with battle([hero(skills=["test:daze"]), hero("bea", tile=3)], brute(), lua) as game:
        do(game, "skill test:daze brute")
        intent = game.scene().units["brute"].intent
        assert (intent.action, intent.held_by, intent.amount) == ("wait", "stun", None)
        assert not deeds(do(game, "wait")) and card(game)[0] == "attack"


def test_a_banned_intent_gives_way_to_the_early_roll():
    lua = skill("hush", 'ctx:inflict(ctx.target, "silence")', 'target = "enemy"')
    lua += rule("plan", 'if e.shown then ctx:intend(e.unit, { skill = "slash" }) end')
    with battle([hero(skills=["test:hush"]), hero("bea", tile=3)], brute(), lua, MOVE) as game:
        do(game, "skill test:hush brute")
        assert card(game) == ("move", None, [3], None)
        assert not entries(do(game, "wait"), "hit")


QUAKE = rule(
    "plan",
    'if e.unit.id == "brute" then ctx:intend(e.unit, { skill = "quake", tiles = { 1, 2 } }) end',
)


@pytest.mark.parametrize(("tile", "lost"), [(1, [10]), (3, []), (5, [])])
def test_a_blow_at_tiles_stays_on_them(tile, lost):
    with battle(hero(), brute(skills=["test:quake"]), QUAKE) as game:
        do(game, f"move {tile}")
        assert card(game) == ("skill", "test:quake", [1, 2], 10 if lost else None)
        assert game.scene().units["brute"].intent.fixed
        assert dealt(do(game, "wait"), "brute") == lost


def test_the_menu_says_what_a_step_or_a_guard_would_spare():
    with battle(hero(), brute(skills=["test:quake"]), QUAKE) as game:
        rows = {entry.label: entry for entry in Menus(game, game.scene()).root().entries}
        move = next(entry for label, entry in rows.items() if label.startswith("Move"))
        steps = {entry.command[1]: entry.detail for entry in move.submenu().entries}
        assert "Incoming 10 -> 5" in rows["Defend"].detail
        assert "Incoming 10 -> 0" in steps["3"] and "Incoming" not in steps["1"]


def test_the_plan_hook_says_who_can_still_answer():
    lua = rule("plan", 'if e.shown then ctx:say(e.round .. " " .. table.concat(e.warned, " ")) end')
    heroes = [hero(stats={"speed": 10}), hero("bea", tile=3, stats={"speed": 8})]
    with battle(heroes, brute(stats={"speed": 9}), lua) as game:
        log = game.opening + do(game, "wait")
        assert [entry["text"] for entry in entries(log, "say")] == ["1 ada", "2 ada bea"]


def test_a_monster_that_picks_in_choose_action_is_unknown_and_rolls_late():
    lua = 'patch("monster", "brute", { on = { choose_action = function() end } })'
    with battle(hero(), brute(), lua) as game:
        assert card(game) is None and not entries(game.opening, "roll")
        assert deeds(do(game, "wait")) == [("attack", None, "ada")]


@pytest.mark.parametrize("body", ['e.action = "defend"', "ctx:chance(1)"])
def test_nothing_is_promised_where_another_hook_has_a_say(body):
    lua = rule("choose_action", f'if e.unit.side == "monsters" then {body} end')
    with battle(hero(), brute(), lua) as game:
        assert card(game) is None


def test_looking_at_intents_changes_nothing_and_a_restored_game_has_them():
    lua = QUAKE + rule(
        "damaged", 'ctx.state.n = 1 ctx:summon("training_dummy", { side = "monsters" })'
    )
    foe = brute(skills=["test:quake"])
    with battle(hero(), foe, lua) as game, battle(hero(), foe, lua) as control:
        Menus(game, game.scene()).root()
        with Game(game.content, game.snapshot()) as twin:
            assert card(twin) == card(game)
        assert do(game, "wait") == do(control, "wait") and game.hash == control.hash


def test_a_special_that_fails_leaves_the_card_blank_and_the_menu_whole():
    lua = skill("bad", "error 'no'", 'target = "enemy"')
    with battle(hero(), [brute(skills=["test:bad"]), brute("other", tile=1)], lua, SPECIAL) as game:
        assert card(game) is None and card(game, "other")[:2] == ("skill", "slash")
        rows = {entry.label: entry for entry in Menus(game, game.scene()).root().entries}
        assert "Incoming 15 -> 7" in rows["Defend"].detail
        assert best_action(game, game.scene())
        with pytest.raises(ScriptError, match="no"):
            do(game, "wait")


def test_one_step_is_free_and_a_second_spends_the_action():
    with battle(hero(), brute()) as game:
        assert game.scene().free_step
        assert not deeds(do(game, "move 1")) and not game.scene().free_step
        assert deeds(do(game, "move 2")) and game.scene().free_step


def test_a_warning_lasts_until_it_is_taken_off_or_its_unit_falls():
    lua = rule("entered", 'if e.unit.side == "monsters" then ctx:warn(e.unit, "Mind.") end')
    lua += rule("round_end", 'ctx:warn(ctx:unit "other")')
    with battle(hero(), [brute(hp=1), brute("other", tile=1), brute("last", tile=3)], lua) as game:
        assert game.scene().warnings == dict.fromkeys(("brute", "other", "last"), "Mind.")
        do(game, "attack brute")
        assert game.scene().warnings == {"last": "Mind."}


@pytest.mark.parametrize(("gives_way", "action"), [("true", "move"), ("false", "defend")])
def test_the_fallen_wall_nobody_in(gives_way, action):
    lua = BRUTE + f'patch("tuning", "battle", {{ fallen_give_way = {gives_way} }})'
    bodies = [dummy(f"body{tile}", tile=tile, hp=0) for tile in (1, 2, 3)]
    result = fight(hero(), [brute(tile=5), *bodies], lua=lua, rolls=SURE | {"tactic": ATTACK})
    assert deeds(result.log) == [(action, None, None)]
    assert (result["brute"]["tile"], result["body2"]["tile"]) == (
        (2, 5) if action == "move" else (5, 2)
    )
