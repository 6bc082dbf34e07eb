"""With real dice, things happen as often as the rules say. The seed is fixed."""

from collections import Counter
from math import sqrt

import pytest
from kit.arena import LUA, ada, beast, foe
from kit.battles import Result, scenario, turns
from kit.class_skills import EFFECTS

from shardfall.game import Game
from shardfall.roguelike.duel import Director, start_of

# Whatever is inflicted on its bearer comes straight off, so that every trial starts afresh.
WAX = """
status "wax" {
  name = "Wax",
  on = { status_added = function(ctx, e) ctx:cure(ctx.owner) end },
}
status "fog" {
  name = "Fog",
  on = { turn_start = function(ctx) ctx:inflict(ctx.owner, "confusion", { turns = 999 }) end },
}
skill "extremes" {
  name = "Extremes", mana = 0, target = "enemy",
  use = function(ctx)
    if ctx:chance(0) or not ctx:chance(100) then ctx:say("impossible") end
  end,
}
"""
ENDLESS = {"max_hp": 10**9, "max_mana": 10**6}
TRIALS = 600


def roll(heroes, monsters, seed, **forced):
    """A battle of a hundred rounds, without the narration, which would take most of the time."""
    loaded, plan = scenario(heroes, monsters, None, forced, LUA + WAX, seed=seed)
    with Game(loaded, start_of(plan), explain=False) as game:
        log = list(game.opening)
        Director(game, plan, plan.seed).play(log.extend)
    return Result("", 0, "", {}, 0, {}, log)


def drill(action, target=None, **keys):
    """Uses an action `TRIALS` times: two heroes, three actions each a round."""
    stats = {**ENDLESS, "speed": 200}
    actions = [f"{action} dummy"] * (TRIALS // 2)
    heroes = [ada(*actions, id=f"h{t}", tile=t, stats=stats, **keys) for t in (1, 2)]
    return roll(heroes, target or foe(stats=ENDLESS, statuses=["test:wax"]), action)


def assert_rate(count, trials, chance):
    """Within four standard deviations of the binomial."""
    assert trials >= 300
    assert abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))


def assert_spread(values, chances):
    counts = Counter(values)
    assert counts.keys() == chances.keys()
    for value, chance in chances.items():
        assert_rate(counts[value], len(values), chance)


@pytest.mark.parametrize(("stage", "chance"), [(0, 0.9), (1, 0.8), (3, 0.6), (6, 0.3), (-2, 0.9)])
def test_hits_and_evasion(stage, chance):
    result = drill("attack", foe(stats=ENDLESS, stages={"speed": stage}))
    assert len(result.entries("hit")) + len(result.entries("miss")) == TRIALS
    assert_rate(len(result.entries("damage")), TRIALS, chance)


@pytest.mark.parametrize(
    ("action", "damage", "chance"),
    [("attack", 100, 0.05), ("backstab", 200, 0.35), ("assassinate", 400, 0.55)],
)
def test_crits(action, damage, chance):
    dealt = [entry["amount"] for entry in drill(action).entries("damage")]
    assert_spread(dealt, {damage: 1 - chance, 2 * damage: chance})


@pytest.mark.parametrize("skill", EFFECTS)
def test_effects(skill):
    status, percent = EFFECTS[skill]
    result = drill(skill)
    trials = TRIALS if skill == "lullaby" else len(result.entries("hit"))
    assert_rate(len(result.entries("status", status=status)), trials, percent / 100)


@pytest.mark.parametrize(("status", "longest"), [("sleep", 7), ("freeze", 3), ("confusion", 4)])
def test_durations_are_uniform(status, longest):
    inflicted = drill(f"test:give_{status}").entries("status", status=status)
    spread = dict.fromkeys(range(1, longest + 1), 1 / longest)
    assert_spread([entry["turns"] for entry in inflicted], spread)


def test_confusion():
    result = drill("attack", statuses=["test:fog"])
    own = [hit for hit in result.entries("hit") if hit["source"] == hit["target"]]
    assert_rate(len(own), TRIALS, 0.25)


def test_paralysis():
    heroes = [ada(id=f"h{tile}", tile=tile, statuses=["paralyze"]) for tile in range(1, 7)]
    monsters = [foe(id=f"m{tile}", tile=tile, statuses=["paralyze"]) for tile in range(1, 7)]
    assert_rate(len(roll(heroes, monsters, "paralysis").entries("turn_lost")), 1200, 0.25)


def test_chances_of_0_and_100_are_certain():
    result = drill("test:extremes")
    assert (len(result.entries("roll")), result.entries("say")) == (2 * TRIALS, [])


def test_the_d6():
    heroes = [ada(id=f"h{tile}", tile=tile, stats=ENDLESS) for tile in (3, 4, 6)]
    archers = [beast("archer", id=f"m{tile}", tile=tile, stats={"speed": 99}) for tile in (2, 5)]
    result = roll(heroes, archers, "d6", hit=False)
    faces = [entry["result"] for entry in result.entries("roll", purpose="tile")]
    assert_spread(faces, dict.fromkeys(range(1, 7), 1 / 6))
    targets = [entry["target"] for entry in result.entries("action", action="attack")]
    assert_spread(targets, {"h3": 4 / 6, "h4": 1 / 6, "h6": 1 / 6})


def test_a_tactics_table():
    battles = [roll(ada(stats=ENDLESS), beast("moody", stats=ENDLESS), seed) for seed in range(9)]
    deeds = [deed for result in battles for deed in turns(result, "dummy")]
    assert_spread(deeds, {"attack": 0.5, "skill": 0.3, "move": 0.2})
