"""The log explains itself: the arithmetic of each hit, and the purpose and place of each roll."""

from fractions import Fraction
from functools import cache
from math import floor

import pytest
from kit import battles
from kit.arena import LUA, ada, beast, bob, fight, foe
from kit.class_skills import CLASSES

SCRIPT = """status "fury" {
  name = "Fury",
  on = { before_attack = function(ctx, e) e.scale = 1.25 end },
}
status "weight" {
  name = "Weight",
  on = { before_attack = function(ctx, e) e.bonus = 3 end },
}
skill "gamble" {
  name = "Gamble", mana = 0, target = "enemy",
  use = function(ctx)
    ctx:chance(50)
    ctx:roll(6, "omen")
    ctx:attack(ctx.target)
    ctx:inflict(ctx.target, "sleep", { chance = 100 })
    math.random(3)
  end,
}
"""


@cache
def brawl():
    """A long battle with real dice, in which every class skill may see use."""
    heroes = [
        ada(
            id=name,
            tile=tile,
            skills=[*CLASSES[name], *CLASSES["bard"]],
            stats={"max_hp": 10**5, "max_mana": 10**4, "atk": 30 + 7 * tile, "def": 3 * tile},
            statuses=["test:fury", "test:weight", "paralyze"][: tile % 4],
            bot="random",
        )
        for tile, name in enumerate(list(CLASSES)[:6], 1)
    ]
    stats = {"max_hp": 10**7, "def": 23}
    monsters = [
        beast("moody", id=kind, type=kind, tile=tile, stats=stats)
        for tile, kind in ((1, "dark"), (2, "nature"), (4, "arcane"))
    ]
    monsters.append(foe(*["defend"] * 100, tile=3, stats=stats))
    return battles.fight(heroes, monsters, None, {}, SCRIPT + LUA)


def worked_out(steps):
    total = Fraction(1)
    for operator, _, numerator, denominator, _ in steps:
        number = Fraction(numerator, denominator)
        total = {"x": total * number, "+": total + number}[operator]
    return max(1, floor(total))


def test_the_steps_of_each_hit_give_its_amount():
    hits = brawl().entries("hit")
    assert [worked_out(hit["steps"]) for hit in hits] == [hit["amount"] for hit in hits]
    assert {step[1] for hit in hits for step in hit["steps"]} == {
        *("power", "ATK", "ATK / (ATK + DEF)", "ATK stage", "DEF stage", "type", "crit"),
        *("guard", "Fury", "Weight"),
    }


def test_each_roll_has_its_purpose_and_its_odds():
    rolls = brawl().entries("roll")
    purposes = {roll["purpose"] for roll in rolls}
    assert purposes - {"tile"} == {"hit", "crit", "effect", "disrupt", "duration", "tactic"}
    for roll in rolls:
        assert roll["purpose"] in roll["text"]
        if "chance" in roll:
            assert 0 <= roll["chance"] <= 100
        else:
            assert roll["low"] <= roll["result"] <= roll["high"]


def test_each_entry_has_a_kind_and_a_text():
    assert [entry for entry in brawl().log if not (entry["kind"] and entry["text"].strip())] == []


def test_the_log_accounts_for_every_hp():
    result = brawl()
    for unit in result.units:
        lost, gained = (
            sum(entry["amount"] for entry in result.entries(kind, unit=unit))
            for kind in ("damage", "heal")
        )
        assert result.lost(unit) == lost - gained


def test_a_scripts_roll_names_its_file_and_line():
    result = battles.fight(ada("test:gamble"), lua=SCRIPT)
    lines = {"chance": 12, "omen": 13, "hit": 14, "crit": 14, "effect": 15, "duration": 15}
    assert [(roll["purpose"], roll["at"]) for roll in result.entries("roll")] == [
        (purpose, f"test/scripts/main.lua:{line}")
        for purpose, line in {**lines, "random": 16}.items()
    ]


@pytest.mark.parametrize(
    ("status", "step", "amount"),
    [
        ("fury", ["x", "Fury", 5, 4, "test/scripts/main.lua:3"], 125),
        ("weight", ["+", "Weight", 3, 1, "test/scripts/main.lua:7"], 103),
    ],
)
def test_a_hooks_step_names_its_file_and_line(status, step, amount):
    result = battles.fight(ada("attack", statuses=[f"test:{status}"]), lua=SCRIPT)
    (hit,) = result.entries("hit")
    assert (hit["steps"][-1], hit["amount"]) == (step, amount)


@pytest.mark.parametrize(
    ("monsters", "rank"),
    [
        (["brawler"], "normal"),
        (["brawler", "captain"], "semi_boss"),
        (["captain", "tyrant", "brawler"], "boss"),
    ],
)
def test_a_battle_goes_by_its_highest_rank_and_level(monsters, rank):
    foes = [beast(name, id=name, tile=n, level=n) for n, name in enumerate(monsters, 1)]
    (entry,) = fight(ada(), foes).entries("battle")
    assert (entry["monsters"], entry["rank"], entry["level"]) == (monsters, rank, len(monsters))


def test_a_battles_end_gives_its_rounds_and_the_heroes_share_of_hp():
    result = fight([ada("wait", "flee", hp=999), bob(hp=0)], rounds=2, flee=True)
    assert result.entries("battle_end", outcome="fled", rounds=2, hp_permille=999 * 1000 // 2000)


def test_a_miss_gives_its_odds_and_a_move_its_tiles():
    result = fight(ada("attack", "move 5"), rounds=2, hit=False)
    assert result.entries("miss", source="ada", target="dummy", chance=90)
    assert result.entries("move", unit="ada", to=5, **{"from": 2})


def test_a_hits_steps_leave_out_factors_of_one_but_not_the_power():
    (hit,) = fight(ada("attack"), foe("defend", stats={"speed": 12})).entries("hit")
    assert [step[:4] for step in hit["steps"]] == [
        ["x", "power", 1, 1],
        ["x", "ATK", 100, 1],
        ["x", "guard", 1, 2],
    ]


def test_an_action_gives_its_cost_and_a_hit_the_skill_behind_it():
    result = fight(ada("test:spit"))
    assert result.entries("action", unit="ada", skill="test:spit", mana=5)
    assert result.entries("hit", by="test:spit", type="fire", amount=200)
